#include "server/store/checkpoint.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "common/memory.h"

enum {
    START_FRAMES = 8000, /* 16 MB */
    WAIT_FRAMES = 24000, /* a disk this far behind is waited for */
    PASSES = 3,          /* each has less to copy than the last */
};

struct checkpointer {
    sqlite3 *writer;
    sqlite3 *helper; /* the thread's own connection */
    pthread_t thread;
    bool started;
    atomic_bool finished;
    int floor; /* frames that a reader, such as a backup, kept from being copied */
};

static void *copy_bulk(void *context)
{
    struct checkpointer *checkpointer = context;
    /* A connection finds the log at its first read. */
    sqlite3_exec(checkpointer->helper, "PRAGMA synchronous = NORMAL; PRAGMA user_version", NULL,
                 NULL, NULL);
    for (int pass = 0; pass < PASSES; pass++)
        sqlite3_wal_checkpoint(checkpointer->helper, NULL);
    checkpointer->finished = true;
    return NULL;
}

static void join(struct checkpointer *checkpointer)
{
    if (checkpointer->started)
        pthread_join(checkpointer->thread, NULL);
    checkpointer->started = false;
    checkpointer->finished = false;
}

static int on_commit(void *context, sqlite3 *writer, const char *name, int frames)
{
    (void)name;
    struct checkpointer *checkpointer = context;
    if (frames < checkpointer->floor)
        checkpointer->floor = 0;
    const int fresh = frames - checkpointer->floor;
    if (fresh < START_FRAMES) {
        if (checkpointer->finished)
            join(checkpointer); /* it caught up by itself */
        return SQLITE_OK;
    }
    if (!checkpointer->started)
        checkpointer->started =
            pthread_create(&checkpointer->thread, NULL, copy_bulk, checkpointer) == 0;
    if (checkpointer->started && !checkpointer->finished && fresh < WAIT_FRAMES)
        return SQLITE_OK;
    join(checkpointer);
    sqlite3_wal_checkpoint(writer, NULL);
    checkpointer->floor = frames;
    return SQLITE_OK;
}

struct checkpointer *checkpointer_new(sqlite3 *writer)
{
    struct checkpointer *checkpointer = memory_zeroed(sizeof *checkpointer);
    checkpointer->writer = writer;
    sqlite3_open_v2(sqlite3_db_filename(writer, "main"), &checkpointer->helper,
                    SQLITE_OPEN_READWRITE, NULL);
    sqlite3_wal_hook(writer, on_commit, checkpointer);
    return checkpointer;
}

void checkpointer_free(struct checkpointer *checkpointer)
{
    if (checkpointer == NULL)
        return;
    join(checkpointer);
    sqlite3_wal_hook(checkpointer->writer, NULL, NULL);
    sqlite3_close(checkpointer->helper);
    free(checkpointer);
}
