/* Which server the client plays on. There are three kinds:
 *   SERVER_OUTSIDE  one that runs without us, on this machine or another;
 *   SERVER_PRIVATE  ours, on loopback, so nobody else can come. It stops when we move away;
 *   SERVER_HOSTED   ours, open to the LAN. Friends may be on it, so it stays when we move away.
 * The client owns one server at most, which stops when the client ends or starts another. */
#include "client/client.h"

#include <stdio.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/memory.h"

enum { CONNECT_MS = 5000, RECONNECT_MS = 1500 };

static const char *const own_keys[] = {
    [SERVER_OUTSIDE] = "", [SERVER_PRIVATE] = "@private", [SERVER_HOSTED] = "@hosted", NULL};

/* Gives the language and the name, follows the list, and asks where friends reach this server.
 * A refusal does no harm: an older server knows no `follow`. */
static bool introduce(struct client *client, struct wire *wire, struct directions *directions)
{
    struct request requests[] = {
        {REQUEST_LANG, .given = FIELD_BIT(FIELD_LANG), .lang = client->dialog.look.lang},
        {REQUEST_NAME, .given = FIELD_BIT(FIELD_NAME)},
        {REQUEST_LIST, .given = FIELD_BIT(FIELD_FOLLOW), .follow = true},
        {REQUEST_STATS, .given = 0}};
    const bool wanted[] = {true, client->name[0] != '\0', client->on_terminal, true};
    struct decoded reply;
    memcpy(requests[1].name, client->name, NAME_SIZE);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        if (wanted[i] && !wire_call(wire, &requests[i], &reply))
            return false;
    if (reply.message.type != MESSAGE_STATS)
        return false;
    (void)snprintf(directions->address, ADDRESS_SIZE, "%s",
                   reply.message.stats.address != NULL ? reply.message.stats.address : "");
    (void)snprintf(directions->web, LINK_SIZE, "%s",
                   reply.message.stats.web != NULL ? reply.message.stats.web : "");
    return true;
}

static bool connect_to(struct client *client, const struct host_port *server, int timeout_ms,
                       bool for_lan)
{
    struct wire wire = {.fd = -1, .interrupt = client->wire.interrupt};
    struct directions directions;
    if (!wire_open(&wire, server, timeout_ms, &client->problem))
        return false;
    if (!introduce(client, &wire, &directions) || (for_lan && directions.address[0] == '\0')) {
        wire_close(&wire);
        return FAIL(&client->problem, P_NOT_A_SERVER, host_port_text(server, directions.address));
    }
    wire_close(&client->wire);
    client->wire = wire;
    client->server = *server;
    client_put_off_check(client);
    client->directions = directions;
    return true;
}

/* Whatever was known of a game belonged to the previous server. */
static void forget_previous_server(struct client *client)
{
    dialog_forget_server(&client->dialog);
    client->token[0] = '\0';
    client->returning = client->is_pending = false;
    saved_seat_release(&client->seat, true);
    saved_seat_release(&client->organised, true);
}

/* With `for_lan`, a server that the LAN cannot reach is refused. */
static bool use_running(struct client *client, const struct host_port *server, bool for_lan,
                        enum phrase news)
{
    char text[ADDRESS_SIZE];
    if (!connect_to(client, server, CONNECT_MS, for_lan))
        return false;
    if (client->server_kind == SERVER_PRIVATE)
        own_server_stop(&client->own);
    /* A search of the LAN, or a look at this machine, can lead back to the server that we host. */
    const bool ours = client->own.pid != 0 && server->port == client->own.address.port &&
                      wire_is_local(&client->wire);
    client->server_kind = ours ? SERVER_HOSTED : SERVER_OUTSIDE;
    forget_previous_server(client);
    TALK_SAY(client, news, host_port_text(server, text));
    return true;
}

static bool use_local(struct client *client, bool for_lan)
{
    return use_running(client, &client->options.server, for_lan, P_USING_LOCAL);
}

