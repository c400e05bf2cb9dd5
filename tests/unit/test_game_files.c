/* Reading and writing game files. */
#include <stdio.h>

#include "common/base/rng.h"
#include "common/files/csv.h"
#include "common/files/csv_text.h"
#include "common/files/game_file.h"
#include "common/files/move_list.h"
#include "common/files/sgf.h"
#include "common/game/notation.h"
#include "tests/support/check.h"

/* What a file gives, as one line: its rules, its moves, its players, its result, its opening, and
 * then the notes, which end in "$". Or else the refusal.
 */
static void check_bytes(const char *bytes, size_t size, const struct request *options,
                        const char *wanted)
{
    struct buffer file = {0}, said = {0};
    struct loaded_game game;
    struct problem problem;
    buffer_add_bytes(&file, bytes, size);
    if (game_file_read(&file, options, &game, &problem)) {
        const struct summary *summary = &game.record.game;
        const struct rules *rules = &summary->settings.rules;
        char head[64];
        (void)snprintf(head, sizeof head, "%dx%d k%d %s <", rules->rows, rules->cols, rules->k,
                       rule_names[rules->rule]);
        buffer_add_text(&said, head);
        notation_add_moves(&said, rules, game.record.moves, summary->ply);
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
            buffer_add_text(&said, seat == MARK_X ? "> " : "|");
            buffer_add_text(&said, summary->players[seat].name);
        }
        buffer_add_text(&said, summary->status == STATUS_OVER ? " over " : " open ");
        if (summary->status == STATUS_OVER) {
            buffer_add_text(&said, sgf_result(summary, (char[SGF_RESULT_SIZE]){0}));
            buffer_add_text(&said, " ");
        }
        if (game.record.opening > 0) {
            buffer_add_text(&said, NUM(game.record.opening));
            buffer_add_text(&said, " given ");
        }
        game_file_say_notes(&said, LANG_EN, &game);
        buffer_add_text(&said, "$");
    } else {
        problem_say(&said, LANG_EN, &problem);
    }
    CHECK(strstr(said.data, wanted) != NULL, "%.200s\ngave %s", bytes, said.data);
    buffer_free(&file);
    buffer_free(&said);
}

static void check_file(const char *text, const char *wanted)
{
    struct request options;
    request_init(&options, REQUEST_LOAD);
    check_bytes(text, strlen(text), &options, wanted);
}

#define CHECK_FILES(cases)                                                                         \
    for (size_t i = 0; i < COUNT_OF(cases); i++)                                                   \
    check_file((cases)[i][0], (cases)[i][1])

