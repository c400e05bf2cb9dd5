/* The store's tables, and the steps that bring an older store up to date. */
#ifndef SERVER_STORE_MIGRATIONS_H
#define SERVER_STORE_MIGRATIONS_H

#include <sqlite3.h>
#include <stdbool.h>

enum { STORE_FORMAT = 4 };

/* Runs every step after `format`, which is 0 for an empty file, inside the caller's transaction. */
bool migrations_run(sqlite3 *db, int format);

#endif
