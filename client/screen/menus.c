/* The menus and the buttons. Each only composes words that the user could have typed. */
#include <string.h>

#include "client/screen/view.h"
#include "common/text/help.h"

/* The items that are always the same. A switch takes its label from the table below. */
static const struct row {
    enum menu_name menu;
    enum phrase label;
    const char *words;
    enum effect effect;
    int which;
} rows[] = {
    {MENU_MAIN, P_MENU_PLAY, "play", DO_OPEN, MENU_SIZE},
    {MENU_MAIN, P_MENU_HOST, "host", DO_OPEN, MENU_SIZE},
    {MENU_MAIN, P_MENU_JOIN, "3", DO_TYPE, 0},
    {MENU_MAIN, P_MENU_LAN, "lan", DO_TYPE, 0},
    {MENU_MAIN, P_MENU_OTHER_LANGUAGE, "zh", DO_TYPE, 0},
    {MENU_MAIN, P_ITEM_HISTORY, "history", DO_TYPE, 0},
    {MENU_MAIN, P_ITEM_OWN_GAMES, "games", DO_TYPE, 0},
    {MENU_MAIN, P_MENU_EXIT, "quit", DO_TYPE, 0},
    {MENU_SIZE, P_ITEM_3, "3", DO_BOARD, 0},
    {MENU_SIZE, P_ITEM_4, "4 4", DO_BOARD, 0},
    {MENU_SIZE, P_ITEM_5, "5 4", DO_BOARD, 0},
    {MENU_SIZE, P_ITEM_9, "9 5", DO_BOARD, 0},
    {MENU_SIZE, P_ITEM_15, "gomoku", DO_BOARD, 0},
    {MENU_SIZE, 0, "", DO_SWITCH, SWITCH_CLOCK},
    {MENU_SIZE, 0, "", DO_SWITCH, SWITCH_SEAT},
    {MENU_SIZE, P_ITEM_CLUB, "", DO_OPEN, MENU_CLUB},
    {MENU_CLUB, P_ITEM_GO_ON, "gomoku", DO_BOARD, 0},
    {MENU_CLUB, 0, "", DO_SWITCH, SWITCH_RULE},
    {MENU_CLUB, 0, "", DO_SWITCH, SWITCH_SWAP2},
    {MENU_CLUB, P_ITEM_LOAD, "help load", DO_TYPE, 0},
    {MENU_TAKE_OVER, P_BUTTON_NO, "no", DO_TYPE, 0},
    {MENU_TAKE_OVER, P_BUTTON_YES, "yes", DO_TYPE, 0},
    {MENU_REPLACE, P_BUTTON_NO, "no", DO_TYPE, 0},
    {MENU_REPLACE, P_BUTTON_YES, "yes", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_HINT, "hint", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_DRAW, "draw", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_UNDO, "undo", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_RESIGN, "resign", DO_OPEN, MENU_RESIGN},
    {MENU_PLAYING, P_BUTTON_HELP, "help", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_STANDINGS, "standings", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_LATER, "later", DO_TYPE, 0},
    {MENU_PLAYING, P_BUTTON_ABORT, "abort", DO_TYPE, 0},
    {MENU_LOOKING, P_BUTTON_LEAVE, "leave", DO_TYPE, 0},
    {MENU_LOOKING, P_BUTTON_HELP, "help", DO_TYPE, 0},
    {MENU_OFFER, P_BUTTON_AGREE, "yes", DO_TYPE, 0},
    {MENU_OFFER, P_BUTTON_DECLINE, "no", DO_TYPE, 0},
    {MENU_RESIGN, P_BUTTON_YES, "resign", DO_TYPE, 0},
    {MENU_RESIGN, P_BUTTON_NO, "", DO_BACK, 0},
    {MENU_QUIT, P_BUTTON_YES, "yes", DO_TYPE, 0},
    {MENU_QUIT, P_BUTTON_NO, "", DO_BACK, 0},
    {MENU_AFTER, P_BUTTON_REMATCH, "rematch", DO_TYPE, 0},
    {MENU_AFTER, P_BUTTON_REPLAY, "replay", DO_TYPE, 0},
    {MENU_AFTER, P_BUTTON_REVIEW, "review", DO_TYPE, 0},
    {MENU_AFTER, P_BUTTON_MENU, "leave", DO_TYPE, 0},
    {MENU_REPLAY, P_BUTTON_BACK, "back", DO_TYPE, 0},
    {MENU_REPLAY, P_BUTTON_NEXT, "next", DO_TYPE, 0},
    {MENU_REPLAY, P_BUTTON_CLOSE, "", DO_BACK, 0},
};

