/* Days and stops in the simulation. The server is stopped, killed, frozen and put to sleep, for
 * seconds or for weeks, and its date jumps either way. The test counts for itself how long the
 * server has really run. Nobody may lose, and no tournament may close, sooner than that allows. */
#include "server/lobby/parts.h"
#include "tests/sim/sim.h"

#define DAY_MS (INT64_C(24) * 3600 * 1000)
#define MONTH_MS (30 * DAY_MS)
enum { FOLLOWED_MAX = 128, LONG_STOP_MS = 60000 };

/* The runs are worth something only if each of these happens. */
#define SIGHTS(X)                                                                                  \
    X(SLOW_CLOCK_OUTLASTS_STOP)                                                                    \
    X(SLOW_TIMEOUT_AFTER_STOP)                                                                     \
    X(FAST_TIMEOUT_AFTER_STOP)                                                                     \
    X(GRACE_ENDS_AFTER_STOP)                                                                       \
    X(ADJOURNED_GOES_ON)                                                                           \
    X(ADJOURNED_RUNS_OUT)                                                                          \
    X(MINUTES_END_AFTER_STOP)                                                                      \
    X(IDLE_END_AFTER_STOP)
enum sight { SIGHTS(AS_ENUM) SIGHT_COUNT };

/* All times here are of the test's own count, which stands while the server does. */
struct followed_game {
    int64_t id, rev;
    int64_t turn_began, turn_ms; /* the second is what the mover had on the clock then */
    int64_t seen_at[2];          /* when each seat last had its player */
    bool has_swapped, has_met_stop;
    bool are_people;  /* while it ran: a seat may also be given to a key as its game ends */
    bool awaits_both; /* since a stop */
};

struct followed_tournament {
    int64_t id, opened_at, game_began_at;
    bool has_met_stop;
};

struct followed {
    int game_count, tournament_count;
    struct followed_game games[FOLLOWED_MAX];
    struct followed_tournament tournaments[FOLLOWED_MAX];
};

struct sim_days {
    struct followed now;
    struct followed saved; /* as it was at the last commit */
    int64_t stopped_ms;
    int seen[SIGHT_COUNT];
};

struct sim_days *sim_days_new(void)
{
    return memory_zeroed(sizeof(struct sim_days));
}

void sim_days_begin(struct sim *sim)
{
    sim->days->now = sim->days->saved = (struct followed){0};
    sim->days->stopped_ms = 0;
}

static int64_t time_run(const struct sim *sim)
{
    return sim->fake.now - sim->days->stopped_ms;
}

static bool is_slow(const struct saved_game *saved)
{
    return saved->settings.grace_ms == 0 && saved->settings.initial_ms >= DAY_MS / 2;
}

static bool is_adjourned(const struct followed_game *followed, const struct saved_game *saved)
{
    return followed->awaits_both && followed->are_people && saved->settings.grace_ms == 0 &&
           saved->tournament == 0;
}

static void check_ending(struct sim *sim, const struct followed_game *followed,
                         const struct saved_game *saved)
{
    int *seen = sim->days->seen;
    const int64_t turn_took = time_run(sim) - followed->turn_began;
    if (saved->reason == REASON_TIMEOUT) {
        HOLDS(sim, !followed->awaits_both && turn_took >= followed->turn_ms);
        seen[is_slow(saved) ? SLOW_TIMEOUT_AFTER_STOP : FAST_TIMEOUT_AFTER_STOP] +=
            followed->has_met_stop;
    }
    /* A game against the computer is also ended to make room for another. */
    if (saved->reason != REASON_ABANDONED || saved->computer != MARK_NONE)
        return;
    if (saved->winner != MARK_NONE) {
        const int64_t grace_ms =
            saved->settings.grace_ms != 0 ? saved->settings.grace_ms : sim->fake.options.grace_ms;
        HOLDS(sim, !is_slow(saved) && !is_adjourned(followed, saved));
        HOLDS(sim, time_run(sim) - followed->seen_at[mark_other(saved->winner)] >= grace_ms);
        seen[GRACE_ENDS_AFTER_STOP] += followed->has_met_stop;
    } else if (saved->tournament == 0 && (is_slow(saved) || is_adjourned(followed, saved)) &&
               saved_game_has_moved(saved, MARK_X) && saved_game_has_moved(saved, MARK_O)) {
        HOLDS(sim, !is_slow(saved) && turn_took >= MONTH_MS);
        seen[ADJOURNED_RUNS_OUT]++;
    }
}

