/* A search can be stopped at any moment and still give a move, so a busy computer is never late: it
 * thinks less. Three rules say who thinks less.
 *
 * 1. The time until a job is due is divided equally between the addresses that have jobs, and an
 *    address's part equally between its jobs. So asking more only thins one's own answers.
 * 2. The address that has used the least time goes next, with its most urgent job.
 * 3. No job may run so long that a waiting one is late. If the next would, the most urgent of all
 *    goes before it.
 *
 * Some jobs are a fixed amount of work and cannot think less, so many of them make one another
 * late. That must be their own address's loss. So rule 3 serves such jobs only one at a time: when
 * one ends, the next counts as if it were asked only then, and it goes before no job that has
 * waited for the last. */
#include "server/computer/schedule.h"

#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/computer/computer.h"

enum {
    SPARE_PERCENT = 15, /* of a question's due_ms, kept for delays that are not ours */
    HASTY_US = 200,     /* allowed for an answer that gets no time to think */
    DEBT_MAX_US = 1000000,
};

/* An address, for as long as it has a job. */
struct asker {
    struct entry by_address;
    struct alarm turn, claim;
    struct alarms waiting; /* its jobs, by when they are due */
    int64_t jobs;          /* waiting or running */
    int64_t used_us;
    int64_t fixed_end_us; /* when its latest job of fixed work ended, or 0 */
};

static struct asker *find_or_add_asker(struct schedule *schedule, uint64_t address, int64_t now_us)
{
    struct entry *entry = table_find(&schedule->askers, address);
    if (entry != NULL)
        return CONTAINER_OF(entry, struct asker, by_address);
    struct asker *asker = memory_zeroed(sizeof *asker);
    const int64_t debt_us = number_max(0, schedule->debts_end_us[address % DEBT_SLOTS] - now_us);
    asker->used_us = schedule->usual_used_us + debt_us;
    table_add(&schedule->askers, &asker->by_address, address);
    return asker;
}

static struct job *first_job(const struct asker *asker)
{
    return CONTAINER_OF(alarms_first(&asker->waiting), struct job, place);
}

static bool claims_fixed_work(const struct asker *asker)
{
    return computer_work_is_fixed(&first_job(asker)->question);
}

/* By when the other addresses must let the first of this one's jobs be done. */
static int64_t claim_of(const struct asker *asker)
{
    const struct job *job = first_job(asker);
    if (!claims_fixed_work(asker))
        return job->due_us;
    return job->due_us + number_max(0, asker->fixed_end_us - job->asked_us);
}

/* Puts the job among those that wait or, with NEVER, takes it out. */
static void set_waiting(struct schedule *schedule, struct job *job, int64_t due_us)
{
    struct asker *asker = job->asker;
    schedule->waiting += (due_us != NEVER) - job_is_waiting(job);
    alarms_set(&asker->waiting, &job->place, due_us);
    const bool waits = asker->waiting.count > 0;
    alarms_set(&schedule->claims, &asker->claim, waits ? claim_of(asker) : NEVER);
    alarms_set(&schedule->turns, &asker->turn, waits ? asker->used_us : NEVER);
}

void schedule_add(struct schedule *schedule, struct job *job, int64_t now_us)
{
    job->asker = find_or_add_asker(schedule, job->question.address, now_us);
    job->asker->jobs++;
    job->asked_us = now_us;
    job->due_us = now_us + job->question.due_ms * INT64_C(1000) * (100 - SPARE_PERCENT) / 100;
    table_add(&schedule->jobs, &job->by_ticket, job->question.ticket);
    set_waiting(schedule, job, job->due_us);
}

static const struct asker *most_urgent(const struct schedule *schedule)
{
    return CONTAINER_OF(alarms_first(&schedule->claims), struct asker, claim);
}

/* Whether some job has to wait for a worker. */
static bool is_crowded(const struct schedule *schedule)
{
    return schedule->waiting > 0 && schedule->jobs.count > (size_t)schedule->workers;
}

/* How many rounds the workers need for so many jobs. */
static int64_t rounds_for(const struct schedule *schedule, int64_t jobs)
{
    return (jobs + schedule->workers - 1) / schedule->workers;
}

