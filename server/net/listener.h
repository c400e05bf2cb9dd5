/* The listening socket. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include <event2/event.h>

#include "server/net/address.h"

struct listener;

/* `fd` is non-blocking and is the handler's to close. It is -1, once for each spell, when the
 * process has run out of descriptors; accepting then pauses and resumes by itself. */
typedef void accept_handler(void *context, int fd, const struct endpoint *peer);

/* `address` is numeric, or NULL for every interface. On failure NULL, with errno set (EINVAL when
 * the text is no address). */
struct listener *listener_open(struct event_base *base, const char *address, uint16_t port,
                               accept_handler *handler, void *context);
void listener_close(struct listener *listener);
struct endpoint listener_endpoint(const struct listener *listener);

#endif
