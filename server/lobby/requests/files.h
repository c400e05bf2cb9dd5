/* Records, and games as files. */
#ifndef SERVER_LOBBY_REQUESTS_FILES_H
#define SERVER_LOBBY_REQUESTS_FILES_H

#include "server/lobby/inside.h"

bool handle_record(const struct call *call);
bool handle_load(const struct call *call);

#endif
