/* Games on a slow disk, where each sync takes 10 ms: how many moves are still made, and whether the
 * wait is charged to the players' clocks. */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/game/settings.h"
#include "tests/bench/bench.h"
#include "tests/bench/caller.h"

enum { GAMES = 100, RUN_MS = 3000, SIDE = 17, CLOCK_MS = 1000, PATIENCE_MS = 20000 };

struct outcome {
    int over, lost_on_time;
    int64_t moves, least_ms;
};

static struct subject start(const char *build, const char *slow_disk)
{
    struct subject subject = {.kind = SUBJECT_STORE, .slow_disk = slow_disk};
    subject_launch(build, &subject);
    require(subject_file_bytes(&subject, "syncs") > 0, TEXT("preloading %s", slow_disk));
    return subject;
}

static void measure_moves(struct subject subject, enum load_kind kind)
{
    struct load *load = load_new(&subject, GAMES, kind, NULL);
    const int64_t syncs = subject_file_bytes(&subject, "syncs"), began = clock_ms();
    const int64_t moves = load_run(load, RUN_MS, 0).moves;
    printf("  %d games, %s: %.0f moves a second; %lld syncs for %lld moves\n", GAMES,
           load_names[kind], (double)moves * 1000 / (double)(clock_ms() - began),
           (long long)(subject_file_bytes(&subject, "syncs") - syncs), (long long)moves);
    subject_stop(&subject);
    load_free(load);
}

/* The bots fill the board in order. A line must cross all of it, so none is made until the end. */
static void bot_reads(const struct caller *bot, const char *line, struct outcome *outcome)
{
    if (strstr(line, "{\"type\":\"state\"") != line)
        return;
    const char you = value_at(line, "\"you\":\"")[0];
    const int64_t ply = strtoll(value_at(line, "\"ply\":"), NULL, 10);
    if (value_at(line, "\"turn\":")[1] == you) {
        caller_send(
            bot, TEXT("'type':'move','row':%d,'col':%d", (int)ply / SIDE + 1, (int)ply % SIDE + 1));
    } else if (strstr(line, "\"status\":\"over\"") != NULL && you == 'X') {
        const char *clocks = value_at(line, "\"clock\":");
        outcome->over++;
        outcome->moves += ply;
        outcome->lost_on_time += strstr(line, "\"reason\":\"timeout\"") != NULL;
        outcome->least_ms = number_min(outcome->least_ms,
                                       number_min(strtoll(value_at(clocks, "\"X\":"), NULL, 10),
                                                  strtoll(value_at(clocks, "\"O\":"), NULL, 10)));
    }
}

static void measure_clocks(struct subject subject, int games)
{
    struct caller bots[2 * GAMES];
    struct pollfd fds[2 * GAMES];
    char codes[GAMES][CODE_SIZE] = {0};
    struct outcome outcome = {.least_ms = CLOCK_MS};
    for (int i = 0; i < 2 * games; i++) {
        bots[i] = caller_open(&subject, 1);
        fds[i] = (struct pollfd){bots[i].fd, POLLIN, 0};
    }
    const char *create = TEXT("'type':'create','rows':%d,'k':%d,'clock':{'initial_ms':%d,"
                              "'increment_ms':0}",
                              SIDE, SIDE, CLOCK_MS);
    for (int i = 0; i < games; i++)
        memcpy(codes[i], value_at(caller_ask(&bots[i], create), "\"game\":\""), CODE_LENGTH);
    for (int i = 0; i < games; i++)
        caller_send(&bots[games + i], TEXT("'type':'join','game':'%s'", codes[i]));
    while (outcome.over < games) {
        require(poll(fds, 2 * (nfds_t)games, PATIENCE_MS) > 0, "a move in time");
        for (int i = 0; i < 2 * games; i++) {
            require(fds[i].revents == 0 || caller_read(&bots[i], 4096), "an open connection");
            for (const char *line = NULL; (line = caller_line(&bots[i])) != NULL;)
                bot_reads(&bots[i], line, &outcome);
        }
    }
    printf("  %d at once on %dx%d with 1 s + 0: %d lost on time; %lld moves a game; the lowest "
           "clock ends at %lld ms\n",
           games, SIDE, SIDE, outcome.lost_on_time, (long long)outcome.moves / games,
           (long long)outcome.least_ms);
    subject_stop(&subject);
    for (int i = 0; i < 2 * games; i++)
        caller_close(&bots[i]);
}

static void measure(const char *build, const struct bench *bench)
{
    const char *slow_disk = TEXT("%s/tests/bench/slow_disk.so", bench->build);
    printf("%s, with each sync taking 10 ms:\n", build);
    measure_moves(start(build, slow_disk), LOAD_RANDOM_3);
    measure_moves(start(build, slow_disk), LOAD_RANDOM_15);
    for (int games = 1; games <= GAMES; games *= 10)
        measure_clocks(start(build, slow_disk), games);
}

void bench_sync(const struct bench *bench)
{
    measure(bench->build, bench);
    if (bench->base != NULL)
        measure(bench->base, bench);
}
