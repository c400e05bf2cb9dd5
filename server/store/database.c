#include "server/store/database.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/number.h"
#include "common/paths.h"

enum {
    SCHEMA_VERSION = 1,
    APPLICATION_ID_OFFSET = 68,
    /* A larger file is checked only where start-up reads it, so that start-up does not slow. */
    CHECK_WHOLE_BYTES = 1024 * 1024,
};

/* Made before the change to WAL, so that the id is in the file's own header. */
static const char schema[] =
    "PRAGMA page_size = 2048; PRAGMA synchronous = OFF; BEGIN;"
    "PRAGMA application_id = 0x696e726f; PRAGMA user_version = 1;"
    "CREATE TABLE server (code_key BLOB NOT NULL, removed_id INTEGER NOT NULL);"
    "INSERT INTO server VALUES (randomblob(16), 0);"
    "CREATE TABLE unfinished (id INTEGER PRIMARY KEY, sheet BLOB NOT NULL);"
    "CREATE TABLE finished (ended INTEGER PRIMARY KEY, id INTEGER NOT NULL UNIQUE, series INTEGER, "
    "listed INTEGER, sheet BLOB NOT NULL);"
    "CREATE INDEX rematches ON finished (series) WHERE series IS NOT NULL;"
    "CREATE INDEX history ON finished (listed) WHERE listed IS NOT NULL;"
    "COMMIT;";

/* Read by hand, because SQLite may recover or convert a file that it opens. */
static bool has_our_header(int fd)
{
    char header[APPLICATION_ID_OFFSET + 4];
    return pread(fd, header, sizeof header, 0) == sizeof header &&
           strcmp(header, "SQLite format 3") == 0 &&
           memcmp(header + APPLICATION_ID_OFFSET, "inro", 4) == 0;
}

/* Puts the first column of the first row, or the error, in `text`. */
static bool ask(sqlite3 *db, const char *sql, char text[static 128])
{
    sqlite3_stmt *statement = NULL;
    const bool answered = sqlite3_prepare_v2(db, sql, -1, &statement, NULL) == SQLITE_OK &&
                          sqlite3_step(statement) == SQLITE_ROW;
    (void)snprintf(text, 128, "%s",
                   answered ? (const char *)sqlite3_column_text(statement, 0) : sqlite3_errmsg(db));
    sqlite3_finalize(statement);
    return answered;
}

static bool check(sqlite3 *db, const char *path, off_t size, struct problem *problem)
{
    char text[128];
    int64_t version = 0;
    if (!ask(db, "PRAGMA user_version", text) || !number_parse(text, &version) || version < 1)
        return FAIL(problem, P_STORE_DAMAGED, path, text);
    if (version > SCHEMA_VERSION)
        return FAIL(problem, P_STORE_NEWER, path, NUM(version), NUM(SCHEMA_VERSION));
    ask(db, size <= CHECK_WHOLE_BYTES ? "PRAGMA quick_check(1)" : "PRAGMA quick_check(unfinished)",
        text);
    return strcmp(text, "ok") == 0 || FAIL(problem, P_STORE_DAMAGED, path, text);
}

static bool open_locked(struct database *database, const char *path, struct problem *problem)
{
    struct stat status;
    if (flock(database->lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(problem, P_STORE_IN_USE, path);
    if (fstat(database->lock, &status) != 0 || !S_ISREG(status.st_mode) ||
        (status.st_size > 0 && !has_our_header(database->lock)))
        return FAIL(problem, P_STORE_FOREIGN, path);

    /* To SQLite a bare name could mean a URI, or memory. */
    char file[PATH_MAX];
    (void)snprintf(file, sizeof file, "%s%s", path[0] == '/' ? "" : "./", path);
    if (sqlite3_open_v2(file, &database->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL) !=
        SQLITE_OK)
        return FAIL(problem, P_STORE_CANNOT_OPEN, path, sqlite3_errmsg(database->db));
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    /* A crash while the file was being made is rolled back here, and leaves it with no pages. */
    char pages[128];
    if (ask(database->db, "PRAGMA page_count", pages) && strcmp(pages, "0") == 0 &&
        sqlite3_exec(database->db, schema, NULL, NULL, NULL) != SQLITE_OK)
        return FAIL(problem, P_STORE_CANNOT_OPEN, path, sqlite3_errmsg(database->db));
    return check(database->db, path, status.st_size, problem);
}

bool database_open(struct database *database, const char *path, struct problem *problem)
{
    paths_make_folders(path);
    *database = (struct database){.lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600)};
    if (database->lock < 0)
        return FAIL(problem, P_STORE_CANNOT_OPEN, path, strerror(errno));
    if (open_locked(database, path, problem))
        return true;
    database_close(database);
    return false;
}

/* A restored backup may have come with looser permissions. */
static void make_private(const char *path)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        char name[PATH_MAX];
        if (snprintf(name, sizeof name, "%s%s", path, suffixes[i]) < PATH_MAX)
            (void)chmod(name, 0600);
    }
}

bool database_accept(struct database *database)
{
    make_private(sqlite3_db_filename(database->db, "main"));
    sqlite3_db_config(database->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, NULL);
    /* A new file is made with no waits for the disk, and gets this one for all of them. */
    return sqlite3_exec(database->db,
                        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA "
                        "journal_size_limit = 33554432;",
                        NULL, NULL, NULL) == SQLITE_OK &&
           fdatasync(database->lock) == 0;
}

void database_close(struct database *database)
{
    /* In this order: closing any descriptor of the file drops SQLite's own locks. */
    sqlite3_close(database->db);
    close(database->lock);
}
