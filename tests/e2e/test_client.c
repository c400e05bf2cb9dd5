/* The client, line by line, on pipes. */
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>

#include "tests/support/terminal.h"

TEST(what_is_wrong_is_said_in_one_line)
{
    struct rig *rig = *state;
    const char *said = rig_check(rig, "inarow 127.0.0.1", 1, "Check the address");
    assert_string_equal(strchr(said, '\n'), "\n");
    rig_check(rig, "inarow --ping", 1, "cannot reach");
    rig_check(rig, "inarow localhost 99999", 2, "99999");
    rig_check(rig, "inarow --hots", 2, "\"--hots\"");
    rig_check(rig, "inarow --vers", 2, "\"--vers\"");
    rig_check(rig, "inarow -- --version", 2, "\"--\"");
    rig_check(rig, "inarow --ping --host", 2, "--host does not go with --ping");
    rig_check(rig, "inarow --host gomuku", 2, "gomoku?");
    rig_check(rig, "inarow --lang fr", 2, "en or zh, not \"fr\"");
    rig_check(rig, "inarow --lang", 2, "en or zh");
    rig_check(rig, "inarow --lang zh --ping", 1, "连不上");
    rig_check(rig, "LC_ALL=zh_CN.UTF-8 inarow --lang=en --help", 0, "Usage");
    rig_check(rig, "inarow --version", 0, "inarow 0.");
    rig_check(rig, "cp \"$(command -v inarow)\" ~ && PATH=/nowhere ~/inarow", 1,
              "neither beside inarow nor on PATH");
    rig_check(rig, "~/inarow", 0, "a private one");
}

TEST(piped_input_is_played_in_order_to_the_end)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const char *said = rig_check(
        rig,
        TEXT("printf 'play 25 3 seed 1\\r\\n1 1\\n1 2\\n1 3' | inarow localhost:%d", rig->port), 0,
        "You win with 3 in a row!");
    assert_contains(said, "Your move (row col)> 1 2\nYou play 1 2 (b1).\n");
    rig_check(rig, TEXT("inarow 127.0.0.1 %d </dev/null", rig->port), 0, "1. play the computer");
    rig_check(rig,
              TEXT("printf '%%9000s\\nping\\n' x | INAROW_PORT=%d inarow | tr -d '\\n'", rig->port),
              0, "dropped.Choose, or type help> pingThe server answers.");
    rig_check(rig, TEXT("echo 1 | INAROW_PORT=%d inarow", rig->port), 0,
              "Using the server on this machine");
    rig_check(rig, TEXT("echo resign | LC_ALL=zh_CN.UTF-8 inarow localhost %d", rig->port), 0,
              "你不在对局中");
    rig_check(rig, TEXT("inarow --ping 127.0.0.1:%d", rig->port), 0, "answers");
}

TEST(a_line_ends_at_cr_or_lf_or_both)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const char *const endings[] = {"\\n", "\\r", "\\r\\n", "\\r\\r\\n"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        assert_string_equal(
            rig_check(rig,
                      TEXT("printf 'play 25 3 seed 1@1 1@@1 2@1 3@' | sed "
                           "'s/@/%s/g' | inarow 127.0.0.1:%d | sed '/You win/,$d' | grep -c '> '",
                           endings[i], rig->port),
                      0, ""),
            "5\n");

    struct peer *client = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    peer_write(client, "ping\r", strlen("ping\r"));
    peer_until(client, "The server answers.");
    peer_say(client, "\nping");
    assert_lacks(peer_until(client, "The server answers."), "play the computer");
}

TEST(a_store_that_cannot_be_used_is_given_its_true_cause)
{
    struct rig *rig = *state;
    rig_check(rig,
              "mkdir ~/inarow && export XDG_STATE_HOME=~ && echo play | inarow && "
              "yes | dd of=$HOME/inarow/private.db bs=100 seek=1 count=30 conv=notrunc "
              "iflag=fullblock && inarow",
              0, "private.db is damaged");
    /* Permissions would not stop root, so here the folder cannot be made at all. */
    assert_lacks(
        rig_check(rig, "touch ~/file && XDG_STATE_HOME=~/file inarow", 0, "Not a directory"),
        "in use");
    rig_check(rig, "HOME= inarow", 0, "HOME is not set");
}

