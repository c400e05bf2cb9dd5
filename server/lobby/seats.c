/* Who is at which game. A player and a game point to each other, and neither owns the other.
 * Only these functions change those pointers, so the two always agree. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

bool seats_has_unfinished(const struct player *player)
{
    return player->seat != MARK_NONE && game_is_unfinished(player->game);
}

void seats_name_guest(struct lobby *lobby, struct player *player)
{
    char name[NAME_SIZE];
    (void)snprintf(name, sizeof name, GUEST_PREFIX "%s", NUM(++lobby->guests));
    free(player->name);
    player->name = memory_string(name);
}

static void unsettle_games_of(struct lobby *lobby, uint64_t key)
{
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        for (struct game *game = NULL; (game = keys_next_game(lobby, key, seat, game)) != NULL;)
            registry_mark_unsettled(lobby, game);
}

/* A game goes by whether the keys of its absent players have a connection. */
void seats_set_key(struct lobby *lobby, struct player *player, uint64_t key)
{
    const uint64_t old = player->by_key.key;
    if (key != 0 && !keys_is_connected(lobby, key))
        unsettle_games_of(lobby, key);
    keys_index_player(lobby, player, key);
    if (old != 0 && !keys_is_connected(lobby, old))
        unsettle_games_of(lobby, old);
}

void seats_give_to_key(struct lobby *lobby, struct game *game, enum mark seat, uint64_t key)
{
    keys_note_change(lobby, game->saved.seats[seat].key);
    game->saved.seats[seat].key = key;
    registry_mark_changed(lobby, game);
}

void seats_claim(struct lobby *lobby, const struct player *player)
{
    struct saved_player *seat = &player->game->saved.seats[player->seat];
    const uint64_t key = player->by_key.key != 0 ? player->by_key.key : seat->key;
    const bool is_by_words = seat->is_by_words || player->uses_words;
    if (seat->key != key || seat->missed_end || seat->is_by_words != is_by_words)
        seats_give_to_key(lobby, player->game, player->seat, key);
    seat->missed_end = false;
    seat->is_by_words = is_by_words;
}

void seats_detach(struct lobby *lobby, struct player *player)
{
    if (player->game == NULL)
        return;
    if (player->seat != MARK_NONE) {
        player->game->seated[player->seat] = NULL;
        keys_note_game(lobby, player->game);
    }
    list_remove(&player->watching);
    registry_mark_unsettled(lobby, player->game);
    player->game = NULL;
    player->seat = MARK_NONE;
    followers_pause(lobby, player, false);
}

void seats_attach(struct lobby *lobby, struct player *player, struct game *game, enum mark seat)
{
    seats_detach(lobby, player);
    game_set_up_board(game);
    player->game = game;
    player->seat = seat;
    registry_mark_unsettled(lobby, game);
    if (seat == MARK_NONE) {
        list_place(&game->watchers, &player->watching);
        return;
    }
    assert(game->seated[seat] == NULL);
    game->seated[seat] = player;
    absence_note_back(game, seat, lobby->now);
    /* If the page before never showed the game, this one is asked in its turn. */
    game->has_just_begun = game->has_just_begun || game->is_unseen[seat];
    game->is_unseen[seat] = false;
    seats_claim(lobby, player);
    keys_note_game(lobby, game);
    game->is_hidden = game->is_hidden && !game_is_unfinished(game);
}

void seats_change_sides(struct game *game)
{
    SWAP(struct player *, game->seated[MARK_X], game->seated[MARK_O]);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->seated[seat] != NULL)
            game->seated[seat]->seat = seat;
}

void seats_drop(struct lobby *lobby, struct player *player)
{
    struct game *game = player->game;
    const enum mark seat = player->seat;
    if (seats_has_unfinished(player))
        registry_hold_seat(lobby, game, seat);
    seats_detach(lobby, player);
    if (seat == MARK_NONE)
        return;
    tell_presence(lobby, game, seat, NULL);
    if (game->offer != OFFER_DRAW || !absence_is_slow(game))
        tell_offer(lobby, game, NULL, game_cancel_offer(game));
}
