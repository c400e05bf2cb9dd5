/* The checks that handlers share. Each is true, or is false with the call's problem filled. */
#ifndef SERVER_LOBBY_REQUESTS_REQUIRE_H
#define SERVER_LOBBY_REQUESTS_REQUIRE_H

#include "server/lobby/inside.h"

bool require_game(const struct call *call);
bool require_seat(const struct call *call);
bool require_no_seat(const struct call *call);
/* The caller must be at a game, as for require_turn. */
bool require_playing(const struct call *call);
bool require_turn(const struct call *call);
/* The game with the request's code, or NULL with the problem filled. */
struct game *require_named_game(const struct call *call);
/* The same, but a request that names no game means the caller's own. */
struct game *require_named_or_own_game(const struct call *call);

#endif
