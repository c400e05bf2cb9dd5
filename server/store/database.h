/* Opening the file: making it, locking it, and refusing one that is not ours to change. */
#ifndef SERVER_STORE_DATABASE_H
#define SERVER_STORE_DATABASE_H

#include <sqlite3.h>

#include "common/phrase.h"

struct database {
    sqlite3 *db;
    int lock; /* a descriptor whose flock keeps other servers out */
};

/* An existing file is only read, until database_accept. On failure there is nothing to close. */
bool database_open(struct database *database, const char *path, struct problem *problem);
/* The caller has found the contents sound, and may write from now on. */
bool database_accept(struct database *database);
void database_close(struct database *database);

#endif
