#include "common/files/csv.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"

/* A spreadsheet takes a cell that begins with a sign for a formula, and one that begins with a
 * digit for a number or a date, even in quotes. An apostrophe before it keeps it text. */
static void add_text(struct buffer *out, const char *text)
{
    buffer_add_text(out,
                    strchr("=+-@.0123456789", text[strspn(text, " ")]) != NULL ? ",\"'" : ",\"");
    for (; *text != '\0'; text++)
        buffer_repeat(out, *text, *text == '"' ? 2 : 1);
    buffer_add_text(out, "\"");
}

static void add_number(struct buffer *out, double number)
{
    char text[32];
    (void)snprintf(text, sizeof text, ",%.9g", number);
    buffer_add_text(out, text);
}

static void add_points(struct buffer *out, const char *results)
{
    double points = 0;
    for (const char *result = results; *result != '\0'; result++)
        points += *result == '1' ? 1 : *result == '=' ? 0.5 : 0;
    if (*results != '\0')
        add_number(out, points);
    else
        buffer_add_text(out, ",");
}

static void add_note(struct buffer *out, enum lang lang, const struct standing *row,
                     const struct rules *rules)
{
    if (row->cause.kind == CAUSE_NONE) {
        buffer_add_text(out, ",");
        return;
    }
    struct buffer note = {0};
    cause_say(&note, lang, row->cause, row->who.name, rules);
    add_text(out, note.data);
    buffer_free(&note);
}

/* Without the byte order mark, Excel would not take the file for UTF-8. The headings are the
 * protocol's names, so that a formula that uses them works whatever the reader's language is. */
void csv_write_standings(struct buffer *out, enum lang lang, const struct standings *standings)
{
    buffer_add_text(out, "\xEF\xBB\xBFrank,name,points,won,drawn,lost,sonneborn_berger");
    for (int i = 0; i < standings->count; i++)
        add_text(out, standings->rows[i].who.name);
    buffer_add_text(out, ",note\r\n");
    for (int i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        buffer_add_text(out, row->rank > 0 ? NUM(row->rank) : "");
        add_text(out, row->who.name);
        add_number(out, row->half_points / 2.0);
        add_number(out, row->won);
        add_number(out, row->drawn);
        add_number(out, row->lost);
        add_number(out, row->berger_quarters / 4.0);
        for (int other = 0; other < standings->count; other++)
            add_points(out, standings->against[i][other]);
        add_note(out, lang, row, &standings->terms.settings.rules);
        buffer_add_text(out, "\r\n");
    }
}
