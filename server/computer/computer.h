/* The computer player. */
#ifndef SERVER_COMPUTER_COMPUTER_H
#define SERVER_COMPUTER_COMPUTER_H

#include "common/question.h"

/* Answers a question that needs no search, and is true; else false. */
bool computer_answer_at_once(const struct question *question, struct answer *answer);

#endif
