/* The web port's routes, and games played through them. */
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#include "common/lang/phrase.h"
#include "tests/support/http.h"

static void check_serves_file(struct rig *rig, const char *path, const char *file)
{
    struct buffer bytes = scratch_read(file);
    assert_string_equal(http_check(rig, TEXT("GET %s", path), NULL, 200).body, buffer_text(&bytes));
    buffer_free(&bytes);
}

TEST(the_page_is_served_as_written)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    static const char *const pages[] = {"/",        "/?from=chat",      "/K7QF2M",  "/k7qf2m",
                                        "/ABC123",  "/K7QF2",           "/K7QF2MM", "/K7QF2M/",
                                        "/K7QF2M.", "/K7QF2M%E3%80%82", "//K7QF2M"};
    for (size_t i = 0; i < COUNT_OF(pages); i++)
        check_serves_file(rig, pages[i], "client/web/index.html");
    assert_contains(
        http_check(rig, "GET /K7QF2M.Come", "Host: localhost\r\nAccept: text/html\r\n", 200).head,
        "text/html");
    glob_t files;
    assert_int_equal(glob("client/web/*.{html,js,css,svg,webmanifest}", GLOB_BRACE, NULL, &files),
                     0);
    for (size_t i = 0; i < files.gl_pathc; i++)
        check_serves_file(rig, TEXT("/static%s", strrchr(files.gl_pathv[i], '/')),
                          files.gl_pathv[i]);
    globfree(&files);
    peer_ask(rig_connect(rig), "{'type':'stats'}", "stats connections=1 games=0");
}

TEST(every_answer_is_guarded_and_a_file_is_sent_only_when_it_differs)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const struct http_answer answers[] = {http_check(rig, "GET /", NULL, 200),
                                          http_check(rig, "GET /events", NULL, 200),
                                          http_check(rig, "GET /no.txt", NULL, 404)};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        assert_contains(answers[i].head, "Content-Security-Policy: default-src 'none';");
        assert_lacks(answers[i].head, "unsafe-");
        assert_contains(answers[i].head, "X-Content-Type-Options: nosniff\r\n");
        assert_contains(answers[i].head, "Referrer-Policy: no-referrer\r\n");
    }
    assert_contains(answers[0].head, "Content-Type: text/html; charset=utf-8\r\n");
    assert_contains(answers[0].head, "Cache-Control: no-cache\r\n");
    const char *tag = strstr(answers[0].head, "ETag: ") + strlen("ETag: ");
    const char *known =
        TEXT("Host: localhost\r\nIf-None-Match: %.*s\r\n", (int)strcspn(tag, "\r"), tag);
    http_check(rig, "GET /", known, 304);
    http_check(rig, "GET /static/phrases-en.json", known, 200);

    struct peer *peer = http_dial(rig);
    http_send(peer, "HEAD /", "Host: localhost\r\nConnection: close\r\n", "");
    assert_contains(peer_until(peer, "\r\n\r\n"), "200 OK");
    assert_string_equal(peer_rest(peer), "");
}

TEST(the_phrases_are_those_of_the_table)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    for (enum lang lang = 0; lang < LANG_COUNT; lang++) {
        char text[VALUE_SIZE];
        const char *start = TEXT("GET /static/phrases-%s.json", lang_names[lang]);
        const char *phrases = http_check(rig, start, NULL, 200).body;
        assert_true(fields_get(phrases, "LEVEL_HARD", text));
        assert_string_equal(text, phrase_text(lang, P_LEVEL_HARD));
        assert_lacks(phrases, "SERVER_USAGE");
    }
}

