/* The test's own book of whose each place is. It goes by who was given a seat, an entry or an
 * organiser's role, and never reads a key from the lobby. Here a key is a small number, and 0 is
 * none. */
#ifndef TESTS_SIM_BOOK_H
#define TESTS_SIM_BOOK_H

#include "tests/sim/sim.h"

enum { BOOK_GAMES = 1024, BOOK_TOURNAMENTS = 64, BOOK_ENTRIES = 64 };

struct booked_game {
    int64_t id, series, ended_at;
    char code[CODE_SIZE];
    enum status status;
    enum mark turn;
    int ply;
    bool is_in_tournament, has_swapped;
    struct booked_seat {
        int key;
        bool is_taken;
        bool was_shown; /* whether its player has had the running game before their eyes */
    } seats[2];
};

struct booked_tournament {
    char code[CODE_SIZE];
    enum stage stage;
    bool is_gone; /* it ended with no result */
    int key;      /* the organiser's */
    int entry_count;
    struct booked_entry {
        char name[NAME_SIZE];
        int key;
        uint8_t address;
        bool is_removed;
    } entries[BOOK_ENTRIES];
};

struct book {
    int tournament_count, game_count;
    struct booked_tournament tournaments[BOOK_TOURNAMENTS];
    struct booked_game games[BOOK_GAMES];
};

/* One connection. All zeros is one that has yet to be made. */
struct visit {
    bool has_greeted;
    int key;
    struct booked_game *game; /* where it is seated, or NULL */
    enum mark seat;
    int seats_key; /* differs from `key` if it has none, and took a key's seat by the token */
    struct booked_entry *entry;
    char token[TOKEN_SIZE]; /* of its seat, or empty */
    bool is_probed, is_frozen, follows;
    int64_t probe; /* the number of the one that it has yet to answer, or 0 */
    int64_t frozen_ms;
    int64_t told_at; /* of the last `mine` event */
    uint64_t told;   /* the book's digest at the last `mine` */
};

/* The runs are worth something only if each of these happens. */
#define KEY_SIGHTS(X)                                                                              \
    X(SEAT_BY_JOIN)                                                                                \
    X(SEAT_BY_RESUME)                                                                              \
    X(ENTRY_BY_JOIN)                                                                               \
    X(ENTRY_BY_RESUME)                                                                             \
    X(ROLE_BY_RESUME)                                                                              \
    X(BACK_BY_OLD_CODE)                                                                            \
    X(JOIN_REPEATED)                                                                               \
    X(STRANGER_REFUSED)                                                                            \
    X(NAMESAKE_REFUSED)                                                                            \
    X(MOVED_BY_TOKEN)                                                                              \
    X(CLAIMED)                                                                                     \
    X(BOTH_SEATS)                                                                                  \
    X(SWAP_WHILE_AWAY)                                                                             \
    X(MINE_EVENT)                                                                                  \
    X(MINE_CUT_SHORT)                                                                              \
    X(FROZEN_DROPPED)                                                                              \
    X(THAWED)                                                                                      \
    X(TIMEOUT_OF_A_KEY)                                                                            \
    X(NOTICE_OF_UNPLAYED)
enum key_sight { KEY_SIGHTS(AS_ENUM) KEY_SIGHT_COUNT };

struct sim_keys {
    struct book now;
    struct book saved; /* as it was at the last commit */
    struct visit visits[PEOPLE];
    struct visit claimed;     /* as it was when its token was last taken to `claim` */
    enum request_type asking; /* what the latest reply answered */
    int seen[KEY_SIGHT_COUNT];
};

/* book.c */
/* Notes what a message gives, and fails if it is another key's. */
void book_observe(struct sim *sim, int who, const struct message *message);
/* Brings the games' and tournaments' progress up to date, since they also end with nobody there. */
void book_refresh(struct sim *sim);
void book_note_shown(const struct visit *visit);
/* NULL if the book has no such thing. */
struct booked_game *book_game(struct book *book, const char *code);
struct booked_tournament *book_tournament(struct book *book, const char *code);
struct booked_entry *book_entry(struct booked_tournament *tournament, const char *name);
struct booked_game *book_last_of_series(struct book *book, struct booked_game *game);

/* mine.c */
void book_check_mine(struct sim *sim, int key, const struct mine *mine);
/* A number that changes when the key's games or tournaments do. */
uint64_t book_digest(const struct book *book, int key);

#endif
