#include "tests/support/example.h"

#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>

const struct example examples[EXAMPLE_COUNT] = {
    {"python3 $OLDPWD/client/examples/bot.py", "", true},
    {"example-bot", "", false},
    {"python3 -B $OLDPWD/client/examples/gomocup.py", "--turn-ms 1 -- pbrain-inarow", true},
};

static const struct example *example; /* the one under test */

struct peer *example_run(struct rig *rig, const struct example *which, int port, const char *flags)
{
    return rig_run(rig, "cd && exec %s 127.0.0.1 --port %d %s %s", which->program, port, flags,
                   which->ending);
}

static struct peer *run(struct rig *rig, const char *flags)
{
    return example_run(rig, example, rig->port, flags);
}

/* Joins the game or tournament whose code is $G. */
static struct peer *join(struct rig *rig, const char *flags)
{
    return run(rig, TEXT("--join %s %s", rig->variables.values['G' - 'A'], flags));
}

void example_check_ending(struct peer *bot, int status, const char *part)
{
    const int ended = peer_finish(bot, 0);
    const char *said = buffer_text(&bot->last);
    CHECK(ended == status && strstr(said, part) != NULL,
          "it should end with %d and say \"%s\", but ended with %d and said:\n%s", status, part,
          ended, said);
}

/* Skips messages until one matches. */
static void await(struct peer *peer, const char *fields)
{
    while (!fields_match(peer_until(peer, "\n"), fields, &peer->rig->variables))
        continue;
}

/* Ada opens a game as $G, with the token $T. She moves first. */
static struct peer *ada_hosts(struct rig *rig)
{
    struct peer *ada = rig_connect(rig);
    example_ask(ada, "{'type':'name','name':'Ada'}", "ok");
    example_ask(ada, "{'type':'create','rows':15}", "state game=$G token=$T");
    return ada;
}

static struct peer *ada_returns(struct rig *rig)
{
    struct peer *ada = rig_connect(rig);
    example_ask(ada, "{'type':'resume','token':'$T'}", "state");
    return ada;
}

/* Waits for her turn, and plays the first empty cell. Then the bot must answer. */
static void ada_moves(struct peer *ada)
{
    char you[VALUE_SIZE], row[VALUE_SIZE];
    assert_true(fields_get(ada->last.data, "you", you));
    if (!fields_match(ada->last.data, TEXT("state turn=%s", you), NULL))
        await(ada, TEXT("state turn=%s", you));
    assert_true(fields_get(ada->last.data, "board.0", row));
    const int ply = (int)fields_number(ada->last.data, "ply");
    peer_say(ada, TEXT("{'type':'move','row':1,'col':%d}", (int)strcspn(row, ".") + 1));
    await(ada, TEXT("state ply=%d", ply + 2));
}

static void restart(struct rig *rig, const char *flags)
{
    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, flags);
}

TEST(it_asks_for_the_game_that_its_flags_describe)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    example_check_ending(run(rig,
                             "--games 2 --size 9 --level 3 --rule renju --swap2 --clock 0.5+1.5 "
                             "--grace-ms 9000 --name 小明"),
                         0, " drawn out of 2\n");
    struct peer *reader = rig_connect(rig);
    peer_ask(reader, "{'type':'history'}", "games total=2 games.0.game=$G");
    const char *record = peer_ask(reader, "{'type':'record','game':'$G'}",
                                  "record rows=9 strength=3 rule=renju swap2=true grace_ms=9000 "
                                  "clock.initial_ms=30000 clock.increment_ms=1500");
    assert_non_null(strstr(record, "小明"));
    struct peer *bot = run(rig, "--quick --size 9 --clock 1+0");
    peer_until(bot, "Waiting for an opponent in game ");
    peer_ask(reader, "{'type':'join','rows':9,'clock':{'initial_ms':60000,'increment_ms':0}}",
             "state status=playing");
}

TEST(a_bad_start_gets_a_reason)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    example_check_ending(run(rig, "--games many"), 2, "--games");
    example_check_ending(run(rig, "--colour red"), 2, "--colour");
    example_check_ending(run(rig, "--name"), 2, "--name");
    example_check_ending(run(rig, "--size 9 --level 11"), 1, "\"strength\"");
    example_check_ending(run(rig, "--join 222222"), 1, "There is no game");
    example_check_ending(example_run(rig, example, rig_reserve_port(rig), ""), 1,
                         "To start one, run inarow-server.\n");
}

