/* What lets the programs be built and run beyond Debian. */
#include <stdlib.h>

#include "tests/support/rig.h"

/* `make poll-test` would prove nothing if its choice did not reach the server. */
TEST(the_server_runs_on_poll_exactly_when_asked_to)
{
    const bool asked = getenv("EVENT_NOEPOLL") != NULL;
    const char *said =
        rig_check(*state, ": | EVENT_SHOW_METHOD=1 inarow-server --port 0 --db none --stop-at-eof",
                  0, "libevent using: ");
    assert_int_equal(strstr(said, "libevent using: poll") != NULL, asked);
}

TEST(the_server_is_found_beside_a_client_that_was_started_through_a_link)
{
    rig_check(*state,
              "ln -s \"$(realpath \"$(command -v inarow)\")\" ~/link && "
              "printf 'play 25 3 seed 1\\n1 1\\n1 2\\n1 3\\n' | PATH=/nowhere ~/link",
              0, "You win");
}

/* Runs packages.sh on a pretended system, which has a compiler, the given package manager, and of
 * the libraries only SQLite. A manager that is asked to install anything says "installing". */
static void check_advice(struct rig *rig, const char *manager, const char *job, const char *advice)
{
    const char *said = rig_check(
        rig,
        TEXT("rm -rf ~/bin && mkdir ~/bin && "
             "for tool in awk cat id uname; do ln -s \"$(command -v $tool)\" ~/bin; done; "
             "fake() { printf '#!/bin/sh\\n%%s\\n' \"$2\" >~/bin/$1; chmod +x ~/bin/$1; }; "
             "fake cc true; fake pkg-config 'test $2 = sqlite3'; fake %s 'echo installing'; "
             "CC=cc PATH=~/bin /bin/sh common/packages.sh %s",
             manager, job),
        1, advice);
    assert_null(strstr(said, "installing"));
}

TEST(each_package_manager_gets_its_own_command)
{
    check_advice(*state, "apt-get", "check build",
                 "apt-get install libevent-dev libcjson-dev libsodium-dev libutf8proc-dev "
                 "libqrencode-dev libncurses-dev\n");
    check_advice(*state, "brew", "install build",
                 "  brew install libevent cjson libsodium utf8proc qrencode ncurses\n");
    check_advice(*state, "pkg", "install build",
                 "pkg install libevent libcjson libsodium utf8proc libqrencode ncurses\n");
    check_advice(*state, "dnf", "install build",
                 "dnf install libevent-devel cjson-devel libsodium-devel utf8proc-devel "
                 "qrencode-devel ncurses-devel\n");
    check_advice(*state, "pacman", "install build",
                 "pacman -S --needed libevent cjson libsodium libutf8proc qrencode ncurses\n");
    check_advice(
        *state, "apk", "install build",
        "apk add libevent-dev cjson-dev libsodium-dev utf8proc-dev libqrencode-dev ncurses-dev\n");
    check_advice(*state, "unknown", "install build", "(the names are Debian's): libevent-dev ");
}

/* The real pkg-config looks at a pretended Mac, whose own ncurses is 6.0 and lacks alloc_pair. */
TEST(a_library_that_is_too_old_is_asked_for)
{
    static const char check[] = "CC=cc PATH=~/bin PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=~/pc /bin/sh "
                                "common/packages.sh check build";
    rig_check(
        *state,
        "mkdir -p ~/bin ~/pc ~/brew/opt/ncurses/lib/pkgconfig && "
        "for tool in awk cat id uname pkg-config; do ln -s \"$(command -v $tool)\" ~/bin; done; "
        "printf '#!/bin/sh\\necho ~/brew\\n' | tee ~/bin/cc >~/bin/brew; "
        "chmod +x ~/bin/cc ~/bin/brew; "
        "for name in libevent_core libcjson sqlite3 libsodium libutf8proc libqrencode ncursesw; do "
        "printf 'Name: x\\nDescription: x\\nVersion: 6.0.20150808\\n' >~/pc/$name.pc; done",
        0, "");
    rig_check(*state, check, 1, "  brew install ncurses\n");
    rig_check(*state,
              TEXT("sed s/6.0/6.1/ ~/pc/ncursesw.pc >~/brew/opt/ncurses/lib/pkgconfig/ncursesw.pc "
                   "&& %s",
                   check),
              0, "");
}

TEST(each_job_adds_its_own_packages)
{
    check_advice(*state, "apt-get", "check build bench",
                 "ncurses-dev libcmocka-dev valgrind strace\n");
    check_advice(*state, "brew", "check build test", "ncurses cmocka tmux sqlite python\n");
    check_advice(
        *state, "apt-get", "check node browser chromium",
        "apt-get install nodejs npm zbar-tools xvfb webkit2gtk-driver chromium-headless-shell\n");
    check_advice(*state, "brew", "check node", "brew install node\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_server_runs_on_poll_exactly_when_asked_to),
        RIG_TEST(the_server_is_found_beside_a_client_that_was_started_through_a_link),
        RIG_TEST(each_package_manager_gets_its_own_command),
        RIG_TEST(a_library_that_is_too_old_is_asked_for),
        RIG_TEST(each_job_adds_its_own_packages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
