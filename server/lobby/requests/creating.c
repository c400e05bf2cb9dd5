/* Opening a game, and what a new game takes over from an old one. */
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
        settings.grace_ms = (int32_t)absence_grace_ms(&settings, lobby->options.grace_ms);
    return settings;
}

struct game *creating_game(const struct call *call, const struct saved_game *start, enum mark seat)
{
    struct lobby *lobby = call->lobby;
    /* The caller leaves their old game first. If it were ended to make room while they watched it,
     * they would get that event before their reply. */
    seats_drop(lobby, call->player);
    endings_make_room(call);

    const bool computer = start->settings.level != LEVEL_NONE;
    const enum mark computers_seat = computer ? mark_other(seat) : MARK_NONE;
    struct saved_game saved = {
        .settings = creating_limit(lobby, start->settings),
        .status = computer ? STATUS_PLAYING : STATUS_WAITING,
        .winner = MARK_NONE,
        .reason = REASON_NONE,
        .computer = computers_seat,
        .swap2 = start->settings.swap2 ? SWAP2_THREE : SWAP2_NONE,
        .retries_swap2 = start->retries_swap2,
        .retries_star_o = start->retries_star_o,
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
    return game;
}

bool creating_open(const struct call *call, const struct saved_game *start, enum mark seat)
{
    return creating_sit_down(call, creating_game(call, start, seat), seat);
}

struct settings creating_same_terms(const struct request *request, struct settings terms,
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
    if (request->again) {
        const struct saved_game *last = &call->player->game->saved;
        start.settings =
            creating_same_terms(request, last->settings, request->opponent == OPPONENT_COMPUTER);
        start.settings.swap2 = last->settings.swap2 || last->retries_swap2;
    }
    return creating_open(call, &start, seat_wanted(call));
}
