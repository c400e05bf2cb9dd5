#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>

#include "tests/support/check.h"

void scratch_make(char folder[SCRATCH_SIZE])
{
    (void)snprintf(folder, SCRATCH_SIZE, "/tmp/inarow-test-XXXXXX");
    assert_non_null(mkdtemp(folder));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void scratch_remove(const char *folder)
{
    nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

struct buffer scratch_read(const char *path)
{
    struct buffer bytes = {0};
    FILE *file = fopen(path, "rb");
    if (file == NULL)
        return bytes;
    for (size_t size = 1; size > 0; buffer_set_size(&bytes, bytes.size + size))
        size = fread(buffer_reserve(&bytes, 4096), 1, 4096, file);
    (void)fclose(file);
    return bytes;
}

void scratch_write(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    CHECK(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0,
          "cannot write %s", path);
}

const char *scratch_format(char space[1024], const char *format, ...)
{
    va_list list;
    va_start(list, format);
    (void)vsnprintf(space, 1024, format, list);
    va_end(list);
    return space;
}
