/* What the three searches of one thread share: the position, the table, and the limit of time. */
#ifndef SERVER_COMPUTER_SEARCHER_H
#define SERVER_COMPUTER_SEARCHER_H

#include <stdatomic.h>

#include "common/base/rng.h"
#include "server/computer/moves.h"
#include "server/computer/transposition.h"

/* Scores are for the player to move. A win that ends at ply N scores SCORE_WIN - N, so a quicker
 * win is better, and a score means the same wherever the search began. */
enum { SCORE_WIN = 30000, SCORE_WON = SCORE_WIN - 2 * CELLS_MAX, SCORE_UNKNOWN = SCORE_WIN + 1 };

/* The searches share the table. Each kind alters the key, so that it finds only its own entries. */
enum search_kind { SEARCH_PLAY, SEARCH_THOROUGH, SEARCH_FOURS, SEARCH_SOLVE };

struct search_result {
    int square, score, depth;
    bool solved; /* the score is exact, so 0 means a proven draw */
};

static inline enum proof proof_of(struct search_result result)
{
    return result.score >= SCORE_WON    ? PROOF_WIN
           : result.score <= -SCORE_WON ? PROOF_LOSS
           : result.solved              ? PROOF_DRAW
                                        : PROOF_NONE;
}

struct searcher {
    struct transposition_table table;
    struct position position;
    int16_t values[CELLS_MAX + 1]; /* position_value at each ply of the line being searched */
    uint8_t logs[CELLS_MAX + 1];   /* 16 ln n */
    struct rng rng;
    /* Whether cells far from any stone are tried too, which makes a won or lost score a proof. */
    bool thorough;

    const _Atomic int64_t *deadline_us; /* another thread may bring it forward */
    int64_t stage_end_us;               /* of the present part of the work */
    int64_t nodes, max_nodes;
    int64_t moves_listed; /* in those nodes */
    bool stopped;

    /* See searcher_begin_work. */
    int64_t fixed_nodes; /* 0 at other times */
    struct transposition_table whole_table;
    /* See searcher_begin_counting. */
    bool is_counting;
    int64_t nodes_left, stage_nodes; /* when the present stage began, and its share of them */

    struct bucket buckets[]; /* the table's memory */
};

/* A budget that is enough for the largest table. */
enum { SEARCHER_FULL_BYTES = 24 << 20 };

/* The deepest search has one list of moves, and a little more, on the stack for each cell. */
enum { SEARCHER_STACK_BYTES = 3 << 20 };
_Static_assert(SEARCHER_STACK_BYTES >= 2 * sizeof(struct moves) * CELLS_MAX,
               "room for the deepest search");

/* Takes `budget_bytes` at most, and less if the system is short of memory: only the table shrinks.
 * NULL if even the smallest table is too much. The weights are borrowed. */
struct searcher *searcher_new(const struct weights *weights, size_t budget_bytes);
void searcher_free(struct searcher *searcher);
bool searcher_has_full_table(const struct searcher *searcher);
/* Starts a stage of the work, which may use 1/`parts` of the time that is left. */
void searcher_begin_stage(struct searcher *searcher, int parts);
/* Between these two, a search gives the same result on any machine and after any other search. It
 * has a small empty table, and stops only after so many nodes, or fewer where a node costs more. */
void searcher_begin_work(struct searcher *searcher, int64_t nodes);
void searcher_end_work(struct searcher *searcher);
/* A busy server allows less time than was asked for. This halves `ms` until it about fits, so that
 * a small delay does not change the result of counted work. */
int64_t searcher_affordable_ms(const struct searcher *searcher, int64_t ms);
/* From here to searcher_end_work, results repeat too, but only if the deadline is not reached. The
 * stages divide a number of nodes instead of the time. Returns how many nodes fit in so many
 * milliseconds on an ordinary machine. */
int64_t searcher_begin_counting(struct searcher *searcher, int64_t ms);
/* Gives the next stages so many nodes to divide. */
void searcher_allow(struct searcher *searcher, int64_t nodes);
/* How many of those are unused. A stage may overrun a little, so this can be negative. */
int64_t searcher_unused(const struct searcher *searcher);
/* Sets and returns `stopped`, once the stage has used up its time or its nodes. */
bool searcher_check_time(struct searcher *searcher);

/* Counts a node. Reading the clock is slow, so it is done only now and then. */
static inline bool searcher_must_stop(struct searcher *searcher)
{
    enum { NODES_BETWEEN_LOOKS = 128 };
    return ++searcher->nodes % NODES_BETWEEN_LOOKS == 0 ? searcher_check_time(searcher)
                                                        : searcher->stopped;
}

static inline uint64_t searcher_key(uint64_t key, enum search_kind kind)
{
    return key ^ (uint64_t)kind << 60;
}

/* The score of a win that the mover ends so many plies from now. */
static inline int win_after(const struct position *position, int plies)
{
    return SCORE_WIN - position->ply - plies;
}

/* The worst score there is while nothing is forced: the mover plays, the opponent threatens to win
 * in two places, the mover blocks one, and the opponent wins. */
static inline int soonest_loss(const struct position *position)
{
    return -win_after(position, 4);
}

#endif
