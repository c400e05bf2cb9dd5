/* Keys and "Your games", in `nc` and in the client. */
#include "tests/support/terminal.h"

#define FOLDER "~/.local/state/inarow"
#define KEY "Ada's own key 0123"
#define PICK "or 0 for not now> "

static const char *ask(struct peer *peer, const char *line, const char *part)
{
    peer_say(peer, line);
    return peer_until(peer, part);
}

static const char *code(const struct rig *rig, char variable)
{
    return rig->variables.values[variable - 'A'];
}

static struct terminal visit(struct rig *rig)
{
    return terminal_run(rig, TEXT("inarow --plain 127.0.0.1:%d", rig->port));
}

/* Bob opens a game in which he moves first. Its code is $G. */
static struct peer *bob_hosts(struct rig *rig)
{
    struct peer *bob = rig_connect(rig);
    peer_ask(bob, "{'type':'name','name':'Bob'}", "ok");
    peer_ask(bob, "{'type':'create','clock':{'initial_ms':600000}}", "state game=$G");
    return bob;
}

TEST(without_a_key_later_prints_the_way_back)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *ada = rig_connect(rig);
    ask(ada, "games", "Type key to get one");
    ask(ada, "play\n2 2\nlater", "To go back to it, type: ");
    ask(rig_connect(rig), TEXT("%s", peer_until(ada, "\r")), "| * |");
}

TEST(a_key_in_nc_tells_of_each_move_elsewhere_and_leads_there)
{
    struct rig *rig = *state;
    rig_serve(rig, "--log-level debug");
    struct peer *bob = bob_hosts(rig), *ada = rig_connect(rig), *other = rig_connect(rig);
    ask(ada, "key", "type:\r\nkey ");
    const char *key = TEXT("%s", peer_take(ada, 27));
    ask(ada, "join $G\nlater", "type: games");
    ask(ada, "play 5", "Your move");
    peer_say(bob, "{'type':'move','row':1,'col':1}");
    peer_until(ada, "\aIt is your move against Bob. To go there, type: resume ");
    assert_lacks(ask(ada, "1 1\ngames", "2. "), "It is your move");
    assert_contains(peer_until(ada, PICK), "Bob  3x3 k3 10+0  your move, ");
    ask(ada, "2", "You are #, Bob is *");

    ask(other, "key short", "16 to 64");
    assert_contains(ask(other, TEXT("密钥 %s", key), PICK), "(open now)");
    ask(other, "resume $G", "Take your place over");
    ask(other, "no", "Choose");
    ask(ada, "2 2", "You play 2 2.");
    ask(other, "join $G", "Take your place over");
    ask(other, "yes", "[#]");
    peer_until(ada, "resumed from another connection");

    ask(other, "later", "type: games");
    peer_say(bob, "{'type':'resign'}");
    peer_until(bob, "\"over\"");
    ask(other, "games", "you won while you were away");
    assert_lacks(ask(other, "0\nping", "The server answers."), "Goodbye");
    kill(rig->server->pid, SIGTERM);
    assert_lacks(peer_rest(rig->server), key);
}

TEST(whoever_was_paired_with_a_frozen_page_waits_again_unasked)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *people[] = {rig_connect(rig), rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port)};
    for (size_t i = 0; i < COUNT_OF(people); i++) {
        struct peer *page = rig_connect(rig);
        rig->variables = (struct variables){0};
        peer_ask(page, "{'type':'tournament'}", "standings tournament=$T");
        peer_ask(page, "{'type':'alive'}", "ok");
        ask(page, "{'type':'join','game':'$T'}", "\"state\"");
        ask(people[i], "join $T", "Time left");
        peer_say(page, "{'type':'away'}");
        peer_until(people[i], "does not count");
        peer_until(people[i], "You are waiting for: ");
    }
}

TEST(the_start_offers_every_game_and_not_now_loses_none)
{
    struct rig *rig = *state;
    struct terminal client = terminal_run(rig, "inarow --plain");
    assert_lacks(peer_until(client.user, "Choose"), "Your games");
    ask(client.user, "play 5\n2 2", "The computer plays");
    terminal_interrupt(client);
    rig_serve(rig, "");
    bob_hosts(rig);
    client = visit(rig);
    ask(client.user, "join $G", "Waiting for Bob");
    terminal_interrupt(client);

    for (int start = 0; start < 2; start++) {
        client = terminal_run(rig, "inarow --plain");
        const char *list = peer_until(client.user, PICK);
        assert_contains(list, "computer (random)  5x5");
        assert_contains(list, "Bob  3x3 k3 10+0  their move, ");
        ask(client.user, start == 0 ? "0" : "2", start == 0 ? "Choose" : "Waiting for Bob");
        terminal_interrupt(client);
    }
    rig_check(rig, "cd " FOLDER " && stat -c %a key-* && head -qn1 key-* | sort -u | wc -l", 0,
              "600\n600\n2\n");

    /* The store keeps its key at another address. */
    peer_finish(rig->server, SIGTERM);
    peer_until(terminal_run(rig, "inarow --plain").user, "cannot be reached now");
    rig->port = 0;
    rig_serve(rig, "");
    peer_until(visit(rig).user, TEXT("1. %s  Bob", code(rig, 'G')));
}

TEST(a_server_that_answers_is_not_forgotten_however_long_the_game)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct terminal client = visit(rig);
    ask(client.user, "host gomoku 3d", "Waiting for an opponent> ");
    terminal_interrupt(client);
    for (int start = 0; start < 2; start++) {
        rig_check(rig, "for f in " FOLDER "/key-*; do touch -r $f -d '-20 days' $f; done", 0, "");
        client = terminal_run(rig, "inarow --plain");
        assert_contains(peer_until(client.user, "> "), "15x15");
        terminal_interrupt(client);
    }
}

