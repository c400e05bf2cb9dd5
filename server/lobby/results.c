/* What a tournament knows of its games. Nothing tells it that a game has begun or ended. It finds
 * that out when the game is settled, so it cannot miss an ending, and a restart needs no code of
 * its own. */
#include "server/lobby/parts.h"

static void note_beginning(struct lobby *lobby, struct tournament *tournament, struct game *game)
{
    struct result pair;
    saved_game_result(&game->saved, &pair);
    tournament->meetings.as_x[pair.first][pair.second]++;
    tournament->running[tournament->running_count++] = game;
    game->is_running_in_tournament = true;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const int number = game->saved.seats[seat].entrant;
        /* After a restart the store knows of this game already. */
        if (seat == game->saved.computer ||
            tournament->saved.entrants[number].last_game == game->saved.id)
            continue;
        tournament->saved.entrants[number].last_game = game->saved.id;
        tournament->saved.active_at = lobby->now;
        tournaments_mark_changed(lobby, tournament, number);
    }
}

/* A game with no result counts as unplayed, so the two owe each other that game again. */
static void note_ending(struct lobby *lobby, struct tournament *tournament, struct game *game)
{
    struct result result;
    if (saved_game_result(&game->saved, &result)) {
        *saved_tournament_add_result(&tournament->saved) = result;
        tournament->saved.active_at = lobby->now;
    } else {
        tournament->meetings.as_x[result.first][result.second]--;
    }
    int kept = 0;
    for (int i = 0; i < tournament->running_count; i++)
        if (tournament->running[i] != game)
            tournament->running[kept++] = tournament->running[i];
    tournament->running_count = kept;
    game->is_running_in_tournament = false;
    tournaments_mark_changed(lobby, tournament, NOBODY);
}

/* A refusal is shown until that entrant makes a good move, or it becomes the cause of a loss. */
static void note_fault(struct lobby *lobby, struct tournament *tournament, struct game *game,
                       enum mark seat)
{
    const struct saved_game *saved = &game->saved;
    struct cause *shown = &tournament->saved.entrants[saved->seats[seat].entrant].fault,
                 fault = *shown;
    if (game->has_moved_well[seat] || (saved->reason == REASON_TIMEOUT && saved->winner != seat))
        fault = (struct cause){0};
    game->has_moved_well[seat] = false;
    if (saved->status == STATUS_PLAYING && seat == saved_game_turn(saved) &&
        game->refusal.kind == CAUSE_REFUSED) {
        fault = game->refusal;
        fault.is_pending = true;
    }
    if (fault.kind == shown->kind && fault.code == shown->code && fault.row == shown->row &&
        fault.col == shown->col)
        return;
    *shown = fault;
    tournaments_mark_changed(lobby, tournament, saved->seats[seat].entrant);
}

void results_note_game(struct lobby *lobby, struct game *game)
{
    const struct saved_game *saved = &game->saved;
    struct tournament *tournament = tournaments_in_memory(lobby, saved->tournament);
    if (tournament == NULL)
        return;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const int entrant = saved->seats[seat].entrant;
        if (saved->seats[seat].name == NULL || seat == saved->computer ||
            (!game_is_unfinished(game) && tournament->games[entrant] != game))
            continue;
        const bool waits = saved->status == STATUS_WAITING && game->seated[seat] != NULL;
        tournament->games[entrant] = game_is_unfinished(game) ? game : NULL;
        if (!waits || tournament->waiting_since[entrant] == 0)
            tournament->waiting_since[entrant] = waits ? ++tournament->waits_begun : 0;
        note_fault(lobby, tournament, game, seat);
        tournaments_mark_news(lobby, tournament);
    }
    if (saved->status == STATUS_PLAYING && !game->is_running_in_tournament &&
        tournament->running_count < ENTRANT_NUMBERS)
        note_beginning(lobby, tournament, game);
    if (!game_is_unfinished(game) && game->is_running_in_tournament)
        note_ending(lobby, tournament, game);
}

void results_drop(struct lobby *lobby, struct tournament *tournament, int entrant)
{
    struct saved_tournament *saved = &tournament->saved;
    int kept = 0, stored = 0;
    for (int i = 0; i < saved->result_count; i++) {
        const struct result result = saved->results[i];
        if (result.first == entrant || result.second == entrant) {
            tournament->meetings.as_x[result.first][result.second]--;
            continue;
        }
        stored += i < saved->stored_results;
        saved->results[kept++] = result;
    }
    saved->entrants[entrant].has_stale_results |= stored < saved->stored_results;
    saved->result_count = kept;
    saved->stored_results = stored;
    tournaments_mark_changed(lobby, tournament, entrant);
}
