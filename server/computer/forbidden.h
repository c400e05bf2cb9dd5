/* Which moves renju allows, asked of a position. Under the other rules it allows them all. */
#ifndef SERVER_COMPUTER_FORBIDDEN_H
#define SERVER_COMPUTER_FORBIDDEN_H

#include "server/computer/position.h"

/* These three are only for renju. */
bool forbidden_to_x(const struct position *position, int square);
void forbidden_remove(const struct position *position, struct squares *set);
/* Whether X has any allowed cell, after a further stone of O's unless `o_square` is SQUARE_NONE. */
bool forbidden_leaves_x_a_move(const struct position *position, int o_square);

/* The square is empty. */
static inline bool is_allowed(const struct position *position, enum mark mark, int square)
{
    return !position->is_renju || mark == MARK_O || !forbidden_to_x(position, square);
}

static inline bool has_allowed_move(const struct position *position)
{
    return position->is_renju && position_mover(position) == MARK_X
               ? forbidden_leaves_x_a_move(position, SQUARE_NONE)
               : position->ply < rules_cells(&position->rules);
}

#endif
