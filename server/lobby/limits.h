/* How much one address, and all of them together, may hold and send. This file owns each `struct
 * address_usage`. A limits_allow_* function changes nothing, and is false with the problem
 * filled; limits_count_* uses up the allowance. */
#ifndef SERVER_LOBBY_LIMITS_H
#define SERVER_LOBBY_LIMITS_H

#include "server/lobby/inside.h"

/* Whether one address that holds `count` connections, or games, may have no more. */
bool limits_address_is_full(const struct lobby *lobby, int64_t count);
/* Counts a new connection. NULL, with the problem filled, if a limit refuses it. */
struct address_usage *limits_admit(struct lobby *lobby, const uint8_t peer[PEER_BYTES],
                                   struct problem *problem);
/* Call after lowering either count: frees the usage if both are 0. */
void limits_release(struct lobby *lobby, struct address_usage *address);
/* Evictable games are not counted, so call endings_make_room before opening the game. */
bool limits_allow_game(const struct call *call);
/* Talk is chat, and whatever else could flood the others at a game. */
bool limits_allow_talk(const struct call *call, const struct game *game, enum mark seat);
void limits_count_talk(const struct call *call);
/* A guess is a code or a token that leads nowhere. */
bool limits_allow_guess(const struct call *call);
void limits_count_guess(const struct call *call);

/* The secret hash by which an address is known. */
uint64_t limits_address_key(const struct lobby *lobby, const uint8_t peer[PEER_BYTES]);
/* Adds to the caller's upload, unless more is to come and the server holds too much already. */
bool limits_add_upload(const struct call *call, const void *bytes, size_t size);
void limits_drop_upload(struct lobby *lobby, struct player *player);

#endif
