#include "common/base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

int descriptor_socket(int family, int type)
{
    const int fd = socket(family, type, 0);
    if (fd < 0)
        return -1;
    (void)fcntl(fd, F_SETFD, FD_CLOEXEC);
    descriptor_set_nonblocking(fd);
    return fd;
}

/* A socket's address holds only about 100 bytes. A longer path is reached from its own folder. */
static bool reach_file(int fd, const char *path, bool binds)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const char *slash = strrchr(path, '/');
    const bool is_far = slash != NULL && strlen(path) >= sizeof address.sun_path;
    const char *name = is_far ? slash + 1 : path;
    char folder[PATH_MAX];
    if (strlen(name) >= sizeof address.sun_path) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(address.sun_path, name, strlen(name));
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(name - path), path);
    const int here = is_far ? open(".", O_RDONLY | O_CLOEXEC) : -1;
    if (is_far && here < 0)
        return false;
    const struct sockaddr *to = (const struct sockaddr *)&address;
    const bool reached =
        (!is_far || chdir(folder) == 0) &&
        (binds ? bind(fd, to, sizeof address) : connect(fd, to, sizeof address)) == 0;
    if (is_far) {
        (void)!fchdir(here);
        close(here);
    }
    return reached;
}

static int close_keeping_errno(int fd)
{
    const int error = errno;
    close(fd);
    errno = error;
    return -1;
}

int descriptor_listen_at(const char *path)
{
    const int fd = descriptor_socket(AF_UNIX, SOCK_STREAM);
    /* Nobody can connect before `listen`, and by then the file is private. */
    if (fd < 0 ||
        (reach_file(fd, path, true) && chmod(path, 0600) == 0 && listen(fd, SOMAXCONN) == 0))
        return fd;
    return close_keeping_errno(fd);
}

int descriptor_connect_to(const char *path)
{
    const int fd = descriptor_socket(AF_UNIX, SOCK_STREAM);
    return fd < 0 || reach_file(fd, path, false) ? fd : close_keeping_errno(fd);
}

bool descriptor_pipe(int ends[2])
{
    if (pipe(ends) != 0)
        return false;
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

void descriptor_set_nonblocking(int fd)
{
    (void)fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
}

bool descriptor_set_option(int fd, int level, int name, int value)
{
    return setsockopt(fd, level, name, &value, sizeof value) == 0;
}
