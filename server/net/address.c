#include "server/net/address.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/system.h"

enum { V4_OFFSET = 12 };

struct endpoint endpoint_from(const struct sockaddr *address)
{
    if (address->sa_family == AF_UNIX)
        return (struct endpoint){in6addr_loopback, 0};
    if (address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *six = (const void *)address;
        return (struct endpoint){six->sin6_addr, ntohs(six->sin6_port)};
    }
    const struct sockaddr_in *four = (const void *)address;
    struct endpoint endpoint = {.address.s6_addr = {[10] = 0xff, [11] = 0xff},
                                .port = ntohs(four->sin_port)};
    memcpy(endpoint.address.s6_addr + V4_OFFSET, &four->sin_addr, sizeof four->sin_addr);
    return endpoint;
}

struct endpoint endpoint_of_socket(int fd)
{
    struct sockaddr_in6 address = {.sin6_family = AF_INET6};
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return endpoint_from((struct sockaddr *)&address);
}

bool endpoint_of_peer(int fd, struct endpoint *peer)
{
    struct sockaddr_in6 address = {0};
    if (getpeername(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0)
        return false;
    *peer = endpoint_from((struct sockaddr *)&address);
    return true;
}

char *endpoint_text(const struct endpoint *endpoint, char text[ENDPOINT_TEXT_SIZE])
{
    const bool four = IN6_IS_ADDR_V4MAPPED(&endpoint->address);
    char host[INET6_ADDRSTRLEN] = "";
    inet_ntop(four ? AF_INET : AF_INET6, endpoint->address.s6_addr + (four ? V4_OFFSET : 0), host,
              sizeof host);
    (void)snprintf(text, ENDPOINT_TEXT_SIZE, four ? "%s:%u" : "[%s]:%u", host, endpoint->port);
    return text;
}

struct in_addr address_ipv4(const struct in6_addr *address)
{
    struct in_addr four;
    memcpy(&four, address->s6_addr + V4_OFFSET, sizeof four);
    return four;
}

bool address_is_loopback(const struct in6_addr *address)
{
    return IN6_IS_ADDR_V4MAPPED(address) ? address->s6_addr[V4_OFFSET] == 127
                                         : IN6_IS_ADDR_LOOPBACK(address);
}

bool address_is_any(const struct in6_addr *address)
{
    return IN6_IS_ADDR_V4MAPPED(address) ? address_ipv4(address).s_addr == htonl(INADDR_ANY)
                                         : IN6_IS_ADDR_UNSPECIFIED(address);
}

bool address_is_private(const struct in6_addr *address)
{
    if (address_is_loopback(address))
        return true;
    if (!IN6_IS_ADDR_V4MAPPED(address))
        return IN6_IS_ADDR_LINKLOCAL(address) || (address->s6_addr[0] & 0xfe) == 0xfc;
    const uint8_t a = address->s6_addr[V4_OFFSET], b = address->s6_addr[V4_OFFSET + 1];
    return a == 10 || (a == 172 && b >= 16 && b <= 31) || (a == 192 && b == 168) ||
           (a == 169 && b == 254) || (a == 100 && b >= 64 && b <= 127);
}

static bool is_named(const struct ifaddrs *entry, const char *const prefixes[])
{
    for (; *prefixes != NULL; prefixes++)
        if (strncmp(entry->ifa_name, *prefixes, strlen(*prefixes)) == 0)
            return true;
    return false;
}

/* Flags do not tell a Wi-Fi, a virtual cable and a real one apart, so there the names must. */
static int merit_of(const struct ifaddrs *entry, const struct in6_addr *address)
{
    static const char *const inner[] = {"docker", "br-",     "virbr", "podman", "cni", "lxdbr",
                                        "lxcbr",  "vboxnet", "vmnet", "vnic",   NULL};
    static const char *const tunnels[] = {"tap", "tun", "wg", "tailscale", "zt", "feth", NULL};
    static const char *const wireless[] = {"wl", "ap0", NULL};
    /* Each outweighs all that are before it. The Wi-Fi counts for more than a router, because a
     * laptop that is the hotspot has its router on the cable. */
    enum { TUNNEL = 1, SELF_ASSIGNED = 2, ROUTER = 4, WIRELESS = 8, IPV4 = 16, LAN = 32 };
    const unsigned live = IFF_UP | IFF_RUNNING;
    const bool is_ipv4 = IN6_IS_ADDR_V4MAPPED(address);
    if ((entry->ifa_flags & live) != live || address_is_loopback(address) ||
        IN6_IS_ADDR_LINKLOCAL(address) || is_named(entry, inner))
        return 0;
    if ((entry->ifa_flags & IFF_BROADCAST) == 0 || is_named(entry, tunnels))
        return TUNNEL;
    if (is_ipv4 && address->s6_addr[V4_OFFSET] == 169 && address->s6_addr[V4_OFFSET + 1] == 254)
        return SELF_ASSIGNED;
    return LAN + (is_ipv4 ? IPV4 : 0) + (is_named(entry, wireless) ? WIRELESS : 0) +
           (system_has_router(entry->ifa_name) ? ROUTER : 0);
}

/* Equals stay in the system's order, so that the link does not change without cause. */
static void insert(struct interfaces *interfaces, const struct interface *interface)
{
    size_t at = interfaces->count++;
    for (; at > 0 && interfaces->list[at - 1].merit < interface->merit; at--)
        interfaces->list[at] = interfaces->list[at - 1];
    interfaces->list[at] = *interface;
}

static void add_family(struct interfaces *interfaces, const struct ifaddrs *entry,
                       sa_family_t family)
{
    for (; entry != NULL && interfaces->count < INTERFACES_MAX; entry = entry->ifa_next) {
        if (entry->ifa_addr == NULL || entry->ifa_netmask == NULL ||
            entry->ifa_addr->sa_family != family)
            continue;
        struct interface interface = {.address = endpoint_from(entry->ifa_addr).address};
        const struct sockaddr_storage mask = system_netmask(entry->ifa_netmask, family);
        interface.mask = endpoint_from((const struct sockaddr *)&mask).address;
        if (family == AF_INET)
            memset(interface.mask.s6_addr, 0xff, V4_OFFSET);
        interface.merit = merit_of(entry, &interface.address);
        insert(interfaces, &interface);
    }
}

void interfaces_read(struct interfaces *interfaces)
{
    struct ifaddrs *entries = NULL;
    if (getifaddrs(&entries) != 0)
        return; /* We are out of descriptors, so the last list is kept. */
    interfaces->count = 0;
    add_family(interfaces, entries, AF_INET);
    add_family(interfaces, entries, AF_INET6);
    freeifaddrs(entries);
}

bool interfaces_reach(const struct interfaces *interfaces, const struct in6_addr *own,
                      const struct in6_addr *address)
{
    for (size_t i = 0; i < interfaces->count; i++) {
        const struct interface *interface = &interfaces->list[i];
        int differs = own != NULL && !IN6_ARE_ADDR_EQUAL(own, &interface->address);
        for (size_t byte = 0; byte < sizeof address->s6_addr; byte++)
            differs |= (address->s6_addr[byte] ^ interface->address.s6_addr[byte]) &
                       interface->mask.s6_addr[byte];
        if (differs == 0)
            return true;
    }
    return false;
}
