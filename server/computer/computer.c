#include "server/computer/computer.h"

#include "server/computer/casual.h"
#include "server/computer/choose.h"
#include "server/computer/hint.h"
#include "server/computer/review.h"
#include "server/computer/strengths.h"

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

static void prepare(struct searcher *searcher, const struct question *question,
                    const _Atomic int64_t *deadline_us, struct answer *answer)
{
    answer->ticket = question->ticket;
    answer->rng = question->rng;
    searcher->rng.state = rng_next(&answer->rng);
    searcher->deadline_us = deadline_us;
    searcher->thorough = question->kind != QUESTION_MOVE;
}

static int best_cell(struct searcher *searcher)
{
    return square_cell(&searcher->position.rules, choose_move(searcher, 1).square);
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
    answer->cell = (uint16_t)best_cell(searcher);
}

void computer_answer(struct searcher *searcher, const struct question *question,
                     const _Atomic int64_t *deadline_us, struct answer *answer)
{
    if (computer_answer_at_once(question, answer))
        return;
    prepare(searcher, question, deadline_us, answer);
    position_set(&searcher->position, &question->rules, question->moves, question->ply);
    switch (question->kind) {
    case QUESTION_CHOICE:
        answer->take = choose_move(searcher, 1).score >= 0 ? MARK_O : MARK_X;
        break;
    case QUESTION_OPENING:
    case QUESTION_MOVE:
        answer->cell =
            (uint16_t)(strengths_hold_back(question->strength) ? strengths_move(searcher, question)
                                                               : best_cell(searcher));
        break;
    case QUESTION_HINT:
        answer->hint = hint_give(searcher);
        break;
    case QUESTION_REVIEW:
        review_give(searcher, question, &answer->review);
        break;
    }
}
