/* The gomoku board: lines on wood, with black and white stones where they cross. */
#include "client/screen/view.h"

void stones_draw_small(const struct view *view, int row, int col, enum mark mark, enum ink back)
{
    /* The two differ in shape as well as in colour. */
    static const char *const stones[2][2] = {{"◉", "◍"}, {"●", "◉"}};
    text_put(row, col, stones[view_is_fine(view)][mark],
             mark == MARK_O ? text_ink(view, INK_WHITE, back) | A_BOLD
                            : text_ink(view, INK_BLACK, back));
}

static bool is_star_point(const struct rules *rules, struct place place)
{
    const int inset = rules->rows >= 13 && rules->cols >= 13 ? 4 : 3;
    const bool near_row = place.row == inset || place.row == rules->rows + 1 - inset,
               near_col = place.col == inset || place.col == rules->cols + 1 - inset;
    if (rules->rows <= 2 * inset || rules->cols <= 2 * inset)
        return false;
    return (near_row && near_col) ||
           (2 * place.row == rules->rows + 1 && 2 * place.col == rules->cols + 1);
}

void stones_draw_lines(const struct view *view, const struct spot *spot)
{
    static const char *const crossings[3][3] = {{"┌", "┬", "┐"}, {"├", "┼", "┤"}, {"└", "┴", "┘"}};
    const struct rules *rules = &view->shown->game.settings.rules;
    const struct area area = spot->area;
    const bool fine = view_is_fine(view);
    const attr_t style = text_ink(view, INK_LINE, INK_WOOD);
    /* Each is 0 at the first line, 2 at the last, and 1 between. */
    const int down = (spot->place.row > 1) + (spot->place.row == rules->rows),
              across = (spot->place.col > 1) + (spot->place.col == rules->cols);
    for (int row = down == 0 ? spot->row : area.top;
         row < (down == 2 ? spot->row : area.top + area.rows); row++)
        text_put(row, spot->col, fine ? "│" : "╎", style);
    for (int col = across == 0 ? spot->col : area.left;
         col < (across == 2 ? spot->col : area.left + area.cols); col++)
        text_put(spot->row, col, fine ? "─" : "╌", style);
    if (is_star_point(rules, spot->place))
        text_put(spot->row, spot->col, fine ? "╋" : "✦", text_ink(view, INK_BLACK, INK_WOOD));
    else
        text_put(spot->row, spot->col, fine ? crossings[down][across] : "+", style);
}

/* Which quarters of a character a large stone covers, as four bits. The character is `down` and
 * `across` from the stone's middle. A row is about as high as two columns are wide. */
static int quarters_covered(const struct spot *spot, int down, int across)
{
    /* These radii give the roundest stones that do not overlap. */
    const double radius = spot->area.rows + (spot->area.rows % 2 == 1 ? 0.38 : 0.28);
    int covered = 0;
    for (int i = 0; i < 4; i++) {
        const double x = across + (i % 2 == 0 ? -0.25 : 0.25), y = 2 * down + (i < 2 ? -0.5 : 0.5);
        if (x * x + y * y <= radius * radius)
            covered |= 1 << i;
    }
    return covered;
}

static enum ink ink_of(char stone)
{
    return stone == 'X' ? INK_BLACK : stone == 'O' ? INK_WHITE : INK_WOOD;
}

static void draw_large(const struct view *view, const struct spot *spot, enum ink ink)
{
    enum { UPPER = 3, LEFT = 5, RIGHT = 10, LOWER = 12, ALL = 15 };
    static const char *const quarters[] = {" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                           "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
    const struct rules *rules = &view->shown->game.settings.rules;
    const int reach = spot->area.rows / 2,
              above = rules_cell(rules, spot->place.row - 1, spot->place.col);
    for (int down = -reach; down <= reach; down++) {
        /* Where cells are an even number of rows high, a stone shares a row with the one above. */
        const bool shared = 2 * down == -spot->area.rows && above != CELL_NONE;
        for (int across = -spot->area.cols / 2; across <= spot->area.cols / 2; across++) {
            const int covered = quarters_covered(spot, down, across);
            const int row = spot->row + down, col = spot->col + across;
            const enum ink back =
                shared && covered == LOWER ? ink_of(view->shown->board[above]) : INK_WOOD;
            /* Four of these blocks are among the characters that may be two cells wide. */
            if (covered == ALL || covered == LEFT)
                text_put(row, col, quarters[covered == LEFT ? RIGHT : 0],
                         text_ink(view, back, ink));
            else if (covered != 0 && (view_is_fine(view) || (covered != UPPER && covered != LOWER)))
                text_put(row, col, quarters[covered], text_ink(view, ink, back));
        }
    }
}

void stones_draw_spot(const struct view *view, const struct spot *spot)
{
    const bool is_large = spot->area.rows > 1 && spot->mark != MARK_NONE;
    const enum ink stone = spot->mark == MARK_X ? INK_BLACK : INK_WHITE;
    const enum ink usual = is_large ? stone : INK_WOOD;
    const enum ink back = spot->has_cursor ? INK_FIRST : spot->wins ? INK_GOOD : usual;
    if (back == INK_WOOD && spot->mark == MARK_NONE)
        return;
    if (is_large)
        draw_large(view, spot, stone);
    const enum ink front = back != usual           ? INK_WHITE
                           : spot->frame[0] == ' ' ? INK_FAINT
                                                   : INK_ALERT;
    const char *middle = is_large ? view->sight.look.marks[spot->mark] : "+";
    text_put(spot->row, spot->col - 1,
             (const char[]){spot->frame[0], middle[0], spot->frame[1], '\0'},
             text_ink(view, front, back) | A_BOLD);
    if (!is_large && spot->mark != MARK_NONE)
        stones_draw_small(view, spot->row, spot->col, spot->mark, back);
}
