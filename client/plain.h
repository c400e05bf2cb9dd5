/* The line-by-line face, for pipes, simple terminals and screen readers. */
#ifndef CLIENT_PLAIN_H
#define CLIENT_PLAIN_H

#include "client/client.h"

/* Returns when the user quits or interrupts, or the input ends. */
void plain_run(struct client *client);
/* Prints and forgets what the client has said. False if nobody reads it any more. */
bool plain_print(struct client *client);

#endif
