/* The search's shapes are close to a player's words, but a person is told only what is exactly so.
 * A four wins with one more stone. An open three can become a straight four, which is an unbroken
 * row that wins at either end. A fork is a four or an open three on each of two lines.
 * In renju, none of them counts if it needs a forbidden move. */
#include "server/computer/tactics.h"

#include "common/base/memory.h"
#include "server/computer/forbidden.h"

static bool makes_straight_four(const struct position *position, enum mark mark, int square,
                                int direction)
{
    return shape_in(position->codes[square].of[mark], direction) == SHAPE_OPEN_FOUR &&
           position_run(position, square, direction, mark) == position->rules.k - 1 &&
           is_allowed(position, mark, square);
}

static bool has_open_three_through(const struct position *position, enum mark mark, int stone,
                                   int direction)
{
    struct squares line = {0};
    position_mark_line(position, stone, direction, mark, SHAPE_OPEN_FOUR, &line);
    SQUARES_EACH (square, line, position->rules.rows)
        if (makes_straight_four(position, mark, square, direction))
            return true;
    return false;
}

enum tactic tactic_made(struct position *position, enum mark mark, int square)
{
    const enum threat threat = position_threat(position, mark, square);
    const unsigned code = position->codes[square].of[mark];
    int fours = 0, threes = 0;
    if (threat == THREAT_NONE || threat == THREAT_WIN || !is_allowed(position, mark, square))
        return TACTIC_NONE;
    position_put(position, square, mark);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        if (shape_in(code, direction) >= SHAPE_FOUR)
            fours++;
        else if (shape_in(code, direction) >= SHAPE_OPEN_THREE)
            threes += has_open_three_through(position, mark, square, direction);
    }
    position_undo(position);
    if (fours + threes > 1)
        return TACTIC_FORK;
    return fours > 0 ? TACTIC_FOUR : threes > 0 ? TACTIC_THREE : TACTIC_NONE;
}

static bool has_open_three(const struct position *position, enum mark mark)
{
    SQUARES_EACH (square, position_now(position)->fours[mark], position->rules.rows)
        for (int direction = 0; direction < DIRECTIONS; direction++)
            if (makes_straight_four(position, mark, square, direction))
                return true;
    return false;
}

static bool can_fork(struct position *position, enum mark mark)
{
    const struct squares empty = position->empty;
    SQUARES_EACH (square, empty, position->rules.rows)
        if (position_threat(position, mark, square) >= THREAT_TWO_THREES &&
            tactic_made(position, mark, square) == TACTIC_FORK)
            return true;
    return false;
}

static bool threatens(struct position *position, enum mark mark, enum tactic tactic)
{
    if (tactic == TACTIC_FOUR)
        return position_now(position)->threats[mark][THREAT_WIN] > 0;
    return tactic == TACTIC_THREE ? has_open_three(position, mark) : can_fork(position, mark);
}

enum tactic tactic_stopped(struct position *position, int square)
{
    static const enum tactic by_urgency[] = {TACTIC_FOUR, TACTIC_THREE, TACTIC_FORK};
    const enum mark waiter = mark_other(position_mover(position));
    for (size_t i = 0; i < COUNT_OF(by_urgency); i++) {
        if (!threatens(position, waiter, by_urgency[i]))
            continue;
        position_play(position, square);
        const bool remains = threatens(position, waiter, by_urgency[i]);
        position_undo(position);
        return remains ? TACTIC_NONE : by_urgency[i];
    }
    return TACTIC_NONE;
}
