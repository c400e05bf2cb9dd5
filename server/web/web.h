/* The web port: the page, and this protocol over HTTP. protocol.md lists the routes. */
#ifndef SERVER_WEB_WEB_H
#define SERVER_WEB_WEB_H

#include "server/config.h"
#include "server/net/connection.h"
#include "server/session.h"

struct web;

/* The listening socket and the pointers are borrowed. */
struct web *web_open(int fd, const struct config *config, struct net *net,
                     struct sessions *sessions);
/* Whether another pass of the loop may find requests that had arrived before the last one. */
bool web_take_unread(struct web *web);
/* A download shows games, so it is answered here, once they are saved. Returns whether some must
 * wait for another turn. */
bool web_answer_downloads(struct web *web);
/* The lobby is stopping, so each request from now on is told to come back later. */
void web_stop(struct web *web);
/* Call it after net_free, and turn the loop no more. Does nothing for NULL. */
void web_close(struct web *web);

#endif
