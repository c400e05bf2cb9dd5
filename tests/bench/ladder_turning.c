/* Whether a review's turning point is the real one, and a retry from it worth playing. Every search
 * here is limited by nodes, so the figures do not depend on the machine or on its load. */
#include <stdio.h>
#include <time.h>

#include "common/base/number.h"
#include "tests/bench/ladder.h"

enum { MOVE_NODES = 6000, LONG_HINT_MS = 2 * THINK_MS_DEFAULT };

struct findings {
    int games, turning_points, saveable, last_moves_saveable;
    int declines, declines_saveable, unexplained;
    int suggestions, refuted, refuted_by_long_hint, unproven_hints;
    clock_t slowest_review, in_reviews, in_unproven_hints;
    struct tally played, better;
};

static struct answer ask_hard(struct searcher *searcher, struct question *game,
                              enum question_kind kind, int32_t think_ms)
{
    static const _Atomic int64_t never = INT64_MAX;
    struct answer answer;
    game->kind = kind;
    game->level = LEVEL_HARD;
    game->strength = STRENGTH_MAX;
    game->think_ms = think_ms;
    searcher->max_nodes = kind == QUESTION_MOVE ? MOVE_NODES : INT64_MAX;
    computer_answer(searcher, game, &never, &answer);
    game->rng = answer.rng;
    return answer;
}

/* A lost game of the casual player's, who has each mark and meets strengths 3 to 9 in turn. */
static struct question lost_game(struct searcher *searcher, int number)
{
    const enum mark casual = rules_mark_at(number);
    int players[2] = {PLAYER_CASUAL, PLAYER_CASUAL};
    players[mark_other(casual)] = STRENGTH_USUAL + number % (STRENGTH_MAX - STRENGTH_USUAL);
    for (struct rng seeds = {(uint64_t)number};;) {
        struct question game = {.rules = selfplay_rules, .rng = {rng_next(&seeds)}};
        game.winner = match_finish(searcher, &game, players, 0);
        if (game.winner == mark_other(casual))
            return game;
    }
}

/* What a default hint proves for the player who is to move after so many plies. */
static enum proof hint_proves(struct searcher *searcher, struct question game, int ply,
                              struct findings *findings)
{
    game.ply = (uint16_t)ply;
    const clock_t began = clock();
    const enum proof proof = ask_hard(searcher, &game, QUESTION_HINT, THINK_MS_DEFAULT).hint.proof;
    if (proof == PROOF_NONE) {
        findings->unproven_hints++;
        findings->in_unproven_hints += clock() - began;
    }
    return proof;
}

/* Takes the game back to the moment and plays `place` there. True if that ends it. */
static bool play_instead(struct question *game, const struct moment *moment, struct place place)
{
    game->ply = (uint16_t)(moment->ply - 1);
    return match_add(game, rules_cell(&game->rules, place.row, place.col), &game->winner);
}

static double hard_plays_on(struct searcher *searcher, struct question game,
                            const struct moment *moment, struct place place)
{
    for (bool over = play_instead(&game, moment, place); !over;)
        over = match_add(&game, ask_hard(searcher, &game, QUESTION_MOVE, 0).cell, &game.winner);
    return match_points(game.winner, rules_mark_at(moment->ply - 1));
}

/* A review checks its moves against a default hint, so the longer one shows what lies beyond. */
static void try_to_refute(struct searcher *searcher, struct question game,
                          const struct moment *moment, struct findings *findings)
{
    findings->suggestions++;
    if (play_instead(&game, moment, moment->better))
        return;
    findings->refuted += hint_proves(searcher, game, game.ply, findings) == PROOF_WIN;
    findings->refuted_by_long_hint +=
        ask_hard(searcher, &game, QUESTION_HINT, LONG_HINT_MS).hint.proof == PROOF_WIN;
}

static void check_game(struct searcher *searcher, int number, struct findings *findings)
{
    struct question game = lost_game(searcher, number);
    const clock_t began = clock();
    const struct review review = ask_hard(searcher, &game, QUESTION_REVIEW, MATCH_REVIEW_MS).review;
    findings->slowest_review = number_max(findings->slowest_review, clock() - began);
    findings->in_reviews += clock() - began;
    findings->games++;
    findings->last_moves_saveable +=
        hint_proves(searcher, game, game.ply - 2, findings) != PROOF_LOSS;
    bool is_explained = review.threat > 0;
    for (int i = 0; i < review.moment_count; i++) {
        const struct moment *moment = &review.moments[i];
        try_to_refute(searcher, game, moment, findings);
        if (moment->ply != review.turning_point)
            continue;
        is_explained = is_explained || moment->proven;
        findings->turning_points++;
        findings->saveable += hint_proves(searcher, game, moment->ply - 1, findings) != PROOF_LOSS;
        tally_add(&findings->played, hard_plays_on(searcher, game, moment, moment->played));
        tally_add(&findings->better, hard_plays_on(searcher, game, moment, moment->better));
    }
    findings->unexplained += !is_explained;
    if (review.turning_point > 0 || review.costliest == 0)
        return;
    findings->declines++;
    findings->declines_saveable +=
        hint_proves(searcher, game, review.costliest - 1, findings) != PROOF_LOSS;
}

static double seconds(clock_t time)
{
    return (double)time / CLOCKS_PER_SEC;
}

static void print_findings(const struct findings *findings)
{
    printf("%d games have %d turning points; a hint proves no loss from %d of those, and from %d "
           "of the loser's last moves\n",
           findings->games, findings->turning_points, findings->saveable,
           findings->last_moves_saveable);
    printf("%d other games are retried from their costliest move; a hint proves no loss from %d\n",
           findings->declines, findings->declines_saveable);
    printf("%d games have neither a proven turning point nor a threat\n", findings->unexplained);
    tally_print(&findings->played, " for the loser from the move played, ");
    tally_print(&findings->better, " from the better one\n");
    printf("a hint proves that %d of %d suggested moves lose, and one twice as long %d\n",
           findings->refuted, findings->suggestions, findings->refuted_by_long_hint);
    printf("processor time: %.2f s for a review, %.2f s for the slowest, %.2f s for a hint that "
           "proves nothing\n",
           seconds(findings->in_reviews) / findings->games, seconds(findings->slowest_review),
           seconds(findings->in_unproven_hints) / findings->unproven_hints);
}

void ladder_turning(struct searcher *searcher)
{
    struct findings findings = {0};
    for (int number = 0; number < MATCH_GAMES; number++)
        check_game(searcher, number, &findings);
    print_findings(&findings);
}
