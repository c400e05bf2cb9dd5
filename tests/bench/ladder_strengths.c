/* How the ten strengths compare, how varied they are, and what a move of theirs costs. */
#include <stdio.h>
#include <time.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "tests/bench/ladder.h"

void ladder_steps(struct searcher *searcher)
{
    for (int strength = STRENGTH_EASY; strength <= STRENGTH_MAX; strength++) {
        printf("15x15, %2d against %d: ", strength, strength - 1);
        const struct tally tally = match_play(searcher, &selfplay_rules, strength, strength - 1,
                                              MATCH_GAMES, MATCH_THINK_US);
        tally_print(&tally, "\n");
    }
}

void ladder_small(struct searcher *searcher)
{
    enum { HARD_US = 2000 };
    static const struct rules boards[] = {{3, 3, 3, RULE_FREESTYLE}, {4, 4, 4, RULE_FREESTYLE},
                                          {5, 5, 4, RULE_FREESTYLE}, {6, 6, 4, RULE_FREESTYLE},
                                          {7, 7, 5, RULE_FREESTYLE}, {9, 9, 5, RULE_FREESTYLE}};
    for (const struct rules *rules = boards; rules < boards + COUNT_OF(boards); rules++) {
        for (int strength = STRENGTH_EASY; strength <= STRENGTH_MAX; strength++) {
            printf("%dx%d, k %d, %2d against %d: ", rules->rows, rules->cols, rules->k, strength,
                   strength - 1);
            const struct tally below =
                match_play(searcher, rules, strength, strength - 1, MATCH_GAMES, HARD_US);
            tally_print(&below, "; ");
            const struct tally hard =
                match_play(searcher, rules, strength, STRENGTH_MAX, MATCH_GAMES, HARD_US);
            printf("lost %d of %d to 10\n", hard.losses, hard.games);
        }
    }
}

void ladder_casual(struct searcher *searcher)
{
    for (int strength = STRENGTH_EASY; strength <= STRENGTH_MAX; strength++) {
        printf("15x15, a casual player against %2d: ", strength);
        const struct tally tally = match_play(searcher, &selfplay_rules, PLAYER_CASUAL, strength,
                                              MATCH_GAMES, MATCH_THINK_US);
        tally_print(&tally, "\n");
    }
}

/* Whether X wins by playing its moves of an earlier game again, for as long as they are free. */
static bool wins_again(struct searcher *searcher, const struct question *won, int strength,
                       uint64_t seed)
{
    struct question game = {.rules = won->rules, .rng = {seed}};
    enum mark winner = MARK_NONE;
    for (bool over = false; !over && game.ply < won->ply;) {
        const int cell = rules_mark_at(game.ply) == MARK_X
                             ? won->moves[game.ply]
                             : match_move(searcher, &game, strength, MATCH_THINK_US);
        for (int ply = 0; ply < game.ply; ply++)
            if (game.moves[ply] == cell)
                return false;
        over = match_add(&game, cell, &winner);
    }
    return winner == MARK_X;
}

void ladder_repeats(struct searcher *searcher)
{
    enum { LINES = 40, TRIES = 10 };
    struct rng seeds = {1};
    for (int strength = STRENGTH_USUAL; strength < STRENGTH_MAX; strength++) {
        int wins = 0;
        for (int lines = 0; lines < LINES;) {
            struct question game = {.rules = selfplay_rules, .rng = {rng_next(&seeds)}};
            if (match_finish(searcher, &game, (int[]){STRENGTH_MAX - 1, strength}, 0) != MARK_X)
                continue;
            lines++;
            for (int i = 0; i < TRIES; i++)
                wins += wins_again(searcher, &game, strength, rng_next(&seeds));
        }
        printf("a line that beat %d wins again %d times in %d\n", strength, wins, LINES * TRIES);
    }
}

/* The most processor time, in milliseconds, for one move of a game of a strength against itself. */
static double dearest_move(struct searcher *searcher, const struct rules *rules, int strength)
{
    struct question game = {.rules = *rules, .rng = {(uint64_t)strength}};
    enum mark winner = MARK_NONE;
    clock_t most = 0;
    for (bool over = false; !over;) {
        const clock_t began = clock();
        const int cell = match_move(searcher, &game, strength, 0);
        most = number_max(most, clock() - began);
        over = match_add(&game, cell, &winner);
    }
    return 1000.0 * (double)most / CLOCKS_PER_SEC;
}

/* The strongest that holds back does the most work, and the largest board makes work dearest. */
void ladder_cost(struct searcher *searcher)
{
    for (int k = SIDE_MIN; k <= SIDE_MAX; k++) {
        printf("25x25, k %2d, the dearest move of strength 9:", k);
        for (enum rule rule = RULE_FREESTYLE; rule < RULE_COUNT; rule++) {
            const struct rules rules = {SIDE_MAX, SIDE_MAX, (uint8_t)k, rule};
            if (rules_agree(&rules))
                printf(" %s %.1f ms", rule_names[rule],
                       dearest_move(searcher, &rules, STRENGTH_MAX - 1));
        }
        printf("\n");
    }
}
