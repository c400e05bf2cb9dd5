/* Lists of games and of people, as text. */
#ifndef COMMON_TEXT_LISTS_H
#define COMMON_TEXT_LISTS_H

#include "common/protocol/message.h"

/* "15x15 k5 exact 5+3" */
void render_settings(struct buffer *out, enum lang lang, const struct settings *settings);
/* A name, or the computer with its level. */
void render_player(struct buffer *out, enum lang lang, const struct occupant *who);
/* One game on part of a line: its board, its players and how it stands. */
void render_game_line(struct buffer *out, enum lang lang, const struct summary *game);
/* These write whole lines. */
void render_tournament(struct buffer *out, enum lang lang, const char *code,
                       const struct tournament_terms *terms);
void render_games(struct buffer *out, enum lang lang, const struct page *page);
void render_people(struct buffer *out, enum lang lang, const struct people *people);

#endif
