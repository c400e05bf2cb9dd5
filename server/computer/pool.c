#include "server/computer/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/list.h"
#include "common/memory.h"
#include "common/number.h"
#include "server/computer/computer.h"

enum { NICENESS = 10, STACK_BYTES = 8 << 20, SPARE_PERCENT = 15 };

struct job {
    struct link link;
    int64_t due_us;
    struct question question;
    struct answer answer;
};

struct worker {
    struct pool *pool;
    pthread_t thread;
    struct job *job; /* NULL while it waits for one */
    int64_t began_us;
    _Atomic int64_t deadline_us; /* the one field that is read without the lock */
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t work;
    struct list waiting, answered; /* waiting jobs are in the order in which they are due */
    int wake_fd;
    bool closing;
    int most, started, busy;
    struct worker workers[];
};

static struct job *job_of(struct link *link)
{
    return CONTAINER_OF(link, struct job, link);
}

/* The longest that a job may take if each one behind it is to get as long, and be on time. */
static int64_t fair_deadline(const struct pool *pool, const struct worker *worker)
{
    int64_t share = number_min(worker->job->question.think_ms * INT64_C(1000),
                               worker->job->due_us - worker->began_us),
            place = 0;
    LIST_EACH (link, &pool->waiting)
        share = number_min(share,
                           (job_of(link)->due_us - worker->began_us) / (2 + place++ / pool->most));
    return worker->began_us + share;
}

static void *work(void *context)
{
    struct worker *worker = context;
    struct pool *pool = worker->pool;
    struct brain *brain = brain_new(&tuned_weights);
    /* On Linux this is the thread's own. */
    (void)setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, 0) + NICENESS);
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (pool->waiting.count == 0) {
            pthread_cond_wait(&pool->work, &pool->lock);
            continue;
        }
        struct job *job = worker->job = job_of(list_pop(&pool->waiting));
        worker->began_us = clock_us();
        worker->deadline_us = fair_deadline(pool, worker);
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        computer_answer(brain, &job->question, &worker->deadline_us, &job->answer);
        pthread_mutex_lock(&pool->lock);
        pool->busy--;
        worker->job = NULL;
        list_place(&pool->answered, &job->link);
        eventfd_write(pool->wake_fd, 1);
    }
    pthread_mutex_unlock(&pool->lock);
    brain_free(brain);
    return NULL;
}

static void start_worker(struct pool *pool)
{
    struct worker *worker = &pool->workers[pool->started];
    pthread_attr_t attributes;
    worker->pool = pool;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    if (pthread_create(&worker->thread, &attributes, work, worker) == 0)
        pool->started++;
    pthread_attr_destroy(&attributes);
    /* As when memory runs out: better a restart than games that wait for ever. */
    if (pool->started == 0)
        abort();
}

void pool_ask(struct pool *pool, const struct question *question)
{
    struct job *job = memory_zeroed(sizeof *job);
    job->question = *question;
    job->due_us = clock_us() + question->due_ms * INT64_C(10) * (100 - SPARE_PERCENT);
    pthread_mutex_lock(&pool->lock);
    struct link *previous = pool->waiting.last;
    while (previous != NULL && job_of(previous)->due_us > job->due_us)
        previous = previous->previous;
    list_insert(&pool->waiting, previous, &job->link);
    if (pool->started < pool->most && (int)pool->waiting.count > pool->started - pool->busy)
        start_worker(pool);
    for (struct worker *worker = pool->workers;
         pool->busy == pool->most && worker < pool->workers + pool->started; worker++)
        worker->deadline_us = number_min(worker->deadline_us, fair_deadline(pool, worker));
    pthread_cond_signal(&pool->work);
    pthread_mutex_unlock(&pool->lock);
}

void pool_cancel(struct pool *pool, uint64_t ticket)
{
    pthread_mutex_lock(&pool->lock);
    for (struct worker *worker = pool->workers; worker < pool->workers + pool->started; worker++)
        if (worker->job != NULL && worker->job->question.ticket == ticket)
            worker->deadline_us = 0;
    struct link *link = pool->waiting.first;
    while (link != NULL && job_of(link)->question.ticket != ticket)
        link = link->next;
    if (link != NULL) {
        list_remove(link);
        free(job_of(link));
    }
    pthread_mutex_unlock(&pool->lock);
}

bool pool_take(struct pool *pool, struct answer *answer)
{
    pthread_mutex_lock(&pool->lock);
    struct link *link = list_pop(&pool->answered);
    if (link == NULL)
        eventfd_read(pool->wake_fd, &(eventfd_t){0});
    pthread_mutex_unlock(&pool->lock);
    if (link == NULL)
        return false;
    *answer = job_of(link)->answer;
    free(job_of(link));
    return true;
}

int pool_descriptor(const struct pool *pool)
{
    return pool->wake_fd;
}

int pool_usual_workers(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0
               ? (int)number_max(1, CPU_COUNT(&cores) - 1)
               : 1;
}

struct pool *pool_new(int workers)
{
    struct pool *pool = memory_zeroed(sizeof *pool + (size_t)workers * sizeof pool->workers[0]);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work, NULL);
    pool->wake_fd = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pool->most = workers;
    return pool;
}

void pool_free(struct pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    for (int i = 0; i < pool->started; i++)
        pool->workers[i].deadline_us = 0;
    pthread_cond_broadcast(&pool->work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i].thread, NULL);
    while (pool->waiting.count > 0)
        free(job_of(list_pop(&pool->waiting)));
    while (pool->answered.count > 0)
        free(job_of(list_pop(&pool->answered)));
    close(pool->wake_fd);
    pthread_cond_destroy(&pool->work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
