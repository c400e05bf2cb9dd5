/* Two machines on a cable, made of two network namespaces. Nothing here touches a real interface;
 * where namespaces are not allowed, the tests are skipped. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "common/protocol/discovery.h"
#include "tests/support/terminal.h"

struct lan {
    struct rig *rig;
    int host, guest; /* the namespaces */
};

static int new_namespace(void)
{
    return unshare(CLONE_NEWNET) == 0 ? open("/proc/self/ns/net", O_RDONLY | O_CLOEXEC) : -1;
}

/* What is started from now on runs on this machine. */
static struct rig *on(const struct lan *lan, int machine)
{
    assert_int_equal(setns(machine, CLONE_NEWNET), 0);
    return lan->rig;
}

/* The guest also has an address that is public, and in no subnet of the host's. */
static struct lan lay_cable(struct rig *rig)
{
    const int guest = new_namespace(), host = new_namespace();
    const struct lan lan = {rig, host, guest};
    if (host < 0 || guest < 0) {
        CHECK(getenv("TEST_NO_SKIP") == NULL, "cannot make a network namespace");
        skip();
    }
    unsetenv("INAROW_BIND");
    unsetenv("INAROW_PORT");
    rig_check(on(&lan, host),
              TEXT("ip link set lo up && ip link add lan type veth peer name lan netns "
                   "/proc/%d/fd/%d && ip addr add 192.0.2.1/24 dev lan &&"
                   " ip addr add fd00::1/64 dev lan nodad && ip link set lan up && ip route add "
                   "203.0.113.0/24 dev lan",
                   getpid(), guest),
              0, "");
    rig_check(on(&lan, guest),
              "ip link set lo up && ip addr add 192.0.2.2/24 dev lan && ip addr add 203.0.113.2/32 "
              "dev lan &&"
              " ip addr add fd00::2/64 dev lan nodad && ip link set lan up",
              0, "");
    return lan;
}

TEST(one_command_each_and_the_game_outlives_a_cut_cable)
{
    const struct lan lan = lay_cable(*state);
    struct peer *host = rig_run(on(&lan, lan.host), "exec inarow --host");
    peer_until(host, "Quitting stops it");
    peer_until(host, "inarow 192.0.2.1   (or: nc 192.0.2.1 3333)");
    struct peer *guest = rig_run(on(&lan, lan.guest), "exec inarow --lan");
    peer_until(guest, "at 192.0.2.1:3333. Games waiting: 1.");
    peer_until(host, "Your move");
    peer_say(host, "2 2");
    peer_until(guest, "Your move");

    /* The guest is frozen, as with a closed lid, so only the server's probes can notice. */
    kill(guest->pid, SIGSTOP);
    rig_check(lan.rig, "ip link set lan down", 0, "");
    lan.rig->patience_ms = 60000;
    peer_until(host, "is cut off");
    rig_check(lan.rig, "ip link set lan up", 0, "");
    peer_say(guest, "1 1");
    kill(guest->pid, SIGCONT);
    peer_until(guest, "Connected again.");
    peer_until(host, "is back.");
    peer_until(host, "plays 1 1.");
}

TEST(hosting_from_a_private_server_moves_to_the_lan_and_the_guest_can_choose)
{
    const struct lan lan = lay_cable(*state);
    struct peer *first = rig_run(on(&lan, lan.host), "exec inarow");
    peer_say(first, "2");
    peer_until(first, "a private one");
    peer_until(first, "nc 192.0.2.1 3333");
    struct peer *second = rig_run(lan.rig, "exec inarow --host gomoku");
    peer_until(second, "Using the server on this machine");
    peer_until(second, "Waiting for an opponent");
    rig_check(on(&lan, lan.guest), "printf '4\\n7\\n2\\n' | inarow", 0,
              "15x15, 5 in a row wins. You are #");
}

