/* The transport of the game port and the owner's socket: it joins each connection to a session. */
#ifndef SERVER_TCP_TRANSPORT_H
#define SERVER_TCP_TRANSPORT_H

#include "server/net/connection.h"
#include "server/session.h"

/* Takes over the socket, and greets or refuses the peer. */
void tcp_transport_accept(struct net *net, struct sessions *sessions, int fd,
                          const struct endpoint *peer, bool is_owner);

#endif
