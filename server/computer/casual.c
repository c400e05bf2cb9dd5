#include "server/computer/casual.h"

#include <stddef.h>

/* Each allowed cell is as likely as any other: a forbidden one is drawn again. */
static int any_cell(const struct rules *rules, const char *board, int ply, struct rng *rng)
{
    int cell = 0;
    for (int skip = rng_below(rng, rules_cells(rules) - ply); board[cell] != EMPTY || skip-- > 0;)
        cell++;
    if (rules_check_move(rules, board, cell, rules_mark_at(ply)) != MOVE_LEGAL)
        return any_cell(rules, board, ply, rng);
    return cell;
}

static int winning_cell(const struct rules *rules, const char *board, char stone)
{
    for (int cell = 0; cell < rules_cells(rules); cell++)
        if (board[cell] == EMPTY && rules_wins(rules, board, cell, stone, NULL))
            return cell;
    return CELL_NONE;
}

/* Every run of k cells that is still open to the player adds to the worth of its cells, and adds
 * `growth` times as much for each stone that it has already. */
static void add_worth(const struct rules *rules, const char *board, char stone, double weight,
                      double growth, double *worth)
{
    static const int ways[4][2] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};
    for (int first = 0; first < rules_cells(rules); first++) {
        for (int way = 0; way < 4; way++) {
            const int down = ways[way][0], right = ways[way][1], step = down * rules->cols + right;
            if (rules_cell(rules, rules_row(rules, first) + down * (rules->k - 1),
                           rules_col(rules, first) + right * (rules->k - 1)) == CELL_NONE)
                continue;
            double run = weight;
            for (int i = 0; i < rules->k; i++)
                run *= board[first + i * step] == EMPTY   ? 1
                       : board[first + i * step] == stone ? growth
                                                          : 0;
            for (int i = 0; i < rules->k; i++)
                worth[first + i * step] += run;
        }
    }
}

int casual_move(enum level level, const struct rules *rules, const char *board, int ply,
                struct rng *rng)
{
    if (level == LEVEL_RANDOM)
        return any_cell(rules, board, ply, rng);
    const bool easy = level == LEVEL_EASY;
    const char own = rules_stone(rules_mark_at(ply)), other = rules_stone(rules_mark_at(ply + 1));
    int best = winning_cell(rules, board, own);
    if (best == CELL_NONE && (!easy || rng_below(rng, 2) == 0))
        best = winning_cell(rules, board, other);
    if (rules_check_move(rules, board, best, rules_mark_at(ply)) == MOVE_LEGAL)
        return best;

    /* `easy` minds only its own lines, and those loosely. */
    double worth[CELLS_MAX] = {0}, most = -1;
    add_worth(rules, board, own, 1, easy ? 2 : 4, worth);
    if (!easy)
        add_worth(rules, board, other, 0.8, 4, worth);
    for (int cell = 0; cell < rules_cells(rules); cell++) {
        const double seen = (worth[cell] + 1) * (100 + rng_below(rng, easy ? 300 : 50));
        if (seen <= most || rules_check_move(rules, board, cell, rules_mark_at(ply)) != MOVE_LEGAL)
            continue;
        most = seen;
        best = cell;
    }
    return best;
}
