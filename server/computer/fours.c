/* A four threatens to win at once, so the opponent has only one answer to it. A player who makes
 * one four after another thus decides both sides' moves, and wins on reaching a double threat. Only
 * the attacker has choices, so this search sees dozens of plies ahead at little cost, and a win
 * that it finds is certain. Finding none proves nothing: a quieter move may still win. */
#include "server/computer/fours.h"

#include <assert.h>
#include <stdlib.h>

#include "server/computer/forced.h"

enum { QUICK_MOVES = 12, FOURS_MOVES_MAX = 40, FOURS_NODES_MAX = 60000 };

struct attack {
    struct searcher *searcher;
    bool quick;     /* tries only fours that carry on from the last, and does not use the table */
    bool cut_short; /* some line ran out of moves, so a longer look may find more */
};

static bool in_line(int from, int to, int radius)
{
    const int rows = abs(from / STRIDE - to / STRIDE), cols = abs(from % STRIDE - to % STRIDE);
    return rows <= radius && cols <= radius && (rows == 0 || cols == 0 || rows == cols);
}

static int find_win(struct attack *attack, int moves_left, int previous, int *first_move);

static int try_four(struct attack *attack, int square, int moves_left)
{
    struct position *position = &attack->searcher->position;
    const enum mark mover = position_mover(position);
    int unused = 0;
    if (!is_allowed(position, mover, square))
        return 0;
    position_play(position, square);
    /* The defender may have no block: there are two ways to win, or the block is forbidden. */
    const int defenders_score = forced_score(position);
    int score = -defenders_score;
    if (defenders_score == SCORE_UNKNOWN) {
        position_play(position, position_find(position, mover, THREAT_WIN));
        score = find_win(attack, moves_left - 1, square, &unused);
        position_undo(position);
    }
    position_undo(position);
    return score;
}

static int find_win(struct attack *attack, int moves_left, int previous, int *first_move)
{
    struct searcher *searcher = attack->searcher;
    const struct position *position = &searcher->position;
    const enum mark mover = position_mover(position), waiter = mark_other(mover);
    const struct totals *totals = position_now(position);
    int score = forced_score(position);
    if (score != SCORE_UNKNOWN)
        return score > 0 ? score : 0;
    attack->cut_short = attack->cut_short || moves_left == 0;
    if (moves_left == 0 || searcher_must_stop(searcher))
        return 0;
    if (totals->threats[waiter][THREAT_WIN] > 0) {
        /* The defender has made a four too. The attack goes on only if the block is a four. */
        *first_move = position_find(position, waiter, THREAT_WIN);
        return position_threat(position, mover, *first_move) >= THREAT_FOUR
                   ? try_four(attack, *first_move, moves_left)
                   : 0;
    }

    const uint64_t key = searcher_key(totals->key, SEARCH_FOURS);
    const struct table_entry *entry =
        attack->quick ? NULL : transposition_find(&searcher->table, key);
    if (entry != NULL && entry->depth >= moves_left) {
        attack->cut_short = true;
        return 0;
    }
    SQUARES_EACH (square, totals->fours[mover], position->rules.rows) {
        if (attack->quick &&
            (position_threat(position, mover, square) == THREAT_FOUR ||
             (previous != SQUARE_NONE && !in_line(previous, square, position->radius))))
            continue;
        *first_move = square;
        if ((score = try_four(attack, square, moves_left)) != 0)
            return score;
    }
    if (!attack->quick && !searcher->stopped)
        transposition_store(&searcher->table, key, 0, SQUARE_NONE, moves_left, BOUND_UPPER);
    return 0;
}

int fours_quick(struct searcher *searcher)
{
    const uint16_t *own =
        position_now(&searcher->position)->threats[position_mover(&searcher->position)];
    int unused = 0;
    if (own[THREAT_FOUR_PLUS] + own[THREAT_FOUR_THREE] == 0)
        return 0;
    return find_win(&(struct attack){.searcher = searcher, .quick = true}, QUICK_MOVES, SQUARE_NONE,
                    &unused);
}

int fours_shortest(struct searcher *searcher, int *square)
{
    struct attack attack = {.searcher = searcher, .cut_short = true};
    for (int moves = 1; moves <= FOURS_MOVES_MAX && attack.cut_short && !searcher->stopped &&
                        searcher->nodes < FOURS_NODES_MAX;
         moves++) {
        attack.cut_short = false;
        const int score = find_win(&attack, moves, SQUARE_NONE, square);
        assert(score == 0 || score >= SCORE_WON);
        if (score != 0)
            return score;
    }
    return 0;
}
