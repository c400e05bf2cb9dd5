/* Power cuts under the real store and lobby. After each, the store must open and have all that had
 * been shown. A message counts as shown once the save that follows it has returned.
 * POWER_CUTS sets how many cuts there are, and POWER_SEED the first seed. */
#include <stdio.h>

#include "server/lobby/codes.h"
#include "tests/support/forgetful_disk.h"
#include "tests/support/stored_lobby.h"

enum { PEOPLE = 6, ONLOOKER = PEOPLE, CUTS_A_STORE = 5, GAMES_MAX = 1024, TABLES_MAX = 32 };

enum { NEW_STORE = 0, FIXTURES = 3 }; /* the formats that a store may begin in */

static const int kept_percents[] = {0, 50, 80};

/* What a cut is aimed at. */
enum target { IN_PLAY, AFTER_SAVE, IN_CHECKPOINT, IN_CLOSING, IN_OPENING, TARGET_COUNT };

struct sights {
    char tokens[PEOPLE][TOKEN_SIZE];
    int game_count, table_count;
    struct table_seen {
        char code[CODE_SIZE], text[1024];
        bool is_over;
        bool may_vanish; /* as one does that ends with no game */
    } tables[TABLES_MAX];
    struct game_seen {
        char code[CODE_SIZE];
        int64_t rev;
        enum status status;
        enum mark winner;
        bool may_vanish; /* as a wait in a tournament does */
        int ply;
    } games[GAMES_MAX];
};

struct run {
    struct stored_lobby lobby;
    struct rng rng;
    int64_t seed;
    /* What has been delivered, what had been shown at the cut, and what is found after it. */
    struct sights delivered, shown, found;
    struct sights *noting;
    struct state states[PEOPLE]; /* each person's latest */
    enum mark seats[PEOPLE];
    char tournament[CODE_SIZE], organiser[TOKEN_SIZE]; /* the code is empty if none is open */
    int results;                                       /* in its table */
    int64_t games_compared, tables_compared, ended_tables;
};

#define HOLDS(run, condition) CHECK(condition, "seed %lld: %s", (long long)(run)->seed, #condition)

static struct game_seen *game_in(struct sights *sights, const char *code)
{
    for (int i = sights->game_count - 1; i >= 0; i--)
        if (strcmp(sights->games[i].code, code) == 0)
            return &sights->games[i];
    CHECK(sights->game_count < GAMES_MAX, "too many games");
    memcpy(sights->games[sights->game_count].code, code, CODE_SIZE);
    return &sights->games[sights->game_count++];
}

static struct table_seen *table_in(struct sights *sights, const char *code)
{
    for (int i = 0; i < sights->table_count; i++)
        if (strcmp(sights->tables[i].code, code) == 0)
            return &sights->tables[i];
    CHECK(sights->table_count < TABLES_MAX, "too many tables");
    memcpy(sights->tables[sights->table_count].code, code, CODE_SIZE);
    return &sights->tables[sights->table_count++];
}

static void note_state(struct run *run, ptrdiff_t who, const struct message *message)
{
    const struct summary *game = &message->state->game;
    struct game_seen *seen = game_in(run->noting, game->code);
    seen->rev = message->state->rev;
    seen->status = game->status;
    seen->winner = game->winner;
    seen->ply = game->ply;
    seen->may_vanish = game->tournament[0] != '\0' && game->players[MARK_O].name[0] == '\0';
    if (game->tournament[0] != '\0')
        table_in(run->noting, game->tournament);
    if (who == ONLOOKER)
        return;
    run->states[who] = *message->state;
    run->seats[who] = message->you;
    if (message->token != NULL)
        (void)snprintf(run->noting->tokens[who], TOKEN_SIZE, "%s", message->token);
}

