/* The connection to a server: requests out, checked messages in. */
#ifndef CLIENT_WIRE_H
#define CLIENT_WIRE_H

#include <limits.h>

#include "common/protocol/host_port.h"
#include "common/protocol/message_json.h"

/* `fd` is -1 when it is closed. */
struct wire {
    int fd;
    int interrupt;       /* a descriptor that ends any wait by becoming readable */
    char file[PATH_MAX]; /* the socket file that leads to the server, or empty for TCP */
    bool is_older;       /* the server is of an earlier release than this client */
    struct buffer input;
};

enum wire_result { WIRE_MESSAGE, WIRE_EMPTY, WIRE_BROKEN };

/* Tries the wire's file, or else each of the host's addresses, and reads the greeting. */
bool wire_open(struct wire *wire, const struct host_port *server, int timeout_ms,
               struct problem *problem);
void wire_close(struct wire *wire);
/* Whether the server is on this machine. */
bool wire_is_local(const struct wire *wire);
/* A failure shows as WIRE_BROKEN at a later read. */
void wire_send(struct wire *wire, const struct request *request);
/* Never waits. A server that sends what the protocol does not allow counts as broken. */
enum wire_result wire_read(struct wire *wire, struct decoded *decoded);
/* Sends a request and waits briefly for its reply, skipping events. */
bool wire_call(struct wire *wire, const struct request *request, struct decoded *reply);

#endif
