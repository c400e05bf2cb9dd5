/* The whole screen: a title bar, the menu or the game, the log, and the command line. */
#include <string.h>

#include "client/screen/view.h"
#include "common/base/utf8.h"
#include "common/text/qr.h"

enum { ROWS_MIN = 12, COLS_MIN = 44, LOG_ROWS_MIN = 3, LOG_ROWS_MAX = 5, INVITATION_ROWS = 7 };
enum { FIXED_ROWS = 3 }; /* the title, the rule above the log, and the command line */
enum { PANEL_COLS = 27, PANEL_COLS_MAX = 36, PANEL_ROWS = 17, PANEL_ROWS_MAX = 30, GAP_COLS = 2 };
enum { MENU_COLS = 36, BANNER_ROWS = 4, BANNER_COLS = 11, PAGE_COLS = 80, TABLE_COLS = 90 };

static void draw_title(const struct view *view)
{
    const struct client *client = view->client;
    const enum lang lang = view->sight.look.lang;
    const attr_t style = text_ink(view, INK_WHITE, INK_BAR);
    struct buffer text = {0};
    buffer_add_text(&text, server_choice_label(client, client->visit.address));
    buffer_add_text(&text, "   ");
    if (client->wire.fd < 0)
        SAY(&text, lang, P_PANEL_OFFLINE);
    else if ((view->sight.status != STATUS_NONE || view_is_replay(view)) &&
             view->shown->game.code[0] != '\0')
        SAY(&text, lang, P_PANEL_GAME, view->shown->game.code);
    text_fill((struct area){0, 0, 1, COLS}, " ", style);
    text_put(0, 1, "inarow", style | A_BOLD);
    text_line(0, 10, COLS - 10, text.data, style);
    buffer_free(&text);
}

static void draw_centred(int row, const char *text, attr_t style)
{
    text_line(row, (int)number_max(0, (COLS - utf8_width(text)) / 2), COLS, text, style);
}

/* A list that is too long scrolls to keep the selected item in view. */
static void draw_items(struct view *view, const struct menu *menu, struct area area)
{
    view->first_item =
        (int)number_clamp(view->first_item, view->selected + 1 - area.rows, view->selected);
    view->first_item = (int)number_clamp(view->first_item, 0, menu->count - area.rows);
    for (int row = 0, i = view->first_item; row < area.rows; row++, i++) {
        const bool chosen = i == view->selected;
        const bool more = row == area.rows - 1 && i < menu->count - 1;
        const attr_t style = chosen ? text_ink(view, INK_WHITE, INK_BAR) | A_BOLD : A_NORMAL;
        char text[LABEL_SIZE + 32];
        (void)snprintf(text, sizeof text, " %s %*d. %s",
                       chosen ? ">"
                       : more ? "v"
                              : " ",
                       menu->count > 10 ? 2 : 1, menu->items[i].number, menu->items[i].label);
        view->items[i] = (struct area){area.top + row, area.left, 1, area.cols};
        text_fill(view->items[i], " ", style);
        text_line(area.top + row, area.left, area.cols, text, style);
    }
}

static void draw_menu(struct view *view, const struct menu *menu, struct area area)
{
    enum { FRAME_ROWS = 4 }; /* the title, two rules, and the keys */
    int width = MENU_COLS;
    for (int i = 0; i < menu->count; i++)
        width = (int)number_min(COLS, number_max(width, utf8_width(menu->items[i].label) + 8));
    const int rows = (int)number_min(menu->count, area.rows - FRAME_ROWS),
              left = (COLS - width) / 2;
    const bool banner = menu->name == MENU_MAIN && view_is_fine(view) &&
                        area.rows > rows + FRAME_ROWS + BANNER_ROWS;
    const int above = banner ? BANNER_ROWS + 1 : 0;
    const int top = area.top + above + (area.rows - above - rows - FRAME_ROWS + 1) / 2;
    for (int i = 0; banner && i < 3; i++)
        grid_draw_large(view,
                        (struct area){top - above, (COLS - 3 * BANNER_COLS) / 2 + i * BANNER_COLS,
                                      BANNER_ROWS, BANNER_COLS},
                        i == 1 ? '#' : '*', i == 1 ? INK_SECOND : INK_FIRST);
    draw_centred(top, menu->title, A_BOLD);
    text_rule(view, (struct area){top + 1, left, 1, width}, "");
    draw_items(view, menu, (struct area){top + 2, left, rows, width});
    text_rule(view, (struct area){top + 2 + rows, left, 1, width}, "");
    draw_centred(top + 3 + rows, phrase_text(view->sight.look.lang, P_KEYS_MENU),
                 text_ink(view, INK_FAINT, INK_USUAL));
}

