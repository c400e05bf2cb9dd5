/* What a move does, in the words that players use: it makes or stops a three, a four or a fork. */
#ifndef SERVER_COMPUTER_TACTICS_H
#define SERVER_COMPUTER_TACTICS_H

#include "server/computer/position.h"

/* Both try the stone, and leave the position as it was. */

/* The threat that a stone of `mark` makes on this empty square. A win is not a threat. */
enum tactic tactic_made(struct position *position, enum mark mark, int square);
/* The opponent's most urgent kind of threat, if the mover's stone there leaves none of that kind.
 */
enum tactic tactic_stopped(struct position *position, int square);

#endif
