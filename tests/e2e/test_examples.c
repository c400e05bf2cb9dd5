/* The three examples together, and as a student edits them. */
#include "tests/support/example.h"

/* Each waits for a greeting that the page's port never sends. A blank line gets an answer. */
TEST(silence_is_probed_and_the_wrong_port_is_named)
{
    struct peer *bots[COUNT_OF(examples)], *servers[COUNT_OF(examples)];
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        servers[i] = example_pretend_to_serve(*state, &examples[i], &bots[i]);
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        assert_string_equal(peer_until(servers[i], "\n"), "\n");
        peer_say(servers[i], "HTTP/1.1 400 Bad Request");
        example_check_ending(bots[i], 1, "is not where bots connect");
    }
}

TEST(the_three_play_a_tournament_to_its_end)
{
    struct rig *rig = *state;
    struct peer *bots[COUNT_OF(examples)];
    rig_serve(rig, "");
    peer_ask(rig_connect(rig),
             "{'type':'tournament','rows':9,'rule':'renju','swap2':true,'games':2,'players':3}",
             "standings tournament=$G");
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *code = rig->variables.values['G' - 'A'];
        bots[i] =
            example_run(rig, &examples[i], rig->port, TEXT("--join %s --name Robo%zu", code, i));
    }
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        example_check_ending(bots[i], 0, " drawn out of 4\n");
        assert_null(strstr(bots[i]->last.data, "(resign)"));
    }
    peer_ask(rig_connect(rig), "{'type':'standings','game':'$G'}", "standings status=over");
}

TEST(the_three_have_the_same_flags)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        rig_check(*state,
                  TEXT("cd && %s --help | grep -oE -- '--[a-z][a-z2-]*' | sort -u | tr '\\n' ' ' | "
                       "sed 's/--help //;s/--turn-ms //;s/.*/<&>/'",
                       examples[i].program),
                  0,
                  "<--clock --games --grace-ms --host --join --lang --level --name --patience "
                  "--port --quick --rule --size --swap2 >");
}

/* bot.c is built here by the line in its first comment. */
TEST(a_students_illegal_move_is_shown_once_and_loses_the_game)
{
    static const struct example edited[] = {{"python3 ~/bot.py", ""}, {"~/bot", ""}};
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig_check(
        rig,
        "sed 's/return random.choice(empty)/return 0, 2/' client/examples/bot.py >~/bot.py && "
        "sed 's/^    } while (board.*/& *row = 0, *col = 2;/' client/examples/bot.c >~/bot.c && "
        "cd && sed -n '3s/^ \\* *cc /cc /p' bot.c | sh && test -x bot",
        0, "");
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        struct peer *bot = example_run(rig, &edited[i], rig->port, "--games 2");
        peer_until(bot, "board");
        peer_until(bot, "choose_move gave row 0, column 2, which was refused. Resigning.\n");
        example_check_ending(bot, 0, "0 won, 2 lost, 0 drawn out of 2\n");
        bot = example_run(rig, &edited[i], rig->port, "--games 1 --clock 2s+0");
        peer_until(bot, "which was refused. Letting the clock run out.\n");
        example_check_ending(bot, 0, "against computer: lost (timeout).\n");
        assert_non_null(strstr(bot->last.data, "ran out of time"));
        assert_null(strstr(bot->last.data, "choose_move"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(silence_is_probed_and_the_wrong_port_is_named),
        RIG_TEST(the_three_play_a_tournament_to_its_end),
        RIG_TEST(the_three_have_the_same_flags),
        RIG_TEST(a_students_illegal_move_is_shown_once_and_loses_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
