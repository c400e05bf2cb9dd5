/* kill -9 at a random moment under load, restart, resume, and compare with what each player saw.
 * CRASH_ROUNDS sets how many times. */
#include <poll.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/socket.h>

#include "common/base/rng.h"
#include "common/protocol/message_json.h"
#include "tests/support/rig.h"

enum { BOTS = 24, LIFE_US_MAX = 150000 };

struct bot {
    struct peer *peer;
    char token[TOKEN_SIZE];
    struct state seen;
    bool resuming;
};

struct load {
    struct bot bots[BOTS];
    struct decoded decoded;
    struct rng rng;
    int64_t states, resumes;
};

static void send_line(const struct bot *bot, const char *line)
{
    (void)send(bot->peer->in, line, strlen(line), MSG_NOSIGNAL);
}

static void start_game(struct load *load, const struct bot *bot)
{
    static const char *const lines[] = {
        "{\"type\":\"join\"}\n", "{\"type\":\"join\"}\n",
        "{\"type\":\"join\",\"rows\":9,\"rule\":\"renju\",\"swap2\":true}\n",
        "{\"type\":\"create\",\"opponent\":\"computer\",\"rows\":9,\"seat\":\"random\"}\n"};
    send_line(bot, lines[rng_below(&load->rng, COUNT_OF(lines))]);
}

/* The game may be further on than what was seen, but never behind it or different. */
static void compare(const struct state *seen, const struct state *now)
{
    assert_string_equal(now->game.code, seen->game.code);
    assert_true(now->rev >= seen->rev && now->game.status >= seen->game.status);
    for (int cell = 0; cell < rules_cells(&seen->game.settings.rules); cell++)
        if (seen->board[cell] != EMPTY || now->rev == seen->rev)
            assert_int_equal(now->board[cell], seen->board[cell]);
    if (now->rev == seen->rev)
        assert_true(now->game.turn == seen->game.turn &&
                    now->swap2.stones_left == seen->swap2.stones_left);
    if (seen->game.status == STATUS_OVER)
        assert_true(now->rev == seen->rev && now->game.winner == seen->game.winner);
}

static void react(struct load *load, struct bot *bot, const struct message *message)
{
    CHECK(message->type != MESSAGE_ERROR, "refused: %s", message->error.text);
    if (message->type != MESSAGE_STATE)
        return;
    const struct state *now = message->state;
    const struct rules *rules = &now->game.settings.rules;
    if (bot->resuming)
        compare(&bot->seen, now);
    load->resumes += bot->resuming;
    load->states++;
    bot->resuming = false;
    bot->seen = *now;
    if (message->token != NULL)
        (void)snprintf(bot->token, sizeof bot->token, "%s", message->token);
    if (now->game.status == STATUS_OVER)
        start_game(load, bot);
    if (now->game.turn != message->you)
        return;
    if (now->swap2.chooses) {
        const int takes = now->game.ply == SWAP2_FIRST_STONES ? TAKE_COUNT : TAKE_MORE;
        send_line(bot, TEXT("{\"type\":\"choose\",\"take\":\"%s\"}\n",
                            take_names[rng_below(&load->rng, takes)]));
        return;
    }
    int cell = rng_below(&load->rng, rules_cells(rules));
    while (rules_check_move(rules, now->board, cell, rules_mark_at(now->game.ply)) != MOVE_LEGAL)
        cell = (cell + 1) % rules_cells(rules);
    send_line(bot, TEXT("{\"type\":\"move\",\"row\":%d,\"col\":%d}\n", rules_row(rules, cell),
                        rules_col(rules, cell)));
}

/* False at the end of the connection. */
static bool serve_bot(struct load *load, struct bot *bot)
{
    struct buffer *input = &bot->peer->unread;
    const ssize_t size = recv(bot->peer->out, buffer_reserve(input, 4096), 4096, 0);
    if (size <= 0)
        return false;
    buffer_set_size(input, input->size + (size_t)size);
    for (char *end = NULL; input->size > 0 && (end = strchr(input->data, '\n')) != NULL;) {
        const size_t length = (size_t)(end - input->data);
        *end = '\0';
        assert_true(message_decode(input->data, length, &load->decoded));
        react(load, bot, &load->decoded.message);
        buffer_drop_front(input, length + 1);
    }
    return true;
}

static void play_round(struct rig *rig, struct load *load)
{
    struct pollfd fds[BOTS];
    rig_serve(rig, "--log-level error");
    for (int i = 0; i < BOTS; i++)
        load->bots[i].peer = rig_connect(rig);
    /* The killer is a process of its own, so that the moment owes nothing to what the bots do. */
    struct peer *killer = rig_run(rig, "sleep 0.%06d; kill -9 %d",
                                  rng_below(&load->rng, LIFE_US_MAX), rig->server->pid);
    for (int i = 0; i < BOTS; i++) {
        struct bot *bot = &load->bots[i];
        fds[i] = (struct pollfd){bot->peer->out, POLLIN, 0};
        bot->resuming = bot->token[0] != '\0';
        if (bot->resuming)
            send_line(bot, TEXT("{\"type\":\"resume\",\"token\":\"%s\"}\n", bot->token));
        else
            start_game(load, bot);
    }
    for (int open = BOTS; open > 0;) {
        assert_true(poll(fds, BOTS, rig->patience_ms) > 0);
        for (int i = 0; i < BOTS; i++) {
            if (fds[i].revents == 0 || serve_bot(load, &load->bots[i]))
                continue;
            peer_close(load->bots[i].peer);
            fds[i].fd = -1;
            open--;
        }
    }
    assert_int_equal(peer_finish(rig->server, 0), 128 + SIGKILL);
    peer_close(rig->server);
    peer_close(killer);
}

TEST(whatever_a_player_saw_survives_kill_9)
{
    struct rig *rig = *state;
    struct load *load = memory_zeroed(sizeof *load);
    const int64_t rounds = setting("CRASH_ROUNDS", 20);
    for (int64_t round = 0; round < rounds; round++)
        play_round(rig, load);
    print_message("%lld kills, %lld states seen, %lld resumes compared\n", (long long)rounds,
                  (long long)load->states, (long long)load->resumes);
    assert_true(load->resumes >= rounds);
    free(load);

    sqlite3 *db = NULL;
    sqlite3_stmt *check = NULL;
    sqlite3_open(TEXT("%s/.local/state/inarow/games.db", rig->home), &db);
    sqlite3_prepare_v2(db, "PRAGMA integrity_check", -1, &check, NULL);
    assert_int_equal(sqlite3_step(check), SQLITE_ROW);
    assert_string_equal((const char *)sqlite3_column_text(check, 0), "ok");
    sqlite3_finalize(check);
    sqlite3_close(db);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(whatever_a_player_saw_survives_kill_9),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
