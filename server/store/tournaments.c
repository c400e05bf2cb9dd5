#include "server/store/tournaments.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/utf8.h"

/* How many finished tournaments are kept. One address can push out only its own, so long as the
 * store is not full of those of many others. */
enum { KEPT_OF_ONE_ADDRESS = 1000, KEPT_IN_ALL = 10000 };

enum query {
    PUT,
    PUT_ENTRANT,
    PUT_RESULT,
    DROP_RESULTS,
    END,
    TOO_OLD,
    DELETE,
    DELETE_ENTRANTS,
    DELETE_RESULTS,
    FIND,
    FIND_ENTRANTS,
    FIND_RESULTS,
    FIND_PLACES,
    NEXT
};
_Static_assert(NEXT + 1 == TOURNAMENT_QUERIES, "each query has its place");

/* In each table the numbers come first, and then any text and hash. */
#define NUMBERS                                                                                    \
    "id, stage, address_hash, key, opened_at, active_at, games, players, minutes, board_rows, "    \
    "board_cols, k, rule, swap2, private, initial_ms, increment_ms, per_move"
#define ENTRANT                                                                                    \
    "tournament, number, address_hash, key, last_game, strength, removed, needs_token, released, " \
    "fault_code, fault_row, fault_col, name, "                                                     \
    "token_hash"

static const char *const queries[TOURNAMENT_QUERIES] = {
    [PUT] = ("REPLACE INTO tournaments (" NUMBERS
             ", title, token_hash) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"),
    [PUT_ENTRANT] = ("REPLACE INTO entrants (" ENTRANT ") VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?)"),
    [PUT_RESULT] = ("INSERT INTO results VALUES (?1, (SELECT ifnull(max(ended), 0) + 1 FROM results"
                    " WHERE tournament = ?1), ?,?,?,nullif(?,-1),?,?,?,?)"),
    [DROP_RESULTS] = "DELETE FROM results WHERE tournament = ? AND ? IN (first, second)",
    [END] = ("UPDATE tournaments SET ended = (SELECT ifnull(max(ended), 0) + 1 FROM tournaments) "
             "WHERE id = ?"),
    [TOO_OLD] =
        ("SELECT coalesce((SELECT id FROM tournaments WHERE ended > 0 AND address_hash = ?"
         " ORDER BY ended DESC LIMIT 1 OFFSET ?), (SELECT id FROM tournaments WHERE ended > 0"
         " AND (SELECT count(ended) FROM tournaments) > ? ORDER BY ended LIMIT 1), 0)"),
    [DELETE] = "DELETE FROM tournaments WHERE id = ?",
    [DELETE_ENTRANTS] = "DELETE FROM entrants WHERE tournament = ?",
    [DELETE_RESULTS] = "DELETE FROM results WHERE tournament = ?",
    [FIND] = ("SELECT " NUMBERS ", title, token_hash FROM tournaments WHERE id = ?"),
    [FIND_ENTRANTS] = ("SELECT " ENTRANT " FROM entrants WHERE tournament = ? ORDER BY number"),
    [FIND_RESULTS] =
        ("SELECT game, first, second, ifnull(winner, -1), cause, cause_code, cause_row,"
         " cause_col FROM results WHERE tournament = ? ORDER BY ended"),
    [FIND_PLACES] =
        ("SELECT " NUMBERS
         ", title, token_hash, (SELECT count(*) FROM entrants WHERE tournament = id"
         " AND strength < 0 AND NOT removed), name FROM tournaments JOIN (SELECT id AS held, name "
         "FROM"
         " (SELECT id, NULL AS name FROM tournaments WHERE key = ?1 AND key != 0 UNION ALL"
         " SELECT tournament, name FROM entrants WHERE key = ?1 AND key != 0 AND NOT removed)"
         " JOIN tournaments USING (id) WHERE ended > 0 ORDER BY ended DESC LIMIT ?2)"
         " ON id = held ORDER BY ended DESC"),
    [NEXT] = "SELECT min(id) FROM tournaments WHERE id > ? AND ended IS NULL",
};

