#include "tests/support/fake_lobby.h"

#include <glob.h>

#include "common/protocol/request_json.h"
#include "common/text/words.h"
#include "server/computer/computer.h"
#include "server/lobby/inside.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { SCENES_MAX = 200 }; /* in one file */

static void deliver(void *context, struct player *to, const struct message *message)
{
    struct fake_lobby *fake = context;
    struct person *person = CONTAINER_OF(to, struct person, player);
    assert_true(person->connected);
    message_encode(&fake->encoder, message, to->lang, &person->inbox);
    if (fake->observe != NULL)
        fake->observe(fake, person, message);
}

static bool think(void *context, const struct question *question, struct answer *answer)
{
    struct fake_lobby *fake = context;
    if (question->level == LEVEL_RANDOM)
        return computer_answer_at_once(question, answer);
    CHECK(fake->question_count < QUESTIONS_MAX, "too many questions");
    fake->questions[fake->question_count++] = *question;
    return false;
}

/* The answer still comes, as it may from a thread that is too far on to stop. */
static void cancel(void *context, uint64_t ticket)
{
    (void)context, (void)ticket;
}

/* The fake time counts from the start of the year 2000. */
static int64_t date(void *context)
{
    const struct fake_lobby *fake = context;
    return 946684800 + fake->now / 1000 + fake->date_shift;
}

static void game_ended(void *context, const struct summary *game)
{
    (void)context;
    assert_int_equal(game->status, STATUS_OVER);
}

static void storage_changed(void *context, bool works)
{
    (void)context, (void)works;
}

static void wake(void *context, struct player *player)
{
    (void)context;
    CONTAINER_OF(player, struct person, player)->is_woken = true;
}

static void drop(void *context, struct player *player)
{
    (void)context;
    CONTAINER_OF(player, struct person, player)->is_given_up = true;
}

static bool has_backlog(void *context, const struct player *player)
{
    (void)context;
    return CONTAINER_OF(player, const struct person, player)->reads_slowly;
}

void fake_lobby_init(struct fake_lobby *fake)
{
    memset(fake, 0, sizeof *fake);
    fake->options = (struct lobby_options){
        .grace_ms = 600000, .max_connections = 100, .max_games = 100, .max_think_ms = 10000};
    fake->now = 1;
    fake_archive_init(&fake->fake_archive);
    fake->archive = &fake->fake_archive.archive;
}

void fake_lobby_start(struct fake_lobby *fake)
{
    fake->options.seed[0]++;
    fake->lobby = lobby_new(&fake->options,
                            &(struct lobby_ports){fake, deliver, think, cancel, date, game_ended,
                                                  storage_changed, wake, drop, has_backlog},
                            fake->archive, fake->now);
    lobby_save(fake->lobby, fake->now);
}

void fake_lobby_kill(struct fake_lobby *fake)
{
    if (fake->lobby == NULL)
        return;
    for (struct person *person = fake->people; person < fake->people + PEOPLE_MAX; person++)
        fake_lobby_drop(fake, person);
    lobby_free(fake->lobby);
    fake->lobby = NULL;
    fake->question_count = 0;
    encoder_free(&fake->encoder);
}

void fake_lobby_free(struct fake_lobby *fake)
{
    fake_lobby_kill(fake);
    fake_archive_free(&fake->fake_archive);
}

bool fake_lobby_connect(struct fake_lobby *fake, struct person *person)
{
    struct problem problem;
    if (!person->connected)
        person->connected = lobby_connect(fake->lobby, &person->player,
                                          (const uint8_t[PEER_BYTES]){person->address}, &problem);
    return person->connected;
}

void fake_lobby_drop(struct fake_lobby *fake, struct person *person)
{
    if (person->connected)
        lobby_disconnect(fake->lobby, &person->player, fake->now);
    person->connected = person->is_given_up = false;
    buffer_free(&person->inbox);
}

bool fake_lobby_say(struct fake_lobby *fake, struct person *person, const char *line)
{
    struct buffer text = {0};
    struct command command = {0};
    struct problem problem;
    assert_true(fake_lobby_connect(fake, person));
    fields_expand(line, &fake->variables, &text);
    const bool sound = line[0] == '{'
                           ? request_decode(text.data, text.size, &command.request, &problem)
                           : words_parse(text.data, NULL, &command, &problem);
    buffer_free(&text);
    if (lobby_must_wait(&person->player, sound ? command.request.type : REQUEST_NONE)) {
        lobby_note_waiting(fake->lobby, &person->player, fake->now);
        return false;
    }
    if (sound)
        lobby_request(fake->lobby, &person->player, &command.request, fake->now);
    else
        lobby_refuse(fake->lobby, &person->player, &command.request, &problem);
    lobby_save(fake->lobby, fake->now);
    fake->now += fake->save_ms;
    lobby_note_saved(fake->lobby, fake->now);
    return true;
}

