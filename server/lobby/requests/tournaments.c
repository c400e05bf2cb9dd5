/* Requests about tournaments: entering one, getting the next game, and following the table. */
#include <assert.h>
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/requests/handlers.h"

bool reply_with_table(const struct call *call, const struct tournament *tournament, int whose,
                      const char *token)
{
    costly_charge(call->lobby, call->player->address, tournament);
    tables_reply(call, tournament, whose, token);
    return true;
}

/* When the numbers run out, a removed entrant is forgotten. There are more numbers than places, so
 * there is one. Someone who is still connected is the likelier to try again, and is remembered. */
static int free_number(struct lobby *lobby, struct tournament *tournament)
{
    struct saved_tournament *saved = &tournament->saved;
    if (saved->entrant_count < ENTRANT_NUMBERS)
        return saved->entrant_count++;
    int number = NOBODY;
    for (int i = 0; i < ENTRANT_NUMBERS; i++)
        if (saved->entrants[i].is_removed && (number == NOBODY || tournament->players[i] == NULL))
            number = i;
    assert(number != NOBODY);
    if (tournament->players[number] != NULL)
        tournament->players[number]->attendance->entrant = NOBODY;
    tournament->players[number] = NULL;
    results_drop(lobby, tournament, number);
    saved->entrants[number] =
        (struct saved_entrant){.has_stale_results = saved->entrants[number].has_stale_results};
    return number;
}

int add_entrant(struct lobby *lobby, struct tournament *tournament, const char *name, int strength)
{
    const int number = free_number(lobby, tournament);
    struct saved_entrant *entrant = &tournament->saved.entrants[number];
    names_tidy(entrant->name, name);
    entrant->strength = strength;
    tournaments_mark_listing(lobby, tournament, number);
    return number;
}

bool require_entrant(const struct call *call, const struct tournament *tournament, int *entrant)
{
    *entrant = names_entrant(&tournament->saved, call->request->name);
    return (*entrant != NOBODY && !tournament->saved.entrants[*entrant].is_removed) ||
           REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NO_SUCH_ENTRANT, call->request->name);
}

/* The organiser is shown the table, and no longer any game that they were at. */
bool greet_organiser(const struct call *call, struct tournament *tournament, const char *token)
{
    struct attendance *attendance = attendance_begin(call->lobby, call->player, tournament);
    attendance->is_organiser = attendance->follows = true;
    attendance_claim(call->lobby, call->player);
    attendance_note_resumed(call->lobby, tournament);
    seats_drop(call->lobby, call->player);
    return reply_with_table(call, tournament, NOBODY, token);
}

/* Seats the entrant opposite the next opponent who is free, or else lets them wait for one. */
static bool begin_next_game(const struct call *call, struct tournament *tournament, int entrant,
                            const char *token)
{
    struct lobby *lobby = call->lobby;
    const struct saved_tournament *saved = &tournament->saved;
    const int other =
        pairing_opponent(saved, &tournament->meetings, tournament->waiting_since, entrant);
    const bool has_x =
        other == NOBODY || pairing_has_x(saved, &tournament->meetings, entrant, other,
                                         secrets_next(&lobby->secrets) % 2 == 0);
    const enum mark seat = has_x ? MARK_X : MARK_O;
    struct game *game = other != NOBODY ? tournament->games[other] : NULL;
    if (game != NULL) {
        /* Whoever waits sits in seat X until it is known who they play. */
        if (has_x) {
            saved_game_swap_seats(&game->saved);
            seats_change_sides(game);
        }
        play_begin(lobby, game);
        seats_drop(lobby, call->player);
    } else {
        struct saved_game start = {.settings = saved->terms.settings};
        if (other != NOBODY)
            settings_add_computer(&start.settings, saved->entrants[other].strength);
        game = creating_game(call, &start, seat);
        game->saved.tournament = saved->id;
        memcpy(game->tournament, tournament->code, CODE_SIZE);
        game->saved.seats[mark_other(seat)].entrant = (uint8_t)number_max(other, 0);
    }
    game->saved.seats[seat].entrant = (uint8_t)entrant;
    game->saved.seats[seat].key = saved->entrants[entrant].key;
    game_set_name(game, seat, saved->entrants[entrant].name);
    seats_attach(lobby, call->player, game, seat);
    return tell_state_reply(call, token, true);
}

/* `entrant` is NOBODY for a newcomer, who owes everybody a game. */
static bool has_waiting_opponent(const struct tournament *tournament, int entrant)
{
    for (int other = 0; other < tournament->saved.entrant_count; other++)
        if (tournament->waiting_since[other] != 0 &&
            (entrant == NOBODY ||
             pairing_owes(&tournament->saved, &tournament->meetings, entrant, other)))
            return true;
    return false;
}

