/* Renju's forbidden moves. In a picture, 3, 4 and 6 are all the forbidden cells, and say why. */
#include "common/game/renju.h"
#include "tests/support/check.h"

/* Reads rows that are separated by spaces. */
static struct rules read_picture(const char *picture, char marks[CELLS_MAX], char board[CELLS_MAX])
{
    struct rules rules = {0, (uint8_t)strcspn(picture, " "), GOMOKU_K, RULE_RENJU};
    int count = 0;
    for (const char *at = picture; *at != '\0'; at++) {
        if (*at == ' ')
            continue;
        marks[count] = *at;
        board[count++] = (char)(*at == 'X' || *at == 'O' ? *at : EMPTY);
    }
    assert_int_equal(count % rules.cols, 0);
    rules.rows = (uint8_t)(count / rules.cols);
    return rules;
}

static void check_picture(const char *picture)
{
    static const char signs[] = {[MOVE_LEGAL] = EMPTY,
                                 [MOVE_OVERLINE] = '6',
                                 [MOVE_TWO_FOURS] = '4',
                                 [MOVE_TWO_THREES] = '3'};
    char marks[CELLS_MAX], board[CELLS_MAX];
    uint16_t listed[CELLS_MAX];
    const struct rules rules = read_picture(picture, marks, board);
    const int count = renju_forbidden_cells(&rules, board, listed);
    int found = 0;
    for (int cell = 0; cell < rules_cells(&rules); cell++) {
        if (board[cell] != EMPTY)
            continue;
        const char sign = signs[rules_check_move(&rules, board, cell, MARK_X)];
        CHECK(sign == marks[cell], "%d %d is %c in %s", rules_row(&rules, cell),
              rules_col(&rules, cell), sign, picture);
        assert_int_equal(rules_check_move(&rules, board, cell, MARK_O), MOVE_LEGAL);
        if (sign != EMPTY)
            assert_true(found < count && listed[found++] == cell);
    }
    assert_int_equal(found, count);
}

TEST(two_fours_can_lie_in_one_line_but_an_open_four_is_one)
{
    check_picture(".X.X4X.X.");
    check_picture(".XX.4X.XX.");
    check_picture(".XXX.4.XXX.");
    check_picture("..XXX....");
    /* One end would make six, so this is a single four. */
    check_picture("XX.X.X.X.");
}

TEST(six_is_forbidden_unless_the_move_also_makes_five)
{
    check_picture(".XXX6XX.");
    check_picture("XXX.XX "
                  "...X.. "
                  "...X.. "
                  "...X.. "
                  "...X..");
}

TEST(a_three_needs_room_to_become_an_open_four)
{
    check_picture("....... "
                  "....... "
                  "...X... "
                  "..X3X.. "
                  "...X... "
                  "....... "
                  ".......");
    check_picture("....... "
                  "....... "
                  "...X... "
                  "O.X.X.O "
                  "...X... "
                  "....... "
                  ".......");
    /* Either open four would have an end that makes six. */
    check_picture("......... "
                  "......... "
                  "....X.... "
                  "X..X.X..X "
                  "....X.... "
                  "......... "
                  ".........");
}

TEST(a_four_and_a_three_are_allowed)
{
    check_picture("........ "
                  "........ "
                  "....X... "
                  "OXXX.... "
                  "....X... "
                  "........ "
                  "........");
}

/* In each picture 5 3 makes a three down and the three X.XX across, whose gap is at 5 4. */
TEST(a_three_is_real_only_if_the_move_that_opens_it_is_allowed)
{
    check_picture("......... "
                  "......... "
                  "......... "
                  "..X...... "
                  "..3.XX... "
                  "..X...... "
                  "......... "
                  "......... "
                  "......... ");
    /* 5 4 would make two fours. */
    check_picture("......... "
                  "...X..... "
                  "..3X..... "
                  "..XX3.... "
                  "....XX... "
                  "..X...... "
                  "......... "
                  "......... "
                  "......... ");
    /* 5 4 would make five, and so no open four. */
    check_picture("...X..... "
                  "...X..... "
                  "..3X..... "
                  "..XX3.... "
                  "....XX... "
                  "..X...... "
                  "......... "
                  "......... "
                  "......... ");
}

/* 6 5 is allowed, because the move that would open one of its threes, 5 4, makes two threes. */
TEST(a_three_is_not_real_if_opening_it_makes_two_threes)
{
    check_picture("......... "
                  "......... "
                  ".X....... "
                  "..X.X.... "
                  "...3X.X.. "
                  "......... "
                  ".X....... "
                  "......... "
                  "......... ");
}

/* The move that would open one of 3 6's threes only seems to make two threes itself. */
TEST(that_question_goes_as_deep_as_it_must)
{
    check_picture("......... "
                  "....X.... "
                  ".....3XX. "
                  "......3.. "
                  "...X..XX. "
                  "....X.... "
                  "......... "
                  "......... "
                  "......... ");
}

TEST(only_the_second_player_wins_with_six)
{
    const struct rules rules = {3, 7, GOMOKU_K, RULE_RENJU};
    const char board[] = "XXX.XX.OOO.OO.XXXX...";
    assert_false(rules_wins(&rules, board, 3, 'X', NULL));
    assert_true(rules_wins(&rules, board, 10, 'O', NULL));
    assert_true(rules_wins(&rules, board, 18, 'X', NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_fours_can_lie_in_one_line_but_an_open_four_is_one),
        cmocka_unit_test(six_is_forbidden_unless_the_move_also_makes_five),
        cmocka_unit_test(a_three_needs_room_to_become_an_open_four),
        cmocka_unit_test(a_four_and_a_three_are_allowed),
        cmocka_unit_test(a_three_is_real_only_if_the_move_that_opens_it_is_allowed),
        cmocka_unit_test(a_three_is_not_real_if_opening_it_makes_two_threes),
        cmocka_unit_test(that_question_goes_as_deep_as_it_must),
        cmocka_unit_test(only_the_second_player_wins_with_six),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
