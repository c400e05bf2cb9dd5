/* Playing a position of an earlier game again, against the computer. This is the only place that
 * decides where a retry starts and what it keeps. */
#include "common/base/number.h"
#include "server/lobby/requests/handlers.h"

/* The game that a request is about, and the caller's seat in it or MARK_NONE. */
struct earlier {
    struct saved_game game;
    enum mark seat;
    uint16_t moves[CELLS_MAX];
};

static bool find_earlier(const struct call *call, struct earlier *earlier)
{
    if (!limits_allow_game(call) || !require_no_seat(call))
        return false;
    earlier->seat = MARK_NONE;
    if (request_has(call->request, FIELD_MOVES)) {
        earlier->game = saved_game_described(call->request, earlier->moves);
        return true;
    }
    const struct game *game = require_named_or_own_game(call);
    if (game == NULL)
        return false;
    earlier->game = game->saved;
    earlier->seat = game == call->player->game ? call->player->seat : MARK_NONE;
    return true;
}

/* A game that was resigned can go on from its last position, but one that a move ended cannot. */
static int last_move_to_retry(const struct saved_game *game)
{
    char board[CELLS_MAX];
    const struct replayed end = rules_replay(&game->settings.rules, game->moves, game->ply, board);
    return end.ending != REASON_NONE ? game->ply : game->ply + 1;
}

/* The caller plays `seat`, from before that move. `task` says what they are to do there. */
static bool start(const struct call *call, struct saved_game game, int64_t move, enum mark seat,
                  enum phrase task)
{
    const int last = last_move_to_retry(&game);
    if (move < 1 || move > last)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_RETRY_RANGE, NUM(last));
    game.ply = (uint16_t)(move - 1);
    game.retries_star_o = game.ply > 0 && saved_game_star(&game) == MARK_O;
    game.settings = creating_same_terms(call->request, game.settings, true);
    /* The stones are its opening. Nobody else waits for it, so it needs no short grace time. */
    game.retries_swap2 = game.retries_swap2 || game.settings.swap2;
    game.settings.swap2 = false;
    game.settings.grace_ms = 0;
    const enum lang lang = call->player->lang;
    struct buffer sentence = {0};
    SAY(&sentence, lang, task, NUM(move),
        phrase_text(lang, seat == MARK_X ? P_SIDE_FIRST : P_SIDE_SECOND));
    struct call with_task = *call;
    with_task.task = sentence.data;
    creating_open(&with_task, &game, seat);
    buffer_free(&sentence);
    return true;
}

/* With no turning point, a player tries their own last move again. Anyone else plays on from the
 * end or, if the game was played out, tries the loser's last move. */
static bool start_near_the_end(const struct call *call, const struct earlier *earlier)
{
    const struct saved_game *game = &earlier->game;
    int move = earlier->seat != MARK_NONE ? saved_game_last_move_of(game, earlier->seat) : 0;
    if (move == 0)
        move = last_move_to_retry(game) > game->ply ? game->ply + 1 : game->ply - 1;
    return start(call, *game, move, rules_mark_at(move - 1), P_TASK_PLAY_ON);
}

/* Much may have changed while the computer thought, so everything is checked again. */
static bool start_at_turning_point(const struct call *call, const struct review *review)
{
    struct earlier earlier;
    if (!find_earlier(call, &earlier))
        return false;
    const int move = review->turning_point;
    if (move > 0)
        return start(call, earlier.game, move, rules_mark_at(move - 1), P_TASK_SAVE_IT);
    if (review->costliest > 0)
        return start(call, earlier.game, review->costliest, rules_mark_at(review->costliest - 1),
                     P_TASK_PLAY_ON);
    if (review->no_way_out)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_NO_WAY_OUT);
    return start_near_the_end(call, &earlier);
}

bool handle_retry(const struct call *call)
{
    struct earlier earlier;
    if (!find_earlier(call, &earlier))
        return false;
    const struct saved_game *game = &earlier.game;
    const int64_t move = call->request->move;
    if (request_has(call->request, FIELD_MOVE))
        return start(call, *game, move, move % 2 != 0 ? MARK_X : MARK_O, P_TASK_PLAY_ON);
    if (earlier.seat != MARK_NONE && saved_game_is_set_position(game))
        return start(call, *game, game->opening + 1, earlier.seat, P_TASK_ONCE_MORE);
    if (game->winner == MARK_NONE || game->winner == earlier.seat)
        return start_near_the_end(call, &earlier);
    questions_ask_review(call, game, start_at_turning_point);
    return true;
}