/* The connection remembers the token, to give the same one at each `join`. */
static void become(const struct call *call, struct tournament *tournament, int entrant,
                   const char *token)
{
    attendance_become(call->lobby, call->player, tournament, entrant);
    if (token != NULL)
        (void)snprintf(call->player->attendance->token, TOKEN_SIZE, "%s", token);
}

/* Makes the caller that entrant, and takes them to their running game or else to their next.
 * Someone who was waiting is paired as if they had just asked. */
static bool go_to_game(const struct call *call, struct tournament *tournament, int entrant,
                       const char *token)
{
    struct game *game = tournament->games[entrant];
    become(call, tournament, entrant, token);
    tournament->waiting_since[entrant] = 0;
    if (game != NULL)
        registry_mark_unsettled(call->lobby, game);
    if (game != NULL &&
        (game->saved.status == STATUS_PLAYING || !has_waiting_opponent(tournament, entrant)))
        return returning_take_seat(call, game, game_seat_of_entrant(game, entrant), token);
    if (game != NULL) {
        /* The entrant was away when an opponent began to wait. They join that one's game instead.
         */
        seats_drop(call->lobby, call->player);
        endings_abandon(call->lobby, game, MARK_NONE);
    }
    return begin_next_game(call, tournament, entrant, token);
}

/* An entry that no key holds and that a program made is taken back by its name and address. */
static bool may_take_back(const struct player *player, const struct saved_entrant *entrant)
{
    if (entrant->is_released)
        return true;
    if (entrant->key != 0)
        return entrant->key == player->by_key.key;
    return entrant_is_person(entrant) && !entrant->needs_token &&
           entrant->address_hash == player->address->entry.key;
}

/* A guest is given another name at each connection, so any guest's entry of their key will do. */
static int guests_entry(const struct player *player, const struct tournament *tournament)
{
    for (int i = 0; i < tournament->saved.entrant_count; i++) {
        const struct saved_entrant *entrant = &tournament->saved.entrants[i];
        if (entrant->key != 0 && entrant->key == player->by_key.key &&
            name_is_a_guests(entrant->name) && !entrant->is_removed &&
            tournament->players[i] == NULL)
            return i;
    }
    return NOBODY;
}

/* Finds which entrant the caller is, or NOBODY if they have yet to enter. */
static bool require_own_entry(const struct call *call, const struct tournament *tournament,
                              int *entrant)
{
    const struct player *player = call->player;
    const struct attendance *attendance = attendance_at(player, tournament);
    const int own = attendance != NULL ? attendance->entrant : NOBODY;
    *entrant = names_entrant(&tournament->saved, player->name);
    /* Someone who was removed may enter again under another name. */
    if (own != NOBODY && (!tournament->saved.entrants[own].is_removed || *entrant == own)) {
        *entrant = own;
        return true;
    }
    if (*entrant == NOBODY && name_is_a_guests(player->name))
        *entrant = guests_entry(player, tournament);
    if (*entrant == NOBODY)
        return true;
    const struct saved_entrant *saved = &tournament->saved.entrants[*entrant];
    if (may_take_back(player, saved) && tournament->players[*entrant] == NULL)
        return true;
    return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NAME_TAKEN, saved->name);
}

static bool require_game_to_come(const struct call *call, const struct tournament *tournament,
                                 int entrant)
{
    const struct saved_tournament *saved = &tournament->saved;
    if (entrant != NOBODY && tournament->games[entrant] != NULL)
        return true;
    if (entrant != NOBODY && saved->entrants[entrant].is_removed)
        return REFUSE(call->problem, ERROR_GAME_OVER, P_REMOVED);
    if (saved->stage != STAGE_OPEN)
        return REFUSE(call->problem, ERROR_GAME_OVER, P_TOURNAMENT_CLOSED);
    if (entrant == NOBODY && !pairing_has_room(saved))
        return REFUSE(call->problem, ERROR_GAME_FULL, P_TOURNAMENT_FULL,
                      NUM(pairing_people(saved)));
    if (entrant != NOBODY && !pairing_has_more(saved, &tournament->meetings, entrant))
        return REFUSE(call->problem, ERROR_GAME_OVER, P_NO_MORE_GAMES);
    /* To sit down opposite someone who waits takes no new game. */
    return has_waiting_opponent(tournament, entrant) || limits_allow_game(call);
}

