/* A connection that is read line by line, for loads in which a refusal or an event may come. */
#ifndef TESTS_BENCH_CALLER_H
#define TESTS_BENCH_CALLER_H

#include "tests/bench/subject.h"

struct caller {
    int fd;
    int64_t refusals;
    struct buffer unread;
    size_t taken; /* the size of the line that was handed out last */
};

/* From 127.0.0.`host`, to the game port. */
struct caller caller_open(const struct subject *subject, uint8_t host);
void caller_close(struct caller *caller);
/* Reads once, and no more than so many bytes. False if the server has closed the connection. */
bool caller_read(struct caller *caller, size_t most);
/* The next whole line that has been read, or NULL. It lasts until the next call. */
const char *caller_line(struct caller *caller);
/* `fields` is a JSON request without its braces, and with ' for each ". */
void caller_send(const struct caller *caller, const char *fields);
/* Waits for the next reply, and skips the events before it. */
const char *caller_reply(struct caller *caller);
const char *caller_ask(struct caller *caller, const char *fields);

#endif
