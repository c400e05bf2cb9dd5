/* The disk fills up at some point in a save, play goes on, and the server is killed. It must start
 * again, in a state that it was really in, and give out no code twice.
 *
 * Requests are sent one at a time, and after each an onlooker takes a picture of the whole state.
 * CRASH_ROUNDS sets how many kills there are, and CRASH_SEED the choices. */
#include <signal.h>
#include <sys/resource.h>

#include "common/base/rng.h"
#include "tests/support/rig.h"

enum {
    PEOPLE = 6,
    STEPS = 30, /* with the disk working, and again with it full */
    CODES_MAX = 8 * STEPS,
    CODE_ROOM = 8,
    ROUNDS_A_STORE = 20,
    LOG_PAGE_BYTES = 2048 + 24,
};

#define ASK_STORE "sqlite3 -readonly -cmd '.timeout 5000' ~/games.db"

struct run {
    struct rig *rig;
    struct rng rng;
    struct peer *onlooker, *people[PEOPLE];
    char tokens[PEOPLE][VALUE_SIZE], organiser[VALUE_SIZE];
    char tournament[VALUE_SIZE];
    /* Those that were unfinished when this life of the server began, or were given out in it. */
    struct code {
        char text[CODE_ROOM];
        bool is_over;
    } codes[CODES_MAX];
    int code_count;
    int64_t last_id;        /* of the newest code that was shown */
    bool saving_fails;      /* as the onlooker was last told */
    struct buffer pictures; /* since saving last worked, each between two line ends */
    int failures, setbacks, unsaved_codes;
};

/* Returns the reply, and passes over the events that come before it. */
static const char *ask(struct run *run, struct peer *peer, const char *request)
{
    peer_say(peer, request);
    for (;;) {
        const char *line = peer_until(peer, "\n");
        if (strstr(line, "\"id\":null") != NULL)
            return line;
        if (peer == run->onlooker && fields_match(line, "notice code=storage", NULL))
            run->saving_fails = !run->saving_fails;
    }
}

static void note_code(struct run *run, const char *reply, const char *field)
{
    char code[VALUE_SIZE];
    if (!fields_get(reply, field, code))
        return;
    for (int i = 0; i < run->code_count; i++)
        if (strcmp(run->codes[i].text, code) == 0)
            return;
    CHECK(run->code_count < CODES_MAX && strlen(code) < CODE_ROOM, "no room for %s", code);
    run->codes[run->code_count] = (struct code){0};
    memcpy(run->codes[run->code_count++].text, code, strlen(code));
    run->last_id++;
    run->unsaved_codes += run->saving_fails;
}

static void add_fields(struct buffer *picture, const char *reply, const char *within,
                       const char *const *fields)
{
    char value[VALUE_SIZE];
    for (; *fields != NULL; fields++) {
        buffer_add_text(picture, " ");
        buffer_add_text(picture,
                        fields_get(reply, TEXT("%s%s", within, *fields), value) ? value : "-");
    }
}

/* A finished game may be pruned at any time, so it shows only in its tournament's table. The same
 * goes for a finished tournament, which is not kept if it had no game. */
static void add_to_picture(struct run *run, struct code *code, struct buffer *picture)
{
    static const char *const game[] = {"game",           "status",         "rev", "board",
                                       "players.X.name", "players.O.name", NULL};
    static const char *const table[] = {"tournament", "status", NULL};
    static const char *const row[] = {"name", "won", "drawn", "lost", NULL};
    const char *reply = ask(run, run->onlooker, TEXT("{'type':'watch','game':'%s'}", code->text));
    const bool is_table = fields_match(reply, "standings", NULL);
    code->is_over =
        fields_match(reply, "error code=no_such_game", NULL) ||
        fields_match(reply, is_table ? "standings status=over" : "state status=over", NULL);
    if (code->is_over)
        return;
    CHECK(!fields_match(reply, "error", NULL), "%s", reply);
    add_fields(picture, reply, "", is_table ? table : game);
    for (int i = 0; is_table && i <= PEOPLE; i++)
        add_fields(picture, reply, TEXT("entrants.%d.", i), row);
    buffer_add_text(picture, ";");
}

/* The caller frees it. */
static struct buffer take_picture(struct run *run)
{
    struct buffer picture = {0};
    buffer_add_text(&picture, "\n");
    for (struct code *code = run->codes; code < run->codes + run->code_count; code++)
        if (!code->is_over)
            add_to_picture(run, code, &picture);
    buffer_add_text(&picture, "\n");
    return picture;
}

