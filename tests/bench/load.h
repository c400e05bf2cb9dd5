/* The load: pairs of players, a connection each, who play games and check every reply. */
#ifndef TESTS_BENCH_LOAD_H
#define TESTS_BENCH_LOAD_H

#include <stdatomic.h>

#include "tests/bench/figure.h"
#include "tests/bench/subject.h"

/* Random games, or the same nine-move draw again and again. */
enum load_kind { LOAD_RANDOM_3, LOAD_DRAWS_3, LOAD_RANDOM_15, LOAD_KINDS };

extern const char *const load_names[LOAD_KINDS];

enum step { STEP_CREATE, STEP_JOIN, STEP_MOVE, STEPS };

/* The mean size of the reply, and of the other player's event, at each step. */
struct sizes {
    uint16_t of[STEPS][2];
};

struct load_result {
    int64_t moves;
    double p50_ms, p99_ms, worst_ms;
    struct sizes sizes;
};

struct load;

/* Connects, and seats every pair at a game. The floor is told to send `sizes`. */
struct load *load_new(const struct subject *subject, int games, enum load_kind kind,
                      const struct sizes *sizes);
/* Flat out if `moves_a_second` is 0. Otherwise latency counts from when a move was due. */
struct load_result load_run(struct load *load, int ms, int moves_a_second);
/* The same until another thread sets `done`. Each move adds a sample to `latency_ms`. */
void load_run_until(struct load *load, const atomic_bool *done, int moves_a_second,
                    struct figure *latency_ms);
/* In each batch every pair sends one request, and the server finds them all in one turn. The
 * requests are the same in every run. Returns how many were moves. */
int64_t load_run_batches(struct load *load, int batches);
void load_free(struct load *load);

#endif
