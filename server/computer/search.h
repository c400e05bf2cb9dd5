/* The general search, which estimates where it cannot see to the end. */
#ifndef SERVER_COMPUTER_SEARCH_H
#define SERVER_COMPUTER_SEARCH_H

#include "server/computer/searcher.h"

/* The best of these moves that is found before the stage ends. There must be at least one. */
struct search_result search(struct searcher *searcher, struct moves *moves);

#endif
