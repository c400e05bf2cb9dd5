#include "common/lang/phrase.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/settings.h"

enum { TEXTS_MAX = 6 };

static const char *const phrases[PHRASE_COUNT][LANG_COUNT] = {
#define PHRASE(name, english, chinese) {(english), (chinese)},
#include "common/lang/phrases/all.def"
#undef PHRASE
};

const char *phrase_text(enum lang lang, enum phrase phrase)
{
    return phrases[phrase][lang];
}

void phrase_append(bool end_line, struct buffer *out, enum lang lang, enum phrase phrase, ...)
{
    const char *texts[TEXTS_MAX];
    int count = 0;
    va_list list;
    va_start(list, phrase);
    while (count < TEXTS_MAX && (texts[count] = va_arg(list, const char *)) != NULL)
        count++;
    va_end(list);

    for (const char *at = phrases[phrase][lang]; *at != '\0'; at++) {
        if (at[0] == '{' && at[1] >= '1' && at[1] < '1' + count && at[2] == '}') {
            buffer_add_text(out, texts[at[1] - '1']);
            at += 2;
        } else {
            buffer_add_bytes(out, at, 1);
        }
    }
    if (end_line)
        buffer_add_text(out, "\n");
}

const char *strength_name(enum lang lang, int strength, char space[STRENGTH_NAME_SIZE])
{
    static const enum phrase names[LEVEL_NONE] = {[LEVEL_RANDOM] = P_LEVEL_RANDOM,
                                                  [LEVEL_EASY] = P_LEVEL_EASY,
                                                  [LEVEL_MEDIUM] = P_LEVEL_MEDIUM,
                                                  [LEVEL_HARD] = P_LEVEL_HARD};
    if (strength <= STRENGTH_MEDIUM || strength == STRENGTH_MAX)
        return phrase_text(lang, names[strength_level(strength)]);
    struct buffer name = {0};
    SAY(&name, lang, P_LEVEL_NUMBER, NUM(strength));
    (void)snprintf(space, STRENGTH_NAME_SIZE, "%s", buffer_text(&name));
    buffer_free(&name);
    return space;
}

const char *strength_description(enum lang lang, int strength)
{
    _Static_assert(P_STRENGTH_10 - P_STRENGTH_0 == STRENGTH_MAX, "these phrases are in a row");
    return phrase_text(lang, (enum phrase)(P_STRENGTH_0 + strength));
}

const char *rule_name(enum lang lang, enum rule rule)
{
    static const enum phrase names[] = {[RULE_FREESTYLE] = P_RULE_FREESTYLE,
                                        [RULE_EXACT] = P_RULE_EXACT,
                                        [RULE_RENJU] = P_RULE_RENJU,
                                        P_UNKNOWN};
    NAMES_ARE_COMPLETE(names, RULE_COUNT);
    return phrase_text(lang, names[rule]);
}

const char *offer_name(enum lang lang, enum offer offer)
{
    static const enum phrase names[] = {[OFFER_DRAW] = P_OFFER_DRAW,
                                        [OFFER_UNDO] = P_OFFER_UNDO,
                                        [OFFER_REMATCH] = P_OFFER_REMATCH,
                                        P_UNKNOWN};
    NAMES_ARE_COMPLETE(names, OFFER_NONE);
    return phrase_text(lang, names[offer]);
}

enum lang phrase_locale_lang(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *value = getenv(variables[i]);
        if (value != NULL && *value != '\0')
            return strncmp(value, "zh", 2) == 0 ? LANG_ZH : LANG_EN;
    }
    return LANG_EN;
}
