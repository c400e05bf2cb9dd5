/* Moves as clubs write them: "h8" is column h, row 8. The letter i is not skipped, and rows count
 * from the top, as everywhere here. */
#ifndef COMMON_GAME_NOTATION_H
#define COMMON_GAME_NOTATION_H

#include "common/base/buffer.h"
#include "common/game/rules.h"

enum { NOTATION_SIZE = sizeof "z255" };

static inline char notation_letter(int col)
{
    return (char)(col >= 1 && col <= 26 ? 'a' + col - 1 : '?');
}

/* Reads a letter in either case and one or two digits, and advances *text past them. The place may
 * be off the board. */
bool notation_scan(const char **text, struct place *place);
/* Returns `space`. */
char *notation_text(struct place place, char space[NOTATION_SIZE]);
/* Appends a whole game, as in "h8i9j10". */
void notation_add_moves(struct buffer *out, const struct rules *rules, const uint16_t *moves,
                        int count);

#endif
