/* Requests to move, to choose a side, to resign and to abort. */
#include "common/base/number.h"
#include "server/lobby/requests/handlers.h"

#pragma GCC diagnostic error "-Wswitch"

static bool require_legal(const struct call *call, int cell)
{
    const struct game *game = call->player->game;
    const struct rules *rules = &game->saved.settings.rules;
    switch (rules_check_move(rules, game->board, cell, rules_mark_at(game->saved.ply))) {
    case MOVE_OFF_BOARD:
        return REFUSE(call->problem, ERROR_OUT_OF_RANGE, P_OUT_OF_RANGE, NUM(rules->rows),
                      NUM(rules->cols));
    case MOVE_OCCUPIED:
        return REFUSE(call->problem, ERROR_OCCUPIED, P_OCCUPIED, NUM(call->request->row),
                      NUM(call->request->col));
    case MOVE_OVERLINE:
        return REFUSE(call->problem, ERROR_FORBIDDEN, P_FORBIDDEN_OVERLINE);
    case MOVE_TWO_FOURS:
        return REFUSE(call->problem, ERROR_FORBIDDEN, P_FORBIDDEN_FOURS);
    case MOVE_TWO_THREES:
        return REFUSE(call->problem, ERROR_FORBIDDEN, P_FORBIDDEN_THREES);
    case MOVE_LEGAL:
        break;
    }
    return true;
}

/* Checks that it is the caller's turn, in the position that they think it is. */
static bool require_current_turn(const struct call *call)
{
    const struct game *game = call->player->game;
    if (game->saved.status == STATUS_PLAYING && request_has(call->request, FIELD_REV) &&
        call->request->rev != game->saved.rev)
        return REFUSE(call->problem, ERROR_STALE, P_STALE_REV, NUM(game->saved.rev));
    return require_granted(call, prospects_check_turn(game, call->player->seat));
}

static bool tell_of_turn(const struct call *call)
{
    struct game *game = call->player->game;
    /* A player may offer a draw and then move, so their own move leaves that offer open. */
    if (game->offer == OFFER_DRAW && game->offer_from == call->player->seat &&
        game_is_unfinished(game))
        return tell_state_reply(call, NULL, true);
    const struct message cancelled = game_cancel_offer(game);
    tell_state_reply(call, NULL, true);
    tell_offer(call->lobby, game, call->player, cancelled);
    return true;
}

bool handle_move(const struct call *call)
{
    if (!require_seat(call) || !require_current_turn(call))
        return false;
    struct game *game = call->player->game;
    const int cell =
        rules_cell(&game->saved.settings.rules, call->request->row, call->request->col);
    if (!require_legal(call, cell))
        return false;
    play_stone(call->lobby, game, cell);
    return tell_of_turn(call);
}

bool handle_choose(const struct call *call)
{
    if (!require_seat(call))
        return false;
    struct game *game = call->player->game;
    if (!game_awaits_choice(game))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NOTHING_TO_CHOOSE);
    if (call->request->take == TAKE_MORE && !swap2_task(game->saved.swap2, game->saved.ply).may_add)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NO_MORE_STONES);
    if (!require_current_turn(call))
        return false;
    play_choice(call->lobby, game, call->request->take);
    return tell_of_turn(call);
}

/* Both `resign` and `abort`. */
bool handle_resign(const struct call *call)
{
    const bool aborts = call->request->type == REQUEST_ABORT;
    if (!require_action(call, aborts ? ACTION_ABORT : ACTION_RESIGN))
        return false;
    struct game *game = call->player->game;
    const struct message cancelled = game_cancel_offer(game);
    registry_end(call->lobby, game, aborts ? REASON_ABANDONED : REASON_RESIGN,
                 aborts ? MARK_NONE : mark_other(call->player->seat));
    tell_state_reply(call, NULL, true);
    tell_offer(call->lobby, game, call->player, cancelled);
    return true;
}
