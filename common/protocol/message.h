/* What the server says, before it becomes JSON or text. */
#ifndef COMMON_PROTOCOL_MESSAGE_H
#define COMMON_PROTOCOL_MESSAGE_H

#include <string.h>

#include "common/lang/cause.h"
#include "common/protocol/request.h"

enum message_type {
    MESSAGE_HELLO,
    MESSAGE_OK,
    MESSAGE_ERROR,
    MESSAGE_STATE,
    MESSAGE_GAMES,
    MESSAGE_PEEK,
    MESSAGE_STANDINGS,
    MESSAGE_PEOPLE,
    MESSAGE_RECORD,
    MESSAGE_HINT,
    MESSAGE_REVIEW,
    MESSAGE_PONG,
    MESSAGE_HELP,
    MESSAGE_STATS,
    MESSAGE_BYE,
    MESSAGE_PRESENCE,
    MESSAGE_OFFER,
    MESSAGE_CAN,
    MESSAGE_CHAT,
    MESSAGE_NOTICE,
    MESSAGE_WATCHERS,
    MESSAGE_MINE,
    MESSAGE_PROBE,
    MESSAGE_UNKNOWN,
};

extern const char *const message_names[];

#define GUEST_PREFIX "guest"

/* Whether it is a name such as "guest7", which the server gives to whoever has chosen none. */
static inline bool name_is_a_guests(const char *name)
{
    const size_t length = strlen(GUEST_PREFIX);
    return strncmp(name, GUEST_PREFIX, length) == 0 && name[length] >= '1' && name[length] <= '9';
}

/* An empty name is an empty seat. */
struct occupant {
    char name[NAME_SIZE];
    bool connected;
    enum level level;
    uint8_t strength;
    int64_t grace_ms; /* how long the seat is still held for someone away, or 0 */
};

/* What a list, a state and a record all say of a game. */
struct summary {
    char code[CODE_SIZE];       /* empty for a game from a file */
    char latest[CODE_SIZE];     /* the newest game of its series, if that is known to be another */
    char tournament[CODE_SIZE]; /* empty for a game outside any */
    struct settings settings;
    enum status status;
    enum mark turn; /* the seat that must act, or MARK_NONE unless the game is running */
    enum mark winner;
    enum reason reason;
    struct cause cause;
    int64_t ended_at; /* seconds since 1970, or 0 if that is not known */
    uint16_t ply;
    bool is_adjourned;    /* it waits until both players are at the board together */
    bool is_set_position; /* it is against the computer and began with stones, as a retry does */
    enum mark star;       /* the seat that is drawn as `*` */
    struct occupant players[2];
};

struct state {
    struct summary game;
    int64_t rev;
    int16_t last;     /* a cell, or CELL_NONE */
    struct line line; /* empty unless the game was won by it */
    int64_t clock_ms[2];
    bool paused; /* the game is running, but it is adjourned or its clocks stand */
    enum offer offer;
    enum mark offer_from;
    struct score score;      /* with this game, once it is over */
    struct swap2_task swap2; /* zeros unless the game is running */
    uint16_t forbidden_count;
    uint16_t forbidden[CELLS_MAX]; /* the cells that renju forbids, while X is to move */
    char board[CELLS_MAX];
};

/* Whether the next stone of a running game is one that renju may forbid. */
static inline bool state_may_forbid(const struct state *state)
{
    return state->game.settings.rules.rule == RULE_RENJU && state->game.status == STATUS_PLAYING &&
           rules_mark_at(state->game.ply) == MARK_X;
}

/* In a decoded page, STATUS_NONE and RULE_COUNT stand for values that this version does not know.
 */
struct page {
    int64_t total;
    uint16_t count;
    /* In an event, the newest game that has opened since the last event and still waits, if any. */
    char opened[CODE_SIZE];
    struct summary games[PAGE_GAMES];
    int tournament_count; /* -1 in a page of finished games, which names none */
    struct listed_tournament {
        char code[CODE_SIZE];
        struct tournament_terms terms;
        int entrants;
    } tournaments[OPEN_TOURNAMENTS_MAX];
};

enum { OWN_FINISHED_GAMES = 20, OWN_FINISHED_TOURNAMENTS = 10 };

