/* The table is never stored. It is worked out from the results each time that it is wanted.
 *
 * Entrants rank by points. Those with the same points rank by their games among themselves, if they
 * have all met, with the games of each pair counted as their average. Then they rank by
 * Sonneborn-Berger: the sum, over their games, of their result times that opponent's points. Any
 * who are still tied share a rank. */
#include <stdlib.h>
#include <string.h>

#include "common/base/number.h"
#include "server/tournament/tournament.h"

/* The things that decide a rank, in their order. More is better. */
enum { IS_PERSON, POINTS, HEAD_TO_HEAD, BERGER, MEASURES };

/* Any number of games that a pair can play divides this, so an average times it is exact. */
enum { WHOLE = 2520 };
_Static_assert(PAIR_GAMES_MAX <= 10, "2520 is the least that 1 to 10 all divide");

struct line_of_table {
    int entrant;
    int measures[MEASURES];
    struct standing row;
};

/* Everything here is by entrant's number. Points are counted in halves. */
struct tally {
    struct line_of_table lines[ENTRANT_NUMBERS];
    uint8_t scored[ENTRANT_NUMBERS][ENTRANT_NUMBERS];
    uint8_t met[ENTRANT_NUMBERS][ENTRANT_NUMBERS];
};

static int half_points(const struct result *result, int entrant)
{
    return result->winner == NOBODY ? 1 : result->winner == entrant ? 2 : 0;
}

static void add_game(struct tally *tally, int entrant, int opponent, int halves)
{
    struct standing *row = &tally->lines[entrant].row;
    row->half_points += halves;
    row->won += halves == 2;
    row->drawn += halves == 1;
    row->lost += halves == 0;
    tally->scored[entrant][opponent] = (uint8_t)(tally->scored[entrant][opponent] + halves);
    tally->met[entrant][opponent]++;
}

/* Each result replaces the note on why an entrant last lost on time. A win on time leaves it, since
 * a broken bot can win that way against another broken bot. */
static void note_cause(struct standing *row, const struct result *result, int entrant)
{
    if (result->cause.kind == CAUSE_NONE || result->winner != entrant)
        row->cause = result->cause;
}

/* How many of the measures, from the first, two lines have in common. */
static int measures_shared(const struct line_of_table *a, const struct line_of_table *b)
{
    int count = 0;
    while (count < MEASURES && a->measures[count] == b->measures[count])
        count++;
    return count;
}

static int compare(const void *one, const void *other)
{
    const struct line_of_table *a = one, *b = other;
    const int at = measures_shared(a, b);
    return at < MEASURES ? b->measures[at] - a->measures[at] : a->entrant - b->entrant;
}

/* The lines from `first` up to `end` are those with the same points. */
static void measure_tie(const struct tally *tally, struct line_of_table *first,
                        struct line_of_table *end)
{
    for (const struct line_of_table *a = first; a < end; a++)
        for (const struct line_of_table *b = first; b < a; b++)
            if (tally->met[a->entrant][b->entrant] == 0)
                return;
    for (struct line_of_table *a = first; a < end; a++)
        for (const struct line_of_table *b = first; b < end; b++)
            if (b != a)
                a->measures[HEAD_TO_HEAD] += WHOLE * tally->scored[a->entrant][b->entrant] /
                                             tally->met[a->entrant][b->entrant];
}

/* Leaves only the entrants who count, best first, and returns how many they are. */
static int sort(const struct saved_tournament *saved, struct tally *tally)
{
    struct line_of_table *lines = tally->lines;
    for (int i = 0; i < saved->entrant_count; i++) {
        for (int other = 0; other < saved->entrant_count; other++)
            lines[i].row.berger_quarters += tally->scored[i][other] * lines[other].row.half_points;
        lines[i].entrant = i;
        lines[i].measures[IS_PERSON] = entrant_is_person(&saved->entrants[i]);
        lines[i].measures[POINTS] = lines[i].row.half_points;
        lines[i].measures[BERGER] = lines[i].row.berger_quarters;
    }
    int count = 0;
    for (int i = 0; i < saved->entrant_count && count < STANDINGS_MAX; i++)
        if (!saved->entrants[i].is_removed)
            lines[count++] = lines[i];
    qsort(lines, (size_t)count, sizeof *lines, compare);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && measures_shared(&lines[end], &lines[first]) > POINTS)
            end++;
        measure_tie(tally, lines + first, lines + end);
    }
    qsort(lines, (size_t)count, sizeof *lines, compare);
    return count;
}

