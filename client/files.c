/* The files of `load` and `save`. The dialog knows what is in them. */
#include "client/client.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "common/files/game_file.h"
#include "common/files/sgf.h"

/* A file dragged onto a terminal arrives in quotes, or with a backslash before each space. */
void files_set_path(struct client *client, const char *typed)
{
    buffer_free(&client->path);
    size_t size = strlen(typed);
    const bool quoted = size >= 2 && strchr("'\"", typed[0]) != NULL && typed[size - 1] == typed[0];
    size_t at = quoted ? 1 : 0;
    size -= at;
    const char *home = getenv("HOME");
    if (strncmp(typed + at, "~/", 2) == 0 && home != NULL) {
        buffer_add_text(&client->path, home);
        at++;
    }
    for (; at < size; at++) {
        at += !quoted && typed[at] == '\\' && at + 1 < size;
        buffer_add_bytes(&client->path, typed + at, 1);
    }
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

static void say_of_file(struct client *client, enum phrase phrase, int error)
{
    (void)FAIL(&client->problem, phrase, buffer_text(&client->path),
               why(client_lang(client), error));
    talk_say_problem(client);
}

void files_load(struct client *client, const struct request *options)
{
    struct buffer bytes = {0};
    /* Without O_NONBLOCK, a named pipe that nobody writes to would freeze the client. */
    const int fd = open(buffer_text(&client->path), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    ssize_t size = fd;
    while (size >= 0 && bytes.size <= GAME_FILE_BYTES_MAX &&
           (size = read(fd, buffer_reserve(&bytes, BUFSIZ), BUFSIZ)) > 0)
        buffer_set_size(&bytes, bytes.size + (size_t)size);
    if (size < 0)
        say_of_file(client, P_CANNOT_READ, errno);
    else
        dialog_load(&client->dialog, &bytes, options);
    if (fd >= 0)
        close(fd);
    buffer_free(&bytes);
}

/* With its dot, or NULL if the path has none. */
static const char *suffix_of(const struct client *client)
{
    const char *dot = strrchr(buffer_text(&client->path), '.');
    return dot != NULL && strchr(dot, '/') == NULL ? dot : NULL;
}

bool files_is_for_table(const struct client *client)
{
    const char *suffix = suffix_of(client);
    return suffix != NULL ? strcasecmp(suffix, ".csv") == 0 : client_sight(client).is_at_table;
}

static void write_unsaved(struct client *client, const char *mode)
{
    FILE *file = fopen(buffer_text(&client->path), mode);
    bool saved = file != NULL && fputs(buffer_text(&client->unsaved), file) >= 0;
    if (file != NULL && fclose(file) != 0)
        saved = false;
    const int error = saved ? 0 : errno;
    const enum phrase done = files_is_for_table(client) ? P_TABLE_SAVED : P_SAVED;
    say_of_file(client, saved ? done : error == EEXIST ? P_FILE_EXISTS : P_CANNOT_WRITE, error);
    if (error == EEXIST && client->on_terminal)
        client->asking = ASKING_REPLACE;
}

static void save_as(struct client *client, const char *usual_name, const char *suffix)
{
    if (client->path.size == 0)
        buffer_add_text(&client->path, usual_name);
    /* Without a suffix, a name such as "g1" would be taken for a move when it is loaded. */
    if (suffix_of(client) == NULL)
        buffer_add_text(&client->path, suffix);
    write_unsaved(client, "wx");
}

void files_save_game(struct client *client, const struct record *record)
{
    buffer_free(&client->unsaved);
    sgf_write(&client->unsaved, record);
    save_as(client, record->game.code[0] != '\0' ? record->game.code : "game", ".sgf");
}

void files_save_table(struct client *client, const struct standings *standings)
{
    buffer_free(&client->unsaved);
    buffer_add_text(&client->unsaved, standings->csv);
    save_as(client, standings->code, ".csv");
}

void files_replace(struct client *client)
{
    write_unsaved(client, "w");
}