void fake_lobby_wake(struct fake_lobby *fake)
{
    lobby_tick(fake->lobby, fake->now);
    for (struct person *person = fake->people; person < fake->people + PEOPLE_MAX; person++)
        if (person->is_given_up)
            fake_lobby_drop(fake, person);
    lobby_save(fake->lobby, fake->now);
}

/* Wakes the lobby only when it asks, as the server does. */
void fake_lobby_pass(struct fake_lobby *fake, int64_t ms)
{
    const int64_t end = fake->now + ms;
    while (lobby_next_due(fake->lobby) <= end) {
        fake->now = number_max(fake->now, lobby_next_due(fake->lobby));
        fake_lobby_wake(fake);
    }
    fake->now = end;
}

void fake_lobby_busy(struct fake_lobby *fake, int64_t ms)
{
    struct buffer file = {0};
    struct problem problem;
    fake->now += ms;
    /* Any call tells the lobby the time. This one changes no game, and sends nothing. */
    lobby_download(fake->lobby, (const uint8_t[PEER_BYTES]){UINT8_MAX}, "222222", DOWNLOAD_GAME,
                   fake->now, &file, &problem);
    buffer_free(&file);
}

void fake_lobby_answer(struct fake_lobby *fake, int index)
{
    CHECK(index < fake->question_count, "the computer was asked nothing");
    const struct question question = fake->questions[index];
    fake->questions[index] = fake->questions[--fake->question_count];
    char board[CELLS_MAX + 1] = "";
    rules_replay(&question.rules, question.moves, question.ply, board);
    int cell = 0;
    while (cell < CELLS_MAX && rules_check_move(&question.rules, board, cell,
                                                rules_mark_at(question.ply)) != MOVE_LEGAL)
        cell++;
    struct answer answer = {.ticket = question.ticket, .rng = question.rng, .review = {0}};
    if (question.kind == QUESTION_REVIEW)
        answer.review =
            (struct review){.turning_point = (uint16_t)number_max(0, fake->turning_point),
                            .costliest = (uint16_t)fake->costliest,
                            .no_way_out = fake->turning_point < 0};
    if (question.kind == QUESTION_CHOICE)
        answer.take = MARK_X;
    if (question.kind == QUESTION_MOVE || question.kind == QUESTION_OPENING)
        answer.cell = (uint16_t)cell;
    if (question.kind == QUESTION_HINT)
        answer.hint = (struct hint){rules_place(&question.rules, cell),
                                    MOTIVE_BEST,
                                    PROOF_NONE,
                                    0,
                                    TACTIC_NONE,
                                    TACTIC_NONE};
    lobby_answer(fake->lobby, &answer, fake->now);
    lobby_save(fake->lobby, fake->now);
}

static void expect(struct fake_lobby *fake, struct person *person, const char *line)
{
    CHECK(person->inbox.size > 0, "nothing came for: %s", line);
    const size_t size = strcspn(person->inbox.data, "\n");
    person->inbox.data[size] = '\0';
    CHECK(fields_match(person->inbox.data, line + 3, &fake->variables), "%s\ngot %s", line,
          person->inbox.data);
    buffer_drop_front(&person->inbox, size + 1);
}

static void expect_no_more(const struct fake_lobby *fake, const char *line)
{
    for (int i = 0; i < PEOPLE_MAX; i++)
        CHECK(fake->people[i].inbox.size == 0, "before \"%s\", %c also got %s", line, 'A' + i,
              fake->people[i].inbox.data);
}

static void skip_all(struct fake_lobby *fake)
{
    for (int i = 0; i < PEOPLE_MAX; i++)
        buffer_free(&fake->people[i].inbox);
}

bool fake_lobby_directive(const char *line, const char *word, int64_t *number)
{
    const size_t size = strlen(word);
    return strncmp(line, word, size) == 0 && line[size] == ' ' &&
           number_parse(line + size + 1, number);
}

static void expect_counts(struct fake_lobby *fake, const char *line)
{
    const struct lobby *lobby = fake->lobby;
    const char *json =
        TEXT("{\"type\":\"counts\",\"unfinished_games\":%zu,"
             "\"games_in_memory\":%zu,\"addresses\":%zu}",
             (size_t)lobby->unfinished, (size_t)lobby->games.count, (size_t)lobby->addresses.count);
    CHECK(fields_match(json, line, &fake->variables), "%s\ngot %s", line, json);
}

