#include "tests/support/rig.h"

static void converse(struct rig *rig, const char *const (*turns)[2])
{
    struct peer *engine = rig_run(rig, "exec pbrain-inarow");
    for (; (*turns)[0] != NULL; turns++) {
        peer_say(engine, (*turns)[0]);
        const char *reply = peer_until(engine, "\n");
        CHECK(strncmp(reply, (*turns)[1], strlen((*turns)[1])) == 0, "%s\ngot %s", (*turns)[0],
              reply);
    }
    peer_say(engine, "END");
    assert_int_equal(peer_finish(engine, 0), 0);
    assert_string_equal(buffer_text(&engine->last), "");
}

#define THEIR_FOUR "BOARD\n10,2,2\n9,2,1\n11,2,2\n0,0,1\n12,2,2\n0,2,1\n13,2,2\nDONE"

TEST(it_plays_by_column_and_row_from_zero)
{
    converse(*state,
             (const char *const[][2]){
                 {"ABOUT", "name=\"inarow\""},
                 {"INFO timeout_turn 0\r\nINFO folder /tmp\nstart 15\r", "OK"},
                 {"BEGIN", "7,7\n"},
                 {"TAKEBACK 7,7", "OK"},
                 {"BEGIN", "7,7\n"},
                 {"RESTART", "OK"},
                 {"RECTSTART 20,6", "OK"},
                 {THEIR_FOUR, "14,2\n"},
                 {"TURN 0,6", "ERROR"},
                 {"TURN 14,2", "ERROR"},
                 {"START 20", "OK"},
                 {"BOARD\n1,5,1\n2,5,1\n3,5,1\n4,5,1\n0,5,2\n9,9,2\n9,10,2\n9,11,2\nDONE", "5,5\n"},
                 {NULL, NULL}});
}

TEST(it_refuses_what_it_does_not_play)
{
    converse(*state, (const char *const[][2]){{"BEGIN", "ERROR"},
                                              {"START 4", "ERROR"},
                                              {"START 26", "ERROR"},
                                              {"DANCE", "UNKNOWN"},
                                              {"START 15", "OK"},
                                              {"TURN seven", "ERROR"},
                                              {"BOARD\n1,1,1\n2,2,1\nDONE", "ERROR"},
                                              {"INFO rule 4\n" THEIR_FOUR, "ERROR only rules"},
                                              {"INFO rule 1\n" THEIR_FOUR, "14,2\n"},
                                              {NULL, NULL}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_plays_by_column_and_row_from_zero),
        RIG_TEST(it_refuses_what_it_does_not_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
