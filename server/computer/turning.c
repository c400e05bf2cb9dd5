/* The last move before a proven loss is seldom where the game was lost: by then the position is
 * usually hopeless, and only the proof is missing. Nor is it the worst move, if the opponent gave
 * the advantage back. It is the move that lost the most for good, among those after which the loser
 * never had real chances again. */
#include "server/computer/turning.h"

#include "common/base/number.h"

enum { REAL_CHANCES = 25, STEEP_FALL = 20 }; /* in hundredths of a game */

static int first_turn_of(const struct question *question, enum mark mark)
{
    return question->opening + (rules_mark_at(question->opening) != mark);
}

/* The loser's chances when the game stopped, which are not 0 if they resigned or ran out of time.
 */
static int chances_at_end(const struct analysis *analysis)
{
    const bool winner_moved_last =
        rules_mark_at(analysis->question->ply - 1) == analysis->question->winner;
    return winner_moved_last ? 100 - analysis->end.chance : analysis->end.chance;
}

bool turning_lost_from_the_start(const struct analysis *analysis)
{
    const struct question *question = analysis->question;
    if (question->winner == MARK_NONE)
        return false;
    const int first = first_turn_of(question, mark_other(question->winner));
    return first < question->ply ? analysis->turns[first].before.proof == PROOF_LOSS
                                 : chances_at_end(analysis) == 0;
}

int turning_costliest(const struct analysis *analysis, bool only_sure)
{
    const struct question *question = analysis->question;
    if (question->winner == MARK_NONE)
        return NO_TURN;
    /* Someone who began lost can lose the game only if the opponent first gave it back. */
    const int least = turning_lost_from_the_start(analysis) ? REAL_CHANCES : 0;
    int found = NO_TURN, most_lost = 0, best_later = chances_at_end(analysis);
    for (int ply = question->ply - 1; ply >= question->opening && best_later < REAL_CHANCES;
         ply--) {
        const struct turn *turn = &analysis->turns[ply];
        if (rules_mark_at(ply) == question->winner)
            continue;
        /* Squares make a fall from 20 to 10 count for more than one from 10 to 0. */
        const int lost = turn->before.chance * turn->before.chance - best_later * best_later;
        if (lost > most_lost && turn->before.chance >= least &&
            (only_sure ? turn_has_sure_move(turn) : turn_has_other_move(turn))) {
            found = ply;
            most_lost = lost;
        }
        best_later = (int)number_max(best_later, turn->before.chance);
    }
    return found;
}

bool turning_lost_the_game(const struct turn *turn)
{
    return turn->before.chance >= REAL_CHANCES && turn->after.chance < REAL_CHANCES &&
           turn_loss(turn) >= STEEP_FALL;
}

static enum threat threat_made(const struct analysis *analysis, int ply)
{
    return position_threat(analysis_go_to(analysis, ply), rules_mark_at(ply),
                           analysis_played(analysis, ply));
}

/* It is the first threat after which the win is proven and never let go. If there is none, the
 * loser overlooked a threat that could have been met, and so it is the last one. */
int turning_threat(const struct analysis *analysis)
{
    const struct question *question = analysis->question;
    if (question->winner == MARK_NONE || chances_at_end(analysis) > 0)
        return NO_TURN;
    int found = NO_TURN;
    bool is_won = true, made_a_line = false;
    for (int ply = question->ply - 1; ply >= question->opening; ply--) {
        if (rules_mark_at(ply) != question->winner)
            continue;
        is_won = is_won && analysis->turns[ply].after.proof == PROOF_WIN;
        if (!is_won && (found != NO_TURN || !made_a_line))
            break;
        const enum threat threat = threat_made(analysis, ply);
        if (threat == THREAT_WIN)
            made_a_line = true;
        else if (threat >= THREAT_FOUR || (is_won && threat != THREAT_NONE))
            found = ply;
    }
    return found;
}
