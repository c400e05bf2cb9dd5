/* What a key holds, as the reply to `mine` and as the events that follow it. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

enum { EVENT_INTERVAL_MS = 500, KEYS_A_TURN = 16 };

/* The rows so far, and how many there may be once the present kind has been added. */
struct gathering {
    const struct lobby *lobby;
    uint64_t key;
    int games_end, tournaments_end;
    struct mine mine;
};

static struct own_game *add_row(struct gathering *all, const struct saved_game *saved,
                                enum mark seat)
{
    if (saved->seats[seat].key != all->key || all->mine.game_count == all->games_end)
        return NULL;
    struct own_game *row = &all->mine.games[all->mine.game_count++];
    *row = (struct own_game){
        .you = seat,
        .clock_ms = {saved->seats[MARK_X].clock_ms, saved->seats[MARK_O].clock_ms},
        .score = saved_game_score(saved),
        .missed = saved->seats[seat].missed_end};
    return row;
}

static void add_game(struct gathering *all, const struct game *game, enum mark seat)
{
    struct own_game *row = add_row(all, &game->saved, seat);
    if (row == NULL)
        return;
    game_summary(game, all->lobby->now, &row->game);
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++)
        row->clock_ms[mark] = game_clock_left(game, mark, all->lobby->now);
    row->paused = game_is_paused(game);
}

static void add_archived(void *context, const struct saved_game *saved)
{
    struct gathering *all = context;
    /* Only a game in memory knows who is at it. */
    const struct game *game = registry_in_memory(all->lobby, saved->id);
    if (game != NULL && game->unsaved.list != NULL)
        return;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        struct own_game *row = game == NULL ? add_row(all, saved, seat) : NULL;
        if (row != NULL)
            listing_summarise(all->lobby, saved, &row->game);
        if (game != NULL)
            add_game(all, game, seat);
    }
}

struct held_seat {
    const struct game *game;
    enum mark seat;
};

static bool is_to_move(const struct held_seat *held)
{
    return held->game->saved.status == STATUS_PLAYING &&
           saved_game_turn(&held->game->saved) == held->seat;
}

/* Those where it is your turn come first, and then the newest. */
static int compare_seats(const void *one, const void *other)
{
    const struct held_seat *a = one, *b = other;
    if (is_to_move(a) != is_to_move(b))
        return is_to_move(a) ? -1 : 1;
    if (a->game != b->game)
        return a->game->saved.id > b->game->saved.id ? -1 : 1;
    return (int)a->seat - (int)b->seat;
}

static void add_unfinished_games(struct gathering *all)
{
    struct buffer seats = {0};
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        for (const struct game *game = NULL;
             (game = keys_next_game(all->lobby, all->key, seat, game)) != NULL;)
            /* A wait in a tournament is no game yet. */
            if (game->saved.tournament == 0 || game->saved.status == STATUS_PLAYING)
                buffer_add_bytes(&seats, &(struct held_seat){game, seat}, sizeof(struct held_seat));
    struct held_seat *held = (void *)seats.data;
    const size_t count = seats.size / sizeof *held;
    if (count > 0)
        qsort(held, count, sizeof *held, compare_seats);
    all->games_end = PAGE_GAMES;
    for (size_t i = 0; i < count; i++)
        add_game(all, held[i].game, held[i].seat);
    buffer_free(&seats);
}

static void add_finished_games(struct gathering *all)
{
    const struct archive *archive = all->lobby->archive;
    all->games_end = all->mine.game_count + OWN_FINISHED_GAMES;
    for (struct link *link = all->lobby->finished.last;
         link != NULL && all->mine.game_count < all->games_end; link = link->previous)
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
            add_game(all, CONTAINER_OF(link, struct game, queued), seat);
    /* The archive does not know yet who holds an old game that has just changed hands. */
    LIST_EACH (link, &all->lobby->unsaved) {
        const struct game *game = CONTAINER_OF(link, struct game, unsaved);
        for (enum mark seat = MARK_X; game_is_archived(game) && seat <= MARK_O; seat++)
            add_game(all, game, seat);
    }
    if (archive != NULL)
        archive->games_of(archive->self, all->key, OWN_FINISHED_GAMES, add_archived, all);
}

/* An entrant can go back only to their latest game, so an earlier one would stay missed for good.
 * Later games come first in the list. */
static void forget_missed_of_entrants(struct mine *mine)
{
    for (struct own_game *row = mine->games; row < mine->games + mine->game_count; row++)
        for (const struct own_game *later = mine->games; row->missed && later < row; later++)
            row->missed =
                row->game.tournament[0] == '\0' ||
                strcmp(row->game.tournament, later->game.tournament) != 0 ||
                strcmp(row->game.players[row->you].name, later->game.players[later->you].name) != 0;
}