TEST(the_client_plays_nc)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *client = rig_run(rig, "exec inarow localhost %d", rig->port),
                *nc = rig_run(rig, "exec nc 127.0.0.1 %d", rig->port);
    peer_say(client, "name Ada\n2");
    peer_until(client, "Waiting for an opponent> ");
    peer_say(nc, "3");
    peer_until(client, "Your move");
    peer_say(client, "2 2");
    peer_until(nc, "Ada (*) plays 2 2.");
    peer_say(nc, "1 1");
    peer_until(client, "plays 1 1.");
    peer_say(client, "quit");
    assert_int_equal(peer_finish(client, 0), 0);
    assert_contains(client->last.data, "You resigned");
    peer_until(nc, "You win");
}

TEST(a_private_server_ends_with_its_client_and_keeps_its_games)
{
    struct rig *rig = *state;
    /* Descriptor 3 is inherited by the server, so the output ends only when that has gone too. */
    struct peer *first = rig_run(rig, "exec inarow 3>&1");
    peer_say(first, "play\n2 2");
    peer_until(first, "a private one");
    peer_until(first, "type: ");
    const char *resume = TEXT("%s", peer_until(first, "\n"));
    peer_until(first, "The computer plays");
    /* It has no port, and its socket is closed to other accounts. */
    const char *count_ports = TEXT("server=$(grep -ls '^PPid:.%d$' /proc/[0-9]*/status | cut -d/ "
                                   "-f3); echo ports $(ss -ltunpH | grep -c \"pid=$server,\")",
                                   first->pid);
    rig_check(rig, count_ports, 0, "ports 0\n");
    rig_check(rig, "stat -c %a ~/.local/state/inarow/private.socket", 0, "600\n");
    assert_contains(rig_check(rig, "inarow", 0, "these games are not saved"), "in use by another");
    assert_int_equal(peer_finish(first, SIGKILL), 128 + SIGKILL);
    rig_check(rig, TEXT("echo '%s' | inarow", resume), 0, "| * |");
}

TEST(a_long_state_folder_and_a_killed_server_lose_no_game)
{
    struct rig *rig = *state;
    struct peer *client = rig_run(rig, "XDG_STATE_HOME=~/%0200d exec inarow", 0);
    peer_say(client, "play\n2 2");
    assert_lacks(peer_until(client, "The computer plays"), "not saved");
    rig_check(
        rig,
        TEXT("kill -KILL $(grep -ls '^PPid:.%d$' /proc/[0-9]*/status | cut -d/ -f3)", client->pid),
        0, "");
    peer_until(client, "Connected again.");
    peer_until(client, "| * |");
}

TEST(the_owners_socket_replaces_no_file_and_no_running_server)
{
    struct rig *rig = *state;
    rig_check(rig, "inarow-server --bind none", 2, "--owner-socket");
    const char *serve = "exec inarow-server --db none --bind none --owner-socket";
    rig_check(rig, TEXT("echo mine >~/file; (%s ~/file); cat ~/file", serve), 0, "in use.\nmine\n");
    struct peer *server = rig_run(rig, "%s ~/socket", serve);
    peer_until(server, "listening on ");
    rig_check(rig, TEXT("%s ~/socket", serve), 1, "cannot make the socket");
    assert_int_equal(peer_finish(server, SIGTERM), 0);
    rig_check(rig, "test ! -e ~/socket", 0, "");
}

TEST(it_reconnects_and_resumes_by_itself)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *client = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    peer_say(client, "play 9\n5 5");
    peer_until(client, "The computer plays");
    peer_finish(rig->server, SIGKILL);
    peer_until(client, "The connection is lost");
    peer_say(client, "undo");
    rig_serve(rig, "");
    peer_until(client, "Connected again.");
    peer_until(client, "The move is taken back.");
    assert_int_equal(peer_finish(client, SIGINT), 0);
    assert_contains(client->last.data, "Your seat is kept for 1d.");
}

TEST(a_watcher_follows_the_game_through_a_restart)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    peer_ask(rig_connect(rig), "{'type':'create','opponent':'computer'}", "state game=$G token=$T");
    struct peer *client = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    peer_say(client, "watch $G");
    peer_until(client, "You are watching");
    peer_finish(rig->server, SIGTERM);
    rig_serve(rig, "");
    peer_until(client, "is cut off");
    peer_say(rig_connect(rig), "resume $T\n2 2");
    peer_until(client, "plays 2 2.");
    peer_end_input(client);
    assert_int_equal(peer_finish(client, 0), 0);
    assert_lacks(buffer_text(&client->last), "Your seat");
}

