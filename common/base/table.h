/* A hash table whose entries live inside the things found. A peer cannot choose a key that is
 * stored (ids count up, and addresses are hashed with a secret), so chains stay short. */
#ifndef COMMON_BASE_TABLE_H
#define COMMON_BASE_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct entry {
    struct entry *next;
    uint64_t key;
};

/* All zeros is an empty table. `size` is a power of two, and at least `count`. */
struct table {
    struct entry **chains;
    size_t size, count;
};

struct entry *table_find(const struct table *table, uint64_t key);
/* Several entries may have one key. This is the next that has the same as `entry`, or NULL. */
struct entry *table_find_next(const struct entry *entry);
void table_add(struct table *table, struct entry *entry, uint64_t key);
/* Does nothing if the entry is not in the table. */
void table_remove(struct table *table, struct entry *entry);
/* The entry after `entry`, or the first for NULL, in no useful order. */
struct entry *table_next(const struct table *table, const struct entry *entry);
void table_free(struct table *table);

#endif
