/* Requests that are too small for a file of their own. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/requests/handlers.h"

static bool reply_ok(const struct call *call)
{
    return tell_reply(call, (struct message){.type = MESSAGE_OK});
}

bool handle_name(const struct call *call)
{
    struct player *player = call->player;
    bool renames_entry = false;
    /* A finished game is a record, and keeps the names that played it. */
    const bool is_seated = seats_has_unfinished(player);
    if ((is_seated && !limits_allow_talk(call, player->game, player->seat)) ||
        !handle_naming_entrant(call, &renames_entry))
        return false;
    const bool renames_seat = is_seated && (player->game->saved.tournament == 0 || renames_entry);
    free(player->name);
    player->name = memory_string(call->request->name);
    reply_ok(call);
    if (renames_seat) {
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
    tell_chat(call->lobby, player, call->request->text);
    return true;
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
    return tell_reply(call, (struct message){.type = MESSAGE_STATS,
                                             .stats = {.connections = (int64_t)lobby->players.count,
                                                       .games = lobby->unfinished,
                                                       .is_temporary = lobby->options.is_temporary,
                                                       .name = call->player->name}});
}
