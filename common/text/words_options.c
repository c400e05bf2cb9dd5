#include "common/text/words_options.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/text/typing.h"

/* The options that are one word. A size sets the rows and the columns, and a level's or a seed's
 * number follows it. */
static const struct option {
    const char *name, *spellings;
    enum field field;
    int value;
} options[] = {
    {"gomoku", "五子棋", FIELD_ROWS, GOMOKU_SIDE},
    {"tictactoe", "井字棋 tic-tac-toe", FIELD_ROWS, SIDE_MIN},
    {"first", "先手", FIELD_SEAT, SEAT_X},
    {"second", "后手", FIELD_SEAT, SEAT_O},
    {"private", "私密 不公开", FIELD_PRIVATE, true},
    {"again", "照旧", FIELD_AGAIN, true},
    {"twice", "双循环", FIELD_GAMES, 2},
    {"seed", "种子", FIELD_SEED, 0},
    {"level", "等级 strength", FIELD_STRENGTH, 0},
    {"random", "随机", FIELD_LEVEL, LEVEL_RANDOM},
    {"easy", "简单", FIELD_LEVEL, LEVEL_EASY},
    {"medium", "中等", FIELD_LEVEL, LEVEL_MEDIUM},
    {"hard", "困难", FIELD_LEVEL, LEVEL_HARD},
    {"freestyle", "自由 无禁手", FIELD_RULE, RULE_FREESTYLE},
    {"exact", "长连不算", FIELD_RULE, RULE_EXACT},
    {"renju", "连珠 禁手", FIELD_RULE, RULE_RENJU},
    {"swap2", "交换开局", FIELD_SWAP2, true},
};

/* A second size or level is more often a misunderstanding than a slip, so all options are named. */
static bool give_once(struct request *request, enum field field, const char *text,
                      struct problem *problem)
{
    if (request_has(request, field))
        return FAIL(problem, P_OPTION_TWICE, text);
    request_give(request, field);
    return true;
}

static bool set_size(struct request *request, const char *text, int64_t rows, int64_t cols,
                     struct problem *problem)
{
    if (!rules_are_valid(rows, cols, SIDE_MIN))
        return FAIL(problem, P_BAD_SIZE, NUM(SIDE_MIN), NUM(SIDE_MAX));
    request->rows = rows;
    request->cols = cols;
    request_give(request, FIELD_COLS);
    return give_once(request, FIELD_ROWS, text, problem);
}

static bool set_clock(struct request *request, const char *text, int64_t count, int64_t unit_ms,
                      int64_t seconds, struct problem *problem)
{
    enum { CLOCK_MINUTES_MAX = CLOCK_MS_MAX / 60000, SECONDS_MAX = INCREMENT_MS_MAX / 1000 };
    if (count < 1 || count > CLOCK_MS_MAX / unit_ms || seconds < 0 || seconds > SECONDS_MAX)
        return FAIL(problem, P_BAD_CLOCK, NUM(CLOCK_MINUTES_MAX), NUM(SECONDS_MAX));
    request->initial_ms = count * unit_ms;
    request->increment_ms = seconds * 1000;
    return give_once(request, FIELD_CLOCK, text, problem);
}

static bool refuse_option(const char *text, struct problem *problem)
{
    for (const struct option *option = options; option < options + COUNT_OF(options); option++)
        if (typing_distance(text, option->name) <= (strlen(option->name) > 4 ? 2 : 1))
            return FAIL(problem, P_WORD_NEAR, text, option->name);
    return FAIL(problem, P_WORD_OPTION, text);
}

static bool set_time_per_move(struct request *request, const char *text, int64_t count,
                              int64_t unit_ms, struct problem *problem)
{
    if (count < 1 || count > CLOCK_MS_MAX / unit_ms)
        return FAIL(problem, P_BAD_TIME_PER_MOVE);
    request->per_move = true;
    return set_clock(request, text, count, unit_ms, 0, problem);
}

