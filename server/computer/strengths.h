/* The strengths between `medium` and the full `hard`. */
#ifndef SERVER_COMPUTER_STRENGTHS_H
#define SERVER_COMPUTER_STRENGTHS_H

#include "server/computer/searcher.h"
#include "server/ports/question.h"

bool strengths_hold_back(int strength);
/* The cell to play at the question's strength, which holds back. The searcher's position is the
 * question's. The choice depends only on that and on the searcher's `rng`. */
int strengths_move(struct searcher *searcher, const struct question *question);

#endif
