/* The pages say what the programs do, and what earlier versions wrote still works. */
#include <cjson/cJSON.h>
#include <signal.h>

#include "common/text/words.h"
#include "tests/support/http.h"

/* The codes and tokens of a transcript, and those that the server gave in their place. */
struct replay {
    struct rig *rig;
    struct peer *peers[26];
    cJSON *actual;
    bool exact; /* else the server may add fields, and word its sentences anew */
};

static bool is_one_of(const char *key, const char *keys)
{
    return key != NULL && strstr(keys, TEXT(" %s ", key)) != NULL;
}

static bool agrees(struct replay *replay, const char *parent, const cJSON *written,
                   const cJSON *sent)
{
    const char *key = written->string;
    if (sent == NULL || (sent->type & 0xff) != (written->type & 0xff))
        return false;
    if (cJSON_IsString(written) && is_one_of(key, " game opened token latest tournament ")) {
        if (!cJSON_HasObjectItem(replay->actual, written->valuestring))
            cJSON_AddStringToObject(replay->actual, written->valuestring, sent->valuestring);
        return cJSON_Compare(cJSON_GetObjectItem(replay->actual, written->valuestring), sent, 1);
    }
    /* Times differ from run to run, and so do the sides in a tournament, which are drawn by lot. */
    const bool varies = is_one_of(key, " grace_ms closes_in_ms ended_at store ") ||
                        (is_one_of(parent, " clock running ") && is_one_of(key, " X O "));
    if (varies || (!replay->exact && is_one_of(key, " message note hint server requests sgf ")))
        return true;
    if (!cJSON_IsObject(written) && !cJSON_IsArray(written))
        return cJSON_Compare(written, sent, 1);
    if ((replay->exact || cJSON_IsArray(written)) &&
        cJSON_GetArraySize(written) != cJSON_GetArraySize(sent))
        return false;
    int index = 0;
    for (const cJSON *item = written->child; item != NULL; item = item->next, index++)
        if (!agrees(replay, key != NULL ? key : parent, item,
                    item->string != NULL ? cJSON_GetObjectItemCaseSensitive(sent, item->string)
                                         : cJSON_GetArrayItem(sent, index)))
            return false;
    return true;
}

/* A program ignores the events that it does not know. `can` came in 0.3.0, and `watchers` later. */
static bool is_newer_event(const char *sent, const char *written)
{
    return (fields_match(sent, "can", NULL) && !fields_match(written, "can", NULL)) ||
           (fields_match(sent, "watchers", NULL) && !fields_match(written, "watchers", NULL));
}

static void replay_line(struct replay *replay, char *line)
{
    struct peer **peer = &replay->peers[line[0] - 'A'];
    if (*peer == NULL)
        *peer = line[1] == '<' ? rig_dial(replay->rig) : rig_connect(replay->rig);
    if (line[1] == '>') {
        for (const cJSON *pair = replay->actual->child; pair != NULL; pair = pair->next) {
            char *at = strstr(line, pair->string);
            if (at != NULL)
                memcpy(at, pair->valuestring, strlen(pair->string));
        }
        peer_say(*peer, line + 3);
        return;
    }
    const char *next = peer_until(*peer, "\n");
    while (!replay->exact && is_newer_event(next, line + 3))
        next = peer_until(*peer, "\n");
    cJSON *written = cJSON_Parse(line + 3), *sent = cJSON_Parse(next);
    CHECK(written != NULL && agrees(replay, NULL, written, sent), "written: %s\nsent:       %s",
          line, (*peer)->last.data);
    cJSON_Delete(written);
    cJSON_Delete(sent);
}

/* The reply to a ping comes next only if the transcript has left nothing out. */
static void replay_ping(struct replay *replay, char who)
{
    char line[1024];
    scratch_format(line, "%c> {\"type\":\"ping\"}", who);
    replay_line(replay, line);
    scratch_format(line, "%c< {\"type\":\"pong\",\"id\":null}", who);
    replay_line(replay, line);
}

