#include "tests/bench/tables.h"

#include <sqlite3.h>
#include <string.h>

#include "common/protocol/message.h"
#include "tests/bench/caller.h"

static void run(sqlite3 *db, const char *sql)
{
    if (sqlite3_exec(db, sql, NULL, NULL, NULL) != SQLITE_OK)
        require(false, sqlite3_errmsg(db));
}

static void fill(sqlite3 *db, int table)
{
#define COUNT_TO "WITH RECURSIVE n(i) AS (SELECT 0 UNION SELECT i + 1 FROM n WHERE i + 1 < %d) "
    const int entrants = table == TABLE_SMALL ? 4 : table == TABLE_OPEN ? 99 : 100;
    run(db, TEXT(COUNT_TO "INSERT INTO entrants (tournament, number, name, token_hash, "
                          "address_hash, last_game, strength, removed) "
                          "SELECT id, i, 'entrant ' || i, randomblob(16), 1, 0, -1, 0 "
                          "FROM n, tournaments WHERE title = '%d'",
                 entrants, table));
    run(db, TEXT(COUNT_TO "INSERT INTO results (tournament, ended, game, first, second, winner, "
                          "cause, cause_code, cause_row, cause_col) "
                          "SELECT id, row_number() OVER (), 1, a.number, b.number, "
                          "iif((a.number * b.number + i) %% 3, a.number, b.number), 0, 0, 0, 0 "
                          "FROM n, tournaments, entrants a, entrants b WHERE title = '%d' AND "
                          "a.tournament = id AND b.tournament = id AND a.number < b.number",
                 10, table));
    if (table != TABLE_OPEN)
        run(db, TEXT("UPDATE tournaments SET stage = %d, ended = %d WHERE title = '%d'", STAGE_OVER,
                     table + 1, table));
}

/* The server opens them, since only it can make their codes. Each comes from its own address. */
struct subject tables_store(const char *build, char codes[TABLES][CODE_SIZE])
{
    enum { FIRST_HOST = 10 };
    struct subject subject = {.kind = SUBJECT_STORE, .has_limits = true};
    subject_launch(build, &subject);
    for (int table = 0; table < TABLES; table++) {
        struct caller organiser = caller_open(&subject, (uint8_t)(FIRST_HOST + table));
        const char *reply = caller_ask(
            &organiser, TEXT("'type':'tournament','title':'%d','games':10,'minutes':60", table));
        memcpy(codes[table], value_at(reply, "\"tournament\":\""), CODE_LENGTH);
        codes[table][CODE_LENGTH] = '\0';
        caller_close(&organiser);
    }
    subject_kill(&subject);
    sqlite3 *db = NULL;
    sqlite3_open(TEXT("%s/games.db", subject.folder), &db);
    run(db, "BEGIN");
    for (int table = 0; table < TABLES; table++)
        fill(db, table);
    run(db, "COMMIT");
    sqlite3_close(db);
    return subject;
}
