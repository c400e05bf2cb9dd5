/* Everything that a peer can make the web port hold has a bound. */
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/support/http.h"

#define PING "{\"type\":\"ping\"}\n"

static struct buffer repeated(const char *text, int count)
{
    struct buffer all = {0};
    for (int i = 0; i < count; i++)
        buffer_add_text(&all, text);
    return all;
}

static bool has_spoken_or_closed(const struct peer *peer, int wait_ms)
{
    return poll(&(struct pollfd){peer->out, POLLIN, 0}, 1, wait_ms) == 1;
}

/* Both flags are 1, which allows one session and fourteen connections. */
static void check_limit(struct rig *rig, const char *flag)
{
    rig_serve(rig, TEXT("%s 1", flag));
    struct peer *terminal = rig_connect(rig), *events = http_events(rig);
    event_expect(events, TEXT("error code=server_full message~%s", flag));
    assert_string_equal(peer_rest(events), "");
    peer_close(events);
    peer_ask(terminal, "{'type':'quit'}", "bye");
    peer_rest(terminal);

    const struct tab tab = tab_open(rig);
    peer_expect(rig_dial(rig), "error code=server_full");
    /* Each is served and has begun its next request, so none of them can be closed to make room. */
    static const char requests[] = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\nGET";
    for (int i = 2; i < 14; i++) {
        struct peer *peer = http_dial(rig);
        peer_write(peer, requests, sizeof requests - 1);
        assert_int_equal(http_read(peer).status, 200);
    }
    assert_contains(http_check(rig, "GET /", NULL, 503).body, flag);
    event_expect(http_events(rig), "error code=server_full message~14");
    tab_ask(&tab, "{'type':'ping'}", "pong");
    peer_end_input(tab.posts);
    peer_rest(tab.posts);
    http_check(rig, "GET /", NULL, 200);
}

TEST(connections_are_limited_in_all)
{
    check_limit(*state, "--max-connections");
}

TEST(connections_are_limited_for_one_address)
{
    check_limit(*state, "--max-per-address");
}

/* A browser keeps six connections open once it has loaded the page, and one is its stream. */
TEST(resting_connections_make_room_for_all_the_pages_of_an_address)
{
    struct rig *rig = *state;
    rig_adopt_server(rig, rig_run(rig, "ulimit -n 256; exec inarow-server --bind 127.0.0.1 "
                                       "--port 0 --max-per-address 30"));
    rig->patience_ms = 20000; /* less than the time between requests */
    struct peer *first = http_dial(rig);
    http_send(first, "GET /", NULL, "");
    assert_int_equal(http_read(first).status, 200);
    struct tab tabs[30];
    for (size_t page = 0; page < COUNT_OF(tabs); page++) {
        for (int i = 0; i < 4; i++)
            http_check(rig, "GET /", NULL, 200);
        tabs[page] = tab_open(rig);
        tab_ask(&tabs[page], "{'type':'ping'}", "pong");
    }
    assert_string_equal(peer_rest(first), "");
    event_expect(http_events(rig), "error code=server_full message~30");
    tabs[0].posts = http_dial(rig);
    tab_ask(&tabs[0], "{'type':'stats'}", "stats connections=30");
}

TEST(one_address_cannot_fill_the_port)
{
    struct rig *rig = *state;
    rig_adopt_server(rig,
                     rig_run(rig, "ulimit -n 1024; exec inarow-server --bind 127.0.0.1 --port 0"));
    for (int i = 0; i < 500; i++)
        http_dial(rig);
    for (int i = 0; i < 10; i++) {
        struct peer *other = rig_dial_from(rig, 2, web_port(rig));
        http_send(other, "GET /events", NULL, "");
        assert_int_equal(http_read(other).status, 200);
        event_expect(other, "stream");
    }
}

TEST(answers_are_whole_after_a_half_close)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const size_t size = strlen(http_check(rig, "GET /", NULL, 200).body);
    struct peer *peer = http_dial(rig);
    rig_freeze(rig);
    for (int i = 0; i < 20; i++)
        http_send(peer, "GET /", NULL, "");
    peer_end_input(peer);
    rig_thaw(rig);
    for (int i = 0; i < 20; i++)
        assert_int_equal(strlen(http_read(peer).body), size);
    assert_string_equal(peer_rest(peer), "");
}

TEST(the_machine_is_known_only_under_suffixes_that_nobody_can_register)
{
    static const char *const own[] = {".lan", ".LAN.",     ".home.arpa",   ".local.",
                                      ".",    ".internal", ".localdomain", ".home"};
    static const char *const foreign[] = {".lan.example", ".arpa",    ".home.example",
                                          "x.lan",        ".local..", ".x.local"};
    struct rig *rig = *state;
    char machine[256] = "";
    gethostname(machine, sizeof machine - 1);
    machine[strcspn(machine, ".")] = '\0';
    rig_serve(rig, "");
    for (size_t i = 0; i < COUNT_OF(own); i++)
        http_check(rig, "GET /", TEXT("Host: %s%s:3380\r\n", machine, own[i]), 200);
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        http_check(rig, "GET /", TEXT("Host: %s%s:3380\r\n", machine, foreign[i]), 403);
    http_check(rig, "GET /", "Host: .\r\n", 403);
}

