#include "server/server.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/paths.h"
#include "common/protocol/version.h"
#include "server/computer/computer.h"
#include "server/computer/pool.h"
#include "server/net/discovery_server.h"
#include "server/net/listener.h"
#include "server/net/network_watch.h"
#include "server/pauses.h"
#include "server/store/store.h"
#include "server/tcp_transport.h"
#include "server/web/port.h"
#include "server/web/web.h"

enum {
    FAREWELL_MS = 200, /* how long the goodbyes may take */
    HEAR_OUT_MS = 5,   /* how long one turn may go on reading POSTs */
};

struct server {
    struct net net;
    struct listener *listener, *owner_listener; /* one of them may be NULL */
    struct web_port web_port;
    struct web *web; /* NULL if there is no web port */
    struct discovery_server *discovery;
    struct network_watch *network_watch;
    struct store *store;
    struct pool *pool;
    struct sessions sessions;
    struct local_network network;
    struct admission admission;
    struct invitation invitation;
    struct pauses pauses;
    struct log *log;
    struct event *timer, *answers, *stoppers[4];
    int64_t timer_due;
    bool stopping;
    char store_path[PATH_MAX];
};

static void deliver(void *context, struct player *to, const struct message *message)
{
    (void)context;
    session_deliver(to, message);
}

static void wake(void *context, struct player *player)
{
    (void)context;
    session_wake(player);
}

static void drop(void *context, struct player *player)
{
    (void)context;
    session_drop(player);
}

static bool has_backlog(void *context, const struct player *player)
{
    (void)context;
    return session_has_backlog(player);
}

static bool think(void *context, const struct question *question, struct answer *answer)
{
    if (computer_answer_at_once(question, answer))
        return true;
    pool_ask(((struct server *)context)->pool, question);
    return false;
}

static void cancel(void *context, uint64_t ticket)
{
    pool_cancel(((struct server *)context)->pool, ticket);
}

static void on_answers(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct server *server = context;
    struct answer answer;
    if (!server->stopping)
        pauses_tell(&server->pauses, server->sessions.lobby);
    while (pool_take(server->pool, &answer))
        if (!server->stopping)
            lobby_answer(server->sessions.lobby, &answer, clock_ms());
}

static int64_t date(void *context)
{
    (void)context;
    return time(NULL);
}

static void game_ended(void *context, const struct summary *game)
{
    struct server *server = context;
    const struct rules *rules = &game->settings.rules;
    log_line(server->log, LOG_INFO,
             "game %s over: %s won (%s) after %d moves on %dx%d, X \"%s\", O \"%s\"", game->code,
             game->winner == MARK_NONE ? "nobody" : mark_names[game->winner],
             reason_names[game->reason], game->ply, rules->rows, rules->cols,
             game->players[MARK_X].name, game->players[MARK_O].name);
    if (!cause_is_known(game->cause))
        return;
    struct buffer why = {0};
    cause_say(&why, LANG_EN, game->cause, game->players[mark_other(game->winner)].name, rules);
    log_line(server->log, LOG_INFO, "game %s: %s", game->code, why.data);
    buffer_free(&why);
}

static void storage_changed(void *context, bool works)
{
    struct server *server = context;
    if (works)
        log_line(server->log, LOG_WARN, "saving to %s works again, and everything is saved",
                 server->store_path);
    else
        log_line(server->log, LOG_ERROR, "cannot save to %s: %s; play goes on from memory",
                 server->store_path, store_error(server->store));
}

static void take_connection(struct server *server, int fd, const struct endpoint *peer,
                            bool is_owner)
{
    if (fd < 0)
        log_line(server->log, LOG_WARN,
                 "out of file descriptors: new connections wait (see ulimit -n)");
    else
        tcp_transport_accept(&server->net, &server->sessions, fd, peer, is_owner);
}

static void on_accept(void *server, int fd, const struct endpoint *peer)
{
    take_connection(server, fd, peer, false);
}

static void on_accept_owner(void *server, int fd, const struct endpoint *peer)
{
    take_connection(server, fd, peer, true);
}

