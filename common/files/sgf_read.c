/* SGF is a tree. "(" opens a branch, ";" begins a node, and a node has properties such as B[hh].
 * The main line takes the first branch every time, and so it is simply all that comes before the
 * first ")". No tree is built, and nothing here is recursive. */
#include "common/files/sgf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/date.h"
#include "common/base/memory.h"
#include "common/base/utf8.h"

#define SPACES " \t\r\n"
#define CAPITALS "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

/* Some programs open a branch for every move, so this must be more than a board has cells. */
enum { DEPTH_MAX = 1000, KEY_SIZE = 4 };

struct reader {
    struct claims *claims;
    char key[KEY_SIZE];  /* of the property that is being read */
    struct buffer value; /* one of its values, without the escapes */
    /* The stones that this node sets up. They have no order until the node is whole. */
    int set_up_count[2];
    struct claimed_stone set_up[2][CELLS_MAX];
};

const char *sgf_find(const char *text)
{
    for (const char *at = strchr(text, '('); at != NULL; at = strchr(at + 1, '(')) {
        const char *next = at + 1 + strspn(at + 1, SPACES);
        if (*next == ';' || *next == '(')
            return at;
    }
    return NULL;
}

static bool looks_like_sgf(const char *at)
{
    at += strspn(at, SPACES);
    return strchr(";()", *at) != NULL || at[strspn(at, CAPITALS)] == '[';
}

/* Reads from just after a "[" to just after its "]". NULL if the text ends first. */
static const char *read_value(const char *at, struct buffer *value)
{
    bool is_utf8 = true;
    buffer_set_size(value, 0);
    while (*at != ']' && *at != '\0') {
        /* In older encodings a character's second byte may be a backslash, which escapes nothing.
         */
        const bool ends_character =
            !is_utf8 && (unsigned char)at[-1] >= 0x80 && at[1] == ']' && looks_like_sgf(at + 2);
        if (*at == '\\' && at[1] != '\0' && !ends_character)
            at++;
        const char *start = at;
        is_utf8 = utf8_next(&at) != UTF8_INVALID && is_utf8;
        if (strchr(SPACES, *start) != NULL)
            buffer_add_text(value, " ");
        else
            buffer_add_bytes(value, start, (size_t)(at - start));
    }
    return *at == ']' ? at + 1 : NULL;
}

/* "hi" is column 8, row 9. Anything else, such as a pass, is off the board. */
static struct claimed_stone point(const char *text, enum mark mark)
{
    text += strspn(text, " ");
    if (strspn(text, "abcdefghijklmnopqrstuvwxyz") != 2)
        return (struct claimed_stone){0, 0, mark};
    return (struct claimed_stone){text[1] - 'a' + 1, text[0] - 'a' + 1, mark};
}

/* The value is one point, or a rectangle such as "aa:bc". */
static void read_set_up(struct reader *reader, const char *value, enum mark mark)
{
    const char *colon = strchr(value, ':');
    const struct claimed_stone from = point(value, mark),
                               to = colon != NULL ? point(colon + 1, mark) : from;
    int *count = &reader->set_up_count[mark];
    for (int64_t row = from.row; row <= to.row && *count < CELLS_MAX; row++)
        for (int64_t col = from.col; col <= to.col && *count < CELLS_MAX; col++)
            reader->set_up[mark][(*count)++] = (struct claimed_stone){row, col, mark};
}

/* Set-up stones become moves in turn. Where one side has none left, the other's comes out of turn,
 * and the game is ended there as for any bad move. */
static void end_node(struct reader *reader)
{
    struct claims *claims = reader->claims;
    const int total = reader->set_up_count[MARK_X] + reader->set_up_count[MARK_O];
    int taken[2] = {0, 0};
    for (int i = 0; i < total; i++) {
        enum mark mark = rules_mark_at(claims->count);
        if (taken[mark] == reader->set_up_count[mark])
            mark = mark_other(mark);
        claims_add_stone(claims, reader->set_up[mark][taken[mark]++]);
    }
    reader->set_up_count[MARK_X] = reader->set_up_count[MARK_O] = 0;
}

static void read_size(struct claims *claims, const char *value)
{
    value += strspn(value, " ");
    if (!number_scan(&value, &claims->cols))
        return;
    value += strspn(value, " :");
    if (!number_scan(&value, &claims->rows))
        claims->rows = claims->cols;
}

/* The number that stands just before these words, or 0. */
static int64_t number_before(const char *text, const char *words)
{
    const char *at = strstr(text, words);
    int64_t number = 0;
    while (at != NULL && at > text && at[-1] >= '0' && at[-1] <= '9')
        at--;
    return at != NULL && number_scan(&at, &number) ? number : 0;
}

