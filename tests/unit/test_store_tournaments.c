/* What the store keeps of tournaments, and for how long. */
#include "server/lobby/codes.h"
#include "tests/support/stored_lobby.h"

/* Ada beats Bo in tournament $T, which stays open. $K is the organiser's token. */
static const char one_game[] = "O> tournament twice\n"
                               "O< standings tournament=$T token=$K\n"
                               "O: leave\n"
                               "A: name Ada\n"
                               "B: name Bo\n"
                               "A> join $T\n"
                               "A< state game=$G token=$A\n"
                               "B: join $T\n"
                               "B: resign\n";
static const char its_table[] =
    "C> {'type':'standings','game':'$T','name':'Ada'}\n"
    "C< standings entrants.0.name=Ada entrants.0.won=1 entrants.1.lost=1 played.0.game=$G";

static void upgrade_and_hold_one(struct stored_lobby *lobby, int format, const char *old_game)
{
    static const char games[] = "SELECT ended, id, series, listed FROM finished WHERE ended <= 2;"
                                "SELECT id FROM unfinished; SELECT hex(code_key) FROM server";
    stored_put_fixture(lobby, format);
    assert_string_equal(SQL(lobby->path, "PRAGMA user_version"), TEXT("%d\n", format));
    const char *before = SQL(lobby->path, games);
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, one_game);
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, its_table);
    fake_lobby_play(&lobby->fake, old_game);
    fake_lobby_play(&lobby->fake, "A> resume $A\n"
                                  "A< state game=$G tournament=$T status=over\n"
                                  "O> {'type':'finish','token':'$K'}\n"
                                  "O< standings status=over");
    stored_close(lobby);
    assert_string_equal(SQL(lobby->path, games), before);
    assert_string_equal(SQL(lobby->path, "PRAGMA user_version; PRAGMA integrity_check"), "4\nok\n");
}

TEST(a_store_of_format_1_keeps_its_games_and_holds_a_tournament)
{
    upgrade_and_hold_one(*state, 1,
                         "D> resume p5yv-58dt-mpn6-2rb9-p2mg-t2rb\n"
                         "D< state ply=3 players.X.name=阿达 !tournament\n"
                         "D> replay YUFTY2\n"
                         "D< record status=over !tournament");
}

TEST(a_store_of_format_2_keeps_its_games_and_holds_a_tournament)
{
    upgrade_and_hold_one(*state, 2,
                         "D> resume rzg6-rtdc-rttd-kxca-ck97-4m69\n"
                         "D< state game=5TN8GY ply=4 players.O.name=阿达 !tournament\n"
                         "D> replay RZG6RT\n"
                         "D< record winner=O !tournament");
}

TEST(results_and_tokens_outlive_their_pruned_games)
{
    struct stored_lobby *lobby = *state;
    stored_reopen(lobby, 1);
    fake_lobby_play(&lobby->fake, one_game);
    fake_lobby_play(&lobby->fake, "C: play\n"
                                  "C: resign\n"
                                  "housekeeping\n"
                                  "restart\n"
                                  "C> replay $G\n"
                                  "C< error code=no_such_game");
    fake_lobby_play(&lobby->fake, its_table);
    fake_lobby_play(&lobby->fake, "A> resume $A\n"
                                  "A< standings you=0 owed=[1]\n"
                                  "A: join $T\n"
                                  "B: name Bo\n"
                                  "B: join $T\n"
                                  "A: resign\n"
                                  "housekeeping\n"
                                  "restart\n"
                                  "C> standings $T\n"
                                  "C< standings entrants.0.against=[\"\",\"10\"]");
}

static const char row_counts[] = "SELECT count(*) FROM tournaments; SELECT count(*) FROM entrants;"
                                 "SELECT count(*) FROM results";

