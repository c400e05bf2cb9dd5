#include <poll.h>

#include "server/computer/pool.h"
#include "tests/support/check.h"

/* Far longer than a test may wait, so an answer shows that the thinking was cut short. */
enum { HOUR_MS = 3600000, PATIENCE_MS = 60000 };

static void ask(struct pool *pool, uint64_t ticket, int32_t due_ms)
{
    pool_ask(pool, &(struct question){.ticket = ticket,
                                      .level = LEVEL_HARD,
                                      .rules = {25, 25, 7, RULE_FREESTYLE},
                                      .think_ms = HOUR_MS,
                                      .due_ms = due_ms,
                                      .ply = 1,
                                      .moves = {312}});
}

static uint64_t await_answer(struct pool *pool)
{
    struct answer answer;
    while (!pool_take(pool, &answer))
        assert_int_equal(poll(&(struct pollfd){pool_descriptor(pool), POLLIN, 0}, 1, PATIENCE_MS),
                         1);
    assert_true(answer.cell < CELLS_MAX && answer.cell != 312);
    return answer.ticket;
}

TEST(thinking_shortens_so_that_every_question_is_answered)
{
    for (int workers = 1; workers <= 3; workers += 2) {
        struct pool *pool = pool_new(workers);
        uint64_t answered = 0;
        for (int i = 0; i < workers; i++)
            ask(pool, 63, HOUR_MS);
        for (uint64_t ticket = 0; ticket < 60; ticket++)
            ask(pool, ticket, 300);
        while ((~answered << 4) != 0)
            answered |= UINT64_C(1) << await_answer(pool);
        pool_free(pool);
    }
}

TEST(a_cancelled_question_stops_or_never_starts)
{
    struct pool *pool = pool_new(1);
    for (uint64_t ticket = 2; ticket <= 4; ticket++)
        ask(pool, ticket, HOUR_MS);
    /* This goes first, and cuts the second short if that has begun. The worker takes up the next
     * under the lock that it gives this answer under. */
    ask(pool, 1, 1);
    uint64_t running = 2;
    while (await_answer(pool) != 1)
        running++;
    for (uint64_t ticket = 4; ticket >= running; ticket--)
        pool_cancel(pool, ticket);
    assert_int_equal(await_answer(pool), running);
    ask(pool, 5, 1);
    assert_int_equal(await_answer(pool), 5);
    pool_free(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(thinking_shortens_so_that_every_question_is_answered),
        cmocka_unit_test(a_cancelled_question_stops_or_never_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
