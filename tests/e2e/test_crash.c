/* kill -9 at a random moment under load, restart, resume, and compare with what each player saw.
 * CRASH_ROUNDS sets how many times. */
#include <poll.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/socket.h>

#include "common/base/rng.h"
#include "common/protocol/message_json.h"
#include "tests/support/ledger.h"
#include "tests/support/rig.h"

enum { BOTS = 24, LIFE_US_MAX = 150000, TOURNAMENT_KILLS = 5, TOURNAMENT_LIFE_US_MAX = 40000 };

struct bot {
    struct peer *peer;
    char token[TOKEN_SIZE];
    struct state seen;
    bool resuming;
    /* The rest is for tournaments. */
    enum mark seat;
    int unanswered;  /* requests */
    bool is_joining; /* a `join` is on its way, which will replace the token */
    bool is_done;    /* no game can come for it */
};

/* The organiser is the first bot, and does not play. */
struct tournament {
    char code[CODE_SIZE];
    struct ledger ledger;
    struct standings table; /* the latest that the organiser was shown */
    int entered;            /* how many bots have come, the organiser included */
    int removing;           /* the entrant whose removal is on its way, or LEDGER_NONE */
    bool is_paused;         /* the bots only listen */
};

struct load {
    struct bot bots[BOTS];
    struct decoded decoded;
    struct rng rng;
    void (*react)(struct load *load, struct bot *bot, const struct message *message);
    struct tournament tournament;
    int64_t states, resumes, results, removals;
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

static void note_state(struct load *load, struct bot *bot, const struct message *message)
{
    const struct state *now = message->state;
    if (bot->resuming)
        compare(&bot->seen, now);
    load->resumes += bot->resuming;
    load->states++;
    bot->resuming = false;
    bot->seen = *now;
    if (message->token != NULL)
        (void)snprintf(bot->token, sizeof bot->token, "%s", message->token);
}

static void take_turn(struct load *load, const struct bot *bot)
{
    const struct state *now = &bot->seen;
    const struct rules *rules = &now->game.settings.rules;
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

static void react(struct load *load, struct bot *bot, const struct message *message)
{
    CHECK(message->type != MESSAGE_ERROR, "refused: %s", message->error.text);
    if (message->type != MESSAGE_STATE)
        return;
    note_state(load, bot, message);
    if (bot->seen.game.status == STATUS_OVER)
        start_game(load, bot);
    if (bot->seen.game.turn == message->you)
        take_turn(load, bot);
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
        load->react(load, bot, &load->decoded.message);
        buffer_drop_front(input, length + 1);
    }
    return true;
}

static void start_server(struct rig *rig, struct load *load)
{
    rig_serve(rig, "--log-level error");
    for (int i = 0; i < BOTS; i++)
        load->bots[i].peer = rig_connect(rig);
}

/* The killer is a process of its own, so that the moment owes nothing to what the bots do. */
static struct peer *start_killer(struct rig *rig, struct load *load, int life_us_max)
{
    return rig_run(rig, "sleep 0.%06d; kill -9 %d", rng_below(&load->rng, life_us_max),
                   rig->server->pid);
}

/* Serves each bot that has something to read. Returns how many are still connected. */
static int serve_bots(struct rig *rig, struct load *load)
{
    struct pollfd fds[BOTS];
    int open = 0;
    for (int i = 0; i < BOTS; i++)
        fds[i] =
            (struct pollfd){load->bots[i].peer != NULL ? load->bots[i].peer->out : -1, POLLIN, 0};
    assert_true(poll(fds, BOTS, rig->patience_ms) > 0);
    for (struct bot *bot = load->bots; bot < load->bots + BOTS; bot++) {
        if (fds[bot - load->bots].revents != 0 && !serve_bot(load, bot)) {
            peer_close(bot->peer);
            bot->peer = NULL;
        }
        open += bot->peer != NULL;
    }
    return open;
}

static void play_until_killed(struct rig *rig, struct load *load)
{
    while (serve_bots(rig, load) > 0)
        continue;
    assert_int_equal(peer_finish(rig->server, 0), 128 + SIGKILL);
    peer_close(rig->server);
}

static void send_resume(const struct bot *bot)
{
    send_line(bot, TEXT("{\"type\":\"resume\",\"token\":\"%s\"}\n", bot->token));
}

static void play_round(struct rig *rig, struct load *load)
{
    start_server(rig, load);
    struct peer *killer = start_killer(rig, load, LIFE_US_MAX);
    for (struct bot *bot = load->bots; bot < load->bots + BOTS; bot++) {
        bot->resuming = bot->token[0] != '\0';
        if (bot->resuming)
            send_resume(bot);
        else
            start_game(load, bot);
    }
    play_until_killed(rig, load);
    peer_close(killer);
}

TEST(whatever_a_player_saw_survives_kill_9)
{
    struct rig *rig = *state;
    struct load *load = memory_zeroed(sizeof *load);
    const int64_t rounds = setting("CRASH_ROUNDS", 20);
    load->react = react;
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

static void ask(struct bot *bot, const char *line)
{
    bot->unanswered++;
    send_line(bot, TEXT("%s\n", line));
}

static void ask_for_game(struct load *load, struct bot *bot)
{
    bot->is_joining = true;
    bot->is_done = false;
    ask(bot, TEXT("{\"type\":\"join\",\"game\":\"%s\"}", load->tournament.code));
}

static void enter_by_name(struct load *load, struct bot *bot)
{
    ask(bot, TEXT("{\"type\":\"name\",\"name\":\"bot %d\"}", (int)(bot - load->bots)));
    ask_for_game(load, bot);
}

static void go_on(struct load *load, struct bot *bot)
{
    if (bot->seen.game.status == STATUS_OVER) {
        ask_for_game(load, bot);
    } else if (bot->seen.game.turn == bot->seat) {
        bot->unanswered++;
        take_turn(load, bot);
    }
}

static void note_table(struct load *load, const struct message *message)
{
    struct tournament *tournament = &load->tournament;
    tournament->table = *message->standings;
    if (message->token != NULL) {
        assert_true(message->own->is_organiser);
        (void)snprintf(load->bots[0].token, TOKEN_SIZE, "%s", message->token);
    }
    if (tournament->removing == LEDGER_NONE)
        return;
    /* A removal that was not answered before the kill may or may not have been made. */
    struct ledger_entrant *entrant = &tournament->ledger.entrants[tournament->removing];
    entrant->is_removed = true;
    for (int i = 0; message->token != NULL && i < tournament->table.count; i++)
        if (strcmp(tournament->table.rows[i].who.name, entrant->name) == 0)
            entrant->is_removed = false;
    load->removals += entrant->is_removed;
    tournament->removing = LEDGER_NONE;
}

static void note_refusal(struct load *load, struct bot *bot, const struct message *message)
{
    /* The kill came after a `join` was saved, and before its token arrived. */
    if (message->error.code == ERROR_BAD_TOKEN && bot->is_joining) {
        bot->token[0] = '\0';
        enter_by_name(load, bot);
        return;
    }
    CHECK(message->error.code == ERROR_GAME_OVER, "refused: %s", message->error.text);
    /* A removal can end a game while a move is on its way. */
    if (bot->unanswered == 0 && bot->is_joining) {
        bot->is_joining = false;
        bot->is_done = true;
    }
}

static void react_in_tournament(struct load *load, struct bot *bot, const struct message *message)
{
    bot->unanswered -= message->id != NULL;
    if (message->type == MESSAGE_ERROR)
        note_refusal(load, bot, message);
    if (message->type == MESSAGE_STANDINGS && message->id != NULL && bot == load->bots)
        note_table(load, message);
    /* Someone who was removed before their first game has no game to come back to. */
    if (message->type == MESSAGE_STANDINGS && bot != load->bots) {
        assert_int_equal(message->own->row, -1);
        bot->is_done = true;
    }
    if (message->type != MESSAGE_STATE)
        return;
    ledger_note(&load->tournament.ledger, &message->state->game);
    /* Only a running game is sure to be the same one afterwards. */
    bot->resuming = bot->resuming && bot->seen.game.status == STATUS_PLAYING;
    bot->is_joining = bot->is_joining && message->token == NULL;
    bot->seat = message->you;
    note_state(load, bot, message);
    if (!load->tournament.is_paused)
        go_on(load, bot);
}

static void await_answers(struct rig *rig, struct load *load)
{
    for (const struct bot *bot = load->bots; bot < load->bots + BOTS;) {
        if (bot->unanswered == 0) {
            bot++;
            continue;
        }
        assert_int_equal(serve_bots(rig, load), BOTS);
        bot = load->bots;
    }
}

static void check_table(struct rig *rig, struct load *load)
{
    await_answers(rig, load);
    ask(load->bots, "{\"type\":\"standings\"}");
    await_answers(rig, load);
    const char *difference = ledger_difference(&load->tournament.ledger, &load->tournament.table);
    CHECK(difference == NULL, "%s", difference);
}

/* Everybody comes back and is shown their latest game. Nobody moves before the table is checked. */
static void come_back(struct rig *rig, struct load *load)
{
    start_server(rig, load);
    load->tournament.is_paused = true;
    for (struct bot *bot = load->bots; bot < load->bots + load->tournament.entered; bot++) {
        bot->resuming = bot->token[0] != '\0';
        bot->unanswered = bot->resuming ? 1 : 0;
        if (bot->resuming)
            send_resume(bot);
        else
            enter_by_name(load, bot);
    }
    check_table(rig, load);
}

static void let_play(struct load *load)
{
    load->tournament.is_paused = false;
    for (struct bot *bot = load->bots + 1; bot < load->bots + load->tournament.entered; bot++)
        if (!bot->is_done)
            go_on(load, bot);
}

static void open_tournament(struct rig *rig, struct load *load)
{
    struct tournament *tournament = &load->tournament;
    memset(load->bots, 0, sizeof load->bots);
    memset(tournament, 0, sizeof *tournament);
    tournament->entered = 1;
    tournament->removing = LEDGER_NONE;
    start_server(rig, load);
    ask(load->bots, "{\"type\":\"tournament\",\"games\":10,\"computers\":[0]}");
    await_answers(rig, load);
    memcpy(tournament->code, tournament->table.code, CODE_SIZE);
    ledger_enter(&tournament->ledger, &tournament->table.rows[0].who);
}

/* In each life of the server some enter late, and one is removed. */
static void play_tournament_round(struct rig *rig, struct load *load)
{
    struct tournament *tournament = &load->tournament;
    struct peer *killer = start_killer(rig, load, TOURNAMENT_LIFE_US_MAX);
    let_play(load);
    for (int i = 0; i <= BOTS / TOURNAMENT_KILLS && tournament->entered < BOTS; i++)
        enter_by_name(load, &load->bots[tournament->entered++]);
    const int chosen = 1 + rng_below(&load->rng, tournament->ledger.entrant_count - 1);
    const struct ledger_entrant *entrant = &tournament->ledger.entrants[chosen];
    if (chosen < tournament->ledger.entrant_count && !entrant->is_removed) {
        tournament->removing = chosen;
        ask(load->bots, TEXT("{\"type\":\"remove\",\"name\":\"%s\"}", entrant->name));
    }
    play_until_killed(rig, load);
    peer_close(killer);
    come_back(rig, load);
}

static void finish_tournament(struct rig *rig, struct load *load)
{
    ask(load->bots, TEXT("{\"type\":\"finish\",\"token\":\"%s\"}", load->bots[0].token));
    await_answers(rig, load);
    let_play(load);
    for (const struct bot *bot = load->bots + 1; bot < load->bots + BOTS; bot++)
        while (!bot->is_done)
            assert_int_equal(serve_bots(rig, load), BOTS);
    kill(rig->server->pid, SIGKILL);
    play_until_killed(rig, load);
    come_back(rig, load);
    assert_int_equal(load->tournament.table.stage, STAGE_OVER);
    load->results += load->tournament.ledger.game_count;
    kill(rig->server->pid, SIGKILL);
    play_until_killed(rig, load);
}

TEST(after_any_kill_a_tournaments_table_agrees_with_the_games_that_were_shown)
{
    struct rig *rig = *state;
    struct load *load = memory_zeroed(sizeof *load);
    const int64_t rounds = setting("CRASH_ROUNDS", 20);
    load->react = react_in_tournament;
    for (int64_t kills = 0; kills < rounds; kills += TOURNAMENT_KILLS) {
        open_tournament(rig, load);
        for (int i = 0; i < TOURNAMENT_KILLS; i++)
            play_tournament_round(rig, load);
        finish_tournament(rig, load);
    }
    print_message("%lld games, %lld removals, %lld resumes compared\n", (long long)load->results,
                  (long long)load->removals, (long long)load->resumes);
    assert_true(load->results >= rounds && load->resumes >= rounds);
    assert_true(load->removals > 0 || rounds < 20);
    free(load);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(whatever_a_player_saw_survives_kill_9),
        RIG_TEST(after_any_kill_a_tournaments_table_agrees_with_the_games_that_were_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
