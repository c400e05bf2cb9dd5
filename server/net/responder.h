/* Answers clients that search the LAN. It never speaks first. */
#ifndef SERVER_NET_RESPONDER_H
#define SERVER_NET_RESPONDER_H

#include <event2/event.h>

#include "server/net/address.h"

struct responder;

typedef bool neighbour_test(void *context, const struct in6_addr *peer);

/* Tells those who pass `is_neighbour` of the server at `listening`, which must take IPv4.
 * NULL, with errno set, on failure. */
struct responder *responder_open(struct event_base *base, struct endpoint listening,
                                 neighbour_test *is_neighbour, void *context);
void responder_close(struct responder *responder);

#endif
