/* The tournaments in memory: opening, finding, closing and forgetting them.
 *
 * A tournament is a quick match with a memory. Its games are ordinary games that carry its id, and
 * an entrant who waits has an ordinary waiting game. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

enum {
    EVENT_INTERVAL_MS = 1000,
    SPARED_MS = 60000,
    /* How many finished ones stay in memory. */
    KEPT_BESIDE_ARCHIVE = 8,
    KEPT_WITHOUT_ARCHIVE = 1000,
    KEPT_OF_ONE_ADDRESS = 100,
};

#define IDLE_MS (INT64_C(30) * 24 * 3600 * 1000)

void tournaments_mark_unsettled(struct lobby *lobby, struct tournament *tournament)
{
    list_place(&lobby->tournaments.unsettled, &tournament->unsettled);
}

void tournaments_mark_news(struct lobby *lobby, struct tournament *tournament)
{
    tournament->has_news = true;
    tournaments_mark_unsettled(lobby, tournament);
}

void tournaments_mark_changed(struct lobby *lobby, struct tournament *tournament, int entrant)
{
    if (entrant != NOBODY)
        tournament->saved.entrants[entrant].is_unsaved = true;
    if (lobby->archive != NULL)
        list_place(&lobby->tournaments.unsaved, &tournament->unsaved);
    tournament->must_check = true;
    tournaments_mark_news(lobby, tournament);
}

void tournaments_mark_listing(struct lobby *lobby, struct tournament *tournament, int entrant)
{
    tournaments_mark_changed(lobby, tournament, entrant);
    keys_note_change(lobby, tournament->saved.key);
    for (int i = 0; i < tournament->saved.entrant_count; i++)
        keys_note_change(lobby, tournament->saved.entrants[i].key);
    if (!tournament->saved.terms.settings.is_private)
        followers_note_change(lobby);
}

static struct tournament *add(struct lobby *lobby, struct tournament *tournament)
{
    const struct saved_tournament *saved = &tournament->saved;
    code_make(lobby->code_key, saved->id, tournament->code);
    for (int i = 0; i < saved->result_count; i++)
        tournament->meetings.as_x[saved->results[i].first][saved->results[i].second]++;
    /* A guest's name is a way into their entry, so it must not be given to anybody else. */
    for (int i = 0; i < saved->entrant_count; i++)
        if (name_is_a_guests(saved->entrants[i].name))
            lobby->guests = number_max(
                lobby->guests,
                number_min(strtoll(saved->entrants[i].name + strlen(GUEST_PREFIX), NULL, 10),
                           INT32_MAX));
    table_add(&lobby->tournaments.by_id, &tournament->by_id, (uint64_t)saved->id);
    tournament->is_hidden = lobby->options.is_temporary && saved->id <= lobby->last_old_id;
    tournament->must_check = true;
    tournaments_mark_news(lobby, tournament);
    return tournament;
}

struct tournament *tournaments_open(struct lobby *lobby, const struct tournament_terms *terms,
                                    const struct address_usage *address)
{
    struct tournament *tournament = memory_zeroed(sizeof *tournament);
    tournament->saved.terms = *terms;
    tournament->saved.id = limits_take_id(lobby, address, true);
    tournament->saved.address_hash = address->entry.key;
    tournament->saved.opened_at = tournament->saved.active_at = lobby->now;
    tournament->quiet_until = lobby->now + EVENT_INTERVAL_MS;
    tournaments_mark_listing(lobby, tournament, NOBODY);
    return add(lobby, tournament);
}

static void free_one(struct tournament *tournament)
{
    free(tournament->saved.results);
    free(tournament);
}

struct tournament *tournaments_in_memory(const struct lobby *lobby, int64_t id)
{
    struct entry *entry = table_find(&lobby->tournaments.by_id, (uint64_t)id);
    return entry != NULL ? CONTAINER_OF(entry, struct tournament, by_id) : NULL;
}

struct tournament *tournaments_find(struct lobby *lobby, int64_t id)
{
    struct tournament *tournament = tournaments_in_memory(lobby, id);
    /* The archive is not asked about an id that is known to be a game's. */
    if (tournament != NULL || id == 0 || lobby->archive == NULL || registry_has(lobby, id))
        return tournament;
    tournament = memory_zeroed(sizeof *tournament);
    if (lobby->archive->find_tournament(lobby->archive->self, id, &tournament->saved))
        return add(lobby, tournament);
    free_one(tournament);
    return NULL;
}