static void on_network_change(void *context)
{
    struct server *server = context;
    invitation_log_change(&server->invitation, server->log);
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    ((struct server *)context)->timer_due = NEVER;
}

static void on_stop(evutil_socket_t fd, short what, void *context)
{
    char ignored[256];
    if ((what & EV_SIGNAL) != 0 || read(fd, ignored, sizeof ignored) <= 0)
        ((struct server *)context)->stopping = true;
}

/* A timer that goes off too early costs one empty turn, which is cheaper than moving it often. */
static void wake_by(struct server *server, int64_t due)
{
    if (due >= server->timer_due)
        return;
    const int64_t wait = number_max(0, due - clock_ms());
    event_add(server->timer, &(struct timeval){wait / 1000, wait % 1000 * 1000});
    server->timer_due = due;
}

static void keep_house(struct server *server)
{
    wake_by(server, store_keep_house(server->store, clock_ms()));
    struct buffer *warning = store_warning(server->store);
    if (warning->size > 0)
        log_line(server->log, LOG_ERROR, "the store %s: %s", server->store_path, warning->data);
    buffer_free(warning);
}

/* Requests are served before any clock is judged, so a move that arrived in time is played
 * however late it is read. Nothing is sent before the save, so whatever a player has seen outlives
 * a crash or a power cut. */
static void turn(struct server *server, int64_t heard_until)
{
    struct lobby *lobby = server->sessions.lobby;
    pauses_tell(&server->pauses, lobby);
    net_serve(&server->net);
    lobby_tick(lobby, heard_until);
    sessions_carry_on(&server->sessions);
    lobby_save(lobby, clock_ms());
    lobby_note_saved(lobby, clock_ms());
    net_flush(&server->net);
    if (server->web != NULL && web_answer_downloads(server->web))
        wake_by(server, clock_ms());
    if (server->store != NULL)
        keep_house(server);
    wake_by(server, server->sessions.due.size > 0 ? clock_ms() : lobby_next_due(lobby));
}

/* A POST may be on a connection that was only now accepted, or be too long for one read. It has
 * arrived all the same, and must be heard before any clock is judged. A flood of requests would
 * never be heard out, so there is a limit. */
static void hear_web_out(struct server *server)
{
    if (!web_take_unread(server->web))
        return;
    const int64_t deadline = clock_ms() + HEAR_OUT_MS;
    do
        event_base_loop(server->net.base, EVLOOP_ONCE | EVLOOP_NONBLOCK);
    while (web_take_unread(server->web) && clock_ms() < deadline);
}

static void wait_for_events(struct server *server)
{
    event_base_loop(server->net.base,
                    EVLOOP_ONCE | (server->net.ready.count > 0 ? EVLOOP_NONBLOCK : 0));
    if (server->web != NULL)
        hear_web_out(server);
}

/* A player may lose on time only if no move of theirs is still waiting to be served. So clocks are
 * judged not at the present, but at `heard_until`: every line that arrived before then is served.
 * Usually that is when the last wait for events began. But a connection that has used up its share
 * of a turn waits in the slow queue with lines unserved, so `heard_until` stands still until all
 * who were in that queue have come out. */
static void serve(struct server *server)
{
    const struct net *net = &server->net;
    int64_t heard_until = clock_ms(), wait_began = heard_until;
    uint64_t queue_end = 0;
    bool caught_up = true;
    for (turn(server, heard_until); !server->stopping; turn(server, heard_until)) {
        if (caught_up) {
            wait_began = clock_ms();
            queue_end = net->released + net->slow.count;
        }
        wait_for_events(server);
        caught_up = net->released >= queue_end || net->slow.count == 0;
        if (caught_up)
            heard_until = wait_began;
    }
}

static bool say_goodbye(struct server *server, struct problem *problem)
{
    log_line(server->log, LOG_INFO, "stopping");
    listener_close(server->listener);
    listener_close(server->owner_listener);
    server->listener = server->owner_listener = NULL;
    if (server->web != NULL)
        web_stop(server->web);
    const bool saved = lobby_stop(server->sessions.lobby, clock_ms());
    net_close_all(&server->net, "server stopping");
    const int64_t deadline = clock_ms() + FAREWELL_MS;
    for (;;) {
        net_flush(&server->net);
        net_serve(&server->net);
        if (server->net.all.count == 0 || clock_ms() >= deadline)
            break;
        wake_by(server, deadline);
        wait_for_events(server);
    }
    if (!saved)
        return FAIL(problem, P_STOPPED_UNSAVED, server->store_path, store_error(server->store));
    return true;
}

