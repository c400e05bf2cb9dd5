/* A bot with one of the usual faults, and what it, its opponent and the room are told. */
#include <stdio.h>

#include "tests/support/http.h"

static void send_unended(struct peer *bot, const char *text)
{
    peer_write(bot, text, strlen(text));
}

TEST(a_request_with_no_line_end_gets_one_notice_and_is_read_when_it_ends)
{
    struct rig *rig = *state;
    rig_serve(rig, "--log-level debug");
    struct peer *bot = rig_connect(rig), *from_c = rig_connect(rig), *later = rig_connect(rig),
                *in_pieces = rig_connect(rig), *person = rig_connect(rig);
    send_unended(in_pieces, "{\"type\":\"ping\",\"id\":");
    send_unended(person, "say {hello}");
    send_unended(bot, "{\"type\":\"ping\"}");
    peer_write(from_c, "{\"type\":\"ping\"}\r", sizeof "{\"type\":\"ping\"}\r");
    send_unended(later, "{\"type\":\"ping\"}\n{\"type\":\"ping\"}");
    peer_expect(later, "pong");
    peer_expect(bot, "notice code=unfinished_line !id");
    peer_expect(from_c, "notice code=unfinished_line");
    peer_expect(later, "notice code=unfinished_line");
    peer_until(rig->server, "was told of unfinished_line");

    /* The second notice to `bot` shows that 2 s have passed, in which `later` got none. */
    send_unended(later, " ");
    send_unended(bot, "\n{\"type\":\"stats\"}");
    peer_expect(bot, "pong");
    peer_expect(bot, "notice code=unfinished_line");
    peer_ask(later, "", "pong");
    peer_ask(in_pieces, "7}", "pong id=7");
    peer_say(person, "");
    assert_null(strchr(peer_until(person, "> "), '{'));
}

TEST(each_refusal_is_logged_at_the_debug_level)
{
    struct rig *rig = *state;
    rig_serve(rig, "--log-level debug");
    struct peer *bot = rig_connect(rig);
    peer_ask(bot, "{'type':'name','name':'Robo'}", "ok");
    peer_ask(bot, "{'type':'move','row':1,'col':1}", "error");
    peer_ask(bot, "{'type':'\\u001b[2J'}", "error");
    peer_until(rig->server, "\"Robo\" was refused as not_in_game: You are not at a game.");
    peer_until(rig->server, "\"Robo\" was refused as unknown_type");
    assert_null(strchr(peer_until(rig->server, "\n"), '\x1b'));
}

/* Returns the bot, which is to move in a game against the computer. */
static struct peer *enter(struct rig *rig, const char *name)
{
    struct peer *bot = rig_connect(rig);
    peer_ask(bot, TEXT("{'type':'name','name':'%s'}", name), "ok");
    if (!fields_match(peer_ask(bot, "{'type':'join','game':'$T'}", "state"), "state you=X", NULL))
        peer_expect(bot, "state turn=O");
    return bot;
}

TEST(words_the_client_and_the_spreadsheet_all_say_whose_bot_is_broken)
{
    static const char *const notes[] = {
        "=Zero ran out of time. Their last move was refused: row 0 is off the board.",
        "Quotes ran out of time. Their last line was refused: it is not valid JSON.",
        "Unended ran out of time. Their last request had no line end, so it was not read.",
        "Slow ran out of time."};
    struct rig *rig = *state;
    rig_serve(rig, "");
    web_port(rig); /* It is read from the start of the log, before this test reads on. */
    peer_ask(rig_connect(rig),
             "{'type':'tournament','computers':[0],'clock':{'initial_ms':2000,'increment_ms':0}}",
             "standings tournament=$T");
    const char *code = rig->variables.values['T' - 'A'];
    struct peer *zero = enter(rig, "=Zero");
    peer_ask(zero, "{'type':'move','row':0,'col':0}", "error");
    struct peer *quotes = enter(rig, "Quotes");
    send_unended(quotes, "{'type':'move'}\n");
    struct peer *unended = enter(rig, "Unended");
    send_unended(unended, "{\"type\":\"move\",\"row\":1,\"col\":1}");
    peer_expect(enter(rig, "Slow"), "state reason=timeout !cause");
    peer_expect(zero, "state game=$G cause.kind=refused cause.code=out_of_range");
    peer_until(unended, "\"cause\":{\"kind\":\"unfinished_line\"");
    peer_until(rig->server, notes[0]);

    struct peer *readers[] = {rig_connect(rig),
                              rig_run(rig, "exec inarow 127.0.0.1 %d", rig->port)};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        peer_say(readers[i], "standings $T");
        for (size_t note = 0; note < COUNT_OF(notes); note++)
            peer_until(readers[i], notes[note]);
        peer_say(readers[i], "watch $G");
        peer_until(readers[i], "wins on time.");
        peer_until(readers[i], notes[0]);
        peer_say(readers[i], "zh");
        peer_say(readers[i], "replay $G");
        peer_until(readers[i], "=Zero 的时间用完了。最后一步被拒绝：第 0 行在棋盘外。");
    }
    assert_contains(http_check(rig, TEXT("GET /%s.csv", code), NULL, 200).body,
                    TEXT(",\"'%s\"\r\n", notes[0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_request_with_no_line_end_gets_one_notice_and_is_read_when_it_ends),
        RIG_TEST(each_refusal_is_logged_at_the_debug_level),
        RIG_TEST(words_the_client_and_the_spreadsheet_all_say_whose_bot_is_broken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
