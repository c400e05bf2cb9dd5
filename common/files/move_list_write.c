#include "common/files/move_list.h"

#include "common/files/sgf.h"
#include "common/game/notation.h"

static void add_term(struct buffer *out, const char *value, const char *unit)
{
    buffer_add_text(out, ", ");
    buffer_add_text(out, value);
    buffer_add_text(out, unit);
}

static void add_terms(struct buffer *out, const struct record *record)
{
    const struct rules *rules = &record->game.settings.rules;
    buffer_add_text(out, NUM(rules->rows));
    buffer_add_text(out, "x");
    buffer_add_text(out, NUM(rules->cols));
    add_term(out, rule_names[rules->rule], "");
    add_term(out, NUM(rules->k), " in a row");
    if (record->game.settings.swap2)
        add_term(out, "swap2", "");
    if (record->opening > 0)
        add_term(out, NUM(record->opening), " stones");
    buffer_add_text(out, record->game.ply > 0 ? ": " : ":");
}

/* Other programs read only the bare moves, so nothing is added that a reader would assume. */
void move_list_write(struct buffer *out, const struct record *record)
{
    static const struct rules assumed = {GOMOKU_SIDE, GOMOKU_SIDE, GOMOKU_K, RULE_FREESTYLE};
    const struct summary *game = &record->game;
    if (!rules_are_same(&game->settings.rules, &assumed) || game->settings.swap2 ||
        record->opening > 0 || game->ply == 0)
        add_terms(out, record);
    notation_add_moves(out, &game->settings.rules, record->moves, game->ply);
    if (game->status != STATUS_OVER || game->reason == REASON_LINE || game->reason == REASON_FULL)
        return;
    /* SGF's "0" for a draw would look like a move's number here. */
    char result[SGF_RESULT_SIZE];
    buffer_add_text(out, " ");
    buffer_add_text(out, game->reason == REASON_AGREED ? "draw" : sgf_result(game, result));
}
