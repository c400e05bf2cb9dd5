/* What the client does with the server's messages, and when they stop coming. */
#include <string.h>

#include "client/client.h"

enum { RETRY_MS_MIN = 100, RETRY_MS_MAX = 4000, MESSAGES_A_TURN = 64 };

/* A state names only the last move, so after any gap the whole list must be asked for. */
static void remember_moves(struct client *client, const struct state *state)
{
    const int ply = state->game.ply;
    if (strcmp(state->game.code, client->game.game.code) != 0)
        client->move_count = 0;
    if (ply == client->move_count + 1 && state->last != CELL_NONE)
        client->moves[client->move_count++] = (uint16_t)state->last;
    client->move_count = ply <= client->move_count ? ply : 0;
    if (client->move_count < ply && client->full_screen)
        talk_send_aside(client, REQUEST_RECORD, ID_MOVES);
}

static void remember_state(struct client *client, const struct message *message)
{
    const struct settings *settings = &message->state->game.settings;
    const struct request *asked = message->asked;
    remember_moves(client, message->state);
    client->game_at = clock_ms();
    if (asked != NULL && asked->type == REQUEST_MOVE && message->state->last != CELL_NONE)
        client->pointed = rules_place(&settings->rules, message->state->last);
    if (asked != NULL && asked->opponent == OPPONENT_COMPUTER)
        saved_last_game_write(client, settings);
    if (message->prospects.beaten != STRENGTH_NONE)
        saved_best_beaten(client, &settings->rules, message->prospects.beaten);
}

static void remember_standings(struct client *client, const struct message *message)
{
    const struct standings *standings = message->standings;
    char *organised = client->visit.organised;
    if (strcmp(standings->code, client_sight(client).tournament) == 0) {
        client->standings = *standings;
        client->own_standing = *message->own;
    }
    if (message->asked != NULL)
        memcpy(client->last_table, standings->code, CODE_SIZE);
    /* The list of the user's games will say so too, but they may quit before it comes. */
    if (standings->stage != STAGE_OVER && message->own->is_organiser && client->visit.is_key_kept)
        memcpy(organised, standings->code, CODE_SIZE);
    else if (strcmp(organised, standings->code) == 0)
        organised[0] = '\0';
}

static void remember_ok(struct client *client, const struct request *asked)
{
    if (asked->type == REQUEST_NAME && request_has(asked, FIELD_NAME)) {
        memcpy(client->name, asked->name, NAME_SIZE);
        saved_preference_write(client, "name", asked->name);
    }
    if (request_has(asked, FIELD_KEY)) {
        memcpy(client->visit.key, asked->key, KEY_SIZE);
        keys_keep(client, &client->visit, KEY_REPLACED);
    }
    if (asked->type == REQUEST_LANG)
        saved_preference_write(client, "lang", lang_names[asked->lang]);
}

static void remember(struct client *client, const struct message *message)
{
    if (message->type == MESSAGE_STATE)
        remember_state(client, message);
    if (message->type == MESSAGE_HINT)
        client->pointed = message->hint.place;
    if (message->type == MESSAGE_PRESENCE && client->game.paused)
        client->game_at = clock_ms();
    if (message->type == MESSAGE_OK && message->asked != NULL)
        remember_ok(client, message->asked);
    if (message->type == MESSAGE_MINE)
        visit_note_own_games(client, &client->visit, message->mine);
    client->finished = message->type == MESSAGE_BYE;
}

