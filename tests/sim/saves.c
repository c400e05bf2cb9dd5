/* Saves in the simulation. Any step of one may fail, and a kill often follows. Each commit must
 * leave the archive with just what the lobby holds, and no id may be given out twice. */
#include "server/lobby/parts.h"
#include "tests/sim/sim.h"

static struct sim *sim_of(void *archive)
{
    return CONTAINER_OF(archive, struct sim, fake.fake_archive);
}

/* The archive drops the rest of a save in which a step has failed. */
static bool step_fails(struct sim *sim, enum save_step step)
{
    struct fake_archive *archive = &sim->fake.fake_archive;
    if (sim->saves.steps_left < 0 || sim->saves.steps_left-- > 0)
        return false;
    sim->saves.steps_left = rng_below(&sim->rng, 2) == 0 ? -1 : rng_below(&sim->rng, 3);
    sim->saves.failures[step]++;
    const bool failed_before = archive->fails;
    archive->fails = true;
    sim->saves.real.commit(archive);
    archive->fails = failed_before;
    return true;
}

static bool put(void *self, const struct saved_game *saved)
{
    return !step_fails(sim_of(self), STEP_PUT) && sim_of(self)->saves.real.put(self, saved);
}

static bool put_seats(void *self, const struct saved_game *saved)
{
    return !step_fails(sim_of(self), STEP_PUT) && sim_of(self)->saves.real.put_seats(self, saved);
}

static bool put_tournament(void *self, const struct saved_tournament *saved)
{
    return !step_fails(sim_of(self), STEP_PUT_TOURNAMENT) &&
           sim_of(self)->saves.real.put_tournament(self, saved);
}

static bool reserve(void *self, int64_t id, int64_t time)
{
    return !step_fails(sim_of(self), STEP_RESERVE) &&
           sim_of(self)->saves.real.reserve(self, id, time);
}

static void compare_game(struct sim *sim, const struct saved_game *held)
{
    const struct saved_game *stored = fake_archive_find(&sim->fake.fake_archive, held->id);
    HOLDS(sim, stored != NULL && stored->rev == held->rev && stored->status == held->status &&
                   stored->ply == held->ply && stored->winner == held->winner &&
                   stored->tournament == held->tournament);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        HOLDS(sim, stored->seats[seat].entrant == held->seats[seat].entrant &&
                       stored->seats[seat].key == held->seats[seat].key &&
                       stored->seats[seat].missed_end == held->seats[seat].missed_end &&
                       memcmp(stored->seats[seat].token_hash, held->seats[seat].token_hash,
                              TOKEN_HASH_BYTES) == 0);
}

static void check_is_held(void *context, const struct saved_game *stored)
{
    struct sim *sim = context;
    HOLDS(sim, table_find(&sim->fake.lobby->games, (uint64_t)stored->id) != NULL);
}

static void compare_tournament(struct sim *sim, const struct saved_tournament *held)
{
    struct saved_tournament stored = {0};
    const bool is_kept = sim->saves.real.find_tournament(sim->saves.real.self, held->id, &stored);
    HOLDS(sim, is_kept == (held->stage != STAGE_OVER || held->result_count > 0));
    if (!is_kept)
        return;
    HOLDS(sim, stored.stage == held->stage && stored.key == held->key &&
                   stored.entrant_count == held->entrant_count &&
                   stored.result_count == held->result_count);
    for (int i = 0; i < held->entrant_count; i++) {
        const struct saved_entrant *one = &stored.entrants[i], *other = &held->entrants[i];
        HOLDS(sim, strcmp(one->name, other->name) == 0 && one->last_game == other->last_game &&
                       one->is_removed == other->is_removed && one->key == other->key &&
                       memcmp(one->token_hash, other->token_hash, TOKEN_HASH_BYTES) == 0);
    }
    for (int i = 0; i < held->result_count; i++)
        HOLDS(sim, stored.results[i].game == held->results[i].game &&
                       stored.results[i].winner == held->results[i].winner);
    free(stored.results);
}

static void compare_all(struct sim *sim)
{
    const struct lobby *lobby = sim->fake.lobby;
    const struct archive *archive = &sim->saves.real;
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;)
        compare_game(sim, &CONTAINER_OF(entry, struct game, by_id)->saved);
    archive->each_unfinished(archive->self, check_is_held, sim);
    const struct table *tournaments = &lobby->tournaments.by_id;
    for (struct entry *entry = NULL; (entry = table_next(tournaments, entry)) != NULL;)
        compare_tournament(sim, &CONTAINER_OF(entry, struct tournament, by_id)->saved);
    for (int64_t id = 0; (id = archive->next_tournament(archive->self, id)) != 0;)
        HOLDS(sim, table_find(tournaments, (uint64_t)id) != NULL);
}

static bool commit(void *self)
{
    struct sim *sim = sim_of(self);
    if (step_fails(sim, STEP_COMMIT) || !sim->saves.real.commit(self))
        return false;
    compare_all(sim);
    sim_days_note_commit(sim);
    if (sim->tournaments != NULL)
        sim_tournaments_note_commit(sim);
    if (sim->keys != NULL)
        sim_keys_note_commit(sim);
    return true;
}

void sim_saves_begin(struct sim *sim)
{
    struct archive *archive = &sim->fake.fake_archive.archive;
    sim->saves.real = *archive;
    sim->saves.steps_left = -1;
    sim->saves.highest_id = 0;
    archive->put = put;
    archive->put_seats = put_seats;
    archive->put_tournament = put_tournament;
    archive->reserve = reserve;
    archive->commit = commit;
}

static bool opens_something(const struct message *message)
{
    const enum request_type type = message->asked != NULL ? message->asked->type : REQUEST_NONE;
    return type == REQUEST_CREATE || type == REQUEST_TOURNAMENT;
}

void sim_saves_observe(struct sim *sim, const struct message *message)
{
    if (message->type != MESSAGE_STATE && message->type != MESSAGE_STANDINGS)
        return;
    const int64_t id =
        registry_id(sim->fake.lobby, message->type == MESSAGE_STATE ? message->state->game.code
                                                                    : message->standings->code);
    HOLDS(sim, id > (opens_something(message) ? sim->saves.highest_id : 0));
    sim->saves.highest_id = number_max(sim->saves.highest_id, id);
}

void sim_saves_check_reach(const struct sim *sim)
{
    for (enum save_step step = 0; step < STEP_COUNT; step++)
        CHECK(sim->saves.failures[step] > 0, "step %d of a save never failed", step);
    CHECK(sim->saves.kills_while_failing > 0, "no kill came while saving failed");
}
