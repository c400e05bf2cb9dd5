#include "common/protocol/request_json.h"

#include <string.h>
#include <strings.h>

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/protocol/json_read.h"

#define BAD_REQUEST(problem, ...) REFUSE(problem, ERROR_BAD_REQUEST, __VA_ARGS__)

static bool read_integer(const cJSON *item, int64_t *value, struct problem *problem)
{
    if (!json_integer(item, value))
        return BAD_REQUEST(problem, P_FIELD_INTEGER, item->string);
    return true;
}

static bool read_choice(const cJSON *item, const char *const *names, int64_t *choice,
                        struct problem *problem)
{
    *choice = names_find(names, cJSON_GetStringValue(item));
    if (names[*choice] != NULL)
        return true;
    struct buffer all = {0};
    for (const char *const *name = names; *name != NULL; name++) {
        buffer_add_text(&all, name == names ? "" : ", ");
        buffer_add_text(&all, *name);
    }
    (void)BAD_REQUEST(problem, P_FIELD_CHOICE, item->string, buffer_text(&all));
    buffer_free(&all);
    return false;
}

static bool read_clock(const cJSON *clock, struct request *request, struct problem *problem)
{
    if (!cJSON_IsObject(clock))
        return BAD_REQUEST(problem, P_FIELD_CLOCK);
    enum { INITIAL, INCREMENT, PER_MOVE, KEY_COUNT };
    static const char *const keys[KEY_COUNT] = {"initial_ms", "increment_ms", "per_move"};
    bool seen[KEY_COUNT] = {false};
    const cJSON *item;
    cJSON_ArrayForEach (item, clock) {
        int key = 0;
        while (key < KEY_COUNT && strcmp(item->string, keys[key]) != 0)
            key++;
        if (key == KEY_COUNT)
            return BAD_REQUEST(problem, P_FIELD_UNKNOWN, item->string, "clock",
                               "initial_ms, increment_ms, per_move");
        if (seen[key])
            return BAD_REQUEST(problem, P_FIELD_REPEATED, item->string);
        seen[key] = true;
        if (key == PER_MOVE && !cJSON_IsBool(item))
            return BAD_REQUEST(problem, P_FIELD_BOOL, item->string);
        if (key == PER_MOVE)
            request->per_move = cJSON_IsTrue(item);
        else if (!read_integer(item, key == INITIAL ? &request->initial_ms : &request->increment_ms,
                               problem))
            return false;
    }
    if (!seen[INITIAL])
        return BAD_REQUEST(problem, P_FIELD_MISSING, "clock.initial_ms");
    return true;
}

static bool read_moves(const cJSON *moves, struct request *request, struct problem *problem)
{
    if (!cJSON_IsArray(moves) || cJSON_GetArraySize(moves) > CELLS_MAX)
        return BAD_REQUEST(problem, P_FIELD_MOVES);
    const cJSON *pair;
    cJSON_ArrayForEach (pair, moves) {
        int64_t row, col;
        if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2 ||
            !json_integer(pair->child, &row) || !json_integer(pair->child->next, &col))
            return BAD_REQUEST(problem, P_FIELD_MOVES);
        request->moves[request->move_count++] = (struct place){
            (uint8_t)number_clamp(row, 0, UINT8_MAX), (uint8_t)number_clamp(col, 0, UINT8_MAX)};
    }
    return true;
}

static bool read_strengths(const cJSON *strengths, struct request *request, struct problem *problem)
{
    if (!cJSON_IsArray(strengths) || cJSON_GetArraySize(strengths) > COMPUTERS_MAX)
        return BAD_REQUEST(problem, P_BAD_COMPUTERS);
    const cJSON *item;
    cJSON_ArrayForEach (item, strengths) {
        int64_t strength;
        if (!json_integer(item, &strength) || strength < 0 || strength > STRENGTH_MAX ||
            (request->computers >> strength & 1) != 0)
            return BAD_REQUEST(problem, P_BAD_COMPUTERS);
        request->computers |= (uint16_t)(1 << strength);
    }
    return true;
}

