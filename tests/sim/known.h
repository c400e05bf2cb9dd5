/* What the people in the simulation know of its tournaments. */
#ifndef TESTS_SIM_KNOWN_H
#define TESTS_SIM_KNOWN_H

#include "tests/sim/sim.h"
#include "tests/support/ledger.h"

enum { SIDE_BY_SIDE = 2, ONLOOKER = PEOPLE, ONLOOKERS_ADDRESS = 200 };

/* The runs are worth something only if each of these happens. */
#define SIGHTS(X)                                                                                  \
    X(LATE_ENTRY)                                                                                  \
    X(BACK_BY_TOKEN)                                                                               \
    X(BACK_BY_NAME)                                                                                \
    X(NAME_REFUSED)                                                                                \
    X(REMOVAL_WITH_GAMES)                                                                          \
    X(RESET_WITH_GAMES)                                                                            \
    X(BACK_AFTER_RELEASE)                                                                          \
    X(FINISHED)                                                                                    \
    X(PLAYED_OUT)                                                                                  \
    X(COMPUTER_GAME)                                                                               \
    X(UNPLAYED)                                                                                    \
    X(DRAWN)                                                                                       \
    X(RESTART_IN_GAME)                                                                             \
    X(X_BY_PAIR)                                                                                   \
    X(X_BY_ALL)                                                                                    \
    X(X_FOR_VETERAN)                                                                               \
    X(X_BY_LAST)                                                                                   \
    X(TWO_WAIT)                                                                                    \
    X(CHOICE_OF_WAITERS)
enum sight { SIGHTS(AS_ENUM) SIGHT_COUNT };

/* What the people know of one tournament. */
struct known {
    char code[CODE_SIZE]; /* empty if this place is free */
    char token[TOKEN_SIZE];
    int pair_games;
    bool is_closed;
    bool was_cut_short; /* by its organiser, or for being idle */
    struct entry_known {
        char token[TOKEN_SIZE];
        uint8_t address;
        int waits_since; /* orders those who are waiting and connected; 0 for the others */
        bool is_away, is_released;
    } entries[LEDGER_ENTRANTS];
    struct ledger ledger;
};

struct sim_tournaments {
    struct known now[SIDE_BY_SIDE];
    struct known saved[SIDE_BY_SIDE]; /* as it was at the last commit */
    struct standings table;           /* the onlooker's latest, without what it points to */
    bool is_gone;                     /* whether the onlooker was refused instead */
    char running[LEDGER_ENTRANTS][CODE_SIZE];
    int waits;
    int seen[SIGHT_COUNT];
};

/* Has the onlooker read this tournament's table, which must agree with what is known. */
void known_check_table(struct sim *sim, struct known *known);

#endif
