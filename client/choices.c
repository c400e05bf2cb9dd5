/* Games for the user to pick from by number, on this server or across the LAN. */
#include "client/client.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/utf8.h"

enum { LIST_MS = 1500 };

static bool is_present_server(const struct client *client, const struct host_port *server)
{
    return client->wire.fd >= 0 && server->port == client->server.port &&
           strcmp(server->host, client->server.host) == 0;
}

/* Frees `label`. */
static void add(struct client *client, const struct host_port *server, const char *word,
                const char *code, struct buffer *label)
{
    if (client->choice_count < PAGE_GAMES) {
        struct choice *choice = &client->choices[client->choice_count++];
        choice->server = *server;
        (void)snprintf(choice->words, sizeof choice->words, "%s %s", word, code);
        utf8_clean(choice->label, sizeof choice->label, buffer_text(label));
    }
    buffer_free(label);
}

/* Returns how many of the games are waiting. A script is offered only those, so that its numbers
 * keep their meaning. */
static int add_page(struct client *client, const struct host_port *server, const struct page *page)
{
    const enum lang lang = client->dialog.look.lang;
    int waiting = 0;
    for (int i = 0; i < page->tournament_count; i++) {
        struct buffer label = {0};
        render_tournament(&label, lang, page->tournaments[i].code, &page->tournaments[i].terms);
        buffer_set_size(&label, label.size - strlen("\n"));
        add(client, server, "join", page->tournaments[i].code, &label);
    }
    for (const struct summary *game = page->games; game < page->games + page->count; game++) {
        const bool waits = game->status == STATUS_WAITING, is_over = game->status == STATUS_OVER;
        struct buffer label = {0};
        waiting += waits;
        if (!waits && !client->on_terminal)
            continue;
        if (!is_over)
            SAY(&label, lang, waits ? P_CHOICE_JOIN : P_CHOICE_WATCH, game->code);
        render_game_line(&label, lang, game);
        add(client, server, waits ? "join" : is_over ? "replay" : "watch", game->code, &label);
    }
    return waiting;
}

static void ask(struct client *client, enum phrase title)
{
    client->asking = ASKING_CHOICE;
    client->choice_title = title;
    dialog_interrupt(&client->dialog);
    for (int i = 0; i < client->choice_count; i++)
        DIALOG_DRAW(&client->dialog, P_NUMBERED, NUM(i + 1), client->choices[i].label);
}

/* Puts a newer page of the list in the place of the present server's choices. */
static void refresh(struct client *client, const struct page *page)
{
    int kept = 0;
    for (int i = 0; i < client->choice_count; i++)
        if (!is_present_server(client, &client->choices[i].server))
            client->choices[kept++] = client->choices[i];
    client->choice_count = kept;
    add_page(client, &client->server, page);
}

bool choices_offer(struct client *client, const struct message *message)
{
    const struct page *page = message->page;
    if (message->asked == NULL) {
        /* Printed numbers cannot change, so only the full screen's list is live. */
        if (client->full_screen && client->asking == ASKING_CHOICE &&
            client->choice_title == P_WHICH_GAME)
            refresh(client, page);
        return false;
    }
    const bool is_history = message->asked->type == REQUEST_HISTORY && page->count > 0 &&
                            !dialog_is_in_game(&client->dialog);
    /* Waiting games are listed first, so if the last one waits, all do. The plain face then leaves
     * the list to the dialog. */
    const bool all_wait = page->count == 0 || page->games[page->count - 1].status == STATUS_WAITING;
    if ((!is_history && client->dialog.pending.kind != PENDING_GAMES) || !client->on_terminal ||
        (all_wait && !client->full_screen))
        return false;
    dialog_drop_pending(&client->dialog);
    client->choice_count = 0;
    add_page(client, &client->server, page);
    ask(client, is_history ? P_WHICH_REPLAY : P_WHICH_GAME);
    return true;
}

/* Whether the server could be asked for its games. */
static bool add_from_server(struct client *client, const struct lan_server *server)
{
    struct decoded reply;
    char address[ADDRESS_SIZE];
    if (!wire_ask_once(&server->address, client->wire.interrupt, LIST_MS, REQUEST_LIST,
                       MESSAGE_GAMES, &reply, &client->problem))
        return false;
    const int waiting = add_page(client, &server->address, reply.message.page);
    TALK_SAY(client, P_LAN_SERVER, server->self.name, host_port_text(&server->address, address),
             NUM(waiting));
    return true;
}

bool choices_search_lan(struct client *client)
{
    struct lan_server servers[LAN_SERVERS_MAX];
    const size_t found = lan_search(servers);
    size_t reached = 0;
    client->choice_count = 0;
    for (size_t i = 0; i < found; i++)
        if (add_from_server(client, &servers[i]))
            servers[reached++] = servers[i];
    if (reached == 0)
        return found > 0 ? false : FAIL(&client->problem, P_LAN_NONE);

    const bool no_games = client->choice_count == 0;
    for (const struct lan_server *server = servers; server < servers + reached; server++) {
        char key[ADDRESS_SIZE];
        struct buffer label = {0};
        if (server_choice_offer_seat(client, host_port_text(&server->address, key))) {
            client->next_words = "lan";
            return client->wire.fd >= 0 || server_choice_by_address(client, &server->address);
        }
        if (no_games) {
            SAY(&label, client->dialog.look.lang, P_LAN_NO_GAME, server->self.name);
            add(client, &server->address, "menu", "", &label);
        }
    }
    /* Someone who came to play is not made a watcher without being asked. */
    if (client->choice_count == 1 && strncmp(client->choices[0].words, "watch", 5) != 0)
        return choices_take(client, 0);
    ask(client, P_WHICH_GAME);
    return client->wire.fd >= 0 || server_choice_by_address(client, &client->choices[0].server);
}

bool choices_take(struct client *client, int index)
{
    const struct choice *choice = &client->choices[index];
    client->next_words = choice->words;
    return is_present_server(client, &choice->server) ||
           server_choice_by_address(client, &choice->server);
}