static bool read_field(const cJSON *item, enum field field, struct request *request,
                       struct problem *problem)
{
    int64_t number = 0;
    switch (field_forms[field].kind) {
    case KIND_INTEGER:
        if (!read_integer(item, &number, problem))
            return false;
        break;
    case KIND_BOOL:
        if (!cJSON_IsBool(item))
            return BAD_REQUEST(problem, P_FIELD_BOOL, item->string);
        number = cJSON_IsTrue(item);
        break;
    case KIND_CHOICE:
        if (!read_choice(item, field_forms[field].choices, &number, problem))
            return false;
        break;
    case KIND_TEXT:
        if (!cJSON_IsString(item))
            return BAD_REQUEST(problem, P_FIELD_STRING, item->string);
        return request_set_text(request, field, item->valuestring, problem);
    case KIND_CLOCK:
        return read_clock(item, request, problem);
    case KIND_MOVES:
        return read_moves(item, request, problem);
    case KIND_STRENGTHS:
        return read_strengths(item, request, problem);
    }
    request_set_number(request, field, number);
    return true;
}

/* The field of that name which the form has; else FIELD_COUNT, and the problem lists them all. */
static enum field find_field(const struct request_form *form, const char *key,
                             struct problem *problem)
{
    const field_set fields = form->required | form->optional;
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if ((fields & FIELD_BIT(field)) != 0 && strcmp(key, field_forms[field].key) == 0)
            return field;

    struct buffer all = {0};
    buffer_add_text(&all, "type, id");
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if ((fields & FIELD_BIT(field)) != 0) {
            buffer_add_text(&all, ", ");
            buffer_add_text(&all, field_forms[field].key);
        }
    }
    (void)BAD_REQUEST(problem, P_FIELD_UNKNOWN, key, form->name, buffer_text(&all));
    buffer_free(&all);
    return FIELD_COUNT;
}

static bool read_id(const cJSON *item, struct request_id *id)
{
    int64_t number;
    if (item == NULL || cJSON_IsNull(item))
        return true;
    if (json_integer(item, &number) && number >= -INT32_MAX && number <= INT32_MAX) {
        id->kind = ID_NUMBER;
        id->number = (int32_t)number;
        return true;
    }
    if (!cJSON_IsString(item))
        return false;
    const size_t size = strlen(item->valuestring);
    if (size > ID_BYTES_MAX || !utf8_is_valid(item->valuestring, size))
        return false;
    id->kind = ID_STRING;
    memcpy(id->text, item->valuestring, size + 1);
    return true;
}

static bool read_type(const cJSON *item, struct request *request, struct problem *problem)
{
    if (item == NULL)
        return BAD_REQUEST(problem, P_FIELD_MISSING, "type");
    if (!cJSON_IsString(item))
        return BAD_REQUEST(problem, P_FIELD_STRING, "type");
    for (request->type = 0; request->type < REQUEST_COUNT; request->type++)
        if (strcasecmp(item->valuestring, request_forms[request->type].name) == 0)
            return true;
    return REFUSE(problem, ERROR_UNKNOWN_TYPE, P_UNKNOWN_TYPE, item->valuestring);
}

static bool read_request(const cJSON *object, struct request *request, struct problem *problem)
{
    const cJSON *type = cJSON_GetObjectItemCaseSensitive(object, "type");
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(object, "id");
    const bool good_id = read_id(id, &request->id);
    if (!read_type(type, request, problem))
        return false;
    if (!good_id)
        return BAD_REQUEST(problem, P_FIELD_ID);

    const cJSON *item;
    cJSON_ArrayForEach (item, object) {
        if (item == type || item == id)
            continue;
        if (strcmp(item->string, "type") == 0 || strcmp(item->string, "id") == 0)
            return BAD_REQUEST(problem, P_FIELD_REPEATED, item->string);
        const enum field field = find_field(&request_forms[request->type], item->string, problem);
        if (field == FIELD_COUNT)
            return false;
        if (request_has(request, field))
            return BAD_REQUEST(problem, P_FIELD_REPEATED, item->string);
        if (!read_field(item, field, request, problem))
            return false;
        request_give(request, field);
    }
    return request_check(request, problem);
}

bool request_decode(char *line, size_t size, struct request *request, struct problem *problem)
{
    request_init(request, REQUEST_NONE);
    cJSON *object = json_read(line, size, problem);
    const bool good = object != NULL && read_request(object, request, problem);
    cJSON_Delete(object);
    return good;
}
