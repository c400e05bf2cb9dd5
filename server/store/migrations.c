/* A new store is made by running every step on an empty file, so new and upgraded stores cannot
 * differ. A step that has been released is never edited: to change the format, raise STORE_FORMAT
 * and add a step.
 *
 * A step must not touch every game, because there may be millions and the disk may be nearly full.
 * Old rows keep their old form, which stays readable (packing.h), and work that is needed on each
 * of them is done later, a little at a time (housekeeping.h). */
#include "server/store/migrations.h"

#include <stdio.h>

#include "common/base/memory.h"

static const char *const steps[] = {
    [1] = "PRAGMA application_id = 0x696e726f;"
          "CREATE TABLE server (code_key BLOB NOT NULL, removed_id INTEGER NOT NULL);"
          "INSERT INTO server VALUES (randomblob(16), 0);"
          "CREATE TABLE unfinished (id INTEGER PRIMARY KEY, sheet BLOB NOT NULL);"
          "CREATE TABLE finished (ended INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE,"
          " series INTEGER, listed INTEGER, sheet BLOB NOT NULL);"
          "CREATE INDEX rematches ON finished (series) WHERE series IS NOT NULL;"
          "CREATE INDEX history ON finished (listed) WHERE listed IS NOT NULL;",

    [2] = "ALTER TABLE unfinished RENAME COLUMN sheet TO saved_game;"
          "ALTER TABLE finished RENAME COLUMN sheet TO saved_game;"
          "ALTER TABLE finished ADD COLUMN x_name TEXT;"
          "ALTER TABLE finished ADD COLUMN o_name TEXT;"
          "ALTER TABLE finished ADD COLUMN winner TEXT;"
          "ALTER TABLE finished ADD COLUMN reason TEXT;"
          "ALTER TABLE finished ADD COLUMN ended_at TEXT;"
          "ALTER TABLE server ADD COLUMN unfilled INTEGER;"
          "UPDATE server SET unfilled = ifnull((SELECT max(ended) FROM finished), 0);",

    [3] = "CREATE TABLE tournaments (id INTEGER PRIMARY KEY, stage INTEGER NOT NULL, title TEXT,"
          " token_hash BLOB, address_hash INTEGER, opened_at INTEGER, active_at INTEGER,"
          " games INTEGER, players INTEGER, minutes INTEGER, board_rows INTEGER,"
          " board_cols INTEGER, k INTEGER, rule INTEGER, swap2 INTEGER, private INTEGER,"
          " initial_ms INTEGER, increment_ms INTEGER, ended INTEGER);"
          "CREATE TABLE entrants (tournament INTEGER, number INTEGER, name TEXT, token_hash BLOB,"
          " address_hash INTEGER, last_game INTEGER, strength INTEGER, removed INTEGER,"
          " PRIMARY KEY (tournament, number)) WITHOUT ROWID;"
          "CREATE TABLE results (tournament INTEGER, ended INTEGER, game INTEGER, first INTEGER,"
          " second INTEGER, winner INTEGER, cause INTEGER, cause_code INTEGER, cause_row INTEGER,"
          " cause_col INTEGER, PRIMARY KEY (tournament, ended)) WITHOUT ROWID;",

    /* Earlier formats could forget ids that they had given out, so a wide gap is left after them.
     */
    [4] =
        "ALTER TABLE server RENAME COLUMN removed_id TO reserved_id;"
        "UPDATE server SET reserved_id = ifnull(1000000 + nullif(max(reserved_id,"
        " ifnull((SELECT max(id) FROM unfinished), 0), ifnull((SELECT max(id) FROM finished), 0),"
        " ifnull((SELECT max(id) FROM tournaments), 0)), 0), 0);"
        "ALTER TABLE finished ADD COLUMN x_key INTEGER;"
        "ALTER TABLE finished ADD COLUMN o_key INTEGER;"
        "CREATE TABLE played (key INTEGER, ended INTEGER, PRIMARY KEY (key, ended)) WITHOUT ROWID;"
        "CREATE TRIGGER pruned AFTER DELETE ON finished BEGIN"
        " DELETE FROM played WHERE key IN (old.x_key, old.o_key) AND ended = old.ended; END;"
        "ALTER TABLE tournaments ADD COLUMN key INTEGER;"
        "ALTER TABLE entrants ADD COLUMN key INTEGER;"
        "ALTER TABLE entrants ADD COLUMN needs_token INTEGER;"
        "ALTER TABLE entrants ADD COLUMN released INTEGER;"
        "ALTER TABLE entrants ADD COLUMN fault_code INTEGER;"
        "ALTER TABLE entrants ADD COLUMN fault_row INTEGER;"
        "ALTER TABLE entrants ADD COLUMN fault_col INTEGER;"
        "ALTER TABLE tournaments ADD COLUMN per_move INTEGER;"
        /* Times were dates. A tournament is known to have run only until its last game began. */
        "ALTER TABLE server ADD COLUMN time INTEGER;"
        "UPDATE tournaments SET opened_at = min(0, 1000 * (opened_at - active_at)), active_at = 0;"
        "CREATE INDEX organisers ON tournaments (key) WHERE key != 0;"
        "CREATE INDEX entries ON entrants (key) WHERE key != 0;",
};

_Static_assert(COUNT_OF(steps) == STORE_FORMAT + 1, "each format has its step");

bool migrations_run(sqlite3 *db, int format)
{
    while (format < STORE_FORMAT)
        if (sqlite3_exec(db, steps[++format], NULL, NULL, NULL) != SQLITE_OK)
            return false;
    char mark[32];
    (void)snprintf(mark, sizeof mark, "PRAGMA user_version = %d", STORE_FORMAT);
    return sqlite3_exec(db, mark, NULL, NULL, NULL) == SQLITE_OK;
}
