/* How a game moves on and how it ends, whoever causes it: a person, the computer or the clock.
 * Nothing here frees a game. That is left to settle_games. */
#include <assert.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

void play_begin(struct lobby *lobby, struct game *game)
{
    /* The grace time of an absent host begins only now. */
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->held_until[seat] != 0 && game->saved.settings.grace_ms == 0)
            registry_hold_seat(lobby, game, seat);
    game->saved.status = STATUS_PLAYING;
    game_start_clock(game, lobby->now);
    registry_advance(lobby, game);
}

/* A move that arrives during a save is read only after it, so the mover gets that time back. */
static void refund_save(const struct lobby *lobby, struct game *game)
{
    if (game->clock_started < lobby->save_ended)
        game->clock_started +=
            lobby->save_ended - number_max(lobby->save_began, game->clock_started);
}

void play_choice(struct lobby *lobby, struct game *game, enum take take)
{
    refund_save(lobby, game);
    if (game_choose(game, take, lobby->now)) {
        seats_change_sides(game);
        chat_change_sides(game);
    }
    registry_advance(lobby, game);
}

void play_stone(struct lobby *lobby, struct game *game, int cell)
{
    /* The next stone is O's, so to play it at a choice is to take that side. */
    if (game_awaits_choice(game))
        play_choice(lobby, game, TAKE_O);
    refund_save(lobby, game);
    const enum mark stone = rules_mark_at(game->saved.ply);
    const enum reason reason = game_play(game, cell, lobby->now);
    if (reason == REASON_NONE)
        registry_advance(lobby, game);
    else
        registry_end(lobby, game, reason, reason == REASON_LINE ? stone : MARK_NONE);
}

void play_computer_move(struct lobby *lobby, struct game *game, const struct answer *answer)
{
    game->saved.rng = answer->rng;
    if (game_awaits_choice(game))
        play_choice(lobby, game, answer->take == MARK_X ? TAKE_X : TAKE_O);
    else
        play_stone(lobby, game, answer->cell);
    tell_state(lobby, game);
}

/* Removes a waiting game, and sends its watchers away. Its host is still there only if it is
 * their tournament that has no more games for them. */
static void close_waiting(struct lobby *lobby, struct game *game)
{
    assert(game->saved.status == STATUS_WAITING);
    registry_end(lobby, game, REASON_NONE, MARK_NONE);
    while (game->watchers.first != NULL) {
        struct player *watcher = CONTAINER_OF(game->watchers.first, struct player, watching);
        seats_detach(lobby, watcher);
        tell_notice(lobby, watcher, NOTICE_CLOSED, P_NOTICE_CLOSED);
    }
    if (game_has_person(game))
        tell_state(lobby, game);
}

void endings_finish(struct lobby *lobby, struct game *game, enum reason reason, enum mark winner)
{
    assert(game->saved.status == STATUS_PLAYING);
    const struct message cancelled = game_cancel_offer(game);
    registry_end(lobby, game, reason, winner);
    tell_state(lobby, game);
    tell_offer(lobby, game, NULL, cancelled);
}

void endings_abandon(struct lobby *lobby, struct game *game, enum mark winner)
{
    /* The stones of a swap2 opening were placed by the players, but those of any other were not. */
    const bool has_move = game->saved.ply > (game->saved.settings.swap2 ? 0 : game->saved.opening);
    if (game->saved.status == STATUS_WAITING)
        close_waiting(lobby, game);
    else
        endings_finish(lobby, game, REASON_ABANDONED, has_move ? winner : MARK_NONE);
}

void endings_unplayed(struct lobby *lobby, struct game *game)
{
    endings_abandon(lobby, game, MARK_NONE);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        game->saved.seats[seat].missed_end = false;
        if (game->seated[seat] != NULL)
            tell_notice(lobby, game->seated[seat], NOTICE_UNPLAYED, P_NOTICE_UNPLAYED);
    }
}

void endings_undo_start(struct lobby *lobby, struct game *game, enum mark seat)
{
    game->is_unseen[seat] = false;
    if (game->saved.tournament != 0) {
        endings_unplayed(lobby, game);
        return;
    }
    game_stop_clock(game, lobby->now);
    game->saved.seats[seat].clock_ms = game->saved.settings.initial_ms;
    game->awaits_both = true;
    registry_advance(lobby, game);
    tell_state(lobby, game);
}

/* The likeliest reason comes first. A bot often stops because of a refusal, and is then away. */
static struct cause cause_of_timeout(const struct game *game)
{
    const enum mark loser = saved_game_turn(&game->saved);
    if (game->seated[loser] != NULL && game->seated[loser]->has_unfinished_line)
        return (struct cause){.kind = CAUSE_UNFINISHED_LINE};
    if (game->refusal.kind == CAUSE_REFUSED)
        return game->refusal;
    return (struct cause){.kind = game->held_until[loser] != 0 ? CAUSE_AWAY : CAUSE_ONLY_TIME};
}

void endings_expire(struct lobby *lobby, struct game *game)
{
    if (!absence_is_deserted(game) && saved_game_turn(&game->saved) != game->saved.computer &&
        game_timeout_at(game) <= number_min(lobby->now, absence_ends_at(game))) {
        game->saved.cause = cause_of_timeout(game);
        endings_finish(lobby, game, REASON_TIMEOUT, mark_other(saved_game_turn(&game->saved)));
    } else if (absence_is_interrupted(game)) {
        endings_unplayed(lobby, game);
    } else {
        endings_abandon(lobby, game, absence_winner(game));
    }
}

void endings_make_room(const struct call *call)
{
    struct lobby *lobby = call->lobby;
    const struct address_usage *address = call->player->address;
    /* An address gives up a game of its own before one of another's. */
    if (limits_address_is_full(lobby, address->games) ||
        (lobby->unfinished >= lobby->options.max_games && address->evictable.count > 0))
        endings_expire(lobby,
                       CONTAINER_OF(address->evictable.first, struct game, evictable_at_address));
    while (lobby->unfinished >= lobby->options.max_games)
        endings_expire(lobby, CONTAINER_OF(lobby->evictable.first, struct game, queued));
}
