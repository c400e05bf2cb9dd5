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

bool require_key(const struct call *call)
{
    return call->player->by_key.key != 0 || REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NEEDS_KEY);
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

/* Someone who has played in a game, or is at it or at its tournament, is not guessing its code. */
static bool knows_game(const struct player *player, const struct game *game)
{
    const uint64_t key = player->by_key.key;
    return (key != 0 &&
            (key == game->saved.seats[MARK_X].key || key == game->saved.seats[MARK_O].key)) ||
           (player->game != NULL && player->game->saved.series == game->saved.series) ||
           (player->attendance != NULL &&
            player->attendance->tournament->saved.id == game->saved.tournament);
}

static bool knows_tournament(const struct player *player, const struct tournament *tournament)
{
    const struct saved_tournament *saved = &tournament->saved;
    const int named = names_entrant(saved, player->name);
    for (int i = 0; i < saved->entrant_count; i++)
        if (saved->entrants[i].key != 0
                ? saved->entrants[i].key == player->by_key.key
                : i == named && saved->entrants[i].address_hash == player->address->entry.key)
            return true;
    return attendance_at(player, tournament) != NULL || is_organiser(player, tournament);
}

struct game *require_named_game(const struct call *call)
{
    struct game *game = registry_find(call->lobby, registry_id(call->lobby, call->request->game));
    /* To someone over the limit, a secret game must look the same as none. */
    if (game != NULL && game_is_secret(game) && !knows_game(call->player, game) &&
        !limits_allow_guess(call))
        return NULL;
    if (game == NULL && limits_take_guess(call))
        (void)REFUSE(call->problem, ERROR_NO_SUCH_GAME, P_NO_SUCH_GAME, call->request->game);
    return game;
}

struct game *require_named_or_own_game(const struct call *call)
{
    if (request_has(call->request, FIELD_GAME))
        return require_named_game(call);
    return require_game(call) ? call->player->game : NULL;
}

struct tournament *find_tournament(const struct call *call, int64_t id)
{
    const bool must_read = tournaments_in_memory(call->lobby, id) == NULL;
    struct tournament *tournament = tournaments_find(call->lobby, id);
    if (tournament != NULL && must_read)
        costly_charge(call->lobby, call->player->address, tournament);
    return tournament;
}

struct tournament *require_if_tournament(const struct call *call)
{
    struct tournament *tournament =
        find_tournament(call, registry_id(call->lobby, call->request->game));
    const bool is_secret = tournament != NULL &&
                           (tournament->saved.terms.settings.is_private || tournament->is_hidden);
    return is_secret && !knows_tournament(call->player, tournament) && !limits_allow_guess(call)
               ? NULL
               : tournament;
}
