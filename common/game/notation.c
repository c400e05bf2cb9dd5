#include "common/game/notation.h"

#include <stdio.h>
#include <string.h>

bool notation_scan(const char **text, struct place *place)
{
    const char *at = *text;
    const int letter = *at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at;
    if (letter < 'a' || letter > 'z')
        return false;
    const size_t digits = strspn(at + 1, "0123456789");
    if (digits < 1 || digits > 2)
        return false;
    const int row = digits == 1 ? at[1] - '0' : 10 * (at[1] - '0') + at[2] - '0';
    *place = (struct place){(uint8_t)row, (uint8_t)(letter - 'a' + 1)};
    *text = at + 1 + digits;
    return true;
}

char *notation_text(struct place place, char space[NOTATION_SIZE])
{
    (void)snprintf(space, NOTATION_SIZE, "%c%d", notation_letter(place.col), place.row);
    return space;
}

void notation_add_moves(struct buffer *out, const struct rules *rules, const uint16_t *moves,
                        int count)
{
    char text[NOTATION_SIZE];
    for (int ply = 0; ply < count; ply++)
        buffer_add_text(out, notation_text(rules_place(rules, moves[ply]), text));
}