/* Which address has this hash, or -1 for the 0 that stands for none. */
static int address_with_hash(const struct fake_lobby *fake, uint64_t hash)
{
    for (int address = 0; address <= UINT8_MAX; address++)
        if (code_key_hash(fake->fake_archive.archive.code_key,
                          (const uint8_t[PEER_BYTES]){(uint8_t)address}, PEER_BYTES) == hash)
            return address;
    assert_int_equal(hash, 0);
    return -1;
}

/* Checks the newest question that is still unanswered. */
static void expect_question(struct fake_lobby *fake, const char *line)
{
    static const char *const kinds[] = {[QUESTION_MOVE] = "move",
                                        [QUESTION_HINT] = "hint",
                                        [QUESTION_REVIEW] = "review",
                                        [QUESTION_OPENING] = "opening",
                                        [QUESTION_CHOICE] = "choice"};
    CHECK(fake->question_count > 0, "the computer was asked nothing");
    const struct question *newest = &fake->questions[0];
    for (int i = 1; i < fake->question_count; i++)
        if (fake->questions[i].ticket > newest->ticket)
            newest = &fake->questions[i];
    const int address = address_with_hash(fake, newest->address);
    const char *json = TEXT("{\"type\":\"question\",\"kind\":\"%s\",\"think_ms\":%d,\"due_ms\":%d,"
                            "\"strength\":%d,\"ply\":%d%s}",
                            kinds[newest->kind], newest->think_ms, newest->due_ms, newest->strength,
                            newest->ply, address < 0 ? "" : TEXT(",\"address\":%d", address));
    CHECK(fields_match(json, line, &fake->variables), "%s\ngot %s", line, json);
}

/* Takes what follows the word "address", such as "A 2". */
static void set_address(struct fake_lobby *fake, const char *rest)
{
    int64_t address = 0;
    CHECK(rest[0] >= 'A' && rest[0] <= 'Z' && rest[1] == ' ' && number_parse(rest + 2, &address),
          "not a person and an address: %s", rest);
    CHECK(!fake->people[rest[0] - 'A'].connected, "%c is connected already", rest[0]);
    fake->people[rest[0] - 'A'].address = (uint8_t)address;
}

static bool set_option(struct fake_lobby *fake, const char *line)
{
    int64_t value = 0;
    if (fake_lobby_directive(line, "max-games", &value))
        fake->options.max_games = value;
    else if (fake_lobby_directive(line, "max-per-address", &value))
        fake->options.max_per_address = value;
    else if (fake_lobby_directive(line, "grace-ms", &value))
        fake->options.grace_ms = value;
    else if (strcmp(line, "lang zh") == 0)
        fake->options.lang = LANG_ZH;
    else if (strcmp(line, "no-chat") == 0)
        fake->options.no_chat = true;
    else if (strcmp(line, "temporary") == 0)
        fake->options.is_temporary = true;
    else if (strcmp(line, "no-store") == 0)
        fake->archive = NULL;
    else
        return strcmp(line, "restart") == 0;
    return true;
}

static void direct(struct fake_lobby *fake, const char *line)
{
    int64_t ms = 0;
    if (line[0] == '+' && number_parse(line + 1, &ms))
        fake_lobby_pass(fake, ms);
    else if (fake_lobby_directive(line, "stall", &ms))
        fake->now += ms;
    else if (fake_lobby_directive(line, "busy", &ms))
        fake_lobby_busy(fake, ms);
    else if (fake_lobby_directive(line, "sleep", &ms))
        lobby_note_sleep(fake->lobby, ms, fake->now);
    else if (fake_lobby_directive(line, "freeze", &ms))
        lobby_note_freeze(fake->lobby, fake->now += ms);
    else if (fake_lobby_directive(line, "save-takes", &ms))
        fake->save_ms = ms;
    else if (strncmp(line, "slow ", 5) == 0 || strncmp(line, "fast ", 5) == 0)
        fake->people[line[5] - 'A'].reads_slowly = line[0] == 's';
    else if (strncmp(line, "forget ", 7) == 0)
        fake->variables.values[line[7] - 'A'][0] = '\0';
    else if (strncmp(line, "words ", 6) == 0)
        lobby_note_words(fake->lobby, &fake->people[line[6] - 'A'].player, true);
    else if (strncmp(line, "owner ", 6) == 0)
        lobby_note_owner(&fake->people[line[6] - 'A'].player);
    else if (strcmp(line, "computer answers") == 0)
        fake_lobby_answer(fake, 0);
    else if (fake_lobby_directive(line, "turning-point", &ms))
        fake->turning_point = ms;
    else if (fake_lobby_directive(line, "costliest", &ms))
        fake->costliest = ms;
    else if (strcmp(line, "idle") == 0)
        CHECK(lobby_next_due(fake->lobby) == NEVER, "the lobby asks to be woken");
    else if (strcmp(line, "stop") == 0)
        lobby_stop(fake->lobby, fake->now);
    else if (strncmp(line, "disk ", 5) == 0)
        fake->fake_archive.fails = strcmp(line, "disk fails") == 0;
    else if (strncmp(line, "address ", 8) == 0)
        set_address(fake, line + 8);
    else if (strncmp(line, "counts ", 7) == 0)
        expect_counts(fake, line);
    else if (strncmp(line, "question ", 9) == 0)
        expect_question(fake, line);
    else if (set_option(fake, line))
        fake_lobby_kill(fake), fake_lobby_start(fake);
    else
        fail_msg("not understood: %s", line);
}

