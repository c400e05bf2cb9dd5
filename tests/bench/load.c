#include "tests/bench/load.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/list.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/rng.h"
#include "common/game/settings.h"

enum { EVENTS = 1024, READ_BYTES = 4096, PATIENCE_MS = 20000 };

const char *const load_names[LOAD_KINDS] = {"random 3x3", "drawn 3x3", "random 15x15"};

/* One request is on its way at a time, and `awaited` counts the lines that it has yet to bring. */
struct pair {
    struct link idle;
    int fds[2];
    enum step step;
    enum mark asker;
    int awaited, ply, last;
    bool over;
    int64_t due_us;
    char code[CODE_SIZE];
    char board[GOMOKU_SIDE * GOMOKU_SIDE];
};

struct load {
    const struct subject *subject;
    enum load_kind kind;
    bool in_batches; /* a pair waits before every request, and not only before a move */
    struct sizes sizes;
    struct rules rules;
    struct rng rng;
    int poller, count;
    struct list idle; /* pairs that wait to send their next request */
    int64_t bytes[STEPS][2], lines[STEPS][2];
    struct figure latency_ms; /* a sample for each move */
    struct pair pairs[];
};

static void request(const struct load *load, struct pair *pair, enum step step, enum mark asker,
                    char *line, int size)
{
    /* An event follows a `create` only if the other player is at the finished game. */
    const bool has_event = step != STEP_CREATE || pair->over;
    const uint16_t sizes[] = {load->sizes.of[step][0], has_event ? load->sizes.of[step][1] : 0};
    if (load->subject->kind == SUBJECT_FLOOR)
        memcpy(line, sizes, sizeof sizes);
    pair->step = step;
    pair->asker = asker;
    pair->awaited = has_event ? 2 : 1;
    require(send(pair->fds[asker], line, (size_t)size, MSG_NOSIGNAL) == size, "sending");
}

static void create(const struct load *load, struct pair *pair)
{
    char line[64];
    request(load, pair, STEP_CREATE, MARK_X, line,
            snprintf(line, sizeof line, "{\"type\":\"create\",\"rows\":%d}\n", load->rules.rows));
    memset(pair->board, EMPTY, sizeof pair->board);
    pair->ply = pair->last = 0;
    pair->over = false;
}

static int choose_cell(struct load *load, const struct pair *pair)
{
    static const int drawn_game[] = {4, 0, 2, 6, 3, 5, 1, 7, 8};
    if (load->kind == LOAD_DRAWS_3)
        return drawn_game[pair->ply];
    for (;;) {
        const int cell = rng_below(&load->rng, rules_cells(&load->rules));
        if (pair->board[cell] == EMPTY)
            return cell;
    }
}

static void move(struct load *load, struct pair *pair, int64_t due_us)
{
    const struct rules *rules = &load->rules;
    char line[64];
    pair->last = choose_cell(load, pair);
    const enum mark mover = rules_mark_at(pair->ply++);
    pair->board[pair->last] = rules_stone(mover);
    pair->over = pair->ply == rules_cells(rules) ||
                 rules_wins(rules, pair->board, pair->last, rules_stone(mover), NULL);
    pair->due_us = due_us;
    request(load, pair, STEP_MOVE, mover, line,
            snprintf(line, sizeof line, "{\"type\":\"move\",\"row\":%d,\"col\":%d}\n",
                     rules_row(rules, pair->last), rules_col(rules, pair->last)));
}

static void send_next(struct load *load, struct pair *pair, int64_t due_us)
{
    char line[64];
    if (pair->step == STEP_CREATE)
        request(load, pair, STEP_JOIN, MARK_O, line,
                snprintf(line, sizeof line, "{\"type\":\"join\",\"game\":\"%s\"}\n", pair->code));
    else if (pair->over)
        create(load, pair);
    else
        move(load, pair, due_us);
}

static void check(const struct load *load, struct pair *pair, bool is_reply, const char *line)
{
    const size_t side = load->rules.cols;
    if (pair->step == STEP_CREATE && !is_reply) {
        value_at(line, "\"presence\"");
        return;
    }
    const char *status = pair->step == STEP_CREATE ? "waiting"
                         : pair->over              ? "over"
                                                   : "playing",
               *rows = value_at(line, "\"board\":[\"");
    require(strncmp(value_at(line, "\"status\":\""), status, strlen(status)) == 0, line);
    for (size_t row = 0; row < side; row++)
        require(memcmp(rows + row * (side + 3), pair->board + row * side, side) == 0, line);
    if (pair->step == STEP_CREATE)
        memcpy(pair->code, value_at(line, "\"game\":\""), CODE_LENGTH);
}

