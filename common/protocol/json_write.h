/* Building JSON with cJSON. These add three things to its own calls: running out of memory is
 * fatal, keys and strings are not copied, and whole numbers are not printed as doubles. */
#ifndef COMMON_PROTOCOL_JSON_WRITE_H
#define COMMON_PROTOCOL_JSON_WRITE_H

#include <cjson/cJSON.h>
#include <stdbool.h>

#include "common/base/buffer.h"

/* An empty object, for json_print to delete. */
cJSON *json_begin(void);

/* Each adds to `parent`; the key is NULL in an array. Keys and strings are borrowed until the tree
 * is printed. A NULL string is written as null. */
cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
void json_add_string(cJSON *parent, const char *key, const char *text);
void json_add_integer(cJSON *parent, const char *key, int64_t value);
void json_add_fraction(cJSON *parent, const char *key, double value);
void json_add_bool(cJSON *parent, const char *key, bool value);
/* For a string that will not last until the tree is printed. */
void json_add_copy(cJSON *parent, const char *key, const char *text);

/* For text that is JSON already. It is copied. */
void json_add_raw(cJSON *parent, const char *key, const char *json);

/* Appends the tree to `out`, with no line ending, and deletes it. */
void json_print(cJSON *root, struct buffer *out);
/* Appends one string, quoted and escaped. */
void json_print_string(const char *text, struct buffer *out);

#endif