TEST(friends_who_both_start_again_are_offered_their_game_and_a_third_can_watch)
{
    const struct lan lan = lay_cable(*state);
    const char *hosting = "inarow --plain --host",
               *joining = "HOME=$HOME/guest inarow --plain --lan";
    struct terminal host = terminal_run(on(&lan, lan.host), hosting);
    peer_until(host.user, "Waiting for an opponent> ");
    struct terminal guest = terminal_run(on(&lan, lan.guest), joining);
    peer_until(host.user, "Your move (row col)> ");
    peer_say(host.user, "2 2");
    peer_until(guest.user, "Your move (row col)> ");
    terminal_interrupt(guest);
    terminal_interrupt(host);

    host = terminal_run(on(&lan, lan.host), hosting);
    peer_until(host.user, "Your games");
    peer_say(host.user, "1");
    peer_until(host.user, "[*]");
    /* The friend's key finds the seat, although the host now has another address. */
    rig_check(lan.rig, "ip addr del 192.0.2.1/24 dev lan && ip addr add 192.0.2.9/24 dev lan", 0,
              "");
    guest = terminal_run(on(&lan, lan.guest), joining);
    peer_until(guest.user, "Connected to 192.0.2.9");
    peer_say(guest.user, "1 1");
    peer_until(host.user, "plays 1 1.");

    assert_lacks(rig_check(lan.rig, "inarow --lan", 0, "1. play the computer"), "1. watch");
    struct terminal third = terminal_run(lan.rig, "HOME=$HOME/third inarow --plain --lan");
    peer_until(third.user, "1. watch");
    peer_say(third.user, "1");
    peer_until(third.user, "You are watching");

    /* Whoever says no gets what the flag asks for. */
    terminal_interrupt(guest);
    terminal_interrupt(host);
    host = terminal_run(on(&lan, lan.host), hosting);
    peer_say(host.user, "no");
    peer_until(host.user, "Waiting for an opponent> ");
    guest = terminal_run(on(&lan, lan.guest), joining);
    peer_until(guest.user, "2. join");
    peer_say(guest.user, "2");
    peer_until(host.user, "Your move (row col)> ");
}

TEST(a_host_whose_kept_game_is_gone_gets_a_new_one)
{
    const struct lan lan = lay_cable(*state);
    rig_check(
        on(&lan, lan.host),
        "mkdir ~/inarow && echo @hosted K7QF2M y2z3-ufwk-g6jr-b49z-tm9h-8qxe >~/inarow/seat-a", 0,
        "");
    struct terminal host = terminal_run(lan.rig, "XDG_STATE_HOME=$HOME inarow --plain --host");
    peer_until(host.user, "Waiting for an opponent> ");
}

TEST(a_search_that_finds_the_clients_own_server_knows_it)
{
    const struct lan lan = lay_cable(*state);
    /* With no store, only a server known to be its own is said to take the game with it. */
    rig_check(on(&lan, lan.host), "printf 'leave\\nlan\\nplay\\n' | HOME= inarow --host", 0,
              "the game ends with it");
}

TEST(the_server_offers_its_real_addresses_and_admits_only_those_near)
{
    const struct lan lan = lay_cable(*state);
    struct rig *rig = on(&lan, lan.host);
    rig_adopt_server(rig, rig_run(rig, "exec inarow-server"));
    assert_contains(peer_until(rig->server, "inarow 192.0.2.1\n"), "nc 192.0.2.1 3333");
    peer_until(rig_run(rig, "exec inarow-server --port 4000 --public --db none --in-container"),
               "This is a container");
    on(&lan, lan.guest);
    rig_check(rig, "inarow --ping fd00::1 && inarow --ping 192.0.2.1", 0, "answers");
    assert_contains(rig_check(rig, "nc -s 203.0.113.2 192.0.2.1 3333", 0, "not_allowed"),
                    "--public");
    assert_lacks(
        rig_check(rig, "printf 'host\\nquit\\n' | nc -s 203.0.113.2 192.0.2.1 4000", 0, "code is"),
        "192.0.2.1");
}

TEST(a_server_on_loopback_or_with_no_discovery_is_not_found)
{
    const struct lan lan = lay_cable(*state);
    rig_serve(on(&lan, lan.host), "");
    peer_until(rig_run(lan.rig, "exec inarow-server --no-discovery --db none"), "listening");
    rig_check(on(&lan, lan.guest), "inarow --lan", 1, "firewall");
}

/* A machine with no network yet. `plug NAME ADDRESS` in a command of lay() gives it one. */
static struct rig *new_laptop(struct rig *rig)
{
    lay_cable(rig);
    assert_int_equal(unshare(CLONE_NEWNET), 0);
    rig_check(rig, "ip link set lo up", 0, "");
    return rig;
}

static void lay(struct rig *rig, const char *commands)
{
    rig_check(rig,
              TEXT("set -e; plug() { ip link add $1 type veth peer name far-$1; ip addr add $2 dev "
                   "$1; ip link set $1 up; ip link set far-$1 up; "
                   "until ip link show $1 | grep -q 'state UP'; do sleep 0.02; done; }; %s",
                   commands),
              0, "");
}

#define ROUTER "; ip route add default via 192.0.2.254 metric 600"