/* The query, with these numbers as its first parameters. If it cannot be prepared it is NULL, which
 * SQLite's calls take as a failure. */
#define QUERY(rows, which, ...)                                                                    \
    query(rows, which, (const int64_t[]){__VA_ARGS__},                                             \
          sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))
static sqlite3_stmt *query(struct tournament_rows *rows, enum query which, const int64_t *numbers,
                           size_t count)
{
    if (rows->statements[which] == NULL)
        sqlite3_prepare_v2(rows->db, queries[which], -1, &rows->statements[which], NULL);
    for (size_t i = 0; rows->statements[which] != NULL && i < count; i++)
        sqlite3_bind_int64(rows->statements[which], (int)i + 1, numbers[i]);
    return rows->statements[which];
}

/* `text` and `hash` are the last two parameters, unless they are NULL. */
static bool write_row(sqlite3_stmt *statement, const char *text, const uint8_t *hash)
{
    if (statement == NULL)
        return false;
    if (text != NULL) {
        const int last = sqlite3_bind_parameter_count(statement);
        sqlite3_bind_text(statement, last - 1, text, -1, SQLITE_STATIC);
        sqlite3_bind_blob(statement, last, hash, TOKEN_HASH_BYTES, SQLITE_STATIC);
    }
    sqlite3_step(statement);
    return sqlite3_reset(statement) == SQLITE_OK;
}

static bool run(sqlite3_stmt *statement)
{
    return write_row(statement, NULL, NULL);
}

static bool erase(struct tournament_rows *rows, int64_t id)
{
    return run(QUERY(rows, DELETE, id)) && run(QUERY(rows, DELETE_ENTRANTS, id)) &&
           run(QUERY(rows, DELETE_RESULTS, id));
}

/* Numbers it as the newest finished one, and deletes any that it pushes out. */
static bool note_end(struct tournament_rows *rows, const struct saved_tournament *saved)
{
    if (!run(QUERY(rows, END, saved->id)))
        return false;
    sqlite3_stmt *too_old =
        QUERY(rows, TOO_OLD, (int64_t)saved->address_hash, KEPT_OF_ONE_ADDRESS, KEPT_IN_ALL);
    const bool answered = sqlite3_step(too_old) == SQLITE_ROW;
    const int64_t id = sqlite3_column_int64(too_old, 0);
    sqlite3_reset(too_old);
    return answered && (id == 0 || erase(rows, id));
}

static bool put_results(struct tournament_rows *rows, const struct saved_tournament *saved)
{
    for (int number = 0; number < saved->entrant_count; number++)
        if (saved->entrants[number].has_stale_results &&
            !run(QUERY(rows, DROP_RESULTS, saved->id, number)))
            return false;
    for (int i = saved->stored_results; i < saved->result_count; i++) {
        const struct result *result = &saved->results[i];
        if (!run(QUERY(rows, PUT_RESULT, saved->id, result->game, result->first, result->second,
                       result->winner, result->cause.kind, result->cause.code, result->cause.row,
                       result->cause.col)))
            return false;
    }
    return true;
}

bool tournament_rows_put(struct tournament_rows *rows, const struct saved_tournament *saved)
{
    const struct tournament_terms *terms = &saved->terms;
    const struct settings *settings = &terms->settings;
    if (saved->stage == STAGE_OVER && saved->result_count == 0)
        return erase(rows, saved->id);
    if (!write_row(QUERY(rows, PUT, saved->id, saved->stage, (int64_t)saved->address_hash,
                         (int64_t)saved->key, saved->opened_at, saved->active_at, terms->games,
                         terms->players, terms->minutes, settings->rules.rows, settings->rules.cols,
                         settings->rules.k, settings->rules.rule, settings->swap2,
                         settings->is_private, settings->initial_ms, settings->increment_ms,
                         settings->per_move),
                   terms->title, saved->token_hash))
        return false;
    for (int number = 0; number < saved->entrant_count; number++) {
        const struct saved_entrant *entrant = &saved->entrants[number];
        if (entrant->is_unsaved &&
            !write_row(QUERY(rows, PUT_ENTRANT, saved->id, number, (int64_t)entrant->address_hash,
                             (int64_t)entrant->key, entrant->last_game, entrant->strength,
                             entrant->is_removed, entrant->needs_token, entrant->is_released,
                             entrant->fault.is_pending ? entrant->fault.code + 1 : 0,
                             entrant->fault.row, entrant->fault.col),
                       entrant->name, entrant->token_hash))
            return false;
    }
    return put_results(rows, saved) && (saved->stage != STAGE_OVER || note_end(rows, saved));
}

