/* The Smart Game Format, FF[4]. README.md says which of its properties are read and written. */
#ifndef COMMON_FILES_SGF_H
#define COMMON_FILES_SGF_H

#include "common/files/claims.h"

/* Where a game begins in the text, or NULL if this is not SGF. */
const char *sgf_find(const char *text);
bool sgf_read(const char *text, struct claims *claims, struct problem *problem);
/* The game's result as `RE` has it, such as "B+R". It may be in `space`. */
enum { SGF_RESULT_SIZE = sizeof "B+R" };
const char *sgf_result(const struct summary *game, char space[SGF_RESULT_SIZE]);
/* Appends the game, in lines that end in LF. */
void sgf_write(struct buffer *out, const struct record *record);

#endif
