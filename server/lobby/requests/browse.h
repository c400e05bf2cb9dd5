/* Requests for lists of games and people. Each is a handler, as `struct call` describes. */
#ifndef SERVER_LOBBY_REQUESTS_BROWSE_H
#define SERVER_LOBBY_REQUESTS_BROWSE_H

#include "server/lobby/inside.h"

bool handle_list(const struct call *call);
bool handle_who(const struct call *call);
bool handle_history(const struct call *call);

#endif
