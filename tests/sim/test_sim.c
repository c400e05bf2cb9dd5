/* People do random things to a lobby on fake time, and its invariants are checked at every step.
 * SIM_RUNS sets how many seeds are tried, and SIM_SEED the first. SIM_TRY_EVERY sets how many steps
 * pass between two trials of everything that `can` speaks of. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"
#include "tests/sim/sim.h"

enum { STEPS = 2500 };

static void check_state(struct sim *sim, const struct state *state)
{
    int stones[2] = {0, 0};
    for (int cell = 0; cell < rules_cells(&state->game.settings.rules); cell++)
        if (state->board[cell] != EMPTY)
            stones[state->board[cell] == 'O']++;
    HOLDS(sim,
          stones[MARK_X] == (state->game.ply + 1) / 2 && stones[MARK_O] == state->game.ply / 2);
    HOLDS(sim, state->game.status != STATUS_NONE);
    HOLDS(sim, (state->game.status == STATUS_OVER) == (state->game.reason != REASON_NONE));
    HOLDS(sim, (state->line.length > 0) == (state->game.reason == REASON_LINE));
    HOLDS(sim, state->clock_ms[MARK_X] >= 0 && state->clock_ms[MARK_O] >= 0);
}

static void check_page_event(struct sim *sim, ptrdiff_t who, const struct page *page)
{
    const struct lobby *lobby = sim->fake.lobby;
    HOLDS(sim, sim->follows[who] && !seats_has_unfinished(&sim->fake.people[who].player));
    HOLDS(sim, sim->told_at[who] == 0 || sim->fake.now - sim->told_at[who] >= 500);
    HOLDS(sim, page->total == (int64_t)(lobby->waiting.count + lobby->running.count));
    bool waits = false;
    for (int i = 0; i < page->count; i++) {
        HOLDS(sim, !page->games[i].settings.is_private);
        if (strcmp(page->games[i].code, page->opened) == 0)
            waits = page->games[i].status == STATUS_WAITING;
    }
    HOLDS(sim, waits == (page->opened[0] != '\0'));
    sim->told_at[who] = sim->fake.now;
    sim->pages++;
    sim->opened += waits;
}

/* Works the score out afresh from the archive, by the token of each game's winner. */
static void check_score(struct sim *sim, const struct game *game, const struct score *score)
{
    const struct saved_game *saved = &game->saved;
    struct score wanted = {0};
    for (int64_t id = saved->series; id <= saved->id; id++) {
        const struct saved_game *other =
            id == saved->id ? saved : fake_archive_find(&sim->fake.fake_archive, id);
        if (other == NULL || other->series != saved->series || other->status != STATUS_OVER)
            continue;
        if (other->winner == MARK_NONE)
            wanted.drawn += other->reason != REASON_ABANDONED;
        else if (other == saved)
            wanted.wins[saved->winner]++;
        else
            wanted.wins[memcmp(other->seats[other->winner].token_hash,
                               saved->seats[MARK_X].token_hash, TOKEN_HASH_BYTES) != 0]++;
    }
    HOLDS(sim, memcmp(&wanted, score, sizeof wanted) == 0);
    sim->scored += wanted.wins[MARK_X] > 0 && wanted.wins[MARK_O] > 0;
}

/* Whatever seat a person is moved to, by a rematch or a swap2 choice, their token goes with them.
 */
static void check_token(struct sim *sim, ptrdiff_t who, const struct message *message)
{
    if (message->you == MARK_NONE)
        return;
    const uint8_t *hash = sim->fake.people[who].player.game->saved.seats[message->you].token_hash;
    const enum request_type asked = message->asked != NULL ? message->asked->type : REQUEST_NONE;
    if (message->token != NULL || asked == REQUEST_JOIN || asked == REQUEST_RESUME)
        memcpy(sim->token_hashes[who], hash, TOKEN_HASH_BYTES);
    HOLDS(sim, memcmp(sim->token_hashes[who], hash, TOKEN_HASH_BYTES) == 0);
}

