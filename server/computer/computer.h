/* The computer player: its moves at each level, hints and reviews. */
#ifndef SERVER_COMPUTER_COMPUTER_H
#define SERVER_COMPUTER_COMPUTER_H

#include "server/computer/searcher.h"
#include "server/ports/question.h"

/* Answers a question that needs no search, and is true; else false. */
bool computer_answer_at_once(const struct question *question, struct answer *answer);
/* Answers any question by the deadline, which is on clock_us and may be moved meanwhile. */
void computer_answer(struct searcher *searcher, const struct question *question,
                     const _Atomic int64_t *deadline_us, struct answer *answer);
/* The same at the level `hard`, where the stones need not have been played in turns: `marks` has
 * the mark of each of the question's moves. Their number still says who is to move. Not for a
 * review. */
void computer_answer_among(struct searcher *searcher, const struct question *question,
                           const enum mark marks[], const _Atomic int64_t *deadline_us,
                           struct answer *answer);
/* Whether the answer takes a fixed amount of work, which no deadline shortens. */
bool computer_work_is_fixed(const struct question *question);

#endif
