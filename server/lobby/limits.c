/* How much one address, and all of them together, may hold and send. This file owns each `struct
 * address_usage`. A limits_allow_* function changes nothing, and is false with the problem
 * filled; limits_count_* uses up the allowance. */
#include <assert.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/rate.h"
#include "common/files/game_file.h"
#include "server/lobby/parts.h"

enum {
    /* While saving fails, all that is opened stays in memory. A tournament takes as much of it as
     * several games. The limit on all games together is the ids that were reserved. */
    ADDRESS_UNSAVED_MAX = 1000,
    TOURNAMENT_WEIGHT = 10,
    UNSAVED_TOURNAMENTS_MAX = 1000,
    UPLOAD_BYTES_MAX = 16 << 20,
    ADDRESS_UPLOAD_BYTES_MAX = 2 << 20,
    UPLOAD_S = 60, /* from a file's first piece to its last */
};

static const struct rate talk_rate = {.burst = 20, .interval_ms = 500};
static const struct rate watchers_rate = {.burst = 60, .interval_ms = 250};
static const struct rate guess_rate = {.burst = 120, .interval_ms = 2000};
/* The store keeps a million games by default, and one address needs months to push them out. */
static const struct rate game_rate = {.burst = 100000, .interval_ms = 10000};

bool limits_address_is_full(const struct lobby *lobby, int64_t count)
{
    return lobby->options.max_per_address > 0 && count >= lobby->options.max_per_address;
}

uint64_t limits_address_key(const struct lobby *lobby, const uint8_t peer[PEER_BYTES])
{
    return code_key_hash(lobby->code_key, peer, PEER_BYTES);
}

struct address_usage *limits_usage(struct lobby *lobby, uint64_t key)
{
    struct entry *entry = table_find(&lobby->addresses, key);
    if (entry != NULL)
        return CONTAINER_OF(entry, struct address_usage, entry);
    struct address_usage *address = memory_zeroed(sizeof *address);
    table_add(&lobby->addresses, &address->entry, key);
    return address;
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
    address = limits_usage(lobby, key);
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

/* Each new game or tournament takes an id. One that the archive does not know of could be given
 * out again after a crash. */
static bool allow_id(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    const struct address_slot *slot = address_slot(lobby, call->player->address);
    const bool is_limited = lobby->options.max_per_address > 0;
    if ((lobby->archive != NULL && lobby->last_id >= lobby->reserved_id) ||
        (is_limited && slot->unsaved >= ADDRESS_UNSAVED_MAX))
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_CANNOT_SAVE_MORE);
    if (is_limited && !rate_allows(game_rate, slot->games, lobby->now))
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_TOO_MANY_GAMES);
    return true;
}

bool limits_allow_unsaved_tournament(const struct call *call)
{
    if (call->lobby->retry_at != 0 &&
        call->lobby->tournaments.unsaved.count >= UNSAVED_TOURNAMENTS_MAX)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_CANNOT_SAVE_MORE);
    return allow_id(call);
}

int64_t limits_take_id(struct lobby *lobby, const struct address_usage *address, bool is_tournament)
{
    struct address_slot *slot = address_slot(lobby, address);
    rate_spend(game_rate, &slot->games, lobby->now);
    if (lobby->retry_at != 0)
        slot->unsaved += is_tournament ? TOURNAMENT_WEIGHT : 1;
    return ++lobby->last_id;
}

void limits_note_saved(struct lobby *lobby)
{
    for (size_t i = 0; i < ADDRESS_SLOTS; i++)
        lobby->address_slots[i].unsaved = 0;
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
    return allow_id(call);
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

static int64_t *guess_allowance(const struct call *call)
{
    return &address_slot(call->lobby, call->player->address)->guesses;
}

bool limits_allow_guess(const struct call *call)
{
    if (!rate_allows(guess_rate, *guess_allowance(call), call->lobby->now))
        return REFUSE(call->problem, ERROR_RATE_LIMITED, P_TOO_MANY_GUESSES);
    return true;
}

bool limits_take_guess(const struct call *call)
{
    if (!limits_allow_guess(call))
        return false;
    rate_spend(guess_rate, guess_allowance(call), call->lobby->now);
    return true;
}

static void free_pieces(struct lobby *lobby, struct upload *upload)
{
    lobby->upload_bytes -= upload->bytes.size;
    upload->address->upload_bytes -= upload->bytes.size;
    buffer_free(&upload->bytes);
    list_remove(&upload->link);
}

/* An old upload matters only when another piece comes, so no alarm is needed. Its player keeps the
 * empty upload, so that the rest of the file is refused and not taken for a new one. */
static void expire_uploads(struct lobby *lobby)
{
    while (lobby->uploads.first != NULL) {
        struct upload *oldest = CONTAINER_OF(lobby->uploads.first, struct upload, link);
        if (lobby->now - oldest->began < UPLOAD_S * INT64_C(1000))
            return;
        free_pieces(lobby, oldest);
    }
}

static bool allow_piece(const struct call *call, size_t size)
{
    const struct lobby *lobby = call->lobby;
    const struct upload *upload = call->player->upload;
    if (upload->link.list == NULL)
        return REFUSE(call->problem, ERROR_BAD_REQUEST, P_FILE_TOO_SLOW, NUM(UPLOAD_S));
    if (upload->bytes.size + size > GAME_FILE_BYTES_MAX)
        return REFUSE(call->problem, ERROR_BAD_REQUEST, P_FILE_TOO_LARGE);
    /* The last piece is not kept. */
    if (!call->request->more)
        return true;
    if (lobby->options.max_per_address > 0 &&
        upload->address->upload_bytes + size > ADDRESS_UPLOAD_BYTES_MAX)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FILE_NO_ROOM_ADDRESS);
    if (lobby->upload_bytes + size > UPLOAD_BYTES_MAX)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FILE_NO_ROOM);
    return true;
}

bool limits_add_upload(const struct call *call, const void *bytes, size_t size)
{
    struct lobby *lobby = call->lobby;
    struct player *player = call->player;
    expire_uploads(lobby);
    if (player->upload == NULL) {
        player->upload = memory_zeroed(sizeof *player->upload);
        *player->upload = (struct upload){.address = player->address, .began = lobby->now};
        list_place(&lobby->uploads, &player->upload->link);
    }
    if (!allow_piece(call, size))
        return false;
    lobby->upload_bytes += size;
    player->address->upload_bytes += size;
    buffer_add_bytes(&player->upload->bytes, bytes, size);
    return true;
}

void limits_drop_upload(struct lobby *lobby, struct player *player)
{
    if (player->upload == NULL)
        return;
    free_pieces(lobby, player->upload);
    free(player->upload);
    player->upload = NULL;
}
