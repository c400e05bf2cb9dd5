#include "server/lobby/requests/moves.h"

#include "common/base/number.h"
#include "server/lobby/play.h"
#include "server/lobby/registry.h"
#include "server/lobby/requests/require.h"
#include "server/lobby/tell.h"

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

bool handle_move(const struct call *call)
{
    const struct request *request = call->request;
    if (!require_seat(call) || !require_playing(call))
        return false;
    struct game *game = call->player->game;
    const struct rules *rules = &game->saved.settings.rules;
    if (request_has(request, FIELD_REV) && request->rev != game->saved.rev)
        return REFUSE(call->problem, ERROR_STALE, P_STALE_REV, NUM(game->saved.rev));
    if (!require_turn(call))
        return false;
    const int cell = rules_cell(rules, request->row, request->col);
    if (!require_legal(call, cell))
        return false;

    play_stone(call->lobby, game, cell);
    /* A player may offer a draw and then move, so their own move leaves that offer open. */
    if (game->offer == OFFER_DRAW && game->offer_from == call->player->seat &&
        game_is_unfinished(game))
        return tell_state_reply(call, NULL, true);
    const struct message cancelled = game_cancel_offer(game);
    tell_state_reply(call, NULL, true);
    tell_offer(call->lobby, game, call->player, cancelled);
    return true;
}

bool handle_resign(const struct call *call)
{
    if (!require_seat(call) || !require_playing(call))
        return false;
    struct game *game = call->player->game;
    const struct message cancelled = game_cancel_offer(game);
    registry_end(call->lobby, game, REASON_RESIGN, mark_other(call->player->seat));
    tell_state_reply(call, NULL, true);
    tell_offer(call->lobby, game, call->player, cancelled);
    return true;
}
