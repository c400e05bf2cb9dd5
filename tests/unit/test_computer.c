/* The four levels, and the searches of `hard`. */
#include "server/computer/forced.h"
#include "server/computer/search.h"
#include "server/computer/solve.h"
#include "tests/support/computer_game.h"

/* A random unfinished game on a small board, with few enough empty cells for plain_value. */
static struct game random_ending(struct searcher *searcher, struct rng *rng)
{
    for (;;) {
        const struct rules rules = {(uint8_t)(3 + rng_below(rng, 3)),
                                    (uint8_t)(4 + rng_below(rng, 2)),
                                    (uint8_t)(3 + rng_below(rng, 2)), (enum rule)rng_below(rng, 2)};
        struct game game = game_after(rules, "", rng_next(rng));
        while (!is_over(&game) && game.question.ply + 10 < rules_cells(&rules))
            play(&game,
                 move_of(searcher, &game, rng_below(rng, 2) == 0 ? LEVEL_RANDOM : LEVEL_MEDIUM));
        if (!is_over(&game))
            return game;
    }
}

TEST(random_against_random_has_the_published_odds)
{
    int won[MARK_NONE + 1] = {0};
    for (uint64_t seed = 0; seed < 126000; seed++) {
        struct game game = game_after(tic_tac_toe, "", seed);
        while (!is_over(&game))
            play(&game, move_of(*state, &game, LEVEL_RANDOM));
        won[game.winner]++;
    }
    assert_in_range(won[MARK_X], 73700 - 600, 73700 + 600);
    assert_in_range(won[MARK_O], 36300 - 600, 36300 + 600);
    assert_in_range(won[MARK_NONE], 16000 - 400, 16000 + 400);
}

TEST(easy_wins_but_often_fails_to_block_and_medium_does_both)
{
    int easy_blocks = 0, forked = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct game win = game_after(tic_tac_toe, "11 21 12 22", seed),
                    threat = game_after(tic_tac_toe, "11 22 12", seed),
                    fork = game_after(tic_tac_toe, "11 22 33", seed);
        for (enum level level = LEVEL_EASY; level <= LEVEL_HARD; level++)
            assert_int_equal(move_of(*state, &win, level), 2);
        assert_int_equal(move_of(*state, &threat, LEVEL_MEDIUM), 2);
        easy_blocks += move_of(*state, &threat, LEVEL_EASY) == 2;
        forked += value_of_move(&fork, move_of(*state, &fork, LEVEL_MEDIUM)) < 0;
    }
    assert_in_range(easy_blocks, 70, 160);
    assert_true(forked > 0);
}

TEST(six_in_a_row_wins_freestyle_and_not_exact)
{
    static const char moves[] = "81 f1 82 f3 83 f5 85 f7 86 f9 11 fb 12 fd 13 d1 14 d3";
    struct game exact = game_after((struct rules){15, 15, 5, RULE_EXACT}, moves, 1),
                six = game_after(gomoku, "81 f1 82 f3 83 f5 85 f7 86 f9", 1);
    for (enum level level = LEVEL_EASY; level <= LEVEL_HARD; level++) {
        assert_int_equal(move_of(*state, &exact, level), rules_cell(&gomoku, 1, 5));
        assert_int_equal(move_of(*state, &six, level), rules_cell(&gomoku, 8, 4));
    }
}

/* Tries every line of the other player's. Returns how many games that makes. */
static int against_everything(struct searcher *searcher, struct game *game, enum mark computer,
                              bool must_win)
{
    if (is_over(game)) {
        assert_true(game->winner == computer || (game->winner == MARK_NONE && !must_win));
        return 1;
    }
    const int chosen = rules_mark_at(game->question.ply) == computer
                           ? move_of(searcher, game, LEVEL_HARD)
                           : CELL_NONE;
    int games = 0;
    for (int cell = 0; cell < rules_cells(&game->question.rules); cell++) {
        if (game->board[cell] != EMPTY || (chosen != CELL_NONE && cell != chosen))
            continue;
        play(game, cell);
        games += against_everything(searcher, game, computer, must_win);
        undo(game);
    }
    return games;
}

TEST(hard_is_perfect_against_every_line_on_small_boards)
{
    static const struct {
        struct rules rules;
        enum mark seat;
        bool wins;
    } cases[] = {{{3, 3, 3, RULE_FREESTYLE}, MARK_X, false},
                 {{3, 3, 3, RULE_FREESTYLE}, MARK_O, false},
                 {{4, 3, 3, RULE_FREESTYLE}, MARK_X, true},
                 {{4, 4, 3, RULE_FREESTYLE}, MARK_X, true}};
    for (size_t i = 0; i < 5 * COUNT_OF(cases); i++) {
        struct game game = game_after(cases[i / 5].rules, "", i);
        assert_true(against_everything(*state, &game, cases[i / 5].seat, cases[i / 5].wins) > 50);
    }
}

TEST(hard_holds_four_in_a_row_on_4x4_and_5x5)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        const uint8_t side = seed % 4 < 2 ? 4 : 5;
        const enum mark seat = (enum mark)(seed % 2);
        struct game game = game_after((struct rules){side, side, 4, RULE_FREESTYLE}, "", seed);
        while (!is_over(&game))
            play(&game, move_of(*state, &game,
                                rules_mark_at(game.question.ply) == seat ||
                                        (seed >= 12 && game.question.ply > 0)
                                    ? LEVEL_HARD
                                    : LEVEL_MEDIUM));
        assert_int_not_equal(game.winner, mark_other(seat));
    }
}

