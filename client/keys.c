/* The user's keys. Each store has its own, so that no server is handed the key for another. The
 * file `key-STORE` has these lines: the key, the server's last address, whether anything there may
 * be unfinished, and then any earlier keys. */
#include "client/client.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define PREFIX "key-"
#define UNFINISHED "unfinished"

enum { FORGOTTEN_AFTER_S = 30 * 24 * 3600 };

struct key_file {
    char key[LINE_SIZE], address[LINE_SIZE];
    bool has_games;
    struct buffer earlier;
};

/* False if the file is there and cannot be read, since it must not then be replaced. */
static bool read_file(const char *path, struct key_file *kept)
{
    char line[LINE_SIZE];
    *kept = (struct key_file){0};
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return errno == ENOENT;
    saved_read_line(file, kept->key);
    saved_read_line(file, kept->address);
    kept->has_games = strcmp(saved_read_line(file, line), UNFINISHED) == 0;
    while (*saved_read_line(file, line) != '\0') {
        buffer_add_text(&kept->earlier, line);
        buffer_add_text(&kept->earlier, "\n");
    }
    const bool is_whole = ferror(file) == 0;
    (void)fclose(file);
    return is_whole;
}

static bool is_key(const char *text)
{
    return request_set_text(&(struct request){0}, FIELD_KEY, text, &(struct problem){0});
}

/* Returns whether anything has changed. */
static bool update(struct key_file *kept, struct visit *visit, enum key_news news)
{
    const struct key_file before = *kept;
    const bool is_sound = is_key(kept->key);
    if (news == KEY_WANTED && is_sound)
        memcpy(visit->key, kept->key, KEY_SIZE);
    if ((news == KEY_REPLACED || !is_sound) && strcmp(kept->key, visit->key) != 0) {
        buffer_add_text(&kept->earlier, kept->key);
        buffer_add_text(&kept->earlier, kept->key[0] != '\0' ? "\n" : "");
        memcpy(kept->key, visit->key, KEY_SIZE);
    }
    /* One of the user's own stores may also be met on the LAN, but only while it is served. */
    if (kept->address[0] != '@')
        memcpy(kept->address, visit->address, ADDRESS_SIZE);
    if (news == KEY_HAS_GAMES || news == KEY_HAS_NONE)
        kept->has_games = news == KEY_HAS_GAMES;
    return strcmp(before.key, kept->key) != 0 || strcmp(before.address, kept->address) != 0 ||
           before.has_games != kept->has_games;
}

static bool path_of(const struct client *client, const struct visit *visit, char path[PATH_MAX])
{
    /* The id comes from the server, and must not lead out of the folder. */
    return strspn(visit->store, "0123456789abcdef") == STORE_ID_SIZE - 1 && !visit->is_fleeting &&
           snprintf(path, PATH_MAX, "%s" PREFIX "%s", client->folder, visit->store) < PATH_MAX &&
           client->folder[0] != '\0';
}

void keys_keep(struct client *client, struct visit *visit, enum key_news news)
{
    char path[PATH_MAX];
    struct key_file kept;
    struct buffer text = {0};
    if (!path_of(client, visit, path))
        return;
    paths_make_folders(path);
    /* The lock makes two windows that start together agree on one key. */
    const int folder = open(client->folder, O_RDONLY | O_CLOEXEC);
    (void)flock(folder, LOCK_EX);
    bool is_kept = read_file(path, &kept);
    if (is_kept && update(&kept, visit, news)) {
        const char *const lines[] = {kept.key, kept.address, kept.has_games ? UNFINISHED : "-"};
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            buffer_add_text(&text, lines[i]);
            buffer_add_text(&text, "\n");
        }
        buffer_add_text(&text, buffer_text(&kept.earlier));
        /* The games outlast a power cut, and so must the only way back to them. */
        is_kept = saved_replace_file(path, text.data);
        if (is_kept)
            (void)fsync(folder);
    }
    if (news == KEY_WANTED || news == KEY_REPLACED) {
        visit->is_key_kept = is_kept;
        if (!is_kept)
            TALK_SAY(client, P_KEY_NOT_SAVED, path, strerror(errno));
    }
    /* The file's date is when its server last answered. */
    (void)utimensat(AT_FDCWD, path, NULL, 0);
    close(folder);
    buffer_free(&kept.earlier);
    buffer_free(&text);
}

void keys_say_others(struct client *client)
{
    char path[PATH_MAX], *rest = NULL;
    struct key_file kept = {0};
    if (path_of(client, &client->visit, path) && read_file(path, &kept) && kept.earlier.size > 0)
        for (const char *key = strtok_r(kept.earlier.data, "\n", &rest); key != NULL;
             key = strtok_r(NULL, "\n", &rest))
            if (strcmp(key, client->visit.key) != 0)
                TALK_SAY(client, P_EARLIER_KEY, key);
    buffer_free(&kept.earlier);
}

void keys_list_servers(const struct client *client, struct known_servers *known)
{
    char path[PATH_MAX];
    for (DIR *folder = NULL; saved_next_file(client, &folder, PREFIX, path);) {
        struct key_file kept;
        struct stat status;
        /* A friend's server may be gone for good, and is not tried at every start for ever. */
        if (read_file(path, &kept) && kept.has_games && stat(path, &status) == 0 &&
            (kept.address[0] == '@' || time(NULL) - status.st_mtime < FORGOTTEN_AFTER_S))
            saved_add_server(known, kept.address);
        buffer_free(&kept.earlier);
    }
}
