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

#include <stdio.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/memory.h"

enum { CONNECT_MS = 5000, RECONNECT_MS = 1500 };

static const char *const own_keys[] = {
    [SERVER_OUTSIDE] = "", [SERVER_PRIVATE] = "@private", [SERVER_HOSTED] = "@hosted", NULL};

/* What a server must be, to be used. */
enum { ANY_SERVER = 0, LASTING = 1, OPEN_TO_LAN = 2 };

static const struct host_port no_address;

/* Gives the language and the name, and follows the list. */
static bool introduce(struct client *client, struct wire *wire)
{
    struct request requests[] = {
        {REQUEST_LANG, .given = FIELD_BIT(FIELD_LANG), .lang = client->dialog.look.lang},
        {REQUEST_NAME, .given = FIELD_BIT(FIELD_NAME)},
        {REQUEST_LIST, .given = FIELD_BIT(FIELD_FOLLOW), .follow = true}};
    const bool wanted[] = {true, client->name[0] != '\0', client->on_terminal};
    struct decoded reply;
    memcpy(requests[1].name, client->name, NAME_SIZE);
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        if (wanted[i] && !wire_call(wire, &requests[i], &reply))
            return false;
    return true;
}

static bool suits(const struct message *reply, int needs)
{
    return reply->type == MESSAGE_STATS && !((needs & LASTING) != 0 && reply->stats.is_temporary) &&
           !((needs & OPEN_TO_LAN) != 0 && reply->stats.address == NULL);
}

/* Through the socket file, or to the address if `file` is empty. */
static bool connect_to(struct client *client, const struct host_port *server, const char *file,
                       int timeout_ms, int needs)
{
    struct wire wire = {.fd = -1, .interrupt = client->wire.interrupt};
    struct decoded reply;
    char text[ADDRESS_SIZE];
    (void)snprintf(wire.file, sizeof wire.file, "%s", file);
    if (!wire_open(&wire, server, timeout_ms, &client->problem))
        return false;
    if (!introduce(client, &wire) ||
        !wire_call(&wire, &(struct request){.type = REQUEST_STATS}, &reply) ||
        !suits(&reply.message, needs)) {
        wire_close(&wire);
        return FAIL(&client->problem, P_NOT_A_SERVER,
                    *file != '\0' ? file : host_port_text(server, text));
    }
    wire_close(&client->wire);
    client->wire = wire;
    client->server = *server;
    client->server_is_temporary = reply.message.stats.is_temporary;
    client_put_off_check(client);
    client->directions = directions_in(&reply.message);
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

static void settle_on_running(struct client *client, enum phrase news)
{
    char key[ADDRESS_SIZE];
    if (client->server_kind == SERVER_PRIVATE)
        own_server_stop(&client->own);
    const bool ours = client->own.pid != 0 && strcmp(client->wire.file, client->own.socket) == 0;
    client->server_kind = ours ? SERVER_HOSTED : SERVER_OUTSIDE;
    forget_previous_server(client);
    TALK_SAY(client, news, server_choice_name(client, key));
    if (client->wire.is_older)
        TALK_SAY(client, P_OLDER_SERVER);
}

/* The server for the LAN that this user already runs, from this window or another. */
static bool use_hosted(struct client *client)
{
    char file[PATH_MAX];
    if (client->own.port != 0)
        memcpy(file, client->own.socket, sizeof file);
    else if (!own_server_hosted_socket(file))
        return false;
    if (!connect_to(client, &no_address, file, CONNECT_MS, ANY_SERVER))
        return false;
    settle_on_running(client, P_USING_LOCAL);
    return true;
}

static bool use_local(struct client *client, int needs)
{
    if (!connect_to(client, &client->options.server, "", CONNECT_MS, needs | LASTING))
        return use_hosted(client);
    settle_on_running(client, P_USING_LOCAL);
    return true;
}

static bool start_own(struct client *client, enum server_kind kind, struct own_server *own)
{
    if (!own_server_start(own, kind == SERVER_HOSTED ? client->options.server.port : 0,
                          &client->problem))
        return false;
    if (connect_to(client, &no_address, own->socket, CONNECT_MS, ANY_SERVER))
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
    if (!connect_to(client, server, "", CONNECT_MS, ANY_SERVER))
        return false;
    /* A search of the LAN can lead back to the server that we host. */
    if (server->port != client->own.port || !wire_is_local(&client->wire) || !use_hosted(client))
        settle_on_running(client, P_CONNECTED);
    return true;
}

bool server_choice_default(struct client *client)
{
    return use_local(client, ANY_SERVER) || use_own(client, SERVER_PRIVATE);
}

bool server_choice_for_friends(struct client *client)
{
    return use_local(client, OPEN_TO_LAN) || use_own(client, SERVER_HOSTED);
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
        !use_local(client, ANY_SERVER))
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
        return (kind == SERVER_HOSTED && use_hosted(client)) || use_own(client, kind);
    return host_port_parse(key, 0, &server) ? server_choice_by_address(client, &server)
                                            : FAIL(&client->problem, P_BAD_ADDRESS, key);
}

bool server_choice_reconnect(struct client *client)
{
    if (connect_to(client, &client->server, client->wire.file, RECONNECT_MS,
                   client->server_is_temporary ? ANY_SERVER : LASTING))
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
    const bool is_outside = client->server_kind == SERVER_OUTSIDE;
    if (is_outside && client->wire.file[0] == '\0')
        return host_port_text(&client->server, key);
    (void)snprintf(key, ADDRESS_SIZE, "%s",
                   own_keys[is_outside ? SERVER_HOSTED : client->server_kind]);
    return key;
}

const char *server_choice_label(enum lang lang, const char *key)
{
    const enum server_kind kind = names_find(own_keys, key);
    if (own_keys[kind] == NULL)
        return key;
    return phrase_text(lang, kind == SERVER_HOSTED ? P_YOUR_HOSTED_SERVER : P_YOUR_PRIVATE_SERVER);
}

const char *server_choice_name(const struct client *client, char space[ADDRESS_SIZE])
{
    return server_choice_label(client->dialog.look.lang, server_choice_key(client, space));
}
