/* A winning line fills a window of k cells. To name what a stone makes, we slide such a window
 * along the line, over every place that covers the stone, and skip the places that hold an
 * opponent's stone or leave the board. The fewest stones that a window lacks gives the name: none
 * is a win, one a four, two a three. The shape is "open" if two neighbouring windows share all
 * their stones, as in .XXXX., because one stone of the opponent's at an end then blocks only one of
 * them. */
#include "server/computer/shapes.h"

#include "common/base/number.h"

_Static_assert((int)SHAPE_FORBIDDEN <= SHAPE_MASK, "a shape fits its bits of a code");

/* The windows of k cells through the stone that need the fewest more stones. */
struct windows {
    int missing, count;
    int open;        /* pairs of them, side by side, that differ only in an empty cell each */
    uint64_t wanted; /* their empty cells */
};

static struct windows best_windows(uint64_t own, uint64_t blocked, int at, int k,
                                   bool long_line_wins)
{
    struct windows best = {.missing = k};
    int previous = -1;
    for (int start = (int)number_max(1, at - k + 1); start <= at && start + k < 64; start++) {
        const uint64_t window = ((UINT64_C(1) << k) - 1) << start,
                       flanks = (window << 1 | window >> 1) & ~window;
        if ((window & blocked) != 0 || (!long_line_wins && (flanks & own) != 0))
            continue;
        const int missing = __builtin_popcountll(window & ~own);
        if (missing < best.missing)
            best = (struct windows){.missing = missing};
        if (missing > best.missing)
            continue;
        best.open += best.count > 0 && previous == start - 1 && (own >> previous & 1) == 0;
        best.count++;
        best.wanted |= window & ~own;
        previous = start;
    }
    return best;
}

enum shape shape_of(uint64_t own, uint64_t blocked, int at, int k, bool long_line_wins)
{
    const struct windows best =
        best_windows(own | UINT64_C(1) << at, blocked, at, k, long_line_wins);
    if (best.count == 0)
        return SHAPE_DEAD;
    switch (best.missing) {
    case 0:
        return SHAPE_WIN;
    case 1:
        return __builtin_popcountll(best.wanted) > 1 ? SHAPE_OPEN_FOUR : SHAPE_FOUR;
    case 2:
        if (best.open > 0)
            return best.open > 1 ? SHAPE_WIDE_THREE : SHAPE_OPEN_THREE;
        return best.count > 1 ? SHAPE_LOOSE_THREE : SHAPE_THREE;
    case 3:
        return (enum shape)(SHAPE_TWO + number_min(best.open, 3));
    default:
        return best.missing == 4 && best.open > 0 ? SHAPE_OPEN_ONE : SHAPE_ONE;
    }
}

/* On how many of its four lines a code has a shape from `least` to `most`. */
static int lines_with(unsigned code, enum shape least, enum shape most)
{
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++)
        count += shape_in(code, direction) >= least && shape_in(code, direction) <= most;
    return count;
}

static bool has_shape(unsigned code, enum shape shape)
{
    return lines_with(code, shape, shape) > 0;
}

enum threat threat_of(unsigned code)
{
    const int fours = lines_with(code, SHAPE_FOUR, SHAPE_FOUR),
              threes = lines_with(code, SHAPE_OPEN_THREE, SHAPE_WIDE_THREE),
              others = lines_with(code, SHAPE_OPEN_TWO, SHAPE_LOOSE_THREE);
    if (has_shape(code, SHAPE_WIN))
        return THREAT_WIN;
    if (has_shape(code, SHAPE_FORBIDDEN))
        return THREAT_NONE;
    if (fours > 1 || has_shape(code, SHAPE_OPEN_FOUR))
        return THREAT_DOUBLE;
    if (fours == 1)
        return threes > 0 ? THREAT_FOUR_THREE : others > 0 ? THREAT_FOUR_PLUS : THREAT_FOUR;
    if (threes > 1)
        return THREAT_TWO_THREES;
    return threes == 0 ? THREAT_NONE : others > 0 ? THREAT_THREE_PLUS : THREAT_THREE;
}

bool code_may_be_forbidden(unsigned code)
{
    return !has_shape(code, SHAPE_WIN) &&
           (has_shape(code, SHAPE_FORBIDDEN) || lines_with(code, SHAPE_FOUR, SHAPE_OPEN_FOUR) > 1 ||
            lines_with(code, SHAPE_OPEN_THREE, SHAPE_WIDE_THREE) > 1);
}
