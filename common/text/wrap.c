#include "common/text/wrap.h"

#include <ctype.h>
#include <wchar.h>

#include "common/base/utf8.h"

const char *wrap_cut(const char *text, int width)
{
    for (const char *next = text; *text != '\0' && *text != '\n'; text = next)
        if ((width -= utf8_character_width(utf8_next(&next))) < 0)
            break;
    return text;
}

/* A cell is named as "9 9 (i9)", and would be misread if it were split. */
static bool is_inside_a_cell_name(const char *space)
{
    return isdigit((unsigned char)space[-1]) &&
           (isdigit((unsigned char)space[1]) || space[1] == '(');
}

/* Whether a line may end between these two neighbouring characters. */
static bool may_break(const char *last, const char *next)
{
    if (*next == ' ')
        return !is_inside_a_cell_name(next);
    /* Chinese has few spaces, and breaks anywhere, but punctuation stays with its word. */
    const int32_t before = utf8_next(&last), after = utf8_next(&next);
    if (before == ' ' || wcschr(L"（“", before) != NULL ||
        wcschr(L"。，、：；？！）”", after) != NULL)
        return false;
    return utf8_character_width(before) == 2 || utf8_character_width(after) == 2;
}

const char *wrap_break(const char *text, int width)
{
    const char *cut = wrap_cut(text, width);
    if (*cut == '\0' || *cut == '\n')
        return cut;
    for (const char *end = cut; end > text;) {
        const char *last = text + utf8_previous(text, (size_t)(end - text));
        if (may_break(last, end))
            return end;
        end = last;
    }
    return cut;
}
