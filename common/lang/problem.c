#include "common/lang/problem.h"

#include <stdarg.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"

void problem_set(struct problem *problem, enum error code, enum phrase phrase, ...)
{
    problem->code = code;
    problem->phrase = phrase;
    const char *text = "";
    va_list list;
    va_start(list, phrase);
    for (size_t i = 0; i < COUNT_OF(problem->texts); i++) {
        if (text != NULL)
            text = va_arg(list, const char *);
        utf8_clean(problem->texts[i], sizeof problem->texts[i], text != NULL ? text : "");
    }
    va_end(list);
}

void problem_say(struct buffer *out, enum lang lang, const struct problem *problem)
{
    SAY(out, lang, problem->phrase, problem->texts[0], problem->texts[1], problem->texts[2]);
}

void problem_say_line(struct buffer *out, enum lang lang, const struct problem *problem)
{
    problem_say(out, lang, problem);
    buffer_add_text(out, "\n");
}
