#include "server/computer/searcher.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/base/system.h"

enum {
    TABLE_BYTES_MIN = 64 << 10,
    TABLE_BYTES_MAX = 16 << 20,
    SPARE_BYTES = 8 << 20, /* what a larger table must leave for the rest of the process */
};

/* For counted work. The rate leaves about a quarter of the time spare on the machine of
 * tests/FIGURES.md. A node that lists many moves takes longer, and so counts as several. */
enum {
    NODES_PER_MS = 2000,
    MOVES_PER_NODE = 24,
    UNCACHED_COST = 3, /* how much slower a node is when lines are too long for the shape cache */
    TABLE_BYTES_PER_NODE = 8,
};

_Static_assert(sizeof(struct searcher) + TABLE_BYTES_MAX <= SEARCHER_FULL_BYTES,
               "the full budget holds the largest table");

/* Zeroed memory, or NULL. */
static void *map(size_t bytes)
{
    void *block = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return block != MAP_FAILED ? block : NULL;
}

static bool system_can_give(size_t bytes)
{
    void *block = map(bytes);
    return block != NULL && munmap(block, bytes) == 0;
}

static size_t choose_table_bytes(size_t budget_bytes)
{
    size_t bytes = TABLE_BYTES_MAX;
    while (bytes > TABLE_BYTES_MIN &&
           (sizeof(struct searcher) + bytes > budget_bytes ||
            !system_can_give(sizeof(struct searcher) + bytes + SPARE_BYTES)))
        bytes /= 2;
    return bytes;
}

struct searcher *searcher_new(const struct weights *weights, size_t budget_bytes)
{
    const size_t table_bytes = choose_table_bytes(budget_bytes);
    const size_t bytes = sizeof(struct searcher) + table_bytes;
    struct searcher *searcher = bytes <= budget_bytes ? map(bytes) : NULL;
    if (searcher == NULL)
        return NULL;
    assert((table_bytes & (table_bytes - 1)) == 0); /* so that a mask can select a bucket */
    /* The table is read at random, which is quicker with large pages of memory. */
    system_prefer_large_pages(searcher, bytes);
    searcher->table =
        (struct transposition_table){searcher->buckets, table_bytes / sizeof(struct bucket) - 1, 0};
    position_init(&searcher->position, weights);
    for (int n = 1; n <= CELLS_MAX; n++)
        searcher->logs[n] = (uint8_t)lround(16 * log(n));
    searcher->max_nodes = INT64_MAX;
    return searcher;
}

void searcher_free(struct searcher *searcher)
{
    if (searcher != NULL)
        munmap(searcher, sizeof *searcher + transposition_bytes(&searcher->table));
}

bool searcher_has_full_table(const struct searcher *searcher)
{
    return transposition_bytes(&searcher->table) == TABLE_BYTES_MAX;
}

void searcher_begin_stage(struct searcher *searcher, int parts)
{
    assert(parts > 0);
    const int64_t now = clock_us();
    if (searcher->is_counting) {
        searcher->nodes_left = searcher_unused(searcher);
        searcher->stage_nodes = searcher->nodes_left / parts;
        searcher->stage_end_us = INT64_MAX;
    } else {
        searcher->stage_nodes = INT64_MAX;
        searcher->stage_end_us = now + (*searcher->deadline_us - now) / parts;
    }
    searcher->stopped = false;
    searcher->nodes = searcher->moves_listed = 0;
}

/* Forgets all earlier searches, and uses only the first so many bytes of the table. */
static void start_afresh(struct searcher *searcher, size_t table_bytes)
{
    searcher->whole_table = searcher->table;
    searcher->table =
        (struct transposition_table){searcher->buckets, table_bytes / sizeof(struct bucket) - 1, 0};
    memset(searcher->buckets, 0, table_bytes);
    memset(searcher->values, 0, sizeof searcher->values);
}

void searcher_begin_work(struct searcher *searcher, int64_t nodes)
{
    /* A longer line has more cells, each with more ways to fill it, and is not cached as well. */
    const int64_t k = searcher->position.rules.k;
    searcher->fixed_nodes = k <= GOMOKU_K ? nodes : 1 + nodes * GOMOKU_K * GOMOKU_K / (2 * k * k);
    start_afresh(searcher, TABLE_BYTES_MIN);
    searcher_begin_stage(searcher, 1);
}

int64_t searcher_affordable_ms(const struct searcher *searcher, int64_t ms)
{
    const int64_t allowed_ms = (*searcher->deadline_us - clock_us()) / 1000;
    while (ms > 1 && ms * 2 / 3 > allowed_ms)
        ms /= 2;
    return ms;
}

int64_t searcher_begin_counting(struct searcher *searcher, int64_t ms)
{
    const int64_t nodes =
        ms * NODES_PER_MS / (searcher->position.radius > CACHED_RADIUS_MAX ? UNCACHED_COST : 1);
    /* Emptying the table takes time too, so a little work gets a small one. */
    size_t table_bytes = transposition_bytes(&searcher->table);
    while (table_bytes > TABLE_BYTES_MIN && (int64_t)table_bytes > nodes * TABLE_BYTES_PER_NODE)
        table_bytes /= 2;
    start_afresh(searcher, table_bytes);
    searcher->rng = (struct rng){0};
    searcher->is_counting = true;
    return nodes;
}

void searcher_allow(struct searcher *searcher, int64_t nodes)
{
    searcher->nodes_left = nodes;
    searcher->nodes = searcher->moves_listed = 0;
}

static int64_t counted_in_stage(const struct searcher *searcher)
{
    return searcher->nodes + searcher->moves_listed / MOVES_PER_NODE;
}

int64_t searcher_unused(const struct searcher *searcher)
{
    return searcher->nodes_left - counted_in_stage(searcher);
}

void searcher_end_work(struct searcher *searcher)
{
    searcher->fixed_nodes = 0;
    searcher->is_counting = false;
    searcher->table = searcher->whole_table;
}

static bool is_used_up(const struct searcher *searcher)
{
    if (searcher->fixed_nodes != 0)
        return searcher->nodes >= searcher->fixed_nodes;
    return searcher->nodes >= searcher->max_nodes ||
           counted_in_stage(searcher) >= searcher->stage_nodes ||
           clock_us() >= number_min(searcher->stage_end_us, *searcher->deadline_us);
}

bool searcher_check_time(struct searcher *searcher)
{
    searcher->stopped = searcher->stopped || is_used_up(searcher);
    return searcher->stopped;
}
