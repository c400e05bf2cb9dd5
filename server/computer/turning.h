/* Where a game was lost. */
#ifndef SERVER_COMPUTER_TURNING_H
#define SERVER_COMPUTER_TURNING_H

#include "server/computer/analysis.h"

enum { NO_TURN = -1 };

/* The loser's turn that lost the game, as far as the analysis has seen; or NO_TURN. With
 * `only_safe`, a turn is passed over if its other move is both risky and untested. */
int turning_point(const struct analysis *analysis, bool only_safe);
/* Whether the loser is proven to have been lost before their first move of their own. */
bool turning_lost_from_the_start(const struct analysis *analysis);

#endif