TEST(an_address_pushes_out_only_its_own_finished_tournaments)
{
    static const char hold_one[] = "forget U\n"
                                   "P> {'type':'tournament','computers':[10]}\n"
                                   "P< standings tournament=$U\n"
                                   "P: join $U\n"
                                   "P: resign\n"
                                   "P: finish\n";
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, one_game);
    fake_lobby_play(&lobby->fake, "O: finish\n"
                                  "address P 2\n"
                                  "address Q 2\n"
                                  "Q> tournament\n"
                                  "Q< standings tournament=$Q");
    fake_lobby_play(&lobby->fake, hold_one);
    fake_lobby_play(&lobby->fake, "P> standings\n"
                                  "P< standings tournament=$F");
    /* Copies of that one stand for a long run of them. */
    SQL(lobby->path,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 998)"
        " INSERT INTO tournaments (id, stage, address_hash, ended)"
        " SELECT 50000 + i, 2, address_hash, 2 + i FROM n, tournaments WHERE ended = 2");
    fake_lobby_play(&lobby->fake, hold_one);
    assert_string_equal(SQL(lobby->path, row_counts), "1002\n6\n3\n");
    fake_lobby_play(&lobby->fake, hold_one);
    fake_lobby_play(&lobby->fake, "restart\n"
                                  "C> standings $F\n"
                                  "C< error code=no_such_game\n"
                                  "C> standings $U\n"
                                  "C< standings status=over\n"
                                  "C> standings $Q\n"
                                  "C< standings status=open");
    fake_lobby_play(&lobby->fake, its_table);
    assert_string_equal(SQL(lobby->path, row_counts), "1002\n6\n3\n");
}

TEST(a_tournament_with_no_game_is_not_kept)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "O> tournament\n"
                                  "O< standings tournament=$T\n"
                                  "A: join $T");
    assert_string_equal(SQL(lobby->path, row_counts), "1\n1\n0\n");
    fake_lobby_play(&lobby->fake, "O: finish");
    assert_string_equal(SQL(lobby->path, row_counts), "0\n0\n0\n");
}

TEST(a_number_that_is_used_again_has_none_of_its_old_results)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, one_game);
    fake_lobby_play(&lobby->fake,
                    "repeat 130\n"
                    "A: join $T\n"
                    "D: join $T\n"
                    "A: resign\n"
                    "D> stats\n"
                    "D< stats name=$N\n"
                    "O: remove $N\n"
                    "forget N\n"
                    "D!\n"
                    "...\n"
                    "end\n"
                    "D: join $T\n"
                    "restart\n"
                    "C> standings $T\n"
                    "C< standings entrants.0.name=Ada entrants.0.lost=0 entrants.2.won=0");
    fake_lobby_play(&lobby->fake, its_table);
}

TEST(an_address_is_stored_only_as_a_hash_with_the_stores_own_key)
{
    static const uint8_t address[PEER_BYTES] = {0, 0, 0,   0,   0,   0,  0,   0,
                                                0, 0, 255, 255, 198, 51, 100, 77};
    struct stored_lobby *lobby = *state;
    struct person *person = lobby->fake.people;
    struct problem problem;
    char hashes[2][1024];
    for (int format = 1; format <= 2; format++) {
        /* The two fixtures have different keys. */
        stored_put_fixture(lobby, format);
        stored_reopen(lobby, 1000);
        person->connected = lobby_connect(lobby->fake.lobby, &person->player, address, &problem);
        lobby->fake.variables = (struct variables){0};
        fake_lobby_play(&lobby->fake, "A> tournament\n"
                                      "A< standings tournament=$T\n"
                                      "A: join $T");
        const uint64_t hash =
            code_key_hash(store_archive(lobby->store)->code_key, address, PEER_BYTES);
        stored_close(lobby);
        stored_sql(lobby->path,
                   "SELECT address_hash FROM tournaments UNION SELECT address_hash FROM entrants",
                   hashes[format - 1]);
        assert_string_equal(hashes[format - 1], TEXT("%lld\n", (long long)hash));
        struct buffer bytes = scratch_read(lobby->path);
        assert_null(memmem(bytes.data, bytes.size, address + PEER_BYTES - 4, 4));
        assert_null(memmem(bytes.data, bytes.size, "198.51.", 7));
        buffer_free(&bytes);
    }
    assert_string_not_equal(hashes[0], hashes[1]);
}