static void observe(struct fake_lobby *fake, struct person *to, const struct message *message)
{
    struct sim *sim = CONTAINER_OF(fake, struct sim, fake);
    const ptrdiff_t who = to - fake->people;
    sim_saves_observe(sim, message);
    if (sim->tournaments != NULL)
        sim_tournaments_observe(sim, (int)who, message);
    if (who == PEOPLE)
        return;
    if (sim->keys != NULL)
        sim_keys_observe(sim, (int)who, message);
    if (message->id != NULL)
        HOLDS(sim, sim->owed[who]-- == 1);
    if (message->type == MESSAGE_ERROR)
        sim->errors[sim->refusal = message->error.code]++;
    if (message->type == MESSAGE_CAN)
        HOLDS(sim, message->prospects.can != sim->told[who].can ||
                       !if_away_is_same(message->prospects.if_away, sim->told[who].if_away));
    if (message->type == MESSAGE_CAN || message->type == MESSAGE_STATE)
        sim->told[who] = message->prospects;
    if (message->type == MESSAGE_GAMES && message->id == NULL)
        check_page_event(sim, who, message->page);
    if (message->type != MESSAGE_STATE)
        return;
    const struct state *state = message->state;
    check_state(sim, state);
    if (fake->lobby->retry_at == 0)
        check_score(sim, to->player.game, &state->score);
    sim->endings[state->game.reason]++;
    sim->swap2_states[to->player.game->saved.swap2]++;
    if (message->id == NULL)
        HOLDS(sim, sim->series[who] == to->player.game->saved.series && state->rev > sim->rev[who]);
    sim->series[who] = to->player.game->saved.series;
    sim->rev[who] = state->rev;
    check_token(sim, who, message);
    if (message->token == NULL)
        return;
    const int slot = rng_below(&sim->rng, REMEMBERED);
    memcpy(sim->codes[slot], state->game.code, CODE_SIZE);
    (void)snprintf(sim->tokens[slot], TOKEN_SIZE, "%s", message->token);
}

/* A waiting game stays listed while its host's key has a connection, and a slow one in any case. */
static bool stays_listed(const struct sim *sim, const struct saved_game *saved)
{
    const uint64_t key = saved->seats[saved->seats[MARK_X].name != NULL ? MARK_X : MARK_O].key;
    bool is_around = settings_are_slow(&saved->settings);
    for (const struct person *one = sim->fake.people; one < sim->fake.people + PEOPLE; one++)
        is_around = is_around || (one->connected && key != 0 && one->player.by_key.key == key);
    return is_around && saved->status == STATUS_WAITING && saved->settings.grace_ms == 0;
}

static void check_game(struct sim *sim, const struct game *game)
{
    const struct lobby *lobby = sim->fake.lobby;
    const struct saved_game *saved = &game->saved;
    char board[CELLS_MAX];
    HOLDS(sim,
          rules_replay(&saved->settings.rules, saved->moves, saved->ply, board).ply == saved->ply);
    HOLDS(sim, game->board != NULL
                   ? memcmp(board, game->board, (size_t)rules_cells(&saved->settings.rules)) == 0
                   : !game_has_anyone(game));
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const struct player *player = game->seated[seat];
        HOLDS(sim, player == NULL || (player->game == game && player->seat == seat));
        if (game_is_unfinished(game) && seat != saved->computer && saved->seats[seat].name != NULL)
            HOLDS(sim, (player != NULL) != (game->held_until[seat] != 0));
    }
    HOLDS(sim, game->offer == OFFER_NONE ||
                   (game->offer == OFFER_DRAW && settings_are_slow(&saved->settings)) ||
                   (game->seated[MARK_X] != NULL && game->seated[MARK_O] != NULL));
    HOLDS(sim, (game->question != NULL) ==
                   (saved->status == STATUS_PLAYING && saved->computer == saved_game_turn(saved)));
    if (game_is_unfinished(game))
        HOLDS(sim, (game->listed.list != NULL) ==
                       (!saved->settings.is_private &&
                        (game_has_person(game) || stays_listed(sim, saved)) &&
                        (saved->tournament == 0 || saved->status != STATUS_WAITING)));
    const bool matchable =
        game->listed.list == &lobby->waiting && saved->opening == 0 && game_has_person(game);
    HOLDS(sim, (game->quick.list != NULL) == matchable);
    if (matchable)
        HOLDS(sim, quick_match_find(lobby, &saved->settings)->saved.id <= saved->id);
    if (lobby->retry_at != 0)
        return;
    const struct saved_game *stored = fake_archive_find(&sim->fake.fake_archive, saved->id);
    HOLDS(sim, stored != NULL && stored->rev == saved->rev && stored->ply == saved->ply &&
                   stored->status == saved->status && stored->swap2 == saved->swap2 &&
                   stored->computer == saved->computer);
}

