#include "common/files/sgf_text.h"

#include <iconv.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"

enum { UTF8_BYTES_MAX = 4 };

static bool is_high(char byte)
{
    return (unsigned char)byte >= 0x80;
}

static bool looks_like_sgf(const char *at)
{
    at += strspn(at, SGF_SPACES);
    return strchr(";()", *at) != NULL || at[strspn(at, SGF_CAPITALS)] == '[';
}

/* In older charsets a character's second byte may be a backslash or a bracket, which then means
 * nothing. Files often declare the wrong charset, and that must never cost a move, so this goes by
 * what follows the byte. */
const char *sgf_text_end(const char *at)
{
    bool is_utf8 = true;
    while (*at != '\0') {
        const bool may_end_character = !is_utf8 && is_high(at[-1]);
        if (*at == ']' && !(may_end_character && (is_high(at[1]) || at[1] == ']')))
            return at;
        if (*at == '\\' && at[1] != '\0' &&
            !(may_end_character && at[1] == ']' && looks_like_sgf(at + 2)))
            at++;
        is_utf8 = utf8_next(&at) != UTF8_INVALID && is_utf8;
    }
    return NULL;
}

/* The size of the line break at `at`, in any system's form, or 0. */
static size_t break_size(const char *at)
{
    if (*at != '\r' && *at != '\n')
        return 0;
    return (at[1] == '\r' || at[1] == '\n') && at[1] != at[0] ? 2 : 1;
}

void sgf_text_unescape(struct buffer *out, const char *at, const char *end)
{
    buffer_reserve(out, (size_t)(end - at));
    buffer_set_size(out, 0);
    while (at < end) {
        const bool is_escaped = *at == '\\' && at + 1 < end;
        at += is_escaped;
        const size_t line_break = break_size(at);
        if (strchr(SGF_SPACES, *at) == NULL)
            buffer_add_bytes(out, at, 1);
        else if (!is_escaped || line_break == 0)
            buffer_add_text(out, " ");
        at += line_break > 0 ? line_break : 1;
    }
}

/* Programs declare these standards, but write the larger charsets that grew out of them. */
static const char *as_written(const char *charset)
{
    static const char *const larger[][2] = {{"GB2312", "GB18030"},  {"GBK", "GB18030"},
                                            {"EUC-CN", "GB18030"},  {"EUC-KR", "CP949"},
                                            {"Shift_JIS", "CP932"}, {"ISO-8859-1", "CP1252"}};
    for (size_t i = 0; i < COUNT_OF(larger); i++)
        if (strcasecmp(charset, larger[i][0]) == 0)
            return larger[i][1];
    /* After a slash, iconv would take the rest of the name for options. */
    return strchr(charset, '/') == NULL ? charset : "?";
}

static bool convert(struct buffer *out, const struct buffer *value, const char *charset)
{
    iconv_t converter = iconv_open("UTF-8", as_written(charset));
    if ((intptr_t)converter == -1)
        return false;
    size_t left = value->size, room = UTF8_BYTES_MAX * left;
    char *from = value->data, *to = buffer_reserve(out, room);
    /* The second call brings out a last letter that was held back in case an accent followed. */
    const bool is_whole = iconv(converter, &from, &left, &to, &room) == 0 &&
                          iconv(converter, NULL, NULL, &to, &room) == 0;
    iconv_close(converter);
    buffer_set_size(out, (size_t)(to - out->data));
    return is_whole && strlen(out->data) == out->size && utf8_is_valid(out->data, out->size);
}

bool sgf_text_decode(struct buffer *out, const struct buffer *value, const char *charset)
{
    const char *text = buffer_text(value), *at = text;
    struct buffer converted = {0};
    while (*at != '\0' && !is_high(*at))
        at++;
    /* ASCII needs no charset: the file's own brackets have been read as that. */
    const bool is_text = *at == '\0' || convert(&converted, value, charset);
    if (*at != '\0')
        text = is_text ? converted.data : "";
    sgf_text_unescape(out, text, text + strlen(text));
    buffer_free(&converted);
    return is_text;
}
