#include "server/invitation.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/protocol/host_port.h"
#include "common/text/qr.h"

enum { BANNER_ADDRESSES = 4 };

void invitation_init(struct invitation *invitation, const struct config *config,
                     struct local_network *network, uint16_t web_port)
{
    *invitation = (struct invitation){
        .network = network, .in_container = config->in_container, .web_port = web_port};
    struct host_port host;
    if (config->advertise != NULL &&
        host_port_parse(config->advertise, network->listening.port, &host))
        host_port_text(&host, invitation->advertised);
}

/* The nth address at which others can reach the server. */
static const char *offered(struct invitation *invitation, size_t n, char text[ADDRESS_SIZE])
{
    const struct in6_addr *bound = &invitation->network->listening.address;
    if (invitation->advertised[0] != '\0')
        return n == 0 ? invitation->advertised : NULL;
    if (invitation->in_container || address_is_loopback(bound))
        return NULL;
    if (!address_is_any(bound))
        return n == 0 ? endpoint_text(&invitation->network->listening, text) : NULL;
    const struct interfaces *interfaces = local_network_interfaces(invitation->network);
    for (size_t i = 0; i < interfaces->count; i++) {
        const struct interface *interface = &interfaces->list[i];
        const bool served =
            !IN6_IS_ADDR_V4MAPPED(bound) || IN6_IS_ADDR_V4MAPPED(&interface->address);
        if (interface->merit > 0 && served && n-- == 0)
            return endpoint_text(
                &(struct endpoint){interface->address, invitation->network->listening.port}, text);
    }
    return NULL;
}

static const char *address_for(struct invitation *invitation, struct endpoint local,
                               char text[ADDRESS_SIZE])
{
    /* The address that worked for this player is the likeliest to work for their friend. */
    const bool usable =
        !address_is_loopback(&local.address) && !IN6_IS_ADDR_LINKLOCAL(&local.address);
    return usable && !invitation->in_container && invitation->advertised[0] == '\0'
               ? endpoint_text(&local, text)
               : offered(invitation, 0, text);
}

/* The same host on the web port. NULL if there is no address, or no such port. */
static const char *link_to(const struct invitation *invitation, const char *address,
                           char link[LINK_SIZE])
{
    struct host_port host;
    char text[ADDRESS_SIZE];
    if (address == NULL || invitation->web_port == 0 || !host_port_parse(address, 0, &host))
        return NULL;
    host.port = invitation->web_port;
    (void)snprintf(link, LINK_SIZE, "http://%s/", host_port_text(&host, text));
    return link;
}

void invitation_directions(struct invitation *invitation, struct endpoint local,
                           struct directions *directions)
{
    char text[ADDRESS_SIZE];
    /* A browser came in by the web port, but its friend's terminal needs the game port. */
    local.port = invitation->network->listening.port;
    const char *address = address_for(invitation, local, text);
    (void)snprintf(directions->address, ADDRESS_SIZE, "%s", address != NULL ? address : "");
    directions->web[0] = '\0';
    link_to(invitation, address, directions->web);
}

void invitation_log_change(struct invitation *invitation, struct log *log)
{
    struct directions now;
    local_network_read(invitation->network);
    invitation_directions(invitation, (struct endpoint){in6addr_loopback, 0}, &now);
    if (strcmp(now.address, invitation->announced) == 0)
        return;
    memcpy(invitation->announced, now.address, ADDRESS_SIZE);
    if (now.address[0] == '\0')
        log_line(log, LOG_WARN, "this machine has no network address now");
    else
        log_line(log, LOG_WARN, "this machine has a new address: friends run inarow %s%s%s",
                 now.address, now.web[0] != '\0' ? " or open " : "", now.web);
}

static void add_commands(struct buffer *out, const char *address)
{
    struct host_port host;
    char nc[ADDRESS_SIZE + 16], brief[ADDRESS_SIZE];
    host_port_parse(address, 0, &host);
    (void)snprintf(nc, sizeof nc, "  nc %s %u  ", host.host, host.port);
    render_padded(out, nc, 32);
    buffer_add_text(out, "inarow ");
    buffer_add_text(out, host_port_brief(&host, brief));
    buffer_add_text(out, "\n");
}

/* The address for those on this machine, when there is none for others. */
static const char *address_here(const struct invitation *invitation, char text[ADDRESS_SIZE])
{
    const struct endpoint *listening = &invitation->network->listening;
    if (!address_is_any(&listening->address))
        return endpoint_text(listening, text);
    (void)snprintf(text, ADDRESS_SIZE, "localhost:%u", listening->port);
    return text;
}

void invitation_banner(struct invitation *invitation, enum lang lang, struct buffer *out)
{
    char text[ADDRESS_SIZE], link[LINK_SIZE];
    const char *address = offered(invitation, 0, text);
    const bool for_others = address != NULL;
    (void)snprintf(invitation->announced, ADDRESS_SIZE, "%s", for_others ? address : "");
    if (!for_others && invitation->in_container) {
        SAY_LINE(out, lang, P_BANNER_CONTAINER);
        return;
    }
    if (!for_others)
        address = address_here(invitation, text);
    const bool has_link = link_to(invitation, address, link) != NULL;
    SAY_LINE(out, lang, for_others ? P_BANNER_LAN : P_BANNER_HERE);
    for (size_t n = 1; address != NULL && n <= BANNER_ADDRESSES;
         address = offered(invitation, n++, text))
        add_commands(out, address);
    if (has_link)
        SAY_LINE(out, lang, P_BANNER_LINK, link);
    if (has_link && for_others)
        qr_for_terminal(out, link, STDOUT_FILENO);
}
