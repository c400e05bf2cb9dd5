#include "server/computer/choose.h"

#include <assert.h>

#include "server/computer/forced.h"
#include "server/computer/fours.h"
#include "server/computer/search.h"
#include "server/computer/solve.h"

/* With more empty cells than this, trying everything is hopeless. */
enum { SOLVABLE_CELLS = 25 };

/* Tries the surest way first: a forced move, the solver, a win by fours, then the general search.
 */
static struct search_result choose(struct searcher *searcher, int parts,
                                   const struct squares *known)
{
    const struct position *position = &searcher->position;
    const int cells = rules_cells(&position->rules), score = forced_score(position);
    const bool wants_proof = searcher->thorough,
               thorough = wants_proof || position_is_small(position);
    struct moves moves;
    int order = 0;
    moves_list(position, thorough, &moves);
    struct search_result result = {
        forced_move(position, &moves),
        moves.count == 0 && score == SCORE_UNKNOWN ? soonest_loss(position) : score, 0, true};
    if (result.score != SCORE_UNKNOWN)
        return result;
    if (moves.count == 1 && !wants_proof)
        return (struct search_result){.square = moves_next(&moves, &order)};

    searcher->table.age++;
    searcher_begin_stage(searcher, 2 * parts);
    if (cells - position->ply <= SOLVABLE_CELLS && solve(searcher, &result))
        return result;
    searcher_begin_stage(searcher, 2 * parts);
    result = (struct search_result){0};
    result.score = fours_shortest(searcher, &result.square);
    if (result.score != 0)
        return result;
    const int any = moves_square(&moves, 0);
    SQUARES_EACH (square, *known, position->rules.rows)
        moves_remove(&moves, square);
    if (moves.count == 0)
        return (struct search_result){.square = any, .score = soonest_loss(position)};
    searcher->thorough = thorough;
    searcher_begin_stage(searcher, parts);
    result = search(searcher, &moves);
    searcher->thorough = wants_proof;
    return result;
}

struct search_result choose_other_move(struct searcher *searcher, int parts,
                                       const struct squares *known)
{
    const struct position *position = &searcher->position;
    assert(has_allowed_move(position));
    const struct search_result result = choose(searcher, parts, known);
    assert(result.square != SQUARE_NONE && squares_has(&position->empty, result.square));
    assert(is_allowed(position, position_mover(position), result.square));
    return result;
}

struct search_result choose_move(struct searcher *searcher, int parts)
{
    return choose_other_move(searcher, parts, &(struct squares){0});
}
