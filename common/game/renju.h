/* Renju's forbidden moves, which hold back the first player. */
#ifndef COMMON_GAME_RENJU_H
#define COMMON_GAME_RENJU_H

#include "common/game/rules.h"

/* Whether X may play on this empty cell: MOVE_LEGAL, or which rule forbids it. */
enum legality renju_check(const struct rules *rules, const char *board, int cell);
/* Fills `cells` with all the empty ones that are forbidden to X, in order. Returns how many. */
int renju_forbidden_cells(const struct rules *rules, const char *board, uint16_t cells[CELLS_MAX]);

#endif
