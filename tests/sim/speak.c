/* What people with no plan say: any move, any request, and the codes and tokens of others. */
#include "common/base/memory.h"
#include "tests/sim/sim.h"
#include "tests/support/scratch.h"

void sim_speak(struct sim *sim, int who)
{
    /* Here 2 4 would make six in a row. */
    static const char renju_game[] =
        "{'type':'create','rows':7,'rule':'renju','opponent':'computer',"
        "'moves':[[2,1],[7,1],[2,2],[7,2],[2,3],[7,3],[2,5],[6,1],[2,6],[6,2]]}";
    static const char *const lines[] = {
        "play",
        "play 4 3 hard second",
        "play easy 1+1",
        "host",
        "host private",
        "host 9 swap2 1+1",
        "join 9 swap2",
        "join 9 swap2",
        "play 9 renju swap2",
        "play 9 swap2 second",
        "swap",
        "stay",
        "more",
        "host 4 1+0",
        "{'type':'join','clock':{'initial_ms':86400000,'per_move':true}}",
        "join",
        "join",
        "draw",
        "draw",
        "undo",
        "undo",
        "rematch",
        "rematch",
        "rematch",
        "decline",
        "resign",
        "leave",
        "hint",
        "review",
        "list",
        "history",
        "replay",
        "board",
        "name Ada",
        "say hi",
        "stats",
        "who",
        "{'type':'join','rows':4}",
        "{'type':'join','grace_ms':5000}",
        "{'type':'list','follow':true}",
        "{'type':'list','follow':true}",
        "{'type':'list','follow':false}",
        "{'type':'draw','accept':true}",
        "{'type':'undo','accept':true}",
        "{'type':'rematch','accept':true}",
        "{'type':'move','row':1,'col':1,'rev':3}",
        "{'type':'create','moves':[[1,1]],'seat':'random'}",
        "{'type':'create','k':9}",
        renju_game,
        "{'type':'retry'}",
        "{'type':'retry','move':2}",
        "abort",
        "{'type':'leave','abort':true}",
        "play again",
        "host again",
        "{'type':'x'}",
        "{",
        "resume wrong"};
    const int slot = rng_below(&sim->rng, REMEMBERED), kind = rng_below(&sim->rng, 20);
    char line[1024];
    if (kind < 8)
        scratch_format(line, "%d %d", 1 + rng_below(&sim->rng, 3), 1 + rng_below(&sim->rng, 4));
    else if (kind < 11)
        scratch_format(line, "%s %s", kind == 8 ? "watch" : "join", sim->codes[slot]);
    else if (kind < 13)
        scratch_format(line, "resume %s", sim->tokens[slot]);
    else
        scratch_format(line, "%s", lines[rng_below(&sim->rng, COUNT_OF(lines))]);
    sim_say(sim, who, line);
}
