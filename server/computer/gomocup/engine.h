/* The state of pbrain-inarow, and its thinking. main.c reads the commands. */
#ifndef SERVER_COMPUTER_GOMOCUP_ENGINE_H
#define SERVER_COMPUTER_GOMOCUP_ENGINE_H

#include <pthread.h>

#include "server/computer/searcher.h"

/* The protocol tells whose each stone is, not which colour. Where that matters, as in renju, the
 * engine is X if the number of stones is even when it is to move. */
enum { OWN = 'X', THEIRS = 'O' };

enum { CANCELLED = 0 }; /* a deadline that passed long ago */

enum task { TASK_MOVE, TASK_OPEN, TASK_CHOOSE }; /* the last two are those of swap2 */

struct engine {
    struct searcher *searcher;
    struct rng rng;
    struct rules rules; /* no rows before START */
    char board[CELLS_MAX];
    uint16_t played[CELLS_MAX]; /* the cells with stones, oldest first */
    int count;
    /* After SWAP2BOARD only the order of the stones says whose they are, since sides may change. */
    bool is_in_turns;
    int64_t turn_ms, left_ms, rule_bits;
    int64_t match_ms;   /* 0 for no limit */
    int64_t max_memory; /* in bytes; 0 for no limit */
    int64_t asked_us;
    _Atomic int64_t deadline_us;
    enum task task;
    pthread_t thinker;
    bool is_thinking;
};

/* Those that return text return NULL if they succeed, else the reason. */

void engine_clear(struct engine *engine);
const char *engine_put(struct engine *engine, int cell, char stone);
void engine_take_back(struct engine *engine, int cell);
/* Starts a thread that does the task and prints the reply. Until engine_wait has returned, only
 * `deadline_us` may be touched. */
const char *engine_start_thinking(struct engine *engine, enum task task);
void engine_wait(struct engine *engine);

#endif