/* The board is in the middle of the window, or as near to it as leaves room for the panel. */
static void draw_game(struct view *view, const struct menu *menu, struct area area)
{
    struct area board = board_fit(view, area.rows, COLS - PANEL_COLS - GAP_COLS);
    struct area panel = {
        .rows = (int)number_min(area.rows, number_clamp(board.rows, PANEL_ROWS, PANEL_ROWS_MAX))};
    const int spare = COLS - board.cols - PANEL_COLS - GAP_COLS,
              gap = GAP_COLS + (int)number_min(spare / 4, 3);
    board.top = area.top + (area.rows - board.rows + 1) / 2;
    board.left = (int)number_min((COLS - board.cols) / 2, spare - (gap - GAP_COLS) - (spare > 1));
    panel.top = (int)number_min(board.top, area.top + (area.rows - panel.rows + 1) / 2);
    panel.left = board.left + board.cols + gap;
    if (view->shown->game.status == STATUS_WAITING &&
        board.rows <= view->shown->game.settings.rules.rows) {
        /* The invitation in the log matters more than a part of an empty board. */
        view->board.cells = (struct area){0};
        const int above = area.rows / 4;
        panel = (struct area){area.top + above, (COLS - PANEL_COLS_MAX) / 2, area.rows - above, 0};
    } else {
        board_draw(view, board);
    }
    panel.cols = (int)number_clamp(COLS - panel.left - 1, PANEL_COLS, PANEL_COLS_MAX);
    panel_draw(view, menu, panel);
}

/* While a host waits, the game's link stands as a QR code where the empty board would be. Its lines
 * are put in `code`. It has no rows if there is no link, or if this terminal cannot show it. */
static struct area make_qr_code(const struct view *view, struct buffer *code)
{
    const struct client *client = view->client;
    struct area size = {0};
    const bool hosts = view->sight.status == STATUS_WAITING && view->sight.look.you != MARK_NONE;
    if (!(hosts || view->sight.is_at_table) || view_is_replay(view) ||
        client->visit.directions.web[0] == '\0' || !view->colours || !view->is_narrow)
        return size;
    char link[LINK_SIZE + CODE_SIZE];
    (void)snprintf(link, sizeof link, "%s%s", client->visit.directions.web, view->sight.invitation);
    size.rows = qr_lines(code, link, &size.cols);
    const bool fits = size.rows + LOG_ROWS_MIN + FIXED_ROWS <= LINES &&
                      size.cols + 2 * GAP_COLS + PANEL_COLS <= COLS;
    return fits ? size : (struct area){0};
}

static void draw_invitation(struct view *view, const struct menu *menu, struct area area,
                            char *code, struct area size)
{
    const int beside = view->sight.is_at_table
                           ? (int)number_min(COLS - size.cols - 2 * GAP_COLS, TABLE_COLS)
                           : PANEL_COLS;
    const int top = area.top + (area.rows - size.rows) / 2,
              left = (COLS - size.cols - 2 * GAP_COLS - beside) / 2;
    char *rest = NULL;
    for (int row = 0; row < size.rows; row++)
        text_put(top + row, left, strtok_r(row == 0 ? code : NULL, "\n", &rest),
                 text_ink(view, INK_BLACK, INK_WHITE));
    const int after = left + size.cols + 2 * GAP_COLS;
    if (view->sight.is_at_table)
        panel_draw_table(view, menu, (struct area){area.top, after, area.rows, beside});
    else
        panel_draw(view, menu, (struct area){top + 1, after, size.rows - 1, beside});
}

