#include "server/net/local_network.h"

#include "common/base/clock.h"

enum { REREAD_MS = 2000 };

void local_network_read(struct local_network *network)
{
    interfaces_read(&network->interfaces);
    network->read_at = clock_ms();
}

const struct interfaces *local_network_interfaces(struct local_network *network)
{
    if (network->read_at == 0 || clock_ms() - network->read_at > REREAD_MS)
        local_network_read(network);
    return &network->interfaces;
}

bool local_network_has(struct local_network *network, const struct in6_addr *peer)
{
    return interfaces_reach(local_network_interfaces(network), NULL, peer);
}

bool local_network_reaches(struct local_network *network, const struct in6_addr *peer)
{
    const struct in6_addr *bound = &network->listening.address;
    return interfaces_reach(local_network_interfaces(network), address_is_any(bound) ? NULL : bound,
                            peer);
}
