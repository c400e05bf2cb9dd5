/* Instructions and system calls a move, which do not depend on how busy the machine is. The same
 * requests are sent in the same batches to a short run and to a long one. The difference between
 * the two leaves out starting, connecting and stopping. */
#include <stdio.h>

#include "tests/bench/bench.h"

/* A drawn 3x3 game takes 11 requests, so that load ends both runs at the same point of a game. */
enum { GAMES = 100, SHORT_BATCHES = 11, LONG_BATCHES = 44 };

struct tally {
    int64_t count, moves;
};

static struct tally run(const char *build, struct subject subject, enum load_kind kind, int batches)
{
    subject_launch(build, &subject);
    struct load *load = load_new(&subject, GAMES, kind, NULL);
    const int64_t moves = load_run_batches(load, batches);
    const int64_t count = subject_stop_counted(&subject);
    load_free(load);
    return (struct tally){count, moves};
}

static double count_a_move(const char *build, struct subject subject, enum load_kind kind)
{
    const struct tally few = run(build, subject, kind, SHORT_BATCHES),
                       many = run(build, subject, kind, LONG_BATCHES);
    return (double)(many.count - few.count) / (double)(many.moves - few.moves);
}

/* The base may know no keys, so its players never have them. */
static void report(const struct bench *bench, enum subject_kind server, enum load_kind kind)
{
    printf("%s, %s, a move:\n", load_names[kind],
           server == SUBJECT_STORE ? "store on" : "--db none");
    for (enum counter counter = COUNTER_INSTRUCTIONS; counter <= COUNTER_SYSTEM_CALLS; counter++) {
        const bool calls = counter == COUNTER_SYSTEM_CALLS;
        struct subject subject = {.kind = server, .counter = counter};
        const double base = bench->base != NULL ? count_a_move(bench->base, subject, kind) : 0;
        for (int keys = 0; keys < 2; keys++) {
            subject.gives_keys = keys == 1;
            const double count = count_a_move(bench->build, subject, kind);
            printf(calls ? "  %.2f system calls" : "  %.0f instructions", count);
            if (bench->base != NULL)
                printf(" (%.3f of the base's %.*f)", count / base, calls ? 2 : 0, base);
            printf(subject.gives_keys ? " with keys\n" : " with no key\n");
        }
    }
}

void bench_counts(const struct bench *bench)
{
    for (enum load_kind kind = 0; kind < LOAD_KINDS; kind++)
        report(bench, SUBJECT_STORE, kind);
    report(bench, SUBJECT_NO_STORE, LOAD_DRAWS_3);
}
