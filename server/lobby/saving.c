/* Writing changed games to the archive, which is borrowed. When that fails the games stay in
 * memory, play goes on, and the save is tried again each second. */
#include "common/base/memory.h"
#include "server/lobby/parts.h"

enum {
    RETRY_MS = 1000,
    RECENT_MAX = 1000, /* finished games kept in memory when there is no archive */
};

static void release_finished(struct lobby *lobby, struct game *game)
{
    list_remove(&game->queued);
    list_remove(&game->listed);
    registry_mark_unsettled(lobby, game);
}

static bool write_tournaments(const struct lobby *lobby, enum stage latest)
{
    LIST_EACH (link, &lobby->tournaments.unsaved) {
        const struct saved_tournament *saved =
            &CONTAINER_OF(link, struct tournament, unsaved)->saved;
        if (saved->stage <= latest && !lobby->archive->put_tournament(lobby->archive->self, saved))
            return false;
    }
    return true;
}

static bool write_all(struct lobby *lobby)
{
    const struct archive *archive = lobby->archive;
    if (!write_tournaments(lobby, STAGE_OVER))
        return false;
    LIST_EACH (link, &lobby->unsaved)
        if (!archive->put(archive->self, &CONTAINER_OF(link, struct game, unsaved)->saved))
            return false;
    if (!archive->commit(archive->self))
        return false;
    tournaments_note_saved(lobby);
    for (struct link *link = NULL; (link = list_pop(&lobby->unsaved)) != NULL;) {
        struct game *game = CONTAINER_OF(link, struct game, unsaved);
        if (!game_is_unfinished(game))
            release_finished(lobby, game);
    }
    return true;
}

/* A damaged page can refuse finished games for good, and that must not cost the running ones. They
 * stay among the unsaved, which only means that they are written again. */
static void write_unfinished(struct lobby *lobby)
{
    const struct archive *archive = lobby->archive;
    if (!write_tournaments(lobby, STAGE_CLOSING))
        return;
    LIST_EACH (link, &lobby->unsaved) {
        const struct game *game = CONTAINER_OF(link, struct game, unsaved);
        if (game_is_unfinished(game) && !archive->put(archive->self, &game->saved))
            return;
    }
    archive->commit(archive->self);
}

void saving_now(struct lobby *lobby, bool last_chance)
{
    const struct archive *archive = lobby->archive;
    const bool worked = lobby->retry_at == 0;
    const bool works =
        write_all(lobby) || (archive->mend(archive->self, last_chance) && write_all(lobby));
    if (!works)
        write_unfinished(lobby);
    lobby->retry_at = works ? 0 : lobby->now + RETRY_MS;
    if (works == worked)
        return;
    lobby->ports.storage_changed(lobby->ports.context, works);
    tell_everyone(lobby, NOTICE_STORAGE, works ? P_NOTICE_STORAGE_WORKS : P_NOTICE_STORAGE_FAILS);
}

void saving_run(struct lobby *lobby)
{
    if (lobby->unsaved.count + lobby->tournaments.unsaved.count > 0 &&
        lobby->now >= lobby->retry_at)
        saving_now(lobby, false);
    while (lobby->archive == NULL && lobby->finished.count > RECENT_MAX)
        release_finished(lobby, CONTAINER_OF(lobby->finished.first, struct game, queued));
}
