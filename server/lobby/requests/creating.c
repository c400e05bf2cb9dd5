/* Requests that open a game. What a new game takes over from an old one is decided here. */
#include "common/base/number.h"
#include "server/lobby/requests/handlers.h"

bool creating_sit_down(const struct call *call, struct game *game, enum mark seat)
{
    char token[TOKEN_SIZE];
    /* Guests are counted from 1 again after a restart, so the opponent may have the same number. */
    const char *opponent = game->saved.seats[mark_other(seat)].name;
    while (opponent != NULL && name_is_a_guests(opponent) &&
           strcmp(opponent, call->player->name) == 0)
        seats_name_guest(call->lobby, call->player);
    token_make(&call->lobby->secrets, game->code, token, game->saved.seats[seat].token_hash);
    game_set_name(game, seat, call->player->name);
    seats_drop(call->lobby, call->player);
    seats_attach(call->lobby, call->player, game, seat);
    return tell_state_reply(call, token, true);
}

struct settings creating_limit(const struct lobby *lobby, struct settings settings)
{
    settings.think_ms = (int32_t)number_min(settings.think_ms, lobby->options.max_think_ms);
    if (settings.grace_ms != 0)
        settings.grace_ms = (int32_t)registry_grace_ms(lobby, &settings);
    return settings;
}

/* Of `start`, only the settings and the moves are used. */
static bool open_game(const struct call *call, const struct saved_game *start, enum mark seat)
{
    struct lobby *lobby = call->lobby;
    /* The caller leaves their old game first. If it were ended to make room while they watched it,
     * they would get that event before their reply. */
    seats_drop(lobby, call->player);
    endings_make_room(call);

    const bool computer = start->settings.level != LEVEL_NONE;
    struct saved_game saved = {
        .settings = creating_limit(lobby, start->settings),
        .status = computer ? STATUS_PLAYING : STATUS_WAITING,
        .winner = MARK_NONE,
        .reason = REASON_NONE,
        .computer = computer ? mark_other(seat) : MARK_NONE,
        .swap2 = start->settings.swap2 ? SWAP2_THREE : SWAP2_NONE,
        .rng = {request_has(call->request, FIELD_SEED) ? (uint64_t)call->request->seed
                                                       : secrets_next(&lobby->secrets)},
        .opening = start->ply,
        .ply = start->ply,
        .moves = start->moves,
    };
    saved.seats[MARK_X].clock_ms = saved.seats[MARK_O].clock_ms = saved.settings.initial_ms;
    struct game *game = registry_open(lobby, &saved, call->player->address);
    if (computer)
        game_set_name(game, saved.computer, opponent_names[OPPONENT_COMPUTER]);
    return creating_sit_down(call, game, seat);
}

/* Keeps an old game's terms, but with the opponent that the request asks for. The computer is as
 * strong as it was in that game, unless the request says otherwise. */
static struct settings same_terms(const struct request *request, struct settings terms,
                                  bool with_computer)
{
    const int strength = terms.level != LEVEL_NONE ? terms.strength : STRENGTH_USUAL;
    if (with_computer) {
        settings_add_computer(&terms, request_strength(request, strength));
    } else {
        terms.level = LEVEL_NONE;
        terms.strength = STRENGTH_NONE;
        terms.think_ms = 0;
    }
    return terms;
}

static enum mark seat_wanted(const struct call *call)
{
    const struct request *request = call->request;
    const struct player *player = call->player;
    /* A swap2 choice may have moved the player from the seat in which they began. */
    if (request->again && !request_has(request, FIELD_SEAT) && player->seat != MARK_NONE)
        return player->game->saved.swap2 == SWAP2_SWAPPED ? mark_other(player->seat) : player->seat;
    if (request->seat == SEAT_RANDOM)
        return secrets_next(&call->lobby->secrets) % 2 == 0 ? MARK_O : MARK_X;
    return request->seat == SEAT_O ? MARK_O : MARK_X;
}

bool handle_create(const struct call *call)
{
    const struct request *request = call->request;
    if (!limits_allow_game(call) || (request->again && !require_game(call)) ||
        !require_no_seat(call))
        return false;
    uint16_t moves[CELLS_MAX];
    struct saved_game start = saved_game_described(request, moves);
    if (request->again)
        start.settings = same_terms(request, call->player->game->saved.settings,
                                    request->opponent == OPPONENT_COMPUTER);
    return open_game(call, &start, seat_wanted(call));
}

/* A game that was resigned can go on from its last position, but one that a move ended cannot. */
static int last_move_to_retry(const struct saved_game *old)
{
    char board[CELLS_MAX];
    const struct replayed end = rules_replay(&old->settings.rules, old->moves, old->ply, board);
    return end.ending != REASON_NONE ? old->ply : old->ply + 1;
}

/* A player tries their own last move again. Anyone else plays on from the end or, if the game was
 * played out, tries the loser's last move. */
static int usual_move_to_retry(const struct saved_game *old, enum mark seat)
{
    if (seat != MARK_NONE && saved_game_last_move_of(old, seat) > 0)
        return saved_game_last_move_of(old, seat);
    return last_move_to_retry(old) > old->ply ? old->ply + 1 : old->ply - 1;
}

bool handle_retry(const struct call *call)
{
    const struct request *request = call->request;
    if (!limits_allow_game(call) || !require_no_seat(call))
        return false;
    uint16_t moves[CELLS_MAX];
    struct saved_game start = saved_game_described(request, moves);
    enum mark seat = MARK_NONE;
    if (!request_has(request, FIELD_MOVES)) {
        const struct game *old = require_named_or_own_game(call);
        if (old == NULL)
            return false;
        start = old->saved;
        seat = old == call->player->game ? call->player->seat : MARK_NONE;
    }
    const int64_t move =
        request_has(request, FIELD_MOVE) ? request->move : usual_move_to_retry(&start, seat);
    const int last = last_move_to_retry(&start);
    if (move < 1 || move > last)
        return REFUSE(call->problem, ERROR_NOT_ALLOWED, P_RETRY_RANGE, NUM(last));
    /* A retry is for thinking a position over, so it has no clock. Its stones are its opening. */
    start.ply = (uint16_t)(move - 1);
    start.settings = same_terms(request, start.settings, true);
    start.settings.initial_ms = start.settings.increment_ms = start.settings.grace_ms = 0;
    start.settings.swap2 = false;
    return open_game(call, &start, rules_mark_at(start.ply));
}
