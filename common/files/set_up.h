/* A file may set up a position, whose stones have no order. A game here is always a list of moves,
 * so they must be given one. */
#ifndef COMMON_FILES_SET_UP_H
#define COMMON_FILES_SET_UP_H

#include "common/game/rules.h"

/* Reorders each side's stones from moves[from] up to moves[count - 1], so that renju forbids none
 * of them and only the last can win. If it finds no such order, nothing is changed. */
void set_up_order(const struct rules *rules, uint16_t *moves, int from, int count);

#endif
