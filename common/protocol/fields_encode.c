/* The groups of fields that both a game and a tournament's table have, as JSON. */
#include "common/protocol/message_json.h"

void place_encode(cJSON *object, struct place place)
{
    json_add_integer(object, "row", place.row);
    json_add_integer(object, "col", place.col);
}

void rules_encode(cJSON *object, const struct rules *rules)
{
    json_add_integer(object, "rows", rules->rows);
    json_add_integer(object, "cols", rules->cols);
    json_add_integer(object, "k", rules->k);
    json_add_string(object, "rule", rule_names[rules->rule]);
}

void time_control_encode(cJSON *object, const char *key, const struct settings *settings)
{
    if (settings->initial_ms == 0)
        return;
    cJSON *clock = json_add_object(object, key);
    json_add_integer(clock, "initial_ms", settings->initial_ms);
    json_add_integer(clock, "increment_ms", settings->increment_ms);
    if (settings->per_move)
        json_add_bool(clock, "per_move", true);
}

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
    if (cause.is_pending)
        json_add_bool(fields, "pending", true);
    struct buffer sentence = {0};
    cause_say(&sentence, lang, cause, name, rules);
    json_add_copy(fields, "message", sentence.data);
    buffer_free(&sentence);
}
