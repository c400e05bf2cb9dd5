/* pbrain-inarow: the `hard` computer as a Gomocup engine. Coordinates are x,y from 0: the column
 * comes first. It thinks in a second thread, so that END is heard at once. Any other command waits
 * for that thread, so the two never use the engine together. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/swap2.h"
#include "common/protocol/version.h"
#include "common/text/typing.h"
#include "server/computer/gomocup/engine.h"

enum { LINE_SIZE = 256, TURN_MS = 5000 };

/* Each command is NULL if it succeeds, else the reason. */
typedef const char *command(struct engine *engine, const char *argument);

/* CR ends a line as LF does, so CRLF brings an empty line too. A line that is too long is cut. */
static char *read_line(char line[LINE_SIZE])
{
    size_t size = 0;
    int byte = 0;
    while ((byte = getchar()) != EOF && byte != '\r' && byte != '\n')
        if (size < LINE_SIZE - 1)
            line[size++] = (char)byte;
    line[size] = '\0';
    return byte == EOF && size == 0 ? NULL : typing_trim(line, &size);
}

static bool read_numbers(const char *text, int64_t *numbers, int count)
{
    for (int i = 0; i < count; i++, text += strspn(text, ", "))
        if (!number_scan(&text, &numbers[i]))
            return false;
    return *text == '\0';
}

static int cell_at(const struct engine *engine, const int64_t xy[2])
{
    return xy[0] < SIDE_MAX && xy[1] < SIDE_MAX ? rules_cell(&engine->rules, xy[1] + 1, xy[0] + 1)
                                                : CELL_NONE;
}

static const char *move(struct engine *engine, const char *argument)
{
    (void)argument;
    return engine_start_thinking(engine, TASK_MOVE);
}

static const char *restart(struct engine *engine, const char *argument)
{
    (void)argument;
    engine_clear(engine);
    engine->left_ms = engine->match_ms;
    puts("OK");
    return NULL;
}

static const char *start(struct engine *engine, const char *argument)
{
    int64_t size[2] = {0, 0};
    if (read_numbers(argument, size, 1))
        size[1] = size[0];
    else if (!read_numbers(argument, size, 2))
        size[0] = 0;
    if (!rules_are_valid(size[1], size[0], GOMOKU_K))
        return "the board must be from 5 to 25 cells across";
    engine->rules = (struct rules){(uint8_t)size[1], (uint8_t)size[0], GOMOKU_K, RULE_FREESTYLE};
    return restart(engine, argument);
}

static const char *read_stone(struct engine *engine, const char *line)
{
    int64_t stone[3];
    if (!read_numbers(line, stone, 3) || stone[2] < 1 || stone[2] > 2)
        return "expected x,y,1 or x,y,2";
    return engine_put(engine, cell_at(engine, stone), stone[2] == 1 ? OWN : THEIRS);
}

static const char *read_place(struct engine *engine, const char *line)
{
    int64_t xy[2];
    return read_numbers(line, xy, 2) ? engine_put(engine, cell_at(engine, xy), THEIRS)
                                     : "expected x,y";
}

/* Sets the board from the lines up to DONE. They are all read, even after one that is wrong. */
static const char *read_board(struct engine *engine, command *read_one)
{
    char space[LINE_SIZE];
    const char *error = NULL;
    engine_clear(engine);
    for (const char *line = NULL;
         (line = read_line(space)) != NULL && strcasecmp(line, "DONE") != 0;)
        if (error == NULL && *line != '\0')
            error = read_one(engine, line);
    return error;
}

static const char *turn(struct engine *engine, const char *argument)
{
    const char *error = read_place(engine, argument);
    return error != NULL ? error : move(engine, argument);
}

static const char *board(struct engine *engine, const char *argument)
{
    const char *error = read_board(engine, read_stone);
    return error != NULL ? error : move(engine, argument);
}

static const char *swap2_board(struct engine *engine, const char *argument)
{
    (void)argument;
    const char *error = read_board(engine, read_place);
    if (error != NULL)
        return error;
    engine->is_in_turns = true;
    if (engine->count == SWAP2_FIRST_STONES || engine->count == SWAP2_ALL_STONES)
        return engine_start_thinking(engine, TASK_CHOOSE);
    return engine->count == 0 ? engine_start_thinking(engine, TASK_OPEN)
                              : "expected no stones, three or five";
}

static const char *take_back(struct engine *engine, const char *argument)
{
    int64_t xy[2];
    const int cell = read_numbers(argument, xy, 2) ? cell_at(engine, xy) : CELL_NONE;
    if (cell == CELL_NONE || engine->board[cell] == EMPTY)
        return "there is no stone there";
    engine_take_back(engine, cell);
    puts("OK");
    return NULL;
}

/* INFO gets no reply, so a rule that is not played is refused at the next move. */
static const char *info(struct engine *engine, const char *argument)
{
    const size_t length = strcspn(argument, " ");
    int64_t value = 0;
    if (!read_numbers(argument + length + strspn(argument + length, " "), &value, 1))
        return NULL;
    value = number_clamp(value, 0, INT32_MAX);
    if (strncasecmp(argument, "timeout_turn ", length + 1) == 0)
        engine->turn_ms = value;
    if (strncasecmp(argument, "rule ", length + 1) == 0)
        engine->rule_bits = value;
    if (strncasecmp(argument, "timeout_match ", length + 1) == 0)
        engine->match_ms = engine->left_ms = value;
    if (strncasecmp(argument, "time_left ", length + 1) == 0)
        engine->left_ms = value;
    if (strncasecmp(argument, "max_memory ", length + 1) == 0 && value != engine->max_memory) {
        engine->max_memory = value;
        searcher_free(engine->searcher);
        engine->searcher = NULL;
    }
    return NULL;
}

static const char *about(struct engine *engine, const char *argument)
{
    (void)engine, (void)argument;
    puts("name=\"inarow\", version=\"" INAROW_VERSION "\"");
    return NULL;
}

static void obey(struct engine *engine, const char *name, const char *argument)
{
    static const struct {
        const char *name;
        command *run;
        bool needs_board;
    } commands[] = {{"START", start, false},
                    {"RECTSTART", start, false},
                    {"RESTART", restart, true},
                    {"BEGIN", move, true},
                    {"TURN", turn, true},
                    {"BOARD", board, true},
                    {"SWAP2BOARD", swap2_board, true},
                    {"TAKEBACK", take_back, true},
                    {"INFO", info, false},
                    {"ABOUT", about, false}};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcasecmp(name, commands[i].name) != 0)
            continue;
        const char *error = commands[i].needs_board && engine->rules.rows == 0
                                ? "START comes first"
                                : commands[i].run(engine, argument);
        if (error != NULL)
            printf("ERROR %s\n", error);
        return;
    }
    puts("UNKNOWN command");
}

int main(void)
{
    struct engine engine = {.rng = {(uint64_t)clock_us()},
                            .turn_ms = TURN_MS,
                            .left_ms = INT32_MAX,
                            .match_ms = INT32_MAX};
    char space[LINE_SIZE];
    for (char *line = NULL; (line = read_line(space)) != NULL; (void)fflush(stdout)) {
        if (strcasecmp(line, "END") == 0) {
            engine.deadline_us = CANCELLED;
            break;
        }
        if (*line == '\0')
            continue;
        char *argument = line + strcspn(line, " ");
        if (*argument != '\0')
            *argument++ = '\0';
        engine_wait(&engine);
        engine.asked_us = clock_us();
        obey(&engine, line, argument + strspn(argument, " "));
    }
    engine_wait(&engine);
    searcher_free(engine.searcher);
    return EXIT_SUCCESS;
}
