/* Questions for the computer: its moves, hints and reviews. One that is not answered at once is
 * kept as a `struct open_question`, which this file owns, under a ticket that the answer brings
 * back. Settling a changed game cancels the question about its next move, so a move whose ticket
 * is still known is never stale. */
#ifndef SERVER_LOBBY_QUESTIONS_H
#define SERVER_LOBBY_QUESTIONS_H

#include "server/lobby/inside.h"

void questions_ask_move(struct lobby *lobby, struct game *game);
/* For these two the answer is the reply, and may come at once. The saved game is only lent. */
void questions_ask_hint(const struct call *call);
void questions_ask_review(const struct call *call, const struct saved_game *saved);
/* An answer whose question was cancelled is dropped. */
void questions_answer(struct lobby *lobby, const struct answer *answer);
/* Frees the question. NULL is allowed. */
void questions_cancel(struct lobby *lobby, struct open_question *asked);

#endif
