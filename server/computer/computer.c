#include "server/computer/computer.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "server/computer/casual.h"
#include "server/computer/choose.h"

/* A review gives each position this fraction of the time left, so the last moves get the most. */
enum { REVIEW_PARTS = 10 };

bool computer_answer_at_once(const struct question *question, struct answer *answer)
{
    if (question->level == LEVEL_HARD)
        return false;
    char board[CELLS_MAX];
    rules_replay(&question->rules, question->moves, question->ply, board);
    answer->ticket = question->ticket;
    answer->rng = question->rng;
    answer->cell = (uint16_t)casual_move(question->level, &question->rules, board, question->ply,
                                         &answer->rng);
    return true;
}

static enum proof proof_of(struct search_result result)
{
    return result.score >= SCORE_WON    ? PROOF_WIN
           : result.score <= -SCORE_WON ? PROOF_LOSS
           : result.solved              ? PROOF_DRAW
                                        : PROOF_NONE;
}

static enum proof for_the_other(enum proof proof)
{
    return proof == PROOF_WIN ? PROOF_LOSS : proof == PROOF_LOSS ? PROOF_WIN : proof;
}

static struct place place_of(const struct position *position, int square)
{
    return rules_place(&position->rules, square_cell(&position->rules, square));
}

static struct hint give_hint(struct searcher *searcher)
{
    static const enum motive by_proof[] = {MOTIVE_FORCES_WIN, MOTIVE_HOLDS, MOTIVE_RESISTS,
                                           MOTIVE_BEST};
    const struct position *position = &searcher->position;
    const struct search_result result = choose_move(searcher, 1);
    const enum threat own = position_threat(position, position_mover(position), result.square);
    struct hint hint = {place_of(position, result.square),
                        by_proof[proof_of(result)],
                        proof_of(result),
                        0,
                        TACTIC_NONE,
                        TACTIC_NONE};
    if (own == THREAT_WIN)
        hint.motive = MOTIVE_WINS;
    else if (position_threat(position, mark_other(position_mover(position)), result.square) ==
             THREAT_WIN)
        hint.motive = MOTIVE_BLOCKS;
    else if (own == THREAT_DOUBLE)
        hint.motive = MOTIVE_TWO_THREATS;
    if (hint.proof == PROOF_WIN)
        hint.win_in = (uint16_t)((SCORE_WIN - result.score - position->ply + 1) / 2);
    return hint;
}

/* Goes backwards from the end of the game, where proofs are easiest. A move counts as a mistake
 * only if the outcomes before and after it are both proven, and the one after is worse. */
static void give_review(struct searcher *searcher, const struct question *question,
                        struct review *review)
{
    struct position *position = &searcher->position;
    enum proof after = PROOF_NONE;
    *review = (struct review){.complete = true};
    if (position->ply == question->opening)
        return;
    const int last = position_now(position)->last;
    /* A stone's cell keeps the shapes that it had when it was played. */
    if (position_threat(position, mark_other(position_mover(position)), last) == THREAT_WIN)
        after = PROOF_WIN;
    else
        after = position->ply == rules_cells(&position->rules)
                    ? PROOF_DRAW
                    : for_the_other(proof_of(choose_move(searcher, REVIEW_PARTS)));

    while (position->ply > question->opening && review->count < MISTAKES_MAX &&
           clock_us() < *searcher->deadline_us) {
        const int played = position_now(position)->last;
        position_undo(position);
        /* Where the move that was played wins, there is nothing to look for. */
        const struct search_result result =
            after == PROOF_WIN
                ? (struct search_result){.score = SCORE_WON}
                : choose_move(searcher, (int)number_min(REVIEW_PARTS, position->ply + 1));
        const enum proof before = proof_of(result);
        review->complete = review->complete && before != PROOF_NONE && after != PROOF_NONE;
        if (before < after && after != PROOF_NONE) {
            memmove(review->mistakes + 1, review->mistakes,
                    review->count++ * sizeof review->mistakes[0]);
            review->mistakes[0] =
                (struct mistake){(uint16_t)(position->ply + 1), place_of(position, played),
                                 place_of(position, result.square), before, after};
        }
        after = for_the_other(before);
    }
    review->complete = review->complete && position->ply == question->opening;
    for (int i = 0; i < review->count && i < MOMENTS_MAX; i++) {
        const struct mistake *mistake = &review->mistakes[i];
        review->moments[review->moment_count++] = (struct moment){
            mistake->ply, mistake->played, mistake->better,
            mistake->before == PROOF_WIN ? SLIP_MISSED_WIN : SLIP_ALLOWED_WIN, true};
    }
}

static void prepare(struct searcher *searcher, const struct question *question,
                    const _Atomic int64_t *deadline_us, struct answer *answer)
{
    answer->ticket = question->ticket;
    answer->rng = question->rng;
    searcher->rng.state = rng_next(&answer->rng);
    searcher->deadline_us = deadline_us;
    searcher->thorough = question->kind != QUESTION_MOVE;
}

void computer_move_among(struct searcher *searcher, const struct question *question,
                         const bool is_own[], const _Atomic int64_t *deadline_us,
                         struct answer *answer)
{
    /* The search takes the mover from the number of stones, so that decides the computer's mark. */
    const enum mark own = rules_mark_at(question->ply);
    prepare(searcher, question, deadline_us, answer);
    position_set(&searcher->position, &question->rules, NULL, 0);
    for (int i = 0; i < question->ply; i++)
        position_put(&searcher->position, square_of(&question->rules, question->moves[i]),
                     is_own[i] ? own : mark_other(own));
    answer->cell = (uint16_t)square_cell(&question->rules, choose_move(searcher, 1).square);
}

void computer_answer(struct searcher *searcher, const struct question *question,
                     const _Atomic int64_t *deadline_us, struct answer *answer)
{
    if (computer_answer_at_once(question, answer))
        return;
    prepare(searcher, question, deadline_us, answer);
    position_set(&searcher->position, &question->rules, question->moves, question->ply);
    switch (question->kind) {
    case QUESTION_MOVE:
        answer->cell = (uint16_t)square_cell(&question->rules, choose_move(searcher, 1).square);
        break;
    case QUESTION_HINT:
        answer->hint = give_hint(searcher);
        break;
    case QUESTION_REVIEW:
        give_review(searcher, question, &answer->review);
        break;
    }
}
