#include "server/net/framer.h"

#include <string.h>

#include "common/text/typing.h"

/* A line, a CR, and one byte more to prove it too long. */
enum { WINDOW = LINE_BYTES_MAX + 2 };
/* Telnet sends Ctrl-D as it is, and shows nothing for it. */
enum { CONTROL_D = 0x04, DETAILS_BYTES_MAX = 256 };

/* The values of a framer's `skip`. */
enum {
    SKIP_NOTHING,
    SKIP_AFTER_CR,   /* the LF or NUL that may follow the CR which ended a line */
    SKIP_LONG_LINE,  /* the rest of a line that was too long, up to an LF */
    SKIP_LONG_WORDS, /* the same, up to an LF or a CR */
};

void framer_free(struct framer *framer)
{
    buffer_free(&framer->bytes);
    framer->start = 0;
}

static void use_up(struct framer *framer, size_t size)
{
    framer->start += (uint32_t)size;
    if (framer_waiting(framer) == 0)
        framer_free(framer);
}

static const uint8_t *front(const struct framer *framer)
{
    return (const uint8_t *)buffer_text(&framer->bytes) + framer->start;
}

/* Throws away what has come of the last line's end. */
static void skip_rest(struct framer *framer)
{
    const uint8_t *bytes = front(framer);
    size_t used = 0;
    while (framer->skip != SKIP_NOTHING && used < framer_waiting(framer)) {
        const uint8_t byte = bytes[used];
        if (framer->skip != SKIP_AFTER_CR || byte == '\n' || byte == '\0')
            used++;
        if (framer->skip == SKIP_AFTER_CR || byte == '\n')
            framer->skip = SKIP_NOTHING;
        else if (framer->skip == SKIP_LONG_WORDS && byte == '\r')
            framer->skip = SKIP_AFTER_CR;
    }
    use_up(framer, used);
}

void framer_feed(struct framer *framer, const char *bytes, size_t size)
{
    if (framer->start > 0)
        buffer_drop_front(&framer->bytes, framer->start);
    framer->start = 0;
    buffer_add_bytes(&framer->bytes, bytes, size);
    skip_rest(framer);
}

/* An option's details may hold any byte, such as the LF that stands for a window of 10 rows. Only
 * IAC SE ends them. If that does not come, they were text after all. */
static size_t details_size(const uint8_t *bytes, size_t size)
{
    for (size_t at = 2; at + 1 < size && at + 1 < DETAILS_BYTES_MAX; at++)
        if (bytes[at] == TELNET_IAC && bytes[++at] == TELNET_SE)
            return at + 1;
    return size < DETAILS_BYTES_MAX ? size + 1 : 2;
}

/* The size of the telnet command at `bytes`: 0 for none, and over `size` if it is unfinished. */
static size_t command_size(const uint8_t *bytes, size_t size)
{
    if (bytes[0] != TELNET_IAC)
        return 0;
    if (size == 1)
        return 2;
    if (bytes[1] < TELNET_EOF || bytes[1] == TELNET_IAC)
        return 0; /* text in some other encoding */
    if (bytes[1] == TELNET_SB)
        return details_size(bytes, size);
    return bytes[1] >= TELNET_WILL ? 3 : 2;
}

static bool is_timing_mark(const uint8_t *bytes, size_t size)
{
    return size >= 3 && bytes[0] == TELNET_IAC && bytes[1] == TELNET_DO &&
           bytes[2] == TELNET_TIMING_MARK;
}

/* Commands between lines belong to no line, whether words or JSON come next. False if the rest
 * of one is still to come. */
static bool drop_leading_commands(struct framer *framer)
{
    for (size_t left = 0; (left = framer_waiting(framer)) > 0;) {
        const size_t command = command_size(front(framer), left);
        if (command == 0 || is_timing_mark(front(framer), left))
            break;
        if (command > left && !framer->ended)
            return false;
        use_up(framer, command < left ? command : left);
    }
    return true;
}

/* Whether the line so far will switch the connection to JSON, in which a CR is only a space. */
static bool is_json(const struct frame *frame)
{
    char copy[sizeof frame->text];
    size_t size = frame->size;
    memcpy(copy, frame->text, size);
    return typing_trim(copy, &size)[0] == '{';
}

