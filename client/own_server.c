/* A server that the client starts. It reads a pipe that only the client holds open, so it ends when
 * the client does, however that happens. */
#include "client/client.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/base/descriptor.h"
#include "common/base/system.h"

#define PROGRAM "inarow-server"
#define COMPLAINT PROGRAM ": "
#define LISTENING "listening on "
#define SPARE_FOLDER "/tmp/inarow-XXXXXX"

extern char **environ;

/* The server beside this program, or else its bare name, to be looked for on PATH. */
static void find_program(char path[PATH_MAX])
{
    char client[PATH_MAX];
    const char *slash = system_program_path(client) ? strrchr(client, '/') : NULL;
    if (slash == NULL ||
        snprintf(path, PATH_MAX, "%.*s/" PROGRAM, (int)(slash - client), client) >= PATH_MAX ||
        access(path, X_OK) != 0)
        memcpy(path, PROGRAM, sizeof PROGRAM);
}

/* The server gets a process group of its own, so that Ctrl-C and Ctrl-Z reach only the client.
 * Returns 0 or an errno. */
static int spawn(pid_t *pid, const char *const arguments[], int input, int output)
{
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setpgroup(&attributes, 0);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const int error =
        posix_spawnp(pid, arguments[0], &files, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool ends_in_time(pid_t pid)
{
    enum { STOP_MS = 10000, LOOK_MS = 2 };
    const int64_t deadline = clock_ms() + STOP_MS;
    while (waitpid(pid, NULL, WNOHANG) == 0) {
        if (clock_ms() >= deadline)
            return false;
        (void)poll(NULL, 0, LOOK_MS);
    }
    return true;
}

static void end_process(struct own_server *server)
{
    close(server->lifeline);
    /* Waiting frees its store and port for whatever the user runs next. A frozen server would
     * never end by itself, and killing it loses nothing that it has saved. */
    kill(server->pid, SIGCONT);
    if (!ends_in_time(server->pid)) {
        kill(server->pid, SIGKILL);
        waitpid(server->pid, NULL, 0);
    }
    server->pid = 0;
}

/* Reads the first line, which is where it listens or why it does not, and closes the pipe. */
static bool read_port(struct own_server *server, bool for_lan, int fd, struct problem *problem)
{
    struct host_port address = {0};
    char line[512] = "";
    size_t size = 0;
    while (size < sizeof line - 1 && read(fd, line + size, 1) == 1 && line[size] != '\n')
        size++;
    line[size] = '\0';
    close(fd);
    if (strncmp(line, COMPLAINT, strlen(COMPLAINT)) == 0)
        return FAIL(problem, P_SERVER_FAILED, line + strlen(COMPLAINT));
    if (strncmp(line, LISTENING, strlen(LISTENING)) != 0 ||
        (for_lan && !host_port_parse(line + strlen(LISTENING), 0, &address)))
        return FAIL(problem, P_SERVER_FAILED, line);
    server->port = address.port;
    return true;
}

static bool start_with(struct own_server *server, bool for_lan, uint16_t port, const char *db,
                       struct problem *problem)
{
    char program[PATH_MAX];
    find_program(program);
    /* The list ends early for the LAN. */
    const char *const arguments[] = {program,
                                     "--stop-at-eof",
                                     "--log-level",
                                     "error",
                                     "--db",
                                     db,
                                     "--owner-socket",
                                     server->socket,
                                     "--port",
                                     NUM(port),
                                     for_lan ? NULL : "--bind",
                                     "none",
                                     NULL};
    int input[2] = {-1, -1}, output[2] = {-1, -1};
    const int error = descriptor_pipe(input) && descriptor_pipe(output)
                          ? spawn(&server->pid, arguments, input[0], output[1])
                          : errno;
    close(input[0]);
    close(output[1]);
    if (error != 0) {
        close(input[1]);
        close(output[0]);
        server->pid = 0;
        return error == ENOENT ? FAIL(problem, P_NO_SERVER_PROGRAM)
                               : FAIL(problem, P_SERVER_FAILED, strerror(error));
    }
    server->lifeline = input[1];
    if (read_port(server, for_lan, output[0], problem))
        return true;
    end_process(server);
    return false;
}

static bool start_on_any_port(struct own_server *server, uint16_t lan_port, const char *db,
                              struct problem *problem)
{
    return start_with(server, lan_port != 0, lan_port, db, problem) ||
           (lan_port != 0 && start_with(server, true, 0, db, problem));
}

static void remove_spare_folder(struct own_server *server)
{
    unlink(server->socket);
    server->socket[strlen(SPARE_FOLDER)] = '\0';
    rmdir(server->socket);
}

/* The state folder may be missing or in use, so the socket gets a private folder of its own. */
static bool start_without_store(struct own_server *server, uint16_t lan_port,
                                struct problem *problem)
{
    char folder[] = SPARE_FOLDER;
    if (mkdtemp(folder) == NULL)
        return FAIL(problem, P_CANNOT_LISTEN_AT, SPARE_FOLDER, strerror(errno));
    (void)snprintf(server->socket, sizeof server->socket, "%s/socket", folder);
    if (start_on_any_port(server, lan_port, "none", problem))
        return true;
    remove_spare_folder(server);
    return false;
}

/* "@hosted" has hosted.db and hosted.socket. */
static bool file_of(const char *address, const char *suffix, char path[PATH_MAX])
{
    char name[sizeof PRIVATE_ADDRESS ".socket"];
    (void)snprintf(name, sizeof name, "%s%s", address + 1, suffix);
    return paths_state_file(name, path);
}

bool own_server_socket(const char *address, char path[PATH_MAX])
{
    return file_of(address, ".socket", path);
}

bool own_server_start(struct own_server *server, const char *address, uint16_t lan_port,
                      struct problem *problem)
{
    char store[PATH_MAX];
    if (file_of(address, ".db", store) && own_server_socket(address, server->socket)) {
        server->saves = start_on_any_port(server, lan_port, store, problem);
        if (server->saves)
            return true;
        memcpy(server->why_not, problem->texts[0], sizeof server->why_not);
    }
    return start_without_store(server, lan_port, problem);
}

void own_server_stop(struct own_server *server)
{
    if (server->pid == 0)
        return;
    end_process(server);
    if (!server->saves)
        remove_spare_folder(server);
    *server = (struct own_server){0};
}
