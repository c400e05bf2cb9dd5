/* Requests that are too small for a file of their own. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/requests/handlers.h"

static bool reply_ok(const struct call *call)
{
    return tell_reply(call, (struct message){.type = MESSAGE_OK});
}

/* A first key takes over what the connection has. With another, the connection is someone else. */
static void change_key(struct lobby *lobby, struct player *player, uint64_t key)
{
    if (player->by_key.key != 0 && player->seat != MARK_NONE)
        seats_drop(lobby, player);
    if (player->by_key.key != 0)
        attendance_end(lobby, player);
    seats_set_key(lobby, player, key);
    if (player->seat != MARK_NONE)
        seats_claim(lobby, player);
    attendance_claim(lobby, player);
    keys_note_change(lobby, key);
}

bool handle_name(const struct call *call)
{
    struct player *player = call->player;
    const struct request *request = call->request;
    const uint64_t old_key = player->by_key.key, key = request_has(request, FIELD_KEY)
                                                           ? keys_hash(call->lobby, request->key)
                                                           : old_key;
    const bool has_name = request_has(request, FIELD_NAME),
               is_someone_else = old_key != 0 && key != old_key;
    bool renames_entry = false;
    /* A finished game is a record, and keeps the names that played it. */
    const bool is_seated = seats_has_unfinished(player);
    if (is_seated && has_name && !limits_allow_talk(call, player->game, player->seat))
        return false;
    if (is_seated && is_someone_else)
        return REFUSE(call->problem, ERROR_IN_GAME, P_KEY_WHILE_SEATED, player->game->code);
    if (has_name && !is_someone_else && !handle_naming_entrant(call, &renames_entry))
        return false;
    if (has_name) {
        free(player->name);
        player->name = memory_string(request->name);
    }
    reply_ok(call);
    if (key != old_key)
        change_key(call->lobby, player, key);
    if (has_name && is_seated && (player->game->saved.tournament == 0 || renames_entry)) {
        limits_count_talk(call);
        game_set_name(player->game, player->seat, player->name);
        registry_mark_changed(call->lobby, player->game);
        tell_presence(call->lobby, player->game, player->seat, player);
    }
    return true;
}

bool handle_lang(const struct call *call)
{
    call->player->lang = call->request->lang;
    return reply_ok(call);
}

bool handle_state(const struct call *call)
{
    if (!require_game(call))
        return false;
    registry_note_latest(call->lobby, call->player->game);
    return tell_state_reply(call, NULL, false);
}

bool handle_chat(const struct call *call)
{
    const struct player *player = call->player;
    if (!require_game(call) || !limits_allow_talk(call, player->game, player->seat))
        return false;
    if (call->lobby->options.no_chat)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_CHAT_OFF);
    limits_count_talk(call);
    reply_ok(call);
    chat_say(call->lobby, player, call->request->text);
    return true;
}

/* Its work is done for every request, by probes_note_request. */
bool handle_alive(const struct call *call)
{
    return reply_ok(call);
}

bool handle_ping(const struct call *call)
{
    return tell_reply(call, (struct message){.type = MESSAGE_PONG});
}

bool handle_help(const struct call *call)
{
    return tell_reply(call, (struct message){.type = MESSAGE_HELP});
}

bool handle_stats(const struct call *call)
{
    const struct lobby *lobby = call->lobby;
    struct message message = {.type = MESSAGE_STATS,
                              .stats = {.connections = (int64_t)lobby->players.count,
                                        .games = lobby->unfinished,
                                        .is_temporary = lobby->options.is_temporary,
                                        .no_chat = lobby->options.no_chat,
                                        .name = call->player->name}};
    /* This text is too short to be a key, so the id is no key's hash. */
    (void)snprintf(message.stats.store, STORE_ID_SIZE, "%016" PRIx64,
                   code_key_hash(lobby->code_key, "store", strlen("store")));
    return tell_reply(call, message);
}