/* The positions of each switch. An empty entry ends each list. */
static const struct {
    enum phrase label;
    const char *words;
} positions[SWITCH_COUNT][6] = {
    [SWITCH_CLOCK] = {{P_ITEM_NO_CLOCK, ""},
                      {P_ITEM_CLOCK_1, "1+2"},
                      {P_ITEM_CLOCK_5, "5+3"},
                      {P_ITEM_CLOCK_15, "15+10"},
                      {P_ITEM_CLOCK_SLOW, "3d"}},
    [SWITCH_SEAT] = {{P_ITEM_FIRST, "first"}, {P_ITEM_SECOND, "second"}},
    [SWITCH_RULE] = {{P_ITEM_RENJU, "renju"}, {P_ITEM_EXACT, "exact"}, {P_ITEM_FREESTYLE, ""}},
    [SWITCH_SWAP2] = {{P_ITEM_NO_SWAP2, ""}, {P_ITEM_SWAP2, "swap2"}},
};
#define POSITION(view, which) (positions[which][(view)->switches[which]])

/* Only the menus that ask a question have a title. */
static const enum phrase titles[MENU_COUNT] = {
    [MENU_MAIN] = P_TITLE_MAIN,           [MENU_SIZE] = P_TITLE_SIZE,
    [MENU_CLUB] = P_TITLE_CLUB,           [MENU_LEVEL] = P_TITLE_LEVEL,
    [MENU_TAKE_OVER] = P_TITLE_TAKE_OVER, [MENU_REPLACE] = P_TITLE_REPLACE,
    [MENU_RESIGN] = P_TITLE_RESIGN,       [MENU_QUIT] = P_TITLE_QUIT};

static enum menu_name current_name(const struct view *view)
{
    static const enum menu_name questions[] = {[ASKING_TAKE_OVER] = MENU_TAKE_OVER,
                                               [ASKING_CHOICE] = MENU_CHOICES,
                                               [ASKING_QUIT] = MENU_QUIT,
                                               [ASKING_REPLACE] = MENU_REPLACE};
    if (view->client->asking != ASKING_NOTHING)
        return questions[view->client->asking];
    if (view_is_replay(view))
        return MENU_REPLAY;
    if (view->submenu != MENU_NONE)
        return view->submenu;
    if (view->sight.status == STATUS_NONE)
        return view->sight.is_at_table ? MENU_LOOKING : MENU_MAIN;
    if (view->sight.is_asked)
        return MENU_OFFER;
    if (view->sight.status == STATUS_PLAYING && view->sight.you != MARK_NONE)
        return view->sight.must_choose ? MENU_SWAP2 : MENU_PLAYING;
    return view->sight.status == STATUS_OVER ? MENU_AFTER : MENU_LOOKING;
}

static bool against_computer(const struct view *view)
{
    return view->client->game.game.settings.level != LEVEL_NONE;
}

/* The item types its words, unless the caller then gives it another effect. */
static struct item *add_text(struct menu *menu, const char *label, const char *typed)
{
    struct item *item = &menu->items[menu->count++];
    *item = (struct item){.number = menu->count, .effect = DO_TYPE};
    (void)snprintf(item->label, sizeof item->label, "%s", label);
    (void)snprintf(item->words, sizeof item->words, "%s", typed);
    return item;
}

