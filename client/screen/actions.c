/* What each key and click does.
 *
 * A click or an Enter acts only on what the user has had time to see. The second half of a double
 * click would otherwise land on whatever the first half brought up. */
#include <string.h>

#include "client/screen/view.h"

enum { TIME_TO_SEE_MS = 300 };

static void press_item(struct view *view, const struct item *item, struct key key)
{
    if (key.at < view->items_since + TIME_TO_SEE_MS)
        return;
    /* Stepping through a replay or a switch may be as quick as the user likes. */
    const bool is_step = item->effect == DO_SWITCH || strcmp(item->words, "back") == 0 ||
                         strcmp(item->words, "next") == 0;
    if (!is_step)
        view->items_since = key.at;
    menus_choose(view, item);
}

static void play_at_cursor(struct view *view, struct key key)
{
    char line[16];
    /* A press meant for this position must not be played in the one after the computer's move. */
    if (view->sight.status != STATUS_PLAYING || view->sight.awaits_computer ||
        !menu_has_cursor(view->menu_drawn) || key.at < view->board_since + TIME_TO_SEE_MS)
        return;
    (void)snprintf(line, sizeof line, "%d %d", view->cursor.row, view->cursor.col);
    menus_type(view, line);
}

static void press_enter(struct view *view, const struct menu *menu, struct key key)
{
    const bool closes_page = view->page.size > 0;
    buffer_free(&view->page);
    if (view->draft.text.size > 0)
        menus_type(view, view->draft.text.data);
    else if (!closes_page && view->selected != NO_ITEM)
        press_item(view, &menu->items[view->selected], key);
    else if (!closes_page)
        play_at_cursor(view, key);
    draft_clear(&view->draft);
    /* After a button, the selection returns to the board. A second Enter must not play there. */
    if (menu_has_cursor(menu->name) && view->selected != NO_ITEM) {
        view->selected = NO_ITEM;
        view->board_since = key.at;
    }
}

static void press_escape(struct view *view)
{
    if (view->draft.text.size > 0)
        draft_clear(&view->draft);
    else if (view->page.size > 0)
        buffer_free(&view->page);
    else
        menus_back(view);
}

static void click(struct view *view, const struct menu *menu, struct key key)
{
    const struct place place = board_place_at(view, key.row, key.col);
    buffer_free(&view->page);
    for (int i = 0; i < menu->count; i++) {
        if (!area_has(view->items[i], key.row, key.col))
            continue;
        view->selected = menu->name < MENU_BUTTONS ? i : NO_ITEM;
        press_item(view, &menu->items[i], key);
    }
    if (place.row != 0) {
        view->cursor = place;
        play_at_cursor(view, key);
    }
}

static bool is_sideways(int code)
{
    return code == KEY_LEFT || code == KEY_RIGHT || code == KEY_HOME || code == KEY_END;
}

static bool steps_through_game(const struct view *view)
{
    return view->page.size == 0 &&
           (view->menu_drawn == MENU_REPLAY || view->menu_drawn == MENU_AFTER);
}

static void step(struct view *view, int code)
{
    const bool to_an_end = code == KEY_HOME || code == KEY_END;
    char line[32];
    (void)snprintf(line, sizeof line, "replay %s %d", view->shown->game.code,
                   code == KEY_HOME ? 0 : CELLS_MAX);
    if (view_is_replay(view) || code != KEY_END)
        menus_type(view, to_an_end ? line : code == KEY_LEFT ? "back" : "next");
}

static void press_arrow(struct view *view, const struct menu *menu, int code)
{
    const struct rules *rules = &view->shown->game.settings.rules;
    const int down = (code == KEY_DOWN) - (code == KEY_UP) +
                     ((code == KEY_NPAGE) - (code == KEY_PPAGE)) * LINES / 2;
    const int right = (code == KEY_RIGHT) - (code == KEY_LEFT) +
                      ((code == KEY_END) - (code == KEY_HOME)) * ITEMS_MAX;
    if (view->page.size > 0) {
        view->page_top += down + right;
    } else if (code == KEY_PPAGE && menu->name >= MENU_BUTTONS) {
        buffer_add_text(&view->page, buffer_text(&view->log));
        view->page_top = INT16_MAX;
    } else if (steps_through_game(view) && is_sideways(code)) {
        step(view, code);
    } else if (view->sight.status == STATUS_PLAYING && menu_has_cursor(menu->name)) {
        view->selected = NO_ITEM;
        view->cursor.row = (uint8_t)number_clamp(view->cursor.row + down, 1, rules->rows);
        view->cursor.col = (uint8_t)number_clamp(view->cursor.col + right, 1, rules->cols);
    } else {
        view->selected = (int)number_clamp(view->selected + down + right, 0, menu->count - 1);
    }
}

/* Every menu has an item that can be used, so this ends. */
static void select_next(struct view *view, const struct menu *menu)
{
    do
        view->selected = (view->selected + 1) % menu->count;
    while (menu->items[view->selected].effect == DO_NOTHING);
}

static void press(struct view *view, struct key key)
{
    const struct menu menu = menus_current(view);
    const bool drafting = view->draft.text.size > 0;
    /* Whoever steers with the arrows or Tab has seen the screen, or knows it by heart. */
    if (key.code == KEY_UP || key.code == KEY_DOWN || is_sideways(key.code) ||
        key.character == '\t')
        view->items_since = view->board_since = 0;
    if (key.code == KEY_ENTER)
        press_enter(view, &menu, key);
    else if (key.code == KEY_MOUSE)
        click(view, &menu, key);
    else if (key.code == KEY_UP || key.code == KEY_DOWN || key.code == KEY_PPAGE ||
             key.code == KEY_NPAGE || (is_sideways(key.code) && !drafting))
        press_arrow(view, &menu, key.code);
    else if (key.character == '\t' && !drafting)
        select_next(view, &menu);
    else if (key.character == '\t')
        draft_edit(&view->draft, (struct key){.character = ' '});
    else if (key.character == ESCAPE)
        press_escape(view);
    else if (key.character == CONTROL('L'))
        clearok(curscr, TRUE);
    else if (key.character == CONTROL('Z'))
        terminal_suspend(view);
    else if (key.character == CONTROL('D') && !drafting)
        view->client->finished = true;
    else
        draft_edit(&view->draft, key);
}

bool actions_take_key(struct view *view)
{
    struct keys *keys = &view->keys;
    const struct key key = keys->queue[0];
    const bool may_send =
        key.code == KEY_ENTER || key.code == KEY_MOUSE ||
        (steps_through_game(view) && (is_sideways(key.code) || key.character == ESCAPE));
    if (keys->count == 0 || (may_send && !client_is_ready(view->client)))
        return false;
    memmove(keys->queue, keys->queue + 1, (size_t)--keys->count * sizeof key);
    press(view, key);
    return true;
}