/* What one key holds: first the unfinished, and then the last few that have ended. */
struct mine {
    int game_count, tournament_count;
    struct own_game {
        struct summary game;
        enum mark you;
        int64_t clock_ms[2];
        struct score score;
        bool paused; /* as in a state */
        bool missed; /* it ended while this player was away, and they have not been back to it */
    } games[PAGE_GAMES + OWN_FINISHED_GAMES];
    struct own_tournament {
        struct listed_tournament listed;
        enum stage stage;
        char name[NAME_SIZE]; /* that of the entry, or empty in the organiser's row */
    } tournaments[OPEN_TOURNAMENTS_MAX + OWN_FINISHED_TOURNAMENTS];
};

enum { STANDINGS_MAX = ENTRANTS_MAX + COMPUTERS_MAX, LIVE_BOARDS = 6 };

/* One row of a tournament's table. */
struct standing {
    struct occupant who;
    int rank; /* from 1, or 0 for a computer */
    int half_points, won, drawn, lost;
    int left;        /* the games that they have still to finish */
    bool is_awaited; /* someone is waiting who owes them a game, and they are not there for it */
    int berger_quarters; /* the Sonneborn-Berger score, times four */
    enum tie tie;
    enum doing doing;
    /* That of their latest loss on time, until a game of theirs ends in some other way. */
    struct cause cause;
};

/* What one entrant has scored against another: a '1', '=' or '0' for each game. */
typedef char pair_results[PAIR_GAMES_MAX + 1];

/* But for `csv`, the pointers are to what only the server has, and are NULL in a decoded table. */
struct standings {
    char code[CODE_SIZE];
    struct tournament_terms terms;
    enum stage stage;
    int64_t closes_in_ms; /* 0 unless it is open and has `minutes` */
    int count, running_count;
    int games_played, games_in_all;
    const char *csv; /* NULL unless it was asked for */
    struct standing rows[STANDINGS_MAX];
    pair_results (*against)[STANDINGS_MAX]; /* by row, and then by the opponent's row */
    struct running_game {
        char code[CODE_SIZE];
        uint8_t rows[2]; /* of the entrants in seats X and O */
        int16_t ply, last;
        const char *board; /* NULL beyond the first LIVE_BOARDS */
    } * running;
    /* One entrant's finished games, if they were asked for. */
    int played_count;
    struct entrants_game {
        char code[CODE_SIZE];
        uint8_t opponent; /* their row */
    } * played;
};

/* What a table means to one reader. */
struct own_standing {
    int row; /* -1 for someone who has not entered */
    bool may_join, is_organiser;
    bool is_name_fixed;       /* `name` would not rename their entry */
    bool is_removed;          /* the organiser has taken their entry out */
    bool owes[STANDINGS_MAX]; /* by row: whether they have still to play that entrant */
};

/* Appends where the reader stands and why no game can come for them, if so; or nothing. */
void standings_say_own(struct buffer *out, enum lang lang, const struct standings *standings,
                       const struct own_standing *own);

/* One page of those who are connected. */
struct people {
    int64_t total;
    uint16_t count;
    struct {
        char name[NAME_SIZE];
        char game[CODE_SIZE]; /* empty unless they are at a public game */
    } list[PAGE_GAMES];
};

struct record {
    struct summary game;
    uint16_t opening; /* how many of the moves the game began with */
    uint16_t moves[CELLS_MAX];
};

struct hint {
    struct place place;
    enum motive motive;
    enum proof proof;
    uint16_t win_in; /* the player's own moves, this one included, when a win is proven */
    enum tactic makes,
        stops; /* the player's threat that it makes, and the opponent's that it stops */
};

/* With `better` the player was proven to get `before`; after `played`, to get at most `after`. */
struct mistake {
    uint16_t ply; /* counted from 1 */
    struct place played, better;
    enum proof before, after;
};

/* A move that is worth a second look. */
struct moment {
    uint16_t ply; /* counted from 1 */
    struct place played, better;
    enum slip slip;
    /* For a missed win, `better` wins for certain and `played` gave that win up. For a missed block
     * or an allowed win, the opponent wins for certain after `played`. A weak move is never proven.
     */
    bool proven;
};

enum { MISTAKES_MAX = 32, MOMENTS_MAX = 4 };

struct review {
    uint16_t count;
    bool complete; /* every position was solved, so there are no other mistakes */
    struct mistake mistakes[MISTAKES_MAX];
    uint16_t moment_count;
    struct moment moments[MOMENTS_MAX]; /* in the order of the game */
    /* The ply of the loser's moment that lost the game, or 0. They had chances before it, and never
     * again after it. */
    uint16_t turning_point;
    uint16_t
        costliest;   /* the loser's ply that lost the most for good, even if not the game; or 0 */
    uint16_t threat; /* the winner's ply that made the decisive threat, or 0. It is no moment */
    bool no_way_out; /* the loser was lost, against best play, before their first move */
    uint16_t chance_count;      /* one for each move of the game, those of its opening too */
    uint8_t chances[CELLS_MAX]; /* X's estimated share of the result after the move, up to 100 */
};

