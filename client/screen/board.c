/* How large the board is, and where each cell goes. One that does not fit even at its smallest is
 * scrolled to follow the cursor. grid.c and stones.c draw the cells. */

#include "client/screen/view.h"
#include "common/game/notation.h"

enum { LABEL_COLS = 3, WOOD_COLS = 2, STONE_ROWS_MAX = 5, GRID_ROWS_MAX = 12 };

struct area board_fit(struct view *view, int rows, int cols)
{
    const struct rules *rules = &view->shown->game.settings.rules;
    struct board_view *board = &view->board;
    const bool stones = !view_is_plain(view) && rules_is_large(rules);
    const int edge = LABEL_COLS + (stones ? WOOD_COLS : 0), widest = (cols - edge) / rules->cols;
    /* A cell is about twice as many columns as rows, and so looks square. */
    if (stones) {
        board->style = BOARD_STONES;
        board->cell_rows = (int)number_clamp(number_min((rows - 2) / rules->rows, (widest - 1) / 2),
                                             1, STONE_ROWS_MAX);
        board->cell_cols = 2 * board->cell_rows + 1;
    } else {
        const int height = (int)number_min(number_min(rows / rules->rows, widest / 2),
                                           view_is_plain(view) ? 2 : GRID_ROWS_MAX);
        board->style = height >= 2 ? BOARD_GRID : BOARD_COMPACT;
        board->cell_rows = height >= 2 ? height / 2 * 2 : 1;
        board->cell_cols = height >= 2 ? 2 * board->cell_rows : 3;
    }
    board->cells.rows = (int)number_min(rules->rows, rows - 1) * board->cell_rows;
    board->cells.cols =
        (int)number_min(rules->cols, (cols - edge) / board->cell_cols) * board->cell_cols;
    /* The column numbers need a row, and on a large board so do the letters. A grid has no line
     * under its last cells, and that spare row pays for the numbers. */
    const int margins = (board->style != BOARD_GRID) + rules_is_large(rules);
    return (struct area){0, 0, (int)number_min(rows, board->cells.rows + margins),
                         board->cells.cols + edge};
}

/* The first in view, moved as little as will keep `wanted` and its neighbours in view. */
static int follow(int first, int wanted, int shown, int all)
{
    const int margin = shown > 4 ? 1 : 0;
    return (int)number_clamp(number_clamp(first, wanted + margin + 1 - shown, wanted - margin), 0,
                             all - shown);
}

/* The cell that is `down` and `across` from the first in view. */
static struct spot spot_at(const struct view *view, int down, int across)
{
    const struct board_view *board = &view->board;
    const struct state *state = view->shown;
    struct spot spot = {.area = {board->cells.top + down * board->cell_rows,
                                 board->cells.left + across * board->cell_cols, board->cell_rows,
                                 board->cell_cols},
                        .place = {(uint8_t)(board->first_row + down + 1),
                                  (uint8_t)(board->first_col + across + 1)}};
    const int cell = rules_cell(&state->game.settings.rules, spot.place.row, spot.place.col);
    spot.row = spot.area.top + (board->cell_rows - (board->style == BOARD_GRID)) / 2;
    spot.col = spot.area.left + (board->cell_cols - 1) / 2;
    spot.mark = state->board[cell] == EMPTY ? MARK_NONE
                : state->board[cell] == 'X' ? MARK_X
                                            : MARK_O;
    spot.wins = line_has(&state->line, cell);
    spot.has_cursor = state->game.status == STATUS_PLAYING && !view_is_replay(view) &&
                      spot.place.row == view->cursor.row && spot.place.col == view->cursor.col;
    spot.frame = spot.wins ? "()" : cell == state->last ? "[]" : spot.has_cursor ? "><" : "  ";
    spot.note = spot.mark == MARK_NONE ? render_note(&view->sight.look, state, cell) : NULL;
    return spot;
}

