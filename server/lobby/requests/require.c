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

bool require_granted(const struct call *call, struct refusal refusal)
{
    return refusal.code == ERROR_NONE || REFUSE(call->problem, refusal.code, refusal.phrase);
}

bool require_action(const struct call *call, enum action action)
{
    const struct player *player = call->player;
    return require_game(call) &&
           require_granted(call, prospects_check(player->game, player->seat, action));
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
