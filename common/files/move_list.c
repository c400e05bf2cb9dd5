/* Three kinds of list are read:
 *
 *     h8i9j10   or   1. h8 i9 2. j10     with letters, where a number alone only counts the moves
 *     8 8, 9 9, 10 10                    rows and columns, as they are typed in a game
 *     0,0, 1,-1, -2,1                    one of Gomocup's openings a line: x,y from the centre */
#include "common/files/move_list.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"
#include "common/game/notation.h"

/* What may stand between moves, in the forms of a Chinese keyboard too. */
static bool is_separator(int32_t character)
{
    static const int32_t wide[] = {0xa0, 0x3000, 0x3001, 0x3002, 0xff0c, 0xff0e, 0xff1b};
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        if (character == wide[i])
            return true;
    return character > 0 && character < 0x80 && strchr(" \t\r\n,;:.-()[]\"'", character) != NULL;
}

static bool read_letters(const char *at, struct claims *claims)
{
    while (*at != '\0') {
        struct place place;
        int64_t move_number = 0;
        if (notation_scan(&at, &place))
            claims_add_stone(claims, (struct claimed_stone){place.row, place.col, MARK_NONE});
        else if (!number_scan(&at, &move_number) && !is_separator(utf8_next(&at)))
            return false;
    }
    return claims->count > 0;
}

static bool read_numbers(const char *at, struct claims *claims)
{
    int64_t pair[2];
    int filled = 0;
    /* Rows and columns count from 1, so a minus or the centre itself is the sign of an opening. */
    claims->from_centre = strstr(at, ",-") != NULL || *at == '-' || strstr(at, "0,0") != NULL;
    while (*at != '\0' && !(claims->from_centre && (*at == '\r' || *at == '\n'))) {
        if (!number_scan(&at, &pair[filled])) {
            if (!is_separator(utf8_next(&at)))
                return false;
        } else if (++filled == 2) {
            const int row_at = claims->from_centre ? 1 : 0;
            claims_add_stone(claims,
                             (struct claimed_stone){pair[row_at], pair[1 - row_at], MARK_NONE});
            filled = 0;
        }
    }
    return filled == 0 && claims->count > 0;
}

bool move_list_read(const char *text, struct claims *claims, struct problem *problem)
{
    if (read_letters(text, claims) || (claims->count == 0 && read_numbers(text, claims)))
        return true;
    if (claims->count > 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_NO_MOVE, NUM(claims->count + 1));
    return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_UNKNOWN);
}
