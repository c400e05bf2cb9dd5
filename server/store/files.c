#include "server/store/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/paths.h"

enum { APPLICATION_ID_OFFSET = 68, PRIVATE = 0600 };

static struct named_file beside(const char *path, const char *suffix)
{
    struct named_file file = {0};
    (void)snprintf(file.path, sizeof file.path, "%.*s%s", PATH_MAX - 1, path, suffix);
    return file;
}

static void remember(struct named_file *file)
{
    struct stat status = {0};
    (void)stat(file->path, &status);
    file->device = status.st_dev;
    file->inode = status.st_ino;
}

static bool is_in_place(const struct named_file *file)
{
    struct stat status;
    return stat(file->path, &status) == 0 && status.st_dev == file->device &&
           status.st_ino == file->inode;
}

/* The header is read by hand, because SQLite may recover or convert a file that it opens. */
static bool is_empty_or_ours(int fd, const char *path)
{
    static const char blank[APPLICATION_ID_OFFSET + 4];
    struct stat status;
    char header[sizeof blank] = "";
    if (fstat(fd, &status) != 0 || !S_ISREG(status.st_mode) ||
        pread(fd, header, sizeof header, 0) < 0)
        return false;
    /* A power cut while a store is being made can leave it with no header. Its journal then takes
     * it back to an empty file. */
    const struct named_file journal = beside(path, "-journal");
    if (memcmp(header, blank, sizeof blank) == 0)
        return status.st_size == 0 || access(journal.path, F_OK) == 0;
    return strcmp(header, "SQLite format 3") == 0 &&
           memcmp(header + APPLICATION_ID_OFFSET, "inro", 4) == 0;
}

/* Returns 0 or an errno. The lock has a file of its own, because on NFS, SMB and the BSDs an flock
 * on the store itself collides with SQLite's locks. NFS also wants it open for writing. */
static int take_lock(struct store_files *files)
{
    const int fd = open(files->lock.path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE);
    if (fd < 0)
        return errno;
    if (flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(fd);
        return EWOULDBLOCK;
    }
    files_release(files);
    files->lock_fd = fd;
    remember(&files->lock);
    return 0;
}

bool files_claim(struct store_files *files, const char *path, struct problem *problem)
{
    files->lock_fd = -1;
    paths_make_folders(path);
    const int old = open(path, O_RDWR | O_CLOEXEC);
    if (old < 0 && errno != ENOENT)
        return FAIL(problem, P_STORE_CANNOT_OPEN, path, strerror(errno));
    const bool foreign = old >= 0 && !is_empty_or_ours(old, path);
    if (old >= 0)
        close(old);
    if (foreign)
        return FAIL(problem, P_STORE_FOREIGN, path);

    /* Two names for one store must lead to one lock. The file is made only once we hold that, as it
     * may be missing from under a server that is about to write it anew. */
    char real[PATH_MAX];
    files->lock = beside(realpath(path, real) != NULL ? real : path, "-lock");
    const int error = take_lock(files);
    if (error == EWOULDBLOCK)
        return FAIL(problem, P_STORE_IN_USE, path);
    if (error != 0)
        return FAIL(problem, P_STORE_CANNOT_LOCK, files->lock.path, strerror(error));
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, PRIVATE);
    if (fd < 0 || close(fd) != 0 || realpath(path, real) == NULL)
        return FAIL(problem, P_STORE_CANNOT_OPEN, path, strerror(errno));
    files->main = beside(real, "");
    files->log = beside(real, "-wal");
    return true;
}

void files_release(struct store_files *files)
{
    if (files->lock_fd >= 0)
        close(files->lock_fd);
    files->lock_fd = -1;
}

void files_remember(struct store_files *files)
{
    const struct named_file index = beside(files->main.path, "-shm");
    remember(&files->main);
    remember(&files->log);
    /* A restored backup may have come with looser permissions. */
    (void)chmod(files->main.path, PRIVATE);
    (void)chmod(files->log.path, PRIVATE);
    (void)chmod(index.path, PRIVATE);
}

bool files_are_in_place(struct store_files *files)
{
    return is_in_place(&files->main) && is_in_place(&files->log) &&
           (is_in_place(&files->lock) || take_lock(files) == 0);
}

static const char *copy_to(const char *path, sqlite3 *db)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, PRIVATE);
    if (fd < 0)
        return strerror(errno);
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", path);
    const int result = sql != NULL ? sqlite3_exec(db, sql, NULL, NULL, NULL) : SQLITE_NOMEM;
    const char *error = result != SQLITE_OK ? sqlite3_errstr(result) : NULL;
    if (error == NULL && fsync(fd) != 0)
        error = strerror(errno);
    sqlite3_free(sql);
    close(fd);
    return error;
}

/* A deleted file lives on for as long as it is open, so every game can still be read from `db`. */
const char *files_write_anew(struct store_files *files, sqlite3 *db)
{
    /* A log that we leave behind must be empty, or it would be applied to the wrong file. */
    const int emptied = sqlite3_wal_checkpoint_v2(db, NULL, SQLITE_CHECKPOINT_TRUNCATE, NULL, NULL);
    /* An empty file is what `sqlite3` leaves when it is asked about a store that is not there. */
    struct stat status;
    if (stat(files->main.path, &status) == 0 && status.st_size > 0 && !is_in_place(&files->main))
        return "another file has taken its place";
    if (emptied != SQLITE_OK && is_in_place(&files->main))
        return sqlite3_errstr(emptied);

    paths_make_folders(files->main.path);
    const int locked = is_in_place(&files->lock) ? 0 : take_lock(files);
    if (locked != 0)
        return locked == EWOULDBLOCK ? "another server has taken its place" : strerror(locked);

    const struct named_file copy = beside(files->main.path, "-new"),
                            index = beside(files->main.path, "-shm");
    const char *error = copy_to(copy.path, db);
    if (error == NULL) {
        unlink(files->log.path);
        unlink(index.path);
        if (rename(copy.path, files->main.path) != 0)
            error = strerror(errno);
    }
    if (error == NULL)
        remember(&files->main);
    else
        unlink(copy.path);
    return error;
}
