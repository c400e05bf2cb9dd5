/* How long two bystanders wait while one address asks for too much. One plays at that same address,
 * and the other plays and reads a small table from elsewhere. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "tests/bench/bench.h"
#include "tests/bench/caller.h"
#include "tests/bench/tables.h"

enum {
    HERE = 1,
    ELSEWHERE = 2,
    CROWD = 250,
    JUNK = 127,
    PLACES = 100,
    RUN_MS = 2000,
    PAUSE_US = 5000
};

struct trial {
    struct subject subject;
    char codes[TABLES][CODE_SIZE];
    struct caller callers[CROWD]; /* those who make the load */
    int count;
    atomic_bool done;
    char remark[1024];
};

struct bystander {
    struct trial *trial;
    uint8_t host;
    pthread_t thread;
    int64_t worst_us, refusals;
};

static void *stand_by(void *context)
{
    struct bystander *bystander = context;
    const char *const requests[] = {
        "'type':'create','opponent':'computer','level':'random'", "'type':'move','row':2,'col':2",
        "'type':'resign'",
        TEXT("'type':'standings','game':'%s'", bystander->trial->codes[TABLE_SMALL])};
    const size_t count = COUNT_OF(requests) - (bystander->host == HERE);
    struct caller caller = caller_open(&bystander->trial->subject, bystander->host);
    do {
        for (size_t i = 0; i < count; i++) {
            usleep(PAUSE_US);
            const int64_t began = clock_us();
            caller_ask(&caller, requests[i]);
            bystander->worst_us = number_max(bystander->worst_us, clock_us() - began);
        }
    } while (!bystander->trial->done);
    bystander->refusals = caller.refusals;
    caller_close(&caller);
    return NULL;
}

/* Each connection has nine requests on their way, one for each tournament. */
static void join_finished(struct trial *trial)
{
    const int at_once = trial->count * TABLES_FINISHED;
    int asked = 0;
    for (const int64_t end = clock_ms() + RUN_MS; clock_ms() < end; asked += at_once) {
        for (int i = 0; i < at_once; i++)
            caller_send(&trial->callers[i / TABLES_FINISHED],
                        TEXT("'type':'join','game':'%s'", trial->codes[i % TABLES_FINISHED]));
        for (int i = 0; i < at_once; i++)
            value_at(caller_reply(&trial->callers[i / TABLES_FINISHED]), "\"error\"");
    }
    scratch_format(trial->remark, "%d were answered", asked);
}

static void ask_for_table(struct trial *trial)
{
    int asked = 0, tables = 0;
    for (const int64_t end = clock_ms() + RUN_MS; clock_ms() < end; asked += trial->count) {
        for (int i = 0; i < trial->count; i++)
            caller_send(&trial->callers[i],
                        TEXT("'type':'standings','game':'%s'", trial->codes[TABLE_OPEN]));
        for (int i = 0; i < trial->count; i++)
            tables += strstr(caller_reply(&trial->callers[i]), "\"entrant 98\"") != NULL;
    }
    scratch_format(trial->remark, "%d of %d got it", tables, asked);
}

static void ask_for_csv(struct trial *trial)
{
    struct caller browsers[CROWD];
    int files = 0;
    for (int i = 0; i < CROWD; i++)
        browsers[i] = (struct caller){.fd = subject_dial_from(HERE, trial->subject.web_port)};
    for (int i = 0; i < CROWD; i++)
        exchange(browsers[i].fd,
                 TEXT("GET /%s.csv HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n",
                      trial->codes[TABLE_OPEN]),
                 0);
    for (int i = 0; i < CROWD; i++) {
        while (caller_read(&browsers[i], 65536))
            continue;
        files += strstr(buffer_text(&browsers[i].unread), "entrant 98") != NULL;
        caller_close(&browsers[i]);
    }
    scratch_format(trial->remark, "%d of %d got it", files, CROWD);
}

/* An entrant comes and goes, so the table keeps changing. Its `closes_in_ms` tells its age. */
static void follow_slowly(struct trial *trial)
{
    enum { STEP_MS = 100, STEP_BYTES = 10000, STEPS_IN_ALL = 150, STEPS_A_CHANGE = 7 };
    struct caller *follower = &trial->callers[0], *entrant = &trial->callers[1];
    const char *join = TEXT("'type':'join','game':'%s'", trial->codes[TABLE_OPEN]);
    /* Loopback's own buffer would hold megabytes, which a slow link does not. */
    setsockopt(follower->fd, SOL_SOCKET, SO_RCVBUF, &(int){65536}, sizeof(int));
    const int64_t began = clock_ms();
    const char *line = caller_ask(
        follower, TEXT("'type':'standings','game':'%s','follow':true", trial->codes[TABLE_OPEN]));
    const int64_t closes = began + strtoll(value_at(line, "\"closes_in_ms\":"), NULL, 10);
    int64_t oldest_ms = 0;
    int tables = 0;
    bool is_open = true;
    for (int step = 0; is_open && step < STEPS_IN_ALL; step++) {
        if (step % STEPS_A_CHANGE == 0)
            caller_ask(entrant, step / STEPS_A_CHANGE % 2 == 0 ? join : "'type':'leave'");
        usleep(STEP_MS * 1000);
        is_open = caller_read(follower, STEP_BYTES);
        for (; (line = caller_line(follower)) != NULL && strstr(line, "\"entrants\""); tables++) {
            const int64_t left = strtoll(value_at(line, "\"closes_in_ms\":"), NULL, 10);
            oldest_ms = number_max(oldest_ms, clock_ms() - (closes - left));
        }
    }
    scratch_format(trial->remark, "%s after %.0f s, with %d tables, at worst %.1f s old",
                   is_open ? "still there" : "DROPPED", (double)(clock_ms() - began) / 1000, tables,
                   (double)oldest_ms / 1000);
}

