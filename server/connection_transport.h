/* What the two transports share: the parts of a `struct transport` whose link is a connection. */
#ifndef SERVER_CONNECTION_TRANSPORT_H
#define SERVER_CONNECTION_TRANSPORT_H

#include "server/net/connection.h"
#include "server/session.h"

struct buffer *connection_transport_output(void *connection);
void connection_transport_wake(void *connection);
bool connection_transport_has_backlog(void *connection);
void connection_transport_close(void *connection, const char *reason);
struct endpoint connection_transport_local_end(void *connection);
/* Offers the frame to the session. False if it must wait. */
bool connection_transport_take(struct session *session, struct frame *frame);

#endif
