#include "server/web/files.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/game/settings.h"
#include "common/lang/phrase.h"
#include "common/protocol/json_write.h"
#include "server/web/embedded.h"

struct web_files {
    struct web_file *list;
    size_t count;
    struct buffer phrases[LANG_COUNT];
};

static const char *type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"}, {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},   {".svg", "image/svg+xml"},
        {".json", "application/json"},         {".webmanifest", "application/manifest+json"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (strcmp(strrchr(name, '.'), types[i][0]) == 0)
            return types[i][1];
    return "application/octet-stream";
}

static void add_file(struct web_files *files, const char *name, const void *bytes, size_t size)
{
    files->list = memory_resize(files->list, (files->count + 1) * sizeof *files->list);
    struct web_file *file = &files->list[files->count++];
    *file = (struct web_file){.type = type_of(name), .bytes = bytes, .size = size};
    (void)snprintf(file->name, sizeof file->name, "%s", name);

    uint8_t hash[crypto_generichash_BYTES_MIN];
    char digits[ETAG_SIZE - 3];
    crypto_generichash(hash, sizeof hash, bytes, size, NULL, 0);
    sodium_bin2hex(digits, sizeof digits, hash, sizeof digits / 2);
    (void)snprintf(file->etag, sizeof file->etag, "\"%s\"", digits);
}

/* Most phrases are for terminals, and a phone need not fetch them. Where the page builds a name, as
 * in `LEVEL_${level}`, it gets all that begin so. */
static bool page_uses(const char *name)
{
    for (const char *const *word = embedded_capitals; *word != NULL; word++) {
        if (**word != *name)
            continue;
        const size_t length = strlen(*word);
        if (strncmp(*word, name, length) == 0 && (name[length] == '\0' || name[length - 1] == '_'))
            return true;
    }
    return false;
}

/* The form needs these before it can ask the server anything, so they come with the phrases. */
static void add_boards(cJSON *boards)
{
    json_add_integer(boards, "renju_k", GOMOKU_K);
    json_add_integer(boards, "swap2_side", LARGE_SIDE);
    cJSON *strengths = json_add_array(boards, "first_strength");
    for (int side = 0; side <= SIDE_MAX; side++)
        json_add_integer(strengths, NULL, first_strength(side));
}

static void add_phrases(struct web_files *files, enum lang lang)
{
    static const char *const names[PHRASE_COUNT] = {
#define PHRASE(name, english, chinese) #name,
#include "common/lang/phrases/all.def"
#undef PHRASE
    };
    cJSON *root = json_begin();
    for (enum phrase phrase = 0; phrase < PHRASE_COUNT; phrase++)
        if (page_uses(names[phrase]))
            json_add_string(root, names[phrase], phrase_text(lang, phrase));
    add_boards(json_add_object(root, "boards"));
    struct buffer *json = &files->phrases[lang];
    json_print(root, json);

    char name[32];
    (void)snprintf(name, sizeof name, "phrases-%s.json", lang_names[lang]);
    add_file(files, name, json->data, json->size);
}

struct web_files *web_files_new(void)
{
    struct web_files *files = memory_zeroed(sizeof *files);
    for (const struct embedded_file *file = embedded_files; file->name != NULL; file++)
        add_file(files, file->name, file->bytes, file->size);
    for (enum lang lang = 0; lang < LANG_COUNT; lang++)
        add_phrases(files, lang);
    return files;
}

const struct web_file *web_files_find(const struct web_files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->list[i].name, name) == 0)
            return &files->list[i];
    return NULL;
}

void web_files_free(struct web_files *files)
{
    for (enum lang lang = 0; lang < LANG_COUNT; lang++)
        buffer_free(&files->phrases[lang]);
    free(files->list);
    free(files);
}
