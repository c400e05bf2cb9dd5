#include "common/text/lists.h"

#include <stdio.h>
#include <string.h>

#include "common/base/date.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/text/render.h"

enum column { COLUMN_CODE, COLUMN_BOARD, COLUMN_PLAYERS, COLUMN_STATUS, COLUMN_COUNT };

void render_settings(struct buffer *out, enum lang lang, const struct settings *settings)
{
    char text[64];
    const struct rules *rules = &settings->rules;
    SAY(out, lang, P_BOARD_IN_BRIEF, NUM(rules->rows), NUM(rules->cols), NUM(rules->k));
    render_club_options(out, lang, settings);
    if (settings->initial_ms == 0)
        return;
    if (settings->per_move) {
        SAY(out, lang, P_BRIEF_PER_MOVE, SPAN_TEXT(lang, settings->initial_ms));
        return;
    }
    const bool in_minutes = settings->initial_ms % 60000 == 0;
    if (settings_are_slow(settings))
        (void)snprintf(text, sizeof text, " %s+%g", SPAN_TEXT(lang, settings->initial_ms),
                       settings->increment_ms / 1000.0);
    else
        (void)snprintf(
            text, sizeof text, " %.9g%s+%g", settings->initial_ms / (in_minutes ? 60000.0 : 1000.0),
            in_minutes ? "" : phrase_text(lang, P_SECONDS_MARK), settings->increment_ms / 1000.0);
    buffer_add_text(out, text);
}

void render_player(struct buffer *out, enum lang lang, const struct occupant *who)
{
    if (who->level != LEVEL_NONE)
        SAY(out, lang, P_COMPUTER_AT, STRENGTH_NAME(lang, who->strength));
    else
        buffer_add_text(out, who->name);
}

static void add_players(struct buffer *out, enum lang lang, const struct summary *game)
{
    render_player(out, lang, &game->players[MARK_X]);
    if (game->players[MARK_X].name[0] != '\0' && game->players[MARK_O].name[0] != '\0')
        SAY(out, lang, P_VERSUS);
    render_player(out, lang, &game->players[MARK_O]);
}

static void add_result(struct buffer *out, enum lang lang, const struct summary *game)
{
    if (game->winner == MARK_NONE) {
        SAY(out, lang, game->reason == REASON_ABANDONED ? P_STATUS_ABANDONED : P_STATUS_DRAWN);
        return;
    }
    const struct look look = render_look(lang, (const char[2]){0}, game, MARK_NONE);
    SAY(out, lang, P_STATUS_WON, LOOK_NAME(&look, game->winner));
}

/* What tells one finished game from another between the same players. */
static void add_occasion(struct buffer *out, enum lang lang, const struct summary *game)
{
    char date[DATE_SIZE];
    if (game->is_set_position)
        SAY(out, lang, P_STATUS_RETRY);
    if (game->ended_at == 0)
        return;
    date_text(date, game->ended_at);
    buffer_add_text(out, "  ");
    buffer_add_bytes(out, date, strcspn(date, "T"));
}

static void add_status(struct buffer *out, enum lang lang, const struct summary *game)
{
    switch (game->status) {
    case STATUS_WAITING:
        SAY(out, lang, P_STATUS_WAITING);
        break;
    case STATUS_PLAYING:
        SAY(out, lang, game->is_adjourned ? P_STATUS_ADJOURNED : P_STATUS_PLAYING);
        break;
    case STATUS_OVER:
        add_result(out, lang, game);
        add_occasion(out, lang, game);
        break;
    case STATUS_NONE:
        SAY(out, lang, P_UNKNOWN);
        break;
    }
}

/* With no game, it is the column's heading. */
static void add_cell(struct buffer *out, enum lang lang, const struct summary *game,
                     enum column column)
{
    static const enum phrase headings[] = {[COLUMN_CODE] = P_COLUMN_CODE,
                                           [COLUMN_BOARD] = P_COLUMN_BOARD,
                                           [COLUMN_PLAYERS] = P_COLUMN_PLAYERS,
                                           [COLUMN_STATUS] = P_COLUMN_STATUS};
    if (game == NULL)
        SAY(out, lang, headings[column]);
    else if (column == COLUMN_CODE)
        buffer_add_text(out, game->code);
    else if (column == COLUMN_BOARD)
        render_settings(out, lang, &game->settings);
    else if (column == COLUMN_PLAYERS)
        add_players(out, lang, game);
    else
        add_status(out, lang, game);
}

void render_game_line(struct buffer *out, enum lang lang, const struct summary *game)
{
    for (enum column column = COLUMN_BOARD; column < COLUMN_COUNT; column++) {
        buffer_add_text(out, column > COLUMN_BOARD ? "  " : "");
        add_cell(out, lang, game, column);
    }
}

void render_games(struct buffer *out, enum lang lang, const struct page *page)
{
    /* The first pass only measures. Row -1 is the headings, and the last column is not padded. */
    int widths[COLUMN_COUNT] = {0};
    struct buffer cell = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int row = -1; row < page->count; row++) {
            for (enum column column = 0; column < COLUMN_COUNT; column++) {
                buffer_set_size(&cell, 0);
                add_cell(&cell, lang, row < 0 ? NULL : &page->games[row], column);
                if (pass > 0)
                    render_padded(out, buffer_text(&cell), widths[column]);
                else if (column != COLUMN_STATUS)
                    widths[column] =
                        (int)number_max(widths[column], utf8_width(buffer_text(&cell)) + 2);
            }
            buffer_add_text(out, pass > 0 ? "\n" : "");
        }
    }
    buffer_free(&cell);
}

void render_people(struct buffer *out, enum lang lang, const struct people *people)
{
    int width = 0;
    for (int i = 0; i < people->count; i++)
        width = (int)number_max(width, utf8_width(people->list[i].name) + 2);
    SAY_LINE(out, lang, P_PEOPLE_HERE, NUM(people->total));
    for (int i = 0; i < people->count; i++) {
        const char *code = people->list[i].game;
        buffer_add_text(out, "  ");
        render_padded(out, people->list[i].name, *code != '\0' ? width : 0);
        if (*code != '\0')
            SAY(out, lang, P_AT_GAME, code);
        buffer_add_text(out, "\n");
    }
}

void render_tournament(struct buffer *out, enum lang lang, const char *code,
                       const struct tournament_terms *terms)
{
    SAY(out, lang, P_TOURNAMENT_HEAD, code);
    buffer_add_text(out, terms->title);
    buffer_add_text(out, terms->title[0] != '\0' ? "  " : "");
    render_settings(out, lang, &terms->settings);
    if (terms->games > 1)
        SAY(out, lang, P_GAMES_A_PAIR, NUM(terms->games));
    buffer_add_text(out, "\n");
}
