/* What gomocup.py tells an engine, and what it does about one that misbehaves. What it shares with
 * the other examples is in support/example.c. */
#include <signal.h>

#include "tests/support/example.h"

#define BRIDGE "python3 -B client/examples/gomocup.py 127.0.0.1"
#define MOCK "python3 tests/e2e/mock_engine.py"

static struct peer *run_bridge(struct rig *rig, const char *flags, const char *actions)
{
    return rig_run(rig, "exec " BRIDGE " --port %d %s -- " MOCK " %s", rig->port, flags, actions);
}

/* Opens a game with these fields, and seats a mock engine in it. Returns the host. */
static struct peer *host_for(struct rig *rig, const char *fields, const char *flags,
                             const char *actions, struct peer **bridge)
{
    rig_serve(rig, "");
    struct peer *host = rig_connect(rig);
    example_ask(host, TEXT("{'type':'create',%s}", fields), "state game=$G");
    *bridge =
        run_bridge(rig, TEXT("--join %s %s", rig->variables.values['G' - 'A'], flags), actions);
    example_expect(host, "state status=playing");
    return host;
}

static void move(struct peer *host, int row, int col)
{
    example_ask(host, TEXT("{'type':'move','row':%d,'col':%d}", row, col), "state");
}

/* The lines are joined by "|". How much time is left depends on the machine, so it is rounded. */
static void check_told(struct rig *rig, const char *lines)
{
    rig_check(rig, "sed -E 's/(time_left 5)[0-9]{5}$/\\1xxxxx/' ~/told | tr '\\n' '|'", 0, lines);
}

static void check_no_engine_is_left(struct rig *rig)
{
    /* An orphan that has ended stays a zombie until somebody collects it. */
    rig_check(rig,
              "test -s ~/pids && for pid in $(cat ~/pids); do "
              "while grep -qs '^State:.[^Z]' /proc/$pid/status; do sleep 0.05; done; done",
              0, "");
}

TEST(the_engine_is_told_the_size_rule_clock_and_stones_in_order_and_its_chatter_is_skipped)
{
    struct rig *rig = *state;
    struct peer *bridge = NULL;
    struct peer *host = host_for(rig,
                                 "'rows':9,'cols':12,'rule':'renju','moves':[[9,12],[1,2],[5,3]],"
                                 "'clock':{'initial_ms':600000,'increment_ms':0}",
                                 "--turn-ms 7000", "10,3 '0, 8'", &bridge);
    example_expect(host, "state last.row=4 last.col=11");
    move(host, 2, 7);
    example_expect(host, "state last.row=9 last.col=1");
    example_ask(host, "{'type':'resign'}", "state");
    assert_int_equal(peer_finish(bridge, 0), 0);
#define TIMES "INFO timeout_turn 7000|INFO timeout_match 600000|INFO time_left 5xxxxx|"
    check_told(rig, "RECTSTART 12,9|INFO rule 4|" TIMES "BOARD|11,8,2|1,0,1|2,4,2|DONE|" TIMES
                    "TURN 6,1|END|");
    check_no_engine_is_left(rig);
}

/* The engine fails at its first move, and then plays in the rematch. */
static void check_fault(struct rig *rig, const char *action, const char *reason)
{
    struct peer *bridge = NULL;
    struct peer *host = host_for(rig, "'rows':15,'rule':'exact','seat':'O','moves':[[1,1],[2,2]]",
                                 "--games 2 --turn-ms 500", TEXT("'%s' 7,7", action), &bridge);
    example_expect(host, "state winner=O reason=resign ply=2");
    peer_until(bridge, reason);
    peer_until(bridge, "It loses this game.");
    example_expect(host, "offer offer=rematch");
    example_ask(host, "{'type':'rematch'}", "state you=X");
    move(host, 3, 3);
    example_expect(host, "state last.row=8 last.col=8");
    example_ask(host, "{'type':'resign'}", "state");
    peer_until(bridge, "1 won, 1 lost, 0 drawn out of 2\n");
    assert_int_equal(peer_finish(bridge, 0), 0);
    check_told(rig, "|START 15|INFO rule 1|INFO timeout_turn 500|INFO timeout_match 0|"
                    "BOARD|0,0,2|1,1,1|2,2,2|DONE|END|");
    check_no_engine_is_left(rig);
}

