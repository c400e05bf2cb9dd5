/* Games are played in fair time, which counts only while the server runs. It goes on from where the
 * archive had it, and knows nothing of the date.
 *
 * A server can also be frozen, swapped out or held up by its disk, and no player should pay for
 * that. It cannot see such a stall while it lasts. So, whenever somebody's time is short, it asks
 * to be woken every HEARTBEAT_MS, and takes a much longer gap for a stall. The gap is counted from
 * the last turn of the loop that was on time. So many slow requests in one turn, or many slow turns
 * in a row, are a stall too. What they cost before that was plain is not given back, because fair
 * time only rises.
 *
 * With only days at stake it sleeps instead. If it then wakes long after something was due, it
 * cannot tell when it stopped running, so it takes the whole gap for a stall. */
#include "common/base/number.h"
#include "server/lobby/parts.h"

enum { LATE_MS = HEARTBEAT_MS + 50, STALL_MS = 300, STOP_MS = 60000 };

void fair_time_note_gap(struct lobby *lobby, int64_t ms)
{
    lobby->has_stopped = lobby->has_stopped || ms > STOP_MS;
}

void fair_time_skip(struct lobby *lobby, int64_t real)
{
    const int64_t gap = number_max(0, real - lobby->real_time);
    fair_time_note_gap(lobby, gap);
    lobby->stalled += gap;
    lobby->real_time += gap;
}

static bool has_overslept(const struct lobby *lobby, const struct alarms *alarms, int64_t real)
{
    const struct alarm *first = alarms_first(alarms);
    return first != NULL && real - lobby->stalled - first->due > STOP_MS;
}

void fair_time_set(struct lobby *lobby, int64_t real)
{
    real = number_max(real, lobby->real_time);
    if (real - lobby->real_time > STOP_MS &&
        (has_overslept(lobby, &lobby->alarms, real) ||
         has_overslept(lobby, &lobby->tournaments.alarms, real)))
        fair_time_skip(lobby, real);
    if (lobby->timed == 0)
        lobby->on_time = lobby->turn_ended = real;
    else if (real - lobby->on_time > STALL_MS && real - lobby->turn_ended > LATE_MS)
        fair_time_skip(lobby, real);
    lobby->real_time = real;
    lobby->now = real - lobby->stalled;
}

void fair_time_end_turn(struct lobby *lobby, int64_t real)
{
    fair_time_set(lobby, real);
    if (lobby->real_time - lobby->turn_ended <= LATE_MS)
        lobby->on_time = lobby->real_time;
    lobby->turn_ended = lobby->real_time;
}

void fair_time_reach(struct lobby *lobby, int64_t time)
{
    lobby->now = number_max(lobby->now, time);
    lobby->stalled = lobby->real_time - lobby->now;
}
