/* Which server the client plays on. There are three kinds:
 *   SERVER_OUTSIDE  one that runs without us, on this machine or another;
 *   SERVER_PRIVATE  ours, with no port, so nobody else can come. It stops when we move away;
 *   SERVER_HOSTED   ours, open to the LAN. Friends may be on it, so it stays when we move away.
 * The client owns one server at most, which stops when the client ends or starts another.
 *
 * A server that a client started is temporary. Its user reaches it through a socket file, in any
 * window. One that is found on the usual port may be another account's, and would keep our games in
 * their file, so it is used only if the user names it. */
#include "client/client.h"

#include <string.h>

enum { CONNECT_MS = 5000, RECONNECT_MS = 1500, LOOK_MS = 1000 };

static const char *const own_addresses[] = {[SERVER_OUTSIDE] = "",
                                            [SERVER_PRIVATE] = PRIVATE_ADDRESS,
                                            [SERVER_HOSTED] = HOSTED_ADDRESS,
                                            NULL};

/* What a server must be, to be used. */
enum { ANY_SERVER = 0, LASTING = 1, OPEN_TO_LAN = 2 };

/* How to reach a server. `own` is the one that we started at that address, or NULL. */
struct way {
    const char *address;
    const struct own_server *own;
    int timeout_ms, needs;
};

static enum server_kind kind_at(const char *address)
{
    const enum server_kind kind = names_find(own_addresses, address);
    return own_addresses[kind] != NULL ? kind : SERVER_OUTSIDE;
}

static bool suits(const struct visit *visit, int needs)
{
    return !((needs & LASTING) != 0 && visit->is_temporary) &&
           !((needs & OPEN_TO_LAN) != 0 && visit->directions.address[0] == '\0');
}

static bool open_visit(struct client *client, struct way way, struct wire *wire,
                       struct visit *visit)
{
    struct host_port server = {0};
    *wire = (struct wire){.fd = -1, .interrupt = client->wire.interrupt};
    *visit = (struct visit){.is_fleeting = way.own != NULL && !way.own->saves};
    (void)snprintf(visit->address, ADDRESS_SIZE, "%s", way.address);
    if (way.own != NULL)
        memcpy(wire->file, way.own->socket, sizeof wire->file);
    else if (kind_at(way.address) != SERVER_OUTSIDE ? !own_server_socket(way.address, wire->file)
                                                    : !host_port_parse(way.address, 0, &server))
        return FAIL(&client->problem, P_BAD_ADDRESS, way.address);
    if (!wire_open(wire, &server, way.timeout_ms, &client->problem))
        return false;
    if (visit_ask_server(client, wire, visit) && suits(visit, way.needs) &&
        visit_introduce(client, wire, visit))
        return true;
    wire_close(wire);
    return FAIL(&client->problem, P_NOT_A_SERVER, server_choice_label(client, way.address));
}

static bool connect_to(struct client *client, struct way way)
{
    struct wire wire;
    struct visit visit;
    if (!open_visit(client, way, &wire, &visit))
        return false;
    wire_close(&client->wire);
    client->wire = wire;
    client->visit = visit;
    client->heard_at = clock_ms();
    dialog_set_key(&client->dialog, visit.key);
    dialog_note_own_games(&client->dialog, &visit.mine);
    return true;
}

/* Whatever was known of a game belonged to the previous server. */
static void settle(struct client *client, enum server_kind kind, enum phrase news)
{
    client->server_kind = kind;
    client->returning = RETURN_NONE;
    client->is_pending = false;
    dialog_forget_server(&client->dialog);
    TALK_SAY(client, news, server_choice_label(client, client->visit.address));
    if (client->wire.is_older)
        TALK_SAY(client, P_OLDER_SERVER);
}

static bool use_running(struct client *client, struct way way, enum phrase news)
{
    if (!connect_to(client, way))
        return false;
    if (client->server_kind == SERVER_PRIVATE)
        own_server_stop(&client->own);
    settle(client, way.own != NULL ? SERVER_HOSTED : SERVER_OUTSIDE, news);
    return true;
}

/* The server for the LAN that this user already runs, from this window or another. */
static bool use_hosted(struct client *client)
{
    const struct own_server *own = client->own.port != 0 ? &client->own : NULL;
    return use_running(client, (struct way){HOSTED_ADDRESS, own, CONNECT_MS, ANY_SERVER},
                       P_USING_LOCAL);
}

static bool use_local(struct client *client, int needs)
{
    const char *address = host_port_text(&client->options.server, (char[ADDRESS_SIZE]){0});
    return use_running(client, (struct way){address, NULL, CONNECT_MS, needs | LASTING},
                       P_USING_LOCAL) ||
           use_hosted(client);
}

