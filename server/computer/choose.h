/* The choice of a move, which shares the time among the three searches. */
#ifndef SERVER_COMPUTER_CHOOSE_H
#define SERVER_COMPUTER_CHOOSE_H

#include "server/computer/searcher.h"

/* The best move in searcher->position, which is unfinished, within 1/`parts` of the time left. */
struct search_result choose_move(struct searcher *searcher, int parts);
/* The same, but the search leaves out the moves `known`, whose worth the caller knows. Only a
 * result that is solved or won takes in every move, and may be one of those. With no other move, it
 * is lost.
 */
struct search_result choose_other_move(struct searcher *searcher, int parts,
                                       const struct squares *known);

#endif
