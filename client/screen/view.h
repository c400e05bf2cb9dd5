/* What the full screen's own files share. Each uses only those that are listed before it. */
#ifndef CLIENT_SCREEN_VIEW_H
#define CLIENT_SCREEN_VIEW_H

#define NCURSES_WIDECHAR 1
#define NCURSES_NOMACROS
#include <curses.h>

#include "client/client.h"

enum { ITEMS_MAX = PAGE_GAMES + 2, KEYS_MAX = 4096, NO_ITEM = -1, ESCAPE = 27 };
#define CONTROL(letter) ((letter) - '@')

enum ink {
    INK_USUAL, /* the terminal's own foreground or background */
    INK_FIRST,
    INK_SECOND,
    INK_GOOD,
    INK_NOTICE,
    INK_BUTTON,
    INK_GOOD_NEWS,
    INK_FAINT,
    INK_BAR,
    INK_WOOD,
    INK_LINE,
    INK_BLACK,
    INK_WHITE,
    INK_ALERT,
    INK_COUNT,
};

struct area {
    int top, left, rows, cols;
};

struct key {
    wint_t character; /* or 0 */
    int code;         /* a KEY_ of ncurses, or 0 */
    int row, col;     /* of a click */
    int64_t at;       /* when it was read */
};

/* Keys that have been read and not yet obeyed. */
struct keys {
    struct key queue[KEYS_MAX];
    int count;
    bool in_brackets, in_burst; /* the two ways in which a paste arrives */
    int64_t read_at;
};

struct draft {
    struct buffer text;
    size_t caret; /* in bytes */
};

enum menu_name {
    MENU_NONE,
    /* These fill the screen. */
    MENU_MAIN,
    MENU_SIZE,
    MENU_CLUB,
    MENU_LEVEL,
    MENU_CHOICES,
    MENU_TAKE_OVER,
    MENU_REPLACE,
    /* These are buttons beside the board. With the first four, the cursor is on the board. */
    MENU_PLAYING,
    MENU_SWAP2,
    MENU_LOOKING,
    MENU_OFFER,
    MENU_RESIGN,
    MENU_QUIT,
    MENU_AFTER,
    MENU_REPLAY,
    MENU_COUNT,
    MENU_BUTTONS = MENU_PLAYING,
};

/* The options of a new game that an item steps through. */
enum { SWITCH_CLOCK, SWITCH_SEAT, SWITCH_RULE, SWITCH_SWAP2, SWITCH_COUNT };

struct item {
    char label[LABEL_SIZE], words[WORDS_SIZE];
    int number; /* what to type for it in a full menu */
    enum effect { DO_TYPE, DO_OPEN, DO_BOARD, DO_START, DO_SWITCH, DO_BACK, DO_NOTHING } effect;
    int which; /* the menu to open, or the switch to step */
};

struct menu {
    enum menu_name name;
    const char *title; /* NULL for buttons that answer no question */
    int count;
    int usual; /* the item that is selected at first, in a full menu */
    struct item items[ITEMS_MAX];
};

enum board_style { BOARD_COMPACT, BOARD_GRID, BOARD_STONES };

/* Where the board was last drawn, so that a click can be traced to a cell. */
struct board_view {
    enum board_style style;
    struct area cells;
    int cell_rows, cell_cols; /* the size of a cell on the screen */
    int first_row, first_col; /* the first cell in view, from 0 */
};

/* One cell, ready to be drawn. */
struct spot {
    struct area area;
    int row, col; /* its middle, on the screen */
    struct place place;
    enum mark mark;
    bool wins, has_cursor;
    const char *frame; /* two characters that show those, and the last move, without colour */
    const char *note;  /* as from render_note */
};

struct view {
    struct client *client;
    bool colours;
    bool is_narrow; /* the terminal has shown that it draws lines and discs one cell wide */
    struct keys keys;
    struct draft draft;
    struct buffer log;
    struct buffer page; /* an answer too long for the log, shown over everything */
    int page_top, log_rows;
    bool was_asked;     /* an offer was open when the screen was last drawn */
    bool awaits_answer; /* what is said next answers something that the user did */

