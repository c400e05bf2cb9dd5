/* The Smart Game Format, FF[4]. README.md says which of its properties are read and written. */
#ifndef COMMON_FILES_SGF_H
#define COMMON_FILES_SGF_H

#include "common/files/claims.h"

/* Where a game begins in the text, or NULL if this is not SGF. */
const char *sgf_find(const char *text);
bool sgf_read(const char *text, struct claims *claims, struct problem *problem);
/* Appends the game, in lines that end in LF. */
void sgf_write(struct buffer *out, const struct record *record);

#endif
