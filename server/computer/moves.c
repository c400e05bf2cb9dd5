/* A search is quick when it has few moves to try, and tries the best first. Threats keep the list
 * short: against a four only the block is listed, and against a coming double threat only the moves
 * that may stop it. Otherwise the list has the cells near stones. Each move gets an "order" from
 * the weights, which is higher the likelier the move is to be best. The list is not sorted, because
 * a search often stops after a move or two: moves_next picks the best of the rest each time. */
#include "server/computer/moves.h"

#include <string.h>

#include "server/computer/forbidden.h"

_Static_assert((int)SQUARES <= MOVE_SQUARES, "a square fits below the order in an entry");

/* Whether the opponent has a double threat here, which only the moves of `defences` can meet. In
 * renju, O might also meet one of X's by a stone elsewhere that makes it forbidden. */
static bool is_plain_double(const struct position *position, enum mark waiter, int square)
{
    return position_threat(position, waiter, square) == THREAT_DOUBLE &&
           !(position->is_renju && waiter == MARK_X && position_may_be_forbidden(position, square));
}

/* Two cells far from every stone leave X an allowed move, whichever cell it takes first. */
static bool has_two_lonely_cells(const struct position *position)
{
    int count = 0;
    for (int row = 0; row < position->rules.rows; row++)
        count +=
            __builtin_popcount(position->empty.rows[row] & ~position_now(position)->near.rows[row]);
    return count >= 2;
}

static bool only_defences_help(const struct position *position, bool thorough)
{
    const enum mark waiter = mark_other(position_mover(position));
    if (position_now(position)->threats[waiter][THREAT_DOUBLE] == 0)
        return false;
    if (!position->is_renju)
        return true;
    /* On a crowded board X may also escape by running out of allowed cells, which is a draw. */
    if (waiter == MARK_O)
        return !thorough || has_two_lonely_cells(position);
    SQUARES_EACH (square, position_now(position)->fours[waiter], position->rules.rows)
        if (is_plain_double(position, waiter, square))
            return true;
    return false;
}

/* A move meets a double threat only by taking its cell or one of the cells that would then win, and
 * it must do so for each such threat. Or it makes a four, which has to be answered first. */
static struct squares defences(const struct position *position)
{
    const enum mark mover = position_mover(position), waiter = mark_other(mover);
    const struct totals *totals = position_now(position);
    struct squares all = position->empty;
    SQUARES_EACH (square, totals->fours[waiter], position->rules.rows) {
        if (!is_plain_double(position, waiter, square))
            continue;
        struct squares these = {0};
        for (int direction = 0; direction < DIRECTIONS; direction++)
            if (shape_in(position->codes[square].of[waiter], direction) >= SHAPE_FOUR)
                position_mark_line(position, square, direction, waiter, SHAPE_FOUR, &these);
        for (int row = 0; row < SIDE_MAX; row++)
            all.rows[row] &= these.rows[row];
    }
    for (int row = 0; row < SIDE_MAX; row++)
        all.rows[row] |= totals->fours[mover].rows[row];
    return all;
}

static struct squares candidates(const struct position *position, bool thorough)
{
    const enum mark waiter = mark_other(position_mover(position));
    const struct totals *totals = position_now(position);
    struct squares set = {0};
    if (totals->threats[waiter][THREAT_WIN] > 0) {
        squares_add(&set, position_find(position, waiter, THREAT_WIN));
        return set;
    }
    if (only_defences_help(position, thorough))
        return defences(position);
    if (position->ply == 0 && !thorough) {
        squares_add(&set, position->rules.rows / 2 * STRIDE + position->rules.cols / 2);
        return set;
    }
    uint32_t any = 0;
    for (int row = 0; row < SIDE_MAX && !thorough; row++)
        any |= set.rows[row] = (totals->near.rows[row] | totals->fours[MARK_X].rows[row] |
                                totals->fours[MARK_O].rows[row]) &
                               position->empty.rows[row];
    return any != 0 ? set : position->empty;
}

static struct squares allowed_candidates(const struct position *position, bool thorough)
{
    struct squares set = candidates(position, thorough);
    if (!position->is_renju || position_mover(position) == MARK_O)
        return set;
    forbidden_remove(position, &set);
    /* Every cell near the stones may be forbidden, with an allowed one further off. */
    if (!thorough && memcmp(&set, &(struct squares){0}, sizeof set) == 0 &&
        !only_defences_help(position, false))
        return allowed_candidates(position, true);
    return set;
}

void moves_list(const struct position *position, bool thorough, struct moves *moves)
{
    const struct order_weights *weights = &position->weights->order;
    const enum mark mover = position_mover(position), waiter = mark_other(mover);
    const int last = position_now(position)->last,
              own_last = position->ply > 0 ? position_now(position)[-1].last : SQUARE_NONE;
    const struct squares set = allowed_candidates(position, thorough);
    const bool waiter_is_restricted = position->is_renju && waiter == MARK_X;
    int count = 0;
    SQUARES_EACH (square, set, position->rules.rows) {
        /* A cell that the opponent may not take needs no blocking. */
        const unsigned own = position->codes[square].of[mover],
                       other = waiter_is_restricted && position_may_be_forbidden(position, square)
                                   ? 0
                                   : position->codes[square].of[waiter];
        /* A cell that is in nobody's line is never better than another. That fails where a long
         * line does not win, because a player may then want to avoid spoiling a line of their own.
         */
        if ((own | other) == 0 && count > 0 && position->long_line_wins[MARK_X])
            continue;
        const struct distance near_own = moves_distance(own_last, square),
                              near_other = moves_distance(last, square);
        const int order =
            position->grades[own].order[ROLE_MOVER] + position->grades[other].order[ROLE_WAITER] +
            weights->threats[position->threat_by_code[own]][position->threat_by_code[other]] +
            weights->distances[ROLE_MOVER][near_own.longer][near_own.shorter] +
            weights->distances[ROLE_WAITER][near_other.longer][near_other.shorter];
        moves->entries[count++] = order * MOVE_SQUARES + square;
    }
    moves->count = count;
    moves->taken = 0;
}

void moves_shuffle(struct moves *moves, struct rng *rng, int spread)
{
    for (int i = 0; i < moves->count; i++)
        moves->entries[i] += rng_below(rng, spread) * MOVE_SQUARES;
}

void moves_remove(struct moves *moves, int square)
{
    for (int i = 0; i < moves->count; i++)
        if (moves_square(moves, i) == square)
            moves->entries[i] = moves->entries[--moves->count];
}

void moves_put_first(struct moves *moves, int square)
{
    for (int i = 0; i < moves->count; i++)
        if (moves_square(moves, i) == square)
            moves->entries[i] = INT16_MAX * MOVE_SQUARES + square;
}

int moves_next(struct moves *moves, int *order)
{
    if (moves->taken == moves->count)
        return SQUARE_NONE;
    int32_t *entries = moves->entries, best = entries[moves->taken];
    int at = moves->taken;
    for (int i = at + 1; i < moves->count; i++) {
        at = entries[i] > best ? i : at;
        best = entries[i] > best ? entries[i] : best;
    }
    entries[at] = entries[moves->taken];
    entries[moves->taken] = best;
    const int square = moves_square(moves, moves->taken++);
    *order = (best - square) / MOVE_SQUARES;
    return square;
}
