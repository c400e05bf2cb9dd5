#include "server/pauses.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/descriptor.h"
#include "common/base/fatal.h"

/* libevent would tell of the signal only after the timers that fell due during the freeze. So the
 * handler is our own, and the pipe wakes the loop. */
static atomic_bool was_frozen;
static int wake_ends[2];

static void on_continue(int signal)
{
    (void)signal;
    const int error = errno;
    was_frozen = true;
    (void)!write(wake_ends[1], "", 1);
    errno = error;
}

static void on_thawed(evutil_socket_t fd, short what, void *context)
{
    (void)what, (void)context;
    char ignored[64];
    (void)!read(fd, ignored, sizeof ignored);
}

void pauses_open(struct pauses *pauses, struct event_base *base)
{
    if (!descriptor_pipe(wake_ends))
        fatal("no pipe: %s", strerror(errno));
    descriptor_set_nonblocking(wake_ends[1]);
    *pauses = (struct pauses){event_new(base, wake_ends[0], EV_READ | EV_PERSIST, on_thawed, NULL),
                              clock_slept_ms()};
    event_add(pauses->thawed, NULL);
    sigaction(SIGCONT, &(struct sigaction){.sa_handler = on_continue, .sa_flags = SA_RESTART},
              NULL);
}

void pauses_tell(struct pauses *pauses, struct lobby *lobby)
{
    /* Two clocks are read one after the other, so their difference wavers a little. */
    enum { LEAST_SLEEP_MS = 1000 };
    if (was_frozen) {
        was_frozen = false;
        lobby_note_freeze(lobby, clock_ms());
    }
    const int64_t slept_ms = clock_slept_ms();
    if (slept_ms - pauses->slept_ms >= LEAST_SLEEP_MS) {
        lobby_note_sleep(lobby, slept_ms - pauses->slept_ms, clock_ms());
        pauses->slept_ms = slept_ms;
    }
}

void pauses_close(struct pauses *pauses)
{
    if (pauses->thawed == NULL)
        return;
    (void)signal(SIGCONT, SIG_DFL);
    event_free(pauses->thawed);
    close(wake_ends[0]);
    close(wake_ends[1]);
}