static void check_follower(struct sim *sim, const struct player *player, bool follows)
{
    const struct followers *followers = &sim->fake.lobby->followers;
    const struct follower_lists *lists =
        seats_has_unfinished(player) ? &followers->paused : &followers->active;
    const struct list *list = player->following.list;
    HOLDS(sim, follows ? list == &lists->current || list == &lists->behind : list == NULL);
}

static void check_all(struct sim *sim)
{
    const struct lobby *lobby = sim->fake.lobby;
    int64_t unfinished = 0;
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;) {
        check_game(sim, CONTAINER_OF(entry, struct game, by_id));
        unfinished += game_is_unfinished(CONTAINER_OF(entry, struct game, by_id));
    }
    HOLDS(sim, unfinished == lobby->unfinished && unfinished <= lobby->options.max_games);
    for (int who = 0; who < PEOPLE; who++) {
        struct person *person = &sim->fake.people[who];
        const struct player *player = &person->player;
        buffer_free(&person->inbox);
        if (!person->connected) {
            sim_drop(sim, who);
            continue;
        }
        HOLDS(sim, sim->owed[who] == (player->question != NULL));
        check_follower(sim, player, sim->follows[who]);
        if (player->game != NULL)
            HOLDS(sim, sim->told[who].can == prospects_of(player->game, player->seat).can);
        if (player->game != NULL)
            HOLDS(sim, player->seat != MARK_NONE
                           ? player->game->seated[player->seat] == player
                           : player->watching.list == &player->game->watchers);
    }
}

bool sim_say(struct sim *sim, int who, const char *line)
{
    struct person *person = &sim->fake.people[who];
    const enum action action = names_find(action_names, line);
    const bool is_named =
        person->connected && person->player.game != NULL && prospects_allow(sim->told[who], action);
    sim->refusal = ERROR_NONE;
    sim->owed[who]++;
    /* A new tournament may take the place of a forsaken one. */
    sim->may_close_tournament =
        strstr(line, "'finish'") != NULL || strstr(line, "'tournament'") != NULL;
    const bool is_sent =
        fake_lobby_connect(&sim->fake, person) && fake_lobby_say(&sim->fake, person, line);
    sim_days_check(sim);
    sim->may_close_tournament = false;
    if (!is_sent)
        sim->owed[who]--;
    else if (strstr(line, "'list','follow'") != NULL)
        sim->follows[who] = strstr(line, "true") != NULL;
    else if (action != ACTION_NONE && sim->refusal != ERROR_RATE_LIMITED &&
             sim->refusal != ERROR_SERVER_FULL)
        HOLDS(sim, is_named == (sim->refusal == ERROR_NONE));
    return is_sent;
}

void sim_drop(struct sim *sim, int who)
{
    fake_lobby_drop(&sim->fake, &sim->fake.people[who]);
    sim->owed[who] = 0;
    sim->follows[who] = false;
    sim->told_at[who] = 0;
}

/* A request that is granted changes the lobby, so it is made in a copy of this process. */
static void try_in_a_copy(struct sim *sim, int who, enum action action)
{
    const pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        sim_say(sim, who, action_names[action]);
        _exit(0);
    }
    int status = -1;
    HOLDS(sim, waitpid(child, &status, 0) == child && status == 0);
}

static void try_every_action(struct sim *sim)
{
    for (int who = 0; who < PEOPLE; who++) {
        const struct person *person = &sim->fake.people[who];
        for (enum action action = 0; person->connected && action < ACTION_NONE; action++) {
            if (person->player.game != NULL && prospects_allow(sim->told[who], action))
                try_in_a_copy(sim, who, action);
            else
                sim_say(sim, who, action_names[action]);
        }
    }
}

/* The server stands still, and the next step finds whatever has become due meanwhile. A stall that
 * it can notice must cost no game any time. */
static void stall(struct sim *sim, int64_t ms)
{
    struct lobby *lobby = sim->fake.lobby;
    fair_time_set(lobby, sim->fake.now);
    const int64_t before = lobby->now;
    sim->fake.now += ms;
    fair_time_set(lobby, sim->fake.now);
    HOLDS(sim, lobby->timed == 0 || ms <= 300 || lobby->now == before);
}

