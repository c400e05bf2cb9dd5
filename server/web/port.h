/* The web port's listening socket: which number it gets, and what the banner says of that. */
#ifndef SERVER_WEB_PORT_H
#define SERVER_WEB_PORT_H

#include "server/config.h"
#include "server/net/address.h"

/* All zeros is no port. */
struct web_port {
    struct endpoint listening; /* its port is 0 if there is no socket */
    int fd;
    int usual_error; /* the errno of the usual port, if that could not be used */
};

/* A port that was asked for must be had. But the usual one may not stop the server from starting,
 * so success does not mean that there is a socket. */
bool web_port_open(struct web_port *port, const struct config *config, struct problem *problem);
bool web_port_is_open(const struct web_port *port);
void web_port_banner(const struct web_port *port, enum lang lang, struct buffer *out);
void web_port_close(struct web_port *port);

#endif
