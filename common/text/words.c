#include "common/text/words.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/game/notation.h"
#include "common/text/typing.h"
#include "common/text/words_options.h"

const struct word words[] = {
#define REQUEST(...)
#define BOTH(english, chinese) english, chinese
#define WORD(request, group, name, spellings, argument, usage, brief, explanation)                 \
    {REQUEST_##request,   GROUP_##group, name,    spellings,                                       \
     ARGUMENT_##argument, {usage},       {brief}, {explanation}},
#include "common/protocol/requests.def"
    {0},
};

_Static_assert(sizeof words / sizeof words[0] <= WORDS_MAX, "a list of words has room for all");

bool words_is_code(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0' &&
           strchr(CODE_ALPHABET, toupper((unsigned char)text[length])) != NULL)
        length++;
    return length == CODE_LENGTH && text[length] == '\0';
}

static const struct word *find_word(const char *typed)
{
    for (const struct word *word = words; word->name != NULL; word++)
        if (strcasecmp(typed, word->name) == 0 || typing_is_among(typed, word->spellings))
            return word;
    return NULL;
}

enum answer_word words_answer(const char *line)
{
    char folded[16];
    utf8_clean(folded, sizeof folded, line);
    typing_fold(folded);
    const struct word *word = find_word(folded);
    if (word != NULL && word->argument == ARGUMENT_YES)
        return ANSWER_YES;
    return word != NULL && word->argument == ARGUMENT_NO ? ANSWER_NO : ANSWER_NONE;
}

bool words_give_key(const char *line)
{
    char first[QUOTED_SIZE];
    utf8_clean(first, sizeof first, line + strspn(line, " \t"));
    const bool has_more = *typing_split(first) != '\0';
    typing_fold(first);
    const struct word *word = find_word(first);
    return has_more && word != NULL && word->argument == ARGUMENT_KEY;
}

/* The word that is at most so many slips away, or NULL. Short words are near everything. */
static const struct word *nearest_word(const char *typed, int most)
{
    const struct word *nearest = NULL;
    for (const struct word *word = words; word->name != NULL; word++) {
        const int slips = typing_distance(typed, word->name);
        if (slips <= most && strlen(word->name) > 2) {
            most = slips - 1;
            nearest = word;
        }
    }
    return nearest;
}

/* Chinese is written without spaces, so its word may be run together with what follows it. */
static const struct word *chinese_word_at_start(const char *typed)
{
    for (const struct word *word = words; word->name != NULL; word++)
        if (strncmp(typed, word->spellings, strcspn(word->spellings, " ")) == 0)
            return word;
    return NULL;
}

static bool refuse_usage(const struct word *word, struct problem *problem)
{
    return FAIL(problem, P_WORD_USAGE, word->usage[LANG_EN], word->usage[LANG_ZH]);
}

static bool refuse_move(const struct rules *running, struct problem *problem)
{
    if (running == NULL)
        return FAIL(problem, P_MOVE_USAGE);
    return FAIL(problem, P_MOVE_FORM, NUM(running->rows), NUM(running->cols));
}

static bool parse_move(const char *at, const struct rules *running, struct request *request,
                       struct problem *problem)
{
    request_init(request, REQUEST_MOVE);
    request_give(request, FIELD_ROW);
    request_give(request, FIELD_COL);
    const bool one_digit_each = running != NULL && running->rows <= 9 && running->cols <= 9;
    if (one_digit_each && strspn(at, "0123456789") == 2 && at[2] == '\0') {
        request->row = at[0] - '0';
        request->col = at[1] - '0';
        return true;
    }
    struct place place;
    if (notation_scan(&at, &place)) {
        request->row = place.row;
        request->col = place.col;
        return *at == '\0' ? true : refuse_move(running, problem);
    }
    at += strspn(at, "([ ");
    if (!number_scan(&at, &request->row) || strspn(at, ", ") == 0)
        return refuse_move(running, problem);
    at += strspn(at, ", ");
    if (!number_scan(&at, &request->col) || at[strspn(at, ")] ")] != '\0')
        return refuse_move(running, problem);
    return true;
}

