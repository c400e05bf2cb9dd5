/* The load: pairs of players, a connection each, who play random games and check every reply. */
#ifndef TESTS_BENCH_LOAD_H
#define TESTS_BENCH_LOAD_H

#include "tests/bench/subject.h"

enum step { STEP_CREATE, STEP_JOIN, STEP_MOVE, STEPS };

/* The mean size of the reply, and of the other player's event, at each step. */
struct sizes {
    uint16_t of[STEPS][2];
};

struct load_result {
    double moves_per_cpu_second, p50_ms, p99_ms, worst_ms;
    struct sizes sizes;
};

struct load;

/* Connects, and seats every pair at a game. The floor is told to send `sizes`. */
struct load *load_new(const struct subject *subject, int games, int side,
                      const struct sizes *sizes);
/* Flat out if `moves_a_second` is 0. Otherwise latency counts from when a move was due. */
struct load_result load_run(struct load *load, int ms, int moves_a_second);
void load_free(struct load *load);

#endif
