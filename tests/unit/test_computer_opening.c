/* The computer's part in the swap2 opening. tests/bench/ladder.c measures its balance in games. */
#include "common/game/swap2.h"
#include "server/computer/choose.h"
#include "tests/support/computer_game.h"

static struct game opened(struct searcher *searcher, struct rules rules, enum level level,
                          uint64_t seed)
{
    struct game game = game_after(rules, "", seed);
    while (game.question.ply < SWAP2_FIRST_STONES)
        play(&game, ask(searcher, &game, QUESTION_OPENING, level).cell);
    return game;
}

TEST(openings_differ_and_are_even_by_a_longer_search)
{
    enum { OPENINGS = 6 };
    struct searcher *searcher = *state;
    struct game games[OPENINGS];
    int imbalance = 0;
    for (int i = 0; i < OPENINGS; i++) {
        games[i] = opened(searcher, gomoku, LEVEL_HARD, (uint64_t)i);
        for (int earlier = 0; earlier < i; earlier++)
            assert_memory_not_equal(games[i].board, games[earlier].board, CELLS_MAX);
        position_set(&searcher->position, &gomoku, games[i].question.moves, SWAP2_FIRST_STONES);
        imbalance += abs(choose_move(searcher, 1).score);
    }
    assert_in_range(imbalance / OPENINGS, 0, SCORE_UNIT / 2);
}

TEST(a_seed_repeats_an_opening_on_any_board_at_any_level)
{
    static const struct rules boards[] = {{9, 9, 3, RULE_FREESTYLE},
                                          {9, 25, 4, RULE_EXACT},
                                          {15, 15, 5, RULE_RENJU},
                                          {25, 25, 25, RULE_FREESTYLE}};
    struct searcher *small = searcher_new(&tuned_weights, 6 << 20);
    CHECK(small != NULL, "no memory");
    small->max_nodes = 1;
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct game one = opened(*state, boards[i], LEVEL_HARD, i),
                    other = opened(small, boards[i], LEVEL_RANDOM, i);
        assert_memory_equal(one.board, other.board, CELLS_MAX);
        assert_int_equal(ask(*state, &one, QUESTION_CHOICE, LEVEL_HARD).take,
                         ask(small, &other, QUESTION_CHOICE, LEVEL_RANDOM).take);
    }
    searcher_free(small);
}

TEST(it_takes_the_better_side)
{
    static const struct {
        const char *moves;
        enum mark take;
    } cases[] = {{"88 11 89", MARK_X},
                 {"11 88 ff", MARK_O},
                 {"88 11 89 ff 8a", MARK_X},
                 {"11 88 ff 89 1f", MARK_O}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = game_after(gomoku, cases[i].moves, i);
        assert_int_equal(ask(*state, &game, QUESTION_CHOICE, (enum level)i).take, cases[i].take);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openings_differ_and_are_even_by_a_longer_search),
        cmocka_unit_test(a_seed_repeats_an_opening_on_any_board_at_any_level),
        cmocka_unit_test(it_takes_the_better_side),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
