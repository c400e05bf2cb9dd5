#include "server/log.h"

#include <limits.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "common/number.h"

enum { LINE_SIZE = 512, WAITING_MAX = 256 * 1024 };

const char *const log_level_names[] = {"error", "warn", "info", "debug", NULL};

static void add_line(struct log *log, enum log_level level, const char *text)
{
    const time_t now = time(NULL);
    if (now != log->stamped)
        (void)strftime(log->stamp, sizeof log->stamp, "%FT%TZ ", gmtime_r(&now, &(struct tm){0}));
    log->stamped = now;
    buffer_add(&log->waiting, log->stamp);
    buffer_add(&log->waiting, log_level_names[level]);
    buffer_add(&log->waiting, " ");
    buffer_add(&log->waiting, text);
    buffer_add(&log->waiting, "\n");
}

void log_line(struct log *log, enum log_level level, const char *format, ...)
{
    if (level > log->level)
        return;
    if (log->waiting.size > WAITING_MAX) {
        log->dropped++;
        return;
    }
    char text[LINE_SIZE];
    if (log->dropped > 0) {
        (void)snprintf(text, sizeof text,
                       "%s lines were dropped because the log was not being read",
                       NUM(log->dropped));
        add_line(log, LOG_WARN, text);
        log->dropped = 0;
    }
    va_list list;
    va_start(list, format);
    (void)vsnprintf(text, sizeof text, format, list);
    va_end(list);
    add_line(log, level, text);
}

void log_flush(struct log *log)
{
    /* A pipe that polls as writable has room for PIPE_BUF bytes. */
    while (log->waiting.size > 0 && poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) == 1) {
        const ssize_t written = write(STDERR_FILENO, log->waiting.data,
                                      (size_t)number_min(log->waiting.size, PIPE_BUF));
        buffer_drop_front(&log->waiting, written > 0 ? (size_t)written : log->waiting.size);
    }
}

void log_close(struct log *log)
{
    log_flush(log);
    buffer_free(&log->waiting);
}
