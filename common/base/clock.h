/* Time that only rises, whatever is done to the calendar, and that stands while the machine sleeps.
 */
#ifndef COMMON_BASE_CLOCK_H
#define COMMON_BASE_CLOCK_H

#include <stdint.h>
#include <time.h>

/* macOS has other names for the clock that stands during a sleep, and the one that does not. */
#ifdef __APPLE__
#define CLOCK_WHILE_AWAKE CLOCK_UPTIME_RAW
#define CLOCK_WITH_SLEEP CLOCK_MONOTONIC_RAW
#else
#define CLOCK_WHILE_AWAKE CLOCK_MONOTONIC
#define CLOCK_WITH_SLEEP CLOCK_BOOTTIME
#endif

static inline int64_t clock_read_us(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

static inline int64_t clock_us(void)
{
    return clock_read_us(CLOCK_WHILE_AWAKE);
}

static inline int64_t clock_ms(void)
{
    return clock_us() / 1000;
}

/* How long the machine has slept since it started. */
static inline int64_t clock_slept_ms(void)
{
    const int64_t with_sleep = clock_read_us(CLOCK_WITH_SLEEP);
    return (with_sleep - clock_us()) / 1000;
}

#endif