static bool open_store(struct server *server, const struct config *config, struct problem *problem)
{
    if (config->db != NULL && strcmp(config->db, "none") == 0)
        return true;
    if (config->db != NULL)
        (void)snprintf(server->store_path, sizeof server->store_path, "%s", config->db);
    else if (!paths_state_file("games.db", server->store_path))
        return FAIL(problem, P_NO_STATE_FOLDER);
    server->store = store_open(server->store_path, config->keep_games, problem);
    return server->store != NULL;
}

static bool open_listener(struct server *server, const struct config *config,
                          struct problem *problem)
{
    if (!config_has_ports(config))
        return true;
    server->listener =
        listener_open(server->net.base, config->bind, (uint16_t)config->port, on_accept, server);
    if (server->listener != NULL)
        return true;
    if (errno == EADDRINUSE)
        return FAIL(problem, P_PORT_BUSY, NUM(config->port));
    if (config->bind != NULL && (errno == EINVAL || errno == EADDRNOTAVAIL))
        return FAIL(problem, P_BAD_BIND, config->bind);
    return FAIL(problem, P_CANNOT_LISTEN, NUM(config->port), strerror(errno));
}

static bool open_owner_listener(struct server *server, const char *path, struct problem *problem)
{
    if (path == NULL)
        return true;
    server->owner_listener = listener_open_file(server->net.base, path, on_accept_owner, server);
    return server->owner_listener != NULL ||
           FAIL(problem, P_CANNOT_LISTEN_AT, path, strerror(errno));
}

static bool is_neighbour(void *context, const struct in6_addr *peer)
{
    return local_network_reaches(context, peer);
}

/* Returns 0 or an errno. */
static int open_discovery_server(struct server *server, const struct config *config)
{
    const struct in6_addr *bound = &server->network.listening.address;
    if (config->no_discovery || address_is_loopback(bound) ||
        !(IN6_IS_ADDR_V4MAPPED(bound) || address_is_any(bound)))
        return 0;
    server->discovery = discovery_server_open(server->net.base, server->network.listening,
                                              is_neighbour, &server->network);
    return server->discovery == NULL ? errno : 0;
}

static void open_lobby(struct server *server, const struct config *config)
{
    const struct lobby_ports ports = {server,     deliver,         think, cancel, date,
                                      game_ended, storage_changed, wake,  drop,   has_backlog};
    struct lobby_options options = {
        .grace_ms = config->grace_s * 1000,
        .max_connections = config->max_connections,
        .max_games = config->max_games,
        .max_per_address = config->max_per_address,
        .max_think_ms = config->max_think_ms,
        .lang = config->lang,
        .no_chat = config->no_chat,
        .is_temporary = config->owner_socket != NULL,
    };
    randombytes_buf(options.seed, sizeof options.seed);
    server->sessions = (struct sessions){.lang = config->lang,
                                         .log = server->log,
                                         .admission = &server->admission,
                                         .invitation = &server->invitation};
    server->sessions.lobby = lobby_new(
        &options, &ports, server->store != NULL ? store_archive(server->store) : NULL, clock_ms());
}

static void watch_for_stop(struct server *server, const struct config *config)
{
    struct event_base *base = server->net.base;
    server->stoppers[0] = evsignal_new(base, SIGINT, on_stop, server);
    server->stoppers[1] = evsignal_new(base, SIGTERM, on_stop, server);
    /* Under nohup the signal is ignored, and must stay so. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        server->stoppers[2] = evsignal_new(base, SIGHUP, on_stop, server);
    if (config->stop_at_eof)
        server->stoppers[3] = event_new(base, STDIN_FILENO, EV_READ | EV_PERSIST, on_stop, server);
    /* epoll refuses a file, whose end is as good as reached. */
    for (size_t i = 0; i < COUNT_OF(server->stoppers); i++)
        if (server->stoppers[i] != NULL && event_add(server->stoppers[i], NULL) != 0)
            server->stopping = true;
}

