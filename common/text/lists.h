/* Lists of games and of people, and a tournament's table, as text. */
#ifndef COMMON_TEXT_LISTS_H
#define COMMON_TEXT_LISTS_H

#include "common/protocol/message.h"

/* "15x15 k5 exact 5+3" */
void render_settings(struct buffer *out, enum lang lang, const struct settings *settings);
/* One game on part of a line: its board, its players and how it stands. */
void render_game_line(struct buffer *out, enum lang lang, const struct summary *game);
/* These write whole lines. */
void render_tournament(struct buffer *out, enum lang lang, const char *code,
                       const struct tournament_terms *terms);
/* The first `most` rows, and the reader's own. */
void render_standings(struct buffer *out, enum lang lang, const struct standings *standings,
                      int own_row, int most);
/* Who has won, if it is over; the reader's place; and whom they await, if they are waiting. */
void narrate_own_standing(struct buffer *out, enum lang lang, const struct standings *standings,
                          const struct own_standing *own, bool is_waiting);
void render_games(struct buffer *out, enum lang lang, const struct page *page);
void render_people(struct buffer *out, enum lang lang, const struct people *people);

#endif
