/* The memory that the server takes, and how fast it finds games among a million. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/bench/bench.h"
#include "tests/bench/caller.h"

enum { PLAYERS = 18000 };

static void report_players(const struct bench *bench, bool gives_keys, bool are_seated)
{
    static int fds[PLAYERS];
    struct subject subject = {.kind = SUBJECT_STORE, .gives_keys = gives_keys};
    subject_launch(bench->build, &subject);
    sleep(1);
    const int64_t kib = subject_status(&subject, "VmRSS");
    struct load *load = load_new(&subject, are_seated ? PLAYERS / 2 : 0, LOAD_RANDOM_3, NULL);
    for (int i = 0; !are_seated && i < PLAYERS; i++) {
        fds[i] = subject_connect(&subject);
        /* One that has sent nothing yet takes more, so both kinds send something. */
        exchange(fds[i], "{\"type\":\"ping\"}\n", 1);
    }
    printf("an idle connection with %s and %s: %.3f KiB\n", are_seated ? "half a game" : "no seat",
           gives_keys ? "its own key" : "no key",
           (double)(subject_status(&subject, "VmRSS") - kib) / PLAYERS);
    subject_stop(&subject);
    load_free(load);
    for (int i = 0; !are_seated && i < PLAYERS; i++)
        close(fds[i]);
}

void bench_idle(const struct bench *bench)
{
    const struct subject subject = subject_start(bench->build, SUBJECT_STORE);
    sleep(1);
    const int64_t kib = subject_status(&subject, "VmRSS"),
                  switches = subject_status(&subject, "voluntary_ctxt_switches");
    sleep(3);
    printf("idle: %.1f MiB, %lld wake-ups in 3 s, listening after %.1f ms\n", (double)kib / 1024,
           (long long)(subject_status(&subject, "voluntary_ctxt_switches") - switches),
           (double)subject.start_us / 1000);
    subject_stop(&subject);
    for (int way = 0; way < 4; way++)
        report_players(bench, way % 2 == 1, way < 2);
}

/* One key plays half of all the games. Each key from FEW_GAMES on plays one batch. */
enum { NO_GAMES, MANY_GAMES, FEW_GAMES };
#define KEY_FORMAT "%032d"

static void store_tournaments(const struct subject *subject)
{
    enum { TOURNAMENTS = 1000 };
    struct caller caller = caller_open(subject, 1);
    caller_ask(&caller, TEXT("'type':'name','name':'Ada','key':'" KEY_FORMAT "'", MANY_GAMES));
    for (int i = 0; i < TOURNAMENTS; i++) {
        const char *reply = caller_ask(&caller, "'type':'tournament','computers':[0]");
        caller_ask(&caller,
                   TEXT("'type':'join','game':'%.6s'", value_at(reply, "\"tournament\":\"")));
        caller_ask(&caller, "'type':'resign'");
        caller_ask(&caller, "'type':'finish'");
    }
    require(caller.refusals == 0, "holding the tournaments");
    caller_close(&caller);
}

static int count_in(const char *line, const char *part)
{
    int count = 0;
    for (; (line = strstr(line, part)) != NULL; line++)
        count++;
    return count;
}

static void report_mine(const struct subject *subject, int key, const char *whose)
{
    enum { TIMES = 21 };
    struct caller caller = caller_open(subject, 1);
    struct figure ms = {0};
    const char *reply = caller_ask(&caller, TEXT("'type':'name','key':'" KEY_FORMAT "'", key));
    const double cpu_seconds = subject_cpu_seconds(subject);
    for (int i = 0; i < TIMES; i++) {
        const int64_t began = clock_us();
        reply = caller_ask(&caller, "'type':'mine'");
        figure_add(&ms, (double)(clock_us() - began) / 1000);
    }
    require(caller.refusals == 0, reply);
    printf("  mine, for a key with %s: %d games and %d tournament rows in ", whose,
           count_in(reply, "\"you\":"), count_in(reply, "\"organiser\":"));
    figure_print(&ms, 2,
                 TEXT(" ms, at worst %.2f; %.2f ms of CPU each\n", figure_at(&ms, 1),
                      (subject_cpu_seconds(subject) - cpu_seconds) * 1000 / TIMES));
    figure_free(&ms);
    caller_close(&caller);
}

void bench_million(const struct bench *bench)
{
    /* A turn of the loop takes only a few requests from each connection, and ends with a sync. */
    enum { CONNECTIONS = 50, BATCH = 8, GAMES = 1000000 };
    struct buffer batch = {0};
    for (int i = 0; i < BATCH; i++)
        buffer_add_text(&batch,
                        "{\"type\":\"create\",\"opponent\":\"computer\"}\n{\"type\":\"resign\"}\n");
    for (enum subject_kind kind = SUBJECT_NO_STORE; kind <= SUBJECT_STORE; kind++) {
        const struct subject subject = subject_start(bench->build, kind);
        if (kind == SUBJECT_STORE)
            store_tournaments(&subject);
        int fds[CONNECTIONS], next_key = FEW_GAMES;
        for (int i = 0; i < CONNECTIONS; i++)
            fds[i] = subject_connect(&subject);
        for (int games = CONNECTIONS * BATCH; games <= GAMES; games += CONNECTIONS * BATCH) {
            for (int i = 0; i < CONNECTIONS; i++)
                exchange(fds[i],
                         TEXT("{\"type\":\"name\",\"key\":\"" KEY_FORMAT "\"}\n%s",
                              i % 2 == 0 ? MANY_GAMES : next_key++, batch.data),
                         0);
            for (int i = 0; i < CONNECTIONS; i++)
                exchange(fds[i], "", 1 + 2 * BATCH);
            if (games != GAMES / 10 && games != GAMES)
                continue;
            const int64_t began = clock_us();
            exchange(fds[0],
                     TEXT("{\"type\":\"history\",\"offset\":%d}\n",
                          kind == SUBJECT_STORE ? games / 2 : 0),
                     1);
            printf("%s, after %d games: %.1f MiB, a page of history in %.2f ms, file %.0f MB\n",
                   kind == SUBJECT_STORE ? "store on" : "--db none", games,
                   (double)subject_status(&subject, "VmRSS") / 1024,
                   (double)(clock_us() - began) / 1000,
                   (double)subject_file_bytes(&subject, "games.db") / 1e6);
        }
        report_mine(&subject, MANY_GAMES, "half of the games");
        report_mine(&subject, (FEW_GAMES + next_key) / 2, "a few old games");
        report_mine(&subject, NO_GAMES, "none");
        subject_stop(&subject);
        for (int i = 0; i < CONNECTIONS; i++)
            close(fds[i]);
    }
    buffer_free(&batch);
}
