/* The memory that the server takes. */
#include <stdio.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/bench/bench.h"

void bench_idle(const struct bench *bench)
{
    enum { GAMES = 9000 };
    const struct subject subject = subject_start(bench->build, SUBJECT_STORE);
    sleep(1);
    const int64_t kib = subject_status(&subject, "VmRSS"),
                  switches = subject_status(&subject, "voluntary_ctxt_switches");
    sleep(3);
    printf("idle: %.1f MiB, %lld wake-ups in 3 s, listening after %.1f ms\n", (double)kib / 1024,
           (long long)(subject_status(&subject, "voluntary_ctxt_switches") - switches),
           (double)subject.start_us / 1000);
    struct load *load = load_new(&subject, GAMES, LOAD_RANDOM_3, NULL);
    printf("a seated, idle connection with half a game: %.2f KiB\n",
           (double)(subject_status(&subject, "VmRSS") - kib) / (2 * GAMES));
    subject_stop(&subject);
    load_free(load);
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
        int fds[CONNECTIONS];
        for (int i = 0; i < CONNECTIONS; i++)
            fds[i] = subject_connect(&subject);
        for (int games = CONNECTIONS * BATCH; games <= GAMES; games += CONNECTIONS * BATCH) {
            for (int i = 0; i < CONNECTIONS; i++)
                exchange(fds[i], batch.data, 0);
            for (int i = 0; i < CONNECTIONS; i++)
                exchange(fds[i], "", 2 * BATCH);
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
        subject_stop(&subject);
        for (int i = 0; i < CONNECTIONS; i++)
            close(fds[i]);
    }
    buffer_free(&batch);
}
