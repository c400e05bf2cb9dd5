#include "server/computer/computer.h"

bool computer_answer_at_once(const struct question *question, struct answer *answer)
{
    if (question->level != LEVEL_RANDOM)
        return false;
    char board[CELLS_MAX];
    rules_replay(&question->rules, question->moves, question->ply, board);
    answer->ticket = question->ticket;
    answer->rng = question->rng;
    int skip = rng_below(&answer->rng, rules_cells(&question->rules) - question->ply);
    for (answer->cell = 0; board[answer->cell] != EMPTY || skip-- > 0;)
        answer->cell++;
    return true;
}
