/* The client in a real terminal: tmux, at 80x24. */
#include <poll.h>
#include <signal.h>

#include "common/base/clock.h"
#include "common/base/utf8.h"
#include "tests/support/rig.h"

enum { LOOK_AGAIN_MS = 20, BETWEEN_LINES_MS = 100, TIME_TO_SEE_MS = 320 };

static const char *tmux(struct rig *rig, const char *command)
{
    return rig_check(rig, TEXT("tmux -u -S ~/tmux -f /dev/null %s", command), 0, "");
}

/* Text close behind an Enter would be a paste, so each call holds one line at most, and pauses. */
static void keys(struct rig *rig, const char *pane, const char *typed)
{
    tmux(rig, TEXT("send-keys -t %s %s", pane, typed));
    poll(NULL, 0, BETWEEN_LINES_MS);
}

/* tmux has no event for "the screen says", so it is looked at until it does. */
static const char *await_from(struct rig *rig, const char *command, const char *part)
{
    const int64_t deadline = clock_ms() + rig->patience_ms;
    for (;; poll(NULL, 0, LOOK_AGAIN_MS)) {
        const char *screen = tmux(rig, command);
        if (strstr(screen, part) != NULL)
            return screen;
        CHECK(clock_ms() < deadline, "never saw \"%s\" on:\n%s", part, screen);
        peer_close(CONTAINER_OF(rig->peers.last, struct peer, link));
    }
}

static const char *see(struct rig *rig, const char *pane, const char *part)
{
    return await_from(rig, TEXT("capture-pane -p -t %s", pane), part);
}

static void open_terminal(struct rig *rig, const char *pane, const char *command)
{
    tmux(rig, TEXT("new-session -d -s %s -x 80 -y 24 "
                   "'TERM=screen LC_ALL=C.UTF-8 PS1=\"ready: \" sh -i'",
                   pane));
    see(rig, pane, "ready:");
    keys(rig, pane, TEXT("'%s' Enter", command));
}

/* Types a line, and waits for what it brings. */
static const char *enter(struct rig *rig, const char *pane, const char *line, const char *part)
{
    if (*line == '\0')
        poll(NULL, 0, TIME_TO_SEE_MS);
    keys(rig, pane, TEXT("'%s' Enter", line));
    return see(rig, pane, part);
}

/* Clicks on the first place that shows `part`. Nothing to its left may be two columns wide. */
static void click_times(struct rig *rig, const char *pane, const char *part, int times)
{
    const char *screen = see(rig, pane, part), *end = strstr(screen, part);
    int row = 1, col = 1;
    while (screen < end) {
        const bool ends_row = utf8_next(&screen) == '\n';
        row += ends_row;
        col = ends_row ? 1 : col + 1;
    }
    poll(NULL, 0, TIME_TO_SEE_MS);
    /* A press and a release, as a terminal of the type `screen` reports them. The clicks are sent
     * by one command, so that a busy machine cannot come between them. */
    const char *one = TEXT("send-keys -t %3$s -H 1b 5b 4d 20 %1$x %2$x 1b 5b 4d 23 %1$x %2$x",
                           32 + col, 32 + row, pane);
    tmux(rig, times == 1 ? one : TEXT("%s \\; run-shell -d 0.1 \\; %s", one, one));
    poll(NULL, 0, BETWEEN_LINES_MS);
}

static void click(struct rig *rig, const char *pane, const char *part)
{
    click_times(rig, pane, part, 1);
}

static void start(struct rig *rig, const char *pane, const char *command)
{
    open_terminal(rig, pane, command);
    see(rig, pane, "0. exit");
}

static int tear_down(void **state)
{
    rig_check(*state, "tmux -S ~/tmux kill-server; true", 0, "");
    return rig_tear_down(state);
}

TEST(a_newcomer_plays_with_arrows_clicks_and_typing)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    see(rig, "a", "5. 中文");
    enter(rig, "a", "", "Which board?");
    keys(rig, "a", "Down Down Down Down Enter");
    click(rig, "a", "1. random");
    assert_contains(see(rig, "a", "15x15, 5 in a row wins."), "15  └──┴──┴");
    keys(rig, "a", "Up Left Enter");
    assert_contains(see(rig, "a", "2. # "), "1. * g7");
    assert_contains(see(rig, "a", "◉  # computer"), "●  * ");
    click(rig, "a", "undo  ");
    see(rig, "a", "taken back");
    click(rig, "a", "╋");
    see(rig, "a", "1. * d4");
    see(rig, "a", "2. # ");
    keys(rig, "a", "'9 1x' C-Right BSpace Escape");
    enter(rig, "a", "help", "Enter closes");
    enter(rig, "a", "", "");
    click(rig, "a", "resign  ");
    see(rig, "a", "Resign this game?");
    enter(rig, "a", "no", "Your move.");
    enter(rig, "a", "quit", "Quit, and resign");
    click(rig, "a", "yes  ");
    see(rig, "a", "You resigned");
}

