/* Which question is thought about next, and for how long. It has no threads and no clock: the
 * caller says what time it is, in microseconds. Each call costs O(log n) for n questions. */
#ifndef SERVER_COMPUTER_SCHEDULE_H
#define SERVER_COMPUTER_SCHEDULE_H

#include "common/base/alarms.h"
#include "common/base/table.h"
#include "server/ports/question.h"

/* A question, from when it is asked until it is answered. The caller owns it and fills `question`;
 * the fields after `answer` are the schedule's. */
struct job {
    struct question question;
    struct answer answer;
    struct asker *asker;
    struct entry by_ticket;
    struct alarm place; /* among its address's jobs, while it waits */
    int64_t asked_us, due_us;
    int64_t began_us, end_us; /* once it has started */
};

enum { DEBT_SLOTS = 256 };

/* All zeros but for `workers` is an empty schedule. */
struct schedule {
    int workers;                      /* how many jobs can run at once */
    struct table jobs;                /* by ticket: those that wait or run */
    struct table askers;              /* by address: those that have such a job */
    int64_t waiting;                  /* how many jobs wait */
    struct alarms claims;             /* askers with a waiting job, by when they must be served */
    struct alarms turns;              /* the same askers, by the time that they have used */
    int64_t usual_used_us;            /* what a new asker is taken to have used */
    int64_t debts_end_us[DEBT_SLOTS]; /* by a hash of the address; see note_debt */
};

void schedule_add(struct schedule *schedule, struct job *job, int64_t now_us);
/* Starts the job whose turn it is, and sets its `end_us`. NULL if none waits. */
struct job *schedule_start(struct schedule *schedule, int64_t now_us);
/* Brings a running job's `end_us` forward, if jobs that were added since it began need that. */
void schedule_shorten(const struct schedule *schedule, struct job *job);
/* Takes out a job that waits or runs. Its address is charged for the time that it ran. */
void schedule_remove(struct schedule *schedule, struct job *job, int64_t now_us);
/* The waiting or running job with this ticket, or NULL. */
struct job *schedule_find(const struct schedule *schedule, uint64_t ticket);
/* Every job must have been removed. */
void schedule_free(struct schedule *schedule);

static inline bool job_is_waiting(const struct job *job)
{
    return job->place.slot != 0;
}

#endif