static void check_running(struct sim *sim, struct followed_game *followed, const struct game *game)
{
    const struct saved_game *saved = &game->saved;
    const enum mark turn = saved_game_turn(saved);
    if (saved->swap2 == SWAP2_SWAPPED && !followed->has_swapped) {
        SWAP(int64_t, followed->seen_at[MARK_X], followed->seen_at[MARK_O]);
        followed->has_swapped = true;
    }
    int present = saved->computer != MARK_NONE;
    followed->are_people = saved->computer == MARK_NONE;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        if (saved->seats[seat].key == 0 && !saved->seats[seat].is_by_words)
            followed->are_people = false;
        present += game->seated[seat] != NULL;
        if (game->seated[seat] != NULL)
            followed->seen_at[seat] = time_run(sim);
    }
    sim->days->seen[ADJOURNED_GOES_ON] += present == 2 && is_adjourned(followed, saved);
    followed->awaits_both = followed->awaits_both && present < 2;
    if (followed->rev != saved->rev) {
        followed->rev = saved->rev;
        followed->turn_began = time_run(sim);
        followed->turn_ms = saved->seats[turn].clock_ms;
    }
    HOLDS(sim, game_clock_left(game, turn, sim->fake.lobby->now) >=
                   followed->turn_ms - (time_run(sim) - followed->turn_began));
    HOLDS(sim, !followed->awaits_both || game_timeout_at(game) == NEVER);
}

/* False once it is over. */
static bool follow_game(struct sim *sim, struct followed_game *followed)
{
    const struct game *game = registry_in_memory(sim->fake.lobby, followed->id);
    const struct saved_game *saved =
        game != NULL ? &game->saved : fake_archive_find(&sim->fake.fake_archive, followed->id);
    HOLDS(sim, saved != NULL && (game != NULL || saved->status != STATUS_PLAYING));
    if (game != NULL && saved->status == STATUS_PLAYING)
        check_running(sim, followed, game);
    else
        check_ending(sim, followed, saved);
    return saved->status == STATUS_PLAYING;
}

/* False once it has closed. One with `players` also ends by itself, as tournaments.c checks. */
static bool follow_tournament(struct sim *sim, const struct followed_tournament *followed)
{
    const struct tournament *held = tournaments_in_memory(sim->fake.lobby, followed->id);
    if (held != NULL && held->saved.stage == STAGE_OPEN)
        return true;
    if (held == NULL || sim->may_close_tournament)
        return false;
    const struct tournament_terms *terms = &held->saved.terms;
    const bool is_time_up =
        terms->minutes > 0 && time_run(sim) - followed->opened_at >= terms->minutes * 60000LL;
    const bool is_idle = time_run(sim) - followed->game_began_at >= MONTH_MS;
    HOLDS(sim, is_time_up || is_idle || terms->players > 0);
    sim->days->seen[MINUTES_END_AFTER_STOP] += is_time_up && followed->has_met_stop;
    sim->days->seen[IDLE_END_AFTER_STOP] += is_idle && followed->has_met_stop;
    if (is_idle && sim->tournaments != NULL)
        sim_tournaments_note_idle_end(sim, held->code);
    return false;
}

static struct followed_tournament *followed_tournament(struct followed *all, int64_t id)
{
    for (int i = 0; i < all->tournament_count; i++)
        if (all->tournaments[i].id == id)
            return &all->tournaments[i];
    return NULL;
}

static bool is_followed(const struct followed *all, int64_t game)
{
    for (int i = 0; i < all->game_count; i++)
        if (all->games[i].id == game)
            return true;
    return false;
}

static void follow_new_ones(struct sim *sim)
{
    const struct lobby *lobby = sim->fake.lobby;
    struct followed *all = &sim->days->now;
    const int64_t now = time_run(sim);
    LIST_EACH (link, &lobby->tournaments.open) {
        const struct saved_tournament *saved =
            &CONTAINER_OF(link, struct tournament, listed)->saved;
        if (saved->stage == STAGE_OPEN && followed_tournament(all, saved->id) == NULL)
            all->tournaments[all->tournament_count++] =
                (struct followed_tournament){saved->id, now, now, false};
    }
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;) {
        const struct saved_game *saved = &CONTAINER_OF(entry, struct game, by_id)->saved;
        if (saved->status != STATUS_PLAYING || is_followed(all, saved->id))
            continue;
        all->games[all->game_count++] = (struct followed_game){.id = saved->id};
        if (followed_tournament(all, saved->tournament) != NULL)
            followed_tournament(all, saved->tournament)->game_began_at = now;
    }
}

