/* The search plays and takes back millions of moves, so it cannot afford to scan the board after
 * each. Instead every empty cell keeps, for each player, a "code": the four shapes (shapes.h) that
 * a stone there would make. A move changes only the codes of nearby cells on its own four lines.
 *
 * Each line of the board is kept as two words, one for each player, with a bit for each cell. The
 * bits around a cell index a cache of shapes, and a code indexes tables of its worth and its
 * threat. As a code changes, its old share is taken out of the totals and its new share is put in.
 *
 * To undo a move, we go back to the previous ply's totals and restore the old codes from a log. */
#include "server/computer/position.h"

#include <assert.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/rng.h"

/* MARGIN bits of wall come before a line's first cell. */
enum { MARGIN = 8, NEAR = 3, VALUE_MAX = 6000 };

/* Across, down, and the two diagonals. */
static const int steps[DIRECTIONS] = {1, STRIDE, STRIDE + 1, 1 - STRIDE};

static inline int line_of(int square, int direction)
{
    const int row = (int)((unsigned)square / STRIDE), col = (int)((unsigned)square % STRIDE);
    return direction == 0   ? row
           : direction == 1 ? col
           : direction == 2 ? row - col + SIDE_MAX - 1
                            : row + col;
}

static inline int bit_of(int square, int direction)
{
    return MARGIN + (int)(direction == 1 ? (unsigned)square / STRIDE : (unsigned)square % STRIDE);
}

static struct grade grade_of(const struct weights *weights, unsigned code)
{
    int value[ROLES] = {0}, order[ROLES] = {0};
    for (int a = 0; a < DIRECTIONS; a++) {
        if (shape_in(code, a) >= SHAPE_COUNT)
            return (struct grade){0};
        for (int b = 0; b < a; b++) {
            const int pair = pair_index(shape_in(code, a), shape_in(code, b));
            for (enum role role = 0; role < ROLES; role++) {
                value[role] += weights->value.pairs[role][pair];
                order[role] += weights->order.pairs[role][pair];
            }
        }
    }
    return (struct grade){{(int16_t)number_clamp(value[0], INT16_MIN, INT16_MAX),
                           (int16_t)number_clamp(value[1], INT16_MIN, INT16_MAX)},
                          {(int16_t)order[0], (int16_t)order[1]}};
}

void position_init(struct position *position, const struct weights *weights)
{
    struct rng rng = {0};
    position->weights = weights;
    for (int square = 0; square < SQUARES; square++)
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++)
            position->keys[square][mark] = rng_next(&rng);
    for (unsigned code = 0; code < CODE_COUNT; code++) {
        position->grades[code] = grade_of(weights, code);
        position->threat_by_code[code] = (uint8_t)threat_of(code);
        position->may_be_forbidden_by_code[code] = code_may_be_forbidden(code);
    }
}

static int run_through(const uint64_t line[2], int bit, enum mark mark)
{
    const uint64_t gaps = ~line[mark] | line[mark_other(mark)];
    return __builtin_clzll(gaps << (64 - bit)) + 1 + __builtin_ctzll(gaps >> (bit + 1));
}

static enum shape shape_for(const struct position *position, const uint64_t line[2], int bit,
                            enum mark mark)
{
    const uint64_t blocked = line[mark_other(mark)];
    const int k = position->rules.k;
    const enum shape shape =
        shape_of(line[mark] & ~blocked, blocked, bit, k, position->long_line_wins[mark]);
    if (!position->is_renju || mark == MARK_O)
        return shape;
    /* Two ways to finish are two fours, unless they are the ends of one unbroken four. */
    const int run = run_through(line, bit, mark);
    return run > k || (shape == SHAPE_OPEN_FOUR && run < k - 1) ? SHAPE_FORBIDDEN : shape;
}

/* X's shape in the low four bits and O's in the high, inverted so that no result is zero. */
static uint8_t work_out_shapes(const struct position *position, const uint64_t line[2], int bit)
{
    return (uint8_t) ~(shape_for(position, line, bit, MARK_X) |
                       shape_for(position, line, bit, MARK_O) << SHAPE_BITS);
}

static inline unsigned shapes_at(struct position *position, const uint64_t line[2], int bit,
                                 int radius)
{
    if (radius > CACHED_RADIUS_MAX)
        return (uint8_t)~work_out_shapes(position, line, bit);
    const int width = 2 * radius + 1;
    const uint64_t mask = (1U << width) - 1;
    uint8_t *cached = &position->shape_cache[(line[MARK_X] >> (bit - radius) & mask) |
                                             (line[MARK_O] >> (bit - radius) & mask) << width];
    if (*cached == 0)
        *cached = work_out_shapes(position, line, bit);
    return (uint8_t) ~*cached;
}

