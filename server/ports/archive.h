/* The contract between the lobby, which keeps games in memory, and whatever keeps them longer. */
#ifndef SERVER_PORTS_ARCHIVE_H
#define SERVER_PORTS_ARCHIVE_H

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/rng.h"
#include "common/game/settings.h"
#include "common/lang/cause.h"

enum { TOKEN_HASH_BYTES = 16, CODE_KEY_BYTES = 16 };

struct saved_player {
    char *name;                           /* NULL while the seat is empty */
    uint8_t token_hash[TOKEN_HASH_BYTES]; /* a person's only */
    uint64_t key;                         /* the hash of the key that holds it, or 0 */
    bool is_by_words;                     /* it was taken in plain words, so by a person */
    bool missed_end;                      /* they were away when it ended, and have not been back */
    uint8_t entrant;                      /* their number in the game's tournament */
    int32_t clock_ms;                     /* left when the clock last stopped or started */
};

/* The last few things that were said at a game. Each line is the speaker's seat in one byte, then
 * their name and their text, each with its NUL. */
enum { CHAT_KEPT_BYTES = 4096 };
struct saved_chat {
    struct buffer lines;
    uint32_t heard[2]; /* how many of those bytes each seat has been sent */
};

/* Times that are stored are the lobby's own. They count only while a server runs on this archive.
 */

/* All of a game that outlives the process. The moves are legal. */
struct saved_game {
    int64_t id;         /* counts up from 1; the game's code is made from it */
    int64_t series;     /* the id of the game that the rematches leading to this one began with */
    int64_t tournament; /* its id, or 0 */
    int64_t rev;
    int64_t ended_at; /* seconds since 1970; 0 if it is unfinished, or was stored in format 1 */
    /* When its clock was last started, or else its last move was made. For a game that waits, it is
     * when its host left, or 0 while they are there. */
    int64_t since;
    uint64_t address_hash;   /* of whoever opened it, if it may last for days; else 0 */
    struct saved_chat *chat; /* NULL until something is said */
    struct settings settings;
    struct score earlier; /* of the games before this one in its series */
    struct cause cause;
    enum status status : 8; /* STATUS_NONE: removed before it began */
    enum mark winner : 8;
    enum reason reason : 8;
    enum mark computer : 8;        /* its seat, or MARK_NONE */
    enum swap2_progress swap2 : 8; /* SWAP2_NONE exactly if its settings have no swap2 */
    uint16_t opening; /* the moves that it began with, or the stones at a swap2 choice */
    uint16_t ply;
    bool draw_offered_by[2]; /* only in a slow game */
    bool retries_swap2;      /* it is a retry of a swap2 game, whose terms `again` brings back */
    bool retries_star_o;     /* it is a retry of a game in which O was drawn as `*` */
    struct rng rng;          /* the computer's */
    struct saved_player seats[2];
    uint16_t *moves;
    /* What the mover had as each move's turn began. NULL if that is always `initial_ms`. */
    int32_t *clocks;
};

static inline int32_t saved_game_clock_at(const struct saved_game *saved, int ply)
{
    return saved->clocks != NULL ? saved->clocks[ply] : saved->settings.initial_ms;
}

/* An entrant who is removed keeps their number until it is needed, so there are more numbers than
 * places. */
enum { ENTRANT_NUMBERS = 128, NOBODY = -1 };

struct saved_entrant {
    char name[NAME_SIZE];
    uint8_t token_hash[TOKEN_HASH_BYTES];
    uint64_t address_hash;
    uint64_t key;       /* as for a seat */
    int64_t last_game;  /* the id of the newest game of theirs that began, or 0 */
    int strength;       /* of a computer; NOBODY for a person */
    struct cause fault; /* their last refusal, until they make a good move */
    bool is_removed;
    bool is_released; /* the next to join under this name takes it */
    bool needs_token; /* it was made in plain words, so a name and an address do not take it back */
    bool is_unsaved;  /* whether it has changed since it was last stored */
    bool has_stale_results; /* whether the stored results of this number are to be deleted */
};

/* A finished game that counts. The numbers are entrants'. */
struct result {
    int64_t game;
    uint8_t first, second; /* who began in seats X and O */
    int16_t winner;        /* NOBODY for a draw */
    struct cause cause;
};

