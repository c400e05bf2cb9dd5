/* The real search is too strong for a person even at its shortest, and a random stone now and then
 * would only look broken. So these strengths are weak in the ways that people are. They consider
 * only a few moves, those that catch the eye by their shapes and by being near the last stones.
 * They look only a few moves ahead. They misjudge a little, which also varies their games. And
 * sometimes they play at a glance, as `medium` always does, and so walk into a fork.
 *
 * Nothing here reads the clock or the table of positions, so a seed repeats a game anywhere. */
#include "server/computer/strengths.h"

#include <stdlib.h>

#include "common/base/number.h"
#include "server/computer/casual.h"
#include "server/computer/forced.h"
#include "server/computer/fours.h"

struct style {
    int glances;     /* how many moves in a hundred are played without looking ahead */
    int breadth;     /* how many moves are considered in a position */
    int depth;       /* how many plies ahead; answers to fours do not count */
    int misjudgment; /* the most that is added by chance to a move's score */
    bool sees_fours; /* whether a win by a chain of fours is seen beyond that depth */
};

/* `make ladder` measures the steps between these. */
static const struct style styles[STRENGTH_MAX] = {
    [3] = {.glances = 65, .breadth = 4, .depth = 2, .misjudgment = 150},
    [4] = {.glances = 33, .breadth = 4, .depth = 2, .misjudgment = 150},
    [5] = {.glances = 8, .breadth = 5, .depth = 2, .misjudgment = 100},
    [6] = {.glances = 3, .breadth = 5, .depth = 3, .misjudgment = 100},
    [7] = {.breadth = 5, .depth = 4, .misjudgment = 100},
    [8] = {.breadth = 6, .depth = 4, .misjudgment = 60, .sees_fours = true},
    [9] = {.breadth = 7, .depth = 6, .misjudgment = 30, .sees_fours = true},
};

enum {
    NODES_MAX = 12000,
    /* Every strength is this free in its first moves, or one line would beat it again and again. */
    OPENING_PLIES = 10,
    OPENING_MISJUDGMENT = 150,
};

static int score_ahead(struct searcher *searcher, const struct style *style, int depth, int alpha,
                       int beta)
{
    struct position *position = &searcher->position;
    const int forced = forced_score(position);
    if (forced != SCORE_UNKNOWN)
        return forced;
    if (searcher_must_stop(searcher))
        return 0;
    const bool must_block =
        position_now(position)->threats[mark_other(position_mover(position))][THREAT_WIN] > 0;
    if (depth == 0 && !must_block) {
        const int win = style->sees_fours ? fours_quick(searcher) : 0;
        return win != 0 || position_is_small(position) ? win : position_value(position);
    }

    struct moves moves;
    int best = soonest_loss(position), order = 0;
    moves_list(position, false, &moves);
    while (best < beta && moves.taken < number_min(moves.count, style->breadth)) {
        position_play(position, moves_next(&moves, &order));
        const int score = -score_ahead(searcher, style, must_block ? depth : depth - 1, -beta,
                                       -(int)number_max(alpha, best));
        position_undo(position);
        best = (int)number_max(best, score);
    }
    return best;
}

/* The best of the first few moves of the list, as the style judges them at this depth. */
static int best_at(struct searcher *searcher, const struct style *style, struct moves *moves,
                   int depth)
{
    int best = -SCORE_WIN, best_square = SQUARE_NONE, order = 0;
    for (moves->taken = 0; moves->taken < number_min(moves->count, style->breadth);) {
        const int square = moves_next(moves, &order);
        const int error = rng_below(&searcher->rng, style->misjudgment);
        position_play(&searcher->position, square);
        int score = -score_ahead(searcher, style, depth - 1, -SCORE_WIN, error - best);
        position_undo(&searcher->position);
        /* A win that is seen is not misjudged, so the quickest is taken. */
        score += abs(score) < SCORE_WON ? error : 0;
        if (score <= best)
            continue;
        best = score;
        best_square = square;
    }
    return best_square;
}

/* The weights were fitted on a large board, and mislead on a small one. So there every move near
 * the stones is considered, and nothing is estimated: the move seen at a glance stands, unless
 * looking ahead shows that another wins or that it loses. */
static void adapt_to_small_board(struct style *style, struct moves *moves, int glance)
{
    style->breadth = CELLS_MAX;
    style->misjudgment = 0;
    moves_put_first(moves, glance);
}

static int look_ahead(struct searcher *searcher, struct style style, int glance)
{
    struct moves moves;
    int order = 0;
    moves_list(&searcher->position, false, &moves);
    int square = forced_move(&searcher->position, &moves);
    if (square != SQUARE_NONE)
        return square;
    moves_shuffle(&moves, &searcher->rng, ORDER_UNIT);
    if (searcher->position.ply < OPENING_PLIES)
        style.misjudgment = OPENING_MISJUDGMENT;
    if (position_is_small(&searcher->position))
        adapt_to_small_board(&style, &moves, glance);
    square = moves_next(&moves, &order);
    searcher_begin_work(searcher, NODES_MAX);
    for (int depth = 1; depth <= style.depth && !searcher->stopped; depth++) {
        const int best = best_at(searcher, &style, &moves, depth);
        square = searcher->stopped ? square : best;
    }
    searcher_end_work(searcher);
    return square;
}

bool strengths_hold_back(int strength)
{
    return strength > STRENGTH_MEDIUM && strength < STRENGTH_MAX;
}

int strengths_move(struct searcher *searcher, const struct question *question)
{
    const struct style *style = &styles[question->strength];
    const struct rules *rules = &question->rules;
    char board[CELLS_MAX];
    rules_replay(rules, question->moves, question->ply, board);
    const int glance = casual_move(LEVEL_MEDIUM, rules, board, question->ply, &searcher->rng);
    if (rng_below(&searcher->rng, 100) < style->glances)
        return glance;
    return square_cell(rules, look_ahead(searcher, *style, square_of(rules, glance)));
}
