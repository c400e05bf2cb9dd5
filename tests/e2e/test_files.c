/* Games leave and arrive as files: in nc, the client and over HTTP. */
#include <stdio.h>

#include "common/protocol/version.h"
#include "tests/support/http.h"

#define PLAY_A_GAME "name A]\\\\\\nplay gomoku seed 1\\nh8\\nresign\\n"

/* Pipes the lines, in which \n ends each, to a client in the home folder. Returns what it says. */
static const char *client(struct rig *rig, const char *lines, const char *wanted)
{
    return rig_check(rig, TEXT("cd && printf '%s' | inarow 127.0.0.1 %d", lines, rig->port), 0,
                     wanted);
}

TEST(the_client_saves_a_game_and_opens_it_again)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    client(rig, PLAY_A_GAME "save My Game.SGF\\n", "The game is saved in My Game.SGF.");
    const char *sgf = rig_check(rig, "cat ~/'My Game.SGF'", 0, "GM[4]");
    assert_contains(sgf, "PB[A\\]\\\\]PW[computer]DT[2");
    assert_contains(sgf, "RE[W+R]\n;B[hh];W[");
    static const char *const ways[] = {"My Game.SGF", "\"My Game.SGF\" renju", "~/My\\\\ Game.SGF"};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        client(rig, TEXT("load %s\\nback\\n", ways[i]), "A]\\ (*) plays 8 8 (h8).");
    client(rig, "load My Game.SGF\\nretry\\n", "the computer (level 3)");
    client(rig, "load My Game.SGF\\nsave copy.sgf\\n", "saved in copy.sgf");
    rig_check(rig, "cd && sed 's/GN.......]//' 'My Game.SGF' | cmp - copy.sgf", 0, "");
}

TEST(save_leaves_a_file_alone_and_trouble_with_one_is_named)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig_check(rig, "cd && echo mine > taken.sgf && : > empty.sgf && mkfifo pipe", 0, "");
    client(rig, "load h8\\nsave taken\\nyes\\n", "taken.sgf exists already");
    rig_check(rig, "cat ~/taken.sgf", 0, "mine\n");
    client(rig, "load h8\\nsave no/such\\n", "cannot be written: no such file");
    client(rig, "save x.sgf\\n", "not at a game");
    client(rig, "load b2.sgf\\n", "b2.sgf cannot be read: no such file");
    client(rig, "load empty.sgf\\n", "That file is empty.");
    client(rig, "load pipe\\n", "That file is empty.");
    client(rig, "load /dev/zero\\n", "over 1 MiB");
    client(rig, "load /\\n", "it is a folder");
}

TEST(nc_loads_moves_and_exports_but_touches_no_file)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *nc = rig_run(rig, "exec nc 127.0.0.1 %d", rig->port);
    static const char *const talk[][2] = {
        {"load /etc/passwd", "Here load takes moves"},
        {"load 8 8, 8 7, 8 9, 7 7, 8 10, 9 9, 8 11, 1 1, 8 12", "Black (*) wins"},
        {"save x.sgf", "Only the client"},
        {"export", "h8g8i8g7j8i9k8a1l8\r\n\r\n(;FF[4]GM[4]CA[UTF-8]AP[inarow:" INAROW_VERSION
                   "]SZ[15]RU[freestyle]RE[B+];B[hh]"},
        /* This threat is an open four, so a busy machine needs no time to find it. */
        {"load a1 h8 a15 i8 o1 j8 o15 k8 h1 l8", "White (#) wins"},
        {"review", "Move 8: White made the threat that decided the game."},
        {"载入 ｈ８ｉ９ 19x19 连珠", "19x19 renju"},
        {"load a1 b2 4x4 3", "4x4, 3 in a row"},
        {"export", "4x4, freestyle, 3 in a row: a1b2\r\n"},
        {"load 5x5, freestyle, 4 in a row: a1a2b1b2c1c2d1", "Black (*) wins"},
        {"load 15x15, renju, 5 in a row, swap2, 3 stones: h8i9j8g7 W+R", "White (#) wins"},
        {"export", "RU[renju]ON[swap2, 3 stones]RE[W+R]"},
        {"load 1.h8 2.i9 3.j8 4.swap 5.g7 6.resign", "After move 4 of 4"},
        {"load https://example.org/#/h8i9j8", "After move 3 of 3"},
        {"load 8 8， 7 7， 9 9", "After move 3 of 3"},
        {"", "After move 3 of 3"},
        {"export", ";B[hh];W[gg];B[ii])"},
        {"load (;SZ[9]RU[renju];B[cd];W[aa];B[ed];W[ia];B[dc];W[ai];B[de];W[ii])", "-x- marks"},
        {"load h8 second", "only a size and a rule"},
        {"load h8 i9 j1O", "Move 4 of that list"},
        {"load h8i9", "a  b  c"},
        {"retry", "Your move"},
        {"J10", "You play 10 10 (j10)."},
        {"quit", "Goodbye."},
    };
    for (size_t i = 0; i < COUNT_OF(talk); i++) {
        peer_say(nc, talk[i][0]);
        peer_until(nc, talk[i][1]);
    }
    peer_end_input(nc);
    assert_int_equal(peer_finish(nc, 0), 0);
}

