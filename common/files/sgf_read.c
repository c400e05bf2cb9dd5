/* SGF is a tree. "(" opens a branch, ";" begins a node, and a node has properties such as B[hh].
 * The main line takes the first branch every time, and so it is simply all that comes before the
 * first ")". No tree is built, and nothing here is recursive. */
#include "common/files/sgf.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/date.h"
#include "common/base/memory.h"
#include "common/base/utf8.h"
#include "common/files/sgf_text.h"

/* Some programs open a branch for every move, so this must be more than a board has cells. */
enum { DEPTH_MAX = 1000, PROPERTY_NAME_SIZE = 4 };

/* The properties that may be in any language. They wait until the end, as `CA` may follow them. */
enum text { TEXT_BLACK = MARK_X, TEXT_WHITE = MARK_O, TEXT_RULE, TEXT_RESULT, TEXT_COUNT };
static const char *const text_keys[] = {"PB", "PW", "RU", "RE", NULL};
NAMES_ARE_COMPLETE(text_keys, TEXT_COUNT);

struct reader {
    struct claims *claims;
    int depth;
    char key[PROPERTY_NAME_SIZE]; /* of the property that is being read */
    struct buffer value;          /* one of its values, without the escapes */
    char charset[NAME_SIZE];
    struct buffer texts[TEXT_COUNT]; /* as they are in the file */
    /* The stones that are set up since the last move. They have no order until all are there. */
    int set_up_count[2];
    struct claimed_stone set_up[2][CELLS_MAX];
};

const char *sgf_find(const char *text)
{
    for (const char *at = strchr(text, '('); at != NULL; at = strchr(at + 1, '(')) {
        const char *next = at + 1 + strspn(at + 1, SGF_SPACES);
        /* Some programs leave out the first node's ";". */
        const size_t key_length = strspn(next, SGF_CAPITALS);
        if (*next == ';' || *next == '(' || (key_length > 0 && next[key_length] == '['))
            return at;
    }
    return NULL;
}

/* "hi" is column 8, row 9. Anything else is off the board. */
static struct claimed_stone point(const char *text, enum mark mark)
{
    text += strspn(text, " ");
    if (strspn(text, "abcdefghijklmnopqrstuvwxyz") != 2)
        return (struct claimed_stone){.mark = mark};
    return (struct claimed_stone){.row = text[1] - 'a' + 1, .col = text[0] - 'a' + 1, .mark = mark};
}

static struct claimed_stone move(const char *text, enum mark mark)
{
    struct claimed_stone stone = point(text, mark);
    stone.may_be_pass = *text == '\0' || strcmp(text, "tt") == 0 || strcmp(text, "pass") == 0;
    return stone;
}

/* The value is one point, or a rectangle such as "aa:bc". */
static void read_set_up(struct reader *reader, const char *value, enum mark mark)
{
    const char *colon = strchr(value, ':');
    const struct claimed_stone from = point(value, mark),
                               to = colon != NULL ? point(colon + 1, mark) : from;
    if (*value == '\0')
        return;
    int *count = &reader->set_up_count[mark];
    const int64_t bottom = number_max(from.row, to.row), right = number_max(from.col, to.col);
    for (int64_t row = number_min(from.row, to.row); row <= bottom && *count < CELLS_MAX; row++)
        for (int64_t col = number_min(from.col, to.col); col <= right && *count < CELLS_MAX; col++)
            reader->set_up[mark][(*count)++] =
                (struct claimed_stone){.row = row, .col = col, .mark = mark, .is_set_up = true};
}

/* Set-up stones become moves in turn. Where one side has none left, the other's comes out of turn,
 * and the game is ended there as for any bad move. */
static void end_set_up(struct reader *reader)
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
    value += strspn(value, " :x");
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

static void read_name(struct claims *claims, enum mark mark, const char *text)
{
    char *name = claims->names[mark];
    utf8_clean(name, NAME_SIZE, text);
    const char *end = name;
    for (int length = 0; length < NAME_LENGTH_MAX && *end != '\0'; length++) {
        utf8_next(&end);
        utf8_next(&text);
    }
    name[end - name] = '\0';
    if (*text != '\0')
        NOTE(claims->notes, P_FILE_NAME_CUT, name);
}

static const char *trimmed(struct buffer *value)
{
    while (value->size > 0 && value->data[value->size - 1] == ' ')
        buffer_set_size(value, value->size - 1);
    return value->data + strspn(value->data, " ");
}

/* A file that was pasted, or saved again, may be in UTF-8 and still declare its old charset. The
 * declared one is believed, but the person is told. */
static bool differs_as_utf8(const struct buffer *value, const char *decoded)
{
    struct buffer other = {0};
    const bool differs =
        sgf_text_decode(&other, value, "UTF-8") && strcmp(other.data, decoded) != 0;
    buffer_free(&other);
    return differs;
}

