/* libevent 2.1 does not tell us of a new HTTP connection. It only asks us for the bufferevent (its
 * buffered socket) that the connection will use, and then makes the connection the argument of that
 * bufferevent's callbacks. So we note the bufferevent as a newcomer, and look at it a moment later,
 * in the same pass of the loop and before any byte is read. */
#include "server/web/gate.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "common/base/clock.h"
#include "common/base/fatal.h"
#include "common/base/list.h"
#include "common/base/memory.h"
#include "common/base/rate.h"
#include "common/base/table.h"
#include "server/net/listener.h"

enum {
    ACCEPTS_A_PASS = 16,
    PAUSE_US = 100000,
    /* A browser opens so many connections to one server, and its stream is one of them. */
    VISITS_A_PLAYER = 6,
    SPARE_VISITS = 8,
    /* Of the descriptors that visits may have, the most for one address. With the usual limit of
     * 1,024, that is a stream for each of 256 pages, and a hundred more for their requests. */
    ADDRESS_PERCENT = 75,
    COSTLY_SLOTS = 1024,
    COSTLY_BURST_MIN = 20,
    COSTLY_INTERVAL_MS = 200,
    /* So many may wait to be told why they are refused. Any more are closed without a word. */
    REFUSED_MAX = 16,
    REQUEST_S = 10,             /* from the first byte of a request to its last */
    IDLE_S = 30,                /* from then to the first byte of the next */
    REFUSED_S = 2,              /* in place of both, for a visit that is refused */
    LIBEVENT_READ_BYTES = 4096, /* the most that it reads from one socket in one pass */
    TLS_HANDSHAKE = 0x16,       /* the first byte of https */
};

struct gate {
    struct event_base *base;
    struct evconnlistener *listener; /* belongs to the HTTP server */
    struct event *welcome;
    const struct admission *admission;
    struct log *log;
    struct bufferevent *newcomer; /* or NULL */
    int accepted;                 /* in this pass of the loop */
    struct table visits;          /* by socket */
    struct list put_off;          /* visits by `resting`; see visit_put_off */
    struct table addresses;       /* by a secret hash of the address */
    uint8_t secret[crypto_shorthash_KEYBYTES];
    int64_t refused, visits_max, per_address_max, longest_s;
    bool unread; /* see gate_take_unread */
    struct rate costly_rate;
    /* By a hash of the address. They outlast its visits, so that connecting again gains nothing. */
    int64_t costly_allowances[COSTLY_SLOTS];
};

struct visiting_address {
    struct entry entry;
    int64_t visits;
    struct list resting; /* those that are answered and have sent no more, oldest first */
};

/* A visit that is admitted has an address, and any other has a refusal. */
struct visit {
    struct entry entry;
    struct gate *gate;
    struct evhttp_connection *connection;
    struct visiting_address *address;
    struct link resting;
    struct evhttp_request *put_off;
    struct problem *refusal;
    struct event *deadline;
    struct endpoint peer;
    bool in_request;
};

static struct bufferevent *buffered_socket(const struct visit *visit)
{
    return evhttp_connection_get_bufferevent(visit->connection);
}

static void allow_seconds(struct visit *visit, int64_t seconds)
{
    const int64_t longest = visit->refusal != NULL ? REFUSED_S : visit->gate->longest_s;
    event_add(visit->deadline, &(struct timeval){.tv_sec = number_min(seconds, longest)});
}

void visit_end(struct visit *visit)
{
    evhttp_connection_free(visit->connection);
}

static void on_deadline(evutil_socket_t fd, short what, void *visit)
{
    (void)fd, (void)what;
    visit_end(visit);
}

