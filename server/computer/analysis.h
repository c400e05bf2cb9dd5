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

/* One move of the game. The outlooks are those of its player. */
struct turn {
    struct search_result other; /* the best other move; the same one only if that is best */
    struct outlook before, after;
    bool looked_again;
};

struct analysis {
    struct searcher *searcher;
    const struct question *question;
    struct outlook end; /* for the player who made the last move */
    struct turn turns[CELLS_MAX];
};

/* Fills in the rest, by the searcher's deadline. The searcher is `thorough`, and its position is
 * the end of the question's game, which has at least one move. */
void analysis_run(struct analysis *analysis);
/* Sets the searcher's position to that after so many of the game's moves. */
struct position *analysis_go_to(const struct analysis *analysis, int ply);

static inline int turn_loss(const struct turn *turn)
{
    return turn->before.chance - turn->after.chance;
}

#endif
