/* One bad client cannot hurt the others. */
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>

#include "tests/support/rig.h"

static void check_refused(struct rig *rig, const char *flag)
{
    struct peer *first = rig_connect(rig);
    rig_connect(rig);
    struct peer *third = rig_dial(rig);
    peer_expect(third, TEXT("error code=server_full message~%s", flag));
    assert_string_equal(peer_rest(third), "");
    peer_ask(first, "{'type':'quit'}", "bye");
    peer_rest(first);
    rig_connect(rig);
}

TEST(connections_are_limited_in_all)
{
    rig_serve(*state, "--max-connections 2");
    check_refused(*state, "--max-connections");
}

TEST(connections_are_limited_for_one_address)
{
    rig_serve(*state, "--max-per-address 2");
    check_refused(*state, "--max-per-address");
}

TEST(dripped_bytes_do_not_stretch_the_time_for_a_first_line)
{
    struct rig *rig = *state;
    rig_serve(rig, "--first-line 1");
    struct peer *thinker = rig_connect(rig), *dripper = rig_connect(rig);
    peer_ask(thinker, "{'type':'ping'}", "pong");
    for (int i = 0; poll(&(struct pollfd){dripper->out, POLLIN, 0}, 1, 100) == 0; i++) {
        assert_in_range(i, 0, 200);
        peer_write(dripper, "a", 1);
    }
    assert_contains(peer_rest(dripper), "nothing was typed");
    peer_ask(thinker, "{'type':'ping'}", "pong");
}

TEST(a_flood_that_is_never_read_is_only_held_back)
{
    static const char request[] = "{\"type\":\"help\"}\n";
    enum { MOST = 2000000 };
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *flooder = rig_connect(rig), *other = rig_connect(rig);
    int sent = 0;
    for (; sent < MOST && poll(&(struct pollfd){flooder->in, POLLOUT, 0}, 1, 500) == 1; sent++)
        peer_write(flooder, request, sizeof request - 1);
    assert_in_range(sent, 1000, MOST - 1);
    peer_ask(other, "{'type':'stats'}", "stats connections=2");
    for (int i = 0; i < 1000; i++)
        peer_expect(flooder, "help");
}

TEST(after_a_half_close_a_slow_reader_still_gets_every_reply)
{
    struct rig *rig = *state;
    struct peer *readers[30];
    rig_serve(rig, "");
    /* Around what the kernel holds, so that for some the last replies wait in the server. */
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        readers[i] = rig_connect(rig);
        for (size_t sent = 0; sent < 40 + 4 * i; sent++)
            peer_say(readers[i], "{'type':'help'}");
        peer_say(readers[i], "{'type':'ping'}");
        peer_end_input(readers[i]);
    }
    poll(NULL, 0, 2500); /* the slowness under test */
    for (size_t i = 0; i < COUNT_OF(readers); i++)
        peer_until(readers[i], "pong");
}

TEST(only_the_watcher_who_stops_reading_is_dropped)
{
    struct rig *rig = *state;
    rig_serve(rig, "--db none");
    struct peer *player = rig_connect(rig), *stuck = rig_connect(rig), *reader = rig_connect(rig);
    peer_ask(player, "{'type':'create','opponent':'computer','rows':25}", "state game=$G");
    peer_ask(stuck, "{'type':'watch','game':'$G'}", "state");
    peer_ask(reader, "{'type':'watch','game':'$G'}", "state");
    struct peer *counter = rig_connect(rig);
    for (int round = 0;
         fields_number(peer_ask(counter, "{'type':'stats'}", "stats"), "connections") == 4;
         round++) {
        assert_in_range(round, 0, 20000);
        peer_say(player, "{'type':'move','row':1,'col':1}\n{'type':'undo'}");
        peer_until(player, "\"ply\":0");
        peer_until(player, "\n");
        peer_until(reader, "\"ply\":0");
    }
    peer_say(reader, "{'type':'stats'}");
    peer_until(reader, "\"connections\":3");
}

TEST(with_no_descriptors_left_it_waits_and_recovers)
{
    struct rig *rig = *state;
    struct peer *peers[40];
    rig_adopt_server(rig, rig_run(rig, "ulimit -n 32; exec inarow-server --port 0"));
    for (size_t i = 0; i < COUNT_OF(peers); i++)
        peers[i] = rig_dial(rig);
    peer_until(rig->server, "out of file descriptors");
    peer_expect(peers[0], "hello");
    peer_ask(peers[0], "{'type':'create'}", "state");
    for (size_t i = 0; i + 1 < COUNT_OF(peers); i++)
        peer_close(peers[i]);
    peer_expect(peers[COUNT_OF(peers) - 1], "hello");
}

TEST(it_raises_its_own_limit_on_descriptors)
{
    struct rig *rig = *state;
    rig_adopt_server(rig, rig_run(rig, "ulimit -Sn 32; exec inarow-server --port 0"));
    for (int i = 0; i < 60; i++)
        rig_connect(rig);
}

TEST(a_log_that_nobody_reads_stops_no_game)
{
    struct rig *rig = *state;
    rig_serve(rig, "--db none");
    struct peer *peer = rig_connect(rig);
    for (int i = 0; i < 5000; i++) {
        peer_ask(peer, "{'type':'create','opponent':'computer'}", "state");
        peer_ask(peer, "{'type':'resign'}", "state reason=resign");
    }
}

TEST(when_the_disk_is_full_play_goes_on_and_is_saved_later)
{
    struct rig *rig = *state;
    struct rlimit before;
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    prlimit(rig->server->pid, RLIMIT_FSIZE, NULL, &before);
    assert_int_equal(
        prlimit(rig->server->pid, RLIMIT_FSIZE, &(struct rlimit){0, before.rlim_max}, NULL), 0);
    peer_ask(peer, "{'type':'create','opponent':'computer'}", "state token=$T");
    peer_expect(peer, "notice code=storage message~cannot");
    peer_until(rig->server, "cannot save");
    peer_ask(peer, "{'type':'move','row':2,'col':2}", "state ply=1");
    peer_expect(peer, "state ply=2 board=$B");
    prlimit(rig->server->pid, RLIMIT_FSIZE, &before, NULL);
    peer_expect(peer, "notice code=storage message~again");
    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, "");
    peer_ask(rig_connect(rig), "{'type':'resume','token':'$T'}", "state board=$B");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(connections_are_limited_in_all),
        RIG_TEST(connections_are_limited_for_one_address),
        RIG_TEST(dripped_bytes_do_not_stretch_the_time_for_a_first_line),
        RIG_TEST(a_flood_that_is_never_read_is_only_held_back),
        RIG_TEST(after_a_half_close_a_slow_reader_still_gets_every_reply),
        RIG_TEST(only_the_watcher_who_stops_reading_is_dropped),
        RIG_TEST(with_no_descriptors_left_it_waits_and_recovers),
        RIG_TEST(it_raises_its_own_limit_on_descriptors),
        RIG_TEST(a_log_that_nobody_reads_stops_no_game),
        RIG_TEST(when_the_disk_is_full_play_goes_on_and_is_saved_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
