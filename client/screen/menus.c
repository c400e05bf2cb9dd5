/* The menus and the buttons. Each only composes words that the user could have typed. */
#include <stdio.h>
#include <string.h>

#include "client/screen/view.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/help.h"
#include "common/text/narrate_advice.h"

struct option {
    enum phrase label;
    const char *words;
};

static const struct option sizes[] = {{P_ITEM_3, "3"},
                                      {P_ITEM_4, "4 4"},
                                      {P_ITEM_5, "5 4"},
                                      {P_ITEM_9, "9 5"},
                                      {P_ITEM_15, "gomoku"}};
static const struct option club_rules[RULE_COUNT] = {
    {P_ITEM_RENJU, "gomoku renju"}, {P_ITEM_EXACT, "gomoku exact"}, {P_ITEM_FREESTYLE, "gomoku"}};
static const struct option clocks[CLOCK_CHOICES] = {{P_ITEM_NO_CLOCK, ""},
                                                    {P_ITEM_CLOCK_1, "1+2"},
                                                    {P_ITEM_CLOCK_5, "5+3"},
                                                    {P_ITEM_CLOCK_15, "15+10"}};

enum menu_name menus_current_name(const struct view *view)
{
    const struct client *client = view->client;
    const enum mark you = client->dialog.look.you;
    if (client->asking == ASKING_QUIT)
        return MENU_QUIT;
    if (client->asking == ASKING_REPLACE)
        return MENU_REPLACE;
    if (client->asking != ASKING_NOTHING)
        return client->asking == ASKING_CHOICE ? MENU_CHOICES : MENU_RESUME;
    if (view_is_replay(view))
        return MENU_REPLAY;
    if (view->submenu != MENU_NONE)
        return view->submenu;
    if (client->dialog.status == STATUS_NONE)
        return MENU_MAIN;
    if (you != MARK_NONE && client->state.offer != OFFER_NONE && client->state.offer_from != you)
        return MENU_OFFER;
    return client->dialog.status == STATUS_OVER ? MENU_AFTER : MENU_BUTTONS;
}

static const char *say(const struct view *view, enum phrase phrase)
{
    return phrase_text(view->client->dialog.look.lang, phrase);
}

/* The item types its words, unless the caller then gives it another action. */
static struct item *add(struct menu *menu, const char *label, const char *typed)
{
    struct item *item = &menu->items[menu->count++];
    *item = (struct item){.number = menu->count, .action = DO_TYPE};
    (void)snprintf(item->label, sizeof item->label, "%s", label);
    (void)snprintf(item->words, sizeof item->words, "%s", typed);
    return item;
}

/* The same, for a label that has a text filled in. */
static void add_with(const struct view *view, struct menu *menu, enum phrase label,
                     const char *text, const char *typed)
{
    struct buffer filled = {0};
    SAY(&filled, view->look.lang, label, text);
    add(menu, filled.data, typed);
    buffer_free(&filled);
}

static void opens(struct item *item, enum menu_name next)
{
    item->action = DO_OPEN;
    item->next = next;
}

static void add_main(const struct view *view, struct menu *menu)
{
    menu->title = say(view, P_TITLE_MAIN);
    opens(add(menu, say(view, P_MENU_PLAY), "play"), MENU_SIZE);
    opens(add(menu, say(view, P_MENU_HOST), "host"), MENU_SIZE);
    add(menu, say(view, P_MENU_JOIN), "3");
    add(menu, say(view, P_MENU_LAN), "lan");
    add(menu, say(view, P_MENU_OTHER_LANGUAGE),
        view->client->dialog.look.lang == LANG_EN ? "zh" : "en");
    add(menu, say(view, P_ITEM_HISTORY), "history");
    add(menu, say(view, P_MENU_EXIT), "quit")->number = 0;
}

/* Against a friend the game opens at once. Against the computer, its level is asked next. */
static void add_board(const struct view *view, struct menu *menu, enum phrase label,
                      const char *typed)
{
    struct item *item = add(menu, say(view, label), typed);
    if (strcmp(view->verb, "play") == 0)
        opens(item, MENU_LEVEL);
    else
        item->action = DO_START;
}

