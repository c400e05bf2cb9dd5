/* The client in a real terminal: tmux, at 80x24. */
#ifndef TESTS_SUPPORT_TMUX_H
#define TESTS_SUPPORT_TMUX_H

#include <poll.h>

#include "common/base/clock.h"
#include "common/base/utf8.h"
#include "tests/support/rig.h"

enum { LOOK_AGAIN_MS = 20, TIME_TO_SEE_MS = 320 };

static inline const char *tmux(struct rig *rig, const char *command)
{
    return rig_check(rig, TEXT("tmux -u -S ~/tmux -f /dev/null %s", command), 0, "");
}

/* Text close behind an Enter would be a paste. So after an Enter, see its effect before typing on.
 */
static inline void keys(struct rig *rig, const char *pane, const char *typed)
{
    tmux(rig, TEXT("send-keys -t %s %s", pane, typed));
}

static inline const char *screen_of(struct rig *rig, const char *pane)
{
    return tmux(rig, TEXT("capture-pane -p -t %s", pane));
}

/* tmux has no event for "the screen says", so it is looked at until it does. */
static inline const char *await_from(struct rig *rig, const char *command, const char *part)
{
    const int64_t deadline = clock_ms() + rig->patience_ms;
    CHECK(*part != '\0', "%s", "every screen shows the empty text");
    for (;; poll(NULL, 0, LOOK_AGAIN_MS)) {
        const char *screen = tmux(rig, command);
        if (strstr(screen, part) != NULL)
            return screen;
        CHECK(clock_ms() < deadline, "never saw \"%s\" on:\n%s", part, screen);
        peer_close(CONTAINER_OF(rig->peers.last, struct peer, link));
    }
}

static inline const char *see(struct rig *rig, const char *pane, const char *part)
{
    return await_from(rig, TEXT("capture-pane -p -t %s", pane), part);
}

static inline void see_no_more(struct rig *rig, const char *pane, const char *part)
{
    await_from(rig, TEXT("capture-pane -p -t %s | grep -F '%s' || echo '(gone)'", pane, part),
               "(gone)");
}

/* The client ignores a click or a bare Enter on what it has only just drawn. This waits as a person
 * does, until the screen has stood still for long enough, however late it was drawn. */
static inline const char *read_screen(struct rig *rig, const char *pane)
{
    const int64_t deadline = clock_ms() + rig->patience_ms;
    for (const char *before = screen_of(rig, pane);;) {
        poll(NULL, 0, TIME_TO_SEE_MS);
        const char *after = screen_of(rig, pane);
        if (strcmp(before, after) == 0)
            return after;
        CHECK(clock_ms() < deadline, "the screen never stood still:\n%s", after);
        before = after;
    }
}

static inline void open_terminal(struct rig *rig, const char *pane, const char *command)
{
    tmux(rig, TEXT("new-session -d -s %s -x 80 -y 24 "
                   "'TERM=screen LC_ALL=C.UTF-8 PS1=\"ready: \" sh -i'",
                   pane));
    see(rig, pane, "ready:");
    keys(rig, pane, TEXT("'%s' Enter", command));
}

/* Presses keys, and waits for what they bring. That must be new, or seeing it would prove nothing.
 */
static inline const char *press(struct rig *rig, const char *pane, const char *typed,
                                const char *part)
{
    const char *before = screen_of(rig, pane);
    CHECK(strstr(before, part) == NULL, "\"%s\" is there before %s:\n%s", part, typed, before);
    keys(rig, pane, typed);
    return see(rig, pane, part);
}

/* The same for a line, which may be empty, and Enter. */
static inline const char *enter(struct rig *rig, const char *pane, const char *line,
                                const char *part)
{
    if (*line == '\0')
        read_screen(rig, pane);
    return press(rig, pane, TEXT("'%s' Enter", line), part);
}

/* Clicks on the first place that shows `part`. Nothing to its left may be two columns wide. */
static inline void click_times(struct rig *rig, const char *pane, const char *part, int times)
{
    see(rig, pane, part);
    const char *screen = read_screen(rig, pane), *end = strstr(screen, part);
    CHECK(end != NULL, "\"%s\" has gone from:\n%s", part, screen);
    int row = 1, col = 1;
    while (screen < end) {
        const bool ends_row = utf8_next(&screen) == '\n';
        row += ends_row;
        col = ends_row ? 1 : col + 1;
    }
    /* A press and a release, as a terminal of the type `screen` reports them. The clicks are sent
     * by one command, so that a busy machine cannot come between them. */
    const char *one = TEXT("send-keys -t %3$s -H 1b 5b 4d 20 %1$x %2$x 1b 5b 4d 23 %1$x %2$x",
                           32 + col, 32 + row, pane);
    tmux(rig, times == 1 ? one : TEXT("%s \\; run-shell -d 0.1 \\; %s", one, one));
}

static inline void click(struct rig *rig, const char *pane, const char *part)
{
    click_times(rig, pane, part, 1);
}

static inline void start(struct rig *rig, const char *pane, const char *command)
{
    open_terminal(rig, pane, command);
    see(rig, pane, "0. exit");
}

/* What runs in each pane is killed first. Closing a terminal sends it SIGCONT, and if that comes
 * while LeakSanitizer is stopping it, it spins for ever. The eighth field is the terminal's job. */
static inline int tear_down(void **state)
{
    rig_check(*state,
              "for pane in $(tmux -S ~/tmux list-panes -a -F '#{pane_pid}'); do "
              "job=$(cut -d' ' -f8 /proc/$pane/stat); [ \"$job\" -gt 1 ] && kill -KILL -$job; "
              "done; tmux -S ~/tmux kill-server; true",
              0, "");
    return rig_tear_down(state);
}

#define SCREEN_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, tear_down)

#endif