void sim_days_check(struct sim *sim)
{
    struct followed *all = &sim->days->now;
    follow_new_ones(sim);
    for (int i = all->game_count - 1; i >= 0; i--)
        if (!follow_game(sim, &all->games[i]))
            all->games[i] = all->games[--all->game_count];
    for (int i = all->tournament_count - 1; i >= 0; i--)
        if (!follow_tournament(sim, &all->tournaments[i]))
            all->tournaments[i] = all->tournaments[--all->tournament_count];
}

void sim_days_note_commit(struct sim *sim)
{
    sim_days_check(sim);
    sim->days->saved = sim->days->now;
}

/* Seconds, hours or weeks. */
static int64_t some_time(struct sim *sim)
{
    static const int most_seconds[] = {120, 24 * 3600, 5 * 24 * 3600, 60 * 24 * 3600};
    const int most = most_seconds[rng_below(&sim->rng, COUNT_OF(most_seconds))];
    return INT64_C(1000) * (1 + rng_below(&sim->rng, most));
}

static void note_stop(struct sim *sim, int64_t ms)
{
    struct followed *all = &sim->days->now;
    for (struct followed_game *game = all->games; game < all->games + all->game_count; game++) {
        const struct game *held = registry_in_memory(sim->fake.lobby, game->id);
        game->has_met_stop = true;
        game->awaits_both = !is_slow(&held->saved);
        sim->days->seen[SLOW_CLOCK_OUTLASTS_STOP] += is_slow(&held->saved) && ms > game->turn_ms;
    }
    for (int i = 0; i < all->tournament_count; i++)
        all->tournaments[i].has_met_stop = true;
}

void sim_days_start_again(struct sim *sim)
{
    const int64_t ms = some_time(sim);
    sim->days->now = sim->days->saved;
    /* Starting takes the one millisecond by which the lobby's time moves on. */
    sim->fake.now += ms + 1;
    sim->days->stopped_ms += ms;
    fake_lobby_start(&sim->fake);
    note_stop(sim, ms);
}

/* The machine's own clock stands during a sleep, but goes on while a process is frozen. */
static void pause_server(struct sim *sim, bool sleeps)
{
    struct fake_lobby *fake = &sim->fake;
    const int64_t ms = some_time(sim);
    if (sleeps) {
        fake->date_shift += ms / 1000;
        lobby_note_sleep(fake->lobby, ms, fake->now);
    } else {
        sim->days->stopped_ms += ms;
        lobby_note_freeze(fake->lobby, fake->now += ms);
        if (sim->keys != NULL)
            sim_keys_note_freeze(sim);
    }
    if (ms > LONG_STOP_MS)
        note_stop(sim, ms);
    sim_days_check(sim);
    fake_lobby_wake(fake);
}

/* Most go home. A failing disk would be tried each second, so it is mended first. */
static void pass_days(struct sim *sim)
{
    sim->fake.fake_archive.fails = false;
    sim->saves.steps_left = -1;
    for (int who = 0; who < PEOPLE; who++)
        if (rng_below(&sim->rng, 4) != 0)
            sim_drop(sim, who);
    lobby_save(sim->fake.lobby, sim->fake.now);
    fake_lobby_pass(&sim->fake, some_time(sim));
}

void sim_days_act(struct sim *sim)
{
    const int dice = rng_below(&sim->rng, 5);
    if (dice == 0)
        sim->fake.date_shift += some_time(sim) / 1000 * (rng_below(&sim->rng, 2) == 0 ? 1 : -1);
    if (dice == 1 || dice == 2)
        pass_days(sim);
    /* After days only slow clocks run, and no heartbeat would show a freeze. */
    if (dice >= 2)
        pause_server(sim, dice == 3);
}

void sim_days_check_reach(const struct sim *sim)
{
    static const char *const names[] = {SIGHTS(AS_TEXT)};
    for (int sight = 0; sight < SIGHT_COUNT; sight++)
        CHECK(sim->days->seen[sight] > 0, "never saw %s", names[sight]);
}
