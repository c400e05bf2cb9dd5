/* The opponent will take the better side, so the best opening is one in which there is none. The
 * first two stones are put down by chance, which gives the variety. The third restores the balance:
 * many cells for it get a short search, and the most even of those get a longer one. */
#include "server/computer/opening.h"

#include <stdlib.h>

#include "common/base/number.h"
#include "server/computer/forced.h"
#include "server/computer/search.h"

enum {
    SECOND_REACH = 2, /* how many rows and columns from the first stone the others may be */
    THIRD_REACH = 5,
    TRIALS = 24,
    FINALISTS = 5,
    TRIAL_NODES = 2000,
    FINALIST_NODES = 25000,
    CHOICE_NODES = 150000,
};

struct trial {
    int square, imbalance;
};

static int score_within(struct searcher *searcher, int nodes)
{
    const struct position *position = &searcher->position;
    struct moves moves;
    if (forced_score(position) != SCORE_UNKNOWN)
        return forced_score(position);
    moves_list(position, false, &moves);
    if (moves.count == 0)
        return soonest_loss(position);
    searcher_begin_work(searcher, nodes);
    const int score = search(searcher, &moves).score;
    searcher_end_work(searcher);
    return score;
}

static int empty_square_near(struct searcher *searcher, int first, int reach)
{
    const struct position *position = &searcher->position;
    const struct place centre = square_place(first);
    for (;;) {
        const int row = centre.row - reach + rng_below(&searcher->rng, 2 * reach + 1);
        const int col = centre.col - reach + rng_below(&searcher->rng, 2 * reach + 1);
        const int cell = rules_cell(&position->rules, row, col);
        if (cell != CELL_NONE && squares_has(&position->empty, square_of(&position->rules, cell)))
            return square_of(&position->rules, cell);
    }
}

static struct trial try_stone(struct searcher *searcher, int square, int nodes)
{
    position_play(&searcher->position, square);
    const int score = score_within(searcher, nodes);
    position_undo(&searcher->position);
    return (struct trial){square, abs(score)};
}

/* The square breaks ties, because qsort orders equal items differently on different systems. */
static int by_imbalance(const void *first, const void *second)
{
    const struct trial *a = first, *b = second;
    return a->imbalance != b->imbalance ? a->imbalance - b->imbalance : a->square - b->square;
}

static int balancing_square(struct searcher *searcher, int first)
{
    struct trial trials[TRIALS];
    for (int i = 0; i < TRIALS; i++)
        trials[i] =
            try_stone(searcher, empty_square_near(searcher, first, THIRD_REACH), TRIAL_NODES);
    qsort(trials, TRIALS, sizeof trials[0], by_imbalance);
    for (int i = 0; i < FINALISTS; i++)
        trials[i] = try_stone(searcher, trials[i].square, FINALIST_NODES);
    qsort(trials, FINALISTS, sizeof trials[0], by_imbalance);
    return trials[0].square;
}

int opening_place(struct searcher *searcher)
{
    const struct position *position = &searcher->position;
    const struct rules *rules = &position->rules;
    if (position->ply == 0) {
        /* Anywhere but on the edge. */
        const int row = 1 + rng_below(&searcher->rng, rules->rows - 2);
        return row * STRIDE + 1 + rng_below(&searcher->rng, rules->cols - 2);
    }
    const int first = position->totals[1].last;
    return position->ply == 1 ? empty_square_near(searcher, first, SECOND_REACH)
                              : balancing_square(searcher, first);
}

enum mark opening_choose(struct searcher *searcher)
{
    const enum mark mover = position_mover(&searcher->position);
    return score_within(searcher, CHOICE_NODES) >= 0 ? mover : mark_other(mover);
}
