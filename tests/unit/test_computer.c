/* The levels, hints and reviews. Searches are bounded by nodes, not time, so results repeat. */
#include "server/computer/computer.h"
#include "server/computer/search.h"
#include "server/computer/solve.h"
#include "tests/support/check.h"

enum { NODES = 300000, PLAIN_WIN = 1000 };

static const struct rules tic_tac_toe = {3, 3, 3, RULE_FREESTYLE},
                          gomoku = {15, 15, 5, RULE_FREESTYLE};

/* A question that is also a game in progress. */
struct game {
    struct question question;
    char board[CELLS_MAX];
    enum mark winner;
};

static bool is_over(const struct game *game)
{
    return game->winner != MARK_NONE || game->question.ply == rules_cells(&game->question.rules);
}

static void play(struct game *game, int cell)
{
    const enum mark mover = rules_mark_at(game->question.ply);
    assert_int_equal(game->board[cell], EMPTY);
    game->board[cell] = rules_stone(mover);
    game->question.moves[game->question.ply++] = (uint16_t)cell;
    game->winner = rules_wins(&game->question.rules, game->board, cell, game->board[cell], NULL)
                       ? mover
                       : MARK_NONE;
}

static void undo(struct game *game)
{
    game->board[game->question.moves[--game->question.ply]] = EMPTY;
    game->winner = MARK_NONE;
}

/* `moves` are pairs of hexadecimal digits, row and column, with a space after each. */
static struct game game_after(struct rules rules, const char *moves, uint64_t seed)
{
    struct game game = {.question = {.rules = rules, .rng = {seed}}, .winner = MARK_NONE};
    memset(game.board, EMPTY, sizeof game.board);
    for (char *end = NULL; *moves != '\0'; moves = end) {
        const long pair = strtol(moves, &end, 16);
        play(&game, rules_cell(&rules, pair / 16, pair % 16));
    }
    return game;
}

static struct answer ask(struct searcher *searcher, struct game *game, enum question_kind kind,
                         enum level level)
{
    static const _Atomic int64_t never = INT64_MAX;
    struct answer answer;
    game->question.kind = kind;
    game->question.level = level;
    computer_answer(searcher, &game->question, &never, &answer);
    game->question.rng = answer.rng;
    return answer;
}

static int move_of(struct searcher *searcher, struct game *game, enum level level)
{
    return ask(searcher, game, QUESTION_MOVE, level).cell;
}

/* Minimax with nothing but the rules: PLAIN_WIN less the ply at which the mover wins. */
static int plain_value(struct game *game, int alpha, int beta)
{
    if (is_over(game))
        return game->winner == MARK_NONE ? 0 : game->question.ply - PLAIN_WIN;
    for (int cell = 0; cell < rules_cells(&game->question.rules) && alpha < beta; cell++) {
        if (game->board[cell] != EMPTY)
            continue;
        play(game, cell);
        alpha = (int)number_max(alpha, -plain_value(game, -beta, -alpha));
        undo(game);
    }
    return alpha;
}

static int true_value(struct game *game)
{
    return plain_value(game, -PLAIN_WIN, PLAIN_WIN);
}

static int value_of_move(struct game *game, int cell)
{
    play(game, cell);
    const int value = -true_value(game);
    undo(game);
    return value;
}

/* A random unfinished game on a small board, with few enough empty cells for plain_value. */
static struct game random_ending(struct searcher *searcher, struct rng *rng)
{
    for (;;) {
        const struct rules rules = {(uint8_t)(3 + rng_below(rng, 3)),
                                    (uint8_t)(4 + rng_below(rng, 2)),
                                    (uint8_t)(3 + rng_below(rng, 2)), (enum rule)rng_below(rng, 2)};
        struct game game = game_after(rules, "", rng_next(rng));
        while (!is_over(&game) && game.question.ply + 10 < rules_cells(&rules))
            play(&game,
                 move_of(searcher, &game, rng_below(rng, 2) == 0 ? LEVEL_RANDOM : LEVEL_MEDIUM));
        if (!is_over(&game))
            return game;
    }
}

TEST(random_against_random_has_the_published_odds)
{
    int won[MARK_NONE + 1] = {0};
    for (uint64_t seed = 0; seed < 126000; seed++) {
        struct game game = game_after(tic_tac_toe, "", seed);
        while (!is_over(&game))
            play(&game, move_of(*state, &game, LEVEL_RANDOM));
        won[game.winner]++;
    }
    assert_in_range(won[MARK_X], 73700 - 600, 73700 + 600);
    assert_in_range(won[MARK_O], 36300 - 600, 36300 + 600);
    assert_in_range(won[MARK_NONE], 16000 - 400, 16000 + 400);
}

