/* The structs that the lobby's own files share. Outside the lobby only tests include this. */
#ifndef SERVER_LOBBY_INSIDE_H
#define SERVER_LOBBY_INSIDE_H

#include "server/lobby/absence.h"
#include "server/lobby/lobby.h"
#include "server/tournament/tournament.h"

enum { ADDRESS_SLOTS = 1024, HEARTBEAT_MS = 100 };

/* What one address holds. It exists for as long as either count is above 0. */
struct address_usage {
    struct entry entry;    /* its key is a secret hash of the address */
    int64_t connections;   /* open now */
    int64_t games;         /* unfinished, and opened from this address */
    struct list evictable; /* those of its games that are in the lobby's `evictable` */
    size_t upload_bytes;   /* in its players' uploads together */
    int64_t queued;        /* how many of its players are in the lobby's `queued` */
    int64_t let_out_in;    /* the turn of the loop in which one of those was last let out */
};

/* What is known of an address even while it has no connection. Otherwise it could get a new
 * allowance by reconnecting. Addresses share these by a hash. */
struct address_slot {
    int64_t guesses, games;  /* see rate.h */
    int64_t unsaved;         /* how much it has opened since saving began to fail */
    int64_t work, worked_in; /* its costly work, and in which turn of the loop */
};

/* A file that is coming in pieces. */
struct upload {
    struct link link; /* in the lobby's `uploads`, until its time is up and its bytes are freed */
    struct address_usage *address; /* of the player, who owns the upload */
    int64_t began;
    struct buffer bytes;
};

struct call;
/* Finishes a request that needed a review first. It replies or refuses, as a handler does. */
typedef bool review_handler(const struct call *call, const struct review *review);

/* A question that the computer is working on: what it does next in a game, or else a player's
 * request. */
struct open_question {
    struct entry entry;      /* its key is the ticket */
    enum question_kind kind; /* what was asked */
    struct game *game;       /* for a move, the game that awaits it; else NULL */
    struct player *player;   /* for a hint or review, who awaits it; else NULL */
    struct request_id id;    /* of that player's request */
    review_handler *then;    /* NULL if the review is itself the reply */
    struct request *request; /* a copy of that request, for `then`; else NULL */
    int64_t game_id;         /* the game that the player was at */
    int64_t rev;             /* the game's rev when the question was asked */
};

/* Each follower of the list of games is in one of four lists, by the link `following`. */
struct followers {
    struct follower_lists {
        struct list current, behind; /* by whether the games have changed since their last page */
    } active, paused;
    int64_t quiet_until; /* when the next event may be sent */
    int64_t known_id;    /* a game with a higher id has opened since the last event */
    int64_t arrivals;    /* how many games have entered the waiting list since then */
};

/* A player who follows what their key holds. */
struct mine_follower {
    struct link link; /* in `behind` or `due`, or in no list while they are up to date */
    struct player *player;
};

/* Each table may have one key many times. */
struct keys {
    struct table players;
    struct table seats[2]; /* unfinished games, by the key that holds their seat X or O */
    int64_t followers;     /* how many players follow what their key holds */
    struct list behind;    /* followers whose games have changed since they were last told */
    struct list due;       /* those of them who are being told now, a few in each turn */
    int64_t quiet_until;
};

/* A player who has asked to be probed. */
struct probing {
    struct alarm alarm; /* for the next probe, or for giving up on the last */
    struct player *player;
    int64_t sent;    /* the number of the last probe */
    int64_t shows;   /* that of the probe that followed the start of their game */
    bool is_awaited; /* whether the last has yet to be answered */
};

/* A tournament in memory. All but `saved` follows from its games and its connections. */
struct tournament {
    struct saved_tournament saved;
    char code[CODE_SIZE];
    struct meetings meetings;
    /* These three are by entrant's number. */
    struct player *players[ENTRANT_NUMBERS]; /* NULL for someone who is away */
    struct game *games[ENTRANT_NUMBERS];     /* a person's unfinished game, or NULL */
    int64_t waiting_since[ENTRANT_NUMBERS];  /* as for pairing_opponent */
    struct game *running[ENTRANT_NUMBERS];   /* oldest first */
    int running_count;
    int64_t waits_begun; /* numbers the waits, for `waiting_since` */
    struct list attendances;
    int64_t spares_until; /* till then, its closing ends no game that a stop has interrupted */
    int64_t quiet_until;  /* when its followers may next be told */
    bool has_news;        /* for them */
    bool has_slow_reader; /* whether one of them has yet to be sent the last news */
    bool is_hidden;       /* as for a game */
    bool is_timed;        /* as for a game */
    bool must_check;      /* whether it may be time to close it, or to end a game of it */
    struct entry by_id;
    struct alarm alarm;
    struct link listed, ended, unsettled, unsaved;
};

/* When its `minutes` have passed, or NEVER if it has no such limit. */
static inline int64_t tournament_time_is_up_at(const struct tournament *tournament)
{
    const int minutes = tournament->saved.terms.minutes;
    return minutes > 0 ? tournament->saved.opened_at + minutes * INT64_C(60000) : NEVER;
}

