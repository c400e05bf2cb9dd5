/* The two sample bots, and crowds in the lobby of a real server. */
#include "tests/support/rig.h"

#define BOT "client/examples/bot.py"

TEST(twenty_bots_that_ask_for_a_quick_match_make_ten_games)
{
    struct rig *rig = *state;
    struct peer *bots[20];
    rig_serve(rig, "");
    for (size_t i = 0; i < COUNT_OF(bots); i++)
        bots[i] = rig_run(rig, "exec python3 " BOT " --port %d --quick --size 15", rig->port);
    for (size_t i = 0; i < COUNT_OF(bots); i++) {
        peer_until(bots[i], "out of 1\n");
        assert_int_equal(peer_finish(bots[i], 0), 0);
    }
    peer_ask(rig_connect(rig), "{'type':'history'}",
             "games total=10 games.0.rows=15 games.9.rows=15 games.9.reason=line");
}

TEST(the_bot_hosts_with_its_name_and_grace_time)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *bot = rig_run(rig,
                               "cd && exec python3 $OLDPWD/" BOT
                               " --port %d --host --size 4 --name Robo --grace-ms 2000",
                               rig->port);
    peer_until(bot, "in game ");
    struct peer *guest = rig_connect(rig);
    peer_ask(guest, TEXT("{'type':'join','game':'%.6s'}", peer_until(bot, "\n")),
             "state rows=4 grace_ms=2000 players.X.name=Robo");
    peer_expect(guest, "state ply=1");
    peer_ask(guest, "{'type':'resign'}", "state winner=X");
    peer_until(bot, "1 won, 0 lost");
    rig_check(rig, TEXT("python3 " BOT " --port %d --quick --name ' '", rig->port), 1, "name");
}

TEST(both_bots_avoid_what_renju_forbids)
{
    struct rig *rig = *state;
    char code[VALUE_SIZE];
    rig_serve(rig, "");
    /* Of the two empty cells, 1 4 would make six. */
    for (int i = 0; i < 16; i++) {
        struct peer *host = rig_connect(rig);
        peer_ask(host,
                 "{'type':'create','rows':3,'cols':6,'k':5,'rule':'renju','seat':'O','moves':[[1,1]"
                 ",[2,1],[1,2],[2,2],[1,3],[2,3],[1,5],[2,5],[1,6],[2,6],[2,4],[3,1],[3,2],[3,3],["
                 "3,4],[3,5]]}",
                 "state");
        assert_true(fields_get(host->last.data, "game", code));
        struct peer *bot = rig_run(rig, "exec %s --port %d --join %s",
                                   i < 8 ? "python3 " BOT : "example-bot", rig->port, code);
        peer_expect(host, "state forbidden=[[1,4]]");
        peer_expect(host, "state ply=17");
        peer_ask(host, "{'type':'move','row':1,'col':4}", "state reason=full");
        assert_int_equal(peer_finish(bot, 0), 0);
    }
}

/* The reply to a move and the computer's move come together, so a line is unread at the ping. */
TEST(a_copy_of_either_bot_may_send_more_requests)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig_check(
        rig,
        TEXT("sed -n '/^```python/,/^```$/p' protocol.md | sed '1d;/^```$/,$d;s/3333/%d/' | "
             "awk '1; /^for m/ {print \"    if \\\"board\\\" in m: send(type=\\\"ping\\\")\"}'"
             " >~/a.py && grep -q ping ~/a.py && python3 ~/a.py",
             rig->port),
        0, "winner: ");
    rig_check(
        rig,
        TEXT(
            "awk '1; /self.take_turn/ {print \"                self.ask(type=\\\"ping\\\")\"}' " BOT
            " >~/b.py && grep -q ping ~/b.py && python3 ~/b.py --port %d",
            rig->port),
        0, "out of 10");
}

TEST(a_crowd_is_listed_in_pages_and_all_its_followers_are_told)
{
    struct rig *rig = *state;
    struct peer *crowd[150];
    rig_serve(rig, "");
    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        crowd[i] = rig_connect(rig);
        peer_ask(crowd[i], "{'type':'list','follow':true}", "games total=0");
    }
    struct peer *host = rig_connect(rig);
    peer_ask(host, "{'type':'create'}", "state game=$G");
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        peer_expect(crowd[i], "games !id total=1 opened=$G");
    peer_ask(host, "{'type':'who'}", "people total=151 people.99.name=guest100 !people.100");
    peer_ask(host, "{'type':'who','offset':100}",
             "people people.0.name=guest101 people.50.game=$G !people.51");
    /* This event must wait for its time, with nothing else to wake the server. */
    peer_ask(host, "{'type':'leave'}", "ok");
    peer_expect(crowd[0], "games total=0 !opened");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(twenty_bots_that_ask_for_a_quick_match_make_ten_games),
        RIG_TEST(the_bot_hosts_with_its_name_and_grace_time),
        RIG_TEST(both_bots_avoid_what_renju_forbids),
        RIG_TEST(a_copy_of_either_bot_may_send_more_requests),
        RIG_TEST(a_crowd_is_listed_in_pages_and_all_its_followers_are_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
