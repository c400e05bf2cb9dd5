/* What choosing from a menu does, whether by its item or by a typed line. */
#include <stdio.h>
#include <string.h>

#include "client/screen/view.h"
#include "client/talk.h"
#include "common/base/number.h"
#include "common/text/words.h"

static void send_line(struct view *view, const char *line)
{
    view->submenu = MENU_NONE;
    view->awaits_answer = true;
    client_type(view->client, line, strlen(line));
}

void choosing_back(struct view *view)
{
    const enum menu_name name = menus_current_name(view);
    if (name == MENU_QUIT || name == MENU_REPLACE)
        send_line(view, "no");
    else if (name == MENU_CHOICES)
        send_line(view, "0");
    else if (name == MENU_REPLAY)
        send_line(view, "menu");
    view->submenu = name == MENU_LEVEL || name == MENU_CLUB ? MENU_SIZE : MENU_NONE;
}

static void start_game(struct view *view, const struct item *item)
{
    char line[4 * WORDS_SIZE];
    (void)snprintf(line, sizeof line, "%s %s %s %s %s", view->verb,
                   menus_current_name(view) == MENU_LEVEL ? view->size : "", item->words,
                   menus_clock_words(view), view->goes_second ? "second" : "first");
    send_line(view, line);
}

void choosing_item(struct view *view, const struct item *item)
{
    switch (item->action) {
    case DO_TYPE:
        send_line(view, item->words);
        break;
    case DO_START:
        start_game(view, item);
        break;
    case DO_OPEN:
        view->submenu = item->next;
        if (item->next == MENU_SIZE)
            memcpy(view->verb, item->words, WORDS_SIZE);
        memcpy(view->size, item->words, WORDS_SIZE);
        break;
    case DO_PICK:
        send_line(view, NUM(item->number));
        break;
    case DO_CLOCK:
        view->clock_choice = (view->clock_choice + 1) % CLOCK_CHOICES;
        break;
    case DO_SEAT:
        view->goes_second = !view->goes_second;
        break;
    case DO_RULE:
        view->rule_choice = (view->rule_choice + 1) % RULE_COUNT;
        break;
    case DO_SWAP2:
        view->with_swap2 = !view->with_swap2;
        break;
    case DO_BACK:
        choosing_back(view);
        break;
    }
}

static bool asks_for_menu(const char *line)
{
    char copy[32];
    struct command command;
    struct problem unused;
    return snprintf(copy, sizeof copy, "%s", line) < (int)sizeof copy &&
           words_parse(copy, NULL, &command, &unused) && command.kind == COMMAND_MENU;
}

void choosing_line(struct view *view, const char *line)
{
    const bool in_game = dialog_is_in_game(&view->client->dialog);
    const enum menu_name name = menus_current_name(view);
    /* After a game the main menu's numbers work, as they do in `nc`. */
    const struct menu menu = menus_named(view, name >= MENU_BUTTONS && !in_game ? MENU_MAIN : name);
    int64_t number = 0;
    if (name == MENU_RESIGN && words_answer(line) != ANSWER_NONE) {
        choosing_item(view, &menu.items[words_answer(line) == ANSWER_YES ? 0 : 1]);
    } else if (menu.name >= MENU_BUTTONS || strlen(line) >= CODE_LENGTH ||
               !number_parse(line, &number)) {
        send_line(view, line);
        if (!in_game && asks_for_menu(line))
            view->submenu = MENU_MAIN;
    } else {
        int index = 0;
        while (index < menu.count && menu.items[index].number != number)
            index++;
        if (name == MENU_REPLAY)
            choosing_back(view);
        if (index < menu.count)
            choosing_item(view, &menu.items[index]);
        else
            TALK_SAY(view->client, P_BAD_CHOICE, NUM(number));
    }
}
