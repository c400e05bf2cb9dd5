/* The store on a disk that fills up, rots, or has files taken from it. */
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

#include "tests/support/stored_lobby.h"

TEST(a_failure_at_each_write_in_turn_loses_nothing)
{
    struct stored_lobby *lobby = *state;
    int writes = 0;
    for (bool failed = true; failed; writes++) {
        stored_close(lobby);
        unlink(lobby->path);
        stored_reopen(lobby, 1000);
        lobby->fake.variables = (struct variables){0};
        stored_limit_writes(writes, false);
        fake_lobby_play(&lobby->fake, "A> host\n"
                                      "A< state game=$G token=$T\n"
                                      "...\n"
                                      "B: join $G\n"
                                      "A: 1 1\n"
                                      "B: resign\n"
                                      "A: rematch\n"
                                      "B: rematch\n"
                                      "B: 2 2\n"
                                      "C: host\n"
                                      "C: leave");
        failed = lobby_next_due(lobby->fake.lobby) != NEVER;
        stored_limit_writes(-1, false);
        fake_lobby_play(&lobby->fake, failed ? "+1000\n"
                                               "A< notice code=storage message~again\n"
                                               "..."
                                             : "+1000");
        stored_reopen(lobby, 1000);
        fake_lobby_play(&lobby->fake, "A> resume $T\n"
                                      "A< state you=O ply=1 board.1=.X.\n"
                                      "A> history\n"
                                      "A< games total=1 games.0.game=$G\n"
                                      "A> stats\n"
                                      "A< stats games=1");
    }
    assert_true(writes > 20);
}

TEST(only_corruption_is_called_damage)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "A: play");
    stored_close(lobby);
    stored_limit_writes(0, false);
    stored_check_refused(lobby, P_STORE_CANNOT_OPEN);
    stored_limit_writes(-1, false);

    static const char *const locks[] = {"BEGIN IMMEDIATE",
                                        "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"};
    for (size_t i = 0; i < COUNT_OF(locks); i++) {
        sqlite3 *other = NULL;
        sqlite3_open(lobby->path, &other);
        assert_int_equal(sqlite3_exec(other, locks[i], NULL, NULL, NULL), SQLITE_OK);
        stored_check_refused(lobby, P_STORE_LOCKED);
        sqlite3_close(other);
    }
    stored_reopen(lobby, 1000);
}

TEST(a_bad_page_among_old_games_stops_no_save)
{
    enum { GAMES = 6000, PAGE_BYTES = 2048 };
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "A: name Oldest\n"
                                  "A: play\n"
                                  "A: resign\n"
                                  "A: name Later-on-in-the-evening");
    for (int i = 0; i < GAMES; i++)
        fake_lobby_play(&lobby->fake, "A: play\n"
                                      "A: resign");
    stored_close(lobby);
    SQL(lobby->path, "VACUUM");
    struct buffer bytes = scratch_read(lobby->path);
    const char *oldest = memmem(bytes.data, bytes.size, "Oldest", 6);
    CHECK(oldest != NULL, "the oldest game is not in the file");
    memset(bytes.data + (oldest - bytes.data) / PAGE_BYTES * PAGE_BYTES, 0x55, PAGE_BYTES);
    scratch_write(lobby->path, bytes.data, bytes.size);
    buffer_free(&bytes);

    stored_reopen(lobby, GAMES);
    for (int i = 0; i < 3; i++) {
        fake_lobby_play(&lobby->fake, "A: play 7\n"
                                      "A> resign\n"
                                      "A< state status=over");
        stored_keep_house(lobby);
    }
    assert_contains(buffer_text(store_warning(lobby->store)), "damaged");
    stored_reopen(lobby, GAMES);
    fake_lobby_play(&lobby->fake, "A> history\n"
                                  "A< games games.2.rows=7 games.3.rows=3");
}

TEST(a_store_that_is_deleted_in_use_is_saved_anew)
{
    static const char *const doomed[] = {"", "-wal", "-lock", NULL};
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "A: play\n"
                                  "A: resign\n"
                                  "A> play 25 25\n"
                                  "A< state token=$T");
    for (size_t i = 0; i < COUNT_OF(doomed); i++) {
        if (doomed[i] != NULL)
            assert_int_equal(unlink(TEXT("%s%s", lobby->path, doomed[i])), 0);
        else
            scratch_remove(lobby->folder);
        fake_lobby_play(&lobby->fake, TEXT("A> name n%zu\n"
                                           "A< ok",
                                           i));
        if (doomed[i] == NULL || strcmp(doomed[i], "-lock") != 0)
            assert_contains(buffer_text(store_warning(lobby->store)), "saved anew");
        assert_string_equal(SQL(lobby->path, "SELECT count(*) FROM finished"), "1\n");
        stored_check_refused(lobby, P_STORE_IN_USE);
        stored_reopen(lobby, 1000);
        fake_lobby_play(&lobby->fake, TEXT("A> resume $T\n"
                                           "A< state players.X.name=n%zu",
                                           i));
    }
    /* Nothing changes after this deletion, so only the stop can notice it. */
    scratch_remove(lobby->folder);
    fake_lobby_play(&lobby->fake, "stop\n"
                                  "A< notice code=shutdown message~saved");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A> resume $T\n"
                                  "A< state rows=25");
}

