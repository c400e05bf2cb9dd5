/* Taking a seat again, after a drop or from another connection. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/requests/handlers.h"

/* A game waits for as long as either absent player's grace lasts, so the other's may have ended. */
static void end_if_grace_is_over(struct lobby *lobby, struct game *game)
{
    for (enum mark seat = MARK_X; game->saved.status == STATUS_PLAYING && seat <= MARK_O; seat++)
        if (game->held_until[seat] != 0 && game->held_until[seat] <= lobby->now &&
            absence_has_grace_running(game))
            endings_abandon(lobby, game, mark_other(seat));
}

bool returning_take_seat(const struct call *call, struct game *game, enum mark seat,
                         const char *token)
{
    struct lobby *lobby = call->lobby;
    struct player *player = call->player;
    struct player *older = game->seated[seat];
    if (older == player) {
        tell_state_reply(call, token, false);
        chat_tell_kept(lobby, player, call->request->wants_chat);
        return true;
    }
    /* The others hear of each return to a finished game, so it is limited as chat is. */
    const bool is_talk = !game_is_unfinished(game) && game_has_anyone(game);
    if (is_talk && !limits_allow_talk(call, game, seat))
        return false;
    seats_drop(lobby, player);
    if (game->saved.tournament == 0)
        end_if_grace_is_over(lobby, game);
    if (older != NULL)
        seats_detach(lobby, older);
    seats_attach(lobby, player, game, seat);
    if (is_talk)
        limits_count_talk(call);
    if (name_is_a_guests(player->name)) {
        free(player->name);
        player->name = memory_string(game->saved.seats[seat].name);
    }
    game_start_clock(game, lobby->now);
    tell_state_reply(call, token, false);
    chat_tell_kept(lobby, player, call->request->wants_chat);
    if (older != NULL)
        tell_notice(lobby, older, NOTICE_REPLACED, P_NOTICE_REPLACED);
    else
        tell_presence(lobby, game, seat, player);
    return true;
}
