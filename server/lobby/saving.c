/* Writing what has changed to the archive, which is borrowed. A save is all or nothing, so the
 * archive only ever holds a state that the lobby was really in. When it fails, play goes on from
 * memory, and the save is tried again each second. */
#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

enum {
    RETRY_MS = 1000,
    RECENT_MAX =
        1000, /* finished games kept in memory, where the archive cannot serve as history */
    /* Ids are reserved in the archive before they are used. So those that are given out while
     * saving fails are not given out again after a crash. */
    IDS_RESERVED = 100000,
    IDS_RESERVED_LEAST = 90000,
    /* The time goes along with a save only now and then. What a kill forgets is in the players'
       favour. */
    TIME_STORED_EVERY_MS = 10000,
};

static void release_finished(struct lobby *lobby, struct game *game)
{
    const bool stays_listed = lobby->options.is_temporary && lobby->archive != NULL &&
                              game->listed.list == &lobby->recent;
    list_remove(&game->queued);
    list_place(stays_listed ? &lobby->past : NULL, &game->listed);
    registry_mark_unsettled(lobby, game);
}

static bool is_short_of_ids(const struct lobby *lobby)
{
    return lobby->archive != NULL && lobby->reserved_id - lobby->last_id < IDS_RESERVED_LEAST;
}

static bool write_all(const struct lobby *lobby, int64_t reserved_id, bool writes_counters)
{
    const struct archive *archive = lobby->archive;
    if (writes_counters && !archive->reserve(archive->self, reserved_id, lobby->now))
        return false;
    LIST_EACH (link, &lobby->tournaments.unsaved)
        if (!archive->put_tournament(archive->self,
                                     &CONTAINER_OF(link, struct tournament, unsaved)->saved))
            return false;
    LIST_EACH (link, &lobby->unsaved) {
        const struct game *game = CONTAINER_OF(link, struct game, unsaved);
        if (!(game_is_archived(game) ? archive->put_seats : archive->put)(archive->self,
                                                                          &game->saved))
            return false;
    }
    return archive->commit(archive->self);
}

static void note_saved(struct lobby *lobby)
{
    tournaments_note_saved(lobby);
    for (struct link *link = NULL; (link = list_pop(&lobby->unsaved)) != NULL;) {
        struct game *game = CONTAINER_OF(link, struct game, unsaved);
        if (game_is_archived(game)) {
            /* Only the archive knows its place among a key's finished games. */
            keys_note_game(lobby, game);
            registry_mark_unsettled(lobby, game);
        } else if (!game_is_unfinished(game)) {
            release_finished(lobby, game);
        } else if (game_timeout_at(game) != NEVER) {
            list_place(&lobby->held_up, link);
        }
    }
}

void saving_now(struct lobby *lobby, bool last_chance)
{
    const struct archive *archive = lobby->archive;
    /* A server that stops gives back the ids that it did not use. */
    const int64_t reserved_id = last_chance              ? lobby->last_id
                                : is_short_of_ids(lobby) ? lobby->last_id + IDS_RESERVED
                                                         : lobby->reserved_id;
    const bool writes_counters = last_chance || reserved_id != lobby->reserved_id ||
                                 lobby->now - lobby->time_stored >= TIME_STORED_EVERY_MS;
    const bool worked = lobby->retry_at == 0;
    const bool works = write_all(lobby, reserved_id, writes_counters) ||
                       (archive->mend(archive->self, last_chance) &&
                        write_all(lobby, reserved_id, writes_counters));
    lobby->retry_at = works ? 0 : lobby->now + RETRY_MS;
    if (works) {
        lobby->reserved_id = reserved_id;
        lobby->time_stored = writes_counters ? lobby->now : lobby->time_stored;
        note_saved(lobby);
    }
    if (works == worked)
        return;
    limits_note_saved(lobby);
    lobby->ports.storage_changed(lobby->ports.context, works);
    tell_everyone(lobby, NOTICE_STORAGE, works ? P_NOTICE_STORAGE_WORKS : P_NOTICE_STORAGE_FAILS);
}

void saving_run(struct lobby *lobby)
{
    if ((lobby->unsaved.count + lobby->tournaments.unsaved.count > 0 || is_short_of_ids(lobby)) &&
        lobby->now >= lobby->retry_at) {
        lobby->save_began = lobby->save_ended = lobby->now;
        lobby->is_saving = true;
        saving_now(lobby, false);
    }
    while (lobby->archive == NULL && lobby->finished.count > RECENT_MAX)
        release_finished(lobby, CONTAINER_OF(lobby->finished.first, struct game, queued));
    while (lobby->past.count > RECENT_MAX)
        release_finished(lobby, CONTAINER_OF(lobby->past.first, struct game, listed));
}

/* A player is shown their opponent's move only after the save, so their clock starts only then. The
 * game's alarm may now ring too soon, which does no harm. */
void saving_note_end(struct lobby *lobby)
{
    if (lobby->is_saving)
        lobby->save_ended = lobby->now;
    lobby->is_saving = false;
    for (struct link *link = NULL; (link = list_pop(&lobby->held_up)) != NULL;) {
        struct game *game = CONTAINER_OF(link, struct game, unsaved);
        if (game->clock_started != NEVER)
            game->clock_started =
                number_min(lobby->now, game->clock_started + lobby->save_ended - lobby->save_began);
    }
}