bool handle_entering(const struct call *call, struct tournament *tournament)
{
    const struct player *player = call->player;
    const struct attendance *attendance = attendance_at(player, tournament);
    /* With a key, a `join` whose reply was lost may come again. */
    const bool is_repeated = player->by_key.key != 0 && attendance != NULL &&
                             attendance->entrant != NOBODY && player->game != NULL &&
                             player->game == tournament->games[attendance->entrant];
    int entrant = NOBODY;
    if ((!is_repeated && !require_no_seat(call)) ||
        !require_own_entry(call, tournament, &entrant) ||
        !require_game_to_come(call, tournament, entrant))
        return false;
    char token[TOKEN_SIZE] = "";
    if (entrant != NOBODY && attendance != NULL && attendance->entrant == entrant) {
        memcpy(token, attendance->token, TOKEN_SIZE);
    } else if (entrant == NOBODY || tournament->saved.entrants[entrant].key == 0) {
        if (entrant == NOBODY) {
            entrant = add_entrant(call->lobby, tournament, player->name, NOBODY);
            tournament->saved.entrants[entrant].needs_token = player->uses_words;
        }
        struct saved_entrant *saved = &tournament->saved.entrants[entrant];
        saved->needs_token = saved->is_released ? player->uses_words : saved->needs_token;
        saved->is_released = false;
        token_make(&call->lobby->secrets, tournament->code, token, saved->token_hash);
        tournaments_mark_changed(call->lobby, tournament, entrant);
    }
    if (tournament->saved.entrants[entrant].address_hash != player->address->entry.key) {
        tournament->saved.entrants[entrant].address_hash = player->address->entry.key;
        tournaments_mark_changed(call->lobby, tournament, entrant);
    }
    return go_to_game(call, tournament, entrant, token[0] != '\0' ? token : NULL);
}

bool handle_naming_entrant(const struct call *call, bool *is_renamed)
{
    const struct attendance *attendance = call->player->attendance;
    const char *name = call->request->name;
    if (attendance == NULL || attendance->entrant == NOBODY)
        return true;
    struct tournament *tournament = attendance->tournament;
    struct saved_entrant *entrant = &tournament->saved.entrants[attendance->entrant];
    if (!prospects_may_rename_entry(entrant->name) || tournament->saved.stage == STAGE_OVER)
        return true;
    const int holder = names_entrant(&tournament->saved, name);
    if (holder != NOBODY && holder != attendance->entrant)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NAME_TAKEN_BY_ENTRANT, name);
    /* A removed entry keeps its name, or it would keep the new one from its rightful owner. */
    if (entrant->is_removed)
        return true;
    names_tidy(entrant->name, name);
    tournaments_mark_listing(call->lobby, tournament, attendance->entrant);
    *is_renamed = true;
    return true;
}

bool handle_coming_back(const struct call *call, const struct place_held *place)
{
    const char *token = place_token(place);
    if (place->entrant == NOBODY)
        return greet_organiser(call, place->tournament, token);
    if (place->game != NULL && game_is_unfinished(place->game))
        return go_to_game(call, place->tournament, place->entrant, token);
    if (place->game != NULL && !returning_take_seat(call, place->game, place->seat, token))
        return false;
    become(call, place->tournament, place->entrant, token);
    return place->game != NULL || reply_with_table(call, place->tournament, NOBODY, token);
}

bool handle_following(const struct call *call, struct tournament *tournament, bool follows)
{
    const bool attends = attendance_at(call->player, tournament) != NULL;
    int whose = NOBODY;
    /* A connection attends one tournament at a time, so it cannot follow a second during a game. */
    if ((follows && !attends && call->player->attendance != NULL && !require_no_seat(call)) ||
        (request_has(call->request, FIELD_NAME) && !require_entrant(call, tournament, &whose)))
        return false;
    if (follows || (attends && request_has(call->request, FIELD_FOLLOW)))
        attendance_begin(call->lobby, call->player, tournament)->follows = follows;
    return reply_with_table(call, tournament, whose, NULL);
}

static struct tournament *require_own_tournament(const struct call *call)
{
    const struct player *player = call->player;
    struct tournament *own = player->attendance != NULL ? player->attendance->tournament : NULL;
    if (player->game != NULL && player->game->saved.tournament != 0)
        own = tournaments_find(call->lobby, player->game->saved.tournament);
    if (own == NULL)
        (void)REFUSE(call->problem, ERROR_NOT_IN_GAME, P_NOT_IN_TOURNAMENT);
    return own;
}

struct tournament *require_tournament(const struct call *call)
{
    if (!request_has(call->request, FIELD_GAME))
        return require_own_tournament(call);
    struct tournament *named = require_if_tournament(call);
    if (named == NULL && limits_take_guess(call))
        (void)REFUSE(call->problem, ERROR_NO_SUCH_GAME, P_NO_SUCH_TOURNAMENT, call->request->game);
    return named;
}

bool handle_standings(const struct call *call)
{
    struct tournament *tournament = require_tournament(call);
    return tournament != NULL && handle_following(call, tournament, call->request->follow);
}
