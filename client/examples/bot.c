/* A bot for inarow. Edit choose_move; the rest is plumbing. See protocol.md. To build it:
 *
 *     cc bot.c -o bot -lcjson
 *
 * That needs cJSON, which on Debian is libcjson-dev. Then `./bot --help` says how to run it. */
#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <netdb.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>

enum { SIDE = 27 }; /* the largest board, and a border around it */

/* Sets *row and *col to your move. A cell is 'X', 'O', '.' if it is empty, or 'x' if renju forbids
 * it. Outside the board it is 0. `you` is 'X' or 'O', and k in a row wins.
 *
 * To port the textbook's function:
 * 1. Count from 1, not from 0: the corners are board[1][1] and board[rows][cols].
 * 2. Look for '.', not for ' '.
 * 3. Set *row and *col, instead of writing '#' into the board. */
static void choose_move(char board[SIDE][SIDE], int rows, int cols, char you, int k, int *row,
                        int *col)
{
    (void)you, (void)k; /* A better bot would use these two. */
    do {
        *row = 1 + rand() % rows;
        *col = 1 + rand() % cols;
    } while (board[*row][*col] != '.');
}

static const char help[] =
    "usage: bot [HOST] [FLAGS]\n"
    "  HOST, --port PORT  the server, by default localhost and 3333\n"
    "  --name NAME        the name that others see. Its secret key is kept in bot-NAME.key\n"
    "  --join CODE        play this game or tournament, and not the computer\n"
    "  --games N          at most so many: by default 10 with the computer, or a whole tournament\n"
    "  --level LEVEL      the computer's: 1 to 10, random, easy, medium or hard\n"
    "  --size N           the side of the computer's board, by default 3\n";

static const char *host = "localhost", *port = "3333", *level = "random", *name, *join;
static int games = -1, size = 3, played, won, lost, drawn;
static FILE *server;           /* NULL while we are cut off */
static cJSON *message, *state; /* the newest message, and the newest state of our game */
static char key[66];           /* the secret by which the server knows us */
static char code[20];          /* of the game or tournament where we last had a seat */
static char counted[20];       /* of the last game in the score, so that none counts twice */
static bool state_is_new, in_tournament;

/* Says why, and ends the program. */
#define FAIL(...) (fprintf(stderr, __VA_ARGS__), exit(1))

/* In a message, a missing field is NULL, and a missing text is "". */
#define field(object, label) cJSON_GetObjectItemCaseSensitive(object, label)

static const char *text(const cJSON *object, const char *label)
{
    const char *value = cJSON_GetStringValue(field(object, label));
    return value != NULL ? value : "";
}

static bool is(const cJSON *object, const char *label, const char *value)
{
    return strcmp(text(object, label), value) == 0;
}

static cJSON *one_field(const char *label, const char *value)
{
    cJSON *fields = cJSON_CreateObject();
    cJSON_AddStringToObject(fields, label, value);
    return fields;
}

static void note_state(void)
{
    cJSON_Delete(state);
    state = cJSON_Duplicate(message, true);
    state_is_new = true;
    in_tournament = field(state, "tournament") != NULL;
    snprintf(code, sizeof code, "%s", text(state, in_tournament ? "tournament" : "game"));
    if (is(state, "status", "waiting"))
        printf("Waiting for an opponent in %s %s\n", in_tournament ? "tournament" : "game", code);
    const cJSON *opponent = field(field(state, "players"), is(state, "you", "X") ? "O" : "X");
    if (!is(state, "status", "over") || !cJSON_IsObject(opponent) || is(state, "game", counted))
        return;
    snprintf(counted, sizeof counted, "%s", text(state, "game"));
    const char *result = "no result";
    if (is(state, "winner", text(state, "you")))
        result = "won", won++;
    else if (!is(state, "winner", ""))
        result = "lost", lost++;
    else if (!is(state, "reason", "abandoned"))
        result = "drawn", drawn++;
    /* A tournament gives us a game with no result again. */
    played = in_tournament ? won + lost + drawn : played + 1;
    printf("Game %s against %s: %s (%s).\n", counted, text(opponent, "name"), result,
           text(state, "reason"));
    if (field(state, "cause") != NULL)
        puts(text(field(state, "cause"), "message"));
    if (join == NULL && strcmp(result, "lost") == 0) {
        printf("You were %s:\n", text(state, "you"));
        for (const cJSON *row = field(state, "board")->child; row != NULL; row = row->next)
            printf("  %s\n", row->valuestring);
    }
}