/* 5, 6x7, 5+3, 10s+1, 3d, 12h, 50min or 8players. A number alone is the size, or k once there is a
 * size. */
static bool parse_numbers(const char *text, struct request *request, struct problem *problem)
{
    const char *at = text;
    int64_t first = 0, second = 0;
    if (!number_scan(&at, &first))
        return refuse_option(text, problem);
    enum { HOUR_MS = 3600 * 1000 };
    const bool is_days = typing_is_among(at, "d day days 天");
    if (is_days || typing_is_among(at, "h hour hours 小时"))
        return set_time_per_move(request, text, first, is_days ? 24 * HOUR_MS : HOUR_MS, problem);
    const bool is_time = typing_is_among(at, "min mins minutes 分钟");
    if (is_time || typing_is_among(at, "players 人")) {
        *(is_time ? &request->minutes : &request->players) = first;
        return give_once(request, is_time ? FIELD_MINUTES : FIELD_PLAYERS, text, problem);
    }
    if (*at == '\0' && request_has(request, FIELD_ROWS)) {
        request->k = first;
        return give_once(request, FIELD_K, text, problem);
    }
    if (*at == '\0')
        return set_size(request, text, first, first, problem);
    const size_t unit = *at == 's' || *at == 'S'               ? 1
                        : strncmp(at, "秒", strlen("秒")) == 0 ? strlen("秒")
                                                               : 0;
    if (at[unit] == '+' && number_parse(at + unit + 1, &second))
        return set_clock(request, text, first, unit > 0 ? 1000 : 60000, second, problem);
    if (strchr("xX*", *at) == NULL || !number_parse(at + 1, &second))
        return refuse_option(text, problem);
    return set_size(request, text, first, second, problem);
}

static const struct option *find_option(const char *text)
{
    for (const struct option *option = options; option < options + COUNT_OF(options); option++)
        if (strcasecmp(text, option->name) == 0 || typing_is_among(text, option->spellings))
            return option;
    return NULL;
}

bool words_is_option(const char *text)
{
    return find_option(text) != NULL;
}

/* What follows the word `level`: a number, or the name of a level. */
static bool parse_level(const char *text, struct request *request, struct problem *problem)
{
    const struct option *named = text != NULL ? find_option(text) : NULL;
    int64_t strength = 0;
    if (named != NULL && named->field == FIELD_LEVEL)
        strength = level_strength((enum level)named->value);
    else if (text == NULL || !number_parse(text, &strength) || strength < STRENGTH_EASY ||
             strength > STRENGTH_MAX)
        return FAIL(problem, P_BAD_LEVEL, NUM(STRENGTH_MAX));
    if (request->type == REQUEST_TOURNAMENT) {
        request->computers |= (uint16_t)(1 << strength);
        request_give(request, FIELD_COMPUTERS);
        return __builtin_popcount(request->computers) <= COMPUTERS_MAX ||
               FAIL(problem, P_TOURNAMENT_OPTIONS);
    }
    if (request_has(request, FIELD_LEVEL) || request_has(request, FIELD_STRENGTH))
        return FAIL(problem, P_OPTION_TWICE, text);
    request_set_strength(request, (int)strength);
    return true;
}

/* Chinese has no spaces, so a level is often written as 等级5 or 5级. */
static bool is_level_in_one_word(const char *text, char digits[3])
{
    const size_t before = strcspn(text, "0123456789"), count = strspn(text + before, "0123456789");
    char rest[16];
    (void)snprintf(digits, 3, "%.*s", (int)count, text + before);
    (void)snprintf(rest, sizeof rest, "%.*s%s", (int)before, text, text + before + count);
    return count >= 1 && count <= 2 && typing_is_among(rest, "level 等级 级");
}

