/* What the files that decode the server's messages share. A field that is missing or is of the
 * wrong kind is read as empty, so that a client can still talk to a newer server. */
#ifndef COMMON_PROTOCOL_DECODING_H
#define COMMON_PROTOCOL_DECODING_H

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/protocol/json_read.h"
#include "common/protocol/message_json.h"

static inline const cJSON *get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

/* 0 when absent or not a whole number. */
static inline int64_t get_count(const cJSON *object, const char *key, int64_t most)
{
    int64_t value;
    return json_integer(get(object, key), &value) ? number_clamp(value, 0, most) : 0;
}

static inline int32_t get_int32(const cJSON *object, const char *key)
{
    int64_t value;
    return json_integer(get(object, key), &value)
               ? (int32_t)number_clamp(value, INT32_MIN, INT32_MAX)
               : 0;
}

static inline unsigned get_name(const cJSON *object, const char *key, const char *const *names)
{
    return names_find(names, cJSON_GetStringValue(get(object, key)));
}

static inline bool has_word(const cJSON *object, const char *key, const char *word)
{
    return get_name(object, key, (const char *const[]){word, NULL}) == 0;
}

/* False, and empty, when absent or not a string. */
static inline bool get_text(const cJSON *object, const char *key, char *out, size_t size)
{
    const char *text = cJSON_GetStringValue(get(object, key));
    utf8_clean(out, size, text != NULL ? text : "");
    return text != NULL;
}

static inline struct place get_place(const cJSON *object)
{
    return (struct place){(uint8_t)get_count(object, "row", UINT8_MAX),
                          (uint8_t)get_count(object, "col", UINT8_MAX)};
}

/* advice_decode.c */
bool advice_decode_review(const cJSON *root, struct review *review);
struct hint advice_decode_hint(const cJSON *root);

#endif
