/* A refusal or a failure, kept as a phrase and its texts until the language is known. */
#ifndef COMMON_LANG_PROBLEM_H
#define COMMON_LANG_PROBLEM_H

#include "common/lang/phrase.h"

enum { QUOTED_SIZE = 256 };

/* Why something was refused, in no language yet. The texts are safe to show. */
struct problem {
    enum error code;
    enum phrase phrase;
    char texts[3][QUOTED_SIZE];
};

/* REFUSE(problem, code, phrase, texts...) fills the problem and is false, to be returned.
 * FAIL is the same where no error code goes on the wire. */
#define REFUSE(...) (problem_set(__VA_ARGS__, (const char *)NULL), false)
#define FAIL(problem, ...) REFUSE(problem, ERROR_NONE, __VA_ARGS__)
void problem_set(struct problem *problem, enum error code, enum phrase phrase, ...);
void problem_say(struct buffer *out, enum lang lang, const struct problem *problem);
void problem_say_line(struct buffer *out, enum lang lang, const struct problem *problem);

#endif
