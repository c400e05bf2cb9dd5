#include "common/base/table.h"

#include <stdlib.h>

#include "common/base/memory.h"

enum { FIRST_SIZE = 64 };

static struct entry **chain_of(const struct table *table, uint64_t key)
{
    return &table->chains[key & (table->size - 1)];
}

struct entry *table_find(const struct table *table, uint64_t key)
{
    struct entry *entry = table->size > 0 ? *chain_of(table, key) : NULL;
    while (entry != NULL && entry->key != key)
        entry = entry->next;
    return entry;
}

struct entry *table_find_next(const struct entry *entry)
{
    struct entry *next = entry->next;
    while (next != NULL && next->key != entry->key)
        next = next->next;
    return next;
}

static void push(struct table *table, struct entry *entry)
{
    entry->next = *chain_of(table, entry->key);
    *chain_of(table, entry->key) = entry;
}

static void grow(struct table *table)
{
    const struct table old = *table;
    table->size = old.size > 0 ? 2 * old.size : FIRST_SIZE;
    table->chains = memory_zeroed(table->size * sizeof(struct entry *));
    for (size_t i = 0; i < old.size; i++) {
        for (struct entry *entry = old.chains[i], *next = NULL; entry != NULL; entry = next) {
            next = entry->next;
            push(table, entry);
        }
    }
    free(old.chains);
}

void table_add(struct table *table, struct entry *entry, uint64_t key)
{
    /* Chains of two are still quick to walk, and halve the memory that the heads take. */
    if (table->count == 2 * table->size)
        grow(table);
    entry->key = key;
    push(table, entry);
    table->count++;
}

void table_remove(struct table *table, struct entry *entry)
{
    if (table->size == 0)
        return;
    struct entry **at = chain_of(table, entry->key);
    while (*at != NULL && *at != entry)
        at = &(*at)->next;
    if (*at == NULL)
        return;
    *at = entry->next;
    table->count--;
}

struct entry *table_next(const struct table *table, const struct entry *entry)
{
    if (entry != NULL && entry->next != NULL)
        return entry->next;
    for (size_t i = entry != NULL ? (entry->key & (table->size - 1)) + 1 : 0; i < table->size; i++)
        if (table->chains[i] != NULL)
            return table->chains[i];
    return NULL;
}

void table_free(struct table *table)
{
    free(table->chains);
    *table = (struct table){0};
}
