/* The classic console game, over a socket. To build it, with cJSON (libcjson-dev on Debian):
 *
 *     cc client.c -o client -lcjson
 *
 * Start inarow-server in another terminal, and run ./client, or ./client ADDRESS [PORT].
 *
 * There is no board array here, and no function that looks for a winner. The server is
 * authoritative: it alone holds the game and knows the rules. We only ask for a move, and it
 * answers with the new state or with a refusal. So two players always see the same board, and
 * nobody can cheat by editing this file. protocol.md lists all else that you can ask for. */
#include <cjson/cJSON.h>
#include <netdb.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static FILE *server; /* our connection, during a game */

/* A socket is like a file with another program at its far end: what one writes, the other reads.
 * The address finds the machine, and the port finds the program on it. A name such as localhost
 * may stand for several addresses, so we try each. */
static FILE *connect_to(const char *host, const char *port)
{
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM}, *found = NULL;
    if (getaddrinfo(host, port, &wanted, &found) != 0)
        return NULL;
    FILE *connection = NULL;
    for (struct addrinfo *a = found; a != NULL && connection == NULL; a = a->ai_next) {
        int fd = socket(a->ai_family, a->ai_socktype, a->ai_protocol);
        if (connect(fd, a->ai_addr, a->ai_addrlen) == 0)
            connection = fdopen(fd, "r");
        else
            close(fd);
    }
    freeaddrinfo(found);
    return connection;
}

/* A socket carries bytes, and does not show where a message ends. So each message is one line.
 * The line is JSON, which gives each value a name: {"type":"move","row":2,"col":3}.
 * This waits for the server's next line. It returns NULL if none will come, or it is not JSON. */
static cJSON *receive(void)
{
    static char *line; /* getline makes it as long as it needs to be */
    static size_t size;
    return getline(&line, &size, server) < 0 ? NULL : cJSON_Parse(line);
}

/* The text of that name in a message, or "" if there is none. */
static const char *text(const cJSON *message, const char *name)
{
    const char *value = cJSON_GetStringValue(cJSON_GetObjectItem(message, name));
    return value != NULL ? value : "";
}

static bool is(const cJSON *message, const char *name, const char *value)
{
    return strcmp(text(message, name), value) == 0;
}

/* Reads a whole line. scanf would leave a stray letter unread, and trip over it for ever. */
static char *ask(const char *question)
{
    static char *line;
    static size_t size;
    printf("%s", question);
    if (getline(&line, &size, stdin) < 0) {
        puts("\nThe input has ended. Goodbye.");
        if (server != NULL) /* Otherwise a friend would wait for us to come back. */
            dprintf(fileno(server), "{\"type\":\"quit\",\"abort\":true}\n");
        exit(0);
    }
    return line;
}

/* Whether the cell is free, or even on the board, is for the server to say. */
static void send_move(void)
{
    int row = 0, col = 0;
    char more = 0;
    while (sscanf(ask("Your move (row column): "), "%9d%*[ ,\t]%9d %c", &row, &col, &more) != 2)
        puts("Please type two numbers, such as 2 3.");
    dprintf(fileno(server), "{\"type\":\"move\",\"row\":%d,\"col\":%d}\n", row, col);
}

/* A state has the whole game, so we need remember nothing. Its board is like ["X..",".O.","..."],
 * and its "you" says whether we are X or O. */
