/* A move for a person, with the reason for it. */
#ifndef SERVER_COMPUTER_HINT_H
#define SERVER_COMPUTER_HINT_H

#include "common/protocol/message.h"
#include "server/computer/searcher.h"

/* Both are for searcher->position, which is unfinished. The searcher must be `thorough`. */
struct hint hint_give(struct searcher *searcher, int64_t think_ms);
/* The search behind a hint of so many milliseconds. It is counted work, so it finds the same each
 * time, and a review can learn from it what a hint would prove. It needs searcher_end_work. */
struct search_result hint_search(struct searcher *searcher, int64_t ms);

#endif
