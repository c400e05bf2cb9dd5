/* The help for a person. Lines end in LF, and fit 80 columns. */
#ifndef COMMON_TEXT_HELP_H
#define COMMON_TEXT_HELP_H

#include "common/text/words.h"

/* Every word, in two columns that leave room for a prompt on 24 rows. */
void render_help(struct buffer *out, enum lang lang, bool with_lan);
/* Only these words, and how to see the rest. */
void render_some_help(struct buffer *out, enum lang lang, const struct word *const *some,
                      int count);
void render_word_help(struct buffer *out, enum lang lang, const struct word *word);
/* The rules and words of gomoku clubs, which the general help leaves out. */
void render_club_help(struct buffer *out, enum lang lang);
void render_tournament_help(struct buffer *out, enum lang lang);
/* Its name and how it plays, with no line ending. */
void render_strength(struct buffer *out, enum lang lang, int strength);

#endif
