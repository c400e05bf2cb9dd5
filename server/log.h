/* The log, on stderr, in English. Lines are gathered and written once a turn of the loop; when
 * nobody reads stderr they are counted and dropped, so that games never wait for it. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

#include <time.h>

#include "common/buffer.h"

enum log_level { LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG, LOG_LEVEL_COUNT };

extern const char *const log_level_names[LOG_LEVEL_COUNT + 1];

/* Set `level`; the rest starts as zeros. */
struct log {
    enum log_level level;
    struct buffer waiting;
    int64_t dropped;
    time_t stamped;
    char stamp[24];
};

void log_line(struct log *log, enum log_level level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void log_flush(struct log *log);
void log_close(struct log *log);

#endif
