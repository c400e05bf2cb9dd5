/* The same words get the same answers in `nc` and in the client. */
#include "tests/support/rig.h"

/* Who types what, and what each of the two must then be told. */
static const struct {
    int who;
    const char *line, *own, *other;
} story[] = {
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
    {1, "leave", "You resigned", "Score: Ada 1-0 Bo, and 1 drawn"},
    {0, "board", "You win: Bo resigned!", ""},
    {1, "history", "Bo v Ada  Ada won", ""},
    {0, "review", "Move 2: after Ada played 1 2, the opponent's win was forced.", ""},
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
    {0, "hint", "it holds the draw.", ""},
    {0, "lang zh", "中文", ""},
    {0, "draw", "电脑不同意和棋", ""},
    {0, "quit", "你已认输", ""},
    {1, "quit", "Goodbye.", ""},
};

static void tell_story(struct rig *rig, const char *program)
{
    struct peer *people[2];
    rig_serve(rig, "");
    for (int who = 0; who < 2; who++)
        people[who] = rig_run(rig, "exec %s 127.0.0.1 %d", program, rig->port);
    for (size_t i = 0; i < COUNT_OF(story); i++) {
        peer_say(people[story[i].who], story[i].line);
        peer_until(people[story[i].who], story[i].own);
        peer_until(people[1 - story[i].who], story[i].other);
    }
    for (int who = 0; who < 2; who++) {
        peer_end_input(people[who]);
        assert_int_equal(peer_finish(people[who], 0), 0);
    }
}

TEST(in_nc)
{
    tell_story(*state, "nc");
}

TEST(in_the_client)
{
    tell_story(*state, "inarow");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(in_nc),
        RIG_TEST(in_the_client),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
