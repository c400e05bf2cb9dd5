#include <locale.h>
#include <stdio.h>

#include "common/base/utf8.h"
#include "common/protocol/host_port.h"
#include "common/protocol/request_json.h"
#include "common/text/dialog.h"
#include "common/text/help.h"
#include "tests/support/check.h"

/* Types the line, and wants `part` in the request as JSON or in what the dialog answers. */
static void check_line(int running_side, const char *line, const char *part)
{
    struct dialog dialog;
    struct command command;
    struct buffer out = {0};
    struct dialog_output output = {.said = &out, .drawn = &out};
    char *typed = memory_string(line);
    dialog_init(&dialog, LANG_EN, &output);
    if (running_side > 0) {
        dialog.status = STATUS_PLAYING;
        dialog.rules =
            (struct rules){(uint8_t)running_side, (uint8_t)running_side, 3, RULE_FREESTYLE};
    }
    if (dialog_read(&dialog, typed, strlen(typed), &command) && dialog_obey(&dialog, &command))
        request_encode(&command.request, &out);
    for (char *quote = out.data; (quote = strchr(quote, '"')) != NULL;)
        *quote = '\'';
    CHECK(strstr(out.data, part) != NULL, "\"%s\" gave %s", line, out.data);
    buffer_free(&out);
    free(typed);
}

