/* What a person is told about a game: its chances, its proven mistakes and its telling moments. */
#ifndef SERVER_COMPUTER_REVIEW_H
#define SERVER_COMPUTER_REVIEW_H

#include "server/computer/searcher.h"
#include "server/ports/question.h"

/* The searcher is `thorough`, and its position is the end of the question's game. */
void review_give(struct searcher *searcher, const struct question *question, struct review *review);

#endif
