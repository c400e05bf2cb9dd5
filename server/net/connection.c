/* A connection's life has three stages.
 *
 * Open: bytes are read into the framer as they come. In net_serve its lines go to the owner, and in
 * net_flush its output goes to the kernel. If either side gets ahead, we stop reading, and TCP
 * makes the peer wait.
 *
 * Closing: anyone may ask for that at any moment, so connection_close only takes note. The owner is
 * told in the next net_serve, when none of its own code is running, and is then forgotten.
 *
 * Lingering: closing a socket with input unread would reset the peer, and lose our last words. So
 * we send what we have, shut our side down, and discard input until the peer closes too or a
 * deadline passes. Only then is the memory freed. */
#include "server/net/connection.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/memory.h"

enum {
    READ_BYTES = 16 * 1024,
    /* One connection's share of a turn. The line that overdraws it is still handled whole. */
    SHARE_LINES = 16,
    SHARE_REPLY_BYTES = 4 * 1024,
    SHARE_MESSAGES = 32,
    /* How many leave the slow queue in a turn. */
    SLOW_A_TURN = 64,
    /* With more than this unsent, its lines wait; with more than the maximum, it is dropped. */
    OUTPUT_PAUSE_BYTES = 16 * 1024,
    OUTPUT_MAX_BYTES = 256 * 1024,
    /* How long a closing connection may take to read, and then to close; and how many may wait. */
    LAST_WORDS_S = 25,
    LINGER_S = 2,
    LINGERING_MAX = 256,
    /* How long a request may lack its line end before its sender is told. */
    UNFINISHED_S = 2,
};

struct connection {
    struct net *net;
    const struct connection_handlers *handlers;
    void *owner;         /* NULL once it has been told of the close */
    const char *closing; /* why, or NULL while it is open */
    struct event *readable;
    struct event *writable; /* only while the kernel has no room for our output */
    struct event *deadline; /* for the first line, for a missing line end, or for closing */
    struct link all, ready, unsent, slow;
    struct framer input;
    struct buffer output;
    void (*give_back)(void *lender); /* these three are as in struct loan */
    void *lender;                    /* NULL if the socket is our own */
    int fd;
    enum unfinished unfinished : 8;
    bool reading : 1, shut : 1;
    bool held : 1;   /* the owner has refused a frame for now */
    bool broken : 1; /* nothing more can be sent */
};

static void free_event(struct event **event)
{
    if (*event != NULL)
        event_free(*event);
    *event = NULL;
}

static bool is_fed(const struct connection *connection)
{
    return connection->lender != NULL;
}

static void destroy(struct connection *connection)
{
    assert(connection->owner == NULL);
    free_event(&connection->readable);
    free_event(&connection->writable);
    free_event(&connection->deadline);
    list_remove(&connection->all);
    list_remove(&connection->ready);
    list_remove(&connection->unsent);
    list_remove(&connection->slow);
    framer_free(&connection->input);
    buffer_free(&connection->output);
    if (is_fed(connection))
        connection->give_back(connection->lender);
    else
        close(connection->fd);
    free(connection);
}

static void make_ready(struct connection *connection)
{
    list_place(&connection->net->ready, &connection->ready);
}

static void flush_this_turn(struct connection *connection)
{
    list_place(&connection->net->unsent, &connection->unsent);
}

static bool is_slowed(const struct connection *connection)
{
    return connection->slow.list != NULL;
}

static bool has_input(const struct connection *connection)
{
    return framer_waiting(&connection->input) > 0 || connection->input.ended;
}

void connection_wake(struct connection *connection)
{
    if (connection->held)
        make_ready(connection);
}

void connection_close(struct connection *connection, const char *reason)
{
    if (connection->closing == NULL)
        connection->closing = reason;
    make_ready(connection);
}

static void fail(struct connection *connection, const char *reason)
{
    connection->broken = true;
    connection_close(connection, reason);
}

static void set_reading(struct connection *connection, bool reading)
{
    if (reading && !connection->reading)
        event_add(connection->readable, NULL);
    if (!reading && connection->reading)
        event_del(connection->readable);
    connection->reading = reading;
}

/* A sender who is ahead of us waits in the kernel, at no cost here. A fed connection's lines do not
 * come from its socket, which is always watched for its end. */
static bool wants_bytes(const struct connection *connection)
{
    return !connection->input.ended &&
           (is_fed(connection) || framer_waiting(&connection->input) < READ_BYTES);
}

static void on_readable(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct connection *connection = context;
    char bytes[READ_BYTES];
    const ssize_t size = recv(fd, bytes, sizeof bytes, 0);
    if (size < 0 && (errno == EAGAIN || errno == EINTR))
        return;
    if (size < 0)
        fail(connection, errno == ECONNRESET ? "reset by the peer" : "no answer");
    if (size == 0)
        connection->input.ended = true;
    if (size > 0 && is_fed(connection))
        fail(connection, "spoke on a stream");
    if (size > 0 && connection->closing == NULL)
        framer_feed(&connection->input, bytes, (size_t)size);
    if (size <= 0 || !wants_bytes(connection))
        set_reading(connection, false);
    make_ready(connection);
}

