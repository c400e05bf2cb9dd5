#include "common/files/claims.h"

#include <string.h>

#include "common/base/memory.h"

enum rule claims_rule_named(const char *text)
{
    static const struct {
        const char *part;
        enum rule rule;
    } names[] = {{"renju", RULE_RENJU},    {"rif", RULE_RENJU},      {"exact", RULE_EXACT},
                 {"standard", RULE_EXACT}, {"free", RULE_FREESTYLE}, {"fastgame", RULE_FREESTYLE}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcasestr(text, names[i].part) != NULL)
            return names[i].rule;
    return RULE_COUNT;
}