TEST(the_link_has_the_address_that_a_friend_on_the_wifi_can_reach)
{
    /* In each of these the right address is 192.0.2.1, and a wrong one comes before it. */
    static const char *const laptops[] = {
        "plug vboxnet0 10.1.0.1/24; plug en0 192.0.2.1/24",
        "plug wg0 10.1.0.1/24; plug tailscale0 100.64.0.1/32; plug en0 192.0.2.1/24",
        "plug eth0 169.254.7.7/16; plug en0 192.0.2.1/24",
        "plug eth0 10.1.0.1/24; ip link set far-eth0 down; "
        "while ip link show eth0 | grep -q 'state UP'; do sleep 0.02; done; plug en0 192.0.2.1/24",
        "plug eth0 10.1.0.1/24; plug en0 192.0.2.1/24" ROUTER,
        /* A VPN has the default route, and reaches its own server by the Wi-Fi. */
        "plug tap0 10.1.0.1/24; ip route add default via 10.1.0.254; plug eth0 10.2.0.1/24; "
        "plug en0 192.0.2.1/24; ip route add 203.0.113.9 via 192.0.2.254",
        /* The laptop is the hotspot. */
        "plug eth0 10.1.0.1/24; ip route add default via 10.1.0.254; plug wlan0 192.0.2.1/24",
        /* A tunnel of any name cannot broadcast, and neither can the loopback interface. */
        "ip addr add 10.1.0.1/32 dev lo; ip route add default dev lo; plug en0 192.0.2.1/24",
    };
    for (size_t i = 0; i < COUNT_OF(laptops); i++) {
        struct rig *rig = new_laptop(*state);
        lay(rig, laptops[i]);
        rig_check(rig, "HOME= inarow --host </dev/null", 0, "browser: http://192.0.2.1:");
    }
}

TEST(the_link_follows_a_change_of_network)
{
    struct rig *rig = new_laptop(*state);
    struct peer *server = rig_run(rig, "exec inarow-server --port 4000 --web-port 4080");
    peer_until(server, "On this machine");
    struct peer *hosts[] = {
        rig_run(rig, "exec inarow --host"),
        terminal_run(rig, "HOME=$HOME/teacher inarow --plain --host tournament").user,
        rig_run(rig, "(echo host; cat) | inarow localhost:4000")};
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        peer_until(hosts[i], "join ");
    struct peer *screen = terminal_run(rig, "HOME=$HOME/screen inarow --host").user;
    peer_until(screen, "code is");

    lay(rig, "plug wlan0 192.0.2.1/24");
    peer_until(server, "inarow 192.0.2.1:4000 or open http://192.0.2.1:4080/\n");
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        peer_until(hosts[i], "browser: http://192.0.2.1:");
    peer_until(screen, "192.0.2.1:");

    lay(rig, "ip addr flush dev wlan0; ip addr add 10.7.7.7/24 dev wlan0");
    peer_until(server, "http://10.7.7.7:4080/\n");
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        peer_until(hosts[i], "browser: http://10.7.7.7:");
    peer_until(screen, "10.7.7.7:");
}

/* To the client, an account is a home folder. */
TEST(a_temporary_server_is_used_by_its_owners_windows_and_by_no_other_account)
{
    const struct lan lan = lay_cable(*state);
    struct peer *student = rig_run(on(&lan, lan.host), "HOME=~/student exec inarow --host 5");
    peer_until(student, "nc 192.0.2.1 3333");
    rig_check(lan.rig, "inarow </dev/null", 0, "a private one");
    struct peer *teacher = rig_run(lan.rig, "exec inarow --host 7");
    peer_until(teacher, "A server is started");
    assert_lacks(peer_until(teacher, "(or: nc"), "inarow 192.0.2.1 ");
    peer_until(teacher, "Waiting for an opponent> ");
    assert_lacks(rig_check(lan.rig, "echo list | inarow", 0, "7x7"), "5x5");
    assert_lacks(rig_check(lan.rig, "echo list | inarow localhost", 0, "5x5"), "7x7");
}

TEST(a_lost_server_is_not_replaced_by_another_accounts)
{
    const struct lan lan = lay_cable(*state);
    struct peer *server = rig_run(on(&lan, lan.host), "exec inarow-server");
    peer_until(server, "listening");
    struct peer *teacher = rig_run(lan.rig, "INAROW_PATIENCE_MS=4000 exec inarow");
    peer_until(teacher, "Choose");
    kill(teacher->pid, SIGSTOP);
    peer_finish(server, SIGTERM);
    peer_until(rig_run(lan.rig, "HOME=~/student exec inarow --host"), "nc 192.0.2.1 3333");
    kill(teacher->pid, SIGCONT);
    assert_lacks(peer_until(teacher, "did not come back"), "Connected again");
}

