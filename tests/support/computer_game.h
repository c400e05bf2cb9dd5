/* Games for the tests of the computer. Its searches are bounded by nodes, so results repeat. */
#ifndef TESTS_SUPPORT_COMPUTER_GAME_H
#define TESTS_SUPPORT_COMPUTER_GAME_H

#include "server/computer/computer.h"
#include "tests/support/check.h"

enum { NODES = 300000, REVIEW_MS = 100, PLAIN_WIN = 1000 };

extern const struct rules tic_tac_toe, gomoku;

/* A question that is also a game in progress. */
struct game {
    struct question question;
    char board[CELLS_MAX];
    enum mark winner; /* set it to review a game that was resigned */
};

/* `moves` are pairs of hexadecimal digits, row and column, with a space after each. */
struct game game_after(struct rules rules, const char *moves, uint64_t seed);
/* `moves` are a letter for the column and a number for the row from the bottom, as in "h8i9". */
struct game game_written(struct rules rules, const char *moves);
bool is_over(const struct game *game);
bool is_legal(const struct game *game, int cell);
/* Fails the test if the move is not legal. */
void play(struct game *game, int cell);
void undo(struct game *game);

struct answer ask(struct searcher *searcher, struct game *game, enum question_kind kind,
                  enum level level);
int move_of(struct searcher *searcher, struct game *game, enum level level);
int move_at_strength(struct searcher *searcher, struct game *game, int strength);
void play_out(struct searcher *searcher, struct game *game, int x_strength, int o_strength);

/* Minimax with nothing but the rules: PLAIN_WIN less the ply at which the mover wins. */
int true_value(struct game *game);
int value_of_move(struct game *game, int cell);

/* cmocka's setup and teardown, which make the state a searcher that stops after NODES. */
int make_searcher(void **state);
int free_searcher(void **state);

#endif