static bool start_own(struct client *client, enum server_kind kind, struct own_server *own)
{
    if (!own_server_start(own, own_addresses[kind],
                          kind == SERVER_HOSTED ? client->options.server.port : 0,
                          &client->problem))
        return false;
    if (connect_to(client, (struct way){own_addresses[kind], own, CONNECT_MS, ANY_SERVER}))
        return true;
    own_server_stop(own);
    return false;
}

static bool use_own(struct client *client, enum server_kind kind, enum phrase news)
{
    struct own_server own = {0};
    if (!start_own(client, kind, &own))
        return false;
    own_server_stop(&client->own);
    client->own = own;
    settle(client, kind, news);
    if (!own.saves)
        TALK_SAY(client, own.why_not[0] != '\0' ? P_GOES_WITHOUT_STORE : P_GOES_WITHOUT_HOME,
                 own.why_not);
    if (kind == SERVER_HOSTED && client->visit.directions.address[0] == '\0')
        TALK_SAY(client, P_NO_NETWORK);
    return true;
}

bool server_choice_by_address(struct client *client, const char *address)
{
    const enum server_kind kind = kind_at(address);
    struct host_port server;
    if (kind != SERVER_OUTSIDE)
        return ((kind == SERVER_HOSTED && use_hosted(client)) || kind == client->server_kind ||
                use_own(client, kind, kind == SERVER_HOSTED ? P_USING_HOSTED : P_CONNECTED)) &&
               (!client->visit.is_fleeting ||
                FAIL(&client->problem, P_SEAT_ELSEWHERE, client->own.why_not));
    if (!use_running(client, (struct way){address, NULL, CONNECT_MS, ANY_SERVER}, P_CONNECTED))
        return false;
    /* A search of the LAN can lead back to the server that we host. */
    if (host_port_parse(address, 0, &server) && server.port == client->own.port &&
        wire_is_local(&client->wire))
        use_hosted(client);
    return true;
}

bool server_choice_default(struct client *client)
{
    return use_local(client, ANY_SERVER) || use_own(client, SERVER_PRIVATE, P_USING_PRIVATE);
}

bool server_choice_for_friends(struct client *client)
{
    return use_local(client, OPEN_TO_LAN) || use_own(client, SERVER_HOSTED, P_USING_HOSTED);
}

bool server_choice_for_request(struct client *client, const struct request *request)
{
    const enum request_type type = request->type;
    if (client->server_kind != SERVER_PRIVATE || client_sight(client).is_in_game)
        return true;
    if (type == REQUEST_TOURNAMENT ||
        (type == REQUEST_CREATE && request->opponent == OPPONENT_HUMAN) ||
        (type == REQUEST_JOIN && !request_has(request, FIELD_GAME)))
        return server_choice_for_friends(client);
    if ((type == REQUEST_JOIN || type == REQUEST_LIST || type == REQUEST_WATCH) &&
        !use_local(client, ANY_SERVER))
        TALK_SAY(client, P_ALONE_HERE);
    return true;
}

bool server_choice_reconnect(struct client *client)
{
    const bool is_ours = client->server_kind != SERVER_OUTSIDE;
    if (connect_to(client,
                   (struct way){client->visit.address,
                                is_ours && client->own.pid != 0 ? &client->own : NULL, RECONNECT_MS,
                                client->visit.is_temporary ? ANY_SERVER : LASTING}))
        return true;
    if (!is_ours)
        return false;
    own_server_stop(&client->own);
    return start_own(client, client->server_kind, &client->own);
}

bool server_choice_look_at(struct client *client, const char *address, struct visit *visit,
                           struct decoded *list)
{
    struct own_server own = {0};
    struct wire wire;
    bool answers =
        open_visit(client, (struct way){address, NULL, LOOK_MS, ANY_SERVER}, &wire, visit);
    /* A store that nobody serves is opened with no port, so that the LAN sees nothing of it. */
    if (!answers && kind_at(address) != SERVER_OUTSIDE)
        answers =
            own_server_start(&own, address, 0, &client->problem) && own.saves &&
            open_visit(client, (struct way){address, &own, CONNECT_MS, ANY_SERVER}, &wire, visit);
    if (answers && list != NULL)
        answers = (wire_call(&wire, &(struct request){.type = REQUEST_LIST}, list) &&
                   list->message.type == MESSAGE_GAMES) ||
                  FAIL(&client->problem, P_NOT_A_SERVER, address);
    wire_close(&wire);
    own_server_stop(&own);
    return answers;
}

const char *server_choice_label(const struct client *client, const char *address)
{
    const enum server_kind kind = kind_at(address);
    if (kind == SERVER_OUTSIDE)
        return address;
    return phrase_text(client_lang(client),
                       kind == SERVER_HOSTED ? P_YOUR_HOSTED_SERVER : P_YOUR_PRIVATE_SERVER);
}
