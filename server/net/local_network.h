/* Where the server stands on the network, and who is near it. */
#ifndef SERVER_NET_LOCAL_NETWORK_H
#define SERVER_NET_LOCAL_NETWORK_H

#include "server/net/address.h"

/* Set `listening`; the rest starts as zeros. */
struct local_network {
    struct endpoint listening;
    struct interfaces interfaces;
    int64_t read_at;
};

void local_network_read(struct local_network *network);
/* The interfaces are read again now and then, because laptops change networks. */
const struct interfaces *local_network_interfaces(struct local_network *network);
/* Whether the peer shares a subnet with any of this machine's addresses. */
bool local_network_has(struct local_network *network, const struct in6_addr *peer);
/* Whether it shares one with an address that the server listens on. */
bool local_network_reaches(struct local_network *network, const struct in6_addr *peer);

#endif
