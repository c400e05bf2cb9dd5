/* analysis.c says how much each move lost. Here the few that a person should see are picked and
 * named. Each gets a weight, which is the chances that it lost, and more if it is of a kind that
 * explains the result. */
#include "server/computer/review.h"

#include <string.h>

#include "server/computer/analysis.h"
#include "server/computer/tactics.h"

/* All are in hundredths of a game, as chances are. */
enum {
    TELLING = 20, /* the least weight of a moment */
    NEARLY_LOST = 10,
    NEARLY_WON = 90,
    NOTICEABLE = 5,
    DECISIVE_WEIGHT = 200,
    IGNORED_FOUR_WEIGHT = 50,
};

static int played_square(const struct analysis *analysis, int ply)
{
    return square_of(&analysis->question->rules, analysis->question->moves[ply]);
}

/* A move is a mistake only if the outcomes before and after it are both proven. If there are too
 * many, the last ones are kept. */
static void list_mistakes(const struct analysis *analysis, struct review *review)
{
    for (int ply = analysis->question->ply - 1; ply >= analysis->question->opening; ply--) {
        const struct turn *turn = &analysis->turns[ply];
        if (turn->before.proof == PROOF_NONE || turn->after.proof == PROOF_NONE ||
            review->count == MISTAKES_MAX) {
            review->complete = false;
        } else if (turn_loss(turn) > 0) {
            memmove(review->mistakes + 1, review->mistakes,
                    review->count++ * sizeof review->mistakes[0]);
            review->mistakes[0] = (struct mistake){
                (uint16_t)(ply + 1), square_place(played_square(analysis, ply)),
                square_place(turn->other.square), turn->before.proof, turn->after.proof};
        }
    }
}

/* The threat on the board that the other move would have blocked, and the move played ignored. */
static enum tactic ignored_threat(const struct analysis *analysis, int ply)
{
    struct position *position = analysis_go_to(analysis, ply);
    const int played = played_square(analysis, ply);
    const enum tactic threat = tactic_stopped(position, analysis->turns[ply].other.square);
    if (threat == TACTIC_FORK || tactic_stopped(position, played) == threat)
        return TACTIC_NONE;
    /* Answering a three with a four only puts the block off. */
    if (threat == TACTIC_THREE &&
        position_threat(position, position_mover(position), played) >= THREAT_FOUR)
        return TACTIC_NONE;
    return threat;
}

static struct moment moment_at(const struct analysis *analysis, int ply)
{
    const struct turn *turn = &analysis->turns[ply];
    struct moment moment = {(uint16_t)(ply + 1), square_place(played_square(analysis, ply)),
                            square_place(turn->other.square), SLIP_WEAK, false};
    if (turn->before.proof == PROOF_WIN ||
        (turn->before.chance >= NEARLY_WON && turn->after.chance > NEARLY_LOST)) {
        moment.slip = SLIP_MISSED_WIN;
        moment.proven = turn->before.proof == PROOF_WIN && turn->after.proof != PROOF_NONE;
    } else if (turn->after.chance <= NEARLY_LOST) {
        moment.slip =
            ignored_threat(analysis, ply) != TACTIC_NONE ? SLIP_MISSED_BLOCK : SLIP_ALLOWED_WIN;
        moment.proven = turn->after.proof == PROOF_LOSS;
    }
    return moment;
}

static bool has_other_move(const struct analysis *analysis, int ply)
{
    const int other = analysis->turns[ply].other.square;
    return other != SQUARE_NONE && other != played_square(analysis, ply);
}

/* In a game that ends won, two of the loser's moves always count: the one after which the win was
 * forced, and the one that lost the most, since the game may have been as good as lost by then. */
static void weigh_the_loss(const struct analysis *analysis, int weights[])
{
    const struct turn *turns = analysis->turns;
    const int opening = analysis->question->opening;
    if (analysis->end.proof != PROOF_WIN && analysis->end.proof != PROOF_LOSS)
        return;
    int ply = analysis->question->ply - (analysis->end.proof == PROOF_WIN ? 2 : 1);
    while (ply >= opening && turns[ply].before.proof == PROOF_LOSS)
        ply -= 2;
    if (ply < opening)
        return;
    weights[ply] += DECISIVE_WEIGHT;
    int worst = ply;
    for (; ply >= opening; ply -= 2)
        worst = turn_loss(&turns[ply]) > turn_loss(&turns[worst]) ? ply : worst;
    if (turn_loss(&turns[worst]) >= NOTICEABLE)
        weights[worst] += TELLING;
}

static void weigh(const struct analysis *analysis, int weights[])
{
    weigh_the_loss(analysis, weights);
    for (int ply = analysis->question->opening; ply < analysis->question->ply; ply++) {
        const struct turn *turn = &analysis->turns[ply];
        if (!has_other_move(analysis, ply))
            weights[ply] = 0;
        else if (turn->after.proof == PROOF_LOSS && ignored_threat(analysis, ply) == TACTIC_FOUR)
            weights[ply] += turn_loss(turn) + IGNORED_FOUR_WEIGHT;
        else
            weights[ply] += turn_loss(turn);
    }
}

static void list_moments(const struct analysis *analysis, struct review *review)
{
    const struct turn *turns = analysis->turns;
    const int count = analysis->question->ply;
    int weights[CELLS_MAX] = {0};
    bool picked[CELLS_MAX] = {false};
    weigh(analysis, weights);
    for (int i = 0; i < MOMENTS_MAX; i++) {
        int heaviest = 0;
        for (int ply = 0; ply < count; ply++)
            heaviest = weights[ply] >= weights[heaviest] ? ply : heaviest;
        if (weights[heaviest] < TELLING)
            break;
        picked[heaviest] = true;
        /* A player who overlooks one cell for several moves needs to be told only once. */
        for (int ply = heaviest % 2; ply < count; ply += 2)
            if (turns[ply].other.square == turns[heaviest].other.square)
                weights[ply] = 0;
    }
    for (int ply = 0; ply < count; ply++)
        if (picked[ply])
            review->moments[review->moment_count++] = moment_at(analysis, ply);
}

void review_give(struct searcher *searcher, const struct question *question, struct review *review)
{
    struct analysis analysis = {.searcher = searcher, .question = question};
    *review = (struct review){.complete = true, .chance_count = question->ply};
    if (question->ply == 0)
        return;
    analysis_run(&analysis);
    for (int ply = 0; ply < question->ply; ply++) {
        const int chance = analysis.turns[ply].after.chance;
        review->chances[ply] = (uint8_t)(rules_mark_at(ply) == MARK_X ? chance : 100 - chance);
    }
    list_mistakes(&analysis, review);
    list_moments(&analysis, review);
}
