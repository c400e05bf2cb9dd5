#include "tests/sim/book.h"

#include <stdio.h>

#include "server/lobby/parts.h"

struct booked_game *book_game(struct book *book, const char *code)
{
    for (int i = book->game_count - 1; i >= 0; i--)
        if (strcmp(book->games[i].code, code) == 0)
            return &book->games[i];
    return NULL;
}

struct booked_tournament *book_tournament(struct book *book, const char *code)
{
    for (int i = 0; i < book->tournament_count; i++)
        if (strcmp(book->tournaments[i].code, code) == 0)
            return &book->tournaments[i];
    return NULL;
}

struct booked_entry *book_entry(struct booked_tournament *tournament, const char *name)
{
    for (int i = 0; i < tournament->entry_count; i++)
        if (strcmp(tournament->entries[i].name, name) == 0)
            return &tournament->entries[i];
    return NULL;
}

struct booked_game *book_last_of_series(struct book *book, struct booked_game *game)
{
    struct booked_game *last = &book->games[book->game_count - 1];
    while (last->series != game->series)
        last--;
    return last;
}

void book_note_shown(const struct visit *visit)
{
    if (visit->game != NULL && !visit->is_frozen && visit->game->status != STATUS_WAITING)
        visit->game->seats[visit->seat].was_shown = true;
}

static bool has_token(const struct message *reply)
{
    return request_has(reply->asked, FIELD_TOKEN);
}

/* A place goes to the key of whoever brings its token. Without that, it must be theirs already. */
static void take(struct sim *sim, const struct visit *visit, const struct message *reply, int *key)
{
    HOLDS(sim, has_token(reply) || (visit->key != 0 && *key == visit->key));
    sim->keys->seen[MOVED_BY_TOKEN] += visit->key != 0 && *key != visit->key;
    if (visit->key != 0)
        *key = visit->key;
}

static void take_entry(struct sim *sim, int who, const struct message *reply, const char *code,
                       const char *name)
{
    struct visit *visit = &sim->keys->visits[who];
    struct booked_tournament *tournament = book_tournament(&sim->keys->now, code);
    struct booked_entry *entry = book_entry(tournament, name);
    const uint8_t address = sim->fake.people[who].address;
    const bool joins = reply->asked->type == REQUEST_JOIN;
    if (entry == NULL) {
        HOLDS(sim, joins && tournament->entry_count < BOOK_ENTRIES);
        entry = &tournament->entries[tournament->entry_count++];
        *entry = (struct booked_entry){.key = visit->key};
        (void)snprintf(entry->name, sizeof entry->name, "%s", name);
    } else if (joins && entry->key == 0 && entry->address == address) {
        entry->key = visit->key;
    } else if (entry != visit->entry || has_token(reply)) {
        take(sim, visit, reply, &entry->key);
    }
    if (joins && strcmp(reply->asked->game, code) == 0)
        entry->address = address;
    for (struct visit *other = sim->keys->visits; other < sim->keys->visits + PEOPLE; other++) {
        HOLDS(sim, !joins || other == visit || other->entry != entry);
        other->entry = other->entry != entry ? other->entry : NULL;
    }
    visit->entry = entry;
    visit->seats_key = entry->key;
}

static struct booked_game *add_game(struct sim *sim, const struct summary *shown)
{
    struct book *book = &sim->keys->now;
    HOLDS(sim, book->game_count < BOOK_GAMES);
    struct booked_game *game = &book->games[book->game_count++];
    *game = (struct booked_game){.id = registry_id(sim->fake.lobby, shown->code),
                                 .is_in_tournament = shown->tournament[0] != '\0'};
    game->series = registry_in_memory(sim->fake.lobby, game->id)->saved.series;
    memcpy(game->code, shown->code, CODE_SIZE);
    return game;
}

static void observe_state(struct sim *sim, int who, const struct message *message)
{
    struct visit *visit = &sim->keys->visits[who];
    const struct summary *shown = &message->state->game;
    const enum request_type asked = message->asked != NULL ? message->asked->type : REQUEST_NONE;
    const bool sits_down =
        asked == REQUEST_CREATE || asked == REQUEST_JOIN || asked == REQUEST_RESUME;
    const bool is_casual = shown->tournament[0] == '\0';
    if (sits_down)
        (void)snprintf(visit->token, TOKEN_SIZE, "%s",
                       message->token != NULL ? message->token : "");
    if (message->you != MARK_NONE && sits_down && !is_casual)
        take_entry(sim, who, message, shown->tournament, shown->players[message->you].name);
    /* A wait in a tournament is no game yet. */
    if (message->you == MARK_NONE || (!is_casual && shown->players[MARK_O].name[0] == '\0')) {
        visit->game = NULL;
        return;
    }
    struct booked_game *game = book_game(&sim->keys->now, shown->code);
    if (game == NULL) {
        game = add_game(sim, shown);
        game->status = shown->status;
    }
    if (!sits_down && game == visit->game && message->you != visit->seat && !game->has_swapped) {
        SWAP(struct booked_seat, game->seats[MARK_X], game->seats[MARK_O]);
        game->has_swapped = true;
        sim->keys->seen[SWAP_WHILE_AWAY] += !shown->players[visit->seat].connected;
    }
    struct booked_seat *seat = &game->seats[message->you];
    if (!seat->is_taken)
        seat->key = sits_down && is_casual ? visit->key : visit->seats_key;
    else if (sits_down && is_casual)
        take(sim, visit, message, &seat->key);
    else if (sits_down && visit->key != 0)
        seat->key = visit->key;
    seat->is_taken = true;
    visit->game = game;
    visit->seat = message->you;
    visit->seats_key = seat->key;
    if (game->status == STATUS_WAITING)
        game->status = shown->status;
    book_note_shown(visit);
}

