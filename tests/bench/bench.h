/* The parts of the benchmark. Each prints its own figures. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "tests/bench/load.h"

/* The folders that hold the programs. */
struct bench {
    const char *build;
    const char *base; /* another build to compare with, or NULL */
};

/* speed.c: CPU time a move, with a hundred games and with thousands. */
void bench_speed(const struct bench *bench);
void bench_scale(const struct bench *bench);
/* counts.c: instructions and system calls a move. */
void bench_counts(const struct bench *bench);
/* latency.c and crowd.c: how long a move waits, alone and beside others' heavy work. */
void bench_paced(const struct bench *bench);
void bench_thinking(const struct bench *bench);
void bench_crowd(const struct bench *bench);
/* footprint.c: memory, for connections and for finished games. */
void bench_idle(const struct bench *bench);
void bench_million(const struct bench *bench);
/* web.c: the memory of an event stream, and a move over HTTP beside one over TCP. */
void bench_web(const struct bench *bench);
/* tournament.c: what a tournament of bots costs, with as many pages following it. */
void bench_tournament(const struct bench *bench);
/* sync.c: moves a second, and the players' clocks, when the disk is slow. */
void bench_sync(const struct bench *bench);
/* shares.c: how long others wait while one address asks for too much. */
void bench_shares(const struct bench *bench);
/* lasting.c: the memory and wake-ups of a server that holds only slow and adjourned games. */
void bench_lasting(const struct bench *bench);

#endif