TEST(flags_that_do_not_fit_get_a_reason)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    example_check_ending(run(rig, "--clock 3"), 2, "minutes+seconds");
    example_check_ending(run(rig, "--join 222222 --clock 3+2"), 2, "has its settings already");
    example_check_ending(run(rig, "--host --quick"), 2, "--quick");
    example_check_ending(run(rig, "--join 222222 --lang zh"), 1, "没有");
}

TEST(it_practises_on_the_board_and_level_that_it_is_given)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *reader = rig_connect(rig);
    example_check_ending(run(rig, "--games 2 --size 9 --level 3"), 0, " drawn out of 2\n");
    peer_ask(reader, "{'type':'history'}",
             "games total=2 games.0.rows=9 games.0.players.X.strength=3");
    example_check_ending(run(rig, "--games 1 --size 5 --level easy"), 0, "out of 1\n");
    peer_ask(reader, "{'type':'history'}", "games games.0.players.O.level=easy");
}

TEST(it_says_when_the_opponent_drops_and_counts_no_result_as_none)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = ada_hosts(rig), *bot = join(rig, "");
    example_expect(ada, "state status=playing");
    peer_close(ada);
    peer_until(bot, "Ada is cut off, and may come back.\n");
    ada = ada_returns(rig);
    peer_until(bot, "Ada is back.\n");
    peer_say(ada, "{'type':'abort'}");
    example_check_ending(bot, 0,
                         "against Ada: no result (abandoned).\n"
                         "0 won, 0 lost, 0 drawn, 1 with no result out of 1\n");
}

TEST(it_gets_more_games_by_rematch_or_says_why_not)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = ada_hosts(rig), *bot = join(rig, "--games 10");
    example_expect(ada, "state status=playing");
    for (int game = 1; game < 10; game++) {
        peer_say(ada, "{'type':'resign'}");
        await(ada, "offer offer=rematch");
        example_ask(ada, "{'type':'rematch'}", "state status=playing");
    }
    peer_say(ada, "{'type':'resign'}");
    example_check_ending(bot, 0, "10 won, 0 lost, 0 drawn out of 10\n");

    rig->variables = (struct variables){0};
    ada = ada_hosts(rig), bot = join(rig, "--games 10");
    example_expect(ada, "state status=playing");
    peer_say(ada, "{'type':'resign'}");
    await(ada, "offer offer=rematch");
    peer_say(ada, "{'type':'decline'}");
    example_check_ending(bot, 0, "did not agree to a rematch.\n1 won, 0 lost, 0 drawn out of 1\n");

    rig->variables = (struct variables){0};
    ada = ada_hosts(rig), bot = join(rig, "--games 10");
    example_expect(ada, "state status=playing");
    peer_say(ada, "{'type':'leave'}");
    example_check_ending(bot, 0, "not here to answer.\nSo there is no rematch.\n1 won");
}

TEST(it_comes_back_while_it_waits_and_while_it_plays)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *bot = run(rig, "--host --size 15");
    peer_until(bot, "in game ");
    const char *request = TEXT("{'type':'join','game':'%.6s'}", peer_until(bot, "\n"));
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    peer_until(bot, "The server is ");
    rig_serve(rig, "");
    peer_until(bot, "Connected again.\nWaiting");
    struct peer *ada = rig_connect(rig);
    example_ask(ada, request, "state token=$T");
    ada_moves(ada);
    restart(rig, "");
    ada = ada_returns(rig);
    ada_moves(ada);
    peer_say(ada, "{'type':'resign'}");
    example_check_ending(bot, 0, "1 won, 0 lost, 0 drawn out of 1\n");
}

TEST(it_comes_back_to_a_tournament_and_stays_to_its_end)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    peer_ask(rig_connect(rig), "{'type':'tournament','rows':15,'games':2}",
             "standings tournament=$G token=$O");
    struct peer *bot = join(rig, "--name Robo");
    peer_until(bot, "Waiting for an opponent in tournament");
    example_check_ending(join(rig, "--name robo"), 1, "Robo");
    restart(rig, "");
    peer_until(bot, "Connected again.\nWaiting");
    struct peer *ada = rig_connect(rig);
    example_ask(ada, "{'type':'join','game':'$G'}", "state status=playing token=$T");
    ada_moves(ada);
    restart(rig, "");
    ada = ada_returns(rig);
    ada_moves(ada);
    peer_say(ada, "{'type':'resign'}");
    peer_until(bot, "won (resign).\n");
    peer_until(bot, "Waiting");
    peer_say(ada, "{'type':'join','game':'$G'}\n{'type':'resign'}");
    peer_until(bot, "won (resign).\n");
    peer_until(bot, "Waiting");
    peer_ask(rig_connect(rig), "{'type':'finish','token':'$O'}",
             "standings entrants.0.name=Robo entrants.0.points=2 !entrants.2");
    example_check_ending(bot, 0, "2 won, 0 lost, 0 drawn out of 2\n");
}