static void start_log(struct server *server, const struct config *config)
{
    const enum lang lang = phrase_locale_lang();
    struct buffer banner = {0};
    char address[ENDPOINT_TEXT_SIZE];
    buffer_add_text(&banner, "listening on ");
    buffer_add_text(&banner, server->listener != NULL
                                 ? endpoint_text(&server->network.listening, address)
                                 : config->owner_socket);
    buffer_add_text(&banner, "\n");
    web_port_banner(&server->web_port, lang, &banner);
    if (server->listener != NULL)
        invitation_banner(&server->invitation, lang, &banner);
    SAY_LINE(&banner, lang, server->store != NULL ? P_BANNER_STORE : P_BANNER_NO_STORE,
             server->store_path);
    log_start(server->log, banner.data);
    buffer_free(&banner);
}

/* The ports and the store are open, so nothing here can stop the server from starting. */
static void start(struct server *server, const struct config *config)
{
    server->network.listening =
        listener_endpoint(server->listener != NULL ? server->listener : server->owner_listener);
    server->admission = (struct admission){&server->network, config->is_public};
    invitation_init(&server->invitation, config, &server->network, server->web_port.listening.port);
    const int discovery_error = open_discovery_server(server, config);
    watch_for_stop(server, config);
    pauses_open(&server->pauses, server->net.base);
    /* Taking up the stored games may end some, which is logged. The banner says that the server is
     * ready, so it waits for the first save. */
    server->log = log_open(names_find(log_level_names, config->log_level));
    open_lobby(server, config);
    lobby_save(server->sessions.lobby, clock_ms());
    start_log(server, config);
    if (web_port_is_open(&server->web_port))
        server->web = web_open(server->web_port.fd, config, &server->net, &server->sessions);
    if (address_is_any(&server->network.listening.address))
        server->network_watch = network_watch_open(server->net.base, on_network_change, server);
    if (discovery_error != 0)
        log_line(server->log, LOG_WARN,
                 "searches of the LAN will not find this server: UDP port %d: %s", DEFAULT_PORT,
                 strerror(discovery_error));
}

static void close_all(struct server *server)
{
    listener_close(server->listener);
    listener_close(server->owner_listener);
    network_watch_close(server->network_watch);
    discovery_server_close(server->discovery);
    net_free(&server->net);
    web_close(server->web);
    web_port_close(&server->web_port);
    if (server->sessions.lobby != NULL)
        lobby_free(server->sessions.lobby);
    event_free(server->answers);
    pool_free(server->pool);
    sessions_free(&server->sessions);
    store_close(server->store);
    for (size_t i = 0; i < COUNT_OF(server->stoppers); i++)
        if (server->stoppers[i] != NULL)
            event_free(server->stoppers[i]);
    pauses_close(&server->pauses);
    event_free(server->timer);
    event_base_free(server->net.base);
    log_close(server->log);
}

bool server_run(const struct config *config, struct problem *problem)
{
    struct server server = {
        .net = {.base = event_base_new(), .first_line_s = config->first_line_s},
        .timer_due = NEVER,
    };
    if (server.net.base == NULL || sodium_init() < 0)
        return FAIL(problem, P_CANNOT_LISTEN, NUM(config->port), strerror(errno));
    server.timer = evtimer_new(server.net.base, on_timer, &server);
    server.pool = pool_new(pool_usual_workers());
    server.answers = event_new(server.net.base, pool_descriptor(server.pool), EV_READ | EV_PERSIST,
                               on_answers, &server);
    event_add(server.answers, NULL);
    bool succeeded = open_listener(&server, config, problem) &&
                     web_port_open(&server.web_port, config, problem) &&
                     open_store(&server, config, problem) &&
                     open_owner_listener(&server, config->owner_socket, problem);
    if (succeeded) {
        start(&server, config);
        serve(&server);
        succeeded = say_goodbye(&server, problem);
    }
    close_all(&server);
    return succeeded;
}
