/* A test's own count of one tournament. It is made only from the games that players were shown, and
 * shares no code with the server's count. */
#ifndef TESTS_SUPPORT_LEDGER_H
#define TESTS_SUPPORT_LEDGER_H

#include "common/protocol/message.h"

enum { LEDGER_ENTRANTS = 32, LEDGER_GAMES = 4096, LEDGER_NONE = -1 };

enum outcome { OUTCOME_RUNNING, OUTCOME_FIRST, OUTCOME_SECOND, OUTCOME_DRAWN, OUTCOME_UNPLAYED };

/* All zeros is an empty one. Entrants are numbered in the order in which they were first seen. */
struct ledger {
    int entrant_count, game_count;
    struct ledger_entrant {
        char name[NAME_SIZE];
        bool is_computer, is_removed;
    } entrants[LEDGER_ENTRANTS];
    struct ledger_game {
        char code[CODE_SIZE];
        uint8_t first, second; /* who had X and O when it was first seen */
        uint8_t outcome;
        bool is_reset; /* its result was dropped, so it counts as unplayed */
    } games[LEDGER_GAMES];
};

/* The number of the entrant with this name in any letter case, or LEDGER_NONE. */
int ledger_find(const struct ledger *ledger, const char *name);
/* The same for whoever has a seat or a row. It adds them if they are new. */
int ledger_enter(struct ledger *ledger, const struct occupant *who);
/* Notes a game as it was shown. Returns it if it has begun and was not seen before, or else NULL.
 */
const struct ledger_game *ledger_note(struct ledger *ledger, const struct summary *shown);
/* Drops the results that this entrant has had so far, and returns how many they were. */
int ledger_reset(struct ledger *ledger, int entrant);
/* How many running or scored games `one` began as X against `other`. */
int ledger_as_x(const struct ledger *ledger, int one, int other);
struct sides {
    int as_x, as_o;
    enum mark last; /* MARK_NONE if they have had no game */
};
/* The sides on which an entrant began those of the first so many games that count. */
struct sides ledger_sides(const struct ledger *ledger, int entrant, int games);
/* Says how the table differs from this count, or returns NULL. */
const char *ledger_difference(const struct ledger *ledger, const struct standings *table);

#endif