/* The same, for a phrase. `text` is filled into it, if it has a place for one. */
static struct item *add(const struct view *view, struct menu *menu, enum phrase label,
                        const char *text, const char *typed)
{
    struct buffer filled = {0};
    SAY(&filled, view->sight.look.lang, label, text);
    struct item *item = add_text(menu, filled.data, typed);
    buffer_free(&filled);
    return item;
}

/* A few items are there only for those who have a use for them. */
static bool has_a_use(const struct view *view, enum phrase label)
{
    const struct visit *visit = &view->client->visit;
    const struct if_away if_away = view->sight.prospects.if_away;
    if (label == P_ITEM_OWN_GAMES)
        return visit->has_news || visit->mine.tournament_count > 0 ||
               view->client->has_games_elsewhere;
    if (label == P_BUTTON_STANDINGS)
        return *view->sight.tournament != '\0' || visit->organised[0] != '\0';
    return label != P_BUTTON_LATER || if_away.leave_keeps_seat || if_away.kind == AWAY_ADJOURNED;
}

/* The server says which buttons can be used. The others keep their places, so that none moves. */
static void add_row(const struct view *view, struct menu *menu, const struct row *row)
{
    const enum action action = names_find(action_names, row->words);
    const bool is_usable = action == ACTION_NONE || prospects_allow(view->sight.prospects, action);
    if (!has_a_use(view, row->label))
        return;
    /* Hint and draw share a place. Abort comes last, so it needs none kept for it. A watcher has no
     * use for a player's buttons. */
    if (action == (against_computer(view) ? ACTION_DRAW : ACTION_HINT) ||
        (!is_usable && (action == ACTION_ABORT || view->sight.you == MARK_NONE)))
        return;
    const bool is_english = row->label == P_MENU_OTHER_LANGUAGE && view->sight.look.lang != LANG_EN;
    struct item *item =
        add(view, menu, row->effect == DO_SWITCH ? POSITION(view, row->which).label : row->label,
            "", is_english ? "en" : row->words);
    item->effect = is_usable ? row->effect : DO_NOTHING;
    item->which = row->which;
}

static void add_level(const struct view *view, struct menu *menu, int strength, int usual,
                      int beaten)
{
    struct buffer label = {0};
    render_strength(&label, view->sight.look.lang, strength);
    if (strength == beaten && beaten != STRENGTH_NONE)
        SAY(&label, view->sight.look.lang, P_BEST_BEATEN);
    if (strength == usual)
        menu->usual = menu->count;
    add_text(menu, label.data, STRENGTH_NAME(LANG_EN, strength))->effect = DO_START;
    buffer_free(&label);
}

/* Tic-tac-toe has the four classic levels. Other boards have all ten, each under its own number. */
static void add_levels(const struct view *view, struct menu *menu)
{
    const struct settings *last = &view->client->last_game;
    const struct rules rules = saved_terms_in(view->size).rules;
    const bool is_classic = rules.rows == SIDE_MIN;
    const int usual = rules_are_same(&rules, &last->rules)
                          ? last->strength
                          : first_strength((int)number_max(rules.rows, rules.cols));
    const int beaten = saved_best_beaten(view->client, &rules, STRENGTH_NONE);
    for (int step = 0; step <= STRENGTH_MAX; step++) {
        const int strength = is_classic ? step : (step + 1) % (STRENGTH_MAX + 1);
        if (!is_classic || strength == level_strength(strength_level(strength)))
            add_level(view, menu, strength, usual, beaten);
    }
}

static void select_last_board(const struct view *view, struct menu *menu)
{
    const struct rules *last = &view->client->last_game.rules;
    for (int i = 0; i < menu->count; i++) {
        const struct rules rules = saved_terms_in(menu->items[i].words).rules;
        if (menu->items[i].effect == DO_BOARD
                ? rules_are_same(&rules, last)
                : menu->items[i].effect == DO_OPEN && last->rule != RULE_FREESTYLE)
            menu->usual = i;
    }
}

