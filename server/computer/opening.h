/* The computer's part in the swap2 opening. It is the same at every level, and limited by work, so
 * that it depends only on the searcher's position and `rng`. */
#ifndef SERVER_COMPUTER_OPENING_H
#define SERVER_COMPUTER_OPENING_H

#include "server/computer/searcher.h"

/* The square for the next of the first three stones. */
int opening_place(struct searcher *searcher);
/* The side that stands better. */
enum mark opening_choose(struct searcher *searcher);

#endif