static void add_club_rules(const struct view *view, struct menu *menu)
{
    const struct option *rule = &club_rules[view->rule_choice];
    char typed[WORDS_SIZE];
    (void)snprintf(typed, sizeof typed, "%s %s", rule->words, view->with_swap2 ? "swap2" : "");
    menu->title = say(view, P_TITLE_CLUB);
    add_board(view, menu, P_ITEM_GO_ON, typed);
    add(menu, say(view, rule->label), "")->action = DO_RULE;
    add(menu, say(view, view->with_swap2 ? P_ITEM_SWAP2 : P_ITEM_NO_SWAP2), "")->action = DO_SWAP2;
    add(menu, say(view, P_ITEM_LOAD), "help load");
}

/* The clock and the first move are switches below the boards, so a quick game takes no more keys.
 */
static void add_sizes(const struct view *view, struct menu *menu)
{
    menu->title = say(view, P_TITLE_SIZE);
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        add_board(view, menu, sizes[i].label, sizes[i].words);
    add(menu, say(view, clocks[view->clock_choice].label), "")->action = DO_CLOCK;
    add(menu, say(view, view->goes_second ? P_ITEM_SECOND : P_ITEM_FIRST), "")->action = DO_SEAT;
    opens(add(menu, say(view, P_ITEM_CLUB), ""), MENU_CLUB);
}

static void add_level(const struct view *view, struct menu *menu, int strength)
{
    struct buffer label = {0};
    render_strength(&label, view->look.lang, strength);
    add(menu, label.data, STRENGTH_NAME(LANG_EN, strength))->action = DO_START;
    buffer_free(&label);
}

/* Tic-tac-toe has the four classic levels. Other boards have all ten, each under its own number. */
static void add_levels(const struct view *view, struct menu *menu)
{
    menu->title = say(view, P_TITLE_LEVEL);
    if (strcmp(view->size, sizes[0].words) == 0) {
        for (enum level level = LEVEL_RANDOM; level < LEVEL_NONE; level++)
            add_level(view, menu, level_strength(level));
        return;
    }
    for (int strength = STRENGTH_EASY; strength <= STRENGTH_MAX; strength++)
        add_level(view, menu, strength);
    add_level(view, menu, STRENGTH_NONE);
    menu->usual = STRENGTH_USUAL - STRENGTH_EASY;
}

static void add_choices(const struct view *view, struct menu *menu)
{
    const struct client *client = view->client;
    menu->title = say(view, client->choice_title);
    for (int i = 0; i < client->choice_count; i++)
        add(menu, client->choices[i].label, "")->action = DO_PICK;
    if (client->choice_count == 0 || client->choices[0].kind != CHOICE_REPLAY)
        add(menu, say(view, P_ITEM_QUICK), "join");
}

static void add_after_buttons(const struct view *view, struct menu *menu)
{
    const struct summary *game = &view->client->state.game;
    const enum mark you = view->client->dialog.look.you;
    const int next = narrate_next_strength(game, you);
    if (you != MARK_NONE)
        add(menu, say(view, P_BUTTON_REMATCH), "rematch");
    add(menu, say(view, P_BUTTON_REPLAY), "replay");
    add(menu, say(view, P_BUTTON_REVIEW), "review");
    add(menu, say(view, P_BUTTON_MENU), "leave");
    if (next != STRENGTH_NONE) {
        struct buffer typed = {0};
        narrate_play_words(&typed, LANG_EN, &game->settings, next);
        add_with(view, menu, P_BUTTON_STRONGER, NUM(next), typed.data);
        buffer_free(&typed);
    } else if (you != MARK_NONE && game->winner == mark_other(you)) {
        add(menu, say(view, P_BUTTON_RETRY), "retry");
    }
}

static void add_study_buttons(const struct view *view, struct menu *menu)
{
    const struct study *study = view->client->dialog.study;
    const char *code = study->record.game.code;
    char line[WORDS_SIZE];
    add(menu, say(view, P_BUTTON_BACK), "back");
    add(menu, say(view, P_BUTTON_NEXT), "next");
    add(menu, say(view, P_BUTTON_CLOSE), "")->action = DO_BACK;
    if (view_is_moment(view))
        (void)snprintf(line, sizeof line, "replay %s %d", code, study->ply);
    else
        (void)snprintf(line, sizeof line, "review %s", code);
    add(menu, say(view, view_is_moment(view) ? P_BUTTON_REPLAY : P_BUTTON_REVIEW), line);
    (void)snprintf(line, sizeof line, "retry %d", study_move_to_retry(study, MARK_NONE));
    add(menu, say(view, P_BUTTON_RETRY), line);
    if (rules_is_large(&study->record.game.settings.rules))
        add(menu, say(view, P_BUTTON_SAVE), "save");
}

