/* UTF-8, and which characters may be shown on someone else's terminal. */
#ifndef COMMON_BASE_UTF8_H
#define COMMON_BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { UTF8_INVALID = -1 };

/* Decodes one character of a NUL-terminated text and advances past it, or past one bad byte. */
int32_t utf8_next(const char **text);
/* text[size] must be NUL. */
bool utf8_is_valid(const char *text, size_t size);
/* False for bad bytes, controls, line breaks and changes of direction. */
bool utf8_is_safe(int32_t character);
/* Whether the text is all safe, shows something, and has at most `most` characters. */
bool utf8_is_showable(const char *text, int most);
/* Copies as many whole characters as fit, with '?' for each that is not safe. */
void utf8_clean(char *out, size_t size, const char *text);
/* The offset at which the character before `offset` begins. */
size_t utf8_previous(const char *text, size_t offset);
/* Terminal columns. They are exact once the program has chosen a UTF-8 LC_CTYPE. */
int utf8_character_width(int32_t character);
int utf8_width(const char *text);

#endif