static void note_picture(struct run *run)
{
    ask(run, run->onlooker, "{'type':'ping'}");
    if (!run->saving_fails)
        buffer_free(&run->pictures);
    struct buffer picture = take_picture(run);
    buffer_add_text(&run->pictures, picture.data);
    buffer_free(&picture);
}

static void act(struct run *run, int who, const char *request)
{
    const char *reply = ask(run, run->people[who], request);
    char token[VALUE_SIZE];
    if (fields_get(reply, "token", token))
        memcpy(run->tokens[who], token, VALUE_SIZE);
    if (fields_match(reply, "state", NULL) && !fields_match(reply, "state status=over", NULL))
        note_code(run, reply, "game");
    note_picture(run);
}

static bool has_open_tournament(const struct run *run)
{
    for (int i = 0; i < run->code_count; i++)
        if (strcmp(run->codes[i].text, run->tournament) == 0)
            return !run->codes[i].is_over;
    return false;
}

static void remove_entrant(struct run *run, int whom)
{
    ask(run, run->onlooker,
        TEXT("{'type':'remove','token':'%s','name':'p%d'}", run->organiser, whom));
    note_picture(run);
}

static void organise(struct run *run, int dice)
{
    if (!has_open_tournament(run)) {
        const char *reply = ask(run, run->onlooker, "{'type':'tournament','games':3}");
        if (fields_get(reply, "token", run->organiser) &&
            fields_get(reply, "tournament", run->tournament))
            note_code(run, reply, "tournament");
    } else if (dice == 0) {
        remove_entrant(run, rng_below(&run->rng, PEOPLE));
    } else if (dice < 3) {
        ask(run, run->onlooker, TEXT("{'type':'finish','token':'%s'}", run->organiser));
    }
    note_picture(run);
}

static void step(struct run *run)
{
    static const char *const requests[] = {"{'type':'resign'}",  "{'type':'resign'}",
                                           "{'type':'rematch'}", "{'type':'rematch'}",
                                           "{'type':'join'}",    "{'type':'leave'}"};
    const int who = rng_below(&run->rng, PEOPLE), dice = rng_below(&run->rng, 100);
    const int cell = rng_below(&run->rng, 9);
    if (dice < 10)
        organise(run, dice);
    else if (dice < 45 && has_open_tournament(run))
        act(run, who, TEXT("{'type':'join','game':'%s'}", run->tournament));
    else if (dice < 65)
        act(run, who, TEXT("{'type':'move','row':%d,'col':%d}", 1 + cell / 3, 1 + cell % 3));
    else
        act(run, who, requests[rng_below(&run->rng, COUNT_OF(requests))]);
}

