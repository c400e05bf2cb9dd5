#include "tests/support/stored_lobby.h"

#include <errno.h>
#include <sqlite3.h>
#include <unistd.h>

/* SQLite's hook for a system call carries no context, so this has to be global. */
static struct {
    int writes_left;
    bool kills;
    int64_t size_max;
} disk = {.writes_left = -1};

static ssize_t limited_pwrite(int fd, const void *bytes, size_t size, off_t offset)
{
    if (disk.writes_left == 0 && disk.kills)
        _exit(EXIT_FAILURE);
    if (disk.writes_left == 0 || (disk.size_max > 0 && offset + (off_t)size > disk.size_max)) {
        errno = ENOSPC;
        return -1;
    }
    if (disk.writes_left > 0)
        disk.writes_left--;
    return pwrite(fd, bytes, size, offset);
}

static void hook_writes(void)
{
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)limited_pwrite);
    vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)limited_pwrite);
}

void stored_limit_writes(int writes, bool kills)
{
    hook_writes();
    disk.writes_left = writes;
    disk.kills = kills;
}

void stored_limit_size(int64_t bytes)
{
    hook_writes();
    disk.size_max = bytes;
}

void stored_close(struct stored_lobby *lobby)
{
    fake_lobby_kill(&lobby->fake);
    store_close(lobby->store);
    lobby->store = NULL;
}

void stored_put_fixture(struct stored_lobby *lobby, int format)
{
    stored_close(lobby);
    struct buffer bytes = scratch_read(TEXT("tests/fixtures/store-%d.db", format));
    unlink(TEXT("%s-wal", lobby->path));
    unlink(TEXT("%s-shm", lobby->path));
    scratch_write(lobby->path, bytes.data, bytes.size);
    buffer_free(&bytes);
}

void stored_reopen(struct stored_lobby *lobby, int64_t keep_games)
{
    struct problem problem;
    stored_close(lobby);
    lobby->keep_games = keep_games;
    lobby->store = store_open(lobby->path, keep_games, &problem);
    CHECK(lobby->store != NULL, "%s %s", phrase_text(LANG_EN, problem.phrase), problem.texts[1]);
    lobby->fake.archive = store_archive(lobby->store);
    fake_lobby_start(&lobby->fake);
}

void stored_keep_house(struct stored_lobby *lobby)
{
    int64_t due = lobby->fake.now;
    for (const int64_t end = due + 10000; due < end; due = store_keep_house(lobby->store, due))
        lobby->fake.now = number_max(lobby->fake.now, due);
}

void stored_check_refused(struct stored_lobby *lobby, enum phrase why)
{
    struct problem problem;
    struct buffer before = scratch_read(lobby->path);
    assert_null(store_open(lobby->path, 1, &problem));
    assert_string_equal(phrase_text(LANG_EN, problem.phrase), phrase_text(LANG_EN, why));
    assert_contains(problem.texts[0], "/new/games.db");
    struct buffer after = scratch_read(lobby->path);
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    buffer_free(&before);
    buffer_free(&after);
}

/* The directives that only a real store has, or that mean more to it. */
static bool direct(struct fake_lobby *fake, const char *line)
{
    struct stored_lobby *lobby = CONTAINER_OF(fake, struct stored_lobby, fake);
    int64_t number = 0;
    if (strcmp(line, "restart") == 0)
        stored_reopen(lobby, lobby->keep_games);
    else if (fake_lobby_directive(line, "keep-games", &number))
        stored_reopen(lobby, number);
    else if (fake_lobby_directive(line, "file-size-max", &number))
        stored_limit_size(number);
    else if (strcmp(line, "housekeeping") == 0)
        stored_keep_house(lobby);
    else
        return false;
    return true;
}

int stored_set_up(void **state)
{
    struct stored_lobby *lobby = *state = memory_zeroed(sizeof *lobby);
    scratch_make(lobby->folder);
    scratch_format(lobby->path, "%s/new/games.db", lobby->folder);
    fake_lobby_init(&lobby->fake);
    lobby->fake.direct = direct;
    stored_reopen(lobby, 1000);
    return 0;
}

int stored_tear_down(void **state)
{
    struct stored_lobby *lobby = *state;
    disk.writes_left = -1;
    disk.size_max = 0;
    stored_close(lobby);
    scratch_remove(lobby->folder);
    free(lobby);
    return 0;
}

static int print_row(void *rows, int count, char **values, char **names)
{
    (void)names;
    for (int i = 0; i < count; i++) {
        buffer_add_text(rows, values[i] != NULL ? values[i] : "");
        buffer_add_text(rows, i + 1 < count ? "|" : "\n");
    }
    return 0;
}

const char *stored_sql(const char *path, const char *sql, char rows[1024])
{
    sqlite3 *db = NULL;
    struct buffer text = {0};
    sqlite3_open(path, &db);
    CHECK(sqlite3_exec(db, sql, print_row, &text, NULL) == SQLITE_OK, "%s: %s", sql,
          sqlite3_errmsg(db));
    sqlite3_close(db);
    scratch_format(rows, "%s", buffer_text(&text));
    buffer_free(&text);
    return rows;
}