static void restart(struct sim *sim)
{
    if (rng_below(&sim->rng, 3) == 0)
        lobby_stop(sim->fake.lobby, sim->fake.now);
    sim->saves.kills_while_failing += sim->fake.lobby->retry_at != 0;
    fake_lobby_kill(&sim->fake);
    if (sim->tournaments != NULL)
        sim_tournaments_note_restart(sim);
    if (sim->keys != NULL)
        sim_keys_note_restart(sim);
    /* The first save of a life is the one that reserves ids. */
    if (rng_below(&sim->rng, 4) == 0)
        sim->saves.steps_left = 0;
    sim_days_start_again(sim);
}

static void step(struct sim *sim)
{
    struct fake_lobby *fake = &sim->fake;
    const int dice = rng_below(&sim->rng, 1000), who = rng_below(&sim->rng, PEOPLE);
    if (rng_below(&sim->rng, fake->lobby->retry_at != 0 ? 100 : 1000) == 0)
        restart(sim);
    else if (sim->has_days && rng_below(&sim->rng, 100) == 0)
        sim_days_act(sim);
    else if (dice < 3)
        sim->saves.steps_left = rng_below(&sim->rng, 8);
    else if (dice < 10)
        fake->fake_archive.fails = dice < 4;
    else if (dice < 30)
        fake_lobby_drop(fake, &fake->people[who]), lobby_save(fake->lobby, fake->now);
    else if (dice < 36)
        stall(sim, 1 + rng_below(&sim->rng, 20000));
    else if (dice < 40)
        fake_lobby_busy(fake, rng_below(&sim->rng, 500));
    else if (dice < 80 && sim->keys != NULL)
        sim_keys_pass(sim, rng_below(&sim->rng, 12000));
    else if (dice < 80)
        fake_lobby_pass(fake, rng_below(&sim->rng, 20000));
    else if (dice < 150 && fake->question_count > 0)
        fake_lobby_answer(fake, rng_below(&sim->rng, fake->question_count));
    else if (sim->keys != NULL)
        sim_keys_act(sim, who);
    else if (dice < 700 && sim->tournaments != NULL)
        sim_tournaments_act(sim, who);
    else
        sim_speak(sim, who);
    sim_days_check(sim);
    if (sim->tournaments != NULL)
        sim_tournaments_check(sim);
    if (sim->keys != NULL)
        sim_keys_check(sim);
    check_all(sim);
    if (sim->try_every > 0 && ++sim->steps % sim->try_every == 0)
        try_every_action(sim);
}

static void run(struct sim *sim, int64_t seed)
{
    struct fake_lobby *fake = &sim->fake;
    memset(sim->owed, 0, sizeof sim->owed);
    memset(sim->follows, 0, sizeof sim->follows);
    memset(sim->told_at, 0, sizeof sim->told_at);
    sim->seed = seed;
    sim->rng = (struct rng){(uint64_t)seed};
    for (int slot = 0; slot < REMEMBERED; slot++)
        memcpy(sim->codes[slot], "222222", CODE_SIZE), memcpy(sim->tokens[slot], "x", 2);
    fake_lobby_init(fake);
    fake->observe = observe;
    fake->options.grace_ms = 30000;
    fake->options.max_games = 4 + seed % 16;
    fake->options.max_per_address = seed % 3 * 3;
    for (int who = 0; who < PEOPLE; who++)
        fake->people[who].address = (uint8_t)(who % 3);
    sim_days_begin(sim);
    sim_saves_begin(sim);
    if (sim->tournaments != NULL)
        sim_tournaments_begin(sim);
    if (sim->keys != NULL)
        sim_keys_begin(sim);
    fake_lobby_start(fake);
    for (int i = 0; i < STEPS; i++)
        step(sim);

    fake->fake_archive.fails = false;
    sim->saves.steps_left = -1;
    for (int who = 0; who <= PEOPLE; who++)
        fake_lobby_drop(fake, &fake->people[who]);
    /* The computer never loses on time, so a game could wait for its answer for ever. */
    while (fake->question_count > 0) {
        fake_lobby_answer(fake, 0);
        sim_days_check(sim);
    }
    fake_lobby_pass(fake, INT64_C(62) * 24 * 3600 * 1000);
    const struct lobby *left = fake->lobby;
    HOLDS(sim,
          left->players.count + left->addresses.count + left->games.count + left->questions.count ==
                  0 &&
              lobby_next_due(fake->lobby) == NEVER);
    HOLDS(sim, fake->lobby->quick_queues.count == 0 && fake->lobby->tournaments.open.count == 0);
    const struct keys *keys = &fake->lobby->keys;
    HOLDS(sim, keys->players.count + keys->seats[MARK_X].count + keys->seats[MARK_O].count == 0 &&
                   keys->followers == 0);
    fake_lobby_free(fake);
}

