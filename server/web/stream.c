#include "server/web/stream.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/connection_transport.h"
#include "server/web/answer.h"

enum {
    KEY_BYTES = 24,
    WAITING_BYTES_MAX = 2 * BODY_BYTES_MAX,
    /* Any site can make a browser open a stream, but only our page can read the key and use it. */
    UNUSED_S = 30,
};

/* An event is "data: ", a line and an empty line. */
#define EVENT_START "data: "
#define EVENT_END "\n"

struct stream {
    struct entry entry;
    struct streams *streams;
    struct connection *connection;
    struct session *session;
    uint8_t key[KEY_BYTES];
};

/* The key's first bytes find the stream, and the rest prove the right to use it. */
static uint64_t table_key(const uint8_t key[KEY_BYTES])
{
    uint64_t first = 0;
    memcpy(&first, key, sizeof first);
    return first;
}

static bool take(void *owner, struct connection *connection, struct frame *frame)
{
    (void)connection;
    const struct stream *stream = owner;
    return connection_transport_take(stream->session, frame);
}

static void closed(void *owner, const char *reason)
{
    struct stream *stream = owner;
    session_free(stream->session, reason);
    table_remove(&stream->streams->by_key, &stream->entry);
    free(stream);
}

static void end_visit(void *visit)
{
    visit_end(visit);
}

static struct connection *open_connection(struct streams *streams, struct visit *visit,
                                          struct stream *owner)
{
    static const struct connection_handlers handlers = {.take = take, .closed = closed};
    visit_lend(visit);
    struct connection *connection =
        connection_open_fed(streams->net, (struct loan){visit_socket(visit), end_visit, visit},
                            &handlers, owner, number_min(UNUSED_S, streams->net->first_line_s));
    answer_stream_head(connection_output(connection));
    return connection;
}

void stream_refuse(struct streams *streams, struct visit *visit, const struct problem *problem)
{
    struct connection *connection = open_connection(streams, visit, NULL);
    struct buffer *out = connection_output(connection);
    buffer_add_text(out, EVENT_START);
    sessions_write_refusal(streams->sessions, problem, out);
    buffer_add_text(out, EVENT_END);
    connection_close(connection, "refused");
}

static void send_key(const struct stream *stream)
{
    char digits[2 * KEY_BYTES + 1];
    struct buffer *out = connection_output(stream->connection);
    buffer_add_text(out, EVENT_START "{\"type\":\"stream\",\"key\":\"");
    buffer_add_text(out, sodium_bin2hex(digits, sizeof digits, stream->key, KEY_BYTES));
    buffer_add_text(out, "\"}\n" EVENT_END);
}

void stream_open(struct streams *streams, struct visit *visit)
{
    static const struct transport events = {.output = connection_transport_output,
                                            .wake = connection_transport_wake,
                                            .has_backlog = connection_transport_has_backlog,
                                            .close = connection_transport_close,
                                            .local_end = connection_transport_local_end,
                                            .before_json = EVENT_START,
                                            .after_json = EVENT_END};
    struct problem problem;
    struct session *session = session_new(streams->sessions, visit_peer(visit), &problem);
    if (session == NULL) {
        stream_refuse(streams, visit, &problem);
        return;
    }
    struct stream *stream = memory_zeroed(sizeof *stream);
    stream->streams = streams;
    stream->session = session;
    stream->connection = open_connection(streams, visit, stream);
    randombytes_buf(stream->key, sizeof stream->key);
    table_add(&streams->by_key, &stream->entry, table_key(stream->key));
    send_key(stream);
    session_begin(session, &events, stream->connection);
}

struct stream *stream_find(const struct streams *streams, const char *key)
{
    uint8_t bytes[KEY_BYTES];
    size_t size = 0;
    if (sodium_hex2bin(bytes, sizeof bytes, key, strlen(key), NULL, &size, NULL) != 0 ||
        size != KEY_BYTES)
        return NULL;
    struct entry *entry = table_find(&streams->by_key, table_key(bytes));
    if (entry == NULL)
        return NULL;
    struct stream *stream = CONTAINER_OF(entry, struct stream, entry);
    /* This comparison takes the same time however much of a guess is right. */
    const bool proven = sodium_memcmp(stream->key, bytes, KEY_BYTES) == 0;
    return proven && connection_is_open(stream->connection) ? stream : NULL;
}

bool stream_post(struct stream *stream, const char *lines, size_t size)
{
    if (connection_waiting(stream->connection) + size > WAITING_BYTES_MAX)
        return false;
    connection_feed(stream->connection, lines, size);
    /* The end of a body ends its last line, so that two POSTs never run together. */
    if (lines[size - 1] != '\n')
        connection_feed(stream->connection, "\n", 1);
    return true;
}

void streams_free(struct streams *streams)
{
    table_free(&streams->by_key);
}
