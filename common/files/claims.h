/* What a file says of its game, before anything is checked. The reader of each format fills this
 * in, and game_file.c alone turns it into a legal game. */
#ifndef COMMON_FILES_CLAIMS_H
#define COMMON_FILES_CLAIMS_H

#include "common/base/number.h"
#include "common/protocol/message.h"

struct claims {
    int64_t rows, cols, k; /* 0 if the file does not say */
    enum rule rule;        /* RULE_COUNT if it does not say */
    bool swap2;
    int64_t opening; /* how many stones were there before play began */
    char names[2][NAME_SIZE];
    int64_t date; /* seconds since 1970, or 0 */

    bool is_over;
    enum mark winner;
    enum reason reason;

    bool from_centre; /* the stones' rows and columns are counted from the middle of the board */
    bool is_cut_short;
    int count;
    /* One more than any board holds, so that a game with too many moves is still found out. */
    struct claimed_stone {
        int64_t row, col;
        enum mark mark; /* MARK_NONE if the file leaves it to the order */
    } stones[CELLS_MAX + 1];
};

/* No board could take another stone, so a reader need go no further. */
static inline bool claims_are_full(const struct claims *claims)
{
    return claims->count > CELLS_MAX;
}

static inline void claims_add_stone(struct claims *claims, struct claimed_stone stone)
{
    if (!claims_are_full(claims))
        claims->stones[claims->count++] = stone;
}

/* The rule that some words name, such as "Renju" or "Standard2"; else RULE_COUNT. */
enum rule claims_rule_named(const char *text);

#endif
