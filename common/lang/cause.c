#include "common/lang/cause.h"

#include "common/base/memory.h"
#include "common/base/number.h"

static enum phrase refusal_phrase(struct cause cause, const struct rules *rules)
{
    static const struct {
        enum error code;
        enum phrase phrase;
    } phrases[] = {
        {ERROR_BAD_JSON, P_CAUSE_BAD_JSON},       {ERROR_UNKNOWN_TYPE, P_CAUSE_UNKNOWN_TYPE},
        {ERROR_BAD_REQUEST, P_CAUSE_BAD_REQUEST}, {ERROR_STALE, P_CAUSE_STALE},
        {ERROR_OCCUPIED, P_CAUSE_OCCUPIED},       {ERROR_FORBIDDEN, P_CAUSE_FORBIDDEN}};
    if (cause.code == ERROR_OUT_OF_RANGE)
        return cause.row < 1 || cause.row > rules->rows ? P_CAUSE_ROW : P_CAUSE_COLUMN;
    for (size_t i = 0; i < COUNT_OF(phrases); i++)
        if (phrases[i].code == cause.code)
            return phrases[i].phrase;
    return P_CAUSE_REFUSED;
}

void cause_say(struct buffer *out, enum lang lang, struct cause cause, const char *name,
               const struct rules *rules)
{
    SAY(out, lang, cause.is_pending ? P_IS_STUCK : P_RAN_OUT_OF_TIME, name);
    if (cause.kind == CAUSE_REFUSED)
        SAY(out, lang, refusal_phrase(cause, rules), NUM(cause.row), NUM(cause.col),
            cause.code != ERROR_NONE ? error_names[cause.code] : phrase_text(lang, P_UNKNOWN));
    if (cause.kind == CAUSE_UNFINISHED_LINE)
        SAY(out, lang, P_CAUSE_UNFINISHED_LINE);
    if (cause.kind == CAUSE_AWAY)
        SAY(out, lang, P_CAUSE_AWAY);
}
