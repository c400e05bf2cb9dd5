/* Keeps the write-ahead log bounded without making players wait for the disk.
 *
 * The log can start over only when all of it has been copied to the file, and a thread alone never
 * catches up with a busy writer. So a thread copies the bulk, and the writer the little left. */
#ifndef SERVER_STORE_CHECKPOINT_H
#define SERVER_STORE_CHECKPOINT_H

#include <sqlite3.h>

struct checkpointer;

/* From now on commits on `writer` drive it. */
struct checkpointer *checkpointer_new(sqlite3 *writer);
void checkpointer_free(struct checkpointer *checkpointer);

#endif