/* All of a tournament that outlives the process. Its table is worked out from this. */
struct saved_tournament {
    int64_t id; /* from the same supply as games' */
    struct tournament_terms terms;
    enum stage stage;
    uint8_t token_hash[TOKEN_HASH_BYTES]; /* the organiser's */
    uint64_t key;                         /* the organiser's, as for a seat */
    uint64_t address_hash;
    int64_t opened_at, active_at; /* the second is when a game last began or had a result */
    int entrant_count, result_count;
    int stored_results; /* how many of the results, from the first, the archive has */
    struct saved_entrant entrants[ENTRANT_NUMBERS];
    struct result *results; /* in the order in which they ended */
};

/* Makes room for one more result, a thousand at a time, and returns it to be filled in. */
static inline struct result *saved_tournament_add_result(struct saved_tournament *saved)
{
    if (saved->result_count % 1000 == 0)
        saved->results = memory_resize(saved->results, (size_t)(saved->result_count + 1000) *
                                                           sizeof *saved->results);
    saved->results[saved->result_count] = (struct result){0};
    return &saved->results[saved->result_count++];
}

static inline void saved_tournament_note_stored(struct saved_tournament *saved)
{
    saved->stored_results = saved->result_count;
    for (int i = 0; i < saved->entrant_count; i++)
        saved->entrants[i].is_unsaved = saved->entrants[i].has_stale_results = false;
}

/* Fills in who plays the game, and how it stands. Returns whether it has ended with a result that
 * counts in a tournament. */
static inline bool saved_game_result(const struct saved_game *saved, struct result *result)
{
    const enum mark first = saved->swap2 == SWAP2_SWAPPED ? MARK_O : MARK_X;
    *result = (struct result){
        saved->id, saved->seats[first].entrant, saved->seats[mark_other(first)].entrant,
        (int16_t)(saved->winner != MARK_NONE ? saved->seats[saved->winner].entrant : NOBODY),
        saved->cause};
    return saved->tournament != 0 && saved->status == STATUS_OVER &&
           (saved->winner != MARK_NONE || saved->reason != REASON_ABANDONED);
}

/* The saved game is lent for the call. */
typedef void saved_game_visitor(void *context, const struct saved_game *saved);

/* One place in a finished tournament. `name` is the entry's, or empty for the organiser. */
struct tournament_place {
    int64_t id;
    struct tournament_terms terms;
    int entrants;
    char name[NAME_SIZE];
};
typedef void tournament_place_visitor(void *context, const struct tournament_place *place);

struct archive {
    void *self;
    uint8_t code_key[CODE_KEY_BYTES]; /* the same for as long as the archive exists */
    int64_t time;    /* the latest time that it had been given when it was opened */
    int64_t last_id; /* the highest id that was stored or reserved when it was opened */

    /* A save is any number of the next four calls, and then a `commit`. If any of
     * them fails, none of it was stored. Otherwise it is on the disk. A save of nothing checks that
     * what was stored before is still there. */
    bool (*put)(void *self, const struct saved_game *saved);
    /* For a game that is stored as finished already, but whose seats have changed since. */
    bool (*put_seats)(void *self, const struct saved_game *saved);
    /* It writes only the entrants and results that are unsaved. A tournament that is over with no
     * result is deleted. */
    bool (*put_tournament)(void *self, const struct saved_tournament *saved);
    /* Sets the `last_id` and the `time` that the archive will have when it is next opened. */
    bool (*reserve)(void *self, int64_t id, int64_t time);
    bool (*commit)(void *self);
    /* Tries to remove the cause of a failed save. True if it is worth saving again at once. It
     * may put off a slow remedy, unless this is the last chance before the server stops. */
    bool (*mend)(void *self, bool last_chance);

    void (*each_unfinished)(void *self, saved_game_visitor *visit, void *context);
    /* Visit one finished game, if it is kept: the one with this id; the last of this series. */
    void (*find)(void *self, int64_t id, saved_game_visitor *visit, void *context);
    void (*find_last)(void *self, int64_t series, saved_game_visitor *visit, void *context);
    /* Visits finished public games, newest first, and returns how many there are in all. */
    int64_t (*history)(void *self, int64_t offset, int limit, saved_game_visitor *visit,
                       void *context);

    /* Each visits what that key held and has ended, newest first, and no more than `limit`. */
    void (*games_of)(void *self, uint64_t key, int limit, saved_game_visitor *visit, void *context);
    void (*places_of)(void *self, uint64_t key, int limit, tournament_place_visitor *visit,
                      void *context);

    /* Fills a zeroed `saved`, if that tournament is kept. The caller frees its results. */
    bool (*find_tournament)(void *self, int64_t id, struct saved_tournament *saved);
    /* The lowest id above `after` of a tournament that is not over, or 0. */
    int64_t (*next_tournament)(void *self, int64_t after);
};

#endif