static void note_table(struct run *run, const struct message *message)
{
    const struct standings *table = message->standings;
    struct table_seen *seen = table_in(run->noting, table->code);
    char *text = seen->text;
    int results = 0;
    scratch_format(text, "stage %d, %d running", table->stage, table->running_count);
    for (const struct standing *row = table->rows; row < table->rows + table->count; row++) {
        scratch_format(text, "%s; %s %d %d %d", TEXT("%s", text), row->who.name, row->won,
                       row->drawn, row->lost);
        results += row->won + row->drawn;
    }
    seen->is_over = table->stage == STAGE_OVER;
    seen->may_vanish = seen->is_over && results == 0;
    if (message->asked != NULL && message->asked->type == REQUEST_TOURNAMENT) {
        memcpy(run->tournament, table->code, CODE_SIZE);
        (void)snprintf(run->organiser, TOKEN_SIZE, "%s", message->token);
    }
    if (strcmp(table->code, run->tournament) != 0)
        return;
    run->results = results;
    run->ended_tables += table->stage == STAGE_OVER;
    if (table->stage == STAGE_OVER)
        run->tournament[0] = '\0';
}

static void observe(struct fake_lobby *fake, struct person *to, const struct message *message)
{
    struct run *run = CONTAINER_OF(fake, struct run, lobby.fake);
    if (message->type == MESSAGE_STATE)
        note_state(run, to - fake->people, message);
    if (message->type == MESSAGE_STANDINGS)
        note_table(run, message);
    HOLDS(run, message->type != MESSAGE_NOTICE || message->notice.code != NOTICE_STORAGE);
}

/* Returns whether the request was granted. */
static bool ask(struct run *run, int who, const char *line)
{
    struct person *person = &run->lobby.fake.people[who];
    buffer_free(&person->inbox);
    HOLDS(run, fake_lobby_say(&run->lobby.fake, person, line));
    return strstr(buffer_text(&person->inbox), "\"type\":\"error\"") == NULL;
}

static void note_as_shown(struct run *run)
{
    /* The unused games are most of the size, and need not be copied. */
    memcpy(&run->shown, &run->delivered,
           offsetof(struct sights, games) +
               (size_t)run->delivered.game_count * sizeof(struct game_seen));
}

static void look_at_tables(struct run *run)
{
    for (int i = 0; i < run->noting->table_count; i++)
        if (!run->noting->tables[i].is_over)
            HOLDS(run, ask(run, ONLOOKER, TEXT("standings %s", run->noting->tables[i].code)));
}

/* One turn of the server's loop, and a look at the tables. Nothing more happens after a cut. */
static void turn(struct run *run, int who, const char *line)
{
    if (disk.is_cut)
        return;
    ask(run, who, line);
    look_at_tables(run);
    if (!disk.is_cut)
        note_as_shown(run);
    store_keep_house(run->lobby.store, run->lobby.fake.now);
}

static void organise(struct run *run)
{
    const int dice = rng_below(&run->rng, 10);
    if (run->tournament[0] == '\0')
        turn(run, ONLOOKER, "{'type':'tournament','games':3,'computers':[0]}");
    else if (run->results > 0 && dice < 3)
        turn(run, ONLOOKER, TEXT("{'type':'finish','token':'%s'}", run->organiser));
    else if (dice == 3)
        turn(run, ONLOOKER, TEXT("{'type':'remove','token':'%s','name':'p0'}", run->organiser));
}

static void step(struct run *run)
{
    static const char *const openings[] = {"join", "join", "play random", "rematch"};
    const int who = rng_below(&run->rng, PEOPLE), dice = rng_below(&run->rng, 100);
    const struct state *state = &run->states[who];
    const bool is_there = run->lobby.fake.people[who].player.game != NULL;
    if (dice < 10) {
        organise(run);
    } else if (is_there && state->game.status == STATUS_PLAYING) {
        const struct rules *rules = &state->game.settings.rules;
        const int cell = rng_below(&run->rng, rules_cells(rules));
        turn(run, who,
             dice < 25 ? "resign" : TEXT("%d %d", rules_row(rules, cell), rules_col(rules, cell)));
    } else if (dice < 60 && run->tournament[0] != '\0') {
        turn(run, who, TEXT("name p%d", who));
        turn(run, who, TEXT("join %s", run->tournament));
    } else {
        turn(run, who, openings[rng_below(&run->rng, COUNT_OF(openings))]);
    }
}