TEST(idle_browsers_leave_descriptors_for_the_game_port)
{
    struct rig *rig = *state;
    rig_adopt_server(rig, rig_run(rig, "ulimit -n 128; exec inarow-server --port 0"));
    web_port(rig);
    /* They all arrive at once, which is when libevent would take the most. */
    rig_freeze(rig);
    struct peer *last = NULL;
    for (int i = 0; i < 300; i++)
        last = http_dial(rig);
    rig_thaw(rig);
    assert_string_equal(peer_rest(last), "");
    for (int i = 0; i < 40; i++)
        peer_ask(rig_connect(rig), "{'type':'ping'}", "pong");
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    assert_lacks(buffer_text(&rig->server->last), "descriptors");
}

TEST(with_no_descriptor_left_a_browser_waits_and_is_then_served)
{
    struct rig *rig = *state;
    rig_adopt_server(rig, rig_run(rig, "ulimit -n 64; exec inarow-server --port 0"));
    web_port(rig);
    struct peer *terminals[64];
    for (size_t i = 0; i < COUNT_OF(terminals); i++)
        terminals[i] = rig_dial(rig);
    peer_until(rig->server, "out of file descriptors");
    struct peer *browser = http_dial(rig);
    http_send(browser, "GET /", NULL, "");
    assert_false(has_spoken_or_closed(browser, 300));
    for (size_t i = 0; i < COUNT_OF(terminals); i++)
        peer_close(terminals[i]);
    assert_int_equal(http_read(browser).status, 200);
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    assert_lacks(buffer_text(&rig->server->last), "[warn]"); /* libevent's own complaint */
}

TEST(the_head_the_body_and_each_line_are_bounded)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const struct tab tab = tab_open(rig);
    struct buffer text = repeated("a", 32 * 1024);
    tab_ask(&tab, text.data, "error code=line_too_long");
    tab_ask(&tab, "{'type':'ping'}", "pong");
    buffer_add_text(&text, "a");
    assert_int_equal(tab_post(&tab, text.data), 413);
    buffer_free(&text);

    text = repeated("Cookie: 012345678901234567890123456789\r\n", 500);
    http_check(rig, "GET /", text.data, 400);
    buffer_free(&text);
}

/* libevent by itself would gather this for ever. */
TEST(a_chunk_size_without_end_is_cut_off)
{
    static const char head[] =
        "POST /requests HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n";
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig->patience_ms = 5000; /* less than the time for a request */
    struct peer *peer = http_dial(rig);
    struct buffer zeros = repeated("0", 50 * 1024);
    peer_write(peer, head, sizeof head - 1);
    peer_write(peer, zeros.data, zeros.size);
    buffer_free(&zeros);
    assert_string_equal(peer_rest(peer), "");
}

TEST(https_is_closed_at_once)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig->patience_ms = 5000; /* less than the time for a request */
    struct peer *peer = http_dial(rig);
    peer_write(peer, "\x16\x03\x01\x02", 4);
    assert_string_equal(peer_rest(peer), "");
}

static void drip_until_closed(struct rig *rig, const char *start)
{
    struct peer *peer = http_dial(rig);
    peer_write(peer, start, strlen(start));
    for (int i = 0; !has_spoken_or_closed(peer, 100); i++) {
        assert_true(i < 200);
        send(peer->in, "a", 1, 0);
    }
    assert_string_equal(peer_rest(peer), "");
}

TEST(silence_dripping_and_an_unused_stream_all_run_out_of_time)
{
    struct rig *rig = *state;
    rig_serve(rig, "--first-line 1");
    struct tab used = tab_open(rig);
    tab_ask(&used, "{'type':'ping'}", "pong");
    const struct tab unused = tab_open(rig);
    drip_until_closed(rig, "GET / HTTP/1.1\r\nHost: localhost\r\nCookie: ");
    drip_until_closed(rig, "POST /requests HTTP/1.1\r\nContent-Length: 999\r\n\r\n");
    assert_string_equal(peer_rest(unused.events), "");
    assert_string_equal(peer_rest(unused.posts), "");
    assert_string_equal(peer_rest(used.posts), "");
    used.posts = http_dial(rig);
    tab_ask(&used, "{'type':'stats'}", "stats connections=1");
}

