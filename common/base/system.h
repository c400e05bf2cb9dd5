/* The one place for what differs between Linux, macOS and FreeBSD. All other code is the same on
 * every system. */
#ifndef COMMON_BASE_SYSTEM_H
#define COMMON_BASE_SYSTEM_H

#include <limits.h>
#include <netinet/in.h>
#include <poll.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/socket.h>

/* Makes the C library treat text as UTF-8, whatever the user's locale is. */
void system_use_utf8(void);
/* Lets the process open as many descriptors as the system allows it. */
void system_raise_file_limit(void);
/* The file that this process runs, with links followed. */
bool system_program_path(char path[PATH_MAX]);
/* How many cores the process may use: at least one. */
int system_core_count(void);
/* Lets the other threads go before the calling one. It does nothing on FreeBSD. */
void system_lower_thread_priority(void);
/* Asks for large pages behind mapped memory that is read at random. It is only a hint. */
void system_prefer_large_pages(void *address, size_t size);

/* poll(), for POLLIN only, where one of the descriptors may be a terminal. */
int system_poll_input(struct pollfd fds[], nfds_t count, int timeout_ms);

/* How TCP notices a peer that has vanished without closing. All are in seconds. */
struct keepalive {
    int idle_s;     /* the silence before the first probe */
    int interval_s; /* between probes */
    int give_up_s;  /* without an answer, to probes or to data */
};

void system_set_keepalive(int fd, struct keepalive keepalive);
/* Lets other processes bind the same UDP port, and each get every broadcast. Call before bind. */
bool system_share_udp_port(int fd);
/* Sends a datagram from our address `source`, or from the system's choice if that is INADDR_ANY.
 * Like any datagram, it may be lost. */
void system_send_from(int fd, struct in_addr source, struct sockaddr_in to, const void *bytes,
                      size_t size);
/* An entry's netmask from getifaddrs, as a whole address of that entry's family. */
struct sockaddr_storage system_netmask(const struct sockaddr *netmask, sa_family_t family);
/* Whether the routing table sends IPv4 through this interface to anywhere beyond its subnet. */
bool system_has_router(const char *interface);
/* A non-blocking socket that gets a datagram when an interface, address or route changes, or -1. */
int system_watch_network(void);

#endif
