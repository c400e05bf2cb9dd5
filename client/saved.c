/* The state folder, and the preferences in it: a file for each. With no folder, nothing is found
 * and nothing is written. */
#include "client/client.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/utf8.h"
#include "common/text/typing.h"

const char *saved_read_line(FILE *file, char line[LINE_SIZE])
{
    if (file == NULL || fgets(line, LINE_SIZE, file) == NULL)
        line[0] = '\0';
    size_t size = strcspn(line, "\r\n");
    const char *trimmed = typing_trim(line, &size);
    memmove(line, trimmed, size);
    line[size] = '\0';
    return line;
}

const char *saved_first_line(const char *path, char line[LINE_SIZE])
{
    FILE *file = fopen(path, "re");
    saved_read_line(file, line);
    if (file != NULL)
        (void)fclose(file);
    return line;
}

bool saved_replace_file(const char *path, const char *text)
{
    char draft[PATH_MAX + sizeof ".XXXXXX"];
    (void)snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    paths_make_folders(path);
    const int fd = mkstemp(draft);
    if (fd < 0)
        return false;
    const bool is_done = dprintf(fd, "%s", text) >= 0 && fsync(fd) == 0 && rename(draft, path) == 0;
    close(fd);
    if (!is_done)
        unlink(draft);
    return is_done;
}

/* With no folder the path is empty, and so leads to no file. */
static const char *path_of(const struct client *client, const char *name, char path[PATH_MAX])
{
    if (client->folder[0] == '\0' ||
        snprintf(path, PATH_MAX, "%s%s", client->folder, name) >= PATH_MAX)
        path[0] = '\0';
    return path;
}

bool saved_next_file(const struct client *client, DIR **folder, const char *prefix,
                     char path[PATH_MAX])
{
    if (*folder == NULL && (*folder = opendir(client->folder)) == NULL)
        return false;
    for (const struct dirent *file = readdir(*folder); file != NULL; file = readdir(*folder))
        if (strncmp(file->d_name, prefix, strlen(prefix)) == 0 &&
            *path_of(client, file->d_name, path) != '\0')
            return true;
    closedir(*folder);
    return false;
}

void saved_add_server(struct known_servers *known, const char *address)
{
    for (int i = 0; i < known->count; i++)
        if (strcmp(known->addresses[i], address) == 0)
            return;
    if (known->count < SERVERS_MAX)
        utf8_clean(known->addresses[known->count++], ADDRESS_SIZE, address);
}

static const char *read_preference(const struct client *client, const char *word,
                                   char line[LINE_SIZE])
{
    return saved_first_line(path_of(client, word, (char[PATH_MAX]){0}), line);
}

enum lang saved_lang(const struct client *client)
{
    const enum lang kept =
        names_find(lang_names, read_preference(client, "lang", (char[LINE_SIZE]){0}));
    return kept != LANG_COUNT && !client->options.names_lang ? kept : client->options.lang;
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
    char space[LINE_SIZE];
    client->last_game = saved_terms_in(read_preference(client, "last-game", space));
    if (client->last_game.rules.rows == 0)
        return;
    SAY(&client->said, client_lang(client), P_LAST_TIME);
    render_play_options(&client->said, client_lang(client), &client->last_game);
    buffer_add_text(&client->said, "\n");
    const int beaten = saved_best_beaten(client, &client->last_game.rules, STRENGTH_NONE);
    if (beaten != STRENGTH_NONE)
        DIALOG_SAY(&client->dialog, P_BEST_SO_FAR, NUM(beaten));
}

void saved_preferences_read(struct client *client)
{
    char space[LINE_SIZE];
    const struct passwd *user = getpwuid(getuid());
    const char *value = read_preference(client, "name", space);
    if (!utf8_is_showable(value, NAME_LENGTH_MAX) && user != NULL && client->on_terminal)
        value = user->pw_name;
    if (utf8_is_showable(value, NAME_LENGTH_MAX))
        (void)snprintf(client->name, NAME_SIZE, "%s", value);

    dialog_set_bell(&client->dialog,
                    client->on_terminal &&
                        strcmp(read_preference(client, "bell", space), "off") != 0);
    dialog_set_chat(&client->dialog, strcmp(read_preference(client, "chat", space), "off") != 0);

    struct command command;
    if (options_parse_words("marks ", read_preference(client, "marks", space), &command,
                            &(struct problem){0}))
        dialog_set_marks(&client->dialog, command.marks);
    read_last_game(client);
}

void saved_preference_write(const struct client *client, const char *word, const char *value)
{
    char path[PATH_MAX], line[LINE_SIZE];
    (void)snprintf(line, sizeof line, "%s\n", value);
    if (*path_of(client, word, path) != '\0')
        saved_replace_file(path, line);
}

void saved_last_game_write(struct client *client, const struct settings *settings)
{
    struct buffer options = {0};
    render_play_options(&options, LANG_EN, settings);
    saved_preference_write(client, "last-game", options.data);
    buffer_free(&options);
    client->last_game = *settings;
}

int saved_best_beaten(const struct client *client, const struct rules *rules, int strength)
{
    char name[WORDS_SIZE], space[LINE_SIZE];
    int64_t best = STRENGTH_NONE;
    (void)snprintf(name, sizeof name, "beaten-%dx%d-%d-%s", rules->rows, rules->cols, rules->k,
                   rule_names[rules->rule]);
    if (!number_parse(read_preference(client, name, space), &best) || best < 0 ||
        best > STRENGTH_MAX)
        best = STRENGTH_NONE;
    if (strength > best)
        saved_preference_write(client, name, NUM(strength));
    return (int)number_max(best, strength);
}
