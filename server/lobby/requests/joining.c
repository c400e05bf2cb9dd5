/* Requests to come to a game and to go from it. */
#include "server/lobby/requests/handlers.h"

/* Someone who was cut off often tries `join` first, so an empty chair is pointed out. */
static bool refuse_full(const struct call *call, const struct game *game)
{
    const bool x_away = game->held_until[MARK_X] != 0, o_away = game->held_until[MARK_O] != 0;
    if (x_away && o_away)
        return REFUSE(call->problem, ERROR_GAME_FULL, P_GAME_FULL_BOTH_AWAY, game->code);
    if (x_away || o_away)
        return REFUSE(call->problem, ERROR_GAME_FULL, P_GAME_FULL_ONE_AWAY, game->code,
                      game->saved.seats[x_away ? MARK_X : MARK_O].name);
    return REFUSE(call->problem, ERROR_GAME_FULL, P_GAME_FULL, game->code);
}

/* Who is in that place now, or NULL. */
static const struct player *occupant_of(const struct place_held *place)
{
    if (place->entrant != NOBODY && place->tournament->players[place->entrant] != NULL)
        return place->tournament->players[place->entrant];
    return place->game != NULL ? place->game->seated[place->seat] : NULL;
}

static bool is_free(const struct call *call, const struct place_held *place)
{
    return occupant_of(place) == NULL || occupant_of(place) == call->player;
}

/* A request whose reply was lost may come again, when the caller is in that very place. */
static bool require_no_other_seat(const struct call *call, const struct place_held *place)
{
    return (place->game == call->player->game && place->seat == call->player->seat) ||
           require_no_seat(call);
}

static bool come_back(const struct call *call, const struct place_held *place)
{
    return place->tournament != NULL
               ? handle_coming_back(call, place)
               : returning_take_seat(call, place->game, place->seat, place_token(place));
}

bool handle_join(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    struct game *game = NULL;
    if (!request_has(call->request, FIELD_GAME)) {
        const struct settings settings =
            creating_limit(call->lobby, request_settings(call->request));
        game = quick_match_find(lobby, &settings);
        if (game == NULL)
            return handle_create(call);
    }
    struct tournament *tournament = game == NULL ? require_if_tournament(call) : NULL;
    if (tournament != NULL)
        return handle_entering(call, tournament);
    struct place_held place;
    if (game == NULL && find_place_by_key(call, &place) && is_free(call, &place))
        return require_no_other_seat(call, &place) && come_back(call, &place);
    if (!require_no_seat(call))
        return false;
    if (game == NULL)
        game = require_named_game(call);
    if (game == NULL)
        return false;
    if (game->saved.tournament != 0 && game->saved.status == STATUS_WAITING)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_JOIN_THE_TOURNAMENT, game->tournament);
    if (game->saved.status != STATUS_WAITING)
        return refuse_full(call, game);
    play_begin(lobby, game);
    return creating_sit_down(call, game, game->saved.seats[MARK_X].name == NULL ? MARK_X : MARK_O);
}

bool handle_watch(const struct call *call)
{
    struct tournament *tournament = require_if_tournament(call);
    if (tournament != NULL)
        return handle_following(call, tournament, true);
    if (!require_no_seat(call))
        return false;
    struct game *game = require_named_game(call);
    if (game == NULL)
        return false;
    seats_drop(call->lobby, call->player);
    seats_attach(call->lobby, call->player, game, MARK_NONE);
    registry_note_latest(call->lobby, game);
    return tell_state_reply(call, NULL, false);
}

bool handle_peek(const struct call *call)
{
    struct place_held place;
    struct summary summary;
    if (!require_token(call, &place))
        return false;
    if (place.game == NULL)
        return REFUSE(call->problem, ERROR_NOT_IN_GAME, P_NOT_IN_GAME);
    game_summary(place.game, call->lobby->now, &summary);
    return tell_reply(
        call, (struct message){.type = MESSAGE_PEEK, .you = place.seat, .peeked = &summary});
}

bool handle_claim(const struct call *call)
{
    const uint64_t key = call->player->by_key.key;
    struct place_held place;
    if (!require_key(call) || !require_token(call, &place))
        return false;
    if (place.tournament != NULL)
        attendance_give_to_key(call->lobby, place.tournament, place.entrant, key);
    if (place.game != NULL && place.game->saved.seats[place.seat].key != key) {
        /* Whoever kept a token may not have seen how its game ended. */
        place.game->saved.seats[place.seat].missed_end =
            place.game->saved.status == STATUS_OVER && place.tournament == NULL;
        seats_give_to_key(call->lobby, place.game, place.seat, key);
    }
    return tell_reply(call, (struct message){.type = MESSAGE_OK});
}

static bool require_place(const struct call *call, struct place_held *place)
{
    if (request_has(call->request, FIELD_TOKEN))
        return require_no_seat(call) && require_token(call, place);
    if (find_place_by_key(call, place))
        return require_no_other_seat(call, place);
    if (!require_no_seat(call) ||
        (require_if_tournament(call) == NULL && require_named_game(call) == NULL))
        return false;
    return require_key(call) &&
           REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NOT_YOUR_PLACE, call->request->game);
}

bool handle_resume(const struct call *call)
{
    struct place_held place;
    if (!require_place(call, &place))
        return false;
    if (call->request->if_free && !is_free(call, &place))
        return REFUSE(call->problem, ERROR_GAME_FULL, P_PLACE_IN_USE);
    return come_back(call, &place);
}

bool handle_away(const struct call *call)
{
    struct game *game = call->player->game;
    const bool stops_waiting = seats_has_unfinished(call->player) && game->saved.tournament != 0 &&
                               game->saved.status == STATUS_WAITING;
    tell_reply(call, (struct message){.type = MESSAGE_OK});
    seats_drop(call->lobby, call->player);
    if (stops_waiting)
        endings_abandon(call->lobby, game, MARK_NONE);
    return true;
}

bool handle_leave(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    struct player *player = call->player;
    struct game *game = player->game;
    const bool quits = call->request->type == REQUEST_QUIT;
    /* Away from any game, what there is to leave is a tournament's table. */
    if (game == NULL && player->attendance != NULL && player->attendance->follows)
        player->attendance->follows = false;
    else if (!quits && !require_game(call))
        return false;
    tell_reply(call, (struct message){.type = quits ? MESSAGE_BYE : MESSAGE_OK});
    if (game == NULL || !seats_has_unfinished(player)) {
        seats_drop(lobby, player);
        return true;
    }
    /* To quit is only to go, but to leave a game that waits is to withdraw it. */
    if (call->request->keep &&
        absence_if_gone(game, player->seat, lobby->options.grace_ms).leave_keeps_seat &&
        (quits || game->saved.status == STATUS_PLAYING)) {
        seats_drop(lobby, player);
        return true;
    }
    const enum mark opponent = mark_other(player->seat);
    const bool aborts = call->request->abort &&
                        prospects_check(game, player->seat, ACTION_ABORT).code == ERROR_NONE;
    seats_detach(lobby, player);
    if (game->saved.status == STATUS_WAITING || aborts)
        endings_abandon(lobby, game, MARK_NONE);
    else
        endings_finish(lobby, game, REASON_RESIGN, opponent);
    return true;
}
