#include "tests/support/fake_archive.h"

#include "server/tournament/tournament.h"
#include "tests/support/check.h"

static struct game *game_of(struct link *link)
{
    return CONTAINER_OF(link, struct game, listed);
}

static void empty(struct list *list)
{
    while (list->first != NULL)
        game_free(game_of(list_pop(list)));
}

static struct game *stored_game(const struct fake_archive *fake, int64_t id)
{
    for (struct link *link = fake->stored.last; link != NULL; link = link->previous)
        if (game_of(link)->saved.id == id)
            return game_of(link);
    return NULL;
}

const struct saved_game *fake_archive_find(const struct fake_archive *fake, int64_t id)
{
    const struct game *game = stored_game(fake, id);
    return game != NULL ? &game->saved : NULL;
}

static bool put(void *self, const struct saved_game *saved)
{
    list_place(&((struct fake_archive *)self)->pending, &game_new(saved)->listed);
    return true;
}

static bool put_seats(void *self, const struct saved_game *saved)
{
    list_place(&((struct fake_archive *)self)->pending_seats, &game_new(saved)->listed);
    return true;
}

struct kept_tournament {
    struct link link;
    struct saved_tournament saved;
};

static struct saved_tournament *stored_tournament(const struct fake_archive *fake, int64_t id)
{
    LIST_EACH (link, &fake->tournaments)
        if (CONTAINER_OF(link, struct kept_tournament, link)->saved.id == id)
            return &CONTAINER_OF(link, struct kept_tournament, link)->saved;
    return NULL;
}

static bool put_tournament(void *self, const struct saved_tournament *saved)
{
    struct fake_archive *fake = self;
    const struct saved_tournament *old = stored_tournament(fake, saved->id);
    struct kept_tournament *kept = memory_zeroed(sizeof *kept);
    kept->saved = *saved;
    kept->saved.results = NULL;
    kept->saved.result_count = 0;
    for (int i = 0; old != NULL && i < old->result_count; i++)
        if (!saved->entrants[old->results[i].first].has_stale_results &&
            !saved->entrants[old->results[i].second].has_stale_results)
            *saved_tournament_add_result(&kept->saved) = old->results[i];
    for (int i = saved->stored_results; i < saved->result_count; i++)
        *saved_tournament_add_result(&kept->saved) = saved->results[i];
    /* As in the real store, a change to an entrant is lost unless it was marked. */
    for (int i = 0; i < saved->entrant_count; i++)
        if (!saved->entrants[i].is_unsaved)
            kept->saved.entrants[i] = old != NULL ? old->entrants[i] : (struct saved_entrant){0};
    saved_tournament_note_stored(&kept->saved);
    list_place(&fake->pending_tournaments, &kept->link);
    return true;
}

static void commit_tournaments(struct fake_archive *fake)
{
    for (struct link *link = NULL; (link = list_pop(&fake->pending_tournaments)) != NULL;) {
        struct kept_tournament *kept = CONTAINER_OF(link, struct kept_tournament, link);
        struct saved_tournament *old = stored_tournament(fake, kept->saved.id);
        if (!fake->fails && old == NULL) {
            list_place(&fake->tournaments, link);
            continue;
        }
        if (!fake->fails)
            SWAP(struct saved_tournament, *old, kept->saved);
        free(kept->saved.results);
        free(kept);
    }
}

static bool find_tournament(void *self, int64_t id, struct saved_tournament *saved)
{
    const struct saved_tournament *stored = stored_tournament(self, id);
    if (stored == NULL || (stored->stage == STAGE_OVER && stored->result_count == 0))
        return false;
    *saved = *stored;
    saved->results = NULL;
    saved->result_count = 0;
    for (int i = 0; i < stored->result_count; i++)
        *saved_tournament_add_result(saved) = stored->results[i];
    return true;
}

static int64_t next_tournament(void *self, int64_t after)
{
    LIST_EACH (link, &((struct fake_archive *)self)->tournaments) {
        const struct saved_tournament *saved =
            &CONTAINER_OF(link, struct kept_tournament, link)->saved;
        if (saved->id > after && saved->stage != STAGE_OVER)
            return saved->id;
    }
    return 0;
}

static bool reserve(void *self, int64_t id, int64_t time)
{
    ((struct fake_archive *)self)->pending_time = time;
    ((struct fake_archive *)self)->pending_reserve = id;
    return true;
}

