#include "common/protocol/json_write.h"

#include <string.h>

#include "common/base/fatal.h"
#include "common/base/number.h"

enum { USUAL_BYTES = 256 };

static cJSON *checked(cJSON *node)
{
    if (node == NULL)
        fatal("out of memory for JSON");
    return node;
}

cJSON *json_begin(void)
{
    return checked(cJSON_CreateObject());
}

static cJSON *add(cJSON *parent, const char *key, cJSON *node)
{
    if (key != NULL)
        cJSON_AddItemToObjectCS(parent, key, checked(node));
    else
        cJSON_AddItemToArray(parent, checked(node));
    return node;
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateObject());
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return add(parent, key, cJSON_CreateArray());
}

void json_add_string(cJSON *parent, const char *key, const char *text)
{
    add(parent, key, text != NULL ? cJSON_CreateStringReference(text) : cJSON_CreateNull());
}

void json_add_raw(cJSON *parent, const char *key, const char *json)
{
    add(parent, key, cJSON_CreateRaw(json));
}

void json_add_integer(cJSON *parent, const char *key, int64_t value)
{
    json_add_raw(parent, key, NUM(value));
}

void json_add_fraction(cJSON *parent, const char *key, double value)
{
    add(parent, key, cJSON_CreateNumber(value));
}

void json_add_bool(cJSON *parent, const char *key, bool value)
{
    add(parent, key, cJSON_CreateBool(value));
}

void json_add_copy(cJSON *parent, const char *key, const char *text)
{
    add(parent, key, cJSON_CreateString(text));
}

void json_print(cJSON *root, struct buffer *out)
{
    /* cJSON prints straight into the buffer, and says so if it has too little room. */
    char *text = buffer_reserve(out, USUAL_BYTES);
    while (!cJSON_PrintPreallocated(root, text, (int)(out->capacity - out->size), false))
        text = buffer_reserve(out, (size_t)out->capacity * 4);
    buffer_set_size(out, out->size + strlen(text));
    cJSON_Delete(root);
}

void json_print_string(const char *text, struct buffer *out)
{
    /* Most texts have nothing to escape, and those are simply copied. */
    size_t plain = 0;
    while ((unsigned char)text[plain] >= ' ' && text[plain] != '"' && text[plain] != '\\')
        plain++;
    if (text[plain] != '\0') {
        json_print(checked(cJSON_CreateStringReference(text)), out);
        return;
    }
    buffer_add_text(out, "\"");
    buffer_add_bytes(out, text, plain);
    buffer_add_text(out, "\"");
}
