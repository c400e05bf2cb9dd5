/* The rest of the game shows what a move led to, further ahead than any search could see. So we go
 * backwards from the end, and in each position search only the moves that were not played. The
 * position is worth the better of the two: the best of those, or the move played, whose worth is
 * known already from the next position. The difference is what the move lost.
 *
 * A first pass gives every move a short search. A short search often thinks that there was a way
 * out when there was none, so the rest of the time goes to the moves that seem to have lost most.
 * If the way out fails, the blame moves to an earlier move, which is then looked at in its turn. */
#include "server/computer/analysis.h"

#include <math.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "server/computer/choose.h"
#include "server/computer/forbidden.h"

enum {
    FIRST_PASS_PARTS = 2, /* the first pass takes about one part of the time in so many */
    SECOND_LOOKS = 20,
    SECOND_LOOK_PARTS = 7, /* each takes one part in so many of the time that is left */
};

static struct outlook outlook_of(struct search_result result)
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
        position_play(position,
                      square_of(&position->rules, analysis->question->moves[position->ply]));
    return position;
}

static bool has_time(const struct analysis *analysis)
{
    return clock_us() < *analysis->searcher->deadline_us;
}

static struct search_result search_others(struct analysis *analysis, int ply, int parts)
{
    const struct position *position = analysis_go_to(analysis, ply);
    return choose_other_move(analysis->searcher, parts,
                             square_of(&position->rules, analysis->question->moves[ply]));
}

static struct outlook outlook_at_end(struct analysis *analysis, int parts)
{
    const struct position *position = &analysis->searcher->position;
    /* A stone's cell keeps the shapes that it had when it was played. */
    if (position_threat(position, mark_other(position_mover(position)),
                        position_now(position)->last) == THREAT_WIN)
        return (struct outlook){100, PROOF_WIN};
    if (!has_allowed_move(position))
        return (struct outlook){50, PROOF_DRAW};
    return for_the_other(outlook_of(choose_move(analysis->searcher, parts)));
}

static void first_pass(struct analysis *analysis)
{
    const int count = analysis->question->ply;
    analysis->end = outlook_at_end(analysis, FIRST_PASS_PARTS * (count + 1));
    for (int ply = count - 1; ply >= 0; ply--) {
        struct turn *turn = &analysis->turns[ply];
        /* Without a search there is only a glance at the board, and no other move to offer. */
        *turn = (struct turn){.other = {.square = SQUARE_NONE,
                                        .score = position_value(analysis_go_to(analysis, ply))}};
        settle(analysis, ply);
        if (turn->after.proof == PROOF_WIN || !has_time(analysis))
            continue;
        turn->other = search_others(analysis, ply, (FIRST_PASS_PARTS - 1) * count + ply + 1);
        settle(analysis, ply);
    }
}

/* How much a second look at this turn is needed: 0 for not at all. */
static int doubt(const struct turn *turn)
{
    enum { DECIDED_THE_GAME = 30 };
    if (turn->looked_again || turn->before.proof != PROOF_NONE ||
        proof_of(turn->other) != PROOF_NONE)
        return 0;
    return 1 + turn_loss(turn) + (turn->after.proof != PROOF_NONE ? DECIDED_THE_GAME : 0);
}

/* False if there was nothing left to look at. */
static bool look_again(struct analysis *analysis)
{
    struct turn *turns = analysis->turns;
    int chosen = -1, doubtful = 0;
    for (int ply = analysis->question->opening; ply < analysis->question->ply; ply++) {
        if (doubt(&turns[ply]) == 0)
            continue;
        doubtful++;
        if (chosen < 0 || doubt(&turns[ply]) >= doubt(&turns[chosen]))
            chosen = ply;
    }
    if (chosen < 0)
        return false;
    turns[chosen].other =
        search_others(analysis, chosen, (int)number_min(SECOND_LOOK_PARTS, doubtful + 1));
    turns[chosen].looked_again = true;
    for (int ply = chosen; ply >= 0; ply--)
        settle(analysis, ply);
    return true;
}

void analysis_run(struct analysis *analysis)
{
    first_pass(analysis);
    for (int looks = 0; looks < SECOND_LOOKS && has_time(analysis) && look_again(analysis);)
        looks++;
}
