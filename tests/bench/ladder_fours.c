/* Whether `hard` finds the wins by continuous fours that a search with only the rules finds. */
#include <stdio.h>
#include <stdlib.h>

#include "common/base/clock.h"
#include "tests/bench/ladder.h"

enum { FOURS_POSITIONS = 1000, FOURS_US = 100000, FOURS_MOVES = 10, LABEL_NODES = 20000 };

/* How many cells on the lines through `near` would win for the stone; the last is in `found`. */
static int winning_cells(const char *board, int near, char stone, int *found)
{
    const struct rules *rules = &selfplay_rules;
    int count = 0;
    for (int cell = 0; cell < rules_cells(rules); cell++) {
        const int rows = abs(cell / GOMOKU_SIDE - near / GOMOKU_SIDE),
                  cols = abs(cell % GOMOKU_SIDE - near % GOMOKU_SIDE);
        if (rows >= GOMOKU_K || cols >= GOMOKU_K || (rows != 0 && cols != 0 && rows != cols))
            continue;
        if (board[cell] != EMPTY || !rules_wins(rules, board, cell, stone, NULL))
            continue;
        *found = cell;
        count++;
    }
    return count;
}

/* Whether `own` wins within so many moves, each but the last a four. It knows only the rules. */
static bool wins_by_fours(char *board, char own, char other, int their_last, int moves, int *nodes)
{
    int block = CELL_NONE, reply = CELL_NONE;
    const int threats = winning_cells(board, their_last, other, &block);
    bool wins = false;
    if (moves < 2 || threats > 1 || --*nodes < 0)
        return false;
    for (int cell = 0; cell < rules_cells(&selfplay_rules) && !wins; cell++) {
        if (board[cell] != EMPTY || (threats == 1 && cell != block))
            continue;
        board[cell] = own;
        const int fours = winning_cells(board, cell, own, &reply);
        const int answer = reply;
        if (fours == 1)
            board[answer] = other;
        wins =
            fours > 1 || (fours == 1 && wins_by_fours(board, own, other, answer, moves - 1, nodes));
        if (fours == 1)
            board[answer] = EMPTY;
        board[cell] = EMPTY;
    }
    return wins;
}

/* The length of the shortest win by fours, or 0. */
static int label(const struct question *question)
{
    char board[CELLS_MAX];
    int nodes = LABEL_NODES;
    rules_replay(&question->rules, question->moves, question->ply, board);
    for (int moves = 2; moves <= FOURS_MOVES; moves++)
        if (wins_by_fours(board, rules_stone(rules_mark_at(question->ply)),
                          rules_stone(rules_mark_at(question->ply + 1)),
                          question->moves[question->ply - 1], moves, &nodes))
            return moves;
    return 0;
}

void ladder_fours(struct searcher *searcher)
{
    struct rng rng = {1};
    int positions = 0, found = 0, long_ones = 0;
    int64_t slowest_us = 0;
    while (positions < FOURS_POSITIONS) {
        struct played_game game;
        struct question question = {.kind = QUESTION_HINT,
                                    .level = LEVEL_HARD,
                                    .rules = selfplay_rules,
                                    .think_ms = FOURS_US / 1000};
        selfplay_game(searcher, &rng, 1000, 5, &game);
        for (; question.ply < game.ply; question.ply++) {
            const int moves =
                question.ply >= game.opening && question.ply + 4 > game.ply ? label(&question) : 0;
            if (moves > 2) {
                const int64_t began = clock_us();
                const struct hint hint = match_ask(searcher, &question, FOURS_US).hint;
                const int64_t took = clock_us() - began;
                found += hint.proof == PROOF_WIN && hint.win_in <= moves && took <= FOURS_US;
                slowest_us = took > slowest_us ? took : slowest_us;
                long_ones += moves >= 7;
                positions++;
            }
            question.moves[question.ply] = game.moves[question.ply];
        }
    }
    printf("wins by 3 to %d moves of fours: %d of %d found (%d of them 7 or longer), the slowest "
           "in %.1f ms\n",
           FOURS_MOVES, found, positions, long_ones, (double)slowest_us / 1000);
}
