/* CPU time a move. A machine's speed wanders from second to second, so the contenders run side by
 * side and take short slices in turn, and a ratio compares two of them within one round. Each round
 * has new processes, because a process can be lucky in where its memory lies. */
#include <sched.h>
#include <stdio.h>

#include "tests/bench/bench.h"
#include "tests/bench/figure.h"

/* The floor comes last, to send the sizes that a server has sent. */
enum { BASE_STORE, BASE_NO_STORE, STORE, NO_STORE, FLOOR, CONTENDERS };

static const struct {
    const char *name;
    enum subject_kind kind;
} entries[CONTENDERS] = {{"base, store on", SUBJECT_STORE},
                         {"base, --db none", SUBJECT_NO_STORE},
                         {"store on", SUBJECT_STORE},
                         {"--db none", SUBJECT_NO_STORE},
                         {"floor", SUBJECT_FLOOR}};

struct plan {
    int games, rounds, slices, slice_ms;
    bool one_at_a_time; /* there are too few descriptors for all the contenders at once */
};

struct contender {
    struct subject subject;
    struct load *load;
    int64_t moves; /* in this round */
    double cpu_at_start, cost_us;
    struct figure speed, of_floor, of_base, p50_ms, p99_ms, mib;
};

struct race {
    const struct bench *bench;
    struct plan plan;
    enum load_kind kind;
    cpu_set_t cores; /* those that we were given */
    struct sizes sizes;
    struct contender contenders[CONTENDERS];
};

static void start(struct race *race, int who)
{
    struct contender *contender = &race->contenders[who];
    pin_to_core(&race->cores, true);
    contender->subject =
        subject_start(who < STORE ? race->bench->base : race->bench->build, entries[who].kind);
    pin_to_core(&race->cores, false);
    contender->load = load_new(&contender->subject, race->plan.games, race->kind, &race->sizes);
    race->sizes = load_run(contender->load, race->plan.slice_ms, 0).sizes; /* to warm it up */
    contender->moves = 0;
    contender->cpu_at_start = subject_cpu_seconds(&contender->subject);
}

static void run_slice(struct contender *contender, int ms)
{
    const struct load_result result = load_run(contender->load, ms, 0);
    contender->moves += result.moves;
    figure_add(&contender->p50_ms, result.p50_ms);
    figure_add(&contender->p99_ms, result.p99_ms);
}

/* The CPU time includes what the server's other threads did between its slices. */
static void finish(struct contender *contender)
{
    const double seconds = subject_cpu_seconds(&contender->subject) - contender->cpu_at_start;
    contender->cost_us = seconds * 1e6 / (double)contender->moves;
    figure_add(&contender->speed, (double)contender->moves / seconds);
    figure_add(&contender->mib, (double)subject_status(&contender->subject, "VmRSS") / 1024);
    subject_stop(&contender->subject);
    load_free(contender->load);
}

static void run_together(struct race *race, int first, int count, int round)
{
    for (int i = 0; i < count; i++)
        start(race, first + i);
    for (int i = 0; i < race->plan.slices * count; i++)
        run_slice(&race->contenders[first + (round + i) % count], race->plan.slice_ms);
    for (int i = 0; i < count; i++)
        finish(&race->contenders[first + i]);
}

static void run_round(struct race *race, int first, int round)
{
    struct contender *all = race->contenders;
    const int together = race->plan.one_at_a_time ? 1 : CONTENDERS - first;
    for (int who = first; who < CONTENDERS; who += together)
        run_together(race, who, together, round);
    for (int who = first; who < FLOOR; who++)
        figure_add(&all[who].of_floor, all[FLOOR].cost_us / all[who].cost_us);
    if (race->bench->base == NULL)
        return;
    figure_add(&all[STORE].of_base, all[STORE].cost_us / all[BASE_STORE].cost_us);
    figure_add(&all[NO_STORE].of_base, all[NO_STORE].cost_us / all[BASE_NO_STORE].cost_us);
}

static void print_and_free(struct figure *figure, int decimals, const char *after)
{
    if (figure_count(figure) > 0)
        figure_print(figure, decimals, after);
    figure_free(figure);
}

static void compare(const struct bench *bench, struct plan plan, enum load_kind kind)
{
    struct race race = {.bench = bench, .plan = plan, .kind = kind};
    const int first = bench->base != NULL ? BASE_STORE : STORE;
    require(sched_getaffinity(0, sizeof race.cores, &race.cores) == 0, "finding the cores");
    for (int round = 0; round < plan.rounds; round++)
        run_round(&race, first, round);
    require(sched_setaffinity(0, sizeof race.cores, &race.cores) == 0, "unpinning");

    printf("%d games, %s: median (quartiles) of %d rounds\n", plan.games, load_names[kind],
           plan.rounds);
    for (int who = FLOOR; who >= first; who--) {
        struct contender *contender = &race.contenders[who];
        printf("  %-16s", entries[who].name);
        print_and_free(&contender->speed, 0, " moves a CPU-second, ");
        print_and_free(&contender->of_floor, 2, " of the floor, ");
        print_and_free(&contender->of_base, 2, " of the base's cost, ");
        print_and_free(&contender->p50_ms, 2, " ms p50, ");
        print_and_free(&contender->p99_ms, 2, " ms p99, ");
        print_and_free(&contender->mib, 1, " MiB\n");
    }
}

void bench_speed(const struct bench *bench)
{
    const struct plan plan = {.games = 100, .rounds = 13, .slices = 5, .slice_ms = 40};
    for (enum load_kind kind = 0; kind < LOAD_KINDS; kind++)
        compare(bench, plan, kind);
}

void bench_scale(const struct bench *bench)
{
    compare(bench, (struct plan){.games = 900, .rounds = 5, .slices = 3, .slice_ms = 100},
            LOAD_RANDOM_3);
    /* So many games need seconds for all of them to end and begin again. */
    compare(bench,
            (struct plan){
                .games = 9000, .rounds = 3, .slices = 2, .slice_ms = 700, .one_at_a_time = true},
            LOAD_RANDOM_3);
}
