/* A tournament's table as a message. One table is made for all who are told at the same time. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/files/csv.h"
#include "server/lobby/parts.h"

static enum doing doing_of(const struct tournament *tournament, int entrant)
{
    const struct game *game = tournament->games[entrant];
    if (tournament->players[entrant] == NULL &&
        entrant_is_person(&tournament->saved.entrants[entrant]))
        return DOING_AWAY;
    return game == NULL                           ? DOING_IDLE
           : game->saved.status == STATUS_WAITING ? DOING_WAITING
                                                  : DOING_PLAYING;
}

static void add_running(struct table_of_standings *table, const struct game *game)
{
    struct standings *standings = &table->standings;
    const struct saved_game *saved = &game->saved;
    const int x = table->row_of[saved->seats[MARK_X].entrant],
              o = table->row_of[saved->seats[MARK_O].entrant];
    if (x == NOBODY || o == NOBODY)
        return;
    struct running_game *running = &table->running[standings->running_count++];
    *running = (struct running_game){
        .rows = {(uint8_t)x, (uint8_t)o},
        .ply = (int16_t)saved->ply,
        .last = (int16_t)(saved->ply > 0 ? saved->moves[saved->ply - 1] : CELL_NONE),
        .board = standings->running_count <= LIVE_BOARDS ? game->board : NULL};
    memcpy(running->code, game->code, CODE_SIZE);
    if (saved->computer != MARK_NONE)
        standings->rows[running->rows[saved->computer]].doing = DOING_PLAYING;
}

static void add_played(const struct lobby *lobby, const struct saved_tournament *saved, int whose,
                       struct table_of_standings *table)
{
    struct standings *standings = &table->standings;
    standings->played =
        memory_zeroed((size_t)(saved->result_count + 1) * sizeof *standings->played);
    for (int i = 0; i < saved->result_count; i++) {
        const struct result *result = &saved->results[i];
        const int opponent = table->row_of[result->first == whose ? result->second : result->first];
        if ((result->first != whose && result->second != whose) || opponent == NOBODY)
            continue;
        struct entrants_game *played = &standings->played[standings->played_count++];
        code_make(lobby->code_key, result->game, played->code);
        played->opponent = (uint8_t)opponent;
    }
}

static void mark_awaited(const struct tournament *tournament, struct table_of_standings *table)
{
    const struct saved_tournament *saved = &tournament->saved;
    for (int waiter = 0; waiter < saved->entrant_count; waiter++)
        for (int other = 0; tournament->waiting_since[waiter] != 0 && other < saved->entrant_count;
             other++)
            if (table->row_of[other] != NOBODY && doing_of(tournament, other) != DOING_PLAYING &&
                entrant_is_person(&saved->entrants[other]) &&
                pairing_owes(saved, &tournament->meetings, waiter, other))
                table->standings.rows[table->row_of[other]].is_awaited = true;
}

struct table_of_standings *tables_make(const struct lobby *lobby,
                                       const struct tournament *tournament, int whose)
{
    const struct saved_tournament *saved = &tournament->saved;
    struct table_of_standings *table = memory_zeroed(sizeof *table);
    struct standings *standings = &table->standings;
    memcpy(standings->code, tournament->code, CODE_SIZE);
    standings->terms = saved->terms;
    standings->stage = saved->stage;
    if (saved->stage == STAGE_OPEN && saved->terms.minutes > 0)
        standings->closes_in_ms = tournament_time_is_up_at(tournament) - lobby->now;
    standings->against = table->against;
    standings->running = table->running;
    standings_work_out(saved, standings, table->row_of);
    for (int i = 0; i < saved->entrant_count; i++)
        if (table->row_of[i] != NOBODY)
            standings->rows[table->row_of[i]].doing = doing_of(tournament, i);
    mark_awaited(tournament, table);
    for (int i = 0; i < tournament->running_count; i++)
        add_running(table, tournament->running[i]);
    if (whose != NOBODY)
        add_played(lobby, saved, whose, table);
    return table;
}

void tables_free(struct table_of_standings *table)
{
    free(table->standings.played);
    free(table);
}

static struct own_standing own_standing(const struct tournament *tournament,
                                        const struct table_of_standings *table,
                                        const struct player *reader)
{
    const struct saved_tournament *saved = &tournament->saved;
    const struct attendance *attendance = attendance_at(reader, tournament);
    const int entrant = attendance != NULL ? attendance->entrant : NOBODY;
    struct own_standing own = {.row = NOBODY, .is_organiser = is_organiser(reader, tournament)};
    own.is_removed = entrant != NOBODY && saved->entrants[entrant].is_removed;
    if (entrant == NOBODY || own.is_removed) {
        /* Someone who was removed may enter again, but only under another name. */
        bool has_place = pairing_has_room(saved);
        for (int i = 0; i < saved->entrant_count; i++)
            has_place =
                has_place || (saved->entrants[i].is_released && !saved->entrants[i].is_removed);
        own.may_join = saved->stage == STAGE_OPEN && has_place &&
                       (!own.is_removed || names_entrant(saved, reader->name) != entrant);
        return own;
    }
    own.row = table->row_of[entrant];
    own.is_name_fixed = !prospects_may_rename_entry(saved->entrants[entrant].name);
    own.may_join = pairing_has_more(saved, &tournament->meetings, entrant);
    for (int other = 0; own.may_join && other < saved->entrant_count; other++)
        if (table->row_of[other] != NOBODY &&
            pairing_owes(saved, &tournament->meetings, entrant, other))
            own.owes[table->row_of[other]] = true;
    return own;
}

void tables_reply(const struct call *call, const struct tournament *tournament, int whose,
                  const char *token)
{
    struct table_of_standings *table = tables_make(call->lobby, tournament, whose);
    const struct own_standing own = own_standing(tournament, table, call->player);
    struct buffer csv = {0};
    if (call->request->export)
        csv_write_standings(&csv, call->player->lang, &table->standings);
    table->standings.csv = csv.data;
    tell_reply(call, (struct message){.type = MESSAGE_STANDINGS,
                                      .token = token,
                                      .standings = &table->standings,
                                      .own = &own});
    buffer_free(&csv);
    tables_free(table);
}

/* Someone who is playing is left out. The end of their game is news, so they get a table then. A
 * slow reader stays behind, and gets the newest table once they can take one. */
void tables_tell_followers(struct lobby *lobby, struct tournament *tournament)
{
    struct table_of_standings *table = NULL;
    const uint64_t serial = ++lobby->last_serial;
    tournament->has_slow_reader = false;
    LIST_EACH (link, &tournament->attendances) {
        struct attendance *attendance = CONTAINER_OF(link, struct attendance, link);
        const bool wants_it = (tournament->has_news || attendance->is_behind) &&
                              attendance->follows &&
                              (attendance->entrant == NOBODY ||
                               doing_of(tournament, attendance->entrant) != DOING_PLAYING);
        attendance->is_behind =
            wants_it && lobby->ports.has_backlog(lobby->ports.context, attendance->player);
        tournament->has_slow_reader = tournament->has_slow_reader || attendance->is_behind;
        if (!wants_it || attendance->is_behind)
            continue;
        if (table == NULL)
            table = tables_make(lobby, tournament, NOBODY);
        const struct own_standing own = own_standing(tournament, table, attendance->player);
        lobby->ports.deliver(lobby->ports.context, attendance->player,
                             &(struct message){.type = MESSAGE_STANDINGS,
                                               .serial = serial,
                                               .standings = &table->standings,
                                               .own = &own});
    }
    tournament->has_news = false;
    if (table != NULL)
        tables_free(table);
}
