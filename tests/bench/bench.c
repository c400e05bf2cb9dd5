/* The server's speed and memory, beside the floor's. tests/README.md has the method.
 *
 *     bench BUILD_FOLDER [PART...] */
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/memory.h"
#include "common/number.h"
#include "tests/bench/load.h"

enum {
    ROUNDS = 5,
    WARM_MS = 300,
    RUN_MS = 1500,
    PACE = 2000,
    PACED_MS = 20000,
    THINKERS = 100,
    THINKING_MS = 10000
};

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[ROUNDS])
{
    qsort(values, ROUNDS, sizeof values[0], by_size);
    return values[ROUNDS / 2];
}

static void compare(const char *build, int games, int side)
{
    static const char *const names[SUBJECT_KINDS] = {"floor", "--db none", "store on"};
    double speed[SUBJECT_KINDS][ROUNDS], ratio[SUBJECT_KINDS][ROUNDS], p50[SUBJECT_KINDS][ROUNDS],
        p99[SUBJECT_KINDS][ROUNDS], mib[SUBJECT_KINDS][ROUNDS];
    struct sizes sizes = {0};
    for (int round = 0; round < ROUNDS; round++) {
        /* The floor comes last in each round, to send the sizes that the server just sent. */
        for (int kind = SUBJECT_KINDS - 1; kind >= 0; kind--) {
            const struct subject subject = subject_start(build, (enum subject_kind)kind);
            struct load *load = load_new(&subject, games, side, &sizes);
            load_run(load, WARM_MS, 0);
            const struct load_result result = load_run(load, RUN_MS + games / 4, 0);
            sizes = result.sizes;
            speed[kind][round] = result.moves_per_cpu_second;
            p50[kind][round] = result.p50_ms;
            p99[kind][round] = result.p99_ms;
            mib[kind][round] = (double)subject_status(&subject, "VmRSS") / 1024;
            subject_stop(&subject);
            load_free(load);
        }
        for (int kind = 0; kind < SUBJECT_KINDS; kind++)
            ratio[kind][round] = speed[kind][round] / speed[SUBJECT_FLOOR][round];
    }
    for (int kind = 0; kind < SUBJECT_KINDS; kind++)
        printf("%4d games of %dx%d, %-9s %6.0f moves a CPU-second, %.2f of the floor, p50 %.2f ms, "
               "p99 %.2f ms, %.1f MiB\n",
               games, side, side, names[kind], median(speed[kind]), median(ratio[kind]),
               median(p50[kind]), median(p99[kind]), median(mib[kind]));
}

static void speed(const char *build)
{
    compare(build, 100, 3);
    compare(build, 100, 15);
}

static void scale(const char *build)
{
    compare(build, 900, 3);
    compare(build, 9000, 3);
}

static void paced(const char *build)
{
    const struct subject subject = subject_start(build, SUBJECT_STORE);
    struct load *load = load_new(&subject, 100, 3, NULL);
    const struct load_result result = load_run(load, PACED_MS, PACE);
    printf("%d moves a second, store on: p50 %.2f ms, p99 %.2f ms, worst %.1f ms, WAL %.1f MB\n",
           PACE, result.p50_ms, result.p99_ms, result.worst_ms,
           (double)subject_file_bytes(&subject, "games.db-wal") / 1e6);
    subject_stop(&subject);
    load_free(load);
}

static void idle(const char *build)
{
    enum { GAMES = 9000 };
    const struct subject subject = subject_start(build, SUBJECT_STORE);
    sleep(1);
    const int64_t kib = subject_status(&subject, "VmRSS"),
                  switches = subject_status(&subject, "voluntary_ctxt_switches");
    sleep(3);
    printf("idle: %.1f MiB, %lld wake-ups in 3 s, listening after %.1f ms\n", (double)kib / 1024,
           (long long)(subject_status(&subject, "voluntary_ctxt_switches") - switches),
           (double)subject.start_us / 1000);
    struct load *load = load_new(&subject, GAMES, 3, NULL);
    printf("a seated, idle connection with half a game: %.2f KiB\n",
           (double)(subject_status(&subject, "VmRSS") - kib) / (2 * GAMES));
    subject_stop(&subject);
    load_free(load);
}