/* In the tournament $G, whose organiser has the token $O. The bot then waits for a second game. */
static struct peer *robo_wins_once(struct rig *rig, struct peer **ada)
{
    rig_serve(rig, "");
    peer_ask(rig_connect(rig), "{'type':'tournament','rows':15}",
             "standings tournament=$G token=$O");
    struct peer *bot = join(rig, "--name Robo --games 2");
    *ada = rig_connect(rig);
    peer_until(bot, "Waiting");
    peer_say(*ada, "{'type':'join','game':'$G'}\n{'type':'resign'}");
    peer_until(bot, "won (resign).\n");
    peer_until(bot, "Waiting");
    return bot;
}

TEST(after_a_reset_it_plays_again_and_an_unplayed_game_is_not_counted)
{
    struct rig *rig = *state;
    struct peer *ada = NULL, *bot = robo_wins_once(rig, &ada);
    peer_say(ada, "{'type':'join','game':'$G'}");
    await(ada, "state status=waiting");
    /* The first comes while both wait, and the second while they play. */
    const char *reset = "{'type':'reset','token':'$O','name':'Robo'}";
    peer_ask(rig_connect(rig), reset, "standings");
    await(ada, "state status=playing");
    peer_ask(rig_connect(rig), reset, "standings");
    await(ada, "notice code=unplayed");
    peer_say(ada, "{'type':'join','game':'$G'}");
    await(ada, "state status=playing");
    peer_until(bot, "That game does not count");
    peer_say(ada, "{'type':'resign'}");
    example_check_ending(bot, 0, "2 won, 0 lost, 0 drawn out of 2\n");
}

TEST(after_a_release_it_stops_and_a_copy_with_a_new_key_takes_the_entry)
{
    struct rig *rig = *state;
    struct peer *ada = NULL, *bot = robo_wins_once(rig, &ada);
    peer_ask(rig_connect(rig), "{'type':'release','token':'$O','name':'Robo'}", "standings");
    example_check_ending(bot, 1, "organiser");
    rig_check(rig, "rm ~/bot-Robo.key", 0, "");
    peer_until(join(rig, "--name Robo"), "Waiting");
    peer_ask(rig_connect(rig), "{'type':'standings','game':'$G'}",
             "standings entrants.0.name=Robo entrants.0.points=1 entrants.0.doing=waiting");
}

TEST(it_opens_a_new_game_if_its_own_is_lost_and_in_the_end_gives_up)
{
    struct rig *rig = *state;
    rig_serve(rig, "--db none");
    struct peer *bot = run(rig, "--host"), *impatient = run(rig, "--host --patience 2");
    peer_until(bot, "Waiting");
    peer_until(impatient, "Waiting");
    peer_finish(rig->server, SIGKILL);
    example_check_ending(impatient, 1, "Connection refused\n0 won, 0 lost, 0 drawn out of 0\n");
    rig_serve(rig, "--db none");
    peer_until(bot, "Connected again.\n");
    peer_until(bot, "Waiting for an opponent in game");
}

TEST(its_key_file_makes_it_the_same_entrant_and_a_second_copy_is_refused)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    peer_ask(rig_connect(rig), "{'type':'tournament','rows':15}", "standings tournament=$G");
    struct peer *bot = join(rig, "--name Robo"), *ada = rig_connect(rig);
    peer_until(bot, "key is in bot-Robo.key.");
    peer_until(bot, "Waiting");
    example_ask(ada, "{'type':'join','game':'$G'}", "state status=playing");
    example_check_ending(join(rig, "--name Robo"), 1, "Robo");
    ada_moves(ada);
    assert_int_equal(peer_finish(bot, SIGKILL), 128 + SIGKILL);
    await(ada, "presence connected=false");
    rig_check(rig, "cd && mv bot-Robo.key kept", 0, "");
    example_check_ending(join(rig, "--name Robo"), 1, "taken");
    rig_check(rig, "cd && printf '\\357\\273\\277 %s \\r\\n\\r\\n' $(cat kept) >bot-Robo.key", 0,
              "");
    bot = join(rig, "--name Robo --games 1");
    await(ada, "presence connected=true");
    peer_say(ada, "{'type':'resign'}");
    example_check_ending(bot, 0, "1 won, 0 lost, 0 drawn out of 1\n");
}