TEST(hard_wins_soonest_loses_latest_and_hints_the_truth)
{
    struct rng rng = {1};
    int proofs[PROOF_NONE + 1] = {0};
    for (int i = 0; i < 300; i++) {
        struct game game = random_ending(*state, &rng);
        const int value = true_value(&game);
        const struct hint hint = ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint;
        assert_int_equal(value_of_move(&game, move_of(*state, &game, LEVEL_HARD)), value);
        assert_int_equal(hint.proof, value > 0 ? PROOF_WIN : value < 0 ? PROOF_LOSS : PROOF_DRAW);
        if (value > 0)
            assert_int_equal(game.question.ply + 2 * hint.win_in - 1, PLAIN_WIN - value);
        proofs[hint.proof]++;
    }
    assert_true(proofs[PROOF_WIN] > 10 && proofs[PROOF_DRAW] > 10 && proofs[PROOF_LOSS] > 10);
}

TEST(what_the_selective_search_calls_decided_is_so)
{
    struct searcher *searcher = *state;
    struct rng rng = {2};
    int claims = 0;
    for (int i = 0; i < 1500; i++) {
        struct game game =
            game_after((struct rules){5, 5, 4, (enum rule)(i % 2)}, "", rng_next(&rng));
        while (game.question.ply < 5 + i % 4 && !is_over(&game))
            play(&game, move_of(searcher, &game, LEVEL_RANDOM));
        if (is_over(&game) || ask(searcher, &game, QUESTION_HINT, LEVEL_HARD).hint.win_in < 3)
            continue;
        /* One step into a won game, so that the search meets lost positions too. */
        struct search_result truth;
        struct moves moves;
        moves_list(&searcher->position, true, &moves);
        position_play(&searcher->position, moves_square(&moves, rng_below(&rng, moves.count)));
        moves_list(&searcher->position, true, &moves);
        searcher_begin_stage(searcher, 1);
        if (forced_score(&searcher->position) != SCORE_UNKNOWN || moves.count == 0 ||
            !solve(searcher, &truth))
            continue;
        searcher->nodes = NODES - 2000;
        const int score = search(searcher, &moves).score;
        if (score >= SCORE_WON)
            assert_true(truth.score >= score);
        if (score <= -SCORE_WON)
            assert_true(truth.score <= score);
        claims += abs(score) >= SCORE_WON;
    }
    assert_true(claims > 100);
}

TEST(hard_varies_among_equal_moves)
{
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct game game = game_after(tic_tac_toe, "22", seed);
        seen |= 1U << move_of(*state, &game, LEVEL_HARD);
    }
    assert_int_equal(seen, 0x145); /* the four corners */
}

TEST(the_position_knows_every_winning_cell_for_every_k)
{
    struct position *position = &((struct searcher *)*state)->position;
    struct rng rng = {3};
    for (int i = 0; i < 92; i++) {
        const uint8_t k = (uint8_t)(3 + i / 4),
                      side = (uint8_t)(k + rng_below(&rng, SIDE_MAX - k + 1));
        const struct rules rules = {i % 4 < 2 ? side : 3, side, k, (enum rule)(i % 2)};
        struct game game = game_after(rules, "", rng_next(&rng));
        position_set(position, &rules, NULL, 0);
        const int start = position_value(position);
        for (int steps = 0; !is_over(&game) && steps < 60; steps++) {
            const int move = move_of(*state, &game, LEVEL_EASY);
            for (int cell = 0; cell < 2 * rules_cells(&rules); cell++)
                if (game.board[cell / 2] == EMPTY)
                    assert_int_equal(
                        position_threat(position, (enum mark)(cell % 2),
                                        square_of(&rules, cell / 2)) == THREAT_WIN,
                        rules_wins(&rules, game.board, cell / 2, "XO"[cell % 2], NULL));
            play(&game, move);
            position_play(position, square_of(&rules, move));
        }
        while (position->ply > 0)
            position_undo(position);
        assert_int_equal(position_value(position), start);
    }
}

TEST(hard_beats_medium_on_large_boards_with_any_k)
{
    static const struct rules boards[] = {{15, 15, 5, RULE_FREESTYLE},
                                          {15, 15, 5, RULE_EXACT},
                                          {25, 25, 5, RULE_FREESTYLE},
                                          {9, 12, 4, RULE_FREESTYLE},
                                          {6, 25, 9, RULE_EXACT}};
    struct searcher *searcher = *state;
    searcher->max_nodes = 5000;
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct game game = game_after(boards[i], "", i);
        while (!is_over(&game))
            play(&game,
                 move_of(searcher, &game, game.question.ply % 2 == 0 ? LEVEL_HARD : LEVEL_MEDIUM));
        assert_int_equal(game.winner, boards[i].k <= 5 ? MARK_X : MARK_NONE);
    }
    searcher->max_nodes = NODES;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_against_random_has_the_published_odds),
        cmocka_unit_test(easy_wins_but_often_fails_to_block_and_medium_does_both),
        cmocka_unit_test(six_in_a_row_wins_freestyle_and_not_exact),
        cmocka_unit_test(hard_is_perfect_against_every_line_on_small_boards),
        cmocka_unit_test(hard_holds_four_in_a_row_on_4x4_and_5x5),
        cmocka_unit_test(hard_wins_soonest_loses_latest_and_hints_the_truth),
        cmocka_unit_test(what_the_selective_search_calls_decided_is_so),
        cmocka_unit_test(hard_varies_among_equal_moves),
        cmocka_unit_test(the_position_knows_every_winning_cell_for_every_k),
        cmocka_unit_test(hard_beats_medium_on_large_boards_with_any_k),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
