/* Only the rules know exactly what is forbidden, and they are too slow to ask about every move of a
 * search. But a cell's shapes clear nearly every cell at once, so the rules are asked only about
 * the few that are left. */
#include "server/computer/forbidden.h"

bool forbidden_to_x(const struct position *position, int square)
{
    if (!position_may_be_forbidden(position, square))
        return false;
    char board[CELLS_MAX];
    position_board(position, board);
    return rules_check_move(&position->rules, board, square_cell(&position->rules, square),
                            MARK_X) != MOVE_LEGAL;
}

void forbidden_remove(const struct position *position, struct squares *set)
{
    SQUARES_EACH (square, *set, position->rules.rows)
        if (forbidden_to_x(position, square))
            set->rows[square / STRIDE] ^= 1U << square % STRIDE;
}

bool forbidden_leaves_x_a_move(const struct position *position, int o_square)
{
    /* A stone of O's only takes X's shapes away, so a cell that is clear now stays clear. */
    SQUARES_EACH (square, position->empty, position->rules.rows)
        if (square != o_square && !position_may_be_forbidden(position, square))
            return true;
    char board[CELLS_MAX];
    position_board(position, board);
    if (o_square != SQUARE_NONE)
        board[square_cell(&position->rules, o_square)] = rules_stone(MARK_O);
    return !rules_is_full(&position->rules, board, position->ply + (o_square != SQUARE_NONE));
}
