/* Playing a stone, for a person or for the computer. The game stays the registry's. */
#ifndef SERVER_LOBBY_PLAY_H
#define SERVER_LOBBY_PLAY_H

#include "server/lobby/inside.h"

/* Makes an allowed swap2 choice for whoever is to act. Tells nobody. */
void play_choice(struct lobby *lobby, struct game *game, enum take take);
/* Plays a legal move, and ends the game if that decides it. Tells nobody. */
void play_stone(struct lobby *lobby, struct game *game, int cell);
/* Plays the computer's answer, and tells all who are at the game. */
void play_computer_move(struct lobby *lobby, struct game *game, const struct answer *answer);

#endif
