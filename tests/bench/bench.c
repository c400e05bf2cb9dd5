/* The server's speed and memory, beside the floor's. tests/FIGURES.md has the method.
 *
 *     bench BUILD_FOLDER [--base OTHER_BUILD_FOLDER] [PART...] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "common/base/memory.h"
#include "tests/bench/bench.h"

static const struct part {
    const char *name;
    void (*run)(const struct bench *bench);
} parts[] = {
    {"speed", bench_speed},           {"counts", bench_counts},     {"scale", bench_scale},
    {"paced", bench_paced},           {"crowd", bench_crowd},       {"idle", bench_idle},
    {"million", bench_million},       {"thinking", bench_thinking}, {"web", bench_web},
    {"tournament", bench_tournament}, {"sync", bench_sync},         {"shares", bench_shares},
    {"lasting", bench_lasting}};

static const struct part *find_part(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(name, parts[i].name) == 0)
            return &parts[i];
    (void)fprintf(stderr, "bench: there is no part \"%s\". The parts are:", name);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        (void)fprintf(stderr, " %s", parts[i].name);
    (void)fprintf(stderr, "\n");
    exit(EXIT_FAILURE);
}

int main(int argc, char *argv[])
{
    const bool has_base = argc > 2 && strcmp(argv[2], "--base") == 0;
    const int first_part = has_base ? 4 : 2;
    require(argc >= first_part, "usage: bench BUILD_FOLDER [--base OTHER_BUILD_FOLDER] [PART...]");
    const struct bench bench = {argv[1], has_base ? argv[3] : NULL};
    for (int arg = first_part; arg < argc; arg++)
        find_part(argv[arg]);

    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    require(setrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur > 18100,
            "18,100 descriptors (see ulimit -Hn)");
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    for (int arg = first_part; arg < argc; arg++)
        find_part(argv[arg])->run(&bench);
    for (size_t i = 0; argc == first_part && i < COUNT_OF(parts); i++)
        parts[i].run(&bench);
    return EXIT_SUCCESS;
}