static void add_swap2_buttons(const struct view *view, struct menu *menu)
{
    for (enum mark side = MARK_X; side <= MARK_O; side++)
        add_with(view, menu, P_BUTTON_TAKE, view->look.marks[side],
                 side == MARK_X ? "swap" : "stay");
    if (view->client->dialog.ply == SWAP2_FIRST_STONES)
        add(menu, say(view, P_BUTTON_MORE), "more");
}

static void add_game_buttons(const struct view *view, struct menu *menu)
{
    const struct dialog *dialog = &view->client->dialog;
    if (dialog->swap2.chooses && dialog->turn == dialog->look.you) {
        add_swap2_buttons(view, menu);
    } else if (dialog->status == STATUS_PLAYING && dialog->look.you != MARK_NONE) {
        if (!swap2_has_task(dialog->swap2)) {
            const bool hints = dialog->against_computer;
            add(menu, say(view, hints ? P_BUTTON_HINT : P_BUTTON_DRAW), hints ? "hint" : "draw");
            add(menu, say(view, P_BUTTON_UNDO), "undo");
        }
        opens(add(menu, say(view, P_BUTTON_RESIGN), ""), MENU_RESIGN);
        add(menu, say(view, P_BUTTON_HELP), "help");
    } else {
        add(menu, say(view, P_BUTTON_LEAVE), "leave");
        add(menu, say(view, P_BUTTON_HELP), "help");
    }
}

struct menu menus_named(const struct view *view, enum menu_name name)
{
    struct menu menu = {.name = name};
    switch (name) {
    case MENU_NONE:
    case MENU_MAIN:
        add_main(view, &menu);
        break;
    case MENU_SIZE:
        add_sizes(view, &menu);
        break;
    case MENU_CLUB:
        add_club_rules(view, &menu);
        break;
    case MENU_LEVEL:
        add_levels(view, &menu);
        break;
    case MENU_CHOICES:
        add_choices(view, &menu);
        break;
    case MENU_RESUME:
        menu.title = say(view, P_TITLE_RESUME);
        add(&menu, say(view, P_ITEM_YES), "yes");
        add(&menu, say(view, P_ITEM_NO), "no");
        break;
    case MENU_REPLACE:
        menu.title = say(view, P_TITLE_REPLACE);
        add(&menu, say(view, P_BUTTON_NO), "no");
        add(&menu, say(view, P_BUTTON_YES), "yes");
        break;
    case MENU_BUTTONS:
        add_game_buttons(view, &menu);
        break;
    case MENU_AFTER:
        add_after_buttons(view, &menu);
        break;
    case MENU_OFFER:
        add(&menu, say(view, P_BUTTON_AGREE), "yes");
        add(&menu, say(view, P_BUTTON_DECLINE), "no");
        break;
    case MENU_QUIT:
    case MENU_RESIGN:
        menu.title = say(view, name == MENU_QUIT ? P_TITLE_QUIT : P_TITLE_RESIGN);
        add(&menu, say(view, P_BUTTON_YES), name == MENU_QUIT ? "yes" : "resign");
        add(&menu, say(view, P_BUTTON_NO), "")->action = DO_BACK;
        break;
    case MENU_REPLAY:
        add_study_buttons(view, &menu);
        break;
    }
    if (name == MENU_SIZE || name == MENU_CLUB || name == MENU_LEVEL || name == MENU_CHOICES) {
        struct item *back = add(&menu, say(view, P_ITEM_BACK), "");
        back->number = 0;
        back->action = DO_BACK;
    }
    return menu;
}

struct menu menus_current(const struct view *view)
{
    return menus_named(view, menus_current_name(view));
}

const char *menus_clock_words(const struct view *view)
{
    return clocks[view->clock_choice].words;
}
