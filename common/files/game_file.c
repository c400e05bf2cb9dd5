#include "common/files/game_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/files/move_list.h"
#include "common/files/psq.h"
#include "common/files/set_up.h"
#include "common/files/sgf.h"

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
    if (begins_with(text, "\xffRenLib"))
        return BAD_FILE(problem, P_FILE_RENLIB);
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
    static const enum phrase unknown[] = {[RULE_FREESTYLE] = P_FILE_UNKNOWN_AS_FREESTYLE,
                                          [RULE_EXACT] = P_FILE_UNKNOWN_AS_EXACT,
                                          [RULE_RENJU] = P_FILE_UNKNOWN_AS_RENJU};
    _Static_assert(COUNT_OF(assumed) == RULE_COUNT && sizeof unknown == sizeof assumed,
                   "each rule has a phrase");
    struct rules *rules = &game->record.game.settings.rules;
    const struct rules asked = request_settings(options).rules;
    const bool has_size = request_has(options, FIELD_ROWS) || request_has(options, FIELD_COLS);
    int64_t rows = claims->rows, cols = claims->cols;
    if (rows == 0) {
        rows = has_size ? asked.rows : GOMOKU_SIDE;
        cols = has_size ? asked.cols : GOMOKU_SIDE;
        NOTE(claims->notes, P_FILE_ASSUMED_SIZE, NUM(rows), NUM(cols));
    }
    if (!rules_are_valid(rows, cols, SIDE_MIN))
        return BAD_FILE(problem, P_FILE_BAD_SIZE, NUM(rows), NUM(cols));
    int64_t k = claims->k;
    if (k == 0)
        k = request_has(options, FIELD_K) ? options->k : rules_usual_k(rows, cols);
    if (!rules_are_valid(rows, cols, k))
        return BAD_FILE(problem, P_FILE_ROW_TOO_LONG, NUM(k), NUM(rows), NUM(cols));
    *rules = (struct rules){(uint8_t)rows, (uint8_t)cols, (uint8_t)k, claims->rule};
    if (claims->rule == RULE_COUNT) {
        rules->rule = asked.rule;
        NOTE(claims->notes, (claims->rule_text[0] == '\0' ? assumed : unknown)[asked.rule],
             claims->rule_text);
    }
    if (!rules_agree(rules))
        return BAD_FILE(problem, P_FILE_NOT_FOR_RENJU, NUM(k), NUM(rows), NUM(cols));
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

static bool is_pass(const struct claims *claims, const struct rules *rules, int ply)
{
    return claims->stones[ply].may_be_pass && cell_of(claims, rules, ply) == CELL_NONE;
}

