/* The reasons that a hint gives. */
#include "server/computer/tactics.h"
#include "tests/support/computer_game.h"

TEST(a_hint_says_why)
{
    static const struct {
        bool large;
        const char *moves;
        enum motive motive;
        enum proof proof;
    } cases[] = {{false, "11 21 12 22", MOTIVE_WINS, PROOF_WIN},
                 {false, "11 22 12", MOTIVE_BLOCKS, PROOF_DRAW},
                 {false, "11 12 22 33", MOTIVE_TWO_THREATS, PROOF_WIN},
                 {false, "11 12", MOTIVE_FORCES_WIN, PROOF_WIN},
                 {false, "22", MOTIVE_HOLDS, PROOF_DRAW},
                 {true, "88 11 89 1f 8a f1 8b", MOTIVE_BLOCKS, PROOF_LOSS}, /* an open four */
                 {true, "88 99", MOTIVE_BEST, PROOF_NONE},
                 {true, "88 11 89 1f 9a f1 aa ff", MOTIVE_FORCES_WIN, PROOF_WIN},
                 {true, "88 11 89 1f 9a f1 aa ff 8a", MOTIVE_RESISTS, PROOF_LOSS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = game_after(cases[i].large ? gomoku : tic_tac_toe, cases[i].moves, 1);
        const struct hint hint = ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint;
        CHECK(hint.motive == cases[i].motive && hint.proof == cases[i].proof, "after %s: %s",
              cases[i].moves, motive_names[hint.motive]);
    }
}

TEST(a_move_is_said_to_make_or_stop_only_what_it_does)
{
    /* The last move of each is the one that is named. Row 1 and the corners only pass the turn. */
    static const struct {
        const char *moves;
        enum tactic makes, stops;
    } cases[] = {
        {"88 11 89", TACTIC_NONE, TACTIC_NONE},
        {"88 11 89 1f 8a", TACTIC_THREE, TACTIC_NONE},
        {"88 11 89 1f 8b", TACTIC_THREE, TACTIC_NONE},
        {"88 87 89 1f 8a", TACTIC_NONE, TACTIC_NONE}, /* closed at one end */
        {"88 86 89 8c 8a", TACTIC_NONE, TACTIC_NONE}, /* no room for an open four */
        {"88 87 89 1f 8a 11 8b", TACTIC_FOUR, TACTIC_NONE},
        {"88 f1 89 1f 8a 11 8b", TACTIC_FOUR, TACTIC_NONE}, /* an open four */
        {"88 11 89 1f 9a f1 aa ff 8a", TACTIC_FORK, TACTIC_NONE},
        {"88 87 89 1f 8a f1 9b ff ab 11 8b", TACTIC_FORK, TACTIC_NONE},
        {"88 11 89 1f 8a 8b", TACTIC_NONE, TACTIC_THREE},
        {"88 11 89 1f 8a 8c", TACTIC_NONE, TACTIC_NONE}, /* too far to stop it */
        {"88 87 89 1f 8a 11 8b 8c", TACTIC_NONE, TACTIC_FOUR},
        {"88 f1 89 1f 8a 11 8b 8c", TACTIC_NONE, TACTIC_NONE}, /* the other end wins */
        {"88 11 89 1f 8a f1 33 ff 34 18 35 8b", TACTIC_NONE,
         TACTIC_NONE}, /* another three remains */
        {"88 11 89 1f 5b f1 6b 8b", TACTIC_NONE, TACTIC_FORK},
        {"88 9b 89 ab 8a 8b", TACTIC_THREE, TACTIC_THREE},
    };
    struct position *position = &((struct searcher *)*state)->position;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct question game = game_after(gomoku, cases[i].moves, 1).question;
        const int square = square_of(&gomoku, game.moves[game.ply - 1]);
        position_set(position, &gomoku, game.moves, game.ply - 1);
        const enum tactic makes = tactic_made(position, position_mover(position), square),
                          stops = tactic_stopped(position, square);
        CHECK(makes == cases[i].makes && stops == cases[i].stops, "%s makes %d and stops %d",
              cases[i].moves, makes, stops);
    }
}

TEST(a_hint_names_threats_only_where_five_wins)
{
    struct game three = game_after(gomoku, "88 11 89 1f 8a", 1),
                four = game_after(gomoku, "88 11 89 1f 8a f1", 1),
                small = game_after(tic_tac_toe, "11 22 12", 1);
    assert_int_equal(ask(*state, &three, QUESTION_HINT, LEVEL_HARD).hint.stops, TACTIC_THREE);
    assert_int_equal(ask(*state, &four, QUESTION_HINT, LEVEL_HARD).hint.makes, TACTIC_FOUR);
    const struct hint hint = ask(*state, &small, QUESTION_HINT, LEVEL_HARD).hint;
    assert_true(hint.makes == TACTIC_NONE && hint.stops == TACTIC_NONE);
}

/* A review relies on this, to know what a hint would prove against the moves that it suggests. */
TEST(a_hint_searches_alike_whatever_was_searched_before)
{
    struct searcher *searcher = *state;
    struct game game = game_after(gomoku, "88 98 99 77 89 87", 1);
    const struct hint first = ask(searcher, &game, QUESTION_HINT, LEVEL_HARD).hint;
    const int64_t nodes = searcher->nodes, moves_listed = searcher->moves_listed;
    ask(searcher, &game, QUESTION_REVIEW, LEVEL_HARD);
    const struct hint second = ask(searcher, &game, QUESTION_HINT, LEVEL_HARD).hint;
    assert_memory_equal(&first.place, &second.place, sizeof first.place);
    assert_true(searcher->nodes == nodes && searcher->moves_listed == moves_listed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hint_says_why),
        cmocka_unit_test(a_move_is_said_to_make_or_stop_only_what_it_does),
        cmocka_unit_test(a_hint_names_threats_only_where_five_wins),
        cmocka_unit_test(a_hint_searches_alike_whatever_was_searched_before),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
