/* client.c, the first file that a student reads, against the real server. */
#include <signal.h>

#include "tests/support/example.h"

#define MOVE "Your move (row column): "

static struct peer *start(struct rig *rig, const char *choice)
{
    struct peer *client = rig_run(rig, "exec example-client 127.0.0.1 %d", rig->port);
    peer_until(client, "Choose: ");
    peer_say(client, choice);
    return client;
}

static void answer(struct peer *client, const char *question, const char *line)
{
    peer_until(client, question);
    peer_write(client, line, strlen(line));
    peer_write(client, "\n", 1);
}

TEST(it_is_short_and_one_line_builds_it)
{
    struct rig *rig = *state;
    rig_check(rig, "test $(wc -l <client/examples/client.c) -le 200", 0, "");
    rig_check(rig,
              TEXT("cp client/examples/client.c ~ && cd && sed -n '3s/^ \\* *cc /cc /p' client.c | "
                   "sh && echo 1 | ./client 127.0.0.1 %d",
                   rig_reserve_port(rig)),
              1, "To start one, run inarow-server.\n");
}

TEST(two_friends_play_to_the_end_and_each_refusal_is_shown)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *host = start(rig, "2"), *guest = start(rig, "3");
    peer_until(host, "Give them the code ");
    answer(guest, "code: ", "2\"2");
    peer_until(guest, "code");
    answer(guest, "Choose: ", "3");
    answer(guest, "code: ", TEXT(" %.6s\r", peer_until(host, "\n")));
    answer(host, MOVE, "1 1");
    answer(guest, MOVE, "1 1");
    answer(guest, "is taken. Pick an empty cell.\n" MOVE, "4 1");
    answer(guest, "Rows are 1 to 3 and columns 1 to 3.\n" MOVE, "2,1");
    answer(host, MOVE, "1 2");
    answer(guest, MOVE, "3 2");
    answer(host, MOVE, "1 3");
    peer_until(guest, "You are #\n"
                      "    1   2   3 \n"
                      " 1  * | * | * \n"
                      "   ---|---|---\n"
                      " 2  # |   |   \n"
                      "   ---|---|---\n"
                      " 3    | # |   \n"
                      "You lose (line).\n");
    peer_until(host, "You win (line).\n");
    answer(host, "Choose: ", "0");
    assert_int_equal(peer_finish(host, 0), 0);
}

TEST(it_asks_again_for_what_is_no_number_and_plays_the_computer)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *client = start(rig, "x");
    answer(client, "from 0 to 3.\nChoose: ", "4");
    answer(client, "from 0 to 3.\nChoose: ", "1");
    answer(client, MOVE, "a b");
    static const char *const slips[] = {"", "2", "2 2 2", "4294967297 1", "2 3"};
    for (size_t i = 0; i < COUNT_OF(slips); i++)
        answer(client, "Please type two numbers, such as 2 3.\n" MOVE, slips[i]);
    assert_non_null(strstr(peer_until(client, MOVE), " # "));
    assert_non_null(strstr(client->last.data, "| * \n   ---|---|---\n 3 "));
}

TEST(the_end_of_input_frees_the_friend_and_a_lost_server_is_named)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = rig_connect(rig), *guest = start(rig, "3");
    peer_ask(ada, "{'type':'create','seat':'O'}", "state game=$G");
    peer_say(guest, "$G");
    peer_end_input(guest);
    example_check_ending(guest, 0, "The input has ended.");
    peer_until(ada, "\"reason\":\"abandoned\"");
    struct peer *client = start(rig, "1");
    peer_until(client, MOVE);
    peer_finish(rig->server, SIGKILL);
    peer_say(client, "1 1");
    example_check_ending(client, 1, "The connection to the server is lost.\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_is_short_and_one_line_builds_it),
        RIG_TEST(two_friends_play_to_the_end_and_each_refusal_is_shown),
        RIG_TEST(it_asks_again_for_what_is_no_number_and_plays_the_computer),
        RIG_TEST(the_end_of_input_frees_the_friend_and_a_lost_server_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
