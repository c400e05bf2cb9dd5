#include "server/computer/computer.h"

#include "server/computer/casual.h"
#include "server/computer/choose.h"
#include "server/computer/hint.h"
#include "server/computer/opening.h"
#include "server/computer/review.h"
#include "server/computer/strengths.h"

bool computer_answer_at_once(const struct question *question, struct answer *answer)
{
    if (question->level == LEVEL_HARD || question->kind != QUESTION_MOVE)
        return false;
    char board[CELLS_MAX];
    rules_replay(&question->rules, question->moves, question->ply, board);
    answer->ticket = question->ticket;
    answer->rng = question->rng;
    answer->cell = (uint16_t)casual_move(question->level, &question->rules, board, question->ply,
                                         &answer->rng);
    return true;
}

bool computer_work_is_fixed(const struct question *question)
{
    return question->kind == QUESTION_OPENING || question->kind == QUESTION_CHOICE ||
           (question->kind == QUESTION_MOVE && strengths_hold_back(question->strength));
}

static int cell_to_play(struct searcher *searcher, const struct question *question)
{
    if (strengths_hold_back(question->strength))
        return strengths_move(searcher, question);
    return square_cell(&question->rules, choose_move(searcher, 1).square);
}

/* The searcher has the question's position. */
static void think(struct searcher *searcher, const struct question *question,
                  const _Atomic int64_t *deadline_us, struct answer *answer)
{
    answer->ticket = question->ticket;
    answer->rng = question->rng;
    searcher->rng.state = rng_next(&answer->rng);
    searcher->deadline_us = deadline_us;
    searcher->thorough = question->kind == QUESTION_HINT || question->kind == QUESTION_REVIEW;
    switch (question->kind) {
    case QUESTION_MOVE:
        answer->cell = (uint16_t)cell_to_play(searcher, question);
        break;
    case QUESTION_HINT:
        answer->hint = hint_give(searcher, question->think_ms);
        break;
    case QUESTION_REVIEW:
        review_give(searcher, question, &answer->review);
        break;
    case QUESTION_OPENING:
        answer->cell = (uint16_t)square_cell(&question->rules, opening_place(searcher));
        break;
    case QUESTION_CHOICE:
        answer->take = opening_choose(searcher);
        break;
    }
}

void computer_answer(struct searcher *searcher, const struct question *question,
                     const _Atomic int64_t *deadline_us, struct answer *answer)
{
    if (computer_answer_at_once(question, answer))
        return;
    position_set(&searcher->position, &question->rules, question->moves, question->ply);
    think(searcher, question, deadline_us, answer);
}

void computer_answer_among(struct searcher *searcher, const struct question *question,
                           const enum mark marks[], const _Atomic int64_t *deadline_us,
                           struct answer *answer)
{
    position_set(&searcher->position, &question->rules, NULL, 0);
    for (int i = 0; i < question->ply; i++)
        position_put(&searcher->position, square_of(&question->rules, question->moves[i]),
                     marks[i]);
    think(searcher, question, deadline_us, answer);
}
