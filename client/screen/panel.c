/* What stands beside the board: the players, what is happening, the buttons and the last moves.
 * Each part draws at the top of the area that is left, and takes its rows off that. */
#include <string.h>

#include "client/screen/view.h"
#include "common/base/utf8.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"
#include "common/text/wrap.h"

enum { ROOMY_ROWS = 14, STATUS_ROWS = 2, STONE_COLS = 3, MOVE_COLS = 14, SLOW_MS = 150 };

static void take_rows(struct area *area, int rows)
{
    rows = (int)number_min(area->rows, rows);
    area->top += rows;
    area->rows -= rows;
}

/* Draws the text, in `least` rows or more, and empties it. */
static void flow(struct area *area, struct buffer *text, attr_t style, int least)
{
    take_rows(area, (int)number_max(least, text_draw(*area, buffer_text(text), 0, style)));
    buffer_free(text);
}

/* A player's stone or mark as the board shows it, in STONE_COLS columns. */
static void draw_stone(const struct view *view, int row, int col, enum mark seat)
{
    if (view->board.style == BOARD_STONES) {
        text_put(row, col, "   ", text_ink(view, INK_LINE, INK_WOOD));
        stones_draw_small(view, row, col + 1, seat, INK_WOOD);
    } else {
        text_put(row, col + 1, view->sight.look.marks[seat],
                 text_ink(view, seat == MARK_X ? INK_FIRST : INK_SECOND, INK_USUAL) | A_BOLD);
    }
}

/* Returns the columns that it took at the right. It stands still while the connection is lost. */
static int draw_clock(const struct view *view, enum mark seat, struct area area, bool runs)
{
    const struct client *client = view->client;
    const int64_t now = client->wire.fd >= 0 ? clock_ms() : client->lost_at;
    if (view->shown->game.settings.initial_ms == 0 || view_is_replay(view))
        return 0;
    const char *clock =
        CLOCK_TEXT(view->sight.look.lang,
                   view->shown->clock_ms[seat] -
                       (runs && !view->shown->paused ? number_max(0, now - client->game_at) : 0));
    text_put(area.top, area.left + area.cols - utf8_width(clock), clock,
             runs ? A_REVERSE | A_BOLD : A_NORMAL);
    return utf8_width(clock) + 1;
}

static void draw_player(const struct view *view, enum mark seat, struct area *area)
{
    const struct occupant *who = &view->shown->game.players[seat];
    const bool to_move = view->shown->game.turn == seat && !view_is_replay(view);
    const int indent = 1 + STONE_COLS + (view->board.style == BOARD_STONES);
    struct buffer text = {0};
    /* The log speaks of marks, so a stone has its mark beside it. */
    if (view->board.style == BOARD_STONES)
        render_padded(&text, view->sight.look.marks[seat], 2);
    const size_t name_at = text.size;
    const enum lang lang = view->sight.look.lang;
    const bool is_away = who->name[0] != '\0' && !who->connected && !view_is_replay(view);
    const char *remark = seat == view->sight.look.you ? phrase_text(lang, P_PANEL_YOU)
                         : is_away                    ? phrase_text(lang, P_PANEL_AWAY)
                                                      : "";
    if (who->level != LEVEL_NONE)
        render_player(&text, lang, who);
    else
        buffer_add_text(
            &text, view->sight.look.names[seat][0] != '\0' ? view->sight.look.names[seat] : "...");
    text_put(area->top, area->left, to_move ? ">" : " ", A_BOLD);
    draw_stone(view, area->top, area->left + 1, seat);
    const int width = area->cols - indent - draw_clock(view, seat, *area, to_move);
    /* Beside a clock there may be no room for the level. Half a word would look like a fault. */
    if (who->level != LEVEL_NONE && utf8_width(text.data) > width) {
        buffer_set_size(&text, name_at);
        SAY(&text, view->sight.look.lang, P_THE_COMPUTER);
    }
    buffer_set_size(&text, (size_t)(wrap_cut(text.data, width - utf8_width(remark)) - text.data));
    buffer_add_text(&text, remark);
    text_line(area->top, area->left + indent, width, text.data, to_move ? A_BOLD : A_NORMAL);
    take_rows(area, 1);
    buffer_free(&text);
}

