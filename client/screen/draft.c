/* The line that is being typed, and the keys that edit it. */
#include <string.h>
#include <wchar.h>

#include "client/screen/view.h"
#include "common/base/utf8.h"

enum { DRAFT_BYTES = 1000 };

/* An accent takes no room, and goes with the letter before it. */
static bool is_accent(const char *text)
{
    return *text != '\0' && utf8_character_width(utf8_next(&text)) == 0;
}

static size_t before(const char *text, size_t at)
{
    do
        at = utf8_previous(text, at);
    while (at > 0 && is_accent(text + at));
    return at;
}

static size_t after(const char *text, size_t at)
{
    const char *next = text + at;
    while (*next != '\0' && (next == text + at || is_accent(next)))
        utf8_next(&next);
    return (size_t)(next - text);
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

/* Puts `bytes` in the place of what is between two offsets, and the caret after them. */
static void replace(struct draft *draft, size_t from, size_t to, const char *bytes)
{
    struct buffer text = {0};
    buffer_add_bytes(&text, buffer_text(&draft->text), from);
    buffer_add_text(&text, bytes);
    draft->caret = text.size;
    buffer_add_text(&text, buffer_text(&draft->text) + to);
    buffer_free(&draft->text);
    draft->text = text;
}

void draft_edit(struct draft *draft, struct key key)
{
    const char *text = buffer_text(&draft->text);
    const size_t caret = draft->caret, size = draft->text.size;
    char bytes[MB_LEN_MAX + 1] = "";
    if (key.code == KEY_LEFT)
        draft->caret = before(text, caret);
    else if (key.code == KEY_RIGHT)
        draft->caret = after(text, caret);
    else if (key.code == KEY_HOME || key.character == CONTROL('A'))
        draft->caret = 0;
    else if (key.code == KEY_END || key.character == CONTROL('E'))
        draft->caret = size;
    else if (key.code == KEY_BACKSPACE)
        replace(draft, before(text, caret), caret, "");
    else if (key.code == KEY_DC || key.character == CONTROL('D'))
        replace(draft, caret, after(text, caret), "");
    else if (key.character == CONTROL('U'))
        replace(draft, 0, caret, "");
    else if (key.character == CONTROL('K'))
        replace(draft, caret, size, "");
    else if (key.character == CONTROL('W'))
        replace(draft, word_before(text, caret), caret, "");
    else if (size < DRAFT_BYTES && utf8_is_safe((int32_t)key.character) &&
             wcrtomb(bytes, (wchar_t)key.character, &(mbstate_t){0}) < sizeof bytes)
        replace(draft, caret, caret, bytes);
}

void draft_clear(struct draft *draft)
{
    buffer_free(&draft->text);
    draft->caret = 0;
}

void draft_draw(const struct draft *draft, int row, int col)
{
    const char *text = buffer_text(&draft->text), *caret = text + draft->caret;
    int caret_col = col + utf8_width(text) - utf8_width(caret);
    while (text < caret && caret_col >= COLS - 1)
        caret_col -= utf8_character_width(utf8_next(&text));
    text_line(row, col, COLS - col - 1, text, A_NORMAL);
    move(row, caret_col);
}
