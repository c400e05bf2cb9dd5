#include "common/text/render.h"

#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/game/notation.h"

/* The largest board that fits 80x24 with lines between its cells. */
enum { GRID_ROWS_MAX = 9, GRID_COLS_MAX = 18 };

void look_set_name(struct look *look, enum mark seat, const char *name)
{
    size_t size = strlen(name);
    if (size >= KEPT_NAME_SIZE)
        size = utf8_previous(name, KEPT_NAME_SIZE);
    memcpy(look->names[seat], name, size);
    look->names[seat][size] = '\0';
}

struct look render_look(enum lang lang, const char chosen[2], const struct summary *game,
                        enum mark you)
{
    const char *marks = chosen[MARK_X] != '\0' ? chosen : game->star == MARK_X ? "*#" : "#*";
    struct look look = {.lang = lang, .you = you, .marks = {{marks[MARK_X]}, {marks[MARK_O]}}};
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->players[seat].level == LEVEL_NONE)
            look_set_name(&look, seat, game->players[seat].name);
    return look;
}

const char *look_name(const struct look *look, enum mark seat, char space[LOOK_NAME_SIZE])
{
    const char *name = look->names[seat];
    if (*name == '\0')
        return phrase_text(look->lang, P_THE_COMPUTER);
    if (strcmp(name, look->names[mark_other(seat)]) != 0)
        return name;
    (void)snprintf(space, LOOK_NAME_SIZE, "%s (%s)", name, look->marks[seat]);
    return space;
}

const char *render_place(const struct rules *rules, struct place place, char space[PLACE_SIZE])
{
    char letters[NOTATION_SIZE];
    if (rules_is_large(rules))
        (void)snprintf(space, PLACE_SIZE, "%d %d (%s)", place.row, place.col,
                       notation_text(place, letters));
    else
        (void)snprintf(space, PLACE_SIZE, "%d %d", place.row, place.col);
    return space;
}

const char *render_short_place(const struct rules *rules, struct place place,
                               char space[PLACE_SIZE])
{
    return rules_is_large(rules) ? notation_text(place, space) : render_place(rules, place, space);
}

void render_club_options(struct buffer *out, enum lang lang, const struct settings *settings)
{
    if (settings->rules.rule != RULE_FREESTYLE) {
        buffer_add_text(out, " ");
        buffer_add_text(out, rule_name(lang, settings->rules.rule));
    }
    if (settings->swap2)
        buffer_add_text(out, " swap2");
}

void render_play_options(struct buffer *out, enum lang lang, const struct settings *settings)
{
    const struct rules *rules = &settings->rules;
    char size[16];
    (void)snprintf(size, sizeof size, "%dx%d %d", rules->rows, rules->cols, rules->k);
    const bool gomoku =
        rules->rows == GOMOKU_SIDE && rules->cols == GOMOKU_SIDE && rules->k == GOMOKU_K;
    buffer_add_text(out, gomoku ? phrase_text(lang, P_GOMOKU_WORD) : size);
    if (settings->strength != STRENGTH_NONE)
        SAY(out, lang, P_LEVEL_OPTION, NUM(settings->strength));
    render_club_options(out, lang, settings);
}

const char *render_note(const struct look *look, const struct state *state, int cell)
{
    const struct rules *rules = &state->game.settings.rules;
    if (cell == rules_cell(rules, look->better.row, look->better.col))
        return "<!>";
    for (int i = 0; i < state->forbidden_count; i++)
        if (state->forbidden[i] == cell)
            return "-x-";
    return NULL;
}

void render_padded(struct buffer *out, const char *text, int width)
{
    buffer_add_text(out, text);
    buffer_repeat(out, ' ', (int)number_max(0, width - utf8_width(text)));
}

static void put(struct drawing *drawing, char character)
{
    drawing->text[drawing->size++] = character;
}

static void put_text(struct drawing *drawing, const char *text)
{
    while (*text != '\0')
        put(drawing, *text++);
}

/* A number below 100, at the right of `width` columns. */
static void put_number(struct drawing *drawing, int number, int width)
{
    for (int used = number > 9 ? 2 : 1; used < width; used++)
        put(drawing, ' ');
    if (number > 9)
        put(drawing, (char)('0' + number / 10));
    put(drawing, (char)('0' + number % 10));
}

static void end_line(struct drawing *drawing)
{
    while (drawing->text[drawing->size - 1] == ' ')
        drawing->size--;
    put(drawing, '\n');
}

static void put_cell(struct drawing *drawing, const struct look *look, const struct state *state,
                     int cell, char empty)
{
    const bool wins = state->line.length > 0 && line_has(&state->line, cell);
    const char *frame = wins ? "()" : cell == state->last ? "[]" : "  ";
    char *text = drawing->text + drawing->size;
    text[0] = frame[0];
    text[1] = empty;
    text[2] = frame[1];
    if (state->board[cell] != EMPTY) {
        text[1] = state->board[cell];
        drawing->stones[drawing->stone_count++] = (uint16_t)(drawing->size + 1);
    } else {
        const char *note = render_note(look, state, cell);
        if (note != NULL)
            memcpy(text, note, 3);
    }
    drawing->size += 3;
}

