/* A lobby on fake time, with a real store in a scratch folder. */
#ifndef TESTS_SUPPORT_STORED_LOBBY_H
#define TESTS_SUPPORT_STORED_LOBBY_H

#include "server/store/store.h"
#include "tests/support/check.h"
#include "tests/support/fake_lobby.h"
#include "tests/support/scratch.h"

struct stored_lobby {
    char folder[SCRATCH_SIZE], path[1024];
    struct store *store;
    int64_t keep_games; /* as it was last opened */
    struct fake_lobby fake;
};

int stored_set_up(void **state);
int stored_tear_down(void **state);
#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, stored_set_up, stored_tear_down)

void stored_close(struct stored_lobby *lobby);
/* Closes the store, and puts a copy of the released fixture of this format in its place. */
void stored_put_fixture(struct stored_lobby *lobby, int format);
void stored_reopen(struct stored_lobby *lobby, int64_t keep_games);
/* Lets time pass until no housekeeping is left, or none that works. */
void stored_keep_house(struct stored_lobby *lobby);
/* The store must be refused for this reason, and its file left as it was. */
void stored_check_refused(struct stored_lobby *lobby, enum phrase why);

/* After so many more writes by SQLite each one fails as on a full disk or, with `kills`, ends the
 * process on the spot. A negative number lifts the limit. */
void stored_limit_writes(int writes, bool kills);
/* From now on SQLite cannot make a file larger than this. 0 lifts the limit. */
void stored_limit_size(int64_t bytes);

/* Runs SQL on a connection of its own, as an owner would with `sqlite3`. Returns the rows as that
 * program prints them, in a text that lives until the end of the enclosing block. */
#define SQL(path, sql) stored_sql(path, sql, (char[1024]){0})
const char *stored_sql(const char *path, const char *sql, char rows[1024]);

#endif
