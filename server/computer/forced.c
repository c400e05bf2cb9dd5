#include "server/computer/forced.h"

int forced_double(const struct position *position, enum mark mark)
{
    if (position_now(position)->threats[mark][THREAT_DOUBLE] == 0)
        return SQUARE_NONE;
    SQUARES_EACH (square, position_now(position)->fours[mark], position->rules.rows) {
        if (position_threat(position, mark, square) != THREAT_DOUBLE)
            continue;
        /* In renju X's may be forbidden, and O's only draws if it leaves X with no move. */
        if (!position->is_renju || (mark == MARK_X ? !forbidden_to_x(position, square)
                                                   : forbidden_leaves_x_a_move(position, square)))
            return square;
    }
    return SQUARE_NONE;
}

int forced_score_in_renju(const struct position *position)
{
    const enum mark mover = position_mover(position), waiter = mark_other(mover);
    const int against = position_now(position)->threats[waiter][THREAT_WIN];
    if (position_now(position)->threats[mover][THREAT_WIN] > 0)
        return win_after(position, 1);
    if (!has_allowed_move(position))
        return 0;
    if (against == 0)
        return forced_double(position, mover) != SQUARE_NONE ? win_after(position, 3)
                                                             : SCORE_UNKNOWN;
    /* A four whose block is forbidden is as good as two. */
    return against == 1 && is_allowed(position, mover, position_find(position, waiter, THREAT_WIN))
               ? SCORE_UNKNOWN
               : -win_after(position, 2);
}

/* If the block is forbidden, the game is lost, and any allowed cell will do. One with a higher code
 * is taken only because that is in a line of the mover's own, and so does not look random. */
static int block_if_allowed(const struct position *position, int block)
{
    const enum mark mover = position_mover(position);
    int best = SQUARE_NONE;
    if (is_allowed(position, mover, block))
        return block;
    SQUARES_EACH (square, position->empty, position->rules.rows)
        if (is_allowed(position, mover, square) &&
            (best == SQUARE_NONE ||
             position->codes[square].of[mover] > position->codes[best].of[mover]))
            best = square;
    return best;
}

int forced_move(const struct position *position, const struct moves *moves)
{
    const enum mark mover = position_mover(position), waiter = mark_other(mover);
    if (position_strongest(position, mover) == THREAT_WIN)
        return position_find(position, mover, THREAT_WIN);
    if (position_strongest(position, waiter) == THREAT_WIN)
        return block_if_allowed(position, position_find(position, waiter, THREAT_WIN));
    const int winning = forced_double(position, mover);
    if (winning != SQUARE_NONE || moves->count > 0)
        return winning;
    return block_if_allowed(position, position_find(position, waiter, THREAT_DOUBLE));
}