static void check_game(struct run *run, const struct game_seen *shown)
{
    const bool is_there = ask(run, ONLOOKER, TEXT("watch %s", shown->code));
    CHECK(is_there || shown->may_vanish, "seed %lld: game %s is lost", (long long)run->seed,
          shown->code);
    if (!is_there)
        return;
    const struct game_seen *found = game_in(&run->found, shown->code);
    HOLDS(run, found->rev >= shown->rev && found->ply >= shown->ply);
    HOLDS(run, found->status >= shown->status);
    HOLDS(run, shown->status != STATUS_OVER || found->winner == shown->winner);
    run->games_compared++;
}

/* The save that was cut short may have reached the disk whole, so there are two right tables. */
static void check_table(struct run *run, const struct table_seen *shown)
{
    const struct table_seen *delivered = table_in(&run->delivered, shown->code);
    if (!ask(run, ONLOOKER, TEXT("standings %s", shown->code))) {
        HOLDS(run, delivered->may_vanish);
        return;
    }
    const char *found = table_in(&run->found, shown->code)->text;
    CHECK(strcmp(found, shown->text) == 0 || strcmp(found, delivered->text) == 0,
          "seed %lld: \"%s\" was shown, and is now \"%s\"", (long long)run->seed, shown->text,
          found);
    run->tables_compared++;
}

static void check_and_come_back(struct run *run)
{
    memset(&run->found, 0, sizeof run->found);
    run->noting = &run->found;
    for (int i = 0; i < run->shown.table_count; i++)
        check_table(run, &run->shown.tables[i]);
    for (int i = 0; i < run->shown.game_count; i++)
        check_game(run, &run->shown.games[i]);
    if (run->tournament[0] != '\0' && !ask(run, ONLOOKER, TEXT("standings %s", run->tournament)))
        run->tournament[0] = '\0';
    ask(run, ONLOOKER, "leave");
    /* The save that was cut short may have replaced an entrant's token. */
    for (int who = 0; who < PEOPLE; who++)
        HOLDS(run, run->shown.tokens[who][0] == '\0' ||
                       ask(run, who, TEXT("resume %s", run->shown.tokens[who])) ||
                       ask(run, who, TEXT("resume %s", run->delivered.tokens[who])));
    look_at_tables(run);
    run->shown = run->delivered = run->found;
    run->noting = &run->delivered;
}

static void open_store(struct run *run)
{
    struct stored_lobby *lobby = &run->lobby;
    struct problem problem;
    lobby->store = store_open(lobby->path, GAMES_MAX, &problem);
    CHECK(lobby->store != NULL, "seed %lld: %s %s", (long long)run->seed,
          phrase_text(LANG_EN, problem.phrase), problem.texts[1]);
    lobby->fake.archive = store_archive(lobby->store);
    fake_lobby_start(&lobby->fake);
    stored_keep_house(lobby);
}

static void aim(struct run *run, enum disk_file file, int calls_max)
{
    disk.aim = file;
    disk.calls_left = rng_below(&run->rng, calls_max);
    disk.kept_percent = kept_percents[rng_below(&run->rng, COUNT_OF(kept_percents))];
}

static void lose_power(struct run *run)
{
    disk_cut();
    stored_close(&run->lobby);
    disk_restore(run->lobby.path);
}

static void play_and_cut(struct run *run, enum target target)
{
    for (int steps = rng_below(&run->rng, 60); steps > 0; steps--)
        step(run);
    aim(run, target == IN_CHECKPOINT ? FILE_MAIN : FILE_ANY, target == IN_PLAY ? 40 : 12);
    /* Only a checkpoint writes to the main file, when the log has grown long enough. */
    for (int steps = 0; !disk.is_cut && (target == IN_PLAY || target == IN_CHECKPOINT); steps++) {
        HOLDS(run, steps < 100000);
        step(run);
    }
    if (target == IN_CLOSING)
        stored_close(&run->lobby);
    lose_power(run);
    if (target != IN_OPENING)
        return;
    aim(run, FILE_ANY, 12);
    open_store(run);
    lose_power(run);
}

static void watch_stored(void *context, const struct saved_game *saved)
{
    struct run *run = context;
    char code[CODE_SIZE];
    code_make(run->lobby.fake.archive->code_key, saved->id, code);
    game_in(&run->delivered, code);
}

