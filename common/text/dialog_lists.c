/* How a dialog shows lists, and news of games. */
#include "common/text/dialog.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/base/rate.h"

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
    dialog->pending.kind = waiting == 1 ? PENDING_JOIN : PENDING_CODE;
    if (waiting == 1) {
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
    } else if (dialog->pending.kind == PENDING_GAMES) {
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
