/* The floor: a bare epoll relay that reads and writes as the server does, and understands nothing.
 *
 * Connections are paired in the order in which they come. For each read it writes to the sender and
 * to the partner; the first four bytes read say how much. */
#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { EVENTS = 4096, BYTES = 16384 };

static void relay(int fd, int partner, const char *filler)
{
    char bytes[BYTES];
    uint16_t sizes[2];
    if (recv(fd, bytes, sizeof bytes, 0) < (ssize_t)sizeof sizes) {
        close(fd);
        return;
    }
    memcpy(sizes, bytes, sizeof sizes);
    (void)send(fd, filler + BYTES - sizes[0] % BYTES, sizes[0] % BYTES, MSG_NOSIGNAL);
    if (sizes[1] > 0)
        (void)send(partner, filler + BYTES - sizes[1] % BYTES, sizes[1] % BYTES, MSG_NOSIGNAL);
}

int main(void)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    struct epoll_event events[EVENTS];
    char filler[BYTES] = {[BYTES - 1] = '\n'};
    const int listener = socket(AF_INET, SOCK_STREAM, 0), poller = epoll_create1(0);
    setsockopt(listener, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (bind(listener, (struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, EVENTS) != 0)
        return EXIT_FAILURE;
    getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    epoll_ctl(poller, EPOLL_CTL_ADD, listener, &(struct epoll_event){EPOLLIN, {.fd = listener}});
    printf("listening on 127.0.0.1:%d\n", ntohs(address.sin_port));
    (void)fflush(stdout);
    for (int first = -1;;) {
        const int count = epoll_wait(poller, events, EVENTS, -1);
        for (int i = 0; i < count; i++) {
            int fd = events[i].data.fd;
            if (fd != listener) {
                relay(fd, first + ((fd - first) ^ 1), filler);
                continue;
            }
            fd = accept4(listener, NULL, NULL, SOCK_NONBLOCK);
            if (first < 0)
                first = fd;
            epoll_ctl(poller, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.fd = fd}});
            (void)send(fd, "\n", 1, MSG_NOSIGNAL);
        }
    }
}
