/* What a server costs while it holds only games that last for days, and nobody is there. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/bench/bench.h"
#include "tests/bench/caller.h"

enum { GAMES = 10000, SIDE_BY_SIDE = 100, PLIES = 20, WATCHED_SECONDS = 20 };

/* Each request goes to all the games before any reply is read, so that they share a sync. */
static void await_replies(struct caller callers[SIDE_BY_SIDE])
{
    for (int i = 0; i < SIDE_BY_SIDE; i++) {
        const char *reply = caller_reply(&callers[i]);
        require(callers[i].refusals == 0, reply);
    }
}

/* Every other game is slow. The rest have no clock, so they are adjourned when both players go. */
static void begin_and_leave(const struct subject *subject, int first)
{
    struct caller seats[2][SIDE_BY_SIDE];
    for (int i = 0; i < 2 * SIDE_BY_SIDE; i++) {
        struct caller *caller = &seats[i % 2][i / 2];
        *caller = caller_open(subject, 1);
        caller_ask(caller, TEXT("'type':'name','name':'player %d','key':'%032d'", 2 * first + i,
                                2 * first + i));
    }
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        caller_send(&seats[0][i],
                    TEXT("'type':'create','rows':15%s",
                         i % 2 == 0 ? ",'clock':{'initial_ms':259200000,'per_move':true}" : ""));
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        caller_send(&seats[1][i], TEXT("'type':'join','game':'%.6s'",
                                       value_at(caller_reply(&seats[0][i]), "\"game\":\"")));
    await_replies(seats[1]);
    for (int ply = 0; ply < PLIES; ply++) {
        for (int i = 0; i < SIDE_BY_SIDE; i++)
            caller_send(&seats[ply % 2][i],
                        TEXT("'type':'move','row':%d,'col':%d", 1 + ply / 10 * 2, 1 + ply % 10));
        await_replies(seats[ply % 2]);
    }
    for (int i = 0; i < 2 * SIDE_BY_SIDE; i++)
        caller_close(&seats[i % 2][i / 2]);
}

static void report(const struct subject *subject, const char *when)
{
    struct caller caller = caller_open(subject, 1);
    const char *stats = caller_ask(&caller, "'type':'stats'");
    require(strtol(value_at(stats, "\"games\":"), NULL, 10) == GAMES, stats);
    caller_close(&caller);
    /* The store tidies up for a moment after its last write. */
    sleep(3);
    const int64_t switches = subject_status(subject, "voluntary_ctxt_switches");
    sleep(WATCHED_SECONDS);
    printf("%d slow and adjourned games, %s: %.1f MiB, %lld wake-ups in %d s\n", GAMES, when,
           (double)subject_status(subject, "VmRSS") / 1024,
           (long long)(subject_status(subject, "voluntary_ctxt_switches") - switches),
           WATCHED_SECONDS);
}

void bench_lasting(const struct bench *bench)
{
    struct subject subject = subject_start(bench->build, SUBJECT_STORE);
    for (int first = 0; first < GAMES; first += SIDE_BY_SIDE)
        begin_and_leave(&subject, first);
    report(&subject, "as their players left them");
    subject_kill(&subject);
    subject_launch(bench->build, &subject);
    report(&subject, "after a restart");
    subject_stop(&subject);
}
