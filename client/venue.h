/* Which server the client plays on, and moving between servers. Each function that can fail leaves
 * the reason in client->problem, and the client where it was. */
#ifndef CLIENT_VENUE_H
#define CLIENT_VENUE_H

#include "client/client.h"

bool venue_go(struct client *client, const struct host_port *server);
/* The server on this machine; with `for_lan`, only if friends can reach it. */
bool venue_go_local(struct client *client, bool for_lan);
/* Starts a server of the client's own. */
bool venue_go_own(struct client *client, enum venue venue);
/* The server that venue_key named. */
bool venue_go_key(struct client *client, const char *key);
/* The same server after a break. One of the client's own is started again. */
bool venue_go_back(struct client *client);

/* One word that names the present server from one run to the next. Returns `key`. */
const char *venue_key(const struct client *client, char key[ADDRESS_SIZE]);
/* What a person would call the server with this key. */
const char *venue_label(enum lang lang, const char *key);

#endif
