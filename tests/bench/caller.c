#include "tests/bench/caller.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { READ_BYTES = 16384 };

struct caller caller_open(const struct subject *subject, uint8_t host)
{
    return (struct caller){.fd = subject_dial_from(host, subject->port)};
}

void caller_close(struct caller *caller)
{
    close(caller->fd);
    buffer_free(&caller->unread);
}

bool caller_read(struct caller *caller, size_t most)
{
    struct buffer *unread = &caller->unread;
    const ssize_t size = recv(caller->fd, buffer_reserve(unread, most), most, 0);
    require(size >= 0 || errno == ECONNRESET, "an answer in time");
    buffer_set_size(unread, unread->size + (size > 0 ? (size_t)size : 0));
    return size > 0;
}

const char *caller_line(struct caller *caller)
{
    buffer_drop_front(&caller->unread, caller->taken);
    const char *line = buffer_text(&caller->unread), *end = strchr(line, '\n');
    caller->taken = end != NULL ? (size_t)(end - line) + 1 : 0;
    if (end == NULL)
        return NULL;
    caller->unread.data[end - line] = '\0';
    return line;
}

void caller_send(const struct caller *caller, const char *fields)
{
    char line[1024];
    scratch_format(line, "{'id':1,%s}\n", fields);
    for (char *quote = line; (quote = strchr(quote, '\'')) != NULL;)
        *quote = '"';
    exchange(caller->fd, line, 0);
}

const char *caller_reply(struct caller *caller)
{
    for (;;) {
        const char *line = caller_line(caller);
        if (line == NULL) {
            require(caller_read(caller, READ_BYTES), "a connection that stays open");
        } else if (strstr(line, "\"id\":1") != NULL) {
            caller->refusals += strstr(line, "{\"type\":\"error\"") == line;
            return line;
        }
    }
}

const char *caller_ask(struct caller *caller, const char *fields)
{
    caller_send(caller, fields);
    return caller_reply(caller);
}