bool frame_lacks_only_end(const struct frame *frame)
{
    /* A C program may send its string's NUL too, and strchr finds that as well. */
    size_t size = frame->size;
    while (size > 0 && strchr(" \t\r", frame->text[size - 1]) != NULL)
        size--;
    return size > 0 && frame->text[size - 1] == '}' && is_json(frame);
}

/* Each scan copies one line's text and returns whether it reached the line's end. */
static bool scan_telnet(const uint8_t *bytes, size_t size, struct frame *frame)
{
    while (frame->used < size && frame->size <= LINE_BYTES_MAX) {
        const uint8_t *at = bytes + frame->used;
        const size_t left = size - frame->used, command = command_size(at, left);
        if (command > left)
            break;
        frame->used += command > 0 ? command : 1;
        if (is_timing_mark(at, left)) {
            frame->kind = FRAME_TIMING_MARK;
            return true;
        }
        /* Telnet's erasing becomes the keys that mean the same. */
        if (command == 2 && (at[1] == TELNET_EC || at[1] == TELNET_EL || at[1] == TELNET_IP))
            frame->text[frame->size++] = at[1] == TELNET_EC ? '\b' : '\x15';
        if (command > 0 || *at == CONTROL_D)
            continue;
        if (*at == '\r' && frame->is_words)
            frame->is_words = !is_json(frame);
        if (*at == '\n' || (*at == '\r' && frame->is_words) ||
            (*at == '\0' && frame->used > 1 && at[-1] == '\r'))
            return true;
        frame->text[frame->size++] = (char)*at;
    }
    const bool ends_next = frame->used < size && bytes[frame->used] == '\n';
    frame->used = ends_next ? frame->used + 1 : size;
    return ends_next;
}

static bool scan_plain(const uint8_t *bytes, size_t size, struct frame *frame)
{
    const uint8_t *end = memchr(bytes, '\n', size);
    frame->used = end != NULL ? (size_t)(end - bytes) + 1 : size;
    /* No JSON holds an IAC, so this can only be Ctrl-C in telnet, which abandons the line. */
    for (const uint8_t *at = bytes, *stop = bytes + frame->used;
         (at = memchr(at, TELNET_IAC, (size_t)(stop - at))) != NULL; at++) {
        if (is_timing_mark(at, (size_t)(stop - at))) {
            frame->used = (size_t)(at - bytes) + 3;
            frame->kind = FRAME_TIMING_MARK;
            return true;
        }
    }
    frame->size = end != NULL || size == WINDOW ? frame->used - 1 : size;
    memcpy(frame->text, bytes, frame->size);
    return end != NULL;
}

void framer_peek(struct framer *framer, struct frame *frame)
{
    frame->size = frame->used = 0;
    frame->kind = FRAME_NONE;
    if (!drop_leading_commands(framer))
        return;
    const uint8_t *bytes = front(framer);
    const size_t size = framer_waiting(framer) < WINDOW ? framer_waiting(framer) : WINDOW;
    frame->kind = FRAME_LINE;
    frame->is_words = framer->telnet && bytes[0] != '{';
    const bool whole =
        frame->is_words ? scan_telnet(bytes, size, frame) : scan_plain(bytes, size, frame);
    if (frame->size > 0 && frame->text[frame->size - 1] == '\r')
        frame->size--;
    frame->text[frame->size] = '\0';

    if (!whole && size < WINDOW && !framer->ended)
        frame->kind = FRAME_NONE;
    else if (size == 0)
        frame->kind = FRAME_END;
    else if (frame->size > LINE_BYTES_MAX || (!whole && size == WINDOW))
        frame->kind = FRAME_TOO_LONG;
}

void framer_consume(struct framer *framer, const struct frame *frame)
{
    if (frame->kind == FRAME_TOO_LONG) {
        framer->skip = frame->is_words && !is_json(frame) ? SKIP_LONG_WORDS : SKIP_LONG_LINE;
    } else {
        if (frame->kind == FRAME_LINE && frame->is_words && front(framer)[frame->used - 1] == '\r')
            framer->skip = SKIP_AFTER_CR;
        use_up(framer, frame->used);
    }
    skip_rest(framer);
}