/* Rule 1: when the job would end if it began now. */
static int64_t fair_end(const struct schedule *schedule, const struct job *job, int64_t now_us)
{
    const int64_t parts = (int64_t)schedule->askers.count * job->asker->jobs;
    const int64_t share_us =
        (job->due_us - now_us) / (is_crowded(schedule) ? rounds_for(schedule, parts) : 1);
    return now_us + number_clamp(share_us, 0, job->question.think_ms * INT64_C(1000));
}

/* Rule 3: when a job that began at `began_us` must end, for the sake of the most urgent one. */
static int64_t latest_end(const struct schedule *schedule, const struct job *job, int64_t began_us)
{
    if (!is_crowded(schedule))
        return NEVER;
    const struct asker *urgent = most_urgent(schedule);
    const int64_t haste_us = HASTY_US * rounds_for(schedule, schedule->waiting);
    const int64_t room_us = number_max(0, urgent->claim.due - began_us - haste_us);
    const int64_t askers = (int64_t)schedule->askers.count, its_jobs = urgent->jobs;
    if (urgent == job->asker)
        return began_us + room_us / rounds_for(schedule, askers * its_jobs);
    /* This job keeps its address's part of the room. The urgent one has a claim on the rest, but
     * the more jobs its address has, the smaller that claim is. */
    const int64_t rest_us = room_us - room_us / number_max(2, rounds_for(schedule, askers));
    return began_us + room_us - rest_us / its_jobs;
}

/* Rule 3: whether the most urgent job goes before this one, whose turn it is. */
static bool must_yield(const struct schedule *schedule, const struct job *job, int64_t now_us)
{
    const struct asker *urgent = most_urgent(schedule);
    if (claims_fixed_work(urgent) && urgent->fixed_end_us >= job->asked_us)
        return false;
    return job->asker->claim.due > urgent->claim.due &&
           fair_end(schedule, job, now_us) >= latest_end(schedule, job, now_us);
}

struct job *schedule_start(struct schedule *schedule, int64_t now_us)
{
    if (schedule->waiting == 0)
        return NULL;
    const struct asker *next = CONTAINER_OF(alarms_first(&schedule->turns), struct asker, turn);
    struct job *job = first_job(next);
    schedule->usual_used_us = number_max(schedule->usual_used_us, next->used_us);
    if (must_yield(schedule, job, now_us))
        job = first_job(most_urgent(schedule));
    job->began_us = now_us;
    job->end_us = fair_end(schedule, job, now_us);
    set_waiting(schedule, job, NEVER);
    schedule_shorten(schedule, job);
    return job;
}

void schedule_shorten(const struct schedule *schedule, struct job *job)
{
    job->end_us = number_min(job->end_us, latest_end(schedule, job, job->began_us));
}

/* An address that asks one long question after another would be new each time, and so always go
 * next. Fixed work would then get only one job between any two of those. So if such work waits,
 * what the address has used is remembered for a moment. */
static void note_debt(struct schedule *schedule, const struct asker *asker, int64_t now_us)
{
    if (schedule->waiting == 0 || !claims_fixed_work(most_urgent(schedule)))
        return;
    schedule->debts_end_us[asker->by_address.key % DEBT_SLOTS] =
        now_us + number_min(asker->used_us - schedule->usual_used_us, DEBT_MAX_US);
}

void schedule_remove(struct schedule *schedule, struct job *job, int64_t now_us)
{
    struct asker *asker = job->asker;
    if (!job_is_waiting(job)) {
        asker->used_us += now_us - job->began_us;
        if (computer_work_is_fixed(&job->question))
            asker->fixed_end_us = now_us;
    }
    set_waiting(schedule, job, NEVER);
    table_remove(&schedule->jobs, &job->by_ticket);
    if (--asker->jobs > 0)
        return;
    note_debt(schedule, asker, now_us);
    table_remove(&schedule->askers, &asker->by_address);
    alarms_free(&asker->waiting);
    free(asker);
}

struct job *schedule_find(const struct schedule *schedule, uint64_t ticket)
{
    struct entry *entry = table_find(&schedule->jobs, ticket);
    return entry != NULL ? CONTAINER_OF(entry, struct job, by_ticket) : NULL;
}

void schedule_free(struct schedule *schedule)
{
    table_free(&schedule->jobs);
    table_free(&schedule->askers);
    alarms_free(&schedule->claims);
    alarms_free(&schedule->turns);
}
