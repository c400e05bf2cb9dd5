/* What a tournament costs: CPU time a move, the wait in other games, and memory. */
#include <limits.h>
#include <pthread.h>
#include <stdio.h>

#include "tests/bench/bench.h"
#include "tests/bench/room.h"

enum { SLICE_MS = 40, OTHER_GAMES = 10, PACE = 200 };

struct findings {
    int bots;
    cpu_set_t cores; /* those that we were given */
    struct room_result room;
    struct figure cost_us, of_ordinary, latency_ms, grown_mib;
};

static struct subject start_apart(const struct bench *bench, const cpu_set_t *cores)
{
    pin_to_core(cores, true);
    const struct subject subject = subject_start(bench->build, SUBJECT_STORE);
    pin_to_core(cores, false);
    return subject;
}

/* As in speed.c, two servers take short slices in turn. One holds the tournament, and the other
 * has as many players in ordinary games. */
static void measure_cost(const struct bench *bench, struct findings *findings)
{
    const struct subject host = start_apart(bench, &findings->cores),
                         ordinary = start_apart(bench, &findings->cores);
    struct room *room = room_new(&host, findings->bots);
    struct load *load = load_new(&ordinary, findings->bots / 2, LOAD_RANDOM_3, NULL);
    const double host_before = subject_cpu_seconds(&host),
                 ordinary_before = subject_cpu_seconds(&ordinary);
    int64_t ordinary_moves = 0;
    do
        ordinary_moves += load_run(load, SLICE_MS, 0).moves;
    while (room_run(room, SLICE_MS));
    findings->room = room_finish(room);
    const double cost = (subject_cpu_seconds(&host) - host_before) / (double)findings->room.moves,
                 usual =
                     (subject_cpu_seconds(&ordinary) - ordinary_before) / (double)ordinary_moves;
    figure_add(&findings->cost_us, cost * 1e6);
    figure_add(&findings->of_ordinary, cost / usual);
    subject_stop(&host);
    subject_stop(&ordinary);
    room_free(room);
    load_free(load);
}

struct evening {
    struct room *room;
    atomic_bool done;
};

static void *play_out(void *context)
{
    struct evening *evening = context;
    room_run(evening->room, INT_MAX);
    evening->done = true;
    return NULL;
}

static void measure_others(const struct bench *bench, struct findings *findings)
{
    const struct subject host = start_apart(bench, &findings->cores);
    struct load *load = load_new(&host, OTHER_GAMES, LOAD_RANDOM_3, NULL);
    const int64_t kib = subject_status(&host, "VmRSS");
    struct evening evening = {.room = room_new(&host, findings->bots)};
    pthread_t thread;
    require(pthread_create(&thread, NULL, play_out, &evening) == 0, "a thread");
    load_run_until(load, &evening.done, PACE, &findings->latency_ms);
    pthread_join(thread, NULL);
    room_finish(evening.room);
    figure_add(&findings->grown_mib, (double)(subject_status(&host, "VmHWM") - kib) / 1024);
    subject_stop(&host);
    room_free(evening.room);
    load_free(load);
}

static void measure(const struct bench *bench, int bots, int rounds)
{
    struct findings findings = {.bots = bots};
    require(sched_getaffinity(0, sizeof findings.cores, &findings.cores) == 0, "finding the cores");
    for (int round = 0; round < rounds; round++) {
        measure_cost(bench, &findings);
        measure_others(bench, &findings);
    }
    require(sched_setaffinity(0, sizeof findings.cores, &findings.cores) == 0, "unpinning");

    printf("a tournament of %d bots and %d pages, %d rounds; in the last, %lld moves and %lld "
           "tables of %.0f kB\n  a move costs ",
           bots, bots, rounds, (long long)findings.room.moves, (long long)findings.room.tables,
           (double)findings.room.table_bytes / (double)findings.room.tables / 1000);
    figure_print(&findings.cost_us, 1, " us of CPU, ");
    figure_print(&findings.of_ordinary, 2, " of an ordinary one's\n");
    printf("  %zu moves in other games: p50 %.2f ms, p99 %.1f ms, worst %.1f ms\n",
           figure_count(&findings.latency_ms), figure_at(&findings.latency_ms, 0.5),
           figure_at(&findings.latency_ms, 0.99), figure_at(&findings.latency_ms, 1));
    printf("  memory grows by %.1f MiB at most\n", figure_at(&findings.grown_mib, 1));
    figure_free(&findings.cost_us);
    figure_free(&findings.of_ordinary);
    figure_free(&findings.latency_ms);
    figure_free(&findings.grown_mib);
}

void bench_tournament(const struct bench *bench)
{
    measure(bench, 30, 9);
    measure(bench, 100, 5);
}
