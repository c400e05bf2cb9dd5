/* The games in memory: opening, finding and ending them, and noting which have changed. The
 * registry owns every game. A pointer to one is good until the next settle_games, and after that
 * for as long as the game is unfinished or somebody is at it. */
#include <assert.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

void registry_mark_unsettled(struct lobby *lobby, struct game *game)
{
    list_place(&lobby->unsettled, &game->unsettled);
}

void registry_mark_changed(struct lobby *lobby, struct game *game)
{
    if (lobby->archive != NULL)
        list_place(&lobby->unsaved, &game->unsaved);
    keys_note_game(lobby, game);
    registry_mark_unsettled(lobby, game);
}

void registry_advance(struct lobby *lobby, struct game *game)
{
    game->saved.rev++;
    game->saved.since = game->saved.status == STATUS_PLAYING ? lobby->now : 0;
    game->offered_before = false;
    game->refusal = (struct cause){0};
    registry_mark_changed(lobby, game);
}

static struct game *add_game(struct lobby *lobby, const struct saved_game *saved)
{
    struct game *game = game_new(saved);
    code_make(lobby->code_key, saved->id, game->code);
    if (saved->tournament != 0)
        code_make(lobby->code_key, saved->tournament, game->tournament);
    game->is_hidden = lobby->options.is_temporary && saved->id <= lobby->last_old_id;
    table_add(&lobby->games, &game->by_id, (uint64_t)saved->id);
    if (game_is_unfinished(game))
        lobby->unfinished++;
    registry_mark_unsettled(lobby, game);
    return game;
}

static void make_last_of_series(struct lobby *lobby, struct game *game)
{
    struct entry *earlier = table_find(&lobby->series, (uint64_t)game->saved.series);
    if (earlier != NULL)
        table_remove(&lobby->series, earlier);
    table_add(&lobby->series, &game->by_series, (uint64_t)game->saved.series);
}

struct game *registry_open(struct lobby *lobby, struct saved_game *saved,
                           struct address_usage *address)
{
    saved->id = limits_take_id(lobby, address, false);
    if (saved->series == 0)
        saved->series = saved->id;
    struct game *game = add_game(lobby, saved);
    make_last_of_series(lobby, game);
    game->address = address;
    address->games++;
    game_start_clock(game, lobby->now);
    registry_advance(lobby, game);
    return game;
}

void registry_hold_seat(struct lobby *lobby, struct game *game, enum mark seat)
{
    absence_note_gone(game, seat, lobby->options.grace_ms, lobby->now);
}

static void restore_one(void *context, const struct saved_game *saved)
{
    struct lobby *lobby = context;
    struct game *game = add_game(lobby, saved);
    make_last_of_series(lobby, game);
    /* The archive is not given the time at every save, so a game may know of a later one. */
    fair_time_reach(lobby, saved->since);
    if (saved->address_hash != 0) {
        game->address = limits_usage(lobby, saved->address_hash);
        game->address->games++;
    }
    if (saved->status != STATUS_PLAYING || !absence_is_slow(game))
        return;
    game->clock_started = saved->since;
    game->awaits_both = false;
    game->offer_from = saved->draw_offered_by[MARK_X] ? MARK_X : MARK_O;
    game->offer = saved->draw_offered_by[game->offer_from] ? OFFER_DRAW : OFFER_NONE;
}

void registry_restore(struct lobby *lobby)
{
    lobby->archive->each_unfinished(lobby->archive->self, restore_one, lobby);
}

int64_t registry_id(const struct lobby *lobby, const char *code)
{
    return code_read(lobby->code_key, code, lobby->last_id);
}

struct game *registry_in_memory(const struct lobby *lobby, int64_t id)
{
    struct entry *entry = table_find(&lobby->games, (uint64_t)id);
    return entry != NULL ? CONTAINER_OF(entry, struct game, by_id) : NULL;
}

bool registry_has(const struct lobby *lobby, int64_t id)
{
    return registry_in_memory(lobby, id) != NULL ||
           table_find(&lobby->series, (uint64_t)id) != NULL;
}

