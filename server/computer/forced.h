/* What the threats on the board decide without any search. */
#ifndef SERVER_COMPUTER_FORCED_H
#define SERVER_COMPUTER_FORCED_H

#include "server/computer/forbidden.h"
#include "server/computer/searcher.h"

/* The move where there is nothing to think about, or SQUARE_NONE. `moves` is the position's list.
 */
int forced_move(const struct position *position, const struct moves *moves);
/* A cell where `mark` can make two ways to win, and so wins if the opponent has no four; or else
 * SQUARE_NONE. */
int forced_double(const struct position *position, enum mark mark);
int forced_score_in_renju(const struct position *position);

/* Whether the opponent is about to make a double threat. */
static inline bool forced_to_defend(const struct position *position)
{
    const enum mark waiter = mark_other(position_mover(position));
    return position_now(position)->threats[waiter][THREAT_DOUBLE] > 0 &&
           (!position->is_renju || forced_double(position, waiter) != SQUARE_NONE);
}

/* The score if the threats on the board decide it, else SCORE_UNKNOWN. */
static inline int forced_score(const struct position *position)
{
    if (position->is_renju)
        return forced_score_in_renju(position);
    const enum mark mover = position_mover(position);
    const uint16_t *own = position_now(position)->threats[mover],
                   *other = position_now(position)->threats[mark_other(mover)];
    if (own[THREAT_WIN] > 0)
        return win_after(position, 1);
    if (other[THREAT_WIN] > 1)
        return -win_after(position, 2);
    if (own[THREAT_DOUBLE] > 0 && other[THREAT_WIN] == 0)
        return win_after(position, 3);
    return position->ply == rules_cells(&position->rules) ? 0 : SCORE_UNKNOWN;
}

#endif
