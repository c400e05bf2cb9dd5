/* Requests that may cost milliseconds, where a move costs microseconds: making a tournament's
 * table, reading a finished tournament from the archive, and listing what a key holds.
 *
 * Each address has a share of that work in each turn of the loop. Once it is used up, its further
 * costly requests wait in a queue, and one of them is let out in each later turn. So other
 * addresses are not held up, and nor are the moves that come from the same one. */
#include <sodium.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

/* Work is counted in results read and in cells of a table. A share is about two milliseconds. */
enum { SHARE = 5000, LEAST_COST = 500 };

void costly_charge(struct lobby *lobby, const struct address_usage *address,
                   const struct tournament *tournament)
{
    struct address_slot *slot = address_slot(lobby, address);
    if (slot->worked_in != lobby->turns)
        slot->work = 0;
    slot->worked_in = lobby->turns;
    slot->work += LEAST_COST;
    if (tournament != NULL)
        slot->work += tournament->saved.entrant_count * tournament->saved.entrant_count +
                      tournament->saved.result_count;
}

bool costly_has_share(struct lobby *lobby, const struct address_usage *address)
{
    const struct address_slot *slot = address_slot(lobby, address);
    return slot->worked_in != lobby->turns || slot->work < SHARE;
}

/* An entrant who is on their way to a game gets no table, and must not lose time in the queue. */
static bool leads_to_game(const struct tournament *tournament, const uint8_t *token_hash,
                          uint64_t key)
{
    for (int i = 0; i < tournament->saved.entrant_count; i++) {
        const struct saved_entrant *entrant = &tournament->saved.entrants[i];
        if (tournament->games[i] != NULL &&
            ((key != 0 && key == entrant->key) ||
             sodium_memcmp(token_hash, entrant->token_hash, TOKEN_HASH_BYTES) == 0))
            return true;
    }
    return false;
}

static bool is_costly(const struct lobby *lobby, const struct player *player,
                      const struct request *request)
{
    const enum request_type type = request->type;
    if (type == REQUEST_STANDINGS || type == REQUEST_TOURNAMENT || type == REQUEST_FINISH ||
        type == REQUEST_REMOVE || type == REQUEST_RESET || type == REQUEST_RELEASE ||
        type == REQUEST_MINE)
        return true;
    if (type != REQUEST_JOIN && type != REQUEST_WATCH && type != REQUEST_RESUME &&
        type != REQUEST_PEEK && type != REQUEST_CLAIM)
        return false;
    char code[CODE_SIZE] = "";
    uint8_t hash[TOKEN_HASH_BYTES] = {0};
    if (request_has(request, FIELD_TOKEN))
        token_read(request->token, (char[TOKEN_SIZE]){0}, code, hash);
    const int64_t id = registry_id(lobby, request_has(request, FIELD_GAME) ? request->game : code);
    if (id == 0 || registry_has(lobby, id))
        return false;
    /* What is not in memory may be a large tournament. */
    const struct tournament *tournament = tournaments_in_memory(lobby, id);
    return tournament == NULL || type == REQUEST_WATCH ||
           (type == REQUEST_RESUME && !leads_to_game(tournament, hash, player->by_key.key));
}

bool lobby_may_serve(struct lobby *lobby, struct player *player, const struct request *request)
{
    struct address_usage *address = player->address;
    const bool is_next_up = player->is_next_up;
    player->is_next_up = false;
    if (is_next_up || !is_costly(lobby, player, request) ||
        (address->queued == 0 && costly_has_share(lobby, address))) {
        costly_leave_queue(player);
        return true;
    }
    address->queued += player->queued.list == NULL;
    list_place(&lobby->queued, &player->queued);
    return false;
}

void costly_leave_queue(struct player *player)
{
    player->address->queued -= player->queued.list != NULL;
    list_remove(&player->queued);
}

void costly_next_turn(struct lobby *lobby)
{
    lobby->turns++;
    for (struct link *link = lobby->queued.first, *next = NULL; link != NULL; link = next) {
        struct player *player = CONTAINER_OF(link, struct player, queued);
        next = link->next;
        if (player->address->let_out_in == lobby->turns)
            continue;
        player->address->let_out_in = lobby->turns;
        costly_leave_queue(player);
        player->is_next_up = true;
        lobby->ports.wake(lobby->ports.context, player);
    }
}