/* A connection attends one tournament at most: as an entrant, its organiser or a follower. */
struct attendance {
    struct link link;
    struct player *player;
    struct tournament *tournament;
    int entrant; /* or NOBODY */
    bool follows, is_organiser;
    char token[TOKEN_SIZE]; /* the entrant's, if this connection knows it; else empty */
    bool is_behind;         /* the table has changed since they were last sent it */
};

/* NULL unless the player attends this tournament. */
static inline struct attendance *attendance_at(const struct player *player,
                                               const struct tournament *tournament)
{
    struct attendance *attendance = player->attendance;
    return attendance != NULL && attendance->tournament == tournament ? attendance : NULL;
}

/* An organiser is known by their key, or by the connection that their token was given to. */
static inline bool is_organiser(const struct player *player, const struct tournament *tournament)
{
    const struct attendance *attendance = attendance_at(player, tournament);
    return (attendance != NULL && attendance->is_organiser) ||
           (player->by_key.key != 0 && player->by_key.key == tournament->saved.key);
}

struct tournaments {
    struct table by_id;
    struct alarms alarms;
    struct list open;  /* by `listed`: those that are open or closing */
    struct list kept;  /* by `listed`: those that are over and that nobody needs, oldest first */
    struct list ended; /* by `ended`: all in memory that are over, oldest first */
    struct list unsettled, unsaved;
};

struct lobby {
    struct lobby_options options;     /* as given to lobby_new */
    struct lobby_ports ports;         /* as given to lobby_new */
    const struct archive *archive;    /* borrowed; NULL if games are kept only in memory */
    uint8_t code_key[CODE_KEY_BYTES]; /* turns ids into codes */
    struct secrets secrets;           /* for tokens, seeds and hashes of addresses */
    int64_t real_time;                /* the latest that was seen; see fair_time_set */
    int64_t turn_ended;               /* the real time at which the latest turn of the loop ended */
    int64_t on_time;                  /* the same, for the latest turn that was not late */
    int64_t stalled;                  /* how far the fair time is behind the real time */
    int64_t now;                      /* the fair time, in which all the lobby's own times are */
    int64_t time_stored;              /* the time that the archive was last given */
    bool has_stopped;                 /* whether the games have yet to be told of a stop */
    int64_t turns;                    /* how many turns of the loop have ended */
    int64_t save_began, save_ended;   /* the latest wait for the disk */
    int64_t last_id;                  /* of the newest game */
    int64_t last_old_id;              /* any higher id is of this run of the server */
    int64_t reserved_id;              /* the archive knows that ids up to this may be in use */
    int64_t guests;                   /* how many names such as "guest7" have been given */
    int64_t unfinished;               /* how many games are waiting or running */
    int64_t timed;                    /* how many games and tournaments have a short time running */
    size_t upload_bytes;              /* in all players' uploads together */
    uint64_t last_serial;             /* the copies of one message share a serial */
    uint64_t last_ticket;             /* of the newest question */

    struct list players;    /* all who are connected */
    struct list queued;     /* those whose costly request waits, by `queued` */
    struct list uploads;    /* oldest first */
    struct table addresses; /* each address's usage */
    struct table questions; /* the open questions, by ticket */
    struct table games;     /* by id: every game in memory */
    struct table series;    /* by series: the games known to be the last of theirs */
    struct alarms alarms;   /* when each game next changes, if nobody acts */

    struct table quick_queues;      /* by settings; see quick_match.c */
    struct tournaments tournaments; /* see tournaments.c */
    struct keys keys;               /* see keys.c */
    struct alarms probes;           /* see probes.c */
    struct followers followers;     /* see followers.c */

    /* Public games, by their `listed` link. */
    struct list waiting; /* the host is there, and has no opponent yet */
    struct list running; /* at least one person is there */
    struct list recent;  /* finished, and not yet archived */
    struct list past; /* archived, but kept as the history that a temporary server shows others */

    /* Games by their `queued` link, oldest first. */
    struct list evictable; /* against the computer, with the player away: ended to make room */
    struct list finished;  /* not yet archived */

    /* Games by the link of the same name. */
    struct list unsettled; /* to be settled before the lobby returns to its caller */
    struct list unsaved;   /* changed since the last save that worked */
    struct list held_up;   /* also by `unsaved`: just saved, with a clock that ran meanwhile */

    int64_t retry_at; /* when to try saving again, or 0 while saving works */
    bool is_saving;   /* from a save until saving_note_end */
    struct address_slot address_slots[ADDRESS_SLOTS];
    struct buffer sentence; /* reused for the text of each refusal and hint */
};

static inline struct address_slot *address_slot(struct lobby *lobby,
                                                const struct address_usage *address)
{
    return &lobby->address_slots[address->entry.key % ADDRESS_SLOTS];
}

/* One request on its way through a handler. A handler replies and is true, or changes nothing and
 * is false with the problem filled. It keeps none of these pointers. */
struct call {
    struct lobby *lobby;           /* with its time already set */
    struct player *player;         /* who sent the request */
    const struct request *request; /* which has passed request_check */
    struct problem *problem;       /* where a refusal is written */
    const char *task;              /* a sentence to go with the state that replies, or NULL */
};

#endif
