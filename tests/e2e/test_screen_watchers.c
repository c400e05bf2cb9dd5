/* What the full screen shows of those who watch a game. */
#include "tests/support/tmux.h"

static int row_of(const char *screen, const char *part)
{
    int row = 0;
    assert_contains(screen, part);
    for (const char *at = strstr(screen, part); at > screen; at--)
        row += *at == '\n';
    return row;
}

TEST(the_panel_counts_the_watchers_and_no_button_moves)
{
    struct rig *rig = *state;
    rig_serve(rig, "");
    struct peer *host = rig_connect(rig), *watcher = rig_connect(rig);
    peer_ask(host, "{'type':'create','seat':'O','rows':15,'cols':15}", "state game=$G");
    start(rig, "a", TEXT("inarow localhost %d", rig->port));
    const char *join = TEXT("join %s", rig->variables.values['G' - 'A']);
    const int buttons = row_of(enter(rig, "a", join, "Your move."), "resign  ");
    peer_ask(watcher, "{'type':'watch','game':'$G'}", "state");
    /* The log's sentence goes on after these words, and the panel's line ends there. */
    assert_int_equal(row_of(see(rig, "a", "1 watching\n"), "resign  "), buttons);
    enter(rig, "a", "lang zh", "1 人观战\n");
    peer_close(watcher);
    see_no_more(rig, "a", "1 人观战");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCREEN_TEST(the_panel_counts_the_watchers_and_no_button_moves),
    };
    setenv("SHELL", "/bin/sh", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
