#include "server/web/origin.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/memory.h"

/* A name that ends in a dot is the same name, written in full. */
static void drop_last_dot(char *name)
{
    const size_t length = strlen(name);
    if (length > 1 && name[length - 1] == '.')
        name[length - 1] = '\0';
}

void own_names_read(struct own_names *names, const char *advertise)
{
    *names = (struct own_names){0};
    gethostname(names->machine, sizeof names->machine - 1);
    if (advertise != NULL)
        host_port_parse(advertise, 0, &names->advertised);
    drop_last_dot(names->advertised.host);
}

static bool is_ip_address(const char *name)
{
    struct in6_addr ignored;
    return inet_pton(AF_INET, name, &ignored) == 1 || inet_pton(AF_INET6, name, &ignored) == 1;
}

/* Home routers and multicast DNS put these after a machine's name. None of them is in the public
 * DNS, so no other site can have such a name. */
static bool is_local_suffix(const char *suffix)
{
    static const char *const suffixes[] = {".local",     ".lan",      ".home",
                                           ".home.arpa", ".internal", ".localdomain"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strcasecmp(suffix, suffixes[i]) == 0)
            return true;
    return false;
}

/* A machine called `pi.example.org` is also `pi`, `pi.local`, `pi.lan` and so on. */
static bool is_machine(const char *machine, const char *name)
{
    const size_t length = strcspn(machine, ".");
    if (strcasecmp(name, machine) == 0)
        return true;
    return strncasecmp(name, machine, length) == 0 &&
           (name[length] == '\0' || is_local_suffix(name + length));
}

static bool is_own_host(const struct own_names *names, const char *host)
{
    struct host_port parts;
    if (host == NULL || !host_port_parse(host, 0, &parts))
        return false;
    drop_last_dot(parts.host);
    return is_ip_address(parts.host) || strcasecmp(parts.host, "localhost") == 0 ||
           is_machine(names->machine, parts.host) ||
           strcasecmp(parts.host, names->advertised.host) == 0;
}

/* The scheme is not compared, because a proxy in front of the server may add TLS. */
static bool is_same_origin(const char *host, const char *origin)
{
    const char *separator = strstr(origin, "://");
    return separator != NULL && strcasecmp(separator + strlen("://"), host) == 0;
}

bool origin_check(const struct own_names *names, const char *host, const char *origin,
                  struct problem *problem)
{
    if (!is_own_host(names, host))
        return REFUSE(problem, ERROR_NOT_ALLOWED, P_HTTP_FOREIGN_HOST);
    if (origin != NULL && !is_same_origin(host, origin))
        return REFUSE(problem, ERROR_NOT_ALLOWED, P_HTTP_FOREIGN_ORIGIN);
    return true;
}
