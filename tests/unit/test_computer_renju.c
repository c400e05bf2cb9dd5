/* The computer under renju, checked against players that know only the rules. */
#include "server/computer/forced.h"
#include "server/computer/fours.h"
#include "server/computer/search.h"
#include "server/computer/tactics.h"
#include "tests/support/computer_game.h"

static const struct rules renju = {15, 15, 5, RULE_RENJU};

static int count_forbidden(const struct game *game)
{
    int count = 0;
    for (int cell = 0; cell < rules_cells(&game->question.rules); cell++)
        count += game->board[cell] == EMPTY &&
                 rules_check_move(&game->question.rules, game->board, cell, MARK_X) != MOVE_LEGAL;
    return count;
}

/* A move that does not win, or CELL_NONE. X keeps to the middle and O to the edge, so that X's
 * stones crowd together and forbid much. */
static int crowding_move(const struct game *game, struct rng *rng)
{
    const struct rules *rules = &game->question.rules;
    const enum mark mover = rules_mark_at(game->question.ply);
    int best = CELL_NONE, most = INT32_MIN;
    for (int cell = 0; cell < rules_cells(rules); cell++) {
        const int out = abs(2 * rules_row(rules, cell) - rules->rows - 1) +
                        abs(2 * rules_col(rules, cell) - rules->cols - 1);
        const int appeal = rng_below(rng, 24) + (mover == MARK_X ? -out : out);
        if (appeal <= most || !is_legal(game, cell) ||
            rules_wins(rules, game->board, cell, rules_stone(mover), NULL))
            continue;
        best = cell;
        most = appeal;
    }
    return best;
}

static bool can_win_at_once(const struct game *game, enum mark mark, int *at)
{
    for (*at = 0; *at < rules_cells(&game->question.rules); ++*at)
        if (game->board[*at] == EMPTY &&
            rules_wins(&game->question.rules, game->board, *at, rules_stone(mark), NULL))
            return true;
    return false;
}

/* An unfinished game with so many empty cells, some of them forbidden, and no win in one. */
static struct game dense_ending(struct rng *rng, int empty_cells)
{
    for (;;) {
        const struct rules rules = {(uint8_t)(5 + rng_below(rng, 3)),
                                    (uint8_t)(6 + rng_below(rng, 2)), GOMOKU_K, RULE_RENJU};
        struct game game = game_after(rules, "", rng_next(rng));
        int cell = 0;
        while (cell != CELL_NONE && game.question.ply + empty_cells < rules_cells(&rules)) {
            if (!can_win_at_once(&game, rules_mark_at(game.question.ply + 1), &cell))
                cell = crowding_move(&game, rng);
            if (!is_legal(&game, cell) || is_over(&game))
                cell = CELL_NONE;
            else
                play(&game, cell);
        }
        if (cell != CELL_NONE && !is_over(&game) && count_forbidden(&game) > 0 &&
            !can_win_at_once(&game, rules_mark_at(game.question.ply), &cell))
            return game;
    }
}

TEST(the_position_agrees_with_the_rules_on_every_cell)
{
    struct position *position = &((struct searcher *)*state)->position;
    const struct rules rules = {11, 11, GOMOKU_K, RULE_RENJU};
    struct rng rng = {1};
    int forbidden = 0, false_alarms = 0;
    for (int64_t i = 0; i < setting("RENJU_ROUNDS", 1) * 60; i++) {
        struct game game = game_after(rules, "", 1);
        position_set(position, &rules, NULL, 0);
        for (int move = 0; (move = crowding_move(&game, &rng)) != CELL_NONE;) {
            play(&game, move);
            position_play(position, square_of(&rules, move));
            SQUARES_EACH (square, position->empty, rules.rows) {
                const int cell = square_cell(&rules, square);
                const bool legal = rules_check_move(&rules, game.board, cell, MARK_X) == MOVE_LEGAL;
                assert_int_equal(is_allowed(position, MARK_X, square), legal);
                for (enum mark mark = MARK_X; mark <= MARK_O; mark++)
                    assert_int_equal(position_threat(position, mark, square) == THREAT_WIN,
                                     rules_wins(&rules, game.board, cell, rules_stone(mark), NULL));
                forbidden += !legal;
                false_alarms += legal && position_may_be_forbidden(position, square);
            }
        }
    }
    assert_true(forbidden > 1000 && false_alarms > 10);
}

/* What the searches that come after the solver claim, if they are run without it. */
static void check_other_searches(struct searcher *searcher, struct game *game, int value)
{
    const int truth = value == 0 ? 0 : value + (value > 0 ? 1 : -1) * (SCORE_WIN - PLAIN_WIN);
    struct moves moves;
    int square = SQUARE_NONE;
    position_set(&searcher->position, &game->question.rules, game->question.moves,
                 game->question.ply);
    moves_list(&searcher->position, true, &moves);
    if (forced_score(&searcher->position) != SCORE_UNKNOWN || moves.count == 0)
        return;
    searcher->thorough = true;
    searcher_begin_work(searcher, 3000);
    const int by_fours = fours_shortest(searcher, &square), score = search(searcher, &moves).score;
    searcher_end_work(searcher);
    assert_true(by_fours == 0 || truth >= by_fours);
    assert_true(score >= SCORE_WON ? truth >= score : score > -SCORE_WON || truth <= score);
}