/* Reads a row's columns in turn. `sound` turns false, and stays so, when one is out of range. */
struct reader {
    sqlite3_stmt *statement;
    int column;
    bool sound;
};

static bool next_row(struct reader *reader)
{
    const int step = reader->sound ? sqlite3_step(reader->statement) : SQLITE_DONE;
    reader->column = 0;
    reader->sound = reader->sound && (step == SQLITE_ROW || step == SQLITE_DONE);
    if (step != SQLITE_ROW)
        sqlite3_reset(reader->statement);
    return step == SQLITE_ROW;
}

static int64_t read_number(struct reader *reader, int64_t least, int64_t most)
{
    const int64_t value = sqlite3_column_int64(reader->statement, reader->column++);
    reader->sound = reader->sound && value >= least && value <= most;
    return value;
}

static void read_text(struct reader *reader, char *text, size_t size)
{
    const unsigned char *stored = sqlite3_column_text(reader->statement, reader->column++);
    utf8_clean(text, size, stored != NULL ? (const char *)stored : "");
}

static void read_text_and_hash(struct reader *reader, char *text, size_t size, uint8_t *hash)
{
    read_text(reader, text, size);
    const void *bytes = sqlite3_column_blob(reader->statement, reader->column);
    if (sqlite3_column_bytes(reader->statement, reader->column++) == TOKEN_HASH_BYTES)
        memcpy(hash, bytes, TOKEN_HASH_BYTES);
}

static void read_tournament(struct reader *reader, struct saved_tournament *saved)
{
    struct tournament_terms *terms = &saved->terms;
    struct rules *rules = &terms->settings.rules;
    saved->id = read_number(reader, 1, INT64_MAX);
    saved->stage = (enum stage)read_number(reader, STAGE_OPEN, STAGE_OVER);
    saved->address_hash = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    saved->key = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    saved->opened_at = read_number(reader, INT64_MIN / 2, INT64_MAX / 2);
    saved->active_at = read_number(reader, 0, INT64_MAX / 2);
    terms->games = (int)read_number(reader, 1, PAIR_GAMES_MAX);
    terms->players = (int)read_number(reader, 0, ENTRANTS_MAX);
    terms->minutes = (int)read_number(reader, 0, MINUTES_MAX);
    rules->rows = (uint8_t)read_number(reader, SIDE_MIN, SIDE_MAX);
    rules->cols = (uint8_t)read_number(reader, SIDE_MIN, SIDE_MAX);
    rules->k = (uint8_t)read_number(reader, SIDE_MIN, number_max(rules->rows, rules->cols));
    rules->rule = (enum rule)read_number(reader, 0, rules->k == GOMOKU_K ? RULE_RENJU : RULE_EXACT);
    terms->settings.swap2 = read_number(reader, false, swap2_fits(rules)) != 0;
    terms->settings.is_private = read_number(reader, false, true) != 0;
    terms->settings.initial_ms = (int32_t)read_number(reader, CLOCK_MS_MIN, CLOCK_MS_MAX);
    terms->settings.increment_ms = (int32_t)read_number(reader, 0, INCREMENT_MS_MAX);
    terms->settings.per_move = read_number(reader, false, true) != 0;
    terms->settings.level = LEVEL_NONE;
    read_text_and_hash(reader, terms->title, sizeof terms->title, saved->token_hash);
}