TEST(the_same_game_is_read_however_it_was_saved)
{
    static const char *const forms[] = {
        "(;GM[4]SZ[15];B[hh];W[ii];B[jc])",
        "\xef\xbb\xbf\r\n(\r\n ;GM[1] SZ [15]\r\n ; B [hh]\r\n\t; W[ii] ;B[jc]\r\n;)\r\n",
        "(;GM[5]C[not ;B[aa\\] nor (this) \\\\];B[hh]C[)];W[ii](;B[jc])(;B[aa];W[bb]))(;B[cc])",
        "(;AB[hh][jc]AW[ii])",
        "(;AB[hh]AW[ii]PL[B];Black[jc]LB[aa:\xcc\xec])",
        "(;PB[\xd5\xc5\x95\\]PW[\x95]\xc8\xfd];B[hh];W[ii];B[jc])",
        "(;PW[\xd5\xc5\x95\\];B[hh];W[ii];B[jc])",
        "Here is my game:\n(;B[hh];W[ii];B[jc])",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,12\n10,3,7\nA.zip\nB.zip\n-1\n",
        "Piskvorky 15x15, 7:7, 0\r\n8,8,0\r\n9,9,12\r\n10,3,7\r\n0\r\n",
        "Piskvorky 15x15, 7:7, 0\r8, 8, 0\r9,9\r10,3,7",
        "(GM[4]SZ[15];B[hh];W[ii];B[jc])",
        "(;SZ[15];b[hh];w[ii];b[jc])",
        "(;AB[hh][jc];AW[ii]AB[])",
        "h8i9j3",
        "1 h8 2 i9 3 j3",
        "h8\ni9\nj3\n",
        "1. h8i9\n2. j3",
        "https://example.org/board?size=15#/h8i9j3",
        "example.org/#/h8i9j3",
        "8-8 9-9 3-10",
        "1. 8,8 2. 9,9 3. 3,10",
        "0,0\n1,1\n2,-5\n",
        "1. H8 i9\r\n2. J3\r\n",
        "1.h8, 2.i9, 3.j3",
        "h8，i9、j3。",
        "8 8, 9 9, 3 10",
        "(8,8) (9,9) (3,10)",
        "0,0, 1,1, 2,-5\n0,0, 3,3\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        check_file(forms[i], "15x15 k5 freestyle <h8i9j3> | open");
}

/* If reading went on, it would come to branches that are too deep, and refuse the file. */
TEST(reading_stops_when_the_board_is_full)
{
    struct buffer file = {0};
    buffer_add_text(&file, "(;SZ[25]AB[aa:yy];AB[aa:yy];");
    for (int i = 0; i < 2000; i++)
        buffer_add_text(&file, "(");
    check_file(file.data, "25x25 k5 freestyle <a1> | open");
    check_file(file.data, "Move 2 is out of turn");
    buffer_free(&file);
}

TEST(a_bad_move_is_named_and_the_game_up_to_it_is_kept)
{
    static const char *const cases[][2] = {
        {"(;SZ[9]RU[0];B[aa];W[bb];B[ja];W[cc])", "<a1b2> | open Move 3 is off the board"},
        {"(;SZ[9]RU[0]RE[B+R];B[aa];W[aa])", "<a1> | over B+R Move 2 is on a taken cell"},
        {"(;SZ[9]RU[0];B[aa];W[])", "<a1> | open Move 2 is a pass"},
        {"(;SZ[9]RU[0];B[aa];B[bb])", "<a1> | open Move 2 is out of turn"},
        {"(;SZ[9]RU[0]AB[aa:ca]AW[ii];W[ee])", "<a1i9b1> | open 3 given Move 4 is out of turn"},
        {"(;SZ[9]RU[0];B[aa];W[bb];AE[aa])", "<a1b2> | open Move 3 is out of turn"},
        {"(;SZ[3]RU[0];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb])",
         "<a1a2b1b2c1> | over B+ Move 6 comes after"},
        {"(;SZ[9]RU[Renju];B[cd];W[aa];B[ed];W[ia];B[dc];W[ai];B[de];W[ii];B[dd])",
         "i9> | open Move 9 is forbidden"},
        {"(;SZ[9]RU[0];B[aa];W[bb];B[c", "<a1b2> | open The file breaks off after move 2"},
        {"Piskvorky 9x9, 0:0, 0\n1,1,0\n-1,0,6\n2,2,0\n-1\n1,Standard2",
         "9x9 k5 exact <a1> | over B+ Move 2 is off"},
    };
    CHECK_FILES(cases);
}

#define SGF "(;GM[4]SZ[15]"
#define FREE SGF "RU[0]"
#define PSQ "Piskvorky 15x15, 11:11, 0\r\n8,8,0\r\n9,9,5\r\n"
#define PROGRAMS "A.zip\r\n5B.zip\r\n-1\r\n"
#define TWO_THREES ";B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh]"

TEST(a_result_is_kept_or_a_note_says_why_not)
{
    static const char *const cases[][2] = {
        {PSQ PROGRAMS "2,Renju\r\n", "renju <h8i9> | over W+ It was won with no line"},
        {PSQ PROGRAMS "1,Renju\r\n", "<h8i9> | over W+ It was won"},
        {PSQ "7,7,1\r\n" PROGRAMS "2,Renju\r\n", "<h8i9g7> | over B+ It was won"},
        {PSQ "8,8,1\r\n" PROGRAMS "1,Renju\r\n", "<h8i9> | over W+ Move 3 is on a taken"},
        {PSQ PROGRAMS "0,Renju\r\n", "<h8i9> | over 0 $"},
        {PSQ PROGRAMS, "<h8i9> | open"},
        {PSQ "2,", "<h8i9> | open"},
        {PSQ "7;7;0\r\n2,2,0\r\n" PROGRAMS "1,Renju", "| open The file breaks off after move 2"},
        {FREE "RE[B+R];B[hh];W[ii];B[ih];W[tt])", "<h8i9i8> | over B+R Move 4 is a pass"},
        {FREE "RE[W+T];B[hh];W[];B[])", "<h8> | over W+T Move 2 is a pass"},
        {"(;SZ[20]RU[0];B[tt])", "<t20> | open $"},
        {FREE "RE[B+R];B[hh];W[];B[ii])", "open Move 2 is a pass, so this is the game up to it.\n"
                                          "Its result is left out"},
        {SGF "RU[renju]RE[W+]" TWO_THREES ")", "a7> | over W+ Move 9 is forbidden"},
        {SGF "RU[renju]RE[B+]" TWO_THREES ")", "a7> | open Move 9 is forbidden"},
        {FREE "RE[0-1];B[hh])", "over W+ $"},
        {FREE "RE[ 1-0 ];B[hh])", "over B+ $"},
        {FREE "RE[w+resign];B[hh])", "over W+R $"},
        {FREE "RE[白胜];B[hh])", "over W+ $"},
        {FREE "RE[1/2-1/2];B[hh])", "over 0 $"},
        {FREE "RE[Draw];B[hh])", "over 0 $"},
        {FREE "RE[Disqualified];B[hh])", "open Its result \"Disqualified\" is not understood"},
        {FREE "RE[0-2];B[hh])", "open Its result \"0-2\""},
        {FREE "RE[Victory];B[hh])", "open Its result \"Victory\""},
        {"(;SZ[3]RU[0]RE[W+R];B[aa];W[ab];B[ba];W[bb];B[ca])", "over B+ Its result differs"},
        {"1.h8 2.i9 3.j8 4.swap 5.g7 6.resign", "<h8i9j8g7> | over W+R 3 given"},
        {"1. h8 i9 0-1", "<h8i9> | over W+ "},
    };
    CHECK_FILES(cases);
}

TEST(a_rule_is_known_by_its_names_and_another_is_quoted)
{
    static const char *const cases[][2] = {
        {SGF "RU[Soosyrv-8])", "renju <> | open $"},
        {SGF "RU[Taraguchi-10])", "renju <> | open $"},
        {SGF "RU[Yamaguchi])", "renju <> | open $"},
        {SGF "RU[有禁手])", "renju <> | open $"},
        {SGF "RU[\xd3\xd0\xbd\xfb\xca\xd6]CA[gb2312])", "renju <> | open $"},
        {SGF "RU[无禁手])", "freestyle <> | open $"},
        {SGF "RU[Verified])",
         "open Its rule \"Verified\" is not known, so it is read as freestyle.\n$"},
        {SGF "RU[8])", "Its rule \"8\""},
        {PSQ PROGRAMS "0,Caro\r\n", "Its rule \"Caro\""},
    };
    CHECK_FILES(cases);
}

TEST(a_name_is_read_in_the_declared_charset_or_a_note_says_why_not)
{
    static const char *const cases[][2] = {
        {FREE "CA[gb2312]PB[\xd5\xc5\xc8\xfd])", "> 张三| open $"},
        {FREE "PW[Ren\xe9]CA[ISO-8859-1])", "> |René open $"},
        /* The second bytes of these characters are a backslash and a bracket. */
        {FREE "CA[GBK]PB[\x95\\\xc8\xfd]PW[\x95]];B[hh])", "<h8> 昞三|昡 open $"},
        {FREE "PB[\xd5\xc5\xc8\xfd]PW[Ada])", "> |Ada open Black's name cannot be read as UTF-8"},
        {FREE "CA[gb2312]PW[张])", "> | open White's name cannot be read as gb2312"},
        {FREE "CA[gb2312]PW[张三])", "> |寮犱笁 open \"寮犱笁\" is read as gb2312"},
        {FREE "CA[windows-1258]PB[L\xea Minh])", "> Lê Minh| open $"},
        /* Each has a character that only the larger form of its charset has. */
        {FREE "CA[gb2312]PB[\xd6\xec\xe9\x46\xbb\xf9])", "> 朱镕基| open $"},
        {FREE "CA[GBK]PB[\x95\x34\xb2\x35])", "> 𠮷| open $"},
        {FREE "CA[euc-kr]PB[\x8c\x63])", "> 똠| open $"},
        {FREE "CA[Shift_JIS]PB[\xfb\xfc])", "> 髙| open $"},
        {FREE "CA[ISO-8859-1]PB[\x8aimon])", "> Šimon| open $"},
        {FREE "CA[nonesuch]PB[Ada]PW[张三])",
         "> Ada| open White's name cannot be read as nonesuch"},
        {FREE "CA[ISO-8859-1]PB[é])", "> Ã©| open \"Ã©\" is read as ISO-8859-1"},
        {FREE "PB[A\\\nd\\\r\na]PW[B\r\nC])", "> Ada|B C open $"},
        {FREE "PB[1234567890123456789012345])", "cut to \"123456789012345678901234\""},
    };
    CHECK_FILES(cases);
}

TEST(set_up_stones_are_an_opening_and_have_no_order)
{
    static const char *const cases[][2] = {
        {FREE "AB[hh][jc]AW[ii];W[aa])", "<h8i9j3a1> | open 3 given $"},
        {SGF "RU[renju]AB[fh][gh][hf][hg][hh]AW[aa][ac][ae][ag][ih])",
         "<f8a1g8a3h6a5h8a7h7i8> | open 10 given $"},
        {FREE "AB[aa:ea][hh]AW[ac][cc][ec][gc][ic])", "h8i3e1> | over B+ 11 given $"},
        {FREE "AB[ba:aa]AW[cc])", "<a1c3b1> | open 3 given $"},
        {FREE "AB[aa][bb][cc])", "Set-up stones are read as moves"},
    };
    CHECK_FILES(cases);
}

#define ASSUMED                                                                                    \
    "It names no size, so it is read as 15x15.\nIt names no rule, so it is read as freestyle.\n"

TEST(only_the_first_game_is_read_and_a_note_says_so)
{
    static const char *const cases[][2] = {
        {FREE ";B[hh])\n(;B[aa])", "<h8> | open It holds more than one game"},
        {FREE ";B[hh](;W[aa])(;W[bb]C[(;]))",
         "<h8a1> | open It has variations, and only the main line is read.\n$"},
        {FREE ";B[hh]);W[aa])", "<h8> | open The file breaks off after move 1"},
        {PSQ PROGRAMS "0,Renju\r\n" PSQ, "<h8i9> | over 0 It holds more"},
        {"h8i9j8\ng7f6e5", "<h8i9j8> | open " ASSUMED "It holds more"},
        {"h8 i9 j8\r\nh8 g7 f6", "<h8i9j8> | open " ASSUMED "It holds more"},
        {"1. h8 i9\n1. g7 f6", "<h8i9> | open " ASSUMED "It holds more"},
        {"5x5, exact: a1b1\n9x9, renju: c3", "5x5 k5 exact <a1b1> | open It holds more"},
        {"0,0, 1,1\n2,2, 3,3", "as freestyle.\nIt holds more"},
        {"h8 i9 j8\ng7 f6 e5", "<h8i9j8g7f6e5> | open Its lines are read as one game"},
        {"h8i9j8\n\n", "<h8i9j8> | open " ASSUMED "$"},
    };
    CHECK_FILES(cases);
}

TEST(a_note_says_how_pairs_of_numbers_are_read)
{
    static const char *const cases[][2] = {
        {"6,6, 4,6, 6,4", "<f6f4d6> | open Each pair is read as a row and a column"},
        {"3,3, -1,2, 1,1", "<k11g10i9> | open It has a zero or a minus"},
        {"3,3, 0,2", "<k11h10> | open It has a zero"},
        {"1,1, 2,2\n3,3, 1,-1", "<i9j10> | open It has a zero"},
        {"10,10, 11,10", "<j10j11> | open Each pair"},
    };
    CHECK_FILES(cases);
}

TEST(what_a_file_leaves_out_is_assumed_and_said)
{
    struct request options;
    request_init(&options, REQUEST_LOAD);
    request_set_number(&options, FIELD_ROWS, 19);
    request_set_number(&options, FIELD_RULE, RULE_RENJU);
    check_file("h8", "open It names no size, so it is read as 15x15.\nIt names no rule, so it is "
                     "read as freestyle.");
    check_file("0,0, 1,1, 2,0", "<h8i9j8>");
    check_bytes("s19", 3, &options,
                "19x19 k5 renju <s19> | open It names no size, so it is read as 19x19.");
    static const char named[] = "(;SZ[9:7]RU[1];B[ig])";
    check_bytes(named, strlen(named), &options, "7x9 k5 exact <i7>");
}

TEST(a_name_stays_text)
{
    check_file("(;PB[a\\]b\\\\]PW[小\x1b[2J\n明])", "> a]b\\|小?[2J 明 open");
    check_file("(;PB[1234567890123456789012345678]PW[caf\xe9])",
               "> 123456789012345678901234| open");
}

TEST(what_is_no_game_gets_one_sentence_with_the_cause)
{
    struct request options;
    struct buffer large = {0};
    request_init(&options, REQUEST_LOAD);
    check_file("", "empty");
    check_file("\xef\xbb\xbf \r\n", "empty");
    check_file("Dear Ada,", "neither SGF");
    check_file("h8 i9 j1O", "Move 4 of that list");
    check_file("8 8 9", "Move 2 of that list");
    check_file("8,8\n9,n/a", "Move 2 of that list");
    check_file("8,8\n9.0,9.0", "Move 2 of that list");
    check_file("h8 99 j10", "Move 2 of that list");
    check_file("http://localhost:7778/K7B2M3", "That link does not end in moves");
    check_bytes("\xffRenLib\xff\3\0", 10, &options, "save the game as SGF");
    check_file("(;SZ[26])", "26x26");
    check_file("(;SZ[4]RU[renju])", "five");
    check_bytes("\x89PNG\r\n\x1a\n\0\0", 10, &options, "picture");
    check_bytes("\xff\xfeh\0", 4, &options, "UTF-16");
    buffer_repeat(&large, '(', 5000);
    check_file(large.data, "nested");
    buffer_set_size(&large, 0);
    buffer_add_text(&large, "h8");
    buffer_repeat(&large, ' ', GAME_FILE_BYTES_MAX - 2);
    check_file(large.data, "<h8>");
    buffer_add_text(&large, " ");
    check_file(large.data, "over 1 MiB");
    buffer_free(&large);
}

static void play_at_random(struct record *record, struct rng *rng)
{
    struct summary *game = &record->game;
    const struct rules *rules = &game->settings.rules;
    const int wanted = rng_below(rng, 2 * rules_cells(rules));
    char board[CELLS_MAX];
    memset(board, EMPTY, sizeof board);
    while (game->ply < wanted && game->status == STATUS_PLAYING) {
        const enum mark mark = rules_mark_at(game->ply);
        const int cell = rng_below(rng, rules_cells(rules));
        if (rules_check_move(rules, board, cell, mark) != MOVE_LEGAL)
            continue;
        board[cell] = rules_stone(mark);
        record->moves[game->ply++] = (uint16_t)cell;
        const bool wins = rules_wins(rules, board, cell, board[cell], NULL);
        if (wins || rules_is_full(rules, board, game->ply)) {
            game->status = STATUS_OVER;
            game->winner = wins ? mark : MARK_NONE;
            game->reason = wins ? REASON_LINE : REASON_FULL;
        }
    }
}

static struct record random_game(struct rules rules, struct rng *rng)
{
    static const char *const names[] = {"Ada", "小明", "a]b[c", "\\", "(;B[aa])", "x\\]", " : "};
    struct record record = {.game = {.code = "K7QF2M",
                                     .settings.rules = rules,
                                     .status = STATUS_PLAYING,
                                     .winner = MARK_NONE,
                                     .reason = REASON_NONE}};
    struct summary *game = &record.game;
    play_at_random(&record, rng);
    if (game->status == STATUS_PLAYING && rng_below(rng, 4) > 0) {
        game->status = STATUS_OVER;
        game->reason = (enum reason)(REASON_RESIGN + rng_below(rng, 4));
        if (game->reason != REASON_AGREED)
            game->winner = (enum mark)rng_below(rng, game->reason == REASON_ABANDONED ? 3 : 2);
    }
    game->ended_at = game->status == STATUS_OVER ? INT64_C(86400) * (1 + rng_below(rng, 40000)) : 0;
    game->settings.swap2 = swap2_fits(&rules) && rng_below(rng, 2) == 0;
    record.opening = (uint16_t)rng_below(rng, game->ply + 1);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        (void)snprintf(game->players[seat].name, NAME_SIZE, "%s",
                       names[rng_below(rng, COUNT_OF(names))]);
    return record;
}

static void check_same_moves(const struct record *one, const struct record *other)
{
    const struct rules *a = &one->game.settings.rules, *b = &other->game.settings.rules;
    assert_true(a->rows == b->rows && a->cols == b->cols && a->k == b->k && a->rule == b->rule);
    assert_int_equal(one->game.ply, other->game.ply);
    assert_memory_equal(one->moves, other->moves, one->game.ply * sizeof one->moves[0]);
}

static void check_same_game(const struct record *one, const struct record *other, const char *text)
{
    const struct summary *a = &one->game, *b = &other->game;
    check_same_moves(one, other);
    CHECK(a->status == b->status && a->winner == b->winner && a->reason == b->reason &&
              a->settings.swap2 == b->settings.swap2 && one->opening == other->opening,
          "%s", text);
}

static void check_comes_back(const struct record *record)
{
    const struct summary *game = &record->game;
    const struct rules *rules = &game->settings.rules;
    struct buffer file = {0};
    struct request options;
    struct loaded_game loaded;
    struct problem problem;
    request_init(&options, REQUEST_LOAD);
    sgf_write(&file, record);
    CHECK(game_file_read(&file, &options, &loaded, &problem) && loaded.notes.count == 0, "%s",
          file.data);
    const struct summary *again = &loaded.record.game;
    check_same_game(record, &loaded.record, file.data);
    CHECK(again->ended_at == game->ended_at, "%s", file.data);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        assert_string_equal(again->players[seat].name, game->players[seat].name);

    buffer_set_size(&file, 0);
    move_list_write(&file, record);
    CHECK(game_file_read(&file, &options, &loaded, &problem), "%s", file.data);
    check_same_game(record, &loaded.record, file.data);

    buffer_set_size(&file, 0);
    notation_add_moves(&file, rules, record->moves, game->ply);
    request_set_number(&options, FIELD_ROWS, rules->rows);
    request_set_number(&options, FIELD_COLS, rules->cols);
    request_set_number(&options, FIELD_K, rules->k);
    request_set_number(&options, FIELD_RULE, rules->rule);
    if (game->ply > 0) {
        assert_true(game_file_read(&file, &options, &loaded, &problem));
        check_same_moves(record, &loaded.record);
    }
    buffer_free(&file);
}

TEST(a_game_that_is_saved_and_loaded_is_the_same_on_every_size_and_rule)
{
    struct rng rng = {1};
    int endings[REASON_NONE + 1] = {0};
    for (int rows = SIDE_MIN; rows <= SIDE_MAX; rows++) {
        for (int cols = SIDE_MIN; cols <= SIDE_MAX; cols++) {
            for (int i = 0; i < 3 * RULE_COUNT; i++) {
                const int any_k =
                    SIDE_MIN + rng_below(&rng, (int)number_max(rows, cols) - SIDE_MIN + 1);
                const enum rule rule = (enum rule)(i % RULE_COUNT);
                const int k = rule == RULE_RENJU || i < RULE_COUNT ? GOMOKU_K : any_k;
                if (!rules_are_valid(rows, cols, k))
                    continue;
                const struct record record = random_game(
                    (struct rules){(uint8_t)rows, (uint8_t)cols, (uint8_t)k, rule}, &rng);
                check_comes_back(&record);
                endings[record.game.reason]++;
            }
        }
    }
    for (enum reason reason = 0; reason <= REASON_NONE; reason++)
        assert_true(endings[reason] > 20);
}

TEST(a_cell_is_marked_only_where_a_spreadsheet_would_run_or_change_it)
{
    static const char *const kept[] = {"Ada", "2024001", "0",   "99999999999", "3rd",   "7B Ann",
                                       "1A",  "E5",      "May", "Mark 2",      "小明1", "Ann-Li",
                                       "a;b", "a;",      "a=1", "truer",       ".net"};
    static const char *const marked[] = {"=1+1",         " =A1",
                                         "+a",           "-a",
                                         "@a",           "007",
                                         "1.50",         ".5",
                                         "1e5",          "1/2",
                                         "1-2",          "12:30",
                                         "5%",           "$5",
                                         "(5)",          "1,000",
                                         "123456789012", "May 5",
                                         "MARCH1",       "sept2",
                                         "3 pm",         "3 a",
                                         "true",         "1月2日",
                                         "１２",         "2024-01-02T03:04"};
    static const char *const split[][2] = {{"a;=1+1;", "\"a;'=1+1;\""},
                                           {"a\t@b; -1", "\"a\t'@b;' -1\""},
                                           {"a;\"=1\"", "\"a;'\"\"=1\"\"\""}};
    struct buffer out = {0};
    char wanted[64];
    for (size_t i = 0; i < COUNT_OF(kept) + COUNT_OF(marked); i++) {
        const bool is_kept = i < COUNT_OF(kept);
        const char *text = is_kept ? kept[i] : marked[i - COUNT_OF(kept)];
        (void)snprintf(wanted, sizeof wanted, is_kept ? "\"%s\"" : "\"'%s\"", text);
        csv_text_write(&out, text);
        assert_string_equal(out.data, wanted);
        buffer_free(&out);
    }
    for (size_t i = 0; i < COUNT_OF(split); i++) {
        csv_text_write(&out, split[i][0]);
        assert_string_equal(out.data, split[i][1]);
        buffer_free(&out);
    }
}

TEST(no_two_columns_of_a_table_have_one_heading)
{
    static const char *const names[] = {"points", "Note", "points (2)", "Ada", "ada", "=1", "'=1"};
    static pair_results against[COUNT_OF(names)][STANDINGS_MAX];
    static struct standings standings = {.count = COUNT_OF(names), .against = against};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        (void)snprintf(standings.rows[i].who.name, NAME_SIZE, "%s", names[i]);
    struct buffer out = {0};
    csv_write_standings(&out, LANG_EN, &standings);
    assert_non_null(
        strstr(out.data,
               "sonneborn_berger,\"points (3)\",\"Note (2)\",\"points "
               "(2)\",\"Ada\",\"ada (2)\",\"'=1\",\"'=1 (2)\",played,left,note\r\n,\"points\",0,"));
    buffer_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cell_is_marked_only_where_a_spreadsheet_would_run_or_change_it),
        cmocka_unit_test(no_two_columns_of_a_table_have_one_heading),
        cmocka_unit_test(the_same_game_is_read_however_it_was_saved),
        cmocka_unit_test(reading_stops_when_the_board_is_full),
        cmocka_unit_test(a_bad_move_is_named_and_the_game_up_to_it_is_kept),
        cmocka_unit_test(what_a_file_leaves_out_is_assumed_and_said),
        cmocka_unit_test(a_result_is_kept_or_a_note_says_why_not),
        cmocka_unit_test(a_rule_is_known_by_its_names_and_another_is_quoted),
        cmocka_unit_test(a_name_is_read_in_the_declared_charset_or_a_note_says_why_not),
        cmocka_unit_test(set_up_stones_are_an_opening_and_have_no_order),
        cmocka_unit_test(only_the_first_game_is_read_and_a_note_says_so),
        cmocka_unit_test(a_note_says_how_pairs_of_numbers_are_read),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(what_is_no_game_gets_one_sentence_with_the_cause),
        cmocka_unit_test(a_game_that_is_saved_and_loaded_is_the_same_on_every_size_and_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
