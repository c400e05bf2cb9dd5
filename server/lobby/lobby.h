/* Players and their games. The lobby has no sockets, clock, threads or SQL: it is given the time,
 * in milliseconds that only rise, and acts through the ports below. */
#ifndef SERVER_LOBBY_LOBBY_H
#define SERVER_LOBBY_LOBBY_H

#include "common/base/alarms.h"
#include "common/base/list.h"
#include "common/base/table.h"
#include "server/lobby/codes.h"
#include "server/ports/archive.h"
#include "server/ports/question.h"

enum { PEER_BYTES = 16 };

struct lobby;

/* One connection. The caller owns the memory, and the lobby every field. A player is at a game
 * exactly when that game has them in `seated` or among its watchers. */
struct player {
    struct link everyone, watching, following, queued;
    struct entry by_key; /* its key is the hash of the player's, or 0 if they have given none */
    struct address_usage *address;
    struct game *game;
    struct open_question *question; /* a hint or review that is still to be answered */
    struct attendance *attendance;  /* NULL unless they attend a tournament */
    struct probing *probing;        /* NULL unless they have asked to be probed */
    struct mine_follower *follower; /* NULL unless they follow what their key holds */
    char *name;
    struct upload *upload; /* the pieces of a file that `load` has sent so far, or NULL */
    enum mark seat : 8;    /* MARK_NONE unless seated */
    enum lang lang : 8;
    uint8_t can;            /* as they were last told; see struct prospects */
    struct if_away if_away; /* the same */
    bool has_unfinished_line : 1;
    bool is_owner : 1;   /* see lobby_note_owner */
    bool uses_words : 1; /* see lobby_note_words */
    bool is_next_up : 1; /* they have come to the front of the queue in costly.c */
    int32_t watchers;    /* how many their game has, as they were last told */
};

struct lobby_options {
    int64_t grace_ms;
    int64_t max_connections, max_games;
    int64_t max_per_address; /* 0 for no limit */
    int64_t max_think_ms;
    bool no_chat;
    /* A client started this server, on someone's own machine. What is left from its earlier runs
     * is hidden from others until it is resumed, unless they have its code. */
    bool is_temporary;
    enum lang lang; /* that each player begins with */
    uint8_t seed[SECRET_BYTES];
};

/* No port may call back into the lobby. */
struct lobby_ports {
    void *context;
    /* The message must not leave the process until after the next lobby_save. */
    void (*deliver)(void *context, struct player *to, const struct message *message);
    /* Either fills `answer` and is true, or is false and calls lobby_answer later. */
    bool (*think)(void *context, const struct question *question, struct answer *answer);
    void (*cancel)(void *context, uint64_t ticket);
    /* The calendar's time, in seconds since 1970. */
    int64_t (*date)(void *context);
    void (*game_ended)(void *context, const struct summary *game);
    void (*storage_changed)(void *context, bool works);
    /* A request that lobby_may_serve held back is to be offered again. */
    void (*wake)(void *context, struct player *player);
    /* The player has not answered a probe. Their connection is to be closed. */
    void (*drop)(void *context, struct player *player);
    /* Whether the player has yet to read much of what they were sent. */
    bool (*has_backlog)(void *context, const struct player *player);
};

/* `archive` is borrowed for the lobby's life, or NULL to keep games only in memory. Its unfinished
 * games are taken up again. */
struct lobby *lobby_new(const struct lobby_options *options, const struct lobby_ports *ports,
                        const struct archive *archive, int64_t now);
/* Every player must have been disconnected. */
void lobby_free(struct lobby *lobby);

/* False when a limit refuses the player, who then needs no lobby_disconnect. */
bool lobby_connect(struct lobby *lobby, struct player *player, const uint8_t address[PEER_BYTES],
                   struct problem *problem);
/* The player started this temporary server, so its earlier runs are in their history. */
void lobby_note_owner(struct player *player);
/* The connection is gone. A seat is held for its owner to resume. */
void lobby_disconnect(struct lobby *lobby, struct player *player, int64_t now);

/* Whether the player now types plain words, and not JSON. A person is told of games that open, as
 * if they followed the list, but a program only if it asks. */
void lobby_note_words(struct lobby *lobby, struct player *player, bool uses_words);

/* Whether the computer must answer first, before a request of this type (REQUEST_NONE for a line
 * that is none) may be given. The wait ends with a message to the player. */
bool lobby_must_wait(const struct player *player, enum request_type type);
/* False if the request is costly, and the player's address has had its share of this turn. They are
 * woken in a later one. */
bool lobby_may_serve(struct lobby *lobby, struct player *player, const struct request *request);
/* A line of the player's is waiting. If a hint holds it up, their clock stands until that is done.
 */
void lobby_note_waiting(struct lobby *lobby, struct player *player, int64_t now);
/* Whether the player has sent a request that lacks only its line end. That may explain a loss. */
void lobby_note_unfinished_line(struct player *player, bool has_one);
/* Each request and each refusal gets exactly one reply. */
void lobby_request(struct lobby *lobby, struct player *player, const struct request *request,
                   int64_t now);
void lobby_refuse(struct lobby *lobby, struct player *player, const struct request *request,
                  const struct problem *problem);
/* Whether the address has any of its share of this turn left, for lobby_download. */
bool lobby_may_download(struct lobby *lobby, const uint8_t address[PEER_BYTES]);
/* Appends a game as SGF, or a tournament's table as CSV, for someone who is not connected. */
enum download { DOWNLOAD_GAME, DOWNLOAD_TABLE };
bool lobby_download(struct lobby *lobby, const uint8_t address[PEER_BYTES], const char *code,
                    enum download kind, int64_t now, struct buffer *file, struct problem *problem);
/* An answer whose question was cancelled is dropped. */
void lobby_answer(struct lobby *lobby, const struct answer *answer, int64_t now);

/* The server's process was frozen at some time since it last called the lobby. */
void lobby_note_freeze(struct lobby *lobby, int64_t now);
/* The machine has slept for so long. The time that the lobby is given stood still meanwhile. */
void lobby_note_sleep(struct lobby *lobby, int64_t slept_ms, int64_t now);

/* Ends the games whose time had run out by `heard_until`. All that reached the server before then
 * must have been given to the lobby, so that a move which came in time is always played.
 * Then tells the followers of the list of games, if it has changed. */
void lobby_tick(struct lobby *lobby, int64_t heard_until);
/* Stores all that has changed, in one transaction. Call it once in each turn of the loop. */
void lobby_save(struct lobby *lobby, int64_t now);
/* Call this straight after lobby_save, so that no clock is charged for the disk's time. */
void lobby_note_saved(struct lobby *lobby, int64_t now);
/* When lobby_tick and lobby_save are next needed, if nothing happens before; or NEVER. */
int64_t lobby_next_due(const struct lobby *lobby);
/* Stops the clocks, saves, and tells everyone. False if there is an archive and it failed. Only
 * lobby_disconnect and lobby_free may follow. */
bool lobby_stop(struct lobby *lobby, int64_t now);

#endif
