/* An SQLite file layer that knows what a power cut would leave of one store.
 *
 * Every change still goes to the real files, where SQLite reads it back. It is also noted, and only
 * a sync makes it safe. A cut does not stop the program. It works out what the disk holds at that
 * moment, and disk_restore later puts that in place of the files. No sync reaches the real disk.
 *
 * SQLite's calls carry no context, so there is one such disk, and one program includes this. */
#ifndef TESTS_SUPPORT_FORGETFUL_DISK_H
#define TESTS_SUPPORT_FORGETFUL_DISK_H

#include <sqlite3.h>
#include <unistd.h>

#include "common/base/list.h"
#include "common/base/rng.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"

enum { SECTOR_BYTES = 512 };
enum disk_file { FILE_MAIN, FILE_JOURNAL, FILE_LOG, FILE_ANY };
static const char *const disk_suffixes[FILE_ANY] = {"", "-journal", "-wal"};

struct change {
    struct link link;
    enum change_kind { CHANGE_WRITE, CHANGE_TRUNCATE, CHANGE_DELETE } kind;
    size_t offset, size;
    char bytes[];
};

/* To SQLite an empty file is the same as none, so the two are not told apart. */
static struct {
    sqlite3_vfs vfs, *real_vfs;
    struct {
        sqlite3_file *open;
        sqlite3_io_methods methods;
        const sqlite3_io_methods *real;
        bool is_new; /* whether its next sync is the first, which also syncs the folder */
        struct buffer safe, left;
        struct list unsynced;
    } files[FILE_ANY];

    /* The test sets these. The cut comes before a call that changes or syncs the `aim` file. */
    struct rng rng;
    enum disk_file aim;
    int calls_left;   /* that pass before it; negative for no cut */
    int kept_percent; /* the chance of each unsynced sector to be on the disk all the same */
    bool is_cut;
} disk;

static void grow(struct buffer *image, size_t size)
{
    if (size > image->size)
        buffer_repeat(image, '\0', (int)(size - image->size));
}

static void apply(struct buffer *image, const struct change *change)
{
    grow(image, change->offset + change->size);
    if (change->kind == CHANGE_WRITE)
        memcpy(image->data + change->offset, change->bytes, change->size);
    else if (image->size > 0)
        buffer_set_size(image, change->offset);
}

static void disk_cut(void)
{
    for (enum disk_file file = 0; !disk.is_cut && file < FILE_ANY; file++) {
        struct buffer *left = &disk.files[file].left;
        buffer_add_bytes(left, disk.files[file].safe.data, disk.files[file].safe.size);
        LIST_EACH (link, &disk.files[file].unsynced) {
            const struct change *change = CONTAINER_OF(link, struct change, link);
            if (rng_below(&disk.rng, 100) < disk.kept_percent)
                apply(left, change);
            else if (change->kind == CHANGE_DELETE)
                break; /* The rest was written to a new file, which never got the name. */
        }
    }
    disk.is_cut = true;
}

static void count_call(enum disk_file file)
{
    if ((disk.aim == file || disk.aim == FILE_ANY) && disk.calls_left-- == 0)
        disk_cut();
}

static void note(enum disk_file file, enum change_kind kind, size_t offset, const void *bytes,
                 size_t size)
{
    struct change *change = memory_zeroed(sizeof *change + size);
    *change = (struct change){.kind = kind, .offset = offset, .size = size};
    memcpy(change->bytes, bytes, size);
    list_place(&disk.files[file].unsynced, &change->link);
}

/* Makes the file's changes safe, up to and including `last`. */
static void make_safe(enum disk_file file, const struct link *last)
{
    for (bool is_done = last == NULL; !is_done;) {
        struct change *change =
            CONTAINER_OF(list_pop(&disk.files[file].unsynced), struct change, link);
        is_done = &change->link == last;
        apply(&disk.files[file].safe, change);
        free(change);
    }
}

static void sync_folder(void)
{
    for (enum disk_file file = 0; file < FILE_ANY; file++) {
        struct link *link = disk.files[file].unsynced.last;
        while (link != NULL && CONTAINER_OF(link, struct change, link)->kind != CHANGE_DELETE)
            link = link->previous;
        make_safe(file, link);
    }
}

