/* Requests to move, to choose a side and to resign. Each is a handler, as `struct call`
 * describes. */
#ifndef SERVER_LOBBY_REQUESTS_MOVES_H
#define SERVER_LOBBY_REQUESTS_MOVES_H

#include "server/lobby/inside.h"

bool handle_move(const struct call *call);
bool handle_choose(const struct call *call);
bool handle_resign(const struct call *call);

#endif