TEST(a_frozen_server_is_given_up_and_a_thinking_one_is_not)
{
    struct rig *rig = *state;
    setenv("INAROW_PATIENCE_MS", "3000", 1);
    rig->patience_ms += 12000;
    rig_serve(rig, "--max-think-ms 3600000 --db none");
    peer_ask(
        rig_connect(rig),
        "{'type':'create','opponent':'computer','level':'hard','rows':25,'k':7,'think_ms':3600000}",
        "state token=$T");
    /* This client is silent first, so it would be the first to give up. */
    struct peer *patient = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    peer_say(patient, "resume $T\n13 13");
    peer_until(patient, "You play 13 13 (m13).");
    struct peer *thinking = rig->server;

    rig->port = 0;
    rig_serve(rig, "");
    struct peer *client = rig_run(rig, "exec inarow 127.0.0.1:%d", rig->port);
    peer_until(client, "Choose");
    kill(rig->server->pid, SIGSTOP);
    peer_say(client, "ping");
    assert_int_equal(peer_finish(client, 0), 1);
    assert_contains(client->last.data, "has not answered for 12 s");
    kill(rig->server->pid, SIGCONT);

    assert_int_equal(peer_finish(patient, SIGINT), 0);
    assert_lacks(patient->last.data, "The computer plays");
    assert_int_equal(peer_finish(thinking, SIGTERM), 0);
}

#define STATE(id, rev, board)                                                                      \
    "{'type':'state'," id                                                                          \
    "'game':'K7QF2M','status':'playing','rows':3,'cols':3,'k':3,'rule':'freestyle','you':'X','"    \
    "token':'t','players':{'X':{'name':'a','connected':true},'O':{'name':'b','connected':true}},'" \
    "last':null,'ply':0,'rev':" #rev ",'board':['" board "','...','...']}"

/* The test plays the server's part, on the port that the client takes for the usual one. */
static struct peer *greet_client(struct rig *rig)
{
    assert_int_equal(poll(&(struct pollfd){rig->usual_port_holder, POLLIN, 0}, 1, rig->patience_ms),
                     1);
    struct peer *peer = rig_wrap(rig, accept4(rig->usual_port_holder, NULL, NULL, SOCK_CLOEXEC));
    peer_ask(peer, "{'type':'hello','protocol':1,'server':'inarow 0.3.0'}", "lang");
    return peer;
}

static struct peer *accept_client(struct rig *rig)
{
    struct peer *peer = greet_client(rig);
    peer_ask(peer, "{'type':'ok','id':null}", "stats");
    peer_ask(peer,
             "{'type':'stats','id':null,'connections':1,'games':0,'store':'0123456789abcdef'}",
             "name key=$K");
    peer_ask(peer, "{'type':'ok','id':null}", "alive");
    peer_say(peer, "{'type':'ok','id':null}");
    return peer;
}

/* Returns the client, whose first move `server` has received and not answered. */
static struct peer *cut_short(struct rig *rig, struct peer **server)
{
    listen(rig->usual_port_holder, 1);
    struct peer *client = rig_run(rig, "exec inarow 127.0.0.1");
    peer_say(client, "join\n1 1\nping");
    *server = accept_client(rig);
    peer_expect(*server, "join");
    peer_ask(*server, STATE("'id':null,", 5, "..."), "move row=1");
    return client;
}

TEST(a_move_cut_short_is_sent_again_only_if_it_did_not_arrive)
{
    struct rig *rig = *state;
    struct peer *server = NULL, *client = cut_short(rig, &server);
    peer_close(server);

    server = accept_client(rig);
    peer_expect(server, "resume game=K7QF2M seat=X");
    peer_ask(server, STATE("'id':null,", 5, "..."), "move row=1 rev=5");
    peer_close(server);

    server = accept_client(rig);
    peer_expect(server, "resume");
    peer_ask(server, STATE("'id':null,", 7, "XO."), "ping");
    peer_say(server, "{'type':'error','id':null,'code':'new','message':'\\u001b[2Jboo'}");
    assert_lacks(peer_until(client, "boo"), "\033");
}

TEST(a_move_is_not_sent_again_for_a_position_that_came_after_it)
{
    struct rig *rig = *state;
    struct peer *server = NULL;
    cut_short(rig, &server);
    peer_say(server, STATE("", 6, ".O."));
    peer_close(server);
    server = accept_client(rig);
    peer_expect(server, "resume");
    peer_ask(server, STATE("'id':null,", 6, ".O."), "ping");
}

TEST(a_join_whose_reply_was_lost_is_sent_again_with_the_same_key)
{
    struct rig *rig = *state;
    listen(rig->usual_port_holder, 1);
    struct peer *client = rig_run(rig, "exec inarow 127.0.0.1");
    peer_say(client, "join K7QF2M");
    struct peer *server = accept_client(rig);
    const char *key = TEXT("%s", rig->variables.values['K' - 'A']);
    peer_expect(server, "join game=K7QF2M");
    peer_close(server);
    server = accept_client(rig);
    assert_string_equal(key, rig->variables.values['K' - 'A']);
    peer_expect(server, "join game=K7QF2M");
    peer_ask(server, "{'type':'probe','probe':7}", "alive probe=7");
}