/* The server cannot tell this from a reply that was lost. */
TEST(started_again_it_goes_on_with_its_game)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = ada_hosts(rig), *bot = join(rig, "--name Robo");
    example_expect(ada, "state status=playing");
    const char *ways[] = {TEXT("--join %s", rig->variables.values['G' - 'A']), "--host", "--quick"};
    for (size_t i = 0; i < (example->can_host ? COUNT_OF(ways) : 1); i++) {
        peer_finish(bot, SIGKILL);
        await(ada, "presence connected=false");
        bot = run(rig, TEXT("--name Robo --size 15 %s", ways[i]));
        await(ada, "presence connected=true");
    }
    if (example->can_host)
        peer_until(run(rig, "--name Robo --size 15 --host"), "Waiting for an opponent");
    peer_say(ada, "{'type':'move','row':1,'col':1}");
    await(ada, "state ply=2");
    peer_say(ada, "{'type':'resign'}");
    example_check_ending(bot, 0, "1 won, 0 lost, 0 drawn out of 1\n");
}

TEST(any_name_gets_a_private_file_of_its_own_or_a_reason)
{
    static const char *const names[][2] = {{"../a b", "bot-%2E%2E%2Fa%20b.key"},
                                           {"a%20b", "bot-a%2520b.key"},
                                           {"小明_-1", "bot-小明_-1.key"}};
    struct rig *rig = *state;
    rig_serve(rig, "");
    example_check_ending(run(rig, "--games 0"), 0, "");
    example_check_ending(run(rig, "--name ' '"), 1, "name");
    rig_check(rig, "ls ~/*.key", 2, "");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        example_check_ending(run(rig, TEXT("--games 0 --name '%s'", names[i][0])), 0, names[i][1]);
        rig_check(rig, TEXT("stat -c %%a ~/%s", names[i][1]), 0, "600\n");
    }
    /* Even root cannot write through a link into a folder that is not there. */
    rig_check(rig, "cd && ln -s absent/key bot-A.key && echo short >bot-B.key", 0, "");
    example_check_ending(run(rig, "--name A"), 1, "Cannot keep a key in bot-A.key: No such file");
    example_check_ending(run(rig, "--name B"), 1, "bot-B.key holds no key.");
}

struct peer *example_pretend_to_serve(struct rig *rig, const struct example *which,
                                      struct peer **bot)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int fd = rig_wrap(rig, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))->in;
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(listen(fd, 1), 0);
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    *bot = example_run(rig, which, ntohs(address.sin_port), "");
    assert_int_equal(poll(&(struct pollfd){fd, POLLIN, 0}, 1, rig->patience_ms), 1);
    return rig_wrap(rig, accept4(fd, NULL, NULL, SOCK_CLOEXEC));
}

TEST(it_prints_a_notice_that_it_does_not_know_and_does_not_fight_for_a_seat)
{
    struct peer *bot = NULL, *server = example_pretend_to_serve(*state, example, &bot);
    peer_ask(server, "{'type':'hello'}", "name");
    peer_say(server, "{'type':'notice','code':'new','message':'Hear this.'}");
    peer_say(server, "{'type':'notice','code':'replaced','message':'Taken.'}");
    example_check_ending(bot, 1, "Hear this.\nTaken.\n");
}

int example_run_tests(const struct example *which)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_practises_on_the_board_and_level_that_it_is_given),
        RIG_TEST(a_bad_start_gets_a_reason),
        RIG_TEST(it_comes_back_to_a_tournament_and_stays_to_its_end),
        RIG_TEST(after_a_reset_it_plays_again_and_an_unplayed_game_is_not_counted),
        RIG_TEST(after_a_release_it_stops_and_a_copy_with_a_new_key_takes_the_entry),
        RIG_TEST(it_prints_a_notice_that_it_does_not_know_and_does_not_fight_for_a_seat),
        RIG_TEST(its_key_file_makes_it_the_same_entrant_and_a_second_copy_is_refused),
        RIG_TEST(started_again_it_goes_on_with_its_game),
        RIG_TEST(any_name_gets_a_private_file_of_its_own_or_a_reason),
    };
    const struct CMUnitTest hosts_tests[] = {
        RIG_TEST(it_asks_for_the_game_that_its_flags_describe),
        RIG_TEST(flags_that_do_not_fit_get_a_reason),
        RIG_TEST(it_says_when_the_opponent_drops_and_counts_no_result_as_none),
        RIG_TEST(it_gets_more_games_by_rematch_or_says_why_not),
        RIG_TEST(it_comes_back_while_it_waits_and_while_it_plays),
        RIG_TEST(it_opens_a_new_game_if_its_own_is_lost_and_in_the_end_gives_up),
    };
    example = which;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed + (which->can_host ? cmocka_run_group_tests(hosts_tests, NULL, NULL) : 0);
}
