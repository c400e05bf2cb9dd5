/* The full-screen face, on ncursesw. */
#ifndef CLIENT_SCREEN_SCREEN_H
#define CLIENT_SCREEN_SCREEN_H

#include "client/client.h"

/* Whether the terminal is one that can be drawn on. */
bool screen_is_possible(void);
/* Returns when the user quits or interrupts, with the terminal as it was. */
void screen_run(struct client *client);

#endif
