/* The part of a dialog that replays, reviews, retries and saves games. Only the dialog uses
 * this. */
#ifndef COMMON_TEXT_DIALOG_STUDY_H
#define COMMON_TEXT_DIALOG_STUDY_H

#include "common/text/dialog.h"

/* Does what the command wishes. If the game is not at hand, it first asks for its record. */
enum dialog_step dialog_study(struct dialog *dialog, const struct command *command,
                              struct request *request, struct buffer *out);
/* Opens a game that is not on the server in the replay. */
void dialog_study_open(struct dialog *dialog, const struct record *record, struct buffer *out);
/* Shows the move or the moment that the study is at. */
void dialog_study_show(struct dialog *dialog, struct buffer *out);
void dialog_set_path(struct dialog *dialog, const char *path);
/* Goes to the next move or moment, or with -1 to the one before. */
enum dialog_step dialog_study_step(struct dialog *dialog, int by, struct request *request,
                                   struct buffer *out);
/* Takes the record that was asked for. dialog_study_go_on must follow. */
void dialog_study_take_record(struct dialog *dialog, const struct record *record);
/* Does what was wished, now that the game is at hand. */
enum dialog_step dialog_study_go_on(struct dialog *dialog, struct request *request,
                                    struct buffer *out);
void dialog_study_show_review(struct dialog *dialog, const struct review *review,
                              struct buffer *out);

#endif
