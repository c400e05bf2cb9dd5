#include "tests/bench/player.h"

#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

/* About what a phone's browser sends with each request. */
#define HEADERS                                                                                    \
    "Host: localhost\r\nConnection: keep-alive\r\nOrigin: http://localhost\r\nAccept: */*\r\n"     \
    "User-Agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "       \
    "Chrome/120.0.0.0 Mobile Safari/537.36\r\nAccept-Encoding: gzip, deflate\r\n"                  \
    "Accept-Language: en-US,en;q=0.9\r\n"

static void read_through(int fd, const char *last, char text[4096])
{
    size_t size = 0;
    do {
        const ssize_t added = recv(fd, text + size, 4095 - size, 0);
        require(added > 0, "an answer on the web port");
        size += (size_t)added;
        text[size] = '\0';
    } while (strstr(text, last) == NULL);
}

struct player player_open_stream(const struct subject *subject, int posts)
{
    struct player player = {subject_dial(subject->web_port), posts, ""};
    char text[4096];
    exchange(player.replies, "GET /events HTTP/1.1\r\n" HEADERS "\r\n", 0);
    read_through(player.replies, "\"hello\"", text);
    const char *key = strstr(text, "\"key\":\"");
    require(key != NULL && sscanf(key, "\"key\":\"%63[^\"]", player.key) == 1, "a stream's key");
    return player;
}

void player_ask(const struct player *player, const char *line, int messages)
{
    if (player->posts < 0) {
        exchange(player->replies, line, messages);
        return;
    }
    char answer[4096];
    exchange(player->posts,
             TEXT("POST /requests HTTP/1.1\r\n" HEADERS
                  "X-Inarow-Stream: %s\r\nContent-Length: %zu\r\n\r\n%s",
                  player->key, strlen(line), line),
             0);
    exchange(player->replies, "", 2 * messages); /* an event is two lines */
    read_through(player->posts, "\r\n\r\n", answer);
    require(strncmp(answer, "HTTP/1.1 204", 12) == 0, "a POST that is taken");
}
