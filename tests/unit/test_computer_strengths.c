/* The strengths that hold `hard` back. tests/bench/ladder.c measures how far apart they are. */
#include "tests/support/computer_game.h"

TEST(every_strength_takes_a_win_and_blocks_a_four)
{
    for (int i = 0; i < 7 * 30; i++) {
        const int strength = STRENGTH_USUAL + i % 7;
        struct game win = game_after(gomoku, "88 87 89 11 8a 12 8b 13 33 14", (uint64_t)i),
                    block = game_after(gomoku, "88 87 89 33 8a 34 ff 35 8b", (uint64_t)i);
        assert_int_equal(move_at_strength(*state, &win, strength), rules_cell(&gomoku, 8, 12));
        assert_int_equal(move_at_strength(*state, &block, strength), rules_cell(&gomoku, 8, 12));
    }
}

TEST(a_seed_repeats_a_game_whatever_the_time_and_the_table)
{
    static const _Atomic int64_t long_ago = 0;
    struct searcher *small = searcher_new(&tuned_weights, 6 << 20);
    CHECK(small != NULL, "no memory");
    small->max_nodes = 1;
    for (int strength = STRENGTH_USUAL; strength < STRENGTH_MAX; strength++) {
        struct game game = game_after(gomoku, "", 7);
        while (!is_over(&game) && game.question.ply < 16) {
            struct question hurried = game.question;
            struct answer answer;
            hurried.level = LEVEL_HARD;
            hurried.strength = (uint8_t)strength;
            computer_answer(small, &hurried, &long_ago, &answer);
            assert_int_equal(move_at_strength(*state, &game, strength), answer.cell);
            play(&game, answer.cell);
        }
    }
    searcher_free(small);
}

TEST(other_seeds_give_other_games)
{
    enum { GAMES = 6, PLIES = 9 };
    for (int strength = STRENGTH_USUAL; strength < STRENGTH_MAX; strength++) {
        struct game games[GAMES];
        for (int i = 0; i < GAMES; i++) {
            games[i] = game_after(gomoku, "", (uint64_t)i);
            while (games[i].question.ply < PLIES)
                play(&games[i], move_at_strength(*state, &games[i], strength));
            for (int earlier = 0; earlier < i; earlier++)
                assert_memory_not_equal(games[i].board, games[earlier].board, CELLS_MAX);
        }
    }
}

TEST(no_stone_strays_from_the_others)
{
    for (int i = 0; i < 12; i++) {
        struct game game = game_after(gomoku, "", (uint64_t)i);
        play_out(*state, &game, STRENGTH_USUAL + i % 4, STRENGTH_USUAL + i % 3);
        const uint16_t *moves = game.question.moves;
        for (int ply = 1; ply < number_min(game.question.ply, 40); ply++) {
            int64_t nearest = SIDE_MAX;
            for (int other = 0; other < ply; other++)
                nearest = number_min(
                    nearest,
                    number_max(abs(moves[ply] / GOMOKU_SIDE - moves[other] / GOMOKU_SIDE),
                               abs(moves[ply] % GOMOKU_SIDE - moves[other] % GOMOKU_SIDE)));
            assert_in_range(nearest, 1, 3);
        }
    }
}

TEST(the_lower_strengths_can_be_forked_and_each_less_often)
{
    int below = INT32_MAX;
    for (int strength = STRENGTH_MEDIUM; strength < STRENGTH_MAX; strength++) {
        int forked = 0;
        for (uint64_t seed = 0; seed < 300; seed++) {
            struct game game = game_after(tic_tac_toe, "11 22 33", seed);
            forked += value_of_move(&game, move_at_strength(*state, &game, strength)) < 0;
        }
        CHECK(strength <= 6 ? forked > 0 && forked < below : forked == 0, "%d: %d", strength,
              forked);
        below = forked;
    }
}

TEST(three_strengths_up_wins_most_games)
{
    for (int weaker = STRENGTH_MEDIUM; weaker <= 5; weaker++) {
        int lead = 0;
        for (int i = 0; i < 20; i++) {
            struct game game = game_after(gomoku, "", (uint64_t)i);
            play_out(*state, &game, weaker + 3 * (1 - i % 2), weaker + 3 * (i % 2));
            lead += game.winner == rules_mark_at(i) ? 1 : -1;
        }
        CHECK(lead >= 8, "%d leads by only %d", weaker + 3, lead);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strength_takes_a_win_and_blocks_a_four),
        cmocka_unit_test(a_seed_repeats_a_game_whatever_the_time_and_the_table),
        cmocka_unit_test(other_seeds_give_other_games),
        cmocka_unit_test(no_stone_strays_from_the_others),
        cmocka_unit_test(the_lower_strengths_can_be_forked_and_each_less_often),
        cmocka_unit_test(three_strengths_up_wins_most_games),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
