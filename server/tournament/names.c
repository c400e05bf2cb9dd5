/* Entrants' names, which are compared as they look and not by their bytes. */
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/fatal.h"
#include "common/base/utf8.h"
#include "server/tournament/tournament.h"

/* `to` may be `from`, since the text never grows. */
static void join_blanks(char *to, const char *from)
{
    const char *const start = to;
    bool owes_space = false;
    while (*from != '\0') {
        const char *character = from;
        if (utf8proc_category(utf8_next(&from)) == UTF8PROC_CATEGORY_ZS) {
            owes_space = to > start;
            continue;
        }
        if (owes_space)
            *to++ = ' ';
        owes_space = false;
        memmove(to, character, (size_t)(from - character));
        to += from - character;
    }
    *to = '\0';
}

void names_tidy(char tidy[NAME_SIZE], const char *name)
{
    join_blanks(tidy, name);
}

/* This also leaves out invisible characters. A name is valid UTF-8. The caller frees the result. */
static char *folded(const char *name)
{
    char *text = (char *)utf8proc_NFKC_Casefold((const utf8proc_uint8_t *)name);
    if (text == NULL)
        fatal("out of memory");
    join_blanks(text, text);
    return text;
}

/* A tournament from an earlier version may have two that look alike, so the exact one comes first.
 */
int names_entrant(const struct saved_tournament *saved, const char *name)
{
    for (int i = 0; i < saved->entrant_count; i++)
        if (strcmp(saved->entrants[i].name, name) == 0)
            return i;
    char *wanted = folded(name);
    int found = NOBODY;
    for (int i = 0; found == NOBODY && i < saved->entrant_count; i++) {
        char *entered = folded(saved->entrants[i].name);
        found = strcmp(entered, wanted) == 0 ? i : NOBODY;
        free(entered);
    }
    free(wanted);
    return found;
}
