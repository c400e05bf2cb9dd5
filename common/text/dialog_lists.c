/* How a dialog shows lists, news of games, and a tournament's table. */
#include "common/text/dialog.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/base/rate.h"
#include "common/protocol/host_port.h"
#include "common/protocol/version.h"
#include "common/text/narrate.h"

/* Among friends every game is told of, and on a busy server one each half minute. */
static const struct rate news_rate = {.burst = 4, .interval_ms = 30000};

static void offer_next_page(const struct dialog *dialog, const struct request *asked, int64_t total,
                            enum phrase how)
{
    if (asked != NULL && asked->offset + PAGE_GAMES < total)
        DIALOG_SAY(dialog, how, NUM(total), NUM(asked->offset / PAGE_GAMES + 2));
}

/* The menu's "join a game" takes the only waiting game at once, and otherwise asks for a code. */
static void offer_games(struct dialog *dialog, const struct page *page)
{
    int waiting = 0;
    while (waiting < page->count && page->games[waiting].status == STATUS_WAITING)
        waiting++;
    const bool is_plain = waiting == 1 && page->tournament_count <= 0;
    dialog->pending.kind = is_plain ? PENDING_JOIN : PENDING_CODE;
    if (is_plain) {
        memcpy(dialog->pending.code, page->games[0].code, CODE_SIZE);
        return;
    }
    if (page->count > 0)
        render_games(dialog->output->said, dialog->look.lang, page);
    if (page->count > waiting)
        DIALOG_SAY(dialog, P_TO_WATCH, page->games[waiting].code);
}

/* It says nothing unless a game has opened that the reader could join. */
static void tell_of_new_game(struct dialog *dialog, const struct page *page)
{
    if (page->opened[0] == '\0' || dialog_is_in_game(dialog) ||
        !rate_allows(news_rate, dialog->news_allowance, clock_ms()))
        return;
    const struct summary *game = page->games, *end = page->games + page->count;
    while (game < end && strcmp(game->code, page->opened) != 0)
        game++;
    if (game == end)
        return;
    const struct occupant *host =
        &game->players[game->players[MARK_X].name[0] != '\0' ? MARK_X : MARK_O];
    struct buffer board = {0};
    render_settings(&board, dialog->look.lang, &game->settings);
    rate_spend(news_rate, &dialog->news_allowance, clock_ms());
    dialog_interrupt(dialog);
    DIALOG_SAY(dialog, P_GAME_OPENED, host->name, board.data, game->code);
    buffer_free(&board);
}

void dialog_show_games(struct dialog *dialog, const struct message *message)
{
    const struct page *page = message->page;
    const bool history = message->asked != NULL && message->asked->type == REQUEST_HISTORY;
    if (message->id == NULL) {
        tell_of_new_game(dialog, page);
        return;
    }
    for (int i = 0; i < page->tournament_count; i++) {
        render_tournament(dialog->output->said, dialog->look.lang, page->tournaments[i].code,
                          &page->tournaments[i].terms);
        DIALOG_SAY(dialog, P_TO_ENTER, page->tournaments[i].code);
    }
    if (dialog->pending.kind == PENDING_GAMES) {
        offer_games(dialog, page);
    } else if (page->count == 0) {
        DIALOG_SAY(dialog, history ? P_NO_HISTORY : P_NO_GAMES);
    } else {
        render_games(dialog->output->said, dialog->look.lang, page);
        offer_next_page(dialog, message->asked, page->total,
                        history ? P_MORE_HISTORY : P_MORE_GAMES);
        DIALOG_SAY(dialog, history ? P_AFTER_HISTORY : P_AFTER_LIST);
    }
}

void dialog_show_people(const struct dialog *dialog, const struct message *message)
{
    render_people(dialog->output->said, dialog->look.lang, message->people);
    offer_next_page(dialog, message->asked, message->people->total, P_MORE_PEOPLE);
}

/* It is never 0, and changes with the table's stage, its entrants, its results and its notes. */
static uint32_t fingerprint(const struct standings *standings, const struct own_standing *own)
{
    const bool shows_awaited = own->is_organiser && standings->stage == STAGE_OPEN;
    uint32_t sum = standings->stage;
    for (const struct standing *row = standings->rows; row < standings->rows + standings->count;
         row++)
        sum = 31 * sum + 4 * (uint32_t)(row->won + row->drawn + row->lost + 1) +
              (row->cause.kind != CAUSE_NONE ? 2U : 0U) +
              (shows_awaited && row->is_awaited ? 1U : 0U);
    return 2 * sum + 1;
}