static void draw(const cJSON *state)
{
    const char star = is(state, "star", "O") ? 'O' : 'X'; /* the one that is drawn as a star */
    const cJSON *board = cJSON_GetObjectItem(state, "board");
    const int rows = cJSON_GetArraySize(board);
    printf("\nYou are %c\n  ", text(state, "you")[0] == star ? '*' : '#');
    for (int col = 1; col <= cJSON_GetObjectItem(state, "cols")->valueint; col++)
        printf(" %2d ", col);
    for (int row = 1; row <= rows; row++) {
        const char *cells = cJSON_GetArrayItem(board, row - 1)->valuestring;
        printf("\n%2d ", row);
        for (const char *c = cells; *c != '\0'; c++)
            printf(" %c %s", *c == '.' ? ' ' : *c == star ? '*' : '#', c[1] != '\0' ? "|" : "\n");
        for (const char *c = cells; *c != '\0' && row < rows; c++)
            printf("%s", c == cells ? "   ---" : "|---");
    }
    if (is(state, "status", "waiting"))
        printf("Waiting for a friend. Give them the code %s\n", text(state, "game"));
    else if (is(state, "status", "over"))
        printf("%s (%s).\n",
               is(state, "winner", text(state, "you")) ? "You win"
               : is(state, "winner", "")               ? "Nobody wins"
                                                       : "You lose",
               text(state, "reason"));
    else if (!is(state, "turn", text(state, "you")))
        puts("Waiting for the other player.");
}

/* Shows what the server says, and moves when it is our turn, until the game is over. */
static void play(void)
{
    bool is_our_turn = false, is_over = false;
    while (!is_over) {
        cJSON *message = receive();
        if (message == NULL) {
            puts("The connection to the server is lost.");
            exit(1);
        }
        const bool is_state = is(message, "type", "state"), refused = is(message, "type", "error");
        if (is_state) {
            draw(message);
            is_our_turn = is(message, "turn", text(message, "you"));
        } else if (refused || is(message, "type", "notice")) {
            puts(text(message, "message"));
        } else if (is(message, "type", "presence")) {
            const bool is_here = cJSON_IsTrue(cJSON_GetObjectItem(message, "connected"));
            printf("%s is %s.\n", text(message, "name"), is_here ? "here" : "away");
        }
        /* If it was no move that was refused, it was our request for a game. */
        is_over = is(message, "status", "over") || (refused && !is_our_turn);
        if (is_our_turn && (is_state || refused))
            send_move();
        cJSON_Delete(message);
    }
}

/* What a person types may hold a quotation mark, so cJSON writes this line, and not printf. */
static void send_join(void)
{
    const char *code = strtok(ask("The game's code: "), " \t\r\n");
    cJSON *request = cJSON_CreateObject();
    cJSON_AddStringToObject(request, "type", "join");
    cJSON_AddStringToObject(request, "game", code != NULL ? code : "");
    char *line = cJSON_PrintUnformatted(request);
    dprintf(fileno(server), "%s\n", line);
    free(line);
    cJSON_Delete(request);
}

int main(int argc, char **argv)
{
    const char *host = argc > 1 ? argv[1] : "localhost", *port = argc > 2 ? argv[2] : "3333";
    setvbuf(stdout, NULL, _IONBF, 0); /* A question has no line end, and must show at once. */
    signal(SIGPIPE, SIG_IGN);         /* Else writing to a lost server would end us in silence. */
    for (;;) {
        puts("\n******************************\n"
             "***  1. play the computer  ***\n"
             "***  2. host a game        ***\n"
             "***  3. join a game        ***\n"
             "***  0. exit               ***\n"
             "******************************");
        int choice = 0;
        char more = 0;
        while (sscanf(ask("Choose: "), "%9d %c", &choice, &more) != 1 || choice < 0 || choice > 3)
            puts("Please type a number from 0 to 3.");
        if (choice == 0)
            return 0;
        server = connect_to(host, port);
        if (server == NULL) {
            printf("No server answers at %s port %s. To start one, run inarow-server.\n", host,
                   port);
            return 1;
        }
        if (choice == 1)
            dprintf(fileno(server), "{\"type\":\"create\",\"opponent\":\"computer\"}\n");
        else if (choice == 2)
            dprintf(fileno(server), "{\"type\":\"create\"}\n");
        else
            send_join();
        play();
        fclose(server);
        server = NULL;
    }
}