void tournaments_restore(struct lobby *lobby)
{
    for (int64_t id = 0; (id = lobby->archive->next_tournament(lobby->archive->self, id)) != 0;) {
        const struct tournament *tournament = tournaments_find(lobby, id);
        if (tournament != NULL)
            fair_time_reach(lobby, tournament->saved.active_at);
    }
}

void tournaments_close(struct lobby *lobby, struct tournament *tournament)
{
    tournament->spares_until = 0;
    tournament->saved.stage = tournament->running_count > 0 ? STAGE_CLOSING : STAGE_OVER;
    tournaments_mark_listing(lobby, tournament, NOBODY);
}

static int64_t closes_at(const struct tournament *tournament)
{
    if (tournament->saved.stage != STAGE_OPEN)
        return NEVER;
    bool is_idle = true;
    for (int i = 0; is_idle && i < tournament->running_count; i++)
        is_idle = absence_is_interrupted(tournament->running[i]);
    return number_min(is_idle ? tournament->saved.active_at + IDLE_MS : NEVER,
                      tournament_time_is_up_at(tournament));
}

static bool is_played_out(const struct tournament *tournament)
{
    const struct saved_tournament *saved = &tournament->saved;
    if (tournament->running_count > 0 || saved->stage == STAGE_OVER)
        return false;
    for (int i = 0; i < saved->entrant_count; i++)
        if (pairing_has_more(saved, &tournament->meetings, i))
            return false;
    return saved->stage == STAGE_CLOSING || !pairing_has_room(saved);
}

/* A removed player learns why from the table, but their opponent would not. */
static void end_if_one_is_removed(struct lobby *lobby, const struct saved_tournament *saved,
                                  struct game *game)
{
    const bool x_is_out = saved->entrants[game->saved.seats[MARK_X].entrant].is_removed;
    if (!x_is_out && !saved->entrants[game->saved.seats[MARK_O].entrant].is_removed)
        return;
    endings_abandon(lobby, game, MARK_NONE);
    struct player *opponent = game->seated[x_is_out ? MARK_O : MARK_X];
    if (opponent != NULL)
        tell_notice(lobby, opponent, NOTICE_OPPONENT_REMOVED, P_NOTICE_OPPONENT_REMOVED);
}

/* Ends each wait that cannot end in a game, each game of someone who has been removed, and once it
 * has closed, each game that a stop has interrupted. */
static void end_pointless_games(struct lobby *lobby, struct tournament *tournament)
{
    const struct saved_tournament *saved = &tournament->saved;
    for (int i = 0; i < saved->entrant_count; i++) {
        struct game *game = tournament->games[i];
        if (game != NULL && saved->stage != STAGE_OPEN && tournament->spares_until == 0 &&
            absence_is_interrupted(game))
            endings_abandon(lobby, game, MARK_NONE);
        else if (game != NULL && game->saved.status == STATUS_PLAYING)
            end_if_one_is_removed(lobby, saved, game);
        else if (game != NULL && game->saved.status == STATUS_WAITING &&
                 !pairing_has_more(saved, &tournament->meetings, i))
            endings_abandon(lobby, game, MARK_NONE);
    }
}

static void forget(struct tournaments *all, struct tournament *tournament)
{
    /* One that is still to be settled comes this way again. */
    if (tournament->unsettled.list != NULL)
        return;
    list_remove(&tournament->listed);
    list_remove(&tournament->ended);
    alarms_set(&all->alarms, &tournament->alarm, NEVER);
    table_remove(&all->by_id, &tournament->by_id);
    free_one(tournament);
}

/* The one that must make room for `newest` among the kept, or NULL. Beside an archive a few stay,
 * so that they are not read from it each time. */
static struct tournament *pushed_out_by(const struct lobby *lobby, struct tournament *newest)
{
    const struct list *kept = &lobby->tournaments.kept;
    if (newest->saved.result_count == 0)
        return newest;
    int own = 0;
    for (struct link *link = kept->last; link != NULL; link = link->previous) {
        struct tournament *older = CONTAINER_OF(link, struct tournament, listed);
        if (older->saved.address_hash == newest->saved.address_hash && ++own > KEPT_OF_ONE_ADDRESS)
            return older;
    }
    return kept->count > (lobby->archive != NULL ? KEPT_BESIDE_ARCHIVE : KEPT_WITHOUT_ARCHIVE)
               ? CONTAINER_OF(kept->first, struct tournament, listed)
               : NULL;
}

