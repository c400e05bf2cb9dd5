/* Colours, and text in an area, wrapped or cut by display width. */
#include <string.h>

#include "client/screen/view.h"
#include "common/text/wrap.h"

attr_t text_ink(const struct view *view, enum ink front, enum ink back)
{
    /* Of 8 colours, and of 256. Those for text are middle tones, to read on dark and on light. */
    static const short colours[INK_COUNT][2] = {
        [INK_USUAL] = {-1, -1},
        [INK_FIRST] = {COLOR_CYAN, 32},
        [INK_SECOND] = {COLOR_RED, 167},
        [INK_GOOD] = {COLOR_GREEN, 34},
        [INK_NOTICE] = {COLOR_MAGENTA, 166},
        [INK_FAINT] = {-1, 244},
        [INK_BUTTON] = {-1, 32},
        [INK_GOOD_NEWS] = {-1, 34},
        [INK_BAR] = {COLOR_BLUE, 24},
        [INK_WOOD] = {COLOR_YELLOW, 179},
        [INK_LINE] = {COLOR_BLACK, 94},
        [INK_BLACK] = {COLOR_BLACK, 16},
        [INK_WHITE] = {COLOR_WHITE, 231},
        [INK_ALERT] = {COLOR_RED, 160},
    };
    const bool rich = COLORS >= 256 && COLORS < 1 << 24;
    if (!view->colours)
        return back == INK_USUAL ? A_NORMAL : A_REVERSE;
    return (attr_t)COLOR_PAIR(alloc_pair(colours[front][rich], colours[back][rich]));
}

static void put(int row, int col, const char *text, const char *end, attr_t style)
{
    attrset((int)style);
    mvaddnstr(row, col, text, (int)(end - text));
    attrset(A_NORMAL);
}

void text_put(int row, int col, const char *text, attr_t style)
{
    put(row, col, text, text + strlen(text), style);
}

void text_line(int row, int col, int width, const char *text, attr_t style)
{
    put(row, col, text, wrap_cut(text, width), style);
}

int text_draw(struct area area, const char *text, int skip, attr_t style)
{
    int line = 0;
    for (; *text != '\0' && area.cols > 1; line++) {
        const char *end = wrap_break(text, area.cols);
        if (line >= skip && line < skip + area.rows)
            put(area.top + line - skip, area.left, text, end, style);
        text = *end == '\n' || *end == ' ' ? end + 1 : end;
    }
    return line;
}

void text_fill(struct area area, const char *character, attr_t style)
{
    for (int row = 0; row < area.rows; row++)
        for (int col = 0; col < area.cols; col++)
            text_put(area.top + row, area.left + col, character, style);
}

void text_rule(const struct view *view, struct area area, const char *heading)
{
    const attr_t faint = text_ink(view, INK_FAINT, INK_USUAL);
    area.rows = 1;
    text_fill(area, view_is_fine(view) ? "─" : "-", faint);
    if (*heading == '\0')
        return;
    text_line(area.top, area.left, area.cols - 1, heading, faint);
    addch(' ');
}
