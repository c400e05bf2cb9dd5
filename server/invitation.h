/* What friends are told to type, in order to get to this server. */
#ifndef SERVER_INVITATION_H
#define SERVER_INVITATION_H

#include "common/text/render.h"
#include "server/config.h"
#include "server/log.h"
#include "server/net/local_network.h"

struct invitation {
    struct local_network *network; /* borrowed */
    char advertised[ADDRESS_SIZE]; /* HOST:PORT, or empty */
    char announced[ADDRESS_SIZE];  /* what whoever runs the server was last told, or empty */
    bool in_container;
    uint16_t web_port; /* 0 if there is none */
};

void invitation_init(struct invitation *invitation, const struct config *config,
                     struct local_network *network, uint16_t web_port);
/* For a friend of someone who came in through `local`, on either port. */
void invitation_directions(struct invitation *invitation, struct endpoint local,
                           struct directions *directions);
/* What to type, for whoever starts the server. It has a QR code if stdout has room for one. */
void invitation_banner(struct invitation *invitation, enum lang lang, struct buffer *out);
/* Looks at the network anew, and logs the directions if they have changed. */
void invitation_log_change(struct invitation *invitation, struct log *log);

#endif
