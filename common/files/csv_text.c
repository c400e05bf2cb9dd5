#include "common/files/csv_text.h"

#include <stdbool.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"

#define DIGITS "0123456789"

/* Excel shows a longer number as 1.23457E+11, and saves it so. */
enum { SHOWN_DIGITS_MAX = 11 };

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

static bool is_formula(const char *text)
{
    return is_one_of(text[strspn(text, " \t\"")], "=+-@");
}

/* Such a number becomes a value too, but one that reads the same. */
static bool is_plain_number(const char *text)
{
    const size_t length = strspn(text, DIGITS);
    return text[length] == '\0' && length <= SHOWN_DIGITS_MAX && (text[0] != '0' || length == 1);
}

/* The bytes of the first thing in the text that may stand between the digits of a number, a date, a
 * time or a price, or 0. */
static size_t value_part(const char *text, bool follows_digit)
{
    static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", "sept"};
    static const char *const signs[] = {"am", "pm", "年", "月", "日", "时",
                                        "分", "秒", "¥",  "￥", "€",  "£"};
    /* The T is that of 2024-01-02T03:04, and a lone a or p is short for am or pm. */
    const bool is_exponent = is_one_of(text[0], "eEtT") && is_one_of(text[1], DIGITS "+-");
    if (follows_digit && is_exponent)
        return 1;
    if (follows_digit && (strcasecmp(text, " a") == 0 || strcasecmp(text, " p") == 0))
        return 2;
    for (size_t i = 0; i < COUNT_OF(months); i++)
        if (strncasecmp(text, months[i], strlen(months[i])) == 0)
            return strlen(months[i]);
    for (size_t i = 0; i < COUNT_OF(months); i++)
        if (strncasecmp(text, months[i], strlen("jan")) == 0)
            return strlen("jan");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strncasecmp(text, signs[i], strlen(signs[i])) == 0)
            return strlen(signs[i]);
    return is_one_of(*text, " .,:/+-%$()") ? 1 : 0;
}

/* The bytes of an ASCII or a full-width digit, or 0. */
static size_t digit_size(const char *text)
{
    const size_t wide = strlen("０");
    if (strncmp(text, "０", wide) >= 0 && strncmp(text, "９", wide) <= 0)
        return wide;
    return is_one_of(*text, DIGITS) ? 1 : 0;
}

/* What is converted depends on the program and its language, so this errs towards yes. */
static bool is_value(const char *text)
{
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return true;
    bool has_digit = false, follows_digit = false;
    while (*text != '\0') {
        const size_t digit = digit_size(text);
        const size_t size = digit > 0 ? digit : value_part(text, follows_digit);
        if (size == 0)
            return false;
        follows_digit = digit > 0;
        has_digit = has_digit || follows_digit;
        text += size;
    }
    return has_digit;
}

void csv_text_write(struct buffer *out, const char *text)
{
    const bool is_changed = is_formula(text) || (is_value(text) && !is_plain_number(text));
    buffer_add_text(out, is_changed ? "\"'" : "\"");
    for (; *text != '\0'; text++) {
        buffer_repeat(out, *text, *text == '"' ? 2 : 1);
        /* A reader that splits at these, and not at commas, begins a new cell inside our quotes. */
        if (is_one_of(*text, ";\t") && is_formula(text + 1))
            buffer_add_text(out, "'");
    }
    buffer_add_text(out, "\"");
}
