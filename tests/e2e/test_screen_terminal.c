/* The full screen and its terminal: sizes, typing, and the ways in which it ends. */
#include <signal.h>

#include "tests/support/tmux.h"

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
    assert_contains(enter(rig, "a", "play second", "1. # "), "█");
    enter(rig, "a", "leave", "0. exit");
    assert_lacks(enter(rig, "a", "play gomoku random second", "1. # "), "▄");
    tmux(rig, "resize-window -t a -x 200 -y 55");
    see(rig, "a", "┼──────┼");
    assert_lacks(enter(rig, "a", "marks XO", "[X]"), "─");
    start(rig, "b", "XDG_STATE_HOME=~/b LC_ALL=C inarow");
    assert_lacks(enter(rig, "b", "play gomoku", "15  .  ."), "─");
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
    read_screen(rig, "a"); /* A key close behind a paste would be part of it. */
    keys(rig, "a", "Escape");
    see_no_more(rig, "a", "> say");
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
        see(rig, "a", "0. not now");
        enter(rig, "a", "", "2. # ");
    }
    see(rig, "a", "Your move.");
    rig_check(rig, "stat -c %a ~/.local/state/inarow/key-*", 0, "600");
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
    see(rig, "a", "0. not now");
    keys(rig, "a", "ping Enter");
    see(rig, "a", "The server answers.");
    open_terminal(rig, "b", "inarow");
    see(rig, "b", "0. not now");
    enter(rig, "b", "", "cannot be reached now");
    rig_check(rig, "cat ~/.local/state/inarow/key-*", 0, "@private");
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
    read_screen(rig, "a");
    keys(rig, "a", "Tab Down Down Down Enter");
    see(rig, "a", "0. exit");
    enter(rig, "a", "", "Which board?");
    enter(rig, "a", "", "How strong");
    keys(rig, "a", "Escape");
    see(rig, "a", "Which board?");
    read_screen(rig, "a");
    keys(rig, "a", "Down Enter");
    see(rig, "a", "How strong");
    assert_contains(enter(rig, "a", "", "4x4, 4 in a row"), "your private server");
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
    see(rig, "a", "Your games");
    keys(rig, "a", "no Enter play Enter list Enter");
    see(rig, "a", "Ada v computer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_view_follows_the_cursor_and_the_window),
        SCREEN_TEST(boards_grow_with_the_window_unless_the_look_is_plain),
        SCREEN_TEST(the_number_pad_types_and_a_paste_only_fills_the_draft),
        SCREEN_TEST(the_draft_is_edited_by_whole_characters),
        SCREEN_TEST(however_it_ends_the_terminal_is_as_it_was_and_the_game_is_offered_again),
        SCREEN_TEST(a_seat_is_kept_while_another_client_has_its_store),
        SCREEN_TEST(when_the_server_has_gone_after_a_game_the_menu_still_works),
        SCREEN_TEST(a_simple_terminal_gets_lines_and_the_name_is_remembered),
    };
    setenv("SHELL", "/bin/sh", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