/* Updates the totals for a cell whose code, for `mark`, changes. */
static inline void recount(const struct position *position, struct totals *totals, enum mark mark,
                           int square, unsigned from, unsigned to)
{
    totals->value[mark] +=
        position->grades[to].value[ROLE_MOVER] - position->grades[from].value[ROLE_MOVER];
    totals->value[mark_other(mark)] +=
        position->grades[to].value[ROLE_WAITER] - position->grades[from].value[ROLE_WAITER];
    const enum threat before = position->threat_by_code[from], after = position->threat_by_code[to];
    if (before == after)
        return;
    totals->threats[mark][before]--;
    totals->threats[mark][after]++;
    totals->fours[mark].rows[(unsigned)square / STRIDE] ^=
        (uint32_t)((before >= THREAT_FOUR) != (after >= THREAT_FOUR)) << (unsigned)square % STRIDE;
}

/* Sets both players' shapes on one line of a cell, and logs the old codes for position_undo. */
static inline void reshape(struct position *position, struct totals *totals, int square,
                           int direction, unsigned shapes)
{
    const struct codes from = position->codes[square];
    const int shift = direction * SHAPE_BITS;
    const unsigned others = ~((unsigned)SHAPE_MASK << shift);
    const struct codes to = {
        {(uint16_t)((from.of[MARK_X] & others) | (shapes & SHAPE_MASK) << shift),
         (uint16_t)((from.of[MARK_O] & others) | shapes >> SHAPE_BITS << shift)}};
    position->log[totals->changes].square = (uint16_t)square;
    position->log[totals->changes++].codes = from;
    position->codes[square] = to;
    recount(position, totals, MARK_X, square, from.of[MARK_X], to.of[MARK_X]);
    recount(position, totals, MARK_O, square, from.of[MARK_O], to.of[MARK_O]);
}

static inline uint64_t empty_within(const uint64_t line[2], int bit, int radius)
{
    const uint64_t up_to = (UINT64_C(2) << (bit + radius)) - 1,
                   below = bit > radius ? (UINT64_C(1) << (bit - radius)) - 1 : 0;
    return up_to & ~below & ~(line[MARK_X] | line[MARK_O]);
}

static void add_near(struct totals *totals, int square)
{
    /* Two cells all round, and three along the lines. */
    static const uint64_t star[2 * NEAR + 1] = {0x49, 0x3e, 0x3e, 0x7f, 0x3e, 0x3e, 0x49};
    for (int i = 0, row = square / STRIDE - NEAR; i <= 2 * NEAR; i++, row++)
        if (row >= 0 && row < SIDE_MAX)
            totals->near.rows[row] |= (uint32_t)(star[i] << square % STRIDE >> NEAR);
}

void position_put(struct position *position, int square, enum mark mover)
{
    const int radius = position->radius;
    struct totals *totals = &position->totals[++position->ply];
    *totals = totals[-1];
    totals->key ^= position->keys[square][mover];
    totals->last = (int16_t)square;
    position->empty.rows[square / STRIDE] ^= 1U << square % STRIDE;
    add_near(totals, square);
    recount(position, totals, MARK_X, square, position->codes[square].of[MARK_X], 0);
    recount(position, totals, MARK_O, square, position->codes[square].of[MARK_O], 0);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t *line = position->lines[direction][line_of(square, direction)];
        const int bit = bit_of(square, direction);
        line[mover] |= UINT64_C(1) << bit;
        const uint64_t stones[2] = {line[MARK_X], line[MARK_O]};
        for (uint64_t left = empty_within(stones, bit, radius); left != 0; left &= left - 1) {
            const int other = __builtin_ctzll(left);
            reshape(position, totals, square + (other - bit) * steps[direction], direction,
                    shapes_at(position, stones, other, radius));
        }
    }
}

void position_play(struct position *position, int square)
{
    position_put(position, square, position_mover(position));
}

void position_undo(struct position *position)
{
    const struct totals *totals = &position->totals[position->ply--];
    const int square = totals->last;
    for (uint32_t i = totals[-1].changes; i < totals->changes; i++)
        position->codes[position->log[i].square] = position->log[i].codes;
    position->empty.rows[square / STRIDE] ^= 1U << square % STRIDE;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        uint64_t *line = position->lines[direction][line_of(square, direction)];
        const uint64_t others = ~(UINT64_C(1) << bit_of(square, direction));
        line[MARK_X] &= others;
        line[MARK_O] &= others;
    }
}

static void clear_board(struct position *position)
{
    const struct rules *rules = &position->rules;
    struct totals *totals = position->totals;
    struct rng by_rules = {(uint64_t)rules->rows << 24 | (uint64_t)rules->cols << 16 |
                           (uint64_t)rules->k << 8 | rules->rule};
    *totals = (struct totals){.key = rng_next(&by_rules), .last = SQUARE_NONE};
    position->ply = 0;
    position->empty = (struct squares){0};
    memset(position->codes, 0, sizeof position->codes);
    memset(position->lines, 0xff, sizeof position->lines);
    for (int cell = 0; cell < rules_cells(rules); cell++)
        squares_add(&position->empty, square_of(rules, cell));
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        SQUARES_EACH (square, position->empty, rules->rows) {
            uint64_t *line = position->lines[direction][line_of(square, direction)];
            line[MARK_X] = line[MARK_O] &= ~(UINT64_C(1) << bit_of(square, direction));
        }
        SQUARES_EACH (square, position->empty, rules->rows) {
            reshape(position, totals, square, direction,
                    shapes_at(position, position->lines[direction][line_of(square, direction)],
                              bit_of(square, direction), position->radius));
            totals->changes = 0;
        }
    }
}