static bool parse_marks(char *rest, struct command *command, struct problem *problem)
{
    command->kind = COMMAND_MARKS;
    if (typing_is_among(rest, "auto 默认"))
        return true;
    const char *second = typing_split(rest);
    if (*second == '\0' && *rest != '\0')
        second = rest + 1;
    else if (strlen(rest) != 1)
        return FAIL(problem, P_BAD_MARKS);
    if (strlen(second) != 1 || *rest == *second)
        return FAIL(problem, P_BAD_MARKS);
    command->marks[MARK_X] = *rest;
    command->marks[MARK_O] = *second;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const char mark = command->marks[seat];
        if (mark <= ' ' || mark > '~' || strchr(".|[]()", mark) != NULL)
            return FAIL(problem, P_BAD_MARKS);
    }
    return true;
}

/* A game's code, the number of a move, both, or neither. */
static bool parse_study(enum purpose purpose, char *rest, struct command *command,
                        struct problem *problem)
{
    command->kind = COMMAND_STUDY;
    command->purpose = purpose;
    /* A code may be all digits, but no game has that many moves. */
    if (strlen(rest) < CODE_LENGTH && number_parse(rest, &command->number))
        return command->number >= 0;
    const char *number = typing_split(rest);
    if (*number != '\0' && (!number_parse(number, &command->number) || command->number < 0))
        return false;
    return *rest == '\0' || request_set_text(&command->request, FIELD_GAME, rest, problem);
}

static bool parse_page(const char *rest, struct request *request)
{
    int64_t page = 1;
    if (*rest != '\0' && (!number_parse(rest, &page) || page < 1 || page > INT32_MAX))
        return false;
    request_set_number(request, FIELD_OFFSET, (page - 1) * PAGE_GAMES);
    return true;
}

static bool parse_join(char *rest, struct request *request, struct problem *problem)
{
    /* One word that is not an option is taken for a code, and the server judges it. */
    char code[CHAT_SIZE];
    utf8_clean(code, sizeof code, rest);
    const bool one_word = strchr(rest, ' ') == NULL;
    if (words_is_code(rest) || !words_options(rest, request, problem)) {
        request_init(request, REQUEST_JOIN);
        return one_word && request_set_text(request, FIELD_GAME, code, problem);
    }
    if ((request->given & ~request_forms[REQUEST_JOIN].optional) != 0)
        return FAIL(problem, P_QUICK_OPTIONS);
    return true;
}

/* A token, or else a code, which "X", "O" or "as NAME" may follow. */
static bool parse_resume(char *rest, struct request *request, struct problem *problem)
{
    char code[QUOTED_SIZE];
    utf8_clean(code, sizeof code, rest);
    char *which = typing_split(code);
    const char *name = typing_split(which);
    typing_fold(code);
    typing_fold(which);
    const bool is_named = typing_is_among(which, "as 作为"),
               is_seat = typing_is_among(which, "x o");
    if (!words_is_code(code) || (*which != '\0' && !is_named && !is_seat)) {
        typing_fold(rest);
        return request_set_text(request, FIELD_TOKEN, rest, problem);
    }
    request_set_code(request, code);
    request_set_number(request, FIELD_IF_FREE, true);
    if (is_seat)
        request_set_number(request, FIELD_SEAT, typing_is_among(which, "x") ? SEAT_X : SEAT_O);
    return !is_named || request_set_text(request, FIELD_NAME, name, problem);
}

static bool parse_language(const char *name, struct request *request, struct problem *problem)
{
    const struct word *word = find_word(name);
    if (word == NULL || (word->argument != ARGUMENT_ENGLISH && word->argument != ARGUMENT_CHINESE))
        return FAIL(problem, P_FIELD_CHOICE, "lang", "en, zh");
    request_set_number(request, FIELD_LANG, word->argument == ARGUMENT_CHINESE ? LANG_ZH : LANG_EN);
    return true;
}

/* A topic that is neither a word nor an option, such as "all", gets the whole list. */
static void parse_help(const char *topic, struct command *command)
{
    command->word = find_word(words_is_option(topic) ? "play" : topic);
    if (typing_is_among(topic, "gomoku renju swap2 h8 五子棋 连珠 禁手"))
        command->kind = COMMAND_CLUB_HELP;
    else if (typing_is_among(topic, "tournament tournaments 比赛 循环赛"))
        command->kind = COMMAND_TOURNAMENT_HELP;
    else if (*topic != '\0')
        command->kind = COMMAND_HELP;
}

