#include "server/net/network_watch.h"

#include <stdlib.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/system.h"

/* Joining a network is a burst of changes, and only its end is of interest. */
enum { SETTLE_S = 1 };

struct network_watch {
    struct event *news, *settled;
    void (*changed)(void *context);
    void *context;
};

static void on_news(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct network_watch *watch = context;
    char ignored[256];
    (void)recv(fd, ignored, sizeof ignored, 0);
    if (!evtimer_pending(watch->settled, NULL))
        event_add(watch->settled, &(struct timeval){.tv_sec = SETTLE_S});
}

static void on_settled(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    const struct network_watch *watch = context;
    watch->changed(watch->context);
}

struct network_watch *network_watch_open(struct event_base *base, void (*changed)(void *context),
                                         void *context)
{
    const int fd = system_watch_network();
    if (fd < 0)
        return NULL;
    struct network_watch *watch = memory_zeroed(sizeof *watch);
    *watch = (struct network_watch){
        .news = event_new(base, fd, EV_READ | EV_PERSIST, on_news, watch),
        .settled = evtimer_new(base, on_settled, watch),
        .changed = changed,
        .context = context,
    };
    event_add(watch->news, NULL);
    return watch;
}

void network_watch_close(struct network_watch *watch)
{
    if (watch == NULL)
        return;
    const int fd = event_get_fd(watch->news);
    event_free(watch->news);
    event_free(watch->settled);
    close(fd);
    free(watch);
}
