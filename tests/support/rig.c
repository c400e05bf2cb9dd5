#include "tests/support/rig.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <limits.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/clock.h"

enum { PATIENCE_MS = 20000, READ_BYTES = 65536 };

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

static void clear_environment(void)
{
    for (char **entry = environ; *entry != NULL;) {
        if (strncmp(*entry, "INAROW_", 7) != 0)
            entry++;
        else
            unsetenv(TEXT("%.*s", (int)strcspn(*entry, "="), *entry));
    }
    unsetenv("XDG_STATE_HOME");
    unsetenv("NO_COLOR");
    unsetenv("TMUX");
}

int rig_set_up(void **state)
{
    struct rig *rig = *state = memory_zeroed(sizeof *rig);
    struct sockaddr_in address = loopback(0);
    rig->patience_ms = PATIENCE_MS;
    rig->usual_port_holder = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(rig->usual_port_holder, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(rig->usual_port_holder, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    scratch_make(rig->home);
    clear_environment();
    setenv("HOME", rig->home, 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    char programs[PATH_MAX];
    if (realpath("build", programs) != NULL)
        setenv("TEST_PROGRAMS", programs, 0);
    setenv("INAROW_PORT", NUM(ntohs(address.sin_port)), 1);
    setenv("INAROW_WEB_PORT", "0", 1);
    setenv("INAROW_BIND", "127.0.0.1", 1);
    (void)signal(SIGPIPE, SIG_IGN);
    return 0;
}

int rig_tear_down(void **state)
{
    struct rig *rig = *state;
    /* A clean exit, so that a sanitizer's findings fail the test. */
    const int status =
        rig->server != NULL && rig->server->pid != 0 ? peer_finish(rig->server, SIGTERM) : 0;
    if (status != 0)
        print_error("the server ended with %d:\n%s", status, buffer_text(&rig->server->last));
    while (rig->peers.count > 0)
        peer_close(CONTAINER_OF(list_pop(&rig->peers), struct peer, link));
    close(rig->usual_port_holder);
    scratch_remove(rig->home);
    free(rig);
    return status;
}

static struct peer *add_peer(struct rig *rig, int in, int out, pid_t pid)
{
    struct peer *peer = memory_zeroed(sizeof *peer);
    *peer = (struct peer){.rig = rig, .in = in, .out = out, .pid = pid};
    list_place(&rig->peers, &peer->link);
    return peer;
}

struct peer *rig_run(struct rig *rig, const char *format, ...)
{
    char command[4096] = "PATH=\"$TEST_PROGRAMS:$PATH\"; ";
    va_list list;
    va_start(list, format);
    (void)vsnprintf(command + strlen(command), sizeof command - strlen(command), format, list);
    va_end(list);
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    assert_true(pipe2(input, O_CLOEXEC) == 0 && pipe2(output, O_CLOEXEC) == 0);
    const pid_t pid = fork();
    if (pid == 0) {
        setsid();
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        /* A shell's background job ignores SIGINT, and nohup SIGHUP. A program would inherit that.
         */
        (void)signal(SIGINT, SIG_DFL);
        (void)signal(SIGHUP, SIG_DFL);
        (void)signal(SIGPIPE, SIG_DFL);
        dup2(input[0], STDIN_FILENO);
        dup2(output[1], STDOUT_FILENO);
        dup2(output[1], STDERR_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    assert_true(pid > 0);
    close(input[0]);
    close(output[1]);
    return add_peer(rig, input[1], output[0], pid);
}

void rig_adopt_server(struct rig *rig, struct peer *server)
{
    const char *line = peer_until(server, "\n");
    int64_t port = 0;
    const char *colon = strrchr(line, ':');
    CHECK(strncmp(line, "listening on ", 13) == 0 && colon++ != NULL && number_scan(&colon, &port),
          "the server said: %s", line);
    rig->server = server;
    rig->port = (uint16_t)port;
    rig->web_port = 0;
}

/* The kernel gives nobody a port to which a socket is bound. A server that names the port can still
 * have it, because both sockets allow reuse and this one does not listen. */
uint16_t rig_reserve_port(struct rig *rig)
{
    struct sockaddr_in address = loopback(0);
    const int fd = rig_wrap(rig, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0))->in;
    assert_int_equal(bind(fd, (struct sockaddr *)&address, sizeof address), 0);
    assert_int_equal(setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)), 0);
    getsockname(fd, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    return ntohs(address.sin_port);
}

void rig_serve(struct rig *rig, const char *flags)
{
    if (rig->port == 0)
        rig->port = rig_reserve_port(rig);
    rig_adopt_server(
        rig, rig_run(rig, "exec inarow-server --bind 127.0.0.1 --port %d %s", rig->port, flags));
}

void rig_freeze(struct rig *rig)
{
    int status = 0;
    kill(rig->server->pid, SIGSTOP);
    assert_true(waitpid(rig->server->pid, &status, WUNTRACED) > 0 && WIFSTOPPED(status));
}

void rig_thaw(struct rig *rig)
{
    kill(rig->server->pid, SIGCONT);
}

struct peer *rig_wrap(struct rig *rig, int fd)
{
    return add_peer(rig, fd, fd, 0);
}

struct peer *rig_dial(struct rig *rig)
{
    return rig_dial_port(rig, rig->port);
}

static struct peer *dial(struct rig *rig, int fd, uint16_t port)
{
    const struct sockaddr_in address = loopback(port);
    assert_int_equal(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return rig_wrap(rig, fd);
}

struct peer *rig_dial_port(struct rig *rig, uint16_t port)
{
    return dial(rig, socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), port);
}

struct peer *rig_dial_from(struct rig *rig, uint8_t host, uint16_t port)
{
    struct sockaddr_in source = loopback(0);
    source.sin_addr.s_addr = htonl(INADDR_LOOPBACK - 1 + host);
    const int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(fd, (const struct sockaddr *)&source, sizeof source), 0);
    return dial(rig, fd, port);
}

struct peer *rig_connect(struct rig *rig)
{
    struct peer *peer = rig_dial(rig);
    peer_expect(peer, "hello protocol=1");
    return peer;
}

const char *rig_check(struct rig *rig, const char *command, int status, const char *part)
{
    struct peer *peer = rig_run(rig, "%s", command);
    peer_end_input(peer);
    const int ended = peer_finish(peer, 0);
    const char *output = buffer_text(&peer->last);
    CHECK(ended == status && strstr(output, part) != NULL,
          "%s\nshould end with %d and say \"%s\", but ended with %d and said:\n%s", command, status,
          part, ended, output);
    return output;
}

void peer_write(struct peer *peer, const void *bytes, size_t size)
{
    assert_int_equal(write(peer->in, bytes, size), size);
}

void peer_say(struct peer *peer, const char *line)
{
    struct buffer text = {0};
    fields_expand(line, &peer->rig->variables, &text);
    buffer_add_text(&text, "\n");
    peer_write(peer, text.data, text.size);
    buffer_free(&text);
}

/* False at the end of the output. */
static bool read_more(struct peer *peer, int64_t deadline, const char *awaited)
{
    CHECK(poll(&(struct pollfd){peer->out, POLLIN, 0}, 1,
               (int)number_max(0, deadline - clock_ms())) == 1 &&
              clock_ms() <= deadline,
          "waited in vain for \"%s\" after:\n%s", awaited, buffer_text(&peer->unread));
    const ssize_t size = read(peer->out, buffer_reserve(&peer->unread, READ_BYTES), READ_BYTES);
    if (size > 0)
        buffer_set_size(&peer->unread, peer->unread.size + (size_t)size);
    return size > 0;
}

static const char *hand_over(struct peer *peer, size_t size)
{
    buffer_set_size(&peer->last, 0);
    buffer_add_bytes(&peer->last, peer->unread.data, size);
    buffer_drop_front(&peer->unread, size);
    return buffer_text(&peer->last);
}

const char *peer_until(struct peer *peer, const char *part)
{
    const int64_t deadline = clock_ms() + peer->rig->patience_ms;
    const char *found = NULL;
    while ((found = strstr(buffer_text(&peer->unread), part)) == NULL)
        CHECK(read_more(peer, deadline, part), "it ended without \"%s\" after:\n%s", part,
              buffer_text(&peer->unread));
    return hand_over(peer, (size_t)(found - buffer_text(&peer->unread)) + strlen(part));
}

const char *peer_take(struct peer *peer, size_t size)
{
    const int64_t deadline = clock_ms() + peer->rig->patience_ms;
    while (peer->unread.size < size)
        CHECK(read_more(peer, deadline, "more bytes"), "it ended after:\n%s",
              buffer_text(&peer->unread));
    return hand_over(peer, size);
}

const char *peer_expect(struct peer *peer, const char *fields)
{
    const char *line = peer_until(peer, "\n");
    CHECK(fields_match(line, fields, &peer->rig->variables), "expected %s\ngot %s", fields, line);
    return line;
}

const char *peer_ask(struct peer *peer, const char *line, const char *fields)
{
    peer_say(peer, line);
    return peer_expect(peer, fields);
}

const char *peer_rest(struct peer *peer)
{
    const int64_t deadline = clock_ms() + peer->rig->patience_ms;
    while (read_more(peer, deadline, "the end"))
        continue;
    return hand_over(peer, peer->unread.size);
}

void peer_end_input(struct peer *peer)
{
    if (peer->in == peer->out) {
        shutdown(peer->in, SHUT_WR);
        return;
    }
    close(peer->in);
    peer->in = -1;
}

int peer_finish(struct peer *peer, int signal)
{
    int status = 0;
    assert_true(peer->pid > 0);
    if (signal != 0)
        kill(peer->pid, signal);
    peer_rest(peer);
    assert_int_equal(waitpid(peer->pid, &status, 0), peer->pid);
    peer->pid = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void peer_close(struct peer *peer)
{
    if (peer->pid > 0) {
        kill(-peer->pid, SIGKILL);
        kill(peer->pid, SIGKILL);
        waitpid(peer->pid, NULL, 0);
    }
    if (peer->in >= 0 && peer->in != peer->out)
        close(peer->in);
    close(peer->out);
    if (peer->rig->server == peer)
        peer->rig->server = NULL;
    list_remove(&peer->link);
    buffer_free(&peer->unread);
    buffer_free(&peer->last);
    free(peer);
}
