#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/number.h"
#include "server/store/checkpoint.h"
#include "server/store/database.h"
#include "server/store/packing.h"

/* A lower --keep-games takes effect a little with each save, so that no save is slow. */
enum { PRUNE_EXTRA = 64 };

enum query {
    QUERY_BEGIN,
    QUERY_COMMIT,
    QUERY_ROLLBACK,
    QUERY_UPDATE,
    QUERY_INSERT,
    QUERY_DELETE,
    QUERY_REMOVED,
    QUERY_FINISH,
    QUERY_PRUNE,
    QUERY_EXTENT,
    QUERY_FIRST_LISTED,
    QUERY_UNFINISHED,
    QUERY_FIND,
    QUERY_LAST_REMATCH,
    QUERY_FIRST_OF_SERIES,
    QUERY_HISTORY,
    QUERY_COUNT,
};

static const char *const queries[QUERY_COUNT] = {
    [QUERY_BEGIN] = "BEGIN IMMEDIATE",
    [QUERY_COMMIT] = "COMMIT",
    [QUERY_ROLLBACK] = "ROLLBACK",
    [QUERY_UPDATE] = "UPDATE OR FAIL unfinished SET sheet = ?2 WHERE id = ?1",
    [QUERY_INSERT] = "INSERT OR FAIL INTO unfinished VALUES (?1, ?2)",
    [QUERY_DELETE] = "DELETE FROM unfinished WHERE id = ?1",
    [QUERY_REMOVED] = "UPDATE server SET removed_id = max(removed_id, ?1)",
    [QUERY_FINISH] = ("INSERT OR IGNORE INTO finished (id, sheet, series, listed, ended) VALUES "
                      "(?1, ?2, nullif(?3, ?1), nullif(?4, 0), ?5)"),
    [QUERY_PRUNE] =
        "DELETE FROM finished WHERE ended <= min(?1, (SELECT min(ended) FROM finished) + ?2)",
    [QUERY_EXTENT] =
        ("SELECT code_key, max(removed_id, ifnull((SELECT max(id) FROM unfinished), 0)),"
         " (SELECT max(id) FROM finished), (SELECT max(ended) FROM finished),"
         " (SELECT max(listed) FROM finished WHERE listed IS NOT NULL) FROM server"),
    [QUERY_FIRST_LISTED] =
        "SELECT listed FROM finished WHERE listed IS NOT NULL ORDER BY listed LIMIT 1",
    [QUERY_UNFINISHED] = "SELECT id, sheet FROM unfinished",
    [QUERY_FIND] = "SELECT id, sheet FROM finished WHERE id = ?1",
    [QUERY_LAST_REMATCH] =
        "SELECT id, sheet FROM finished WHERE series = ?1 ORDER BY ended DESC LIMIT 1",
    [QUERY_FIRST_OF_SERIES] = "SELECT id, sheet FROM finished WHERE id = ?1 AND series IS NULL",
    [QUERY_HISTORY] =
        "SELECT id, sheet FROM finished WHERE listed <= ?1 ORDER BY listed DESC LIMIT ?2",
};

/* Finished games are numbered without gaps, and the public ones again among themselves, so that
 * pruning and paging never count rows. */
struct numbers {
    int64_t ended, listed;
};

struct store {
    struct archive archive;
    struct database database;
    struct checkpointer *checkpointer;
    sqlite3_stmt *statements[QUERY_COUNT];
    int64_t keep_games;
    struct numbers committed, pending;
    char error[128];
};

static bool run(struct store *store, enum query query)
{
    const bool done = sqlite3_step(store->statements[query]) == SQLITE_DONE;
    if (!done)
        (void)snprintf(store->error, sizeof store->error, "%s", sqlite3_errmsg(store->database.db));
    sqlite3_reset(store->statements[query]);
    return done;
}

