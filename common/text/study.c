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
        if (moment->ply < 1 || moment->ply > game->ply)
            continue;
        struct moment *kept = study->review.moments;
        int at = study->review.moment_count++;
        for (; at > 0 && moment->ply == review->turning_point; at--)
            kept[at] = kept[at - 1];
        kept[at] = *moment;
    }
    /* The decisive threat is stepped to like a moment, which has no better move. */
    if (review->threat > 0 && review->threat <= game->ply &&
        study->review.moment_count < MOMENTS_MAX)
        study->review.moments[study->review.moment_count++] = (struct moment){
            .ply = review->threat,
            .played = rules_place(&game->settings.rules, study->record.moves[review->threat - 1])};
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

void study_state(const struct study *study, struct state *state)
{
    const struct record *record = &study->record;
    const struct rules *rules = &record->game.settings.rules;
    const int ply = study->ply;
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

struct look study_look(const struct study *study, enum lang lang, const char chosen[2])
{
    struct look look = render_look(lang, chosen, &study->record.game, MARK_NONE);
    if (study->moment != MOMENT_NONE)
        look.better = study->review.moments[study->moment].better;
    /* A file need not name its players. */
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (study->record.game.players[seat].name[0] == '\0')
            look_set_name(&look, seat,
                          phrase_text(lang, seat == MARK_X ? P_FIRST_PLAYER : P_SECOND_PLAYER));
    return look;
}

int study_move_to_retry(const struct study *study)
{
    const struct summary *game = &study->record.game;
    if (study->moment != MOMENT_NONE)
        return study->ply;
    const bool is_decided = game->winner != MARK_NONE || game->reason == REASON_FULL;
    return study->ply == game->ply && is_decided ? 0 : study->ply + 1;
}

void study_name_game(const struct study *study, struct request *request)
{
    const struct record *record = &study->record;
    const struct rules *rules = &record->game.settings.rules;
    if (!study_is_loaded(study)) {
        request_set_code(request, record->game.code);
        return;
    }
    request_set_number(request, FIELD_ROWS, rules->rows);
    request_set_number(request, FIELD_COLS, rules->cols);
    request_set_number(request, FIELD_K, rules->k);
    request_set_number(request, FIELD_RULE, rules->rule);
    if (record->opening > 0)
        request_set_number(request, FIELD_OPENING, record->opening);
    if (record->game.winner != MARK_NONE && record->game.reason != REASON_LINE)
        request_set_number(request, FIELD_WINNER, record->game.winner);
    request_give(request, FIELD_MOVES);
    request->move_count = record->game.ply;
    for (int ply = 0; ply < record->game.ply; ply++)
        request->moves[ply] = rules_place(rules, record->moves[ply]);
}
