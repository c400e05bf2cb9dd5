#include "common/files/claims.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/utf8.h"

/* "RIF" must not be found in "verified", nor "standard" in "nonstandard". */
static bool has_word_that_begins(const char *text, const char *start)
{
    for (const char *at = strcasestr(text, start); at != NULL; at = strcasestr(at + 1, start))
        if (at == text || (unsigned char)at[-1] >= 0x80 || !isalpha((unsigned char)at[-1]))
            return true;
    return false;
}

static enum rule rule_named(const char *text)
{
    /* Gomocup's referees write the number that its protocol has for the rule. */
    static const enum rule numbered[] = {RULE_FREESTYLE, RULE_EXACT, RULE_COUNT,
                                         RULE_COUNT,     RULE_RENJU, RULE_RENJU};
    /* The first that fits is taken, because 无禁手 contains 禁手 and "free renju" is renju. A
     * tournament's opening rule, such as Soosyrv, is only ever played with renju. */
    static const struct {
        enum rule rule;
        const char *names[20];
    } named[] = {
        {RULE_FREESTYLE, {"无禁", "無禁"}},
        {RULE_RENJU,
         {"renju", "rif", "soosyrv", "soosõrv", "taraguchi", "tarannikov", "yamaguchi", "sakata",
          "jonsson", "有禁", "禁手", "连珠", "連珠", "索索夫", "塔拉", "山口"}},
        {RULE_EXACT, {"exact", "standard", "长连不算"}},
        {RULE_FREESTYLE, {"free", "fastgame"}},
    };
    int64_t number = 0;
    if (number_parse(text, &number))
        return number >= 0 && number < (int64_t)COUNT_OF(numbered) ? numbered[number] : RULE_COUNT;
    for (size_t i = 0; i < COUNT_OF(named); i++)
        for (const char *const *name = named[i].names; *name != NULL; name++)
            if (has_word_that_begins(text, *name))
                return named[i].rule;
    return RULE_COUNT;
}

void claims_read_rule(struct claims *claims, const char *text)
{
    utf8_clean(claims->rule_text, sizeof claims->rule_text, text);
    claims->rule = rule_named(claims->rule_text);
}

static bool claim_result(struct claims *claims, enum mark winner, enum reason reason)
{
    claims->ending = CLAIMED_RESULT;
    claims->winner = winner;
    claims->reason = reason;
    return true;
}

/* What follows SGF's "B+" is a word or its first letter, or else a score. */
static enum reason reason_for_win(const char *text)
{
    const int letter = toupper((unsigned char)text[strspn(text, " ")]);
    return letter == 'R'   ? REASON_RESIGN
           : letter == 'T' ? REASON_TIMEOUT
           : letter == 'F' ? REASON_ABANDONED
                           : REASON_NONE;
}

bool claims_read_result(struct claims *claims, const char *text)
{
    static const struct {
        enum mark winner;
        enum reason reason;
        const char *spellings[10];
    } results[] = {
        {MARK_X, REASON_NONE, {"1-0", "1:0", "黑胜"}},
        {MARK_O, REASON_NONE, {"0-1", "0:1", "白胜"}},
        {MARK_NONE, REASON_AGREED, {"0", "draw", "jigo", "1/2-1/2", "0.5-0.5", "½-½", "和棋"}},
        {MARK_NONE, REASON_ABANDONED, {"void"}},
    };
    if (strncasecmp(text, "B+", 2) == 0 || strncasecmp(text, "W+", 2) == 0)
        return claim_result(claims, strchr("Bb", *text) != NULL ? MARK_X : MARK_O,
                            reason_for_win(text + 2));
    for (size_t i = 0; i < COUNT_OF(results); i++)
        if (results[i].spellings[names_find(results[i].spellings, text)] != NULL)
            return claim_result(claims, results[i].winner, results[i].reason);
    return false;
}
