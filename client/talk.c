/* What goes out: requests to the server, and sentences to the user. */
#include <string.h>

#include "client/client.h"

void talk_say_problem(struct client *client)
{
    const size_t start = client->said.size;
    const char first = phrase_text(client_lang(client), client->problem.phrase)[0];
    problem_say_line(&client->said, client_lang(client), &client->problem);
    /* The phrase may be worded to follow "inarow: ", but here it begins a sentence. */
    if (first >= 'a' && first <= 'z')
        client->said.data[start] = (char)(first - 'a' + 'A');
}

bool talk_of_seat_left(struct client *client, bool server_stops)
{
    const struct sight sight = client_sight(client);
    client->output.holds_server = server_stops;
    dialog_interrupt(&client->dialog);
    if (!sight.is_in_game || sight.you == MARK_NONE)
        return false;
    if (client->visit.is_fleeting && server_stops) {
        TALK_SAY(client, P_SEAT_GONE);
        return false;
    }
    dialog_say_if_away(&client->dialog, false);
    return true;
}

void talk_send(struct client *client, const struct request *request)
{
    client->request = *request;
    /* After a lost connection, a move is sent again only for the revision recorded here. */
    if (!request_has(request, FIELD_REV))
        client->request.rev = client->game.rev;
    client->sent_at = clock_ms();
    client->is_pending = true;
    /* This is noted first, because the reply may never come. */
    if (request_takes_place(request->type))
        keys_keep(client, &client->visit, KEY_HAS_GAMES);
    wire_send(&client->wire, request);
}

void talk_send_aside(struct client *client, enum request_type type, int32_t id)
{
    wire_send(&client->wire,
              &(struct request){.type = type, .id = {.kind = ID_NUMBER, .number = id}});
}

void talk_return(struct client *client, enum returning how)
{
    const struct sight sight = client_sight(client);
    struct request request = {.type = how == RETURN_TO_WATCH ? REQUEST_WATCH : REQUEST_RESUME};
    const bool by_tournament =
        sight.status == STATUS_NONE || (how == RETURN_TO_ANY_SEAT && *sight.tournament != '\0');
    request_set_code(&request, by_tournament ? sight.tournament : client->game.game.code);
    if (how == RETURN_TO_SEAT)
        request_set_number(&request, FIELD_SEAT, sight.you == MARK_X ? SEAT_X : SEAT_O);
    client->sent_at = clock_ms();
    client->returning = how;
    wire_send(&client->wire, &request);
}