#define LISTED(code, status, rule)                                                                 \
    "{'game':'" code "','status':'" status "','rows':9,'cols':9,'k':5,'rule':'" rule               \
    "','ply':0,'players':{'X':{'name':'Ada','connected':true},'O':null}}"

TEST(an_older_or_a_newer_server_is_understood_as_far_as_it_can_be)
{
    struct rig *rig = *state;
    listen(rig->usual_port_holder, 1);
    struct peer *user = terminal_run(rig, "inarow --plain 127.0.0.1").user;
    struct peer *server = greet_client(rig);
    peer_ask(server, "{'type':'ok','id':null}", "stats");
    peer_ask(server, "{'type':'stats','id':null,'connections':1,'games':0}", "name !key");
    peer_ask(server, "{'type':'ok','id':null}", "list follow=true");
    peer_ask(server, "{'type':'games','id':null,'total':0,'games':[]}", "mine");
    peer_say(server, "{'type':'error','id':null,'code':'unknown_type','message':'no'}");
    assert_contains(peer_until(user, "Choose"), "needs upgrading");

    peer_say(user, "3");
    peer_expect(server, "list");
    peer_say(server,
             "{'type':'games','id':null,'total':2,'games':[" LISTED(
                 "K7QF2M", "waiting", "pente") "," LISTED("M2FQ7K", "paused", "exact") "]}");
    peer_until(user, "1. join  K7QF2M");
    assert_contains(peer_until(user, "2. watch M2FQ7K"), "unknown");
    peer_say(user, "1");
    peer_expect(server, "join game=K7QF2M");

    /* No stone has been played, and yet it is O's turn. */
    peer_say(server, STATE("'id':null,'turn':'O',", 1, "..."));
    assert_lacks(peer_until(user, "b to move - inarow"), "Your move");
    peer_say(server, STATE("'turn':'X',", 2, "..."));
    peer_until(user, "Your move (row col)> ");
}

TEST(the_example_bot_plays_the_computer_and_joins_by_code)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig_check(rig,
              TEXT("cd; python3 \"$OLDPWD\"/client/examples/bot.py --port %d --games 20 --size 4",
                   rig->port),
              0, "out of 20\n");
    struct peer *host = rig_connect(rig);
    peer_ask(host, "{'type':'create','seat':'O'}", "state game=$G");
    struct peer *bot =
        rig_run(rig, "cd; exec python3 \"$OLDPWD\"/client/examples/bot.py --port %d --join %s",
                rig->port, rig->variables.values['G' - 'A']);
    peer_expect(host, "state ply=0");
    peer_expect(host, "state ply=1");
    peer_ask(host, "{'type':'resign'}", "state");
    peer_until(bot, "1 won, 0 lost, 0 drawn");
    rig_check(
        rig,
        TEXT("cd; python3 \"$OLDPWD\"/client/examples/bot.py --port %d --join 222222", rig->port),
        1, "There is no game");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(what_is_wrong_is_said_in_one_line),
        RIG_TEST(piped_input_is_played_in_order_to_the_end),
        RIG_TEST(a_line_ends_at_cr_or_lf_or_both),
        RIG_TEST(a_store_that_cannot_be_used_is_given_its_true_cause),
        RIG_TEST(the_client_plays_nc),
        RIG_TEST(a_private_server_ends_with_its_client_and_keeps_its_games),
        RIG_TEST(a_long_state_folder_and_a_killed_server_lose_no_game),
        RIG_TEST(the_owners_socket_replaces_no_file_and_no_running_server),
        RIG_TEST(it_reconnects_and_resumes_by_itself),
        RIG_TEST(a_watcher_follows_the_game_through_a_restart),
        RIG_TEST(a_frozen_server_is_given_up_and_a_thinking_one_is_not),
        RIG_TEST(a_move_cut_short_is_sent_again_only_if_it_did_not_arrive),
        RIG_TEST(a_move_is_not_sent_again_for_a_position_that_came_after_it),
        RIG_TEST(a_join_whose_reply_was_lost_is_sent_again_with_the_same_key),
        RIG_TEST(an_older_or_a_newer_server_is_understood_as_far_as_it_can_be),
        RIG_TEST(the_example_bot_plays_the_computer_and_joins_by_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
