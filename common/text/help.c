#include "common/text/help.h"

#include <assert.h>

#include "common/base/number.h"
#include "common/text/render.h"

enum { USAGE_WIDTH = 15, COLUMN_WIDTH = 41, ROWS_MAX = 22, STRENGTH_WIDTH = 9 };

/* A row of a column is a group's heading, or one of its words. */
struct column {
    int count;
    struct row {
        const struct word *word;
        bool is_heading;
    } rows[ROWS_MAX];
};

static void add_row(struct buffer *out, enum lang lang, const struct row *row)
{
    static const enum phrase headings[] = {[GROUP_START] = P_GROUP_START,
                                           [GROUP_PLAY] = P_GROUP_PLAY,
                                           [GROUP_AFTER] = P_GROUP_AFTER,
                                           [GROUP_OTHER] = P_GROUP_OTHER};
    if (row->is_heading) {
        SAY(out, lang, headings[row->word->group]);
        return;
    }
    buffer_add_text(out, " ");
    render_padded(out, row->word->usage[lang], USAGE_WIDTH);
    buffer_add_text(out, row->word->brief[lang]);
}

static void add_columns(struct buffer *out, enum lang lang, const struct column *left,
                        const struct column *right)
{
    struct buffer cell = {0};
    for (int i = 0; i < number_max(left->count, right->count); i++) {
        buffer_set_size(&cell, 0);
        if (i < left->count)
            add_row(&cell, lang, &left->rows[i]);
        render_padded(out, buffer_text(&cell), i < right->count ? COLUMN_WIDTH : 0);
        if (i < right->count)
            add_row(out, lang, &right->rows[i]);
        buffer_add_text(out, "\n");
    }
    buffer_free(&cell);
}

/* The list must fit one screen, so it leaves out what another word does as well, and the way to the
 * language that is already spoken. */
static bool is_listed(const struct word *word, enum lang lang, bool with_lan)
{
    return (word->argument != ARGUMENT_LAN || with_lan) && word->type != REQUEST_DECLINE &&
           word->argument != ARGUMENT_LANG && word->argument != ARGUMENT_MENU &&
           strcmp(word->name, lang_names[lang]) != 0;
}

void render_help(struct buffer *out, enum lang lang, bool with_lan)
{
    struct column left = {0}, right = {0};
    for (const struct word *word = words; word->group != GROUP_CLUB; word++) {
        struct column *column = word->group <= GROUP_PLAY ? &left : &right;
        const bool begins_group = word == words || word[-1].group != word->group;
        assert(column->count + begins_group < ROWS_MAX);
        if (begins_group)
            column->rows[column->count++] = (struct row){word, true};
        if (is_listed(word, lang, with_lan))
            column->rows[column->count++] = (struct row){word, false};
    }
    add_columns(out, lang, &left, &right);
    SAY_LINE(out, lang, P_HELP_MORE);
}

void render_some_help(struct buffer *out, enum lang lang, const struct word *const *some, int count)
{
    struct column columns[2] = {0};
    for (int i = 0; i < count; i++) {
        struct column *column = &columns[2 * i >= count];
        column->rows[column->count++] = (struct row){some[i], false};
    }
    add_columns(out, lang, &columns[0], &columns[1]);
    SAY_LINE(out, lang, P_HELP_REST);
}

static void add_group(struct buffer *out, enum lang lang, enum word_group group)
{
    for (const struct word *word = words; word->name != NULL; word++) {
        if (word->group == group) {
            add_row(out, lang, &(struct row){word, false});
            buffer_add_text(out, "\n");
        }
    }
}

void render_club_help(struct buffer *out, enum lang lang)
{
    SAY_LINE(out, lang, P_GROUP_CLUB);
    SAY_LINE(out, lang, P_HELP_CLUB);
    add_group(out, lang, GROUP_CLUB);
    SAY_LINE(out, lang, P_MIRROR_NOTE);
}

void render_tournament_help(struct buffer *out, enum lang lang)
{
    SAY_LINE(out, lang, P_GROUP_TOURNAMENT);
    SAY_LINE(out, lang, P_HELP_TOURNAMENT);
    add_group(out, lang, GROUP_TOURNAMENT);
}

void render_strength(struct buffer *out, enum lang lang, int strength)
{
    render_padded(out, STRENGTH_NAME(lang, strength), STRENGTH_WIDTH);
    buffer_add_text(out, strength_description(lang, strength));
}

static void add_strengths(struct buffer *out, enum lang lang)
{
    for (int strength = STRENGTH_EASY; strength <= STRENGTH_MAX; strength++) {
        render_padded(out, "", strength < 10 ? 2 : 1);
        buffer_add_text(out, NUM(strength));
        buffer_add_text(out, ". ");
        render_strength(out, lang, strength);
        buffer_add_text(out, "\n");
    }
}

void render_word_help(struct buffer *out, enum lang lang, const struct word *word)
{
    buffer_add_text(out, word->usage[lang]);
    if (lang != LANG_EN)
        SAY(out, lang, P_HELP_ENGLISH_NAME, word->name);
    buffer_add_text(out, "\n");
    buffer_add_text(out, word->explanation[lang]);
    buffer_add_text(out, "\n");
    if (word->type == REQUEST_CREATE)
        SAY_LINE(out, lang, P_HELP_OPTIONS);
    if (word->argument == ARGUMENT_PLAY)
        add_strengths(out, lang);
}
