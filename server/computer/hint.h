/* A move for a person, with the reason for it. */
#ifndef SERVER_COMPUTER_HINT_H
#define SERVER_COMPUTER_HINT_H

#include "common/protocol/message.h"
#include "server/computer/searcher.h"

/* For searcher->position, which is unfinished. The searcher must be `thorough`. */
struct hint hint_give(struct searcher *searcher);

#endif
