/* The checks that handlers share. Each is true, or is false with the call's problem filled. */
#include "server/lobby/requests/handlers.h"

bool require_game(const struct call *call)
{
    if (call->player->game == NULL)
        return REFUSE(call->problem, ERROR_NOT_IN_GAME, P_NOT_IN_GAME);
    return true;
}

bool require_seat(const struct call *call)
{
    if (!require_game(call))
        return false;
    if (call->player->seat == MARK_NONE)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_ONLY_WATCHING);
    return true;
}

bool require_no_seat(const struct call *call)
{
    if (seats_has_unfinished(call->player))
        return REFUSE(call->problem, ERROR_IN_GAME, P_IN_GAME, call->player->game->code);
    return true;
}

bool require_playing(const struct call *call)
{
    const enum status status = call->player->game->saved.status;
    if (status == STATUS_WAITING)
        return REFUSE(call->problem, ERROR_NOT_STARTED, P_NOT_STARTED);
    if (status != STATUS_PLAYING)
        return REFUSE(call->problem, ERROR_GAME_OVER, P_GAME_OVER);
    return true;
}

bool require_turn(const struct call *call)
{
    if (saved_game_turn(&call->player->game->saved) != call->player->seat)
        return REFUSE(call->problem, ERROR_NOT_YOUR_TURN, P_NOT_YOUR_TURN);
    return true;
}

struct game *require_named_game(const struct call *call)
{
    struct game *game = registry_find(call->lobby, call->request->game);
    if (game != NULL && !game->saved.settings.is_private)
        return game;
    /* To someone over the limit, a private game must look the same as none. */
    if (!limits_allow_guess(call))
        return NULL;
    if (game != NULL)
        return game;
    limits_count_guess(call);
    (void)REFUSE(call->problem, ERROR_NO_SUCH_GAME, P_NO_SUCH_GAME, call->request->game);
    return NULL;
}

struct game *require_named_or_own_game(const struct call *call)
{
    if (request_has(call->request, FIELD_GAME))
        return require_named_game(call);
    return require_game(call) ? call->player->game : NULL;
}