/* Sees bytes before HTTP does. The connection is in use here, so it can only be ended later. */
static void on_input(struct evbuffer *input, const struct evbuffer_cb_info *change, void *context)
{
    struct visit *visit = context;
    if (change->n_added == 0)
        return;
    if (change->n_added >= LIBEVENT_READ_BYTES)
        visit->gate->unread = true;
    bool is_tls = false;
    if (!visit->in_request) {
        visit->in_request = true;
        list_remove(&visit->resting);
        allow_seconds(visit, REQUEST_S);
        is_tls = *evbuffer_pullup(input, 1) == TLS_HANDSHAKE;
    }
    if (is_tls || evbuffer_get_length(input) > HEAD_BYTES_MAX + BODY_BYTES_MAX)
        event_active(visit->deadline, EV_TIMEOUT, 0);
}

static void on_closed(struct evhttp_connection *connection, void *context)
{
    (void)connection;
    struct visit *visit = context;
    struct gate *gate = visit->gate;
    list_remove(&visit->resting);
    if (visit->refusal != NULL) {
        gate->refused--;
    } else if (--visit->address->visits == 0) {
        table_remove(&gate->addresses, &visit->address->entry);
        free(visit->address);
    }
    evbuffer_remove_cb(bufferevent_get_input(buffered_socket(visit)), on_input, visit);
    table_remove(&gate->visits, &visit->entry);
    event_free(visit->deadline);
    free(visit->refusal);
    free(visit);
}

/* The hash is secret, so that nobody can pick addresses that all fall in one chain of the table. */
static uint64_t address_key(const struct gate *gate, const struct in6_addr *peer)
{
    const struct in6_addr counted = admission_counted_as(gate->admission, peer);
    uint64_t key = 0;
    crypto_shorthash((uint8_t *)&key, counted.s6_addr, sizeof counted.s6_addr, gate->secret);
    return key;
}

static struct visiting_address *find_address(const struct gate *gate, uint64_t key)
{
    struct entry *entry = table_find(&gate->addresses, key);
    return entry != NULL ? CONTAINER_OF(entry, struct visiting_address, entry) : NULL;
}

static bool has_room(const struct gate *gate, uint64_t key, struct problem *problem)
{
    const struct visiting_address *address = find_address(gate, key);
    if ((int64_t)gate->visits.count - gate->refused >= gate->visits_max)
        return REFUSE(problem, ERROR_SERVER_FULL, P_HTTP_FULL, NUM(gate->visits_max));
    if (address != NULL && address->visits >= gate->per_address_max)
        return REFUSE(problem, ERROR_SERVER_FULL, P_HTTP_FULL_ADDRESS, NUM(gate->per_address_max));
    return true;
}

/* A browser keeps its connections in case it needs them, and opens another if one was closed. */
static bool make_room(const struct gate *gate, uint64_t key)
{
    const struct visiting_address *address = find_address(gate, key);
    if (address == NULL || address->resting.count == 0)
        return false;
    visit_end(CONTAINER_OF(address->resting.first, struct visit, resting));
    return true;
}

static bool admit(struct gate *gate, struct visit *visit, struct problem *problem)
{
    if (!admission_check(gate->admission, &visit->peer.address, problem))
        return false;
    const uint64_t key = address_key(gate, &visit->peer.address);
    if (!has_room(gate, key, problem) && !make_room(gate, key))
        return false;
    struct visiting_address *address = find_address(gate, key);
    if (address == NULL) {
        address = memory_zeroed(sizeof *address);
        table_add(&gate->addresses, &address->entry, key);
    }
    address->visits++;
    visit->address = address;
    return true;
}

static void begin_visit(struct gate *gate, struct evhttp_connection *connection)
{
    struct visit *visit = memory_zeroed(sizeof *visit);
    visit->gate = gate;
    visit->connection = connection;
    /* The socket is asked, because libevent 2.1.8 does not keep the address. */
    if (!endpoint_of_peer(visit_socket(visit), &visit->peer)) {
        evhttp_connection_free(connection);
        free(visit);
        return;
    }
    visit->deadline = evtimer_new(gate->base, on_deadline, visit);
    struct problem problem;
    if (!admit(gate, visit, &problem)) {
        char peer[ENDPOINT_TEXT_SIZE];
        log_line(gate->log, LOG_WARN, "%s refused on the web port: %s",
                 endpoint_text(&visit->peer, peer), error_names[problem.code]);
        visit->refusal = memcpy(memory_zeroed(sizeof problem), &problem, sizeof problem);
        gate->refused++;
    }
    table_add(&gate->visits, &visit->entry, (uint64_t)visit_socket(visit));
    listener_prepare_accepted(visit_socket(visit));
    evhttp_connection_set_closecb(connection, on_closed, visit);
    evbuffer_add_cb(bufferevent_get_input(buffered_socket(visit)), on_input, visit);
    allow_seconds(visit, REQUEST_S);
    if (gate->refused > REFUSED_MAX)
        visit_end(visit);
}