static void read_entrant(struct reader *reader, struct saved_tournament *saved)
{
    struct saved_entrant *entrant = &saved->entrants[saved->entrant_count];
    reader->column++;
    read_number(reader, saved->entrant_count, saved->entrant_count);
    entrant->address_hash = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    entrant->key = (uint64_t)read_number(reader, INT64_MIN, INT64_MAX);
    entrant->last_game = read_number(reader, 0, INT64_MAX);
    entrant->strength = (int)read_number(reader, NOBODY, STRENGTH_MAX);
    entrant->is_removed = read_number(reader, false, true) != 0;
    entrant->needs_token = read_number(reader, false, true) != 0;
    entrant->is_released = read_number(reader, false, true) != 0;
    /* The code is stored plus one, so that 0 is no fault. */
    const int64_t code = read_number(reader, 0, ERROR_NONE);
    if (code > 0)
        entrant->fault = (struct cause){
            .kind = CAUSE_REFUSED, .code = (enum error)(code - 1), .is_pending = true};
    entrant->fault.row = (int32_t)read_number(reader, INT32_MIN, INT32_MAX);
    entrant->fault.col = (int32_t)read_number(reader, INT32_MIN, INT32_MAX);
    read_text_and_hash(reader, entrant->name, sizeof entrant->name, entrant->token_hash);
    saved->entrant_count++;
}

static void read_result(struct reader *reader, struct saved_tournament *saved)
{
    struct result *result = saved_tournament_add_result(saved);
    result->game = read_number(reader, 1, INT64_MAX);
    result->first = (uint8_t)read_number(reader, 0, saved->entrant_count - 1);
    result->second = (uint8_t)read_number(reader, 0, saved->entrant_count - 1);
    result->winner = (int16_t)read_number(reader, NOBODY, saved->entrant_count - 1);
    result->cause.kind = (enum cause_kind)read_number(reader, CAUSE_NONE, CAUSE_COUNT - 1);
    result->cause.code = (enum error)read_number(reader, 0, ERROR_NONE - 1);
    result->cause.row = (int32_t)read_number(reader, INT32_MIN, INT32_MAX);
    result->cause.col = (int32_t)read_number(reader, INT32_MIN, INT32_MAX);
}

bool tournament_rows_read(struct tournament_rows *rows, int64_t id, struct saved_tournament *saved)
{
    struct reader reader = {QUERY(rows, FIND, id), 0, true};
    while (next_row(&reader))
        read_tournament(&reader, saved);
    if (saved->id == 0)
        return reader.sound;
    for (reader.statement = QUERY(rows, FIND_ENTRANTS, id); next_row(&reader);)
        if (saved->entrant_count < ENTRANT_NUMBERS)
            read_entrant(&reader, saved);
    for (reader.statement = QUERY(rows, FIND_RESULTS, id); next_row(&reader);)
        read_result(&reader, saved);
    saved->stored_results = saved->result_count;
    return reader.sound;
}

int64_t tournament_rows_next(struct tournament_rows *rows, int64_t after)
{
    struct reader reader = {QUERY(rows, NEXT, after), 0, true};
    int64_t id = 0;
    while (next_row(&reader))
        id = read_number(&reader, 0, INT64_MAX);
    return id;
}

void tournament_rows_places(struct tournament_rows *rows, uint64_t key, int limit,
                            tournament_place_visitor *visit, void *context)
{
    struct saved_tournament *saved = memory_zeroed(sizeof *saved);
    for (struct reader reader = {QUERY(rows, FIND_PLACES, (int64_t)key, limit), 0, true};
         next_row(&reader);) {
        read_tournament(&reader, saved);
        struct tournament_place place = {.id = saved->id, .terms = saved->terms};
        place.entrants = (int)read_number(&reader, 0, ENTRANT_NUMBERS);
        read_text(&reader, place.name, sizeof place.name);
        if (reader.sound)
            visit(context, &place);
    }
    free(saved);
}

void tournament_rows_close(struct tournament_rows *rows)
{
    for (size_t i = 0; i < TOURNAMENT_QUERIES; i++)
        sqlite3_finalize(rows->statements[i]);
}
