/* A tournament's table as JSON. */
#include <stdio.h>

#include "common/base/number.h"
#include "common/protocol/message_json.h"

void standings_encode_terms(cJSON *object, const char *code, const struct tournament_terms *terms)
{
    const struct settings *settings = &terms->settings;
    json_add_string(object, "tournament", code);
    json_add_string(object, "title", terms->title[0] != '\0' ? terms->title : NULL);
    rules_encode(object, &settings->rules);
    json_add_bool(object, "swap2", settings->swap2);
    json_add_bool(object, "private", settings->is_private);
    time_control_encode(object, "clock", settings);
    json_add_integer(object, "games", terms->games);
    if (terms->players > 0)
        json_add_integer(object, "players", terms->players);
    if (terms->minutes > 0)
        json_add_integer(object, "minutes", terms->minutes);
}

static void add_row(cJSON *object, const struct standing *row)
{
    json_add_string(object, "name", row->who.name);
    if (row->who.level == LEVEL_NONE) {
        json_add_integer(object, "rank", row->rank);
    } else {
        json_add_string(object, "rank", NULL);
        json_add_string(object, "level", level_names[row->who.level]);
        json_add_integer(object, "strength", row->who.strength);
    }
    json_add_fraction(object, "points", row->half_points / 2.0);
    json_add_integer(object, "won", row->won);
    json_add_integer(object, "drawn", row->drawn);
    json_add_integer(object, "lost", row->lost);
    json_add_integer(object, "left", row->left);
    if (row->is_awaited)
        json_add_bool(object, "awaited", true);
    json_add_string(object, "doing", doing_names[row->doing]);
    json_add_fraction(object, "sonneborn_berger", row->berger_quarters / 4.0);
    if (row->tie != TIE_NONE)
        json_add_string(object, "tie", tie_names[row->tie]);
}

/* The note is for any loss on time, and `cause` only for one of which more is known. */
static void add_note(cJSON *object, const struct standing *row, const struct rules *rules,
                     enum lang lang)
{
    if (row->cause.kind == CAUSE_NONE)
        return;
    struct buffer note = {0};
    cause_say(&note, lang, row->cause, row->who.name, rules);
    json_add_copy(object, "note", note.data);
    buffer_free(&note);
    cause_encode(object, row->cause, row->who.name, rules, lang);
}

static void add_running(cJSON *object, const struct standings *standings,
                        const struct running_game *game)
{
    const struct rules *rules = &standings->terms.settings.rules;
    json_add_string(object, "game", game->code);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        json_add_integer(object, mark_names[seat], game->rows[seat]);
    json_add_integer(object, "ply", game->ply);
    if (game->board == NULL)
        return;
    cJSON *board = json_add_array(object, "board");
    for (size_t row = 0; row < rules->rows; row++) {
        char text[SIDE_MAX + 1];
        (void)snprintf(text, sizeof text, "%.*s", rules->cols, game->board + row * rules->cols);
        json_add_copy(board, NULL, text);
    }
    if (game->last != CELL_NONE)
        place_encode(json_add_object(object, "last"), rules_place(rules, game->last));
}

void standings_encode(cJSON *root, const struct standings *standings, enum lang lang)
{
    standings_encode_terms(root, standings->code, &standings->terms);
    json_add_string(root, "status", stage_names[standings->stage]);
    if (standings->closes_in_ms > 0)
        json_add_integer(root, "closes_in_ms", standings->closes_in_ms);
    json_add_integer(root, "games_played", standings->games_played);
    json_add_integer(root, "games_in_all", standings->games_in_all);
    if (standings->csv != NULL)
        json_add_string(root, "csv", standings->csv);
    cJSON *entrants = json_add_array(root, "entrants");
    for (int i = 0; i < standings->count; i++) {
        cJSON *object = json_add_object(entrants, NULL);
        add_row(object, &standings->rows[i]);
        add_note(object, &standings->rows[i], &standings->terms.settings.rules, lang);
        cJSON *against = json_add_array(object, "against");
        for (int other = 0; other < standings->count; other++)
            json_add_string(against, NULL, standings->against[i][other]);
    }
    cJSON *running = json_add_array(root, "running");
    for (int i = 0; i < standings->running_count; i++)
        add_running(json_add_object(running, NULL), standings, &standings->running[i]);
    if (standings->played == NULL)
        return;
    cJSON *played = json_add_array(root, "played");
    for (int i = 0; i < standings->played_count; i++) {
        cJSON *object = json_add_object(played, NULL);
        json_add_string(object, "game", standings->played[i].code);
        json_add_integer(object, "opponent", standings->played[i].opponent);
    }
}

void standings_say_own(struct buffer *out, enum lang lang, const struct standings *standings,
                       const struct own_standing *own)
{
    if (own->is_removed)
        SAY(out, lang, P_REMOVED);
    if (own->row < 0)
        return;
    int people = 0;
    while (people < standings->count && standings->rows[people].rank > 0)
        people++;
    const struct standing *row = &standings->rows[own->row];
    char points[NUMBER_SIZE];
    (void)snprintf(points, sizeof points, "%g", row->half_points / 2.0);
    SAY(out, lang, P_YOUR_PLACE, NUM(row->rank), NUM(people), points);
    if (own->may_join || standings->stage == STAGE_OVER)
        return;
    buffer_add_text(out, "\n");
    SAY(out, lang, standings->stage == STAGE_OPEN ? P_NO_MORE_GAMES : P_TOURNAMENT_CLOSED);
}

void standings_write_own(struct buffer *out, enum lang lang, const struct standings *standings,
                         const struct own_standing *own)
{
    struct buffer sentence = {0};
    standings_say_own(&sentence, lang, standings, own);
    if (sentence.size > 0) {
        buffer_add_text(out, ",\"message\":");
        json_print_string(sentence.data, out);
    }
    buffer_free(&sentence);
    buffer_add_text(out, own->is_name_fixed ? ",\"name_fixed\":true" : "");
    buffer_add_text(out, ",\"you\":");
    buffer_add_text(out, own->row >= 0 ? NUM(own->row) : "null");
    buffer_add_text(out, own->may_join ? ",\"may_join\":true" : ",\"may_join\":false");
    buffer_add_text(out, own->is_removed ? ",\"removed\":true" : "");
    buffer_add_text(out, own->is_organiser ? ",\"organiser\":true,\"owed\":[" : ",\"owed\":[");
    const char *comma = "";
    for (int row = 0; row < STANDINGS_MAX; row++) {
        if (own->owes[row]) {
            buffer_add_text(out, comma);
            buffer_add_text(out, NUM(row));
            comma = ",";
        }
    }
    buffer_add_text(out, "]");
}
