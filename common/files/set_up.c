/* The position is taken apart backwards, each time by a stone that could have been played last.
 * Going forwards would not do: it can leave the crossing of two threes to the end, and by then
 * that cell is forbidden. */
#include "common/files/set_up.h"

#include <string.h>

static bool has_line(const struct rules *rules, const char *board, const uint16_t *moves, int count)
{
    for (int i = 0; i < count; i++)
        if (board[moves[i]] != EMPTY && rules_wins(rules, board, moves[i], board[moves[i]], NULL))
            return true;
    return false;
}

/* Takes a stone of the side that moved last off the board, and makes it the last of the moves. */
static bool take_last(const struct rules *rules, char *board, uint16_t *moves, int from, int count,
                      bool is_won)
{
    const enum mark mark = rules_mark_at(count - 1);
    for (int i = count - 1; i >= from; i -= 2) {
        const uint16_t cell = moves[i];
        board[cell] = EMPTY;
        if (rules_check_move(rules, board, cell, mark) == MOVE_LEGAL &&
            !(is_won && has_line(rules, board, moves, count))) {
            moves[i] = moves[count - 1];
            moves[count - 1] = cell;
            return true;
        }
        board[cell] = rules_stone(mark);
    }
    return false;
}

void set_up_order(const struct rules *rules, uint16_t *moves, int from, int count)
{
    char board[CELLS_MAX];
    uint16_t ordered[CELLS_MAX] = {0};
    memset(board, EMPTY, sizeof board);
    for (int i = 0; i < count; i++) {
        if (moves[i] >= rules_cells(rules) || board[moves[i]] != EMPTY)
            return;
        board[moves[i]] = rules_stone(rules_mark_at(i));
        ordered[i] = moves[i];
    }
    const bool is_won = has_line(rules, board, moves, count);
    for (int left = count; left > from; left--)
        if (!take_last(rules, board, ordered, from, left, is_won && left == count))
            return;
    memcpy(moves, ordered, (size_t)count * sizeof *moves);
}