TEST(easy_wins_but_often_fails_to_block_and_medium_does_both)
{
    int easy_blocks = 0, forked = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct game win = game_after(tic_tac_toe, "11 21 12 22", seed),
                    threat = game_after(tic_tac_toe, "11 22 12", seed),
                    fork = game_after(tic_tac_toe, "11 22 33", seed);
        for (enum level level = LEVEL_EASY; level <= LEVEL_HARD; level++)
            assert_int_equal(move_of(*state, &win, level), 2);
        assert_int_equal(move_of(*state, &threat, LEVEL_MEDIUM), 2);
        easy_blocks += move_of(*state, &threat, LEVEL_EASY) == 2;
        forked += value_of_move(&fork, move_of(*state, &fork, LEVEL_MEDIUM)) < 0;
    }
    assert_in_range(easy_blocks, 70, 160);
    assert_true(forked > 0);
}

TEST(six_in_a_row_wins_freestyle_and_not_exact)
{
    static const char moves[] = "81 f1 82 f3 83 f5 85 f7 86 f9 11 fb 12 fd 13 d1 14 d3";
    struct game exact = game_after((struct rules){15, 15, 5, RULE_EXACT}, moves, 1),
                six = game_after(gomoku, "81 f1 82 f3 83 f5 85 f7 86 f9", 1);
    for (enum level level = LEVEL_EASY; level <= LEVEL_HARD; level++) {
        assert_int_equal(move_of(*state, &exact, level), rules_cell(&gomoku, 1, 5));
        assert_int_equal(move_of(*state, &six, level), rules_cell(&gomoku, 8, 4));
    }
}

/* Tries every line of the other player's. Returns how many games that makes. */
static int against_everything(struct searcher *searcher, struct game *game, enum mark computer,
                              bool must_win)
{
    if (is_over(game)) {
        assert_true(game->winner == computer || (game->winner == MARK_NONE && !must_win));
        return 1;
    }
    const int chosen = rules_mark_at(game->question.ply) == computer
                           ? move_of(searcher, game, LEVEL_HARD)
                           : CELL_NONE;
    int games = 0;
    for (int cell = 0; cell < rules_cells(&game->question.rules); cell++) {
        if (game->board[cell] != EMPTY || (chosen != CELL_NONE && cell != chosen))
            continue;
        play(game, cell);
        games += against_everything(searcher, game, computer, must_win);
        undo(game);
    }
    return games;
}

TEST(hard_is_perfect_against_every_line_on_small_boards)
{
    static const struct {
        struct rules rules;
        enum mark seat;
        bool wins;
    } cases[] = {{{3, 3, 3, RULE_FREESTYLE}, MARK_X, false},
                 {{3, 3, 3, RULE_FREESTYLE}, MARK_O, false},
                 {{4, 3, 3, RULE_FREESTYLE}, MARK_X, true},
                 {{4, 4, 3, RULE_FREESTYLE}, MARK_X, true}};
    for (size_t i = 0; i < 5 * COUNT_OF(cases); i++) {
        struct game game = game_after(cases[i / 5].rules, "", i);
        assert_true(against_everything(*state, &game, cases[i / 5].seat, cases[i / 5].wins) > 50);
    }
}

TEST(hard_holds_four_in_a_row_on_4x4_and_5x5)
{
    for (uint64_t seed = 0; seed < 24; seed++) {
        const uint8_t side = seed % 4 < 2 ? 4 : 5;
        const enum mark seat = (enum mark)(seed % 2);
        struct game game = game_after((struct rules){side, side, 4, RULE_FREESTYLE}, "", seed);
        while (!is_over(&game))
            play(&game, move_of(*state, &game,
                                rules_mark_at(game.question.ply) == seat ||
                                        (seed >= 12 && game.question.ply > 0)
                                    ? LEVEL_HARD
                                    : LEVEL_MEDIUM));
        assert_int_not_equal(game.winner, mark_other(seat));
    }
}