TEST(neither_a_second_server_nor_a_failed_copy_keeps_a_deleted_store_from_coming_back)
{
    struct stored_lobby *lobby = *state;
    struct problem problem;
    fake_lobby_play(&lobby->fake, "A> play\n"
                                  "A< state token=$T");
    assert_int_equal(unlink(lobby->path), 0);
    assert_null(store_open(lobby->path, 1, &problem));
    assert_int_not_equal(access(lobby->path, F_OK), 0);
    scratch_write(lobby->path, "", 0);
    stored_limit_writes(0, false);
    fake_lobby_play(&lobby->fake, "A> name Ada\n"
                                  "A< ok\n"
                                  "A< notice message~cannot");
    stored_limit_writes(-1, false);
    fake_lobby_play(&lobby->fake, "stop\n"
                                  "A< notice code=storage\n"
                                  "A< notice code=shutdown message~saved");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A> resume $T\n"
                                  "A< state players.X.name=Ada");
}

TEST(a_save_that_fails_in_part_stores_nothing)
{
    struct stored_lobby *lobby = *state;
    SQL(lobby->path,
        "CREATE TRIGGER rot BEFORE INSERT ON finished BEGIN SELECT RAISE(FAIL, 'bad'); END");
    fake_lobby_play(&lobby->fake, "A> play\n"
                                  "A< state game=$G token=$T\n"
                                  "A: resign\n"
                                  "A: rematch\n"
                                  "+1000");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A> resume $T\n"
                                  "A< state game=$G status=playing\n"
                                  "A> stats\n"
                                  "A< stats games=1");
}

TEST(a_finished_game_that_cannot_be_read_is_not_taken_for_a_pruned_one)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "A> play\n"
                                  "A< state game=$G token=$T\n"
                                  "A: resign\n"
                                  "B: {'type':'name','key':'ada-ada-ada-ada-'}");
    SQL(lobby->path, "ALTER TABLE finished RENAME COLUMN ended TO hidden");
    fake_lobby_play(&lobby->fake, "C: history\n"
                                  "B: resume $T");
    SQL(lobby->path, "ALTER TABLE finished RENAME COLUMN hidden TO ended");
    fake_lobby_play(&lobby->fake, "+1000\n"
                                  "A< notice code=storage message~again\n"
                                  "...");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "B: {'type':'name','key':'ada-ada-ada-ada-'}\n"
                                  "B> {'type':'mine'}\n"
                                  "B< mine games.0.game=$G");
}

/* The skip at each start is under a thousand, so a lost id would be given out again. */
static void check_ids_are_not_used_again(struct stored_lobby *lobby, const char *scene)
{
    fake_lobby_play(&lobby->fake, scene);
    const char *last = lobby->fake.variables.values['L' - 'A'];
    const int64_t shown = code_read(store_archive(lobby->store)->code_key, last, 100000000);
    stored_close(lobby);
    stored_limit_writes(-1, false);
    stored_reopen(lobby, 1);
    assert_true(shown > 1000 && store_archive(lobby->store)->last_id >= shown);
}

TEST(no_id_that_was_shown_while_saving_failed_is_used_again)
{
    stored_limit_writes(0, false);
    check_ids_are_not_used_again(*state, "repeat 1001\nA: host\nA: leave\nend\n"
                                         "A> host\nA< state game=$L\n...");
}

TEST(no_id_of_a_pruned_game_is_used_again)
{
    check_ids_are_not_used_again(*state, "keep-games 1\nB: play\n"
                                         "repeat 1001\nA: play\nA: resign\nend\n"
                                         "A> play\nA< state game=$L\nA: resign\n"
                                         "B: resign\nhousekeeping\nstop\n...");
}

TEST(a_file_that_takes_the_place_of_the_store_is_left_alone_and_players_are_told)
{
    struct stored_lobby *lobby = *state;
    const char *backup = TEXT("%s/backup.db", lobby->folder);
    fake_lobby_play(&lobby->fake, "A: play\n"
                                  "A: resign");
    SQL(lobby->path, TEXT("VACUUM INTO '%s'", backup));
    fake_lobby_play(&lobby->fake, "A: play\n"
                                  "A: resign");
    assert_int_equal(rename(backup, lobby->path), 0);
    fake_lobby_play(&lobby->fake, "A> play\n"
                                  "A< state\n"
                                  "A< notice code=storage message~cannot\n"
                                  "stop\n"
                                  "A< notice code=shutdown message~cannot");
    assert_contains(store_error(lobby->store), "another file");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "A> history\n"
                                  "A< games total=1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_failure_at_each_write_in_turn_loses_nothing),
        STORE_TEST(only_corruption_is_called_damage),
        STORE_TEST(a_bad_page_among_old_games_stops_no_save),
        STORE_TEST(a_store_that_is_deleted_in_use_is_saved_anew),
        STORE_TEST(
            neither_a_second_server_nor_a_failed_copy_keeps_a_deleted_store_from_coming_back),
        STORE_TEST(a_save_that_fails_in_part_stores_nothing),
        STORE_TEST(a_finished_game_that_cannot_be_read_is_not_taken_for_a_pruned_one),
        STORE_TEST(no_id_that_was_shown_while_saving_failed_is_used_again),
        STORE_TEST(no_id_of_a_pruned_game_is_used_again),
        STORE_TEST(a_file_that_takes_the_place_of_the_store_is_left_alone_and_players_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
