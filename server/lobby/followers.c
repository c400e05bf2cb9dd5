/* The players who follow the list of games, and the events that keep them up to date.
 *
 * A change sends nothing: it only leaves every follower behind. Twice a second at most, those who
 * are behind get one page, which is built and encoded once for them all. A follower with a seat in
 * an unfinished game is paused, costs nothing meanwhile, and catches up afterwards. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

enum { EVENT_INTERVAL_MS = 500 };

static void forget_opened(struct lobby *lobby)
{
    lobby->followers.known_id = lobby->last_id;
    lobby->followers.arrivals = 0;
}

static void place(struct lobby *lobby, struct player *player, bool paused, bool is_behind)
{
    struct followers *followers = &lobby->followers;
    /* What opened while nobody was listening is not news. */
    if (!paused && followers->active.current.count + followers->active.behind.count == 0)
        forget_opened(lobby);
    struct follower_lists *lists = paused ? &followers->paused : &followers->active;
    list_place(is_behind ? &lists->behind : &lists->current, &player->following);
}

void followers_set(struct lobby *lobby, struct player *player, bool follows, bool paused)
{
    if (!follows)
        list_remove(&player->following);
    else if (player->following.list == NULL)
        place(lobby, player, paused, false);
}

void followers_pause(struct lobby *lobby, struct player *player, bool paused)
{
    const struct followers *followers = &lobby->followers;
    const struct list *list = player->following.list;
    if (list != NULL)
        place(lobby, player, paused,
              list == &followers->active.behind || list == &followers->paused.behind);
}

static void move_all(struct list *from, struct list *to)
{
    while (from->first != NULL)
        list_place(to, from->first);
}

void followers_note_change(struct lobby *lobby)
{
    move_all(&lobby->followers.active.current, &lobby->followers.active.behind);
    move_all(&lobby->followers.paused.current, &lobby->followers.paused.behind);
}

static bool is_followed(const struct lobby *lobby, const struct list *list)
{
    return list == &lobby->waiting || list == &lobby->running;
}

void followers_list_game(struct lobby *lobby, struct game *game, struct list *list)
{
    struct followers *followers = &lobby->followers;
    const struct list *before = game->listed.list;
    list_place(list, &game->listed);
    if (list == before || !(is_followed(lobby, before) || is_followed(lobby, list)))
        return;
    if (list == &lobby->waiting)
        followers->arrivals++;
    followers_note_change(lobby);
}

int64_t followers_next_due(const struct lobby *lobby)
{
    return lobby->followers.active.behind.count > 0 ? lobby->followers.quiet_until : NEVER;
}

/* New games are at the end of the list, among any old ones whose host has just come back. */
static void find_opened(const struct lobby *lobby, char code[CODE_SIZE])
{
    int64_t newest = lobby->followers.known_id, left = lobby->followers.arrivals;
    for (struct link *link = lobby->waiting.last; link != NULL && left > 0;
         link = link->previous, left--) {
        const struct game *game = CONTAINER_OF(link, struct game, listed);
        if (game->saved.id > newest) {
            newest = game->saved.id;
            memcpy(code, game->code, CODE_SIZE);
        }
    }
}

void followers_tell(struct lobby *lobby)
{
    struct followers *followers = &lobby->followers;
    if (lobby->now < followers_next_due(lobby))
        return;
    struct listing *listing = listing_of_unfinished(lobby, 0);
    find_opened(lobby, listing->page.opened);
    const struct message message = {
        .type = MESSAGE_GAMES, .serial = ++lobby->last_serial, .page = &listing->page};
    for (struct link *link = followers->active.behind.first, *next = NULL; link != NULL;
         link = next) {
        struct player *player = CONTAINER_OF(link, struct player, following);
        next = link->next;
        /* A slow reader stays behind, and gets a newer page once they can take one. */
        if (lobby->ports.has_backlog(lobby->ports.context, player))
            continue;
        lobby->ports.deliver(lobby->ports.context, player, &message);
        list_place(&followers->active.current, link);
    }
    free(listing);
    forget_opened(lobby);
    followers->quiet_until = lobby->now + EVENT_INTERVAL_MS;
}
