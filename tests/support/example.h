/* The three example bots behave alike, so they share most of their tests. Each has a test program
 * of its own, so that the three are tested side by side. */
#ifndef TESTS_SUPPORT_EXAMPLE_H
#define TESTS_SUPPORT_EXAMPLE_H

#include "tests/support/rig.h"

/* A command, of which `program` comes before the flags and `ending` after them. It is run
 * after `cd`, so that its key files go to the test's home folder. */
struct example {
    const char *program, *ending;
    bool can_host; /* whether it has the flags that bot.c does without */
};

enum { EXAMPLE_PYTHON, EXAMPLE_C, EXAMPLE_GOMOCUP, EXAMPLE_COUNT };
extern const struct example examples[EXAMPLE_COUNT];

struct peer *example_run(struct rig *rig, const struct example *which, int port, const char *flags);
/* Starts the example against a socket of the test's own, and returns the server's end. */
struct peer *example_pretend_to_serve(struct rig *rig, const struct example *which,
                                      struct peer **bot);
/* Wants this exit status, and this text among the rest of its output. */
void example_check_ending(struct peer *bot, int status, const char *part);

/* As peer_expect and peer_ask, but they skip `watchers` events, since gomocup.py looks at a game
 * before it joins. */
static inline void example_expect(struct peer *peer, const char *fields)
{
    const char *line = peer_until(peer, "\n");
    while (fields_match(line, "watchers", NULL))
        line = peer_until(peer, "\n");
    CHECK(fields_match(line, fields, &peer->rig->variables), "expected %s\ngot %s", fields, line);
}

static inline void example_ask(struct peer *peer, const char *line, const char *fields)
{
    peer_say(peer, line);
    example_expect(peer, fields);
}

/* Returns how many failed. */
int example_run_tests(const struct example *which);

#endif
