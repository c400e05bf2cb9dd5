/* On a failing disk, version 0.3.0 could save new games without the ends of earlier ones. Such a
 * store has games that look unfinished, though their players have gone on to others. Their results
 * are lost, so they end with none, and a tournament has them played again. */
#include "common/base/memory.h"
#include "server/lobby/parts.h"

static bool is_entrants_game(const struct tournament *tournament, const struct game *game,
                             int entrant)
{
    return entrant < tournament->saved.entrant_count && tournament->games[entrant] == NULL &&
           (game->saved.status == STATUS_WAITING ||
            tournament->saved.entrants[entrant].last_game == game->saved.id);
}

/* Gives the game to its entrants, unless one of them cannot be in it. */
static bool give_to_entrants(struct lobby *lobby, struct game *game)
{
    struct tournament *tournament = tournaments_in_memory(lobby, game->saved.tournament);
    const struct saved_player *seats = game->saved.seats;
    bool has_person[2];
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        has_person[seat] = seats[seat].name != NULL && seat != game->saved.computer;
        if (has_person[seat] &&
            (tournament == NULL || !is_entrants_game(tournament, game, seats[seat].entrant)))
            return false;
    }
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (has_person[seat])
            tournament->games[seats[seat].entrant] = game;
    return true;
}

static void repair_those(struct lobby *lobby, enum status status)
{
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;) {
        struct game *game = CONTAINER_OF(entry, struct game, by_id);
        if (game->saved.status == status &&
            (registry_find_last(lobby, game->saved.series) != game ||
             (game->saved.tournament != 0 && !give_to_entrants(lobby, game))))
            registry_end(lobby, game, REASON_ABANDONED, MARK_NONE);
    }
}

/* Running games come first, because an entrant who is in one is no longer waiting. */
void repair_restored(struct lobby *lobby)
{
    repair_those(lobby, STATUS_PLAYING);
    repair_those(lobby, STATUS_WAITING);
}
