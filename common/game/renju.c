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

#include "common/game/lines.h"

enum { FIVE = 5 };

/* A copy of the board, on which stones can be tried and taken away again. */
struct trial {
    const struct rules *rules;
    char board[CELLS_MAX];
};

/* The unbroken row of X's through a cell, counting that cell as one of them. */
struct row {
    int length;
    int ends[2]; /* the cell just beyond each end if it is empty, else CELL_NONE */
};

static struct row row_through(const struct trial *trial, int cell, struct way way)
{
    const struct place place = rules_place(trial->rules, cell);
    struct row row = {.length = 1};
    for (int end = 0; end < 2; end++, way = way_back(way)) {
        const int run = way_run(trial->rules, trial->board, place, way, 'X');
        const int beyond = way_step(trial->rules, cell, way, run + 1);
        row.length += run;
        row.ends[end] = beyond != CELL_NONE && trial->board[beyond] == EMPTY ? beyond : CELL_NONE;
    }
    return row;
}

/* How many of the row's two ends would make it exactly five. */
static int ways_to_finish(const struct trial *trial, struct row row, struct way way)
{
    int count = 0;
    for (int end = 0; end < 2; end++)
        count +=
            row.ends[end] != CELL_NONE && row_through(trial, row.ends[end], way).length == FIVE;
    return count;
}

static int count_fours(const struct trial *trial, struct row row, struct way way)
{
    const int finishes = ways_to_finish(trial, row, way);
    return finishes == 2 && row.length == FIVE - 1 ? 1 : finishes;
}

static bool makes_open_four(struct trial *trial, int cell, struct way way)
{
    if (cell == CELL_NONE)
        return false;
    const struct row row = row_through(trial, cell, way);
    trial->board[cell] = 'X';
    const bool open = row.length == FIVE - 1 && ways_to_finish(trial, row, way) == 2;
    trial->board[cell] = EMPTY;
    return open;
}

static bool makes_five(const struct trial *trial, int cell)
{
    for (int i = 0; i < WAYS; i++)
        if (row_through(trial, cell, way_at(i)).length == FIVE)
            return true;
    return false;
}

static enum legality check(struct trial *trial, int cell);

/* `cells` are those that would make an open four of a row, with CELL_NONE for one that would not.
 */
static bool is_real_three(struct trial *trial, const int cells[2])
{
    for (int end = 0; end < 2; end++)
        if (cells[end] != CELL_NONE && !makes_five(trial, cells[end]) &&
            check(trial, cells[end]) == MOVE_LEGAL)
            return true;
    return false;
}

/* Finding out whether a three is real is the slow part, so it is done only while two may be. */
static bool has_two_threes(struct trial *trial, const struct row rows[WAYS])
{
    int growth[WAYS][2], seeming = 0, real = 0;
    for (int i = 0; i < WAYS; i++) {
        for (int end = 0; end < 2; end++)
            growth[seeming][end] = makes_open_four(trial, rows[i].ends[end], way_at(i))
                                       ? rows[i].ends[end]
                                       : CELL_NONE;
        seeming += growth[seeming][0] != CELL_NONE || growth[seeming][1] != CELL_NONE;
    }
    while (real < 2 && real + seeming >= 2)
        real += is_real_three(trial, growth[--seeming]);
    return real >= 2;
}

static enum legality check(struct trial *trial, int cell)
{
    struct row rows[WAYS];
    bool is_too_long = false;
    for (int i = 0; i < WAYS; i++) {
        rows[i] = row_through(trial, cell, way_at(i));
        if (rows[i].length == FIVE)
            return MOVE_LEGAL;
        is_too_long = is_too_long || rows[i].length > FIVE;
    }
    if (is_too_long)
        return MOVE_OVERLINE;

    enum legality legality = MOVE_LEGAL;
    int fours = 0;
    trial->board[cell] = 'X';
    for (int i = 0; i < WAYS; i++)
        fours += count_fours(trial, rows[i], way_at(i));
    if (fours >= 2)
        legality = MOVE_TWO_FOURS;
    else if (has_two_threes(trial, rows))
        legality = MOVE_TWO_THREES;
    trial->board[cell] = EMPTY;
    return legality;
}

static void begin_trial(struct trial *trial, const struct rules *rules, const char *board)
{
    trial->rules = rules;
    memcpy(trial->board, board, (size_t)rules_cells(rules));
}

enum legality renju_check(const struct rules *rules, const char *board, int cell)
{
    struct trial trial;
    begin_trial(&trial, rules, board);
    return check(&trial, cell);
}

int renju_forbidden_cells(const struct rules *rules, const char *board, uint16_t cells[CELLS_MAX])
{
    struct trial trial;
    int count = 0;
    begin_trial(&trial, rules, board);
    for (int cell = 0; cell < rules_cells(rules); cell++)
        if (board[cell] == EMPTY && check(&trial, cell) != MOVE_LEGAL)
            cells[count++] = (uint16_t)cell;
    return count;
}
