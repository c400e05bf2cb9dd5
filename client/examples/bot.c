/* A bot for inarow. Edit choose_move; the rest is plumbing. See protocol.md. To build it:
 *
 *     cc bot.c -o bot -lcjson
 *
 * That needs cJSON, which on Debian is libcjson-dev. Then `./bot --help` says how to run it. */
#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <getopt.h>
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
#include <time.h>
#include <unistd.h>

enum { SIDE = 27 }; /* the largest board, and a border around it */

/* Sets *row and *col to your move. They count from 1, and so does the board: its top left cell is
 * board[1][1], and its bottom right is board[rows][cols].
 *
 * A cell is 'X', 'O', '.' if it is empty, or 'x' if renju forbids it. Outside the board it is 0.
 * `you` is 'X' or 'O', and k in a row wins. */
static void choose_move(char board[SIDE][SIDE], int rows, int cols, char you, int k, int *row,
                        int *col)
{
    (void)you; /* A better bot would use these two. */
    (void)k;
    do {
        *row = 1 + rand() % rows;
        *col = 1 + rand() % cols;
    } while (board[*row][*col] != '.');
}

static const char help[] =
    "usage: bot [HOST] [FLAGS]\n\n"
    "It plays the computer, unless you give --join, --host or --quick. Given a tournament's\n"
    "code, it plays until it has no game left there. It prints every refusal and notice from\n"
    "the server, and comes back by itself if it is cut off. With --name it keeps a secret\n"
    "key in this folder, in bot-NAME.key. Whoever runs it with that file is the same player.\n\n"
    "  HOST, --port PORT  the server, by default localhost and 3333\n"
    "  --name NAME        the name that others see\n"
    "  --join CODE        join this game or tournament\n"
    "  --host             open a game and print its code\n"
    "  --quick            play whoever asks for the same settings\n"
    "  --games N          by default 10 with the computer, all of a tournament, else 1\n"
    "  --level LEVEL      the computer's: 1 to 10, random, easy, medium or hard\n"
    "  --size N           the board's side, by default 3\n"
    "  --rule RULE        freestyle, exact or renju\n"
    "  --swap2            begin with the swap2 opening\n"
    "  --clock CLOCK      3+2 is 3 minutes each, plus 2 seconds a move; or 10s+1\n"
    "  --grace-ms MS      how long a dropped player's seat is held\n"
    "  --lang LANG        the language of the server's sentences: en or zh\n"
    "  --patience N       for how many seconds to try to come back\n";

/* The flags. */
static const char *host = "localhost", *port = "3333", *level = "random", *name, *join, *lang;
static bool hosts, quick;
static int games = -1, size = 3, patience = 120;
static cJSON *settings; /* the rule, the clock and so on, as a request has them */

/* The connection. */
enum { QUIET_SECONDS = 5 };
static FILE *server;      /* NULL while we are cut off */
static char trouble[400]; /* why we are */
static cJSON *message;    /* the newest from the server */
static char secret[66];   /* our key, by which the server knows us */

/* The games. */
static cJSON *state; /* the newest state of our game, or NULL */
static bool state_is_new, in_tournament, opponent_is_away;
static char code[20];    /* of the game or tournament where we last had a seat */
static char counted[20]; /* the code of the last game in the score, so that none counts twice */
static int played, won, lost, drawn;

/* ---- Reading JSON. A missing field is NULL, and a missing text is "". ---- */

