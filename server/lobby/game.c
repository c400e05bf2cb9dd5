#include "server/lobby/game.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/renju.h"
#include "server/lobby/absence.h"

enum { SPARE_PLIES = 9 };

static void make_room_for_moves(struct game *game, int plies)
{
    struct saved_game *saved = &game->saved;
    game->capacity =
        (uint16_t)number_min(number_max(plies, SPARE_PLIES), rules_cells(&saved->settings.rules));
    saved->moves = memory_resize(saved->moves, game->capacity * sizeof *saved->moves);
    if (saved->settings.initial_ms > 0 && !saved->settings.per_move)
        saved->clocks = memory_resize(saved->clocks, game->capacity * sizeof *saved->clocks);
}

/* The computer moves with nobody there, and a tournament's table shows its games' boards. */
static bool always_needs_board(const struct saved_game *saved)
{
    return saved->computer != MARK_NONE || saved->tournament != 0;
}

struct game *game_new(const struct saved_game *saved)
{
    struct game *game = memory_zeroed(sizeof *game);
    game->saved = *saved;
    game->saved.moves = NULL;
    game->saved.clocks = NULL;
    game->clock_started = NEVER;
    game->awaits_both =
        !saved_game_has_moved(saved, MARK_X) || !saved_game_has_moved(saved, MARK_O);
    game->offer = OFFER_NONE;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (saved->seats[seat].name != NULL)
            game->saved.seats[seat].name = memory_string(saved->seats[seat].name);
    if (saved->chat != NULL) {
        game->saved.chat = memory_zeroed(sizeof *saved->chat);
        memcpy(game->saved.chat->heard, saved->chat->heard, sizeof saved->chat->heard);
        buffer_add_bytes(&game->saved.chat->lines, saved->chat->lines.data,
                         saved->chat->lines.size);
    }
    make_room_for_moves(game, saved->ply);
    for (int ply = 0; ply < saved->ply; ply++) {
        game->saved.moves[ply] = saved->moves[ply];
        if (game->saved.clocks != NULL)
            game->saved.clocks[ply] = saved_game_clock_at(saved, ply);
    }
    if (always_needs_board(saved))
        game_set_up_board(game);
    return game;
}

void game_set_up_board(struct game *game)
{
    const struct saved_game *saved = &game->saved;
    if (game->board != NULL)
        return;
    game->board = memory_resize(NULL, (size_t)rules_cells(&saved->settings.rules));
    rules_replay(&saved->settings.rules, saved->moves, saved->ply, game->board);
}

void game_put_board_away(struct game *game)
{
    if (game_has_anyone(game) || always_needs_board(&game->saved))
        return;
    free(game->board);
    game->board = NULL;
    make_room_for_moves(game, game->saved.ply);
}

void game_free(struct game *game)
{
    free(game->saved.seats[MARK_X].name);
    free(game->saved.seats[MARK_O].name);
    if (game->saved.chat != NULL)
        buffer_free(&game->saved.chat->lines);
    free(game->saved.chat);
    free(game->saved.moves);
    free(game->saved.clocks);
    free(game->board);
    free(game);
}

struct saved_game saved_game_described(const struct request *request, uint16_t moves[CELLS_MAX])
{
    char board[CELLS_MAX];
    struct saved_game saved = {.settings = request_settings(request),
                               .winner = MARK_NONE,
                               .computer = MARK_NONE,
                               .retries_star_o = request->star == MARK_O,
                               .opening = (uint16_t)request->opening,
                               .ply = request->move_count,
                               .moves = moves};
    request_cells(request, moves);
    /* The board's own result counts for more than the request's. */
    const enum reason ending = rules_replay(&saved.settings.rules, moves, saved.ply, board).ending;
    if (ending == REASON_LINE)
        saved.winner = rules_mark_at(saved.ply - 1);
    else if (ending == REASON_NONE && request_has(request, FIELD_WINNER))
        saved.winner = request->winner;
    return saved;
}

bool saved_game_is_set_position(const struct saved_game *saved)
{
    return saved->computer != MARK_NONE && saved->opening > 0 && !saved->settings.swap2;
}

enum mark saved_game_star(const struct saved_game *saved)
{
    const bool computer_began =
        saved->computer == MARK_X && saved->opening == 0 && !saved->settings.swap2;
    return computer_began || saved->retries_star_o ? MARK_O : MARK_X;
}

void game_set_name(struct game *game, enum mark seat, const char *name)
{
    free(game->saved.seats[seat].name);
    game->saved.seats[seat].name = memory_string(name);
}

enum mark saved_game_turn(const struct saved_game *saved)
{
    return swap2_is_open(saved->swap2) ? swap2_turn(saved->swap2, saved->ply)
                                       : rules_mark_at(saved->ply);
}

void saved_game_swap_seats(struct saved_game *saved)
{
    SWAP(struct saved_player, saved->seats[MARK_X], saved->seats[MARK_O]);
    SWAP(uint32_t, saved->earlier.wins[MARK_X], saved->earlier.wins[MARK_O]);
    if (saved->computer != MARK_NONE)
        saved->computer = mark_other(saved->computer);
}