static struct sim *new_sim(void)
{
    struct sim *sim = memory_zeroed(sizeof(struct sim));
    sim->days = sim_days_new();
    return sim;
}

static void free_sim(struct sim *sim)
{
    free(sim->days);
    free(sim->tournaments);
    free(sim->keys);
    free(sim);
}

TEST(the_lobby_keeps_its_invariants)
{
    struct sim *sim = new_sim();
    const int64_t first = setting("SIM_SEED", 1), runs = setting("SIM_RUNS", 100);
    sim->try_every = setting("SIM_TRY_EVERY", 1000);
    for (int64_t seed = first; seed < first + runs; seed++)
        run(sim, seed);
    /* The simulation is worth something only if it gets everywhere. */
    for (enum reason reason = 0; runs >= 100 && reason < REASON_NONE; reason++)
        CHECK(sim->endings[reason] > 0, "no game ended by %s", reason_names[reason]);
    for (enum error code = ERROR_SERVER_FULL; runs >= 100 && code < ERROR_NONE; code++)
        CHECK(sim->errors[code] > 0, "never saw %s", error_names[code]);
    for (int progress = 0; runs >= 100 && progress <= SWAP2_SWAPPED; progress++)
        CHECK(sim->swap2_states[progress] > 0, "no swap2 opening came to step %d", progress);
    CHECK(runs < 100 || (sim->pages > sim->opened && sim->opened > 0 && sim->scored > 0),
          "no event or no score was checked");
    free_sim(sim);
}

TEST(it_keeps_them_with_tournaments_and_the_tables_agree_with_the_games)
{
    struct sim *sim = new_sim();
    const int64_t first = setting("SIM_SEED", 1), runs = setting("SIM_RUNS", 100);
    sim->try_every = setting("SIM_TRY_EVERY", 1000);
    sim->tournaments = sim_tournaments_new();
    /* Reading the tables after every step makes these runs slower, so there are fewer. */
    for (int64_t seed = first; seed < first + (runs + 9) / 10; seed++)
        run(sim, seed);
    if (runs >= 100) {
        sim_tournaments_check_reach(sim);
        sim_saves_check_reach(sim);
    }
    free_sim(sim);
}

TEST(nobody_is_locked_out_and_no_other_key_gets_in)
{
    struct sim *sim = new_sim();
    const int64_t first = setting("SIM_SEED", 1), runs = setting("SIM_RUNS", 100);
    sim->keys = sim_keys_new();
    for (int64_t seed = first; seed < first + (runs + 1) / 2; seed++)
        run(sim, seed);
    if (runs >= 100)
        sim_keys_check_reach(sim);
    free_sim(sim);
}

TEST(time_in_which_the_server_is_not_running_costs_nobody_anything)
{
    struct sim *sim = new_sim();
    const int64_t first = setting("SIM_SEED", 1), runs = setting("SIM_RUNS", 100);
    struct sim_tournaments *tournaments = sim_tournaments_new();
    struct sim_keys *keys = sim_keys_new();
    sim->has_days = true;
    for (int64_t seed = first; seed < first + (runs + 2) / 3; seed++) {
        sim->tournaments = seed % 4 == 0 ? tournaments : NULL;
        sim->keys = seed % 2 == 1 ? keys : NULL;
        run(sim, seed);
    }
    if (runs >= 100)
        sim_days_check_reach(sim);
    sim->tournaments = tournaments;
    sim->keys = keys;
    free_sim(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lobby_keeps_its_invariants),
        cmocka_unit_test(it_keeps_them_with_tournaments_and_the_tables_agree_with_the_games),
        cmocka_unit_test(nobody_is_locked_out_and_no_other_key_gets_in),
        cmocka_unit_test(time_in_which_the_server_is_not_running_costs_nobody_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
