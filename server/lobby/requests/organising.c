/* An organiser's requests: opening a tournament, mending its entries, and ending it. */
#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/requests/handlers.h"

enum { OPEN_AT_ADDRESS_MAX = 4, USUAL_CLOCK_MS = 180000, USUAL_INCREMENT_MS = 2000 };

/* Whether its organiser has gone before anybody entered. */
static bool is_forsaken(const struct tournament *tournament)
{
    LIST_EACH (link, &tournament->attendances)
        if (is_organiser(CONTAINER_OF(link, struct attendance, link)->player, tournament))
            return false;
    return pairing_people(&tournament->saved) == 0;
}

/* At a limit, `spare` is the oldest forsaken tournament of the caller's address, to be closed. */
static bool require_room_for_tournament(const struct call *call, struct tournament **spare)
{
    const struct list *open = &call->lobby->tournaments.open;
    struct tournament *forsaken = NULL;
    int at_address = 0;
    LIST_EACH (link, open) {
        struct tournament *tournament = CONTAINER_OF(link, struct tournament, listed);
        if (tournament->saved.address_hash != call->player->address->entry.key)
            continue;
        at_address++;
        if (forsaken == NULL && is_forsaken(tournament))
            forsaken = tournament;
    }
    const bool server_is_full = open->count >= OPEN_TOURNAMENTS_MAX,
               address_is_full =
                   call->lobby->options.max_per_address > 0 && at_address >= OPEN_AT_ADDRESS_MAX;
    *spare = server_is_full || address_is_full ? forsaken : NULL;
    if (server_is_full && forsaken == NULL)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_TOURNAMENTS,
                      NUM(OPEN_TOURNAMENTS_MAX));
    if (address_is_full && forsaken == NULL)
        return REFUSE(call->problem, ERROR_SERVER_FULL, P_FULL_ADDRESS_TOURNAMENTS,
                      NUM(OPEN_AT_ADDRESS_MAX));
    return limits_allow_unsaved_tournament(call);
}

bool handle_tournament(const struct call *call)
{
    const struct request *request = call->request;
    struct tournament *spare = NULL;
    if (!require_room_for_tournament(call, &spare) || !require_no_seat(call))
        return false;
    if (spare != NULL)
        tournaments_close(call->lobby, spare);
    struct tournament_terms terms = {.settings = request_settings(request),
                                     .games = (int)number_max(1, request->games),
                                     .players = (int)request->players,
                                     .minutes = (int)request->minutes};
    memcpy(terms.title, request->title, strlen(request->title));
    if (!request_has(request, FIELD_CLOCK)) {
        terms.settings.initial_ms = USUAL_CLOCK_MS;
        terms.settings.increment_ms = USUAL_INCREMENT_MS;
    }
    struct tournament *tournament = tournaments_open(call->lobby, &terms, call->player->address);
    for (int strength = 0; strength <= STRENGTH_MAX; strength++) {
        char name[NAME_SIZE];
        (void)snprintf(name, sizeof name, "computer %d", strength);
        if ((request->computers >> strength & 1) != 0)
            add_entrant(call->lobby, tournament, name, strength);
    }
    char token[TOKEN_SIZE];
    token_make(&call->lobby->secrets, tournament->code, token, tournament->saved.token_hash);
    return greet_organiser(call, tournament, token);
}

/* The unfinished tournament that the caller's key organises. With several, none is guessed. */
static struct tournament *only_tournament_of_key(const struct call *call)
{
    struct tournament *only = NULL;
    LIST_EACH (link, &call->lobby->tournaments.open) {
        struct tournament *tournament = CONTAINER_OF(link, struct tournament, listed);
        if (!is_organiser(call->player, tournament))
            continue;
        if (only != NULL)
            return NULL;
        only = tournament;
    }
    return only;
}

