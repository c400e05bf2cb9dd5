/* Who is at each tournament, as its organiser, an entrant or a follower, and which keys hold those
 * places. This file owns each `struct attendance`. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

void attendance_end(struct lobby *lobby, struct player *player)
{
    struct attendance *attendance = player->attendance;
    if (attendance == NULL)
        return;
    struct tournament *tournament = attendance->tournament;
    if (attendance->entrant != NOBODY) {
        tournament->players[attendance->entrant] = NULL;
        tournament->has_news = true;
    }
    tournaments_mark_unsettled(lobby, tournament);
    list_remove(&attendance->link);
    free(attendance);
    player->attendance = NULL;
}

struct attendance *attendance_begin(struct lobby *lobby, struct player *player,
                                    struct tournament *tournament)
{
    if (attendance_at(player, tournament) != NULL)
        return player->attendance;
    attendance_end(lobby, player);
    player->attendance = memory_zeroed(sizeof *player->attendance);
    *player->attendance =
        (struct attendance){.player = player, .tournament = tournament, .entrant = NOBODY};
    /* What happened while nobody was there is not news. */
    tournament->has_news = tournament->has_news && tournament->attendances.count > 0;
    list_place(&tournament->attendances, &player->attendance->link);
    tournaments_mark_unsettled(lobby, tournament);
    return player->attendance;
}

void attendance_note_resumed(struct lobby *lobby, struct tournament *tournament)
{
    if (!tournament->is_hidden || tournament->saved.stage == STAGE_OVER)
        return;
    tournament->is_hidden = false;
    followers_note_change(lobby);
}

void attendance_give_to_key(struct lobby *lobby, struct tournament *tournament, int entrant,
                            uint64_t key)
{
    uint64_t *held =
        entrant != NOBODY ? &tournament->saved.entrants[entrant].key : &tournament->saved.key;
    if (key == 0 || *held == key)
        return;
    keys_note_change(lobby, *held);
    keys_note_change(lobby, key);
    *held = key;
    tournaments_mark_changed(lobby, tournament, entrant);
    struct game *game = entrant != NOBODY ? tournament->games[entrant] : NULL;
    if (game != NULL)
        seats_give_to_key(lobby, game, game_seat_of_entrant(game, entrant), key);
}

void attendance_claim(struct lobby *lobby, const struct player *player)
{
    const struct attendance *attendance = player->attendance;
    if (attendance != NULL && attendance->is_organiser)
        attendance_give_to_key(lobby, attendance->tournament, NOBODY, player->by_key.key);
    if (attendance != NULL && attendance->entrant != NOBODY)
        attendance_give_to_key(lobby, attendance->tournament, attendance->entrant,
                               player->by_key.key);
}

void attendance_become(struct lobby *lobby, struct player *player, struct tournament *tournament,
                       int entrant)
{
    struct attendance *attendance = attendance_begin(lobby, player, tournament);
    attendance_note_resumed(lobby, tournament);
    if (attendance->entrant != NOBODY)
        tournament->players[attendance->entrant] = NULL;
    if (tournament->players[entrant] != NULL)
        tournament->players[entrant]->attendance->entrant = NOBODY;
    if (attendance->entrant != entrant)
        attendance->token[0] = '\0';
    tournament->players[entrant] = player;
    attendance->entrant = entrant;
    attendance_give_to_key(lobby, tournament, entrant, player->by_key.key);
    tournaments_mark_news(lobby, tournament);
}
