/* How much one address, and all of them together, may hold and send. */
#include <stdlib.h>

#include "server/lobby/inside.h"
#include "server/lobby/rate.h"

enum { UNSAVED_MAX = 100000 };

static const struct rate talk_rate = {.burst = 20, .interval_ms = 500};
static const struct rate watchers_rate = {.burst = 60, .interval_ms = 250};
static const struct rate guess_rate = {.burst = 120, .interval_ms = 2000};

static bool at_address_limit(const struct lobby *lobby, int64_t count)
{
    return lobby->options.max_per_address > 0 && count >= lobby->options.max_per_address;
}

struct origin *limits_admit(struct lobby *lobby, const uint8_t address[PEER_BYTES],
                            struct problem *problem)
{
    const uint64_t key = secrets_hash(&lobby->secrets, address, PEER_BYTES);
    struct entry *entry = table_find(&lobby->origins, key);
    struct origin *origin = entry != NULL ? CONTAINER_OF(entry, struct origin, entry) : NULL;
    if ((int64_t)lobby->players.count >= lobby->options.max_connections) {
        (void)REFUSE(problem, ERROR_SERVER_FULL, P_FULL_CONNECTIONS,
                     NUM(lobby->options.max_connections));
        return NULL;
    }
    if (origin != NULL && at_address_limit(lobby, origin->connections)) {
        (void)REFUSE(problem, ERROR_SERVER_FULL, P_FULL_ADDRESS,
                     NUM(lobby->options.max_per_address));
        return NULL;
    }
    if (origin == NULL) {
        origin = memory_zeroed(sizeof *origin);
        table_add(&lobby->origins, &origin->entry, key);
    }
    origin->connections++;
    return origin;
}

void limits_release(struct lobby *lobby, struct origin *origin)
{
    if (origin->connections > 0 || origin->games > 0)
        return;
    table_remove(&lobby->origins, &origin->entry);
    free(origin);
}

bool limits_allow_game(const struct call *call)
{
    const struct lobby *lobby = call->lobby;
    const struct origin *origin = call->player->origin;
    if (at_address_limit(lobby, origin->games - (int64_t)origin->spare.count))
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_ADDRESS_GAMES,
                      NUM(lobby->options.max_per_address));
    if (lobby->unfinished - (int64_t)lobby->spare.count >= lobby->options.max_games)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_GAMES,
                      NUM(lobby->options.max_games));
    /* A failing archive loses nothing, so what waits for it must stop growing somewhere. */
    return lobby->unsaved.count < UNSAVED_MAX || lobby->retry_at == 0 ||
           REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_UNSAVED, NUM(UNSAVED_MAX));
}

void limits_make_room(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    const struct origin *origin = call->player->origin;
    if (at_address_limit(lobby, origin->games))
        play_expire(lobby, CONTAINER_OF(origin->spare.first, struct game, queued_at_origin));
    while (lobby->unfinished >= lobby->options.max_games)
        play_expire(lobby, CONTAINER_OF(lobby->spare.first, struct game, queued));
}

/* Counted in the game, because a sender could shed it by reconnecting. */
bool limits_allow_talk(const struct call *call, const struct game *game, enum mark seat)
{
    return rate_allows(seat == MARK_NONE ? watchers_rate : talk_rate, game->talk_allowances[seat],
                       call->lobby->now) ||
           REFUSE(call->problem, ERROR_RATE_LIMITED, P_TOO_CHATTY);
}

void limits_count_talk(const struct call *call)
{
    const struct player *player = call->player;
    rate_spend(player->seat == MARK_NONE ? watchers_rate : talk_rate,
               &player->game->talk_allowances[player->seat], call->lobby->now);
}

/* Not in the origin, which a guesser could shed by reconnecting. */
static int64_t *guess_allowance(const struct call *call)
{
    return &call->lobby->guess_allowances[call->player->origin->entry.key % GUESS_SLOTS];
}

bool limits_allow_guess(const struct call *call)
{
    return rate_allows(guess_rate, *guess_allowance(call), call->lobby->now) ||
           REFUSE(call->problem, ERROR_RATE_LIMITED, P_TOO_MANY_GUESSES);
}

void limits_count_guess(const struct call *call)
{
    rate_spend(guess_rate, guess_allowance(call), call->lobby->now);
}
