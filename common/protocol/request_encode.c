#include "common/protocol/request_json.h"

static void add_clock(cJSON *clock, const struct request *request)
{
    json_add_integer(clock, "initial_ms", request->initial_ms);
    json_add_integer(clock, "increment_ms", request->increment_ms);
    if (request->per_move)
        json_add_bool(clock, "per_move", true);
}

static void add_moves(cJSON *moves, const struct request *request)
{
    for (int i = 0; i < request->move_count; i++) {
        cJSON *pair = json_add_array(moves, NULL);
        json_add_integer(pair, NULL, request->moves[i].row);
        json_add_integer(pair, NULL, request->moves[i].col);
    }
}

static void add_strengths(cJSON *strengths, const struct request *request)
{
    for (int strength = 0; strength <= STRENGTH_MAX; strength++)
        if ((request->computers >> strength & 1) != 0)
            json_add_integer(strengths, NULL, strength);
}

static void add_field(cJSON *root, const struct request *request, enum field field)
{
    const struct field_form *form = &field_forms[field];
    switch (form->kind) {
    case KIND_INTEGER:
        json_add_integer(root, form->key, request_number(request, field));
        break;
    case KIND_BOOL:
        json_add_bool(root, form->key, request_number(request, field) != 0);
        break;
    case KIND_CHOICE:
        json_add_string(root, form->key, form->choices[request_number(request, field)]);
        break;
    case KIND_TEXT:
        json_add_string(root, form->key, (const char *)request + form->offset);
        break;
    case KIND_CLOCK:
        add_clock(json_add_object(root, form->key), request);
        break;
    case KIND_STRENGTHS:
        add_strengths(json_add_array(root, form->key), request);
        break;
    case KIND_MOVES:
        add_moves(json_add_array(root, form->key), request);
        break;
    }
}

void request_encode(const struct request *request, struct buffer *out)
{
    cJSON *root = json_begin();
    json_add_string(root, "type", request_forms[request->type].name);
    if (request->id.kind == ID_NUMBER)
        json_add_integer(root, "id", request->id.number);
    if (request->id.kind == ID_STRING)
        json_add_string(root, "id", request->id.text);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (request_has(request, field))
            add_field(root, request, field);
    json_print(root, out);
    buffer_add_text(out, "\n");
}
