/* Walking along the lines of a board. The rules and renju's restrictions share this. */
#ifndef COMMON_GAME_LINES_H
#define COMMON_GAME_LINES_H

#include "common/game/rules.h"

struct way {
    int down, right;
};

enum { WAYS = 4 };

/* Across, down, and the two diagonals. */
static inline struct way way_at(int index)
{
    static const struct way ways[WAYS] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    return ways[index];
}

static inline struct way way_back(struct way way)
{
    return (struct way){-way.down, -way.right};
}

/* The cell that is so many steps from `cell`, or CELL_NONE. */
static inline int way_step(const struct rules *rules, int cell, struct way way, int steps)
{
    return rules_cell(rules, rules_row(rules, cell) + steps * way.down,
                      rules_col(rules, cell) + steps * way.right);
}

/* How many of `stone` follow the place without a gap. */
static inline int way_run(const struct rules *rules, const char *board, struct place from,
                          struct way way, char stone)
{
    for (int steps = 1;; steps++) {
        const int cell =
            rules_cell(rules, from.row + steps * way.down, from.col + steps * way.right);
        if (cell == CELL_NONE || board[cell] != stone)
            return steps - 1;
    }
}

#endif