static void read_rule(struct claims *claims, const char *value)
{
    /* Gomocup's referees write the number that its protocol has for the rule. */
    static const char *const numbers[] = {
        [RULE_FREESTYLE] = "0", [RULE_EXACT] = "1", [RULE_RENJU] = "4", NULL};
    NAMES_ARE_COMPLETE(numbers, RULE_COUNT);
    claims->rule = (enum rule)names_find(numbers, value);
    if (claims->rule == RULE_COUNT)
        claims->rule = claims_rule_named(value);
    claims->k = number_before(value, " in a row");
}

static void read_result(struct claims *claims, const char *value)
{
    const bool has_winner = (value[0] == 'B' || value[0] == 'W') && value[1] == '+';
    const bool is_draw = value[0] == '0' || value[0] == 'D';
    claims->is_over = has_winner || is_draw || value[0] == 'V';
    claims->winner = !has_winner ? MARK_NONE : value[0] == 'B' ? MARK_X : MARK_O;
    if (!has_winner)
        claims->reason = is_draw ? REASON_AGREED : REASON_ABANDONED;
    else if (value[2] == 'R')
        claims->reason = REASON_RESIGN;
    else if (value[2] == 'T')
        claims->reason = REASON_TIMEOUT;
    else
        claims->reason = value[2] == 'F' ? REASON_ABANDONED : REASON_NONE;
}

static void read_name(char name[NAME_SIZE], const struct buffer *value)
{
    name[0] = '\0';
    if (!utf8_is_valid(buffer_text(value), value->size))
        return;
    utf8_clean(name, NAME_SIZE, buffer_text(value));
    const char *end = name;
    for (int length = 0; length < NAME_LENGTH_MAX && *end != '\0'; length++)
        utf8_next(&end);
    name[end - name] = '\0';
}

static void take_value(struct reader *reader)
{
    struct claims *claims = reader->claims;
    const char *key = reader->key, *value = buffer_text(&reader->value);
    const enum mark mark = strchr(key, 'B') != NULL ? MARK_X : MARK_O;
    if (strcmp(key, "B") == 0 || strcmp(key, "W") == 0) {
        end_node(reader);
        claims_add_stone(claims, point(value, mark));
    } else if (strcmp(key, "AB") == 0 || strcmp(key, "AW") == 0) {
        read_set_up(reader, value, mark);
    } else if (strcmp(key, "AE") == 0) {
        /* No game takes a stone away, so this counts as a stone out of turn. */
        end_node(reader);
        claims_add_stone(claims, point(value, rules_mark_at(claims->count + 1)));
    } else if (strcmp(key, "PB") == 0 || strcmp(key, "PW") == 0) {
        read_name(claims->names[mark], &reader->value);
    } else if (strcmp(key, "SZ") == 0) {
        read_size(claims, value);
    } else if (strcmp(key, "RU") == 0) {
        read_rule(claims, value);
    } else if (strcmp(key, "ON") == 0) {
        claims->swap2 = strcasestr(value, "swap2") != NULL;
        claims->opening = number_before(value, " stones");
    } else if (strcmp(key, "RE") == 0) {
        read_result(claims, value);
    } else if (strcmp(key, "DT") == 0) {
        claims->date = date_read(value);
    }
}

/* Old files spell keys out, as in "Black[hh]", and only the capitals count. */
static const char *read_key(const char *at, char key[KEY_SIZE])
{
    size_t length = 0;
    for (; (*at >= 'A' && *at <= 'Z') || (*at >= 'a' && *at <= 'z'); at++)
        if (*at <= 'Z' && length < KEY_SIZE - 1)
            key[length++] = *at;
    key[length] = '\0';
    return at;
}

/* False if the branches go too deep. Ten bytes can set up a whole board, so a file would be very
 * slow to read if that did not end the reading. */
static bool read_main_line(const char *at, struct reader *reader)
{
    int depth = 0;
    while (at != NULL && *at != '\0' && *at != ')' && depth <= DEPTH_MAX &&
           !claims_are_full(reader->claims)) {
        if (*at == '[') {
            at = read_value(at + 1, &reader->value);
            if (at != NULL)
                take_value(reader);
        } else if (strchr(CAPITALS, *at) != NULL) {
            at = read_key(at, reader->key);
        } else {
            if (*at == ';')
                end_node(reader);
            depth += *at++ == '(';
        }
    }
    end_node(reader);
    reader->claims->is_cut_short = at == NULL || *at == '\0';
    return depth <= DEPTH_MAX;
}

bool sgf_read(const char *text, struct claims *claims, struct problem *problem)
{
    struct reader *reader = memory_zeroed(sizeof *reader);
    reader->claims = claims;
    buffer_reserve(&reader->value, NAME_SIZE);
    const bool is_shallow = read_main_line(text, reader);
    buffer_free(&reader->value);
    free(reader);
    if (!is_shallow)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_TOO_DEEP, NUM(DEPTH_MAX));
    return true;
}
