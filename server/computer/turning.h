/* Where a game was lost. */
#ifndef SERVER_COMPUTER_TURNING_H
#define SERVER_COMPUTER_TURNING_H

#include "server/computer/analysis.h"

enum { NO_TURN = -1 };

/* The loser's turn that lost the most for good, as far as the analysis has seen; or NO_TURN. With
 * `only_sure`, a turn is passed over unless its other move may be called better. */
int turning_costliest(const struct analysis *analysis, bool only_sure);
/* Whether that turn lost the game by itself, and was not just one step of a slow decline. */
bool turning_lost_the_game(const struct turn *turn);
/* The winner's turn that made the threat which decided the game, or NO_TURN. */
int turning_threat(const struct analysis *analysis);
/* Whether the loser is proven to have been lost before their first move of their own. */
bool turning_lost_from_the_start(const struct analysis *analysis);

#endif