TEST(anything_else_is_refused_in_both_languages)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    static const char *const paths[] = {"/favicon.ico",         "/K7QF20.svg", "/static/",
                                        "/static/../README.md", "/static/%00", "/index.html",
                                        "/K7QF2M.svg"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        http_check(rig, TEXT("GET %s", paths[i]), NULL, 404);
    assert_string_equal(http_check(rig, "GET /no.txt", NULL, 404).body,
                        TEXT("%s\n%s\n", phrase_text(LANG_EN, P_HTTP_NOT_FOUND),
                             phrase_text(LANG_ZH, P_HTTP_NOT_FOUND)));
    assert_contains(http_check(rig, "GET /requests", NULL, 405).head, "Allow: POST");
    http_check(rig, "POST /events", NULL, 405);
    http_check(rig, "POST /", NULL, 405);
    http_check(rig, "OPTIONS /requests", NULL, 501);
    assert_contains(http_check(rig, "POST /requests", NULL, 400).body, "X-Inarow-Stream");
}

TEST(a_browser_is_given_the_ways_in_for_its_friends)
{
    struct rig *rig = *state;
    rig_serve(rig, "--advertise games.example");
    const struct tab tab = tab_open(rig);
    tab_ask(&tab, "{'type':'stats'}",
            TEXT("stats address=games.example:%d web=http://games.example:%d/", rig->port,
                 web_port(rig)));
    const struct http_answer code = http_check(rig, "GET /K7QF2M.svg", NULL, 200);
    assert_contains(code.head, "Content-Type: image/svg+xml\r\n");
    assert_contains(code.body, "<svg");
    assert_string_equal(http_check(rig, "GET /k7qf2m.svg", NULL, 200).body, code.body);
    assert_string_not_equal(http_check(rig, "GET /K7QF2N.svg", NULL, 200).body, code.body);
}

TEST(only_our_own_names_and_our_own_page_are_answered)
{
    struct rig *rig = *state;
    char machine[256] = "";
    gethostname(machine, sizeof machine - 1);
    machine[strcspn(machine, ".")] = '\0';
    rig_serve(rig, "--advertise games.example:4000");
    const char *const own[] = {"192.168.1.20:3380", "[fd00::1]:80", "LocalHost",
                               "GAMES.example:1",   machine,        TEXT("%s.local:3380", machine)};
    for (size_t i = 0; i < COUNT_OF(own); i++)
        http_check(rig, "GET /", TEXT("Host: %s\r\nOrigin: http://%s\r\n", own[i], own[i]), 200);
    const char *const foreign[] = {
        "other.example",       "localhost.example",         "",           "1.2.3.4.example",
        "games.example.other", TEXT("%s.example", machine), "a@localhost"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        assert_contains(http_check(rig, "GET /events", TEXT("Host: %s\r\n", foreign[i]), 403).body,
                        "--advertise");
    http_check(rig, "GET /", "", 403);
    static const char *const origins[] = {"null", "http://other.example", "http://localhost:1", ""};
    for (size_t i = 0; i < COUNT_OF(origins); i++)
        http_check(rig, "GET /events", TEXT("Host: localhost\r\nOrigin: %s\r\n", origins[i]), 403);

    const struct tab tab = tab_open(rig);
    struct peer *other_site = http_dial(rig);
    http_send(other_site, "POST /requests",
              TEXT("Host: localhost\r\nOrigin: http://other.example\r\nX-Inarow-Stream: %.100s\r\n",
                   tab.key),
              "{\"type\":\"quit\"}");
    assert_int_equal(http_read(other_site).status, 403);
    tab_ask(&tab, "{'type':'stats'}", "stats connections=1");
}

TEST(a_stream_takes_only_json_and_only_with_its_whole_key)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const struct tab tab = tab_open(rig);
    assert_lacks(tab_ask(&tab, "play", "error code=bad_json"), "the word text");
    assert_contains(tab_ask(&tab, "text", "error code=bad_json"), "only JSON");
    tab_ask(&tab, "{'type':'ping','id':1}\r\n\n{'type':'ping','id':2}", "pong id=1");
    event_expect(tab.events, "pong id=2");
    tab_ask(&tab, "{'type':'ping'", "error code=bad_json");
    tab_ask(&tab, "\xff\xfd\x06{'type':'ping','id':3}", "error code=bad_json");
    assert_int_equal(tab_post(&tab, ""), 400);

    struct tab guess = tab;
    char *last = &guess.key[strlen(guess.key) - 1];
    *last = *last == '0' ? '1' : '0';
    assert_int_equal(tab_post(&guess, "{'type':'quit'}"), 410);
    last[-1] = '\0';
    assert_int_equal(tab_post(&guess, "{'type':'quit'}"), 410);
    assert_string_not_equal(tab_open(rig).key, tab.key);

    tab_ask(&tab, "{'type':'quit'}", "bye");
    assert_string_equal(peer_rest(tab.events), "");
    assert_int_equal(tab_post(&tab, "{'type':'ping'}"), 410);
}

