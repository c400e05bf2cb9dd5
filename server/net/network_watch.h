/* Tells when this machine's network has changed. While it stays as it is, nothing wakes. */
#ifndef SERVER_NET_NETWORK_WATCH_H
#define SERVER_NET_NETWORK_WATCH_H

#include <event2/event.h>

struct network_watch;

/* `changed` is called shortly after a change. NULL if the system gives no such news. */
struct network_watch *network_watch_open(struct event_base *base, void (*changed)(void *context),
                                         void *context);
void network_watch_close(struct network_watch *watch);

#endif
