#include "tests/bench/subject.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"

void require(bool condition, const char *what)
{
    if (condition)
        return;
    (void)fprintf(stderr, "bench: failed: %s\n", what);
    exit(EXIT_FAILURE);
}

static void become(const char *build, const struct subject *subject, int output)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(open(TEXT("%s/log", subject->folder), O_WRONLY | O_CREAT | O_CLOEXEC, 0600),
         STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    if (subject->kind == SUBJECT_FLOOR)
        execl(TEXT("%s/tests/bench/floor", build), "floor", (char *)NULL);
    else
        execl(TEXT("%s/inarow-server", build), "inarow-server", "--bind", "127.0.0.1", "--port",
              "0", "--max-per-address", "0", "--db",
              subject->kind == SUBJECT_STORE ? TEXT("%s/games.db", subject->folder) : "none",
              (char *)NULL);
    _exit(EXIT_FAILURE);
}

struct subject subject_start(const char *build, enum subject_kind kind)
{
    struct subject subject = {.kind = kind};
    char banner[1024] = "";
    int output[2] = {-1, -1};
    scratch_make(subject.folder);
    require(pipe(output) == 0, "pipe");
    const int64_t began = clock_us();
    subject.pid = fork();
    require(subject.pid >= 0, "fork");
    if (subject.pid == 0)
        become(build, &subject, output[1]);
    close(output[1]);
    require(read(output[0], banner, sizeof banner - 1) > 0, "starting the server");
    subject.start_us = clock_us() - began;
    subject.port = (uint16_t)strtol(banner + strcspn(banner, ":") + 1, NULL, 10);
    close(output[0]);
    return subject;
}

void subject_stop(const struct subject *subject)
{
    kill(subject->pid, SIGKILL);
    waitpid(subject->pid, NULL, 0);
    scratch_remove(subject->folder);
}

int subject_connect(const struct subject *subject)
{
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons(subject->port),
                                        .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    char greeting[256];
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 20},
               sizeof(struct timeval));
    /* A reset at the close leaves no TIME_WAIT to use up the ports. */
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    require(connect(fd, (const struct sockaddr *)&address, sizeof address) == 0 &&
                recv(fd, greeting, sizeof greeting, 0) > 0,
            "connecting");
    return fd;
}

double subject_cpu_seconds(const struct subject *subject)
{
    clockid_t clock = 0;
    struct timespec used = {0};
    require(clock_getcpuclockid(subject->pid, &clock) == 0 && clock_gettime(clock, &used) == 0,
            "reading CPU time");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

int64_t subject_status(const struct subject *subject, const char *key)
{
    struct buffer status = scratch_read(TEXT("/proc/%d/status", subject->pid));
    const char *line = strstr(buffer_text(&status), TEXT("\n%s:", key));
    const int64_t value = line != NULL ? strtoll(line + strlen(key) + 2, NULL, 10) : -1;
    require(value >= 0, key);
    buffer_free(&status);
    return value;
}

int64_t subject_file_bytes(const struct subject *subject, const char *name)
{
    struct stat status;
    return stat(TEXT("%s/%s", subject->folder, name), &status) == 0 ? status.st_size : 0;
}
