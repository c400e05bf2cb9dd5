/* What a stone on an empty cell would make. The names are gomoku's, but count from the win, so they
 * serve every k: a "four" is one stone short of a line, a "three" two short. */
#ifndef SERVER_COMPUTER_SHAPES_H
#define SERVER_COMPUTER_SHAPES_H

#include "common/game/rules.h"

/* Along one line. An open shape can grow into a four with two ways to finish. */
enum shape {
    SHAPE_DEAD, /* no room for k here */
    SHAPE_ONE,
    SHAPE_OPEN_ONE,
    SHAPE_TWO,
    SHAPE_OPEN_TWO,
    SHAPE_WIDE_TWO,
    SHAPE_WIDEST_TWO,
    SHAPE_THREE,
    SHAPE_LOOSE_THREE,
    SHAPE_OPEN_THREE,
    SHAPE_WIDE_THREE,
    SHAPE_FOUR,
    SHAPE_OPEN_FOUR,
    SHAPE_WIN,
    SHAPE_COUNT,
    /* Only X has this, in renju: six or more, or two fours in the one line. It is worth nothing. */
    SHAPE_FORBIDDEN = SHAPE_COUNT,
};

/* Along all four lines together. PLUS means that another line has something to follow up with. */
enum threat {
    THREAT_NONE,
    THREAT_THREE,
    THREAT_THREE_PLUS,
    THREAT_TWO_THREES,
    THREAT_FOUR,
    THREAT_FOUR_PLUS,
    THREAT_FOUR_THREE,
    THREAT_DOUBLE, /* two ways to win next move */
    THREAT_WIN,
    THREAT_COUNT,
};

enum {
    DIRECTIONS = 4,
    SHAPE_BITS = 4,
    SHAPE_MASK = 15,
    CODE_COUNT = 1 << (DIRECTIONS * SHAPE_BITS)
};

/* A bit for each cell of the line. `blocked` has the opponent's stones and all that is off the
 * board, the lowest and highest bits included. */
enum shape shape_of(uint64_t own, uint64_t blocked, int at, int k, bool long_line_wins);

/* A code holds a cell's four shapes. */
static inline enum shape shape_in(unsigned code, int direction)
{
    return (code >> (direction * SHAPE_BITS)) & SHAPE_MASK;
}

enum threat threat_of(unsigned code);
/* False if renju is sure to allow X a cell with this code. True almost always means that it does
 * not, but a three that can grow only by a forbidden move does not count, and no shape shows that.
 */
bool code_may_be_forbidden(unsigned code);

#endif
