/* Requests for the computer's advice, whose reply may come later. */
#include "server/lobby/requests/handlers.h"

bool handle_hint(const struct call *call)
{
    if (!require_seat(call))
        return false;
    if (call->player->game->saved.computer == MARK_NONE)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_HINT_ONLY_COMPUTER);
    if (game_is_in_swap2(call->player->game))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NOT_IN_OPENING);
    if (!require_playing(call) || !require_turn(call))
        return false;
    questions_ask_hint(call);
    return true;
}

static void review_from_elsewhere(const struct call *call)
{
    uint16_t moves[CELLS_MAX];
    request_cells(call->request, moves);
    questions_ask_review(call, &(struct saved_game){.settings = request_settings(call->request),
                                                    .ply = call->request->move_count,
                                                    .moves = moves});
}

bool handle_review(const struct call *call)
{
    if (request_has(call->request, FIELD_MOVES)) {
        review_from_elsewhere(call);
        return true;
    }
    const struct game *game = require_named_or_own_game(call);
    if (game == NULL)
        return false;
    if (game_is_unfinished(game))
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_REVIEW_TOO_SOON);
    questions_ask_review(call, &game->saved);
    return true;
}
