/* What the client does only for a person: line by line, on a pseudo-terminal. */
#include <pwd.h>
#include <unistd.h>

#include "tests/support/terminal.h"

#define FOLDER "~/.local/state/inarow"

static struct terminal visit(struct rig *rig, const char *flags)
{
    return terminal_run(rig, TEXT("inarow --plain %s 127.0.0.1:%d", flags, rig->port));
}

static const char *ask(struct terminal terminal, const char *line, const char *part)
{
    peer_say(terminal.user, line);
    return peer_until(terminal.user, part);
}

/* Opens a game for someone of this name, who is X. Its code is $G. */
static struct peer *host_as(struct rig *rig, const char *name)
{
    struct peer *host = rig_connect(rig);
    peer_ask(host, TEXT("{'type':'name','name':'%s'}", name), "ok");
    peer_ask(host, "{'type':'create'}", "state game=$G");
    return host;
}

TEST(the_name_starts_as_the_login_name_but_not_in_a_script)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    ask(visit(rig, ""), "play\nlist", TEXT("%s v ", getpwuid(getuid())->pw_name));
    rig_check(rig, TEXT("printf 'play\\nlist\\n' | inarow 127.0.0.1:%d", rig->port), 0, "guest");
}

TEST(the_language_marks_and_bell_are_remembered)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal first = visit(rig, "");
    ask(first, "marks @%\nbell off\nzh", "1. 和电脑");
    terminal_interrupt(first);
    rig_check(rig, "cd " FOLDER " && cat lang marks bell", 0, "zh\n@%\noff\n");
    rig_check(rig, TEXT("inarow 127.0.0.1:%d", rig->port), 0, "Connected to");

    struct terminal second = visit(rig, "");
    peer_until(second.user, "已连接到");
    struct peer *host = host_as(rig, "Ada");
    ask(second, "join $G", "轮到 Ada");
    peer_say(host, "{'type':'move','row':1,'col':1}\n{'type':'chat','text':'hello'}");
    assert_lacks(peer_until(second.user, "[@]"), "\a");
    assert_lacks(ask(second, "ping", "hello"), "\a");
    assert_lacks(ask(second, "marks auto\nbell on\nname Bob\nlist", "Bob"), "\a");

    peer_until(visit(rig, "--lang en").user, "Connected to");
    rig_check(rig, "cd " FOLDER " && cat lang marks bell", 0, "zh\n\non\n");
}

TEST(files_from_an_editor_open_and_nonsense_in_them_is_ignored)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *player = rig_connect(rig);
    peer_ask(player, "{'type':'create','opponent':'computer'}", "state token=$T");
    peer_close(player);
    rig_check(rig,
              TEXT("mkdir -p " FOLDER " && cd " FOLDER " && save() { printf "
                   "'\\357\\273\\277%%s\\r\\n' \"$2\" >$1; } && save name 'Ada L' && save lang "
                   "klingon && save marks @%% && save seat-abcdef '127.0.0.1:%d K7QF2M %s'",
                   rig->port, rig->variables.values['T' - 'A']),
              0, "");
    struct terminal terminal = visit(rig, "");
    peer_until(terminal.user, "Your games");
    ask(terminal, "1\n1 1", "[@]");
    ask(visit(rig, ""), "play\nlist", "Ada L v ");
}

TEST(quit_asks_before_it_resigns)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal terminal = visit(rig, "");
    ask(terminal, "play 3 hard\n1 1", "The computer plays 2 2.");
    ask(terminal, "quit", "Quit? (yes or no)> ");
    ask(terminal, "no", "Your move (row col)> ");
    ask(terminal, "quit\n\n3 3", "You play 3 3.");
    ask(terminal, "quit\n中文", "确定退出吗");
    ask(terminal, "否\nen\nquit\n是", "You resigned");
    assert_int_equal(peer_finish(terminal.program, 0), 0);

    terminal = visit(rig, "");
    struct peer *host = host_as(rig, "Ada");
    ask(terminal, "join $G", "Waiting for Ada");
    peer_say(host, "{'type':'move','row':1,'col':1}");
    peer_until(terminal.user, "Your move");
    ask(terminal, "2 2\nquit", "Quit?");
    peer_say(host, "{'type':'resign'}");
    peer_until(terminal.user, "Choose, or type help> ");
    peer_say(terminal.user, "quit");
    assert_int_equal(peer_finish(terminal.program, 0), 0);
}

TEST(a_kept_seat_is_offered_whatever_the_folder_is_called_and_in_chinese)
{
    struct rig *rig = *state;
    const char *command = "XDG_STATE_HOME=\"$HOME/[1] *\" inarow --plain";
    struct terminal terminal = terminal_run(rig, command);
    ask(terminal, "play\n2 2", "The computer plays");
    terminal_interrupt(terminal);
    terminal = terminal_run(rig, command);
    peer_until(terminal.user, "not now>");
    ask(terminal, "zh", "暂时不选");
    ask(terminal, "en", "not now>");
    ask(terminal, "语言 zh", "暂时不选");
    ask(terminal, "1", "| * |");
}

