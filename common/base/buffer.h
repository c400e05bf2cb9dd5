/* Growable bytes. */
#ifndef COMMON_BASE_BUFFER_H
#define COMMON_BASE_BUFFER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* All zeros is an empty buffer that holds no memory. Otherwise data[size] is NUL. */
struct buffer {
    char *data;
    uint32_t size;
    uint32_t capacity;
};

/* Makes room for `extra` bytes and a NUL, and returns where they go. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_repeat(struct buffer *buffer, char byte, int count);
/* Sets the size, which must be within what was reserved. */
void buffer_set_size(struct buffer *buffer, size_t size);
void buffer_drop_front(struct buffer *buffer, size_t size);
/* Never NULL; valid until the buffer next changes. */
const char *buffer_text(const struct buffer *buffer);
/* Leaves the buffer empty and usable. */
void buffer_free(struct buffer *buffer);

/* A message is written in dozens of short pieces. These two are inline so that the compiler can
 * measure and copy a literal piece itself. */
static inline void buffer_add_bytes(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size == 0)
        return;
    char *end = buffer->data != NULL && size < buffer->capacity - buffer->size
                    ? buffer->data + buffer->size
                    : buffer_reserve(buffer, size);
    buffer->size += (uint32_t)size;
    memcpy(end, bytes, size);
    end[size] = '\0';
}

static inline void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_add_bytes(buffer, text, strlen(text));
}

#endif
