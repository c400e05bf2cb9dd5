/* How a dialog shows lists, and news of games. Only dialog_show calls these. */
#ifndef COMMON_TEXT_DIALOG_LISTS_H
#define COMMON_TEXT_DIALOG_LISTS_H

#include "common/text/dialog.h"

void dialog_show_games(struct dialog *dialog, const struct page *page, struct buffer *out);
void dialog_show_people(const struct dialog *dialog, const struct people *people,
                        struct buffer *out);
/* For a `games` event. It says nothing unless a game has opened that the reader could join. */
void dialog_tell_of_new_game(struct dialog *dialog, const struct page *page, struct buffer *out);

#endif