TEST(a_game_is_downloaded_under_the_rules_of_record)
{
    struct rig *rig = *state;
    char code[VALUE_SIZE];
    rig_serve(rig, "");
    struct peer *peer = rig_connect(rig);
    peer_ask(peer, "{'type':'create','rows':15,'private':true,'moves':[[8,8],[3,10]]}", "state");
    assert_true(fields_get(peer->last.data, "game", code));
    const struct http_answer answer = http_check(rig, TEXT("GET /%s.sgf", code), NULL, 200);
    assert_contains(answer.head, TEXT("attachment; filename=\"%s.sgf\"", code));
    assert_contains(answer.body, ";B[hh];W[jc])");
    http_check(rig, "GET /222222.sgf", NULL, 404);
    /* Wrong codes count together on both ports, and then a private game looks the same as none. */
    do
        peer_ask(peer, "{'type':'record','game':'222222'}", "error");
    while (strstr(peer->last.data, "rate_limited") == NULL);
    http_check(rig, TEXT("GET /%s.sgf", code), NULL, 429);
}

/* Sends so many pieces of 768 spaces, each of which must be taken. */
static const char *send_pieces(struct peer *peer, int count)
{
    char data[1024 + 1] = "";
    for (size_t i = 0; i < sizeof data - 1; i++)
        data[i] = "ICAg"[i % 4];
    static char line[1100];
    (void)snprintf(line, sizeof line, "{'type':'load','more':true,'data':'%s'}", data);
    for (int i = 0; i < count; i++)
        peer_ask(peer, line, "ok");
    return line;
}

TEST(the_server_holds_only_so_much_of_files)
{
    enum { PIECES = (1 << 20) / 768, HOLDERS = 16 };
    struct rig *rig = *state;
    struct peer *holders[HOLDERS];
    rig_serve(rig, "--max-per-address 0");
    for (int i = 0; i < HOLDERS; i++)
        send_pieces(holders[i] = rig_connect(rig), PIECES);
    struct peer *late = rig_connect(rig);
    peer_ask(late, send_pieces(late, 5), "error code=server_full");
    peer_ask(late, "{'type':'load','data':'aDg='}", "record notation=h8");
    peer_ask(holders[0], send_pieces(holders[0], 0), "error code=bad_request message~MiB");
    send_pieces(late, 10);
}

TEST(one_address_holds_only_its_share_of_files)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *first = rig_connect(rig), *third = rig_connect(rig);
    send_pieces(first, (1 << 20) / 768);
    send_pieces(rig_connect(rig), (1 << 20) / 768);
    peer_ask(third, send_pieces(third, 0), "error code=server_full message~address");
    struct peer *other = rig_dial_from(rig, 2, rig->port);
    peer_expect(other, "hello");
    send_pieces(other, 10);
    peer_ask(other, "{'type':'load','data':'aDg='}", "record notation=h8");
    peer_ask(first, "{'type':'load','data':'aDg='}", "record notation=h8");
    send_pieces(third, 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_client_saves_a_game_and_opens_it_again),
        RIG_TEST(save_leaves_a_file_alone_and_trouble_with_one_is_named),
        RIG_TEST(nc_loads_moves_and_exports_but_touches_no_file),
        RIG_TEST(the_server_holds_only_so_much_of_files),
        RIG_TEST(one_address_holds_only_its_share_of_files),
        RIG_TEST(a_game_is_downloaded_under_the_rules_of_record),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
