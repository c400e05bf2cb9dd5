/* analysis.c says how much each move lost. Here the few that a person should see are picked and
 * named. Each gets a weight, which is the chances that it lost, and more if it is of a kind that
 * explains the result. Advice that turns out to lose is worse than none, so the moves that would be
 * picked get closer looks, and the picking is repeated after each. */
#include "server/computer/review.h"

#include <limits.h>
#include <string.h>

#include "server/computer/analysis.h"
#include "server/computer/tactics.h"
#include "server/computer/turning.h"

/* All are in hundredths of a game, as chances are. */
enum {
    TELLING = 20, /* the least weight of a moment */
    NEARLY_LOST = 10,
    NEARLY_WON = 90,
    PLAYABLE = 35,
    IGNORED_FOUR_WEIGHT = 50,
};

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
                (uint16_t)(ply + 1), square_place(analysis_played(analysis, ply)),
                square_place(turn->other.square), turn->before.proof, turn->after.proof};
        }
    }
}

/* The threat on the board that the other move would have blocked, and the move played ignored. */
static enum tactic ignored_threat(const struct analysis *analysis, int ply)
{
    struct position *position = analysis_go_to(analysis, ply);
    const int played = analysis_played(analysis, ply);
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
    struct moment moment = {(uint16_t)(ply + 1), square_place(analysis_played(analysis, ply)),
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

/* A four that was not blocked is always worth showing, unless the block is seen to lose too. The
 * block need not be tested, since every other move loses at once. */
static bool ignored_a_four(const struct analysis *analysis, int ply)
{
    const struct turn *turn = &analysis->turns[ply];
    return turn_has_other_move(turn) && turn->after.proof == PROOF_LOSS &&
           ignored_threat(analysis, ply) == TACTIC_FOUR;
}

static int weight_of(const struct analysis *analysis, int ply, int least_chance)
{
    const struct turn *turn = &analysis->turns[ply];
    if (!turn_has_other_move(turn))
        return 0;
    if (ignored_a_four(analysis, ply))
        return turn_loss(turn) + IGNORED_FOUR_WEIGHT;
    return outlook_of(turn->other).chance >= least_chance ? turn_loss(turn) : 0;
}

/* The turns to show, with the most telling first. */
struct picks {
    int count, plies[MOMENTS_MAX];
};

/* The turning point comes first. With `only_tested`, the others need a tested suggestion. */
static struct picks pick(const struct analysis *analysis, int turning, bool only_tested)
{
    const struct turn *turns = analysis->turns;
    const int count = analysis->question->ply;
    /* There are nodes to test only one risky move in full, and a turning point comes first. */
    const int least_chance = turning != NO_TURN ? PLAYABLE : 0;
    int weights[CELLS_MAX] = {0};
    for (int ply = analysis->question->opening; ply < count; ply++)
        if (!only_tested || analysis_is_tested(analysis, ply) || ignored_a_four(analysis, ply))
            weights[ply] = weight_of(analysis, ply, least_chance);
    if (turning != NO_TURN)
        weights[turning] = INT_MAX;
    struct picks picks = {0};
    while (picks.count < MOMENTS_MAX) {
        int heaviest = 0;
        for (int ply = 0; ply < count; ply++)
            heaviest = weights[ply] >= weights[heaviest] ? ply : heaviest;
        if (weights[heaviest] < TELLING)
            break;
        picks.plies[picks.count++] = heaviest;
        /* A player who overlooks one cell for several moves needs to be told only once. */
        for (int ply = heaviest % 2; ply < count; ply += 2)
            if (turns[ply].other.square == turns[heaviest].other.square)
                weights[ply] = 0;
    }
    return picks;
}

/* The turn that most needs a closer look, or NO_TURN. */
static int next_to_look_at(const struct analysis *analysis)
{
    const struct turn *turns = analysis->turns;
    const int turning = turning_point(analysis, false);
    const struct picks picks = pick(analysis, turning, false);
    for (int i = 0; i < picks.count; i++) {
        const int ply = picks.plies[i];
        if (turn_is_in_doubt(&turns[ply]) && !analysis_is_tested(analysis, ply))
            return ply;
    }
    if (turning != NO_TURN && turn_is_in_doubt(&turns[turning]) &&
        analysis_is_worth_last_look(analysis, turning))
        return turning;
    /* What is left is spread evenly, from the end, where a proof is likeliest. */
    int least_seen = NO_TURN;
    for (int ply = analysis->question->opening; ply < analysis->question->ply; ply++)
        if (turn_is_in_doubt(&turns[ply]) &&
            (least_seen == NO_TURN || turns[ply].looks <= turns[least_seen].looks))
            least_seen = ply;
    return least_seen;
}

static void list_moments(const struct analysis *analysis, struct review *review)
{
    /* The work may have run out just after the blame moved to a turn that was not yet tested. */
    int turning = turning_point(analysis, true);
    if (turning == NO_TURN)
        turning = turning_point(analysis, false);
    review->turning_point = turning != NO_TURN ? (uint16_t)(turning + 1) : 0;
    review->no_way_out = turning == NO_TURN && turning_lost_from_the_start(analysis);
    const struct picks picks = pick(analysis, turning, true);
    for (int ply = 0; ply < analysis->question->ply; ply++)
        for (int i = 0; i < picks.count; i++)
            if (picks.plies[i] == ply)
                review->moments[review->moment_count++] = moment_at(analysis, ply);
}

void review_give(struct searcher *searcher, const struct question *question, struct review *review)
{
    struct analysis analysis = {.searcher = searcher, .question = question};
    *review = (struct review){.complete = true, .chance_count = question->ply};
    if (question->ply == 0)
        return;
    analysis_begin(&analysis);
    for (int ply = 0;
         analysis_can_go_on(&analysis) && (ply = next_to_look_at(&analysis)) != NO_TURN;)
        analysis_look_closer(&analysis, ply);
    analysis_end(&analysis);
    for (int ply = 0; ply < question->ply; ply++) {
        const int chance = analysis.turns[ply].after.chance;
        review->chances[ply] = (uint8_t)(rules_mark_at(ply) == MARK_X ? chance : 100 - chance);
    }
    list_mistakes(&analysis, review);
    list_moments(&analysis, review);
}
