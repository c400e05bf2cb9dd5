/* Playing on the full screen: its menus, its buttons and its board. */
#include <signal.h>

#include "tests/support/tmux.h"

TEST(a_newcomer_plays_with_arrows_clicks_and_typing)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    see(rig, "a", "5. 中文");
    enter(rig, "a", "", "Which board?");
    read_screen(rig, "a");
    press(rig, "a", "Down Down Down Down Enter", "How strong");
    click(rig, "a", "1. random");
    assert_contains(see(rig, "a", "15x15, 5 in a row wins."), "15  └──┴──┴");
    read_screen(rig, "a");
    keys(rig, "a", "Up Left Enter");
    assert_contains(see(rig, "a", "2. # "), "1. * g7");
    assert_contains(see(rig, "a", "◉  # computer"), "●  * ");
    click(rig, "a", "undo  ");
    see(rig, "a", "taken back");
    click(rig, "a", "╋");
    see(rig, "a", "1. * d4");
    see(rig, "a", "2. # ");
    press(rig, "a", "'9 1x' C-Right BSpace", "> 9 1\n");
    keys(rig, "a", "Escape");
    see_no_more(rig, "a", "> 9 1");
    enter(rig, "a", "help", "Enter closes");
    assert_lacks(enter(rig, "a", "", "1. * d4"), "Enter closes");
    click(rig, "a", "resign  ");
    see(rig, "a", "Resign this game?");
    keys(rig, "a", "no Enter");
    see_no_more(rig, "a", "yes  ");
    see(rig, "a", "Your move.");
    enter(rig, "a", "quit", "Quit, and resign");
    click(rig, "a", "yes  ");
    see(rig, "a", "You resigned");
}

TEST(two_people_play_with_a_clock_and_a_draft_survives_a_message)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    enter(rig, "a", "name Ada", "name is");
    enter(rig, "a", "2", "clock: < none >");
    enter(rig, "a", "6", "clock: < 1 min");
    enter(rig, "a", "7", "first: < your opponent >");
    enter(rig, "a", "1", "Waiting for an opponent");
    start(rig, "b", TEXT("inarow localhost %d", rig->port));
    enter(rig, "b", "name Bob", "name is");
    enter(rig, "b", "3", "1+2");
    enter(rig, "b", "", "Your move.");
    await_from(rig, "display -p -t a '#{window_bell_flag}'", "1");
    await_from(rig, "display -p -t b '#{pane_title}'", "Your move");
    see(rig, "a", "0:5");
    keys(rig, "a", "'say hal'");
    click(rig, "b", "draw  ");
    assert_contains(see(rig, "a", "Bob offers a draw"), "> say hal");
    click(rig, "a", "no    ");
    see_no_more(rig, "a", "yes  ");
    keys(rig, "a", "lo Enter");
    see(rig, "b", "hallo");
    peer_finish(rig->server, SIGTERM);
    see(rig, "a", "reconnecting");
    see(rig, "b", "reconnecting");
    rig_serve(rig, "");
    see(rig, "a", "Bob to move.");
    see(rig, "b", "Your move.");
    /* In the panel, which is indented, and not only in the log. */
    enter(rig, "b", "resign", " Score: Bob 0-1 Ada");
    click(rig, "b", "rematch  ");
    click(rig, "a", "yes  ");
    see(rig, "a", "Your move.");
}

TEST(a_button_can_be_used_only_while_the_server_would_grant_it)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *friend = rig_connect(rig);
    peer_ask(friend, "{'type':'create','seat':'O'}", "state");
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    const char *screen = enter(rig, "a", "join", "draw    ]");
    assert_contains(screen, "undo");
    assert_lacks(screen, "undo    ]");
    enter(rig, "a", "1 1", "undo    ]");
    peer_close(friend);
    see(rig, "a", "(away)");
    see(rig, "a", "draw          undo");
    keys(rig, "a", "Tab");
    see(rig, "a", "[> resign");
}

TEST(a_double_click_is_one_action_and_an_offer_is_never_hidden)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    enter(rig, "a", "1", "Which board?");
    enter(rig, "a", "5", "How strong");
    click_times(rig, "a", "level 5", 2);
    see(rig, "a", "Your move.");
    enter(rig, "a", "a1", "2. # ");
    enter(rig, "a", "o15", "4. # ");
    click_times(rig, "a", "undo  ", 2);
    see(rig, "a", "taken back");
    assert_contains(enter(rig, "a", "ping", "The server answers."), "1. * a1");

    struct peer *friend = rig_connect(rig);
    enter(rig, "a", "leave", "0. exit");
    peer_ask(friend, "{'type':'create'}", "state");
    enter(rig, "a", "join", "guest");
    enter(rig, "a", "help all", "Enter closes");
    peer_say(friend, "{'type':'draw'}");
    see(rig, "a", "[    yes    ]");
}

TEST(a_finished_game_stays_and_is_replayed_with_the_arrows)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    enter(rig, "a", "play 9 5 random", "Your move.");
    enter(rig, "a", "5 5", "2. # ");
    enter(rig, "a", "resign", "rematch  ");
    keys(rig, "a", "Enter Left");
    assert_lacks(see(rig, "a", "Replay: move 1 of 2"), "2. # ");
    keys(rig, "a", "Home");
    assert_lacks(see(rig, "a", "move 0 of 2"), "1. * ");
    keys(rig, "a", "Right");
    see(rig, "a", "move 1 of 2");
    keys(rig, "a", "End");
    see(rig, "a", "move 2 of 2");
    keys(rig, "a", "Escape");
    click(rig, "a", "menu  ");
    click(rig, "a", "past games");
    click(rig, "a", "9x9 k5");
    see(rig, "a", "Replay: move");
}