/* The mover's estimated chances before and after that move. False if they are not worth saying:
 * when they did not fall, or when the game is solved, so that there is nothing to estimate. */
static inline bool review_cost(const struct review *review, int ply, int *before, int *after)
{
    if (ply < 2 || ply > review->chance_count || review->complete)
        return false;
    const bool is_x = rules_mark_at(ply - 1) == MARK_X;
    *before = is_x ? review->chances[ply - 2] : 100 - review->chances[ply - 2];
    *after = is_x ? review->chances[ply - 1] : 100 - review->chances[ply - 1];
    return *after < *before;
}

/* What would become of a player's game if they went away now. */
struct if_away {
    enum away_kind kind : 8;
    bool leave_keeps_seat; /* whether `leave` with `keep` does */
    bool stop_adjourns;    /* whether a stop of the server would adjourn it */
    int32_t seconds;       /* for how long the seat would be held, or 0 if the clock decides */
};

static inline bool if_away_is_same(struct if_away a, struct if_away b)
{
    return a.kind == b.kind && a.leave_keeps_seat == b.leave_keeps_seat &&
           a.stop_adjourns == b.stop_adjourns && a.seconds == b.seconds;
}

/* What one connection can do at its game, as the server has decided. */
struct prospects {
    uint8_t can;      /* has the bit `1 << action` for each action that would be granted */
    uint8_t strength; /* the one to try next, with SUGGEST_STRONGER */
    uint8_t beaten;   /* the strength that they have just beaten, if the win counts; else 0 */
    enum suggestion suggestion;
    struct if_away if_away; /* zeros for a simple bot, which has no use for it */
    bool is_name_fixed;     /* `name` would not rename their seat */
};

static inline bool prospects_allow(struct prospects prospects, enum action action)
{
    return (prospects.can >> action & 1) != 0;
}

/* Everything pointed to is borrowed for the length of the call that delivers the message. */
struct message {
    enum message_type type;
    /* Messages with the same serial, other than 0, differ only in the six fields that follow,
     * so the rest need be encoded only once. */
    uint64_t serial;
    const struct request_id *id; /* NULL in an event */
    const struct request *asked; /* what a reply answers, where that is known; never sent */
    enum mark you;               /* in a state or a peek */
    struct prospects prospects;  /* in a state; a `can` event has only `can` and `if_away` */
    int watchers;                /* in a player's state, and in a `watchers` event */
    const char *token;           /* in a reply that seats a player or an organiser, else NULL */
    union {
        struct {
            const struct state *state;
            const char *task; /* in the reply to a retry, what the player is to do; else NULL */
        };
        const struct summary *peeked;
        const struct page *page;
        struct {
            const struct standings *standings;
            const struct own_standing *own; /* like `you`, it may differ between readers */
        };
        const struct people *people;
        const struct mine *mine;
        int64_t probe; /* its number */
        struct {
            const struct record *record;
            struct {
                const char *sgf, *notation, *moves_text; /* NULL unless they were asked for */
                const char *notes;                       /* NULL unless the game was loaded */
            } files;
        };
        const struct review *review;
        struct {
            struct hint hint;
            const char *hint_sentence;
        };
        struct {
            int64_t protocol; /* hello */
            bool is_older;    /* once decoded: that server is of an earlier release than ours */
        };
        struct {
            enum error code;
            const char *text;
        } error;
        struct {
            enum notice code;
            const char *text;
        } notice;
        struct {
            enum mark seat;
            const struct occupant *who;
            bool paused, is_adjourned; /* as in a state */
        } presence;
        struct {
            enum offer offer;
            enum mark from;
            enum offer_status status;
            uint8_t plies;
        } offer;
        struct {
            enum mark seat;
            const char *name, *text;
            bool is_old; /* it is sent again, on request, to a seat that has had it */
        } chat;
        struct {
            int64_t connections, games;
            const char *address; /* where others on the LAN reach this server, or NULL */
            const char *web;     /* the page's URL for them, or NULL */
            const char *name;    /* the asker's own */
            char store[STORE_ID_SIZE];
            bool is_temporary; /* a client started this server */
            bool no_chat;
        } stats;
    };
};

#endif
