/* Pages of public games, made from the lobby's lists. */
#include <string.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

static struct listing *listing_new(const struct lobby *lobby, int64_t offset)
{
    struct listing *listing = memory_resize(NULL, sizeof *listing);
    listing->lobby = lobby;
    listing->skip = offset;
    listing->page.total = 0;
    listing->page.count = 0;
    listing->page.tournament_count = -1;
    listing->page.opened[0] = '\0';
    return listing;
}

static void add_list(struct listing *listing, const struct list *list, bool backwards)
{
    struct page *page = &listing->page;
    page->total += (int64_t)list->count;
    if (listing->skip >= (int64_t)list->count) {
        listing->skip -= (int64_t)list->count;
        return;
    }
    for (struct link *link = backwards ? list->last : list->first;
         link != NULL && page->count < PAGE_GAMES; link = backwards ? link->previous : link->next) {
        if (listing->skip > 0)
            listing->skip--;
        else
            game_summary(CONTAINER_OF(link, struct game, listed), listing->lobby->now,
                         &page->games[page->count++]);
    }
}

void listing_summarise(const struct lobby *lobby, const struct saved_game *saved,
                       struct summary *summary)
{
    saved_game_summary(saved, summary);
    code_make(lobby->code_key, saved->id, summary->code);
    if (saved->tournament != 0)
        code_make(lobby->code_key, saved->tournament, summary->tournament);
}

static void add_archived(void *context, const struct saved_game *saved)
{
    struct listing *listing = context;
    listing_summarise(listing->lobby, saved, &listing->page.games[listing->page.count++]);
}

static void add_tournaments(struct page *page, const struct list *open)
{
    page->tournament_count = 0;
    LIST_EACH (link, open) {
        const struct tournament *tournament = CONTAINER_OF(link, struct tournament, listed);
        const struct saved_tournament *saved = &tournament->saved;
        if (saved->stage != STAGE_OPEN || saved->terms.settings.is_private ||
            tournament->is_hidden || page->tournament_count == OPEN_TOURNAMENTS_MAX)
            continue;
        struct listed_tournament *listed = &page->tournaments[page->tournament_count++];
        *listed =
            (struct listed_tournament){.terms = saved->terms, .entrants = pairing_people(saved)};
        memcpy(listed->code, tournament->code, CODE_SIZE);
    }
}

struct listing *listing_of_unfinished(const struct lobby *lobby, int64_t offset)
{
    struct listing *listing = listing_new(lobby, offset);
    add_list(listing, &lobby->waiting, false);
    add_list(listing, &lobby->running, false);
    add_tournaments(&listing->page, &lobby->tournaments.open);
    return listing;
}

struct listing *listing_of_finished(const struct lobby *lobby, const struct player *reader,
                                    int64_t offset)
{
    const struct archive *archive = lobby->archive;
    struct listing *listing = listing_new(lobby, offset);
    add_list(listing, &lobby->recent, true);
    if (lobby->options.is_temporary && !reader->is_owner)
        add_list(listing, &lobby->past, true);
    else if (archive != NULL)
        listing->page.total += archive->history(
            archive->self, listing->skip, PAGE_GAMES - listing->page.count, add_archived, listing);
    return listing;
}
