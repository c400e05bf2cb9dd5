#include "tests/bench/room.h"

#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/rng.h"
#include "common/game/settings.h"
#include "tests/bench/player.h"

enum { GAMES_A_PAIR = 2, SIDE = 3, EVENTS = 256, READ_BYTES = 65536, PATIENCE_MS = 20000 };

/* A bot or a page. */
struct member {
    struct player player;
    struct buffer unread; /* the start of a line */
    int won, drawn, lost;
};

struct room {
    int poller, bots;
    int bots_playing, pages_waiting;
    bool has_begun;
    char code[CODE_SIZE];
    struct rng rng;
    struct room_result result;
    struct buffer final_table;
    struct member members[]; /* the bots, and then the pages */
};

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static void join(const struct room *room, const struct member *bot)
{
    player_ask(&bot->player, TEXT("{\"type\":\"join\",\"game\":\"%s\"}\n", room->code), 0);
}

static void move(struct room *room, const struct member *bot, const char *state)
{
    const char *rows = value_at(state, "\"board\":[\"");
    int row = 0, col = 0;
    do {
        row = rng_below(&room->rng, SIDE);
        col = rng_below(&room->rng, SIDE);
    } while (rows[row * (SIDE + 3) + col] != EMPTY);
    player_ask(&bot->player, TEXT("{\"type\":\"move\",\"row\":%d,\"col\":%d}\n", row + 1, col + 1),
               0);
    room->result.moves++;
}

static void bot_reads(struct room *room, struct member *bot, const char *line)
{
    if (starts_with(line, "{\"type\":\"error\"")) {
        require(starts_with(value_at(line, "\"code\":"), "\"game_over\""), line);
        room->bots_playing--;
    }
    if (!starts_with(line, "{\"type\":\"state\""))
        return;
    const char *you = value_at(line, "\"you\":");
    if (strncmp(value_at(line, "\"turn\":"), you, strlen("\"X\"")) == 0) {
        move(room, bot, line);
    } else if (starts_with(value_at(line, "\"status\":"), "\"over\"")) {
        const char *winner = value_at(line, "\"winner\":");
        if (starts_with(winner, "null"))
            bot->drawn++;
        else if (winner[1] == you[1])
            bot->won++;
        else
            bot->lost++;
        join(room, bot);
    }
}

static void page_reads(struct room *room, const char *line, size_t size)
{
    if (!starts_with(line, "data: {\"type\":\"standings\""))
        return;
    room->result.tables++;
    room->result.table_bytes += (int64_t)size;
    if (starts_with(value_at(line, "\"status\":"), "\"over\"") && --room->pages_waiting == 0)
        buffer_add_text(&room->final_table, line);
}

static void receive(struct room *room, struct member *member)
{
    struct buffer *unread = &member->unread;
    const ssize_t size =
        recv(member->player.replies, buffer_reserve(unread, READ_BYTES), READ_BYTES, 0);
    require(size > 0, "a connection that stays open");
    buffer_set_size(unread, unread->size + (size_t)size);
    char *line = unread->data;
    for (char *end = NULL; (end = strchr(line, '\n')) != NULL; line = end + 1) {
        *end = '\0';
        if (member->player.posts < 0)
            bot_reads(room, member, line);
        else
            page_reads(room, line, (size_t)(end - line));
    }
    buffer_drop_front(unread, (size_t)(line - unread->data));
}

static int receive_some(struct room *room, int timeout_ms)
{
    struct epoll_event events[EVENTS];
    const int count = epoll_wait(room->poller, events, EVENTS, timeout_ms);
    for (int i = 0; i < count; i++)
        receive(room, events[i].data.ptr);
    return count;
}

static void open_tournament(struct room *room, const struct subject *subject)
{
    char reply[1024] = "";
    const int organiser = subject_connect(subject);
    exchange(organiser,
             TEXT("{\"type\":\"tournament\",\"rows\":%d,\"games\":%d,\"players\":%d}\n", SIDE,
                  GAMES_A_PAIR, room->bots),
             0);
    require(recv(organiser, reply, sizeof reply - 1, 0) > 0, "opening a tournament");
    memcpy(room->code, value_at(reply, "\"tournament\":\""), CODE_LENGTH);
    close(organiser);
}

struct room *room_new(const struct subject *subject, int bots)
{
    struct room *room = memory_zeroed(sizeof *room + 2 * (size_t)bots * sizeof room->members[0]);
    room->poller = epoll_create1(0);
    room->bots = room->bots_playing = room->pages_waiting = bots;
    open_tournament(room, subject);
    for (int i = 0; i < 2 * bots; i++) {
        struct player *player = &room->members[i].player;
        if (i < bots) {
            *player = (struct player){subject_connect(subject), -1, ""};
            player_ask(player, TEXT("{\"type\":\"name\",\"name\":\"bot %d\"}\n", i), 1);
        } else {
            *player = player_open_stream(subject, subject_dial(subject->web_port));
            player_ask(
                player,
                TEXT("{\"type\":\"standings\",\"game\":\"%s\",\"follow\":true}\n", room->code), 1);
        }
        epoll_ctl(room->poller, EPOLL_CTL_ADD, player->replies,
                  &(struct epoll_event){EPOLLIN, {.ptr = &room->members[i]}});
    }
    return room;
}

bool room_run(struct room *room, int ms)
{
    for (int i = 0; !room->has_begun && i < room->bots; i++)
        join(room, &room->members[i]);
    room->has_begun = true;
    for (const int64_t end = clock_ms() + ms; room->bots_playing > 0 && clock_ms() < end;)
        require(receive_some(room, PATIENCE_MS) > 0, "a reply in time");
    return room->bots_playing > 0;
}

struct room_result room_finish(struct room *room)
{
    while (room->pages_waiting > 0)
        require(receive_some(room, PATIENCE_MS) > 0, "the final table");
    for (int i = 0; i < room->bots; i++) {
        const struct member *bot = &room->members[i];
        const char *row = value_at(room->final_table.data, TEXT("\"name\":\"bot %d\"", i));
        require(bot->won + bot->drawn + bot->lost == GAMES_A_PAIR * (room->bots - 1),
                "every bot playing everybody");
        require(starts_with(value_at(row, "\"won\":"),
                            TEXT("%d,\"drawn\":%d,\"lost\":%d,", bot->won, bot->drawn, bot->lost)),
                "a table that agrees with the bots");
    }
    return room->result;
}

void room_free(struct room *room)
{
    for (int i = 0; i < 2 * room->bots; i++) {
        close(room->members[i].player.replies);
        if (i >= room->bots)
            close(room->members[i].player.posts);
        buffer_free(&room->members[i].unread);
    }
    buffer_free(&room->final_table);
    close(room->poller);
    free(room);
}
