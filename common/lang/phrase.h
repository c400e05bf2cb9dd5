/* Every sentence said to a person, in each language. The texts are in the folder `phrases`. */
#ifndef COMMON_LANG_PHRASE_H
#define COMMON_LANG_PHRASE_H

#include <stdbool.h>

#include "common/base/buffer.h"
#include "common/game/enums.h"

enum phrase {
#define PHRASE(name, english, chinese) P_##name,
#include "common/lang/phrases/all.def"
#undef PHRASE
    PHRASE_COUNT
};

const char *phrase_text(enum lang lang, enum phrase phrase);

/* SAY(out, lang, phrase, texts...) appends the phrase with {1}, {2}... replaced by the texts.
 * SAY_LINE also ends the line. */
#define SAY(...) phrase_append(false, __VA_ARGS__, (const char *)NULL)
#define SAY_LINE(...) phrase_append(true, __VA_ARGS__, (const char *)NULL)
void phrase_append(bool end_line, struct buffer *out, enum lang lang, enum phrase phrase, ...);

/* What a person calls these. A value that this version does not know is called unknown. */
const char *rule_name(enum lang lang, enum rule rule);
const char *offer_name(enum lang lang, enum offer offer);

/* "medium" or "level 5", which lives until the end of the enclosing block. */
#define STRENGTH_NAME(lang, strength) strength_name(lang, strength, (char[STRENGTH_NAME_SIZE]){0})
enum { STRENGTH_NAME_SIZE = 16 };
const char *strength_name(enum lang lang, int strength, char space[STRENGTH_NAME_SIZE]);
/* How it plays, in a few words. STRENGTH_NONE is `random`. */
const char *strength_description(enum lang lang, int strength);

/* The language that LC_ALL, LC_MESSAGES or LANG asks for. */
enum lang phrase_locale_lang(void);

#endif
