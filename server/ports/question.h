/* The contract between the lobby and the computer. */
#ifndef SERVER_PORTS_QUESTION_H
#define SERVER_PORTS_QUESTION_H

#include "common/base/rng.h"
#include "common/protocol/message.h"

enum question_kind {
    QUESTION_MOVE,
    QUESTION_HINT,
    QUESTION_REVIEW,
    QUESTION_OPENING, /* the next of the first three stones of a swap2 opening */
    QUESTION_CHOICE,  /* which side to take after three or five such stones */
};

/* Holds no pointer, so that another thread can keep a copy. */
struct question {
    uint64_t ticket;
    uint64_t address; /* a hash of the address whose share of the time it uses, or 0 for nobody's */
    enum question_kind kind;
    enum level level;
    uint8_t strength; /* with the level `hard`, 3 to 9 hold it back; any other plays its best */
    struct rules rules;
    struct rng rng;
    int32_t think_ms; /* the most to spend on it */
    int32_t due_ms;   /* the longest that it may take, waiting for a turn included */
    enum mark winner; /* of the game to review, however it was won; or MARK_NONE */
    uint16_t opening, ply;
    uint16_t moves[CELLS_MAX];
};

struct answer {
    uint64_t ticket;
    struct rng rng; /* the question's, moved on */
    union {
        uint16_t cell;
        enum mark take;
        struct hint hint;
        struct review review;
    };
};

#endif