static cJSON *field(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const char *text(const cJSON *object, const char *key)
{
    const char *value = cJSON_GetStringValue(field(object, key));
    return value != NULL ? value : "";
}

static int number(const cJSON *object, const char *key)
{
    return field(object, key)->valueint;
}

static bool is(const cJSON *object, const char *key, const char *value)
{
    return strcmp(text(object, key), value) == 0;
}

/* ---- What the server tells us ---- */

static void note_opponent(const cJSON *opponent)
{
    const bool is_away = cJSON_IsFalse(field(opponent, "connected"));
    if (is_away != opponent_is_away)
        printf("%s is %s.\n", text(opponent, "name"),
               is_away ? "cut off, and may come back" : "back");
    opponent_is_away = is_away;
}

static void note_result(const cJSON *opponent)
{
    const char *result = "no result";
    if (is(state, "winner", text(state, "you"))) {
        result = "won";
        won++;
    } else if (!is(state, "winner", "")) {
        result = "lost";
        lost++;
    } else if (!is(state, "reason", "abandoned")) {
        result = "drawn";
        drawn++;
    }
    played++;
    opponent_is_away = false;
    snprintf(counted, sizeof counted, "%s", text(state, "game"));
    printf("Game %s against %s: %s (%s).\n", counted, text(opponent, "name"), result,
           text(state, "reason"));
    if (field(state, "cause") != NULL)
        puts(text(field(state, "cause"), "message"));
}

static void note_state(void)
{
    cJSON_Delete(state);
    state = cJSON_Duplicate(message, true);
    state_is_new = true;
    in_tournament = field(state, "tournament") != NULL;
    const char *where = in_tournament ? "tournament" : "game";
    snprintf(code, sizeof code, "%s", text(state, where));
    const cJSON *opponent = field(field(state, "players"), is(state, "you", "X") ? "O" : "X");
    if (is(state, "status", "waiting")) {
        printf("Waiting for an opponent in %s %s\n", where, code);
    } else if (is(state, "status", "playing")) {
        note_opponent(opponent);
    } else if (cJSON_IsObject(opponent) && !is(state, "game", counted)) {
        note_result(opponent);
    }
}

static void print_score(void)
{
    if (code[0] == '\0')
        return; /* We never had a seat. */
    printf("%d won, %d lost, %d drawn", won, lost, drawn);
    if (won + lost + drawn < played)
        printf(", %d with no result", played - won - lost - drawn);
    printf(" out of %d\n", played);
}

/* ---- The key ---- */

static void need_file(bool has_worked, const char *path)
{
    if (has_worked)
        return;
    fprintf(stderr, "Cannot keep a key in %s: %s. Run this in a folder of yours.\n", path,
            strerror(errno));
    exit(1);
}

/* Reads this name's key, and makes its file the first time. A guest's lasts for one run. */
static void find_key(void)
{
    unsigned long long bits[2];
    if (getentropy(bits, sizeof bits) != 0)
        abort();
    snprintf(secret, sizeof secret, "%016llx%016llx", bits[0], bits[1]);
    if (name == NULL)
        return;
    char path[256] = "bot-", *end = path + strlen(path);
    for (const unsigned char *c = (const void *)name; *c != '\0' && end < path + 240; c++)
        end += snprintf(end, 4, isalnum(*c) || strchr("-_", *c) || *c > 127 ? "%c" : "%%%02X", *c);
    memcpy(end, ".key", sizeof ".key");
    struct stat status;
    if (stat(path, &status) != 0 || status.st_size == 0) {
        umask(077);
        FILE *made = fopen(path, "w");
        need_file(made != NULL && fprintf(made, "%s\n", secret) > 0 && fclose(made) == 0, path);
    }
    FILE *file = fopen(path, "r");
    need_file(file != NULL, path);
    size_t length = 0;
    for (int byte = 0; length < sizeof secret - 1 && (byte = getc(file)) != EOF;)
        if (isgraph(byte)) /* An editor may add blanks or a BOM. */
            secret[length++] = (char)byte;
    secret[length] = '\0';
    fclose(file);
    if (length < 16 || length > 64) {
        fprintf(stderr, "%s holds no key. Put back a copy, or delete it to be a new player.\n",
                path);
        exit(1);
    }
    printf("This bot's key is in %s. Keep that file, and keep it to yourself.\n", path);
}

/* ---- The connection ---- */

static void dial(void)
{
    struct addrinfo *addresses = NULL;
    const int error =
        getaddrinfo(host, port, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (error != 0) {
        snprintf(trouble, sizeof trouble, "%s port %s: %s", host, port, gai_strerror(error));
        return;
    }
    for (const struct addrinfo *a = addresses; a != NULL && server == NULL; a = a->ai_next) {
        const struct timeval quiet = {.tv_sec = QUIET_SECONDS};
        const int fd = socket(a->ai_family, a->ai_socktype, a->ai_protocol);
        setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &quiet, sizeof quiet);
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &quiet, sizeof quiet);
        if (connect(fd, a->ai_addr, a->ai_addrlen) == 0) {
            server = fdopen(fd, "r");
        } else {
            snprintf(trouble, sizeof trouble, "%s port %s: %s", host, port, strerror(errno));
            close(fd);
        }
    }
    freeaddrinfo(addresses);
}

