/* IP addresses, and which of them are near. IPv4 is held in its IPv6-mapped form. */
#ifndef SERVER_NET_ADDRESS_H
#define SERVER_NET_ADDRESS_H

#include <netinet/in.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/socket.h>

enum { ENDPOINT_TEXT_SIZE = INET6_ADDRSTRLEN + 8, INTERFACES_MAX = 64 };

struct endpoint {
    struct in6_addr address;
    uint16_t port;
};

/* Either end of a socket file counts as loopback. */
struct endpoint endpoint_from(const struct sockaddr *address);
/* This side of the socket. */
struct endpoint endpoint_of_socket(int fd);
/* The other side. False if that has gone already. */
bool endpoint_of_peer(int fd, struct endpoint *peer);
/* ADDR:PORT or [ADDR]:PORT. Returns `text`. */
char *endpoint_text(const struct endpoint *endpoint, char text[ENDPOINT_TEXT_SIZE]);

/* The IPv4 address inside a mapped one. For `::` it is INADDR_ANY. */
struct in_addr address_ipv4(const struct in6_addr *address);
bool address_is_loopback(const struct in6_addr *address);
bool address_is_any(const struct in6_addr *address);
/* Loopback, private, shared (100.64/10) or link-local. */
bool address_is_private(const struct in6_addr *address);

/* This machine's addresses, beginning with the one that a friend nearby is likeliest to reach. */
struct interfaces {
    size_t count;
    struct interface {
        struct in6_addr address, mask;
        int merit; /* the higher, the likelier; 0 if no other machine can reach it */
    } list[INTERFACES_MAX];
};

void interfaces_read(struct interfaces *interfaces);
/* Whether the address is in the subnet of our address `own`, or of any when that is NULL. */
bool interfaces_reach(const struct interfaces *interfaces, const struct in6_addr *own,
                      const struct in6_addr *address);

#endif