/* Carries the result of a look-up out of the archive's visitor. */
struct search {
    struct lobby *lobby;
    struct game *found;
};

static void take_from_archive(void *context, const struct saved_game *saved)
{
    struct search *search = context;
    search->found = registry_in_memory(search->lobby, saved->id);
    if (search->found == NULL)
        search->found = add_game(search->lobby, saved);
}

struct game *registry_find(struct lobby *lobby, int64_t id)
{
    struct search search = {lobby, registry_in_memory(lobby, id)};
    if (search.found == NULL && id != 0 && lobby->archive != NULL)
        lobby->archive->find(lobby->archive->self, id, take_from_archive, &search);
    return search.found != NULL && search.found->saved.status != STATUS_NONE ? search.found : NULL;
}

struct game *registry_find_last(struct lobby *lobby, int64_t series)
{
    struct entry *entry = table_find(&lobby->series, (uint64_t)series);
    if (entry != NULL)
        return CONTAINER_OF(entry, struct game, by_series);
    struct search search = {lobby, NULL};
    if (series != 0 && lobby->archive != NULL)
        lobby->archive->find_last(lobby->archive->self, series, take_from_archive, &search);
    if (search.found != NULL)
        make_last_of_series(lobby, search.found);
    return search.found;
}

void registry_note_latest(struct lobby *lobby, struct game *game)
{
    const struct game *last = registry_find_last(lobby, game->saved.series);
    if (last != NULL && last->saved.id > game->saved.id)
        memcpy(game->latest, last->code, CODE_SIZE);
}

static void release_address(struct lobby *lobby, struct game *game)
{
    if (game->address == NULL)
        return;
    list_remove(&game->evictable_at_address);
    game->address->games--;
    limits_release(lobby, game->address);
    game->address = NULL;
}

void registry_end(struct lobby *lobby, struct game *game, enum reason reason, enum mark winner)
{
    assert(game_is_unfinished(game));
    struct saved_game *saved = &game->saved;
    const bool began = saved->status == STATUS_PLAYING;
    game_stop_clock(game, lobby->now);
    saved->status = began ? STATUS_OVER : STATUS_NONE;
    saved->reason = reason;
    saved->winner = winner;
    saved->ended_at = lobby->ports.date(lobby->ports.context);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        saved->seats[seat].missed_end = game->held_until[seat] != 0 && saved->seats[seat].key != 0;
        game->held_until[seat] = 0;
        game->is_unseen[seat] = game->is_doubted[seat] = false;
    }
    lobby->unfinished--;
    release_address(lobby, game);
    quick_match_remove(lobby, game);
    list_place(began ? &lobby->finished : NULL, &game->queued);
    followers_list_game(lobby, game, began && !game_is_secret(game) ? &lobby->recent : NULL);
    /* To the back of the queue, so that games are archived in the order in which they ended. */
    list_remove(&game->unsaved);
    registry_advance(lobby, game);
    if (!began) {
        table_remove(&lobby->series, &game->by_series);
        return;
    }
    struct summary summary;
    game_summary(game, lobby->now, &summary);
    lobby->ports.game_ended(lobby->ports.context, &summary);
}

void registry_remove(struct lobby *lobby, struct game *game)
{
    assert(!game_has_anyone(game) && game->question == NULL);
    table_remove(&lobby->games, &game->by_id);
    table_remove(&lobby->series, &game->by_series);
    game_free(game);
}

void registry_free(struct lobby *lobby)
{
    for (struct entry *entry = table_next(&lobby->games, NULL), *next = NULL; entry != NULL;
         entry = next) {
        struct game *game = CONTAINER_OF(entry, struct game, by_id);
        next = table_next(&lobby->games, entry);
        assert(game->question == NULL);
        release_address(lobby, game);
        game_free(game);
    }
    table_free(&lobby->games);
    table_free(&lobby->series);
    alarms_free(&lobby->alarms);
}
