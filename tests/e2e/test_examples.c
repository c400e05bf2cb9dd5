/* The three examples together, and as a student edits them. */
#include <signal.h>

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

TEST(each_has_the_flags_that_the_guide_gives_it)
{
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        rig_check(
            *state,
            TEXT("cd && %s --help | grep -oE -- '--[a-z][a-z2-]*' | sort -u | tr '\\n' ' ' | "
                 "sed 's/--help //;s/--turn-ms //;s/.*/<&>/'",
                 examples[i].program),
            0,
            !examples[i].can_host
                ? "<--games --join --level --name --port --size >"
                : "<--clock --games --grace-ms --host --join --lang --level --name --patience "
                  "--port --quick --rule --size --swap2 >");
}

static const struct example edited[] = {{"python3 ~/bot.py", "", true}, {"~/bot", "", false}};

/* Makes those two with these sed scripts. bot.c is built by the line in its first comment. */
static void edit(struct rig *rig, const char *python, const char *c)
{
    rig_check(rig,
              TEXT("sed \"%s\" client/examples/bot.py >~/bot.py && "
                   "sed \"%s\" client/examples/bot.c >~/bot.c && "
                   "cd && sed -n '3s/^ \\* *cc /cc /p' bot.c | sh && test -x bot",
                   python, c),
              0, "");
}

TEST(a_students_illegal_move_is_shown_once_and_loses_the_game)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    edit(rig, "s/return random.choice(empty)/return 0, 2/",
         "s/^    } while (board.*/& *row = 0, *col = 2;/");
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        struct peer *bot = example_run(rig, &edited[i], rig->port, "--games 2");
        peer_until(bot, "board");
        peer_until(bot, "choose_move gave row 0, column 2, which was refused. Resigning.\n");
        example_check_ending(bot, 0, "0 won, 2 lost, 0 drawn out of 2\n");
        rig->variables = (struct variables){0};
        peer_ask(
            rig_connect(rig),
            "{'type':'tournament','computers':[0],'clock':{'initial_ms':2000,'increment_ms':0}}",
            "standings tournament=$G");
        bot = example_run(rig, &edited[i], rig->port,
                          TEXT("--games 1 --join %s", rig->variables.values['G' - 'A']));
        peer_until(bot, "which was refused. Letting the clock run out.\n");
        example_check_ending(bot, 0, "against computer: lost (timeout).\n");
        assert_non_null(strstr(bot->last.data, "ran out of time"));
        assert_null(strstr(bot->last.data, "choose_move"));
    }
}

TEST(a_choose_move_that_looks_for_a_blank_is_told_why_it_does_not_return)
{
    struct rig *rig = *state;
    struct peer *bots[COUNT_OF(edited)];
    rig_serve(rig, "");
    edit(rig, "s/return random.choice(empty)/while board[0][0] != ' ': time.sleep(0.01)/",
         "s/!= '.');/!= ' ' \\&\\& usleep(10000) <= 0);/");
    for (size_t i = 0; i < COUNT_OF(edited); i++)
        bots[i] = example_run(rig, &edited[i], rig->port, "");
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        peer_until(bots[i], "choose_move has not returned");
        peer_until(bots[i], "an empty cell is");
    }
}

TEST(a_lost_practice_game_shows_its_last_board)
{
    struct rig *rig = *state;
    char row[VALUE_SIZE];
    rig_serve(rig, "");
    /* They resign at their second move. */
    edit(rig, "s/return random.choice(empty)/return 1, 2/",
         "s/^    } while (board.*/& *row = 1, *col = 2;/");
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        struct peer *bot = example_run(rig, &edited[i], rig->port, "--games 1");
        struct peer *reader = rig_connect(rig);
        peer_until(bot, "lost (resign).\nYou were X:\n");
        rig->variables = (struct variables){0};
        peer_ask(reader, "{'type':'history'}", "games games.0.game=$G");
        const char *last = peer_ask(reader, "{'type':'watch','game':'$G'}", "state ply=2");
        for (int r = 0; r < 3; r++) {
            assert_true(fields_get(last, TEXT("board.%d", r), row));
            assert_string_equal(peer_until(bot, "\n"), TEXT("  %s\n", row));
        }
    }
}

/* The copy of bot.py has no patience at all outside a tournament. */
TEST(in_a_tournament_they_outwait_a_server_that_is_off_or_full)
{
    struct rig *rig = *state;
    struct peer *bots[COUNT_OF(edited)];
    rig_serve(rig, "");
    edit(rig, "s/^PATIENCE_SECONDS = .*/PATIENCE_SECONDS = 0/", "");
    peer_ask(rig_connect(rig), "{'type':'tournament'}", "standings tournament=$G");
    for (size_t i = 0; i < COUNT_OF(edited); i++)
        bots[i] =
            example_run(rig, &edited[i], rig->port,
                        TEXT("--join %s --name Robo%zu", rig->variables.values['G' - 'A'], i));
    for (size_t i = 0; i < COUNT_OF(edited); i++)
        peer_until(bots[i], " against Robo");
    peer_finish(rig->server, SIGTERM);
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        peer_until(bots[i], "Waiting for the server; Ctrl-C gives up.\n");
        kill(bots[i]->pid, SIGSTOP);
    }
    rig_serve(rig, "--max-connections 2");
    struct peer *crowd[] = {rig_connect(rig), rig_connect(rig)};
    for (size_t i = 0; i < COUNT_OF(edited); i++) {
        kill(bots[i]->pid, SIGCONT);
        peer_until(bots[i], "its limit of 2 connections");
        peer_close(crowd[i]);
        peer_until(bots[i], "Connected again.\n");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(silence_is_probed_and_the_wrong_port_is_named),
        RIG_TEST(the_three_play_a_tournament_to_its_end),
        RIG_TEST(each_has_the_flags_that_the_guide_gives_it),
        RIG_TEST(a_students_illegal_move_is_shown_once_and_loses_the_game),
        RIG_TEST(a_choose_move_that_looks_for_a_blank_is_told_why_it_does_not_return),
        RIG_TEST(a_lost_practice_game_shows_its_last_board),
        RIG_TEST(in_a_tournament_they_outwait_a_server_that_is_off_or_full),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
