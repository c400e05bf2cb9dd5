/* A tournament's ranking, against a slow count that follows the words of protocol.md. The fields
 * are small and draws are common, so that there are many ties. Games are left out, as by a
 * latecomer or an early finish. RANKING_RUNS sets how many seeds. */
#include "server/tournament/tournament.h"
#include "tests/support/check.h"

enum { FIELD_MAX = 9, RESULTS_MAX = FIELD_MAX * FIELD_MAX * 3, ANYONE = -2 };

struct trial {
    int64_t seed;
    struct saved_tournament saved;
    struct result results[RESULTS_MAX];
    struct standings standings;
    pair_results against[FIELD_MAX][STANDINGS_MAX];
    int row_of[ENTRANT_NUMBERS];
    /* How often each case has occurred. */
    int ties[TIE_NONE + 1];
    int unmet_ties, head_to_head_over_berger, berger_after_head_to_head, ranks_skipped;
    int average_over_sum;
};

#define HOLDS(trial, condition)                                                                    \
    CHECK(condition, "seed %lld: %s", (long long)(trial)->seed, #condition)

static void make_up(struct trial *trial)
{
    struct rng rng = {(uint64_t)trial->seed};
    struct saved_tournament *saved = &trial->saved;
    const int games = 1 + rng_below(&rng, 3), unplayed_tenths = 2 * rng_below(&rng, 3),
              drawn_tenths = 3 * rng_below(&rng, 4), computers = rng_below(&rng, 3);
    saved->entrant_count = 2 + rng_below(&rng, FIELD_MAX - 1);
    saved->terms.games = games;
    saved->results = trial->results;
    saved->result_count = 0;
    for (int i = 0; i < saved->entrant_count; i++) {
        saved->entrants[i] = (struct saved_entrant){.name = {(char)('a' + i)},
                                                    .strength = i < computers ? i : NOBODY,
                                                    .is_removed = rng_below(&rng, 10) == 0};
        for (int game = 0; i >= computers && game < i * games; game++) {
            const int pair[2] = {i, game % i}, first = rng_below(&rng, 2);
            const int winner =
                rng_below(&rng, 10) < drawn_tenths ? NOBODY : pair[rng_below(&rng, 2)];
            if (rng_below(&rng, 10) >= unplayed_tenths)
                saved->results[saved->result_count++] = (struct result){
                    1, (uint8_t)pair[first], (uint8_t)pair[1 - first], (int16_t)winner, {0}};
        }
    }
}

/* Writes a character for each game that counts, against one opponent or ANYONE, and returns the
 * points. Halves are exact in a double. */
static double score(const struct saved_tournament *saved, int who, int opponent, char *games)
{
    double points = 0;
    for (int i = 0; i < saved->result_count; i++) {
        const struct result *result = &saved->results[i];
        const int other = result->first + result->second - who;
        if ((result->first != who && result->second != who) || saved->entrants[other].is_removed ||
            (opponent != ANYONE && other != opponent))
            continue;
        points += result->winner == who ? 1 : result->winner == other ? 0 : 0.5;
        if (games != NULL)
            *games++ = (char)(result->winner == who ? '1' : result->winner == other ? '0' : '=');
    }
    if (games != NULL)
        *games = '\0';
    return points;
}

static bool is_ranked(const struct saved_tournament *saved, int who)
{
    return !saved->entrants[who].is_removed && saved->entrants[who].strength == NOBODY;
}

static int games_between(const struct saved_tournament *saved, int who, int opponent)
{
    char games[RESULTS_MAX];
    score(saved, who, opponent, games);
    return (int)strlen(games);
}

/* `among_tied` is in sixths of a point. A pair plays three games at most, so that is exact. */
struct count {
    double points, among_tied, summed_among_tied, berger;
    bool tied_have_met;
};

static struct count count_for(const struct saved_tournament *saved, int who)
{
    struct count count = {.points = score(saved, who, ANYONE, NULL), .tied_have_met = true};
    int tied[FIELD_MAX], tied_count = 0;
    for (int other = 0; other < saved->entrant_count; other++) {
        const double theirs = score(saved, other, ANYONE, NULL);
        count.berger += score(saved, who, other, NULL) * theirs;
        if (is_ranked(saved, other) && theirs == count.points)
            tied[tied_count++] = other;
    }
    for (int a = 0; a < tied_count; a++) {
        const int games = tied[a] != who ? games_between(saved, who, tied[a]) : 0;
        count.summed_among_tied += score(saved, who, tied[a], NULL);
        if (games > 0)
            count.among_tied += 6 * score(saved, who, tied[a], NULL) / games;
        for (int b = 0; b < a; b++)
            if (score(saved, tied[a], tied[b], NULL) + score(saved, tied[b], tied[a], NULL) == 0)
                count.tied_have_met = false;
    }
    return count;
}

/* What decides between two entrants. `lead` is above 0 if the first is the better. */
static enum tie decide(const struct count *a, const struct count *b, double *lead)
{
    *lead = a->points - b->points;
    if (*lead != 0)
        return TIE_NONE;
    *lead = a->tied_have_met ? a->among_tied - b->among_tied : 0;
    if (*lead != 0)
        return TIE_HEAD_TO_HEAD;
    *lead = a->berger - b->berger;
    return *lead != 0 ? TIE_BERGER : TIE_SHARED;
}

static void check_rank(struct trial *trial, const struct count *counts, int who)
{
    const struct count *own = &counts[who];
    bool needs[TIE_NONE + 1] = {0};
    int rank = 1;
    for (int other = 0; other < trial->saved.entrant_count; other++) {
        if (other == who || !is_ranked(&trial->saved, other))
            continue;
        double lead = 0;
        const enum tie by = decide(own, &counts[other], &lead);
        needs[by] = true;
        rank += lead < 0;
        HOLDS(trial, lead >= 0 || trial->row_of[other] < trial->row_of[who]);
        trial->head_to_head_over_berger +=
            by == TIE_HEAD_TO_HEAD && lead * (own->berger - counts[other].berger) < 0;
        trial->average_over_sum += by != TIE_NONE && own->tied_have_met &&
                                   (own->among_tied > counts[other].among_tied) !=
                                       (own->summed_among_tied > counts[other].summed_among_tied);
        trial->unmet_ties +=
            by != TIE_NONE && !own->tied_have_met && own->among_tied != counts[other].among_tied;
    }
    /* The table names the last tie-break that this entrant needed. */
    const enum tie tie = needs[TIE_SHARED]         ? TIE_SHARED
                         : needs[TIE_BERGER]       ? TIE_BERGER
                         : needs[TIE_HEAD_TO_HEAD] ? TIE_HEAD_TO_HEAD
                                                   : TIE_NONE;
    const struct standing *row = &trial->standings.rows[trial->row_of[who]];
    HOLDS(trial, row->rank == rank && row->tie == tie);
    trial->ties[tie]++;
    trial->berger_after_head_to_head += needs[TIE_BERGER] && needs[TIE_HEAD_TO_HEAD];
    trial->ranks_skipped += rank > 1 && row[-1].rank < rank - 1;
}

static void check_row(struct trial *trial, const struct count *counts, int who)
{
    const struct saved_tournament *saved = &trial->saved;
    const int at = trial->row_of[who];
    const struct standing *row = &trial->standings.rows[at];
    char games[RESULTS_MAX];
    int by_character[128] = {0}, left = 0;
    score(saved, who, ANYONE, games);
    for (const char *game = games; *game != '\0'; game++)
        by_character[(int)*game]++;
    HOLDS(trial, strcmp(row->who.name, saved->entrants[who].name) == 0);
    HOLDS(trial, row->half_points == 2 * counts[who].points &&
                     row->berger_quarters == 4 * counts[who].berger);
    HOLDS(trial, row->won == by_character['1'] && row->drawn == by_character['='] &&
                     row->lost == by_character['0']);
    for (int other = 0; other < saved->entrant_count; other++) {
        if (saved->entrants[other].is_removed)
            continue;
        score(saved, who, other, games);
        if (other != who && (is_ranked(saved, who) || is_ranked(saved, other)))
            left += saved->terms.games - (int)strlen(games);
        HOLDS(trial, strcmp(trial->against[at][trial->row_of[other]], games) == 0);
        HOLDS(trial,
              is_ranked(saved, who) || !is_ranked(saved, other) || trial->row_of[other] < at);
    }
    HOLDS(trial, row->left == left);
    if (is_ranked(saved, who))
        check_rank(trial, counts, who);
    else
        HOLDS(trial, row->rank == 0 && row->tie == TIE_NONE);
}

static void run(struct trial *trial)
{
    const struct saved_tournament *saved = &trial->saved;
    struct count counts[FIELD_MAX] = {0};
    int remaining = 0;
    make_up(trial);
    memset(trial->against, 0, sizeof trial->against);
    trial->standings.against = trial->against;
    standings_work_out(saved, &trial->standings, trial->row_of);
    for (int who = 0; who < saved->entrant_count; who++) {
        HOLDS(trial, saved->entrants[who].is_removed == (trial->row_of[who] == NOBODY));
        counts[who] = count_for(saved, who);
        remaining += !saved->entrants[who].is_removed;
    }
    HOLDS(trial, trial->standings.count == remaining);
    for (int who = 0; who < saved->entrant_count; who++)
        if (!saved->entrants[who].is_removed)
            check_row(trial, counts, who);
}

TEST(the_ranking_agrees_with_an_independent_count)
{
    enum { OFTEN = 50, USUAL_RUNS = 5000 };
    struct trial *trial = memory_zeroed(sizeof *trial);
    const int64_t runs = number_max(USUAL_RUNS, setting("RANKING_RUNS", USUAL_RUNS));
    for (trial->seed = 1; trial->seed <= runs; trial->seed++)
        run(trial);
    for (enum tie tie = 0; tie < TIE_NONE; tie++)
        CHECK(trial->ties[tie] >= OFTEN, "only %d ties were %s", trial->ties[tie], tie_names[tie]);
    assert_true(trial->unmet_ties >= OFTEN);
    assert_true(trial->head_to_head_over_berger >= OFTEN);
    assert_true(trial->berger_after_head_to_head >= OFTEN);
    assert_true(trial->average_over_sum >= OFTEN);
    assert_true(trial->ranks_skipped >= OFTEN);
    free(trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_ranking_agrees_with_an_independent_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
