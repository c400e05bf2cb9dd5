/* Upgrading the released store of format 1. The end-to-end tests replay all that it holds. */
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/stored_lobby.h"

static void check_whole(struct stored_lobby *lobby)
{
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A> stats\n"
                                  "A< stats games=3\n"
                                  "A> history\n"
                                  "A< games total=2 games.1.game=YUFTY2 !games.1.ended_at\n"
                                  "A> resume p5yv-58dt-mpn6-2rb9-p2mg-t2rb\n"
                                  "A< state ply=3 players.X.name=阿达 clock.X=601849");
    stored_keep_house(lobby);
    stored_close(lobby);
    assert_string_equal(
        SQL(lobby->path, "SELECT x_name, o_name, winner, reason, ended_at FROM finished"),
        "guest4|computer|X|line|\ncomputer|guest4|X|resign|\n");
    assert_string_equal(SQL(lobby->path, "PRAGMA integrity_check; SELECT unfilled FROM server"),
                        "ok\n0\n");
}

/* Whether the upgrade and its housekeeping ran to their end. */
static bool upgrade(const struct stored_lobby *lobby)
{
    struct problem problem;
    struct store *store = store_open(lobby->path, 1000, &problem);
    CHECK(store != NULL || problem.phrase == P_STORE_CANNOT_OPEN, "%s", problem.texts[1]);
    const bool done = store != NULL && store_keep_house(store, 1) == NEVER;
    store_close(store);
    return done;
}

TEST(a_full_disk_at_each_write_of_the_upgrade_loses_nothing)
{
    struct stored_lobby *lobby = *state;
    int writes = 0;
    for (bool done = false; !done; writes++) {
        assert_true(writes < 1000);
        stored_put_fixture(lobby, 1);
        stored_limit_writes(writes, false);
        done = upgrade(lobby);
        stored_limit_writes(-1, false);
        check_whole(lobby);
    }
    assert_true(writes > 10);
}

TEST(a_kill_at_each_write_of_the_upgrade_loses_nothing)
{
    struct stored_lobby *lobby = *state;
    int writes = 0;
    for (int status = 1; status != 0; writes++) {
        assert_true(writes < 1000);
        stored_put_fixture(lobby, 1);
        const pid_t child = fork();
        if (child == 0) {
            stored_limit_writes(writes, true);
            _exit(upgrade(lobby) ? EXIT_SUCCESS : EXIT_FAILURE);
        }
        assert_int_equal(waitpid(child, &status, 0), child);
        check_whole(lobby);
    }
    assert_true(writes > 10);
}

TEST(a_store_that_an_old_server_has_open_or_that_is_damaged_is_not_upgraded)
{
    struct stored_lobby *lobby = *state;
    sqlite3 *old_server = NULL;
    stored_put_fixture(lobby, 1);
    sqlite3_open(lobby->path, &old_server);
    assert_int_equal(sqlite3_exec(old_server, "SELECT * FROM server", NULL, NULL, NULL), SQLITE_OK);
    stored_check_refused(lobby, P_STORE_LOCKED);
    sqlite3_close(old_server);

    SQL(lobby->path, "UPDATE unfinished SET sheet = substr(sheet, 2)");
    stored_check_refused(lobby, P_STORE_DAMAGED);
    assert_string_equal(SQL(lobby->path, "PRAGMA user_version"), "1\n");
}

TEST(filling_in_the_columns_goes_on_after_a_restart)
{
    static const char unfilled[] = "SELECT count(*) FROM finished WHERE x_name IS NULL";
    struct stored_lobby *lobby = *state;
    stored_put_fixture(lobby, 1);
    SQL(lobby->path, "WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < 900)"
                     " INSERT INTO finished SELECT i, 10000 + i, NULL, i, sheet FROM n, finished"
                     " WHERE ended = 1");
    stored_reopen(lobby, 1000);
    store_keep_house(lobby->store, 1);
    assert_string_equal(SQL(lobby->path, unfilled), "700\n");
    stored_reopen(lobby, 1000);
    store_keep_house(lobby->store, 1);
    assert_string_equal(SQL(lobby->path, unfilled), "500\n");
    stored_keep_house(lobby);
    assert_string_equal(SQL(lobby->path, unfilled), "0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_full_disk_at_each_write_of_the_upgrade_loses_nothing),
        STORE_TEST(a_kill_at_each_write_of_the_upgrade_loses_nothing),
        STORE_TEST(a_store_that_an_old_server_has_open_or_that_is_damaged_is_not_upgraded),
        STORE_TEST(filling_in_the_columns_goes_on_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
