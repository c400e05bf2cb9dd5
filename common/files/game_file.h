/* Reading a game from a file, or from moves that were typed. The dialog and the server's `load`
 * both call this, so `nc`, the client and the page read alike. */
#ifndef COMMON_FILES_GAME_FILE_H
#define COMMON_FILES_GAME_FILE_H

#include "common/files/notes.h"
#include "common/protocol/message.h"

enum { GAME_FILE_BYTES_MAX = 1 << 20 };

struct loaded_game {
    struct record record; /* a legal game, with an empty code */
    struct file_notes notes;
};

/* Reads the main line of the first game in SGF, Piskvork's psq, or a list of moves. `bytes` may be
 * anything. The size and the rule in `options` serve where the file names none. A bad move only
 * ends the game before it, with a note: false means that there is no game at all. */
bool game_file_read(const struct buffer *bytes, const struct request *options,
                    struct loaded_game *game, struct problem *problem);
/* Appends the notes, each on a line. */
void game_file_say_notes(struct buffer *out, enum lang lang, const struct loaded_game *game);

#endif
