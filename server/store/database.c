#include "server/store/database.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "server/store/migrations.h"

enum {
    /* A larger store is checked only where start-up reads it, so that start-up stays quick. */
    CHECK_WHOLE_PAGES = 512,
    /* How long to wait for another program's lock. Even a reader holds one for an instant. */
    STARTING_BUSY_MS = 1000,
    SERVING_BUSY_MS = 20,
};

bool database_run(sqlite3 *db, const char *sql)
{
    return sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK;
}

/* Puts the first column of the first row in `text`. */
static bool ask(sqlite3 *db, const char *sql, char text[CAUSE_SIZE])
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK)
        return false;
    const bool answered = sqlite3_step(statement) == SQLITE_ROW;
    const char *value = answered ? (const char *)sqlite3_column_text(statement, 0) : NULL;
    (void)snprintf(text, CAUSE_SIZE, "%s", value != NULL ? value : "0");
    sqlite3_finalize(statement);
    return answered;
}

bool database_number(sqlite3 *db, const char *sql, int64_t *number)
{
    char text[CAUSE_SIZE];
    return ask(db, sql, text) && number_parse(text, number);
}

void database_roll_back(sqlite3 *db)
{
    if (sqlite3_get_autocommit(db) == 0)
        database_run(db, "ROLLBACK");
}

bool database_is_damaged(sqlite3 *db)
{
    /* Our SQL is fixed, so a plain error means that a table or a column is missing. */
    const int code = sqlite3_errcode(db);
    return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
}

void database_cause(sqlite3 *db, char cause[CAUSE_SIZE])
{
    const int code = sqlite3_errcode(db), error = sqlite3_system_errno(db);
    if (sqlite3_extended_errcode(db) == SQLITE_READONLY_DIRECTORY)
        (void)snprintf(cause, CAUSE_SIZE, "its folder cannot be written: %s", strerror(EACCES));
    else if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && error != 0)
        (void)snprintf(cause, CAUSE_SIZE, "%s: %s", sqlite3_errmsg(db), strerror(error));
    else
        (void)snprintf(cause, CAUSE_SIZE, "%s", sqlite3_errmsg(db));
}

static const char *path_of(sqlite3 *db)
{
    return sqlite3_db_filename(db, "main");
}

bool database_fail(sqlite3 *db, struct problem *problem)
{
    char cause[CAUSE_SIZE];
    database_cause(db, cause);
    if (database_is_damaged(db))
        return FAIL(problem, P_STORE_DAMAGED, path_of(db), cause);
    if (sqlite3_errcode(db) == SQLITE_BUSY)
        return FAIL(problem, P_STORE_LOCKED, path_of(db));
    return FAIL(problem, P_STORE_CANNOT_OPEN, path_of(db), cause);
}

static bool check_pages(sqlite3 *db, int64_t pages, struct problem *problem)
{
    const char *sql =
        pages <= CHECK_WHOLE_PAGES ? "PRAGMA quick_check(1)" : "PRAGMA quick_check(unfinished)";
    char finding[CAUSE_SIZE];
    if (!ask(db, sql, finding))
        return database_fail(db, problem);
    if (strcmp(finding, "ok") != 0)
        return FAIL(problem, P_STORE_DAMAGED, path_of(db), finding);
    return true;
}

/* The exclusive lock is refused while any other program has the store open. That is how a server
 * of version 0.1.0, which knows nothing of our lock file, is noticed before its tables change. */
static bool begin_upgrade(sqlite3 *db, int format)
{
    return database_run(db, "PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE") &&
           migrations_run(db, format);
}

bool database_open(sqlite3 **opened, const char *path, struct problem *problem)
{
    const int result =
        sqlite3_open_v2(path, opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    if (result != SQLITE_OK)
        return FAIL(problem, P_STORE_CANNOT_OPEN, path, sqlite3_errstr(result));
    sqlite3 *db = *opened;
    /* A store that is refused must be left exactly as it is. */
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_busy_timeout(db, STARTING_BUSY_MS);

    int64_t pages = 0, format = 0;
    if (!database_number(db, "PRAGMA page_count", &pages) ||
        !database_number(db, "PRAGMA user_version", &format))
        return database_fail(db, problem);
    if (format > STORE_FORMAT)
        return FAIL(problem, P_STORE_NEWER, path, NUM(format), NUM(STORE_FORMAT));
    if (pages > 0 && format < 1)
        return FAIL(problem, P_STORE_DAMAGED, path, "user_version");
    if (pages > 0 && !check_pages(db, pages, problem))
        return false;
    /* Each commit waits for the disk. On macOS an ordinary sync only reaches the drive's cache. */
    if (!database_run(db,
                      "PRAGMA page_size = 2048; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"))
        return database_fail(db, problem);
    if (format < STORE_FORMAT && !begin_upgrade(db, (int)format))
        return database_fail(db, problem);
    return true;
}

bool database_accept(sqlite3 *db, struct problem *problem)
{
    const bool upgrading = sqlite3_get_autocommit(db) == 0;
    if (upgrading && !database_run(db, "COMMIT; PRAGMA locking_mode = NORMAL"))
        return database_fail(db, problem);
    /* The empty transaction opens the log, and shows now if another program keeps us from writing.
     * The log is copied to the file at 1 MB, and cut back to 4 MB after a backup has let it grow.
     * The cache is 256 KiB, a few turns' worth, since the kernel keeps the file's pages too.
     */
    if (!database_run(db, "PRAGMA journal_mode = WAL;"
                          "PRAGMA wal_autocheckpoint = 500; PRAGMA journal_size_limit = 4000000;"
                          "PRAGMA cache_size = -256; BEGIN IMMEDIATE; COMMIT"))
        return database_fail(db, problem);
    sqlite3_db_config(db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    sqlite3_busy_timeout(db, SERVING_BUSY_MS);
    return true;
}
