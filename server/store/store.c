#include "server/store/store.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alarms.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/store/files.h"
#include "server/store/housekeeping.h"
#include "server/store/rows.h"
#include "server/store/tournaments.h"

enum query {
    QUERY_BEGIN,
    QUERY_COMMIT,
    QUERY_UPDATE,
    QUERY_INSERT,
    QUERY_DELETE,
    QUERY_RESERVE,
    QUERY_FINISH,
    QUERY_PLAYED,
    QUERY_ENDED,
    QUERY_UNPLAYED,
    QUERY_SEATS,
    QUERY_EXTENT,
    QUERY_FIRST_LISTED,
    QUERY_UNFINISHED,
    QUERY_FIND,
    QUERY_LAST_REMATCH,
    QUERY_FIRST_OF_SERIES,
    QUERY_HISTORY,
    QUERY_OF_KEY,
    QUERY_COUNT,
};

static const char *const queries[QUERY_COUNT] = {
    [QUERY_BEGIN] = "BEGIN IMMEDIATE",
    [QUERY_COMMIT] = "COMMIT",
    [QUERY_UPDATE] = "UPDATE OR FAIL unfinished SET saved_game = ?2 WHERE id = ?1",
    [QUERY_INSERT] = "INSERT OR FAIL INTO unfinished VALUES (?1, ?2)",
    [QUERY_DELETE] = "DELETE FROM unfinished WHERE id = ?1",
    [QUERY_RESERVE] = "UPDATE server SET reserved_id = ?1, time = ?2",
    [QUERY_FINISH] =
        ("INSERT OR IGNORE INTO finished (id, saved_game, series, listed, ended, " PLAIN_COLUMNS
         ", x_key, o_key)"
         " VALUES (?1, ?2, nullif(?3, ?1), nullif(?4, 0), ?5, ?6, ?7, ?8, ?9, ?10, nullif(?11, 0), "
         "nullif(?12, 0))"),
    [QUERY_PLAYED] = "INSERT OR IGNORE INTO played VALUES (?1, ?2)",
    [QUERY_ENDED] = "SELECT ended FROM finished WHERE id = ?1",
    [QUERY_UNPLAYED] =
        ("DELETE FROM played WHERE (key, ended) IN (SELECT x_key, ended FROM finished WHERE id = ?1"
         " UNION SELECT o_key, ended FROM finished WHERE id = ?1)"),
    [QUERY_SEATS] = ("UPDATE OR FAIL finished SET saved_game = ?2, x_key = nullif(?11, 0), o_key = "
                     "nullif(?12, 0) WHERE id = ?1"),
    [QUERY_EXTENT] =
        ("SELECT code_key, max(reserved_id, ifnull((SELECT max(id) FROM unfinished), 0),"
         " ifnull((SELECT max(id) FROM tournaments), 0)),"
         " (SELECT max(id) FROM finished), (SELECT max(ended) FROM finished),"
         " (SELECT max(listed) FROM finished WHERE listed IS NOT NULL), unfilled, time FROM "
         "server"),
    [QUERY_FIRST_LISTED] =
        "SELECT listed FROM finished WHERE listed IS NOT NULL ORDER BY listed LIMIT 1",
    [QUERY_UNFINISHED] = "SELECT id, saved_game FROM unfinished",
    [QUERY_FIND] = "SELECT id, saved_game FROM finished WHERE id = ?1",
    [QUERY_LAST_REMATCH] =
        "SELECT id, saved_game FROM finished WHERE series = ?1 ORDER BY ended DESC LIMIT 1",
    [QUERY_FIRST_OF_SERIES] =
        "SELECT id, saved_game FROM finished WHERE id = ?1 AND series IS NULL",
    [QUERY_HISTORY] =
        "SELECT id, saved_game FROM finished WHERE listed <= ?1 ORDER BY listed DESC LIMIT ?2",
    [QUERY_OF_KEY] = ("SELECT id, saved_game FROM played JOIN finished USING (ended) WHERE key = ?1"
                      " ORDER BY played.ended DESC LIMIT ?2"),
};

/* Finished games are numbered without gaps, and the public ones again among themselves, so that
 * pruning and paging never count rows. */
struct numbers {
    int64_t ended, listed;
};

/* An open store, with its queries ready to run. */
struct sql {
    sqlite3 *db;
    sqlite3_stmt *statements[QUERY_COUNT];
    struct tournament_rows tournaments;
};

struct store {
    struct archive archive;
    struct store_files files;
    struct sql sql;
    struct housekeeping housekeeping;
    struct numbers committed, pending;
    int64_t copy_rests_until;
    bool has_told_of_damage;
    char error[CAUSE_SIZE];
    struct buffer warning;
};

static bool note_error(struct store *store)
{
    database_cause(store->sql.db, store->error);
    return false;
}