static bool start_own(struct client *client, enum server_kind kind, struct own_server *own)
{
    if (!own_server_start(own, kind == SERVER_HOSTED ? client->options.server.port : 0,
                          &client->problem))
        return false;
    if (connect_to(client, &own->address, CONNECT_MS, false))
        return true;
    own_server_stop(own);
    return false;
}

static bool use_own(struct client *client, enum server_kind kind)
{
    struct own_server own = {0};
    if (!start_own(client, kind, &own))
        return false;
    own_server_stop(&client->own);
    client->own = own;
    client->server_kind = kind;
    forget_previous_server(client);
    TALK_SAY(client, kind == SERVER_HOSTED ? P_USING_HOSTED : P_USING_PRIVATE);
    if (!own.saves)
        TALK_SAY(client, own.why_not[0] != '\0' ? P_GOES_WITHOUT_STORE : P_GOES_WITHOUT_HOME,
                 own.why_not);
    if (kind == SERVER_HOSTED && client->directions.address[0] == '\0')
        TALK_SAY(client, P_NO_NETWORK);
    return true;
}

bool server_choice_by_address(struct client *client, const struct host_port *server)
{
    return use_running(client, server, false, P_CONNECTED);
}

bool server_choice_default(struct client *client)
{
    return use_local(client, false) || use_own(client, SERVER_PRIVATE);
}

bool server_choice_for_friends(struct client *client)
{
    return use_local(client, true) || use_own(client, SERVER_HOSTED);
}

bool server_choice_for_request(struct client *client, const struct request *request)
{
    const enum request_type type = request->type;
    if (client->server_kind != SERVER_PRIVATE || dialog_is_in_game(&client->dialog))
        return true;
    if (type == REQUEST_TOURNAMENT ||
        (type == REQUEST_CREATE && request->opponent == OPPONENT_HUMAN) ||
        (type == REQUEST_JOIN && !request_has(request, FIELD_GAME)))
        return server_choice_for_friends(client);
    if ((type == REQUEST_JOIN || type == REQUEST_LIST || type == REQUEST_WATCH) &&
        !use_local(client, false))
        TALK_SAY(client, P_ALONE_HERE);
    return true;
}

bool server_choice_by_key(struct client *client, const char *key)
{
    char present[ADDRESS_SIZE];
    struct host_port server;
    const enum server_kind kind = names_find(own_keys, key);
    if (strcmp(key, server_choice_key(client, present)) == 0)
        return true;
    if (own_keys[kind] != NULL)
        return use_own(client, kind);
    return host_port_parse(key, 0, &server) ? server_choice_by_address(client, &server)
                                            : FAIL(&client->problem, P_BAD_ADDRESS, key);
}

bool server_choice_reconnect(struct client *client)
{
    if (connect_to(client, &client->server, RECONNECT_MS, false))
        return true;
    if (client->server_kind == SERVER_OUTSIDE)
        return false;
    own_server_stop(&client->own);
    return start_own(client, client->server_kind, &client->own);
}

bool server_choice_offer_seat(struct client *client, const char *key)
{
    struct saved_seat *offered = &client->offered_seat;
    if (!client->on_terminal || !saved_seat_find(offered, key, NULL))
        return false;
    TALK_SAY(client, P_UNFINISHED, offered->code,
             server_choice_label(client->dialog.look.lang, offered->server));
    client->asking = ASKING_RESUME;
    return true;
}

bool server_choice_saves_nothing(const struct client *client)
{
    return client->server_kind != SERVER_OUTSIDE && !client->own.saves;
}

const char *server_choice_key(const struct client *client, char key[ADDRESS_SIZE])
{
    if (client->server_kind == SERVER_OUTSIDE)
        return host_port_text(&client->server, key);
    (void)snprintf(key, ADDRESS_SIZE, "%s", own_keys[client->server_kind]);
    return key;
}

const char *server_choice_label(enum lang lang, const char *key)
{
    const enum server_kind kind = names_find(own_keys, key);
    if (own_keys[kind] == NULL)
        return key;
    return phrase_text(lang, kind == SERVER_HOSTED ? P_YOUR_HOSTED_SERVER : P_YOUR_PRIVATE_SERVER);
}