TEST(the_view_follows_the_cursor_and_the_window)
{
    struct rig *rig = *state;
    open_terminal(rig, "a", "NO_COLOR=1 LC_ALL=zh_CN.UTF-8 inarow");
    see(rig, "a", "1. 和电脑下");
    assert_lacks(enter(rig, "a", "play 25", "轮到你了"), "25  .");
    assert_lacks(tmux(rig, "capture-pane -p -e -t a"), "\033[36m");
    keys(rig, "a", "-N 12 Down");
    assert_lacks(see(rig, "a", "25  ."), " 1  .");
    tmux(rig, "resize-window -t a -x 120 -y 40");
    assert_contains(see(rig, "a", "24 25"), " 1  .");
    tmux(rig, "resize-window -t a -x 30 -y 8");
    see(rig, "a", "请把窗口调大");
}

TEST(boards_grow_with_the_window_unless_the_look_is_plain)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    enter(rig, "a", "play second", "█");
    enter(rig, "a", "leave", "0. exit");
    assert_lacks(enter(rig, "a", "play gomoku random second", "1. # "), "▄");
    tmux(rig, "resize-window -t a -x 200 -y 55");
    see(rig, "a", "┼──────┼");
    assert_lacks(enter(rig, "a", "marks XO", "[X]"), "─");
    start(rig, "b", "XDG_STATE_HOME=~/b LC_ALL=C inarow");
    assert_lacks(enter(rig, "b", "play gomoku", "15  .  ."), "─");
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

TEST(the_number_pad_types_and_a_paste_only_fills_the_draft)
{
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    enter(rig, "a", "play", "Your move.");
    tmux(rig, "set-buffer -b lines \"$(printf 'one\\n\\n1 1\\nresign\\nend')\"");
    keys(rig, "a", "'say '");
    tmux(rig, "paste-buffer -b lines -t a");
    see(rig, "a", "> say one  1 1 resign end");
    poll(NULL, 0, BETWEEN_LINES_MS);
    keys(rig, "a", "Escape");
    /* "1 1" and a line break, in brackets. */
    keys(rig, "a", "-H 1b 5b 32 30 30 7e 31 20 31 0d 1b 5b 32 30 31 7e");
    keys(rig, "a", "x");
    see(rig, "a", "> 1 1 x");
    keys(rig, "a", "C-u KP2 KP3 KPEnter");
    see(rig, "a", "1. * 2 3");
}

TEST(the_draft_is_edited_by_whole_characters)
{
    static const char *const steps[][2] = {
        {"'你好 big world' Left Left DC", "> 你好 big word\n"},
        {"Home Right 们 End s", "> 你们好 big words\n"},
        {"C-w C-a DC", "> 们好 big\n"},
        {"Right Right C-k BSpace C-e x", "> 们x\n"},
        {"Left C-u", "> x\n"},
    };
    struct rig *rig = *state;
    start(rig, "a", "inarow");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        keys(rig, "a", steps[i][0]);
        see(rig, "a", steps[i][1]);
    }
}

TEST(however_it_ends_the_terminal_is_as_it_was_and_the_game_is_offered_again)
{
    static const char *const endings[] = {"C-c", "C-d", NULL};
    struct rig *rig = *state;
    open_terminal(rig, "a", "stty -g > ~/before; inarow");
    see(rig, "a", "0. exit");
    enter(rig, "a", "play", "Your move.");
    keys(rig, "a", "'1 1' Enter");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        see(rig, "a", "Your move.");
        see(rig, "a", "2. # ");
        if (endings[i] != NULL)
            keys(rig, "a", endings[i]);
        else
            rig_check(rig, "kill $(cat ~/pid)", 0, "");
        see(rig, "a", "Your seat is kept.");
        await_from(rig, "display -p -t a '#{alternate_on}#{mouse_any_flag}#{cursor_flag}'", "001");
        keys(rig, "a",
             "'stty -g | cmp - ~/before && sh -c \"echo \\$\\$ > ~/pid; exec inarow\"' Enter");
        see(rig, "a", "Go on with your unfinished game?");
        enter(rig, "a", "", "");
    }
    see(rig, "a", "Your move.");
    rig_check(rig, "stat -c %a ~/.local/state/inarow/seat-*", 0, "600");
    keys(rig, "a", "C-z");
    see(rig, "a", "Stopped");
    keys(rig, "a", "'stty -g | cmp - ~/before && fg' Enter");
    see(rig, "a", "Your move.");
}