TEST(a_crash_loses_one_game)
{
    check_fault(*state, "crash", "The engine crashed: it ended with status 3.");
}

TEST(a_hang_loses_one_game)
{
    check_fault(*state, "hang", "The engine hung: it did not answer BOARD in 3.0 s");
}

/* Its last line is shown, but not so that it could command the terminal. */
TEST(endless_chatter_is_a_hang_too)
{
    check_fault(*state, "babble", "\\x1b[2J'");
}

TEST(a_taken_cell_loses_one_game)
{
    check_fault(*state, "1,1",
                "is taken. Pick an empty cell.\nThe engine played 1,1, which is illegal.");
}

TEST(a_cell_off_the_board_loses_one_game)
{
    check_fault(*state, "-1,15", "The engine played -1,15, which is illegal.");
}

TEST(an_error_loses_one_game)
{
    check_fault(*state, "ERROR no memory", "The engine refused BOARD: 'ERROR no memory'.");
}

TEST(two_moves_at_once_lose_one_game)
{
    check_fault(*state, "4,4 5,5", "The engine answered '4,4 5,5', which is not one move.");
}

TEST(a_hang_in_a_tournament_costs_only_that_game)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *organiser = rig_connect(rig);
    peer_ask(organiser,
             "{'type':'tournament','rows':15,'games':2,'computers':[0],"
             "'clock':{'initial_ms':1500,'increment_ms':0}}",
             "standings tournament=$T");
    struct peer *bridge =
        run_bridge(rig, TEXT("--join %s", rig->variables.values['T' - 'A']), "hang 'ERROR awake'");
    peer_until(bridge, "The engine hung");
    peer_until(bridge, "against computer");
    peer_until(bridge, "'ERROR awake'");
    peer_until(bridge, "Waiting for an opponent in tournament");
    peer_say(organiser, "{'type':'finish'}");
    peer_until(bridge, "0 won, 2 lost, 0 drawn out of 2\n");
    assert_int_equal(peer_finish(bridge, 0), 0);
    check_no_engine_is_left(rig);
}

TEST(no_signal_leaves_a_hung_engine_running)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct rig *rig = *state;
    rig_serve(rig, "");
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        struct peer *bridge = run_bridge(rig, "--turn-ms 60000", "hang hang hang");
        peer_until(bridge, "hanging now");
        assert_int_equal(peer_finish(bridge, signals[i]), 128 + signals[i]);
        check_no_engine_is_left(rig);
    }
}

TEST(what_cannot_be_played_is_refused_before_a_seat_is_taken)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const char *bridge = TEXT(BRIDGE " --port %d", rig->port);
    struct peer *host = rig_connect(rig), *organiser = rig_connect(rig);
    example_ask(host, "{'type':'create','rows':15,'k':6}", "state game=$G");
    peer_ask(organiser, "{'type':'tournament'}", "standings tournament=$T");
    rig_check(rig, TEXT("%s --join %s -- " MOCK, bridge, rig->variables.values['G' - 'A']), 1,
              "plays five in a row, but in this game 6 wins.");
    rig_check(rig, TEXT("%s --join %s -- " MOCK, bridge, rig->variables.values['T' - 'A']), 1,
              "in this game 3 wins.");
    rig_check(rig, TEXT("%s --host --size 4 -- " MOCK, bridge), 1, "in this game 4 wins.");
    rig_check(rig, TEXT("%s --host --size 26 -- pbrain-inarow", bridge), 1,
              "The engine refused START 26: 'ERROR the board must be");
    rig_check(rig, TEXT("%s --host -- ~/absent", bridge), 1, "The engine cannot be started: ");
    rig_check(rig, TEXT("%s --host -- true", bridge), 1, "it ended with status 0.");
    rig_check(rig, TEXT("%s --host --patience 1 -- " MOCK " deaf", bridge), 1,
              "it did not answer START 15 in 1.0 s");
    rig_check(rig, bridge, 2, "name the engine last");
    example_ask(host, "{'type':'list'}",
                "games total=1 games.0.status=waiting tournaments.0.entered=0");
}

