/* Searching the LAN for servers. */
#include "client/client.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <unistd.h>

#include "common/base/descriptor.h"
#include "common/base/system.h"
#include "common/protocol/version.h"

/* Wi-Fi drops broadcasts freely, so the query is repeated. */
enum { QUERIES = 3, LISTEN_MS = 250 };

/* Each subnet gets its own broadcast, because 255.255.255.255 needs a default route and leaves by
 * one interface only. */
static void send_queries(int fd, const struct ifaddrs *entry)
{
    char query[DISCOVERY_BYTES];
    discovery_query(query);
    for (; entry != NULL; entry = entry->ifa_next) {
        const unsigned wanted = IFF_UP | IFF_BROADCAST;
        if (entry->ifa_addr == NULL || entry->ifa_netmask == NULL ||
            entry->ifa_addr->sa_family != AF_INET || (entry->ifa_flags & wanted) != wanted)
            continue;
        const struct sockaddr_storage netmask = system_netmask(entry->ifa_netmask, AF_INET);
        const struct sockaddr_in *own = (const void *)entry->ifa_addr,
                                 *mask = (const void *)&netmask;
        const struct sockaddr_in to = {.sin_family = AF_INET,
                                       .sin_port = htons(DEFAULT_PORT),
                                       .sin_addr = {own->sin_addr.s_addr | ~mask->sin_addr.s_addr}};
        (void)sendto(fd, query, sizeof query, 0, (const struct sockaddr *)&to, sizeof to);
    }
}

/* Adds the server that answered, unless it is known, and returns the new count. */
static size_t read_answer(int fd, struct lan_server servers[SERVERS_MAX], size_t count)
{
    char datagram[DISCOVERY_BYTES + 1];
    struct sockaddr_in from = {0};
    struct lan_server found;
    const ssize_t size = recvfrom(fd, datagram, DISCOVERY_BYTES, 0, (struct sockaddr *)&from,
                                  &(socklen_t){sizeof from});
    if (size <= 0 || count == SERVERS_MAX ||
        !discovery_read_answer(datagram, (size_t)size, &found.self))
        return count;
    for (size_t i = 0; i < count; i++)
        if (servers[i].self.instance == found.self.instance &&
            servers[i].self.port == found.self.port)
            return count;
    inet_ntop(AF_INET, &from.sin_addr, found.address.host, sizeof found.address.host);
    found.address.port = found.self.port;
    servers[count] = found;
    return count + 1;
}

size_t lan_search(struct lan_server servers[SERVERS_MAX])
{
    struct ifaddrs *entries = NULL;
    size_t count = 0;
    const int fd = descriptor_socket(AF_INET, SOCK_DGRAM);
    if (fd < 0)
        return 0;
    if (descriptor_set_option(fd, SOL_SOCKET, SO_BROADCAST, 1) && getifaddrs(&entries) == 0) {
        for (int i = 0; i < QUERIES; i++) {
            send_queries(fd, entries);
            const int64_t deadline = clock_ms() + LISTEN_MS;
            for (int64_t left = LISTEN_MS; left > 0; left = deadline - clock_ms())
                if (poll(&(struct pollfd){fd, POLLIN, 0}, 1, (int)left) == 1)
                    count = read_answer(fd, servers, count);
        }
        freeifaddrs(entries);
    }
    close(fd);
    return count;
}
