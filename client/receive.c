/* What the client does with the server's messages, and when they stop coming. */
#include <stdio.h>
#include <string.h>

#include "client/choices.h"
#include "client/files.h"
#include "client/server_choice.h"
#include "client/talk.h"
#include "common/base/clock.h"
#include "common/base/number.h"

enum {
    RETRY_MS_MIN = 100,
    RETRY_MS_MAX = 4000,
    MESSAGES_A_TURN = 64,
};

static void forget_seat(struct client *client)
{
    client->token[0] = '\0';
    saved_seat_release(&client->seat, false);
}

/* A state names only the last move, so after any gap the whole list must be asked for. */
static void remember_moves(struct client *client, const struct state *state)
{
    const int ply = state->game.ply;
    if (client->returning || strcmp(state->game.code, client->state.game.code) != 0)
        client->move_count = 0;
    if (ply == client->move_count + 1 && state->last != CELL_NONE)
        client->moves[client->move_count++] = (uint16_t)state->last;
    client->move_count = ply <= client->move_count ? ply : 0;
    client->wants_moves = client->move_count < ply && client->dialog.full_screen;
}

static void ask_for_moves(struct client *client)
{
    struct request request;
    request_init(&request, REQUEST_RECORD);
    talk_send(client, &request);
    client->asks_quietly = true;
    client->wants_moves = false;
}

static void remember_state(struct client *client, const struct message *message)
{
    const struct summary *game = &message->state->game;
    char key[ADDRESS_SIZE];
    client->instead = NULL;
    remember_moves(client, message->state);
    client->state = *message->state;
    client->state_at = clock_ms();
    if (message->id != NULL && client->request.type == REQUEST_MOVE &&
        message->state->last != CELL_NONE)
        client->pointed = rules_place(&game->settings.rules, message->state->last);
    if (message->token != NULL)
        (void)snprintf(client->token, sizeof client->token, "%s", message->token);
    if (message->you == MARK_NONE)
        forget_seat(client);
    else if (game->status == STATUS_OVER)
        saved_seat_release(&client->seat, false);
    else if (client->on_terminal &&
             (client->seat.fd < 0 || strcmp(client->seat.code, game->code) != 0))
        saved_seat_write(&client->seat, server_choice_key(client, key), game->code, client->token);
}

static void remember_ok(struct client *client)
{
    const enum request_type type = client->request.type;
    const enum offer offer = names_find(offer_names, request_forms[type].name);
    if (offer != OFFER_NONE || type == REQUEST_DECLINE) {
        client->state.offer = offer;
        client->state.offer_from = client->dialog.look.you;
    }
    if (type == REQUEST_LANG && client->on_terminal)
        saved_preference_write("lang", lang_names[client->request.lang]);
    if (type != REQUEST_NAME)
        return;
    (void)snprintf(client->name, sizeof client->name, "%s", client->request.name);
    if (client->dialog.look.you != MARK_NONE)
        memcpy(client->state.game.players[client->dialog.look.you].name, client->name, NAME_SIZE);
    if (client->on_terminal)
        saved_preference_write("name", client->name);
}

/* Keeps what the full screen draws up to date. */
static void remember(struct client *client, const struct message *message)
{
    const enum message_type type = message->type;
    if (type == MESSAGE_STATE) {
        remember_state(client, message);
    } else if (type == MESSAGE_OK) {
        remember_ok(client);
    } else if (type == MESSAGE_HINT) {
        client->pointed = message->hint.place;
    } else if (type == MESSAGE_BYE) {
        client->finished = true;
    } else if (type == MESSAGE_PRESENCE) {
        client->state.game.players[message->presence.seat] = *message->presence.who;
    } else if (type == MESSAGE_OFFER) {
        client->state.offer =
            message->offer.status == OFFER_OPEN ? message->offer.offer : OFFER_NONE;
        client->state.offer_from = message->offer.from;
    }
}

/* A move goes again only for the revision that it was meant for, so it is never played twice. */
static void finish_return(struct client *client, bool seated)
{
    struct request request = client->unanswered;
    client->returning = false;
    client->unanswered.type = REQUEST_NONE;
    const bool repeatable = request.type == REQUEST_QUIT || request.type == REQUEST_LEAVE ||
                            request.type == REQUEST_RESIGN;
    const bool is_turn = request.type == REQUEST_MOVE || request.type == REQUEST_CHOOSE;
    if (request.type == REQUEST_NONE || (is_turn && (!seated || request.rev != client->state.rev)))
        return;
    if (is_turn)
        request_give(&request, FIELD_REV);
    if (is_turn || repeatable) {
        dialog_asking(&client->dialog, &request);
        talk_send(client, &request);
    } else {
        TALK_SAY(client, P_MAYBE_NOT_DONE);
    }
}

/* Whether the games are offered as choices, and so are not for the dialog to show. Line by line,
 * the dialog's own way will do unless there is a game to watch; those come last. */
static bool offer_games(struct client *client, const struct message *message)
{
    struct dialog *dialog = &client->dialog;
    const struct page *page = message->page;
    if (message->id == NULL) {
        /* Printed numbers cannot change, so only the full screen's list is live. */
        if (dialog->full_screen && client->asking == ASKING_CHOICE &&
            client->choice_title == P_WHICH_GAME)
            choices_refresh(client, page);
        return false;
    }
    const bool can_watch = page->count > 0 && page->games[page->count - 1].status != STATUS_WAITING;
    const bool is_history = dialog->asked == REQUEST_HISTORY;
    if (!(dialog->full_screen || (client->on_terminal && can_watch)) ||
        (is_history && (page->count == 0 || dialog_is_in_game(dialog))) ||
        !dialog_hands_over_list(dialog, message))
        return false;
    choices_ask(client, page, is_history ? P_WHICH_REPLAY : P_WHICH_GAME);
    return true;
}

