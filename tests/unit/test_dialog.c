/* What a dialog says that depends on time, or on how much it has said already. */
#include <stdio.h>

#include "common/text/dialog.h"
#include "tests/support/check.h"

static struct buffer out;
static struct dialog_output output = {.said = &out, .drawn = &out};

static bool has_said(const char *part)
{
    const bool found = strstr(buffer_text(&out), part) != NULL;
    buffer_free(&out);
    return found;
}

static bool shows(struct dialog *dialog, const struct message *message, const char *part)
{
    buffer_free(&out);
    dialog_show(dialog, message, NULL);
    return has_said(part);
}

/* Returns whether the line calls for a request. */
static bool type(struct dialog *dialog, const char *line)
{
    char copy[64];
    struct command command;
    memcpy(copy, line, strlen(line) + 1);
    assert_true(dialog_read(dialog, copy, strlen(line), &command));
    return dialog_obey(dialog, &command) || dialog_continues(dialog, &command.request);
}

static struct summary game_of(enum status status, const char *x, const char *o)
{
    struct summary game = {.code = "K7QF2M",
                           .settings = {.rules = {3, 3, 3, RULE_FREESTYLE}, .level = LEVEL_NONE},
                           .status = status,
                           .players = {{.level = LEVEL_NONE}, {.level = LEVEL_NONE}}};
    memcpy(game.players[MARK_X].name, x, strlen(x) + 1);
    memcpy(game.players[MARK_O].name, o, strlen(o) + 1);
    return game;
}

TEST(a_move_rings_only_after_a_long_wait)
{
    struct dialog dialog;
    const struct state board = {.game = game_of(STATUS_PLAYING, "Ada", "Bob"),
                                .last = CELL_NONE,
                                .offer = OFFER_NONE,
                                .board = "........."};
    const struct message event = {.type = MESSAGE_STATE, .you = MARK_X, .state = &board};
    dialog_init(&dialog, LANG_EN, &output);
    assert_false(shows(&dialog, &event, "\a"));
    dialog.active_at += 3600000;
    assert_false(shows(&dialog, &event, "\a"));
    dialog.active_at -= 10000;
    assert_true(shows(&dialog, &event, "\a"));
}

TEST(a_busy_server_tells_of_only_a_few_games)
{
    struct dialog dialog;
    struct page *page = memory_zeroed(sizeof *page);
    page->count = 1;
    page->games[0] = game_of(STATUS_WAITING, "", "Ada");
    memcpy(page->opened, page->games[0].code, CODE_SIZE);
    const struct message event = {.type = MESSAGE_GAMES, .page = page};
    dialog_init(&dialog, LANG_EN, &output);
    int told = 0;
    for (int i = 0; i < 100; i++)
        told +=
            shows(&dialog, &event, "Ada has opened a game (3x3 k3). To play, type: join K7QF2M");
    assert_int_equal(told, 4);
    dialog.news_allowance -= 30000;
    assert_true(shows(&dialog, &event, "Ada"));
    free(page);
}

TEST(leaving_a_wait_in_a_tournament_cannot_resign_a_game)
{
    struct dialog dialog;
    struct command command;
    struct state wait = {.game = game_of(STATUS_WAITING, "Ada", ""), .offer = OFFER_NONE};
    memcpy(wait.game.tournament, "M2FQ7K", CODE_SIZE);
    dialog_init(&dialog, LANG_EN, &output);
    dialog_follow(&dialog, &(struct message){.type = MESSAGE_STATE, .you = MARK_X, .state = &wait});
    assert_true(dialog_read(&dialog, (char[]){"leave"}, strlen("leave"), &command));
    assert_true(dialog_obey(&dialog, &command));
    assert_int_equal(command.request.type, REQUEST_AWAY);
}

TEST(two_people_of_one_name_are_told_apart)
{
    const struct summary game = game_of(STATUS_PLAYING, "pi", "pi");
    const struct look look = render_look(LANG_EN, (const char[2]){0}, &game, MARK_X);
    assert_string_equal(LOOK_NAME(&look, MARK_O), "pi (#)");
}