static void add_choices(const struct view *view, struct menu *menu)
{
    const struct client *client = view->client;
    menu->title = phrase_text(view->sight.look.lang, client->choice_title);
    for (int i = 0; i < client->choice_count; i++)
        add_text(menu, client->choices[i].label, NUM(i + 1));
    if (client->choice_title == P_WHICH_GAME)
        add(view, menu, P_ITEM_QUICK, "", "join");
}

static void add_sides(const struct view *view, struct menu *menu)
{
    add(view, menu, P_BUTTON_TAKE, view->sight.look.marks[MARK_X], "swap");
    add(view, menu, P_BUTTON_TAKE, view->sight.look.marks[MARK_O], "stay");
    if (view->client->game.swap2.may_add)
        add(view, menu, P_BUTTON_MORE, "", "more");
}

static void add_suggestion(const struct view *view, struct menu *menu)
{
    const struct prospects prospects = view->sight.prospects;
    char line[WORDS_SIZE];
    (void)snprintf(line, sizeof line, "play again level %d", prospects.strength);
    if (prospects.suggestion == SUGGEST_STRONGER)
        add(view, menu, P_BUTTON_STRONGER, NUM(prospects.strength), line);
    if (prospects.suggestion == SUGGEST_RETRY)
        add(view, menu, against_computer(view) ? P_BUTTON_RETRY : P_BUTTON_RETRY_ALONE, "",
            "retry");
    /* A tournament has no rematch, so the next game takes its place as the first button. */
    if (prospects.suggestion == SUGGEST_JOIN) {
        add(view, menu, P_BUTTON_NEXT_GAME, "", "join");
        menu->items[0] = menu->items[--menu->count];
    }
    if (prospects.suggestion != SUGGEST_REPEAT)
        return;
    /* The word `rematch`, which is the first button, then means the same position. */
    (void)snprintf(menu->items[0].label, LABEL_SIZE, "%s",
                   phrase_text(view->sight.look.lang, P_BUTTON_RETRY));
    add(view, menu, P_BUTTON_NEW_GAME, "", "play again");
}

static void add_study_buttons(const struct view *view, struct menu *menu)
{
    const struct study *study = view->sight.replay;
    const int move = study_move_to_retry(study);
    char line[WORDS_SIZE];
    (void)snprintf(line, sizeof line, "%s %s %s", view_is_moment(view) ? "replay" : "review",
                   study->record.game.code, view_is_moment(view) ? NUM(study->ply) : "");
    add(view, menu, view_is_moment(view) ? P_BUTTON_REPLAY : P_BUTTON_REVIEW, "", line);
    (void)snprintf(line, sizeof line, "retry %s", move > 0 ? NUM(move) : "");
    add(view, menu, P_BUTTON_RETRY, "", line);
    add(view, menu, P_BUTTON_SAVE, "", "save");
}

static struct menu make_menu(const struct view *view, enum menu_name name)
{
    /* These add what depends on the game, after the fixed items. */
    static void (*const add_more[MENU_COUNT])(const struct view *, struct menu *) = {
        [MENU_SIZE] = select_last_board, [MENU_LEVEL] = add_levels,
        [MENU_CHOICES] = add_choices,    [MENU_SWAP2] = add_sides,
        [MENU_AFTER] = add_suggestion,   [MENU_REPLAY] = add_study_buttons};
    struct menu menu = {.name = name};
    menu.title = titles[name] != 0 ? phrase_text(view->sight.look.lang, titles[name]) : NULL;
    if (name == MENU_QUIT && client_holds_up_tournament(view->client))
        menu.title = phrase_text(view->sight.look.lang, P_TITLE_STOP);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].menu == name)
            add_row(view, &menu, &rows[i]);
    if (add_more[name] != NULL)
        add_more[name](view, &menu);
    if (name > MENU_MAIN && name <= MENU_CHOICES)
        add(view, &menu,
            name == MENU_CHOICES && view->client->choice_title == P_YOUR_GAMES ? P_ITEM_NOT_NOW
                                                                               : P_ITEM_BACK,
            "", "")
            ->effect = DO_BACK;
    /* The way out is always number 0, as in the classic game. */
    if (name <= MENU_CHOICES)
        menu.items[menu.count - 1].number = 0;
    return menu;
}

