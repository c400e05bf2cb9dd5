#include "tests/bench/subject.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"

void require(bool condition, const char *what)
{
    if (condition)
        return;
    (void)fprintf(stderr, "bench: failed: %s\n", what);
    exit(EXIT_FAILURE);
}

void pin_to_core(const cpu_set_t *cores, bool to_last)
{
    cpu_set_t one;
    CPU_ZERO(&one);
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, cores) && (to_last || CPU_COUNT(&one) == 0)) {
            CPU_ZERO(&one);
            CPU_SET(core, &one);
        }
    }
    require(sched_setaffinity(0, sizeof one, &one) == 0, "pinning to a core");
}

const char *value_at(const char *line, const char *key)
{
    const char *found = strstr(line, key);
    require(found != NULL, line);
    return found + strlen(key);
}

void exchange(int fd, const char *text, int lines)
{
    char bytes[65536];
    require(send(fd, text, strlen(text), MSG_NOSIGNAL) == (ssize_t)strlen(text), "sending");
    while (lines > 0) {
        const ssize_t size = recv(fd, bytes, sizeof bytes - 1, 0);
        require(size > 0 && memmem(bytes, (size_t)size, "\"error\"", 7) == NULL, "a good reply");
        bytes[size] = '\0';
        for (const char *at = bytes; (at = strchr(at, '\n')) != NULL; at++)
            lines--;
    }
}

static void run_server(const char *build, const struct subject *subject)
{
    static const char *const tools[] = {
        [COUNTER_NONE] = "",
        [COUNTER_INSTRUCTIONS] = "valgrind --tool=callgrind --callgrind-out-file=\"$0/count\"",
        /* With -D the server, and not strace, is our child. */
        [COUNTER_SYSTEM_CALLS] = "strace -D -f -c -U name,calls -o \"$0/count\""};
    const char *arguments[] = {"sh",
                               "-c",
                               TEXT("exec %s \"$@\"", tools[subject->counter]),
                               subject->folder,
                               TEXT("%s/inarow-server", build),
                               "--bind",
                               "127.0.0.1",
                               "--port",
                               "0",
                               "--db",
                               subject->kind == SUBJECT_STORE ? TEXT("%s/games.db", subject->folder)
                                                              : "none",
                               subject->has_limits ? NULL : "--max-per-address=0",
                               NULL};
    /* With no tool the shell is left out, so that it is no part of the time to start. */
    enum { SHELL_ARGUMENTS = 4 };
    const char **command = arguments + (subject->counter == COUNTER_NONE ? SHELL_ARGUMENTS : 0);
    execvp(command[0], (char **)command);
}

static void become(const char *build, const struct subject *subject, int output)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(output, STDOUT_FILENO);
    dup2(open(TEXT("%s/log", subject->folder), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600),
         STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    if (subject->slow_disk != NULL) {
        setenv("LD_PRELOAD", subject->slow_disk, 1);
        setenv("SYNC_TALLY", TEXT("%s/syncs", subject->folder), 1);
    }
    if (subject->kind == SUBJECT_FLOOR)
        execl(TEXT("%s/tests/bench/floor", build), "floor", (char *)NULL);
    else
        run_server(build, subject);
    _exit(EXIT_FAILURE);
}

struct subject subject_start(const char *build, enum subject_kind kind)
{
    struct subject subject = {.kind = kind};
    subject_launch(build, &subject);
    return subject;
}

void subject_launch(const char *build, struct subject *subject)
{
    char banner[1024] = "";
    int output[2] = {-1, -1};
    if (subject->folder[0] == '\0')
        scratch_make(subject->folder);
    require(pipe(output) == 0, "pipe");
    const int64_t began = clock_us();
    subject->pid = fork();
    require(subject->pid >= 0, "fork");
    if (subject->pid == 0)
        become(build, subject, output[1]);
    close(output[1]);
    require(read(output[0], banner, sizeof banner - 1) > 0,
            TEXT("starting the server in %s%s", build,
                 subject->counter != COUNTER_NONE
                     ? ", under valgrind or strace (are both installed?)"
                     : ""));
    subject->start_us = clock_us() - began;
    subject->port = (uint16_t)strtol(banner + strcspn(banner, ":") + 1, NULL, 10);
    const char *web = strstr(banner, "\nweb on ");
    subject->web_port = web != NULL ? (uint16_t)strtol(web + strcspn(web, ":") + 1, NULL, 10) : 0;
    close(output[0]);
}

void subject_kill(const struct subject *subject)
{
    kill(subject->pid, SIGKILL);
    waitpid(subject->pid, NULL, 0);
}

void subject_stop(const struct subject *subject)
{
    subject_kill(subject);
    scratch_remove(subject->folder);
}

int64_t subject_stop_counted(const struct subject *subject)
{
    enum { TRIES = 500, PAUSE_US = 10000 };
    const char *label = subject->counter == COUNTER_INSTRUCTIONS ? "\ntotals:" : "\ntotal ";
    int64_t count = 0;
    kill(subject->pid, SIGTERM);
    waitpid(subject->pid, NULL, 0);
    /* strace writes its table a moment after the server has gone. */
    for (int tries = 0; count == 0; tries++) {
        require(tries < TRIES, "reading the count");
        usleep(PAUSE_US);
        struct buffer report = scratch_read(TEXT("%s/count", subject->folder));
        const char *line = strstr(buffer_text(&report), label);
        count = line != NULL ? strtoll(line + strlen(label), NULL, 10) : 0;
        buffer_free(&report);
    }
    scratch_remove(subject->folder);
    return count;
}

void subject_freeze(const struct subject *subject)
{
    int status = 0;
    kill(subject->pid, SIGSTOP);
    require(waitpid(subject->pid, &status, WUNTRACED) > 0 && WIFSTOPPED(status),
            "pausing the server");
}

void subject_thaw(const struct subject *subject)
{
    kill(subject->pid, SIGCONT);
}

/* Linux searches slowly for a port once half of an address's are taken, so four share them. */
int subject_dial(uint16_t port)
{
    static atomic_uint dialled;
    return subject_dial_from((uint8_t)(1 + dialled++ % 4), port);
}

int subject_dial_from(uint8_t host, uint16_t port)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 20},
               sizeof(struct timeval));
    /* A reset at the close leaves no TIME_WAIT to use up the ports. */
    setsockopt(fd, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    const struct sockaddr_in source = {.sin_family = AF_INET,
                                       .sin_addr = {htonl(INADDR_LOOPBACK - 1 + host)}};
    setsockopt(fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &(int){1}, sizeof(int));
    require(bind(fd, (const struct sockaddr *)&source, sizeof source) == 0 &&
                connect(fd, (const struct sockaddr *)&address, sizeof address) == 0,
            "connecting");
    return fd;
}

int subject_connect(const struct subject *subject)
{
    const int fd = subject_dial(subject->port);
    char greeting[256];
    require(recv(fd, greeting, sizeof greeting, 0) > 0, "a greeting");
    static atomic_uint keys;
    if (subject->gives_keys)
        exchange(fd, TEXT("{\"type\":\"name\",\"key\":\"%032u\"}\n", keys++), 1);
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