static void add_place(struct gathering *all, const struct tournament_place *place, enum stage stage)
{
    if (all->mine.tournament_count == all->tournaments_end)
        return;
    struct own_tournament *row = &all->mine.tournaments[all->mine.tournament_count++];
    *row = (struct own_tournament){.listed = {.terms = place->terms, .entrants = place->entrants},
                                   .stage = stage};
    code_make(all->lobby->code_key, place->id, row->listed.code);
    memcpy(row->name, place->name, NAME_SIZE);
}

static void add_places_in(struct gathering *all, const struct saved_tournament *saved)
{
    for (int i = NOBODY; i < saved->entrant_count; i++) {
        if (i == NOBODY ? saved->key != all->key
                        : saved->entrants[i].key != all->key || saved->entrants[i].is_removed)
            continue;
        struct tournament_place place = {saved->id, saved->terms, pairing_people(saved), ""};
        if (i != NOBODY)
            memcpy(place.name, saved->entrants[i].name, NAME_SIZE);
        add_place(all, &place, saved->stage);
    }
}

static bool is_unsaved(const struct lobby *lobby, const struct tournament *tournament)
{
    return lobby->archive == NULL || tournament->unsaved.list != NULL;
}

static void add_archived_place(void *context, const struct tournament_place *place)
{
    struct gathering *all = context;
    const struct tournament *tournament = tournaments_in_memory(all->lobby, place->id);
    if (tournament == NULL || !is_unsaved(all->lobby, tournament))
        add_place(all, place, STAGE_OVER);
}

static void add_tournaments(struct gathering *all)
{
    const struct lobby *lobby = all->lobby;
    all->tournaments_end = OPEN_TOURNAMENTS_MAX;
    for (struct link *link = lobby->tournaments.open.last; link != NULL; link = link->previous)
        add_places_in(all, &CONTAINER_OF(link, struct tournament, listed)->saved);
    all->tournaments_end = all->mine.tournament_count + OWN_FINISHED_TOURNAMENTS;
    for (struct link *link = lobby->tournaments.ended.last; link != NULL; link = link->previous) {
        const struct tournament *tournament = CONTAINER_OF(link, struct tournament, ended);
        if (is_unsaved(lobby, tournament) && tournament->saved.result_count > 0)
            add_places_in(all, &tournament->saved);
    }
    if (lobby->archive != NULL)
        lobby->archive->places_of(lobby->archive->self, all->key, OWN_FINISHED_TOURNAMENTS,
                                  add_archived_place, all);
}

/* The caller frees it. */
static struct gathering *gather(const struct lobby *lobby, uint64_t key)
{
    struct gathering *all = memory_resize(NULL, sizeof *all);
    all->lobby = lobby;
    all->key = key;
    all->mine.game_count = all->mine.tournament_count = 0;
    add_unfinished_games(all);
    add_finished_games(all);
    forget_missed_of_entrants(&all->mine);
    add_tournaments(all);
    return all;
}

void mine_reply(const struct call *call)
{
    struct gathering *all = gather(call->lobby, call->player->by_key.key);
    tell_reply(call, (struct message){.type = MESSAGE_MINE, .mine = &all->mine});
    if (call->player->follower != NULL)
        list_remove(&call->player->follower->link);
    free(all);
}

/* One message serves all the followers who share the key. A slow reader stays behind. */
static void tell_key(struct lobby *lobby, uint64_t key)
{
    struct gathering *all = gather(lobby, key);
    const struct message message = {
        .type = MESSAGE_MINE, .serial = ++lobby->last_serial, .mine = &all->mine};
    for (struct entry *entry = table_find(&lobby->keys.players, key); entry != NULL;
         entry = table_find_next(entry)) {
        struct player *player = CONTAINER_OF(entry, struct player, by_key);
        if (player->follower == NULL || player->follower->link.list != &lobby->keys.due)
            continue;
        const bool is_slow = lobby->ports.has_backlog(lobby->ports.context, player);
        list_place(is_slow ? &lobby->keys.behind : NULL, &player->follower->link);
        if (!is_slow)
            lobby->ports.deliver(lobby->ports.context, player, &message);
    }
    free(all);
}

int64_t mine_next_due(const struct lobby *lobby)
{
    const struct keys *keys = &lobby->keys;
    return keys->due.count > 0 ? lobby->now : keys->behind.count > 0 ? keys->quiet_until : NEVER;
}

void mine_tell_followers(struct lobby *lobby)
{
    struct keys *keys = &lobby->keys;
    if (lobby->now < mine_next_due(lobby))
        return;
    if (keys->due.count == 0)
        while (keys->behind.first != NULL)
            list_place(&keys->due, keys->behind.first);
    for (int count = 0; count < KEYS_A_TURN && keys->due.first != NULL; count++)
        tell_key(lobby,
                 CONTAINER_OF(keys->due.first, struct mine_follower, link)->player->by_key.key);
    keys->quiet_until = lobby->now + EVENT_INTERVAL_MS;
}