/* False unless the text is "on" or "off". */
static bool parse_switch(const char *text, enum command_kind kind, struct command *command)
{
    char folded[16];
    utf8_clean(folded, sizeof folded, text);
    typing_fold(folded);
    command->yes = typing_is_among(folded, "on 开");
    if (command->yes || typing_is_among(folded, "off 关"))
        command->kind = kind;
    return command->kind == kind;
}

static bool is_taken_as_typed(enum argument argument)
{
    return argument == ARGUMENT_NAME || argument == ARGUMENT_CHAT || argument == ARGUMENT_SAVE ||
           argument == ARGUMENT_LOAD || argument == ARGUMENT_KEY || argument == ARGUMENT_RESUME ||
           argument == ARGUMENT_CHAT_SWITCH;
}

static enum field text_field(enum argument argument)
{
    return argument == ARGUMENT_NAME   ? FIELD_NAME
           : argument == ARGUMENT_CHAT ? FIELD_TEXT
                                       : FIELD_GAME;
}

static bool parse_argument(const struct word *word, char *rest, const struct rules *running,
                           struct command *command, struct problem *problem)
{
    struct request *request = &command->request;
    bool fits = *rest == '\0';
    if (!is_taken_as_typed(word->argument))
        typing_fold(rest);
    request_init(request, word->type);
    switch (word->argument) {
    case ARGUMENT_NONE:
        break;
    case ARGUMENT_PLAY:
    case ARGUMENT_HOST:
        request_set_number(request, FIELD_OPPONENT,
                           word->argument == ARGUMENT_PLAY ? OPPONENT_COMPUTER : OPPONENT_HUMAN);
        return words_options(rest, request, problem);
    case ARGUMENT_TOURNAMENT:
        return words_options(rest, request, problem);
    case ARGUMENT_STANDINGS:
        if (*rest != '\0')
            request_set_code(request, rest);
        return true;
    case ARGUMENT_JOIN:
        return parse_join(rest, request, problem);
    case ARGUMENT_MOVE:
        return parse_move(rest, running, request, problem);
    case ARGUMENT_MARKS:
        return parse_marks(rest, command, problem);
    case ARGUMENT_RESUME:
        return *rest == '\0' ? refuse_usage(word, problem) : parse_resume(rest, request, problem);
    case ARGUMENT_KEY:
        command->kind = *rest == '\0' ? COMMAND_KEY : COMMAND_REQUEST;
        return *rest == '\0' || request_set_text(request, FIELD_KEY, rest, problem);
    case ARGUMENT_NAME:
    case ARGUMENT_CHAT:
    case ARGUMENT_GAME:
        if (*rest == '\0')
            return refuse_usage(word, problem);
        return request_set_text(request, text_field(word->argument), rest, problem);
    case ARGUMENT_REPLAY:
        fits = parse_study(PURPOSE_REPLAY, rest, command, problem);
        break;
    case ARGUMENT_REVIEW:
        fits = parse_study(PURPOSE_REVIEW, rest, command, problem) && command->number < 0;
        break;
    case ARGUMENT_RETRY:
        fits = parse_study(PURPOSE_REPLAY, rest, command, problem);
        command->kind = COMMAND_REQUEST;
        if (command->number >= 0)
            request_set_number(request, FIELD_MOVE, command->number);
        break;
    case ARGUMENT_EXPORT:
        fits = parse_study(PURPOSE_EXPORT, rest, command, problem) && command->number < 0;
        break;
    case ARGUMENT_SAVE:
        command->kind = COMMAND_STUDY;
        command->purpose = PURPOSE_SAVE;
        command->text = rest;
        return true;
    case ARGUMENT_LOAD:
        command->kind = COMMAND_LOAD;
        command->text = rest;
        return *rest == '\0' ? refuse_usage(word, problem)
                             : words_load_options(rest, request, problem);
    case ARGUMENT_PAGE:
        fits = parse_page(rest, request);
        break;
    case ARGUMENT_LANG:
        return parse_language(rest, request, problem);
    case ARGUMENT_ENGLISH:
    case ARGUMENT_CHINESE:
        fits = fits && parse_language(word->name, request, problem);
        break;
    case ARGUMENT_BELL:
        fits = parse_switch(rest, COMMAND_BELL, command);
        break;
    case ARGUMENT_CHAT_SWITCH:
        if (*rest == '\0')
            return refuse_usage(word, problem);
        return parse_switch(rest, COMMAND_CHAT_SWITCH, command) ||
               request_set_text(request, FIELD_TEXT, rest, problem);
    case ARGUMENT_HELP:
        parse_help(rest, command);
        return true;
    case ARGUMENT_MENU:
        command->kind = COMMAND_MENU;
        break;
    case ARGUMENT_LAN:
        command->kind = COMMAND_LAN;
        break;
    case ARGUMENT_YES:
    case ARGUMENT_NO:
        command->kind = COMMAND_ANSWER;
        command->yes = word->argument == ARGUMENT_YES;
        break;
    case ARGUMENT_TAKE_X:
    case ARGUMENT_TAKE_O:
    case ARGUMENT_TAKE_MORE:
        request_set_number(request, FIELD_TAKE, TAKE_X + (word->argument - ARGUMENT_TAKE_X));
        break;
    case ARGUMENT_NEXT:
    case ARGUMENT_BACK:
        command->kind = COMMAND_STEP;
        command->number = word->argument == ARGUMENT_NEXT ? 1 : -1;
        break;
    }
    if (!fits)
        return refuse_usage(word, problem);
    return true;
}

