/* The store's files on disk: claiming them, and noticing when someone has taken them away. */
#ifndef SERVER_STORE_FILES_H
#define SERVER_STORE_FILES_H

#include <limits.h>
#include <sqlite3.h>
#include <sys/types.h>

#include "common/lang/problem.h"

/* A name, and the file that it led to when we opened it. */
struct named_file {
    char path[PATH_MAX + sizeof "-journal"];
    dev_t device;
    ino_t inode;
};

struct store_files {
    struct named_file main, log, lock;
    int lock_fd; /* its flock keeps other servers out; -1 if there is none */
};

/* Makes the file if there is none, refuses one that is not a store, and takes the lock. The caller
 * calls files_release whether or not this succeeds. */
bool files_claim(struct store_files *files, const char *path, struct problem *problem);
void files_release(struct store_files *files);
/* Call this once SQLite has opened its log. It also makes the files private to their owner. */
void files_remember(struct store_files *files);
/* Whether the names still lead to our files. If not, whatever is written now is lost at the exit.
 * A lock that was deleted is simply taken again. */
bool files_are_in_place(struct store_files *files);
/* Writes all that `db` holds to a new file under the store's name, which the caller then opens.
 * Returns NULL, or why it could not. It never overwrites a file that is not ours. */
const char *files_write_anew(struct store_files *files, sqlite3 *db);

#endif
