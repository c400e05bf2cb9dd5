/* Tournaments on a real server: in words, in the client, and as a spreadsheet. */
#include <signal.h>
#include <stdio.h>

#include "tests/support/http.h"
#include "tests/support/terminal.h"

/* Reads the code out of what its organiser is told. */
static void read_code(struct peer *organiser, char code[static 7])
{
    peer_until(organiser, "Players on this server type: join ");
    (void)snprintf(code, 7, "%s", peer_take(organiser, 6));
}

static void type(struct peer *peer, const char *line, const char *answer)
{
    peer_say(peer, line);
    peer_until(peer, answer);
}

TEST(nc_and_the_client_play_one_through_a_kill_to_its_winner)
{
    struct rig *rig = *state;
    char code[7], token[40];
    rig_serve(rig, "");
    struct peer *organiser = rig_connect(rig);
    type(organiser, "host tournament twice 2players", "type: resume ");
    (void)snprintf(token, sizeof token, "%s", peer_take(organiser, 29));
    read_code(organiser, code);

    struct peer *ada = rig_connect(rig);
    type(ada, "key the-key-of-Ada-herself", "no unfinished games");
    type(ada, TEXT("join %s", code), TEXT("You are in tournament %s.", code));
    peer_until(ada, "To change that, type: name");
    peer_until(ada, "You are waiting for someone new to enter.");
    type(ada, "name Ada", "name is set");
    struct peer *bo = rig_run(rig, "exec inarow 127.0.0.1 %d", rig->port);
    type(bo, "name Bo", "name is set");
    type(bo, TEXT("join %s", code), "Ada is");
    peer_until(ada, "\a");
    peer_until(ada, "The game begins.");
    type(bo, "resign", "You are in place 2 of 2. Points: 0.");
    peer_until(ada, "You are in place 1 of 2. Points: 1.");
    peer_until(ada, "For your next game, type: join");
    type(bo, "finish", "Only the tournament's organiser");
    type(bo, "join", "You are waiting for: Ada.");

    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, "");
    peer_until(bo, "Connected again.");
    organiser = rig_connect(rig);
    type(organiser, TEXT("resume %s", token), "Type finish to end it");
    ada = rig_connect(rig);
    type(ada, "name Ada", "name is set");
    type(ada, "key the-key-of-Ada-herself", "as Ada");
    type(ada, TEXT("join %s", code), "You are in tournament");
    peer_until(bo, "The game begins.");
    type(bo, "resign", "The tournament is over. First place: Ada.");
    peer_until(organiser, "The tournament is over. First place: Ada.");
    type(ada, "join", "no more games");
}

TEST(the_bot_takes_part_when_it_is_run_again_for_each_game)
{
    struct rig *rig = *state;
    char code[7];
    rig_serve(rig, "");
    struct peer *organiser = rig_connect(rig);
    type(organiser, "host tournament 3players", "");
    read_code(organiser, code);
    for (int bot = 0; bot < 3; bot++)
        rig_run(rig,
                "cd; while python3 \"$OLDPWD\"/client/examples/bot.py --port %d --join %s --name "
                "Robo%d; do :; done",
                rig->port, code, bot);
    peer_until(organiser, "The tournament is over.");
    peer_ask(rig_connect(rig), "{'type':'history'}", "games total=3");
}

TEST(each_name_stays_one_cell_of_text_in_the_spreadsheet)
{
    struct rig *rig = *state;
    char code[7];
    rig_serve(rig, "");
    struct peer *organiser = rig_connect(rig);
    type(organiser, "host tournament", "");
    read_code(organiser, code);
    struct peer *first = rig_connect(rig), *second = rig_connect(rig);
    type(first, "name =1+1", "name is set");
    type(first, TEXT("join %s", code), "waiting");
    type(second, "name 小\"明\",b", "name is set");
    type(second, TEXT("join %s", code), "You are in tournament");
    type(first, "resign", "You are in place 2");
    const struct http_answer table = http_check(rig, TEXT("GET /%s.csv", code), NULL, 200);
    assert_non_null(strstr(table.head, "text/csv; charset=utf-8"));
    assert_string_equal(table.body, "\xEF\xBB\xBFrank,name,points,won,drawn,lost,sonneborn_berger,"
                                    "\"小\"\"明\"\",b\",\"'=1+1\",played,left,note\r\n"
                                    "1,\"小\"\"明\"\",b\",1,1,0,0,0,,1,1,0,\r\n"
                                    "2,\"'=1+1\",0,0,0,1,0,0,,1,0,\r\n");
    http_check(rig, "GET /222222.csv", NULL, 404);
}

TEST(a_client_that_holds_one_up_asks_before_it_quits_and_offers_it_again)
{
    struct rig *rig = *state;
    char code[7];
    struct terminal first = terminal_run(rig, "inarow --plain --host tournament gomoku");
    read_code(first.user, code);
    type(first.user, "quit", "Quitting stops the server, and its tournament");
    type(first.user, "no", "> ");
    type(first.user, "standings", "Nobody has entered yet.");
    type(first.user, "quit", "Quit? (yes or no)");
    type(first.user, "yes", TEXT("Tournament %s stops with this server.", code));
    assert_int_equal(peer_finish(first.program, 0), 0);

    struct terminal second = terminal_run(rig, "inarow --plain");
    peer_until(second.user, code);
    type(second.user, "1", "Type finish to end it");
    type(second.user, "finish", "over");
    type(second.user, "quit", "Goodbye.");
    assert_int_equal(peer_finish(second.program, 0), 0);
}