/* Every message from the server passes through here. Returns false if we are cut off. */
static bool receive(void)
{
    static char line[65536];
    size_t length = 0;
    for (int byte = 0; server != NULL && length < sizeof line && (byte = getc(server)) != '\n';) {
        if (byte != EOF) {
            line[length++] = (char)byte;
        } else if (ferror(server) && (errno == EAGAIN || errno == EINTR)) {
            /* Only sending shows that a quiet connection is dead. A blank line is ignored. */
            clearerr(server);
            dprintf(fileno(server), "\n");
        } else {
            fclose(server);
            server = NULL;
        }
    }
    cJSON_Delete(message);
    message = server != NULL ? cJSON_ParseWithLength(line, length) : NULL;
    if (server != NULL && message == NULL)
        FAIL("%s port %s is not where bots connect. The usual port is 3333.\n", host, port);
    if (is(message, "type", "error") || is(message, "type", "notice"))
        fprintf(stderr, "%s\n", text(message, "message"));
    if (is(message, "code", "replaced"))
        exit(1); /* To come back would start a fight for the seat. */
    if (is(message, "type", "state"))
        note_state();
    return server != NULL;
}

/* Sends a request with these fields, which it frees, and leaves the reply in `message`. Only a
 * reply has an "id"; the rest are events. Returns true if the request was refused. */
static bool ask(const char *type, cJSON *fields)
{
    cJSON_AddStringToObject(fields, "type", type);
    char *line = cJSON_PrintUnformatted(fields);
    if (server != NULL)
        dprintf(fileno(server), "%s\n", line);
    free(line);
    cJSON_Delete(fields);
    while (receive() && field(message, "id") == NULL)
        continue;
    return is(message, "type", "error");
}

/* Reads this name's key, and makes its file the first time. A guest's lasts for one run. */
static void find_key(void)
{
    unsigned long long bits[2];
    if (getentropy(bits, sizeof bits) != 0)
        abort();
    snprintf(key, sizeof key, "%016llx%016llx", bits[0], bits[1]);
    if (name == NULL)
        return;
    char path[256] = "bot-", *end = path + strlen(path);
    for (const unsigned char *c = (const void *)name; *c != '\0' && end < path + 240; c++)
        end += snprintf(end, 4, isalnum(*c) || strchr("-_", *c) || *c > 127 ? "%c" : "%%%02X", *c);
    memcpy(end, ".key", sizeof ".key");
    umask(077); /* Nobody else may read it. */
    struct stat status;
    const bool is_new = stat(path, &status) != 0 || status.st_size == 0;
    FILE *file = fopen(path, is_new ? "w+" : "r");
    if (file == NULL || (is_new && dprintf(fileno(file), "%s\n", key) < 0))
        FAIL("Cannot keep a key in %s: %s. Use a folder of yours.\n", path, strerror(errno));
    if (!is_new && (fscanf(file, "%*[^!-~]") < 0 || fscanf(file, "%65[!-~]", key) != 1))
        key[0] = '\0'; /* What was skipped is the blanks or the BOM that an editor may add. */
    fclose(file);
    if (strlen(key) < 16 || strlen(key) > 64)
        FAIL("%s holds no key. Put back a copy, or delete it to be a new player.\n", path);
    printf("This bot's key is in %s. Keep that file, and keep it to yourself.\n", path);
}

/* Returns false if the server cannot be reached. A refusal has been printed when it exits. */
static bool connect_to_server(void)
{
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM}, *found = NULL;
    if (getaddrinfo(host, port, &wanted, &found) != 0)
        return false;
    for (const struct addrinfo *a = found; a != NULL && server == NULL; a = a->ai_next) {
        const struct timeval quiet = {.tv_sec = 5};
        const int fd = socket(a->ai_family, a->ai_socktype, a->ai_protocol);
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &quiet, sizeof quiet);
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &quiet, sizeof quiet);
        if (connect(fd, a->ai_addr, a->ai_addrlen) != 0 || (server = fdopen(fd, "r")) == NULL)
            close(fd);
    }
    freeaddrinfo(found);
    cJSON_Delete(state);
    state = NULL;
    if (receive() && is(message, "type", "error") && code[0] == '\0') /* The server speaks first. */
        exit(1);
    if (name != NULL && ask("name", one_field("name", name)))
        exit(1); /* A refused name gets no key file. */
    if (server != NULL && key[0] == '\0')
        find_key();
    if (ask("name", one_field("key", key)))
        exit(1);
    if (server != NULL && code[0] != '\0') {
        puts("Connected again.");
        /* Unlike `join`, this takes the seat from our old connection, if that lingers. */
        ask("resume", one_field("game", code));
    }
    return server != NULL;
}