uint16_t saved_game_opening(const struct saved_game *saved)
{
    return swap2_is_open(saved->swap2) ? saved->ply : saved->opening;
}

struct score saved_game_score(const struct saved_game *saved)
{
    struct score score = saved->earlier;
    if (saved->status != STATUS_OVER)
        return score;
    /* A game that is abandoned with no winner has no result: it is not a draw. */
    if (saved->winner != MARK_NONE)
        score.wins[saved->winner]++;
    else if (saved->reason != REASON_ABANDONED)
        score.drawn++;
    return score;
}

int saved_game_last_move_of(const struct saved_game *saved, enum mark mark)
{
    return (int)number_max(0, saved->ply - (rules_mark_at(saved->ply) == mark));
}

enum reason game_play(struct game *game, int cell, int64_t now)
{
    struct saved_game *saved = &game->saved;
    const struct rules *rules = &saved->settings.rules;
    const enum mark mover = saved_game_turn(saved);
    assert(saved->status == STATUS_PLAYING && !game_awaits_choice(game));
    assert(rules_check_move(rules, game->board, cell, rules_mark_at(saved->ply)) == MOVE_LEGAL);
    if (saved->ply == game->capacity)
        make_room_for_moves(game, saved->ply + SPARE_PLIES);
    game->is_unseen[mover] = false;
    game->has_moved_well[mover] = true;
    if (saved->settings.per_move) {
        saved->seats[mover].clock_ms = saved->settings.initial_ms;
    } else if (saved->clocks != NULL) {
        saved->clocks[saved->ply] = saved->seats[mover].clock_ms;
        saved->seats[mover].clock_ms = (int32_t)number_min(
            game_clock_left(game, mover, now) + saved->settings.increment_ms, INT32_MAX);
    }
    if (game->clock_started != NEVER)
        game->clock_started = now;
    saved->moves[saved->ply] = (uint16_t)cell;
    return rules_play(rules, game->board, cell, saved->ply++);
}

bool game_choose(struct game *game, enum take take, int64_t now)
{
    struct saved_game *saved = &game->saved;
    const enum mark chooser = saved_game_turn(saved);
    assert(game_awaits_choice(game) && (take != TAKE_MORE || saved->swap2 == SWAP2_THREE));
    game->is_unseen[chooser] = false;
    saved->seats[chooser].clock_ms = saved->settings.per_move
                                         ? saved->settings.initial_ms
                                         : (int32_t)game_clock_left(game, chooser, now);
    if (game->clock_started != NEVER)
        game->clock_started = now;
    if (take == TAKE_MORE) {
        saved->swap2 = SWAP2_FIVE;
        return false;
    }
    const bool swaps = chooser != (take == TAKE_X ? MARK_X : MARK_O);
    saved->swap2 = swaps ? SWAP2_SWAPPED : SWAP2_KEPT;
    saved->opening = saved->ply;
    if (swaps) {
        saved_game_swap_seats(saved);
        SWAP(int64_t, game->held_until[MARK_X], game->held_until[MARK_O]);
        SWAP(int64_t, game->talk_allowances[MARK_X], game->talk_allowances[MARK_O]);
        SWAP(bool, game->is_long_away[MARK_X], game->is_long_away[MARK_O]);
        SWAP(bool, game->is_doubted[MARK_X], game->is_doubted[MARK_O]);
        SWAP(bool, game->is_unseen[MARK_X], game->is_unseen[MARK_O]);
        SWAP(bool, game->is_around[MARK_X], game->is_around[MARK_O]);
        game->offer_from = mark_other(game->offer_from);
    }
    return swaps;
}

int game_undo_plies(const struct game *game, enum mark seat)
{
    const int plies = saved_game_turn(&game->saved) == seat ? 2 : 1;
    return game->saved.ply - plies >= game->saved.opening ? plies : 0;
}

void game_undo(struct game *game, int plies, int64_t now)
{
    struct saved_game *saved = &game->saved;
    assert(saved->ply - plies >= saved->opening);
    for (; plies > 0; plies--) {
        saved->ply--;
        game->board[saved->moves[saved->ply]] = EMPTY;
        saved->seats[saved_game_turn(saved)].clock_ms = saved_game_clock_at(saved, saved->ply);
    }
    if (game->clock_started != NEVER)
        game->clock_started = now;
}

int64_t game_timeout_at(const struct game *game)
{
    if (game->clock_started == NEVER || game->saved.settings.initial_ms == 0)
        return NEVER;
    return game->clock_started + game->saved.seats[saved_game_turn(&game->saved)].clock_ms;
}

int64_t game_clock_left(const struct game *game, enum mark seat, int64_t now)
{
    if (seat != saved_game_turn(&game->saved) || game_timeout_at(game) == NEVER)
        return game->saved.seats[seat].clock_ms;
    /* The rest of the computer's delay is the server's: its question was waiting for a thread. */
    if (seat == game->saved.computer)
        now = number_min(now, game->clock_started + game->think_ms);
    return number_max(0, game_timeout_at(game) - now);
}

