/* Boards and the menu as text. Lines end in LF. */
#ifndef COMMON_TEXT_RENDER_H
#define COMMON_TEXT_RENDER_H

#include "common/protocol/message.h"

enum {
    DURATION_SIZE = 32,
    PLACE_SIZE = 16,
    /* Every connection keeps two names, so they have room for 24 Latin letters or 16 Chinese. */
    KEPT_NAME_SIZE = 49,
    LOOK_NAME_SIZE = KEPT_NAME_SIZE + sizeof " (*)",
};

/* How a friend gets to the server. Each is empty if there is no such way. */
struct directions {
    char address[ADDRESS_SIZE]; /* HOST:PORT */
    char web[LINK_SIZE];        /* the page's URL, which a game's code may follow */
};

/* How one reader sees one game. */
struct look {
    enum lang lang : 8;
    enum mark you : 8;
    char marks[2][2];              /* a text for each seat */
    char names[2][KEPT_NAME_SIZE]; /* empty for the computer */
    struct place better;           /* the move that a review points to, or zeros */
};

/* The board that was drawn last, kept for its next reader. Readers' boards differ only in their
 * marks, which are written over a copy. All zeros is a drawing of nothing; it holds no memory. */
struct drawing {
    uint64_t serial; /* of the message that it was drawn for */
    uint16_t size, stone_count;
    uint16_t stones[CELLS_MAX]; /* where the text has an X or an O */
    char text[(SIDE_MAX + 2) * (4 * SIDE_MAX + 4)];
};

/* `chosen` holds the reader's own marks, or zeros for the usual ones. */
struct look render_look(enum lang lang, const char chosen[2], const struct summary *game,
                        enum mark you);

/* A name that is too long is cut after a whole character. */
void look_set_name(struct look *look, enum mark seat, const char *name);
/* What to call a player inside a sentence. Two of the same name are told apart by their marks. */
#define LOOK_NAME(look, seat) look_name(look, seat, (char[LOOK_NAME_SIZE]){0})
const char *look_name(const struct look *look, enum mark seat, char space[LOOK_NAME_SIZE]);

/* "2 3", or on a large board "8 9 (i8)". It lives until the end of the enclosing block. */
#define PLACE_TEXT(rules, place) render_place(rules, place, (char[PLACE_SIZE]){0})
const char *render_place(const struct rules *rules, struct place place, char space[PLACE_SIZE]);

/* The same for a list of moves, where a large board has only "i8". */
#define SHORT_PLACE_TEXT(rules, place) render_short_place(rules, place, (char[PLACE_SIZE]){0})
const char *render_short_place(const struct rules *rules, struct place place,
                               char space[PLACE_SIZE]);
/* The options that a club game adds, such as " renju swap2". A plain game has none. */
void render_club_options(struct buffer *out, enum lang lang, const struct settings *settings);
/* The options of `play` that ask for this board and level, such as "gomoku level 3". */
void render_play_options(struct buffer *out, enum lang lang, const struct settings *settings);
/* The three characters that stand on an empty cell to point it out, or NULL. */
const char *render_note(const struct look *look, const struct state *state, int cell);

/* The last move is drawn in square brackets, and the winning line in round ones. */
void render_board(struct buffer *out, const struct look *look, const struct state *state);
/* The same, for a message with many readers. It copies `drawing` if that has the same serial. */
void render_shared_board(struct buffer *out, const struct look *look, const struct state *state,
                         uint64_t serial, struct drawing *drawing);
void render_menu(struct buffer *out, enum lang lang, bool with_lan);
/* The text, then spaces up to `width` terminal columns. */
void render_padded(struct buffer *out, const char *text, int width);
/* The two largest units of a length of time, as in "2d 23h" or "10min". Both of these live until
 * the end of the enclosing block. */
#define SPAN_TEXT(lang, ms) render_span(lang, ms, (char[DURATION_SIZE]){0})
const char *render_span(enum lang lang, int64_t ms, char space[DURATION_SIZE]);
/* "4:05" or "1:04:05", rounded up so that only no time left reads 0:00. A long one is a span. */
#define CLOCK_TEXT(lang, ms) render_clock(lang, ms, (char[DURATION_SIZE]){0})
const char *render_clock(enum lang lang, int64_t ms, char space[DURATION_SIZE]);

#endif