static void receive(struct load *load, struct pair *pair, enum mark seat)
{
    char line[READ_BYTES];
    const bool is_reply = seat == pair->asker;
    const ssize_t size = recv(pair->fds[seat], line, sizeof line - 1, 0);
    require(size > 0 && line[size - 1] == '\n' && pair->awaited > 0,
            "one whole line for each request");
    line[size] = '\0';
    if (load->subject->kind != SUBJECT_FLOOR)
        check(load, pair, is_reply, line);
    load->bytes[pair->step][!is_reply] += size;
    load->lines[pair->step][!is_reply]++;
    if (--pair->awaited > 0)
        return;

    if (pair->step == STEP_MOVE)
        figure_add(&load->latency_ms, (double)(clock_us() - pair->due_us) / 1000);
    if (load->in_batches || (pair->step != STEP_CREATE && !pair->over))
        list_place(&load->idle, &pair->idle);
    else
        send_next(load, pair, 0);
}

static int receive_some(struct load *load, int64_t timeout_us)
{
    struct epoll_event events[EVENTS];
    const int count =
        epoll_pwait2(load->poller, events, EVENTS,
                     &(struct timespec){timeout_us / 1000000, timeout_us % 1000000 * 1000}, NULL);
    for (int i = 0; i < count; i++)
        receive(load, &load->pairs[events[i].data.u32 / 2], (enum mark)(events[i].data.u32 % 2));
    return count;
}

static void drain(struct load *load)
{
    while ((int)load->idle.count < load->count)
        require(receive_some(load, PATIENCE_MS * INT64_C(1000)) > 0, "a reply in time");
}

struct load *load_new(const struct subject *subject, int games, enum load_kind kind,
                      const struct sizes *sizes)
{
    const int side = kind == LOAD_RANDOM_15 ? GOMOKU_SIDE : SIDE_MIN;
    struct load *load = memory_zeroed(sizeof *load + (size_t)games * sizeof load->pairs[0]);
    load->subject = subject;
    load->kind = kind;
    load->rules = (struct rules){(uint8_t)side, (uint8_t)side, (uint8_t)number_min(side, GOMOKU_K),
                                 RULE_FREESTYLE};
    load->poller = epoll_create1(0);
    if (sizes != NULL)
        load->sizes = *sizes;
    for (; load->count < games; drain(load)) {
        struct pair *pair = &load->pairs[load->count];
        memcpy(pair->code, "222222", CODE_SIZE);
        for (uint32_t seat = 0; seat < 2; seat++) {
            pair->fds[seat] = subject_connect(subject);
            epoll_ctl(load->poller, EPOLL_CTL_ADD, pair->fds[seat],
                      &(struct epoll_event){EPOLLIN, {.u32 = 2 * (uint32_t)load->count + seat}});
        }
        load->count++;
        create(load, pair);
    }
    return load;
}

static void play(struct load *load, int64_t end, const atomic_bool *done, int moves_a_second)
{
    const int64_t gap_us = moves_a_second > 0 ? 1000000 / moves_a_second : 0;
    figure_free(&load->latency_ms);
    for (int64_t due = clock_us(); clock_us() < end && !*done;) {
        for (; load->idle.count > 0 && due <= clock_us(); due += gap_us)
            send_next(load, CONTAINER_OF(list_pop(&load->idle), struct pair, idle),
                      gap_us > 0 ? due : clock_us());
        receive_some(load, number_max(0, (load->idle.count > 0 ? due : end) - clock_us()));
    }
    drain(load);
}

void load_run_until(struct load *load, const atomic_bool *done, int moves_a_second,
                    struct figure *latency_ms)
{
    play(load, INT64_MAX, done, moves_a_second);
    buffer_add_bytes(&latency_ms->samples, load->latency_ms.samples.data,
                     load->latency_ms.samples.size);
}

struct load_result load_run(struct load *load, int ms, int moves_a_second)
{
    static const atomic_bool never;
    play(load, clock_us() + ms * INT64_C(1000), &never, moves_a_second);
    struct load_result result = {.moves = (int64_t)figure_count(&load->latency_ms),
                                 .p50_ms = figure_at(&load->latency_ms, 0.5),
                                 .p99_ms = figure_at(&load->latency_ms, 0.99),
                                 .worst_ms = figure_at(&load->latency_ms, 1)};
    for (int i = 0; i < 2 * STEPS; i++)
        result.sizes.of[i / 2][i % 2] = (uint16_t)number_max(
            1, load->bytes[i / 2][i % 2] / number_max(1, load->lines[i / 2][i % 2]));
    return result;
}

int64_t load_run_batches(struct load *load, int batches)
{
    load->in_batches = true;
    figure_free(&load->latency_ms);
    for (int batch = 0; batch < batches; batch++) {
        subject_freeze(load->subject);
        for (int i = 0; i < load->count; i++) {
            list_remove(&load->pairs[i].idle);
            send_next(load, &load->pairs[i], clock_us());
        }
        subject_thaw(load->subject);
        drain(load);
    }
    return (int64_t)figure_count(&load->latency_ms);
}

void load_free(struct load *load)
{
    figure_free(&load->latency_ms);
    for (int i = 0; i < 2 * load->count; i++)
        close(load->pairs[i / 2].fds[i % 2]);
    close(load->poller);
    free(load);
}
