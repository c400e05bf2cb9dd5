/* Stores that version 0.3.0 left in a state that its lobby was never in. Each was made by that
 * server, and ended by a kill. For the first three its disk had room for only a few pages. */
#include <signal.h>

#include "tests/support/rig.h"

/* Its tournament is dated today, or it would be closed for being idle. */
static void put_fixture(struct rig *rig, const char *name)
{
    rig_check(rig,
              TEXT("cp tests/fixtures/store-3-%s.db ~/old.db && chmod u+w ~/old.db && "
                   "sqlite3 ~/old.db \"UPDATE tournaments SET active_at = $(date +%%s)\"",
                   name),
              0, "");
}

/* Looks at the store twice, with a kill between, since what was mended must stay so. */
static void check_twice(struct rig *rig, void (*check)(struct rig *rig))
{
    for (int life = 0; life < 2; life++) {
        rig_serve(rig, "--db ~/old.db");
        check(rig);
        assert_int_equal(peer_finish(rig->server, SIGKILL), 128 + SIGKILL);
    }
    rig_serve(rig, "--db ~/old.db");
}

static struct peer *resume(struct rig *rig, const char *token, const char *fields)
{
    struct peer *peer = rig_connect(rig);
    peer_ask(peer, TEXT("{'type':'resume','token':'%s'}", token), fields);
    return peer;
}

/* Ids only rise, so it is enough that the first new one is above all that were given out. */
static void check_next_id_is_above(struct rig *rig, int highest)
{
    peer_ask(rig_connect(rig), "{'type':'create'}", "state");
    rig_check(rig,
              TEXT("sqlite3 -readonly -cmd '.timeout 5000' ~/old.db "
                   "\"SELECT 'is above: ' || (max(id) > %d) FROM unfinished\"",
                   highest),
              0, "is above: 1");
}

static void check_removed(struct rig *rig)
{
    struct peer *onlooker = rig_connect(rig);
    peer_ask(onlooker, "{'type':'standings','game':'ZC89PM'}",
             "standings status=open entrants.0.name=Bo entrants.0.points=0 !entrants.1 !running.0");
    peer_ask(onlooker, "{'type':'record','game':'2Q9VRH'}",
             "record status=over ply=1 reason=abandoned winner=null");
}

/* Ann's removal was saved, but not the end of her game with Bo. */
TEST(the_game_of_a_removed_entrant_ends)
{
    struct rig *rig = *state;
    put_fixture(rig, "removed");
    check_twice(rig, check_removed);
    struct peer *bo = resume(rig, "zc89-pm48-z638-29ut-vz62-7sqc", "state game=2Q9VRH status=over");
    peer_ask(bo, "{'type':'join','game':'ZC89PM'}", "state status=waiting");
    check_next_id_is_above(rig, 951);
}

static void check_two_games(struct rig *rig)
{
    struct peer *onlooker = rig_connect(rig);
    peer_ask(onlooker, "{'type':'standings','game':'29V8ZB'}",
             "standings status=open running.0.game=QGR7PX !running.1 entrants.0.points=0");
    peer_ask(onlooker, "{'type':'record','game':'MT26EW'}",
             "record status=over ply=1 reason=abandoned winner=null");
    peer_ask(onlooker, "{'type':'watch','game':'G6WYBP'}", "error code=no_such_game");
    peer_ask(onlooker, "{'type':'stats'}", "stats games=1");
}

/* Bo resigned to Ann. She waited for a game, left, came back, and met Cy. All three of her games
 * were saved as unfinished. */
TEST(an_entrant_keeps_only_their_newest_game)
{
    struct rig *rig = *state;
    put_fixture(rig, "two-games");
    check_twice(rig, check_two_games);
    struct peer *ann = resume(rig, "29v8-zbj6-g7wy-a2ee-k2jd-jbvz", "state game=QGR7PX you=O");
    peer_ask(ann, "{'type':'resign'}", "state status=over");
    /* Her game with Bo has no result, so they still owe it to each other. */
    peer_ask(ann, "{'type':'join','game':'29V8ZB'}", "state status=waiting game=$G");
    struct peer *bo = resume(rig, "29v8-zbzu-uyf8-6yym-anq4-myky", "state game=MT26EW status=over");
    peer_ask(bo, "{'type':'join','game':'29V8ZB'}", "state status=playing game=$G");
    check_next_id_is_above(rig, 553);
}

static void check_rematch(struct rig *rig)
{
    struct peer *onlooker = rig_connect(rig);
    peer_ask(onlooker, "{'type':'record','game':'CU7Y4M'}",
             "record status=over ply=1 reason=abandoned winner=null");
    peer_ask(onlooker, "{'type':'stats'}", "stats games=1");
    resume(rig, "cu7y-4muy-jwhx-96cb-z4jw-tyqf", "state game=NR9433 status=playing ply=1 you=O");
}

/* Bo resigned to Ann, and their rematch was saved without that. */
TEST(the_game_before_a_running_rematch_ends)
{
    struct rig *rig = *state;
    put_fixture(rig, "rematch");
    check_twice(rig, check_rematch);
    struct peer *bo = resume(rig, "cu7y-4mcv-xvj4-nrwc-rwdv-trme", "state game=NR9433 you=X");
    peer_ask(bo, "{'type':'resign'}", "state status=over");
    peer_close(bo);
    resume(rig, "cu7y-4muy-jwhx-96cb-z4jw-tyqf", "state game=NR9433 status=over winner=O");
    check_next_id_is_above(rig, 471);
}

static void check_anns_win(struct rig *rig)
{
    static const char table[] = "standings tournament=BK8A4X entrants.0.name=Ann entrants.0.won=1 "
                                "entrants.1.name=Bo entrants.1.lost=1 !running.0";
    resume(rig, "bk8a-4xpj-7qcq-ecnf-wzz2-t5pu", table);
    resume(rig, "bk8a-4xd2-hhqz-wekf-nxhx-3g6d", table);
}

/* With `--keep-games 1`, Ann's win over Bo was pruned when a much older game ended. Its id, 1313,
 * was then left only in the tournament's rows. */
TEST(the_id_of_a_pruned_game_is_not_given_out_again)
{
    struct rig *rig = *state;
    put_fixture(rig, "pruned");
    rig_serve(rig, "--db ~/old.db");
    check_next_id_is_above(rig, 1313);
    check_anns_win(rig);
}

static void check_code_twice(struct rig *rig)
{
    check_anns_win(rig);
    resume(rig, "825j-7k3c-8gqj-fvzb-tcbp-6tf6",
           "state game=825J7K status=playing ply=1 you=X players.X.name=Eve players.O.name=Flo");
}

/* The same store, after 0.3.0 gave that id to a private game of Eve's. */
TEST(an_entrants_token_takes_no_seat_in_a_strangers_game)
{
    struct rig *rig = *state;
    put_fixture(rig, "code-twice");
    check_twice(rig, check_code_twice);
    struct peer *eve = resume(rig, "825j-7k3c-8gqj-fvzb-tcbp-6tf6", "state game=825J7K");
    peer_ask(eve, "{'type':'resign'}", "state status=over");
    check_anns_win(rig);
    check_next_id_is_above(rig, 1313);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_game_of_a_removed_entrant_ends),
        RIG_TEST(an_entrant_keeps_only_their_newest_game),
        RIG_TEST(the_game_before_a_running_rematch_ends),
        RIG_TEST(the_id_of_a_pruned_game_is_not_given_out_again),
        RIG_TEST(an_entrants_token_takes_no_seat_in_a_strangers_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
