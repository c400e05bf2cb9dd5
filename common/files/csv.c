#include "common/files/csv.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"

/* A spreadsheet takes a cell that begins with a sign for a formula, and one that begins with a
 * digit for a number or a date, even in quotes. An apostrophe before it keeps it text. */
static void add_name(struct buffer *out, const char *name)
{
    buffer_add_text(out,
                    strchr("=+-@.0123456789", name[strspn(name, " ")]) != NULL ? ",\"'" : ",\"");
    for (; *name != '\0'; name++)
        buffer_repeat(out, *name, *name == '"' ? 2 : 1);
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

/* Without the byte order mark, Excel would not take the file for UTF-8. The headings are the
 * protocol's names, so that a formula that uses them works whatever the reader's language is. */
void csv_write_standings(struct buffer *out, const struct standings *standings)
{
    buffer_add_text(out, "\xEF\xBB\xBFrank,name,points,won,drawn,lost,sonneborn_berger");
    for (int i = 0; i < standings->count; i++)
        add_name(out, standings->rows[i].who.name);
    buffer_add_text(out, "\r\n");
    for (int i = 0; i < standings->count; i++) {
        const struct standing *row = &standings->rows[i];
        buffer_add_text(out, row->rank > 0 ? NUM(row->rank) : "");
        add_name(out, row->who.name);
        add_number(out, row->half_points / 2.0);
        add_number(out, row->won);
        add_number(out, row->drawn);
        add_number(out, row->lost);
        add_number(out, row->berger_quarters / 4.0);
        for (int other = 0; other < standings->count; other++)
            add_points(out, standings->against[i][other]);
        buffer_add_text(out, "\r\n");
    }
}
