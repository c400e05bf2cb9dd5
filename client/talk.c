#include "client/talk.h"

#include "common/base/clock.h"

void talk_send(struct client *client, const struct request *request)
{
    client->request = *request;
    /* After a lost connection, a move is sent again only for the revision recorded here. */
    if (!request_has(request, FIELD_REV))
        client->request.rev = client->state.rev;
    client->sent_at = clock_ms();
    client->awaits_reply = true;
    client->asks_quietly = false;
    wire_send(&client->wire, request);
}

void talk_send_text(struct client *client, enum request_type type, enum field field,
                    const char *text)
{
    struct request request;
    request_init(&request, type);
    request_set_text(&request, field, text, &client->problem);
    dialog_asking(&client->dialog, &request);
    talk_send(client, &request);
}

void talk_show_menu(struct client *client)
{
    if (!client->dialog.full_screen)
        render_menu(&client->said, client->dialog.look.lang, true);
}

void talk_say_problem(struct client *client)
{
    const size_t start = client->said.size;
    const char first = phrase_text(client->dialog.look.lang, client->problem.phrase)[0];
    problem_say_line(&client->said, client->dialog.look.lang, &client->problem);
    /* The phrase may be worded to follow "inarow: ", but here it begins a sentence. */
    if (first >= 'a' && first <= 'z')
        client->said.data[start] = (char)(first - 'a' + 'A');
}

bool talk_ask_once(const struct host_port *server, int interrupt, int timeout_ms,
                   enum request_type type, enum message_type expected, struct decoded *reply,
                   struct problem *problem)
{
    struct wire wire = {.fd = -1, .interrupt = interrupt};
    struct request request;
    char address[ADDRESS_SIZE];
    request_init(&request, type);
    if (!wire_open(&wire, server, timeout_ms, problem))
        return false;
    const bool answered = wire_call(&wire, &request, reply) && reply->message.type == expected;
    wire_close(&wire);
    if (!answered)
        return FAIL(problem, P_NOT_A_SERVER, host_port_text(server, address));
    return true;
}
