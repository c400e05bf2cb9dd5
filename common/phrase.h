/* Every sentence said to a person, in each language. The texts are in the folder `phrases`. */
#ifndef COMMON_PHRASE_H
#define COMMON_PHRASE_H

#include <stdbool.h>

#include "common/buffer.h"
#include "common/names.h"

enum phrase {
#define PHRASE(name, english, chinese) P_##name,
#include "common/phrases/all.def"
#undef PHRASE
    PHRASE_COUNT
};

const char *phrase_text(enum lang lang, enum phrase phrase);

/* SAY(out, lang, phrase, texts...) appends the phrase with {1}, {2}... replaced by the texts.
 * SAY_LINE also ends the line. */
#define SAY(...) phrase_append(false, __VA_ARGS__, (const char *)NULL)
#define SAY_LINE(...) phrase_append(true, __VA_ARGS__, (const char *)NULL)
void phrase_append(bool end_line, struct buffer *out, enum lang lang, enum phrase phrase, ...);

/* The language that LC_ALL, LC_MESSAGES or LANG asks for. */
enum lang phrase_locale_lang(void);

/* Why something was refused, in no language yet. The texts are safe to show. */
struct problem {
    enum error code;
    enum phrase phrase;
    char texts[3][256];
};

/* REFUSE(problem, code, phrase, texts...) fills the problem and is false, to be returned.
 * FAIL is the same where no error code goes on the wire. */
#define REFUSE(...) (problem_set(__VA_ARGS__, (const char *)NULL), false)
#define FAIL(problem, ...) REFUSE(problem, ERROR_NONE, __VA_ARGS__)
void problem_set(struct problem *problem, enum error code, enum phrase phrase, ...);
void problem_say(struct buffer *out, enum lang lang, const struct problem *problem);

#endif