static void draw_log(const struct view *view, const struct menu *menu, struct area area)
{
    const char *log = buffer_text(&view->log);
    const enum phrase keys = menu->name == MENU_REPLAY  ? P_KEYS_REPLAY
                             : menu->name == MENU_AFTER ? P_KEYS_AFTER
                                                        : P_KEYS_MOVE;
    const bool has_keys =
        keys != P_KEYS_MOVE || menu->name == MENU_PLAYING || menu->name == MENU_SWAP2;
    text_rule(view, (struct area){area.top - 1, 0, 1, COLS},
              has_keys ? phrase_text(view->sight.look.lang, keys) : "");
    const int lines = text_draw((struct area){.cols = COLS}, log, 0, A_NORMAL);
    text_draw(area, log, (int)number_max(0, lines - area.rows), A_NORMAL);
    const char *older = phrase_text(view->sight.look.lang, P_KEYS_OLDER);
    const int col = COLS - utf8_width(older);
    if (lines > area.rows && menu->name >= MENU_BUTTONS &&
        (!has_keys || utf8_width(phrase_text(view->sight.look.lang, keys)) < col))
        text_put(area.top - 1, col, older, text_ink(view, INK_FAINT, INK_USUAL));
}

static void draw_page(struct view *view)
{
    const int cols = COLS < 2 * PAGE_COLS ? COLS : 3 * PAGE_COLS / 2;
    const struct area area = {1, (COLS - cols) / 2, LINES - 2, cols};
    const int lines = text_draw((struct area){.cols = cols}, view->page.data, 0, A_NORMAL);
    view->page_top = (int)number_clamp(view->page_top, 0, number_max(0, lines - area.rows));
    text_draw(area, view->page.data, view->page_top, A_NORMAL);
}

static void draw_command_line(const struct view *view)
{
    const char *prompt =
        view->page.size > 0 ? phrase_text(view->sight.look.lang, P_KEYS_PAGE) : "> ";
    text_line(LINES - 1, 0, COLS, prompt, text_ink(view, INK_BUTTON, INK_USUAL) | A_BOLD);
    draft_draw(&view->draft, LINES - 1, utf8_width(prompt));
}

static void draw_all(struct view *view, const struct menu *menu)
{
    struct buffer code = {0};
    const struct area code_size = make_qr_code(view, &code);
    view->log_rows = (int)number_clamp(LINES / 10, LOG_ROWS_MIN, LOG_ROWS_MAX);
    if (view->sight.status == STATUS_WAITING || view->sight.is_at_table)
        view->log_rows = (int)number_min(
            INVITATION_ROWS, number_min(LINES / 3, LINES - FIXED_ROWS - code_size.rows));
    const struct area middle = {1, 0, LINES - view->log_rows - FIXED_ROWS, COLS};
    draw_title(view);
    if (view->page.size > 0) {
        draw_page(view);
    } else {
        if (menu->name < MENU_BUTTONS)
            draw_menu(view, menu, middle);
        else if (code_size.rows > 0 || view->sight.is_at_table)
            draw_invitation(view, menu, middle, code.data, code_size);
        else
            draw_game(view, menu, middle);
        draw_log(view, menu, (struct area){middle.rows + 2, 0, view->log_rows, COLS});
    }
    draw_command_line(view);
    buffer_free(&code);
}

static void note_changes(struct view *view, const struct menu *menu)
{
    struct buffer labels = {0};
    for (int i = 0; i < menu->count; i++)
        buffer_add_text(&labels, menu->items[i].label);
    if (menu->name != view->menu_drawn || view->page.size > 0 ||
        strcmp(buffer_text(&labels), buffer_text(&view->labels)) != 0)
        view->items_since = clock_ms();
    if (!menu_has_cursor(view->menu_drawn) || view->page.size > 0)
        view->board_since = clock_ms();
    buffer_free(&view->labels);
    view->labels = labels;
}

void layout_draw(struct view *view)
{
    const struct menu menu = menus_current(view);
    /* No button is selected at first, so that one Enter too many does nothing. */
    if (menu.name != view->menu_drawn || view->selected >= menu.count)
        view->selected = menu.name < MENU_BUTTONS ? menu.usual : NO_ITEM;
    note_changes(view, &menu);
    view->menu_drawn = menu.name;
    memset(view->items, 0, sizeof view->items);
    view->board.cells = (struct area){0};
    erase();
    if (LINES < ROWS_MIN || COLS < COLS_MIN)
        text_draw((struct area){0, 0, LINES, COLS}, phrase_text(view->sight.look.lang, P_TOO_SMALL),
                  0, A_NORMAL);
    else
        draw_all(view, &menu);
    /* A name or a quotation mark may be wider than ncurses thinks, so we send whole rows. */
    if (!view->is_narrow && view->client->options.is_utf8)
        redrawwin(stdscr);
    refresh();
}
