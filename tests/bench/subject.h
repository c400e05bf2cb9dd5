/* A process under measurement, on loopback. Any failure ends the benchmark. */
#ifndef TESTS_BENCH_SUBJECT_H
#define TESTS_BENCH_SUBJECT_H

#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#include "tests/support/scratch.h"

enum subject_kind { SUBJECT_FLOOR, SUBJECT_NO_STORE, SUBJECT_STORE, SUBJECT_KINDS };

/* A tool that counts what the server does, from its start to its end. */
enum counter { COUNTER_NONE, COUNTER_INSTRUCTIONS, COUNTER_SYSTEM_CALLS };

struct subject {
    enum subject_kind kind;
    enum counter counter;
    const char *slow_disk; /* a library to preload, which tallies in the file "syncs"; or NULL */
    bool has_limits;       /* an address has its default limits, instead of none */
    bool gives_keys;       /* subject_connect gives each connection a key of its own */
    pid_t pid;
    uint16_t port, web_port;
    int64_t start_us; /* how long it took to listen */
    char folder[SCRATCH_SIZE];
};

/* `build` is the folder with the programs. The server logs to a file, at its usual level. */
struct subject subject_start(const char *build, enum subject_kind kind);
void subject_stop(const struct subject *subject);
/* The same for a subject whose first five fields are set. One that has been killed keeps its
 * folder, and starts again on the same store. */
void subject_launch(const char *build, struct subject *subject);
void subject_kill(const struct subject *subject);
/* Stops one that has a counter, and returns the count, for all threads. */
int64_t subject_stop_counted(const struct subject *subject);
/* What is sent between these two calls reaches the server in one turn. */
void subject_freeze(const struct subject *subject);
void subject_thaw(const struct subject *subject);
/* A blocking socket to that port of loopback. */
int subject_dial(uint16_t port);
/* One from 127.0.0.`host`, which the server takes for another machine. */
int subject_dial_from(uint8_t host, uint16_t port);
/* One to the game port, whose greeting has been read. */
int subject_connect(const struct subject *subject);
/* Of all its threads. */
double subject_cpu_seconds(const struct subject *subject);
/* A number from /proc/PID/status, such as "VmRSS". */
int64_t subject_status(const struct subject *subject, const char *key);
int64_t subject_file_bytes(const struct subject *subject, const char *name);

/* Confines this process, and those that it then starts, to the first core or to the last. */
void pin_to_core(const cpu_set_t *cores, bool to_last);
/* Sends the text, and reads so many lines, none of them an error. */
void exchange(int fd, const char *text, int lines);
/* What follows `key`, which must be in the line. */
const char *value_at(const char *line, const char *key);
void require(bool condition, const char *what);

#endif