/* A line has most in common with its neighbours, so they tell how its tie was broken. */
static void rank(struct line_of_table *lines, int count)
{
    static const enum tie ties[MEASURES + 1] = {TIE_NONE, TIE_NONE, TIE_HEAD_TO_HEAD, TIE_BERGER,
                                                TIE_SHARED};
    for (int i = 0; i < count; i++) {
        const int above = i > 0 ? measures_shared(&lines[i], &lines[i - 1]) : 0,
                  below = i + 1 < count ? measures_shared(&lines[i], &lines[i + 1]) : 0;
        const bool is_person = lines[i].measures[IS_PERSON] != 0;
        lines[i].row.rank = !is_person ? 0 : above == MEASURES ? lines[i - 1].row.rank : i + 1;
        lines[i].row.tie = is_person ? ties[above > below ? above : below] : TIE_NONE;
    }
}

static void write_result(pair_results cell, int halves)
{
    const size_t length = strlen(cell);
    if (length < PAIR_GAMES_MAX)
        cell[length] = "0=1"[halves];
}

/* A game that is running is still among those that are left. */
static void count_games(const struct saved_tournament *saved, const struct tally *tally,
                        struct standings *standings)
{
    const struct line_of_table *lines = tally->lines;
    for (int row = 0; row < standings->count; row++) {
        for (int other = 0; other < row; other++) {
            if (lines[row].measures[IS_PERSON] == 0 && lines[other].measures[IS_PERSON] == 0)
                continue;
            const int met = tally->met[lines[row].entrant][lines[other].entrant],
                      left = (int)number_max(0, saved->terms.games - met);
            standings->rows[row].left += left;
            standings->rows[other].left += left;
            standings->games_played += met;
            standings->games_in_all += met + left;
        }
    }
}

void standings_work_out(const struct saved_tournament *saved, struct standings *standings,
                        int row_of[ENTRANT_NUMBERS])
{
    struct tally *tally = memory_zeroed(sizeof *tally);
    for (int i = 0; i < saved->result_count; i++) {
        const struct result *result = &saved->results[i];
        if (result_counts(saved, result)) {
            add_game(tally, result->first, result->second, half_points(result, result->first));
            add_game(tally, result->second, result->first, half_points(result, result->second));
            note_cause(&tally->lines[result->first].row, result, result->first);
            note_cause(&tally->lines[result->second].row, result, result->second);
        }
    }
    standings->count = sort(saved, tally);
    rank(tally->lines, standings->count);
    for (int i = 0; i < ENTRANT_NUMBERS; i++)
        row_of[i] = NOBODY;
    for (int i = 0; i < standings->count; i++) {
        const struct saved_entrant *entrant = &saved->entrants[tally->lines[i].entrant];
        struct standing *row = &standings->rows[i];
        row_of[tally->lines[i].entrant] = i;
        *row = tally->lines[i].row;
        if (entrant->fault.kind != CAUSE_NONE)
            row->cause = entrant->fault;
        memcpy(row->who.name, entrant->name, NAME_SIZE);
        row->who.level =
            entrant_is_person(entrant) ? LEVEL_NONE : strength_level(entrant->strength);
        row->who.strength =
            (uint8_t)(entrant_is_person(entrant) ? STRENGTH_NONE : entrant->strength);
    }
    count_games(saved, tally, standings);
    free(tally);
    for (int i = 0; i < saved->result_count; i++) {
        const struct result *result = &saved->results[i];
        const int first = row_of[result->first], second = row_of[result->second];
        if (first != NOBODY && second != NOBODY) {
            write_result(standings->against[first][second], half_points(result, result->first));
            write_result(standings->against[second][first], half_points(result, result->second));
        }
    }
}
