/* The rules of the Renju International Federation. A stone that makes exactly five wins, whatever
 * else it makes. Any other stone of X's must not make six or more in a row, two fours, or two
 * threes.
 *
 *   - A four is four stones that one more turns into exactly five. Two can lie in one line, as in
 *     X.XXX.X, but the open four .XXXX. is a single four, although it has two ways to finish.
 *   - A three is three stones that one more turns into an open four. That further stone must itself
 *     be allowed, and must not make five. So the question comes up again for it, and may again for
 *     the stones after that.
 *
 * Only a stone at either end of the unbroken row through the new one can do any of this, so those
 * two cells are all that is ever tried on a line. */
#include "common/game/renju.h"

#include <string.h>

enum { FIVE = 5, WAYS = 4, WALL = '#', WIDTH = SIDE_MAX + 2, POINT_NONE = -1 };

/* A copy of the board, on which stones can be tried and taken away again. A wall runs round it, so
 * that a step along a line is one addition, and needs no check for the edge. */
struct trial {
    char points[WIDTH * WIDTH];
};

/* Across, down, and the two diagonals. */
static const int steps[WAYS] = {1, WIDTH, WIDTH + 1, WIDTH - 1};

/* The unbroken row of X's through a point, counting that point as one of them. */
struct row {
    int length;
    int ends[2]; /* the point just beyond each end if it is empty, else POINT_NONE */
};

static struct row row_through(const struct trial *trial, int point, int step)
{
    struct row row = {.length = 1};
    for (int end = 0; end < 2; end++, step = -step) {
        int beyond = point + step;
        for (; trial->points[beyond] == 'X'; beyond += step)
            row.length++;
        row.ends[end] = trial->points[beyond] == EMPTY ? beyond : POINT_NONE;
    }
    return row;
}

/* How many of the row's two ends would make it exactly five. */
static int ways_to_finish(const struct trial *trial, struct row row, int step)
{
    int count = 0;
    for (int end = 0; end < 2; end++)
        count +=
            row.ends[end] != POINT_NONE && row_through(trial, row.ends[end], step).length == FIVE;
    return count;
}

static int count_fours(const struct trial *trial, struct row row, int step)
{
    const int finishes = ways_to_finish(trial, row, step);
    return finishes == 2 && row.length == FIVE - 1 ? 1 : finishes;
}

static bool makes_open_four(struct trial *trial, int point, int step)
{
    if (point == POINT_NONE)
        return false;
    const struct row row = row_through(trial, point, step);
    trial->points[point] = 'X';
    const bool open = row.length == FIVE - 1 && ways_to_finish(trial, row, step) == 2;
    trial->points[point] = EMPTY;
    return open;
}

static bool makes_five(const struct trial *trial, int point)
{
    for (int i = 0; i < WAYS; i++)
        if (row_through(trial, point, steps[i]).length == FIVE)
            return true;
    return false;
}

static enum legality check(struct trial *trial, int point);

/* `points` are those that would make an open four of a row, with POINT_NONE for one that would not.
 */
static bool is_real_three(struct trial *trial, const int points[2])
{
    for (int end = 0; end < 2; end++)
        if (points[end] != POINT_NONE && !makes_five(trial, points[end]) &&
            check(trial, points[end]) == MOVE_LEGAL)
            return true;
    return false;
}

/* Finding out whether a three is real is the slow part, so it is done only while two may be. */
static bool has_two_threes(struct trial *trial, const struct row rows[WAYS])
{
    int growth[WAYS][2], seeming = 0, real = 0;
    for (int i = 0; i < WAYS; i++) {
        for (int end = 0; end < 2; end++)
            growth[seeming][end] = makes_open_four(trial, rows[i].ends[end], steps[i])
                                       ? rows[i].ends[end]
                                       : POINT_NONE;
        seeming += growth[seeming][0] != POINT_NONE || growth[seeming][1] != POINT_NONE;
    }
    while (real < 2 && real + seeming >= 2)
        real += is_real_three(trial, growth[--seeming]);
    return real >= 2;
}

static enum legality check(struct trial *trial, int point)
{
    struct row rows[WAYS];
    bool is_too_long = false;
    for (int i = 0; i < WAYS; i++) {
        rows[i] = row_through(trial, point, steps[i]);
        if (rows[i].length == FIVE)
            return MOVE_LEGAL;
        is_too_long = is_too_long || rows[i].length > FIVE;
    }
    if (is_too_long)
        return MOVE_OVERLINE;

    enum legality legality = MOVE_LEGAL;
    int fours = 0;
    trial->points[point] = 'X';
    for (int i = 0; i < WAYS; i++)
        fours += count_fours(trial, rows[i], steps[i]);
    if (fours >= 2)
        legality = MOVE_TWO_FOURS;
    else if (has_two_threes(trial, rows))
        legality = MOVE_TWO_THREES;
    trial->points[point] = EMPTY;
    return legality;
}

static int point_of(const struct rules *rules, int cell)
{
    return rules_row(rules, cell) * WIDTH + rules_col(rules, cell);
}

static void begin_trial(struct trial *trial, const struct rules *rules, const char *board)
{
    memset(trial->points, WALL, sizeof trial->points);
    for (int first = 0; first < rules_cells(rules); first += rules->cols)
        memcpy(trial->points + point_of(rules, first), board + first, rules->cols);
}

enum legality renju_check(const struct rules *rules, const char *board, int cell)
{
    struct trial trial;
    begin_trial(&trial, rules, board);
    return check(&trial, point_of(rules, cell));
}

int renju_forbidden_cells(const struct rules *rules, const char *board, uint16_t cells[CELLS_MAX])
{
    struct trial trial;
    int count = 0;
    begin_trial(&trial, rules, board);
    for (int cell = 0; cell < rules_cells(rules); cell++)
        if (board[cell] == EMPTY && check(&trial, point_of(rules, cell)) != MOVE_LEGAL)
            cells[count++] = (uint16_t)cell;
    return count;
}
