/* Everybody plays everybody, in whatever order they become free. There are no rounds, because a
 * round waits for its slowest player. */
#include "server/tournament/tournament.h"

int pairing_people(const struct saved_tournament *saved)
{
    int count = 0;
    for (int i = 0; i < saved->entrant_count; i++)
        count += entrant_is_person(&saved->entrants[i]) && !saved->entrants[i].is_removed;
    return count;
}

bool pairing_has_room(const struct saved_tournament *saved)
{
    return pairing_people(saved) < (saved->terms.players > 0 ? saved->terms.players : ENTRANTS_MAX);
}

bool pairing_owes(const struct saved_tournament *saved, const struct meetings *meetings, int one,
                  int other)
{
    const struct saved_entrant *a = &saved->entrants[one], *b = &saved->entrants[other];
    return one != other && !a->is_removed && !b->is_removed &&
           (entrant_is_person(a) || entrant_is_person(b)) &&
           meetings->as_x[one][other] + meetings->as_x[other][one] < saved->terms.games;
}

bool pairing_has_more(const struct saved_tournament *saved, const struct meetings *meetings,
                      int entrant)
{
    if (saved->stage != STAGE_OPEN || saved->entrants[entrant].is_removed)
        return false;
    for (int other = 0; other < saved->entrant_count; other++)
        if (pairing_owes(saved, meetings, entrant, other))
            return true;
    return pairing_has_room(saved);
}

int pairing_opponent(const struct saved_tournament *saved, const struct meetings *meetings,
                     const int64_t waiting_since[ENTRANT_NUMBERS], int entrant)
{
    int person = NOBODY, computer = NOBODY;
    for (int other = 0; other < saved->entrant_count; other++) {
        if (!pairing_owes(saved, meetings, entrant, other))
            continue;
        if (!entrant_is_person(&saved->entrants[other]) && computer == NOBODY)
            computer = other;
        if (waiting_since[other] != 0 &&
            (person == NOBODY || waiting_since[other] < waiting_since[person]))
            person = other;
    }
    return person != NOBODY ? person : computer;
}

/* 1 if they had X in their last game that counts, -1 if they had O, and 0 if there is none. */
static int last_side(const struct saved_tournament *saved, int entrant)
{
    for (int i = saved->result_count - 1; i >= 0; i--) {
        const struct result *result = &saved->results[i];
        if ((result->first == entrant || result->second == entrant) && result_counts(saved, result))
            return result->first == entrant ? 1 : -1;
    }
    return 0;
}

bool pairing_has_x(const struct saved_tournament *saved, const struct meetings *meetings, int one,
                   int other, bool coin)
{
    if (meetings->as_x[one][other] != meetings->as_x[other][one])
        return meetings->as_x[one][other] < meetings->as_x[other][one];
    int lead = 0;
    for (int third = 0; third < saved->entrant_count; third++)
        if (!saved->entrants[third].is_removed)
            lead += (meetings->as_x[one][third] - meetings->as_x[third][one]) -
                    (meetings->as_x[other][third] - meetings->as_x[third][other]);
    if (lead == 0)
        lead = last_side(saved, one) - last_side(saved, other);
    return lead != 0 ? lead < 0 : coin;
}