/* An alarm calls this in the middle of choose_move, where `write` is safe and printf is not. */
static void warn_of_endless_loop(int signal_number)
{
    static const char warning[] =
        "choose_move has not returned after 3 s. If it is not just slow, it may be looking for a\n"
        "cell that it cannot find: an empty cell is '.', not ' ', and rows count from 1, not 0.\n";
    (void)signal_number, (void)!write(STDERR_FILENO, warning, sizeof warning - 1);
}

static void take_turn(void)
{
    char board[SIDE][SIDE] = {{0}};
    const int rows = field(state, "rows")->valueint, cols = field(state, "cols")->valueint;
    const cJSON *lines = field(state, "board"), *forbidden = field(state, "forbidden"), *cell;
    for (int r = 1; r <= rows; r++)
        snprintf(&board[r][1], SIDE - 1, "%s", cJSON_GetArrayItem(lines, r - 1)->valuestring);
    cJSON_ArrayForEach (cell, forbidden)
        board[cell->child->valueint][cell->child->next->valueint] = 'x';
    /* This is the state's "you", except in a swap2 opening, where one player places both. */
    const char stone = field(state, "ply")->valueint % 2 == 0 ? 'X' : 'O';
    int row = 0, col = 0;
    alarm(3);
    choose_move(board, rows, cols, stone, field(state, "k")->valueint, &row, &col);
    alarm(0);

    cJSON *move = cJSON_CreateObject();
    cJSON_AddNumberToObject(move, "row", row);
    cJSON_AddNumberToObject(move, "col", col);
    cJSON_AddNumberToObject(move, "rev", field(state, "rev")->valuedouble);
    state_is_new = false;
    if (!ask("move", move) || is(message, "code", "stale") || is(message, "code", "game_over"))
        return;
    /* A loss on time tells everyone what was refused. A resignation would not. */
    const bool is_timed = field(state, "clock") != NULL;
    fprintf(stderr, "choose_move gave row %d, column %d, which was refused. %s.\n", row, col,
            is_timed ? "Letting the clock run out" : "Resigning");
    if (!is_timed)
        ask("resign", cJSON_CreateObject());
}

/* Returns true if that was refused. */
static bool ask_for_practice(void)
{
    cJSON *fields = one_field("opponent", "computer");
    cJSON_AddStringToObject(fields, "seat", played % 2 == 0 ? "X" : "O");
    cJSON_AddNumberToObject(fields, "rows", size);
    if (isdigit((unsigned char)level[0]))
        cJSON_AddNumberToObject(fields, "strength", strtod(level, NULL));
    else
        cJSON_AddStringToObject(fields, "level", level);
    return ask("create", fields);
}

/* Returns false if there is no such flag, or the value does not suit it. */
static bool read_flag(const char *flag, const char *value)
{
    const char *names[] = {"--port", "--name", "--join", "--level"};
    const char **texts[] = {&port, &name, &join, &level};
    for (int i = 0; i < 4; i++)
        if (strcmp(flag, names[i]) == 0)
            return (*texts[i] = value) != NULL;
    int *number = strcmp(flag, "--games") == 0 ? &games : strcmp(flag, "--size") == 0 ? &size : 0;
    return number != NULL && value != NULL && sscanf(value, "%9d%c", number, &(char){0}) == 1;
}

int main(int argc, char **argv)
{
    for (int i = 1; i < argc; i++) {
        const char *word = argv[i];
        if (word[0] != '-')
            host = word;
        else if (strcmp(word, "--help") == 0)
            return fputs(help, stdout), 0;
        else if (!read_flag(word, argv[++i]))
            return fprintf(stderr, "%s is no flag, or needs another value.\n%s", word, help), 2;
    }
    srand((unsigned)getpid());
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN); /* Else writing to a lost connection would end the program. */
    signal(SIGALRM, warn_of_endless_loop);
    if (!connect_to_server())
        FAIL("No server answers at %s port %s. To start one, run inarow-server.\n", host, port);
    games = games < 0 && join == NULL ? 10 : games;
    bool refused = false;
    while (!refused && played != games && (join == NULL || in_tournament || played == 0)) {
        if (server == NULL) {
            /* A class may go on next week, so there is no limit. */
            fputs("The connection is lost. Waiting for the server; Ctrl-C gives up.\n", stderr);
            while (!connect_to_server())
                sleep(1);
        } else if (state == NULL || is(state, "status", "over")) {
            refused = join != NULL ? ask("join", one_field("game", join)) : ask_for_practice();
        } else if (state_is_new && is(state, "turn", text(state, "you"))) {
            take_turn();
        } else {
            receive();
        }
    }
    if (code[0] != '\0')
        printf("%d won, %d lost, %d drawn out of %d\n", won, lost, drawn, played);
    return refused && !(in_tournament && is(message, "code", "game_over")) ? 1 : 0;
}