/* Plays each line of the form `A> {...}` and `A< {...}`, and returns how many there were. */
static int replay_file(struct rig *rig, const char *path, bool exact)
{
    struct replay replay = {.rig = rig, .actual = cJSON_CreateObject(), .exact = exact};
    struct buffer text = scratch_read(path);
    char *rest = NULL;
    int count = 0;
    for (char *line = strtok_r(text.data, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        if (line[0] < 'A' || line[0] > 'Z' || (line[1] != '<' && line[1] != '>'))
            continue;
        replay_line(&replay, line);
        count++;
    }
    for (size_t i = 0; i < COUNT_OF(replay.peers); i++)
        if (replay.peers[i] != NULL &&
            strstr(buffer_text(&replay.peers[i]->last), "\"bye\"") == NULL)
            replay_ping(&replay, (char)('A' + i));
    cJSON_Delete(replay.actual);
    buffer_free(&text);
    return count;
}

TEST(every_example_in_the_protocol_is_what_the_server_says)
{
    rig_serve(*state, "");
    assert_true(replay_file(*state, "protocol.md", true) > 15);
}

/* A command that prints the first or the second Python program in protocol.md. */
#define PYTHON_EXAMPLE(n) "awk '/^```/ { on = /python/ && ++n == " #n "; next } on' protocol.md"

/* Runs the bot at the top of protocol.md, after this change by sed. */
static void check_short_bot(struct rig *rig, const char *change, int status, const char *said)
{
    rig_check(
        rig, TEXT("%s | sed -e s/3333/%d/ -e '%s' | python3", PYTHON_EXAMPLE(1), rig->port, change),
        status, said);
}

TEST(the_short_bot_plays_a_game_and_prints_each_usual_fault)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    check_short_bot(rig, "", 0, "winner: ");
    check_short_bot(rig, "s/random.choice(empty)/(0, 0)/", 1, "Rows are 1 to 3");
    check_short_bot(rig, "s/rev=m..rev../rev=1/", 1, "The game has moved on");
    check_short_bot(rig, "s/json.dumps/str/", 1, "not single quotes");
    check_short_bot(rig, "s/ + b\"..\"//", 1, "has no line end");
}

TEST(the_short_entrant_plays_a_tournament_through_a_kill)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    rig_check(rig, TEXT("%s | sed s/3333/%d/ >~/entrant.py", PYTHON_EXAMPLE(2), rig->port), 0, "");
    struct peer *organiser = rig_connect(rig);
    peer_ask(organiser, "{'type':'tournament','rows':9,'rule':'renju','players':2,'games':2}",
             "standings tournament=$T");
    const char *command =
        TEXT("cd && exec python3 -u ~/entrant.py 127.0.0.1 %s", rig->variables.values['T' - 'A']);
    struct peer *first = rig_run(rig, "%s Ada", command);
    peer_until(organiser, "Ada");
    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, "");
    assert_contains(peer_rest(rig_run(rig, "%s Bo", command)), "no more games");
    assert_int_equal(peer_finish(first, 0), 0);
    peer_ask(rig_connect(rig), "{'type':'history'}", "games total=2");
    rig_check(rig, TEXT("%s ''", command), 0, "A name is 1 to");
}

TEST(the_curl_example_plays_a_move)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    const char *said = rig_check(rig,
                                 TEXT("sed -n '/^web=http/,/^}$/p' protocol.md | sed s/3380/%d/ | "
                                      "no_proxy='*' sh",
                                      web_port(rig)),
                                 0, "\"last\":{\"row\":2,\"col\":2}");
    assert_contains(said, "data: {\"type\":\"bye\"");
}

TEST(every_request_of_version_0_1_0_is_answered_as_it_was)
{
    static const char *const released[] = {
        "name",   "lang",    "create",  "join",   "move",   "state", "resign", "draw",
        "undo",   "rematch", "decline", "leave",  "resume", "watch", "list",   "history",
        "record", "chat",    "hint",    "review", "ping",   "help",  "stats",  "quit"};
    struct buffer transcript = scratch_read("tests/fixtures/requests-0.1.0.txt");
    for (size_t i = 0; i < COUNT_OF(released); i++)
        assert_contains(buffer_text(&transcript), TEXT("> {\"type\":\"%s\"", released[i]));
    buffer_free(&transcript);
    rig_serve(*state, "");
    assert_true(replay_file(*state, "tests/fixtures/requests-0.1.0.txt", false) > 70);
}

TEST(a_store_of_format_1_opens_whole)
{
    struct rig *rig = *state;
    rig_check(rig, "cp tests/fixtures/store-1.db ~/old.db", 0, "");
    rig_serve(rig, "--db ~/old.db");
    assert_true(replay_file(rig, "tests/fixtures/store-1.txt", false) > 10);
    /* This series has two old games. Its score counts from the second, and goes on from there. */
    struct peer *peer = rig_connect(rig);
    peer_ask(peer, "{'type':'resume','token':'yuft-y26d-8swm-guyd-6hcg-xn7w'}",
             "state you=O winner=X score.X=1 score.O=0");
    peer_ask(peer, "{'type':'rematch'}", "state you=X score.X=0 score.O=1");
}

TEST(what_version_0_2_0_added_is_answered_as_it_was)
{
    rig_serve(*state, "");
    assert_true(replay_file(*state, "tests/fixtures/requests-0.2.0.txt", false) > 70);
}

TEST(a_store_of_format_2_opens_whole)
{
    struct rig *rig = *state;
    rig_check(rig, "cp tests/fixtures/store-2.db ~/old.db", 0, "");
    rig_serve(rig, "--db ~/old.db");
    assert_true(replay_file(rig, "tests/fixtures/store-2.txt", false) > 20);
}

