/* Runs each scene in the folder `scenes`, on a fake archive. */
#include "tests/support/check.h"
#include "tests/support/fake_lobby.h"

static void run_scene(const char *scene)
{
    struct fake_lobby *fake = memory_zeroed(sizeof *fake);
    fake_lobby_init(fake);
    fake_lobby_start(fake);
    fake_lobby_play(fake, scene);
    fake_lobby_free(fake);
    free(fake);
}

/* Offers a request as a session would, within one turn of the loop. */
static bool is_served(struct fake_lobby *fake, int who, enum request_type type)
{
    struct request request;
    request_init(&request, type);
    request_set_code(&request, fake->variables.values['T' - 'A']);
    assert_true(fake_lobby_connect(fake, &fake->people[who]));
    if (!lobby_may_serve(fake->lobby, &fake->people[who].player, &request))
        return false;
    lobby_request(fake->lobby, &fake->people[who].player, &request, fake->now);
    return true;
}

TEST(an_address_that_asks_for_many_tables_waits_in_order_and_holds_up_nobody_else)
{
    enum { STRANGER = 20, ENTRANT = 21 };
    struct fake_lobby *fake = memory_zeroed(sizeof *fake);
    (void)state;
    fake_lobby_init(fake);
    fake_lobby_start(fake);
    fake_lobby_play(fake, "address U 2\nZ> tournament\nZ< standings tournament=$T");
    int first = 0;
    while (first < STRANGER && is_served(fake, first, REQUEST_STANDINGS))
        first++;
    assert_in_range(first, 1, STRANGER - 2);
    assert_false(is_served(fake, first + 1, REQUEST_WATCH));
    assert_true(is_served(fake, STRANGER, REQUEST_STANDINGS));
    assert_true(is_served(fake, ENTRANT, REQUEST_JOIN));
    lobby_save(fake->lobby, fake->now);
    assert_true(fake->people[first].is_woken && !fake->people[first + 1].is_woken);
    assert_true(lobby_next_due(fake->lobby) <= fake->now);
    assert_false(is_served(fake, 0, REQUEST_STANDINGS));
    assert_true(is_served(fake, first, REQUEST_STANDINGS));
    lobby_save(fake->lobby, fake->now);
    assert_true(fake->people[first + 1].is_woken && !fake->people[0].is_woken);
    fake_lobby_free(fake);
    free(fake);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(
        an_address_that_asks_for_many_tables_waits_in_order_and_holds_up_nobody_else)};
    return cmocka_run_group_tests(tests, NULL, NULL) +
           fake_lobby_run_scenes("tests/unit/scenes/*.txt", run_scene);
}
