/* The swap2 opening. One player places three stones. The other then picks a side, or else places
 * two more and lets the first pick. Whoever places stones has to keep the game even, since the
 * other will take the better side. */
#ifndef COMMON_GAME_SWAP2_H
#define COMMON_GAME_SWAP2_H

#include "common/game/rules.h"

enum { SWAP2_FIRST_STONES = 3, SWAP2_ALL_STONES = 5 };

/* How far the opening has come. These numbers are in people's files. */
enum swap2_progress {
    SWAP2_NONE = 0,    /* the game has no such opening */
    SWAP2_THREE = 1,   /* seat X places up to the third stone, and then seat O chooses */
    SWAP2_FIVE = 2,    /* seat O places up to the fifth, and then seat X chooses */
    SWAP2_KEPT = 3,    /* the choice is made, and both kept their seats */
    SWAP2_SWAPPED = 4, /* the choice is made, and they changed seats for it */
};

/* What the player to act must do. All zeros is an ordinary move. */
struct swap2_task {
    uint8_t stones_left; /* to place before the choice */
    bool chooses;
    bool may_add; /* whether two more stones are among the choices */
};

static inline bool swap2_has_task(struct swap2_task task)
{
    return task.stones_left > 0 || task.chooses;
}

static inline bool swap2_fits(const struct rules *rules)
{
    return rules->rows >= LARGE_SIDE && rules->cols >= LARGE_SIDE;
}

static inline bool swap2_is_open(enum swap2_progress progress)
{
    return progress == SWAP2_THREE || progress == SWAP2_FIVE;
}

/* How many stones stand on the board at the coming choice. */
static inline int swap2_stones(enum swap2_progress progress)
{
    return progress == SWAP2_THREE ? SWAP2_FIRST_STONES : SWAP2_ALL_STONES;
}

static inline struct swap2_task swap2_task(enum swap2_progress progress, int ply)
{
    if (!swap2_is_open(progress))
        return (struct swap2_task){0};
    const int left = swap2_stones(progress) - ply;
    return (struct swap2_task){(uint8_t)left, left == 0, left == 0 && progress == SWAP2_THREE};
}

/* The seat that must act while the opening is open. */
static inline enum mark swap2_turn(enum swap2_progress progress, int ply)
{
    const enum mark placer = progress == SWAP2_THREE ? MARK_X : MARK_O;
    return ply < swap2_stones(progress) ? placer : mark_other(placer);
}

#endif
