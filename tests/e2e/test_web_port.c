/* Which web port the server opens, and for whom. */
#include <netinet/in.h>
#include <signal.h>
#include <sys/socket.h>

#include "tests/support/http.h"

TEST(the_flag_takes_a_port_or_none)
{
    struct rig *rig = *state;
    rig_check(rig, "inarow-server --web-port 65536", 2, "it takes 0..65535, none");
    rig_check(rig, "INAROW_WEB_PORT=-1 inarow-server", 2, "INAROW_WEB_PORT cannot be \"-1\"");
    rig_serve(rig, "--web-port none --advertise games.example");
    peer_ask(rig_connect(rig), "{'type':'stats'}", "stats web=null");
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    assert_lacks(buffer_text(&rig->server->last), "web on");

    const int port = rig_reserve_port(rig);
    rig_serve(rig, TEXT("--web-port %d", port));
    assert_int_equal(web_port(rig), port);
    rig_check(rig, TEXT("inarow-server --db none --port 0 --web-port %d", port), 1,
              TEXT("port %d is in use. --web-port picks another", port));
    http_check(rig, "GET /", NULL, 200);
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    rig_serve(rig, TEXT("--web-port %d", port));
    assert_int_equal(web_port(rig), port);
}

TEST(a_busy_usual_port_does_not_stop_the_server)
{
    struct rig *rig = *state;
    /* If these calls fail then something else has the port, which does as well. SO_REUSEPORT lets
     * two runs of this test hold it together, so that neither depends on the other to keep it. */
    const int holder = rig_wrap(rig, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))->in;
    const struct sockaddr_in usual = {
        .sin_family = AF_INET, .sin_port = htons(3380), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    setsockopt(holder, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    setsockopt(holder, SOL_SOCKET, SO_REUSEPORT, &(int){1}, sizeof(int));
    if (bind(holder, (const struct sockaddr *)&usual, sizeof usual) == 0)
        listen(holder, 1);

    unsetenv("INAROW_WEB_PORT");
    rig_serve(rig, "");
    const int port = web_port(rig);
    peer_until(rig->server, TEXT("Port 3380 is in use, so the page is on port %d.\n", port));
    http_check(rig, "GET /", NULL, 200);
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);

    /* With any game port, the usual web port is not even tried. */
    rig_serve(rig, "--port 0");
    http_check(rig, "GET /", NULL, 200);
    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    assert_lacks(buffer_text(&rig->server->last), "in use");
}

TEST(a_reader_of_only_the_first_line_does_no_harm)
{
    struct rig *rig = *state;
    struct peer *pipeline =
        rig_run(rig, "{ inarow-server --port 0 --stop-at-eof --log-level error; "
                     "echo \"ended with $?\" >&2; } | "
                     "{ read -r first; exec <&-; echo \"$first\"; }");
    rig_adopt_server(rig, pipeline);
    peer_ask(rig_connect(rig), "{'type':'ping'}", "pong");
    peer_end_input(pipeline);
    peer_until(pipeline, "ended with 0");
    assert_int_equal(peer_finish(pipeline, 0), 0);
}

/* In a network of the test's own, where one address is the server's and another is far away. */
TEST(the_usual_port_admits_the_same_peers_and_gives_its_lan_address)
{
    static const char script[] =
        "ip link set lo up; ip address add 10.9.8.7/24 dev lo\n"
        "ip route add local 203.0.113.0/24 dev lo\n"
        "export no_proxy='*'; unset INAROW_PORT INAROW_WEB_PORT INAROW_BIND\n"
        "inarow-server --db none & server=$!\n"
        "web=http://10.9.8.7:3380\n"
        "until curl -so /dev/null $web; do sleep 0.1; done\n"
        "curl -si --interface 203.0.113.5 $web $web/events\n"
        "sed -n '/^curl -sN/,/^}$/p' protocol.md | sed 's/\"quit\"}/\"stats\"}\\n{\"type\":&/' "
        ">~/stats.sh\n"
        ". ~/stats.sh; kill $server; wait $server\n";
    struct rig *rig = *state;
    if (peer_finish(rig_run(rig, "unshare -rn true"), 0) != 0)
        skip();
    scratch_write(TEXT("%s/lan.sh", rig->home), script, sizeof script - 1);
    const char *said = rig_check(rig, "unshare -rn sh ~/lan.sh", 0, ":3333\nweb on ");
    assert_contains(said, "HTTP/1.1 403");
    assert_contains(said, "data: {\"type\":\"error\",\"id\":null,\"code\":\"not_allowed\"");
    assert_contains(said, "\"address\":\"10.9.8.7:3333\",\"web\":\"http://10.9.8.7:3380/\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_flag_takes_a_port_or_none),
        RIG_TEST(a_busy_usual_port_does_not_stop_the_server),
        RIG_TEST(a_reader_of_only_the_first_line_does_no_harm),
        RIG_TEST(the_usual_port_admits_the_same_peers_and_gives_its_lan_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