static void observe_table(struct sim *sim, int who, const struct message *reply)
{
    struct book *book = &sim->keys->now;
    struct visit *visit = &sim->keys->visits[who];
    const struct standings *table = reply->standings;
    struct booked_tournament *tournament = book_tournament(book, table->code);
    if (reply->asked->type == REQUEST_TOURNAMENT) {
        HOLDS(sim, book->tournament_count < BOOK_TOURNAMENTS);
        tournament = &book->tournaments[book->tournament_count++];
        *tournament = (struct booked_tournament){.key = visit->key};
        memcpy(tournament->code, table->code, CODE_SIZE);
    }
    if (reply->asked->type == REQUEST_REMOVE)
        book_entry(tournament, reply->asked->name)->is_removed = true;
    if (reply->asked->type != REQUEST_RESUME)
        return;
    const struct attendance *attendance = sim->fake.people[who].player.attendance;
    if (attendance->entrant != NOBODY)
        take_entry(sim, who, reply, table->code,
                   attendance->tournament->saved.entrants[attendance->entrant].name);
    else
        take(sim, visit, reply, &tournament->key);
}

static void note_claim(struct sim *sim, int key)
{
    const struct visit *given = &sim->keys->claimed;
    given->game->seats[given->seat].key = key;
    if (given->game->is_in_tournament)
        given->entry->key = key;
    sim->keys->seen[CLAIMED]++;
}

void book_observe(struct sim *sim, int who, const struct message *message)
{
    if (message->asked != NULL)
        sim->keys->asking = message->asked->type;
    if (message->type == MESSAGE_OK && sim->keys->asking == REQUEST_CLAIM)
        note_claim(sim, sim->keys->visits[who].key);
    if (message->type == MESSAGE_STATE)
        observe_state(sim, who, message);
    if (message->type == MESSAGE_STANDINGS && message->asked != NULL)
        observe_table(sim, who, message);
    if (message->type == MESSAGE_NOTICE && message->notice.code == NOTICE_REPLACED)
        HOLDS(sim, sim->keys->asking == REQUEST_RESUME);
}

static void refresh_game(struct sim *sim, struct booked_game *game)
{
    const struct game *held = registry_in_memory(sim->fake.lobby, game->id);
    const struct saved_game *saved =
        held != NULL ? &held->saved : fake_archive_find(&sim->fake.fake_archive, game->id);
    game->status = saved->status;
    game->turn = saved->status == STATUS_PLAYING ? saved_game_turn(saved) : MARK_NONE;
    game->ply = saved->ply;
    /* The date jumps, so the order of endings is not taken from it. */
    game->ended_at = sim->fake.now / 1000;
    if (saved->status != STATUS_OVER || saved->reason != REASON_TIMEOUT)
        return;
    const enum mark loser = mark_other(saved->winner);
    CHECK(loser == saved->computer || game->seats[loser].was_shown ||
              saved_game_has_moved(saved, loser) || settings_are_slow(&saved->settings),
          "seed %lld: %s was lost on time by someone who never saw it", (long long)sim->seed,
          game->code);
    sim->keys->seen[TIMEOUT_OF_A_KEY] += game->seats[loser].key != 0;
}

static void refresh_tournament(struct sim *sim, struct booked_tournament *tournament)
{
    const struct archive *archive = &sim->saves.real;
    const int64_t id = registry_id(sim->fake.lobby, tournament->code);
    const struct tournament *held = tournaments_in_memory(sim->fake.lobby, id);
    struct saved_tournament stored = {.stage = STAGE_OVER};
    if (held == NULL)
        archive->find_tournament(archive->self, id, &stored);
    const struct saved_tournament *saved = held != NULL ? &held->saved : &stored;
    tournament->stage = saved->stage;
    tournament->is_gone = saved->stage == STAGE_OVER && saved->result_count == 0;
    free(stored.results);
}

void book_refresh(struct sim *sim)
{
    struct book *book = &sim->keys->now;
    for (struct booked_game *game = book->games; game < book->games + book->game_count; game++)
        if (game->status == STATUS_WAITING || game->status == STATUS_PLAYING)
            refresh_game(sim, game);
    for (int i = 0; i < book->tournament_count; i++)
        if (book->tournaments[i].stage != STAGE_OVER)
            refresh_tournament(sim, &book->tournaments[i]);
}
