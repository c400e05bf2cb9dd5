#include "common/base/utf8.h"

#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "common/base/memory.h"

static bool is_continuation(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

static bool within(int32_t value, int32_t low, int32_t high)
{
    return value >= low && value <= high;
}

int32_t utf8_next(const char **text)
{
    static const int32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const char *at = *text;
    const uint8_t lead = (uint8_t)*at++;
    *text = at;
    if (lead < 0x80)
        return lead;
    if (lead < 0xc2 || lead > 0xf4)
        return UTF8_INVALID;

    const int more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    int32_t character = lead & (0x3f >> more);
    for (int i = 0; i < more; i++) {
        if (!is_continuation(*at))
            return UTF8_INVALID;
        character = character << 6 | (*at++ & 0x3f);
    }
    if (!within(character, smallest[more], 0x10ffff) || within(character, 0xd800, 0xdfff))
        return UTF8_INVALID;
    *text = at;
    return character;
}

bool utf8_is_valid(const char *text, size_t size)
{
    for (const char *end = text + size; text < end;)
        if (utf8_next(&text) == UTF8_INVALID)
            return false;
    return true;
}

bool utf8_is_safe(int32_t character)
{
    const bool control = character < 0x20 || within(character, 0x7f, 0x9f);
    const bool line_break = within(character, 0x2028, 0x2029);
    const bool direction = character == 0x61c || within(character, 0x200e, 0x200f) ||
                           within(character, 0x202a, 0x202e) || within(character, 0x2066, 0x206f);
    return !control && !line_break && !direction;
}

/* Unicode's spaces and "default ignorable" characters, and two symbols that are drawn as nothing:
 * the Braille blank and the null notehead. The C library gives many of these a width. */
static bool is_blank(int32_t character)
{
    static const int32_t ranges[][2] = {
        {0x20, 0x20},       {0xa0, 0xa0},      {0xad, 0xad},       {0x34f, 0x34f},
        {0x115f, 0x1160},   {0x1680, 0x1680},  {0x17b4, 0x17b5},   {0x180b, 0x180f},
        {0x2000, 0x200d},   {0x202f, 0x202f},  {0x205f, 0x2065},   {0x2800, 0x2800},
        {0x3000, 0x3000},   {0x3164, 0x3164},  {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},
        {0xffa0, 0xffa0},   {0xfff0, 0xfffb},  {0x1bca0, 0x1bca3}, {0x1d159, 0x1d159},
        {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (within(character, ranges[i][0], ranges[i][1]))
            return true;
    return utf8_character_width(character) == 0;
}

bool utf8_is_showable(const char *text, int most)
{
    bool visible = false;
    for (int count = 1; *text != '\0'; count++) {
        const int32_t character = utf8_next(&text);
        if (count > most || !utf8_is_safe(character))
            return false;
        visible = visible || !is_blank(character);
    }
    return visible;
}

void utf8_clean(char *out, size_t size, const char *text)
{
    size_t used = 0;
    while (*text != '\0') {
        const char *start = text;
        const bool safe = utf8_is_safe(utf8_next(&text));
        const size_t length = safe ? (size_t)(text - start) : 1;
        if (used + length >= size)
            break;
        memcpy(out + used, safe ? start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

size_t utf8_previous(const char *text, size_t offset)
{
    while (offset > 0)
        if (!is_continuation(text[--offset]))
            break;
    return offset;
}

int utf8_character_width(int32_t character)
{
    const int width = wcwidth((wchar_t)character);
    return width < 0 ? 1 : width;
}

int utf8_width(const char *text)
{
    int width = 0;
    while (*text != '\0')
        width += utf8_character_width(utf8_next(&text));
    return width;
}