static void act(struct fake_lobby *fake, struct person *person, const char *line)
{
    if (line[1] == '<') {
        expect(fake, person, line);
        return;
    }
    expect_no_more(fake, line);
    if (line[1] == '!')
        fake_lobby_drop(fake, person);
    else
        CHECK(fake_lobby_say(fake, person, line + 3) == (line[1] != '?'), "wrong about waiting: %s",
              line);
    if (line[1] == ':') {
        CHECK(!fields_match(strtok(person->inbox.data, "\n"), "error", NULL), "%s\ngot %s", line,
              person->inbox.data);
        skip_all(fake);
    }
}

static void play_line(struct fake_lobby *fake, const char *line)
{
    if (line[0] >= 'A' && line[0] <= 'Z') {
        act(fake, &fake->people[line[0] - 'A'], line);
    } else if (strcmp(line, "...") == 0) {
        skip_all(fake);
    } else {
        expect_no_more(fake, line);
        if (fake->direct == NULL || !fake->direct(fake, line))
            direct(fake, line);
    }
}

void fake_lobby_play(struct fake_lobby *fake, const char *scene)
{
    const char *loop = NULL; /* the line after an open `repeat` */
    int64_t rounds = 0;
    for (const char *at = scene; *(at += strspn(at, " \n")) != '\0';) {
        const size_t size = strcspn(at, "\n");
        const char *line = TEXT("%.*s", (int)size, at);
        CHECK(strlen(line) == size, "too long: %s", line);
        at += size;
        if (fake_lobby_directive(line, "repeat", &rounds)) {
            CHECK(loop == NULL && rounds > 0, "nested, or no rounds: %s", line);
            loop = at;
        } else if (loop == NULL || strcmp(line, "end") != 0) {
            play_line(fake, line);
        } else if (--rounds > 0) {
            at = loop;
        } else {
            loop = NULL;
        }
    }
    CHECK(loop == NULL, "a repeat has no end");
    expect_no_more(fake, "the end");
}

struct scene {
    void (*run)(const char *scene);
    const char *text;
};

static void run_scene(void **state)
{
    const struct scene *scene = *state;
    scene->run(scene->text);
}

/* A scene begins at a line "# its name". This cuts the text into pieces. */
static int run_scenes_in(const char *path, char *text, void (*run)(const char *scene))
{
    struct CMUnitTest tests[SCENES_MAX];
    struct scene scenes[SCENES_MAX];
    size_t count = 0;
    for (char *name = text; name != NULL; count++) {
        CHECK(count < SCENES_MAX && name[0] == '#', "%s: too many scenes, or one with no name",
              path);
        char *body = strchr(name, '\n'), *next = strstr(name, "\n# ");
        *body = '\0';
        scenes[count] = (struct scene){run, body + 1};
        tests[count] = (struct CMUnitTest){
            .name = name + 2, .test_func = run_scene, .initial_state = &scenes[count]};
        if (next != NULL)
            *next++ = '\0';
        name = next;
    }
    return _cmocka_run_group_tests(path, tests, count, NULL, NULL);
}

int fake_lobby_run_scenes(const char *pattern, void (*run)(const char *scene))
{
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0) {
        print_error("no scenes match %s\n", pattern);
        return 1;
    }
    int failed = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        struct buffer text = scratch_read(files.gl_pathv[i]);
        CHECK(buffer_text(&text)[0] != '\0', "%s is empty", files.gl_pathv[i]);
        failed += run_scenes_in(files.gl_pathv[i], text.data, run);
        buffer_free(&text);
    }
    globfree(&files);
    return failed;
}