TEST(on_dense_endings_every_proof_is_the_truth)
{
    struct rng rng = {2};
    int proofs[PROOF_NONE + 1] = {0}, changed_by_the_rule = 0;
    for (int64_t i = 0; i < setting("RENJU_ROUNDS", 1) * 300; i++) {
        struct game game = dense_ending(&rng, 2 + (int)(i % 7));
        /* Most such endings are drawn, so some are passed over. */
        while (i % 3 == 0 && true_value(&game) == 0)
            game = dense_ending(&rng, 4 + (int)(i % 5));
        struct game exact = game;
        const int value = true_value(&game);
        const struct hint hint = ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint;
        assert_int_equal(hint.proof, value > 0 ? PROOF_WIN : value < 0 ? PROOF_LOSS : PROOF_DRAW);
        assert_int_equal(value_of_move(&game, move_of(*state, &game, LEVEL_HARD)), value);
        check_other_searches(*state, &game, value);
        for (int strength = STRENGTH_NONE; strength < STRENGTH_MAX; strength++)
            assert_true(is_legal(&game, move_at_strength(*state, &game, strength)));
        proofs[hint.proof]++;
        exact.question.rules.rule = RULE_EXACT;
        changed_by_the_rule += true_value(&exact) != value;
    }
    assert_true(proofs[PROOF_WIN] > 10 && proofs[PROOF_DRAW] > 10 && proofs[PROOF_LOSS] > 10);
    assert_true(changed_by_the_rule > 20);
}

TEST(a_review_may_end_where_x_has_no_allowed_cell)
{
    struct searcher *searcher = *state;
    struct rng rng = {3};
    struct game game;
    do {
        game = dense_ending(&rng, 3);
        play_out(searcher, &game, STRENGTH_NONE, STRENGTH_NONE);
    } while (game.winner != MARK_NONE || game.question.ply == rules_cells(&game.question.rules));
    searcher->max_nodes = 1000;
    const struct review review = ask(searcher, &game, QUESTION_REVIEW, LEVEL_HARD).review;
    searcher->max_nodes = NODES;
    assert_int_equal(review.chances[game.question.ply - 1], 50);
}

/* 8 8 would give X two open threes. */
#define TWO_THREES "86 11 87 1f 68 f1 78"

TEST(no_strength_takes_a_forbidden_fork)
{
    struct searcher *searcher = *state;
    struct game free = game_after(gomoku, TWO_THREES " ff", 1);
    searcher->max_nodes = 5000;
    assert_int_equal(move_at_strength(searcher, &free, STRENGTH_MEDIUM), rules_cell(&gomoku, 8, 8));
    for (int i = 0; i < 4 * (STRENGTH_MAX + 1); i++) {
        struct game game = game_after(renju, TWO_THREES " ff", (uint64_t)i);
        play_out(searcher, &game, i % (STRENGTH_MAX + 1), STRENGTH_USUAL);
    }
    searcher->max_nodes = NODES;
}

TEST(a_four_whose_block_is_forbidden_wins)
{
    /* O's three on the diagonal is closed at c c, and a four leaves only 8 8 to block it. */
    struct game game = game_after(renju, "86 99 87 aa 68 11 78 bb cc 1f 1d ff 1b", 1);
    game.question.rules.rule = RULE_EXACT;
    assert_int_not_equal(ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint.proof, PROOF_WIN);
    game.question.rules.rule = RULE_RENJU;
    const struct hint hint = ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint;
    assert_true(hint.proof == PROOF_WIN && hint.win_in == 2 && hint.makes == TACTIC_FOUR);
    assert_true(hint.place.row == 7 && hint.place.col == 7);
    play_out(*state, &game, STRENGTH_MAX, STRENGTH_MAX);
    assert_true(game.winner == MARK_O && game.question.ply == 16);
}

TEST(a_forbidden_fork_is_not_one_to_stop)
{
    struct position *position = &((struct searcher *)*state)->position;
    const struct question game = game_after(renju, TWO_THREES, 1).question;
    const int square = square_of(&renju, rules_cell(&renju, 8, 8));
    position_set(position, &renju, game.moves, game.ply);
    assert_int_equal(tactic_made(position, MARK_X, square), TACTIC_NONE);
    assert_int_equal(tactic_stopped(position, square), TACTIC_NONE);
    position_set(position, &gomoku, game.moves, game.ply);
    assert_int_equal(tactic_made(position, MARK_X, square), TACTIC_FORK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_position_agrees_with_the_rules_on_every_cell),
        cmocka_unit_test(on_dense_endings_every_proof_is_the_truth),
        cmocka_unit_test(a_review_may_end_where_x_has_no_allowed_cell),
        cmocka_unit_test(no_strength_takes_a_forbidden_fork),
        cmocka_unit_test(a_four_whose_block_is_forbidden_wins),
        cmocka_unit_test(a_forbidden_fork_is_not_one_to_stop),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
