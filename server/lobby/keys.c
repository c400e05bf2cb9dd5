/* Finding connections and unfinished games by key. A key has no record of its own: it is only the
 * hash that its connections and its seats carry, so it costs nothing until it holds one. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

uint64_t keys_hash(const struct lobby *lobby, const char *key)
{
    /* One bit is always set, because 0 stands for no key. */
    return code_key_hash(lobby->code_key, key, strlen(key)) | UINT64_C(1) << 63;
}

static void index_under(struct table *table, struct entry *entry, uint64_t key)
{
    if (entry->key == key)
        return;
    if (entry->key != 0)
        table_remove(table, entry);
    entry->key = 0;
    if (key != 0)
        table_add(table, entry, key);
}

void keys_index_player(struct lobby *lobby, struct player *player, uint64_t key)
{
    index_under(&lobby->keys.players, &player->by_key, key);
}

void keys_index_game(struct lobby *lobby, struct game *game)
{
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        index_under(&lobby->keys.seats[seat], &game->by_key[seat],
                    game_is_unfinished(game) ? game->saved.seats[seat].key : 0);
}

bool keys_is_connected(const struct lobby *lobby, uint64_t key)
{
    return key != 0 && table_find(&lobby->keys.players, key) != NULL;
}

struct game *keys_next_game(const struct lobby *lobby, uint64_t key, enum mark seat,
                            const struct game *after)
{
    struct entry *entry = after != NULL ? table_find_next(&after->by_key[seat])
                                        : table_find(&lobby->keys.seats[seat], key);
    return entry != NULL ? CONTAINER_OF(entry - seat, struct game, by_key) : NULL;
}

void keys_follow(struct lobby *lobby, struct player *player, bool follows)
{
    if (follows == (player->follower != NULL))
        return;
    if (follows) {
        player->follower = memory_zeroed(sizeof *player->follower);
        player->follower->player = player;
    } else {
        list_remove(&player->follower->link);
        free(player->follower);
        player->follower = NULL;
    }
    lobby->keys.followers += follows ? 1 : -1;
}

void keys_note_change(struct lobby *lobby, uint64_t key)
{
    if (key == 0 || lobby->keys.followers == 0)
        return;
    for (struct entry *entry = table_find(&lobby->keys.players, key); entry != NULL;
         entry = table_find_next(entry)) {
        struct mine_follower *follower = CONTAINER_OF(entry, struct player, by_key)->follower;
        if (follower != NULL && follower->link.list == NULL)
            list_place(&lobby->keys.behind, &follower->link);
    }
}

void keys_note_game(struct lobby *lobby, const struct game *game)
{
    keys_note_change(lobby, game->saved.seats[MARK_X].key);
    keys_note_change(lobby, game->saved.seats[MARK_O].key);
}

void keys_free(struct lobby *lobby)
{
    table_free(&lobby->keys.players);
    table_free(&lobby->keys.seats[MARK_X]);
    table_free(&lobby->keys.seats[MARK_O]);
}
