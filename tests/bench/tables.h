/* A store that already holds large tournaments, which would take minutes to play. */
#ifndef TESTS_BENCH_TABLES_H
#define TESTS_BENCH_TABLES_H

#include "common/game/settings.h"
#include "tests/bench/subject.h"

/* The first nine are finished, and 100 entrants have met ten times in each. The next is like them,
 * but it is open and has one place left. The last is a finished one of four entrants. */
enum { TABLES_FINISHED = 9, TABLE_OPEN = TABLES_FINISHED, TABLE_SMALL, TABLES };

/* Makes such a store, and returns a server that subject_launch starts on it, with the default
 * limits. */
struct subject tables_store(const char *build, char codes[TABLES][CODE_SIZE]);

#endif
