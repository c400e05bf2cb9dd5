#include "server/net/listener.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/descriptor.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/system.h"

enum {
    BACKLOG = 4096,
    ACCEPTS_A_TURN = 64,
    PAUSE_US = 100000,
    /* Left alone, the kernel would hold megabytes for a peer that never reads. */
    SEND_BUFFER_BYTES = 64 * 1024,
};

struct listener {
    struct event *readable, *pause;
    accept_handler *handler;
    void *context;
    struct endpoint endpoint;
    const char *path; /* of the socket file, or NULL */
    bool starved;
};

/* Systems differ in what an accepted socket inherits from the listening one, so each is told. */
void listener_prepare_accepted(int fd)
{
    evutil_make_socket_nonblocking(fd);
    evutil_make_socket_closeonexec(fd);
    descriptor_set_option(fd, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES);
    descriptor_set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    system_set_keepalive(fd, (struct keepalive){.idle_s = 15, .interval_s = 5, .give_up_s = 25});
}

static int open_socket(const char *address, uint16_t port)
{
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                                   .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    if (getaddrinfo(strcmp(address, "localhost") == 0 ? "127.0.0.1" : address, NUM(port), &hints,
                    &found) != 0) {
        errno = EINVAL;
        return -1;
    }
    const int fd = descriptor_socket(found->ai_family, SOCK_STREAM);
    if (fd >= 0) {
        evutil_make_listen_socket_reuseable(fd);
        descriptor_set_option(fd, IPPROTO_IPV6, IPV6_V6ONLY, 0);
    }
    const bool listens =
        fd >= 0 && bind(fd, found->ai_addr, found->ai_addrlen) == 0 && listen(fd, BACKLOG) == 0;
    const int error = errno;
    if (!listens && fd >= 0)
        close(fd);
    freeaddrinfo(found);
    errno = error;
    return listens ? fd : -1;
}

int listener_socket(const char *address, uint16_t port)
{
    const int fd = open_socket(address != NULL ? address : "::", port);
    if (fd < 0 && address == NULL && errno != EADDRINUSE)
        return open_socket("0.0.0.0", port); /* no IPv6 here */
    return fd;
}

static void on_pause_over(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    event_add(((struct listener *)context)->readable, NULL);
}

static void on_readable(evutil_socket_t listening, short what, void *context)
{
    (void)what;
    struct listener *listener = context;
    for (int i = 0; i < ACCEPTS_A_TURN; i++) {
        struct sockaddr_in6 address = {0};
        const int fd = accept(listening, (struct sockaddr *)&address, &(socklen_t){sizeof address});
        if (fd >= 0) {
            listener_prepare_accepted(fd);
            const struct endpoint peer = endpoint_from((struct sockaddr *)&address);
            listener->handler(listener->context, fd, &peer);
            continue;
        }
        const bool starved =
            errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM;
        if (starved && !listener->starved)
            listener->handler(listener->context, -1, NULL);
        listener->starved = starved;
        if (starved) {
            /* The socket stays readable, so listening on would spin. */
            event_del(listener->readable);
            event_add(listener->pause, &(struct timeval){.tv_usec = PAUSE_US});
        }
        return;
    }
}

static struct listener *accept_on(struct event_base *base, int fd, const char *path,
                                  accept_handler *handler, void *context)
{
    if (fd < 0)
        return NULL;
    struct listener *listener = memory_zeroed(sizeof *listener);
    *listener = (struct listener){
        .readable = event_new(base, fd, EV_READ | EV_PERSIST, on_readable, listener),
        .pause = evtimer_new(base, on_pause_over, listener),
        .handler = handler,
        .context = context,
        .endpoint = endpoint_of_socket(fd),
        .path = path,
    };
    event_add(listener->readable, NULL);
    return listener;
}

struct listener *listener_open(struct event_base *base, const char *address, uint16_t port,
                               accept_handler *handler, void *context)
{
    return accept_on(base, listener_socket(address, port), NULL, handler, context);
}

/* A server that was killed leaves its socket behind. Any other file is not ours to remove. */
static void remove_if_abandoned(const char *path)
{
    struct stat file;
    if (lstat(path, &file) != 0 || !S_ISSOCK(file.st_mode))
        return;
    const int fd = descriptor_connect_to(path);
    if (fd >= 0)
        close(fd);
    else if (errno == ECONNREFUSED)
        unlink(path);
}

struct listener *listener_open_file(struct event_base *base, const char *path,
                                    accept_handler *handler, void *context)
{
    remove_if_abandoned(path);
    return accept_on(base, descriptor_listen_at(path), path, handler, context);
}

void listener_close(struct listener *listener)
{
    if (listener == NULL)
        return;
    const int fd = event_get_fd(listener->readable);
    event_free(listener->readable);
    event_free(listener->pause);
    if (listener->path != NULL)
        unlink(listener->path);
    close(fd);
    free(listener);
}

struct endpoint listener_endpoint(const struct listener *listener)
{
    return listener->endpoint;
}
