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

/* Each of these says nothing unless it applies. */
void narrate_random_is_no_game(struct buffer *out, enum lang lang, const struct settings *settings);
void narrate_suggestion(struct buffer *out, enum lang lang, struct prospects prospects);

#endif