static bool parse_option(const char *text, char **rest, struct request *request,
                         struct problem *problem)
{
    const struct option *option = find_option(text);
    char digits_only[3];
    if (is_level_in_one_word(text, digits_only))
        return parse_level(digits_only, request, problem);
    if (option == NULL)
        return parse_numbers(text, request, problem);
    if (option->field == FIELD_ROWS)
        return set_size(request, text, option->value, option->value, problem);
    if (option->field == FIELD_LEVEL)
        return parse_level(text, request, problem);
    if (option->field == FIELD_STRENGTH)
        return parse_level(strtok_r(NULL, " ", rest), request, problem);
    int64_t value = option->value;
    if (option->field == FIELD_SEED) {
        const char *digits = strtok_r(NULL, " ", rest);
        if (digits == NULL || !number_parse(digits, &value))
            return FAIL(problem, P_FIELD_INTEGER, "seed");
    }
    if (!give_once(request, option->field, text, problem))
        return false;
    request_set_number(request, option->field, value);
    return true;
}

/* `host tournament` is another request, and that changes what its other options mean. So the word
 * is looked for first, and blanked out. */
static void take_tournament(char *text, struct request *request)
{
    for (char *word = text; *(word += strspn(word, " ")) != '\0'; word += strcspn(word, " ")) {
        char alone[16];
        (void)snprintf(alone, sizeof alone, "%.*s", (int)strcspn(word, " "), word);
        if (typing_is_among(alone, "tournament 比赛 循环赛")) {
            request_init(request, REQUEST_TOURNAMENT);
            memset(word, ' ', strlen(alone));
        }
    }
}

bool words_options(char *text, struct request *request, struct problem *problem)
{
    char *rest = NULL;
    if (request->type == REQUEST_CREATE && request->opponent == OPPONENT_HUMAN)
        take_tournament(text, request);
    for (const char *option = strtok_r(text, " ", &rest); option != NULL;
         option = strtok_r(NULL, " ", &rest))
        if (!parse_option(option, &rest, request, problem))
            return false;
    const field_set unknown = request->given & ~request_forms[request->type].optional;
    if (unknown != 0 && request->type == REQUEST_TOURNAMENT)
        return FAIL(problem, P_TOURNAMENT_OPTIONS);
    if (unknown != 0 && request->type == REQUEST_CREATE)
        return FAIL(problem, P_ONLY_FOR_TOURNAMENTS);
    /* Whoever asks for a club's rule means a club's board. */
    if ((request->rule == RULE_RENJU || request->swap2) && !request_has(request, FIELD_ROWS))
        return set_size(request, "", GOMOKU_SIDE, GOMOKU_SIDE, problem);
    return true;
}

static bool has_letter_before(const char *text, const char *end)
{
    while (text < end && !((*text >= 'a' && *text <= 'z') || (*text >= 'A' && *text <= 'Z')))
        text++;
    return text < end;
}

/* Whether a word at the end of a `load` is an option. In "h8 i9 19" or "old.sgf 19" the last number
 * is a size, but in "8 8 9 9" it is half of a move. A letter before it tells the two apart. */
static bool is_load_option(const char *text, const char *word)
{
    char folded[32];
    utf8_clean(folded, sizeof folded, word);
    folded[strcspn(folded, " ")] = '\0';
    typing_fold(folded);
    const char *at = folded;
    int64_t number = 0;
    if (!number_scan(&at, &number))
        return words_is_option(folded);
    if (*at == '\0')
        return has_letter_before(text, word);
    return strchr("xX*", *at) != NULL && number_parse(at + 1, &number);
}

bool words_load_options(char *text, struct request *request, struct problem *problem)
{
    char *options_at = text + strlen(text);
    for (char *at = options_at; at > text; at--) {
        if (at[-1] != ' ' || *at == ' ')
            continue;
        if (!is_load_option(text, at))
            break;
        options_at = at;
    }
    typing_fold(options_at);
    if (!words_options(options_at, request, problem))
        return false;
    while (options_at > text && options_at[-1] == ' ')
        options_at--;
    *options_at = '\0';
    if ((request->given & ~request_forms[REQUEST_LOAD].optional) != 0)
        return FAIL(problem, P_LOAD_OPTIONS);
    return true;
}
