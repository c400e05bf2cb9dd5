/* Draw, undo and rematch: one player offers, and the other agrees by asking for the same. */
#include "common/base/memory.h"
#include "server/lobby/requests/handlers.h"

/* The computer agrees to whatever it may be asked. */
static bool is_agreed(const struct call *call, enum offer offer)
{
    const struct game *game = call->player->game;
    return game_is_offered(game, call->player->seat, offer) ||
           (game->saved.computer != MARK_NONE && !call->request->accept);
}

/* Checks a request that either makes this offer or agrees to it. */
static bool require_offer(const struct call *call, enum offer offer, enum action action)
{
    if (!require_seat(call))
        return false;
    const struct game *game = call->player->game;
    struct refusal refusal = prospects_check(game, call->player->seat, action);
    /* Someone who says yes to an offer that is gone is told so, and not "nothing to undo". */
    if (call->request->accept && refusal.phrase == P_NOTHING_TO_UNDO)
        refusal = prospects_check_offer(game, call->player->seat);
    if (refusal.code == ERROR_NONE && is_agreed(call, offer))
        return true;
    const bool could_be_made = refusal.code == ERROR_NONE || refusal.code == ERROR_OPPONENT_LEFT;
    if (could_be_made && game->offered_before && !limits_allow_talk(call, game, call->player->seat))
        return false;
    return require_granted(call, refusal) &&
           (!call->request->accept || REFUSE(call->problem, ERROR_STALE, P_STALE_OFFER));
}

static bool make_offer(const struct call *call, enum offer offer)
{
    struct game *game = call->player->game;
    /* Asking again and again in one position is a way to flood the opponent. */
    if (game->offered_before)
        limits_count_talk(call);
    game->offered_before = true;
    game->offer = offer;
    game->offer_from = call->player->seat;
    game->offer_plies = (uint8_t)game_undo_plies(game, game->offer_from);
    registry_mark_unsettled(call->lobby, game);
    tell_reply(call, (struct message){.type = MESSAGE_OK});
    tell_offer(call->lobby, game, call->player, game_offer_event(game, OFFER_OPEN));
    return true;
}

bool handle_draw(const struct call *call)
{
    struct game *game = call->player->game;
    if (!require_offer(call, OFFER_DRAW, ACTION_DRAW))
        return false;
    if (!is_agreed(call, OFFER_DRAW))
        return make_offer(call, OFFER_DRAW);
    game->offer = OFFER_NONE;
    registry_end(call->lobby, game, REASON_AGREED, MARK_NONE);
    return tell_state_reply(call, NULL, true);
}

bool handle_undo(const struct call *call)
{
    struct game *game = call->player->game;
    if (!require_offer(call, OFFER_UNDO, ACTION_UNDO))
        return false;
    if (!is_agreed(call, OFFER_UNDO))
        return make_offer(call, OFFER_UNDO);
    const int plies =
        game->offer == OFFER_UNDO ? game->offer_plies : game_undo_plies(game, call->player->seat);
    game->offer = OFFER_NONE;
    game_undo(game, plies, call->lobby->now);
    registry_advance(call->lobby, game);
    return tell_state_reply(call, NULL, true);
}

/* The finished game as it was at its start, with its result added to the score. */
static struct saved_game start_again(const struct game *old)
{
    struct saved_game saved = old->saved;
    saved.earlier = saved_game_score(&old->saved);
    saved.status = STATUS_PLAYING;
    saved.winner = MARK_NONE;
    saved.reason = REASON_NONE;
    saved.cause = (struct cause){0};
    saved.ended_at = 0;
    if (saved.settings.swap2) {
        saved.swap2 = SWAP2_THREE;
        saved.opening = 0;
    }
    saved.ply = saved.opening;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        saved.seats[seat].clock_ms = saved.settings.initial_ms;
        saved.seats[seat].missed_end = false;
        if (old->seated[seat] != NULL)
            saved.seats[seat].name = old->seated[seat]->name;
    }
    return saved;
}

/* Moves everyone at a finished game on to a new one, which the other person begins. */
static void start_rematch(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    struct game *old = call->player->game;
    endings_make_room(call);
    struct saved_game saved = start_again(old);
    /* If they changed seats in a swap2 opening, the other person is in seat X already. */
    const bool swaps = old->saved.swap2 != SWAP2_SWAPPED;
    if (swaps)
        saved_game_swap_seats(&saved);
    struct game *game = registry_open(lobby, &saved, call->player->address);
    if (swaps)
        chat_change_sides(game);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (old->seated[seat] != NULL)
            seats_attach(lobby, old->seated[seat], game, swaps ? mark_other(seat) : seat);
    while (old->watchers.first != NULL)
        seats_attach(lobby, CONTAINER_OF(old->watchers.first, struct player, watching), game,
                     MARK_NONE);
}

bool handle_rematch(const struct call *call)
{
    struct game *game = call->player->game;
    if (!require_offer(call, OFFER_REMATCH, ACTION_REMATCH))
        return false;
    if (!is_agreed(call, OFFER_REMATCH))
        return make_offer(call, OFFER_REMATCH);
    if (!limits_allow_game(call))
        return false;
    game->offer = OFFER_NONE;
    start_rematch(call);
    return tell_state_reply(call, NULL, true);
}

bool handle_decline(const struct call *call)
{
    if (!require_seat(call))
        return false;
    struct game *game = call->player->game;
    if (game->offer == OFFER_NONE || game->offer_from == call->player->seat)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NOTHING_TO_DECLINE);
    tell_reply(call, (struct message){.type = MESSAGE_OK});
    tell_offer(call->lobby, game, call->player, game_offer_event(game, OFFER_DECLINED));
    game->offer = OFFER_NONE;
    registry_mark_unsettled(call->lobby, game);
    return true;
}