TEST(hard_wins_soonest_loses_latest_and_hints_the_truth)
{
    struct rng rng = {1};
    int proofs[PROOF_NONE + 1] = {0};
    for (int i = 0; i < 300; i++) {
        struct game game = random_ending(*state, &rng);
        const int value = true_value(&game);
        const struct hint hint = ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint;
        assert_int_equal(value_of_move(&game, move_of(*state, &game, LEVEL_HARD)), value);
        assert_int_equal(hint.proof, value > 0 ? PROOF_WIN : value < 0 ? PROOF_LOSS : PROOF_DRAW);
        if (value > 0)
            assert_int_equal(game.question.ply + 2 * hint.win_in - 1, PLAIN_WIN - value);
        proofs[hint.proof]++;
    }
    assert_true(proofs[PROOF_WIN] > 10 && proofs[PROOF_DRAW] > 10 && proofs[PROOF_LOSS] > 10);
}

TEST(what_the_selective_search_calls_decided_is_so)
{
    struct searcher *searcher = *state;
    struct rng rng = {2};
    int claims = 0;
    for (int i = 0; i < 1500; i++) {
        struct game game =
            game_after((struct rules){5, 5, 4, (enum rule)(i % 2)}, "", rng_next(&rng));
        while (game.question.ply < 5 + i % 4 && !is_over(&game))
            play(&game, move_of(searcher, &game, LEVEL_RANDOM));
        if (is_over(&game) || ask(searcher, &game, QUESTION_HINT, LEVEL_HARD).hint.win_in < 3)
            continue;
        /* One step into a won game, so that the search meets lost positions too. */
        struct search_result truth;
        struct moves moves;
        moves_list(&searcher->position, true, &moves);
        position_play(&searcher->position, moves_square(&moves, rng_below(&rng, moves.count)));
        moves_list(&searcher->position, true, &moves);
        searcher_begin_stage(searcher, 1);
        if (forced_score(&searcher->position) != SCORE_UNKNOWN || moves.count == 0 ||
            !solve(searcher, &truth))
            continue;
        searcher->nodes = NODES - 2000;
        const int score = search(searcher, &moves).score;
        if (score >= SCORE_WON)
            assert_true(truth.score >= score);
        if (score <= -SCORE_WON)
            assert_true(truth.score <= score);
        claims += abs(score) >= SCORE_WON;
    }
    assert_true(claims > 100);
}

TEST(hard_varies_among_equal_moves)
{
    unsigned seen = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct game game = game_after(tic_tac_toe, "22", seed);
        seen |= 1U << move_of(*state, &game, LEVEL_HARD);
    }
    assert_int_equal(seen, 0x145); /* the four corners */
}

TEST(the_position_knows_every_winning_cell_for_every_k)
{
    struct position *position = &((struct searcher *)*state)->position;
    struct rng rng = {3};
    for (int i = 0; i < 92; i++) {
        const uint8_t k = (uint8_t)(3 + i / 4),
                      side = (uint8_t)(k + rng_below(&rng, SIDE_MAX - k + 1));
        const struct rules rules = {i % 4 < 2 ? side : 3, side, k, (enum rule)(i % 2)};
        struct game game = game_after(rules, "", rng_next(&rng));
        position_set(position, &rules, NULL, 0);
        const int start = position_value(position);
        for (int steps = 0; !is_over(&game) && steps < 60; steps++) {
            const int move = move_of(*state, &game, LEVEL_EASY);
            for (int cell = 0; cell < 2 * rules_cells(&rules); cell++)
                if (game.board[cell / 2] == EMPTY)
                    assert_int_equal(
                        position_threat(position, (enum mark)(cell % 2),
                                        square_of(&rules, cell / 2)) == THREAT_WIN,
                        rules_wins(&rules, game.board, cell / 2, "XO"[cell % 2], NULL));
            play(&game, move);
            position_play(position, square_of(&rules, move));
        }
        while (position->ply > 0)
            position_undo(position);
        assert_int_equal(position_value(position), start);
    }
}

TEST(hard_beats_medium_on_large_boards_with_any_k)
{
    static const struct rules boards[] = {{15, 15, 5, RULE_FREESTYLE},
                                          {15, 15, 5, RULE_EXACT},
                                          {25, 25, 5, RULE_FREESTYLE},
                                          {9, 12, 4, RULE_FREESTYLE},
                                          {6, 25, 9, RULE_EXACT}};
    struct searcher *searcher = *state;
    searcher->max_nodes = 5000;
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        struct game game = game_after(boards[i], "", i);
        while (!is_over(&game))
            play(&game,
                 move_of(searcher, &game, game.question.ply % 2 == 0 ? LEVEL_HARD : LEVEL_MEDIUM));
        assert_int_equal(game.winner, boards[i].k <= 5 ? MARK_X : MARK_NONE);
    }
    searcher->max_nodes = NODES;
}