    enum menu_name submenu; /* MENU_NONE unless the user has gone deeper than the first */
    enum menu_name menu_drawn;
    char verb[WORDS_SIZE], size[WORDS_SIZE]; /* the words for a new game, as chosen so far */
    int switches[SWITCH_COUNT];
    /* When the items, and the board, last came into view or changed. actions.c explains. */
    int64_t items_since, board_since;
    struct buffer labels; /* of the items as last drawn, to notice when they change */
    int selected, first_item;
    struct area items[ITEMS_MAX]; /* where each was drawn */

    struct sight sight;        /* taken anew whenever the client has worked or been typed to */
    const struct state *shown; /* the game on the board: the client's, or `replayed` */
    struct state replayed;
    struct summary followed; /* the game as it was when last drawn, to notice a change */
    struct place cursor;
    struct board_view board;
};

static inline bool area_has(struct area area, int row, int col)
{
    return row >= area.top && row < area.top + area.rows && col >= area.left &&
           col < area.left + area.cols;
}

static inline bool menu_has_cursor(enum menu_name name)
{
    return name >= MENU_BUTTONS && name <= MENU_OFFER;
}

static inline bool view_is_replay(const struct view *view)
{
    return view->sight.replay != NULL;
}

static inline bool view_is_moment(const struct view *view)
{
    return view_is_replay(view) && view->sight.replay->moment != MOMENT_NONE;
}

/* Whether to keep to ASCII and to the marks of `nc`. */
static inline bool view_is_plain(const struct view *view)
{
    return !view->colours || !view->client->options.is_utf8 || view->sight.has_own_marks;
}

/* Whether lines, discs and half blocks may be drawn. terminal.c explains. */
static inline bool view_is_fine(const struct view *view)
{
    return view->is_narrow && !view_is_plain(view);
}

/* terminal.c */
void terminal_open(struct view *view);
void terminal_close(void);
void terminal_suspend(struct view *view);
/* Adds to view->keys all that has been typed. Enter is KEY_ENTER, and a paste is only text. */
void terminal_read_keys(struct view *view);

/* text.c */
attr_t text_ink(const struct view *view, enum ink front, enum ink back);
void text_put(int row, int col, const char *text, attr_t style);
/* Cuts the text to the width. */
void text_line(int row, int col, int width, const char *text, attr_t style);
/* Draws from wrapped line `skip` on, and returns how many lines the whole text takes. An area with
 * no rows only counts. */
int text_draw(struct area area, const char *text, int skip, attr_t style);
void text_fill(struct area area, const char *character, attr_t style);
/* A line across the top of the area, with a heading in it unless that is empty. */
void text_rule(const struct view *view, struct area area, const char *heading);

/* draft.c */
void draft_edit(struct draft *draft, struct key key);
void draft_clear(struct draft *draft);
/* Fills the rest of the row, and leaves the terminal's cursor at the caret. */
void draft_draw(const struct draft *draft, int row, int col);

/* menus.c */
struct menu menus_current(const struct view *view);
void menus_choose(struct view *view, const struct item *item);
void menus_back(struct view *view);
/* Obeys a line: the number of an item, or else words for the client. */
void menus_type(struct view *view, const char *line);

/* grid.c */
void grid_draw_lines(const struct view *view);
void grid_draw_spot(const struct view *view, const struct spot *spot);
/* Draws `*` or `#` as large as fits. False if the area is too small for that. */
bool grid_draw_large(const struct view *view, struct area area, char mark, enum ink ink);

/* stones.c */
void stones_draw_lines(const struct view *view, const struct spot *spot);
void stones_draw_spot(const struct view *view, const struct spot *spot);
/* A stone in one character. */
void stones_draw_small(const struct view *view, int row, int col, enum mark mark, enum ink back);

/* board.c */
/* Chooses the largest board that fits, and returns its size. */
struct area board_fit(struct view *view, int rows, int cols);
void board_draw(struct view *view, struct area area);
bool board_shows(const struct view *view, struct place place);
/* Zeros if no cell is there. */
struct place board_place_at(const struct view *view, int row, int col);

/* panel.c */
/* A tournament's table, with the buttons under it. */
void panel_draw_table(struct view *view, const struct menu *menu, struct area area);
void panel_draw(struct view *view, const struct menu *menu, struct area area);

/* layout.c */
void layout_draw(struct view *view);

/* actions.c */
/* Obeys the first key in the queue. False if there is none, or if it must wait for the server. */
bool actions_take_key(struct view *view);

#endif
