/* The levels that think, in the real server. */
#include <signal.h>

#include "tests/support/rig.h"

#define ENDLESS                                                                                    \
    "{'type':'create','opponent':'computer','level':'hard','rows':25,'k':7,'moves':[[13,13]],'"    \
    "think_ms':3600000}"

TEST(a_piped_script_plays_in_order_and_gets_the_last_reply)
{
    struct rig *rig = *state;
    rig_serve(rig, "--max-think-ms 30");
    const char *said = rig_check(
        rig,
        TEXT("printf 'play gomoku hard\\n8 8\\nhint\\n1 1\\n15 15\\n' | nc -N 127.0.0.1 %d",
             rig->port),
        0, "Try ");
    assert_lacks(said, "not your turn");
    assert_contains(strstr(said, "You play 15 15 (o15)."), "The computer plays");

    /* On a busy machine 30 ms can pass before a review has looked at anything. */
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    rig_serve(rig, "");
    said = rig_check(
        rig, TEXT("printf 'play hard\\n1 2\\nresign\\nreview\\n' | inarow localhost %d", rig->port),
        0, "Nobody threw away");
    assert_contains(said, "The computer plays");
}

TEST(other_requests_and_other_people_do_not_wait_for_the_computer)
{
    struct rig *rig = *state;
    rig_serve(rig, "--max-think-ms 3600000");
    struct peer *player = rig_connect(rig), *other = rig_connect(rig);
    peer_ask(player, ENDLESS, "state ply=1");
    peer_ask(player, "{'type':'ping'}", "pong");
    peer_ask(other, "{'type':'create','opponent':'computer','level':'medium','seat':'O'}", "state");
    peer_expect(other, "state ply=1");
    peer_ask(player, "{'type':'resign'}", "state status=over ply=1");
    peer_ask(player, "{'type':'create','opponent':'computer','level':'hard','moves':[[1,1],[1,2]]}",
             "state");
    peer_ask(player, "{'type':'hint'}", "hint reason=forces_win proof=win win_in=3");
    peer_ask(player, "{'type':'move','row':1,'col':3}", "state");
    peer_expect(player, "state ply=4");
    peer_ask(player, "{'type':'resign'}", "state");
    peer_ask(player, "{'type':'review'}",
             "review mistakes.0.ply=3 mistakes.0.before=win complete=true");
    peer_ask(player, ENDLESS, "state");
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
}

TEST(many_hard_games_at_once_all_get_their_moves)
{
    struct rig *rig = *state;
    struct peer *players[100];
    rig_serve(rig, "");
    for (size_t i = 0; i < COUNT_OF(players); i++) {
        players[i] = rig_connect(rig);
        peer_ask(players[i],
                 "{'type':'create','opponent':'computer','level':'hard','rows':15,'moves':[[8,8]]}",
                 "state");
    }
    for (size_t i = 0; i < COUNT_OF(players); i++)
        peer_expect(players[i], "state !id ply=2");
}

TEST(hard_plays_in_32_mib_of_address_space)
{
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip(); /* A sanitizer alone reserves terabytes. */
#endif
    struct rig *rig = *state;
    rig_adopt_server(rig,
                     rig_run(rig, "ulimit -v 32768; exec inarow-server --bind 127.0.0.1 --port 0 "
                                  "--max-think-ms 100"));
    struct peer *player = rig_connect(rig);
    peer_ask(player, ENDLESS, "state ply=1");
    peer_expect(player, "state ply=2");
    peer_ask(player, "{'type':'hint'}", "hint");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_piped_script_plays_in_order_and_gets_the_last_reply),
        RIG_TEST(other_requests_and_other_people_do_not_wait_for_the_computer),
        RIG_TEST(hard_plays_in_32_mib_of_address_space),
        RIG_TEST(many_hard_games_at_once_all_get_their_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
