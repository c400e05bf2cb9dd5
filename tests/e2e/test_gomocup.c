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

TEST(a_line_may_end_with_cr_alone)
{
    struct peer *engine = rig_run(*state, "exec pbrain-inarow");
    static const char lines[] = "INFO timeout_turn 0\rSTART 15\rBEGIN\r";
    peer_write(engine, lines, sizeof lines - 1);
    peer_until(engine, "OK\n7,7\n");
}

TEST(it_refuses_what_it_does_not_play)
{
    converse(*state, (const char *const[][2]){{"BEGIN", "ERROR"},
                                              {"START 4", "ERROR"},
                                              {"START 26", "ERROR"},
                                              {"DANCE", "UNKNOWN"},
                                              {"START 15", "OK"},
                                              {"TURN seven", "ERROR"},
                                              {"BOARD\n1,1,1\n1,1,2\nDONE", "ERROR"},
                                              {"INFO max_memory 5000000\n" THEIR_FOUR,
                                               "ERROR there is not enough memory"},
                                              {"INFO max_memory 10000000\n" THEIR_FOUR, "14,2\n"},
                                              {"INFO rule 8\n" THEIR_FOUR, "ERROR only rules"},
                                              {"INFO rule 6\n" THEIR_FOUR, "ERROR only rules"},
                                              {"INFO rule 1\n" THEIR_FOUR, "14,2\n"},
                                              {NULL, NULL}});
}

TEST(the_stones_need_not_be_even)
{
    converse(
        *state,
        (const char *const[][2]){
            {"INFO timeout_turn 50\nSTART 15", "OK"},
            {"BOARD\n0,3,2\n1,3,2\n2,3,2\n3,3,2\nDONE", "4,3\n"},
            {"BOARD\n0,3,1\n1,3,1\n2,3,1\n3,3,1\n9,9,1\nDONE", "4,3\n"},
            /* Our own five comes before blocking theirs, whichever side has more stones. */
            {"BOARD\n0,3,2\n1,3,2\n2,3,2\n3,3,2\n9,9,2\n9,12,2\n0,6,1\n1,6,1\n2,6,1\n3,6,1\nDONE",
             "4,6\n"},
            {"BOARD\n0,3,2\n1,3,2\n2,3,2\n3,3,2\n9,9,1\n0,6,1\n1,6,1\n2,6,1\n3,6,1\nDONE", "4,6\n"},
            {NULL, NULL}});
    rig_check(*state,
              "printf 'INFO timeout_turn 50\\nSTART 15\\nBOARD\\n7,7,2\\n8,8,2\\n9,7,2\\nDONE\\n'"
              " | pbrain-inarow | grep -cE '^[0-9]+,[0-9]+$'",
              0, "1\n");
}

/* 3,7 would make six in a row. Five stones of theirs are far away. */
#define OWN_SIX "BOARD\n0,7,1\n1,7,1\n2,7,1\n4,7,1\n5,7,1\n0,0,2\n3,0,2\n6,0,2\n9,0,2\n12,0,2\n"

TEST(in_renju_six_wins_only_for_white)
{
    converse(*state, (const char *const[][2]){{"INFO timeout_turn 50\nINFO rule 4\nSTART 15", "OK"},
                                              {OWN_SIX "14,14,2\nDONE", "3,7\n"},
                                              {"INFO rule 5\n" OWN_SIX "14,14,2\nDONE", "3,7\n"},
                                              {NULL, NULL}});
    rig_check(*state,
              "printf 'INFO timeout_turn 50\\nINFO rule 4\\nSTART 15\\n" OWN_SIX "DONE\\n'"
              " | pbrain-inarow | grep -vx 3,7 | grep -cE '^[0-9]+,[0-9]+$'",
              0, "1\n");
}

static void open_and_choose(struct rig *rig, int turn_ms)
{
    converse(rig, (const char *const[][2]){
                      {TEXT("INFO timeout_turn %d\nSTART 15", turn_ms), "OK"},
                      {"SWAP2BOARD\n7,7\n0,0\n8,7\nDONE", "SWAP\n"},
                      {"SWAP2BOARD\n0,7\n14,0\n1,7\n14,14\n2,7\n7,7\nDONE", "ERROR"},
                      {"SWAP2BOARD\n7,7\n7,7\n8,7\nDONE", "ERROR"},
                      /* Having taken black, it makes an open four of those stones. */
                      {"SWAP2BOARD\n2,7\n14,0\n3,7\n14,14\n5,7\nDONE", "SWAP\n"},
                      {"TURN 0,0", "4,7\n"},
                      {"START 8", "OK"},
                      {"SWAP2BOARD\nDONE", "ERROR"},
                      {NULL, NULL}});
    rig_check(
        rig,
        TEXT("printf 'INFO timeout_turn %d\\nSTART 15\\nSWAP2BOARD\\nDONE\\n"
             "SWAP2BOARD\\n0,0\\n7,7\\n14,14\\nDONE\\n' | pbrain-inarow | sed 's/[0-9][0-9]*/N/g'",
             turn_ms),
        0, "OK\nN,N N,N N,N\nN,N\n");
}

TEST(it_opens_and_chooses_in_swap2)
{
    open_and_choose(*state, 1000);
}

TEST(in_a_hurry_it_opens_without_a_search_and_still_chooses_well)
{
    open_and_choose(*state, 50);
    converse(*state,
             (const char *const[][2]){
                 {"INFO timeout_turn 30\nSTART 9", "OK"},
                 {"SWAP2BOARD\nDONE", "2,3 2,1 1,2\n"},
                 {"INFO timeout_turn 5000\nINFO time_left 400\nSWAP2BOARD\nDONE", "2,3 2,1 1,2\n"},
                 {NULL, NULL}});
}

/* It is given an hour, so the test ends only if END is heard. */
TEST(end_stops_a_search_in_silence)
{
    converse(*state,
             (const char *const[][2]){
                 {"INFO timeout_turn 3600000\nSTART 15\nBOARD\n7,7,2\n8,8,1\n9,7,2\nDONE", "OK"},
                 {NULL, NULL}});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(it_plays_by_column_and_row_from_zero),
        RIG_TEST(a_line_may_end_with_cr_alone),
        RIG_TEST(it_refuses_what_it_does_not_play),
        RIG_TEST(the_stones_need_not_be_even),
        RIG_TEST(in_renju_six_wins_only_for_white),
        RIG_TEST(it_opens_and_chooses_in_swap2),
        RIG_TEST(in_a_hurry_it_opens_without_a_search_and_still_chooses_well),
        RIG_TEST(end_stops_a_search_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
