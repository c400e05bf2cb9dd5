/* What is chosen for a game, and the sizes that the protocol fixes. */
#ifndef COMMON_GAME_SETTINGS_H
#define COMMON_GAME_SETTINGS_H

#include "common/game/swap2.h"

/* No 0, 1, I, L or O, which are mistaken for one another. */
#define CODE_ALPHABET "23456789ABCDEFGHJKMNPQRSTUVWXYZ"

/* A SIZE is in bytes and has room for the NUL; a LENGTH is in characters. */
enum {
    LINE_BYTES_MAX = 8192,
    NAME_LENGTH_MAX = 24,
    NAME_SIZE = 4 * NAME_LENGTH_MAX + 1,
    CHAT_LENGTH_MAX = 200,
    CHAT_SIZE = 4 * CHAT_LENGTH_MAX + 1,
    CODE_LENGTH = 6,
    CODE_SIZE = CODE_LENGTH + 1,
    TOKEN_SIZE = 64,
    KEY_LENGTH_MIN = 16,
    KEY_LENGTH_MAX = 64,
    KEY_SIZE = KEY_LENGTH_MAX + 1,
    STORE_ID_SIZE = 17,
    ADDRESS_SIZE = 272,
    LINK_SIZE = ADDRESS_SIZE + 32,
    PAGE_GAMES = 100,
    CLOCK_MS_MIN = 1000,
    CLOCK_MS_MAX = 7 * 24 * 3600 * 1000,
    INCREMENT_MS_MAX = 3600 * 1000,
    SLOW_CLOCK_MS = 12 * 3600 * 1000, /* a game with this much on each clock is a slow one */
    GRACE_MS_MIN = 1000,
    THINK_MS_DEFAULT = 1000,
};

/* The computer's strengths. `random` has none, and all from the third up are of the level `hard`.
 */
enum {
    STRENGTH_NONE = 0,
    STRENGTH_EASY = 1,
    STRENGTH_MEDIUM = 2,
    STRENGTH_USUAL = 3, /* the weakest that makes a game of gomoku */
    STRENGTH_MAX = 10,
};

/* The strength that a level has when none is given. */
static inline uint8_t level_strength(enum level level)
{
    if (level == LEVEL_HARD)
        return STRENGTH_MAX;
    return level == LEVEL_MEDIUM ? STRENGTH_MEDIUM
           : level == LEVEL_EASY ? STRENGTH_EASY
                                 : STRENGTH_NONE;
}

static inline enum level strength_level(int64_t strength)
{
    if (strength > STRENGTH_MEDIUM)
        return LEVEL_HARD;
    return strength == STRENGTH_MEDIUM ? LEVEL_MEDIUM
           : strength == STRENGTH_EASY ? LEVEL_EASY
                                       : LEVEL_RANDOM;
}

/* Where a menu starts a newcomer, by the board's longer side. The classic game has the classic
 * opponent. */
static inline uint8_t first_strength(int side)
{
    return side == SIDE_MIN ? STRENGTH_NONE : STRENGTH_USUAL;
}

/* A rematch keeps all of it. */
struct settings {
    struct rules rules;
    enum level level;   /* LEVEL_NONE between two people */
    int32_t initial_ms; /* 0 when there is no clock */
    int32_t increment_ms;
    int32_t think_ms;
    int32_t grace_ms; /* how long a dropped seat is held, or 0 for as long as the server allows */
    uint8_t strength; /* the computer's, which agrees with `level` */
    bool per_move;    /* each move has `initial_ms` anew */
    bool swap2;
    bool is_private;
};

static inline bool settings_are_slow(const struct settings *settings)
{
    return settings->initial_ms >= SLOW_CLOCK_MS;
}

static inline void settings_add_computer(struct settings *settings, int strength)
{
    settings->level = strength_level(strength);
    settings->strength = (uint8_t)strength;
    if (settings->think_ms == 0)
        settings->think_ms = THINK_MS_DEFAULT;
}

enum {
    ENTRANTS_MAX = 100,
    COMPUTERS_MAX = 3,
    PAIR_GAMES_MAX = 10,
    MINUTES_MAX = 7 * 24 * 60,
    TITLE_LENGTH_MAX = 40,
    TITLE_SIZE = 4 * TITLE_LENGTH_MAX + 1,
    OPEN_TOURNAMENTS_MAX = 100,
};

/* What is chosen for a tournament. */
struct tournament_terms {
    struct settings settings; /* of each of its games */
    char title[TITLE_SIZE];
    int games;            /* for each pair */
    int players, minutes; /* 0 for no limit */
};

/* The results in a run of rematches. The wins are those of whoever now sits in each seat. */
struct score {
    uint32_t wins[2], drawn;
};

#endif