static void show(struct client *client, const struct message *message)
{
    struct dialog *dialog = &client->dialog;
    if (message->type == MESSAGE_GAMES && offer_games(client, message))
        return;
    if (dialog->full_screen && dialog->asked == REQUEST_CHAT && message->type == MESSAGE_OK) {
        TALK_SAY(client, P_YOU_SAY, client->request.text);
        return;
    }
    const bool was_waiting = dialog->status == STATUS_WAITING,
               reachable = client->directions.address[0] != '\0';
    dialog_show(dialog, message, &client->directions, &client->said);
    if (!was_waiting && dialog->status == STATUS_WAITING && client->server_kind == SERVER_HOSTED &&
        reachable && !request_has(&client->request, FIELD_PRIVATE))
        TALK_SAY(client, P_FRIEND_LAN);
}

static void go_on(struct client *client)
{
    struct request next;
    const enum dialog_step step = dialog_continues(&client->dialog, &next, &client->said);
    if (step == DIALOG_SEND)
        talk_send(client, &next);
    if (step == DIALOG_SAVE)
        files_save(client, false);
}

static void receive(struct client *client, const struct message *message)
{
    const bool is_reply = message->id != NULL && client->awaits_reply;
    const bool turned_away = is_reply && client->returning && message->type == MESSAGE_ERROR;
    if (is_reply)
        client->awaits_reply = false;
    if (is_reply && client->asks_quietly) {
        if (message->type == MESSAGE_RECORD) {
            memcpy(client->moves, message->record->moves, sizeof client->moves);
            client->move_count = message->record->game.ply;
        }
        return;
    }
    if (turned_away)
        dialog_forget_game(&client->dialog);
    if (turned_away && message->error.code != ERROR_BAD_TOKEN)
        saved_seat_release(&client->seat, true);
    remember(client, message);
    show(client, message);
    if (client->dialog.status == STATUS_NONE && !client->awaits_reply)
        forget_seat(client);
    if (client->asking == ASKING_QUIT && client->dialog.status != STATUS_PLAYING)
        client->asking = ASKING_NOTHING;

    if (is_reply && client->returning)
        finish_return(client, !turned_away);
    else if (is_reply)
        go_on(client);
    if (turned_away && !client->awaits_reply)
        client_go_on_without_seat(client);
    if (client->wants_moves && !client->awaits_reply && client->dialog.status != STATUS_NONE)
        ask_for_moves(client);
}

/* Waiting as long again as it has been down doubles the wait each time. */
static void retry_later(struct client *client)
{
    client->retry_at =
        clock_ms() + number_clamp(clock_ms() - client->lost_at, RETRY_MS_MIN, RETRY_MS_MAX);
}

static void lose_connection(struct client *client)
{
    wire_close(&client->wire);
    if (client->awaits_reply && !client->returning && !client->asks_quietly)
        client->unanswered = client->request;
    client->awaits_reply = false;
    /* A server that breaks every new connection must not look like one that keeps coming back. */
    if (clock_ms() - client->retry_at > RETRY_MS_MAX)
        client->lost_at = clock_ms();
    retry_later(client);
    TALK_SAY(client, P_LOST);
}

static void reconnect(struct client *client)
{
    char address[ADDRESS_SIZE];
    if (!client->on_terminal && clock_ms() - client->lost_at > client->options.patience_ms) {
        client->finished = client->failed = true;
        (void)FAIL(&client->problem, P_GIVING_UP, host_port_text(&client->server, address));
    } else if (!server_choice_reconnect(client)) {
        retry_later(client);
    } else {
        TALK_SAY(client, P_BACK);
        client->returning = true;
        if (client->token[0] != '\0')
            talk_send_text(client, REQUEST_RESUME, FIELD_TOKEN, client->token);
        else if (client->dialog.status != STATUS_NONE)
            talk_send_text(client, REQUEST_WATCH, FIELD_GAME, client->dialog.code);
        else
            finish_return(client, false);
    }
}

/* Silence alone proves nothing: the computer, or the other player, may be thinking. */
static void check_silent_server(struct client *client)
{
    char address[ADDRESS_SIZE];
    if (client->on_terminal || clock_ms() < client->check_at)
        return;
    if (wire_is_frozen(&client->wire, &client->server,
                       client->options.patience_ms - client->options.patience_ms / 3)) {
        client->finished = client->failed = true;
        (void)FAIL(&client->problem, P_SERVER_FROZEN, host_port_text(&client->server, address),
                   NUM(client->options.patience_ms / 1000));
    }
    client->check_at = clock_ms() + client->options.patience_ms / 3;
}

void client_work(struct client *client)
{
    if (client->wire.fd < 0 && clock_ms() >= client->retry_at)
        reconnect(client);
    struct decoded decoded;
    for (int i = 0; i < MESSAGES_A_TURN && client->wire.fd >= 0 && !client->finished; i++) {
        const enum wire_result result = wire_read(&client->wire, &decoded);
        if (result == WIRE_EMPTY) {
            check_silent_server(client);
            return;
        }
        client->check_at = clock_ms() + client->options.patience_ms / 3;
        if (result == WIRE_BROKEN)
            lose_connection(client);
        else
            receive(client, &decoded.message);
    }
}