/* Looks at all that a released store holds, and then puts it back as it was. */
static void learn_fixture(struct run *run, int format)
{
    stored_put_fixture(&run->lobby, format);
    disk_adopt(run->lobby.path);
    open_store(run);
    const struct archive *archive = run->lobby.fake.archive;
    archive->each_unfinished(archive->self, watch_stored, run);
    archive->history(archive->self, 0, PAGE_GAMES, watch_stored, run);
    HOLDS(run, run->delivered.game_count > 0);
    for (int i = 0; i < run->delivered.game_count; i++)
        HOLDS(run, ask(run, ONLOOKER, TEXT("watch %s", run->delivered.games[i].code)));
    for (int i = 0; i < run->delivered.table_count; i++)
        HOLDS(run, ask(run, ONLOOKER, TEXT("standings %s", run->delivered.tables[i].code)));
    note_as_shown(run);
    stored_put_fixture(&run->lobby, format);
}

static void begin_store(struct run *run, int64_t seed, int format)
{
    struct stored_lobby *lobby = &run->lobby;
    run->seed = seed;
    run->rng = (struct rng){(uint64_t)seed};
    disk.rng = (struct rng){rng_next(&run->rng)};
    sqlite3_test_control(SQLITE_TESTCTRL_PRNG_SEED, (int)seed, NULL);
    memset(&run->delivered, 0, sizeof run->delivered);
    run->shown = run->delivered;
    run->noting = &run->delivered;
    run->tournament[0] = '\0';
    scratch_make(lobby->folder);
    scratch_format(lobby->path, "%s/games.db", lobby->folder);
    fake_lobby_init(&lobby->fake);
    lobby->fake.observe = observe;
    if (format != NEW_STORE)
        learn_fixture(run, format);
    disk_adopt(lobby->path);
}

/* Looks at the store once more after its last cut. */
static void end_store(struct run *run)
{
    open_store(run);
    check_and_come_back(run);
    stored_close(&run->lobby);
    assert_string_equal(SQL(run->lobby.path, "PRAGMA integrity_check"), "ok\n");
    scratch_remove(run->lobby.folder);
}

TEST(whatever_was_shown_survives_a_power_cut)
{
    struct run *run = memory_zeroed(sizeof *run);
    const int64_t first = setting("POWER_SEED", 1), cuts = setting("POWER_CUTS", 500);
    for (int64_t done = 0; done < cuts; done += CUTS_A_STORE) {
        const int64_t seed = first + done / CUTS_A_STORE;
        begin_store(run, seed, (int)(seed % (FIXTURES + 1)));
        for (int cut = 0; cut < CUTS_A_STORE; cut++) {
            open_store(run);
            check_and_come_back(run);
            play_and_cut(run, (enum target)rng_below(&run->rng, TARGET_COUNT));
        }
        end_store(run);
    }
    print_message("%lld games and %lld tables compared; %lld tournaments ended\n",
                  (long long)run->games_compared, (long long)run->tables_compared,
                  (long long)run->ended_tables);
    assert_true(cuts < 500 || (run->games_compared > cuts && run->tables_compared > cuts / 2 &&
                               run->ended_tables > 0));
    free(run);
}

TEST(a_cut_at_each_call_of_making_or_upgrading_a_store_loses_nothing)
{
    struct run *run = memory_zeroed(sizeof *run);
    int64_t seed = setting("POWER_SEED", 1);
    for (int format = NEW_STORE; format <= FIXTURES; format++) {
        int calls = 0;
        for (bool is_whole = false; !is_whole; calls++)
            for (size_t i = 0; i < COUNT_OF(kept_percents); i++) {
                begin_store(run, seed++, format);
                disk.aim = FILE_ANY;
                disk.calls_left = calls;
                disk.kept_percent = kept_percents[i];
                open_store(run);
                is_whole = !disk.is_cut;
                lose_power(run);
                end_store(run);
            }
        assert_true(calls > 5);
    }
    free(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whatever_was_shown_survives_a_power_cut),
        cmocka_unit_test(a_cut_at_each_call_of_making_or_upgrading_a_store_loses_nothing),
    };
    disk_install();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
