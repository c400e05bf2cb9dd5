/* Games and classes that last for days, in `nc` and in the client. */
#include "common/game/settings.h"
#include "tests/support/terminal.h"
#include "tests/support/tmux.h"

#define BOB_KEY "{'type':'name','name':'Bob','key':'the key that Bob keeps'}"

static const char *ask(struct peer *peer, const char *line, const char *part)
{
    peer_say(peer, line);
    return peer_until(peer, part);
}

static const char *code(const struct rig *rig, char variable)
{
    return rig->variables.values[variable - 'A'];
}

static struct peer *bob_connects(struct rig *rig)
{
    struct peer *bob = rig_connect(rig);
    peer_ask(bob, BOB_KEY, "ok");
    return bob;
}

static struct terminal visit(struct rig *rig)
{
    return terminal_run(rig, TEXT("inarow --plain 127.0.0.1:%d", rig->port));
}

/* Bob opens the game $G, in which he moves second. Ada joins, and each makes a move. */
static void both_move(struct peer *ada, struct peer *bob, const char *clock)
{
    peer_ask(bob, TEXT("{'type':'create','seat':'O'%s}", clock), "state game=$G");
    ask(ada, "join $G\n1 1", "You play 1 1.");
    peer_until(bob, "\"ply\":1");
    peer_say(bob, "{'type':'move','row':2,'col':2}");
    peer_until(ada, "plays 2 2.");
}

TEST(in_nc_a_slow_game_is_kept_by_quit_and_by_leave)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = rig_connect(rig), *bob = rig_connect(rig);
    ask(ada, "host 8d", "from 1h to 7d");
    assert_contains(ask(ada, "host gomoku 3d", "You need not wait here."), "may take 3d.");
    assert_contains(ask(ada, "quit", "type: "), "stays open for up to 3d.");
    const char *way_back = TEXT("%s", peer_until(ada, "\r"));
    ask(bob, "中文\n大厅", "每步3天");
    ask(bob, "en\n3", "Time left: ");
    assert_contains(ask(bob, "leave", "type: resume "), "Your clock has 3d,");
    const char *bobs_way_back = TEXT("resume %s", peer_until(bob, "\r"));
    ada = rig_connect(rig);
    assert_contains(ask(ada, way_back, "Your move"), "Time left: ");
    assert_lacks(ask(ada, "h8\nquit", "Goodbye."), "no result");
    ask(bob, bobs_way_back, "Your move");
}

TEST(an_office_game_is_start_move_and_quit)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *bob = bob_connects(rig);
    struct terminal ada = visit(rig);
    both_move(ada.user, bob, ",'clock':{'initial_ms':259200000,'per_move':true}");
    assert_lacks(ask(ada.user, "quit", "Run inarow again"), "resign");
    assert_int_equal(peer_finish(ada.program, 0), 0);

    open_terminal(rig, "a", TEXT("inarow localhost %d", rig->port));
    see(rig, "a", "3d/move  your move, ");
    assert_contains(enter(rig, "a", "1", "Your move."), "later");
    enter(rig, "a", "1 2", "Bob to move.");
    enter(rig, "a", "quit", "Your clock has 3d,");
    ask(bob, "{'type':'move','row':3,'col':3}", "\"ply\":4");
}

TEST(two_friends_are_told_how_to_adjourn_and_when_the_other_is_back)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *bob = bob_connects(rig);
    struct terminal ada = visit(rig);
    both_move(ada.user, bob, "");
    assert_contains(ask(ada.user, "later", "adjourned instead."), "kept for 10min.");
    ask(ada.user, "resume $G", "Your move");
    peer_close(bob);
    peer_until(ada.user, "To keep the game for another day, type later.");
    ask(ada.user, "quit", "is kept for 30 days after its last move.");
    assert_int_equal(peer_finish(ada.program, 0), 0);

    ada = visit(rig);
    peer_until(ada.user, "your move, adjourned");
    ask(ada.user, "1", "You will be told when your opponent arrives.");
    assert_lacks(ask(ada.user, "leave", "type: games"), "resigned");
    ask(ada.user, "resume $G", "adjourned");
    peer_say(bob_connects(rig), "{'type':'resume','game':'$G'}");
    assert_contains(peer_until(ada.user, "The game goes on."), "\a");
}

TEST(whoever_goes_is_told_what_a_stop_of_the_server_means)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal ada = visit(rig);
    both_move(ada.user, bob_connects(rig), ",'clock':{'initial_ms':600000}");
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    peer_until(ada.user, "Trying again");
    terminal_interrupt(ada);
    assert_contains(peer_until(ada.user, "is adjourned instead."), "Your clock still runs");

    struct terminal alone = terminal_run(rig, "env HOME=$HOME/alone inarow --plain");
    ask(alone.user, "play 5+3", "Your move");
    terminal_interrupt(alone);
    peer_until(alone.user, "The server stops with you, and no time counts meanwhile.");
}

TEST(a_set_opening_alone_promises_no_win)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *bob = bob_connects(rig), *ada = rig_connect(rig);
    peer_ask(bob, "{'type':'create','moves':[[1,1],[2,2]]}", "state game=$G");
    ask(ada, "join $G", "[#]");
    peer_close(bob);
    assert_lacks(peer_until(ada, "type abort"), "you win");
}

TEST(a_series_counts_its_draws_and_review_is_about_the_game_that_is_shown)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *bob = bob_connects(rig), *ada = rig_connect(rig);
    both_move(ada, bob, "");
    ask(ada, "draw", "You have asked");
    ask(bob, "{'type':'draw'}", "\"over\"");
    ask(ada, "rematch", "You have asked");
    peer_say(bob, "{'type':'rematch'}");
    peer_until(ada, "0-0 Bob, and 1 drawn");
    ask(ada, "resign\nreplay $G\nreview\nexport", "SZ[3]");
    assert_contains(peer_until(ada, ")"), ";B[");
}

