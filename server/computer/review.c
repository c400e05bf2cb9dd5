/* analysis.c says how much each move lost. Here the few that a person should see are picked and
 * named. Each gets a weight, which is the chances that it lost, and more if it is of a kind that
 * explains the result. Advice that turns out to lose is worse than none, so the moves that would be
 * picked get closer looks, and the picking is repeated after each. In the end a move is shown only
 * if the one that is suggested in its place is proven or checked. */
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

static bool ignored_a_four(const struct analysis *analysis, int ply)
{
    return analysis->turns[ply].after.proof == PROOF_LOSS &&
           ignored_threat(analysis, ply) == TACTIC_FOUR;
}

/* A four that was left open as the game ended is checked before anything else. If there is no time
 * even for that, it is still shown: the block is better for certain, as all else loses at once. */
static bool ends_with_a_four(const struct analysis *analysis, int ply)
{
    return ply + 2 >= analysis->question->ply && turn_has_other_move(&analysis->turns[ply]) &&
           ignored_a_four(analysis, ply);
}

static int weight_of(const struct analysis *analysis, int ply, int costliest)
{
    const struct turn *turn = &analysis->turns[ply];
    if (ends_with_a_four(analysis, ply))
        return INT_MAX;
    /* A move that promises next to nothing may well lose just beyond what a check can see. */
    if (!turn_has_other_move(turn) || outlook_of(turn->other).chance <= NEARLY_LOST ||
        turn_loss(turn) <= 0)
        return 0;
    if (ply == costliest)
        return INT_MAX - 1;
    if (ignored_a_four(analysis, ply))
        return turn_loss(turn) + IGNORED_FOUR_WEIGHT;
    /* A game that nobody won has no costliest move, but one that is proven to lose still matters.
     */
    const bool loses = analysis->question->winner == MARK_NONE && turn->after.proof == PROOF_LOSS;
    return turn_loss(turn) + (loses ? TELLING : 0);
}

/* The turns to show, with the most telling first. */
struct picks {
    int count, plies[MOMENTS_MAX];
};

/* Up to `most` turns. With `only_sure`, each has another move that may be called better. */
static struct picks pick(const struct analysis *analysis, bool only_sure, int most)
{
    const struct turn *turns = analysis->turns;
    const int count = analysis->question->ply, costliest = turning_costliest(analysis, only_sure);
    int weights[CELLS_MAX] = {0};
    for (int ply = analysis->question->opening; ply < count; ply++)
        if (!only_sure || turn_has_sure_move(&turns[ply]) || ends_with_a_four(analysis, ply))
            weights[ply] = weight_of(analysis, ply, costliest);
    struct picks picks = {0};
    while (picks.count < most) {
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

/* The most telling turn whose other move may not yet be called better, or NO_TURN. */
static int first_unsure(const struct analysis *analysis)
{
    const struct picks picks = pick(analysis, false, MOMENTS_MAX);
    for (int i = 0; i < picks.count; i++)
        if (!turn_has_sure_move(&analysis->turns[picks.plies[i]]))
            return picks.plies[i];
    return NO_TURN;
}

/* Looks are spread evenly, from the end, where a proof is likeliest. */
static int least_seen(const struct analysis *analysis)
{
    const struct turn *turns = analysis->turns;
    int found = NO_TURN;
    for (int ply = analysis->question->opening; ply < analysis->question->ply; ply++)
        if (turn_is_in_doubt(&turns[ply]) &&
            (found == NO_TURN || turns[ply].looks <= turns[found].looks))
            found = ply;
    return found;
}

/* Does the search that is needed most. False if there is none that can be afforded. */
static bool search_further(struct analysis *analysis)
{
    const int unsure = first_unsure(analysis);
    int ply = NO_TURN;
    if (unsure != NO_TURN && turn_is_in_doubt(&analysis->turns[unsure]))
        ply = unsure;
    else if (unsure == NO_TURN || analysis_is_surveying(analysis))
        ply = least_seen(analysis);

    if (ply != NO_TURN && analysis_can_look(analysis, ply))
        analysis_look_closer(analysis, ply);
    else if (unsure != NO_TURN && analysis_can_check(analysis))
        analysis_check(analysis, unsure);
    else
        return false;
    return true;
}

/* Says where the game was lost. Unless that is proven, the threat that decided it is named too. */
static void explain_result(const struct analysis *analysis, struct review *review)
{
    const int costliest = turning_costliest(analysis, false),
              sure = turning_costliest(analysis, true);
    const bool turned = sure != NO_TURN && turning_lost_the_game(&analysis->turns[sure]);
    /* A review counts moves from 1, so that NO_TURN becomes 0. */
    review->turning_point = turned ? (uint16_t)(sure + 1) : 0;
    review->costliest = (uint16_t)(costliest + 1);
    review->no_way_out = costliest == NO_TURN && turning_lost_from_the_start(analysis);
    if (!review->no_way_out && !(turned && analysis->turns[sure].after.proof == PROOF_LOSS))
        review->threat = (uint16_t)(turning_threat(analysis) + 1);
}

static void list_moments(const struct analysis *analysis, struct review *review)
{
    const struct picks picks = pick(analysis, true, MOMENTS_MAX - (review->threat > 0));
    for (int ply = 0; ply < analysis->question->ply; ply++)
        for (int i = 0; i < picks.count; i++)
            if (picks.plies[i] == ply && ply + 1 != review->threat)
                review->moments[review->moment_count++] = moment_at(analysis, ply);
}

void review_give(struct searcher *searcher, const struct question *question, struct review *review)
{
    struct analysis analysis = {.searcher = searcher, .question = question};
    *review = (struct review){.complete = true, .chance_count = question->ply};
    if (question->ply == 0)
        return;
    analysis_begin(&analysis);
    while (search_further(&analysis))
        continue;
    analysis_end(&analysis);
    for (int ply = 0; ply < question->ply; ply++) {
        const int chance = analysis.turns[ply].after.chance;
        review->chances[ply] = (uint8_t)(rules_mark_at(ply) == MARK_X ? chance : 100 - chance);
    }
    list_mistakes(&analysis, review);
    explain_result(&analysis, review);
    list_moments(&analysis, review);
}
