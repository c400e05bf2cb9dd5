/* The web port's connections, called visits here. libevent's HTTP server limits neither how many
 * there are nor how long a request may take, so the gate counts and times them. */
#ifndef SERVER_WEB_GATE_H
#define SERVER_WEB_GATE_H

#include <event2/http.h>

#include "server/admission.h"
#include "server/config.h"
#include "server/log.h"

enum { HEAD_BYTES_MAX = 16 * 1024, BODY_BYTES_MAX = 32 * 1024 };

struct gate;
struct visit;

/* Makes `http` accept on the listening socket. The socket and the pointers are borrowed. */
struct gate *gate_open(struct event_base *base, struct evhttp *http, int fd,
                       const struct config *config, const struct admission *admission,
                       struct log *log);
/* Closes the visits that are left. None may still be lent. */
void gate_close(struct gate *gate);
/* Returns true if bytes may have arrived that the event loop has not read yet. That can happen
 * after it accepts a connection, or after a read of the largest size. Each call clears the flag. */
bool gate_take_unread(struct gate *gate);

/* Call this once for each request that has been read. It starts the answer's time limit. */
struct visit *gate_take_request(struct gate *gate, struct evhttp_request *request);
/* Call this once the request is answered, or the visit lent. */
void visit_finish_request(struct visit *visit);
/* Why the visit must be refused, or NULL. */
const struct problem *visit_refusal(const struct visit *visit);
const struct endpoint *visit_peer(const struct visit *visit);
int visit_socket(const struct visit *visit);
/* Counts one answer that is costly to make. Returns false if the peer's address asks too often. */
bool visit_allow_costly(struct visit *visit);
/* Keeps a request to be answered later. It is forgotten if the visit ends first. */
void visit_put_off(struct visit *visit, struct evhttp_request *request);
/* Offers each such request, oldest first, to a function that returns whether it has answered.
 * Returns whether any are left. */
bool gate_offer_put_off(struct gate *gate,
                        bool (*answer)(void *context, struct visit *, struct evhttp_request *),
                        void *context);
/* Lends the socket to the caller: the HTTP server stops reading, writing and timing it. The socket
 * stays open, and counts against the limits, until the caller ends the visit with visit_end. */
void visit_lend(struct visit *visit);
void visit_end(struct visit *visit);

#endif
