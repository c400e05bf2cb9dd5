#include "common/text/standings.h"

#include <stdio.h>

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/text/lists.h"
#include "common/text/render.h"

enum { RANK_COLS = 5, NAME_COLS_MIN = 6, POINTS_COLS = 7, RECORD_COLS = 10 };
enum { PLAYED_COLS = 7, LEFT_COLS = 5, DOING_COLS = 7 };

/* The columns that depend on the room. The one of wins, draws and losses may have none. */
struct widths {
    int name, record;
};

static struct widths fit(const struct standings *standings, int cols)
{
    const int room = cols - RANK_COLS - POINTS_COLS - PLAYED_COLS - LEFT_COLS - DOING_COLS;
    int name = NAME_COLS_MIN;
    for (int i = 0; i < standings->count; i++)
        if (utf8_width(standings->rows[i].who.name) < room)
            name = (int)number_max(name, utf8_width(standings->rows[i].who.name) + 1);
    return (struct widths){name, name + RECORD_COLS <= room ? RECORD_COLS : 0};
}

static void add_heading(struct buffer *out, enum lang lang, struct widths widths)
{
    render_padded(out, "", RANK_COLS);
    render_padded(out, phrase_text(lang, P_COLUMN_NAME), widths.name);
    render_padded(out, phrase_text(lang, P_COLUMN_POINTS), POINTS_COLS);
    render_padded(out, widths.record > 0 ? phrase_text(lang, P_COLUMN_RECORD) : "", widths.record);
    render_padded(out, phrase_text(lang, P_COLUMN_PLAYED), PLAYED_COLS);
    SAY_LINE(out, lang, P_COLUMN_LEFT);
}

static void add_row(struct buffer *out, enum lang lang, const struct standing *row, bool is_own,
                    struct widths widths)
{
    static const enum phrase doings[] = {P_DOING_PLAYING, P_DOING_WAITING, P_DOING_IDLE,
                                         P_DOING_AWAY, P_UNKNOWN};
    char text[48];
    (void)snprintf(text, sizeof text, "%c%3s", is_own ? '>' : ' ',
                   row->rank > 0 ? NUM(row->rank) : "-");
    render_padded(out, text, RANK_COLS);
    render_padded(out, row->who.name, widths.name);
    /* Two names that were cut short might look the same, so a long one has a line to itself. */
    if (utf8_width(row->who.name) >= widths.name) {
        buffer_add_text(out, "\n");
        render_padded(out, "", RANK_COLS + widths.name);
    }
    (void)snprintf(text, sizeof text, "%g", row->half_points / 2.0);
    render_padded(out, text, POINTS_COLS);
    (void)snprintf(text, sizeof text, "%d-%d-%d ", row->won, row->drawn, row->lost);
    render_padded(out, widths.record > 0 ? text : "", widths.record);
    render_padded(out, NUM(row->won + row->drawn + row->lost), PLAYED_COLS);
    render_padded(out, NUM(row->left), LEFT_COLS);
    SAY_LINE(out, lang, doings[row->doing]);
}

/* Says the phrase with the names of the chosen rows. False if there are none. */
static bool say_names(struct buffer *out, enum lang lang, enum phrase phrase,
                      const struct standings *standings, const bool chosen[STANDINGS_MAX])
{
    enum { NAMES_MAX = 8 };
    struct buffer names = {0};
    int count = 0;
    for (int i = 0; i < standings->count && count <= NAMES_MAX; i++) {
        if (!chosen[i])
            continue;
        buffer_add_text(&names, count > 0 ? phrase_text(lang, P_NAME_COMMA) : "");
        buffer_add_text(&names, count++ < NAMES_MAX ? standings->rows[i].who.name : "...");
    }
    if (count > 0)
        SAY_LINE(out, lang, phrase, names.data);
    buffer_free(&names);
    return count > 0;
}

/* A broken bot is near the bottom of the table, so its note is shown even if its row is not. */
static void add_notes(struct buffer *out, enum lang lang, const struct standings *standings,
                      const struct own_standing *own)
{
    bool awaited[STANDINGS_MAX] = {0};
    for (int i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        awaited[i] = row->is_awaited;
        if (row->cause.kind == CAUSE_NONE)
            continue;
        cause_say(out, lang, row->cause, row->who.name, &standings->terms.settings.rules);
        buffer_add_text(out, "\n");
    }
    if (own->is_organiser && standings->stage == STAGE_OPEN)
        say_names(out, lang, P_MUST_COME_BACK, standings, awaited);
}

void render_standings(struct buffer *out, enum lang lang, const struct standings *standings,
                      const struct own_standing *own, int most, int cols)
{
    const struct widths widths = fit(standings, cols);
    render_tournament(out, lang, standings->code, &standings->terms);
    if (standings->games_played > 0)
        SAY_LINE(out, lang, P_PROGRESS, NUM(standings->games_played), NUM(standings->games_in_all));
    if (standings->closes_in_ms > 0)
        SAY_LINE(out, lang, P_CLOSES_IN, CLOCK_TEXT(lang, standings->closes_in_ms));
    if (standings->stage == STAGE_CLOSING)
        SAY_LINE(out, lang, P_STAGE_CLOSING);
    if (standings->count == 0) {
        SAY_LINE(out, lang, P_NO_ENTRANTS);
        return;
    }
    add_heading(out, lang, widths);
    for (int i = 0; i < standings->count; i++)
        if (i < most || i == own->row)
            add_row(out, lang, &standings->rows[i], i == own->row, widths);
    if (standings->count > most)
        SAY_LINE(out, lang, P_MORE_ENTRANTS, NUM(standings->count));
    add_notes(out, lang, standings, own);
}

void narrate_own_standing(struct buffer *out, enum lang lang, const struct standings *standings,
                          const struct own_standing *own, bool is_waiting)
{
    static const enum phrase ties[] = {P_TIE_HEAD_TO_HEAD, P_TIE_SONNEBORN_BERGER, P_TIE_SHARED};
    bool winners[STANDINGS_MAX] = {0};
    for (int i = 0; i < standings->count; i++)
        winners[i] = standings->rows[i].rank == 1 && standings->rows[i].half_points > 0;
    if (standings->stage == STAGE_OVER &&
        !say_names(out, lang, P_TOURNAMENT_WINNER, standings, winners))
        SAY_LINE(out, lang, P_TOURNAMENT_OVER);
    else if (standings->stage == STAGE_OVER && standings->rows[0].tie != TIE_NONE)
        SAY_LINE(out, lang, ties[standings->rows[0].tie]);
    const size_t size = out->size;
    standings_say_own(out, lang, standings, own);
    buffer_add_text(out, out->size > size ? "\n" : "");
    if (is_waiting && own->row >= 0 && own->may_join &&
        !say_names(out, lang, P_WAITING_FOR, standings, own->owes))
        SAY_LINE(out, lang, P_WAITING_FOR_NEWCOMER);
}