TEST(what_version_0_3_0_added_is_answered_as_it_was)
{
    rig_serve(*state, "");
    assert_true(replay_file(*state, "tests/fixtures/requests-0.3.0.txt", false) > 70);
}

TEST(a_store_of_format_3_opens_whole)
{
    struct rig *rig = *state;
    rig_check(rig, "cp tests/fixtures/store-3.db ~/old.db", 0, "");
    rig_serve(rig, "--db ~/old.db");
    assert_true(replay_file(rig, "tests/fixtures/store-3.txt", false) > 20);
}

TEST(what_version_0_4_0_added_is_answered_as_it_was)
{
    rig_serve(*state, "");
    assert_true(replay_file(*state, "tests/fixtures/requests-0.4.0.txt", false) > 100);
}

TEST(a_store_of_format_4_opens_whole)
{
    struct rig *rig = *state;
    rig_check(rig, "cp tests/fixtures/store-4.db ~/old.db", 0, "");
    rig_serve(rig, "--db ~/old.db");
    assert_true(replay_file(rig, "tests/fixtures/store-4.txt", false) > 20);
}

static void check_same(struct rig *rig, const char *what, const char *one, const char *other)
{
    const char *first =
        rig_check(rig, TEXT("%s | grep -oE -- '%s' | sort -u", one, what), 0, "--help");
    assert_string_equal(
        first,
        rig_check(rig, TEXT("%s | sed 's/\\\\-/-/g' | grep -oE -- '%s' | sort -u", other, what), 0,
                  "--help"));
}

TEST(help_and_the_manual_pages_list_the_same_flags)
{
    static const char flag[] = "--[a-z][a-z-]+";
    check_same(*state, flag, "inarow-server --help", "cat server/inarow-server.6");
    check_same(*state, flag, "inarow-server --help",
               "grep '^| `--' server/README.md | cut -d'|' -f2");
    check_same(*state, flag, "inarow --help", "cat client/inarow.6");
}

/* The whole name must stand in backticks: `rows` says nothing of `row`. */
static void check_named(const char *page, const char *name)
{
    CHECK(strstr(page, TEXT("`%s`", name)) != NULL || strstr(page, TEXT("`%s?`", name)) != NULL ||
              strstr(page, TEXT("`%s ", name)) != NULL,
          "`%s` is not documented", name);
}

TEST(every_word_request_field_and_code_is_documented)
{
    struct buffer protocol = scratch_read("protocol.md"), manual = scratch_read("client/inarow.6");
    const char *help = rig_check(*state, "inarow --help", 0, "");
    int count = 0;
    for (const struct word *word = words; word->name != NULL; word++, count++) {
        assert_contains(help, word->usage[LANG_EN]);
        assert_contains(buffer_text(&manual), TEXT(".TP\n.B %s\n", word->usage[LANG_EN]));
    }
    rig_check(*state, "sed -n '/^.SH WORDS/,$p' client/inarow.6 | grep -c '^.TP'", 0,
              TEXT("%d\n", count));
    for (enum request_type type = 0; type < REQUEST_COUNT; type++)
        assert_contains(buffer_text(&protocol), TEXT("\n| `%s` |", request_forms[type].name));
    for (enum field field = 0; field < FIELD_COUNT; field++)
        check_named(buffer_text(&protocol), field_forms[field].key);
    const char *const *const tables[] = {
        error_names,      notice_names, reason_names, motive_names, level_names,
        rule_names,       take_names,   slip_names,   tactic_names, action_names,
        suggestion_names, stage_names,  doing_names,  tie_names,    cause_names + CAUSE_REFUSED};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const char *const *name = tables[i]; *name != NULL; name++)
            check_named(buffer_text(&protocol), *name);
    buffer_free(&protocol);
    buffer_free(&manual);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_example_in_the_protocol_is_what_the_server_says),
        RIG_TEST(the_short_bot_plays_a_game_and_prints_each_usual_fault),
        RIG_TEST(the_short_entrant_plays_a_tournament_through_a_kill),
        RIG_TEST(the_curl_example_plays_a_move),
        RIG_TEST(every_request_of_version_0_1_0_is_answered_as_it_was),
        RIG_TEST(a_store_of_format_1_opens_whole),
        RIG_TEST(what_version_0_2_0_added_is_answered_as_it_was),
        RIG_TEST(a_store_of_format_2_opens_whole),
        RIG_TEST(what_version_0_3_0_added_is_answered_as_it_was),
        RIG_TEST(a_store_of_format_3_opens_whole),
        RIG_TEST(what_version_0_4_0_added_is_answered_as_it_was),
        RIG_TEST(a_store_of_format_4_opens_whole),
        RIG_TEST(help_and_the_manual_pages_list_the_same_flags),
        RIG_TEST(every_word_request_field_and_code_is_documented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
