/* The rest of the game shows what a move led to, further ahead than any search could see. So we go
 * backwards from the end, and in each position search only the moves that were not played. The
 * position is worth the better of the two: the best of those, or the move played, whose worth is
 * known already from the next position. The difference is what the move lost.
 *
 * A first pass gives every move a short search. A short search often thinks that there was a way
 * out when there was none, so most of the work is kept for closer looks at the moves that matter.
 * A closer look also plays the other move, and lets the opponent search for a win against it. If
 * the way out fails, the blame moves to an earlier move, which is then looked at in its turn.
 *
 * Even a closer look is much shorter than a hint. So half of the work is kept for a check, which
 * plays the other move and asks for the opponent's hint. It is the very search that they would get
 * there, so that hint proves no more, unless the check ran out of time.
 *
 * The work is counted in nodes, so that a game gets the same analysis each time. */
#include "server/computer/analysis.h"

#include <math.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "server/computer/choose.h"
#include "server/computer/forbidden.h"
#include "server/computer/hint.h"

/* The nodes for each kind of work, in thousandths of all that there are. */
enum { FIRST_PASS_SHARE = 100, SURVEY_SHARE = 150, CHECK_SHARE = 500 };
static const int look_shares[LOOKS_MAX] = {7, 20, 60, 120};

/* In hundredths of the time: when the first pass must end, and when a check must begin. */
enum { FIRST_PASS_TIME = 40, CHECK_TIME = 50 };

enum { BY_HINT = -1 }; /* in place of a number of nodes */

struct outlook outlook_of(struct search_result result)
{
    static const int proven[] = {[PROOF_WIN] = 100, [PROOF_DRAW] = 50, [PROOF_LOSS] = 0};
    const enum proof proof = proof_of(result);
    if (proof != PROOF_NONE)
        return (struct outlook){proven[proof], proof};
    const double chance = 100 / (1 + exp(-result.score / (double)SCORE_UNIT));
    return (struct outlook){(int)number_clamp(lround(chance), 1, 99), PROOF_NONE};
}

static struct outlook for_the_other(struct outlook outlook)
{
    static const enum proof opposite[] = {[PROOF_WIN] = PROOF_LOSS,
                                          [PROOF_DRAW] = PROOF_DRAW,
                                          [PROOF_LOSS] = PROOF_WIN,
                                          [PROOF_NONE] = PROOF_NONE};
    return (struct outlook){100 - outlook.chance, opposite[outlook.proof]};
}

static struct outlook better_of(struct search_result other_move, struct outlook played)
{
    const struct outlook other = outlook_of(other_move);
    if (other_move.solved || other.proof == PROOF_WIN)
        return other;
    if (other.proof == PROOF_LOSS || played.proof == PROOF_WIN)
        return played;
    return (struct outlook){(int)number_max(other.chance, played.chance), PROOF_NONE};
}

/* Works out the outlooks of this turn from its search and from the turn after it. */
static void settle(struct analysis *analysis, int ply)
{
    struct turn *turn = &analysis->turns[ply];
    turn->after =
        ply + 1 == analysis->question->ply ? analysis->end : for_the_other(turn[1].before);
    turn->before = better_of(turn->other, turn->after);
}

struct position *analysis_go_to(const struct analysis *analysis, int ply)
{
    struct position *position = &analysis->searcher->position;
    while (position->ply > ply)
        position_undo(position);
    while (position->ply < ply)
        position_play(position, analysis_played(analysis, position->ply));
    return position;
}

static int64_t nodes_for(const struct analysis *analysis, int share)
{
    return analysis->nodes * share / 1000;
}

/* Whether less than so many hundredths of the time have passed. */
static bool is_before(const struct analysis *analysis, int percent)
{
    return clock_us() - analysis->began_us <
           (*analysis->searcher->deadline_us - analysis->began_us) / 100 * percent;
}

/* On a slow machine the time runs out before the nodes. A hint is as slow there, so a check is as
 * good as one if it has half of the time. */
bool analysis_can_check(const struct analysis *analysis)
{
    return analysis->nodes_left >= nodes_for(analysis, CHECK_SHARE) &&
           is_before(analysis, CHECK_TIME);
}

/* A look must leave the check its time, even if it takes half as long again as it should. Its
 * share is in thousandths, and times are in hundredths. */
bool analysis_can_look(const struct analysis *analysis, int ply)
{
    const int share = look_shares[analysis->turns[ply].looks] + look_shares[0];
    return analysis->nodes_left >= nodes_for(analysis, share + CHECK_SHARE) &&
           is_before(analysis, CHECK_TIME - share * 3 / 2 / 10);
}

bool analysis_is_surveying(const struct analysis *analysis)
{
    return analysis->nodes - analysis->nodes_left <
           nodes_for(analysis, FIRST_PASS_SHARE + SURVEY_SHARE);
}

