/* Calendar time to and from text. */
#ifndef COMMON_BASE_DATE_H
#define COMMON_BASE_DATE_H

#include <stdint.h>
#include <string.h>
#include <time.h>

#include "common/base/number.h"

enum { DATE_SIZE = sizeof "2026-12-25T15:04:05Z" };

/* Seconds since 1970 as UTC in ISO 8601, or empty if the year has over four digits. Returns `text`.
 */
static inline char *date_text(char text[DATE_SIZE], int64_t seconds)
{
    const time_t time = (time_t)seconds;
    struct tm parts;
    if (gmtime_r(&time, &parts) == NULL ||
        strftime(text, DATE_SIZE, "%Y-%m-%dT%H:%M:%SZ", &parts) == 0)
        text[0] = '\0';
    return text;
}

/* The start of the day, in UTC, that a year, a month and a day name, with anything between them.
 * It is 0 if the text is no such date, or one from before 1970. */
static inline int64_t date_read(const char *text)
{
    int64_t parts[3];
    for (int i = 0; i < 3; i++) {
        text += strcspn(text, "0123456789");
        if (!number_scan(&text, &parts[i]))
            return 0;
    }
    if (parts[0] < 1970 || parts[0] > 9999 || parts[1] < 1 || parts[1] > 12 || parts[2] < 1 ||
        parts[2] > 31)
        return 0;
    return timegm(&(struct tm){
        .tm_year = (int)parts[0] - 1900, .tm_mon = (int)parts[1] - 1, .tm_mday = (int)parts[2]});
}

#endif