static enum disk_file file_named(const char *path)
{
    const char *ending = strrchr(path, '.') + strlen(".db");
    enum disk_file file = 0;
    while (file < FILE_ANY && strcmp(ending, disk_suffixes[file]) != 0)
        file++;
    CHECK(file < FILE_ANY, "not one of a store's files: %s", path);
    return file;
}

static enum disk_file file_of(const sqlite3_file *open)
{
    enum disk_file file = 0;
    while (file < FILE_ANY && disk.files[file].open != open)
        file++;
    CHECK(file < FILE_ANY, "a file is open twice");
    return file;
}

static int disk_write(sqlite3_file *open, const void *bytes, int size, sqlite3_int64 offset)
{
    const enum disk_file file = file_of(open);
    count_call(file);
    for (size_t done = 0, part = 0; done < (size_t)size; done += part) {
        const size_t at = (size_t)offset + done;
        part = (size_t)number_min(size - (int64_t)done, SECTOR_BYTES - (int64_t)at % SECTOR_BYTES);
        note(file, CHANGE_WRITE, at, (const char *)bytes + done, part);
    }
    return disk.files[file].real->xWrite(open, bytes, size, offset);
}

static int disk_truncate(sqlite3_file *open, sqlite3_int64 size)
{
    const enum disk_file file = file_of(open);
    count_call(file);
    note(file, CHANGE_TRUNCATE, (size_t)size, "", 0);
    return disk.files[file].real->xTruncate(open, size);
}

static int disk_sync(sqlite3_file *open, int flags)
{
    (void)flags;
    const enum disk_file file = file_of(open);
    count_call(file);
    make_safe(file, disk.files[file].unsynced.last);
    if (disk.files[file].is_new)
        sync_folder();
    disk.files[file].is_new = false;
    return SQLITE_OK;
}

static int disk_close(sqlite3_file *open)
{
    const enum disk_file file = file_of(open);
    disk.files[file].open = NULL;
    return disk.files[file].real->xClose(open);
}

static int disk_delete(sqlite3_vfs *vfs, const char *path, int syncs_folder)
{
    (void)vfs;
    count_call(file_named(path));
    note(file_named(path), CHANGE_DELETE, 0, "", 0);
    if (syncs_folder)
        sync_folder();
    return disk.real_vfs->xDelete(disk.real_vfs, path, false);
}

static int disk_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *open, int flags, int *got)
{
    (void)vfs;
    const int result = disk.real_vfs->xOpen(disk.real_vfs, path, open, flags, got);
    if (result != SQLITE_OK || path == NULL)
        return result;
    const enum disk_file file = file_named(path);
    sqlite3_io_methods *methods = &disk.files[file].methods;
    disk.files[file].real = open->pMethods;
    *methods = *open->pMethods;
    methods->xWrite = disk_write;
    methods->xTruncate = disk_truncate;
    methods->xSync = disk_sync;
    methods->xClose = disk_close;
    open->pMethods = methods;
    disk.files[file].open = open;
    disk.files[file].is_new = file != FILE_MAIN;
    return SQLITE_OK;
}

/* Every store that is opened from now on is on this disk. Its name must end in ".db". */
static void disk_install(void)
{
    disk.real_vfs = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.real_vfs;
    disk.vfs.zName = "forgetful";
    disk.vfs.xOpen = disk_open;
    disk.vfs.xDelete = disk_delete;
    disk.calls_left = -1;
    sqlite3_vfs_register(&disk.vfs, true);
}

/* Takes the closed store's files, as they are, to be safely on the disk. */
static void disk_adopt(const char *path)
{
    for (enum disk_file file = 0; file < FILE_ANY; file++) {
        make_safe(file, disk.files[file].unsynced.last);
        buffer_free(&disk.files[file].safe);
        buffer_free(&disk.files[file].left);
        disk.files[file].safe = scratch_read(TEXT("%s%s", path, disk_suffixes[file]));
    }
    disk.is_cut = false;
    disk.calls_left = -1;
}

/* Replaces the closed store's files with what the cut left of them. */
static void disk_restore(const char *path)
{
    unlink(TEXT("%s-shm", path));
    for (enum disk_file file = 0; file < FILE_ANY; file++) {
        const struct buffer *left = &disk.files[file].left;
        const char *name = TEXT("%s%s", path, disk_suffixes[file]);
        unlink(name);
        if (left->size > 0)
            scratch_write(name, left->data, left->size);
    }
    disk_adopt(path);
}

#endif
