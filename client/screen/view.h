/* What the full screen's own files share. */
#ifndef CLIENT_SCREEN_VIEW_H
#define CLIENT_SCREEN_VIEW_H

#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS
#include <curses.h>

#include "client/client.h"

enum { ITEMS_MAX = CHOICES_MAX + 2 };

enum menu_name { MENU_NONE, MENU_MAIN, MENU_SIZE, MENU_LEVEL, MENU_GAMES, MENU_RESUME, MENU_AFTER };
enum colour { COLOUR_FIRST = 1, COLOUR_SECOND, COLOUR_GOOD, COLOUR_NOTICE };

struct area {
    int top, left, rows, cols;
};

/* Choosing it adds `words` to the line being composed, then opens `next` or types that line. */
struct item {
    const char *label, *words;
    enum menu_name next;
    int number; /* what to type for it, or -1 */
};

struct menu {
    enum menu_name name;
    enum phrase title;
    int count;
    struct item items[ITEMS_MAX];
};

/* Where the board was last drawn, so that a click can be traced to a cell. */
struct board_view {
    struct area cells;
    int cell_rows, cell_cols; /* the size of a cell on the screen */
    int first_row, first_col; /* the first cell in view, from 0 */
};

struct view {
    struct client *client;
    wint_t held_key; /* 0 unless one waits for the client to be ready */
    int held_kind;
    struct buffer draft, log;
    struct buffer page; /* an answer too long for the log, shown over everything */
    int page_top, log_rows;

    enum menu_name submenu; /* MENU_NONE unless the user has gone deeper than the first */
    enum menu_name menu_drawn;
    char composed[64];
    int selected;
    struct area items;

    char game[CODE_SIZE]; /* the game that the cursor is in */
    int64_t rev;
    struct place cursor;
    struct board_view board;
    bool colours;
};

/* menus.c */
struct menu menus_current(const struct view *view);
void menus_choose(struct view *view, const struct menu *menu, int index);
/* Leaves the present submenu, and returns the one to show instead. */
enum menu_name menus_parent(struct view *view);
/* Whether the line was the number of an item. */
bool menus_choose_typed(struct view *view, const char *line);

/* text.c: text in an area, wrapped or cut by display width. */
/* Draws from wrapped line `skip` on, and returns how many lines the whole text takes. An area with
 * no rows only counts. */
int text_draw(struct area area, const char *text, int skip, attr_t style);
void text_line(int row, int col, int width, const char *text, attr_t style);
attr_t text_colour(const struct view *view, enum colour colour);

/* board.c */
/* Returns the part of the area that the board took. */
struct area board_draw(struct view *view, struct area area);
bool board_shows(const struct view *view, struct place place);
/* Zeros if no cell is there. */
struct place board_place_at(const struct view *view, int row, int col);

/* layout.c */
void layout_draw(struct view *view);

static inline bool area_has(struct area area, int row, int col)
{
    return row >= area.top && row < area.top + area.rows && col >= area.left &&
           col < area.left + area.cols;
}

#endif