static void put_in_its_list(struct lobby *lobby, struct tournament *tournament)
{
    struct tournaments *all = &lobby->tournaments;
    const bool is_needed = tournament->attendances.count > 0 || tournament->unsaved.list != NULL;
    list_place(tournament->saved.stage != STAGE_OVER ? &all->open
               : is_needed                           ? NULL
                                                     : &all->kept,
               &tournament->listed);
    list_place(tournament->saved.stage == STAGE_OVER ? &all->ended : NULL, &tournament->ended);
    struct tournament *spare =
        tournament->listed.list == &all->kept ? pushed_out_by(lobby, tournament) : NULL;
    if (spare != NULL)
        forget(all, spare);
}

static bool owes_table(const struct tournament *tournament)
{
    return tournament->has_news || tournament->has_slow_reader;
}

void tournaments_settle(struct lobby *lobby, struct tournament *tournament)
{
    if (tournament->spares_until != 0 && lobby->now >= tournament->spares_until) {
        tournament->spares_until = 0;
        tournament->must_check = true;
    }
    if (lobby->now >= closes_at(tournament) ||
        (tournament->must_check && is_played_out(tournament)))
        tournaments_close(lobby, tournament);
    if (tournament->must_check)
        end_pointless_games(lobby, tournament);
    tournament->must_check = false;
    /* If games have just been ended, the table waits until they are settled. */
    if (owes_table(tournament) && lobby->now >= tournament->quiet_until &&
        lobby->unsettled.count == 0) {
        tables_tell_followers(lobby, tournament);
        tournament->quiet_until = lobby->now + EVENT_INTERVAL_MS;
    }
    int64_t due =
        number_min(closes_at(tournament), owes_table(tournament) ? tournament->quiet_until : NEVER);
    if (tournament->spares_until != 0)
        due = number_min(due, tournament->spares_until);
    alarms_set(&lobby->tournaments.alarms, &tournament->alarm, due);
    /* A time limit is short enough for a stall to matter. */
    lobby->timed -= tournament->is_timed;
    tournament->is_timed =
        tournament->saved.stage == STAGE_OPEN && tournament->saved.terms.minutes > 0;
    lobby->timed += tournament->is_timed;
    put_in_its_list(lobby, tournament);
}

/* The last games of a tournament that was closing get a moment for their players to come back. */
void tournaments_note_stop(struct lobby *lobby)
{
    for (struct entry *entry = NULL;
         (entry = table_next(&lobby->tournaments.by_id, entry)) != NULL;) {
        struct tournament *tournament = CONTAINER_OF(entry, struct tournament, by_id);
        if (tournament->saved.stage == STAGE_CLOSING) {
            tournament->spares_until = lobby->now + SPARED_MS;
            tournaments_mark_unsettled(lobby, tournament);
        }
    }
}

void tournaments_note_saved(struct lobby *lobby)
{
    for (struct link *link = NULL; (link = list_pop(&lobby->tournaments.unsaved)) != NULL;) {
        struct tournament *tournament = CONTAINER_OF(link, struct tournament, unsaved);
        saved_tournament_note_stored(&tournament->saved);
        tournaments_mark_unsettled(lobby, tournament);
    }
}

void tournaments_tick(struct lobby *lobby)
{
    struct alarms *alarms = &lobby->tournaments.alarms;
    for (struct alarm *alarm = NULL;
         (alarm = alarms_first(alarms)) != NULL && alarm->due <= lobby->now;) {
        alarms_set(alarms, alarm, NEVER);
        tournaments_mark_unsettled(lobby, CONTAINER_OF(alarm, struct tournament, alarm));
    }
}

void tournaments_free(struct lobby *lobby)
{
    struct table *table = &lobby->tournaments.by_id;
    for (struct entry *entry = table_next(table, NULL), *next = NULL; entry != NULL; entry = next) {
        next = table_next(table, entry);
        free_one(CONTAINER_OF(entry, struct tournament, by_id));
    }
    table_free(table);
    alarms_free(&lobby->tournaments.alarms);
}