TEST(lines_wait_for_the_computer_only_up_to_a_bound)
{
    struct rig *rig = *state;
    rig_serve(rig, "--max-think-ms 3600000");
    const struct tab tab = tab_open(rig);
    tab_ask(&tab,
            "{'type':'create','opponent':'computer','level':'hard','rows':25,'k':7,"
            "'moves':[[13,13]],'think_ms':3600000}\n{'type':'move','row':1,'col':1}",
            "state ply=1");
    struct buffer pings = repeated(PING, 2000);
    assert_int_equal(tab_post(&tab, pings.data), 204);
    assert_int_equal(tab_post(&tab, pings.data), 204);
    assert_int_equal(tab_post(&tab, pings.data), 429);
    buffer_free(&pings);
    peer_ask(rig_connect(rig), "{'type':'ping'}", "pong");
}

/* The two arrive in one turn. If the POST were served whole, all its games would exist by then. */
TEST(a_post_of_many_lines_gets_only_its_share_of_a_turn)
{
    struct rig *rig = *state;
    rig_serve(rig, "--db none");
    const struct tab tab = tab_open(rig);
    struct peer *other = rig_connect(rig);
    struct buffer lines = repeated(PING, 200);
    buffer_add_text(&lines, "{\"type\":\"create\"}");
    rig_freeze(rig);
    tab_send(&tab, lines.data);
    peer_say(other, "{'type':'stats'}");
    rig_thaw(rig);
    buffer_free(&lines);
    peer_expect(other, "stats games=0");
    for (int i = 0; i < 200; i++)
        event_expect(tab.events, "pong");
    event_expect(tab.events, "state status=waiting");
}

TEST(of_a_crowd_of_browsers_only_the_one_that_stops_reading_is_dropped)
{
    enum { CROWD = 40 }; /* more than are told in one share of a turn */
    struct rig *rig = *state;
    rig_serve(rig, "--db none");
    struct peer *player = rig_connect(rig), *readers[CROWD];
    peer_ask(player, "{'type':'create','opponent':'computer','rows':25}", "state game=$G");
    for (int i = 0; i <= CROWD; i++) {
        const struct tab tab = tab_open(rig);
        tab_ask(&tab, "{'type':'watch','game':'$G'}", "state");
        if (i < CROWD)
            readers[i] = tab.events;
    }
    struct peer *counter = rig_connect(rig);
    for (int round = 0;
         fields_number(peer_ask(counter, "{'type':'stats'}", "stats"), "connections") == CROWD + 3;
         round++) {
        assert_true(round < 5000);
        peer_say(player, "{'type':'move','row':1,'col':1}\n{'type':'undo'}");
        peer_until(player, "\"ply\":0");
        for (int i = 0; i < CROWD; i++)
            peer_until(readers[i], "\"ply\":0");
    }
    peer_ask(counter, "{'type':'stats'}", TEXT("stats connections=%d", CROWD + 2));
}

TEST(every_page_of_an_address_gets_its_qr_code_but_more_come_only_so_fast)
{
    struct rig *rig = *state;
    rig_serve(rig, "--advertise games.example");
    /* Each is asked for on a connection of its own, which must not bring a new allowance. */
    for (int made = 0;; made++) {
        assert_true(made < 2000);
        struct peer *peer = http_dial(rig);
        http_send(peer, "GET /K7QF2M.svg", "Host: localhost\r\nConnection: close\r\n", "");
        const struct http_answer answer = http_read(peer);
        if (answer.status != 200) {
            assert_contains(answer.body, "too many");
            assert_true(made >= 256);
            break;
        }
        peer_rest(peer);
        peer_close(peer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(connections_are_limited_in_all),
        RIG_TEST(connections_are_limited_for_one_address),
        RIG_TEST(resting_connections_make_room_for_all_the_pages_of_an_address),
        RIG_TEST(one_address_cannot_fill_the_port),
        RIG_TEST(answers_are_whole_after_a_half_close),
        RIG_TEST(the_machine_is_known_only_under_suffixes_that_nobody_can_register),
        RIG_TEST(idle_browsers_leave_descriptors_for_the_game_port),
        RIG_TEST(with_no_descriptor_left_a_browser_waits_and_is_then_served),
        RIG_TEST(the_head_the_body_and_each_line_are_bounded),
        RIG_TEST(a_chunk_size_without_end_is_cut_off),
        RIG_TEST(https_is_closed_at_once),
        RIG_TEST(silence_dripping_and_an_unused_stream_all_run_out_of_time),
        RIG_TEST(lines_wait_for_the_computer_only_up_to_a_bound),
        RIG_TEST(a_post_of_many_lines_gets_only_its_share_of_a_turn),
        RIG_TEST(of_a_crowd_of_browsers_only_the_one_that_stops_reading_is_dropped),
        RIG_TEST(every_page_of_an_address_gets_its_qr_code_but_more_come_only_so_fast),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
