#include "server/connection_transport.h"

struct buffer *connection_transport_output(void *connection)
{
    return connection_output(connection);
}

void connection_transport_wake(void *connection)
{
    connection_wake(connection);
}

bool connection_transport_has_backlog(void *connection)
{
    return connection_has_backlog(connection);
}

void connection_transport_close(void *connection, const char *reason)
{
    connection_close(connection, reason);
}

struct endpoint connection_transport_local_end(void *connection)
{
    return connection_local_end(connection);
}

bool connection_transport_take(struct session *session, struct frame *frame)
{
    if (frame->kind == FRAME_END)
        return session_take_end(session);
    if (frame->kind == FRAME_TOO_LONG)
        return session_take_long_line(session, frame->text, frame->size);
    return session_take_line(session, frame->text, frame->size);
}
