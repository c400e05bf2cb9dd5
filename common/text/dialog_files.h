/* The part of a dialog that loads games. dialog.h declares dialog_load. Only the dialog uses this.
 */
#ifndef COMMON_TEXT_DIALOG_FILES_H
#define COMMON_TEXT_DIALOG_FILES_H

#include "common/text/dialog.h"

/* What was typed after `load` is the game itself or, in a client, may be the path of a file. */
enum dialog_step dialog_load_typed(struct dialog *dialog, const struct command *command,
                                   struct request *request, struct buffer *out);

#endif
