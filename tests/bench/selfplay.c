#include "tests/bench/selfplay.h"

#include <stdlib.h>

#include "common/base/number.h"
#include "server/computer/choose.h"

enum { OPENING_NODES = 3000, BALANCE = SCORE_UNIT, PLIES_MAX = 110 };

const struct rules selfplay_rules = {GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K, RULE_FREESTYLE};

struct search_result selfplay_think(struct searcher *searcher, const struct played_game *game,
                                    int64_t nodes)
{
    static const _Atomic int64_t never = INT64_MAX;
    searcher->deadline_us = &never;
    searcher->max_nodes = nodes;
    position_set(&searcher->position, &selfplay_rules, game->moves, game->ply);
    return choose_move(searcher, 1);
}

static void scatter(struct rng *rng, struct played_game *game)
{
    const int row = 2 + rng_below(rng, GOMOKU_SIDE - 2), col = 2 + rng_below(rng, GOMOKU_SIDE - 2);
    char board[CELLS_MAX];
    game->opening = 2 + rng_below(rng, 6);
    for (game->ply = 0; game->ply < game->opening;
         game->ply = rules_replay(&selfplay_rules, game->moves, game->ply + 1, board).ply)
        game->moves[game->ply] = (uint16_t)rules_cell(&selfplay_rules, row + rng_below(rng, 7) - 3,
                                                      col + rng_below(rng, 7) - 3);
}

void selfplay_opening(struct searcher *searcher, struct rng *rng, struct played_game *game)
{
    struct search_result result;
    do {
        scatter(rng, game);
        result = selfplay_think(searcher, game, OPENING_NODES);
    } while (abs(result.score) > BALANCE || result.depth == 0);
}

static int likely_move(const struct position *position, struct rng *rng)
{
    struct moves moves;
    int square = SQUARE_NONE, order = 0;
    moves_list(position, false, &moves);
    for (int rank = rng_below(rng, (int)number_min(moves.count, 8)); rank >= 0; rank--)
        square = moves_next(&moves, &order);
    return square;
}

void selfplay_game(struct searcher *searcher, struct rng *rng, int64_t nodes, int slip_odds,
                   struct played_game *game)
{
    selfplay_opening(searcher, rng, game);
    for (game->winner = MARK_NONE; game->winner == MARK_NONE && game->ply < PLIES_MAX;
         game->ply++) {
        const struct search_result result = game->results[game->ply] =
            selfplay_think(searcher, game, nodes);
        const bool slips = abs(result.score) < SCORE_WON && rng_below(rng, slip_odds) == 0;
        game->moves[game->ply] = (uint16_t)square_cell(
            &selfplay_rules, slips ? likely_move(&searcher->position, rng) : result.square);
        if (result.score >= SCORE_WON && result.depth == 0)
            game->winner = rules_mark_at(game->ply);
    }
}
