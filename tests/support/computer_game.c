#include "tests/support/computer_game.h"

const struct rules tic_tac_toe = {3, 3, 3, RULE_FREESTYLE}, gomoku = {15, 15, 5, RULE_FREESTYLE};

bool is_over(const struct game *game)
{
    return game->winner != MARK_NONE ||
           rules_is_full(&game->question.rules, game->board, game->question.ply);
}

bool is_legal(const struct game *game, int cell)
{
    return rules_check_move(&game->question.rules, game->board, cell,
                            rules_mark_at(game->question.ply)) == MOVE_LEGAL;
}

void play(struct game *game, int cell)
{
    const enum mark mover = rules_mark_at(game->question.ply);
    assert_true(is_legal(game, cell));
    game->board[cell] = rules_stone(mover);
    game->question.moves[game->question.ply++] = (uint16_t)cell;
    game->winner = rules_wins(&game->question.rules, game->board, cell, game->board[cell], NULL)
                       ? mover
                       : MARK_NONE;
}

void undo(struct game *game)
{
    game->board[game->question.moves[--game->question.ply]] = EMPTY;
    game->winner = MARK_NONE;
}

struct game game_after(struct rules rules, const char *moves, uint64_t seed)
{
    struct game game = {.question = {.rules = rules, .rng = {seed}, .think_ms = REVIEW_MS},
                        .winner = MARK_NONE};
    memset(game.board, EMPTY, sizeof game.board);
    for (char *end = NULL; *moves != '\0'; moves = end) {
        const long pair = strtol(moves, &end, 16);
        play(&game, rules_cell(&rules, pair / 16, pair % 16));
    }
    return game;
}

struct game game_written(struct rules rules, const char *moves)
{
    struct game game = game_after(rules, "", 1);
    for (char *end = NULL; *moves != '\0'; moves = end)
        play(&game,
             rules_cell(&rules, rules.rows + 1 - strtol(moves + 1, &end, 10), *moves - 'a' + 1));
    return game;
}

struct answer ask(struct searcher *searcher, struct game *game, enum question_kind kind,
                  enum level level)
{
    static const _Atomic int64_t never = INT64_MAX;
    struct answer answer;
    game->question.kind = kind;
    game->question.level = level;
    game->question.winner = game->winner;
    computer_answer(searcher, &game->question, &never, &answer);
    game->question.rng = answer.rng;
    return answer;
}

int move_of(struct searcher *searcher, struct game *game, enum level level)
{
    return ask(searcher, game, QUESTION_MOVE, level).cell;
}

int move_at_strength(struct searcher *searcher, struct game *game, int strength)
{
    game->question.strength = (uint8_t)strength;
    const int cell = move_of(searcher, game, strength_level(strength));
    game->question.strength = STRENGTH_NONE;
    return cell;
}

void play_out(struct searcher *searcher, struct game *game, int x_strength, int o_strength)
{
    while (!is_over(game))
        play(game, move_at_strength(searcher, game,
                                    game->question.ply % 2 == 0 ? x_strength : o_strength));
}

static int plain_value(struct game *game, int alpha, int beta)
{
    if (is_over(game))
        return game->winner == MARK_NONE ? 0 : game->question.ply - PLAIN_WIN;
    for (int cell = 0; cell < rules_cells(&game->question.rules) && alpha < beta; cell++) {
        if (!is_legal(game, cell))
            continue;
        play(game, cell);
        alpha = (int)number_max(alpha, -plain_value(game, -beta, -alpha));
        undo(game);
    }
    return alpha;
}

int true_value(struct game *game)
{
    return plain_value(game, -PLAIN_WIN, PLAIN_WIN);
}

int value_of_move(struct game *game, int cell)
{
    play(game, cell);
    const int value = -true_value(game);
    undo(game);
    return value;
}

int make_searcher(void **state)
{
    struct searcher *searcher = *state = searcher_new(&tuned_weights, SEARCHER_FULL_BYTES);
    if (searcher == NULL)
        return -1;
    searcher->max_nodes = NODES;
    return 0;
}

int free_searcher(void **state)
{
    searcher_free(*state);
    return 0;
}
