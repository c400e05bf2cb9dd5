#include "common/files/game_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/files/move_list.h"
#include "common/files/psq.h"
#include "common/files/sgf.h"

#define NOTE(game, ...) (void)FAIL(&(game)->notes[(game)->note_count++], __VA_ARGS__)
#define BAD_FILE(problem, ...) REFUSE(problem, ERROR_BAD_REQUEST, __VA_ARGS__)

static bool begins_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool read_claims(const struct buffer *bytes, struct claims *claims, struct problem *problem)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *text = buffer_text(bytes);
    if (bytes->size > GAME_FILE_BYTES_MAX)
        return BAD_FILE(problem, P_FILE_TOO_LARGE);
    if (begins_with(text, "\xff\xfe") || begins_with(text, "\xfe\xff"))
        return BAD_FILE(problem, P_FILE_UTF16);
    if (strlen(text) < bytes->size)
        return BAD_FILE(problem, P_FILE_NOT_TEXT);
    if (begins_with(text, byte_order_mark))
        text += strlen(byte_order_mark);
    text += strspn(text, " \t\r\n");
    if (*text == '\0')
        return BAD_FILE(problem, P_FILE_EMPTY);
    if (psq_begins(text))
        return psq_read(text, claims, problem);
    const char *sgf = sgf_find(text);
    return sgf != NULL ? sgf_read(sgf, claims, problem) : move_list_read(text, claims, problem);
}

/* What the file says comes first, then the options, and then freestyle on 15x15. */
static bool choose_rules(const struct claims *claims, const struct request *options,
                         struct loaded_game *game, struct problem *problem)
{
    static const enum phrase assumed[] = {[RULE_FREESTYLE] = P_FILE_ASSUMED_FREESTYLE,
                                          [RULE_EXACT] = P_FILE_ASSUMED_EXACT,
                                          [RULE_RENJU] = P_FILE_ASSUMED_RENJU};
    _Static_assert(COUNT_OF(assumed) == RULE_COUNT, "each rule has a phrase");
    struct rules *rules = &game->record.game.settings.rules;
    const struct rules asked = request_settings(options).rules;
    const bool has_size = request_has(options, FIELD_ROWS) || request_has(options, FIELD_COLS);
    int64_t rows = claims->rows, cols = claims->cols;
    if (rows == 0) {
        rows = has_size ? asked.rows : GOMOKU_SIDE;
        cols = has_size ? asked.cols : GOMOKU_SIDE;
        NOTE(game, P_FILE_ASSUMED_SIZE, NUM(rows), NUM(cols));
    }
    if (!rules_are_valid(rows, cols, SIDE_MIN))
        return BAD_FILE(problem, P_FILE_BAD_SIZE, NUM(rows), NUM(cols));
    int64_t k = claims->k;
    if (k == 0)
        k = request_has(options, FIELD_K) ? options->k : rules_usual_k(rows, cols);
    if (!rules_are_valid(rows, cols, k))
        return BAD_FILE(problem, P_BAD_K, NUM(SIDE_MIN), NUM(number_max(rows, cols)));
    *rules = (struct rules){(uint8_t)rows, (uint8_t)cols, (uint8_t)k, claims->rule};
    if (claims->rule == RULE_COUNT) {
        rules->rule = asked.rule;
        NOTE(game, assumed[asked.rule]);
    }
    if (!rules_agree(rules))
        return BAD_FILE(problem, P_RENJU_NEEDS_FIVE);
    return true;
}

static int cell_of(const struct claims *claims, const struct rules *rules, int ply)
{
    const struct claimed_stone *stone = &claims->stones[ply];
    if (!claims->from_centre)
        return rules_cell(rules, stone->row, stone->col);
    /* The numbers may be huge, and adding to those could overflow. */
    return rules_cell(rules, number_min(stone->row, SIDE_MAX) + rules->rows / 2 + 1,
                      number_min(stone->col, SIDE_MAX) + rules->cols / 2 + 1);
}

static enum phrase why_stopped(struct replayed done)
{
    if (done.ending != REASON_NONE)
        return P_FILE_AFTER_END;
    if (done.fault >= MOVE_OVERLINE)
        return P_FILE_FORBIDDEN;
    return done.fault == MOVE_OFF_BOARD  ? P_FILE_OFF_BOARD
           : done.fault == MOVE_OCCUPIED ? P_FILE_OCCUPIED
                                         : P_FILE_OUT_OF_TURN;
}

static void end_game(struct summary *game, enum mark winner, enum reason reason)
{
    game->status = STATUS_OVER;
    game->winner = winner;
    game->reason = reason;
}

/* Plays the stones for as long as they are legal. Returns whether that was all of them. */
static bool play_stones(const struct claims *claims, struct loaded_game *loaded)
{
    struct summary *game = &loaded->record.game;
    const struct rules *rules = &game->settings.rules;
    char board[CELLS_MAX];
    int in_turn = 0;
    for (; in_turn < claims->count && in_turn < CELLS_MAX &&
           claims->stones[in_turn].mark != mark_other(rules_mark_at(in_turn));
         in_turn++)
        loaded->record.moves[in_turn] = (uint16_t)cell_of(claims, rules, in_turn);
    const struct replayed done = rules_replay(rules, loaded->record.moves, in_turn, board);
    game->ply = (uint16_t)done.ply;
    if (done.ending != REASON_NONE)
        end_game(game, done.ending == REASON_LINE ? rules_mark_at(done.ply - 1) : MARK_NONE,
                 done.ending);
    if (done.ply < claims->count)
        NOTE(loaded, why_stopped(done), NUM(done.ply + 1));
    return done.ply == claims->count;
}

static bool make_game(const struct claims *claims, const struct request *options,
                      struct loaded_game *loaded, struct problem *problem)
{
    struct summary *game = &loaded->record.game;
    *game = (struct summary){.settings.level = LEVEL_NONE,
                             .status = STATUS_PLAYING,
                             .turn = MARK_NONE,
                             .winner = MARK_NONE,
                             .reason = REASON_NONE,
                             .ended_at = claims->date};
    loaded->note_count = 0;
    if (!choose_rules(claims, options, loaded, problem))
        return false;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        game->players[seat].level = LEVEL_NONE;
        memcpy(game->players[seat].name, claims->names[seat], NAME_SIZE);
    }
    const bool is_whole = play_stones(claims, loaded);
    /* The board's own result counts for more than the file's, which is of the whole game only. */
    if (is_whole && claims->is_cut_short)
        NOTE(loaded, P_FILE_CUT_SHORT, NUM(game->ply));
    else if (is_whole && claims->is_over && game->status != STATUS_OVER)
        end_game(game, claims->winner, claims->reason);
    game->settings.swap2 = claims->swap2 && swap2_fits(&game->settings.rules);
    loaded->record.opening = (uint16_t)number_clamp(claims->opening, 0, game->ply);
    return true;
}

bool game_file_read(const struct buffer *bytes, const struct request *options,
                    struct loaded_game *game, struct problem *problem)
{
    struct claims *claims = memory_zeroed(sizeof *claims);
    claims->rule = RULE_COUNT;
    const bool is_game =
        read_claims(bytes, claims, problem) && make_game(claims, options, game, problem);
    free(claims);
    return is_game;
}

void game_file_say_notes(struct buffer *out, enum lang lang, const struct loaded_game *game)
{
    for (int i = 0; i < game->note_count; i++)
        problem_say_line(out, lang, &game->notes[i]);
}
