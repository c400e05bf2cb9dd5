/* What the server knows of why a game was lost on time. A bot that has a fault usually just stops
 * moving, so without this every fault would look the same. */
#ifndef COMMON_LANG_CAUSE_H
#define COMMON_LANG_CAUSE_H

#include "common/game/rules.h"
#include "common/lang/phrase.h"

/* All zeros is a game that was not lost on time. */
struct cause {
    enum cause_kind kind : 8;
    enum error code : 8; /* with CAUSE_REFUSED: that of the last refusal in that turn */
    bool is_pending; /* it has cost no game yet: an entrant has made no good move since a refusal */
    int32_t row, col; /* with cause_has_cell: as the refused move gave them */
};

/* Whether more is known than that the time ran out. */
static inline bool cause_is_known(struct cause cause)
{
    return cause.kind > CAUSE_ONLY_TIME;
}

static inline bool cause_has_cell(struct cause cause)
{
    return cause.kind == CAUSE_REFUSED &&
           (cause.code == ERROR_OUT_OF_RANGE || cause.code == ERROR_OCCUPIED ||
            cause.code == ERROR_FORBIDDEN);
}

/* Says that this player is stuck or ran out of time, and why if that is known. */
void cause_say(struct buffer *out, enum lang lang, struct cause cause, const char *name,
               const struct rules *rules);

#endif
