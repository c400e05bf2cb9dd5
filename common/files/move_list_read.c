/* Three kinds of list are read:
 *
 *     h8i9j10   or   1. h8 i9 2. j10     with letters, where a number alone only counts the moves
 *     8 8, 9 9, 10 10                    rows and columns, as they are typed in a game
 *     0,0, 1,-1, -2,1                    one of Gomocup's openings a line: x,y from the centre
 *
 * A list with letters may also give its terms and its result, or be the end of a link. */
#include "common/files/move_list.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"
#include "common/game/notation.h"

#define SPACES " \t\r\n"
#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Words are slow to read beside moves, and no game has more than a few of them for each move. */
enum { WORD_SIZE = 16, WORDS_MAX = 4 * CELLS_MAX };

struct list {
    struct claims *claims;
    const char *at;
    int turns;          /* the moves and swaps so far, which is what their numbers count */
    int on_line;        /* the moves since the last line break or move number */
    bool is_one_a_line; /* the line has the form in which a whole game is put on one */
    bool has_broken;    /* a line has ended since the last move, and no move number has followed */
    bool is_joined;     /* lines that might each be a game were read as one */
    bool is_done;       /* the next move would belong to another game */
};

/* Passes over what may stand between moves, in the forms of a Chinese keyboard too. */
static bool skip_separator(struct list *list)
{
    static const int32_t wide[] = {0xa0, 0x3000, 0x3001, 0x3002, 0xff0c, 0xff0e, 0xff1a, 0xff1b};
    const char *after = list->at;
    const int32_t character = utf8_next(&after);
    bool is_separator =
        character > 0 && character < 0x80 && strchr(SPACES ",;:.-()[]\"'", character) != NULL;
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        is_separator |= character == wide[i];
    if (character == '\r' || character == '\n')
        list->has_broken = list->claims->count > 0;
    if (is_separator)
        list->at = after;
    return is_separator;
}

/* A line break may be where a long game was wrapped, or where the next game begins. */
static void add_move(struct list *list, struct claimed_stone stone)
{
    struct claims *claims = list->claims;
    if (list->has_broken) {
        const bool starts_again =
            stone.row == claims->stones[0].row && stone.col == claims->stones[0].col;
        list->is_done |= list->is_one_a_line || (starts_again && list->on_line > 1);
        list->is_joined |= !list->is_done && list->on_line > 2;
        list->has_broken = false;
        list->on_line = 0;
    }
    claims->has_more_games = list->is_done;
    if (!list->is_done)
        claims_add_stone(claims, stone);
    list->on_line++;
    list->turns++;
}

static bool skip_text(const char **at, const char *text)
{
    const bool is_there = strncasecmp(*at, text, strlen(text)) == 0;
    *at += is_there ? strlen(text) : 0;
    return is_there;
}

/* Reads "5x5", "4 in a row" or "3 stones". */
static bool read_term(struct list *list)
{
    struct claims *claims = list->claims;
    const char *at = list->at;
    int64_t number = 0, cols = 0;
    if (!number_scan(&at, &number) || number < 1)
        return false;
    if (skip_text(&at, " in a row")) {
        claims->k = number;
    } else if (skip_text(&at, " stones")) {
        claims->opening = number;
    } else if ((skip_text(&at, "x") || skip_text(&at, "×")) && number_scan(&at, &cols)) {
        claims->rows = number;
        claims->cols = cols;
    } else {
        return false;
    }
    list->at = at;
    return true;
}

/* A number with no sign after it must be the right one, or it may be a move that was mistyped. */
static bool read_move_number(struct list *list)
{
    const char *at = list->at;
    int64_t number = 0;
    if (!number_scan(&at, &number))
        return false;
    const bool has_sign = (unsigned char)*at >= 0x80 || (*at != '\0' && strchr(".):", *at) != NULL);
    if (!has_sign && number != list->turns + 1 && number != list->turns / 2 + 1)
        return false;
    list->is_done |= list->has_broken && number == 1;
    list->has_broken = list->is_one_a_line = false;
    list->on_line = 0;
    list->at = at;
    return true;
}

static bool take_word(struct list *list, const char *word)
{
    struct claims *claims = list->claims;
    if (strcasecmp(word, "swap") == 0) {
        /* The players change sides, and the stones go on taking turns. */
        claims->opening = claims->count;
        list->turns++;
    } else if (strcasecmp(word, "swap2") == 0) {
        claims->swap2 = true;
    } else if (strcasecmp(word, "pass") == 0) {
        add_move(list, (struct claimed_stone){.mark = MARK_NONE, .may_be_pass = true});
    } else if (strcasecmp(word, "resign") == 0 || strcasecmp(word, "resigns") == 0) {
        list->is_done =
            claims_read_result(claims, rules_mark_at(claims->count) == MARK_X ? "W+R" : "B+R");
    } else if (names_find(rule_names, word) != RULE_COUNT) {
        claims_read_rule(claims, word);
    } else if (word[strspn(word, DIGITS)] != '\0' && claims_read_result(claims, word)) {
        list->is_done = claims->count > 0;
    } else {
        return false;
    }
    return true;
}

