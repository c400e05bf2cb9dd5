/* The shape that server/ARCHITECTURE.md describes, proven from what the compiler made: the symbols
 * of each object file say whom it calls, and its .d file which headers it read. */
#include <stdio.h>

#include "tests/support/rig.h"

enum { FILES_MAX = 400, PATH_SIZE = 64 };

#define COMMON "common/base common/game common/lang common/protocol common/files common/text"
#define SERVER_PARTS "server/lobby server/lobby/requests server/net server/store server/computer"

/* What each folder may use besides itself. A file that is named here stands above its folder. */
static const struct layer {
    const char *name, *may_use;
} layers[] = {
    {"common/base", ""},
    {"common/game", "common/base"},
    {"common/lang", "common/base common/game"},
    {"common/protocol", "common/base common/game common/lang"},
    {"common/files", "common/base common/game common/lang common/protocol"},
    {"common/text", COMMON},
    {"server/tournament", COMMON " server/ports"},
    {"server/lobby", COMMON " server/ports server/tournament"},
    {"server/lobby/requests", COMMON " server/ports server/tournament server/lobby"},
    {"server/net", COMMON},
    {"server/store", COMMON " server/ports"},
    {"server/computer", COMMON " server/ports"},
    {"server/computer/gomocup", COMMON " server/ports server/computer"},
    {"server", COMMON " server/ports " SERVER_PARTS},
    {"server/web", COMMON " server/ports server/lobby server/lobby/requests server/net server"},
    {"server/server.c", COMMON " server/ports server/web " SERVER_PARTS},
    {"client", COMMON},
    {"client/screen", COMMON " client"},
    {"client/main.c", COMMON " client client/screen"},
};

struct graph {
    int count;
    struct file {
        char path[PATH_SIZE];
        const char *symbols; /* as `nm -gP` prints them, after a newline */
        enum { UNSEEN, ON_THE_WAY, CLEAR } state;
    } files[FILES_MAX];
    bool calls[FILES_MAX][FILES_MAX];
};

static const char *folder_of(char space[1024], const char *path)
{
    return scratch_format(space, "%.*s", (int)(strrchr(path, '/') - path), path);
}

static void check_use(const char *user, const char *used)
{
    const char *own = folder_of((char[1024]){0}, user), *other = folder_of((char[1024]){0}, used);
    const struct layer *layer = NULL;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (strcmp(layers[i].name, user) == 0 ||
            (layer == NULL && strcmp(layers[i].name, own) == 0))
            layer = &layers[i];
    CHECK(layer != NULL, "%s is in no layer", user);
    CHECK(strcmp(own, other) == 0 ||
              strstr(TEXT(" %s ", layer->may_use), TEXT(" %s ", other)) != NULL,
          "%s may not use %s", user, used);
}

static const char *built(char space[1024], const char *source, char suffix)
{
    return scratch_format(space, "\"$TEST_PROGRAMS\"/obj/%.*s%c", (int)strlen(source) - 1, source,
                          suffix);
}

static void read_files(struct rig *rig, struct graph *graph)
{
    /* An example stands alone, and is no part of the client. */
    char *list = memory_string(
        rig_check(rig, "find common server client -name '*.c' ! -path 'client/examples/*'", 0,
                  "server/main.c"));
    char *rest = NULL;
    for (const char *path = strtok_r(list, "\n", &rest); path != NULL;
         path = strtok_r(NULL, "\n", &rest)) {
        CHECK(graph->count < FILES_MAX, "too many files");
        struct file *file = &graph->files[graph->count++];
        (void)snprintf(file->path, sizeof file->path, "%s", path);
        /* The rig keeps each command's output until the test ends. */
        file->symbols =
            rig_check(rig, TEXT("echo; nm -gP %s", built((char[1024]){0}, path, 'o')), 0, "\n");
    }
    free(list);
}

static bool defines(const struct file *file, const char *symbol)
{
    const char *found = strstr(file->symbols, symbol);
    return found != NULL && strchr("TDRB", found[strlen(symbol)]) != NULL;
}

/* Returns how many files this one calls. */
static int find_calls(struct graph *graph, int user)
{
    int count = 0;
    for (const char *line = graph->files[user].symbols; line[1] != '\0';
         line = strchr(line + 1, '\n')) {
        const int length = (int)strcspn(line, " ") + 1;
        const char *symbol = TEXT("%.*s", length, line);
        for (int used = 0; line[length] == 'U' && used < graph->count; used++) {
            if (graph->calls[user][used] || !defines(&graph->files[used], symbol))
                continue;
            check_use(graph->files[user].path, graph->files[used].path);
            graph->calls[user][used] = true;
            count++;
        }
    }
    return count;
}

/* A depth-first walk is in a circle exactly when it meets a file that it is still on the way from.
 */
static void check_no_circle(struct graph *graph, int from)
{
    graph->files[from].state = ON_THE_WAY;
    for (int to = 0; to < graph->count; to++) {
        if (!graph->calls[from][to])
            continue;
        CHECK(graph->files[to].state != ON_THE_WAY, "%s calls %s, which leads back to it",
              graph->files[from].path, graph->files[to].path);
        if (graph->files[to].state == UNSEEN)
            check_no_circle(graph, to);
    }
    graph->files[from].state = CLEAR;
}

static void check_headers(struct rig *rig, const char *source)
{
    char *list = memory_string(rig_check(rig,
                                         TEXT("grep -oE '^(common|server|client|tests)/[^ :]*' %s",
                                              built((char[1024]){0}, source, 'd')),
                                         0, ".h\n"));
    char *rest = NULL;
    for (const char *header = strtok_r(list, "\n", &rest); header != NULL;
         header = strtok_r(NULL, "\n", &rest))
        if (strncmp(header, "common/lang/phrases/", 20) != 0)
            check_use(source, header);
    free(list);
}

TEST(each_folder_uses_only_those_below_it_and_no_calls_go_in_a_circle)
{
    struct graph *graph = memory_zeroed(sizeof *graph);
    int calls = 0;
    read_files(*state, graph);
    for (int file = 0; file < graph->count; file++) {
        calls += find_calls(graph, file);
        check_headers(*state, graph->files[file].path);
    }
    /* If this failed, the checks would have had nothing to look at. */
    assert_true(graph->count > 50 && calls > 2 * graph->count);
    for (int file = 0; file < graph->count; file++)
        check_no_circle(graph, file);
    free(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_folder_uses_only_those_below_it_and_no_calls_go_in_a_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
