/* What the client keeps between runs: a file for each preference, and for each unfinished game.
 * A running client locks its seat's file, so another client of the same user leaves it alone. */
#include "client/client.h"

#include <dirent.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/number.h"
#include "common/base/paths.h"
#include "common/base/utf8.h"
#include "common/text/typing.h"

#define SEAT_PREFIX "seat-"
#define ASIDE_PREFIX "idle-" /* of the same length */

enum { FILE_SIZE = 512 };

/* The first line, without what an editor may have put around it. Empty if it cannot be read. */
static const char *read_line(int fd, char space[FILE_SIZE])
{
    const ssize_t got = read(fd, space, FILE_SIZE - 1);
    space[got > 0 ? got : 0] = '\0';
    size_t size = strcspn(space, "\r\n");
    return typing_trim(space, &size);
}

static const char *read_preference(const char *key, char space[FILE_SIZE])
{
    char path[PATH_MAX];
    const int fd = paths_state_file(key, path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return "";
    const char *value = read_line(fd, space);
    close(fd);
    return value;
}

struct settings saved_terms_in(const char *options)
{
    struct command command;
    if (*options == '\0' || !options_parse_words("play ", options, &command, &(struct problem){0}))
        return (struct settings){0};
    return request_settings(&command.request);
}

static void read_last_game(struct client *client)
{
    char space[FILE_SIZE];
    client->last_game = saved_terms_in(read_preference("last-game", space));
    if (client->last_game.rules.rows == 0)
        return;
    SAY(&client->said, client->dialog.look.lang, P_LAST_TIME);
    render_play_options(&client->said, client->dialog.look.lang, &client->last_game);
    buffer_add_text(&client->said, "\n");
    const int beaten = saved_best_beaten(&client->last_game.rules, STRENGTH_NONE);
    if (beaten != STRENGTH_NONE)
        DIALOG_SAY(&client->dialog, P_BEST_SO_FAR, NUM(beaten));
}

void saved_preferences_read(struct client *client)
{
    char space[FILE_SIZE];
    const struct passwd *user = getpwuid(getuid());
    const char *value = read_preference("name", space);
    if (!utf8_is_showable(value, NAME_LENGTH_MAX) && user != NULL)
        value = user->pw_name;
    if (utf8_is_showable(value, NAME_LENGTH_MAX))
        (void)snprintf(client->name, NAME_SIZE, "%s", value);

    const enum lang kept = names_find(lang_names, read_preference("lang", space));
    if (kept != LANG_COUNT && !client->options.names_lang)
        client->dialog.look.lang = kept;
    client->dialog.bell_off = strcmp(read_preference("bell", space), "off") == 0;

    struct command command;
    if (options_parse_words("marks ", read_preference("marks", space), &command,
                            &(struct problem){0}))
        dialog_set_marks(&client->dialog, command.marks);
    read_last_game(client);
}

void saved_preference_write(const char *key, const char *value)
{
    char path[PATH_MAX];
    if (!paths_state_file(key, path))
        return;
    paths_make_folders(path);
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (fd < 0)
        return;
    dprintf(fd, "%s\n", value);
    close(fd);
}

void saved_last_game_write(struct client *client, const struct settings *settings)
{
    struct buffer options = {0};
    render_play_options(&options, LANG_EN, settings);
    saved_preference_write("last-game", options.data);
    buffer_free(&options);
    client->last_game = *settings;
}

int saved_best_beaten(const struct rules *rules, int strength)
{
    char key[WORDS_SIZE], space[FILE_SIZE];
    int64_t best = STRENGTH_NONE;
    (void)snprintf(key, sizeof key, "beaten-%dx%d-%d-%s", rules->rows, rules->cols, rules->k,
                   rule_names[rules->rule]);
    if (!number_parse(read_preference(key, space), &best) || best < 0 || best > STRENGTH_MAX)
        best = STRENGTH_NONE;
    if (strength > best)
        saved_preference_write(key, NUM(strength));
    return (int)number_max(best, strength);
}

void saved_seat_release(struct saved_seat *seat, bool keep)
{
    if (seat->fd < 0)
        return;
    if (!keep)
        unlink(seat->path);
    close(seat->fd);
    seat->fd = -1;
}

static bool has_prefix(const char *file, const char *prefix)
{
    return strncmp(file, prefix, strlen(prefix)) == 0;
}

static void give_prefix(struct saved_seat *seat, const char *prefix)
{
    char path[PATH_MAX];
    memcpy(path, seat->path, sizeof path);
    memcpy(strrchr(path, '/') + 1, prefix, sizeof SEAT_PREFIX - 1);
    if (rename(seat->path, path) == 0)
        memcpy(seat->path, path, sizeof path);
}

/* A file does not say whether its token is an organiser's, without which nobody could finish that
 * tournament. So none is deleted. */
void saved_seat_put_aside(struct saved_seat *seat)
{
    give_prefix(seat, ASIDE_PREFIX);
    saved_seat_release(seat, true);
}

static bool take(struct saved_seat *seat, const char *file, struct stat *status)
{
    _Static_assert(ADDRESS_SIZE == 272 && CODE_SIZE == 7 && TOKEN_SIZE == 64,
                   "the widths given to sscanf");
    char space[FILE_SIZE];
    seat->tournament[0] = '\0';
    /* NFS gives an exclusive lock only on a descriptor that is open for writing. */
    seat->fd = paths_state_file(file, seat->path) ? open(seat->path, O_RDWR | O_CLOEXEC) : -1;
    if (seat->fd >= 0 && flock(seat->fd, LOCK_EX | LOCK_NB) == 0 && fstat(seat->fd, status) == 0 &&
        sscanf(read_line(seat->fd, space), "%271[!-~] %6[!-~] %63[!-~] %6[!-~]", seat->server,
               seat->code, seat->token, seat->tournament) >= 3)
        return true;
    saved_seat_release(seat, true);
    return false;
}

bool saved_seat_find(struct saved_seat *seat, const char *server, const char *code)
{
    char path[PATH_MAX];
    saved_seat_release(seat, true);
    DIR *folder = paths_state_file("", path) ? opendir(path) : NULL;
    if (folder == NULL)
        return false;
    int64_t newest = 0;
    for (const struct dirent *file = readdir(folder); file != NULL; file = readdir(folder)) {
        struct saved_seat found;
        struct stat status;
        const bool is_seat = has_prefix(file->d_name, SEAT_PREFIX) ||
                             (code != NULL && has_prefix(file->d_name, ASIDE_PREFIX));
        if (!is_seat || !take(&found, file->d_name, &status))
            continue;
        /* A file's time is in whole seconds. Of two from the same second, a tournament's game is
         * offered before its organiser's token, because the game's clock is running. */
        const int64_t order = 2 * (int64_t)status.st_mtime + (found.tournament[0] != '\0');
        const bool is_better = order >= newest &&
                               (server == NULL || strcmp(server, found.server) == 0) &&
                               (code == NULL || strcmp(code, found.code) == 0);
        saved_seat_release(is_better ? seat : &found, true);
        if (!is_better)
            continue;
        *seat = found;
        newest = order;
    }
    closedir(folder);
    if (seat->fd >= 0)
        give_prefix(seat, SEAT_PREFIX);
    return seat->fd >= 0;
}

void saved_seat_write(struct saved_seat *seat, const char *server, const char *code,
                      const char *token, const char *tournament)
{
    saved_seat_release(seat, false);
    if (!paths_state_file(SEAT_PREFIX "XXXXXX", seat->path))
        return;
    paths_make_folders(seat->path);
    seat->fd = mkstemp(seat->path);
    if (seat->fd >= 0 &&
        (fcntl(seat->fd, F_SETFD, FD_CLOEXEC) != 0 || flock(seat->fd, LOCK_EX) != 0 ||
         dprintf(seat->fd, "%s %s %s%s%s\n", server, code, token, *tournament != '\0' ? " " : "",
                 tournament) < 0))
        saved_seat_release(seat, false);
    /* The game outlasts a power cut, and so must the only way back to it. */
    if (seat->fd >= 0)
        (void)fsync(seat->fd);
    (void)snprintf(seat->code, sizeof seat->code, "%s", code);
    (void)snprintf(seat->token, sizeof seat->token, "%s", token);
    (void)snprintf(seat->tournament, sizeof seat->tournament, "%s", tournament);
}
