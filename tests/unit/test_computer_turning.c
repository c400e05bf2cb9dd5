/* Where a review says that a game was lost, and whether its advice can be trusted. */
#include "tests/support/computer_game.h"

static struct review review_of(struct searcher *searcher, struct game *game)
{
    return ask(searcher, game, QUESTION_REVIEW, LEVEL_HARD).review;
}

/* The moment of the turning point, which there must be. */
static const struct moment *turning_moment(const struct review *review)
{
    int i = 0;
    while (i < review->moment_count && review->moments[i].ply != review->turning_point)
        i++;
    CHECK(i < review->moment_count, "move %d is not a moment", review->turning_point);
    assert_false(review->no_way_out);
    return &review->moments[i];
}

/* The loser's last move that was made from a position that was not lost, or 0. */
static int last_chance(struct game game)
{
    const enum mark winner = game.winner;
    while (game.question.ply > game.question.opening) {
        undo(&game);
        if (rules_mark_at(game.question.ply) != winner && true_value(&game) >= 0)
            return game.question.ply + 1;
    }
    return 0;
}

TEST(on_a_solved_board_the_turning_point_is_the_last_chance)
{
    int turned = 0, hopeless = 0, drawn = 0;
    for (uint64_t seed = 0; seed < 120; seed++) {
        struct game game = game_after(tic_tac_toe, "", seed);
        play_out(*state, &game, (int)(seed % 3), (int)(seed / 3 % 3));
        game.question.opening = seed % 2 == 0 ? 0 : 3;
        const struct review review = review_of(*state, &game);
        const int expected = game.winner != MARK_NONE ? last_chance(game) : 0;
        assert_int_equal(review.turning_point, expected);
        assert_int_equal(review.no_way_out, game.winner != MARK_NONE && expected == 0);
        turned += expected != 0 && turning_moment(&review)->proven;
        hopeless += review.no_way_out;
        drawn += game.winner == MARK_NONE;
    }
    CHECK(turned > 20 && hopeless > 3 && drawn > 3, "%d, %d, %d", turned, hopeless, drawn);
}

TEST(going_second_where_the_first_player_wins_has_no_way_out)
{
    static const struct rules boards[] = {{4, 4, 3, RULE_FREESTYLE}, {6, 5, 4, RULE_FREESTYLE}};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct game game = game_after(boards[i], "", 1);
        play_out(*state, &game, STRENGTH_MAX, STRENGTH_USUAL);
        const struct review review = review_of(*state, &game);
        assert_true(review.no_way_out && review.turning_point == 0 && review.moment_count == 0);
    }
}

TEST(a_game_that_began_lost_but_was_given_back_has_a_turning_point)
{
    /* X does not win at move 5, and O, who could then win, does not either. */
    struct game game = game_after(tic_tac_toe, "11 21 12 22 33 31 13", 1);
    game.question.opening = 2;
    const struct review review = review_of(*state, &game);
    assert_int_equal(turning_moment(&review)->ply, 6);
}

TEST(a_resigned_game_has_a_turning_point_only_if_it_was_lost)
{
    struct game lost = game_after(tic_tac_toe, "11 12 22", 1),
                even = game_after(tic_tac_toe, "11 22", 1),
                ahead = game_after(gomoku, "88 77 89 78 8a 11", 1),
                unplayed = game_after((struct rules){4, 4, 3, RULE_FREESTYLE}, "22", 1);
    lost.winner = even.winner = unplayed.winner = MARK_X;
    ahead.winner = MARK_O;
    const struct review of_lost = review_of(*state, &lost), of_even = review_of(*state, &even),
                        of_ahead = review_of(*state, &ahead);
    assert_int_equal(turning_moment(&of_lost)->ply, 2);
    assert_true(of_even.turning_point == 0 && !of_even.no_way_out);
    assert_true(of_ahead.turning_point == 0 && !of_ahead.no_way_out);
    assert_true(review_of(*state, &unplayed).no_way_out);
}

TEST(an_early_slip_that_was_made_good_is_not_the_turning_point)
{
    /* O ignores a three at move 6, and X lets it go. At move 14 O ignores another. */
    struct game game = game_after(gomoku, "88 77 89 78 8a 1f f1 8b 33 87 34 18 35 ff 36 37 32", 1);
    const struct review review = review_of(*state, &game);
    assert_int_equal(review.chances[5], 100);
    assert_in_range(review.chances[6], 1, 75);
    assert_int_equal(turning_moment(&review)->ply, 14);
}

