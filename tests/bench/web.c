/* What a browser costs beside a terminal: the memory of its stream, and the time for a move. */
#include <stdio.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "tests/bench/bench.h"
#include "tests/bench/figure.h"
#include "tests/bench/player.h"

enum { STREAMS = 2000, ROUNDS = 13, MOVES_A_ROUND = 200 };

static void measure_streams(const struct subject *subject)
{
    int fds[2 * STREAMS];
    struct player players[STREAMS];
    const int posts = subject_dial(subject->web_port);
    const int64_t kib = subject_status(subject, "VmRSS");
    for (int i = 0; i < STREAMS; i++) {
        players[i] = player_open_stream(subject, posts);
        fds[i] = players[i].replies;
        player_ask(&players[i], "{\"type\":\"ping\"}\n", 1);
    }
    const double each = (double)(subject_status(subject, "VmRSS") - kib) / STREAMS;
    for (int i = 0; i < STREAMS; i++) {
        players[i].posts = fds[STREAMS + i] = subject_dial(subject->web_port);
        player_ask(&players[i], "{\"type\":\"ping\"}\n", 1);
    }
    printf("%d open streams: %.2f KiB each, or %.2f KiB with a connection for its POSTs\n", STREAMS,
           each, (double)(subject_status(subject, "VmRSS") - kib) / STREAMS);
    for (int i = 0; i < 2 * STREAMS; i++)
        close(fds[i]);
    close(posts);
}

static double time_move(const struct player *player)
{
    player_ask(player, "{\"type\":\"create\",\"opponent\":\"computer\",\"level\":\"random\"}\n", 1);
    const int64_t began = clock_us();
    player_ask(player, "{\"type\":\"move\",\"row\":2,\"col\":2}\n", 2);
    const int64_t took = clock_us() - began;
    player_ask(player, "{\"type\":\"resign\"}\n", 1);
    return (double)took;
}

static void measure_moves(const struct subject *subject)
{
    const struct player terminal = {subject_connect(subject), -1, ""};
    const struct player browser = player_open_stream(subject, subject_dial(subject->web_port));
    struct figure ratio = {0}, tcp = {0}, http = {0};
    for (int round = 0; round < ROUNDS; round++) {
        figure_free(&tcp);
        figure_free(&http);
        for (int move = 0; move < MOVES_A_ROUND; move++) {
            figure_add(&tcp, time_move(&terminal));
            figure_add(&http, time_move(&browser));
        }
        figure_add(&ratio, figure_at(&http, 0.5) / figure_at(&tcp, 0.5));
    }
    printf("a move's round trip over HTTP, in those over TCP: ");
    figure_print(&ratio, 2, "");
    printf("; in the last round %.0f and %.0f us\n", figure_at(&http, 0.5), figure_at(&tcp, 0.5));
    figure_free(&ratio);
    figure_free(&tcp);
    figure_free(&http);
    close(terminal.replies);
    close(browser.replies);
    close(browser.posts);
}

/* With a store, the wait for the disk would hide the difference between the two. */
void bench_web(const struct bench *bench)
{
    const struct subject subject = subject_start(bench->build, SUBJECT_NO_STORE);
    measure_streams(&subject);
    measure_moves(&subject);
    subject_stop(&subject);
}
