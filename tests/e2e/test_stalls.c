/* What may hold the server up, and how it stops. */
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/support/rig.h"

TEST(a_terminal_that_nobody_reads_stops_no_game)
{
    struct rig *rig = *state;
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_true(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    struct peer *screen = rig_wrap(rig, terminal);
    rig_serve(rig, TEXT("--db none 2>%s", ptsname(terminal)));
    struct peer *peer = rig_connect(rig);
    for (int i = 0; i < 8000; i++) {
        peer_ask(peer, "{'type':'create','opponent':'computer'}", "state");
        peer_ask(peer, "{'type':'resign'}", "state reason=resign");
    }
    peer_until(screen, "lines were dropped");
    /* The terminal fills up again, and must not keep the server from stopping either. */
    for (int i = 0; i < 2000; i++) {
        peer_ask(peer, "{'type':'create','opponent':'computer'}", "state");
        peer_ask(peer, "{'type':'resign'}", "state reason=resign");
    }
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
}

TEST(a_move_sent_to_a_stopped_server_counts_and_costs_nothing)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *x = rig_connect(rig), *o = rig_connect(rig);
    peer_ask(x, "{'type':'create','clock':{'initial_ms':2000}}", "state game=$G");
    peer_ask(o, "{'type':'join','game':'$G'}", "state");
    peer_expect(x, "state status=playing");
    kill(rig->server->pid, SIGSTOP);
    peer_say(x, "{'type':'move','row':1,'col':1}");
    poll(NULL, 0, 2500); /* the stall under test */
    kill(rig->server->pid, SIGCONT);
    assert_true(fields_number(peer_expect(x, "state status=playing ply=1"), "clock.X") > 0);
}

/* Such a server has no heartbeat to miss, so only the signal tells it of the freeze. However slow
 * the machine is, the clock may lose no more than the time outside the freeze. */
TEST(a_freeze_costs_a_slow_clock_nothing)
{
    enum { THREE_DAYS_MS = 259200000, FROZEN_MS = 1000, ROUNDING_MS = 2 };
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *x = rig_connect(rig), *o = rig_connect(rig), *watcher = rig_connect(rig);
    peer_ask(x, TEXT("{'type':'create','clock':{'initial_ms':%d}}", THREE_DAYS_MS),
             "state game=$G");
    const int64_t began = clock_ms();
    peer_ask(o, "{'type':'join','game':'$G'}", "state status=playing");
    rig_freeze(rig);
    poll(NULL, 0, FROZEN_MS);
    rig_thaw(rig);
    const int64_t left =
        fields_number(peer_ask(watcher, "{'type':'watch','game':'$G'}", "state"), "clock.X");
    assert_true(THREE_DAYS_MS - left <= clock_ms() - began - FROZEN_MS + ROUNDING_MS);
}

TEST(a_hangup_stops_the_server_in_good_order_unless_it_is_ignored)
{
    struct rig *rig = *state;
    rig_adopt_server(rig, rig_run(rig, "exec env --default-signal=HUP inarow-server --port 0"));
    struct peer *peer = rig_connect(rig);
    peer_ask(peer, "{'type':'ping'}", "pong");
    assert_int_equal(peer_finish(rig->server, SIGHUP), 0);
    peer_expect(peer, "notice code=shutdown");

    rig_adopt_server(rig, rig_run(rig, "exec nohup inarow-server --port 0"));
    kill(rig->server->pid, SIGHUP);
    peer = rig_connect(rig);
    peer_ask(peer, "{'type':'ping'}", "pong");
    peer_ask(peer, "{'type':'ping'}", "pong");
}

TEST(stopping_with_games_unsaved_says_so_and_fails)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    assert_int_equal(prlimit(rig->server->pid, RLIMIT_FSIZE, &(struct rlimit){0, 0}, NULL), 0);
    peer_ask(peer, "{'type':'create','opponent':'computer'}", "state");
    peer_expect(peer, "notice code=storage");
    assert_int_equal(peer_finish(rig->server, SIGTERM), 1);
    assert_contains(buffer_text(&rig->server->last), "stopped with games unsaved");
    peer_expect(peer, "notice code=shutdown message~cannot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_terminal_that_nobody_reads_stops_no_game),
        RIG_TEST(a_move_sent_to_a_stopped_server_counts_and_costs_nothing),
        RIG_TEST(a_freeze_costs_a_slow_clock_nothing),
        RIG_TEST(a_hangup_stops_the_server_in_good_order_unless_it_is_ignored),
        RIG_TEST(stopping_with_games_unsaved_says_so_and_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
