/* Measures the computer's play and advice: the parts that are named, or else all of them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/fatal.h"
#include "common/base/memory.h"
#include "tests/bench/ladder.h"

static const struct part {
    const char *name;
    void (*run)(struct searcher *searcher);
} parts[] = {{"steps", ladder_steps},     {"small", ladder_small},     {"casual", ladder_casual},
             {"repeats", ladder_repeats}, {"cost", ladder_cost},       {"fours", ladder_fours},
             {"reviews", ladder_reviews}, {"turning", ladder_turning}, {"swap2", ladder_swap2}};

static const struct part *part_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strcmp(name, parts[i].name) == 0)
            return &parts[i];
    printf("The parts are:");
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        printf(" %s", parts[i].name);
    printf("\n");
    fatal("there is no part called %s", name);
}

int main(int argc, char **argv)
{
    struct searcher *searcher = searcher_new(&tuned_weights, SEARCHER_FULL_BYTES);
    if (searcher == NULL)
        fatal("there is not enough memory to think");
    const int count = argc > 1 ? argc - 1 : (int)COUNT_OF(parts);
    for (int i = 0; i < count; i++) {
        const struct part *part = argc > 1 ? part_named(argv[i + 1]) : &parts[i];
        printf("== %s\n", part->name);
        part->run(searcher);
    }
    searcher_free(searcher);
    return EXIT_SUCCESS;
}
