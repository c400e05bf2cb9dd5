#include "common/files/csv.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/files/csv_text.h"

/* These are the protocol's names, so a formula that uses them works in any language. The entrants'
 * columns come before the last three. */
static const char *const fixed_headings[] = {
    "rank", "name", "points", "won", "drawn", "lost", "sonneborn_berger", "played", "left", "note"};
enum { HEADINGS_BEFORE_ENTRANTS = 7 };

/* A name with a number after it, as in "points (2)". */
typedef char heading[NAME_SIZE + sizeof " (-2147483648)"];

static void add_text(struct buffer *out, const char *text)
{
    buffer_add_text(out, ",");
    csv_text_write(out, text);
}

/* Case is ignored, as a spreadsheet's look-up does. So are leading apostrophes, because a cell may
 * gain one. */
static bool is_same_heading(const char *one, const char *other)
{
    return strcasecmp(one + strspn(one, "'"), other + strspn(other, "'")) == 0;
}

static bool is_taken(heading *headings, int count, int index)
{
    for (size_t i = 0; i < COUNT_OF(fixed_headings); i++)
        if (strcasecmp(headings[index], fixed_headings[i]) == 0)
            return true;
    for (int i = 0; i < count; i++)
        if (i != index && is_same_heading(headings[index], headings[i]))
            return true;
    return false;
}

static void add_headings(struct buffer *out, const struct standings *standings)
{
    heading headings[STANDINGS_MAX];
    for (int i = 0; i < standings->count; i++)
        memcpy(headings[i], standings->rows[i].who.name, NAME_SIZE);
    /* It goes backwards, so that of two equal names the first stays as it is. */
    for (int i = standings->count - 1; i >= 0; i--)
        for (int number = 2; is_taken(headings, standings->count, i); number++)
            (void)snprintf(headings[i], sizeof headings[i], "%s (%d)", standings->rows[i].who.name,
                           number);

    for (size_t i = 0; i < HEADINGS_BEFORE_ENTRANTS; i++) {
        buffer_add_text(out, i == 0 ? "" : ",");
        buffer_add_text(out, fixed_headings[i]);
    }
    for (int i = 0; i < standings->count; i++)
        add_text(out, headings[i]);
    for (size_t i = HEADINGS_BEFORE_ENTRANTS; i < COUNT_OF(fixed_headings); i++) {
        buffer_add_text(out, ",");
        buffer_add_text(out, fixed_headings[i]);
    }
    buffer_add_text(out, "\r\n");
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

void csv_write_standings(struct buffer *out, enum lang lang, const struct standings *standings)
{
    /* Without the byte order mark, Excel would not take the file for UTF-8. */
    buffer_add_text(out, "\xEF\xBB\xBF");
    add_headings(out, standings);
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
        add_number(out, row->won + row->drawn + row->lost);
        add_number(out, row->left);
        add_note(out, lang, row, &standings->terms.settings.rules);
        buffer_add_text(out, "\r\n");
    }
}
