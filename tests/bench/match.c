#include "tests/bench/match.h"

#include <math.h>
#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/fatal.h"

void tally_add(struct tally *tally, double points)
{
    tally->games++;
    tally->losses += points == 0;
    tally->sum += points;
    tally->squares += points * points;
}

void tally_print(const struct tally *tally, const char *after)
{
    const double games = tally->games, mean = tally->sum / games;
    const double margin = mean == 0 || mean == 1
                              ? 3 / games
                              : 1.96 * sqrt((tally->squares / games - mean * mean) / games);
    printf("%5.1f%% +- %.1f%s", 100 * mean, 100 * margin, after);
    (void)fflush(stdout);
}

struct answer match_ask(struct searcher *searcher, const struct question *question,
                        int64_t think_us)
{
    const _Atomic int64_t deadline_us = clock_us() + think_us;
    struct answer answer;
    searcher->max_nodes = INT64_MAX;
    computer_answer(searcher, question, &deadline_us, &answer);
    return answer;
}

/* How much a cell appeals to the casual player, for the sake of one side's stones. */
static int appeal(const struct position *position, enum mark mark, int square)
{
    static const int by_shape[SHAPE_MASK + 1] = {0, 1, 2, 4, 10, 12, 14, 12, 14, 50, 60, 40};
    static const int by_threat[THREAT_COUNT] = {[THREAT_TWO_THREES] = 1000,
                                                [THREAT_FOUR_THREE] = 3000,
                                                [THREAT_DOUBLE] = 10000,
                                                [THREAT_WIN] = 100000};
    int sum = by_threat[position_threat(position, mark, square)];
    for (int direction = 0; direction < DIRECTIONS; direction++)
        sum += by_shape[shape_in(position->codes[square].of[mark], direction)];
    return sum;
}

/* A person who sees every three, four and fork of both sides, and never looks ahead. */
static int casual_person(struct position *position, struct question *game)
{
    const enum mark mover = rules_mark_at(game->ply);
    int best = SQUARE_NONE, most = -1;
    position_set(position, &game->rules, game->moves, game->ply);
    if (game->ply == 0)
        return rules_cell(&game->rules, game->rules.rows / 2 + 1, game->rules.cols / 2 + 1);
    SQUARES_EACH (square, position->empty, game->rules.rows) {
        const int seen = (3 * appeal(position, mover, square) +
                          2 * appeal(position, mark_other(mover), square)) *
                         (100 + rng_below(&game->rng, 40));
        best = seen > most ? square : best;
        most = seen > most ? seen : most;
    }
    return square_cell(&game->rules, best);
}

int match_move(struct searcher *searcher, struct question *game, int player, int64_t think_us)
{
    if (player == PLAYER_CASUAL)
        return casual_person(&searcher->position, game);
    game->kind = QUESTION_MOVE;
    game->level = strength_level(player);
    game->strength = (uint8_t)player;
    const struct answer answer = match_ask(searcher, game, think_us);
    game->rng = answer.rng;
    return answer.cell;
}

bool match_add(struct question *game, int cell, enum mark *winner)
{
    const enum mark mover = rules_mark_at(game->ply);
    char board[CELLS_MAX];
    game->moves[game->ply++] = (uint16_t)cell;
    if (rules_replay(&game->rules, game->moves, game->ply, board).ply != game->ply)
        fatal("move %d is not legal", game->ply);
    *winner = rules_wins(&game->rules, board, cell, board[cell], NULL) ? mover : MARK_NONE;
    return *winner != MARK_NONE || rules_is_full(&game->rules, board, game->ply);
}

enum mark match_finish(struct searcher *searcher, struct question *game, const int players[2],
                       int64_t think_us)
{
    enum mark winner = MARK_NONE;
    while (!match_add(game, match_move(searcher, game, players[rules_mark_at(game->ply)], think_us),
                      &winner))
        continue;
    return winner;
}

struct tally match_play(struct searcher *searcher, const struct rules *rules, int player,
                        int opponent, int games, int64_t think_us)
{
    struct tally tally = {0};
    for (int i = 0; i < games; i++) {
        const enum mark mark = rules_mark_at(i);
        const int players[2] = {mark == MARK_X ? player : opponent,
                                mark == MARK_X ? opponent : player};
        struct question game = {.rules = *rules, .rng = {(uint64_t)i}};
        tally_add(&tally, match_points(match_finish(searcher, &game, players, think_us), mark));
    }
    return tally;
}
