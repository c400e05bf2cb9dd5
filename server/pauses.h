/* Noticing that the server has not been running: its process was frozen, or its machine slept. */
#ifndef SERVER_PAUSES_H
#define SERVER_PAUSES_H

#include <event2/event.h>

#include "server/lobby/lobby.h"

/* There is only one, since a signal's handler is the whole process's. */
struct pauses {
    struct event *thawed;
    int64_t slept_ms; /* in all, when it was last looked at */
};

void pauses_open(struct pauses *pauses, struct event_base *base);
/* Tells the lobby of any since the last call. This must come before it is next given the time. */
void pauses_tell(struct pauses *pauses, struct lobby *lobby);
void pauses_close(struct pauses *pauses);

#endif