void position_set(struct position *position, const struct rules *rules, const uint16_t *moves,
                  int count)
{
    /* The cached shapes hold only for one k and one rule. */
    if (position->rules.k != 0 &&
        (position->rules.k != rules->k || position->rules.rule != rules->rule) &&
        position->radius <= CACHED_RADIUS_MAX)
        memset(position->shape_cache, 0, (size_t)1 << (2 * (2 * position->radius + 1)));
    assert(rules_are_valid(rules->rows, rules->cols, rules->k));
    assert(count >= 0 && count <= rules_cells(rules));
    position->rules = *rules;
    position->is_renju = rules->rule == RULE_RENJU;
    for (enum mark mark = MARK_X; mark <= MARK_O; mark++)
        position->long_line_wins[mark] = rules_long_line_wins(rules, mark);
    /* Where a long line does not win, the stone just beyond a line of k matters too. */
    position->radius = position->long_line_wins[MARK_X] ? rules->k - 1 : rules->k;
    clear_board(position);

    for (int ply = 0; ply < count; ply++) {
        const int square = square_of(rules, moves[ply]);
        assert(squares_has(&position->empty, square));
        position_play(position, square);
    }
}

enum threat position_strongest(const struct position *position, enum mark mark)
{
    enum threat threat = THREAT_WIN;
    while (threat > THREAT_NONE && position_now(position)->threats[mark][threat] == 0)
        threat--;
    return threat;
}

static int value_of(const struct position *position, const struct totals *totals)
{
    const struct value_weights *weights = &position->weights->value;
    const enum mark mover = position_mover(position), waiter = mark_other(mover);
    int value = totals->value[mover], strongest[ROLES] = {THREAT_NONE, THREAT_NONE};
    for (int threat = THREAT_THREE; threat < THREAT_WIN; threat++) {
        const int own = totals->threats[mover][threat], other = totals->threats[waiter][threat];
        value += weights->threats[ROLE_MOVER][threat][number_min(own, PLENTY)] +
                 weights->threats[ROLE_WAITER][threat][number_min(other, PLENTY)];
        strongest[ROLE_MOVER] = own > 0 ? threat : strongest[ROLE_MOVER];
        strongest[ROLE_WAITER] = other > 0 ? threat : strongest[ROLE_WAITER];
    }
    value += weights->strongest[strongest[ROLE_MOVER]][strongest[ROLE_WAITER]];
    return (int)number_clamp(value / VALUE_FINENESS, -VALUE_MAX, VALUE_MAX);
}

/* In renju, X's forks are worth nothing to it where they are forbidden. */
static int value_in_renju(const struct position *position)
{
    struct totals totals = *position_now(position);
    const struct squares *cells =
        totals.threats[MARK_X][THREAT_TWO_THREES] > 0 ? &totals.near : &totals.fours[MARK_X];
    SQUARES_EACH (square, *cells, position->rules.rows)
        if (position_may_be_forbidden(position, square) && squares_has(&position->empty, square))
            recount(position, &totals, MARK_X, square, position->codes[square].of[MARK_X], 0);
    return value_of(position, &totals);
}

int position_value(const struct position *position)
{
    return position->is_renju ? value_in_renju(position)
                              : value_of(position, position_now(position));
}

int position_find(const struct position *position, enum mark mark, enum threat threat)
{
    SQUARES_EACH (square, position_now(position)->fours[mark], position->rules.rows)
        if (position_threat(position, mark, square) == threat)
            return square;
    return SQUARE_NONE;
}

void position_mark_line(const struct position *position, int square, int direction, enum mark mark,
                        enum shape least, struct squares *set)
{
    const int bit = bit_of(square, direction);
    for (uint64_t left = empty_within(position->lines[direction][line_of(square, direction)], bit,
                                      position->rules.k - 1);
         left != 0; left &= left - 1) {
        const int other = square + (__builtin_ctzll(left) - bit) * steps[direction];
        if (shape_in(position->codes[other].of[mark], direction) >= least)
            squares_add(set, other);
    }
}

int position_run(const struct position *position, int square, int direction, enum mark mark)
{
    return run_through(position->lines[direction][line_of(square, direction)],
                       bit_of(square, direction), mark);
}

void position_board(const struct position *position, char *board)
{
    memset(board, EMPTY, (size_t)rules_cells(&position->rules));
    for (int ply = 1; ply <= position->ply; ply++) {
        const int square = position->totals[ply].last;
        const uint64_t x_stones = position->lines[0][line_of(square, 0)][MARK_X];
        board[square_cell(&position->rules, square)] =
            rules_stone((x_stones >> bit_of(square, 0) & 1) != 0 ? MARK_X : MARK_O);
    }
}
