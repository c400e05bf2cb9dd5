/* What shapes are worth. tests/bench/tune.c fits these numbers to the computer's own games. */
#ifndef SERVER_COMPUTER_WEIGHTS_H
#define SERVER_COMPUTER_WEIGHTS_H

#include "server/computer/shapes.h"

enum role { ROLE_MOVER, ROLE_WAITER, ROLES };

enum {
    PAIRS = SHAPE_COUNT * (SHAPE_COUNT + 1) / 2,
    PLENTY = 3, /* more cells than this with one threat count as this many */
    DISTANCES = 6,
    /* A score of SCORE_UNIT is odds of e to 1 on winning. Values are finer than scores. */
    SCORE_UNIT = 200,
    VALUE_FINENESS = 16,
    /* A move with ORDER_UNIT more than another is e times as likely to be the best. */
    ORDER_UNIT = 64,
};

/* A cell counts once for each pair of its four lines, since strength lies where lines cross. */
struct weights {
    struct value_weights {
        int16_t pairs[ROLES][PAIRS];
        int16_t threats[ROLES][THREAT_COUNT][PLENTY + 1];
        int16_t strongest[THREAT_COUNT][THREAT_COUNT]; /* the mover's, the waiter's */
    } value;
    struct order_weights {
        int16_t pairs[ROLES][PAIRS];
        int16_t threats[THREAT_COUNT][THREAT_COUNT];    /* both players' on the cell */
        int16_t distances[ROLES][DISTANCES][DISTANCES]; /* from that player's last stone */
    } order;
};

extern const struct weights tuned_weights;

static inline int pair_index(enum shape a, enum shape b)
{
    return (int)(a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a);
}

#endif