static void put_letters(struct drawing *drawing, int cols, bool grid)
{
    put_text(drawing, grid ? " " : "  ");
    for (int col = 1; col <= cols; col++) {
        put_text(drawing, grid ? "   " : "  ");
        put(drawing, notation_letter(col));
    }
    end_line(drawing);
}

static void draw(struct drawing *drawing, const struct look *look, const struct state *state)
{
    const struct rules *rules = &state->game.settings.rules;
    const bool grid = rules->rows <= GRID_ROWS_MAX && rules->cols <= GRID_COLS_MAX;
    drawing->size = drawing->stone_count = 0;
    put_text(drawing, grid ? " " : "  ");
    for (int col = 1; col <= rules->cols; col++)
        put_number(drawing, col, grid ? 4 : 3);
    end_line(drawing);
    for (int row = 1, cell = 0; row <= rules->rows; row++) {
        if (grid && row > 1) {
            for (int col = 1; col <= rules->cols; col++)
                put_text(drawing, col == 1 ? "   ---" : "|---");
            end_line(drawing);
        }
        put_number(drawing, row, grid ? 1 : 2);
        put_text(drawing, grid ? "  " : " ");
        for (int col = 1; col <= rules->cols; col++) {
            if (grid && col > 1)
                put(drawing, '|');
            put_cell(drawing, look, state, cell++, grid ? ' ' : '.');
        }
        end_line(drawing);
    }
    if (rules_is_large(rules))
        put_letters(drawing, rules->cols, grid);
}

void render_shared_board(struct buffer *out, const struct look *look, const struct state *state,
                         uint64_t serial, struct drawing *drawing)
{
    if (serial == 0 || serial != drawing->serial)
        draw(drawing, look, state);
    drawing->serial = serial;
    buffer_add_bytes(out, drawing->text, drawing->size);
    char *copy = out->data + out->size - drawing->size;
    for (int i = 0; i < drawing->stone_count; i++) {
        char *stone = copy + drawing->stones[i];
        *stone = look->marks[*stone == 'O'][0];
    }
}

void render_board(struct buffer *out, const struct look *look, const struct state *state)
{
    struct drawing drawing = {0};
    render_shared_board(out, look, state, 0, &drawing);
}

void render_menu(struct buffer *out, enum lang lang, bool with_lan)
{
    const struct {
        const char *choice;
        enum phrase label;
    } entries[] = {{" 1", P_MENU_PLAY}, {" 2", P_MENU_HOST},
                   {" 3", P_MENU_JOIN}, {" 4", P_MENU_LAN},
                   {" 0", P_MENU_EXIT}, {lang == LANG_EN ? "zh" : "en", P_MENU_OTHER_LANGUAGE}};
    static const char border[] = "*********************************\n";
    buffer_add_text(out, border);
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (entries[i].label == P_MENU_LAN && !with_lan)
            continue;
        buffer_add_text(out, "***** ");
        buffer_add_text(out, entries[i].choice);
        buffer_add_text(out, ". ");
        render_padded(out, phrase_text(lang, entries[i].label), 18);
        buffer_add_text(out, "*****\n");
    }
    buffer_add_text(out, border);
}

const char *render_span(enum lang lang, int64_t ms, char space[DURATION_SIZE])
{
    static const struct {
        int seconds;
        enum phrase mark;
    } units[] = {
        {86400, P_DAYS_MARK}, {3600, P_HOURS_MARK}, {60, P_MINUTES_MARK}, {1, P_SECONDS_MARK}};
    const int seconds = (int)number_clamp((ms + 999) / 1000, 0, INT32_MAX);
    size_t unit = 0;
    while (unit + 1 < COUNT_OF(units) && seconds < units[unit].seconds)
        unit++;
    const int used = snprintf(space, DURATION_SIZE, "%d%s", seconds / units[unit].seconds,
                              phrase_text(lang, units[unit].mark));
    const int rest = seconds % units[unit].seconds;
    if (rest > 0 && rest >= units[++unit].seconds)
        (void)snprintf(space + used, (size_t)(DURATION_SIZE - used), "%s%d%s",
                       lang == LANG_EN ? " " : "", rest / units[unit].seconds,
                       phrase_text(lang, units[unit].mark));
    return space;
}

const char *render_clock(enum lang lang, int64_t ms, char space[DURATION_SIZE])
{
    enum { LONG_MS = 2 * 3600 * 1000 };
    if (ms >= LONG_MS)
        return render_span(lang, ms, space);
    const int seconds = (int)((number_max(ms, 0) + 999) / 1000);
    if (seconds < 3600)
        (void)snprintf(space, DURATION_SIZE, "%d:%02d", seconds / 60, seconds % 60);
    else
        (void)snprintf(space, DURATION_SIZE, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60,
                       seconds % 60);
    return space;
}