/* Sends the text, and reads so many lines, none of them an error. */
static void exchange(int fd, const char *text, int lines)
{
    char bytes[65536];
    require(send(fd, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text), "sending");
    while (lines > 0) {
        const ssize_t size = recv(fd, bytes, sizeof bytes - 1, 0);
        require(size > 0 && memmem(bytes, (size_t)size, "\"error\"", 7) == NULL, "a good reply");
        bytes[size] = '\0';
        for (const char *at = bytes; (at = strchr(at, '\n')) != NULL; at++)
            lines--;
    }
}

static void million(const char *build)
{
    enum { BATCH = 50, GAMES = 1000000 };
    struct buffer batch = {0};
    for (int i = 0; i < BATCH; i++)
        buffer_add(&batch,
                   "{\"type\":\"create\",\"opponent\":\"computer\"}\n{\"type\":\"resign\"}\n");
    for (enum subject_kind kind = SUBJECT_NO_STORE; kind <= SUBJECT_STORE; kind++) {
        const struct subject subject = subject_start(build, kind);
        const int fd = subject_connect(&subject);
        for (int games = BATCH; games <= GAMES; games += BATCH) {
            exchange(fd, batch.data, 2 * BATCH);
            if (games != GAMES / 10 && games != GAMES)
                continue;
            const int64_t began = clock_us();
            exchange(fd,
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
        close(fd);
    }
    buffer_free(&batch);
}

struct thinkers {
    const struct subject *subject;
    int64_t moves, slowest_ms;
};

/* Keeps the computer on its first move in every game, where nothing is forced. */
static void *keep_thinking(void *context)
{
    static const char again[] = "{\"type\":\"leave\"}\n{\"type\":\"create\",\"opponent\":"
                                "\"computer\",\"level\":\"hard\",\"rows\":15,\"moves\":[[8,8]]}\n";
    struct thinkers *thinkers = context;
    struct pollfd fds[THINKERS];
    int64_t asked[THINKERS];
    for (int i = 0; i < THINKERS; i++) {
        fds[i] = (struct pollfd){subject_connect(thinkers->subject), POLLIN, 0};
        asked[i] = clock_ms();
        exchange(fds[i].fd, strchr(again, '\n') + 1, 0);
    }
    for (const int64_t end = clock_ms() + THINKING_MS; clock_ms() < end;) {
        require(poll(fds, THINKERS, THINKING_MS) > 0, "a move by the computer");
        for (int i = 0; i < THINKERS; i++) {
            char bytes[4096] = "";
            if (fds[i].revents == 0 || recv(fds[i].fd, bytes, sizeof bytes - 1, 0) <= 0 ||
                strstr(bytes, "\"ply\":2") == NULL)
                continue;
            thinkers->slowest_ms = number_max(thinkers->slowest_ms, clock_ms() - asked[i]);
            thinkers->moves++;
            asked[i] = clock_ms();
            exchange(fds[i].fd, again, 0);
        }
    }
    for (int i = 0; i < THINKERS; i++)
        close(fds[i].fd);
    return NULL;
}

static void thinking(const char *build)
{
    const struct subject subject = subject_start(build, SUBJECT_STORE);
    struct thinkers thinkers = {.subject = &subject};
    struct load *load = load_new(&subject, 10, 3, NULL);
    pthread_t thread;
    require(pthread_create(&thread, NULL, keep_thinking, &thinkers) == 0, "a thread");
    const struct load_result result = load_run(load, THINKING_MS, 200);
    pthread_join(thread, NULL);
    printf("%d hard games thinking: people's p99 %.2f ms; the slowest of %lld computer moves %lld "
           "ms; %.1f MiB\n",
           THINKERS, result.p99_ms, (long long)thinkers.moves, (long long)thinkers.slowest_ms,
           (double)subject_status(&subject, "VmRSS") / 1024);
    subject_stop(&subject);
    load_free(load);
}

int main(int argc, char *argv[])
{
    static const struct {
        const char *name;
        void (*run)(const char *build);
    } parts[] = {{"speed", speed}, {"scale", scale},     {"paced", paced},
                 {"idle", idle},   {"million", million}, {"thinking", thinking}};
    struct rlimit files = {0};
    require(argc > 1 && getrlimit(RLIMIT_NOFILE, &files) == 0,
            "usage: bench BUILD_FOLDER [PART...]");
    files.rlim_cur = files.rlim_max;
    require(setrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur > 18100,
            "18,100 descriptors (see ulimit -Hn)");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        bool wanted = argc == 2;
        for (int arg = 2; arg < argc; arg++)
            wanted = wanted || strcmp(argv[arg], parts[i].name) == 0;
        if (wanted)
            parts[i].run(argv[1]);
    }
    return EXIT_SUCCESS;
}