void game_start_clock(struct game *game, int64_t now)
{
    if (game->saved.status != STATUS_PLAYING || game->clock_started != NEVER ||
        absence_holds_clocks(game))
        return;
    game->has_just_begun = game->awaits_both && !absence_is_slow(game);
    game->awaits_both = game->is_stopped = false;
    game->clock_started = now;
}

bool game_is_paused(const struct game *game)
{
    return game->saved.status == STATUS_PLAYING && game->clock_started == NEVER &&
           (game->saved.settings.initial_ms > 0 || absence_is_adjourned(game));
}

void game_stop_clock(struct game *game, int64_t now)
{
    const enum mark turn = saved_game_turn(&game->saved);
    game->saved.seats[turn].clock_ms = (int32_t)game_clock_left(game, turn, now);
    game->clock_started = NEVER;
}

int64_t game_ends_at(const struct game *game)
{
    /* A page that is slow to confirm will soon have done so, or else have been dropped. */
    const enum mark turn = saved_game_turn(&game->saved);
    const bool may_time_out = !game->is_unseen[turn] && turn != game->saved.computer;
    return number_min(may_time_out ? game_timeout_at(game) : NEVER, absence_ends_at(game));
}

struct message game_offer_event(const struct game *game, enum offer_status status)
{
    const int plies = game->offer == OFFER_UNDO ? game->offer_plies : 0;
    return (struct message){.type = MESSAGE_OFFER,
                            .offer = {game->offer, game->offer_from, status, (uint8_t)plies}};
}

struct message game_cancel_offer(struct game *game)
{
    const struct message event = game_offer_event(game, OFFER_CANCELLED);
    game->offer = OFFER_NONE;
    return event;
}

void saved_game_summary(const struct saved_game *saved, struct summary *summary)
{
    summary->latest[0] = summary->tournament[0] = '\0';
    summary->settings = saved->settings;
    summary->status = saved->status;
    summary->turn = saved->status == STATUS_PLAYING ? saved_game_turn(saved) : MARK_NONE;
    summary->winner = saved->winner;
    summary->reason = saved->reason;
    summary->cause = saved->cause;
    summary->ended_at = saved->ended_at;
    summary->ply = saved->ply;
    summary->is_adjourned = false;
    summary->is_set_position = saved_game_is_set_position(saved);
    summary->star = saved_game_star(saved);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        struct occupant *who = &summary->players[seat];
        who->name[0] = '\0';
        if (saved->seats[seat].name != NULL)
            strncat(who->name, saved->seats[seat].name, sizeof who->name - 1);
        who->connected = seat == saved->computer;
        who->level = seat == saved->computer ? saved->settings.level : LEVEL_NONE;
        who->strength = seat == saved->computer ? saved->settings.strength : STRENGTH_NONE;
        who->grace_ms = 0;
    }
}

void game_summary(const struct game *game, int64_t now, struct summary *summary)
{
    saved_game_summary(&game->saved, summary);
    memcpy(summary->code, game->code, CODE_SIZE);
    /* Only someone who was waiting in a tournament ever sees a game that was removed. */
    if (summary->status == STATUS_NONE) {
        summary->status = STATUS_OVER;
        summary->reason = REASON_ABANDONED;
    }
    memcpy(summary->tournament, game->tournament, CODE_SIZE);
    memcpy(summary->latest, game->latest, CODE_SIZE);
    summary->is_adjourned = absence_is_adjourned(game);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        if (game->seated[seat] != NULL)
            summary->players[seat].connected = true;
        if (game->held_until[seat] > 0 && absence_has_grace_running(game))
            summary->players[seat].grace_ms = number_max(1, game->held_until[seat] - now);
    }
}

void game_state(const struct game *game, int64_t now, struct state *state)
{
    const struct saved_game *saved = &game->saved;
    game_summary(game, now, &state->game);
    state->rev = saved->rev;
    state->last = (int16_t)(saved->ply > 0 ? saved->moves[saved->ply - 1] : CELL_NONE);
    state->swap2 =
        swap2_task(saved->status == STATUS_PLAYING ? saved->swap2 : SWAP2_NONE, saved->ply);
    state->line.length = 0;
    if (saved->reason == REASON_LINE && state->last != CELL_NONE)
        rules_wins(&saved->settings.rules, game->board, state->last, game->board[state->last],
                   &state->line);
    state->clock_ms[MARK_X] = game_clock_left(game, MARK_X, now);
    state->clock_ms[MARK_O] = game_clock_left(game, MARK_O, now);
    state->paused = game_is_paused(game);
    state->offer = game->offer;
    state->offer_from = game->offer_from;
    state->score = saved_game_score(saved);
    state->forbidden_count = 0;
    if (state_may_forbid(state))
        state->forbidden_count =
            (uint16_t)renju_forbidden_cells(&saved->settings.rules, game->board, state->forbidden);
    memcpy(state->board, game->board, (size_t)rules_cells(&saved->settings.rules));
}