TEST(a_hundred_tournaments_may_be_open_also_after_a_restart)
{
    static const char refused[] = "Z> tournament\n"
                                  "Z< error code=server_full message~100\n";
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, "address Z 200\n"
                                  "A> tournament\n"
                                  "A< standings token=$K");
    for (int i = 1; i < 100; i++)
        fake_lobby_play(&lobby->fake, TEXT("A!\naddress A %d\nA: tournament", i / 4));
    fake_lobby_play(&lobby->fake, refused);
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, refused);
    assert_string_equal(SQL(lobby->path, "SELECT count(*) FROM tournaments"), "100\n");
    fake_lobby_play(&lobby->fake, "Z> list\n"
                                  "Z< games tournaments.99.entered=0\n"
                                  "Z: {'type':'finish','token':'$K'}\n"
                                  "Z: tournament");
    fake_lobby_play(&lobby->fake, refused);
}

TEST(a_damaged_tournament_is_told_of_and_a_missing_one_is_not)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, one_game);
    fake_lobby_play(&lobby->fake, "C> play\n"
                                  "C< state game=$H\n"
                                  "C: leave\n"
                                  "restart\n"
                                  "C> standings $H\n"
                                  "C< error code=no_such_game");
    assert_string_equal(buffer_text(store_warning(lobby->store)), "");
    stored_close(lobby);
    SQL(lobby->path, "UPDATE results SET winner = 99");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, "C> standings $T\n"
                                  "C< error code=no_such_game");
    assert_contains(buffer_text(store_warning(lobby->store)), "tournament, because it is damaged");
}

/* Version 0.3.0 let both in. */
TEST(stored_twins_of_a_name_both_stay_and_each_is_found_by_its_spelling)
{
    struct stored_lobby *lobby = *state;
    fake_lobby_play(&lobby->fake, one_game);
    stored_close(lobby);
    SQL(lobby->path, "UPDATE entrants SET name = 'Ada ' WHERE name = 'Bo'");
    stored_reopen(lobby, 1000);
    fake_lobby_play(&lobby->fake, its_table);
    fake_lobby_play(&lobby->fake, "address D 2\n"
                                  "D: name ADA\n"
                                  "D> join $T\n"
                                  "D< error code=not_allowed message~taken\n"
                                  "B: {'type':'name','name':'Ada '}\n"
                                  "B: join $T\n"
                                  "B> standings\n"
                                  "B< standings you=1 entrants.1.lost=1\n"
                                  "O: {'type':'remove','token':'$K','name':'Ada '}\n"
                                  "C> standings $T\n"
                                  "C< standings entrants.0.name=Ada !entrants.1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STORE_TEST(a_store_of_format_1_keeps_its_games_and_holds_a_tournament),
        STORE_TEST(a_store_of_format_2_keeps_its_games_and_holds_a_tournament),
        STORE_TEST(results_and_tokens_outlive_their_pruned_games),
        STORE_TEST(an_address_pushes_out_only_its_own_finished_tournaments),
        STORE_TEST(a_tournament_with_no_game_is_not_kept),
        STORE_TEST(a_number_that_is_used_again_has_none_of_its_old_results),
        STORE_TEST(stored_twins_of_a_name_both_stay_and_each_is_found_by_its_spelling),
        STORE_TEST(a_damaged_tournament_is_told_of_and_a_missing_one_is_not),
        STORE_TEST(an_address_is_stored_only_as_a_hash_with_the_stores_own_key),
        STORE_TEST(a_hundred_tournaments_may_be_open_also_after_a_restart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