static void take_text(struct reader *reader, enum text which)
{
    static const enum phrase left_out[TEXT_COUNT] = {P_FILE_BLACK_NOT_TEXT, P_FILE_WHITE_NOT_TEXT,
                                                     P_FILE_RULE_NOT_TEXT, P_FILE_RESULT_NOT_TEXT};
    struct claims *claims = reader->claims;
    const char *charset = reader->charset[0] != '\0' ? reader->charset : "UTF-8";
    if (!sgf_text_decode(&reader->value, &reader->texts[which], charset))
        NOTE(claims->notes, left_out[which], charset);
    else if (differs_as_utf8(&reader->texts[which], reader->value.data))
        NOTE(claims->notes, P_FILE_CHARSET_DOUBTED, reader->value.data, charset);
    if (which == TEXT_BLACK || which == TEXT_WHITE) {
        read_name(claims, (enum mark)which, reader->value.data);
        return;
    }
    const char *text = trimmed(&reader->value);
    if (which == TEXT_RULE) {
        claims_read_rule(claims, text);
        claims->k = number_before(text, " in a row");
    } else if (*text != '\0' && strcmp(text, "?") != 0 && !claims_read_result(claims, text)) {
        char quoted[NAME_SIZE];
        utf8_clean(quoted, sizeof quoted, text);
        NOTE(claims->notes, P_FILE_UNKNOWN_RESULT, quoted);
    }
}

static void take_value(struct reader *reader, const char *start, const char *end)
{
    struct claims *claims = reader->claims;
    const enum text which = names_find(text_keys, reader->key);
    if (which != TEXT_COUNT) {
        buffer_free(&reader->texts[which]);
        buffer_add_bytes(&reader->texts[which], start, (size_t)(end - start));
        return;
    }
    sgf_text_unescape(&reader->value, start, end);
    const char *key = reader->key, *value = trimmed(&reader->value);
    const enum mark mark = strchr(key, 'B') != NULL ? MARK_X : MARK_O;
    if (strcmp(key, "B") == 0 || strcmp(key, "W") == 0) {
        end_set_up(reader);
        claims_add_stone(claims, move(value, mark));
    } else if (strcmp(key, "AB") == 0 || strcmp(key, "AW") == 0) {
        read_set_up(reader, value, mark);
    } else if (strcmp(key, "AE") == 0) {
        /* No game takes a stone away, so this counts as a stone out of turn. */
        end_set_up(reader);
        claims_add_stone(claims, point(value, rules_mark_at(claims->count + 1)));
    } else if (strcmp(key, "CA") == 0) {
        utf8_clean(reader->charset, sizeof reader->charset, value);
    } else if (strcmp(key, "SZ") == 0) {
        read_size(claims, value);
    } else if (strcmp(key, "ON") == 0) {
        claims->swap2 = strcasestr(value, "swap2") != NULL;
        claims->opening = number_before(value, " stones");
    } else if (strcmp(key, "XS") == 0) {
        claims->o_is_star = strcmp(value, "W") == 0;
    } else if (strcmp(key, "DT") == 0) {
        claims->date = date_read(value);
    }
}

static bool is_letter(char byte)
{
    return (byte >= 'A' && byte <= 'Z') || (byte >= 'a' && byte <= 'z');
}

/* Old files spell keys out, as in "Black[hh]", and only the capitals count. A key that was typed
 * with none counts whole. */
static const char *read_key(const char *at, char key[PROPERTY_NAME_SIZE])
{
    const char *end = at;
    bool has_capital = false;
    for (; is_letter(*end); end++)
        has_capital |= *end <= 'Z';
    size_t length = 0;
    for (; at < end && length < PROPERTY_NAME_SIZE - 1; at++)
        if (*at <= 'Z' || !has_capital)
            key[length++] = (char)toupper((unsigned char)*at);
    key[length] = '\0';
    return end;
}

/* Returns where it stopped, or NULL inside a value. Ten bytes can set up a whole board, so a file
 * would be very slow to read if that did not end the reading. */
static const char *read_main_line(const char *at, struct reader *reader)
{
    while (*at != '\0' && *at != ')' && reader->depth <= DEPTH_MAX &&
           !claims_are_full(reader->claims)) {
        if (*at == '[') {
            const char *end = sgf_text_end(at + 1);
            if (end == NULL)
                return NULL;
            take_value(reader, at + 1, end);
            at = end + 1;
        } else if (is_letter(*at)) {
            at = read_key(at, reader->key);
        } else {
            if (reader->set_up_count[MARK_X] + reader->set_up_count[MARK_O] >= CELLS_MAX)
                end_set_up(reader);
            reader->depth += *at++ == '(';
        }
    }
    return at;
}

/* Looks at what follows the main line, only to say what is left out. */
static void look_at_rest(const char *at, int depth, struct claims *claims)
{
    bool has_branches = false;
    while (at != NULL && *at != '\0' && depth > 0) {
        has_branches |= *at == '(';
        depth += (*at == '(') - (*at == ')');
        at = *at == '[' ? sgf_text_end(at + 1) : at + 1;
    }
    if (has_branches)
        NOTE(claims->notes, P_FILE_BRANCHES);
    if (at == NULL)
        return;
    claims->has_more_games = sgf_find(at) != NULL;
    /* Moves outside any game mean that a stray bracket has closed this one too early. */
    claims->is_cut_short =
        !claims->has_more_games && (strstr(at, ";B[") != NULL || strstr(at, ";W[") != NULL);
}

bool sgf_read(const char *text, struct claims *claims, struct problem *problem)
{
    struct reader *reader = memory_zeroed(sizeof *reader);
    reader->claims = claims;
    const char *rest = read_main_line(text, reader);
    const int depth = reader->depth;
    end_set_up(reader);
    for (enum text which = 0; which < TEXT_COUNT; which++) {
        take_text(reader, which);
        buffer_free(&reader->texts[which]);
    }
    buffer_free(&reader->value);
    free(reader);
    if (depth > DEPTH_MAX)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FILE_TOO_DEEP, NUM(DEPTH_MAX));
    if (rest != NULL && *rest == ')')
        look_at_rest(rest, depth, claims);
    else
        claims->is_cut_short = true;
    return true;
}