/* The command is the one that comes before the flags. The engine takes its actions in order. */
static void check_it_moves(struct rig *rig, const char *command, const char *actions)
{
    rig->variables = (struct variables){0};
    struct peer *host = rig_connect(rig);
    example_ask(host, "{'type':'create','rows':15,'seat':'O'}", "state game=$G");
    struct peer *bridge = rig_run(rig, "rm -f ~/told; %s --port %d --join %s -- " MOCK " %s",
                                  command, rig->port, rig->variables.values['G' - 'A'], actions);
    example_expect(host, "state status=playing");
    example_expect(host, "state last.row=4 last.col=3");
    example_ask(host, "{'type':'resign'}", "state");
    peer_until(bridge, "1 won");
    assert_int_equal(peer_finish(bridge, 0), 0);
}

TEST(an_engine_may_end_lines_with_cr_say_ok_in_its_own_way_or_suggest)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    check_it_moves(rig, "ENDING='\r' exec " BRIDGE, "2,3");
    check_it_moves(rig, "READY=ok exec " BRIDGE, "2,3");
    check_it_moves(rig, "READY='OK - ready' exec " BRIDGE, "'OK, thinking\n2,3'");
    check_it_moves(rig, "exec " BRIDGE, "'SUGGEST 2,3' 2,3");
    check_told(rig, "|PLAY 2,3|END|");
}

TEST(it_needs_nothing_that_python_lacks_on_windows)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    check_it_moves(
        rig,
        "PYTHONPATH=client/examples PYTHONIOENCODING=cp1252 exec python3 -B -c '"
        "import os, signal, sys, gomocup; del os.killpg, signal.SIGHUP; "
        "sys.platform = \"win32\"; gomocup.bot.say(chr(0x5C0F)); gomocup.main()' 127.0.0.1",
        "2,3");
}

/* The answer to the SWAP2BOARD by which the bridge tries the engine. */
#define TRIAL "'4,4 5,5 6,6' "

/* The host opens a swap2 game with three stones. */
static struct peer *open_swap2(struct rig *rig, const char *actions)
{
    struct peer *bridge = NULL, *host = host_for(rig, "'rows':15,'swap2':true", "",
                                                 TEXT(TRIAL "%s", actions), &bridge);
    for (int col = 1; col <= 3; col++)
        move(host, 1, col);
    return host;
}

#define UNTIMED "INFO timeout_turn 5000|INFO timeout_match 0|"
#define AFRESH "END|START 15|INFO rule 0|" UNTIMED

TEST(in_swap2_the_engine_may_take_x)
{
    struct peer *host = open_swap2(*state, "SWAP 7,7");
    example_expect(host, "state you=O turn=O ply=3 !swap2");
    move(host, 1, 4);
    example_expect(host, "state ply=5 last.row=8");
    check_told(*state, "SWAP2BOARD|0,0|1,0|2,0|DONE|" AFRESH "BOARD|0,0,1|1,0,2|2,0,1|3,0,2|DONE|");
}

TEST(in_swap2_the_engine_may_stay_o)
{
    example_expect(open_swap2(*state, "7,7"), "state you=X turn=X ply=4 last.row=8 !swap2");
}

TEST(in_swap2_the_engine_may_place_two_more)
{
    struct peer *host = open_swap2(*state, "'7,7 8,9'");
    example_expect(host, "state swap2.left=2");
    example_expect(host, "state last.row=8 last.col=8");
    example_expect(host, "state last.row=10 last.col=9 swap2.stage=choose turn=X");
}

