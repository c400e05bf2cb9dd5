/* The log, on stderr, in English.
 *
 * A write to a terminal, a pipe or a disk can block for ever, so a thread of its own does the
 * writing. When too much is waiting for that thread, lines are counted and dropped. */
#ifndef SERVER_LOG_H
#define SERVER_LOG_H

enum log_level { LOG_ERROR, LOG_WARN, LOG_INFO, LOG_DEBUG, LOG_LEVEL_COUNT };

extern const char *const log_level_names[LOG_LEVEL_COUNT + 1];

struct log;

/* Its lines wait until log_start. */
struct log *log_open(enum log_level level);
/* `banner` is copied, and written to stdout before any line. */
void log_start(struct log *log, const char *banner);
void log_line(struct log *log, enum log_level level, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Gives what is still waiting a moment to be written. Does nothing for NULL. */
void log_close(struct log *log);

#endif