static void add_study(const struct view *view, struct buffer *text)
{
    const struct study *study = view->sight.replay;
    const struct summary *game = &study->record.game;
    if (view_is_moment(view)) {
        SAY_LINE(text, view->sight.look.lang, P_PANEL_MOMENT, NUM(study->moment + 1),
                 NUM(study->review.moment_count));
        narrate_moment(text, &view->sight.look, study, study->moment);
        return;
    }
    SAY_LINE(text, view->sight.look.lang, P_PANEL_REPLAY, NUM(study->ply), NUM(game->ply));
    if (game->status == STATUS_OVER && study->ply == game->ply)
        narrate_result(text, &view->sight.look, game);
}

/* Says what is happening, and returns the colour for it. */
static enum ink add_status(const struct view *view, const struct menu *menu, struct buffer *text)
{
    const struct client *client = view->client;
    const struct summary *game = &view->shown->game;
    const enum lang lang = view->sight.look.lang;
    const bool thinks = client->request.type == REQUEST_HINT ||
                        client->request.type == REQUEST_REVIEW ||
                        client->request.type == REQUEST_RETRY;
    if (menu->title != NULL) {
        buffer_add_text(text, menu->title);
        return INK_NOTICE;
    }
    if (client_awaits_reply(client) && clock_ms() - client->sent_at > SLOW_MS) {
        SAY(text, lang, thinks ? P_PANEL_THINKING : P_PANEL_BUSY);
    } else if (view_is_replay(view)) {
        add_study(view, text);
    } else if (client->wire.fd < 0 && game->status != STATUS_OVER) {
        SAY(text, lang, P_LOST);
    } else if (view->client->game.offer != OFFER_NONE) {
        return INK_USUAL;
    } else if (game->status == STATUS_OVER) {
        narrate_result(text, &view->sight.look, game);
        return game->winner != MARK_NONE && game->winner == view->sight.look.you ? INK_GOOD_NEWS
                                                                                 : INK_USUAL;
    } else if (game->status == STATUS_WAITING || game->turn == MARK_NONE) {
        SAY(text, lang, P_PANEL_WAITING, game->code);
    } else if (swap2_has_task(view->shown->swap2)) {
        narrate_swap2_task(text, &view->sight.look, view->shown);
        if (!view->shown->swap2.chooses)
            SAY(text, lang, P_PANEL_NEXT_STONE, view->sight.look.marks[rules_mark_at(game->ply)]);
        return game->turn == view->sight.look.you ? INK_GOOD_NEWS : INK_USUAL;
    } else if (game->turn == view->sight.look.you) {
        SAY_LINE(text, lang, P_PANEL_YOUR_MOVE);
        narrate_forbidden(text, &view->sight.look, view->shown);
        return INK_GOOD_NEWS;
    } else {
        SAY(text, lang,
            game->players[game->turn].level != LEVEL_NONE ? P_PANEL_THINKING : P_PANEL_THEIR_MOVE,
            view->sight.look.names[game->turn]);
    }
    return INK_USUAL;
}

/* It is shown whatever else the panel says. */
static void add_offer(const struct view *view, struct buffer *text)
{
    static const enum phrase offers[] = {P_PANEL_DRAW, P_PANEL_UNDO, P_PANEL_REMATCH};
    const struct state *game = &view->client->game;
    if (game->offer != OFFER_NONE && view->sight.status != STATUS_NONE)
        SAY(text, view->sight.look.lang,
            game->offer_from == view->sight.you ? P_PANEL_ASKED : offers[game->offer],
            game->game.players[game->offer_from].name);
}

/* Two to a row. One that cannot be used just now keeps its place, but has no brackets. */
static void draw_buttons(struct view *view, const struct menu *menu, struct area *area)
{
    const int width = (area->cols - 1) / 2;
    for (int i = 0; i < menu->count && i / 2 < area->rows; i++) {
        const struct area button = {area->top + i / 2, area->left + i % 2 * (width + 1), 1, width};
        const char *label = menu->items[i].label;
        const bool chosen = i == view->selected;
        const attr_t style = chosen ? text_ink(view, INK_WHITE, INK_BAR) | A_BOLD
                                    : text_ink(view, INK_BUTTON, INK_USUAL);
        const int left = button.left + (width - utf8_width(label)) / 2;
        if (menu->items[i].effect == DO_NOTHING) {
            text_put(button.top, left, label, text_ink(view, INK_FAINT, INK_USUAL));
            continue;
        }
        text_fill(button, " ", style);
        text_put(button.top, button.left, chosen ? "[>" : "[", style);
        text_put(button.top, left, label, style | A_BOLD);
        text_put(button.top, button.left + width - 1, "]", style);
        view->items[i] = button;
    }
    take_rows(area, (menu->count + 1) / 2);
}