TEST(an_entrant_who_can_get_no_more_games_waits_for_nobody)
{
    static const struct standings standings = {
        .stage = STAGE_OVER, .count = 1, .rows = {{.rank = 1, .tie = TIE_NONE}}};
    buffer_free(&out);
    narrate_own_standing(&out, LANG_EN, &standings, &(struct own_standing){0}, true);
    assert_non_null(strstr(buffer_text(&out), "You are in place 1"));
    assert_false(has_said("waiting"));
}

TEST(long_times_read_in_days_and_hours)
{
    const int64_t hour = 3600000;
    assert_string_equal(CLOCK_TEXT(LANG_EN, 72 * hour), "3d");
    assert_string_equal(CLOCK_TEXT(LANG_EN, 72 * hour - 1000), "2d 23h");
    assert_string_equal(CLOCK_TEXT(LANG_ZH, 12 * hour - 1000), "11小时59分钟");
    assert_string_equal(CLOCK_TEXT(LANG_EN, hour + 1), "1:00:01");
    assert_string_equal(SPAN_TEXT(LANG_EN, 720 * hour), "30d");
    assert_string_equal(SPAN_TEXT(LANG_EN, -5), "0s");
}

TEST(a_narrow_table_keeps_names_whole_and_says_played_and_left)
{
    static const struct standings standings = {
        .count = 2,
        .rows = {{.who.name = "Alexandra Richardson",
                  .rank = 1,
                  .half_points = 3,
                  .won = 1,
                  .drawn = 1,
                  .left = 7},
                 {.who.name = "Alexandra Richards", .rank = 2}}};
    buffer_free(&out);
    render_standings(&out, LANG_EN, &standings, &(struct own_standing){.row = -1}, 2, 43);
    assert_contains(out.data, "Alexandra Richardson\n           1.5    2      7    playing\n");
    assert_true(has_said("Alexandra Richards\n"));
}

TEST(a_past_game_has_its_level_its_day_and_the_mark_of_a_retry)
{
    struct summary game = game_of(STATUS_OVER, "Ada", "computer");
    game.players[MARK_O].level = LEVEL_HARD;
    game.players[MARK_O].strength = 5;
    game.is_set_position = true;
    game.ended_at = 86400;
    render_game_line(&out, LANG_EN, &game);
    assert_true(has_said("computer (level 5)  Ada won (retry)  1970-01-02"));
}

TEST(a_long_name_is_cut_after_a_whole_character)
{
    struct look look = {0};
    look_set_name(&look, MARK_X, "A一二三四五六七八九十一二三四五六七");
    assert_string_equal(look.names[MARK_X], "A一二三四五六七八九十一二三四五");
}

TEST(a_hint_names_each_threat_once)
{
    static const struct {
        struct hint hint;
        const char *said;
    } cases[] = {
        {{{2, 3}, MOTIVE_BEST, PROOF_NONE, 0, TACTIC_NONE, TACTIC_NONE},
         "2 3: it is the best that the computer found.\n"},
        {{{2, 3}, MOTIVE_BEST, PROOF_NONE, 0, TACTIC_FOUR, TACTIC_THREE},
         "2 3. It stops an open three. It makes a four.\n"},
        {{{2, 3}, MOTIVE_BLOCKS, PROOF_NONE, 0, TACTIC_THREE, TACTIC_FOUR},
         "line. It makes an open three.\n"},
        {{{2, 3}, MOTIVE_BLOCKS, PROOF_LOSS, 0, TACTIC_NONE, TACTIC_FOUR},
         "line. But best play beats you"},
        {{{2, 3}, MOTIVE_FORCES_WIN, PROOF_WIN, 3, TACTIC_FORK, TACTIC_NONE},
         "in 3 moves. It makes a fork"},
    };
    struct dialog dialog;
    dialog_init(&dialog, LANG_EN, &output);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK(shows(&dialog, &(struct message){.type = MESSAGE_HINT, .hint = cases[i].hint},
                    cases[i].said),
              "%s", cases[i].said);
}

