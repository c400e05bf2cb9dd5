/* Who is at which game. A player and a game point to each other, and neither owns the other.
 * Only these functions change those pointers, so the two always agree. */
#ifndef SERVER_LOBBY_SEATS_H
#define SERVER_LOBBY_SEATS_H

#include "server/lobby/inside.h"

/* Whether the player sits at a waiting or running game. */
bool seats_has_unfinished(const struct player *player);
/* Takes the player from their game, if any. Tells nobody. */
void seats_detach(struct lobby *lobby, struct player *player);
/* Moves the player to an empty seat, or to the watchers with MARK_NONE. Tells nobody. */
void seats_attach(struct lobby *lobby, struct player *player, struct game *game, enum mark seat);
/* Whoever is in each seat moves to the other. Tells nobody. */
void seats_change_sides(struct game *game);
/* Detaches the player, holds their seat if the game is unfinished, and tells the others. */
void seats_drop(struct lobby *lobby, struct player *player);

#endif
