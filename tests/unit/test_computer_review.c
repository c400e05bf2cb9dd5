/* The mistakes, moments and chances of a review. */
#include "tests/support/computer_game.h"

static struct review review_of(struct searcher *searcher, struct game *game)
{
    return ask(searcher, game, QUESTION_REVIEW, LEVEL_HARD).review;
}

static const struct moment *moment_at(const struct review *review, int ply)
{
    for (int i = 0; i < review->moment_count; i++)
        if (review->moments[i].ply == ply)
            return &review->moments[i];
    return NULL;
}

static int cell_of(const struct game *game, struct place place)
{
    return rules_cell(&game->question.rules, place.row, place.col);
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

TEST(a_review_names_exactly_the_moves_that_threw_something_away)
{
    int mistakes = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct game game = game_after(tic_tac_toe, "", seed);
        while (!is_over(&game))
            play(&game, move_of(*state, &game, LEVEL_RANDOM));
        struct review review = review_of(*state, &game);
        assert_true(review.complete);
        while (game.question.ply > 0) {
            const int played = game.question.moves[game.question.ply - 1];
            undo(&game);
            if (sign(value_of_move(&game, played)) == sign(true_value(&game)))
                continue;
            CHECK(review.count > 0, "a mistake was missed");
            const struct mistake *mistake = &review.mistakes[--review.count];
            assert_int_equal(mistake->ply, game.question.ply + 1);
            assert_int_equal(value_of_move(&game, rules_cell(&tic_tac_toe, mistake->better.row,
                                                             mistake->better.col)),
                             true_value(&game));
            mistakes++;
        }
        assert_int_equal(review.count, 0);
    }
    assert_true(mistakes > 40);
}

TEST(a_review_of_gomoku_claims_only_what_it_proves)
{
    struct game game = game_after(gomoku, "88 a1 89 b1 8a c1 ff d1 fd e1", 1);
    const struct review review = review_of(*state, &game);
    assert_false(review.complete);
    assert_int_equal(review.count, 1);
    assert_true(review.mistakes[0].ply == 7 && review.mistakes[0].before == PROOF_WIN &&
                review.mistakes[0].better.row == 8);
}

static void check_proven_moment(struct game *game, const struct moment *moment)
{
    const int played = value_of_move(game, cell_of(game, moment->played)),
              better = value_of_move(game, cell_of(game, moment->better));
    assert_true(moment->proven && moment->slip != SLIP_WEAK);
    assert_true(moment->slip == SLIP_MISSED_WIN ? better > 0 && played <= 0 : played < 0);
    assert_true(better > played);
}

TEST(on_a_solved_board_chances_and_moments_are_the_truth)
{
    int kinds[SLIP_COUNT] = {0};
    for (uint64_t seed = 0; seed < 60; seed++) {
        struct game game = game_after(tic_tac_toe, "", seed);
        play_out(*state, &game, STRENGTH_NONE, STRENGTH_NONE);
        const struct review review = review_of(*state, &game);
        assert_int_equal(review.chance_count, game.question.ply);
        for (int ply = game.question.ply; ply > 0; ply--) {
            const int for_x = sign(true_value(&game)) * (ply % 2 == 0 ? 1 : -1);
            assert_int_equal(review.chances[ply - 1], 50 + 50 * for_x);
            undo(&game);
            const struct moment *moment = moment_at(&review, ply);
            if (moment == NULL)
                continue;
            assert_int_equal(cell_of(&game, moment->played), game.question.moves[ply - 1]);
            check_proven_moment(&game, moment);
            kinds[moment->slip]++;
        }
    }
    assert_true(kinds[SLIP_MISSED_WIN] > 5 && kinds[SLIP_MISSED_BLOCK] > 5 &&
                kinds[SLIP_ALLOWED_WIN] > 5);
}

