/* Starting and stopping the server, and its lines in both dialects. */
#include <signal.h>
#include <unistd.h>

#include "tests/support/rig.h"

TEST(a_bad_flag_or_value_is_named)
{
    struct rig *rig = *state;
    rig_check(rig, "inarow-server --version", 0, "inarow-server 0.");
    rig_check(rig, "LC_ALL=zh_CN.UTF-8 inarow-server --help", 0, "用法");
    rig_check(rig, "inarow-server --prot 1", 2, "\"--prot\"");
    rig_check(rig, "inarow-server --port=70000", 2, "--port cannot be \"70000\"");
    rig_check(rig, "inarow-server --grace", 2, "--grace needs a value");
    rig_check(rig, "inarow-server --log-level loud", 2, "\"loud\"");
    rig_check(rig, "inarow-server --bind nonsense", 1, "--bind cannot be \"nonsense\"");
    rig_check(rig, "INAROW_MAX_GAMES=many inarow-server", 2, "INAROW_MAX_GAMES cannot be \"many\"");
    rig_check(rig, "inarow-server --port 0 --db /dev/null/games.db", 1, "/dev/null/games.db");
}

TEST(it_tells_players_when_it_stops_and_restarts_on_the_same_port)
{
    struct rig *rig = *state;
    for (int i = 0; i < 2; i++) {
        rig_serve(rig, "");
        struct peer *bot = rig_connect(rig), *person = rig_connect(rig);
        peer_ask(bot, "{'type':'stats'}", i == 0 ? "stats games=0" : "stats games=1");
        peer_say(person, "play");
        peer_until(person, "Your move");
        rig_check(rig, TEXT("inarow-server --port %d --db none", rig->port), 1,
                  TEXT("port %d is in use", rig->port));
        rig_check(rig, "inarow-server --port 0", 1, ".local/state/inarow/games.db is in use");
        assert_int_equal(peer_finish(rig->server, i == 0 ? SIGINT : SIGTERM), 0);
        peer_expect(bot, "notice code=shutdown");
        assert_contains(peer_rest(person), "Goodbye.\r\n");
    }
}

TEST(a_newcomer_with_nc_plays_from_the_menu_to_the_end)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *nc = rig_run(rig, "exec nc 127.0.0.1 %d", rig->port);
    peer_until(nc, "Press Enter for the menu.");
    peer_say(nc, "");
    peer_until(nc, "1. play the computer *****\r\n");
    peer_say(nc, "1");
    assert_contains(peer_until(nc, "Your move (row col)> "),
                    "3 in a row wins. You are *, the computer (random) is #.");
    peer_say(nc, "0 0");
    assert_contains(peer_until(nc, "Your move (row col)> "), "Rows are 1 to 3");
    const char *said = "";
    for (int cell = 0; strstr(said, "0. exit") == NULL; cell++) {
        assert_in_range(cell, 0, 8);
        peer_say(nc, TEXT("%d %d", 1 + cell / 3, 1 + cell % 3));
        said = peer_until(nc, "> ");
    }
    assert_true(strstr(said, "You win") != NULL || strstr(said, "computer wins") != NULL ||
                strstr(said, "a draw") != NULL);
    peer_say(nc, "0");
    peer_until(nc, "Goodbye.");
}

TEST(a_person_plays_a_program_and_the_log_has_the_result)
{
    struct rig *rig = *state;
    rig_serve(rig, "--advertise games.example");
    struct peer *bot = rig_connect(rig), *person = rig_connect(rig);
    peer_ask(bot, "{'type':'create','seat':'O'}", "state token=$T");
    peer_say(person, "lang zh\n3");
    peer_expect(bot, "state status=playing");
    for (int col = 1; col <= 3; col++) {
        peer_until(person, "轮到你了");
        peer_say(person, TEXT("１，%d", col));
        peer_expect(bot, "state last.row=1");
        if (col < 3)
            peer_ask(bot, TEXT("{'type':'move','row':2,'col':%d}", col), "state turn=X");
    }
    peer_until(person, "(*)|(*)|(*)");
    peer_until(person, "你赢了");
    peer_say(person, "2");
    peer_until(person, TEXT("nc games.example %d", rig->port));
    const char *log = peer_until(rig->server, "X won (line)");
    assert_contains(log, "connected as guest2");
    assert_lacks(log, rig->variables.values['T' - 'A']);
}

