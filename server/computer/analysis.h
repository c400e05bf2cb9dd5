/* How good each move of a game was, beside the best other move. */
#ifndef SERVER_COMPUTER_ANALYSIS_H
#define SERVER_COMPUTER_ANALYSIS_H

#include "server/computer/searcher.h"
#include "server/ports/question.h"

/* What a player can expect. */
struct outlook {
    int chance; /* their share of the result, in hundredths: 0 or 100 only when proven */
    enum proof proof;
};

enum { LOOKS_MAX = 4 };

/* One move of the game. The outlooks are those of its player. */
struct turn {
    struct search_result other; /* the best other move; the same one only if that is best */
    struct outlook before, after;
    struct squares known; /* the move played, and those that are proven to lose */
    int looks;            /* how many closer looks in a row found no win against `other` */
    bool is_checked;      /* whether the search of a hint found none either */
};

struct analysis {
    struct searcher *searcher;
    const struct question *question;
    int64_t ms, nodes; /* all that it may spend */
    int64_t nodes_left, began_us;
    struct outlook end; /* for the player who made the last move */
    struct turn turns[CELLS_MAX];
};

/* Fills in the rest with a first opinion. The searcher is `thorough`, and its position is the end
 * of the question's game, which has at least one move. */
void analysis_begin(struct analysis *analysis);
/* Whether the nodes and the time allow a check; and whether they allow the next closer look at
 * this turn before it. */
bool analysis_can_check(const struct analysis *analysis);
bool analysis_can_look(const struct analysis *analysis, int ply);
/* Whether it is still early enough to look at turns that do not seem to matter. */
bool analysis_is_surveying(const struct analysis *analysis);
/* Searches a turn that is in doubt again, and corrects the outlooks up to it. */
void analysis_look_closer(struct analysis *analysis, int ply);
/* Tries to refute the turn's other move with the opponent's hint, and corrects the outlooks. */
void analysis_check(struct analysis *analysis, int ply);
/* Frees the searcher for other work. The turns can still be read. */
void analysis_end(struct analysis *analysis);
/* Sets the searcher's position to that after so many of the game's moves. */
struct position *analysis_go_to(const struct analysis *analysis, int ply);

struct outlook outlook_of(struct search_result result);

static inline int analysis_played(const struct analysis *analysis, int ply)
{
    return square_of(&analysis->question->rules, analysis->question->moves[ply]);
}

/* Whether there is another move that is not known to lose. */
static inline bool turn_has_other_move(const struct turn *turn)
{
    return turn->other.square != SQUARE_NONE && !squares_has(&turn->known, turn->other.square) &&
           proof_of(turn->other) != PROOF_LOSS;
}

/* Whether the other move may be called better: it is proven not to lose, or it is checked. */
static inline bool turn_has_sure_move(const struct turn *turn)
{
    return turn_has_other_move(turn) && (turn->is_checked || proof_of(turn->other) != PROOF_NONE);
}

/* Whether a closer look could tell more. */
static inline bool turn_is_in_doubt(const struct turn *turn)
{
    return turn->looks < LOOKS_MAX && !turn->is_checked && turn->before.proof == PROOF_NONE &&
           proof_of(turn->other) == PROOF_NONE;
}

static inline int turn_loss(const struct turn *turn)
{
    return turn->before.chance - turn->after.chance;
}

#endif
