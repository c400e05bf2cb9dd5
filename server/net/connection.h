/* Connections. libevent's callbacks only read and take note; lines are handled in net_serve and
 * bytes are sent in net_flush. Between the two, the caller commits what those bytes will show.
 *
 * Each turn of the event loop is kept short, so that a game with many watchers delays no other.
 * A connection has a share of the turn: so many lines, so many bytes of replies, and so many
 * messages to others. Messages beyond that share put their readers in the slow queue. A connection
 * that goes over its share of messages or bytes joins the queue behind them. Each turn lets a few
 * out at the front and sends their output. No line is taken from a connection in the queue, so a
 * game with many watchers slows down until they have all been sent its messages. */
#ifndef SERVER_NET_CONNECTION_H
#define SERVER_NET_CONNECTION_H

#include <event2/event.h>

#include "common/base/list.h"
#include "server/net/address.h"
#include "server/net/framer.h"

struct connection;

/* Whether the input ends in a request that lacks only its line end, and for how long it has. */
enum unfinished { UNFINISHED_NO, UNFINISHED_LATELY, UNFINISHED_LONG };

/* `owner` is what was given to connection_open. Only `take` and `closed` must be there. */
struct connection_handlers {
    /* If this returns false, the frame and all later ones wait until connection_wake is called.
     * Taking a FRAME_END closes the connection. */
    bool (*take)(void *owner, struct connection *connection, struct frame *frame);
    /* The last chance to add to output that is about to be sent. */
    void (*flushing)(void *owner);
    /* The first line did not come in time. The connection is about to close. */
    void (*silent)(void *owner);
    /* Called at each change. */
    void (*unfinished)(void *owner, enum unfinished unfinished);
    /* The last call for this owner, who must then forget the connection. */
    void (*closed)(void *owner, const char *reason);
};

/* Set `base` and `first_line_s`; the rest starts as zeros. */
struct net {
    struct event_base *base;
    int64_t first_line_s;
    struct list all;
    struct list ready;  /* to be served; while there are any, the caller's loop must not sleep */
    struct list unsent; /* to be flushed in this turn */
    struct list slow;   /* the slow queue */
    uint64_t released;  /* how many have ever been let out of it */
    const struct connection *current; /* the one being served or flushed, or NULL */
    size_t messages;                  /* how many have gone to others in the current share */
    size_t owned;                     /* how many of `all` have an owner */
};

/* Takes over the socket. A NULL owner gets no calls; such a connection can only be closed. */
struct connection *connection_open(struct net *net, int fd,
                                   const struct connection_handlers *handlers, void *owner);

/* A borrowed socket. The connection calls `give_back(lender)` instead of closing it. */
struct loan {
    int fd;
    void (*give_back)(void *lender);
    void *lender;
};

/* A connection whose lines come through connection_feed. Its socket carries only output, and is
 * read only to learn of its end. */
struct connection *connection_open_fed(struct net *net, struct loan socket,
                                       const struct connection_handlers *handlers, void *owner,
                                       int64_t first_line_s);
/* The connection must be open. The caller must keep connection_waiting within a bound. */
void connection_feed(struct connection *connection, const char *bytes, size_t size);
/* How many bytes of input have not yet been taken. */
size_t connection_waiting(const struct connection *connection);
/* False once either side has begun to end it. */
bool connection_is_open(const struct connection *connection);

/* Returns the buffer to append one message to. The next net_flush normally sends it. If the sender
 * has used up its share of messages, this connection may first have to wait in the slow queue. */
struct buffer *connection_output(struct connection *connection);
/* Whether so much of its output is unsent that its lines have to wait. */
bool connection_has_backlog(const struct connection *connection);
void connection_set_telnet(struct connection *connection, bool telnet);
void connection_wake(struct connection *connection);
/* Takes no more lines, sends what is queued, and closes. `reason` is a literal, for the log. */
void connection_close(struct connection *connection, const char *reason);
struct endpoint connection_local_end(const struct connection *connection);

/* Gives a share to each connection that has lines and is not in the slow queue. */
void net_serve(struct net *net);
void net_flush(struct net *net);
void net_close_all(struct net *net, const char *reason);
/* Drops the connections that are left, sent or not. */
void net_free(struct net *net);

#endif