static void on_writable(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct connection *connection = context;
    free_event(&connection->writable);
    flush_this_turn(connection);
}

static void on_deadline(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct connection *connection = context;
    if (connection->owner == NULL) {
        destroy(connection);
        return;
    }
    /* The line end may have come in this very turn, so note_unfinished_line looks again. */
    if (connection->unfinished != UNFINISHED_NO) {
        free_event(&connection->deadline);
        make_ready(connection);
        return;
    }
    if (connection->handlers->silent != NULL)
        connection->handlers->silent(connection->owner);
    connection_close(connection, "sent nothing");
}

static void set_deadline(struct connection *connection, int64_t seconds)
{
    free_event(&connection->deadline);
    connection->deadline = evtimer_new(connection->net->base, on_deadline, connection);
    event_add(connection->deadline, &(struct timeval){.tv_sec = seconds});
}

static struct connection *open_on(struct net *net, struct loan socket,
                                  const struct connection_handlers *handlers, void *owner,
                                  int64_t first_line_s)
{
    struct connection *connection = memory_zeroed(sizeof *connection);
    connection->net = net;
    connection->handlers = handlers;
    connection->owner = owner;
    connection->fd = socket.fd;
    connection->give_back = socket.give_back;
    connection->lender = socket.lender;
    connection->input.telnet = !is_fed(connection);
    connection->readable =
        event_new(net->base, socket.fd, EV_READ | EV_PERSIST, on_readable, connection);
    set_reading(connection, true);
    set_deadline(connection, owner != NULL ? first_line_s : LINGER_S);
    list_place(&net->all, &connection->all);
    net->owned += owner != NULL;
    flush_this_turn(connection); /* a greeting does not wait behind a crowd */
    return connection;
}

struct connection *connection_open(struct net *net, int fd,
                                   const struct connection_handlers *handlers, void *owner)
{
    return open_on(net, (struct loan){.fd = fd}, handlers, owner, net->first_line_s);
}

struct connection *connection_open_fed(struct net *net, struct loan socket,
                                       const struct connection_handlers *handlers, void *owner,
                                       int64_t first_line_s)
{
    assert(socket.lender != NULL);
    return open_on(net, socket, handlers, owner, first_line_s);
}

void connection_feed(struct connection *connection, const char *bytes, size_t size)
{
    assert(is_fed(connection) && connection_is_open(connection));
    framer_feed(&connection->input, bytes, size);
    make_ready(connection);
}

size_t connection_waiting(const struct connection *connection)
{
    return framer_waiting(&connection->input);
}

bool connection_is_open(const struct connection *connection)
{
    return connection->closing == NULL && !connection->input.ended;
}

struct buffer *connection_output(struct connection *connection)
{
    struct net *net = connection->net;
    if (connection == net->current || ++net->messages <= SHARE_MESSAGES)
        flush_this_turn(connection);
    else if (connection->unsent.list == NULL)
        list_place(&net->slow, &connection->slow);
    return &connection->output;
}

bool connection_has_backlog(const struct connection *connection)
{
    return connection->output.size > OUTPUT_PAUSE_BYTES;
}

void connection_set_telnet(struct connection *connection, bool telnet)
{
    connection->input.telnet = telnet;
}

struct endpoint connection_local_end(const struct connection *connection)
{
    return endpoint_of_socket(connection->fd);
}

static void note_unfinished_line(struct connection *connection, const struct frame *frame)
{
    const enum unfinished before = connection->unfinished;
    enum unfinished now = UNFINISHED_NO;
    if (frame->kind == FRAME_NONE && frame_lacks_only_end(frame))
        now = before != UNFINISHED_NO && connection->deadline == NULL ? UNFINISHED_LONG
                                                                      : UNFINISHED_LATELY;
    /* A line is told of once, whatever is added to it afterwards. */
    if (now == before || (before == UNFINISHED_LONG && frame->kind == FRAME_NONE) ||
        connection->handlers->unfinished == NULL)
        return;
    connection->unfinished = now;
    if (now == UNFINISHED_LATELY)
        set_deadline(connection, UNFINISHED_S);
    else
        free_event(&connection->deadline);
    connection->handlers->unfinished(connection->owner, now);
}

/* Whether there may be another frame to take. */
static bool take_frame(struct connection *connection)
{
    static const uint8_t wont_mark[] = {TELNET_IAC, TELNET_WONT, TELNET_TIMING_MARK};
    struct frame frame;
    framer_peek(&connection->input, &frame);
    if (frame.kind == FRAME_NONE || connection->unfinished != UNFINISHED_NO)
        note_unfinished_line(connection, &frame);
    if (frame.kind == FRAME_NONE)
        return false;
    if (frame.kind == FRAME_TIMING_MARK) {
        if (!is_fed(connection))
            buffer_add_bytes(connection_output(connection), wont_mark, sizeof wont_mark);
    } else {
        free_event(&connection->deadline);
        /* What the owner says in reply must not wake the connection again. */
        connection->held = false;
        connection->held = !connection->handlers->take(connection->owner, connection, &frame);
        if (connection->held)
            return false;
    }
    if (frame.kind == FRAME_END)
        connection_close(connection, "closed by the peer");
    framer_consume(&connection->input, &frame);
    return has_input(connection);
}

