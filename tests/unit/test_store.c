#include <errno.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <unistd.h>

#include "server/store/store.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/world.h"

struct fixture {
    char folder[SCRATCH_SIZE], path[1024];
    struct store *store;
    struct world world;
};

/* SQLite's hook for a system call carries no context. Negative: no write fails. */
static _Atomic int writes_until_failure = -1;

static ssize_t failing_pwrite(int fd, const void *bytes, size_t size, off_t offset)
{
    if (writes_until_failure == 0) {
        errno = ENOSPC;
        return -1;
    }
    if (writes_until_failure > 0)
        writes_until_failure--;
    return pwrite(fd, bytes, size, offset);
}

static void shut(struct fixture *f)
{
    world_kill(&f->world);
    store_close(f->store);
    f->store = NULL;
}

static void reopen(struct fixture *f, int64_t keep_games)
{
    struct problem problem;
    shut(f);
    f->store = store_open(f->path, keep_games, &problem);
    CHECK(f->store != NULL, "%s", problem.texts[1]);
    f->world.archive = store_archive(f->store);
    world_start(&f->world);
}

static int set_up(void **state)
{
    struct fixture *f = *state = memory_zeroed(sizeof *f);
    scratch_make(f->folder);
    scratch_format(f->path, "%s/new/games.db", f->folder);
    world_init(&f->world);
    reopen(f, 1000);
    return 0;
}

static int tear_down(void **state)
{
    struct fixture *f = *state;
    shut(f);
    scratch_remove(f->folder);
    free(f);
    return 0;
}

TEST(everything_about_a_game_comes_back)
{
    struct fixture *f = *state;
    world_play(
        &f->world,
        "A: name 阿达'\";--\nA> "
        "{'type':'create','rows':6,'cols':7,'k':4,'rule':'exact','private':true,'moves':[[1,1]],"
        "'clock':{'initial_ms':9000,'increment_ms':10}}\nA< state game=$G token=$T\nB> join $G\nB< "
        "state token=$U\n...\n+1000\nB: 6 7\n"
        "C> host\nC< state game=$W\nD: host 4\nD: leave\nE> play\nE< state token=$V\nE: resign\nE: "
        "rematch\nE: resign");
    reopen(f, 1000);
    world_play(&f->world, "A> resume $T\nA< state game=$G ply=2 k=4 rule=exact board.5=......O "
                          "clock.O=8010 players.X.name=阿达'\";--\n"
                          "B: resume $U\nB: undo\nA> undo\nA< state ply=1 clock.O=9000\n...\nA> "
                          "undo\nA< error code=not_allowed\n"
                          "C> stats\nC< stats games=2\nC: join $W\nE> resume $V\nE< state you=O "
                          "status=over\nE> history\nE< games total=2 games.0.ply=1");
}

TEST(the_file_is_private_and_holds_no_token)
{
    struct fixture *f = *state;
    struct stat status;
    shut(f);
    chmod(f->path, 0644);
    reopen(f, 1000);
    world_play(&f->world, "A: name Findable\nA> play\nA< state token=$T");
    assert_true(stat(TEXT("%s-wal", f->path), &status) == 0 && (status.st_mode & 077) == 0);
    shut(f);
    assert_true(stat(f->path, &status) == 0 && (status.st_mode & 077) == 0);
    struct buffer bytes = scratch_read(f->path);
    assert_non_null(memmem(bytes.data, bytes.size, "Findable", 8));
    assert_null(memmem(bytes.data, bytes.size, f->world.variables.values['T' - 'A'] + 20, 9));
    buffer_free(&bytes);
}

TEST(the_id_of_a_removed_game_is_not_used_again)
{
    struct fixture *f = *state;
    for (int i = 0; i < 50; i++)
        world_play(&f->world, "A: host\nA: leave");
    reopen(f, 1000);
    assert_true(store_archive(f->store)->last_id >= 50);
}

TEST(only_the_newest_finished_games_are_kept)
{
    struct fixture *f = *state;
    reopen(f, 5);
    world_play(&f->world, "A> play\nA< state game=$G token=$T\nA: resign");
    for (int i = 0; i < 4; i++)
        world_play(&f->world, "A: play private\nA: resign\nA: play\nA: resign");
    world_play(&f->world, "A> history\nA< games total=3 games.2.rows=3 !games.3\nA> replay $G\nA< "
                          "error code=no_such_game\nA> resume $T\nA< error code=bad_token");
}