static bool run(struct store *store, enum query query)
{
    const bool done =
        sqlite3_step(store->sql.statements[query]) == SQLITE_DONE || note_error(store);
    sqlite3_reset(store->sql.statements[query]);
    return done;
}

static bool run_with(struct store *store, enum query query, int64_t first)
{
    sqlite3_bind_int64(store->sql.statements[query], 1, first);
    return run(store, query);
}

static bool give_up(struct store *store)
{
    database_roll_back(store->sql.db);
    store->pending = store->committed;
    return false;
}

/* Runs a query that writes a finished game's row, and then lists the game under its keys. */
static bool write_with_keys(struct store *store, enum query query, const struct saved_game *saved,
                            int64_t ended)
{
    enum { FIRST_KEY_PARAMETER = 11 };
    uint8_t bytes[PACKED_MAX];
    sqlite3_stmt *statement = store->sql.statements[query];
    sqlite3_bind_blob(statement, 2, bytes, (int)saved_game_pack(saved, bytes), SQLITE_STATIC);
    for (int seat = MARK_X; seat <= MARK_O; seat++)
        sqlite3_bind_int64(statement, FIRST_KEY_PARAMETER + seat, (int64_t)saved->seats[seat].key);
    bool done = run_with(store, query, saved->id);
    for (enum mark seat = MARK_X; done && seat <= MARK_O; seat++) {
        if (saved->seats[seat].key == 0)
            continue;
        sqlite3_bind_int64(store->sql.statements[QUERY_PLAYED], 2, ended);
        done = run_with(store, QUERY_PLAYED, (int64_t)saved->seats[seat].key);
    }
    return done;
}

static bool write_game(struct store *store, const struct saved_game *saved)
{
    if (saved->status == STATUS_NONE)
        return run_with(store, QUERY_DELETE, saved->id);
    if (saved->status != STATUS_OVER) {
        uint8_t bytes[PACKED_MAX];
        const int size = (int)saved_game_pack(saved, bytes);
        sqlite3_bind_blob(store->sql.statements[QUERY_UPDATE], 2, bytes, size, SQLITE_STATIC);
        if (!run_with(store, QUERY_UPDATE, saved->id))
            return false;
        if (sqlite3_changes(store->sql.db) > 0)
            return true;
        sqlite3_bind_blob(store->sql.statements[QUERY_INSERT], 2, bytes, size, SQLITE_STATIC);
        return run_with(store, QUERY_INSERT, saved->id);
    }
    sqlite3_stmt *finish = store->sql.statements[QUERY_FINISH];
    sqlite3_bind_int64(finish, 3, saved->series);
    sqlite3_bind_int64(finish, 4, saved->settings.is_private ? 0 : ++store->pending.listed);
    sqlite3_bind_int64(finish, 5, ++store->pending.ended);
    row_bind_plain(finish, 6, saved);
    return write_with_keys(store, QUERY_FINISH, saved, store->pending.ended) &&
           run_with(store, QUERY_DELETE, saved->id);
}

static bool begin_if_need_be(struct store *store)
{
    if (sqlite3_get_autocommit(store->sql.db) == 0)
        return true;
    return files_are_in_place(&store->files) && run(store, QUERY_BEGIN);
}

static bool put(void *self, const struct saved_game *saved)
{
    struct store *store = self;
    if (!begin_if_need_be(store) || !write_game(store, saved))
        return give_up(store);
    return true;
}

static bool put_seats(void *self, const struct saved_game *saved)
{
    struct store *store = self;
    sqlite3_stmt *find = store->sql.statements[QUERY_ENDED];
    sqlite3_bind_int64(find, 1, saved->id);
    const int result = sqlite3_step(find);
    if (result != SQLITE_ROW && result != SQLITE_DONE)
        note_error(store);
    const int64_t ended = sqlite3_column_int64(find, 0);
    sqlite3_reset(find);
    /* It may have been pruned while someone was looking at it. */
    return result == SQLITE_DONE ||
           (result == SQLITE_ROW && begin_if_need_be(store) &&
            run_with(store, QUERY_UNPLAYED, saved->id) &&
            write_with_keys(store, QUERY_SEATS, saved, ended)) ||
           give_up(store);
}

static bool put_tournament(void *self, const struct saved_tournament *saved)
{
    struct store *store = self;
    return (begin_if_need_be(store) &&
            (tournament_rows_put(&store->sql.tournaments, saved) || note_error(store))) ||
           give_up(store);
}

static bool reserve(void *self, int64_t id, int64_t time)
{
    struct store *store = self;
    sqlite3_bind_int64(store->sql.statements[QUERY_RESERVE], 2, time);
    return (begin_if_need_be(store) && run_with(store, QUERY_RESERVE, id)) || give_up(store);
}

