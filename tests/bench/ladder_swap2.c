/* Whether the computer's swap2 openings are even and varied, and whether it takes the better side.
 */
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "common/base/number.h"
#include "common/game/swap2.h"
#include "tests/bench/ladder.h"

enum { OPENINGS = 100, PLAY_ON_US = 5000 };

static const int both_hard[2] = {STRENGTH_MAX, STRENGTH_MAX};

/* Raises `most` to the processor time that the answer took, if that is more. */
static struct answer ask(struct searcher *searcher, struct question *game, enum question_kind kind,
                         clock_t *most)
{
    const clock_t began = clock();
    game->kind = kind;
    const struct answer answer = match_ask(searcher, game, 0);
    game->rng = answer.rng;
    *most = number_max(*most, clock() - began);
    return answer;
}

static void own_openings(struct searcher *searcher, const struct rules *rules)
{
    uint16_t seen[OPENINGS][SWAP2_FIRST_STONES];
    struct tally for_x = {0}, for_chooser = {0};
    int different = 0;
    clock_t most = 0;
    for (uint64_t seed = 0; seed < OPENINGS; seed++) {
        struct question game = {.rules = *rules, .rng = {seed}};
        for (; game.ply < SWAP2_FIRST_STONES; game.ply++)
            game.moves[game.ply] = ask(searcher, &game, QUESTION_OPENING, &most).cell;
        int same = 0;
        memcpy(seen[different], game.moves, sizeof seen[0]);
        while (memcmp(seen[same], game.moves, sizeof seen[0]) != 0)
            same++;
        different += same == different;
        const enum mark taken = ask(searcher, &game, QUESTION_CHOICE, &most).take;
        const enum mark winner = match_finish(searcher, &game, both_hard, PLAY_ON_US);
        tally_add(&for_x, match_points(winner, MARK_X));
        tally_add(&for_chooser, match_points(winner, taken));
    }
    printf("%s, its own openings: %d different in %d, %.0f ms at most; X scores ",
           rule_names[rules->rule], different, OPENINGS, 1000.0 * (double)most / CLOCKS_PER_SEC);
    tally_print(&for_x, ", the side that it would take ");
    tally_print(&for_chooser, "\n");
}

/* The openings are three stones at random within three cells of the centre. */
static void careless_openings(struct searcher *searcher, const struct rules *rules)
{
    struct tally for_x = {0}, for_chooser = {0};
    clock_t most = 0;
    for (uint64_t seed = 0; seed < OPENINGS; seed++) {
        struct question game = {.rules = *rules, .rng = {seed}};
        char board[CELLS_MAX];
        while (game.ply < SWAP2_FIRST_STONES) {
            const int row = 5 + rng_below(&game.rng, 7), col = 5 + rng_below(&game.rng, 7);
            game.moves[game.ply] = (uint16_t)rules_cell(rules, row, col);
            game.ply = (uint16_t)rules_replay(rules, game.moves, game.ply + 1, board).ply;
        }
        const enum mark taken = ask(searcher, &game, QUESTION_CHOICE, &most).take;
        const enum mark winner = match_finish(searcher, &game, both_hard, PLAY_ON_US);
        tally_add(&for_x, match_points(winner, MARK_X));
        tally_add(&for_chooser, match_points(winner, taken));
    }
    printf("%s, careless openings: X scores ", rule_names[rules->rule]);
    tally_print(&for_x, ", the side that it takes ");
    tally_print(&for_chooser, "\n");
}

void ladder_swap2(struct searcher *searcher)
{
    for (enum rule rule = RULE_FREESTYLE; rule < RULE_COUNT; rule++)
        own_openings(searcher, &(struct rules){GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K, rule});
    careless_openings(searcher, &selfplay_rules);
}