TEST(an_organiser_who_declines_the_offer_stays_the_organiser)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal terminal = visit(rig, "");
    ask(terminal, "tournament", "type: join ");
    const char *code = TEXT("%s", peer_take(terminal.user, 6));
    terminal_interrupt(terminal);
    terminal = visit(rig, "");
    peer_until(terminal.user, "not now>");
    ask(terminal, "no", "Choose");
    terminal_interrupt(terminal);

    terminal = visit(rig, "");
    peer_until(terminal.user, TEXT("1. Tournament %s", code));
    ask(terminal, TEXT("0\nstandings %s\nfinish", code), "This tournament is over.");
}

TEST(the_title_says_whose_turn_it_is_and_is_put_back)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal terminal = visit(rig, "");
    peer_until(terminal.user, "\033[22;2t\033]2;inarow\033\\");
    struct peer *host = host_as(rig, "作者");
    ask(terminal, "join $G", "\033]2;作者 to move - inarow\033\\");
    /* The last byte of 作 ends a sequence on a terminal that does not know UTF-8. */
    ask(terminal_run(rig, TEXT("LC_ALL=C inarow --plain 127.0.0.1:%d", rig->port)), "watch $G",
        "\033]2;?????? to move - inarow\033\\");
    assert_lacks(ask(terminal_run(rig, TEXT("TERM=dumb inarow 127.0.0.1:%d", rig->port)),
                     "watch $G\nping", "The server answers."),
                 "\033");
    peer_say(host, "{'type':'move','row':1,'col':1}");
    peer_until(terminal.user, "\033]2;Your move - inarow\033\\");
    terminal_interrupt(terminal);
    peer_until(terminal.user, "\033[23;2t");
}

TEST(a_new_game_is_announced_and_a_running_one_can_be_watched)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal terminal = visit(rig, "");
    peer_until(terminal.user, "Choose");
    struct peer *script = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    peer_until(script, "Choose");
    host_as(rig, "Ada");
    peer_until(terminal.user, "Ada");
    peer_say(script, "ping");
    assert_lacks(peer_until(script, "The server answers."), "Ada");

    peer_ask(rig_connect(rig), "{'type':'join','game':'$G'}", "state");
    ask(terminal, "3", TEXT("1. watch %s", rig->variables.values['G' - 'A']));
    ask(terminal, "1", "You are watching");
}

/* ncurses sends only what changes, so each step waits for text that is new as a whole. */
TEST(the_full_screens_list_is_live_and_its_history_opens_a_replay)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal terminal = terminal_run(rig, TEXT("inarow 127.0.0.1:%d", rig->port));
    peer_until(terminal.user, "play the computer");
    ask(terminal, "3", "quick match");
    struct peer *host = host_as(rig, "Ada");
    peer_until(terminal.user, "Ada");
    peer_ask(rig_connect(rig), "{'type':'join','game':'$G'}", "state");
    peer_until(terminal.user, "watch");
    ask(terminal, "1", "You are watching");
    peer_say(host, "{'type':'move','row':2,'col':3}\n{'type':'resign'}");
    peer_until(terminal.user, "resigned");
    ask(terminal, "leave", "play the computer");
    ask(terminal, "history", "to replay?");
    ask(terminal, "1", "1 of 1");
}

TEST(the_full_screen_learns_the_moves_from_before_it_came)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    peer_ask(rig_connect(rig),
             "{'type':'create','rows':9,'opponent':'computer','moves':[[7,3],[2,8]]}",
             "state game=$G");
    struct terminal terminal = terminal_run(rig, TEXT("inarow 127.0.0.1:%d", rig->port));
    peer_until(terminal.user, "play the computer");
    ask(terminal, "watch $G", "c7");
}

TEST(only_a_person_hears_the_bell)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal terminal = visit(rig, "");
    struct peer *script = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    ask(terminal, "host", "Waiting for an opponent> ");
    peer_say(script, "join");
    peer_until(terminal.user, "\a");
    peer_say(terminal.user, "say hello");
    peer_until(script, "hello");
    assert_lacks(script->last.data, "\a");
    peer_end_input(script);
    assert_lacks(peer_rest(script), "\a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_name_starts_as_the_login_name_but_not_in_a_script),
        RIG_TEST(the_language_marks_and_bell_are_remembered),
        RIG_TEST(files_from_an_editor_open_and_nonsense_in_them_is_ignored),
        RIG_TEST(quit_asks_before_it_resigns),
        RIG_TEST(a_kept_seat_is_offered_whatever_the_folder_is_called_and_in_chinese),
        RIG_TEST(an_organiser_who_declines_the_offer_stays_the_organiser),
        RIG_TEST(the_title_says_whose_turn_it_is_and_is_put_back),
        RIG_TEST(a_new_game_is_announced_and_a_running_one_can_be_watched),
        RIG_TEST(the_full_screens_list_is_live_and_its_history_opens_a_replay),
        RIG_TEST(the_full_screen_learns_the_moves_from_before_it_came),
        RIG_TEST(only_a_person_hears_the_bell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
