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
 * The work is counted in nodes, so that a game gets the same analysis each time. */
#include "server/computer/analysis.h"

#include <math.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "server/computer/choose.h"
#include "server/computer/forbidden.h"

/* The nodes for the first pass and for each closer look, in hundredths of all that there are. */
enum { FIRST_PASS_SHARE = 15 };
static const int look_shares[LOOKS_MAX] = {1, 3, 9, 55};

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

bool analysis_can_go_on(const struct analysis *analysis)
{
    return analysis->nodes_left > 0 && clock_us() < *analysis->searcher->deadline_us;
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

/* The result of the position for the player who made its last move. */
static struct search_result judge_last_move(struct analysis *analysis, int64_t nodes)
{
    const struct position *position = &analysis->searcher->position;
    const int last = position_now(position)->last;
    /* A stone's cell keeps the shapes that it had when it was played. */
    if (position_threat(position, mark_other(position_mover(position)), last) == THREAT_WIN)
        return (struct search_result){last, win_after(position, 0), 0, true};
    if (!has_allowed_move(position))
        return (struct search_result){last, 0, 0, true};
    const struct search_result reply = spend(analysis, nodes, &(struct squares){0});
    return (struct search_result){.square = last, .score = -reply.score, .solved = reply.solved};
}

static void first_pass(struct analysis *analysis)
{
    const int count = analysis->question->ply;
    const int64_t kept = analysis->nodes * (100 - FIRST_PASS_SHARE) / 100;
    analysis->end =
        outlook_of(judge_last_move(analysis, (analysis->nodes_left - kept) / (count + 1)));
    for (int ply = count - 1; ply >= 0; ply--) {
        struct turn *turn = &analysis->turns[ply];
        /* Without a search there is only a glance at the board, and no other move to offer. */
        *turn = (struct turn){.other = {.square = SQUARE_NONE,
                                        .score = position_value(analysis_go_to(analysis, ply))}};
        squares_add(&turn->known, analysis_played(analysis, ply));
        settle(analysis, ply);
        if (turn->after.proof == PROOF_WIN || !analysis_can_go_on(analysis))
            continue;
        turn->other = spend(analysis, (analysis->nodes_left - kept) / (ply + 1), &turn->known);
        settle(analysis, ply);
    }
}

void analysis_begin(struct analysis *analysis)
{
    /* A busy server allows less time than was asked for. Halving, rather than taking what there
     * is, keeps a small delay from changing the result. */
    const int64_t allowed_ms = (*analysis->searcher->deadline_us - clock_us()) / 1000;
    int64_t ms = analysis->question->think_ms;
    while (ms > 1 && ms * 2 / 3 > allowed_ms)
        ms /= 2;
    analysis->nodes = analysis->nodes_left = searcher_begin_counting(analysis->searcher, ms);
    first_pass(analysis);
}

void analysis_end(struct analysis *analysis)
{
    searcher_end_work(analysis->searcher);
}

static int64_t nodes_for_look(const struct analysis *analysis, int look)
{
    return analysis->nodes * look_shares[look] / 100;
}

/* Finds the best other move, and then the best answer to it. False if that answer wins. */
static bool other_move_holds(struct analysis *analysis, int ply, int64_t nodes)
{
    struct turn *turn = &analysis->turns[ply];
    struct position *position = analysis_go_to(analysis, ply);
    turn->other = spend(analysis, nodes / 5, &turn->known);
    if (proof_of(turn->other) != PROOF_NONE)
        return true;
    position_play(position, turn->other.square);
    const struct search_result tested = judge_last_move(analysis, nodes - nodes / 5);
    position_undo(position);
    if (proof_of(tested) == PROOF_LOSS) {
        squares_add(&turn->known, tested.square);
        turn->other = spend(analysis, nodes_for_look(analysis, 0), &turn->known);
        return false;
    }
    /* A proven draw is the score of this move alone, and another might still win. */
    turn->other.score = tested.score;
    return true;
}

void analysis_look_closer(struct analysis *analysis, int ply)
{
    struct turn *turn = &analysis->turns[ply];
    const struct turn earlier = *turn;
    const int64_t nodes = number_min(nodes_for_look(analysis, turn->looks), analysis->nodes_left);
    /* A search with fewer nodes than the last one would only replace it with a worse opinion. */
    if (turn->looks > 0 && nodes < nodes_for_look(analysis, turn->looks - 1)) {
        turn->no_more_looks = true;
        return;
    }
    const bool holds = other_move_holds(analysis, ply, nodes);
    turn->looks = holds ? turn->looks + 1 : 0;
    turn->no_more_looks = turn->looks == LOOKS_MAX;
    /* A search that the deadline cut short is thrown away, unless it has proven something. */
    if (holds && proof_of(turn->other) == PROOF_NONE &&
        clock_us() >= *analysis->searcher->deadline_us)
        *turn = earlier;
    for (; ply >= 0; ply--)
        settle(analysis, ply);
}

bool analysis_is_worth_last_look(const struct analysis *analysis, int ply)
{
    enum { FEW_STONES = 4 };
    return ply >= FEW_STONES || position_is_small(&analysis->searcher->position);
}

bool analysis_is_tested(const struct analysis *analysis, int ply)
{
    const struct turn *turn = &analysis->turns[ply];
    const int needed = turn_is_risky(turn) && analysis_is_worth_last_look(analysis, ply)
                           ? LOOKS_MAX
                           : LOOKS_MAX - 1;
    return proof_of(turn->other) != PROOF_NONE || turn->looks >= needed;
}