TEST(every_way_to_type_a_move)
{
    static const char *const forms[] = {"2 3",
                                        "2,3",
                                        "2, 3",
                                        "(2,3)",
                                        "[2,3]",
                                        "2\t3",
                                        "２，３",
                                        "2、3",
                                        "2　3",
                                        "move 2 3",
                                        "c2",
                                        "C2",
                                        "ｃ２",
                                        "move c2",
                                        "23",
                                        "（2，3）",
                                        " 2  3 ",
                                        "2 4\b3",
                                        "2 4\1773",
                                        "\033[A2 \033OB3",
                                        "\357\273\2772 3",
                                        "2 中\b3",
                                        "MOVE　２　３",
                                        "junk\0252 3",
                                        "junk\0032 3"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        check_line(9, forms[i], "'type':'move','row':2,'col':3");
}

TEST(what_is_no_move_shows_the_form_and_the_range)
{
    static const char *const forms[] = {"5",     "0",     "b2x",   "b222",
                                        "2 3 4", "1.5 2", "abc",   "99999999999999999999",
                                        "2-3",   "move",  "k7qf2m"};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        check_line(3, forms[i], "a row (1 to 3) and a column (1 to 3)");
    check_line(15, "23", "a row (1 to 15)");
    check_line(3, "99999999999999999999 1", "'type':'move'");
}

TEST(words_and_their_options)
{
    static const char *const cases[][2] = {
        {"PLAY", "'opponent':'computer'"},
        {" Play ", "'create'"},
        {"exit", "'quit'"},
        {"?", "'help'"},
        {"？", "'help'"},
        {"0", "'quit'"},
        {"1", "'computer'"},
        {"１", "'computer'"},
        {"2", "'create'"},
        {"3", "'list'"},
        {"7", "has no 7"},
        {"", "0. exit"},
        {"play 6x7 4 hard second",
         "'rows':6,'cols':7,'k':4,'opponent':'computer','seat':'O','level':'hard'"},
        {"play Exact gomoku", "'rows':15,'cols':15,'rule':'exact'"},
        {"host private 5+3", "'private':true,'clock':{'initial_ms':300000,'increment_ms':3000}"},
        {"play 26", "3 to 25"},
        {"play 5 6", "from 3 to 5"},
        {"play 5 gomoku", "twice"},
        {"host 10s+1", "'clock':{'initial_ms':10000,'increment_ms':1000}"},
        {"开局 10秒+0", "'clock':{'initial_ms':10000,'increment_ms':0}"},
        {"host 0s+1", "like 10s+1"},
        {"host 0+1", "like 5+3"},
        {"host hard", "against the computer"},
        {"play gomuku", "Did you mean gomoku?"},
        {"play zzz", "the option 'zzz'"},
        {"join k7qf2m", "'game':'k7qf2m'"},
        {"k7qf2m", "'join'"},
        {"watch", "watch CODE"},
        {"list 2", "'offset':100"},
        {"say 你好，２", "'text':'你好，２'"},
        {"name Zoë B", "'name':'Zoë B'"},
        {"name a\xe2\x80\xae"
         "b\xe2\x80\xac",
         "no control"},
        {"name 1234567890123456789012345", "1 to 24"},
        {"lang fr", "en, zh"},
        {"marks XO", "now X and the second O"},
        {"marks XX", "two different"},
        {"hlep", "Did you mean help?"},
        {"resing", "Did you mean resign?"},
        {"xyzzy", "Type help"},
        {"resign now", "like this: resign"},
        {"say \xc4\xe3\xba\xc3", "UTF-8"},
        {"name Zo\xeb", "UTF-8"},
        {"play\u00a05", "'rows':5"},
        {"\u00a0say\u2009hi\u00a0", "'text':'hi'"},
        {"rqjpbx", "'type':'join','game':'rqjpbx'"},
        {"rematc", "Did you mean rematch?"},
        {"[{'type':'ping'}]", "one object"},
        {"[ ]", "one object"},
        {"play gomoku hard 8 8 7 7", "Options: a size"},
        {"join gomoku 5+3", "'type':'join','rows':15,'cols':15,'clock':{'initial_ms':300000"},
        {"join 234567", "'game':'234567'"},
        {"join k7qf", "'game':'k7qf'"},
        {"join gomoku hard", "only a size, a rule and a clock"},
        {"join gomoku zzz", "the option 'zzz'"},
        {"who 2", "'type':'who','offset':100"},
        {"help undo", "Example: undo"},
        {"help", "'type':'help'"},
        {"help me", "AFTER A GAME"},
        {"yes", "Nobody has asked"},
        {"back", "no game to step through"},
        {"bell", "bell on/off"},
        {"lan", "Only the client"},
        {"中文", "'lang':'zh'"},
        {"语言 英文", "'lang':'en'"},
        {"人机　五子棋 困难 后手 长连不算 私密 种子 ７",
         "'rows':15,'cols':15,'rule':'exact','opponent':'computer','seat':'O','private':true,'"
         "level':'hard','seed':7"},
        {"resume k7qf2m o", "'game':'k7qf2m','seat':'O','if_free':true"},
        {"继续 K7QF2M 作为 Ａda Li", "'game':'K7QF2M','name':'Ａda Li','if_free':true"},
        {"resume k7qf2m 9xw4tf", "'token':'k7qf2m 9xw4tf'"},
        {"key Sixteen Letters!", "'key':'Sixteen Letters!'"},
        {"稍后", "'away'"},
        {"名字小明", "name NAME"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_line(0, cases[i][0], cases[i][1]);
}

TEST(every_request_has_a_word)
{
    for (enum request_type type = 0; type < REQUEST_COUNT; type++) {
        if (type == REQUEST_PEEK || type == REQUEST_CLAIM || type == REQUEST_ALIVE)
            continue; /* These are only for programs. */
        const struct word *word = words;
        while (word->name != NULL && word->type != type)
            word++;
        CHECK(word->name != NULL, "no word for %s", request_forms[type].name);
    }
}

TEST(every_word_has_a_chinese_name_that_means_the_same)
{
    for (const struct word *word = words; word->name != NULL; word++) {
        char line[64];
        struct command command;
        struct problem problem;
        CHECK((unsigned char)word->spellings[0] >= 0x80, "%s has no Chinese name", word->name);
        (void)snprintf(line, sizeof line, "帮助 %.*s", (int)strcspn(word->spellings, " "),
                       word->spellings);
        assert_true(words_parse(line, NULL, &command, &problem));
        assert_ptr_equal(command.word, word);
    }
}

TEST(english_is_ascii_and_chinese_uses_no_text_that_english_lacks)
{
    for (enum phrase phrase = 0; phrase < PHRASE_COUNT; phrase++) {
        const char *english = phrase_text(LANG_EN, phrase), *chinese = phrase_text(LANG_ZH, phrase);
        for (const char *at = english; *at != '\0' && phrase != P_MENU_OTHER_LANGUAGE; at++)
            CHECK((unsigned char)*at < 0x80, "not ASCII: %s", english);
        assert_true(utf8_is_valid(chinese, strlen(chinese)));
        CHECK(strcmp(english, chinese) != 0 || phrase == P_NOT_UTF8 || phrase == P_NUMBERED,
              "not translated: %s", english);
        for (char mark[] = "{1}";
             mark[1] <= '6' && phrase != P_BY_TIMEOUT && phrase != P_WORD_USAGE; mark[1]++)
            CHECK((strstr(english, mark) == NULL) == (strstr(chinese, mark) == NULL),
                  "%s differs in: %s", mark, english);
    }
}

/* Returns the widest line's width, and counts the lines. */
static int measure(struct buffer *text, int *lines)
{
    int widest = 0;
    char *rest = NULL;
    *lines = 0;
    for (char *line = strtok_r(text->data, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest), ++*lines)
        widest = (int)number_max(widest, utf8_width(line));
    buffer_free(text);
    return widest;
}

TEST(boards_and_help_fit_the_screen)
{
    struct state board = {.last = CELL_NONE};
    struct buffer out = {0};
    int lines = 0;
    memset(board.board, 'X', sizeof board.board);
    for (int size = 0; size < 23 * 23; size++) {
        board.game.settings.rules =
            (struct rules){(uint8_t)(3 + size / 23), (uint8_t)(3 + size % 23), 3, RULE_FREESTYLE};
        render_board(&out, &(struct look){.marks = {"*", "#"}}, &board);
        assert_in_range(measure(&out, &lines), 1, 79);
        assert_true(board.game.settings.rules.rows > 15 || lines <= 19);
    }
    for (enum lang lang = 0; lang < LANG_COUNT; lang++) {
        render_help(&out, lang, true);
        assert_in_range(measure(&out, &lines), 1, 79);
        assert_in_range(lines, 1, 22);
        for (const struct word *word = words; word->name != NULL; word++) {
            render_word_help(&out, lang, word);
            assert_contains(out.data, lang == LANG_EN ? "Example: " : "例如：");
            CHECK(measure(&out, &lines) < 80, "the help of %s is too wide", word->name);
        }
        render_club_help(&out, lang);
        assert_in_range(measure(&out, &lines), 1, 79);
        render_menu(&out, lang, true);
        assert_contains(out.data, lang == LANG_EN ? "zh. 中文" : "en. English");
        assert_int_equal(measure(&out, &lines), 33);
    }
}

TEST(the_last_move_and_the_line_are_marked_without_colour)
{
    const struct look look = {.marks = {"*", "#"}};
    struct state board = {
        .game.settings.rules = {3, 3, 3, RULE_FREESTYLE}, .last = 4, .board = "X...O...."};
    struct buffer out = {0};
    render_board(&out, &look, &board);
    assert_string_equal(
        out.data,
        "    1   2   3\n1   * |   |\n   ---|---|---\n2     |[#]|\n   ---|---|---\n3     |   |\n");
    memcpy(board.board, "XXX", 3);
    board.line = (struct line){3, {0, 1, 2}};
    render_board(&out, &look, &board);
    assert_contains(out.data, "1  (*)|(*)|(*)\n");
    buffer_free(&out);
}

TEST(a_table_lines_up_by_display_width)
{
    struct page page = {
        .count = 1,
        .games = {{.code = "K7QF2M",
                   .settings.rules = {3, 3, 3, RULE_FREESTYLE},
                   .players = {{.name = "阿达", .level = LEVEL_NONE}, {.level = LEVEL_NONE}}}}};
    struct buffer out = {0};
    render_games(&out, LANG_ZH, &page);
    assert_string_equal(out.data,
                        "代码    棋盘       棋手  状态\nK7QF2M  3x3 连3子  阿达  等待中\n");
    buffer_free(&out);
}

TEST(addresses_as_people_write_them)
{
    static const char *const cases[][2] = {
        {"host", "host:3333"}, {"10.0.0.1:80", "10.0.0.1:80"},
        {"::1", "[::1]:3333"}, {"[fe80::1%eth0]:9", "[fe80::1%eth0]:9"},
        {"host:0", ""},        {"host:70000", ""},
        {"host:", ""},         {"[::1", ""},
        {":80", ""},           {"a b", ""},
        {"a\033", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct host_port address;
        char text[ADDRESS_SIZE];
        assert_string_equal(
            host_port_parse(cases[i][0], 3333, &address) ? host_port_text(&address, text) : "",
            cases[i][1]);
    }
}

TEST(a_board_is_drawn_once_for_readers_of_any_language_and_marks)
{
    struct buffer out = {0};
    struct dialog_output output = {.said = &out, .drawn = &out};
    struct state game = {
        .game = {.settings.rules = {3, 3, 3, RULE_FREESTYLE}, .status = STATUS_PLAYING},
        .last = 1,
        .offer = OFFER_NONE,
        .board = "XO......."};
    /* The board changes behind the first serial's back, so a second drawing would show. */
    static const struct {
        uint64_t serial;
        enum lang lang;
        char marks[3], third_cell;
        const char *row;
    } readers[] = {{1, LANG_EN, "ab", '.', "1   a |[b]|\n"},
                   {1, LANG_ZH, "OX", 'X', "1   O |[X]|\n"},
                   {2, LANG_EN, "ab", 'X', "1   a |[b]| a\n"},
                   {0, LANG_EN, "ab", 'O', "1   a |[b]| b\n"},
                   {0, LANG_EN, "ab", '.', "1   a |[b]|\n"}};
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        struct dialog dialog;
        dialog_init(&dialog, readers[i].lang, &output);
        dialog_set_marks(&dialog, readers[i].marks);
        game.board[2] = readers[i].third_cell;
        const struct message message = {
            .type = MESSAGE_STATE, .serial = readers[i].serial, .you = MARK_NONE, .state = &game};
        dialog_show(&dialog, &message, NULL);
        assert_contains(out.data, readers[i].row);
        buffer_free(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_board_is_drawn_once_for_readers_of_any_language_and_marks),
        cmocka_unit_test(every_way_to_type_a_move),
        cmocka_unit_test(what_is_no_move_shows_the_form_and_the_range),
        cmocka_unit_test(words_and_their_options),
        cmocka_unit_test(every_request_has_a_word),
        cmocka_unit_test(every_word_has_a_chinese_name_that_means_the_same),
        cmocka_unit_test(english_is_ascii_and_chinese_uses_no_text_that_english_lacks),
        cmocka_unit_test(boards_and_help_fit_the_screen),
        cmocka_unit_test(the_last_move_and_the_line_are_marked_without_colour),
        cmocka_unit_test(a_table_lines_up_by_display_width),
        cmocka_unit_test(addresses_as_people_write_them),
    };
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    return cmocka_run_group_tests(tests, NULL, NULL);
}
