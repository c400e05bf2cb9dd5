/* Games between two players, each of which is a strength of the computer or a scripted person. */
#ifndef TESTS_BENCH_MATCH_H
#define TESTS_BENCH_MATCH_H

#include "server/computer/computer.h"

/* A player is a strength, with STRENGTH_NONE for `random`, or else this one. */
enum { PLAYER_CASUAL = STRENGTH_MAX + 1 };

enum { MATCH_GAMES = 200, MATCH_THINK_US = 20000, MATCH_REVIEW_MS = 2000 };

/* The results of some games, each 1, a half or 0. */
struct tally {
    int games, losses;
    double sum, squares;
};

void tally_add(struct tally *tally, double points);
/* Prints the mean and its 95% margin, as in "71.5% +- 6.2", and then `after`. */
void tally_print(const struct tally *tally, const char *after);

struct answer match_ask(struct searcher *searcher, const struct question *question,
                        int64_t think_us);
/* The cell that the player takes next. The game's `rng` moves on. */
int match_move(struct searcher *searcher, struct question *game, int player, int64_t think_us);
/* Adds a move, and says whether that ends the game. If so, it sets `winner`, perhaps to MARK_NONE.
 */
bool match_add(struct question *game, int cell, enum mark *winner);
/* Plays an unfinished game to its end. `players` are by mark. Returns the winner, or MARK_NONE. */
enum mark match_finish(struct searcher *searcher, struct question *game, const int players[2],
                       int64_t think_us);
/* The results of `player`, who has each mark in turn. */
struct tally match_play(struct searcher *searcher, const struct rules *rules, int player,
                        int opponent, int games, int64_t think_us);

static inline double match_points(enum mark winner, enum mark mark)
{
    return winner == MARK_NONE ? 0.5 : winner == mark;
}

#endif