static bool run_with(struct store *store, enum query query, int64_t first)
{
    sqlite3_bind_int64(store->statements[query], 1, first);
    return run(store, query);
}

static bool give_up(struct store *store)
{
    if (sqlite3_get_autocommit(store->database.db) == 0)
        run(store, QUERY_ROLLBACK);
    store->pending = store->committed;
    return false;
}

static bool write_sheet(struct store *store, const struct sheet *sheet)
{
    if (sheet->status == STATUS_NONE)
        return run_with(store, QUERY_DELETE, sheet->id) &&
               run_with(store, QUERY_REMOVED, sheet->id);
    uint8_t bytes[PACKED_MAX];
    const int size = (int)sheet_pack(sheet, bytes);
    sqlite3 *db = store->database.db;
    if (sheet->status != STATUS_OVER) {
        sqlite3_bind_blob(store->statements[QUERY_UPDATE], 2, bytes, size, SQLITE_STATIC);
        if (!run_with(store, QUERY_UPDATE, sheet->id))
            return false;
        if (sqlite3_changes(db) > 0)
            return true;
        sqlite3_bind_blob(store->statements[QUERY_INSERT], 2, bytes, size, SQLITE_STATIC);
        return run_with(store, QUERY_INSERT, sheet->id);
    }
    sqlite3_stmt *finish = store->statements[QUERY_FINISH];
    sqlite3_bind_blob(finish, 2, bytes, size, SQLITE_STATIC);
    sqlite3_bind_int64(finish, 3, sheet->series);
    sqlite3_bind_int64(finish, 4, sheet->settings.is_private ? 0 : ++store->pending.listed);
    sqlite3_bind_int64(finish, 5, ++store->pending.ended);
    return run_with(store, QUERY_FINISH, sheet->id) && run_with(store, QUERY_DELETE, sheet->id);
}

static bool put(void *self, const struct sheet *sheet)
{
    struct store *store = self;
    const bool begun = sqlite3_get_autocommit(store->database.db) == 0 || run(store, QUERY_BEGIN);
    return (begun && write_sheet(store, sheet)) || give_up(store);
}

static bool commit(void *self)
{
    struct store *store = self;
    const int64_t added = store->pending.ended - store->committed.ended,
                  too_old = store->pending.ended - store->keep_games;
    if (added > 0 && too_old > 0) {
        sqlite3_bind_int64(store->statements[QUERY_PRUNE], 2, added + PRUNE_EXTRA);
        if (!run_with(store, QUERY_PRUNE, too_old))
            return give_up(store);
    }
    if (!run(store, QUERY_COMMIT))
        return give_up(store);
    store->committed = store->pending;
    return true;
}

/* Visits each sound row. Returns how many rows there were, or -1 if any could not be read. */
static int64_t visit_rows(struct store *store, enum query query, sheet_visitor *visit,
                          void *context)
{
    sqlite3_stmt *statement = store->statements[query];
    struct unpacked row;
    int64_t count = 0;
    bool sound = true;
    int result = 0;
    for (; (result = sqlite3_step(statement)) == SQLITE_ROW; count++) {
        const uint8_t *bytes = sqlite3_column_blob(statement, 1);
        const bool readable = sheet_unpack(sqlite3_column_int64(statement, 0), bytes,
                                           (size_t)sqlite3_column_bytes(statement, 1), &row) &&
                              (row.sheet.status == STATUS_OVER) == (query != QUERY_UNFINISHED);
        if (readable && visit != NULL)
            visit(context, &row.sheet);
        sound = sound && readable;
    }
    sqlite3_reset(statement);
    return sound && result == SQLITE_DONE ? count : -1;
}

static int64_t visit_rows_with(struct store *store, enum query query, int64_t first,
                               sheet_visitor *visit, void *context)
{
    sqlite3_bind_int64(store->statements[query], 1, first);
    return visit_rows(store, query, visit, context);
}

