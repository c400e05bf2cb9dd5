/* What the client does with the server's messages, and when they stop coming. */
#include <stdio.h>
#include <string.h>

#include "client/client.h"
#include "common/base/clock.h"
#include "common/base/number.h"

enum { RETRY_MS_MIN = 100, RETRY_MS_MAX = 4000, MESSAGES_A_TURN = 64, TABLE_ROWS = 8 };

static void forget_seat(struct client *client)
{
    client->token[0] = '\0';
    saved_seat_release(&client->seat, false);
}

/* A state names only the last move, so after any gap the whole list must be asked for. */
static void remember_moves(struct client *client, const struct state *state)
{
    const int ply = state->game.ply;
    if (strcmp(state->game.code, client->state.game.code) != 0)
        client->move_count = 0;
    if (ply == client->move_count + 1 && state->last != CELL_NONE)
        client->moves[client->move_count++] = (uint16_t)state->last;
    client->move_count = ply <= client->move_count ? ply : 0;
    if (client->move_count < ply && client->full_screen)
        wire_send(&client->wire, &(struct request){.type = REQUEST_RECORD,
                                                   .id = {.kind = ID_NUMBER, .number = ID_MOVES}});
}

static void remember_state(struct client *client, const struct message *message)
{
    const struct summary *game = &message->state->game;
    char key[ADDRESS_SIZE];
    client->next_words = NULL;
    remember_moves(client, message->state);
    client->state = *message->state;
    client->state_at = clock_ms();
    if (message->asked != NULL && message->asked->type == REQUEST_MOVE &&
        message->state->last != CELL_NONE)
        client->pointed = rules_place(&game->settings.rules, message->state->last);
    if (client->on_terminal && message->asked != NULL &&
        message->asked->opponent == OPPONENT_COMPUTER)
        saved_last_game_write(client, &game->settings);
    if (client->on_terminal && message->prospects.beaten != STRENGTH_NONE)
        saved_best_beaten(&game->settings.rules, message->prospects.beaten);
    if (message->token != NULL)
        (void)snprintf(client->token, sizeof client->token, "%s", message->token);
    if (message->you == MARK_NONE)
        forget_seat(client);
    else if (game->status == STATUS_OVER)
        saved_seat_release(&client->seat, false);
    else if (client->on_terminal &&
             (client->seat.fd < 0 || strcmp(client->seat.code, game->code) != 0))
        saved_seat_write(&client->seat, server_choice_key(client, key), game->code, client->token,
                         game->tournament);
}

/* An organiser's token is kept in a file as a seat's is, so the next start offers it in the same
 * way. If that start resumed one of the tournament's games instead, or the offer was declined, the
 * file is picked up here. */
static void remember_standings(struct client *client, const struct message *message)
{
    const struct standings *standings = message->standings;
    struct saved_seat *organised = &client->organised;
    char key[ADDRESS_SIZE];
    if (strcmp(standings->code, client->dialog.tournament) == 0 && client->on_terminal) {
        buffer_free(&client->table);
        render_standings(&client->table, client->dialog.look.lang, standings, message->own->row,
                         TABLE_ROWS);
    }
    server_choice_key(client, key);
    if (client->on_terminal && message->token != NULL && message->own->is_organiser) {
        saved_seat_release(organised, strcmp(organised->code, standings->code) != 0);
        saved_seat_write(organised, key, standings->code, message->token, "");
    } else if (client->on_terminal && message->asked != NULL && organised->fd < 0) {
        saved_seat_find(organised, key, standings->code);
    }
    /* The end may come while the organiser is at some other game, and follows no table. */
    if (standings->stage == STAGE_OVER && strcmp(organised->code, standings->code) == 0)
        saved_seat_release(organised, false);
}

static void remember_ok(struct client *client, const struct request *asked)
{
    if (asked->type == REQUEST_NAME)
        memcpy(client->name, asked->name, NAME_SIZE);
    if (client->on_terminal && asked->type == REQUEST_NAME)
        saved_preference_write("name", asked->name);
    if (client->on_terminal && asked->type == REQUEST_LANG)
        saved_preference_write("lang", lang_names[asked->lang]);
}

static void show(struct client *client, const struct message *message)
{
    struct dialog *dialog = &client->dialog;
    const bool is_ok = message->type == MESSAGE_OK && message->asked != NULL;
    if (message->type == MESSAGE_STATE)
        remember_state(client, message);
    if (message->type == MESSAGE_HINT)
        client->pointed = message->hint.place;
    if (message->type == MESSAGE_PRESENCE && client->state.paused) {
        client->state.paused = message->presence.paused;
        client->state_at = clock_ms();
    }
    if (is_ok)
        remember_ok(client, message->asked);
    client->finished = message->type == MESSAGE_BYE;

    const bool was_waiting = dialog->status == STATUS_WAITING;
    /* The full screen has no line that echoes what was typed. */
    if (is_ok && client->full_screen && message->asked->type == REQUEST_CHAT)
        TALK_SAY(client, P_YOU_SAY, message->asked->text);
    else if (message->type != MESSAGE_GAMES || !choices_offer(client, message))
        dialog_show(dialog, message, &client->directions);
    if (message->type == MESSAGE_STANDINGS)
        remember_standings(client, message);
    if (!was_waiting && dialog->status == STATUS_WAITING && dialog->tournament[0] == '\0' &&
        client->server_kind == SERVER_HOSTED && client->directions.address[0] != '\0' &&
        !request_has(&client->request, FIELD_PRIVATE))
        TALK_SAY(client, P_FRIEND_LAN);
    if (dialog->status == STATUS_NONE && !client->returning)
        forget_seat(client);
    if (client->asking == ASKING_QUIT && dialog->status != STATUS_PLAYING &&
        !client_holds_up_tournament(client))
        client->asking = ASKING_NOTHING;
}