static void welcome_newcomer(struct gate *gate)
{
    if (gate->newcomer == NULL)
        return;
    void *connection = NULL;
    bufferevent_getcb(gate->newcomer, NULL, NULL, NULL, &connection);
    if (connection != NULL)
        begin_visit(gate, connection);
    bufferevent_decref(gate->newcomer);
    gate->newcomer = NULL;
}

static void on_welcome(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct gate *gate = context;
    if (gate->accepted >= ACCEPTS_A_PASS)
        evconnlistener_enable(gate->listener);
    gate->accepted = 0;
    welcome_newcomer(gate);
    gate->unread = true;
}

static struct bufferevent *on_newcomer(struct event_base *base, void *context)
{
    struct gate *gate = context;
    welcome_newcomer(gate); /* the one before, whose connection is made by now */
    gate->newcomer = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE);
    if (gate->newcomer == NULL)
        fatal("out of memory");
    /* Our reference keeps it readable even if libevent gives the connection up meanwhile. */
    bufferevent_incref(gate->newcomer);
    /* libevent would accept all that wait, which could take every descriptor until the end of the
     * pass. Version 2.1.8 does so all the same. */
    if (++gate->accepted == ACCEPTS_A_PASS)
        evconnlistener_disable(gate->listener);
    event_active(gate->welcome, EV_TIMEOUT, 0);
    return gate->newcomer;
}

static void on_pause_over(evutil_socket_t fd, short what, void *listener)
{
    (void)fd, (void)what;
    evconnlistener_enable(listener);
}

/* With no descriptor left the socket stays readable, so listening on would spin. */
static void on_cannot_accept(struct evconnlistener *listener, void *http)
{
    (void)http;
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, on_pause_over, listener,
                    &(struct timeval){.tv_usec = PAUSE_US});
}

/* Half of the process's descriptors are always left for the game port and the store. */
static int64_t descriptors_for_visits(void)
{
    struct rlimit files = {.rlim_cur = INT32_MAX};
    getrlimit(RLIMIT_NOFILE, &files);
    const int64_t half = files.rlim_cur < INT32_MAX ? (int64_t)files.rlim_cur / 2 : INT32_MAX;
    return number_max(SPARE_VISITS, half - REFUSED_MAX - ACCEPTS_A_PASS);
}

static int64_t visits_max(int64_t players, int percent)
{
    return number_min(players * VISITS_A_PLAYER + SPARE_VISITS,
                      descriptors_for_visits() * percent / 100);
}

struct gate *gate_open(struct event_base *base, struct evhttp *http, int fd,
                       const struct config *config, const struct admission *admission,
                       struct log *log)
{
    /* All the pages that one address may have open can ask for a costly answer at once. */
    const int64_t pages =
        config->max_per_address > 0 ? config->max_per_address : config->max_connections;
    struct gate *gate = memory_zeroed(sizeof *gate);
    *gate = (struct gate){
        .base = base,
        .listener = evconnlistener_new(base, NULL, NULL, LEV_OPT_CLOSE_ON_EXEC, 0, fd),
        .welcome = event_new(base, -1, 0, on_welcome, gate),
        .admission = admission,
        .log = log,
        .visits_max = visits_max(config->max_connections, 100),
        .per_address_max = config->max_per_address > 0
                               ? visits_max(config->max_per_address, ADDRESS_PERCENT)
                               : INT64_MAX,
        .costly_rate = {number_max(COSTLY_BURST_MIN, pages), COSTLY_INTERVAL_MS},
        .longest_s = config->first_line_s,
    };
    randombytes_buf(gate->secret, sizeof gate->secret);
    evhttp_set_max_headers_size(http, HEAD_BYTES_MAX);
    evhttp_set_max_body_size(http, BODY_BYTES_MAX);
    evhttp_set_bevcb(http, on_newcomer, gate);
    evhttp_bind_listener(http, gate->listener);
    evconnlistener_set_error_cb(gate->listener, on_cannot_accept);
    return gate;
}