/* Opens a private tournament, and returns the request that enters it. */
static const char *open_private(struct caller *organiser, char join[1024])
{
    const char *reply = caller_ask(organiser, "'type':'tournament','private':true");
    return scratch_format(join, "'type':'join','game':'%.*s'", CODE_LENGTH,
                          value_at(reply, "\"tournament\":\""));
}

static void guess_codes(struct trial *trial)
{
    struct caller *entrant = &trial->callers[1];
    char join[1024];
    value_at(caller_ask(entrant, open_private(&trial->callers[0], join)), "\"waiting\"");
    caller_ask(entrant, "'type':'leave'");
    for (int i = 0; i < 120; i++)
        caller_send(&trial->callers[2], "'type':'join','game':'222222'");
    for (int i = 0; i < 120; i++)
        caller_reply(&trial->callers[2]);
    scratch_format(trial->remark, "an entrant's next join is %s",
                   strstr(caller_ask(entrant, join), "\"waiting\"") ? "taken" : "REFUSED");
}

static void remove_junk(struct trial *trial)
{
    struct caller *organiser = &trial->callers[0];
    char join[1024];
    open_private(organiser, join);
    int places = 0;
    for (int i = 1; i < trial->count; i++) {
        caller_ask(&trial->callers[i], TEXT("'type':'name','name':'entrant %d'", i));
        caller_ask(&trial->callers[i], join);
        if (i <= JUNK)
            caller_ask(organiser, TEXT("'type':'remove','name':'entrant %d'", i));
        else
            places += trial->callers[i].refusals == 0;
    }
    scratch_format(trial->remark, "%d of the next %d get in", places, PLACES);
}

static void open_and_finish(struct trial *trial)
{
    enum { AT_ONCE = 8, LEAST = 1200, MOST = 20000 };
    struct caller *caller = &trial->callers[0];
    int times = 0;
    for (const int64_t end = clock_ms() + RUN_MS;
         times < LEAST || (times < MOST && clock_ms() < end); times += AT_ONCE) {
        for (int i = 0; i < 2 * AT_ONCE; i++)
            caller_send(caller, i % 2 == 0 ? "'type':'tournament'" : "'type':'finish'");
        for (int i = 0; i < 2 * AT_ONCE; i++)
            caller_reply(caller);
    }
    const int64_t refusals = caller->refusals;
    const char *table = caller_ask(caller, TEXT("'type':'standings','game':'%s'", trial->codes[0]));
    scratch_format(trial->remark, "%d times, with %lld refusals; another's table is %s", times,
                   (long long)refusals, strstr(table, "\"entrants\"") ? "kept" : "GONE");
}

static void open_and_finish_on_full_disk(struct trial *trial)
{
    require(prlimit(trial->subject.pid, RLIMIT_FSIZE, &(struct rlimit){1, 1}, NULL) == 0,
            "filling the disk");
    open_and_finish(trial);
}

/* The row that may erase the tables is last, since all of them use one store. */
static const struct row {
    const char *name;
    int connections;
    void (*load)(struct trial *trial);
} rows[] = {{"8 join 9 large finished tournaments", 8, join_finished},
            {"250 ask for a table of 100", CROWD, ask_for_table},
            {"250 ask for its CSV", 0, ask_for_csv},
            {"its follower reads 100 kB a second", 2, follow_slowly},
            {"120 wrong codes", 3, guess_codes},
            {"127 junk entrants are removed", 1 + JUNK + PLACES, remove_junk},
            {"tournament, finish, on a full disk", 1, open_and_finish_on_full_disk},
            {"tournament, finish", 1, open_and_finish}};

static void run_row(struct trial *trial, const struct row *row)
{
    struct bystander bystanders[] = {{.trial = trial, .host = ELSEWHERE},
                                     {.trial = trial, .host = HERE}};
    trial->done = false;
    for (trial->count = 0; trial->count < row->connections; trial->count++)
        trial->callers[trial->count] = caller_open(&trial->subject, HERE);
    for (size_t i = 0; i < COUNT_OF(bystanders); i++)
        require(pthread_create(&bystanders[i].thread, NULL, stand_by, &bystanders[i]) == 0,
                "a thread");
    row->load(trial);
    trial->done = true;
    printf("  %-36s", row->name);
    for (size_t i = 0; i < COUNT_OF(bystanders); i++) {
        pthread_join(bystanders[i].thread, NULL);
        printf(" %5.0f (%lld)", (double)bystanders[i].worst_us / 1000,
               (long long)bystanders[i].refusals);
    }
    printf("  %s\n", trial->remark);
    for (int i = 0; i < trial->count; i++)
        caller_close(&trial->callers[i]);
}

static void measure(const char *build)
{
    struct trial trial = {0};
    trial.subject = tables_store(build, trial.codes);
    printf("%s: a bystander's worst wait in ms (and refusals), elsewhere and at the same address\n",
           build);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        subject_launch(build, &trial.subject);
        run_row(&trial, &rows[i]);
        subject_kill(&trial.subject);
    }
    scratch_remove(trial.subject.folder);
}

void bench_shares(const struct bench *bench)
{
    measure(bench->build);
    if (bench->base != NULL)
        measure(bench->base);
}
