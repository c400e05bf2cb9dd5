/* Where friends reach the server. A laptop changes networks, so the client keeps asking. */
#include <string.h>

#include "client/client.h"
#include "common/text/narrate.h"

enum { ASK_EVERY_MS = 3000 };

struct directions directions_in(const struct message *message)
{
    struct directions directions = {0};
    if (message->stats.address != NULL)
        (void)snprintf(directions.address, ADDRESS_SIZE, "%s", message->stats.address);
    if (message->stats.web != NULL)
        (void)snprintf(directions.web, LINK_SIZE, "%s", message->stats.web);
    return directions;
}

int64_t directions_ask(struct client *client)
{
    /* A server on another machine cannot move without breaking the connection. */
    const bool may_change =
        client->server_kind == SERVER_HOSTED ||
        (client->server_kind == SERVER_OUTSIDE && *client_sight(client).invitation != '\0' &&
         wire_is_local(&client->wire));
    if (!may_change || client_awaits_reply(client))
        return INT64_MAX;
    if (clock_ms() >= client->directions_due) {
        talk_send_aside(client, REQUEST_STATS, ID_DIRECTIONS);
        client->directions_due = clock_ms() + ASK_EVERY_MS;
    }
    return client->directions_due;
}

void directions_take(struct client *client, const struct message *message)
{
    const struct directions now = directions_in(message);
    const char *code = client_sight(client).invitation;
    const bool moved = strcmp(now.address, client->visit.directions.address) != 0;
    client->visit.directions = now;
    if (!moved || *code == '\0')
        return;
    TALK_SAY(client, now.address[0] != '\0' ? P_NEW_ADDRESS : P_NO_NETWORK);
    narrate_directions(&client->said, client_lang(client), code, &now);
}
