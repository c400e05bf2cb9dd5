/* Real programs on real sockets, for the end-to-end tests.
 *
 * Each test gets a home folder of its own, and a "usual" port on which nothing listens, so that the
 * user's files and server are never met. All that it starts is ended when it does. Every wait is
 * for something to be said, and fails the test if that does not come. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include <sys/types.h>

#include "common/base/list.h"
#include "tests/support/check.h"
#include "tests/support/fields.h"
#include "tests/support/scratch.h"

/* A connection, or a program whose stdout and stderr are read together. */
struct peer {
    struct link link;
    struct rig *rig;
    int in, out; /* where we write, and where we read */
    pid_t pid;   /* 0 for a connection, or once it has ended */
    struct buffer unread, last;
};

struct rig {
    char home[SCRATCH_SIZE];
    struct list peers;
    struct peer *server;
    uint16_t port;
    uint16_t web_port; /* 0 until web_port() in http.h has read it */
    int usual_port_holder;
    int patience_ms;
    struct variables variables;
};

int rig_set_up(void **state);
int rig_tear_down(void **state);
#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)

/* Runs a shell command, with the programs under test first on PATH. */
struct peer *rig_run(struct rig *rig, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* A free port on loopback. Until the test ends, no test that runs beside this one is given it. */
uint16_t rig_reserve_port(struct rig *rig);
/* Starts the server on loopback: on a reserved port the first time, and on the same one after. */
void rig_serve(struct rig *rig, const char *flags);
/* Reads where a server that the test has started itself listens. */
void rig_adopt_server(struct rig *rig, struct peer *server);
/* What is sent between these two calls reaches the server in one turn. */
void rig_freeze(struct rig *rig);
void rig_thaw(struct rig *rig);
/* A socket to the server. rig_connect also reads the greeting. */
struct peer *rig_dial(struct rig *rig);
struct peer *rig_connect(struct rig *rig);
struct peer *rig_dial_port(struct rig *rig, uint16_t port);
/* From 127.0.0.`host`, which the server takes for another machine. */
struct peer *rig_dial_from(struct rig *rig, uint8_t host, uint16_t port);
/* Takes over a socket that the test has made itself. */
struct peer *rig_wrap(struct rig *rig, int fd);
/* Runs a command to its end, and wants this exit status and this text among its output. */
const char *rig_check(struct rig *rig, const char *command, int status, const char *part);

void peer_write(struct peer *peer, const void *bytes, size_t size);
/* Sends one line, as fields_expand makes it. */
void peer_say(struct peer *peer, const char *line);
/* Each of these returns text that lasts until the next call for this peer. */
/* Reads up to and including `part`. */
const char *peer_until(struct peer *peer, const char *part);
const char *peer_take(struct peer *peer, size_t size);
/* Reads one line, which must match as in fields.h. */
const char *peer_expect(struct peer *peer, const char *fields);
const char *peer_ask(struct peer *peer, const char *line, const char *fields);
/* Reads to the end of the output. */
const char *peer_rest(struct peer *peer);
void peer_end_input(struct peer *peer);
/* Sends the signal, unless it is 0, and returns the exit status: 128 + N for a death by signal N.
 */
int peer_finish(struct peer *peer, int signal);
/* Closes the connection or kills the program, and frees the peer. */
void peer_close(struct peer *peer);

#endif