TEST(in_swap2_three_more_stones_lose)
{
    example_expect(open_swap2(*state, "'7,7 8,8 9,9'"), "state ply=3 winner=X reason=resign");
}

TEST(in_swap2_the_engine_opens_and_has_the_last_choice)
{
    struct peer *bridge = NULL, *host = host_for(*state, "'rows':15,'swap2':true,'seat':'O'", "",
                                                 TRIAL "'0,0 1,0 2,0' 7,7", &bridge);
    peer_until(host, "\"stage\":\"choose\"");
    peer_until(host, "\n");
    example_ask(host, "{'type':'choose','take':'more'}", "state");
    move(host, 2, 1);
    move(host, 2, 2);
    example_expect(host, "state you=X ply=6 last.row=8 !swap2");
    check_told(*state, "SWAP2BOARD|DONE|" AFRESH "SWAP2BOARD|0,0|1,0|2,0|0,1|1,1|DONE|");
}

static void check_ordinary_opening(struct rig *rig, const char *flags, const char *actions)
{
    struct peer *bridge = NULL, *host = host_for(rig, "'rows':15,'swap2':true,'seat':'O'", flags,
                                                 TEXT("%s 0,0 1,0 2,0", actions), &bridge);
    peer_until(bridge, "It plays the opening as ordinary moves.");
    example_expect(host, "state ply=1");
    example_expect(host, "state ply=2");
    example_expect(host, "state ply=3 swap2.stage=choose");
}

TEST(an_engine_that_ignores_swap2_plays_ordinary_moves)
{
    check_ordinary_opening(*state, "--turn-ms 200", "ignore");
}

TEST(an_engine_that_refuses_swap2_in_a_game_plays_ordinary_moves)
{
    check_ordinary_opening(*state, "", TRIAL "ERROR");
}

TEST(an_engine_that_does_not_know_swap2_plays_ordinary_moves)
{
    check_ordinary_opening(*state, "", "UNKNOWN");
    check_told(*state, "SWAP2BOARD|DONE|" AFRESH "BEGIN|" AFRESH "BOARD|0,0,2|DONE|" AFRESH
                       "BOARD|0,0,1|1,0,2|DONE|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(
            the_engine_is_told_the_size_rule_clock_and_stones_in_order_and_its_chatter_is_skipped),
        RIG_TEST(a_crash_loses_one_game),
        RIG_TEST(a_hang_loses_one_game),
        RIG_TEST(endless_chatter_is_a_hang_too),
        RIG_TEST(a_taken_cell_loses_one_game),
        RIG_TEST(a_cell_off_the_board_loses_one_game),
        RIG_TEST(an_error_loses_one_game),
        RIG_TEST(two_moves_at_once_lose_one_game),
        RIG_TEST(a_hang_in_a_tournament_costs_only_that_game),
        RIG_TEST(no_signal_leaves_a_hung_engine_running),
        RIG_TEST(what_cannot_be_played_is_refused_before_a_seat_is_taken),
        RIG_TEST(an_engine_may_end_lines_with_cr_say_ok_in_its_own_way_or_suggest),
        RIG_TEST(it_needs_nothing_that_python_lacks_on_windows),
        RIG_TEST(an_engine_that_ignores_swap2_plays_ordinary_moves),
        RIG_TEST(an_engine_that_refuses_swap2_in_a_game_plays_ordinary_moves),
        RIG_TEST(in_swap2_the_engine_may_take_x),
        RIG_TEST(in_swap2_the_engine_may_stay_o),
        RIG_TEST(in_swap2_the_engine_may_place_two_more),
        RIG_TEST(in_swap2_three_more_stones_lose),
        RIG_TEST(in_swap2_the_engine_opens_and_has_the_last_choice),
        RIG_TEST(an_engine_that_does_not_know_swap2_plays_ordinary_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
