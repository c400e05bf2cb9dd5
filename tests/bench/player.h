/* Someone at a terminal, or at a browser with its event stream. */
#ifndef TESTS_BENCH_PLAYER_H
#define TESTS_BENCH_PLAYER_H

#include "tests/bench/subject.h"

/* A terminal has one socket, and `posts` is -1. */
struct player {
    int replies, posts;
    char key[64];
};

/* A browser, whose greeting has been read. `posts` is a socket to the web port. */
struct player player_open_stream(const struct subject *subject, int posts);
/* Sends one request, and reads so many messages. */
void player_ask(const struct player *player, const char *line, int messages);

#endif