TEST(a_small_games_replay_can_be_saved_and_shows_an_offer)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *friend = rig_connect(rig);
    peer_ask(friend, "{'type':'name','name':'Bob'}", "ok");
    peer_ask(friend, "{'type':'create','seat':'O'}", "state");
    start(rig, "a", TEXT("cd; inarow localhost %d", rig->port));
    enter(rig, "a", "join", "Your move.");
    enter(rig, "a", "1 1", "Bob to move.");
    enter(rig, "a", "resign", "rematch  ");
    press(rig, "a", "Left", "Replay: move 0 of 1");
    click(rig, "a", "save  ");
    see(rig, "a", "is saved");
    peer_say(friend, "{'type':'rematch'}");
    /* In the panel, which is indented, and not only in the log. */
    assert_contains(see(rig, "a", " Bob offers a rematch"), "Replay: move 0 of 1");
    enter(rig, "a", "yes", "Bob to move.");
}

TEST(a_review_is_stepped_through_and_a_retry_can_be_repeated)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    enter(rig, "a", "load a1a2b1b2c3c2 3", "Replay: move 6 of 6");
    click(rig, "a", "review");
    assert_contains(see(rig, "a", "moment 1 of 2"), "<!>");
    keys(rig, "a", "Right");
    see(rig, "a", "moment 2 of 2");
    keys(rig, "a", "Left");
    see(rig, "a", "moment 1 of 2");
    enter(rig, "a", "save ~/a.sgf", "is saved");
    enter(rig, "a", "save ~/a.sgf", "Replace that file?");
    rig_check(rig, "echo mine > ~/a.sgf", 0, "");
    enter(rig, "a", "", "moment 1 of 2");
    rig_check(rig, "cat ~/a.sgf", 0, "mine");
    enter(rig, "a", "save ~/a.sgf", "Replace that file?");
    enter(rig, "a", "yes", "moment 1 of 2");
    rig_check(rig, "cat ~/a.sgf", 0, ";W[cb])");
    click(rig, "a", "retry");
    see(rig, "a", "computer (level 3)");
    enter(rig, "a", "c1", "You win");
    assert_lacks(see(rig, "a", "new game"), "rematch");
    click(rig, "a", "retry");
    see(rig, "a", "The same position again");
}

TEST(a_win_leads_to_the_next_level_and_both_are_remembered)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow; inarow; inarow");
    enter(rig, "a", "play 3 easy seed 7", "Your move.");
    enter(rig, "a", "a1", "2. # ");
    enter(rig, "a", "b2", "4. # ");
    enter(rig, "a", "c3", "You win");
    click(rig, "a", "level 2 >");
    see(rig, "a", "computer (medium)");
    enter(rig, "a", "quit", "0. exit");
    enter(rig, "a", "1", "> 1. 3x3");
    assert_contains(enter(rig, "a", "1", "> 3. medium"), "misses a block (your best win)");
    enter(rig, "a", "play gomoku level 4", "Your move.");
    enter(rig, "a", "quit", "was: play gomoku level 4");
    enter(rig, "a", "1", "> 5. 15x15");
    assert_lacks(enter(rig, "a", "5", ">  4. level 4"), "best win");
}

TEST(club_rules_are_chosen_from_the_menu_and_a_side_by_a_button)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    enter(rig, "a", "1", "club rules");
    enter(rig, "a", "7", "< your opponent >");
    enter(rig, "a", "8", "rule: < renju");
    enter(rig, "a", "3", "opening: < swap2");
    enter(rig, "a", "1", ">  3. level 3");
    assert_contains(enter(rig, "a", "", "Pick the side"), "15x15 renju");
    click(rig, "a", "add two");
    assert_contains(see(rig, "a", "next stone is #"), "a  b  c");
}

TEST(the_arrows_reach_a_tables_buttons_after_one_of_its_games_was_watched)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = rig_connect(rig), *bo = rig_connect(rig);
    peer_ask(ada, "{'type':'tournament'}", "standings tournament=$T");
    peer_ask(bo, "{'type':'join','game':'$T'}", "state game=$G");
    peer_say(ada, "{'type':'join','game':'$T'}");
    peer_expect(bo, "state status=playing");
    struct buffer table = {0}, game = {0};
    fields_expand("watch $T", &rig->variables, &table);
    fields_expand("watch $G", &rig->variables, &game);
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    enter(rig, "a", table.data, "Tournament");
    enter(rig, "a", game.data, "3 in a row wins");
    enter(rig, "a", "leave", "You left the game.");
    keys(rig, "a", "Right");
    see(rig, "a", "[>");
    buffer_free(&table);
    buffer_free(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_newcomer_plays_with_arrows_clicks_and_typing),
        SCREEN_TEST(two_people_play_with_a_clock_and_a_draft_survives_a_message),
        SCREEN_TEST(a_button_can_be_used_only_while_the_server_would_grant_it),
        SCREEN_TEST(a_double_click_is_one_action_and_an_offer_is_never_hidden),
        SCREEN_TEST(a_finished_game_stays_and_is_replayed_with_the_arrows),
        SCREEN_TEST(a_small_games_replay_can_be_saved_and_shows_an_offer),
        SCREEN_TEST(a_review_is_stepped_through_and_a_retry_can_be_repeated),
        SCREEN_TEST(a_win_leads_to_the_next_level_and_both_are_remembered),
        SCREEN_TEST(the_arrows_reach_a_tables_buttons_after_one_of_its_games_was_watched),
        SCREEN_TEST(club_rules_are_chosen_from_the_menu_and_a_side_by_a_button),
    };
    setenv("SHELL", "/bin/sh", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
