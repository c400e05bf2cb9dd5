/* Requests for the computer's advice, whose reply may come later. */
#include "server/lobby/requests/handlers.h"

bool handle_hint(const struct call *call)
{
    if (!require_action(call, ACTION_HINT))
        return false;
    questions_ask_hint(call);
    return true;
}

bool handle_review(const struct call *call)
{
    if (request_has(call->request, FIELD_MOVES)) {
        uint16_t moves[CELLS_MAX];
        const struct saved_game described = saved_game_described(call->request, moves);
        questions_ask_review(call, &described, NULL);
        return true;
    }
    const struct game *game = require_named_or_own_game(call);
    if (game == NULL || !require_granted(call, prospects_check(game, MARK_NONE, ACTION_REVIEW)))
        return false;
    questions_ask_review(call, &game->saved, NULL);
    return true;
}
