/* The checks that handlers share. Each is true, or is false with the call's problem filled. */
#include <sodium.h>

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

/* Someone who is at a game, or at its tournament, is not guessing its code. */
static bool knows_game(const struct player *player, const struct game *game)
{
    return (player->game != NULL && player->game->saved.series == game->saved.series) ||
           (player->attendance != NULL &&
            player->attendance->tournament->saved.id == game->saved.tournament);
}

static bool knows_tournament(const struct player *player, const struct tournament *tournament)
{
    const int entrant = pairing_entrant_called(&tournament->saved, player->name);
    return attendance_at(player, tournament) != NULL ||
           (entrant != NOBODY &&
            tournament->saved.entrants[entrant].address_hash == player->address->entry.key);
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

static struct tournament *find_tournament(const struct call *call, int64_t id)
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

static bool is_tournaments_token(struct lobby *lobby, const uint8_t *hash, struct token *token)
{
    const struct saved_tournament *saved = &token->tournament->saved;
    for (int i = 0; i < saved->entrant_count; i++) {
        if (sodium_memcmp(hash, saved->entrants[i].token_hash, TOKEN_HASH_BYTES) != 0)
            continue;
        token->entrant = i;
        token->game = token->tournament->games[i] != NULL
                          ? token->tournament->games[i]
                          : registry_find(lobby, saved->entrants[i].last_game);
        /* Version 0.3.0 could give the id of a pruned game to a stranger's. */
        if (token->game != NULL && token->game != token->tournament->games[i] &&
            (token->game->saved.tournament != saved->id || game_is_unfinished(token->game)))
            token->game = NULL;
        token->seat = token->game != NULL ? game_seat_of_entrant(token->game, i) : MARK_NONE;
        return true;
    }
    return sodium_memcmp(hash, saved->token_hash, TOKEN_HASH_BYTES) == 0;
}

bool require_token(const struct call *call, struct token *token)
{
    char code[CODE_SIZE];
    uint8_t hash[TOKEN_HASH_BYTES];
    *token = (struct token){.seat = MARK_NONE, .entrant = NOBODY};
    const int64_t id = token_read(call->request->token, token->text, code, hash)
                           ? registry_id(call->lobby, code)
                           : 0;
    token->game = registry_find_last(call->lobby, id);
    for (enum mark seat = MARK_X; token->game != NULL && seat <= MARK_O; seat++) {
        token->seat = seat;
        if (sodium_memcmp(hash, token->game->saved.seats[seat].token_hash, sizeof hash) == 0)
            return true;
    }
    token->tournament = token->game == NULL ? find_tournament(call, id) : NULL;
    if (token->tournament != NULL && is_tournaments_token(call->lobby, hash, token))
        return true;
    return limits_take_guess(call) && REFUSE(call->problem, ERROR_BAD_TOKEN, P_BAD_TOKEN);
}
