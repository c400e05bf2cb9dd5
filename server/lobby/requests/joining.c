/* Requests to come to a game and to go from it. */
#include <sodium.h>
#include <stdlib.h>

#include "common/base/memory.h"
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
    if (!require_no_seat(call))
        return false;
    if (game == NULL)
        game = require_named_game(call);
    if (game == NULL)
        return false;
    if (game->saved.status != STATUS_WAITING)
        return refuse_full(call, game);
    game->saved.status = STATUS_PLAYING;
    game_start_clock(game, lobby->now);
    registry_advance(lobby, game);
    return creating_sit_down(call, game, game->saved.seats[MARK_X].name == NULL ? MARK_X : MARK_O);
}

bool handle_watch(const struct call *call)
{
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

/* The seat that the request's token is for, or MARK_NONE with the problem filled. */
static enum mark require_token(const struct call *call, char token[TOKEN_SIZE], struct game **game)
{
    char code[CODE_SIZE];
    uint8_t hash[TOKEN_HASH_BYTES];
    *game = token_read(call->request->token, token, code, hash)
                ? registry_find_last(call->lobby, code)
                : NULL;
    for (enum mark seat = MARK_X; *game != NULL && seat <= MARK_O; seat++)
        if (sodium_memcmp(hash, (*game)->saved.seats[seat].token_hash, sizeof hash) == 0)
            return seat;
    if (limits_allow_guess(call)) {
        limits_count_guess(call);
        (void)REFUSE(call->problem, ERROR_BAD_TOKEN, P_BAD_TOKEN);
    }
    return MARK_NONE;
}

bool handle_peek(const struct call *call)
{
    char token[TOKEN_SIZE];
    struct game *game = NULL;
    const enum mark seat = require_token(call, token, &game);
    if (seat == MARK_NONE)
        return false;
    struct summary summary;
    game_summary(game, call->lobby->now, &summary);
    return tell_reply(call,
                      (struct message){.type = MESSAGE_PEEK, .you = seat, .peeked = &summary});
}

/* A game waits for as long as either absent player's grace lasts, so the other's may have ended. */
static void end_if_grace_is_over(struct lobby *lobby, struct game *game)
{
    for (enum mark seat = MARK_X; game->saved.status == STATUS_PLAYING && seat <= MARK_O; seat++)
        if (game->held_until[seat] != 0 && game->held_until[seat] <= lobby->now)
            endings_abandon(lobby, game, mark_other(seat));
}

bool handle_resume(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    struct player *player = call->player;
    if (!require_no_seat(call))
        return false;
    char token[TOKEN_SIZE];
    struct game *game = NULL;
    const enum mark seat = require_token(call, token, &game);
    if (seat == MARK_NONE)
        return false;

    struct player *older = game->seated[seat];
    if (older == player)
        return tell_state_reply(call, token, false);
    /* The others hear of each return to a finished game, so it is limited as chat is. */
    const bool is_talk =
        !game_is_unfinished(game) && (game_has_person(game) || game->watchers.count > 0);
    if (is_talk && !limits_allow_talk(call, game, seat))
        return false;
    seats_drop(lobby, player);
    end_if_grace_is_over(lobby, game);
    if (older != NULL)
        seats_detach(lobby, older);
    seats_attach(lobby, player, game, seat);
    if (is_talk)
        limits_count_talk(call);
    free(player->name);
    player->name = memory_string(game->saved.seats[seat].name);
    game_start_clock(game, lobby->now);
    tell_state_reply(call, token, false);
    tell_missed_chat(lobby, player);
    if (older != NULL)
        tell_notice(lobby, older, NOTICE_REPLACED, P_NOTICE_REPLACED);
    else
        tell_presence(lobby, game, seat, player);
    return true;
}

bool handle_leave(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    struct player *player = call->player;
    struct game *game = player->game;
    const bool quits = call->request->type == REQUEST_QUIT;
    if (!quits && !require_game(call))
        return false;
    tell_reply(call, (struct message){.type = quits ? MESSAGE_BYE : MESSAGE_OK});
    if (!seats_has_unfinished(player)) {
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