static bool commit(void *self)
{
    struct fake_archive *fake = self;
    commit_tournaments(fake);
    if (!fake->fails && fake->pending_reserve != 0) {
        fake->archive.last_id = fake->pending_reserve;
        fake->archive.time = fake->pending_time;
    }
    fake->pending_reserve = 0;
    while (!fake->fails && fake->pending.first != NULL) {
        struct game *game = game_of(fake->pending.first), *old = stored_game(fake, game->saved.id);
        if (old != NULL) {
            assert_int_not_equal(old->saved.status, STATUS_OVER); /* a result is final */
            list_remove(&old->listed);
            game_free(old);
        }
        list_place(&fake->stored, &game->listed);
    }
    LIST_EACH (link, &fake->pending_seats) {
        struct saved_game *old = &stored_game(fake, game_of(link)->saved.id)->saved;
        assert_int_equal(old->status, STATUS_OVER);
        for (enum mark seat = MARK_X; !fake->fails && seat <= MARK_O; seat++)
            SWAP(struct saved_player, old->seats[seat], game_of(link)->saved.seats[seat]);
        if (!fake->fails)
            SWAP(struct saved_chat *, old->chat, game_of(link)->saved.chat);
    }
    empty(&fake->pending);
    empty(&fake->pending_seats);
    return !fake->fails;
}

static bool mend(void *self, bool last_chance)
{
    (void)self, (void)last_chance;
    return false;
}

static void each_unfinished(void *self, saved_game_visitor *visit, void *context)
{
    LIST_EACH (link, &((struct fake_archive *)self)->stored)
        if (game_is_unfinished(game_of(link)))
            visit(context, &game_of(link)->saved);
}

static void find(void *self, int64_t id, saved_game_visitor *visit, void *context)
{
    const struct saved_game *saved = fake_archive_find(self, id);
    if (saved != NULL && saved->status == STATUS_OVER)
        visit(context, saved);
}

static void find_last(void *self, int64_t series, saved_game_visitor *visit, void *context)
{
    struct link *link = ((struct fake_archive *)self)->stored.last;
    while (link != NULL &&
           (game_of(link)->saved.series != series || game_of(link)->saved.status != STATUS_OVER))
        link = link->previous;
    if (link != NULL)
        visit(context, &game_of(link)->saved);
}

static int64_t history(void *self, int64_t offset, int limit, saved_game_visitor *visit,
                       void *context)
{
    int64_t total = 0;
    for (struct link *link = ((struct fake_archive *)self)->stored.last; link != NULL;
         link = link->previous) {
        const struct saved_game *saved = &game_of(link)->saved;
        if (saved->status != STATUS_OVER || saved->settings.is_private)
            continue;
        if (total >= offset && total < offset + limit)
            visit(context, saved);
        total++;
    }
    return total;
}

static void games_of(void *self, uint64_t key, int limit, saved_game_visitor *visit, void *context)
{
    for (struct link *link = ((struct fake_archive *)self)->stored.last; link != NULL;
         link = link->previous) {
        const struct saved_game *saved = &game_of(link)->saved;
        if (saved->status == STATUS_OVER &&
            (saved->seats[MARK_X].key == key || saved->seats[MARK_O].key == key) && limit-- > 0)
            visit(context, saved);
    }
}

static void places_of(void *self, uint64_t key, int limit, tournament_place_visitor *visit,
                      void *context)
{
    for (struct link *link = ((struct fake_archive *)self)->tournaments.last; link != NULL;
         link = link->previous) {
        const struct saved_tournament *saved =
            &CONTAINER_OF(link, struct kept_tournament, link)->saved;
        struct tournament_place place = {saved->id, saved->terms, pairing_people(saved), ""};
        if (saved->stage != STAGE_OVER || saved->result_count == 0)
            continue;
        if (saved->key == key && limit-- > 0)
            visit(context, &place);
        for (int i = 0; i < saved->entrant_count; i++) {
            memcpy(place.name, saved->entrants[i].name, NAME_SIZE);
            if (saved->entrants[i].key == key && !saved->entrants[i].is_removed && limit-- > 0)
                visit(context, &place);
        }
    }
}

void fake_archive_init(struct fake_archive *fake)
{
    *fake = (struct fake_archive){.archive = {.self = fake,
                                              .code_key = {1, 2, 3},
                                              .put = put,
                                              .put_seats = put_seats,
                                              .games_of = games_of,
                                              .places_of = places_of,
                                              .put_tournament = put_tournament,
                                              .reserve = reserve,
                                              .commit = commit,
                                              .mend = mend,
                                              .each_unfinished = each_unfinished,
                                              .find = find,
                                              .find_last = find_last,
                                              .history = history,
                                              .find_tournament = find_tournament,
                                              .next_tournament = next_tournament}};
}

void fake_archive_free(struct fake_archive *fake)
{
    empty(&fake->stored);
    while (fake->tournaments.first != NULL) {
        struct kept_tournament *kept =
            CONTAINER_OF(list_pop(&fake->tournaments), struct kept_tournament, link);
        free(kept->saved.results);
        free(kept);
    }
}
