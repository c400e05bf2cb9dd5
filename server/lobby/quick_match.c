/* The waiting games that a quick match may join. There is a queue for each choice of settings that
 * has any, so finding a match takes one look-up. This file owns the queues. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

struct queue {
    struct entry entry; /* its key is from key_of */
    struct list games;  /* by `quick`, oldest first; never empty */
};

/* The hash is secret, so nobody can choose settings that collide. */
static uint64_t key_of(const struct lobby *lobby, const struct settings *settings)
{
    const struct rules *rules = &settings->rules;
    const int32_t values[] = {rules->rows,          rules->cols,          rules->k,
                              (int32_t)rules->rule, settings->initial_ms, settings->increment_ms,
                              settings->grace_ms,   settings->swap2,      settings->per_move};
    return secrets_hash(&lobby->secrets, values, sizeof values);
}

static struct queue *find_queue(const struct lobby *lobby, uint64_t key)
{
    struct entry *entry = table_find(&lobby->quick_queues, key);
    return entry != NULL ? CONTAINER_OF(entry, struct queue, entry) : NULL;
}

void quick_match_add(struct lobby *lobby, struct game *game)
{
    if (game->quick.list != NULL)
        return;
    const uint64_t key = key_of(lobby, &game->saved.settings);
    struct queue *queue = find_queue(lobby, key);
    if (queue == NULL) {
        queue = memory_zeroed(sizeof *queue);
        table_add(&lobby->quick_queues, &queue->entry, key);
    }
    /* A game whose host has come back takes its old place, which is seldom far from the end. */
    struct link *previous = queue->games.last;
    while (previous != NULL &&
           CONTAINER_OF(previous, struct game, quick)->saved.id > game->saved.id)
        previous = previous->previous;
    list_insert(&queue->games, previous, &game->quick);
}

void quick_match_remove(struct lobby *lobby, struct game *game)
{
    if (game->quick.list == NULL)
        return;
    struct queue *queue = CONTAINER_OF(game->quick.list, struct queue, games);
    list_remove(&game->quick);
    if (queue->games.count > 0)
        return;
    table_remove(&lobby->quick_queues, &queue->entry);
    free(queue);
}

struct game *quick_match_find(const struct lobby *lobby, const struct settings *settings)
{
    const struct queue *queue = find_queue(lobby, key_of(lobby, settings));
    return queue != NULL ? CONTAINER_OF(queue->games.first, struct game, quick) : NULL;
}