static void each_unfinished(void *self, sheet_visitor *visit, void *context)
{
    visit_rows(self, QUERY_UNFINISHED, visit, context);
}

static void find(void *self, int64_t id, sheet_visitor *visit, void *context)
{
    visit_rows_with(self, QUERY_FIND, id, visit, context);
}

static void find_last(void *self, int64_t series, sheet_visitor *visit, void *context)
{
    if (visit_rows_with(self, QUERY_LAST_REMATCH, series, visit, context) == 0)
        visit_rows_with(self, QUERY_FIRST_OF_SERIES, series, visit, context);
}

static int64_t history(void *self, int64_t offset, int limit, sheet_visitor *visit, void *context)
{
    struct store *store = self;
    sqlite3_bind_int(store->statements[QUERY_HISTORY], 2, limit);
    visit_rows_with(store, QUERY_HISTORY, store->committed.listed - offset, visit, context);
    sqlite3_stmt *first = store->statements[QUERY_FIRST_LISTED];
    const int64_t total = sqlite3_step(first) == SQLITE_ROW
                              ? store->committed.listed - sqlite3_column_int64(first, 0) + 1
                              : 0;
    sqlite3_reset(first);
    return total;
}

static bool read_extent(struct store *store)
{
    sqlite3_stmt *extent = store->statements[QUERY_EXTENT];
    const bool found =
        sqlite3_step(extent) == SQLITE_ROW && sqlite3_column_bytes(extent, 0) == CODE_KEY_BYTES;
    if (found) {
        memcpy(store->archive.code_key, sqlite3_column_blob(extent, 0), CODE_KEY_BYTES);
        store->archive.last_id =
            number_max(sqlite3_column_int64(extent, 1), sqlite3_column_int64(extent, 2));
        store->committed = store->pending =
            (struct numbers){sqlite3_column_int64(extent, 3), sqlite3_column_int64(extent, 4)};
    }
    sqlite3_reset(extent);
    return found;
}

static bool load(struct store *store, const char *path, struct problem *problem)
{
    sqlite3 *db = store->database.db;
    for (enum query query = 0; query < QUERY_COUNT; query++)
        if (sqlite3_prepare_v3(db, queries[query], -1, SQLITE_PREPARE_PERSISTENT,
                               &store->statements[query], NULL) != SQLITE_OK)
            return FAIL(problem, P_STORE_DAMAGED, path, sqlite3_errmsg(db));
    if (!read_extent(store))
        return FAIL(problem, P_STORE_DAMAGED, path, "table server");
    if (visit_rows(store, QUERY_UNFINISHED, NULL, NULL) < 0)
        return FAIL(problem, P_STORE_DAMAGED, path, "table unfinished");
    return database_accept(&store->database) ||
           FAIL(problem, P_STORE_CANNOT_OPEN, path, sqlite3_errmsg(db));
}

struct store *store_open(const char *path, int64_t keep_games, struct problem *problem)
{
    struct database database;
    if (!database_open(&database, path, problem))
        return NULL;
    struct store *store = memory_zeroed(sizeof *store);
    store->database = database;
    store->keep_games = keep_games;
    store->archive = (struct archive){.self = store,
                                      .put = put,
                                      .commit = commit,
                                      .each_unfinished = each_unfinished,
                                      .find = find,
                                      .find_last = find_last,
                                      .history = history};
    if (!load(store, path, problem)) {
        store_close(store);
        return NULL;
    }
    store->checkpointer = checkpointer_new(database.db);
    return store;
}

void store_close(struct store *store)
{
    if (store == NULL)
        return;
    checkpointer_free(store->checkpointer);
    for (enum query query = 0; query < QUERY_COUNT; query++)
        sqlite3_finalize(store->statements[query]);
    database_close(&store->database);
    free(store);
}

const struct archive *store_archive(const struct store *store)
{
    return &store->archive;
}

const char *store_error(const struct store *store)
{
    return store->error;
}
