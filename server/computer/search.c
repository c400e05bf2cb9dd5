/* A position's score is the best, over its moves, of minus the opponent's score after the move.
 * Alpha-beta search finds that without trying everything: `alpha` is what the mover is already sure
 * of, `beta` is the most that the opponent will allow, and a move that reaches beta ends the loop.
 *
 * It works best when the best move is tried first. So we search one ply deep, then two, and so on,
 * each time starting with the move that was best before (iterative deepening). Later moves are only
 * asked "are you better than alpha?", with beta = alpha + 1, which is cheap; one that says yes is
 * searched again in full (principal-variation search). A node with a wider window is "principal".
 *
 * Gomoku still has too many moves, so one that the weights think unlikely is searched less deeply,
 * or not at all. Answering a four uses no depth and answering a three little, so a chain of threats
 * is followed far beyond the nominal depth. */
#include "server/computer/search.h"

#include <assert.h>
#include <stdlib.h>

#include "common/base/number.h"
#include "server/computer/forced.h"
#include "server/computer/fours.h"

/* Depths are in sixteenths of a ply. */
enum { PLY = 16, DEPTH_MAX = 60 * PLY };

/* Change one of these only if a match supports it. */
enum {
    FUTILITY_MARGIN = 70, /* how far ahead, for each ply of depth, is too far to be caught */
    MOVES_BASE = 48,      /* how many moves are tried, in sixteenths */
    MOVES_PER_PLY = 28,
    UNLIKELY_BASE = 130, /* how far below the likeliest a move may be, and still be tried */
    UNLIKELY_PER_PLY = 40,
    LATE_REDUCTION = 24, /* how much less deeply later and less likely moves are tried */
    UNLIKELY_REDUCTION = 24,
    DEFENCE_COST = 6, /* the depth that answering a three uses */
    WINDOW = 30,      /* how near the last score the next is first looked for */
};

struct node {
    int depth, alpha, beta;
};

/* What is known of a node once its moves are to be tried. */
struct move_loop {
    struct node node;
    bool principal;
    bool threatened; /* the opponent is about to make a double threat */
    bool improving;  /* the mover stands no worse than two plies ago */
    int table_move;  /* the best move of an earlier search, or SQUARE_NONE */
    int tried;
    int top_order; /* the order of the likeliest move */
    int best, best_square;
};

static int score_of(struct searcher *searcher, struct node node);

static int after_move(struct searcher *searcher, int depth, int alpha, int beta)
{
    return -score_of(searcher, (struct node){depth, -beta, -alpha});
}

static uint64_t key_of(const struct searcher *searcher, uint64_t key)
{
    return searcher_key(key, searcher->thorough ? SEARCH_THOROUGH : SEARCH_PLAY);
}

static bool is_not_worth_trying(const struct move_loop *loop, int order)
{
    const int depth = loop->node.depth;
    if (loop->best <= -SCORE_WON)
        return false;
    return loop->tried * 16 >= (MOVES_BASE + MOVES_PER_PLY * depth / PLY) *
                                   (loop->improving || loop->principal ? 3 : 2) / 3 ||
           loop->top_order - order > UNLIKELY_BASE + UNLIKELY_PER_PLY * depth / PLY;
}

static int reduction(const struct searcher *searcher, const struct move_loop *loop, int order)
{
    const int lateness =
        searcher->logs[loop->node.depth / PLY + 1] * searcher->logs[loop->tried + 1];
    return lateness * LATE_REDUCTION / 1024 +
           (loop->top_order - order) * UNLIKELY_REDUCTION / (4 * ORDER_UNIT);
}

/* The first move gets the whole window. A later one must first show, cheaply, that it is better. */
static void try_move(struct searcher *searcher, struct move_loop *loop, int square, int order)
{
    struct position *position = &searcher->position;
    const int alpha = (int)number_max(loop->node.alpha, loop->best), beta = loop->node.beta;
    const bool four = position_threat(position, position_mover(position), square) >= THREAT_FOUR;
    const int depth = loop->node.depth - (loop->threatened && !four ? DEFENCE_COST : PLY);
    const int less = loop->tried == 0 ? 0 : reduction(searcher, loop, order);
    __builtin_prefetch(
        transposition_bucket(&searcher->table, position_key_after(position, square)));
    position_play(position, square);
    int score = alpha + 1;
    if (less > 0 && depth > 0)
        score = after_move(searcher, depth - less, alpha, alpha + 1);
    if (score > alpha && (loop->tried > 0 || !loop->principal))
        score = after_move(searcher, depth, alpha, alpha + 1);
    if (score > alpha && loop->principal && (loop->tried == 0 || score < beta))
        score = after_move(searcher, depth, alpha, beta);
    position_undo(position);
    loop->tried++;
    if (searcher->stopped || score <= loop->best)
        return;
    loop->best = score;
    if (score > alpha)
        loop->best_square = square;
}

static void try_moves(struct searcher *searcher, struct move_loop *loop)
{
    struct moves moves;
    int order = 0;
    if (loop->table_move != SQUARE_NONE)
        try_move(searcher, loop, loop->table_move, 0);
    if (loop->best >= loop->node.beta)
        return;
    moves_list(&searcher->position, searcher->thorough, &moves);
    searcher->moves_listed += moves.count;
    for (int square = 0; loop->best < loop->node.beta && !searcher->stopped &&
                         (square = moves_next(&moves, &order)) != SQUARE_NONE;) {
        if (moves.taken == 1)
            loop->top_order = order;
        if (square == loop->table_move)
            continue;
        if (is_not_worth_trying(loop, order))
            break;
        try_move(searcher, loop, square, order);
    }
}

