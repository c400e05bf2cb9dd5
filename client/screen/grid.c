/* The classic board: a grid with `*` and `#` in its cells, drawn large if there is room. */
#include <stdlib.h>

#include "client/screen/view.h"

/* Whether the dot that is `x` and `y` from the middle of a large mark is part of it. */
static bool has_dot(char mark, int radius, int x, int y)
{
    const int spread = radius / 9, bar = (2 * radius + 2) / 5;
    if (y > radius)
        return false;
    if (mark == '#')
        return abs(x - bar) <= spread || abs(y - bar) <= spread;
    return (x <= spread || (y <= spread && radius > 2) || abs(x - y) <= spread) &&
           x * x + y * y <= radius * radius + 4;
}

/* A dot is a column wide and half a row high. Without half blocks it is twice that each way. */
bool grid_draw_large(const struct view *view, struct area area, char mark, enum ink ink)
{
    const bool fine = view_is_fine(view);
    const int scale = fine ? 1 : 2, room = (2 * area.rows - 1) / scale / 2;
    const int radius = room > 3 ? room - 1 : room, size = (2 * radius + 1) * scale;
    const int above = (2 * area.rows - size) / 2, left = area.left + (area.cols - size) / 2;
    if (radius < 2)
        return false;
    for (int row = above / 2; row < (above + size + 1) / 2; row++) {
        for (int col = 0; col < size; col++) {
            const int x = abs(col / scale - radius), y = 2 * row - above;
            const bool upper = has_dot(mark, radius, x, abs(y / scale - radius)),
                       lower = has_dot(mark, radius, x, abs((y + 1) / scale - radius));
            if (upper && lower)
                text_put(area.top + row, left + col, fine ? "█" : " ", text_ink(view, ink, ink));
            else if (upper || lower)
                text_put(area.top + row, left + col, upper ? "▀" : "▄",
                         text_ink(view, ink, INK_USUAL));
        }
    }
    return true;
}

void grid_draw_lines(const struct view *view)
{
    static const char *const lines[2][3] = {{"-", "|", "|"}, {"─", "│", "┼"}};
    const struct board_view *board = &view->board;
    for (int row = 1; row < board->cells.rows; row++) {
        for (int col = 1; col < board->cells.cols; col++) {
            const int which = (row % board->cell_rows == 0) + 2 * (col % board->cell_cols == 0);
            if (which > 0)
                text_put(board->cells.top + row - 1, board->cells.left + col - 1,
                         lines[view_is_fine(view)][which - 1],
                         text_ink(view, INK_FAINT, INK_USUAL));
        }
    }
}

static void draw_corners(const struct view *view, struct area area, attr_t style)
{
    static const char *const corners[] = {"┏", "┓", "┗", "┛"};
    for (int i = 0; i < 4; i++)
        text_put(area.top + i / 2 * (area.rows - 1), area.left + i % 2 * (area.cols - 1),
                 view_is_fine(view) ? corners[i] : "+", style);
}

void grid_draw_spot(const struct view *view, const struct spot *spot)
{
    const bool lined = view->board.style == BOARD_GRID, is_empty = spot->mark == MARK_NONE;
    const struct area inside = {spot->area.top, spot->area.left, spot->area.rows - lined,
                                spot->area.cols - lined};
    const char *mark = !is_empty ? view->sight.look.marks[spot->mark] : lined ? " " : ".";
    const enum ink ink = is_empty               ? INK_USUAL
                         : spot->wins           ? INK_GOOD
                         : spot->mark == MARK_X ? INK_FIRST
                                                : INK_SECOND;
    attr_t style = text_ink(view, ink, INK_USUAL) | (is_empty ? A_NORMAL : A_BOLD);
    if (inside.rows == 1 && (spot->has_cursor || spot->wins))
        style |= A_REVERSE;
    if (is_empty || !grid_draw_large(view, inside, mark[0], ink))
        text_put(spot->row, spot->col, mark, style);
    mvaddch(spot->row, inside.left, (chtype)spot->frame[0] | style);
    mvaddch(spot->row, inside.left + inside.cols - 1, (chtype)spot->frame[1] | style);
    if (inside.rows > 1 && spot->has_cursor)
        draw_corners(view, inside, text_ink(view, INK_NOTICE, INK_USUAL) | A_BOLD);
}
