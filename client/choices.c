/* Games to pick from by number: the user's own, this server's, or those across the LAN. */
#include "client/client.h"

#include <string.h>

#include "common/base/utf8.h"

static bool is_present_server(const struct client *client, const char *address)
{
    return *address == '\0' || (client->wire.fd >= 0 && !client->visit.is_fleeting &&
                                strcmp(address, client->visit.address) == 0);
}

/* Frees `label`. */
static void add_words(struct client *client, const char *address, const char *typed,
                      struct buffer *label)
{
    if (client->choice_count < PAGE_GAMES) {
        struct choice *choice = &client->choices[client->choice_count++];
        (void)snprintf(choice->address, sizeof choice->address, "%s", address);
        (void)snprintf(choice->words, sizeof choice->words, "%s", typed);
        utf8_clean(choice->label, sizeof choice->label, buffer_text(label));
    }
    buffer_free(label);
}

/* A game that is offered already, as the user's own, is not offered again. */
static void add(struct client *client, const char *address, const char *word, const char *code,
                struct buffer *label)
{
    char typed[WORDS_SIZE];
    bool is_new = true;
    (void)snprintf(typed, sizeof typed, "%s %s", word, code);
    for (int i = 0; i < client->choice_count; i++)
        is_new &= *code == '\0' ||
                  strncmp(strchr(client->choices[i].words, ' ') + 1, code, CODE_LENGTH) != 0;
    if (is_new)
        add_words(client, address, typed, label);
    buffer_free(label);
}

/* Which of the user's own games a list has. */
enum own_rows { OWN_ALL, OWN_NEWS, OWN_TO_PLAY };

/* Returns whether any of them wants the user, and is not open in another window already. */
static bool add_own(struct client *client, const char *address, const struct mine *mine,
                    enum own_rows which)
{
    struct own_row row;
    bool wants_user = false;
    for (int index = 0; own_games_next(mine, &index, client_lang(client), &row);) {
        struct buffer label = {0};
        /* A game that another window is hosting is one to join. */
        if ((which == OWN_NEWS && !row.is_news) ||
            (which == OWN_TO_PLAY && (row.is_over || (row.is_waiting && row.is_in_use))))
            continue;
        buffer_add_text(&label, row.label);
        if (*address != '\0')
            SAY(&label, client_lang(client), P_ON_SERVER, server_choice_label(client, address));
        add_words(client, address, row.words, &label);
        wants_user |= !row.is_in_use;
    }
    return wants_user;
}

static bool add_own_elsewhere(struct client *client, enum own_rows which)
{
    struct known_servers known = {0}, stores = {0};
    struct visit visit;
    bool wants_user = false;
    keys_list_servers(client, &known);
    old_seats_list_servers(client, &known);
    saved_add_server(&stores, client->visit.store);
    for (int i = 0; i < known.count; i++) {
        const char *address = known.addresses[i];
        const int seen = stores.count;
        /* To go to the private server would stop the one on which friends are playing. */
        if (is_present_server(client, address) ||
            (client->own.port != 0 && strcmp(address, PRIVATE_ADDRESS) == 0))
            continue;
        if (!server_choice_look_at(client, address, &visit, NULL)) {
            TALK_SAY(client, P_GAMES_OUT_OF_REACH, server_choice_label(client, address));
            continue;
        }
        /* One store may answer at two addresses. */
        saved_add_server(&stores, visit.store);
        if (stores.count > seen)
            wants_user |= add_own(client, address, &visit.mine, which);
    }
    client->has_games_elsewhere = wants_user;
    return wants_user;
}

/* Returns how many of the games are waiting. A script is offered only those, so that its numbers
 * keep their meaning. */
static int add_page(struct client *client, const char *server, const struct page *page)
{
    const enum lang lang = client_lang(client);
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
    if (title == P_YOUR_GAMES)
        DIALOG_DRAW(&client->dialog, title);
    for (int i = 0; i < client->choice_count; i++)
        DIALOG_DRAW(&client->dialog, P_NUMBERED, NUM(i + 1), client->choices[i].label);
}

