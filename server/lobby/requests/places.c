/* Finding a person's place again: a seat, an entry in a tournament, or an organiser's role. It is
 * found by its token, or by a code and the connection's key. */
#include <sodium.h>

#include "server/lobby/requests/handlers.h"

static const struct place_held nowhere = {.seat = MARK_NONE, .entrant = NOBODY};

static void take_entrant(struct lobby *lobby, struct place_held *place, int entrant)
{
    const struct tournament *tournament = place->tournament;
    place->entrant = entrant;
    place->game = tournament->games[entrant];
    if (place->game == NULL) {
        struct game *last = registry_find(lobby, tournament->saved.entrants[entrant].last_game);
        /* Version 0.3.0 could give the id of a pruned game to a stranger's. */
        if (last != NULL && last->saved.tournament == tournament->saved.id &&
            !game_is_unfinished(last))
            place->game = last;
    }
    place->seat = place->game != NULL ? game_seat_of_entrant(place->game, entrant) : MARK_NONE;
}

static bool is_tournaments_token(struct lobby *lobby, const uint8_t *hash, struct place_held *place)
{
    const struct saved_tournament *saved = &place->tournament->saved;
    for (int i = 0; i < saved->entrant_count; i++) {
        if (sodium_memcmp(hash, saved->entrants[i].token_hash, TOKEN_HASH_BYTES) == 0) {
            take_entrant(lobby, place, i);
            return true;
        }
    }
    return sodium_memcmp(hash, saved->token_hash, TOKEN_HASH_BYTES) == 0;
}

bool require_token(const struct call *call, struct place_held *place)
{
    char code[CODE_SIZE];
    uint8_t hash[TOKEN_HASH_BYTES];
    *place = nowhere;
    const int64_t id = token_read(call->request->token, place->token, code, hash)
                           ? registry_id(call->lobby, code)
                           : 0;
    place->game = registry_find_last(call->lobby, id);
    for (enum mark seat = MARK_X; place->game != NULL && seat <= MARK_O; seat++) {
        place->seat = seat;
        if (sodium_memcmp(hash, place->game->saved.seats[seat].token_hash, sizeof hash) == 0)
            return true;
    }
    place->tournament = place->game == NULL ? find_tournament(call, id) : NULL;
    if (place->tournament != NULL && is_tournaments_token(call->lobby, hash, place))
        return true;
    return limits_take_guess(call) && REFUSE(call->problem, ERROR_BAD_TOKEN, P_BAD_TOKEN);
}

/* How good a choice a place is, by who is in it: the caller, nobody, or another connection. */
static int rank_by_occupant(const struct call *call, const struct player *occupant)
{
    return occupant == call->player ? 3 : occupant == NULL ? 2 : 1;
}

static bool find_seat(const struct call *call, struct place_held *place)
{
    const struct request *request = call->request;
    int best = 0;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const struct saved_player *held = &place->game->saved.seats[seat];
        if (held->key != call->player->by_key.key ||
            (request_has(request, FIELD_SEAT) && (request->seat == SEAT_X) != (seat == MARK_X)) ||
            (request_has(request, FIELD_NAME) && strcmp(request->name, held->name) != 0))
            continue;
        /* Of two that are as good, the one that must act is taken. */
        const int rank = 2 * rank_by_occupant(call, place->game->seated[seat]) +
                         (seat == saved_game_turn(&place->game->saved));
        if (rank > best)
            place->seat = seat;
        best = rank > best ? rank : best;
    }
    return best > 0;
}

/* `game` is the tournament's game that was named, or NULL. */
static bool find_entry(const struct call *call, const struct game *game, struct place_held *place)
{
    const struct request *request = call->request;
    const struct tournament *tournament = place->tournament;
    const bool is_named = request_has(request, FIELD_NAME);
    const int named =
        names_entrant(&tournament->saved, is_named ? request->name : call->player->name);
    int chosen = NOBODY, best = 0;
    for (int i = 0; i < tournament->saved.entrant_count; i++) {
        const struct saved_entrant *entrant = &tournament->saved.entrants[i];
        const enum mark seat = game != NULL ? game_seat_of_entrant(game, i) : MARK_NONE;
        if (entrant->key != call->player->by_key.key || (is_named && i != named) ||
            (game != NULL &&
             (game->saved.seats[seat].name == NULL || game->saved.seats[seat].entrant != i ||
              (request_has(request, FIELD_SEAT) && (request->seat == SEAT_X) != (seat == MARK_X)))))
            continue;
        const int rank = entrant->is_removed
                             ? 1
                             : 2 * rank_by_occupant(call, tournament->players[i]) + (i == named);
        if (rank > best)
            chosen = i;
        best = rank > best ? rank : best;
    }
    /* The organiser's role can have any number of connections, so it is better than displacing. */
    const bool is_free = best >= 2 * rank_by_occupant(call, NULL);
    if (!is_free && !is_named && game == NULL && tournament->saved.key == call->player->by_key.key)
        return true;
    if (chosen != NOBODY)
        take_entrant(call->lobby, place, chosen);
    return chosen != NOBODY;
}

bool find_place_by_key(const struct call *call, struct place_held *place)
{
    struct lobby *lobby = call->lobby;
    const int64_t id = registry_id(lobby, call->request->game);
    *place = nowhere;
    if (call->player->by_key.key == 0)
        return false;
    const struct game *named = registry_find(lobby, id);
    place->tournament = find_tournament(call, named != NULL ? named->saved.tournament : id);
    if (place->tournament != NULL)
        return find_entry(call, named, place);
    place->game = registry_find_last(lobby, named != NULL ? named->saved.series : id);
    return place->game != NULL && find_seat(call, place);
}
