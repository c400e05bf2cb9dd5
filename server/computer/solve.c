/* With few empty cells, every line of play can be followed to the end of the game. This is the
 * alpha-beta search that search.c explains, but with no limit of depth and no estimates, so its
 * score is the true one, and it alone can prove a draw. It stays quick by remembering positions in
 * the table, and by seeing early when a player has no line left to complete. */
#include "server/computer/solve.h"

#include <assert.h>

#include "common/base/number.h"
#include "server/computer/forced.h"

/* Whether the player has no line left that could be completed. */
static bool cannot_win(const struct position *position, enum mark mark)
{
    SQUARES_EACH (square, position->empty, position->rules.rows)
        if (position->codes[square].of[mark] != 0)
            return false;
    return true;
}

static int exact_score(struct searcher *searcher, int alpha, int beta)
{
    struct position *position = &searcher->position;
    int best = forced_score(position), order = 0;
    if (best != SCORE_UNKNOWN)
        return best;
    if (searcher_must_stop(searcher))
        return 0;
    const int most = cannot_win(position, position_mover(position)) ? 0 : win_after(position, 3);
    const int least =
        cannot_win(position, mark_other(position_mover(position))) ? 0 : soonest_loss(position);
    if (most <= alpha || most == least)
        return most;
    if (least >= beta)
        return least;

    const uint64_t key = searcher_key(position_now(position)->key, SEARCH_SOLVE);
    const struct table_entry *entry = transposition_find(&searcher->table, key);
    if (entry != NULL && entry_gives_score(entry, alpha, beta))
        return entry->score;
    struct moves moves;
    moves_list(position, true, &moves);
    best = least;
    for (int square = 0;
         best < number_min(beta, most) && (square = moves_next(&moves, &order)) != SQUARE_NONE;) {
        position_play(position, square);
        best = (int)number_max(best, -exact_score(searcher, -beta, -(int)number_max(alpha, best)));
        position_undo(position);
    }
    if (!searcher->stopped)
        transposition_store(&searcher->table, key, best, SQUARE_NONE,
                            rules_cells(&position->rules) - position->ply,
                            bound_of(best, alpha, beta));
    return best;
}

bool solve(struct searcher *searcher, struct search_result *result)
{
    struct position *position = &searcher->position;
    struct moves moves;
    int order = 0;
    moves_list(position, true, &moves);
    /* The first of equal moves is kept, so chance in the order varies the play. */
    moves_shuffle(&moves, &searcher->rng, 16 * ORDER_UNIT);
    *result = (struct search_result){.score = -SCORE_WIN, .solved = true};
    for (int square = 0;
         !searcher->stopped && (square = moves_next(&moves, &order)) != SQUARE_NONE;) {
        position_play(position, square);
        const int score = -exact_score(searcher, -SCORE_WIN, -result->score);
        position_undo(position);
        if (score <= result->score)
            continue;
        result->score = score;
        result->square = square;
    }
    assert(searcher->stopped || moves.taken == moves.count);
    return !searcher->stopped;
}