static struct peer *enter(struct rig *rig, const char *name, const char *code)
{
    struct peer *entrant = rig_connect(rig);
    type(entrant, TEXT("name %s", name), "name is set");
    type(entrant, TEXT("join %s", code), "You are in tournament");
    return entrant;
}

static struct peer *organise(struct rig *rig, char code[static 7])
{
    rig_serve(rig, "");
    struct peer *organiser = rig_connect(rig);
    type(organiser, "host tournament", "");
    read_code(organiser, code);
    return organiser;
}

TEST(whoever_is_removed_or_waits_in_vain_is_told_so)
{
    struct rig *rig = *state;
    char code[7];
    struct peer *organiser = organise(rig, code);
    struct peer *ada = enter(rig, "Ada", code), *bo = enter(rig, "Bo", code);
    type(organiser, "remove Ada", "Ada is out of the tournament");
    peer_until(ada, "The organiser has taken you out");
    peer_until(bo, "For your next game");
    type(bo, "join", "You are waiting for someone new");
    peer_say(organiser, "finish");
    peer_until(bo, "Your wait has ended without a game.");
    /* No game counts, so nobody is named the winner. */
    peer_until(bo, "This tournament is over.");
}

TEST(join_alone_leads_back_after_another_game_until_the_table_is_left)
{
    struct rig *rig = *state;
    char code[7];
    organise(rig, code);
    struct peer *ada = enter(rig, "Ada", code);
    type(ada, "leave", "For your next game, type: join");
    type(ada, "play", "Your move");
    type(ada, "resign", "you resigned");
    type(ada, "join", TEXT("You are in tournament %s.", code));
    peer_until(ada, "You are waiting for someone new");
    type(ada, "leave", "For your next game, type: join");
    type(ada, "leave", TEXT("You no longer follow tournament %s.", code));
    type(ada, "join", "The game's code is");
}

TEST(a_client_comes_back_to_its_entry_and_a_namesake_does_not)
{
    struct rig *rig = *state;
    char code[7];
    organise(rig, code);
    struct terminal first = terminal_run(rig, TEXT("inarow --plain 127.0.0.1 %d", rig->port));
    type(first.user, "name Ada", "name is set");
    type(first.user, TEXT("join %s", code), "You are waiting for");
    struct peer *bo = enter(rig, "Bo", code);
    peer_until(first.user, "The game begins.");
    terminal_interrupt(first);
    peer_until(bo, "Ada (");
    type(rig_connect(rig), TEXT("name Ada\njoin %s", code), "is taken");
    peer_finish(rig->server, SIGKILL);
    rig_serve(rig, "");

    struct terminal second = terminal_run(rig, TEXT("inarow --plain 127.0.0.1 %d", rig->port));
    peer_until(second.user, "Your games");
    type(second.user, "1", "Bo is");
    type(second.user, "resign", "You are in place 2 of 2.");
    terminal_interrupt(second);
}

TEST(an_organiser_who_stops_the_server_does_not_resign_and_may_finish_from_another_game)
{
    struct rig *rig = *state;
    struct terminal first = terminal_run(rig, "inarow --plain --host tournament level 1");
    peer_until(first.user, "To play in it");
    type(first.user, "join", "Your move");
    type(first.user, "quit", "Quit? (yes or no)");
    type(first.user, "yes", "Your seat is kept.");
    assert_int_equal(peer_finish(first.program, 0), 0);

    struct terminal second = terminal_run(rig, "inarow --plain");
    peer_until(second.user, "Your games");
    type(second.user, "1", "Time left");
    type(second.user, "resign", "you resigned");
    type(second.user, "play", "Your move");
    type(second.user, "resign", "you resigned");
    type(second.user, "finish", "This tournament is over.");
    type(second.user, "quit", "Goodbye.");
    assert_int_equal(peer_finish(second.program, 0), 0);
}

TEST(the_table_that_comes_unasked_has_whole_names_and_is_in_the_language_last_chosen)
{
    struct rig *rig = *state;
    char code[7];
    organise(rig, code);
    struct peer *entrant = enter(rig, "Wolfgang-Amadeus-Mozart", code);
    peer_until(entrant, ">  1 Wolfgang-Amadeus-Mozart 0      0-0-0     0      0    waiting");
    type(entrant, "zh", "等待中");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(nc_and_the_client_play_one_through_a_kill_to_its_winner),
        RIG_TEST(the_bot_takes_part_when_it_is_run_again_for_each_game),
        RIG_TEST(each_name_stays_one_cell_of_text_in_the_spreadsheet),
        RIG_TEST(a_client_that_holds_one_up_asks_before_it_quits_and_offers_it_again),
        RIG_TEST(whoever_is_removed_or_waits_in_vain_is_told_so),
        RIG_TEST(join_alone_leads_back_after_another_game_until_the_table_is_left),
        RIG_TEST(a_client_comes_back_to_its_entry_and_a_namesake_does_not),
        RIG_TEST(
            an_organiser_who_stops_the_server_does_not_resign_and_may_finish_from_another_game),
        RIG_TEST(the_table_that_comes_unasked_has_whole_names_and_is_in_the_language_last_chosen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
