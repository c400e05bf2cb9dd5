#include "server/lobby/play.h"

#include "server/lobby/registry.h"
#include "server/lobby/seats.h"
#include "server/lobby/tell.h"

void play_choice(struct lobby *lobby, struct game *game, enum take take)
{
    if (game_choose(game, take, lobby->now))
        seats_change_sides(game);
    registry_advance(lobby, game);
}

void play_stone(struct lobby *lobby, struct game *game, int cell)
{
    /* The next stone is O's, so to play it at a choice is to take that side. */
    if (game_awaits_choice(game))
        play_choice(lobby, game, TAKE_O);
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
