/* What the computer has to teach, in sentences: hints, the moments of a review, and which strength
 * to play next. Each function writes whole lines, unless it says otherwise. */
#ifndef COMMON_TEXT_NARRATE_ADVICE_H
#define COMMON_TEXT_NARRATE_ADVICE_H

#include "common/text/study.h"

/* `place` is what the reader calls the hinted cell. There is no line ending. */
void narrate_hint(struct buffer *out, enum lang lang, const char *place, const struct hint *hint);
/* What went wrong at one of the review's moments. */
void narrate_moment(struct buffer *out, const struct look *look, const struct study *study,
                    int index);
/* The moment that the study is at, with its board and the words that lead on. */
void narrate_moment_on_board(struct buffer *out, const struct look *look,
                             const struct study *study);

/* The strength to suggest to a player who has just beaten the computer; else STRENGTH_NONE. */
int narrate_next_strength(const struct summary *game, enum mark you);
/* The words that start this game against the computer at that strength, with no line ending. */
void narrate_play_words(struct buffer *out, enum lang lang, const struct settings *settings,
                        int strength);
/* What a player might do now that the game has just begun, or is over. Often that is nothing. */
void narrate_suggestion(struct buffer *out, const struct look *look, const struct summary *game);

#endif