struct menu menus_current(const struct view *view)
{
    return make_menu(view, current_name(view));
}

static void send_line(struct view *view, const char *line)
{
    view->submenu = MENU_NONE;
    view->awaits_answer = true;
    client_type(view->client, line, strlen(line));
    view->sight = client_sight(view->client);
}

void menus_back(struct view *view)
{
    const enum menu_name name = current_name(view);
    if (name == MENU_QUIT || name == MENU_REPLACE || name == MENU_TAKE_OVER)
        send_line(view, "no");
    else if (name == MENU_CHOICES)
        send_line(view, "0");
    else if (name == MENU_REPLAY)
        send_line(view, "menu");
    view->submenu = name == MENU_LEVEL || name == MENU_CLUB ? MENU_SIZE : MENU_NONE;
}

static void start_game(struct view *view, const char *level)
{
    char line[4 * WORDS_SIZE];
    (void)snprintf(line, sizeof line, "%s %s %s %s %s", view->verb, view->size, level,
                   POSITION(view, SWITCH_CLOCK).words, POSITION(view, SWITCH_SEAT).words);
    send_line(view, line);
}

/* Against a friend the game opens at once. Against the computer, its level is asked next. */
static void choose_board(struct view *view, const char *size)
{
    const bool is_club = view->submenu == MENU_CLUB;
    (void)snprintf(view->size, WORDS_SIZE, "%.9s %s %s", size,
                   is_club ? POSITION(view, SWITCH_RULE).words : "",
                   is_club ? POSITION(view, SWITCH_SWAP2).words : "");
    view->submenu = MENU_LEVEL;
    if (strcmp(view->verb, "play") != 0)
        start_game(view, "");
}

void menus_choose(struct view *view, const struct item *item)
{
    if (item->effect == DO_TYPE)
        send_line(view, item->words);
    if (item->effect == DO_OPEN && item->which == MENU_SIZE)
        memcpy(view->verb, item->words, WORDS_SIZE);
    if (item->effect == DO_OPEN)
        view->submenu = (enum menu_name)item->which;
    if (item->effect == DO_BOARD)
        choose_board(view, item->words);
    if (item->effect == DO_START)
        start_game(view, item->words);
    if (item->effect == DO_SWITCH &&
        positions[item->which][++view->switches[item->which]].words == NULL)
        view->switches[item->which] = 0;
    if (item->effect == DO_BACK)
        menus_back(view);
}

static bool asks_for_menu(const char *line)
{
    struct command command;
    return options_parse_words("", line, &command, &(struct problem){0}) &&
           command.kind == COMMAND_MENU;
}

void menus_type(struct view *view, const char *line)
{
    const bool in_game = view->sight.is_in_game;
    const enum menu_name name = current_name(view);
    /* After a game the main menu's numbers work, as they do in `nc`. */
    const struct menu menu = make_menu(view, name >= MENU_BUTTONS && !in_game ? MENU_MAIN : name);
    int64_t number = 0;
    if (name == MENU_RESIGN && words_answer(line) != ANSWER_NONE) {
        menus_choose(view, &menu.items[words_answer(line) == ANSWER_YES ? 0 : 1]);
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
            menus_back(view);
        if (index < menu.count)
            menus_choose(view, &menu.items[index]);
        else
            TALK_SAY(view->client, P_BAD_CHOICE, NUM(number));
    }
}