TEST(a_seat_is_kept_while_another_client_has_its_store)
{
    struct rig *rig = *state;
    open_terminal(rig, "a", "inarow; inarow");
    see(rig, "a", "0. exit");
    enter(rig, "a", "play 25", "Your move.");
    enter(rig, "a", "25 25", "1. * y25");
    keys(rig, "a", "C-d");
    see(rig, "a", "Go on with");
    keys(rig, "a", "ping Enter");
    see(rig, "a", "The server answers.");
    open_terminal(rig, "b", "inarow");
    see(rig, "b", "Go on with");
    enter(rig, "b", "", "");
    see(rig, "b", "cannot be reached now");
    rig_check(rig, "cat ~/.local/state/inarow/seat-*", 0, "@private");
}

TEST(when_the_server_has_gone_after_a_game_the_menu_still_works)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    open_terminal(rig, "a", TEXT("inarow localhost %d", rig->port));
    see(rig, "a", "0. exit");
    enter(rig, "a", "play", "Your move.");
    keys(rig, "a", "resign Enter");
    see(rig, "a", "you resigned");
    peer_finish(rig->server, SIGTERM);
    see(rig, "a", "reconnecting");
    keys(rig, "a", "Tab Down Down Down Enter");
    see(rig, "a", "0. exit");
    enter(rig, "a", "", "Which board?");
    enter(rig, "a", "", "How strong");
    keys(rig, "a", "Escape");
    see(rig, "a", "Which board?");
    keys(rig, "a", "Down Enter");
    see(rig, "a", "How strong");
    enter(rig, "a", "", "");
    assert_contains(see(rig, "a", "4x4, 4 in a row"), "your private server");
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

TEST(a_simple_terminal_gets_lines_and_the_name_is_remembered)
{
    struct rig *rig = *state;
    open_terminal(rig, "a", "TERM=dumb inarow");
    see(rig, "a", "Choose, or type help>");
    keys(rig, "a", "'name Ada' Enter 1 Enter");
    see(rig, "a", "Your move (row col)>");
    keys(rig, "a", "C-d");
    see(rig, "a", "Your seat is kept.");
    keys(rig, "a", "'inarow --plain' Enter");
    see(rig, "a", "Go on with it?");
    keys(rig, "a", "no Enter play Enter list Enter");
    see(rig, "a", "Ada v computer");
}

#define SCREEN_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(a_newcomer_plays_with_arrows_clicks_and_typing),
        SCREEN_TEST(the_view_follows_the_cursor_and_the_window),
        SCREEN_TEST(boards_grow_with_the_window_unless_the_look_is_plain),
        SCREEN_TEST(two_people_play_with_a_clock_and_a_draft_survives_a_message),
        SCREEN_TEST(a_button_can_be_used_only_while_the_server_would_grant_it),
        SCREEN_TEST(a_double_click_is_one_action_and_an_offer_is_never_hidden),
        SCREEN_TEST(a_finished_game_stays_and_is_replayed_with_the_arrows),
        SCREEN_TEST(the_number_pad_types_and_a_paste_only_fills_the_draft),
        SCREEN_TEST(the_draft_is_edited_by_whole_characters),
        SCREEN_TEST(however_it_ends_the_terminal_is_as_it_was_and_the_game_is_offered_again),
        SCREEN_TEST(a_seat_is_kept_while_another_client_has_its_store),
        SCREEN_TEST(when_the_server_has_gone_after_a_game_the_menu_still_works),
        SCREEN_TEST(a_review_is_stepped_through_and_a_retry_can_be_repeated),
        SCREEN_TEST(a_win_leads_to_the_next_level_and_both_are_remembered),
        SCREEN_TEST(club_rules_are_chosen_from_the_menu_and_a_side_by_a_button),
        SCREEN_TEST(a_simple_terminal_gets_lines_and_the_name_is_remembered),
    };
    setenv("SHELL", "/bin/sh", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
