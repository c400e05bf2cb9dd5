/* The contract between the lobby, which keeps games in memory, and whatever keeps them longer. */
#ifndef SERVER_PORTS_ARCHIVE_H
#define SERVER_PORTS_ARCHIVE_H

#include "common/base/rng.h"
#include "common/game/settings.h"

enum { TOKEN_HASH_BYTES = 16, CODE_KEY_BYTES = 16 };

struct saved_player {
    char *name;                           /* NULL while the seat is empty */
    uint8_t token_hash[TOKEN_HASH_BYTES]; /* a person's only */
    int32_t clock_ms;                     /* left when the clock last stopped or started */
};

/* All of a game that outlives the process. The moves are legal. */
struct saved_game {
    int64_t id;     /* counts up from 1; the game's code is made from it */
    int64_t series; /* the id of the game that the rematches leading to this one began with */
    int64_t rev;
    int64_t ended_at; /* seconds since 1970; 0 if it is unfinished, or was stored in format 1 */
    struct settings settings;
    struct score earlier; /* of the games before this one in its series */
    enum status status;   /* STATUS_NONE: removed before it began */
    enum mark winner;
    enum reason reason;
    enum mark computer;        /* its seat, or MARK_NONE */
    enum swap2_progress swap2; /* SWAP2_NONE exactly if its settings have no swap2 */
    struct rng rng;            /* the computer's */
    struct saved_player seats[2];
    uint16_t
        opening; /* the moves that it began with, or the stones that were there at a swap2 choice */
    uint16_t ply;
    uint16_t *moves;
    int32_t *clocks; /* with a clock, what the mover had as each move's turn began; else NULL */
};

/* The saved game is lent for the call. */
typedef void saved_game_visitor(void *context, const struct saved_game *saved);

struct archive {
    void *self;
    uint8_t code_key[CODE_KEY_BYTES]; /* the same for as long as the archive exists */
    int64_t last_id;                  /* the highest id stored when it was opened */

    /* A save is any number of `put` and a `commit`. If either fails, none of it was stored. A save
     * of nothing checks that what was stored before is still there. */
    bool (*put)(void *self, const struct saved_game *saved);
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
};

#endif
