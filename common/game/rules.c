#include "common/game/rules.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/renju.h"

/* A new rule must not act as an old one by accident, so a switch that leaves it out is an error. */
#pragma GCC diagnostic error "-Wswitch"

static const struct {
    int down, right;
} directions[] = {{0, 1}, {1, 0}, {1, 1}, {1, -1}};

bool rules_are_valid(int64_t rows, int64_t cols, int64_t k)
{
    const int64_t longer = number_max(rows, cols);
    return number_min(rows, cols) >= SIDE_MIN && longer <= SIDE_MAX && k >= SIDE_MIN && k <= longer;
}

int rules_usual_k(int64_t rows, int64_t cols)
{
    return (int)number_min(number_min(rows, cols), GOMOKU_K);
}

bool rules_agree(const struct rules *rules)
{
    return rules->rule != RULE_RENJU || rules->k == GOMOKU_K;
}

enum legality rules_check_move(const struct rules *rules, const char *board, int cell,
                               enum mark mark)
{
    if (cell < 0 || cell >= rules_cells(rules))
        return MOVE_OFF_BOARD;
    if (board[cell] != EMPTY)
        return MOVE_OCCUPIED;
    switch (rules->rule) {
    case RULE_RENJU:
        return mark == MARK_X ? renju_check(rules, board, cell) : MOVE_LEGAL;
    case RULE_FREESTYLE:
    case RULE_EXACT:
    case RULE_COUNT:
        break;
    }
    return MOVE_LEGAL;
}

bool rules_is_full(const struct rules *rules, const char *board, int ply)
{
    if (rules->rule != RULE_RENJU)
        return ply == rules_cells(rules);
    for (int cell = 0; cell < rules_cells(rules); cell++)
        if (rules_check_move(rules, board, cell, rules_mark_at(ply)) == MOVE_LEGAL)
            return false;
    return true;
}

bool rules_long_line_wins(const struct rules *rules, enum mark mark)
{
    switch (rules->rule) {
    case RULE_FREESTYLE:
        return true;
    case RULE_RENJU:
        return mark == MARK_O;
    case RULE_EXACT:
    case RULE_COUNT:
        break;
    }
    return false;
}

/* How many of `stone` follow the given place, one way. */
static int run_from(const struct rules *rules, const char *board, int row, int col, char stone,
                    int down, int right)
{
    for (int length = 0;; length++) {
        row += down;
        col += right;
        const int cell = rules_cell(rules, row, col);
        if (cell == CELL_NONE || board[cell] != stone)
            return length;
    }
}

bool rules_wins(const struct rules *rules, const char *board, int cell, char stone,
                struct line *line)
{
    const int row = rules_row(rules, cell);
    const int col = rules_col(rules, cell);
    const enum mark mark = stone == 'X' ? MARK_X : MARK_O;
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        const int down = directions[i].down;
        const int right = directions[i].right;
        const int behind = run_from(rules, board, row, col, stone, -down, -right);
        const int length = behind + 1 + run_from(rules, board, row, col, stone, down, right);
        if (length < rules->k || (length > rules->k && !rules_long_line_wins(rules, mark)))
            continue;
        if (line != NULL) {
            line->length = (uint8_t)length;
            for (int n = 0; n < length; n++)
                line->cells[n] = (uint16_t)(cell + (n - behind) * (down * rules->cols + right));
        }
        return true;
    }
    return false;
}

enum reason rules_play(const struct rules *rules, char *board, int cell, int ply)
{
    board[cell] = rules_stone(rules_mark_at(ply));
    if (rules_wins(rules, board, cell, board[cell], NULL))
        return REASON_LINE;
    return rules_is_full(rules, board, ply + 1) ? REASON_FULL : REASON_NONE;
}

struct replayed rules_replay(const struct rules *rules, const uint16_t *moves, int count,
                             char *board)
{
    struct replayed done = {0, REASON_NONE, MOVE_LEGAL};
    memset(board, EMPTY, (size_t)rules_cells(rules));
    while (done.ply < count && done.ending == REASON_NONE) {
        const int cell = moves[done.ply];
        done.fault = rules_check_move(rules, board, cell, rules_mark_at(done.ply));
        if (done.fault != MOVE_LEGAL)
            break;
        done.ending = rules_play(rules, board, cell, done.ply++);
    }
    return done;
}

bool line_has(const struct line *line, int cell)
{
    for (int i = 0; i < line->length; i++)
        if (line->cells[i] == cell)
            return true;
    return false;
}
