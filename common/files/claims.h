/* What a file says of its game, before anything is checked. The reader of each format fills this
 * in, and game_file.c alone turns it into a legal game. */
#ifndef COMMON_FILES_CLAIMS_H
#define COMMON_FILES_CLAIMS_H

#include "common/base/number.h"
#include "common/files/notes.h"
#include "common/protocol/message.h"

struct claims {
    struct file_notes *notes;
    int64_t rows, cols, k;     /* 0 if the file does not say */
    enum rule rule;            /* RULE_COUNT if it does not say */
    char rule_text[NAME_SIZE]; /* its own words for the rule, which may name none that we know */
    bool swap2;
    int64_t opening; /* how many stones were there before play began */
    bool o_is_star;
    char names[2][NAME_SIZE];
    int64_t date; /* seconds since 1970, or 0 */

    enum {
        CLAIMED_NOTHING,
        CLAIMED_RESULT,    /* `winner` and `reason` say which */
        CLAIMED_MOVER_LOST /* someone won, but the file does not say with which stones */
    } ending;
    enum mark winner;
    enum reason reason;

    bool from_centre;  /* the stones' rows and columns are counted from the middle of the board */
    bool is_cut_short; /* the game goes on, but its text does not or cannot be read */
    bool has_more_games;
    int count;
    /* One more than any board holds, so that a game with too many moves is still found out. */
    struct claimed_stone {
        int64_t row, col;
        enum mark mark; /* MARK_NONE if the file leaves it to the order */
        bool is_set_up;
        bool may_be_pass; /* it is one, unless the board has such a cell */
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

/* Takes the rule that some words name, such as "Renju" or "Standard2". */
void claims_read_rule(struct claims *claims, const char *text);
/* Takes a result such as "B+R" or "0-1". False, with nothing taken, if the text is none. */
bool claims_read_result(struct claims *claims, const char *text);

#endif