TEST(a_late_review_does_not_cover_a_new_game)
{
    struct dialog dialog;
    const struct review review = {.moment_count = 1,
                                  .moments = {{1, {1, 1}, {2, 2}, SLIP_WEAK, false}}};
    const struct state rematch = {.game = game_of(STATUS_PLAYING, "Ada", "Bob"),
                                  .last = CELL_NONE,
                                  .offer = OFFER_NONE,
                                  .board = "........."};
    for (int is_late = 0; is_late < 2; is_late++) {
        dialog_init(&dialog, LANG_EN, &output);
        assert_false(type(&dialog, "load a1b1"));
        assert_true(type(&dialog, "review"));
        if (is_late)
            dialog_follow(&dialog, &(struct message){.type = MESSAGE_STATE, .state = &rematch});
        assert_true(shows(&dialog, &(struct message){.type = MESSAGE_REVIEW, .review = &review},
                          "looks weak"));
        assert_int_equal(dialog.is_studying, !is_late);
        dialog_free(&dialog);
    }
}

TEST(a_player_is_told_once_of_each_change_in_who_is_watching)
{
    struct dialog dialog;
    struct state board = {.game = game_of(STATUS_PLAYING, "Ada", "Bob"),
                          .last = CELL_NONE,
                          .offer = OFFER_NONE,
                          .board = "........."};
    struct message seated = {.type = MESSAGE_STATE, .you = MARK_X, .watchers = 2, .state = &board};
    struct message event = {.type = MESSAGE_WATCHERS, .watchers = 3};
    dialog_init(&dialog, LANG_EN, &output);
    assert_true(shows(&dialog, &seated, "2 watching"));
    assert_false(shows(&dialog, &seated, "watching"));
    assert_true(shows(&dialog, &event, "3 watching"));

    seated.watchers = event.watchers = 0;
    assert_true(shows(&dialog, &seated, "Nobody is watching"));
    dialog_prompt(&dialog);
    assert_false(shows(&dialog, &event, "\n"));

    seated.watchers = event.watchers = 1;
    assert_true(shows(&dialog, &event, "\n1 watching"));
    memcpy(board.game.code, "222222", CODE_SIZE);
    assert_true(shows(&dialog, &seated, "1 watching"));
    memcpy(board.game.code, "333333", CODE_SIZE);
    seated.watchers = 0;
    assert_false(shows(&dialog, &seated, "watching"));
}

TEST(help_in_a_game_offers_what_the_server_says_is_possible)
{
    struct dialog dialog;
    const struct state board = {.game = game_of(STATUS_PLAYING, "Ada", "Bob"),
                                .last = CELL_NONE,
                                .offer = OFFER_NONE,
                                .board = "........."};
    dialog_init(&dialog, LANG_EN, &output);
    dialog_follow(&dialog, &(struct message){.type = MESSAGE_STATE, .state = &board});
    for (enum action action = 0; action < ACTION_NONE; action++) {
        dialog_follow(&dialog, &(struct message){.type = MESSAGE_CAN,
                                                 .prospects.can = (uint8_t)(1 << action)});
        for (enum action other = 0; other < ACTION_NONE; other++) {
            char word[16];
            (void)snprintf(word, sizeof word, " %s ", action_names[other]);
            assert_false(type(&dialog, "help"));
            assert_int_equal(has_said(word), other == action);
        }
    }
    assert_false(type(&dialog, "help all"));
    assert_true(has_said("SETTINGS"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_move_rings_only_after_a_long_wait),
        cmocka_unit_test(help_in_a_game_offers_what_the_server_says_is_possible),
        cmocka_unit_test(a_player_is_told_once_of_each_change_in_who_is_watching),
        cmocka_unit_test(a_hint_names_each_threat_once),
        cmocka_unit_test(a_late_review_does_not_cover_a_new_game),
        cmocka_unit_test(a_busy_server_tells_of_only_a_few_games),
        cmocka_unit_test(an_entrant_who_can_get_no_more_games_waits_for_nobody),
        cmocka_unit_test(long_times_read_in_days_and_hours),
        cmocka_unit_test(a_narrow_table_keeps_names_whole_and_says_played_and_left),
        cmocka_unit_test(a_past_game_has_its_level_its_day_and_the_mark_of_a_retry),
        cmocka_unit_test(a_long_name_is_cut_after_a_whole_character),
        cmocka_unit_test(leaving_a_wait_in_a_tournament_cannot_resign_a_game),
        cmocka_unit_test(two_people_of_one_name_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