/* Only the first damage is told of, so that each look at it does not add a line to the log. */
static void tell_of_damage(struct store *store, const char *warning)
{
    if (!store->has_told_of_damage)
        buffer_add_text(&store->warning, warning);
    store->has_told_of_damage = true;
}

static bool find_tournament(void *self, int64_t id, struct saved_tournament *saved)
{
    struct store *store = self;
    if (tournament_rows_read(&store->sql.tournaments, id, saved))
        return saved->id != 0;
    tell_of_damage(store, "cannot read a stored tournament, because it is damaged");
    return false;
}

static int64_t next_tournament(void *self, int64_t after)
{
    return tournament_rows_next(&((struct store *)self)->sql.tournaments, after);
}

static bool commit(void *self)
{
    struct store *store = self;
    if (sqlite3_get_autocommit(store->sql.db) != 0)
        return files_are_in_place(&store->files);
    if (!run(store, QUERY_COMMIT))
        return give_up(store);
    store->committed = store->pending;
    return true;
}

/* Visits each sound row. Returns how many rows there were, or -1 if any could not be read. */
static int64_t visit_rows(struct store *store, enum query query, saved_game_visitor *visit,
                          void *context)
{
    sqlite3_stmt *statement = store->sql.statements[query];
    struct unpacked row;
    int64_t count = 0;
    bool sound = true;
    int result = 0;
    for (; (result = sqlite3_step(statement)) == SQLITE_ROW; count++) {
        const bool readable = row_read(statement, &row) &&
                              (row.saved.status == STATUS_OVER) == (query != QUERY_UNFINISHED);
        if (readable && visit != NULL)
            visit(context, &row.saved);
        sound = sound && readable;
    }
    if (!sound || result == SQLITE_CORRUPT)
        tell_of_damage(store, "cannot read a stored game, because it is damaged");
    sqlite3_reset(statement);
    return sound && result == SQLITE_DONE ? count : -1;
}

static int64_t visit_rows_with(struct store *store, enum query query, int64_t first,
                               saved_game_visitor *visit, void *context)
{
    sqlite3_bind_int64(store->sql.statements[query], 1, first);
    return visit_rows(store, query, visit, context);
}

static void each_unfinished(void *self, saved_game_visitor *visit, void *context)
{
    visit_rows(self, QUERY_UNFINISHED, visit, context);
}

static void find(void *self, int64_t id, saved_game_visitor *visit, void *context)
{
    visit_rows_with(self, QUERY_FIND, id, visit, context);
}

static void find_last(void *self, int64_t series, saved_game_visitor *visit, void *context)
{
    if (visit_rows_with(self, QUERY_LAST_REMATCH, series, visit, context) == 0)
        visit_rows_with(self, QUERY_FIRST_OF_SERIES, series, visit, context);
}

static int64_t history(void *self, int64_t offset, int limit, saved_game_visitor *visit,
                       void *context)
{
    struct store *store = self;
    sqlite3_bind_int(store->sql.statements[QUERY_HISTORY], 2, limit);
    visit_rows_with(store, QUERY_HISTORY, store->committed.listed - offset, visit, context);
    sqlite3_stmt *first = store->sql.statements[QUERY_FIRST_LISTED];
    const int64_t total = sqlite3_step(first) == SQLITE_ROW
                              ? store->committed.listed - sqlite3_column_int64(first, 0) + 1
                              : 0;
    sqlite3_reset(first);
    return total;
}

static void games_of(void *self, uint64_t key, int limit, saved_game_visitor *visit, void *context)
{
    sqlite3_bind_int(((struct store *)self)->sql.statements[QUERY_OF_KEY], 2, limit);
    visit_rows_with(self, QUERY_OF_KEY, (int64_t)key, visit, context);
}

static void places_of(void *self, uint64_t key, int limit, tournament_place_visitor *visit,
                      void *context)
{
    tournament_rows_places(&((struct store *)self)->sql.tournaments, key, limit, visit, context);
}

static bool read_extent(struct store *store)
{
    sqlite3_stmt *extent = store->sql.statements[QUERY_EXTENT];
    const bool found =
        sqlite3_step(extent) == SQLITE_ROW && sqlite3_column_bytes(extent, 0) == CODE_KEY_BYTES;
    if (found) {
        memcpy(store->archive.code_key, sqlite3_column_blob(extent, 0), CODE_KEY_BYTES);
        store->archive.last_id =
            number_max(sqlite3_column_int64(extent, 1), sqlite3_column_int64(extent, 2));
        store->committed = store->pending =
            (struct numbers){sqlite3_column_int64(extent, 3), sqlite3_column_int64(extent, 4)};
        store->housekeeping.unfilled = sqlite3_column_int64(extent, 5);
        store->archive.time = number_clamp(sqlite3_column_int64(extent, 6), 0, INT64_MAX / 2);
    }
    sqlite3_reset(extent);
    return found;
}