TEST(an_ignored_four_or_three_is_a_missed_block)
{
    struct game four = game_after(gomoku, "88 87 89 99 8a 9a 8b 11 8c", 1),
                three = game_after(gomoku, "88 77 89 78 8a 11 8b 87 8c", 1);
    const struct review of_four = review_of(*state, &four), of_three = review_of(*state, &three);
    const struct moment *moment = moment_at(&of_four, 8);
    CHECK(moment != NULL && moment->slip == SLIP_MISSED_BLOCK && moment->proven, "the four");
    assert_true(moment->better.row == 8 && moment->better.col == 12);
    moment = moment_at(&of_three, 6);
    CHECK(moment != NULL && moment->slip == SLIP_MISSED_BLOCK && moment->proven, "the three");
    assert_int_equal(moment->better.row, 8);
    /* Nothing blocks an open four, so that move is not to blame. */
    assert_null(moment_at(&of_three, 8));
    /* Nor is a block suggested that only puts the loss off. */
    struct game lost = game_after(tic_tac_toe, "11 21 12 22 33 23", 1);
    const struct review of_lost = review_of(*state, &lost);
    assert_null(moment_at(&of_lost, 4));
}

TEST(the_loser_of_gomoku_is_shown_a_better_move_or_the_threat)
{
    int advised = 0;
    for (int seed = 0; seed < 12; seed++) {
        struct game game = game_after(gomoku, "", (uint64_t)seed);
        play_out(*state, &game, 1 + seed % 6, 1 + seed * 5 % 7);
        const struct review review = review_of(*state, &game);
        int of_the_loser = 0;
        for (const struct moment *at = review.moments; at < review.moments + review.moment_count;
             at++) {
            assert_true(at == review.moments || at->ply > at[-1].ply);
            for (int ply = 0; ply < at->ply; ply++)
                assert_int_not_equal(cell_of(&game, at->better), game.question.moves[ply]);
            of_the_loser += rules_mark_at(at->ply) == game.winner;
        }
        CHECK(of_the_loser > 0 || review.threat > 0, "nothing in game %d", seed);
        advised += of_the_loser > 0;
    }
    assert_in_range(advised, 9, 12);
}

TEST(an_opening_has_chances_but_no_moments)
{
    struct game game = game_after(gomoku, "88 87 89 77 8a 99 8b 11 8c", 1);
    game.question.opening = 8;
    const struct review review = review_of(*state, &game);
    assert_true(review.moment_count == 0 && review.chance_count == 9);
    assert_in_range(review.chances[0], 50, 99);
    assert_int_equal(review.chances[7], 100);
}

TEST(a_game_may_be_unfinished_or_empty)
{
    struct game empty = game_after(gomoku, "", 1),
                begun = game_after(gomoku, "88 77 89 78 8a 11", 1);
    const struct review of_empty = review_of(*state, &empty), of_begun = review_of(*state, &begun);
    assert_true(of_empty.complete && of_empty.chance_count == 0 && of_empty.moment_count == 0);
    assert_int_equal(of_begun.chances[5], 100);
    assert_non_null(moment_at(&of_begun, 6));
}

TEST(with_no_time_there_are_still_chances)
{
    static const _Atomic int64_t long_ago = 0;
    struct game game = game_after(gomoku, "88 87 89 77 8a 99 8b 11 8c", 1);
    struct answer answer;
    game.question.kind = QUESTION_REVIEW;
    game.question.level = LEVEL_HARD;
    game.question.winner = game.winner;
    computer_answer(*state, &game.question, &long_ago, &answer);
    assert_true(!answer.review.complete && answer.review.chance_count == 9);
    assert_in_range(answer.review.chances[3], 1, 99);
    assert_int_equal(answer.review.chances[8], 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_review_names_exactly_the_moves_that_threw_something_away),
        cmocka_unit_test(a_review_of_gomoku_claims_only_what_it_proves),
        cmocka_unit_test(on_a_solved_board_chances_and_moments_are_the_truth),
        cmocka_unit_test(an_ignored_four_or_three_is_a_missed_block),
        cmocka_unit_test(the_loser_of_gomoku_is_shown_a_better_move_or_the_threat),
        cmocka_unit_test(an_opening_has_chances_but_no_moments),
        cmocka_unit_test(a_game_may_be_unfinished_or_empty),
        cmocka_unit_test(with_no_time_there_are_still_chances),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