static void draw_label(const struct view *view, int row, int col, const char *label, bool current)
{
    char text[NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%2s", label);
    const attr_t style = view->board.style == BOARD_STONES
                             ? text_ink(view, current ? INK_BLACK : INK_LINE, INK_WOOD)
                             : text_ink(view, current ? INK_USUAL : INK_FAINT, INK_USUAL);
    text_put(row, col, text, style | (current ? A_BOLD : A_NORMAL));
}

/* Arrows show where there is more of the board. */
static void draw_arrows(const struct view *view, struct area area, int rows, int cols)
{
    const struct rules *rules = &view->shown->game.settings.rules;
    const struct board_view *board = &view->board;
    if (board->first_row > 0)
        mvaddch(board->cells.top, area.left + 2, '^');
    if (board->first_row + rows < rules->rows)
        mvaddch(board->cells.top + rows - 1, area.left + 2, 'v');
    if (board->first_col > 0)
        mvaddch(area.top, area.left + 2, '<');
    if (board->first_col + cols < rules->cols)
        mvaddch(area.top, area.left + area.cols - 1, '>');
}

void board_draw(struct view *view, struct area area)
{
    const struct rules *rules = &view->shown->game.settings.rules;
    struct board_view *board = &view->board;
    const int rows = board->cells.rows / board->cell_rows,
              cols = board->cells.cols / board->cell_cols;
    board->cells.top = area.top + 1;
    board->cells.left = area.left + LABEL_COLS;
    const int letters_row = board->cells.top + board->cells.rows - (board->style == BOARD_GRID);
    board->first_row = follow(board->first_row, view->cursor.row - 1, rows, rules->rows);
    board->first_col = follow(board->first_col, view->cursor.col - 1, cols, rules->cols);
    if (board->style == BOARD_GRID)
        grid_draw_lines(view);
    if (board->style == BOARD_STONES)
        text_fill(area, " ", text_ink(view, INK_LINE, INK_WOOD));
    /* All the lines go first, because a large stone may reach into the next cell. */
    for (int i = 0; board->style == BOARD_STONES && i < rows * cols; i++) {
        const struct spot spot = spot_at(view, i / cols, i % cols);
        stones_draw_lines(view, &spot);
    }
    for (int i = 0; i < rows * cols; i++) {
        const struct spot spot = spot_at(view, i / cols, i % cols);
        if (i < cols)
            draw_label(view, area.top, spot.col - 1, NUM(spot.place.col),
                       spot.place.col == view->cursor.col);
        if (i < cols && rules_is_large(rules) && letters_row < area.top + area.rows)
            draw_label(view, letters_row, spot.col - 1,
                       (const char[]){notation_letter(spot.place.col), '\0'},
                       spot.place.col == view->cursor.col);
        if (i % cols == 0)
            draw_label(view, spot.row, area.left, NUM(spot.place.row),
                       spot.place.row == view->cursor.row);
        if (board->style == BOARD_STONES)
            stones_draw_spot(view, &spot);
        else
            grid_draw_spot(view, &spot);
        if (spot.note != NULL && !spot.has_cursor)
            text_put(spot.row, spot.col - 1, spot.note,
                     text_ink(view, INK_WHITE, spot.note[1] == '!' ? INK_GOOD : INK_ALERT) |
                         A_BOLD);
    }
    draw_arrows(view, area, rows, cols);
}

struct place board_place_at(const struct view *view, int row, int col)
{
    const struct board_view *board = &view->board;
    if (!area_has(board->cells, row, col))
        return (struct place){0};
    row -= board->cells.top;
    col -= board->cells.left;
    if (board->style == BOARD_GRID &&
        ((row + 1) % board->cell_rows == 0 || (col + 1) % board->cell_cols == 0))
        return (struct place){0}; /* on a line */
    return (struct place){(uint8_t)(board->first_row + row / board->cell_rows + 1),
                          (uint8_t)(board->first_col + col / board->cell_cols + 1)};
}

bool board_shows(const struct view *view, struct place place)
{
    const struct board_view *board = &view->board;
    return area_has(board->cells,
                    board->cells.top + (place.row - 1 - board->first_row) * board->cell_rows,
                    board->cells.left + (place.col - 1 - board->first_col) * board->cell_cols);
}
