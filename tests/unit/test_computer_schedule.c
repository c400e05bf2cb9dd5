/* The sharing of the computer's time, on a clock that the test moves. */
#include "server/computer/schedule.h"
#include "tests/support/check.h"

#define MS INT64_C(1000)
#define SECOND (1000 * MS)

enum { ANSWER_US = 100, WORKERS_MAX = 4, ADDRESSES = 32, CHOICE_US = 80000 };

/* Workers that use all the time they are given, and players who may ask again at once. */
struct trial {
    struct schedule schedule;
    struct job *running[WORKERS_MAX];
    int64_t now;
    uint64_t tickets;
    struct {
        bool loops;
        int64_t answers, total_us, least_us;
    } of[ADDRESSES];
};

static void add(struct trial *trial, struct question question)
{
    struct job *job = memory_zeroed(sizeof *job);
    job->question = question;
    job->question.ticket = ++trial->tickets;
    schedule_add(&trial->schedule, job, trial->now);
    for (int i = 0; i < WORKERS_MAX; i++)
        if (trial->running[i] != NULL)
            schedule_shorten(&trial->schedule, trial->running[i]);
}

static void ask(struct trial *trial, uint64_t address, int32_t think_ms)
{
    add(trial,
        (struct question){.address = address, .think_ms = think_ms, .due_ms = think_ms + 2000});
}

/* A choice of sides takes CHOICE_US, whatever time it is given. */
static void ask_choices(struct trial *trial, uint64_t address, int count, int32_t due_ms)
{
    for (int i = 0; i < count; i++)
        add(trial, (struct question){.address = address,
                                     .kind = QUESTION_CHOICE,
                                     .think_ms = (int32_t)number_min(1000, due_ms),
                                     .due_ms = due_ms});
}

static int64_t end_of(const struct job *job)
{
    return job->question.kind == QUESTION_CHOICE ? job->began_us + CHOICE_US : job->end_us;
}

static void keep_asking(struct trial *trial, uint64_t address, int connections, int32_t think_ms)
{
    trial->of[address].loops = true;
    for (int i = 0; i < connections; i++)
        ask(trial, address, think_ms);
}

static void finish(struct trial *trial, struct job *job)
{
    const uint64_t address = job->question.address;
    const int64_t took_us = trial->now - job->began_us;
    /* The spare part of due_ms is at least 300 ms. */
    CHECK(job->question.kind == QUESTION_CHOICE || trial->now <= job->due_us + 50 * MS,
          "late by %d us", (int)(trial->now - job->due_us));
    if (trial->of[address].answers++ == 0 || took_us < trial->of[address].least_us)
        trial->of[address].least_us = took_us;
    trial->of[address].total_us += took_us;
    schedule_remove(&trial->schedule, job, trial->now);
    if (trial->of[address].loops)
        ask(trial, address, job->question.think_ms);
    free(job);
}

static void run_for(struct trial *trial, int64_t span_us)
{
    for (const int64_t end = trial->now + span_us; trial->now < end; trial->now += ANSWER_US) {
        for (int i = 0; i < trial->schedule.workers; i++) {
            struct job *job = trial->running[i];
            if (job != NULL && end_of(job) > trial->now)
                continue;
            trial->running[i] = NULL;
            if (job != NULL)
                finish(trial, job);
            trial->running[i] = schedule_start(&trial->schedule, trial->now);
        }
    }
}

static void wind_down(struct trial *trial)
{
    for (int i = 0; i < ADDRESSES; i++)
        trial->of[i].loops = false;
    run_for(trial, 12 * SECOND);
    assert_int_equal(trial->schedule.jobs.count + trial->schedule.askers.count, 0);
    schedule_free(&trial->schedule);
}

TEST(a_flood_from_one_address_leaves_another_its_full_second)
{
    for (int workers = 1; workers <= WORKERS_MAX; workers++) {
        for (int32_t flood_ms = 1; flood_ms <= 10000; flood_ms = flood_ms * 3 + 500) {
            struct trial trial = {.schedule.workers = workers};
            keep_asking(&trial, 1, 250, flood_ms);
            for (int i = 0; i < 10; i++) {
                ask(&trial, 2, 1000);
                run_for(&trial, 3 * SECOND + 37 * MS * i);
            }
            assert_int_equal(trial.of[2].answers, 10);
            assert_int_equal(trial.of[2].least_us, SECOND);
            wind_down(&trial);
        }
    }
}

/* Runs until this address's one job has started. */
static void await_start(struct trial *trial, uint64_t address)
{
    while (trial->running[0] == NULL || trial->running[0]->question.address != address)
        run_for(trial, ANSWER_US);
}