static void show(struct client *client, const struct message *message)
{
    const enum status before = client_sight(client).status;
    const bool is_list = message->type == MESSAGE_GAMES || message->type == MESSAGE_MINE;
    client->output.holds_server = client->server_kind != SERVER_OUTSIDE;
    remember(client, message);
    /* The full screen has no line that echoes what was typed. */
    if (message->type == MESSAGE_OK && message->asked != NULL && client->full_screen &&
        message->asked->type == REQUEST_CHAT)
        TALK_SAY(client, P_YOU_SAY, message->asked->text);
    else if (message->type == MESSAGE_STANDINGS && message->asked != NULL &&
             message->asked->export && message->standings->csv != NULL)
        files_save_table(client, message->standings);
    else if (!is_list || !choices_offer(client, message))
        dialog_show(&client->dialog, message, &client->visit.directions);
    if (message->type == MESSAGE_STANDINGS)
        remember_standings(client, message);

    const struct sight now = client_sight(client);
    if (before != STATUS_WAITING && now.status == STATUS_WAITING && *now.tournament == '\0' &&
        client->server_kind == SERVER_HOSTED && client->visit.directions.address[0] != '\0' &&
        !request_has(&client->request, FIELD_PRIVATE))
        TALK_SAY(client, P_FRIEND_LAN);
    if (client->asking == ASKING_QUIT && now.status != STATUS_PLAYING &&
        !client_holds_up_tournament(client))
        client->asking = ASKING_NOTHING;
    /* A list must not hide a game that has just begun, nor take its moves for choices. */
    if (client->asking == ASKING_CHOICE && now.status == STATUS_PLAYING &&
        message->type == MESSAGE_STATE)
        client->asking = ASKING_NOTHING;
    if (now.asks_to_take_over)
        client->asking = ASKING_TAKE_OVER;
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
    if (is_turn && (client_sight(client).status == STATUS_NONE || request.rev != client->game.rev))
        return;
    if (is_turn)
        request_give(&request, FIELD_REV);
    /* A second `join` of the same code only gives back the seat that the first one took. */
    if (is_turn || (request.type == REQUEST_JOIN && request_has(&request, FIELD_GAME)) ||
        request.type == REQUEST_RESUME || request.type == REQUEST_AWAY ||
        request.type == REQUEST_QUIT || request.type == REQUEST_LEAVE ||
        request.type == REQUEST_RESIGN)
        talk_send(client, &request);
    else
        TALK_SAY(client, P_MAYBE_NOT_DONE);
}

static void finish_return(struct client *client, struct message reply)
{
    const struct request asked = {.type = client->returning == RETURN_TO_WATCH ? REQUEST_WATCH
                                                                               : REQUEST_RESUME};
    const bool turned_away = reply.type == MESSAGE_ERROR;
    /* The seats may have been changed meanwhile, by swap2, a rematch or a pairing. */
    if (turned_away && client->returning == RETURN_TO_SEAT) {
        talk_return(client, RETURN_TO_ANY_SEAT);
        return;
    }
    reply.asked = &asked;
    client->returning = RETURN_NONE;
    client->move_count = 0;
    if (turned_away)
        dialog_forget_server(&client->dialog);
    show(client, &reply);
    send_again(client);
    if (turned_away && !client->is_pending)
        client_go_on(client);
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
    } else if (message->type == MESSAGE_PROBE) {
        wire_send(&client->wire, &(struct request){REQUEST_ALIVE,
                                                   {.kind = ID_NUMBER, .number = ID_ALIVE},
                                                   FIELD_BIT(FIELD_PROBE),
                                                   .probe = message->probe});
    } else if (message->id != NULL && message->id->number == ID_ALIVE) {
        return;
    } else if (message->id != NULL && client->returning != RETURN_NONE) {
        finish_return(client, *message);
    } else {
        if (message->id != NULL && client->is_pending) {
            client->is_pending = false;
            message->asked = &client->request;
        }
        show(client, message);
    }
    if (!client_awaits_reply(client))
        client_continue(client);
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
    client->returning = RETURN_NONE;
    /* A server that breaks every new connection must not look like one that keeps coming back. */
    if (clock_ms() - client->retry_at > RETRY_MS_MAX)
        client->lost_at = clock_ms();
    retry_later(client);
    TALK_SAY(client, P_LOST);
}

static void give_up(struct client *client, enum phrase why, int64_t waited_ms)
{
    client->finished = client->failed = true;
    (void)FAIL(&client->problem, why, server_choice_label(client, client->visit.address),
               NUM(waited_ms / 1000));
}

static void reconnect(struct client *client)
{
    const struct sight sight = client_sight(client);
    if (!client->on_terminal && clock_ms() - client->lost_at > client->options.patience_ms) {
        give_up(client, P_GIVING_UP, 0);
    } else if (!server_choice_reconnect(client)) {
        retry_later(client);
    } else {
        TALK_SAY(client, P_BACK);
        if (sight.status != STATUS_NONE || *sight.tournament != '\0')
            talk_return(client, sight.you != MARK_NONE ? RETURN_TO_SEAT : RETURN_TO_WATCH);
        else
            send_again(client);
    }
}

void client_work(struct client *client)
{
    if (client->wire.fd < 0 && clock_ms() >= client->retry_at)
        reconnect(client);
    struct decoded decoded;
    for (int i = 0; i < MESSAGES_A_TURN && client->wire.fd >= 0 && !client->finished; i++) {
        const enum wire_result result = wire_read(&client->wire, &decoded);
        if (result == WIRE_EMPTY) {
            if (clock_ms() >= client_frozen_at(client))
                give_up(client, P_SERVER_FROZEN, client_frozen_at(client) - client->heard_at);
            return;
        }
        client->heard_at = clock_ms();
        if (result == WIRE_BROKEN)
            lose_connection(client);
        else
            receive(client, &decoded.message);
    }
}
