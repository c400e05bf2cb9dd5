/* A board that knows, for each empty cell and each player, what a stone there would make. A move
 * changes only the cells on its four lines, and all totals are kept up as it does. */
#ifndef SERVER_COMPUTER_POSITION_H
#define SERVER_COMPUTER_POSITION_H

#include "server/computer/weights.h"

/* A square is row * STRIDE + column, both from 0, so that a row of a set is one word. */
enum {
    STRIDE = 32,
    SQUARES = SIDE_MAX * STRIDE,
    SQUARE_NONE = SQUARES,
    LINES_MAX = 2 * SIDE_MAX - 1,
    CACHED_RADIUS_MAX = 5,
    SMALL_BOARD_CELLS = 49,
    CHANGES_MAX = DIRECTIONS * SIDE_MAX * CELLS_MAX,
};

struct squares {
    uint32_t rows[SIDE_MAX];
};

/* What follows from a cell's code, worked out once for every code. */
struct grade {
    int16_t value[ROLES], order[ROLES];
};

struct codes {
    uint16_t of[2]; /* by mark */
};

/* Sums over the whole board. Each ply has its own copy, so undoing a move recomputes nothing. */
struct totals {
    uint64_t key;     /* a hash: the XOR of a random number for the rules and one for each stone */
    int32_t value[2]; /* for each player, were it their move */
    uint16_t threats[2][THREAT_COUNT]; /* how many empty cells have each */
    struct squares fours[2];           /* empty cells with THREAT_FOUR or more */
    struct squares near;               /* cells close to some stone */
    uint32_t changes;                  /* how much of the log is used */
    int16_t last;                      /* the square just played, or SQUARE_NONE */
};

struct position {
    struct rules rules;
    /* These follow from the rules, and are kept here because inner loops ask. */
    bool long_line_wins[2]; /* by mark */
    bool is_renju;
    int ply;
    int radius; /* how far along a line a stone matters */
    const struct weights *weights;
    struct squares empty;
    uint64_t lines[DIRECTIONS][LINES_MAX][2]; /* each player's stones; off the board, both */
    struct codes codes[SQUARES];
    struct totals totals[CELLS_MAX + 1];
    struct {
        uint16_t square;
        struct codes codes;
    } log[CHANGES_MAX];

    uint64_t keys[SQUARES][2];
    struct grade grades[CODE_COUNT];
    uint8_t threat_by_code[CODE_COUNT];
    bool may_be_forbidden_by_code[CODE_COUNT];
    /* Both players' shapes by the stones within the radius, filled as they are met. */
    uint8_t shape_cache[1 << (2 * (2 * CACHED_RADIUS_MAX + 1))];
};

/* The position must be all zeros. The weights are borrowed. */
void position_init(struct position *position, const struct weights *weights);
/* `moves` are cells, as in rules.h. */
void position_set(struct position *position, const struct rules *rules, const uint16_t *moves,
                  int count);
void position_play(struct position *position, int square);
/* Counts as a ply, whoever's stone it is. */
void position_put(struct position *position, int square, enum mark mover);
void position_undo(struct position *position);
/* Writes the stones as a board of rules.h. */
void position_board(const struct position *position, char *board);
/* A guess at the score of the player to move. */
int position_value(const struct position *position);
enum threat position_strongest(const struct position *position, enum mark mark);
/* A cell with this threat, which is THREAT_FOUR or more; or SQUARE_NONE. */
int position_find(const struct position *position, enum mark mark, enum threat threat);
/* Adds the empty cells within k - 1 of `square` on one line where `mark` has `least` or more. */
void position_mark_line(const struct position *position, int square, int direction, enum mark mark,
                        enum shape least, struct squares *set);
/* The length of the unbroken row that a stone of `mark` on `square` would be in, along one line. */
int position_run(const struct position *position, int square, int direction, enum mark mark);

static inline const struct totals *position_now(const struct position *position)
{
    return &position->totals[position->ply];
}

/* On such a board the edges are never far, and any empty cell may matter. */
static inline bool position_is_small(const struct position *position)
{
    return rules_cells(&position->rules) <= SMALL_BOARD_CELLS;
}

static inline enum mark position_mover(const struct position *position)
{
    return (enum mark)(position->ply & 1);
}

static inline enum threat position_threat(const struct position *position, enum mark mark,
                                          int square)
{
    return position->threat_by_code[position->codes[square].of[mark]];
}

/* See code_may_be_forbidden. */
static inline bool position_may_be_forbidden(const struct position *position, int square)
{
    return position->may_be_forbidden_by_code[position->codes[square].of[MARK_X]];
}

static inline uint64_t position_key_after(const struct position *position, int square)
{
    return position_now(position)->key ^ position->keys[square][position_mover(position)];
}

static inline int square_of(const struct rules *rules, int cell)
{
    return cell / rules->cols * STRIDE + cell % rules->cols;
}

static inline int square_cell(const struct rules *rules, int square)
{
    return square / STRIDE * rules->cols + square % STRIDE;
}

static inline struct place square_place(int square)
{
    return (struct place){(uint8_t)(square / STRIDE + 1), (uint8_t)(square % STRIDE + 1)};
}

static inline void squares_add(struct squares *set, int square)
{
    set->rows[(unsigned)square / STRIDE] |= 1U << (unsigned)square % STRIDE;
}

static inline bool squares_has(const struct squares *set, int square)
{
    return (set->rows[square / STRIDE] >> square % STRIDE & 1) != 0;
}

/* Runs the statement that follows for each square of a set. `break` does not leave it. */
#define SQUARES_EACH(square, set, row_count)                                                       \
    for (int row_ = 0, (square) = 0; row_ < (row_count); row_++)                                   \
        for (uint32_t bits_ = (set).rows[row_];                                                    \
             bits_ != 0 && ((square) = row_ * STRIDE + __builtin_ctz(bits_), true);                \
             bits_ &= bits_ - 1)

#endif
