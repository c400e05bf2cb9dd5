/* The parts of `make ladder`. Each measures one thing, and prints it. */
#ifndef TESTS_BENCH_LADDER_H
#define TESTS_BENCH_LADDER_H

#include "tests/bench/match.h"
#include "tests/bench/selfplay.h"

void ladder_steps(struct searcher *searcher);
void ladder_small(struct searcher *searcher);
void ladder_casual(struct searcher *searcher);
void ladder_repeats(struct searcher *searcher);
void ladder_cost(struct searcher *searcher);
void ladder_fours(struct searcher *searcher);
void ladder_reviews(struct searcher *searcher);
void ladder_turning(struct searcher *searcher);
void ladder_swap2(struct searcher *searcher);

#endif