static void play(const struct tab *x, struct peer *o, int column)
{
    tab_ask(x, TEXT("{'type':'move','row':1,'col':%d}", column), "state turn=O");
    peer_expect(o, "state turn=O");
    peer_ask(o, TEXT("{'type':'move','row':2,'col':%d}", column), "state turn=X");
    event_expect(x->events, "state turn=X");
}

TEST(a_browser_plays_a_terminal_through_a_kill_and_no_secret_is_logged)
{
    struct rig *rig = *state;
    rig_serve(rig, "--log-level debug");
    struct tab x = tab_open(rig);
    struct peer *o = rig_connect(rig);
    tab_ask(&x, "{'type':'create'}", "state game=$G token=$X");
    peer_ask(o, "{'type':'join','game':'$G'}", "state token=$O");
    event_expect(x.events, "state status=playing");
    play(&x, o, 1);
    peer_finish(rig->server, SIGKILL);
    assert_string_equal(peer_rest(x.events), "");

    rig_serve(rig, "--log-level debug");
    x = tab_open(rig);
    o = rig_connect(rig);
    peer_ask(o, "{'type':'resume','token':'$O'}", "state ply=2");
    tab_ask(&x, "{'type':'resume','token':'$X'}", "state game=$G you=X ply=2");
    peer_expect(o, "presence connected=true");
    peer_expect(o, "can");
    play(&x, o, 2);
    tab_ask(&x, "{'type':'move','row':1,'col':3}", "state winner=X");
    peer_expect(o, "state winner=X");

    assert_int_equal(peer_finish(rig->server, SIGTERM), 0);
    event_expect(x.events, "notice code=shutdown");
    assert_string_equal(peer_rest(x.events), "");
    const char *log = buffer_text(&rig->server->last);
    assert_contains(log, "closed: server stopping");
    assert_lacks(log, x.key);
    assert_lacks(log, rig->variables.values['X' - 'A']);
}

/* Another program's lock holds the save up, and then makes it fail. A move that was sent before the
 * save would arrive alone. One that waited arrives in the same packet as the news of the failure.
 */
TEST(a_stream_is_sent_nothing_until_the_save_is_over)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const struct tab tab = tab_open(rig);
    tab_ask(&tab, "{'type':'create'}", "state game=$G");
    peer_ask(rig_connect(rig), "{'type':'join','game':'$G'}", "state");
    event_expect(tab.events, "state status=playing");

    struct peer *locker = rig_run(rig, "exec sqlite3 -bail ~/.local/state/inarow/games.db");
    peer_say(locker, ".timeout 5000\nBEGIN IMMEDIATE;\n.print ready");
    peer_until(locker, "ready\n");
    /* The 204 is left unread, because waiting for it would hide an early event. */
    tab_send(&tab, "{\"type\":\"move\",\"row\":1,\"col\":1}");
    event_expect(tab.events, "state ply=1");
    assert_contains(buffer_text(&tab.events->unread), "\"code\":\"storage\"");
    peer_close(locker);
}