TEST(chat_can_be_hidden_and_page_up_reaches_what_has_scrolled_away)
{
    struct rig *rig = *state;
    rig_serve(rig, "--log-level info");
    struct peer *bob = bob_connects(rig);
    peer_ask(bob, "{'type':'create','seat':'O'}", "state game=$G");
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    enter(rig, "a", TEXT("join %s", code(rig, 'G')), "Your move.");
    enter(rig, "a", "chat on we go", "You say: on we go");
    enter(rig, "a", "chat off", "is hidden");
    peer_say(bob, "{'type':'chat','text':'rude'}\n{'type':'name','name':'Rob'}");
    assert_lacks(see(rig, "a", "Bob is now called Rob."), "rude");
    peer_until(rig->server, "is now called \"Rob\"");
    enter(rig, "a", "1 1", "You play 1 1.");
    assert_lacks(press(rig, "a", "PPage", "on we go"), "rude");
    rig_check(rig, "cat ~/.local/state/inarow/chat", 0, "off");
}

TEST(renames_cannot_flood_the_log)
{
    struct rig *rig = *state;
    rig_serve(rig, "--log-level info");
    struct peer *watcher = rig_connect(rig);
    for (int i = 0; i < 100; i++)
        ask(watcher, TEXT("name w%d", i), "name is set");
    kill(rig->server->pid, SIGTERM);
    const char *log = peer_rest(rig->server);
    assert_contains(log, "\"w19\"");
    assert_true(strstr(log, "\"w98\"") == NULL || strstr(log, "\"w99\"") == NULL);
}

static struct peer *enter_as(struct rig *rig, const char *name)
{
    struct peer *entrant = rig_connect(rig);
    peer_ask(entrant, TEXT("{'type':'name','name':'%s'}", name), "ok");
    peer_ask(entrant, "{'type':'join','game':'$T'}", "state");
    return entrant;
}

/* The organiser has been told the tournament's code, which becomes $T. */
static void read_code(struct rig *rig, const char *text)
{
    memcpy(rig->variables.values['T' - 'A'], strstr(text, "type: join ") + strlen("type: join "),
           CODE_LENGTH);
}

TEST(a_teacher_mends_a_class_and_saves_its_marks)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *teacher = visit(rig).user;
    ask(teacher, "tournament", "release NAME");
    read_code(rig, peer_until(teacher, "> "));
    struct peer *ann = enter_as(rig, "Ann"), *ben = enter_as(rig, "Ben");
    ask(ben, "{'type':'resign'}", "\"over\"");
    peer_until(teacher, "After game 1 of 1.");
    ask(teacher, "reset Ben", "Ben has no results now");
    ask(ann, "{'type':'join','game':'$T'}", "\"waiting\"");
    peer_until(teacher, "Others are waiting for: Ben.");
    ask(teacher, "release Ben", "The next to join as Ben");
    ask(enter_as(rig, "Ben"), "{'type':'resign'}", "\"over\"");
    ask(teacher, "play", "Your move");
    ask(teacher, "standings", "Played Left");
    ask(teacher, "finish", "type: save marks.csv");
    assert_lacks(ask(teacher, "save ~/marks.csv", "The table is saved in "), "is over");
    rig_check(rig, "grep Ann ~/marks.csv && echo old >~/marks.csv", 0, "Ann");
    ask(teacher, "save ~/marks.csv", "Replace that file?");
    ask(teacher, "yes", "The table is saved in ");
    rig_check(rig, "cat ~/marks.csv", 0, "Ben");
}

TEST(a_large_terminal_shows_every_entrant_that_fits_and_every_note)
{
    struct rig *rig = *state;
    rig_serve(rig, "--max-per-address 0");
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    tmux(rig, "resize-window -t a -x 120 -y 36");
    read_code(rig, enter(rig, "a", "tournament", "type: join "));
    for (int i = 0; i < 12; i++)
        enter_as(rig, TEXT("Alexandra Richardson %02d", i));
    assert_lacks(see(rig, "a", "Alexandra Richardson 11"), "in all");
    for (int i = 12; i < 36; i += 2) {
        struct peer *pair[] = {enter_as(rig, TEXT("bot %d", i)),
                               enter_as(rig, TEXT("bot %d", i + 1))};
        for (int side = 0; side < 2 && i >= 24; side++)
            ask(pair[side], "{'type':'move','row':0,'col':1}", "\"error\"");
    }
    await_from(rig, "capture-pane -p -t a | grep -c 'row 0' | sed 's/.*/& notes/'", "6 notes");
    see(rig, "a", "36 in all.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(in_nc_a_slow_game_is_kept_by_quit_and_by_leave),
        SCREEN_TEST(an_office_game_is_start_move_and_quit),
        RIG_TEST(two_friends_are_told_how_to_adjourn_and_when_the_other_is_back),
        RIG_TEST(whoever_goes_is_told_what_a_stop_of_the_server_means),
        RIG_TEST(a_set_opening_alone_promises_no_win),
        RIG_TEST(a_series_counts_its_draws_and_review_is_about_the_game_that_is_shown),
        SCREEN_TEST(chat_can_be_hidden_and_page_up_reaches_what_has_scrolled_away),
        RIG_TEST(renames_cannot_flood_the_log),
        RIG_TEST(a_teacher_mends_a_class_and_saves_its_marks),
        SCREEN_TEST(a_large_terminal_shows_every_entrant_that_fits_and_every_note),
    };
    setenv("SHELL", "/bin/sh", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