TEST(going_to_another_server_says_what_becomes_of_the_game_here)
{
    struct rig *rig = *state;
    struct terminal client = terminal_run(rig, "inarow --plain");
    ask(client.user, "play 5", "Your move");
    terminal_interrupt(client);
    rig_serve(rig, "");
    bob_hosts(rig);
    client = visit(rig);
    ask(client.user, "join $G\ngames", PICK);
    const char *said = ask(client.user, "2", "5x5");
    assert_contains(said, "Your seat is kept for 10min.");
    assert_lacks(said, "No server runs");
}

TEST(a_script_is_told_a_way_back_that_works)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *script = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    ask(script, "play\n2 2", "The computer plays");
    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, "");
    peer_until(script, "Connected again.");
    peer_until(script, "Your move");
    peer_end_input(script);
    peer_until(script, "To go back to it, type: ");
    ask(rig_connect(rig), TEXT("%s", peer_until(script, "\n")), "| * |");

    bob_hosts(rig);
    rig_check(rig,
              TEXT("printf \"key " KEY
                   "\\njoin %1$s\\nlater\\nresume %1$s\\n\" | inarow 127.0.0.1:%2$d | tail -n1",
                   code(rig, 'G'), rig->port),
              0, "give your key again");
}

TEST(another_key_is_kept_beside_the_old_one_and_is_not_echoed)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const char *script =
        TEXT("printf \"key " KEY "\\nplay 7\\n\" | inarow 127.0.0.1:%d", rig->port);
    assert_lacks(rig_check(rig, TEXT("%s | sed /earlier/d", script), 0, "7x7"), KEY);
    rig_check(rig, "ls " FOLDER " | grep -c key-", 1, "0\n");

    struct terminal client = visit(rig);
    ask(client.user, "play 5\nlater", "type: games");
    peer_write(client.user, "key " KEY "\n", strlen("key " KEY "\n"));
    peer_until(client.user, "7x7");
    terminal_interrupt(client);
    client = visit(rig);
    assert_lacks(peer_until(client.user, PICK), "5x5 k5");
    assert_contains(ask(client.user, "key", "go back to it, type: "), KEY);
    ask(client.user, TEXT("%s", peer_until(client.user, "\n")), "5x5 k5");
}

TEST(two_windows_play_each_other_through_a_restart)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *first = visit(rig).user;
    ask(first, "host", "Waiting for an opponent> ");
    struct peer *second = visit(rig).user;
    assert_lacks(peer_until(second, "Choose"), "Your games");
    ask(second, "3", "You are #");
    ask(first, "2 2", "You play 2 2.");
    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, "");
    peer_until(first, "Connected again.");
    peer_until(first, "You are *");
    peer_until(second, "Connected again.");
    ask(second, "1 1", "You play 1 1.");
    peer_until(first, "[#]");
}

/* The client of 0.3.0 wrote these files. It was stopped in a private game, while it hosted another,
 * and in a game and a tournament on a server of its own release, which had club.db at port 4333. */
TEST(the_seats_that_0_3_0_kept_are_among_your_games)
{
    struct rig *rig = *state;
    rig->port = rig_reserve_port(rig);
    rig_check(rig,
              TEXT("mkdir -p " FOLDER " && cp tests/fixtures/client-0.3.0/* " FOLDER
                   " && sed -i s/:4333/:%d/ " FOLDER "/seat-*",
                   rig->port),
              0, "");
    struct terminal client = terminal_run(rig, "inarow --plain");
    const char *said = peer_until(client.user, PICK);
    assert_contains(said, "cannot be reached now");
    assert_contains(said, "computer (random)  5x5 k4 10+0  your move");
    assert_contains(said, "waiting for an opponent  on your LAN server");
    assert_lacks(said, "started for the LAN");
    terminal_interrupt(client);

    /* Another store at that address knows none of the tokens. */
    rig_serve(rig, "--db none");
    client = visit(rig);
    peer_until(client.user, "Choose");
    terminal_interrupt(client);
    peer_finish(rig->server, SIGTERM);
    rig_check(rig, "ls " FOLDER " | grep -c seat-", 0, "2\n");

    rig_serve(rig, "--db " FOLDER "/club.db");
    client = visit(rig);
    peer_until(client.user, "Bob  9x9 k5 10+0  your move");
    rig_check(rig, "ls " FOLDER " | grep -c seat-", 1, "0\n");
    ask(client.user, "0\ngames", "as organiser");
    ask(client.user, "1", "The clocks stand");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(without_a_key_later_prints_the_way_back),
        RIG_TEST(a_key_in_nc_tells_of_each_move_elsewhere_and_leads_there),
        RIG_TEST(whoever_was_paired_with_a_frozen_page_waits_again_unasked),
        RIG_TEST(the_start_offers_every_game_and_not_now_loses_none),
        RIG_TEST(a_server_that_answers_is_not_forgotten_however_long_the_game),
        RIG_TEST(going_to_another_server_says_what_becomes_of_the_game_here),
        RIG_TEST(a_script_is_told_a_way_back_that_works),
        RIG_TEST(another_key_is_kept_beside_the_old_one_and_is_not_echoed),
        RIG_TEST(two_windows_play_each_other_through_a_restart),
        RIG_TEST(the_seats_that_0_3_0_kept_are_among_your_games),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
