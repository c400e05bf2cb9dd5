/* The same words get the same answers in `nc` and in the client. */
#include "tests/support/rig.h"

/* Who types what, and what each of the two must then be told. */
struct step {
    int who;
    const char *line, *own, *other;
};

static const struct step evening[] = {
    {0, "name Ada", "name is set", ""},
    {0, "host 1+2", "Each side has 1:00", ""},
    {1, "list", "3x3 k3 1+2  Ada      waiting", ""},
    {1, "3", "Others see you as guest", "The game begins."},
    {1, "name Bo", "name is set", "is now called Bo."},
    {0, "marks XO", "Time left: Ada", ""},
    {0, "2 2", "Waiting for Bo to move", "Ada (*) plays 2 2."},
    {0, "good luck", "say good luck", ""},
    {0, "say hi", "Sent.", "Ada (*) says: hi"},
    {0, "undo", "You have asked (undo)", "Ada asks to take a move back. Type yes or no."},
    {1, "y", "taken back", "taken back"},
    {1, "yes", "Nobody has asked", ""},
    {0, "draw", "You have asked", "Ada offers a draw"},
    {0, "yes", "Nobody has asked", ""},
    {1, "no", "You decline.", "is declined"},
    {0, "draw", "You have asked", "offers a draw"},
    {1, "decline", "You decline.", "is declined"},
    {1, "draw", "You have asked", "offers a draw"},
    {0, "draw", "by agreement", "0. exit"},
    {0, "thanks", "say good luck", ""},
    {0, "rematch", "You have asked", "offers a rematch"},
    {1, "同意", "Score: Bo 0-0 Ada, and 1 drawn", "You are O"},
    {1, "2 2", "You play", "plays 2 2"},
    {0, "1 2", "You play", "plays 1 2"},
    {1, "menu", "already in game", ""},
    {1, "who", "Bo   at game", ""},
    {1, "abort", "Both players have moved", ""},
    {1, "leave", "You resigned", "Score: Ada 1-0 Bo, and 1 drawn"},
    {0, "board", "You win: Bo resigned!", ""},
    {1, "history", "Bo v Ada  Ada won", ""},
    {0, "review", "Move 2: Ada played 1 2, which loses;", ""},
    {0, "next", "the last moment", ""},
    {0, "board", "You win", ""},
    {0, "back", "After move 1 of 2", ""},
    {0, "back", "After move 0 of 2", ""},
    {0, "back", "the start of the game", ""},
    {0, "next", "Bo (X) plays 2 2.", ""},
    {0, "replay", "2. O 1 2", ""},
    {0, "next", "the last move", ""},
    {0, "replay 1", "After move 1 of 2", ""},
    {1, "3", "Game code, or Enter", ""},
    {1, "", "Waiting for an opponent", ""},
    {1, "1", "Type leave", ""},
    {0, "stats", "waiting or running: 1", ""},
    {0, "help", "resume TOKEN", ""},
    {0, "play hard exact private", "exactly 3 in a row", ""},
    {0, "help", " hint ", ""},
    {0, "help all", "resume TOKEN", ""},
    {0, "hint", "it holds the draw.", ""},
    {0, "lang zh", "中文", ""},
    {0, "draw", "电脑不同意和棋", ""},
    {0, "quit", "不计胜负", ""},
    {1, "quit", "Goodbye.", ""},
};

static const struct step lesson[] = {
    {0, "retry", "not at a game", ""},
    {0, "help level", " 3. level 3  a fair first game", ""},
    {0, "play level 11", "from 1 to 10", ""},
    {0, "play hard level 3", "one too many", ""},
    {0, "play gomoku", "Type: play gomoku level 3", ""},
    {0, "leave", "it has no result", ""},
    {0, "人机 五子棋 无禁手 5级", "the computer (level 5)", ""},
    {0, "retry", "already in game", ""},
    {0, "leave", "it has no result", ""},
    {0, "name Ada", "name is set", ""},
    {0, "host", "code is", ""},
    {1, "join", "Waiting for Ada", "The game begins."},
    {1, "leave", "it has no result", "abandoned, and nobody wins"},
    {0, "host", "code is", ""},
    {1, "join", "Waiting for Ada", "The game begins."},
    {0, "1 1", "You play", "plays 1 1"},
    {1, "2 1", "You play", "plays 2 1"},
    {0, "review", "has to wait", ""},
    {0, "1 2", "You play", "plays 1 2"},
    {1, "2 2", "You play", "plays 2 2"},
    {0, "3 3", "You play", "plays 3 3"},
    {1, "2 3", "You win", "Type review to see where it was lost, or retry"},
    {0, "undo", "type: retry", ""},
    {0, "review", "Moment 1 of 2", ""},
    {0, "", "Moment 1 of 2", ""},
    {0, "back", "the first moment", ""},
    {0, "next", "2 2 holds the draw", ""},
    {0, "back", "1   * | * |<!>", ""},
    {0, "retry 7", "a move from 1 to 6", ""},
    {0, "replay 2", "After move 2 of 6", ""},
    {0, "retry", "the computer (level 3)", ""},
    {0, "1 3", "Type retry for the same position again, or play again", ""},
    {0, "rematch", "The same position again, at move 5. You are the first player.", ""},
    {0, "resign", "Type retry for the same position", ""},
    {0, "play 3 easy seed 7", "the computer (easy)", ""},
    {0, "a1", "The computer plays", ""},
    {0, "b2", "The computer plays", ""},
    {0, "c3", "Ready for level 2 (can be forked)? Type: play again level 2", ""},
    {0, "play again level 2", "the computer (medium)", ""},
    {1, "retry 4", "You are #, the computer (level 3) is *", ""},
    {1, "1 3", "You play 1 3", ""},
    {0, "quit", "Goodbye.", ""},
    {1, "quit", "Goodbye.", ""},
};