static void limit_files(const struct run *run, rlim_t bytes)
{
    const struct rlimit limit = {bytes, RLIM_INFINITY};
    assert_int_equal(prlimit(run->rig->server->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

/* The log's file is reused from its start, so its size does not say where the next write goes.
 * SQLite keeps the number of pages in use at a fixed place in the log's index. */
static rlim_t end_of_log(const struct run *run)
{
    enum { COUNT_OFFSET = 16, LOG_HEADER_BYTES = 32 };
    uint32_t pages = 0;
    struct buffer index = scratch_read(TEXT("%s/games.db-shm", run->rig->home));
    CHECK(index.size >= COUNT_OFFSET + sizeof pages, "the log has no index");
    memcpy(&pages, index.data + COUNT_OFFSET, sizeof pages);
    buffer_free(&index);
    return LOG_HEADER_BYTES + (rlim_t)pages * LOG_PAGE_BYTES;
}

/* The log may grow by a few pages, the last of them only in part. A reader, such as a backup, keeps
 * the server from making room by emptying the log. Returns that reader. */
static struct peer *fill_disk(struct run *run, int pages_max)
{
    struct peer *reader = rig_run(run->rig, "exec " ASK_STORE);
    peer_say(reader, "BEGIN; SELECT 'reading' FROM server;");
    peer_until(reader, "reading");
    limit_files(run, end_of_log(run) + (rlim_t)rng_below(&run->rng, pages_max * LOG_PAGE_BYTES));
    return reader;
}

static void check_picture(struct run *run)
{
    for (int i = 0; i < run->code_count; i++)
        run->codes[i].is_over = false;
    struct buffer picture = take_picture(run);
    const char *all = buffer_text(&run->pictures);
    CHECK(strstr(all, picture.data) != NULL, "the server came back as%sand had been%s",
          picture.data, all);
    run->setbacks += strcmp(all + strlen(all) - picture.size, picture.data) != 0;
    buffer_free(&picture);
    int kept = 0;
    for (int i = 0; i < run->code_count; i++)
        if (!run->codes[i].is_over)
            run->codes[kept++] = run->codes[i];
    run->code_count = kept;
}

/* Each code is made from an id, and within one life of the server the ids count up by one. So the
 * id of the first code in a life tells those of all the others, saved or not. */
static void check_next_id(struct run *run)
{
    struct peer *stranger = rig_connect(run->rig);
    peer_ask(stranger, "{'type':'create','private':true}", "state");
    const char *output = rig_check(run->rig, ASK_STORE " 'SELECT max(id) FROM unfinished'", 0, "");
    int64_t id = 0;
    CHECK(number_scan(&output, &id) && id > run->last_id, "id %lld was given out after %lld",
          (long long)id, (long long)run->last_id);
    run->last_id = id;
    peer_ask(stranger, "{'type':'leave'}", "ok");
    peer_close(stranger);
}

static void start_again(struct run *run)
{
    rig_serve(run->rig, "--db ~/games.db --keep-games 1 --log-level error");
    run->saving_fails = false;
    run->onlooker = rig_connect(run->rig);
    check_picture(run);
    check_next_id(run);
    for (int who = 0; who < PEOPLE; who++) {
        run->people[who] = rig_connect(run->rig);
        act(run, who, TEXT("{'type':'name','name':'p%d'}", who));
        /* A token that was never saved is refused. They can still go back by their name. */
        if (run->tokens[who][0] != '\0')
            act(run, who, TEXT("{'type':'resume','token':'%s'}", run->tokens[who]));
    }
}

static void kill_server(struct run *run)
{
    assert_int_equal(peer_finish(run->rig->server, SIGKILL), 128 + SIGKILL);
    peer_close(run->rig->server);
    peer_close(run->onlooker);
    for (int who = 0; who < PEOPLE; who++)
        peer_close(run->people[who]);
}

static void play_round(struct run *run, bool disk_recovers)
{
    for (int i = 0; i < STEPS; i++)
        step(run);
    /* A removal can change a tournament and a game at once, so it is often the save that fails. */
    const bool removes = has_open_tournament(run) && rng_below(&run->rng, 2) == 0;
    struct peer *reader = fill_disk(run, removes ? 5 : 12);
    for (int who = 0; removes && who < PEOPLE && !run->saving_fails; who++)
        remove_entrant(run, who);
    for (int steps = STEPS; steps > 0; steps--)
        step(run);
    run->failures += run->saving_fails;
    if (disk_recovers && run->saving_fails) {
        limit_files(run, RLIM_INFINITY);
        peer_until(run->onlooker, "\"code\":\"storage\"");
        peer_until(run->onlooker, "\n");
        run->saving_fails = false;
        note_picture(run);
    }
    kill_server(run);
    peer_close(reader);
    start_again(run);
}

/* Games whose tokens were lost pile up in a store, and in time leave little to do. */
static void start_afresh(struct run *run)
{
    if (run->rig->server != NULL)
        kill_server(run);
    rig_check(run->rig, "rm -f ~/games.db*", 0, "");
    run->code_count = 0;
    run->last_id = 0;
    buffer_add_text(&run->pictures, "\n\n");
    start_again(run);
}

TEST(after_failing_writes_and_a_kill_the_server_is_in_a_state_that_it_was_really_in)
{
    struct run *run = memory_zeroed(sizeof *run);
    const int64_t rounds = setting("CRASH_ROUNDS", 20);
    run->rig = *state;
    run->rng = (struct rng){(uint64_t)setting("CRASH_SEED", 1)};
    for (int64_t round = 0; round < rounds; round++) {
        if (round % ROUNDS_A_STORE == 0)
            start_afresh(run);
        /* The server tries again only after a second, so few rounds wait for that. */
        play_round(run, round % 10 == 9);
    }
    print_message("%lld kills, %d after failed saves; %d went back; %d codes shown unsaved\n",
                  (long long)rounds, run->failures, run->setbacks, run->unsaved_codes);
    assert_true(rounds < 20 || (run->setbacks > rounds / 4 && run->unsaved_codes > 0));
    buffer_free(&run->pictures);
    free(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(after_failing_writes_and_a_kill_the_server_is_in_a_state_that_it_was_really_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
