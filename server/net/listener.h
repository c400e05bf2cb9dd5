/* Listening sockets, and accepting on the game port. */
#ifndef SERVER_NET_LISTENER_H
#define SERVER_NET_LISTENER_H

#include <event2/event.h>

#include "server/net/address.h"

struct listener;

/* `fd` is non-blocking and is the handler's to close. It is -1, once for each spell, when the
 * process has run out of descriptors; accepting then pauses and resumes by itself. */
typedef void accept_handler(void *context, int fd, const struct endpoint *peer);

/* A non-blocking socket that listens. `address` is numeric, or NULL for every interface. On failure
 * -1, with errno set (EINVAL when the text is no address). */
int listener_socket(const char *address, uint16_t port);
/* Gives a socket the options that every accepted one has, such as noticing a vanished peer. */
void listener_prepare_accepted(int fd);

/* Accepts on a listener_socket. On failure NULL, with errno set in the same way. */
struct listener *listener_open(struct event_base *base, const char *address, uint16_t port,
                               accept_handler *handler, void *context);
/* The same on a socket file, which only this user may use, and which goes when the listener is
 * closed. `path` is borrowed. */
struct listener *listener_open_file(struct event_base *base, const char *path,
                                    accept_handler *handler, void *context);
void listener_close(struct listener *listener);
struct endpoint listener_endpoint(const struct listener *listener);

#endif
