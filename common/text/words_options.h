/* What may follow `play`, `host` and `join`, in any order. */
#ifndef COMMON_TEXT_WORDS_OPTIONS_H
#define COMMON_TEXT_WORDS_OPTIONS_H

#include "common/protocol/request.h"

/* Adds them to a fresh request. `text` is overwritten. */
bool words_options(char *text, struct request *request, struct problem *problem);
bool words_is_option(const char *text);
/* Cuts the options off the end of what follows `load`, and puts them in the request. */
bool words_load_options(char *text, struct request *request, struct problem *problem);

#endif
