#include "common/text/lists.h"

#include <stdio.h>
#include <string.h>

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
    const bool in_minutes = settings->initial_ms % 60000 == 0;
    (void)snprintf(
        text, sizeof text, " %.9g%s+%g", settings->initial_ms / (in_minutes ? 60000.0 : 1000.0),
        in_minutes ? "" : phrase_text(lang, P_SECONDS_MARK), settings->increment_ms / 1000.0);
    buffer_add_text(out, text);
}

static void add_players(struct buffer *out, enum lang lang, const struct summary *game)
{
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const struct occupant *who = &game->players[seat];
        if (seat == MARK_O && who->name[0] != '\0' && game->players[MARK_X].name[0] != '\0')
            SAY(out, lang, P_VERSUS);
        if (who->level != LEVEL_NONE)
            SAY(out, lang, P_COMPUTER_AT, STRENGTH_NAME(lang, who->strength));
        else
            buffer_add_text(out, who->name);
    }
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

static void add_status(struct buffer *out, enum lang lang, const struct summary *game)
{
    switch (game->status) {
    case STATUS_WAITING:
        SAY(out, lang, P_STATUS_WAITING);
        break;
    case STATUS_PLAYING:
        SAY(out, lang, P_STATUS_PLAYING);
        break;
    case STATUS_OVER:
        add_result(out, lang, game);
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

static const char *points_text(const struct standing *row, char space[NUMBER_SIZE])
{
    (void)snprintf(space, NUMBER_SIZE, "%d%s", row->half_points / 2,
                   row->half_points % 2 != 0 ? ".5" : "");
    return space;
}

enum { RANK_WIDTH = 5, POINTS_WIDTH = 7, RECORD_WIDTH = 9 };
/* With names of this width, a row fits beside a QR code on a screen of 80 columns. */
enum { BRIEF_NAME_WIDTH = 19 };

/* A name that would leave no gap before the next column is cut short, and ends in dots. */
static void add_name(struct buffer *out, const char *name, int width)
{
    char text[NAME_SIZE + sizeof "..."];
    size_t size = strlen(name);
    (void)snprintf(text, sizeof text, "%s", name);
    while (utf8_width(text) >= width) {
        size = utf8_previous(name, size);
        memcpy(text + size, "...", sizeof "...");
    }
    render_padded(out, text, width);
}

static void add_standing(struct buffer *out, enum lang lang, const struct standing *row,
                         bool is_own, int name_width)
{
    static const enum phrase doings[] = {P_DOING_PLAYING, P_DOING_WAITING, P_DOING_IDLE,
                                         P_DOING_AWAY, P_UNKNOWN};
    char text[48];
    (void)snprintf(text, sizeof text, "%c%3s", is_own ? '>' : ' ',
                   row->rank > 0 ? NUM(row->rank) : "-");
    render_padded(out, text, RANK_WIDTH);
    add_name(out, row->who.name, name_width);
    render_padded(out, points_text(row, text), POINTS_WIDTH);
    (void)snprintf(text, sizeof text, "%d-%d-%d ", row->won, row->drawn, row->lost);
    render_padded(out, text, RECORD_WIDTH);
    SAY_LINE(out, lang, doings[row->doing]);
}

/* A broken bot is near the bottom of the table, so its note is shown even if its row is not. */
static void add_notes(struct buffer *out, enum lang lang, const struct standings *standings,
                      int most)
{
    for (int i = 0; i < standings->count && most > 0; i++) {
        const struct standing *row = &standings->rows[i];
        if (row->cause.kind == CAUSE_NONE)
            continue;
        cause_say(out, lang, row->cause, row->who.name, &standings->terms.settings.rules);
        buffer_add_text(out, "\n");
        most--;
    }
}

void render_standings(struct buffer *out, enum lang lang, const struct standings *standings,
                      int own_row, int most)
{
    int width = 6;
    for (int i = 0; i < standings->count; i++)
        width = (int)number_max(width, utf8_width(standings->rows[i].who.name) + 1);
    if (most < STANDINGS_MAX)
        width = (int)number_min(width, BRIEF_NAME_WIDTH);
    render_tournament(out, lang, standings->code, &standings->terms);
    if (standings->closes_in_ms > 0)
        SAY_LINE(out, lang, P_CLOSES_IN,
                 render_duration((char[DURATION_SIZE]){0}, standings->closes_in_ms));
    if (standings->stage == STAGE_CLOSING)
        SAY_LINE(out, lang, P_STAGE_CLOSING);
    if (standings->count == 0) {
        SAY_LINE(out, lang, P_NO_ENTRANTS);
        return;
    }
    render_padded(out, "", RANK_WIDTH);
    render_padded(out, phrase_text(lang, P_COLUMN_NAME), width);
    render_padded(out, phrase_text(lang, P_COLUMN_POINTS), POINTS_WIDTH);
    SAY_LINE(out, lang, P_COLUMN_RECORD);
    for (int i = 0; i < standings->count; i++)
        if (i < most || i == own_row)
            add_standing(out, lang, &standings->rows[i], i == own_row, width);
    if (standings->count > most)
        SAY_LINE(out, lang, P_MORE_ENTRANTS, NUM(standings->count));
    add_notes(out, lang, standings, most);
}

/* Says the phrase with the names of those who are owed a game or, if `own` is NULL, are in first
 * place. False if there are none. */
static bool say_names(struct buffer *out, enum lang lang, enum phrase phrase,
                      const struct standings *standings, const struct own_standing *own)
{
    enum { NAMES_MAX = 8 };
    struct buffer names = {0};
    int count = 0;
    for (int i = 0; i < standings->count && count <= NAMES_MAX; i++) {
        if (own != NULL ? !own->owes[i] : standings->rows[i].rank != 1)
            continue;
        buffer_add_text(&names, count > 0 ? phrase_text(lang, P_NAME_COMMA) : "");
        buffer_add_text(&names, count++ < NAMES_MAX ? standings->rows[i].who.name : "...");
    }
    if (count > 0)
        SAY_LINE(out, lang, phrase, names.data);
    buffer_free(&names);
    return count > 0;
}

void narrate_own_standing(struct buffer *out, enum lang lang, const struct standings *standings,
                          const struct own_standing *own, bool is_waiting)
{
    static const enum phrase ties[] = {P_TIE_HEAD_TO_HEAD, P_TIE_SONNEBORN_BERGER, P_TIE_SHARED};
    bool has_scores = false;
    for (int i = 0; i < standings->count; i++)
        has_scores |= standings->rows[i].half_points > 0;
    if (standings->stage == STAGE_OVER &&
        (!has_scores || !say_names(out, lang, P_TOURNAMENT_WINNER, standings, NULL)))
        SAY_LINE(out, lang, P_TOURNAMENT_OVER);
    else if (standings->stage == STAGE_OVER && standings->rows[0].tie != TIE_NONE)
        SAY_LINE(out, lang, ties[standings->rows[0].tie]);
    const size_t size = out->size;
    standings_say_own(out, lang, standings, own);
    buffer_add_text(out, out->size > size ? "\n" : "");
    if (is_waiting && own->row >= 0 && own->may_join &&
        !say_names(out, lang, P_WAITING_FOR, standings, own))
        SAY_LINE(out, lang, P_WAITING_FOR_NEWCOMER);
}