TEST(only_its_owner_sees_what_a_laptop_hosted_before)
{
    const struct lan lan = lay_cable(*state);
    rig_check(on(&lan, lan.host),
              "printf 'leave\\nname Pupil\\nplay 25 3 seed 1\\n1 1\\n1 2\\n1 3\\n' | inarow --host",
              0, "You win");
    struct peer *owner = rig_run(lan.rig, "exec inarow --host");
    peer_say(owner, "history");
    peer_until(owner, "Pupil");
    rig_check(lan.rig, "echo history | inarow", 0, "Pupil");
    const char *pry = "printf 'history\\nlist\\nquit\\n' | nc";
    assert_lacks(rig_check(lan.rig, TEXT("%s localhost 3333", pry), 0, "Goodbye"), "Pupil");
    assert_lacks(rig_check(on(&lan, lan.guest), TEXT("%s 192.0.2.1 3333", pry), 0, "Goodbye"),
                 "Pupil");
}

static int query_from(const char *source, size_t size)
{
    char query[DISCOVERY_BYTES];
    const struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr = {inet_addr(source)}};
    const struct sockaddr_in to = {
        .sin_family = AF_INET, .sin_port = htons(3333), .sin_addr = {inet_addr("192.0.2.1")}};
    const int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    discovery_query(query);
    assert_int_equal(bind(fd, (const struct sockaddr *)&from, sizeof from), 0);
    assert_int_equal(sendto(fd, query, size, 0, (const struct sockaddr *)&to, sizeof to), size);
    return fd;
}

TEST(only_a_padded_query_from_its_own_subnet_is_answered)
{
    const struct lan lan = lay_cable(*state);
    rig_adopt_server(lan.rig,
                     rig_run(on(&lan, lan.host), "exec inarow-server --bind 192.0.2.1 --public"));
    rig_check(on(&lan, lan.guest), "nc -z -s 203.0.113.2 192.0.2.1 3333", 0, "");
    /* They are taken in order, so the answer to the last shows that the others got none. */
    struct pollfd queries[] = {{query_from("203.0.113.2", DISCOVERY_BYTES), POLLIN, 0},
                               {query_from("192.0.2.2", 20), POLLIN, 0},
                               {query_from("192.0.2.2", DISCOVERY_BYTES), POLLIN, 0}};
    assert_int_equal(poll(&queries[2], 1, lan.rig->patience_ms), 1);
    assert_int_equal(poll(queries, 2, 0), 0);
    for (size_t i = 0; i < COUNT_OF(queries); i++)
        close(queries[i].fd);
}

/* An ordinary user may make networks inside a user namespace, on most systems. */
static void become_root_if_allowed(void)
{
    const char *const files[][2] = {{"/proc/self/setgroups", "deny"},
                                    {"/proc/self/uid_map", TEXT("0 %u 1", getuid())},
                                    {"/proc/self/gid_map", TEXT("0 %u 1", getgid())}};
    if (getuid() == 0 || unshare(CLONE_NEWUSER) != 0)
        return;
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const int fd = open(files[i][0], O_WRONLY | O_CLOEXEC);
        dprintf(fd, "%s", files[i][1]);
        close(fd);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(one_command_each_and_the_game_outlives_a_cut_cable),
        RIG_TEST(hosting_from_a_private_server_moves_to_the_lan_and_the_guest_can_choose),
        RIG_TEST(friends_who_both_start_again_are_offered_their_game_and_a_third_can_watch),
        RIG_TEST(a_host_whose_kept_game_is_gone_gets_a_new_one),
        RIG_TEST(a_search_that_finds_the_clients_own_server_knows_it),
        RIG_TEST(the_server_offers_its_real_addresses_and_admits_only_those_near),
        RIG_TEST(a_server_on_loopback_or_with_no_discovery_is_not_found),
        RIG_TEST(the_link_has_the_address_that_a_friend_on_the_wifi_can_reach),
        RIG_TEST(the_link_follows_a_change_of_network),
        RIG_TEST(a_temporary_server_is_used_by_its_owners_windows_and_by_no_other_account),
        RIG_TEST(a_lost_server_is_not_replaced_by_another_accounts),
        RIG_TEST(only_its_owner_sees_what_a_laptop_hosted_before),
        RIG_TEST(only_a_padded_query_from_its_own_subnet_is_answered),
    };
    become_root_if_allowed();
    setenv("PATH", "/usr/sbin:/usr/bin:/sbin:/bin", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