static void wind_down(struct connection *connection)
{
    assert(connection->closing != NULL);
    if (connection->owner != NULL) {
        connection->handlers->closed(connection->owner, connection->closing);
        connection->owner = NULL;
        connection->net->owned--;
        set_deadline(connection, LAST_WORDS_S);
    }
    framer_free(&connection->input);
    list_remove(&connection->ready);
    const bool crowded = connection->net->all.count - connection->net->owned > LINGERING_MAX;
    if (connection->broken ||
        (connection->output.size == 0 && (connection->input.ended || crowded))) {
        destroy(connection);
        return;
    }
    set_reading(connection, !connection->input.ended);
    if (connection->output.size > 0 || connection->shut)
        return;
    connection->shut = true;
    shutdown(connection->fd, SHUT_WR);
    set_deadline(connection, LINGER_S);
}

static void take_share(struct connection *connection)
{
    struct net *net = connection->net;
    const size_t reply_limit = connection->output.size + SHARE_REPLY_BYTES;
    for (int lines = 0; lines < SHARE_LINES; lines++) {
        /* A paused connection is made ready again when its output has gone. */
        if (connection->closing != NULL || connection_has_backlog(connection))
            return;
        const bool more = take_frame(connection);
        if (net->messages > SHARE_MESSAGES || connection->output.size > reply_limit) {
            list_place(&net->slow, &connection->slow);
            return;
        }
        if (!more)
            return;
    }
    make_ready(connection);
}

static void serve(struct connection *connection)
{
    if (!is_slowed(connection))
        take_share(connection);
    if (connection->closing != NULL)
        wind_down(connection);
    else
        set_reading(connection, wants_bytes(connection));
}

/* What no connection causes, such as a loss on time, is counted in a share of its own. */
static void begin_share(struct net *net, const struct connection *connection)
{
    net->current = connection;
    net->messages = 0;
}

void net_serve(struct net *net)
{
    /* Those that become ready meanwhile go to the back, and wait for the next turn. */
    for (size_t count = net->ready.count; count > 0 && net->ready.count > 0; count--) {
        struct connection *connection =
            CONTAINER_OF(list_pop(&net->ready), struct connection, ready);
        begin_share(net, connection);
        serve(connection);
    }
    begin_share(net, NULL);
}

static void send_output(struct connection *connection)
{
    struct buffer *output = &connection->output;
    const bool was_paused = connection_has_backlog(connection);
    const ssize_t sent = send(connection->fd, output->data, output->size, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN && errno != EINTR) {
        fail(connection, "cannot be written to");
        return;
    }
    buffer_drop_front(output, sent > 0 ? (size_t)sent : 0);
    if (output->size > 0) {
        connection->writable =
            event_new(connection->net->base, connection->fd, EV_WRITE, on_writable, connection);
        event_add(connection->writable, NULL);
    }
    if (was_paused || connection->closing != NULL)
        make_ready(connection);
}

static void release_slowed(struct net *net, size_t count)
{
    for (; count > 0 && net->slow.count > 0; count--) {
        struct connection *connection = CONTAINER_OF(list_pop(&net->slow), struct connection, slow);
        net->released++;
        flush_this_turn(connection);
        if (has_input(connection))
            make_ready(connection);
    }
}

void net_flush(struct net *net)
{
    release_slowed(net, SLOW_A_TURN);
    while (net->unsent.first != NULL) {
        struct connection *connection = CONTAINER_OF(net->unsent.first, struct connection, unsent);
        begin_share(net, connection);
        if (connection->closing == NULL && connection->handlers->flushing != NULL)
            connection->handlers->flushing(connection->owner);
        list_remove(&connection->unsent);
        if (connection->writable == NULL && connection->output.size > 0 && !connection->broken)
            send_output(connection);
        if (connection->output.size > OUTPUT_MAX_BYTES)
            fail(connection, "does not read");
    }
    begin_share(net, NULL);
    /* One ready connection keeps the loop turning for the rest of the queue. */
    if (net->slow.count > 0)
        make_ready(CONTAINER_OF(net->slow.first, struct connection, slow));
}

void net_close_all(struct net *net, const char *reason)
{
    LIST_EACH (link, &net->all)
        connection_close(CONTAINER_OF(link, struct connection, all), reason);
    release_slowed(net, net->slow.count);
}

void net_free(struct net *net)
{
    while (net->all.first != NULL) {
        struct connection *connection = CONTAINER_OF(list_pop(&net->all), struct connection, all);
        if (connection->owner != NULL)
            connection->handlers->closed(connection->owner, "server stopping");
        connection->owner = NULL;
        destroy(connection);
    }
}
