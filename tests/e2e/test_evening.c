/* What people on `nc` are told of one another without asking. */
#include "tests/support/rig.h"

static struct peer *person(struct rig *rig, const char *name)
{
    struct peer *peer = rig_connect(rig);
    peer_say(peer, TEXT("name %s", name));
    peer_until(peer, "> ");
    return peer;
}

/* All that the person has been told so far. */
static const char *told(struct peer *peer)
{
    peer_say(peer, "ping");
    return peer_until(peer, "The server answers.");
}

static void type(struct peer *peer, const char *line)
{
    peer_say(peer, line);
    assert_lacks(told(peer), "\a");
}

TEST(the_bell_rings_for_the_opponent_until_it_is_turned_off)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = person(rig, "Ada"), *bob = person(rig, "Bob");
    type(ada, "host");
    type(bob, "join");
    assert_contains(told(ada), "\a");
    static const char *const ringing[] = {"say hello", "draw"};
    for (size_t i = 0; i < COUNT_OF(ringing); i++) {
        type(bob, ringing[i]);
        assert_contains(told(ada), "\a");
    }
    type(ada, "bell off");
    type(bob, "say again");
    assert_lacks(told(ada), "\a");
}

TEST(someone_at_the_menu_is_told_of_a_game_and_a_program_is_not)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = person(rig, "Ada"), *bob = person(rig, "Bob"), *bot = person(rig, "bot");
    peer_say(bot, "{'type':'ping'}");
    peer_until(bot, "pong\",\"id\":null}\n");
    type(ada, "host private\nleave\nhost gomoku 5+3");
    assert_lacks(peer_until(bob, "Ada has opened a game (15x15 k5 5+3). To play, type: join "),
                 "3x3");
    peer_say(bob, TEXT("%.6s", peer_until(bob, "\r")));
    peer_until(ada, "The game begins.");
    peer_ask(bot, "{'type':'ping'}", "pong");

    struct peer *third = person(rig, "Cy");
    peer_say(third, "3");
    assert_contains(peer_until(third, "quick match> "), "type watch and its code");
}

TEST(an_absence_says_what_waiting_and_leaving_mean)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = person(rig, "Ada"), *bob = rig_connect(rig);
    peer_ask(bob, "{'type':'create','clock':{'initial_ms':60000,'increment_ms':500}}",
             "state game=$G");
    peer_say(ada, "join $G");
    peer_until(ada, "gains 0.5 s");
    peer_expect(bob, "state");
    peer_ask(bob, "{'type':'move','row':1,'col':1}", "state");
    peer_close(bob);
    peer_until(ada, "It counts only if a move was played. Or type abort");
    peer_say(ada, "2 2");
    peer_until(ada, "you win. If you leave now, you resign.");
}

TEST(a_server_can_begin_in_chinese)
{
    struct rig *rig = *state;
    rig_serve(rig, "--lang zh");
    struct peer *peer = rig_dial(rig);
    peer_expect(peer, "hello hint~回车");
    peer_say(peer, "人机 中等\n认输\nen");
    peer_until(peer, "电脑（中等）");
    peer_until(peer, "你已认输");
    peer_until(peer, "English it is.");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_bell_rings_for_the_opponent_until_it_is_turned_off),
        RIG_TEST(someone_at_the_menu_is_told_of_a_game_and_a_program_is_not),
        RIG_TEST(an_absence_says_what_waiting_and_leaving_mean),
        RIG_TEST(a_server_can_begin_in_chinese),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
