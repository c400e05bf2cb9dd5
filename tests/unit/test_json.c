#include <stdio.h>

#include "common/protocol/message_json.h"
#include "common/protocol/request_json.h"
#include "common/protocol/version.h"
#include "tests/support/check.h"

/* The line with each ' made a ", and each ` made a '. */
static char *quoted(const char *line)
{
    char *copy = memory_string(line);
    for (char *at = copy; *at != '\0'; at++)
        *at = (char)(*at == '\'' ? '"' : *at == '`' ? '\'' : *at);
    return copy;
}

static bool decode(const char *line, struct request *request, struct problem *problem)
{
    char *text = quoted(line);
    const bool sound = request_decode(text, strlen(text), request, problem);
    free(text);
    return sound;
}

TEST(a_bad_request_is_refused_with_its_cause)
{
    static const struct {
        const char *line;
        enum error code;
        const char *cause;
    } cases[] = {
        {"{“type”:“ping”}", ERROR_BAD_JSON, "curly"},
        {"{`type`:`ping`}", ERROR_BAD_JSON, "single"},
        {"{'type':'ping',}", ERROR_BAD_JSON, "trailing comma"},
        {"{", ERROR_BAD_JSON, "spread over lines"},
        {"{type:'ping'}", ERROR_BAD_JSON, "key"},
        {"{'type':'ping'} x", ERROR_BAD_JSON, "follows"},
        {"{'type'：'ping'}", ERROR_BAD_JSON, "full-width"},
        {"[1]", ERROR_BAD_JSON, "the word text"},
        {"{'a':01}", ERROR_BAD_JSON, "number"},
        {"{'a':[[[[[[[[1]]]]]]]]}", ERROR_BAD_JSON, "deeper than 8"},
        {"{'type':'\\uZZZZ'}", ERROR_BAD_JSON, "escape"},
        {"{'type':'chat','text':'\xc4\xe3'}", ERROR_BAD_JSON, "UTF-8"},
        {"{'type':'dance'}", ERROR_UNKNOWN_TYPE, "dance"},
        {"{}", ERROR_BAD_REQUEST, "\"type\""},
        {"{'type':'move','row':'2','col':1}", ERROR_BAD_REQUEST, "\"row\""},
        {"{'type':'move','row':1.5,'col':1}", ERROR_BAD_REQUEST, "\"row\""},
        {"{'type':'move','x':1,'y':1}", ERROR_BAD_REQUEST, "\"x\""},
        {"{'type':'move','row':1}", ERROR_BAD_REQUEST, "\"col\""},
        {"{'type':'move','Row':1,'col':1}", ERROR_BAD_REQUEST, "\"Row\""},
        {"{'type':'move','row':1,'row':2,'col':1}", ERROR_BAD_REQUEST, "twice"},
        {"{'type':'ping','id':2147483648}", ERROR_BAD_REQUEST, "\"id\""},
        {"{'type':'name','name':'a\\u0000b'}", ERROR_BAD_REQUEST, "name"},
        {"{'type':'name','name':'\\u001b[2J'}", ERROR_BAD_REQUEST, "name"},
        {"{'type':'name','name':'\\u2800'}", ERROR_BAD_REQUEST, "name"},
        {"{'type':'name','name':'\\u115f\\u1160\\uffa0\\u00ad\\u202f\\u1680'}", ERROR_BAD_REQUEST,
         "name"},
        {"{'type':'name','name':'\\ufe0f\\udb40\\udc41\\ud834\\udd59'}", ERROR_BAD_REQUEST, "name"},
        {"{'type':'chat','text':'a\\nb'}", ERROR_BAD_REQUEST, "text"},
        {"{'type':'chat','text':'\\u202e'}", ERROR_BAD_REQUEST, "text"},
        {"{'type':'create','rows':26}", ERROR_BAD_REQUEST, "3 to 25"},
        {"{'type':'create','level':'hard'}", ERROR_BAD_REQUEST, "\"level\""},
        {"{'type':'create','rule':'caro'}", ERROR_BAD_REQUEST, "freestyle, exact"},
        {"{'type':'create','private':1}", ERROR_BAD_REQUEST, "true or false"},
        {"{'type':'create','clock':{'initial_ms':999}}", ERROR_BAD_REQUEST, "initial_ms"},
        {"{'type':'create','moves':[[1,1],[1,1]]}", ERROR_BAD_REQUEST, "Move 2"},
        {"{'type':'create','moves':[[1,1],[2,1],[1,2],[2,2],[1,3]]}", ERROR_BAD_REQUEST,
         "ends the game"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct request request;
        struct problem problem;
        struct buffer said = {0};
        CHECK(!decode(cases[i].line, &request, &problem), "accepted %s", cases[i].line);
        problem_say(&said, LANG_EN, &problem);
        CHECK(problem.code == cases[i].code && strstr(said.data, cases[i].cause) != NULL,
              "%s gave %s", cases[i].line, said.data);
        buffer_free(&said);
    }
}

TEST(lenient_where_nothing_is_in_doubt)
{
    struct request request;
    struct problem problem;
    assert_true(decode("{'type':'move','row':2.0,'col':3e0,'id':'seven'}", &request, &problem));
    assert_true(request.row == 2 && request.col == 3);
    assert_string_equal(request.id.text, "seven");
    assert_true(decode("{'type':'create','opponent':'Computer','level':'Hard','seat':'o'}",
                       &request, &problem));
    assert_true(request.level == LEVEL_HARD && request.seat == SEAT_O);
    assert_true(decode("{'type':'name','name':'\\u2801\\u2800\\ufe0f'}", &request, &problem));
    assert_false(decode("{'id':9,'type':'dance'}", &request, &problem));
    assert_int_equal(request.id.number, 9);
}

TEST(an_id_comes_back_as_the_text_that_it_was)
{
    struct encoder encoder = {0};
    struct buffer out = {0};
    const struct request_id id = {.kind = ID_STRING, .text = "a\"\\\n"};
    message_encode(&encoder, &(struct message){.type = MESSAGE_PONG, .id = &id}, LANG_EN, &out);
    assert_string_equal(out.data, "{\"type\":\"pong\",\"id\":\"a\\\"\\\\\\n\"}\n");
    encoder_free(&encoder);
    buffer_free(&out);
}

static bool read_message(const char *line, struct decoded *decoded)
{
    char *text = quoted(line);
    const bool sound = message_decode(text, strlen(text), decoded);
    free(text);
    return sound;
}

#define STATE                                                                                      \
    "{'type':'state','game':'K7QF2M','rev':1,'status':'playing','rule':'freestyle','k':3,'ply':0," \
    "'you':'X','players':{'X':null,'O':null},"

TEST(the_client_trusts_nothing_that_a_server_sends)
{
    struct decoded *decoded = memory_zeroed(sizeof *decoded);
    assert_true(read_message(
        STATE "'rows':3,'cols':3,'board':['...','...','...'],'last':null,'new':1}", decoded));
    assert_false(
        read_message(STATE "'rows':99,'cols':3,'board':['...','...','...'],'last':null}", decoded));
    assert_false(
        read_message(STATE "'rows':3,'cols':3,'board':['...','....','...'],'last':null}", decoded));
    assert_false(read_message(
        STATE "'rows':3,'cols':3,'board':['...','.\\u001b.','...'],'last':null}", decoded));
    assert_true(read_message(
        STATE "'rows':3,'cols':3,'board':['...','...','...'],'last':{'row':4,'col':1}}", decoded));
    assert_int_equal(decoded->state.last, CELL_NONE);
    assert_true(
        read_message("{'type':'chat','name':'a\\u009b','seat':'X','text':'\\u001b[2J'}", decoded));
    assert_string_equal(decoded->message.chat.name, "a?");
    assert_string_equal(decoded->message.chat.text, "?[2J");
    assert_true(read_message("{'type':'weather'}", decoded));
    assert_int_equal(decoded->message.type, MESSAGE_UNKNOWN);
    free(decoded);
}

#define GAME "'game':'K7QF2M','rows':3,'cols':3,'k':3,"
#define EMPTY_BOARD "'board':['...','...','...'],"

TEST(what_a_later_server_adds_is_understood_as_far_as_it_can_be)
{
    struct decoded *decoded = memory_zeroed(sizeof *decoded);
    const struct summary *listed = decoded->page.games, *game = &decoded->state.game;
    assert_true(read_message("{'type':'games','total':4,'opened':'K7QF2M','games':["
                             "{" GAME "'status':'paused','rule':'exact'},"
                             "{'game':'222222','rows':99,'cols':99,'k':5,'status':'waiting'},"
                             "{" GAME "'status':'waiting','rule':'caro','grace_ms':2000}]}",
                             decoded));
    assert_int_equal(decoded->page.count, 2);
    assert_string_equal(decoded->page.opened, "K7QF2M");
    assert_true(listed[0].status == STATUS_NONE && listed[0].settings.rules.rule == RULE_EXACT);
    assert_true(listed[1].status == STATUS_WAITING && listed[1].settings.rules.rule == RULE_COUNT);
    assert_int_equal(listed[1].settings.grace_ms, 2000);

    assert_true(read_message("{'type':'state'," GAME EMPTY_BOARD
                             "'status':'playing','rule':'caro','ply':0,'turn':'O'}",
                             decoded));
    assert_true(game->turn == MARK_O && game->settings.rules.rule == RULE_FREESTYLE);
    assert_true(read_message("{'type':'state'," GAME EMPTY_BOARD
                             "'status':'over','turn':'X','winner':'O','reason':'foul',"
                             "'offer':{'offer':'pause','from':'X'},'score':{'X':1,'O':2,'drawn':3},"
                             "'players':{'O':{'name':'computer','level':'master'}}}",
                             decoded));
    assert_true(game->turn == MARK_NONE && game->winner == MARK_O && game->reason == REASON_NONE);
    assert_true(game->players[MARK_O].level == LEVEL_NONE && decoded->state.offer == OFFER_NONE);
    assert_memory_equal(&decoded->state.score, (&(struct score){{1, 2}, 3}), sizeof(struct score));

    assert_true(read_message("{'type':'people','total':9,'people':[{'name':'a\\n','game':null},"
                             "{'name':'b','game':'K7QF2M'}]}",
                             decoded));
    assert_true(decoded->people.total == 9 && decoded->people.count == 2);
    assert_string_equal(decoded->people.list[0].name, "a?");
    assert_string_equal(decoded->people.list[0].game, "");
    assert_string_equal(decoded->people.list[1].game, "K7QF2M");
    free(decoded);
}

TEST(a_greeting_shows_whether_the_server_is_of_an_earlier_release)
{
    static const struct {
        const char *server;
        bool is_older;
    } cases[] = {
        {"inarow 0.1.0", true},    {"inarow 0.3.9", true},   {"inarow " INAROW_VERSION, false},
        {"inarow 0.100.0", false}, {"inarow 10.0.0", false}, {"another 0.1.0", false}};
    struct decoded *decoded = memory_zeroed(sizeof *decoded);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char line[128];
        (void)snprintf(line, sizeof line, "{'type':'hello','protocol':1,'server':'%s'}",
                       cases[i].server);
        CHECK(read_message(line, decoded) && decoded->message.is_older == cases[i].is_older, "%s",
              line);
    }
    free(decoded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_request_is_refused_with_its_cause),
        cmocka_unit_test(an_id_comes_back_as_the_text_that_it_was),
        cmocka_unit_test(lenient_where_nothing_is_in_doubt),
        cmocka_unit_test(a_greeting_shows_whether_the_server_is_of_an_earlier_release),
        cmocka_unit_test(the_client_trusts_nothing_that_a_server_sends),
        cmocka_unit_test(what_a_later_server_adds_is_understood_as_far_as_it_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
