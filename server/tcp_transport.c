#include "server/tcp_transport.h"

#include <string.h>

#include "server/connection_transport.h"

static void set_typing(void *connection, bool typing)
{
    connection_set_telnet(connection, typing);
}

static const struct transport tcp = {.output = connection_transport_output,
                                     .wake = connection_transport_wake,
                                     .has_backlog = connection_transport_has_backlog,
                                     .close = connection_transport_close,
                                     .set_typing = set_typing,
                                     .local_end = connection_transport_local_end};

/* A web page can make a browser send lines of its choosing to this port, after a first line that it
 * cannot choose. */
static bool is_browser(const struct frame *frame)
{
    const char *text = frame->text;
    const size_t method = strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool tls = text[0] == 0x16 && text[1] == 0x03;
    return tls || (method > 0 && text[method] == ' ' &&
                   (strstr(text, " HTTP/") != NULL ||
                    (frame->kind == FRAME_TOO_LONG && text[method + 1] == '/')));
}

static bool take(void *session, struct connection *connection, struct frame *frame)
{
    if (frame->kind != FRAME_END && !session_has_spoken(session) && is_browser(frame)) {
        connection_close(connection, "a web browser");
        return true;
    }
    return connection_transport_take(session, frame);
}

static void flushing(void *session)
{
    session_prompt(session);
}

static void silent(void *session)
{
    session_say_too_silent(session);
}

static void unfinished(void *session, enum unfinished unfinished)
{
    session_note_unfinished_line(session, unfinished != UNFINISHED_NO);
    if (unfinished == UNFINISHED_LONG)
        session_say_line_is_unfinished(session);
}

static void closed(void *session, const char *reason)
{
    session_free(session, reason);
}

static const struct connection_handlers handlers = {.take = take,
                                                    .flushing = flushing,
                                                    .silent = silent,
                                                    .unfinished = unfinished,
                                                    .closed = closed};

void tcp_transport_accept(struct net *net, struct sessions *sessions, int fd,
                          const struct endpoint *peer, bool is_owner)
{
    struct problem refusal;
    struct session *session = session_new(sessions, peer, &refusal);
    struct connection *connection = connection_open(net, fd, &handlers, session);
    if (session != NULL) {
        if (is_owner)
            session_note_owner(session);
        session_begin(session, &tcp, connection);
        return;
    }
    sessions_write_refusal(sessions, &refusal, connection_output(connection));
    connection_close(connection, "refused");
}
