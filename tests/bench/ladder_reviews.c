/* Whether a review finds where a game was lost, and whether its advice is good. */
#include <stdio.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "tests/bench/ladder.h"

enum { PLAY_ON_US = 5000 };

struct findings {
    int named, moments;
    int64_t slowest_us;
    struct tally played[SLIP_COUNT + 1], better[SLIP_COUNT + 1]; /* by kind, and then all */
};

/* What the player of the moment scores with this move instead, if `hard` then plays both sides. */
static double play_on(struct searcher *searcher, struct question game, const struct moment *moment,
                      struct place place)
{
    enum mark winner = MARK_NONE;
    game.ply = (uint16_t)(moment->ply - 1);
    if (!match_add(&game, rules_cell(&game.rules, place.row, place.col), &winner))
        winner = match_finish(searcher, &game, (int[]){STRENGTH_MAX, STRENGTH_MAX}, PLAY_ON_US);
    return match_points(winner, rules_mark_at(moment->ply - 1));
}

static void check_review(struct searcher *searcher, struct question *game, enum mark loser,
                         struct findings *findings)
{
    game->kind = QUESTION_REVIEW;
    game->level = LEVEL_HARD;
    game->think_ms = MATCH_REVIEW_MS;
    game->winner = mark_other(loser);
    const int64_t began_us = clock_us();
    const struct review review = match_ask(searcher, game, MATCH_REVIEW_MS * INT64_C(1000)).review;
    findings->slowest_us = number_max(findings->slowest_us, clock_us() - began_us);
    findings->moments += review.moment_count;
    bool named = false;
    for (const struct moment *moment = review.moments;
         moment < review.moments + review.moment_count; moment++) {
        if (rules_mark_at(moment->ply - 1) != loser)
            continue;
        const double played = play_on(searcher, *game, moment, moment->played),
                     better = play_on(searcher, *game, moment, moment->better);
        tally_add(&findings->played[moment->slip], played);
        tally_add(&findings->better[moment->slip], better);
        tally_add(&findings->played[SLIP_COUNT], played);
        tally_add(&findings->better[SLIP_COUNT], better);
        named = named || moment->better.row != moment->played.row ||
                moment->better.col != moment->played.col;
    }
    findings->named += named;
}

void ladder_reviews(struct searcher *searcher)
{
    struct findings findings = {0};
    struct rng rng = {1};
    for (int games = 0; games < MATCH_GAMES;) {
        struct question game = {.rules = selfplay_rules, .rng = {rng_next(&rng)}};
        int players[2];
        for (enum mark mark = MARK_X; mark <= MARK_O; mark++)
            players[mark] = STRENGTH_EASY + rng_below(&rng, STRENGTH_MAX);
        const enum mark winner = match_finish(searcher, &game, players, MATCH_THINK_US);
        if (winner == MARK_NONE)
            continue;
        check_review(searcher, &game, mark_other(winner), &findings);
        games++;
    }
    printf("a move of the loser's is named in %d of %d games; %.1f moments a game; the slowest "
           "review took %.2f s\n",
           findings.named, MATCH_GAMES, (double)findings.moments / MATCH_GAMES,
           (double)findings.slowest_us / 1e6);
    for (int kind = 0; kind <= SLIP_COUNT; kind++) {
        if (findings.played[kind].games == 0)
            continue;
        printf("%-12s %3d of the loser's: ", kind < SLIP_COUNT ? slip_names[kind] : "all",
               findings.played[kind].games);
        tally_print(&findings.played[kind], " from the move played, ");
        tally_print(&findings.better[kind], " from the better one\n");
    }
}
