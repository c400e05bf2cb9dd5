/* Waiting games for the user to pick from, on this server or across the LAN. */
#ifndef CLIENT_CHOICES_H
#define CLIENT_CHOICES_H

#include "client/client.h"

/* Adds the waiting games on a page of `server`'s list, and returns how many there are. */
int choices_add(struct client *client, const struct host_port *server, const struct page *page);
/* Takes the only choice that the LAN offers, or asks. False, with client->problem, if it has none.
 */
bool choices_search_lan(struct client *client);
bool choices_take(struct client *client, int index);

#endif