/* Six letters that are one slip from a word, such as "rematc", were more likely meant as that. */
static bool is_bare_code(const char *line)
{
    return words_is_code(line) &&
           (strpbrk(line, "23456789") != NULL || nearest_word(line, 1) == NULL);
}

static bool is_json_array(const char *line)
{
    return line[0] == '[' && strspn(line + 1 + strspn(line + 1, " "), "{[]\"") > 0;
}

/* A line that begins with no word: a move, a number from the menu, a game code, or a slip. */
static bool parse_other(char *line, const struct rules *running, struct command *command,
                        struct problem *problem)
{
    typing_fold(line);
    if (running == NULL && is_bare_code(line)) {
        command->is_bare_code = true;
        request_init(&command->request, REQUEST_JOIN);
        return request_set_text(&command->request, FIELD_GAME, line, problem);
    }
    if (running == NULL && number_parse(line, &command->number)) {
        command->kind = COMMAND_NUMBER;
        return true;
    }
    if (is_json_array(line))
        return FAIL(problem, P_ARRAY_IS_NO_REQUEST);
    if (strspn(line, "0123456789-([") > 0 ||
        notation_scan(&(const char *){line}, &(struct place){0}))
        return parse_move(line, running, &command->request, problem);
    typing_split(line);
    const struct word *word = chinese_word_at_start(line);
    if (word != NULL)
        return refuse_usage(word, problem);
    word = nearest_word(line, strlen(line) > 4 ? 2 : 1);
    if (word != NULL)
        return FAIL(problem, P_WORD_NEAR, line, word->name);
    return running != NULL ? refuse_move(running, problem) : FAIL(problem, P_WORD_UNKNOWN, line);
}

bool words_parse(char *line, const struct rules *running, struct command *command,
                 struct problem *problem)
{
    memset(command, 0, offsetof(struct command, request));
    command->number = -1;
    command->kind = *line == '\0' ? COMMAND_BLANK : COMMAND_REQUEST;
    if (command->kind == COMMAND_BLANK)
        return true;

    char first[32] = "";
    memcpy(first, line, strnlen(line, sizeof first - 1));
    typing_split(first);
    typing_fold(first);
    const struct word *word = find_word(first);
    const bool parsed = word != NULL
                            ? parse_argument(word, typing_split(line), running, command, problem)
                            : parse_other(line, running, command, problem);
    return parsed &&
           (command->kind != COMMAND_REQUEST || request_check(&command->request, problem));
}