/* As many of the last as fit, with a column for each player. */
static void draw_moves(const struct view *view, struct area area)
{
    const struct client *client = view->client;
    const struct rules *rules = &view->shown->game.settings.rules;
    const uint16_t *moves = view_is_replay(view) ? view->sight.replay->record.moves : client->moves;
    const int count = view_is_replay(view) ? view->shown->game.ply : client->move_count;
    if (area.rows < 2 || count == 0)
        return;
    text_rule(view, area, phrase_text(view->sight.look.lang, P_PANEL_MOVES));
    take_rows(&area, 1);
    const int first = 2 * (int)number_max(0, (count + 1) / 2 - area.rows);
    for (int i = first; i < count; i++) {
        const int row = area.top + (i - first) / 2, col = area.left + i % 2 * MOVE_COLS;
        char text[32];
        (void)snprintf(text, sizeof text, "%3d.", i + 1);
        text_put(row, col, text, text_ink(view, INK_FAINT, INK_USUAL));
        const struct place place = rules_place(rules, moves[i]);
        (void)snprintf(text, sizeof text, "%s %s", view->sight.look.marks[rules_mark_at(i)],
                       SHORT_PLACE_TEXT(rules, place));
        text_put(row, col + 5, text, i == count - 1 ? A_BOLD : A_NORMAL);
    }
}

void panel_draw_table(struct view *view, const struct menu *menu, struct area area)
{
    struct area last = {area.top + area.rows - 1, area.left, 1, area.cols};
    const struct client *client = view->client;
    struct buffer text = {0};
    area.rows--;
    /* Rows give way until the notes fit too. */
    for (int most = area.rows;
         most > 0 && strcmp(client->standings.code, view->sight.tournament) == 0; most--) {
        buffer_free(&text);
        render_standings(&text, view->sight.look.lang, &client->standings, &client->own_standing,
                         most, area.cols);
        if (text_draw((struct area){.cols = area.cols}, text.data, 0, A_NORMAL) <= area.rows)
            break;
    }
    text_draw(area, menu->title != NULL ? menu->title : buffer_text(&text), 0, A_NORMAL);
    buffer_free(&text);
    draw_buttons(view, menu, &last);
}

void panel_draw(struct view *view, const struct menu *menu, struct area area)
{
    const struct score *score = &view->shown->score;
    const int gap = area.rows >= ROOMY_ROWS ? 1 : 0;
    struct buffer text = {0};
    const struct rules *rules = &view->shown->game.settings.rules;
    /* Renju takes too many rows to explain here. The log has it in full. */
    if (rules->rule == RULE_RENJU)
        SAY(&text, view->sight.look.lang, P_PANEL_RENJU, NUM(rules->rows), NUM(rules->cols));
    else
        narrate_rules(&text, view->sight.look.lang, rules);
    flow(&area, &text, text_ink(view, INK_FAINT, INK_USUAL), 1 + gap);
    draw_player(view, MARK_X, &area);
    draw_player(view, MARK_O, &area);
    if (score->wins[MARK_X] + score->wins[MARK_O] + score->drawn > 0)
        narrate_score(&text, &view->sight.look, score);
    flow(&area, &text, A_NORMAL, 0);
    /* The count takes the blank row if there is one, so that no button moves when someone comes. */
    if (view->sight.watchers > 0 && !view_is_replay(view))
        SAY(&text, view->sight.look.lang, P_WATCHER_COUNT, NUM(view->sight.watchers));
    flow(&area, &text, text_ink(view, INK_NOTICE, INK_USUAL), gap);
    const int status_top = area.top;
    if (view->sight.status == STATUS_PLAYING && view->shown->game.is_adjourned)
        SAY_LINE(&text, view->sight.look.lang, P_PANEL_ADJOURNED);
    add_offer(view, &text);
    flow(&area, &text, text_ink(view, INK_NOTICE, INK_USUAL) | A_BOLD, 0);
    const enum ink ink = add_status(view, menu, &text);
    flow(&area, &text, text_ink(view, ink, INK_USUAL) | A_BOLD,
         gap * STATUS_ROWS - (area.top - status_top));
    draw_buttons(view, menu, &area);
    take_rows(&area, gap);
    draw_moves(view, area);
}
