/* Why a game was lost on time, as JSON. A state, a record and a table can each have one. */
#include "common/protocol/message_json.h"

void cause_encode(cJSON *object, struct cause cause, const char *name, const struct rules *rules,
                  enum lang lang)
{
    if (!cause_is_known(cause))
        return;
    cJSON *fields = json_add_object(object, "cause");
    json_add_string(fields, "kind", cause_names[cause.kind]);
    if (cause.kind == CAUSE_REFUSED)
        json_add_string(fields, "code", error_names[cause.code]);
    if (cause_has_cell(cause)) {
        json_add_integer(fields, "row", cause.row);
        json_add_integer(fields, "col", cause.col);
    }
    struct buffer sentence = {0};
    cause_say(&sentence, lang, cause, name, rules);
    json_add_copy(fields, "message", sentence.data);
    buffer_free(&sentence);
}
