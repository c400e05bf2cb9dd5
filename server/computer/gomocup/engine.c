#include "server/computer/gomocup/engine.h"

#include <stdio.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/game/swap2.h"
#include "server/computer/choose.h"
#include "server/computer/computer.h"

enum {
    MOVES_TO_PLAN_FOR = 15,
    RULE_BIT_EXACT = 1,
    RULE_BIT_RENJU = 4,
    PROCESS_BYTES = 4000000, /* for the code, the C library and the stacks */
    REPLY_SIZE = 32,
    /* To make an opening or to choose a side is a fixed amount of work, of about 200 ms. With less
     * time than this, a slow or busy machine might not finish it. */
    FIXED_WORK_US = 900000,
};

void engine_clear(struct engine *engine)
{
    memset(engine->board, EMPTY, sizeof engine->board);
    engine->count = 0;
    engine->is_in_turns = false;
}

const char *engine_put(struct engine *engine, int cell, char stone)
{
    if (cell == CELL_NONE || engine->board[cell] != EMPTY)
        return "that cell is taken or off the board";
    engine->board[cell] = stone;
    engine->played[engine->count++] = (uint16_t)cell;
    return NULL;
}

void engine_take_back(struct engine *engine, int cell)
{
    int kept = 0;
    engine->board[cell] = EMPTY;
    for (int i = 0; i < engine->count; i++)
        if (engine->played[i] != cell)
            engine->played[kept++] = engine->played[i];
    engine->count = kept;
}

/* The mark of the stone that was put down after `index` others, when the engine is to move. */
static enum mark mark_of(const struct engine *engine, int index)
{
    const enum mark own = rules_mark_at(engine->count);
    if (engine->is_in_turns)
        return rules_mark_at(index);
    return engine->board[engine->played[index]] == OWN ? own : mark_other(own);
}

static struct answer ask(struct engine *engine, enum question_kind kind)
{
    struct question question = {.kind = kind,
                                .level = LEVEL_HARD,
                                .rules = engine->rules,
                                .rng = engine->rng,
                                .ply = (uint16_t)engine->count};
    struct answer answer;
    enum mark marks[CELLS_MAX];
    for (int i = 0; i < engine->count; i++) {
        question.moves[i] = engine->played[i];
        marks[i] = mark_of(engine, i);
    }
    computer_answer_among(engine->searcher, &question, marks, &engine->deadline_us, &answer);
    engine->rng = answer.rng;
    return answer;
}

/* Plays a stone, and adds its place to the reply. */
static void play(struct engine *engine, int cell, char reply[REPLY_SIZE])
{
    const size_t used = strlen(reply);
    engine_put(engine, cell, OWN);
    (void)snprintf(reply + used, REPLY_SIZE - used, "%s%d,%d", used > 0 ? " " : "",
                   rules_col(&engine->rules, cell) - 1, rules_row(&engine->rules, cell) - 1);
}

static bool is_in_a_hurry(const struct engine *engine)
{
    return engine->deadline_us - engine->asked_us < FIXED_WORK_US;
}

static void open_game(struct engine *engine, char reply[REPLY_SIZE])
{
    /* The full search made this one on 15x15. Being in a corner, it fits any board. */
    static const struct place prepared[SWAP2_FIRST_STONES] = {{4, 3}, {2, 3}, {3, 2}};
    for (int i = 0; i < SWAP2_FIRST_STONES; i++)
        play(engine,
             is_in_a_hurry(engine) ? rules_cell(&engine->rules, prepared[i].row, prepared[i].col)
                                   : ask(engine, QUESTION_OPENING).cell,
             reply);
}

/* Returns white's next move, or CELL_NONE if black is the better side. */
static int choose_side(struct engine *engine)
{
    if (!is_in_a_hurry(engine))
        return ask(engine, QUESTION_CHOICE).take == MARK_X ? CELL_NONE
                                                           : ask(engine, QUESTION_MOVE).cell;
    struct searcher *searcher = engine->searcher;
    position_set(&searcher->position, &engine->rules, engine->played, engine->count);
    searcher->deadline_us = &engine->deadline_us;
    const struct search_result best = choose_move(searcher, 1);
    return best.score < 0 ? CELL_NONE : square_cell(&engine->rules, best.square);
}

/* The thinking thread. It prints its reply, unless END has come meanwhile. */
static void *think(void *context)
{
    struct engine *engine = context;
    char reply[REPLY_SIZE] = "";
    if (engine->task == TASK_OPEN) {
        open_game(engine, reply);
    } else {
        const int cell =
            engine->task == TASK_CHOOSE ? choose_side(engine) : ask(engine, QUESTION_MOVE).cell;
        if (cell == CELL_NONE)
            (void)snprintf(reply, sizeof reply, "SWAP");
        else
            play(engine, cell, reply);
    }
    if (engine->deadline_us == CANCELLED)
        return NULL;
    engine->left_ms -= (clock_us() - engine->asked_us) / 1000;
    puts(reply);
    (void)fflush(stdout);
    return NULL;
}

void engine_wait(struct engine *engine)
{
    if (engine->is_thinking)
        pthread_join(engine->thinker, NULL);
    engine->is_thinking = false;
}

/* The searcher is made only when it is needed, because `max_memory` may come after START. */
static bool have_searcher(struct engine *engine)
{
    const int64_t budget = engine->max_memory > 0
                               ? number_max(0, engine->max_memory - PROCESS_BYTES)
                               : SEARCHER_FULL_BYTES;
    if (engine->searcher == NULL)
        engine->searcher = searcher_new(&tuned_weights, (size_t)budget);
    return engine->searcher != NULL;
}

static bool has_a_move(const struct engine *engine)
{
    char board[CELLS_MAX];
    memset(board, EMPTY, sizeof board);
    for (int i = 0; i < engine->count; i++)
        board[engine->played[i]] = rules_stone(mark_of(engine, i));
    return !rules_is_full(&engine->rules, board, engine->count);
}

static const char *prepare(struct engine *engine, enum task task)
{
    if ((engine->rule_bits & ~(RULE_BIT_EXACT | RULE_BIT_RENJU)) != 0)
        return "only rules 0 (freestyle), 1 (exactly five) and 4 or 5 (renju) are played";
    /* Renju has its own rule about six in a row, so the other bit adds nothing to it. */
    engine->rules.rule = (engine->rule_bits & RULE_BIT_RENJU) != 0 ? RULE_RENJU
                         : engine->rule_bits == RULE_BIT_EXACT     ? RULE_EXACT
                                                                   : RULE_FREESTYLE;
    if (task != TASK_MOVE && !swap2_fits(&engine->rules))
        return "swap2 needs a board of 9x9 or more";
    if (!has_a_move(engine))
        return "there is no empty cell that is allowed";
    return have_searcher(engine)
               ? NULL
               : "there is not enough memory to think: max_memory must allow 10 MB";
}

const char *engine_start_thinking(struct engine *engine, enum task task)
{
    const char *error = prepare(engine, task);
    if (error != NULL)
        return error;
    const int64_t ms = engine->match_ms > 0
                           ? number_min(engine->turn_ms, engine->left_ms / MOVES_TO_PLAN_FOR)
                           : engine->turn_ms;
    /* A little is kept back for the pipe and the scheduler. */
    engine->deadline_us = engine->asked_us + ms * 970 - 3000;
    engine->task = task;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, SEARCHER_STACK_BYTES);
    engine->is_thinking = pthread_create(&engine->thinker, &attributes, think, engine) == 0;
    pthread_attr_destroy(&attributes);
    return engine->is_thinking ? NULL : "cannot start a thread to think in";
}
