/* Preloaded into the server, this makes every sync take 10 ms, whatever the real disk would take.
 * Each one adds a byte to the file that SYNC_TALLY names, so that they can be counted. */
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

enum { SYNC_US = 10000 };

int fsync(int fd)
{
    (void)fd;
    const char *path = getenv("SYNC_TALLY");
    const int tally = path != NULL ? open(path, O_WRONLY | O_CREAT | O_APPEND, 0600) : -1;
    if (tally < 0 || write(tally, ".", 1) != 1)
        abort();
    close(tally);
    usleep(SYNC_US);
    return 0;
}

int fdatasync(int fd)
{
    return fsync(fd);
}