/* If SQLite itself met no error, it is what the table holds that is wrong. */
static bool refuse_table(const struct store *store, const char *table, struct problem *problem)
{
    if (sqlite3_errcode(store->sql.db) != SQLITE_OK)
        return database_fail(store->sql.db, problem);
    return FAIL(problem, P_STORE_DAMAGED, store->files.main.path, table);
}

static bool open_sql(struct store *store, struct problem *problem)
{
    struct sql *sql = &store->sql;
    *sql = (struct sql){0};
    if (!database_open(&sql->db, store->files.main.path, problem))
        return false;
    sql->tournaments.db = sql->db;
    for (enum query query = 0; query < QUERY_COUNT; query++)
        if (sqlite3_prepare_v3(sql->db, queries[query], -1, SQLITE_PREPARE_PERSISTENT,
                               &sql->statements[query], NULL) != SQLITE_OK)
            return database_fail(sql->db, problem);
    if (!read_extent(store))
        return refuse_table(store, "table server", problem);
    if (visit_rows(store, QUERY_UNFINISHED, NULL, NULL) < 0)
        return refuse_table(store, "table unfinished", problem);
    if (!database_accept(sql->db, problem))
        return false;
    files_remember(&store->files);
    return true;
}

static void close_sql(struct sql *sql)
{
    for (enum query query = 0; query < QUERY_COUNT; query++)
        sqlite3_finalize(sql->statements[query]);
    tournament_rows_close(&sql->tournaments);
    sqlite3_close(sql->db);
}

/* Returns NULL, or why the store is still not back in its place. */
static const char *move_to_new_file(struct store *store, struct problem *problem)
{
    struct sql old = store->sql;
    /* On closing, SQLite would delete the log by its name, which may be the new log's by then. */
    sqlite3_db_config(old.db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    const char *error = files_write_anew(&store->files, old.db);
    if (error != NULL)
        return error;
    if (!open_sql(store, problem)) {
        close_sql(&store->sql);
        store->sql = old;
        return problem->texts[1];
    }
    close_sql(&old);
    return NULL;
}

static bool save_anew(struct store *store, bool last_chance)
{
    /* Copying a large store takes seconds, so a copy that fails is not tried again at once. */
    enum { REST_FACTOR = 20 };
    const int64_t began = clock_ms();
    if (began < store->copy_rests_until && !last_chance)
        return false;
    struct problem problem;
    const char *error = move_to_new_file(store, &problem);
    if (error == NULL) {
        buffer_add_text(&store->warning,
                        "its files were deleted or moved; every game is saved anew");
        return true;
    }
    (void)snprintf(store->error, sizeof store->error,
                   "its files were deleted or moved, and cannot be made anew: %.100s", error);
    store->copy_rests_until = clock_ms() + REST_FACTOR * (clock_ms() - began);
    return false;
}

static bool mend(void *self, bool last_chance)
{
    struct store *store = self;
    if (!files_are_in_place(&store->files))
        return save_anew(store, last_chance);
    /* The log holds many versions of a few pages, so copying it to the file frees its room. */
    return sqlite3_wal_checkpoint_v2(store->sql.db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL) ==
           SQLITE_OK;
}

struct store *store_open(const char *path, int64_t keep_games, struct problem *problem)
{
    struct store *store = memory_zeroed(sizeof *store);
    store->housekeeping.keep_games = keep_games;
    store->archive = (struct archive){.self = store,
                                      .put = put,
                                      .put_seats = put_seats,
                                      .reserve = reserve,
                                      .commit = commit,
                                      .mend = mend,
                                      .each_unfinished = each_unfinished,
                                      .find = find,
                                      .find_last = find_last,
                                      .history = history,
                                      .games_of = games_of,
                                      .places_of = places_of,
                                      .put_tournament = put_tournament,
                                      .find_tournament = find_tournament,
                                      .next_tournament = next_tournament};
    if (files_claim(&store->files, path, problem) && open_sql(store, problem))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (store == NULL)
        return;
    close_sql(&store->sql);
    files_release(&store->files);
    buffer_free(&store->warning);
    free(store);
}

int64_t store_keep_house(struct store *store, int64_t now)
{
    struct housekeeping *work = &store->housekeeping;
    if (housekeeping_next_due(work, store->committed.ended) <= now) {
        /* What is written to a log that another file now owns would damage that file. */
        if (!files_are_in_place(&store->files))
            return NEVER;
        housekeeping_step(work, store->sql.db, store->committed.ended, now, &store->warning);
    }
    return housekeeping_next_due(work, store->committed.ended);
}

const struct archive *store_archive(const struct store *store)
{
    return &store->archive;
}

const char *store_error(const struct store *store)
{
    return store->error;
}

struct buffer *store_warning(struct store *store)
{
    return &store->warning;
}