TEST(the_end_of_a_stream_is_a_drop)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const struct tab x = tab_open(rig);
    struct peer *o = rig_connect(rig);
    peer_ask(o, "{'type':'create'}", "state game=$G");
    tab_ask(&x, "{'type':'join','game':'$G'}", "state");
    peer_expect(o, "state status=playing");
    peer_close(x.events);
    peer_expect(o, "presence connected=false");
    assert_int_equal(tab_post(&x, "{'type':'resign'}"), 410);
}

TEST(lines_that_wait_for_the_computer_keep_their_order)
{
    struct rig *rig = *state;
    rig_serve(rig, "--max-think-ms 100");
    const struct tab tab = tab_open(rig);
    tab_ask(&tab, "{'type':'create','opponent':'computer','level':'hard','rows':25,'k':7}",
            "state");
    assert_int_equal(
        tab_post(&tab, "{'type':'move','row':13,'col':13}\n{'type':'move','row':1,'col':1}"), 204);
    assert_int_equal(tab_post(&tab, "{'type':'move','row':25,'col':25}"), 204);
    for (int ply = 1; ply <= 6; ply++)
        event_expect(tab.events, TEXT("state ply=%d", ply));
}

TEST(a_move_posted_in_time_on_a_new_connection_is_played)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct tab x = tab_open(rig);
    struct peer *o = rig_connect(rig);
    tab_ask(&x, "{'type':'create','clock':{'initial_ms':2000}}", "state game=$G");
    peer_ask(o, "{'type':'join','game':'$G'}", "state");
    event_expect(x.events, "state status=playing");
    rig_freeze(rig);
    x.posts = http_dial(rig);
    tab_send(&x, "{\"type\":\"move\",\"row\":1,\"col\":1}");
    poll(NULL, 0, 2500); /* the stall under test */
    rig_thaw(rig);
    event_expect(x.events, "state status=playing ply=1");
}

/* A turn takes 16 of the terminal's lines, so its last one shows what the first turn did. */
TEST(a_post_on_a_new_connection_is_heard_in_the_same_turn)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct tab tab = tab_open(rig);
    struct peer *terminal = rig_connect(rig);
    rig_freeze(rig);
    tab.posts = http_dial(rig);
    tab_send(&tab, "{\"type\":\"create\"}");
    for (int i = 0; i < 16; i++)
        peer_say(terminal, "{'type':'ping'}");
    peer_say(terminal, "{'type':'stats'}");
    rig_thaw(rig);
    for (int i = 0; i < 16; i++)
        peer_expect(terminal, "pong");
    peer_expect(terminal, "stats games=1");
}

TEST(a_stream_is_probed_for_a_vanished_phone)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const struct tab tab = tab_open(rig);
    peer_close(tab.posts);
    /* While the greeting is unacknowledged, the kernel shows another timer. */
    rig_check(
        rig,
        TEXT("until ss -tno state established sport = :%d | grep keepalive; do sleep 0.1; done",
             web_port(rig)),
        0, "keepalive");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_page_is_served_as_written),
        RIG_TEST(every_answer_is_guarded_and_a_file_is_sent_only_when_it_differs),
        RIG_TEST(the_phrases_are_those_of_the_table),
        RIG_TEST(anything_else_is_refused_in_both_languages),
        RIG_TEST(a_browser_is_given_the_ways_in_for_its_friends),
        RIG_TEST(only_our_own_names_and_our_own_page_are_answered),
        RIG_TEST(a_stream_takes_only_json_and_only_with_its_whole_key),
        RIG_TEST(a_browser_plays_a_terminal_through_a_kill_and_no_secret_is_logged),
        RIG_TEST(a_stream_is_sent_nothing_until_the_save_is_over),
        RIG_TEST(the_end_of_a_stream_is_a_drop),
        RIG_TEST(lines_that_wait_for_the_computer_keep_their_order),
        RIG_TEST(a_move_posted_in_time_on_a_new_connection_is_played),
        RIG_TEST(a_post_on_a_new_connection_is_heard_in_the_same_turn),
        RIG_TEST(a_stream_is_probed_for_a_vanished_phone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
