/* The full screen's loop: follow the client, draw, and obey a key. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/screen/view.h"
#include "common/base/system.h"

/* Last, because it defines many short words as macros. */
#include <term.h>

enum { LOG_BYTES = 32768, CLOCK_TICK_MS = 200 };

bool screen_is_possible(void)
{
    int ignored = 0;
    if (isatty(STDIN_FILENO) == 0 || isatty(STDOUT_FILENO) == 0 ||
        setupterm(NULL, STDOUT_FILENO, &ignored) != OK)
        return false;
    const bool possible = cursor_address != NULL;
    del_curterm(cur_term);
    return possible;
}

/* Moves what the client has said into the log or, if it is a long answer, onto a page. */
static void take_said(struct view *view)
{
    struct client *client = view->client;
    const char *said = buffer_text(&client->said);
    const bool is_long = view->awaits_answer && client->asking == ASKING_NOTHING &&
                         text_draw((struct area){.cols = COLS}, said, 0, A_NORMAL) > view->log_rows;
    if (is_long)
        view->page_top = 0;
    if (strchr(said, '\a') != NULL)
        beep();
    for (; *said != '\0'; said++)
        if (*said != '\a')
            buffer_add_bytes(is_long ? &view->page : &view->log, said, 1);
    buffer_free(&client->said);
    view->awaits_answer = view->awaits_answer && client_awaits_reply(client);
    while (view->log.size > LOG_BYTES)
        buffer_drop_front(&view->log, strcspn(view->log.data, "\n") + 1);
}

/* Decides which position is on the board, and brings the cursor along. */
static void follow_game(struct view *view)
{
    struct client *client = view->client;
    view->sight = client_sight(client);
    view->shown = view_is_replay(view) ? &view->replayed : &client->game;
    const struct state *now = view->shown;
    const struct rules *rules = &now->game.settings.rules;
    /* A new tournament's invitation is long. As a page it would cover the QR code. */
    if (view->sight.is_at_table && !menu_has_cursor(view->menu_drawn))
        view->awaits_answer = false;
    if (view_is_replay(view))
        study_state(view->sight.replay, &view->replayed);
    else if (view->sight.status == STATUS_NONE)
        return;
    const bool is_new = strcmp(view->followed.code, now->game.code) != 0;
    if (is_new)
        view->cursor =
            (struct place){(uint8_t)((rules->rows + 1) / 2), (uint8_t)((rules->cols + 1) / 2)};
    if (rules_cell(rules, client->pointed.row, client->pointed.col) != CELL_NONE)
        view->cursor = client->pointed;
    client->pointed = (struct place){0};
    if (is_new || now->game.ply != view->followed.ply ||
        now->game.status != view->followed.status) {
        /* A move out of sight would be missed, so the cursor goes to it, and the view with it. */
        if (now->last != CELL_NONE && !board_shows(view, rules_place(rules, now->last)))
            view->cursor = rules_place(rules, now->last);
        buffer_free(&view->page);
        view->awaits_answer = false;
        view->submenu = MENU_NONE;
    }

    /* A page must not hide an offer that has just come. */
    if (view->sight.is_asked && !view->was_asked)
        buffer_free(&view->page);
    view->was_asked = view->sight.is_asked;
    view->followed = now->game;
}

static bool terminal_is_gone(void)
{
    struct pollfd input = {STDIN_FILENO, 0, 0};
    return system_poll_input(&input, 1, 0) == 1;
}

void screen_run(struct client *client)
{
    struct view *view = memory_zeroed(sizeof *view);
    view->client = client;
    terminal_open(view);
    for (client_work(client); !client->finished; client_work(client)) {
        terminal_read_keys(view);
        follow_game(view);
        take_said(view);
        title_set(client);
        /* A long paste is not drawn letter by letter. */
        if (view->keys.count == 0 || view->keys.queue[0].character < ' ')
            layout_draw(view);
        const bool pressed = actions_take_key(view);
        const bool ticks =
            client_awaits_reply(client) ||
            (view->sight.status == STATUS_PLAYING && client->game.game.settings.initial_ms > 0);
        const int woken = client_wait(client, STDIN_FILENO,
                                      pressed ? 0
                                      : ticks ? CLOCK_TICK_MS
                                              : -1);
        if ((woken & WAKE_SIGNAL) != 0 || terminal_is_gone())
            break;
    }
    terminal_close();
    draft_clear(&view->draft);
    buffer_free(&view->labels);
    buffer_free(&view->log);
    buffer_free(&view->page);
    free(view);
}
