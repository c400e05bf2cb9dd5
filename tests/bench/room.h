/* A room with a tournament in it. Bots play everybody twice at 3x3, at random and flat out, and as
 * many pages follow the table. */
#ifndef TESTS_BENCH_ROOM_H
#define TESTS_BENCH_ROOM_H

#include "tests/bench/subject.h"

struct room_result {
    int64_t moves, tables, table_bytes; /* the tables are those that all the pages were sent */
};

struct room;

/* Opens the tournament, and connects the bots and the pages. Nobody has joined yet. */
struct room *room_new(const struct subject *subject, int bots);
/* Plays for about so long. Returns whether any bot has more to play. */
bool room_run(struct room *room, int ms);
/* Waits until every page has the final table, and checks it against the bots' own counts. */
struct room_result room_finish(struct room *room);
void room_free(struct room *room);

#endif