TEST(a_hint_says_why)
{
    static const struct {
        bool large;
        const char *moves;
        enum motive motive;
        enum proof proof;
    } cases[] = {{false, "11 21 12 22", MOTIVE_WINS, PROOF_WIN},
                 {false, "11 22 12", MOTIVE_BLOCKS, PROOF_DRAW},
                 {false, "11 12 22 33", MOTIVE_TWO_THREATS, PROOF_WIN},
                 {false, "11 12", MOTIVE_FORCES_WIN, PROOF_WIN},
                 {false, "22", MOTIVE_HOLDS, PROOF_DRAW},
                 {true, "88 99", MOTIVE_BEST, PROOF_NONE},
                 {true, "88 11 89 1f 9a f1 aa ff", MOTIVE_FORCES_WIN, PROOF_WIN},
                 {true, "88 11 89 1f 9a f1 aa ff 8a", MOTIVE_RESISTS, PROOF_LOSS}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct game game = game_after(cases[i].large ? gomoku : tic_tac_toe, cases[i].moves, 1);
        const struct hint hint = ask(*state, &game, QUESTION_HINT, LEVEL_HARD).hint;
        CHECK(hint.motive == cases[i].motive && hint.proof == cases[i].proof, "after %s: %s",
              cases[i].moves, motive_names[hint.motive]);
    }
}

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

TEST(a_review_names_exactly_the_moves_that_threw_something_away)
{
    int mistakes = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct game game = game_after(tic_tac_toe, "", seed);
        while (!is_over(&game))
            play(&game, move_of(*state, &game, LEVEL_RANDOM));
        struct review review = ask(*state, &game, QUESTION_REVIEW, LEVEL_HARD).review;
        assert_true(review.complete);
        while (game.question.ply > 0) {
            const int played = game.question.moves[game.question.ply - 1];
            undo(&game);
            if (sign(value_of_move(&game, played)) == sign(true_value(&game)))
                continue;
            CHECK(review.count > 0, "a mistake was missed");
            const struct mistake *mistake = &review.mistakes[--review.count];
            assert_int_equal(mistake->ply, game.question.ply + 1);
            assert_int_equal(value_of_move(&game, rules_cell(&tic_tac_toe, mistake->better.row,
                                                             mistake->better.col)),
                             true_value(&game));
            mistakes++;
        }
        assert_int_equal(review.count, 0);
    }
    assert_true(mistakes > 40);
}

TEST(a_review_of_gomoku_claims_only_what_it_proves)
{
    struct game game = game_after(gomoku, "88 a1 89 b1 8a c1 ff d1 fd e1", 1);
    ((struct searcher *)*state)->max_nodes = 5000;
    const struct review review = ask(*state, &game, QUESTION_REVIEW, LEVEL_HARD).review;
    assert_false(review.complete);
    assert_int_equal(review.count, 1);
    assert_true(review.mistakes[0].ply == 7 && review.mistakes[0].before == PROOF_WIN &&
                review.mistakes[0].better.row == 8);
}

static int make_searcher(void **state)
{
    struct searcher *searcher = *state = searcher_new(&tuned_weights, SEARCHER_FULL_BYTES);
    if (searcher == NULL)
        return -1;
    searcher->max_nodes = NODES;
    return 0;
}

static int free_searcher(void **state)
{
    searcher_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_against_random_has_the_published_odds),
        cmocka_unit_test(easy_wins_but_often_fails_to_block_and_medium_does_both),
        cmocka_unit_test(six_in_a_row_wins_freestyle_and_not_exact),
        cmocka_unit_test(hard_is_perfect_against_every_line_on_small_boards),
        cmocka_unit_test(hard_holds_four_in_a_row_on_4x4_and_5x5),
        cmocka_unit_test(hard_wins_soonest_loses_latest_and_hints_the_truth),
        cmocka_unit_test(what_the_selective_search_calls_decided_is_so),
        cmocka_unit_test(hard_varies_among_equal_moves),
        cmocka_unit_test(the_position_knows_every_winning_cell_for_every_k),
        cmocka_unit_test(hard_beats_medium_on_large_boards_with_any_k),
        cmocka_unit_test(a_hint_says_why),
        cmocka_unit_test(a_review_names_exactly_the_moves_that_threw_something_away),
        cmocka_unit_test(a_review_of_gomoku_claims_only_what_it_proves),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
