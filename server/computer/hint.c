#include "server/computer/hint.h"

#include "server/computer/choose.h"
#include "server/computer/tactics.h"

static enum motive motive_of(const struct position *position, struct search_result result)
{
    static const enum motive by_proof[] = {[PROOF_WIN] = MOTIVE_FORCES_WIN,
                                           [PROOF_DRAW] = MOTIVE_HOLDS,
                                           [PROOF_LOSS] = MOTIVE_RESISTS,
                                           [PROOF_NONE] = MOTIVE_BEST};
    const enum mark mover = position_mover(position);
    const enum threat own = position_threat(position, mover, result.square);
    if (own == THREAT_WIN)
        return MOTIVE_WINS;
    if (position_threat(position, mark_other(mover), result.square) == THREAT_WIN)
        return MOTIVE_BLOCKS;
    return own == THREAT_DOUBLE ? MOTIVE_TWO_THREATS : by_proof[proof_of(result)];
}

struct search_result hint_search(struct searcher *searcher, int64_t ms)
{
    searcher_allow(searcher, searcher_begin_counting(searcher, ms));
    return choose_move(searcher, 1);
}

struct hint hint_give(struct searcher *searcher, int64_t think_ms)
{
    struct position *position = &searcher->position;
    const struct search_result result =
        hint_search(searcher, searcher_affordable_ms(searcher, think_ms));
    searcher_end_work(searcher);
    struct hint hint = {.place = square_place(result.square),
                        .motive = motive_of(position, result),
                        .proof = proof_of(result),
                        .makes = TACTIC_NONE,
                        .stops = TACTIC_NONE};
    if (hint.proof == PROOF_WIN)
        hint.win_in = (uint16_t)((SCORE_WIN - result.score - position->ply + 1) / 2);
    /* "Three" and "four" are the right words only where five wins. */
    if (position->rules.k == GOMOKU_K && hint.motive != MOTIVE_WINS) {
        hint.makes = tactic_made(position, position_mover(position), result.square);
        hint.stops = tactic_stopped(position, result.square);
    }
    return hint;
}
