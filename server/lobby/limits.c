/* How much one address, and all of them together, may hold and send. This file owns each `struct
 * address_usage`. A limits_allow_* function changes nothing, and is false with the problem
 * filled; limits_count_* uses up the allowance. */
#include <assert.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/rate.h"
#include "server/lobby/parts.h"

enum { UNSAVED_MAX = 100000 };

static const struct rate talk_rate = {.burst = 20, .interval_ms = 500};
static const struct rate watchers_rate = {.burst = 60, .interval_ms = 250};
static const struct rate guess_rate = {.burst = 120, .interval_ms = 2000};

bool limits_address_is_full(const struct lobby *lobby, int64_t count)
{
    return lobby->options.max_per_address > 0 && count >= lobby->options.max_per_address;
}

uint64_t limits_address_key(const struct lobby *lobby, const uint8_t peer[PEER_BYTES])
{
    return secrets_hash(&lobby->secrets, peer, PEER_BYTES);
}

struct address_usage *limits_admit(struct lobby *lobby, const uint8_t peer[PEER_BYTES],
                                   struct problem *problem)
{
    const uint64_t key = limits_address_key(lobby, peer);
    struct entry *entry = table_find(&lobby->addresses, key);
    struct address_usage *address =
        entry != NULL ? CONTAINER_OF(entry, struct address_usage, entry) : NULL;
    if ((int64_t)lobby->players.count >= lobby->options.max_connections) {
        (void)REFUSE(problem, ERROR_SERVER_FULL, P_FULL_CONNECTIONS,
                     NUM(lobby->options.max_connections));
        return NULL;
    }
    if (address != NULL && limits_address_is_full(lobby, address->connections)) {
        (void)REFUSE(problem, ERROR_SERVER_FULL, P_FULL_ADDRESS,
                     NUM(lobby->options.max_per_address));
        return NULL;
    }
    if (address == NULL) {
        address = memory_zeroed(sizeof *address);
        table_add(&lobby->addresses, &address->entry, key);
    }
    address->connections++;
    return address;
}

void limits_release(struct lobby *lobby, struct address_usage *address)
{
    assert(address->connections >= 0 && address->games >= 0);
    if (address->connections > 0 || address->games > 0)
        return;
    table_remove(&lobby->addresses, &address->entry);
    free(address);
}

bool limits_allow_game(const struct call *call)
{
    const struct lobby *lobby = call->lobby;
    const struct address_usage *address = call->player->address;
    if (limits_address_is_full(lobby, address->games - (int64_t)address->evictable.count))
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_ADDRESS_GAMES,
                      NUM(lobby->options.max_per_address));
    if (lobby->unfinished - (int64_t)lobby->evictable.count >= lobby->options.max_games)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_GAMES,
                      NUM(lobby->options.max_games));
    /* While saving fails, every unsaved game stays in memory, so their number needs a limit. */
    if (lobby->unsaved.count >= UNSAVED_MAX && lobby->retry_at != 0)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_UNSAVED, NUM(UNSAVED_MAX));
    return true;
}

/* The allowance is kept in the game, so that reconnecting does not give a sender a new one. */
bool limits_allow_talk(const struct call *call, const struct game *game, enum mark seat)
{
    if (!rate_allows(seat == MARK_NONE ? watchers_rate : talk_rate, game->talk_allowances[seat],
                     call->lobby->now))
        return REFUSE(call->problem, ERROR_RATE_LIMITED, P_TOO_CHATTY);
    return true;
}

void limits_count_talk(const struct call *call)
{
    const struct player *player = call->player;
    rate_spend(player->seat == MARK_NONE ? watchers_rate : talk_rate,
               &player->game->talk_allowances[player->seat], call->lobby->now);
}

/* An address's usage is freed with its last connection, so this allowance is kept in the lobby:
 * otherwise a guesser could get a new one by reconnecting. */
static int64_t *guess_allowance(const struct call *call)
{
    return &call->lobby->guess_allowances[call->player->address->entry.key % GUESS_SLOTS];
}

bool limits_allow_guess(const struct call *call)
{
    if (!rate_allows(guess_rate, *guess_allowance(call), call->lobby->now))
        return REFUSE(call->problem, ERROR_RATE_LIMITED, P_TOO_MANY_GUESSES);
    return true;
}

void limits_count_guess(const struct call *call)
{
    rate_spend(guess_rate, guess_allowance(call), call->lobby->now);
}

bool limits_add_upload(const struct call *call, const void *bytes, size_t size)
{
    enum { UPLOAD_BYTES_MAX = 16 << 20 };
    if (call->request->more && call->lobby->upload_bytes + size > UPLOAD_BYTES_MAX)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FILE_NO_ROOM);
    call->lobby->upload_bytes += size;
    buffer_add_bytes(&call->player->upload, bytes, size);
    return true;
}

void limits_drop_upload(struct lobby *lobby, struct player *player)
{
    lobby->upload_bytes -= player->upload.size;
    buffer_free(&player->upload);
}