/* Puts a newer page of the list in the place of the present server's choices. */
static void refresh(struct client *client, const struct page *page)
{
    int kept = 0;
    for (int i = 0; i < client->choice_count; i++)
        if (!is_present_server(client, client->choices[i].address) ||
            strncmp(client->choices[i].words, "resume", strlen("resume")) == 0)
            client->choices[kept++] = client->choices[i];
    client->choice_count = kept;
    add_page(client, "", page);
}

void choices_offer_own(struct client *client, bool everywhere)
{
    const bool here = add_own(client, "", &client->visit.mine, OWN_NEWS);
    if ((everywhere && add_own_elsewhere(client, OWN_NEWS)) || here)
        ask(client, P_YOUR_GAMES);
}

static bool offer_all_own(struct client *client, const struct mine *mine)
{
    client->choice_count = 0;
    add_own(client, "", mine, OWN_ALL);
    add_own_elsewhere(client, OWN_ALL);
    if (client->choice_count == 0)
        return false;
    dialog_note_own_games(&client->dialog, mine);
    ask(client, P_YOUR_GAMES);
    return true;
}

bool choices_offer(struct client *client, const struct message *message)
{
    if (!client->on_terminal)
        return false;
    if (message->type == MESSAGE_MINE)
        return message->asked != NULL && offer_all_own(client, message->mine);
    const struct page *page = message->page;
    if (message->asked == NULL) {
        /* Printed numbers cannot change, so only the full screen's list is live. */
        if (client->full_screen && client->asking == ASKING_CHOICE &&
            client->choice_title == P_WHICH_GAME)
            refresh(client, page);
        return false;
    }
    const bool is_history = message->asked->type == REQUEST_HISTORY && page->count > 0 &&
                            !client_sight(client).is_in_game;
    /* Waiting games are listed first, so if the last one waits, all do. The plain face then leaves
     * the list to the dialog. */
    const bool all_wait = page->count == 0 || page->games[page->count - 1].status == STATUS_WAITING;
    if ((!is_history && !client_sight(client).is_finding_game) ||
        (all_wait && !client->full_screen))
        return false;
    dialog_drop_pending(&client->dialog);
    client->choice_count = 0;
    add_page(client, "", page);
    ask(client, is_history ? P_WHICH_REPLAY : P_WHICH_GAME);
    return true;
}

/* Whether the server could be asked for its games. */
static bool add_from_server(struct client *client, const struct lan_server *server)
{
    struct decoded list;
    struct visit visit;
    const char *address = host_port_text(&server->address, (char[ADDRESS_SIZE]){0});
    if (!server_choice_look_at(client, address, &visit, &list))
        return false;
    add_own(client, address, &visit.mine, OWN_TO_PLAY);
    const int waiting = add_page(client, address, list.message.page);
    TALK_SAY(client, P_LAN_SERVER, server->self.name, address, NUM(waiting));
    return true;
}

bool choices_search_lan(struct client *client)
{
    struct lan_server servers[SERVERS_MAX];
    const size_t found = lan_search(servers);
    size_t reached = 0;
    client->choice_count = 0;
    for (size_t i = 0; i < found; i++)
        if (add_from_server(client, &servers[i]))
            servers[reached++] = servers[i];
    if (reached == 0)
        return found > 0 ? false : FAIL(&client->problem, P_LAN_NONE);

    const bool no_games = client->choice_count == 0;
    for (const struct lan_server *server = servers; no_games && server < servers + reached;
         server++) {
        struct buffer label = {0};
        SAY(&label, client_lang(client), P_LAN_NO_GAME, server->self.name);
        add(client, host_port_text(&server->address, (char[ADDRESS_SIZE]){0}), "menu", "", &label);
    }
    /* Someone who came to play is not made a watcher without being asked. */
    if (client->choice_count == 1 && strncmp(client->choices[0].words, "watch", 5) != 0)
        return choices_take(client, 0);
    ask(client, P_WHICH_GAME);
    return client->wire.fd >= 0 || server_choice_by_address(client, client->choices[0].address);
}

bool choices_take(struct client *client, int index)
{
    const struct choice *choice = &client->choices[index];
    client->next_words = choice->words;
    if (is_present_server(client, choice->address))
        return true;
    talk_of_seat_left(client, client->server_kind == SERVER_PRIVATE);
    return server_choice_by_address(client, choice->address);
}