static void invite_entrants(const struct dialog *dialog, const struct message *message,
                            const struct directions *directions)
{
    const char *code = message->standings->code;
    if (message->token != NULL)
        DIALOG_DRAW(dialog, P_ORGANISER_TOKEN, message->token);
    DIALOG_SAY(dialog, P_ORGANISER_WORDS);
    DIALOG_SAY(dialog, P_TOURNAMENT_INVITE, code);
    narrate_directions(dialog->output->said, dialog->look.lang, code, directions);
    struct host_port server;
    if (directions != NULL && host_port_parse(directions->address, DEFAULT_PORT, &server))
        DIALOG_SAY(dialog, P_INVITE_BOT, server.host, server.port != DEFAULT_PORT ? " --port " : "",
                   server.port != DEFAULT_PORT ? NUM(server.port) : "", code);
}

/* False unless the request was about one entrant. */
static bool say_what_organiser_did(const struct dialog *dialog, const struct request *asked)
{
    const enum request_type type = asked->type;
    if (type != REQUEST_REMOVE && type != REQUEST_RESET && type != REQUEST_RELEASE)
        return false;
    DIALOG_SAY(dialog,
               type == REQUEST_REMOVE  ? P_YOU_REMOVED
               : type == REQUEST_RESET ? P_YOU_RESET
                                       : P_YOU_RELEASED,
               asked->name);
    return true;
}

static void say_own_standing(const struct dialog *dialog, const struct message *message)
{
    const struct standings *standings = message->standings;
    const struct own_standing *own = message->own;
    narrate_own_standing(dialog->output->said, dialog->look.lang, standings, own,
                         dialog->status == STATUS_WAITING);
    if (own->may_join && !dialog_is_in_game(dialog))
        DIALOG_SAY(dialog, own->row >= 0 ? P_TO_NEXT_GAME : P_TO_ENTER, standings->code);
    if (own->is_organiser && standings->stage == STAGE_OVER && standings->games_played > 0)
        DIALOG_SAY(dialog, dialog->output->has_lan ? P_TO_SAVE_MARKS : P_MARKS_NEED_CLIENT,
                   standings->code);
}

/* Keeps track of the tournament that the reader plays in. Returns whether they have just been
 * removed from it. */
static bool note_entry(struct dialog *dialog, const struct message *message, bool is_followed)
{
    const struct standings *standings = message->standings;
    const bool had_row = strcmp(dialog->entered, standings->code) == 0;
    const bool has_row = message->own->row >= 0;
    if (is_followed && has_row)
        memcpy(dialog->entered, standings->code, CODE_SIZE);
    if ((had_row || is_followed) && (!has_row || standings->stage == STAGE_OVER))
        dialog->entered[0] = '\0';
    return had_row && message->own->is_removed;
}

void dialog_show_standings(struct dialog *dialog, const struct message *message,
                           const struct directions *directions)
{
    enum { ROWS_UNASKED = 10, TEXT_COLS = 80 };
    const struct standings *standings = message->standings;
    const bool is_typed = message->asked != NULL && !message->asked->follow;
    const bool is_followed = strcmp(standings->code, dialog->tournament) == 0;
    const bool was_removed = note_entry(dialog, message, is_followed);
    /* An entrant between games is told once, and not again at each result of the others. */
    const bool is_resting = message->own->row >= 0 && dialog->status == STATUS_OVER &&
                            dialog->table_shown != 0 && standings->stage != STAGE_OVER;
    if (!is_typed && (!is_followed || dialog->status == STATUS_PLAYING || dialog->is_studying ||
                      is_resting || dialog->table_shown == fingerprint(standings, message->own))) {
        if (was_removed) {
            dialog_interrupt(dialog);
            DIALOG_SAY(dialog, P_REMOVED);
        }
        return;
    }
    if (is_followed)
        dialog->table_shown = fingerprint(standings, message->own);
    dialog_interrupt(dialog);
    const bool wants_all = is_typed && message->asked->type == REQUEST_STANDINGS;
    if (wants_all || dialog_draws(dialog))
        render_standings(dialog->output->said, dialog->look.lang, standings, message->own,
                         wants_all ? STANDINGS_MAX : ROWS_UNASKED, TEXT_COLS);
    if (dialog_gives_place(message) && message->own->is_organiser && standings->stage == STAGE_OPEN)
        invite_entrants(dialog, message, directions);
    const bool is_told = is_typed && say_what_organiser_did(dialog, message->asked);
    if ((is_typed && !is_told) || was_removed || message->own->row >= 0 ||
        standings->stage == STAGE_OVER)
        say_own_standing(dialog, message);
}