static void check_refused(struct fixture *f, enum phrase why)
{
    struct problem problem;
    struct buffer before = scratch_read(f->path);
    assert_null(store_open(f->path, 1, &problem));
    assert_int_equal(problem.phrase, why);
    assert_string_equal(problem.texts[0], f->path);
    struct buffer after = scratch_read(f->path);
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    buffer_free(&before);
    buffer_free(&after);
}

static void run_sql(const char *path, const char *sql)
{
    sqlite3 *db = NULL;
    sqlite3_open(path, &db);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

TEST(a_file_that_is_not_ours_to_change_is_refused_and_untouched)
{
    struct fixture *f = *state;
    world_play(&f->world, "A: play");
    check_refused(f, P_STORE_IN_USE);
    shut(f);
    struct buffer good = scratch_read(f->path);
    run_sql(f->path, "UPDATE unfinished SET sheet = substr(sheet, 2)");
    check_refused(f, P_STORE_DAMAGED);
    run_sql(f->path, "PRAGMA user_version = 2");
    check_refused(f, P_STORE_NEWER);
    scratch_write(f->path, good.data, good.size / 2);
    check_refused(f, P_STORE_DAMAGED);
    memset(good.data + good.size - 4096, 0x55, 4096);
    scratch_write(f->path, good.data, good.size);
    check_refused(f, P_STORE_DAMAGED);
    scratch_write(f->path, "my notes\n", 9);
    check_refused(f, P_STORE_FOREIGN);
    unlink(f->path);
    run_sql(f->path, "CREATE TABLE recipes (name)");
    check_refused(f, P_STORE_FOREIGN);
    buffer_free(&good);
}

TEST(a_failure_at_each_write_in_turn_loses_nothing)
{
    struct fixture *f = *state;
    int writes = 0;
    for (bool failed = true; failed; writes++) {
        shut(f);
        unlink(f->path);
        reopen(f, 1000);
        f->world.variables = (struct variables){0};
        writes_until_failure = writes;
        world_play(&f->world, "A> host\nA< state game=$G token=$T\n...\nB: join $G\nA: 1 1\nB: "
                              "resign\nA: rematch\nB: rematch\nB: 2 2\nC: host\nC: leave");
        failed = lobby_next_due(f->world.lobby) != NEVER;
        writes_until_failure = -1;
        world_play(&f->world,
                   failed ? "+1000\nA< notice code=storage message~again\n..." : "+1000");
        reopen(f, 1000);
        world_play(&f->world, "A> resume $T\nA< state you=O ply=1 board.1=.X.\nA> history\nA< "
                              "games total=1 games.0.game=$G\nA> stats\nA< stats games=1");
    }
    assert_true(writes > 20);
}

TEST(the_log_stays_bounded_under_steady_writing)
{
    struct fixture *f = *state;
    struct stat status;
    for (int i = 0; i < 9000; i++)
        world_play(&f->world, "A: play\nA: resign");
    assert_int_equal(stat(TEXT("%s-wal", f->path), &status), 0);
    assert_in_range(status.st_size, 1, 51000000);
    world_play(&f->world, "A> history\nA< games total=1000");
}

#define STORE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(everything_about_a_game_comes_back),
        STORE_TEST(the_file_is_private_and_holds_no_token),
        STORE_TEST(the_id_of_a_removed_game_is_not_used_again),
        STORE_TEST(only_the_newest_finished_games_are_kept),
        STORE_TEST(a_file_that_is_not_ours_to_change_is_refused_and_untouched),
        STORE_TEST(a_failure_at_each_write_in_turn_loses_nothing),
        STORE_TEST(the_log_stays_bounded_under_steady_writing),
    };
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    vfs->xSetSystemCall(vfs, "pwrite", (sqlite3_syscall_ptr)failing_pwrite);
    vfs->xSetSystemCall(vfs, "pwrite64", (sqlite3_syscall_ptr)failing_pwrite);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
