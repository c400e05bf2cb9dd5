#include "common/base/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/memory.h"

enum { SPARE_BYTES = 64 };

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
    const size_t needed = buffer->size + extra + 1;
    if (buffer->data == NULL || needed > buffer->capacity) {
        const size_t capacity = needed + buffer->size + SPARE_BYTES;
        if (capacity > UINT32_MAX)
            fatal("a buffer would grow to %zu bytes, past its limit of 4 GiB", capacity);
        buffer->data = memory_resize(buffer->data, capacity);
        buffer->data[buffer->size] = '\0';
        buffer->capacity = (uint32_t)capacity;
    }
    return buffer->data + buffer->size;
}

void buffer_set_size(struct buffer *buffer, size_t size)
{
    buffer->size = (uint32_t)size;
    if (buffer->data != NULL)
        buffer->data[size] = '\0';
}

void buffer_repeat(struct buffer *buffer, char byte, int count)
{
    for (int i = 0; i < count; i++)
        buffer_add_bytes(buffer, &byte, 1);
}

void buffer_drop_front(struct buffer *buffer, size_t size)
{
    if (size >= buffer->size) {
        buffer_free(buffer);
        return;
    }
    memmove(buffer->data, buffer->data + size, buffer->size - size);
    buffer_set_size(buffer, buffer->size - size);
}

const char *buffer_text(const struct buffer *buffer)
{
    return buffer->data != NULL ? buffer->data : "";
}

void buffer_free(struct buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct buffer){0};
}