/* The best move that is not `known`, in the searcher's position. */
static struct search_result spend(struct analysis *analysis, int64_t nodes,
                                  const struct squares *known)
{
    searcher_allow(analysis->searcher, nodes);
    const struct search_result result = choose_other_move(analysis->searcher, 1, known);
    analysis->nodes_left -= nodes - searcher_unused(analysis->searcher);
    return result;
}

/* The hint for the searcher's position. Like any hint, it begins with an empty table. */
static struct search_result spend_on_hint(struct analysis *analysis)
{
    searcher_end_work(analysis->searcher);
    const struct search_result result =
        hint_search(analysis->searcher, analysis->ms * CHECK_SHARE / 1000);
    analysis->nodes_left -= nodes_for(analysis, CHECK_SHARE) - searcher_unused(analysis->searcher);
    return result;
}

/* The result of the position for the player who made its last move. The reply to it is searched
 * for with so many nodes, or BY_HINT. */
static struct search_result judge_last_move(struct analysis *analysis, int64_t nodes)
{
    const struct position *position = &analysis->searcher->position;
    const int last = position_now(position)->last;
    /* A stone's cell keeps the shapes that it had when it was played. */
    if (position_threat(position, mark_other(position_mover(position)), last) == THREAT_WIN)
        return (struct search_result){last, win_after(position, 0), 0, true};
    if (!has_allowed_move(position))
        return (struct search_result){last, 0, 0, true};
    const struct search_result reply =
        nodes == BY_HINT ? spend_on_hint(analysis) : spend(analysis, nodes, &(struct squares){0});
    return (struct search_result){.square = last, .score = -reply.score, .solved = reply.solved};
}

static void first_pass(struct analysis *analysis)
{
    const int count = analysis->question->ply;
    const int64_t kept = analysis->nodes - nodes_for(analysis, FIRST_PASS_SHARE);
    analysis->end =
        outlook_of(judge_last_move(analysis, (analysis->nodes_left - kept) / (count + 1)));
    for (int ply = count - 1; ply >= 0; ply--) {
        struct turn *turn = &analysis->turns[ply];
        /* Without a search there is only a glance at the board, and no other move to offer. */
        *turn = (struct turn){.other = {.square = SQUARE_NONE,
                                        .score = position_value(analysis_go_to(analysis, ply))}};
        squares_add(&turn->known, analysis_played(analysis, ply));
        settle(analysis, ply);
        if (turn->after.proof == PROOF_WIN || analysis->nodes_left <= 0 ||
            !is_before(analysis, FIRST_PASS_TIME))
            continue;
        turn->other = spend(analysis, (analysis->nodes_left - kept) / (ply + 1), &turn->known);
        settle(analysis, ply);
    }
}

void analysis_begin(struct analysis *analysis)
{
    struct searcher *searcher = analysis->searcher;
    analysis->began_us = clock_us();
    analysis->ms = searcher_affordable_ms(searcher, analysis->question->think_ms);
    analysis->nodes = analysis->nodes_left = searcher_begin_counting(searcher, analysis->ms);
    first_pass(analysis);
}

void analysis_end(struct analysis *analysis)
{
    searcher_end_work(analysis->searcher);
}

/* Lets the opponent search for a win against the turn's other move. If they find one, the next best
 * move takes its place, and false is returned. */
static bool other_move_holds(struct analysis *analysis, int ply, int64_t nodes)
{
    struct turn *turn = &analysis->turns[ply];
    struct position *position = analysis_go_to(analysis, ply);
    position_play(position, turn->other.square);
    const struct search_result tested = judge_last_move(analysis, nodes);
    position_undo(position);
    if (proof_of(tested) == PROOF_LOSS) {
        squares_add(&turn->known, tested.square);
        turn->other = spend(analysis, nodes_for(analysis, look_shares[0]), &turn->known);
        turn->looks = 0;
        return false;
    }
    /* A proven draw is the score of this move alone, and another might still win. */
    turn->other.score = tested.score;
    return true;
}

static void settle_up_to(struct analysis *analysis, int ply)
{
    for (; ply >= 0; ply--)
        settle(analysis, ply);
}

void analysis_look_closer(struct analysis *analysis, int ply)
{
    struct turn *turn = &analysis->turns[ply];
    const int64_t nodes = nodes_for(analysis, look_shares[turn->looks++]);
    const struct search_result earlier = turn->other;
    analysis_go_to(analysis, ply);
    turn->other = spend(analysis, nodes / 5, &turn->known);
    /* A search that the deadline cut short is thrown away, unless it has proven something. */
    if (proof_of(turn->other) == PROOF_NONE && other_move_holds(analysis, ply, nodes - nodes / 5) &&
        !is_before(analysis, 100))
        turn->other = earlier;
    settle_up_to(analysis, ply);
}

void analysis_check(struct analysis *analysis, int ply)
{
    const int64_t began_us = clock_us();
    /* A busy server may bring the deadline forward meanwhile. */
    analysis->turns[ply].is_checked =
        other_move_holds(analysis, ply, BY_HINT) &&
        *analysis->searcher->deadline_us - began_us >= began_us - analysis->began_us;
    settle_up_to(analysis, ply);
}