static bool read_word(struct list *list)
{
    char word[WORD_SIZE];
    size_t length = 0;
    while (length < sizeof word - 1 && strchr(SPACES ",;()", list->at[length]) == NULL)
        length++;
    if (length > 0 && strchr(".:", list->at[length - 1]) != NULL)
        length--;
    (void)snprintf(word, sizeof word, "%.*s", (int)length, list->at);
    if (length == 0 || !take_word(list, word))
        return false;
    list->at += length;
    return true;
}

/* After a game's result, or a line that is a whole game, terms can only be those of the next. */
static bool begins_next_game(const struct list *list)
{
    return list->has_broken && strchr(SPACES, *list->at) == NULL &&
           (list->is_done || (list->is_one_a_line && list->at[strspn(list->at, DIGITS)] == 'x'));
}

static bool read_letters(struct list *list)
{
    struct claims *claims = list->claims;
    const char *after_move = NULL;
    int words = 0;
    while (*list->at != '\0' && !claims->has_more_games && !claims_are_full(claims)) {
        const bool touches_move = list->at == after_move;
        struct place place;
        if (begins_next_game(list)) {
            claims->has_more_games = true;
        } else if (notation_scan(&list->at, &place)) {
            add_move(list,
                     (struct claimed_stone){.row = place.row, .col = place.col, .mark = MARK_NONE});
            list->is_one_a_line |= touches_move;
            after_move = list->at;
        } else if (!skip_separator(list)) {
            if (++words > WORDS_MAX ||
                !(read_term(list) || read_word(list) || read_move_number(list)))
                return false;
        }
    }
    return claims->count > 0 || claims->rows > 0;
}

/* The dash in "8-8" is no minus. */
static bool scan_coordinate(const char *text, const char **at, int64_t *number)
{
    return !(**at == '-' && *at > text && strchr(DIGITS, (*at)[-1]) != NULL) &&
           number_scan(at, number);
}

/* Rows and columns count from 1, so a zero or a minus is the sign of offsets. */
static bool has_offsets(const char *text)
{
    for (const char *at = text; *at != '\0';) {
        int64_t number = 0;
        if (!scan_coordinate(text, &at, &number))
            at++;
        else if (number <= 0)
            return true;
    }
    return false;
}

static bool read_numbers(struct list *list)
{
    struct claims *claims = list->claims;
    const char *text = list->at;
    int64_t pair[2];
    int filled = 0;
    claims->from_centre = has_offsets(text);
    NOTE(claims->notes, claims->from_centre ? P_FILE_AS_OFFSETS : P_FILE_AS_ROWS);
    while (*list->at != '\0' && !claims->has_more_games && !claims_are_full(claims)) {
        if (!scan_coordinate(text, &list->at, &pair[filled])) {
            if ((filled == 1 && strchr("\r\n", *list->at) != NULL) || !skip_separator(list))
                return false;
        } else if (skip_text(&list->at, ".0")) {
            return false; /* a spreadsheet's "8.0" is not the pair 8, 0 */
        } else if (filled == 0 && pair[0] == list->turns + 1 && skip_text(&list->at, ". ")) {
            continue; /* it was the move's number */
        } else if (++filled == 2) {
            const int row_at = claims->from_centre ? 1 : 0;
            add_move(list, (struct claimed_stone){
                               .row = pair[row_at], .col = pair[1 - row_at], .mark = MARK_NONE});
            list->is_one_a_line = claims->from_centre && list->on_line > 1;
            filled = 0;
        }
    }
    return filled == 0 && claims->count > 0;
}

static bool is_link(const char *text)
{
    const char *end = text + strcspn(text, SPACES);
    const char *scheme = strstr(text, "://"), *route = strstr(text, "#/");
    return (scheme != NULL && scheme < end) || (route != NULL && route < end);
}

/* Only what follows a "#" is read, because a game's code in a path can look like three moves. */
static bool read_link(struct list *list, struct problem *problem)
{
    const char *hash = strchr(list->at, '#');
    if (hash != NULL)
        list->at = hash + strspn(hash, "#/");
    if (hash == NULL || !read_letters(list))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_BAD_LINK);
    return true;
}

bool move_list_read(const char *text, struct claims *claims, struct problem *problem)
{
    struct list list = {.claims = claims, .at = text};
    if (is_link(text))
        return read_link(&list, problem);
    bool is_read = strpbrk(text, LETTERS) != NULL && read_letters(&list);
    if (!is_read && claims->count == 0) {
        list = (struct list){.claims = claims, .at = text};
        is_read = read_numbers(&list);
    }
    if (!is_read)
        return claims->count > 0
                   ? REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_NO_MOVE, NUM(claims->count + 1))
                   : REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_UNKNOWN);
    if (list.is_joined)
        NOTE(claims->notes, P_FILE_LINES_JOINED);
    return true;
}
