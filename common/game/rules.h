/* The rules of N in a row. A board is rows * cols characters, row by row: 'X', 'O' or '.'.
 * A cell is an index into it; rows and columns are counted from 1, as people type them. */
#ifndef COMMON_GAME_RULES_H
#define COMMON_GAME_RULES_H

#include <stdbool.h>
#include <stdint.h>

#include "common/game/enums.h"

enum {
    SIDE_MIN = 3,
    SIDE_MAX = 25,
    CELLS_MAX = SIDE_MAX * SIDE_MAX,
    GOMOKU_SIDE = 15,
    GOMOKU_K = 5,
    LARGE_SIDE = 9, /* from here up a board is played as gomoku is, and not as tic-tac-toe */
    CELL_NONE = -1,
    EMPTY = '.',
};

/* Sides are from SIDE_MIN to SIDE_MAX, and k from SIDE_MIN to the longer side. */
struct rules {
    uint8_t rows, cols, k;
    enum rule rule;
};

struct place {
    uint8_t row, col;
};

/* Adjacent cells, from one end to the other. */
struct line {
    uint8_t length;
    uint16_t cells[SIDE_MAX];
};

enum legality {
    MOVE_LEGAL,
    MOVE_OFF_BOARD,
    MOVE_OCCUPIED,
    /* Renju forbids these three to X. */
    MOVE_OVERLINE,
    MOVE_TWO_FOURS,
    MOVE_TWO_THREES,
};

/* How far a list of moves could be played. */
struct replayed {
    int ply;
    enum reason ending;  /* REASON_LINE or REASON_FULL if the last of those ended the game */
    enum legality fault; /* of the next move, if that is why it stopped */
};

static inline int rules_cells(const struct rules *rules)
{
    return rules->rows * rules->cols;
}

static inline bool rules_is_large(const struct rules *rules)
{
    return rules->rows >= LARGE_SIDE || rules->cols >= LARGE_SIDE;
}

static inline bool rules_are_same(const struct rules *a, const struct rules *b)
{
    return a->rows == b->rows && a->cols == b->cols && a->k == b->k && a->rule == b->rule;
}

/* CELL_NONE when off the board. */
static inline int rules_cell(const struct rules *rules, int64_t row, int64_t col)
{
    if (row < 1 || row > rules->rows || col < 1 || col > rules->cols)
        return CELL_NONE;
    return (int)((row - 1) * rules->cols + col - 1);
}

static inline int rules_row(const struct rules *rules, int cell)
{
    return cell / rules->cols + 1;
}

static inline int rules_col(const struct rules *rules, int cell)
{
    return cell % rules->cols + 1;
}

static inline struct place rules_place(const struct rules *rules, int cell)
{
    return (struct place){(uint8_t)rules_row(rules, cell), (uint8_t)rules_col(rules, cell)};
}

/* The mark of the stone that is played after `ply` others. Which player must act is a different
 * question, and only the lobby answers it. */
static inline enum mark rules_mark_at(int ply)
{
    return ply % 2 == 0 ? MARK_X : MARK_O;
}

static inline char rules_stone(enum mark mark)
{
    return mark == MARK_X ? 'X' : 'O';
}

bool rules_are_valid(int64_t rows, int64_t cols, int64_t k);
/* The k that a board has unless another is chosen. */
int rules_usual_k(int64_t rows, int64_t cols);
/* Whether the rule can be played with this k. */
bool rules_agree(const struct rules *rules);
/* Whether a stone of this mark may be put at `cell`, which may be any number, CELL_NONE too. This
 * is the one place that decides it. */
enum legality rules_check_move(const struct rules *rules, const char *board, int cell,
                               enum mark mark);
/* Whether the next stone, after `ply` others, has nowhere to go. The game is then drawn. */
bool rules_is_full(const struct rules *rules, const char *board, int ply);
/* Whether a line longer than k wins for this player. */
bool rules_long_line_wins(const struct rules *rules, enum mark mark);
/* Whether `stone` at `cell` makes a winning line, whatever that cell holds. `line` may be NULL. */
bool rules_wins(const struct rules *rules, const char *board, int cell, char stone,
                struct line *line);
/* Puts a legal stone down, after `ply` others. Returns why that ends the game, or REASON_NONE. */
enum reason rules_play(const struct rules *rules, char *board, int cell, int ply);
/* Fills `board` from moves. It stops at one that is not legal, or when the game is over. */
struct replayed rules_replay(const struct rules *rules, const uint16_t *moves, int count,
                             char *board);
bool line_has(const struct line *line, int cell);

#endif
