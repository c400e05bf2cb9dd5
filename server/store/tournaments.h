/* Tournaments, their entrants and their results as rows. The caller has begun any transaction. */
#ifndef SERVER_STORE_TOURNAMENTS_H
#define SERVER_STORE_TOURNAMENTS_H

#include <sqlite3.h>

#include "server/ports/archive.h"

enum { TOURNAMENT_QUERIES = 14 };

/* Each query is prepared when it is first needed, so a server with no tournament keeps none. */
struct tournament_rows {
    sqlite3 *db;
    sqlite3_stmt *statements[TOURNAMENT_QUERIES];
};

/* As the archive's put_tournament. After a failure, SQLite knows the cause. */
bool tournament_rows_put(struct tournament_rows *rows, const struct saved_tournament *saved);
/* Fills a zeroed `saved`, whose id stays 0 if there is no such tournament. False if it is damaged.
 */
bool tournament_rows_read(struct tournament_rows *rows, int64_t id, struct saved_tournament *saved);
/* As the archive's next_tournament. */
int64_t tournament_rows_next(struct tournament_rows *rows, int64_t after);
/* As the archive's places_of. */
void tournament_rows_places(struct tournament_rows *rows, uint64_t key, int limit,
                            tournament_place_visitor *visit, void *context);
void tournament_rows_close(struct tournament_rows *rows);

#endif