static const struct step club[] = {
    {0, "help gomoku", "two open threes", ""},
    {0, "name Ada", "name is set", ""},
    {1, "name Bo", "name is set", ""},
    {0, "host renju swap2", "It opens with swap2", ""},
    {1, "join renju swap2", "Ada is placing stones of both sides (3 to go)",
     "Place three stones: *, #, then *."},
    {0, "8 7", "Place a # stone", "A * stone is placed at 8 7"},
    {0, "1 1", "Place a * stone", "(1 to go)"},
    {0, "8 9", "Bo is picking a side.", "Or type more"},
    {1, "more", "Place two stones: #, then *.", "two more stones come first"},
    {1, "1 15", "Place a * stone", ""},
    {1, "7 8", "Ada is picking", "Type swap to play *, or stay to play #."},
    {0, "stay", "The sides are chosen. You are #, Bo is *.", "You are *, Ada is #."},
    {0, "15 1", "You play 15 1", "Ada (#) plays 15 1"},
    {1, "9 8", "You play", "plays"},
    {0, "15 15", "You play", " * -x- * "},
    {1, "8 8", "two open threes at once", ""},
    {0, "quit", "Goodbye.", ""},
    {1, "quit", "Goodbye.", ""},
};

/* The computer's stone is at 1 1 throughout. */
static const struct step marks[] = {
    {0, "load (;SZ[5]PB[computer]PW[Ada];B[aa];W[bb])", "1   # |", ""},
    {0, "retry 2", "You are *, the computer (level 3) is #", ""},
    {0, "2 2", "The computer plays", ""},
    {0, "resign", "1   # |", ""},
    {0, "retry", "1  [#]|", ""},
    {0, "resign", "Type retry", ""},
    {0, "export", "ON[1 stones]XS[W]", ""},
    {0, "retry 2", "You are *", ""},
    {0, "leave", "0. exit", ""},
    {0, "load (;SZ[5]ON[1 stones]XS[W]PB[Ada]PW[computer];B[aa])", "1  [#]|", ""},
    {0, "retry 1", "You are *", ""},
    {1, "play 3 second", "You are *", ""},
    {1, "resign", "0. exit", ""},
    {1, "retry 2", "You are *, the computer (random) is #", ""},
    {0, "quit", "Goodbye.", ""},
    {1, "quit", "Goodbye.", ""},
};

static void tell_story(struct rig *rig, const char *program, const struct step *story, size_t count)
{
    struct peer *people[2];
    rig_serve(rig, "");
    for (int who = 0; who < 2; who++)
        people[who] = rig_run(rig, "exec %s 127.0.0.1 %d", program, rig->port);
    for (size_t i = 0; i < count; i++) {
        peer_say(people[story[i].who], story[i].line);
        peer_until(people[story[i].who], story[i].own);
        peer_until(people[1 - story[i].who], story[i].other);
    }
    for (int who = 0; who < 2; who++) {
        peer_end_input(people[who]);
        assert_int_equal(peer_finish(people[who], 0), 0);
    }
}

/* Defines two tests, which tell the story in `nc` and in the client. */
#define STORY(story)                                                                               \
    TEST(story##_in_nc)                                                                            \
    {                                                                                              \
        tell_story(*state, "nc", story, COUNT_OF(story));                                          \
    }                                                                                              \
    TEST(story##_in_the_client)                                                                    \
    {                                                                                              \
        tell_story(*state, "inarow", story, COUNT_OF(story));                                      \
    }

STORY(evening)
STORY(lesson)
STORY(club)
STORY(marks)

TEST(an_absence_in_a_timed_game_says_that_a_clock_may_decide_first)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *host = rig_connect(rig), *player = rig_connect(rig);
    peer_ask(host, "{'type':'create','clock':{'initial_ms':300000}}", "state game=$G");
    peer_say(player, "join $G");
    peer_until(player, "Time left");
    peer_close(host);
    peer_until(player, "nobody wins.");
    assert_contains(peer_until(player, "> "), "whoever runs out of time first loses.");
}

static void come_and_go(struct rig *rig, const char *program)
{
    rig_serve(rig, "");
    struct peer *host = rig_connect(rig), *watcher = rig_connect(rig);
    struct peer *player = rig_run(rig, "exec %s 127.0.0.1 %d", program, rig->port);
    peer_ask(host, "{'type':'create'}", "state game=$G");
    peer_ask(watcher, "{'type':'watch','game':'$G'}", "state");
    peer_say(player, "join $G");
    peer_until(player, "1 watching. They can read the chat.");
    peer_close(watcher);
    peer_until(player, "Nobody is watching now.");
}

TEST(a_watcher_comes_and_goes_in_nc)
{
    come_and_go(*state, "nc");
}

TEST(a_watcher_comes_and_goes_in_the_client)
{
    come_and_go(*state, "inarow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(evening_in_nc),
        RIG_TEST(evening_in_the_client),
        RIG_TEST(club_in_nc),
        RIG_TEST(club_in_the_client),
        RIG_TEST(marks_in_nc),
        RIG_TEST(marks_in_the_client),
        RIG_TEST(lesson_in_nc),
        RIG_TEST(lesson_in_the_client),
        RIG_TEST(an_absence_in_a_timed_game_says_that_a_clock_may_decide_first),
        RIG_TEST(a_watcher_comes_and_goes_in_nc),
        RIG_TEST(a_watcher_comes_and_goes_in_the_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
