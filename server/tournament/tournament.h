/* The rules of a tournament: who plays next, and who stands where. These functions know nothing of
 * games or connections. They work only on the entrants and the results. */
#ifndef SERVER_TOURNAMENT_TOURNAMENT_H
#define SERVER_TOURNAMENT_TOURNAMENT_H

#include "common/protocol/message.h"
#include "server/ports/archive.h"

/* How many games each entrant has begun as X against each other one. Running games are included,
 * and unplayed ones are not. */
struct meetings {
    uint8_t as_x[ENTRANT_NUMBERS][ENTRANT_NUMBERS];
};

static inline bool entrant_is_person(const struct saved_entrant *entrant)
{
    return entrant->strength == NOBODY;
}

static inline bool result_counts(const struct saved_tournament *saved, const struct result *result)
{
    return !saved->entrants[result->first].is_removed &&
           !saved->entrants[result->second].is_removed;
}

/* names.c */
/* Copies a name without the blanks around it, and with one space for each run of blanks within. */
void names_tidy(char tidy[NAME_SIZE], const char *name);
/* The number of the entrant whose name looks like this one, removed or not; or NOBODY. */
int names_entrant(const struct saved_tournament *saved, const char *name);

/* pairing.c */
/* How many people have entered and have not been removed. */
int pairing_people(const struct saved_tournament *saved);
/* Whether one more person may enter. */
bool pairing_has_room(const struct saved_tournament *saved);
bool pairing_owes(const struct saved_tournament *saved, const struct meetings *meetings, int one,
                  int other);
/* Whether a game can still come for this entrant, if need be against someone who has yet to enter.
 */
bool pairing_has_more(const struct saved_tournament *saved, const struct meetings *meetings,
                      int entrant);
/* Whom this entrant plays now, or NOBODY. `waiting_since` orders those who wait, and is 0 for the
 * others. */
int pairing_opponent(const struct saved_tournament *saved, const struct meetings *meetings,
                     const int64_t waiting_since[ENTRANT_NUMBERS], int entrant);
/* Whether `one` has X against `other`. `coin` decides if nothing else does. */
bool pairing_has_x(const struct saved_tournament *saved, const struct meetings *meetings, int one,
                   int other, bool coin);

/* standings.c */
/* Fills in the rows, best first, and `against`, which must be zeroed. It leaves `doing` to the
 * caller. `row_of` gets each entrant's row, or NOBODY for one who was removed. */
void standings_work_out(const struct saved_tournament *saved, struct standings *standings,
                        int row_of[ENTRANT_NUMBERS]);

#endif