/* The tournament that the request's token is the organiser's of, or else the caller's own. */
static struct tournament *require_organiser(const struct call *call)
{
    const struct attendance *attendance = call->player->attendance;
    struct place_held place = {.entrant = NOBODY};
    if (attendance != NULL && is_organiser(call->player, attendance->tournament))
        place.tournament = attendance->tournament;
    else if (attendance == NULL)
        place.tournament = only_tournament_of_key(call);
    if (request_has(call->request, FIELD_TOKEN) && !require_token(call, &place))
        return NULL;
    if (place.tournament == NULL || place.entrant != NOBODY)
        (void)REFUSE(call->problem, ERROR_NOT_ALLOWED, P_ONLY_ORGANISER);
    else if (place.tournament->saved.stage == STAGE_OVER)
        (void)REFUSE(call->problem, ERROR_GAME_OVER, P_TOURNAMENT_OVER);
    else
        return place.tournament;
    return NULL;
}

bool handle_finish(const struct call *call)
{
    struct tournament *tournament = require_organiser(call);
    if (tournament == NULL)
        return false;
    tournaments_close(call->lobby, tournament);
    return reply_with_table(call, tournament, NOBODY, NULL);
}

bool handle_remove(const struct call *call)
{
    struct tournament *tournament = require_organiser(call);
    int entrant = NOBODY;
    if (tournament == NULL || !require_entrant(call, tournament, &entrant))
        return false;
    tournament->saved.entrants[entrant].is_removed = true;
    tournaments_mark_listing(call->lobby, tournament, entrant);
    return reply_with_table(call, tournament, NOBODY, NULL);
}

/* Usually whoever asks for a game is paired at once. After a reset, two who are both waiting
 * already may owe each other one, and so may one of them and a computer. Their waits are ended as
 * if they had been unplayed games, so that they ask again, now or when they are back. */
static void wake_waiting_entrants(struct lobby *lobby, struct tournament *tournament)
{
    for (int i = 0; i < tournament->saved.entrant_count; i++) {
        struct game *game = tournament->games[i];
        if (game == NULL || game->saved.status != STATUS_WAITING ||
            pairing_opponent(&tournament->saved, &tournament->meetings, tournament->waiting_since,
                             i) == NOBODY)
            continue;
        struct player *player = game->seated[MARK_X];
        tournament->waiting_since[i] = 0;
        endings_abandon(lobby, game, MARK_NONE);
        if (player != NULL)
            tell_notice(lobby, player, NOTICE_UNPLAYED, P_NOTICE_OWED_AGAIN);
    }
}

bool handle_reset(const struct call *call)
{
    struct tournament *tournament = require_organiser(call);
    int entrant = NOBODY;
    if (tournament == NULL || !require_entrant(call, tournament, &entrant))
        return false;
    /* Otherwise the results would be gone, and the games could not be played again. */
    if (tournament->saved.stage != STAGE_OPEN)
        return REFUSE(call->problem, ERROR_GAME_OVER, P_TOURNAMENT_CLOSED);
    tournament->saved.entrants[entrant].fault = (struct cause){0};
    results_drop(call->lobby, tournament, entrant);
    reply_with_table(call, tournament, NOBODY, NULL);
    struct game *game = tournament->games[entrant];
    if (game != NULL && game->saved.status == STATUS_PLAYING)
        endings_unplayed(call->lobby, game);
    wake_waiting_entrants(call->lobby, tournament);
    return true;
}

bool handle_release(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    struct tournament *tournament = require_organiser(call);
    int number = NOBODY;
    if (tournament == NULL || !require_entrant(call, tournament, &number))
        return false;
    struct saved_entrant *entrant = &tournament->saved.entrants[number];
    if (!entrant_is_person(entrant))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NO_SUCH_ENTRANT, call->request->name);
    tournaments_mark_listing(lobby, tournament, number);
    entrant->is_released = true;
    entrant->key = 0;
    memset(entrant->token_hash, 0, TOKEN_HASH_BYTES);
    if (tournament->players[number] != NULL)
        tournament->players[number]->attendance->entrant = NOBODY;
    tournament->players[number] = NULL;
    reply_with_table(call, tournament, NOBODY, NULL);

    struct game *game = tournament->games[number];
    if (game == NULL)
        return true;
    const enum mark seat = game_seat_of_entrant(game, number);
    struct player *seated = game->seated[seat];
    seats_give_to_key(lobby, game, seat, 0);
    if (seated != NULL) {
        seats_drop(lobby, seated);
        tell_notice(lobby, seated, NOTICE_REPLACED, P_NOTICE_RELEASED);
    }
    return true;
}
