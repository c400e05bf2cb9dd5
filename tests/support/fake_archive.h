/* An archive in memory, whose writing can be made to fail. */
#ifndef TESTS_SUPPORT_FAKE_ARCHIVE_H
#define TESTS_SUPPORT_FAKE_ARCHIVE_H

#include "server/lobby/game.h"

/* The games are copies, in the order in which each was last written. */
struct fake_archive {
    struct archive archive;
    struct list stored, pending, pending_seats;
    struct list tournaments, pending_tournaments;
    int64_t pending_reserve; /* or 0 */
    int64_t pending_time;
    bool fails;
};

void fake_archive_init(struct fake_archive *fake);
void fake_archive_free(struct fake_archive *fake);
/* NULL if it is not stored. */
const struct saved_game *fake_archive_find(const struct fake_archive *fake, int64_t id);

#endif