TEST(a_weak_first_move_is_shown_with_the_threat_that_decided_the_game)
{
    /* X begins in a corner and never defends. O's open four is move 8. */
    struct game game = game_after(gomoku, "11 88 1f 89 f1 8a ff 8b 18 8c", 1);
    const struct review review = review_of(*state, &game);
    assert_int_equal(review.moments[0].ply, 1);
    assert_int_equal(review.threat, 8);
}

TEST(a_small_fall_is_not_where_the_game_was_lost)
{
    int declines = 0;
    for (int seed = 0; seed < 20; seed++) {
        struct game game = game_after(gomoku, "", (uint64_t)seed);
        play_out(*state, &game, 2 + seed % 6, 2 + seed * 5 % 7);
        const struct review review = review_of(*state, &game);
        int before = 0, after = 0;
        if (review_cost(&review, review.turning_point, &before, &after))
            CHECK(before - after >= 20, "game %d is lost from %d to %d", seed, before, after);
        if (game.winner == MARK_NONE || review.turning_point > 0)
            continue;
        CHECK(review.threat > 0 && review.costliest > 0, "game %d is not explained", seed);
        assert_int_equal(rules_mark_at(review.threat - 1), game.winner);
        declines++;
    }
    assert_in_range(declines, 1, 15);
}

/* A short search likes n7 at move 13, though it loses by force. */
static struct game deceptive_renju(void)
{
    return game_written((struct rules){15, 15, 5, RULE_RENJU},
                        "k8j8j9l7k9k7i9l9h9g9l8m7j7k6n7l6m5j5m8i6j6k5n8o8k4i4h3i5i3h5l5g5");
}

/* Reviews the game as a server does, and then asks for a default hint after each suggested move. */
static struct review review_that_hints_bear_out(struct searcher *searcher, struct game game)
{
    searcher->max_nodes = INT64_MAX;
    game.question.think_ms = 2 * THINK_MS_DEFAULT;
    const struct review review = review_of(searcher, &game);
    game.question.think_ms = THINK_MS_DEFAULT;
    for (int i = review.moment_count - 1; i >= 0; i--) {
        const struct moment *moment = &review.moments[i];
        while (game.question.ply >= moment->ply)
            undo(&game);
        play(&game, rules_cell(&game.question.rules, moment->better.row, moment->better.col));
        CHECK(ask(searcher, &game, QUESTION_HINT, LEVEL_HARD).hint.proof != PROOF_WIN,
              "the suggestion for move %d loses", moment->ply);
    }
    searcher->max_nodes = NODES;
    return review;
}

TEST(no_move_is_suggested_that_a_hint_proves_to_lose)
{
    const struct review review = review_that_hints_bear_out(*state, deceptive_renju());
    assert_true(review.moment_count > 0);
    assert_in_range(review.moments[review.moment_count - 1].ply, 1, 11);
}

TEST(a_block_that_only_a_long_search_refutes_is_not_suggested)
{
    const struct review review =
        review_that_hints_bear_out(*state, game_after(gomoku, "88 87 89 77 8a 99 8b 11 8c", 1));
    assert_true(review.moment_count == 1 && review.moments[0].ply == 6);
    assert_int_equal(review.threat, 7);
}

TEST(two_reviews_of_one_game_are_the_same)
{
    struct game game = deceptive_renju();
    /* Each leaves another seed, and its findings in the table. */
    const struct review first = review_of(*state, &game), second = review_of(*state, &game);
    assert_memory_equal(first.chances, second.chances, game.question.ply);
    assert_int_equal(first.turning_point, second.turning_point);
    assert_int_equal(first.threat, second.threat);
    assert_int_equal(first.moment_count, second.moment_count);
    for (int i = 0; i < first.moment_count; i++) {
        assert_int_equal(first.moments[i].ply, second.moments[i].ply);
        assert_memory_equal(&first.moments[i].better, &second.moments[i].better,
                            sizeof(struct place));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_solved_board_the_turning_point_is_the_last_chance),
        cmocka_unit_test(going_second_where_the_first_player_wins_has_no_way_out),
        cmocka_unit_test(a_game_that_began_lost_but_was_given_back_has_a_turning_point),
        cmocka_unit_test(a_resigned_game_has_a_turning_point_only_if_it_was_lost),
        cmocka_unit_test(an_early_slip_that_was_made_good_is_not_the_turning_point),
        cmocka_unit_test(a_weak_first_move_is_shown_with_the_threat_that_decided_the_game),
        cmocka_unit_test(a_small_fall_is_not_where_the_game_was_lost),
        cmocka_unit_test(no_move_is_suggested_that_a_hint_proves_to_lose),
        cmocka_unit_test(a_block_that_only_a_long_search_refutes_is_not_suggested),
        cmocka_unit_test(two_reviews_of_one_game_are_the_same),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
