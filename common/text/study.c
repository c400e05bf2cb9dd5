#include "common/text/study.h"

#include "common/base/number.h"
#include "common/game/renju.h"

void study_begin(struct study *study, const struct record *record)
{
    study->record = *record;
    study->is_reviewed = false;
    study_go_to_move(study, record->game.ply);
}

void study_add_review(struct study *study, const struct review *review)
{
    const struct summary *game = &study->record.game;
    study->review = *review;
    study->is_reviewed = true;
    study->review.moment_count = 0;
    for (int i = 0; i < review->moment_count; i++) {
        const struct moment *moment = &review->moments[i];
        if (moment->ply >= 1 && moment->ply <= game->ply)
            study->review.moments[study->review.moment_count++] = *moment;
    }
}

void study_go_to_move(struct study *study, int ply)
{
    study->ply = (int)number_min(ply, study->record.game.ply);
    study->moment = MOMENT_NONE;
}

void study_go_to_moment(struct study *study, int moment)
{
    study->ply = study->review.moments[moment].ply;
    study->moment = moment;
}

static void position_after(const struct record *record, int ply, struct state *state)
{
    const struct rules *rules = &record->game.settings.rules;
    *state = (struct state){.game = record->game, .last = CELL_NONE, .offer = OFFER_NONE};
    state->game.ply = (uint16_t)rules_replay(rules, record->moves, ply, state->board).ply;
    if (state->game.ply == 0)
        return;
    state->last = (int16_t)record->moves[state->game.ply - 1];
    rules_wins(rules, state->board, state->last, state->board[state->last], &state->line);
    if (rules->rule == RULE_RENJU && rules_mark_at(ply) == MARK_X && state->line.length == 0)
        state->forbidden_count =
            (uint16_t)renju_forbidden_cells(rules, state->board, state->forbidden);
}

void study_state(const struct study *study, struct state *state)
{
    position_after(&study->record, study->ply, state);
    if (study->moment != MOMENT_NONE)
        state->better = study->review.moments[study->moment].better;
}

struct look study_look(const struct study *study, enum lang lang, const char chosen[2])
{
    if (chosen[MARK_X] == '\0')
        chosen = render_usual_marks(&study->record.game, study->record.opening > 0);
    struct look look = render_look(lang, chosen, &study->record.game, MARK_NONE);
    /* A file need not name its players. */
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (study->record.game.players[seat].name[0] == '\0')
            look_set_name(&look, seat,
                          phrase_text(lang, seat == MARK_X ? P_FIRST_PLAYER : P_SECOND_PLAYER));
    return look;
}

/* A game that was resigned can go on from its last position, but one that a move ended cannot. */
static int last_move_to_retry(const struct record *record)
{
    struct state end;
    position_after(record, record->game.ply, &end);
    const bool ended =
        end.line.length > 0 || rules_is_full(&end.game.settings.rules, end.board, end.game.ply);
    return ended ? end.game.ply : end.game.ply + 1;
}

int study_move_to_retry(const struct study *study, enum mark you)
{
    const int total = study->record.game.ply;
    if (you != MARK_NONE) {
        const int last_own = rules_mark_at(total + 1) == you ? total : total - 1;
        return last_own >= 1 ? last_own : total + 1;
    }
    if (study->moment != MOMENT_NONE)
        return study->ply;
    /* At the very end, the move to try again is the loser's last. */
    return study->ply < last_move_to_retry(&study->record) ? study->ply + 1 : total - 1;
}

/* Gives the request the game's rules, and so many of its moves. */
static void describe_game(const struct record *record, int count, struct request *request)
{
    const struct rules *rules = &record->game.settings.rules;
    request_set_number(request, FIELD_ROWS, rules->rows);
    request_set_number(request, FIELD_COLS, rules->cols);
    request_set_number(request, FIELD_K, rules->k);
    request_set_number(request, FIELD_RULE, rules->rule);
    request_give(request, FIELD_MOVES);
    for (request->move_count = 0; request->move_count < count; request->move_count++)
        request->moves[request->move_count] =
            rules_place(rules, record->moves[request->move_count]);
}

void study_ask_review(const struct study *study, struct request *request)
{
    struct problem unused;
    request_init(request, REQUEST_REVIEW);
    if (study_is_loaded(study))
        describe_game(&study->record, study->record.game.ply, request);
    else
        request_set_text(request, FIELD_GAME, study->record.game.code, &unused);
}

bool study_retry(const struct study *study, int64_t move, struct request *request,
                 struct problem *problem)
{
    const struct settings *settings = &study->record.game.settings;
    const int last = last_move_to_retry(&study->record);
    if (move < 1 || move > last)
        return FAIL(problem, P_RETRY_RANGE, NUM(last));
    const int kept = (int)move - 1;
    request_init(request, REQUEST_CREATE);
    describe_game(&study->record, kept, request);
    request_set_number(request, FIELD_OPPONENT, OPPONENT_COMPUTER);
    request_set_number(request, FIELD_SEAT, rules_mark_at(kept) == MARK_X ? SEAT_X : SEAT_O);
    request_set_number(request, FIELD_PRIVATE, settings->is_private);
    const int strength = settings->level != LEVEL_NONE ? settings->strength : STRENGTH_USUAL;
    request_set_strength(request, strength);
    return true;
}
