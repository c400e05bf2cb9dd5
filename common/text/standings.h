/* A tournament's table as text. Each function writes whole lines. */
#ifndef COMMON_TEXT_STANDINGS_H
#define COMMON_TEXT_STANDINGS_H

#include "common/protocol/message.h"

/* The first `most` rows and the reader's own, fitted to `cols` columns, and all the notes. */
void render_standings(struct buffer *out, enum lang lang, const struct standings *standings,
                      const struct own_standing *own, int most, int cols);
/* Who has won, if it is over; the reader's place; and whom they await, if they are waiting. */
void narrate_own_standing(struct buffer *out, enum lang lang, const struct standings *standings,
                          const struct own_standing *own, bool is_waiting);

#endif