static int expand(struct searcher *searcher, struct node node, int table_move, int value)
{
    const struct position *position = &searcher->position;
    struct move_loop loop = {
        .node = node,
        .principal = node.beta - node.alpha > 1,
        .threatened = forced_to_defend(position),
        .improving = position->ply < 2 || value >= searcher->values[position->ply - 2],
        .table_move = table_move,
        .best = soonest_loss(position),
        .best_square = table_move,
    };

    try_moves(searcher, &loop);
    if (!searcher->stopped)
        transposition_store(&searcher->table, key_of(searcher, position_now(position)->key),
                            loop.best, loop.best_square, node.depth,
                            bound_of(loop.best, node.alpha, node.beta));
    return loop.best;
}

/* Whether the entry makes searching this node needless. A win or a loss holds at any depth. */
static bool is_enough(const struct table_entry *entry, struct node node)
{
    const bool decisive = entry->score >= SCORE_WON
                              ? entry->score >= node.beta
                              : entry->score <= -SCORE_WON && entry->score <= node.alpha;
    return (decisive || (entry->depth >= node.depth && node.beta - node.alpha == 1)) &&
           entry_gives_score(entry, node.alpha, node.beta);
}

static int score_of(struct searcher *searcher, struct node node)
{
    struct position *position = &searcher->position;
    const enum mark waiter = mark_other(position_mover(position));
    const uint16_t *against = position_now(position)->threats[waiter];
    int score = forced_score(position);
    if (score != SCORE_UNKNOWN)
        return score;
    if (searcher_must_stop(searcher))
        return 0;
    /* Nothing is forced yet, so a win takes three plies at least, and a loss four. */
    if (win_after(position, 3) <= node.alpha)
        return win_after(position, 3);
    if (soonest_loss(position) >= node.beta)
        return soonest_loss(position);
    /* A four has one answer, which uses no depth. */
    if (against[THREAT_WIN] > 0) {
        searcher->values[position->ply] = (int16_t)-searcher->values[position->ply - 1];
        position_play(position, position_find(position, waiter, THREAT_WIN));
        score = after_move(searcher, node.depth, node.alpha, node.beta);
        position_undo(position);
        return score;
    }

    const bool principal = node.beta - node.alpha > 1;
    const struct table_entry *entry =
        transposition_find(&searcher->table, key_of(searcher, position_now(position)->key));
    if (entry != NULL && is_enough(entry, node))
        return entry->score;

    const int value = searcher->values[position->ply] = (int16_t)position_value(position);
    const bool may_guess = !principal && abs(node.beta) < SCORE_WON && !forced_to_defend(position);
    if (value >= node.beta &&
        (node.depth <= 0 || (may_guess && value - FUTILITY_MARGIN * node.depth / PLY >= node.beta)))
        return value;
    if (entry == NULL && (score = fours_quick(searcher)) != 0)
        return score;
    if (node.depth <= 0)
        return value;
    return expand(searcher, node, entry != NULL ? entry->square : SQUARE_NONE, value);
}

/* Tries every move, the best so far first. What it finds better goes into the result at once, so
 * that a search cut short is not wasted. */
static int search_root(struct searcher *searcher, struct node node, struct moves *moves,
                       struct search_result *result)
{
    struct move_loop loop = {.node = node,
                             .principal = true,
                             .table_move = result->square,
                             .best = -SCORE_WIN,
                             .best_square = result->square};
    int order = 0;
    moves->taken = 0;
    try_move(searcher, &loop, loop.table_move, 0);
    for (int square = 0; loop.best < node.beta && !searcher->stopped &&
                         (square = moves_next(moves, &order)) != SQUARE_NONE;) {
        if (moves->taken == 1)
            loop.top_order = order;
        if (square != loop.table_move)
            try_move(searcher, &loop, square, order);
    }
    /* One good move shows that we score at least this much. A loss counts only when every move has
     * been tried, and has lost. */
    if (loop.best > node.alpha &&
        (loop.best > -SCORE_WON || (!searcher->stopped && loop.best < node.beta)))
        result->score = loop.best;
    result->square = loop.best_square;
    return loop.best;
}

struct search_result search(struct searcher *searcher, struct moves *moves)
{
    int order = 0, decided_for = 0;
    assert(moves->count > 0);
    moves_shuffle(moves, &searcher->rng, 4);
    struct search_result result = {.square = moves_next(moves, &order)};

    searcher->values[searcher->position.ply] = (int16_t)position_value(&searcher->position);

    /* Once it is decided, a little more depth may find a quicker win or a longer defence. */
    for (int depth = PLY; depth <= DEPTH_MAX && decided_for < 3 && !searcher->stopped;
         depth += PLY) {
        /* A narrow window around the last score is quicker. It is widened if the score is outside.
         */
        int window = depth < 4 * PLY || abs(result.score) >= SCORE_WON ? 2 * SCORE_WIN : WINDOW;
        struct node node = {depth, (int)number_max(result.score - window, -SCORE_WIN),
                            (int)number_min(result.score + window, SCORE_WIN)};
        const struct search_result before = result;
        for (int score = search_root(searcher, node, moves, &result);
             !searcher->stopped && (score <= node.alpha || score >= node.beta);
             score = search_root(searcher, node, moves, &result)) {
            window *= 2;
            if (score <= node.alpha)
                node.alpha = (int)number_max(score - window, -SCORE_WIN);
            else
                node.beta = (int)number_min(score + window, SCORE_WIN);
        }
        if (before.score >= SCORE_WON && result.score < before.score)
            result = before;
        result.depth = depth / PLY;
        decided_for = abs(result.score) >= SCORE_WON ? decided_for + 1 : 0;
    }
    return result;
}
