/* The text between an SGF property's brackets: where it ends, its escapes, and its charset. */
#ifndef COMMON_FILES_SGF_TEXT_H
#define COMMON_FILES_SGF_TEXT_H

#include <stdbool.h>

#include "common/base/buffer.h"

#define SGF_SPACES " \t\r\n"
#define SGF_CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* The "]" that ends the value which begins at `at`, or NULL if the text ends first. */
const char *sgf_text_end(const char *at);
/* Sets `out` to the value on one line, without its escapes. */
void sgf_text_unescape(struct buffer *out, const char *at, const char *end);
/* The same, in UTF-8. False, with `out` empty, if the value is not text in that charset. */
bool sgf_text_decode(struct buffer *out, const struct buffer *value, const char *charset);

#endif