void gate_close(struct gate *gate)
{
    welcome_newcomer(gate);
    for (struct entry *entry = table_next(&gate->visits, NULL), *next = NULL; entry != NULL;
         entry = next) {
        next = table_next(&gate->visits, entry);
        visit_end(CONTAINER_OF(entry, struct visit, entry));
    }
    table_free(&gate->visits);
    table_free(&gate->addresses);
    event_free(gate->welcome);
    free(gate);
}

bool gate_take_unread(struct gate *gate)
{
    const bool unread = gate->unread;
    gate->unread = false;
    return unread;
}

static void on_answered(struct evhttp_request *request, void *context)
{
    (void)request;
    struct visit *visit = context;
    if (visit->address != NULL &&
        evbuffer_get_length(bufferevent_get_input(buffered_socket(visit))) == 0)
        list_place(&visit->address->resting, &visit->resting);
}

struct visit *gate_take_request(struct gate *gate, struct evhttp_request *request)
{
    const int fd = bufferevent_getfd(
        evhttp_connection_get_bufferevent(evhttp_request_get_connection(request)));
    struct visit *visit =
        CONTAINER_OF(table_find(&gate->visits, (uint64_t)fd), struct visit, entry);
    visit->in_request = false;
    allow_seconds(visit, IDLE_S);
    evhttp_request_set_on_complete_cb(request, on_answered, visit);
    return visit;
}

/* libevent goes on reading while it writes, and would take the end of the input for a reason to
 * drop the answer. It starts to read again by itself when the answer has gone. */
void visit_finish_request(struct visit *visit)
{
    bufferevent_disable(buffered_socket(visit), EV_READ);
}

const struct problem *visit_refusal(const struct visit *visit)
{
    return visit->refusal;
}

const struct endpoint *visit_peer(const struct visit *visit)
{
    return &visit->peer;
}

int visit_socket(const struct visit *visit)
{
    return bufferevent_getfd(buffered_socket(visit));
}

bool visit_allow_costly(struct visit *visit)
{
    struct gate *gate = visit->gate;
    int64_t *allowance = &gate->costly_allowances[visit->address->entry.key % COSTLY_SLOTS];
    const int64_t now = clock_ms();
    if (!rate_allows(gate->costly_rate, *allowance, now))
        return false;
    rate_spend(gate->costly_rate, allowance, now);
    return true;
}

void visit_put_off(struct visit *visit, struct evhttp_request *request)
{
    visit->put_off = request;
    list_place(&visit->gate->put_off, &visit->resting);
}

bool gate_offer_put_off(struct gate *gate,
                        bool (*answer)(void *context, struct visit *, struct evhttp_request *),
                        void *context)
{
    for (size_t count = gate->put_off.count; count > 0; count--) {
        struct visit *visit = CONTAINER_OF(list_pop(&gate->put_off), struct visit, resting);
        if (!answer(context, visit, visit->put_off))
            list_place(&gate->put_off, &visit->resting);
    }
    return gate->put_off.count > 0;
}

void visit_lend(struct visit *visit)
{
    struct evbuffer *input = bufferevent_get_input(buffered_socket(visit));
    bufferevent_disable(buffered_socket(visit), EV_READ | EV_WRITE);
    evbuffer_drain(input, evbuffer_get_length(input));
    event_del(visit->deadline);
}