/* Deals with a request that a break in the connection left unanswered. A move goes again only for
 * the revision that it was meant for, so it is never played twice. */
static void send_again(struct client *client)
{
    struct request request = client->request;
    const bool is_turn = request.type == REQUEST_MOVE || request.type == REQUEST_CHOOSE;
    if (!client->is_pending)
        return;
    client->is_pending = false;
    if (is_turn && (client->dialog.status == STATUS_NONE || request.rev != client->state.rev))
        return;
    if (is_turn)
        request_give(&request, FIELD_REV);
    if (is_turn || request.type == REQUEST_QUIT || request.type == REQUEST_LEAVE ||
        request.type == REQUEST_RESIGN)
        talk_send(client, &request);
    else
        TALK_SAY(client, P_MAYBE_NOT_DONE);
}

/* Each `join` gives an entrant a new token. If that reply was lost, ours no longer works, but a
 * `join` under the same name does. Someone who was between games is only shown the table, so that
 * no clock starts unasked. False if the token was not an entrant's. */
static bool return_by_name(struct client *client)
{
    const char *code = client->seat.fd >= 0 ? client->seat.tournament : client->dialog.tournament;
    if (*code == '\0')
        return false;
    const bool wants_game = client->seat.fd >= 0 || dialog_is_in_game(&client->dialog) ||
                            (client->is_pending && client->request.type == REQUEST_JOIN);
    struct request request = {.type = wants_game ? REQUEST_JOIN : REQUEST_WATCH};
    request_set_code(&request, code);
    forget_seat(client);
    dialog_forget_game(&client->dialog);
    talk_send(client, &request);
    return true;
}

static void finish_return(struct client *client, struct message *reply)
{
    static const struct request returning = {.type = REQUEST_WATCH};
    reply->asked = &returning;
    const bool turned_away = reply->type == MESSAGE_ERROR;
    client->returning = false;
    client->move_count = 0;
    if (turned_away && reply->error.code == ERROR_BAD_TOKEN && return_by_name(client))
        return;
    if (turned_away)
        dialog_forget_server(&client->dialog);
    if (turned_away && reply->error.code != ERROR_BAD_TOKEN)
        saved_seat_release(&client->seat, true);
    show(client, reply);
    send_again(client);
    if (!client->is_pending)
        (turned_away ? client_go_on : client_continue)(client);
}

static void receive(struct client *client, struct message *message)
{
    if (message->id != NULL && message->id->number == ID_MOVES) {
        if (message->type == MESSAGE_RECORD) {
            memcpy(client->moves, message->record->moves, sizeof client->moves);
            client->move_count = message->record->game.ply;
        }
    } else if (message->id != NULL && message->id->number == ID_DIRECTIONS) {
        if (message->type == MESSAGE_STATS)
            directions_take(client, message);
    } else if (message->id != NULL && client->returning) {
        finish_return(client, message);
    } else if (message->id != NULL && client->is_pending) {
        client->is_pending = false;
        message->asked = &client->request;
        show(client, message);
        client_continue(client);
    } else {
        show(client, message);
    }
}

/* Each wait lasts as long as the outage has so far. So it is twice as long as the last. */
static void retry_later(struct client *client)
{
    client->retry_at =
        clock_ms() + number_clamp(clock_ms() - client->lost_at, RETRY_MS_MIN, RETRY_MS_MAX);
}

static void lose_connection(struct client *client)
{
    wire_close(&client->wire);
    client->returning = false;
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
        (void)FAIL(&client->problem, P_GIVING_UP, server_choice_name(client, address));
    } else if (!server_choice_reconnect(client)) {
        retry_later(client);
    } else {
        TALK_SAY(client, P_BACK);
        if (client->token[0] != '\0' || client->dialog.status != STATUS_NONE ||
            client->dialog.tournament[0] != '\0')
            talk_return(client);
        else
            send_again(client);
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
        (void)FAIL(&client->problem, P_SERVER_FROZEN, server_choice_name(client, address),
                   NUM(client->options.patience_ms / 1000));
    }
    client_put_off_check(client);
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
        client_put_off_check(client);
        if (result == WIRE_BROKEN)
            lose_connection(client);
        else
            receive(client, &decoded.message);
    }
}
