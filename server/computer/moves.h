/* Which moves are worth trying, and in what order. */
#ifndef SERVER_COMPUTER_MOVES_H
#define SERVER_COMPUTER_MOVES_H

#include <stdlib.h>

#include "common/base/number.h"
#include "common/base/rng.h"
#include "server/computer/position.h"

/* Each entry is a move's order times MOVE_SQUARES plus its square, so that entries sort as numbers.
 * Those before `taken` have been given out. */
enum { MOVE_SQUARES = 1024 };

struct moves {
    int count, taken;
    int32_t entries[CELLS_MAX];
};

/* The mover has no win in one. The list has only allowed moves. Under a threat it has only the
 * moves that may meet it, and can be empty. Otherwise it has the cells near stones or, if
 * `thorough`, all that can matter. */
void moves_list(const struct position *position, bool thorough, struct moves *moves);
/* Adds up to `spread` to each move's order by chance, which varies the choice among equal moves. */
void moves_shuffle(struct moves *moves, struct rng *rng, int spread);
/* Takes a square out of a list that has given none out yet, if it is there. */
void moves_remove(struct moves *moves, int square);
/* Makes a square the first to be given out, likewise. */
void moves_put_first(struct moves *moves, int square);
/* Gives the best that is left, or SQUARE_NONE. */
int moves_next(struct moves *moves, int *order);

static inline int moves_square(const struct moves *moves, int index)
{
    return (int)((uint32_t)moves->entries[index] % MOVE_SQUARES);
}

/* How far apart two squares are, as indexes of the weights. */
struct distance {
    int longer, shorter;
};

static inline struct distance moves_distance(int from, int to)
{
    const int rows = abs(from / STRIDE - to / STRIDE), cols = abs(from % STRIDE - to % STRIDE);
    const int longer = (int)number_max(rows, cols);
    if (from == SQUARE_NONE || longer >= DISTANCES)
        return (struct distance){0, 0};
    return (struct distance){longer, (int)number_min(rows, cols)};
}

#endif
