#include "common/files/sgf.h"

#include <string.h>

#include "common/base/date.h"
#include "common/game/notation.h"
#include "common/protocol/version.h"

enum { MOVES_PER_LINE = 12 };

/* Writes nothing for an empty value. */
static void add_property(struct buffer *out, const char *key, const char *value)
{
    if (*value == '\0')
        return;
    buffer_add_text(out, key);
    buffer_add_text(out, "[");
    for (; *value != '\0'; value++) {
        if (*value == ']' || *value == '\\')
            buffer_add_text(out, "\\");
        buffer_add_bytes(out, value, 1);
    }
    buffer_add_text(out, "]");
}

static void add_rules(struct buffer *out, const struct rules *rules)
{
    buffer_add_text(out, "SZ[");
    buffer_add_text(out, NUM(rules->cols));
    if (rules->rows != rules->cols) {
        buffer_add_text(out, ":");
        buffer_add_text(out, NUM(rules->rows));
    }
    buffer_add_text(out, "]RU[");
    buffer_add_text(out, rule_names[rules->rule]);
    if (rules->k != GOMOKU_K || rules_usual_k(rules->rows, rules->cols) != GOMOKU_K) {
        buffer_add_text(out, ", ");
        buffer_add_text(out, NUM(rules->k));
        buffer_add_text(out, " in a row");
    }
    buffer_add_text(out, "]");
}

static void add_opening(struct buffer *out, const struct record *record)
{
    if (record->opening == 0 && !record->game.settings.swap2)
        return;
    buffer_add_text(out, record->game.settings.swap2 ? "ON[swap2, " : "ON[");
    buffer_add_text(out, NUM(record->opening));
    buffer_add_text(out, " stones]");
    if (record->game.star == MARK_O)
        add_property(out, "XS", "W");
}

const char *sgf_result(const struct summary *game, char space[SGF_RESULT_SIZE])
{
    static const char letters[REASON_NONE + 1] = {
        [REASON_RESIGN] = 'R', [REASON_TIMEOUT] = 'T', [REASON_ABANDONED] = 'F'};
    if (game->status != STATUS_OVER)
        return "?";
    if (game->winner == MARK_NONE)
        return game->reason == REASON_ABANDONED ? "Void" : "0";
    const char won[] = {game->winner == MARK_X ? 'B' : 'W', '+', letters[game->reason], '\0'};
    return memcpy(space, won, sizeof won);
}

void sgf_write(struct buffer *out, const struct record *record)
{
    const struct summary *game = &record->game;
    char date[DATE_SIZE] = "", result[SGF_RESULT_SIZE];
    if (game->ended_at != 0)
        date_text(date, game->ended_at);
    date[strcspn(date, "T")] = '\0';
    buffer_add_text(out, "(;FF[4]GM[4]CA[UTF-8]AP[inarow:" INAROW_VERSION "]");
    add_rules(out, &game->settings.rules);
    add_opening(out, record);
    buffer_add_text(out, "\n");
    add_property(out, "GN", game->code);
    add_property(out, "PB", game->players[MARK_X].name);
    add_property(out, "PW", game->players[MARK_O].name);
    add_property(out, "DT", date);
    add_property(out, "RE", sgf_result(game, result));
    for (int ply = 0; ply < game->ply; ply++) {
        const struct place place = rules_place(&game->settings.rules, record->moves[ply]);
        buffer_add_text(out, ply % MOVES_PER_LINE == 0 ? "\n;" : ";");
        add_property(out, rules_mark_at(ply) == MARK_X ? "B" : "W",
                     (const char[]){notation_letter(place.col), notation_letter(place.row), '\0'});
    }
    buffer_add_text(out, ")\n");
}