/* Returns NULL if we are cut off. */
static const char *read_line(void)
{
    static char line[65536];
    size_t length = 0;
    while (server != NULL) {
        const int byte = getc(server);
        if (byte == '\n' || length == sizeof line - 1) {
            line[length] = '\0';
            return line;
        }
        if (byte != EOF) {
            line[length++] = (char)byte;
        } else if (ferror(server) && (errno == EAGAIN || errno == EINTR)) {
            /* Only sending shows that a quiet connection is dead. A blank line is ignored. */
            clearerr(server);
            dprintf(fileno(server), "\n");
        } else {
            snprintf(trouble, sizeof trouble, "The server closed the connection.");
            fclose(server);
            server = NULL;
        }
    }
    return NULL;
}

/* Every message from the server passes through here. Returns false if we are cut off. */
static bool receive(void)
{
    const char *line = read_line();
    cJSON_Delete(message);
    message = cJSON_Parse(line);
    if (line != NULL && message == NULL) {
        fprintf(stderr, "%s port %s is not where bots connect. The usual port is 3333.\n", host,
                port);
        exit(1);
    }
    if (is(message, "type", "error") || is(message, "type", "notice"))
        fprintf(stderr, "%s\n", text(message, "message"));
    if (is(message, "code", "replaced"))
        exit(1); /* To come back would start a fight for the seat. */
    if (is(message, "type", "state"))
        note_state();
    if (is(message, "type", "presence") && is(state, "status", "playing"))
        note_opponent(message);
    return message != NULL;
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

static cJSON *one_field(const char *key, const char *value)
{
    cJSON *fields = cJSON_CreateObject();
    cJSON_AddStringToObject(fields, key, value);
    return fields;
}

/* Returns false if the server cannot be reached. A refusal has been printed when it exits. */
static bool connect_to_server(void)
{
    cJSON_Delete(state);
    state = NULL;
    dial();
    if (!receive()) /* The server speaks first. */
        return false;
    if (is(message, "type", "error"))
        exit(1);
    if (lang != NULL && ask("lang", one_field("lang", lang)))
        exit(1);
    if (name != NULL && ask("name", one_field("name", name)))
        exit(1); /* A refused name gets no key file. */
    if (server != NULL && secret[0] == '\0')
        find_key();
    if (ask("name", one_field("key", secret)))
        exit(1);
    if (server != NULL && code[0] != '\0') {
        puts("Connected again.");
        /* Unlike `join`, this takes the seat from our old connection, if that lingers.
         * If it is refused, we are at no game, and so play_games asks for one. */
        ask("resume", one_field("game", code));
    }
    return server != NULL;
}

/* ---- Playing ---- */

static void take_turn(void)
{
    char board[SIDE][SIDE] = {{0}};
    const int rows = number(state, "rows"), cols = number(state, "cols");
    for (int row = 1; row <= rows; row++)
        snprintf(&board[row][1], SIDE - 1, "%s",
                 cJSON_GetArrayItem(field(state, "board"), row - 1)->valuestring);
    const cJSON *forbidden = field(state, "forbidden"), *cell = NULL;
    cJSON_ArrayForEach (cell, forbidden)
        board[cJSON_GetArrayItem(cell, 0)->valueint][cJSON_GetArrayItem(cell, 1)->valueint] = 'x';

    /* This is the state's "you", except in a swap2 opening, where one player places both. */
    const char stone = number(state, "ply") % 2 == 0 ? 'X' : 'O';
    int row = 0, col = 0;
    choose_move(board, rows, cols, stone, number(state, "k"), &row, &col);

    cJSON *move = cJSON_CreateObject();
    cJSON_AddNumberToObject(move, "row", row);
    cJSON_AddNumberToObject(move, "col", col);
    cJSON_AddNumberToObject(move, "rev", number(state, "rev"));
    if (!ask("move", move) || is(message, "code", "stale") || is(message, "code", "game_over"))
        return;
    /* A loss on time tells everyone what was refused. A resignation would not. */
    const bool is_timed = field(state, "clock") != NULL;
    fprintf(stderr, "choose_move gave row %d, column %d, which was refused. %s.\n", row, col,
            is_timed ? "Letting the clock run out" : "Resigning");
    if (!is_timed)
        ask("resign", cJSON_CreateObject());
}

static bool ask_for_rematch(void)
{
    if (ask("rematch", cJSON_CreateObject())) {
        puts("So there is no rematch.");
        return false;
    }
    if (is(message, "type", "ok"))
        puts("Waiting for the opponent to agree to a rematch.");
    while (is(state, "status", "over") && receive()) {
        if (is(message, "status", "declined") || is(message, "status", "cancelled")) {
            puts("The opponent did not agree to a rematch.");
            return false;
        }
    }
    return true;
}

static cJSON *new_game_fields(void)
{
    cJSON *fields = cJSON_Duplicate(settings, true);
    cJSON_AddNumberToObject(fields, "rows", size);
    if (!quick)
        cJSON_AddStringToObject(fields, "seat", played % 2 == 0 ? "X" : "O");
    if (quick || hosts)
        return fields;
    cJSON_AddStringToObject(fields, "opponent", "computer");
    if (level[strspn(level, "0123456789")] == '\0')
        cJSON_AddNumberToObject(fields, "strength", strtod(level, NULL));
    else
        cJSON_AddStringToObject(fields, "level", level);
    return fields;
}

/* After a restart or a lost reply, a person may be waiting for us in a game like ours. */
static const char *game_left_behind(void)
{
    ask("mine", cJSON_CreateObject());
    const char *rule = is(settings, "rule", "") ? "freestyle" : text(settings, "rule");
    const cJSON *mine = field(message, "games"), *game = NULL;
    cJSON_ArrayForEach (game, mine) {
        const cJSON *players = field(game, "players");
        if (is(game, "status", "over") || field(game, "tournament") ||
            field(field(players, "X"), "level") || field(field(players, "O"), "level"))
            continue;
        const bool is_free = cJSON_IsFalse(field(field(players, text(game, "you")), "connected"));
        if (is_free && number(game, "rows") == size && is(game, "rule", rule))
            return text(game, "game");
    }
    return NULL;
}

/* Returns false if there are no more games to be had. */
static bool ask_for_game(void)
{
    if (join != NULL && played > 0 && !in_tournament)
        return ask_for_rematch();
    const char *game = hosts || quick ? game_left_behind() : join;
    cJSON *fields = game != NULL ? one_field("game", game) : new_game_fields();
    if (!ask(game != NULL || quick ? "join" : "create", fields))
        return true;
    if (in_tournament && is(message, "code", "game_over"))
        return false;
    exit(1);
}

static bool wants_more(void)
{
    if (games >= 0)
        return played < games;
    return in_tournament || played < (join != NULL || hosts || quick ? 1 : 10);
}

/* Returns false if we were cut off before the end. */
static bool play_games(void)
{
    while (server != NULL && wants_more()) {
        if (state == NULL || is(state, "status", "over")) {
            if (!ask_for_game())
                return true;
        } else if (state_is_new && is(state, "turn", text(state, "you"))) {
            state_is_new = false;
            take_turn();
        } else {
            receive();
        }
    }
    return !wants_more();
}

/* ---- The command line ---- */

static void bad_flag(const char *flag, const char *problem)
{
    fprintf(stderr, "--%s %s\n", flag, problem);
    exit(2);
}

static int whole_number(const char *flag)
{
    char *end = NULL;
    const long value = strtol(optarg, &end, 10);
    if (end == optarg || *end != '\0' || value < 0 || value > 2000000000)
        bad_flag(flag, "needs a whole number");
    return (int)value;
}

static void read_clock(void)
{
    double start = 0, gain = 0;
    char more = 0;
    if (sscanf(optarg, "%5lf+%5lf%c", &start, &gain, &more) == 2)
        start *= 60;
    else if (sscanf(optarg, "%5lfs+%5lf%c", &start, &gain, &more) != 2)
        bad_flag("clock", "needs minutes+seconds, such as 3+2, or 10s+1");
    cJSON *clock = cJSON_AddObjectToObject(settings, "clock");
    cJSON_AddNumberToObject(clock, "initial_ms", (double)(long)(start * 1000 + 0.5));
    cJSON_AddNumberToObject(clock, "increment_ms", (double)(long)(gain * 1000 + 0.5));
}

static void read_flags(int argc, char **argv)
{
    /* A 1 means that the flag takes a value. The letter is only for the switch below. */
    static const struct option flags[] = {
        {"port", 1, NULL, 'p'},     {"name", 1, NULL, 'n'},     {"join", 1, NULL, 'j'},
        {"host", 0, NULL, 'H'},     {"quick", 0, NULL, 'q'},    {"games", 1, NULL, 'g'},
        {"level", 1, NULL, 'l'},    {"size", 1, NULL, 's'},     {"rule", 1, NULL, 'r'},
        {"swap2", 0, NULL, '2'},    {"clock", 1, NULL, 'c'},    {"lang", 1, NULL, 'L'},
        {"grace-ms", 1, NULL, 'G'}, {"patience", 1, NULL, 'P'}, {"help", 0, NULL, 'h'},
        {NULL, 0, NULL, 0}};
    settings = cJSON_CreateObject();
    for (int flag = 0; (flag = getopt_long(argc, argv, "h", flags, NULL)) != -1;) {
        // clang-format off
        switch (flag) {
        case 'p': port = optarg; break;
        case 'n': name = optarg; break;
        case 'j': join = optarg; break;
        case 'H': hosts = true; break;
        case 'q': quick = true; break;
        case 'g': games = whole_number("games"); break;
        case 'l': level = optarg; break;
        case 's': size = whole_number("size"); break;
        case 'r': cJSON_AddStringToObject(settings, "rule", optarg); break;
        case '2': cJSON_AddTrueToObject(settings, "swap2"); break;
        case 'c': read_clock(); break;
        case 'L': lang = optarg; break;
        case 'G': cJSON_AddNumberToObject(settings, "grace_ms", whole_number("grace-ms")); break;
        case 'P': patience = whole_number("patience"); break;
        case 'h': fputs(help, stdout); exit(0);
        default: bad_flag("help", "lists the flags");
        }
        // clang-format on
    }
    if (optind < argc)
        host = argv[optind++];
    if (optind < argc)
        bad_flag("help", "lists the flags. Only the server's address goes without one");
    if ((join != NULL) + hosts + quick > 1)
        bad_flag("join,", "--host and --quick cannot go together");
    if (join != NULL && cJSON_GetArraySize(settings) > 0)
        bad_flag("join", "cannot go with a game's settings: that game has its settings already");
}

int main(int argc, char **argv)
{
    read_flags(argc, argv);
    srand((unsigned)time(NULL) + (unsigned)getpid());
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN); /* Else writing to a lost connection would end the program. */
    atexit(print_score);

    time_t give_up_at = 0; /* If the first try fails, the address is probably wrong. */
    for (;;) {
        if (connect_to_server()) {
            if (play_games())
                return 0;
            fprintf(stderr, "%s\nTrying to come back, for %d s.\n", trouble, patience);
            give_up_at = time(NULL) + patience;
        }
        if (time(NULL) > give_up_at) {
            fprintf(stderr, "%s\n", trouble);
            return 1;
        }
        usleep(250000);
    }
}