static enum phrase why_stopped(const struct claims *claims, const struct rules *rules,
                               struct replayed done)
{
    if (done.ending != REASON_NONE)
        return P_FILE_AFTER_END;
    if (is_pass(claims, rules, done.ply))
        return P_FILE_PASS;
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

/* Plays the stones for as long as they are legal. */
static struct replayed play_stones(const struct claims *claims, struct record *record)
{
    const struct rules *rules = &record->game.settings.rules;
    const struct claimed_stone *stones = claims->stones;
    char board[CELLS_MAX];
    int in_turn = 0;
    for (; in_turn < claims->count && in_turn < CELLS_MAX &&
           stones[in_turn].mark != mark_other(rules_mark_at(in_turn));
         in_turn++)
        record->moves[in_turn] = (uint16_t)cell_of(claims, rules, in_turn);
    const struct replayed done = rules_replay(rules, record->moves, in_turn, board);
    if (done.ply == in_turn || !stones[done.ply].is_set_up)
        return done;
    /* It may be only the file's order that is wrong, and set-up stones have none. */
    int from = done.ply, end = done.ply;
    while (from > 0 && stones[from - 1].is_set_up)
        from--;
    while (end < in_turn && stones[end].is_set_up)
        end++;
    set_up_order(rules, record->moves, from, end);
    return rules_replay(rules, record->moves, in_turn, board);
}

/* A file's result is that of its whole game. That is still so if only passes are left out, or only
 * a last move that was not legal and so cannot have won. */
static bool result_holds(const struct claims *claims, const struct rules *rules,
                         struct replayed done)
{
    int end = claims->count;
    while (end > done.ply && is_pass(claims, rules, end - 1))
        end--;
    return end == done.ply || (end == done.ply + 1 && done.fault != MOVE_LEGAL &&
                               claims->winner != rules_mark_at(done.ply));
}

/* The board's own result counts for more than the file's. */
static void choose_result(const struct claims *claims, struct replayed done, struct summary *game)
{
    const enum mark moved_last = mark_other(rules_mark_at(done.ply));
    if (done.ending != REASON_NONE) {
        end_game(game, done.ending == REASON_LINE ? moved_last : MARK_NONE, done.ending);
        if (claims->ending == CLAIMED_RESULT && claims->winner != game->winner)
            NOTE(claims->notes, P_FILE_OTHER_RESULT);
    } else if (claims->ending == CLAIMED_MOVER_LOST && !claims->is_cut_short) {
        end_game(game, moved_last, REASON_NONE);
        NOTE(claims->notes, P_FILE_MOVER_LOST);
    } else if (claims->ending == CLAIMED_RESULT && !claims->is_cut_short &&
               result_holds(claims, &game->settings.rules, done)) {
        end_game(game, claims->winner, claims->reason);
    } else if (claims->ending != CLAIMED_NOTHING) {
        NOTE(claims->notes, P_FILE_RESULT_LEFT_OUT);
    }
}

/* A review passes over the opening, since nobody chose those stones as their own moves. */
static uint16_t count_opening(const struct claims *claims, int ply)
{
    int set_up = 0;
    while (set_up < ply && claims->stones[set_up].is_set_up)
        set_up++;
    return (uint16_t)number_clamp(claims->opening, set_up, ply);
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
    if (!choose_rules(claims, options, loaded, problem))
        return false;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        game->players[seat].level = LEVEL_NONE;
        memcpy(game->players[seat].name, claims->names[seat], NAME_SIZE);
    }
    const struct replayed done = play_stones(claims, &loaded->record);
    game->ply = (uint16_t)done.ply;
    if (done.ply < claims->count)
        NOTE(claims->notes, why_stopped(claims, &game->settings.rules, done), NUM(done.ply + 1));
    else if (claims->is_cut_short)
        NOTE(claims->notes, P_FILE_CUT_SHORT, NUM(done.ply));
    if (done.ply < claims->count && claims->stones[done.ply].is_set_up)
        NOTE(claims->notes, P_FILE_SET_UP);
    choose_result(claims, done, game);
    if (claims->has_more_games)
        NOTE(claims->notes, P_FILE_MORE_GAMES);
    game->settings.swap2 = claims->swap2 && swap2_fits(&game->settings.rules);
    loaded->record.opening = count_opening(claims, done.ply);
    const bool computer_began =
        loaded->record.opening == 0 && !game->settings.swap2 &&
        strcmp(claims->names[MARK_X], opponent_names[OPPONENT_COMPUTER]) == 0;
    game->star = claims->o_is_star || computer_began ? MARK_O : MARK_X;
    return true;
}

bool game_file_read(const struct buffer *bytes, const struct request *options,
                    struct loaded_game *game, struct problem *problem)
{
    struct claims *claims = memory_zeroed(sizeof *claims);
    claims->rule = RULE_COUNT;
    claims->notes = &game->notes;
    game->notes.count = 0;
    const bool is_game =
        read_claims(bytes, claims, problem) && make_game(claims, options, game, problem);
    free(claims);
    return is_game;
}

void game_file_say_notes(struct buffer *out, enum lang lang, const struct loaded_game *game)
{
    for (int i = 0; i < game->notes.count; i++)
        problem_say_line(out, lang, &game->notes.list[i]);
}
