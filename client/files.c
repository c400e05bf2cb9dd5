#include "client/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/talk.h"
#include "common/base/memory.h"
#include "common/files/game_file.h"
#include "common/files/sgf.h"

/* A file that is dragged onto a terminal arrives in quotes, or with a backslash before each space.
 */
static struct buffer path_meant(const char *typed)
{
    struct buffer path = {0};
    size_t size = strlen(typed);
    const bool quoted = size >= 2 && strchr("'\"", typed[0]) != NULL && typed[size - 1] == typed[0];
    size_t at = quoted ? 1 : 0;
    size -= at;
    if (strncmp(typed + at, "~/", 2) == 0 && getenv("HOME") != NULL) {
        buffer_add_text(&path, getenv("HOME"));
        at++;
    }
    for (; at < size; at++) {
        at += !quoted && typed[at] == '\\' && at + 1 < size;
        buffer_add_bytes(&path, typed + at, 1);
    }
    return path;
}

static const char *why(enum lang lang, int error)
{
    static const struct {
        int error;
        enum phrase phrase;
    } usual[] = {{ENOENT, P_FILE_MISSING},
                 {EACCES, P_FILE_DENIED},
                 {EISDIR, P_FILE_IS_FOLDER},
                 {ENOSPC, P_FILE_DISK_FULL}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (usual[i].error == error)
            return phrase_text(lang, usual[i].phrase);
    return strerror(error);
}

static void say_of_file(struct client *client, enum phrase phrase, const struct buffer *path,
                        int error)
{
    (void)FAIL(&client->problem, phrase, buffer_text(path), why(client->dialog.look.lang, error));
    talk_say_problem(client);
}

void files_load(struct client *client, const struct request *options)
{
    struct buffer path = path_meant(client->dialog.path), bytes = {0};
    /* Without O_NONBLOCK, a named pipe that nobody writes to would freeze the client. */
    const int fd = open(buffer_text(&path), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t size = fd;
    while (size >= 0 && bytes.size <= GAME_FILE_BYTES_MAX &&
           (size = read(fd, buffer_reserve(&bytes, BUFSIZ), BUFSIZ)) > 0)
        buffer_set_size(&bytes, bytes.size + (size_t)size);
    if (size < 0)
        say_of_file(client, P_CANNOT_READ, &path, errno);
    else
        dialog_load(&client->dialog, &bytes, options, &client->said);
    if (fd >= 0)
        close(fd);
    buffer_free(&bytes);
    buffer_free(&path);
}

void files_save(struct client *client, bool may_replace)
{
    struct buffer path = path_meant(client->dialog.path), sgf = {0};
    /* Without a suffix, a name such as "g1" would be taken for a move when it is loaded. */
    const char *dot = strrchr(buffer_text(&path), '.');
    if (dot == NULL || strchr(dot, '/') != NULL)
        buffer_add_text(&path, ".sgf");
    sgf_write(&sgf, &client->dialog.study->record);
    FILE *file = fopen(buffer_text(&path), may_replace ? "w" : "wx");
    bool saved = file != NULL && fputs(sgf.data, file) >= 0;
    if (file != NULL && fclose(file) != 0)
        saved = false;
    const int error = saved ? 0 : errno;
    say_of_file(client,
                saved             ? P_SAVED
                : error == EEXIST ? P_FILE_EXISTS
                                  : P_CANNOT_WRITE,
                &path, error);
    if (error == EEXIST && client->on_terminal)
        client->asking = ASKING_REPLACE;
    buffer_free(&sgf);
    buffer_free(&path);
}
