/* A game that is only a list of moves, as people type or paste it. */
#ifndef COMMON_FILES_MOVE_LIST_H
#define COMMON_FILES_MOVE_LIST_H

#include "common/files/claims.h"

bool move_list_read(const char *text, struct claims *claims, struct problem *problem);
/* Appends one line, without its end, that is read back as the same game but for names and date. */
void move_list_write(struct buffer *out, const struct record *record);

#endif