TEST(the_dialect_switches_on_a_brace_and_on_the_word_text)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    peer_say(peer, "play\n\xef\xbb\xbf  {\"type\":\"state\",\"id\":1}  \r");
    peer_until(peer, "> \r\n");
    assert_lacks(peer_expect(peer, "state id=1"), "\r");
    peer_ask(peer, "\n \nhelp", "error code=bad_json id=null message~text");
    peer_say(peer, "text");
    peer_until(peer, "Your move (row col)> ");
}

TEST(a_byte_at_a_time_and_all_at_once_get_the_same_answers)
{
    struct rig *rig = *state;
    struct buffer script = {0};
    rig_serve(rig, "");
    struct peer *slow = rig_connect(rig), *fast = rig_connect(rig);
    for (int i = 0; i < 50; i++)
        buffer_add_text(&script, TEXT("%d %d\r\n", 1 + i % 9, 1 + i / 9));
    buffer_add_text(&script, "{\"type\":\"ping\",\"id\":\"last\"}");
    for (struct peer **peer = (struct peer *[]){slow, fast, NULL}; *peer != NULL; peer++) {
        peer_say(*peer, "play 25 25 seed 1");
        peer_until(*peer, "> ");
    }
    for (size_t i = 0; i < script.size; i++)
        peer_write(slow, script.data + i, 1);
    peer_write(fast, script.data, script.size);
    peer_end_input(slow);
    peer_end_input(fast);
    assert_string_equal(peer_rest(slow), peer_rest(fast));
    assert_contains(fast->last.data, "\"id\":\"last\"}\n");
    buffer_free(&script);
}

TEST(a_long_line_gets_one_error_and_the_connection_goes_on)
{
    struct rig *rig = *state;
    struct buffer line = {0};
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    buffer_repeat(&line, '{', 100000);
    peer_ask(peer, line.data, "error code=line_too_long id=null");
    peer_ask(peer, "{'type':'ping'}", "pong");
    buffer_free(&line);
}

TEST(a_half_close_is_a_drop_and_not_a_leave)
{
    struct rig *rig = *state;
    rig_serve(rig, "--grace 1");
    struct peer *first = rig_connect(rig), *second = rig_connect(rig);
    peer_ask(first, "{'type':'join'}", "state");
    peer_ask(second, "{'type':'join'}", "state");
    peer_say(first, "{'type':'move','row':1,'col':1}\n{'type':'move','row':1,'col':2}");
    peer_end_input(first);
    assert_contains(peer_rest(first), "not_your_turn");
    peer_expect(second, "state ply=1");
    peer_expect(second, "presence connected=false grace_ms=1000");
    peer_expect(second, "can can=[\"resign\",\"abort\"]");
    peer_expect(second, "state reason=abandoned winner=O");
}

TEST(a_clock_runs_out_unprompted)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    peer_ask(peer,
             "{'type':'create','opponent':'computer','clock':{'initial_ms':1000,'increment_ms':0}}",
             "state clock.X=1000");
    peer_expect(peer, "state !id reason=timeout winner=O clock.X=0");
}

TEST(telnet_gets_its_output_back_after_ctrl_c)
{
    static const char typed[] = "\xff\xfd\x03pl\xff\xf4\xff\xfd\x06", then[] = "pinh\bg\r\0";
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    peer_write(peer, typed, sizeof typed - 1);
    peer_until(peer, "\xff\xfc\x06");
    peer_write(peer, then, sizeof then - 1);
    peer_until(peer, "The server answers.");
}

TEST(a_browser_is_closed_and_nothing_that_it_sends_runs)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *browser = rig_connect(rig);
    peer_say(browser, "POST / HTTP/1.1\r\nHost: localhost\r\n\r\nplay\r");
    assert_string_equal(peer_rest(browser), "");
    peer_ask(rig_connect(rig), "{'type':'stats'}", "stats games=0 connections=1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_bad_flag_or_value_is_named),
        RIG_TEST(it_tells_players_when_it_stops_and_restarts_on_the_same_port),
        RIG_TEST(a_newcomer_with_nc_plays_from_the_menu_to_the_end),
        RIG_TEST(a_person_plays_a_program_and_the_log_has_the_result),
        RIG_TEST(the_dialect_switches_on_a_brace_and_on_the_word_text),
        RIG_TEST(a_byte_at_a_time_and_all_at_once_get_the_same_answers),
        RIG_TEST(a_long_line_gets_one_error_and_the_connection_goes_on),
        RIG_TEST(a_half_close_is_a_drop_and_not_a_leave),
        RIG_TEST(a_clock_runs_out_unprompted),
        RIG_TEST(telnet_gets_its_output_back_after_ctrl_c),
        RIG_TEST(a_browser_is_closed_and_nothing_that_it_sends_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