TEST(another_address_waits_for_one_of_many_choices_at_most)
{
    for (int32_t due_ms = 30; due_ms <= 3000; due_ms *= 10) {
        for (int64_t after_us = 0; after_us < 4 * SECOND; after_us += 370 * MS) {
            struct trial trial = {.schedule.workers = 1};
            ask_choices(&trial, 1, 60, due_ms);
            run_for(&trial, after_us);
            const int64_t before = trial.of[1].answers;
            ask(&trial, 2, 1000);
            await_start(&trial, 2);
            assert_in_range(trial.of[1].answers - before, 0, 1);
            wind_down(&trial);
            /* Only a game with little time on its clock may cut another's search short. */
            if (due_ms == 3000)
                assert_int_equal(trial.of[2].least_us, SECOND);
        }
    }
}

TEST(a_long_think_gives_way_to_choices_too)
{
    struct trial trial = {.schedule.workers = 1};
    keep_asking(&trial, 1, 1, 10000);
    run_for(&trial, 100 * MS);
    ask_choices(&trial, 2, 3, 3000);
    run_for(&trial, 3 * SECOND);
    assert_int_equal(trial.of[2].answers, 3);
    wind_down(&trial);
}

TEST(choices_and_an_address_that_keeps_asking_get_about_half_each)
{
    struct trial trial = {.schedule.workers = 1};
    ask_choices(&trial, 1, 140, 3000);
    keep_asking(&trial, 2, 1, 1000);
    run_for(&trial, 20 * SECOND);
    assert_in_range(trial.of[1].total_us, 9 * SECOND, 11 * SECOND);
    assert_in_range(trial.of[2].least_us, 600 * MS, SECOND);
    wind_down(&trial);
}

TEST(two_busy_addresses_get_about_half_each)
{
    struct trial trial = {.schedule.workers = 1};
    keep_asking(&trial, 1, 250, 2000);
    run_for(&trial, 30 * SECOND);
    const int64_t before_us = trial.of[1].total_us;
    keep_asking(&trial, 2, 10, 1000);
    run_for(&trial, 30 * SECOND);
    assert_in_range(trial.of[1].total_us - before_us, 14 * SECOND, 16 * SECOND);
    assert_in_range(trial.of[2].total_us, 14 * SECOND, 16 * SECOND);
    wind_down(&trial);
}

TEST(a_long_think_gives_way_and_a_crowd_shares_what_is_left)
{
    struct trial trial = {.schedule.workers = 1};
    ask(&trial, 0, 10000);
    run_for(&trial, 100 * MS);
    for (uint64_t address = 1; address <= 20; address++)
        ask(&trial, address, 1000);
    wind_down(&trial);
    for (int address = 0; address <= 20; address++)
        assert_in_range(trial.of[address].total_us, 100 * MS, 150 * MS);
}

TEST(nobody_is_cut_short_while_there_are_workers_for_all)
{
    struct trial trial = {.schedule.workers = 3};
    ask(&trial, 1, 9000);
    ask(&trial, 1, 9000);
    ask(&trial, 2, 1000);
    wind_down(&trial);
    assert_int_equal(trial.of[1].least_us, 9 * SECOND);
    assert_int_equal(trial.of[2].least_us, SECOND);
}

TEST(every_question_of_a_restart_or_a_mixed_crowd_is_on_time)
{
    struct trial trial = {.schedule.workers = 1};
    for (int i = 0; i < 20000; i++)
        ask(&trial, 0, 1000);
    ask(&trial, 1, 1000);
    run_for(&trial, 3 * SECOND);
    assert_int_equal(trial.of[0].answers, 20000);
    struct rng rng = {1};
    for (int i = 0; i < 3000; i++) {
        ask(&trial, (uint64_t)rng_below(&rng, 1 + i % ADDRESSES), 1 + rng_below(&rng, 10000));
        run_for(&trial, rng_below(&rng, 40) * MS);
    }
    wind_down(&trial);
}

TEST(one_address_is_served_by_urgency_and_a_removed_job_never_starts)
{
    struct trial trial = {.schedule.workers = 1};
    for (int32_t think_ms = 500; think_ms > 0; think_ms -= 100)
        ask(&trial, 1, think_ms);
    struct job *job = schedule_find(&trial.schedule, 5);
    schedule_remove(&trial.schedule, job, 0);
    free(job);
    assert_null(schedule_find(&trial.schedule, 5));
    for (uint64_t ticket = 4; ticket > 0; ticket--) {
        job = schedule_start(&trial.schedule, 0);
        assert_int_equal(job->question.ticket, ticket);
        finish(&trial, job);
    }
    wind_down(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flood_from_one_address_leaves_another_its_full_second),
        cmocka_unit_test(another_address_waits_for_one_of_many_choices_at_most),
        cmocka_unit_test(a_long_think_gives_way_to_choices_too),
        cmocka_unit_test(choices_and_an_address_that_keeps_asking_get_about_half_each),
        cmocka_unit_test(two_busy_addresses_get_about_half_each),
        cmocka_unit_test(a_long_think_gives_way_and_a_crowd_shares_what_is_left),
        cmocka_unit_test(nobody_is_cut_short_while_there_are_workers_for_all),
        cmocka_unit_test(every_question_of_a_restart_or_a_mixed_crowd_is_on_time),
        cmocka_unit_test(one_address_is_served_by_urgency_and_a_removed_job_never_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
