#include "server/log.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/date.h"
#include "common/base/fatal.h"
#include "common/base/memory.h"
#include "common/base/number.h"

enum {
    LINE_SIZE = 512,
    WAITING_MAX = 256 * 1024, /* errors have as much room again */
    GATHER_MS = 20,           /* lets a busy server's lines go out together */
    CLOSE_MS = 500,
    STACK_BYTES = 128 * 1024,
};

const char *const log_level_names[] = {"error", "warn", "info", "debug", NULL};

struct log {
    enum log_level level;
    pthread_t thread;
    struct buffer writing; /* the thread's own */

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t has_work;
    struct buffer waiting;
    int64_t dropped;
    time_t stamped;
    char stamp[DATE_SIZE];
    bool closing, finished;
};

static void add_line(struct log *log, enum log_level level, const char *text)
{
    const time_t now = time(NULL);
    if (now != log->stamped)
        date_text(log->stamp, now);
    log->stamped = now;
    const char *const parts[] = {log->stamp, " ", log_level_names[level], " ", text, "\n"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        buffer_add_text(&log->waiting, parts[i]);
}

static void write_out(int fd, struct buffer *text)
{
    for (size_t done = 0; done < text->size;) {
        const ssize_t written = write(fd, text->data + done, text->size - done);
        if (written > 0)
            done += (size_t)written;
        else if (errno == EAGAIN)
            poll(&(struct pollfd){fd, POLLOUT, 0}, 1, -1);
        else if (errno != EINTR)
            break;
    }
    buffer_set_size(text, 0);
}

/* Waits for lines, and swaps them into `writing`. False when the log is closed and all is written.
 */
static bool take_lines(struct log *log)
{
    pthread_mutex_lock(&log->lock);
    while (log->waiting.size == 0 && !log->closing)
        pthread_cond_wait(&log->has_work, &log->lock);
    if (log->dropped > 0) {
        char text[LINE_SIZE];
        (void)snprintf(text, sizeof text,
                       "%s lines were dropped because the log was not read fast enough",
                       NUM(log->dropped));
        add_line(log, LOG_WARN, text);
        log->dropped = 0;
    }
    const struct buffer empty = log->writing;
    log->writing = log->waiting;
    log->waiting = empty;
    log->finished = log->writing.size == 0;
    pthread_mutex_unlock(&log->lock);
    return log->writing.size > 0;
}

static void *keep_writing(void *context)
{
    struct log *log = context;
    write_out(STDOUT_FILENO, &log->writing);
    while (take_lines(log)) {
        write_out(STDERR_FILENO, &log->writing);
        poll(NULL, 0, GATHER_MS);
    }
    return NULL;
}

struct log *log_open(enum log_level level)
{
    struct log *log = memory_zeroed(sizeof *log);
    log->level = level;
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->has_work, NULL);
    return log;
}

void log_start(struct log *log, const char *banner)
{
    buffer_add_text(&log->writing, banner);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const int error = pthread_create(&log->thread, &attributes, keep_writing, log);
    if (error != 0)
        fatal("no thread for the log: %s", strerror(error));
    pthread_attr_destroy(&attributes);
}

void log_line(struct log *log, enum log_level level, const char *format, ...)
{
    if (level > log->level)
        return;
    char text[LINE_SIZE];
    va_list list;
    va_start(list, format);
    (void)vsnprintf(text, sizeof text, format, list);
    va_end(list);
    pthread_mutex_lock(&log->lock);
    if (log->waiting.size > (level == LOG_ERROR ? 2U : 1U) * WAITING_MAX)
        log->dropped++;
    else
        add_line(log, level, text);
    pthread_cond_signal(&log->has_work);
    pthread_mutex_unlock(&log->lock);
}

static bool ask_to_finish(struct log *log)
{
    pthread_mutex_lock(&log->lock);
    log->closing = true;
    pthread_cond_signal(&log->has_work);
    const bool finished = log->finished;
    pthread_mutex_unlock(&log->lock);
    return finished;
}

void log_close(struct log *log)
{
    if (log == NULL)
        return;
    for (int ms = 0; !ask_to_finish(log); ms++) {
        /* A thread that is stuck in a write keeps its memory, and ends with the process. */
        if (ms == CLOSE_MS)
            return;
        poll(NULL, 0, 1);
    }
    pthread_join(log->thread, NULL);
    pthread_cond_destroy(&log->has_work);
    pthread_mutex_destroy(&log->lock);
    buffer_free(&log->waiting);
    buffer_free(&log->writing);
    free(log);
}
