#include "common/text/dialog_lists.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/base/rate.h"

/* Among friends every game is told of, and on a busy server one each half minute. */
static const struct rate news_rate = {.burst = 4, .interval_ms = 30000};

static void offer_next_page(const struct dialog *dialog, int64_t total, enum phrase how,
                            struct buffer *out)
{
    if ((dialog->asked_page + INT64_C(1)) * PAGE_GAMES < total)
        SAY_LINE(out, dialog->look.lang, how, NUM(total), NUM(dialog->asked_page + 2));
}

/* The menu's "join a game" takes the only waiting game at once, and otherwise asks for a code. */
static void offer_games(struct dialog *dialog, const struct page *page, struct buffer *out)
{
    int waiting = 0;
    while (waiting < page->count && page->games[waiting].status == STATUS_WAITING)
        waiting++;
    dialog->joining = waiting == 1 ? JOINING_THE_ONLY_ONE : JOINING_ASKS;
    if (waiting == 1) {
        memcpy(dialog->code_to_join, page->games[0].code, CODE_SIZE);
        return;
    }
    if (page->count > 0)
        render_games(out, dialog->look.lang, page);
    if (page->count > waiting)
        SAY_LINE(out, dialog->look.lang, P_TO_WATCH, page->games[waiting].code);
}

void dialog_show_games(struct dialog *dialog, const struct page *page, struct buffer *out)
{
    const enum lang lang = dialog->look.lang;
    const bool history = dialog->asked == REQUEST_HISTORY;
    if (dialog->joining == JOINING_LISTS) {
        offer_games(dialog, page, out);
    } else if (page->count == 0) {
        SAY_LINE(out, lang, history ? P_NO_HISTORY : P_NO_GAMES);
    } else {
        render_games(out, lang, page);
        offer_next_page(dialog, page->total, history ? P_MORE_HISTORY : P_MORE_GAMES, out);
        SAY_LINE(out, lang, history ? P_AFTER_HISTORY : P_AFTER_LIST);
    }
}

void dialog_show_people(const struct dialog *dialog, const struct people *people,
                        struct buffer *out)
{
    render_people(out, dialog->look.lang, people);
    offer_next_page(dialog, people->total, P_MORE_PEOPLE, out);
}

void dialog_tell_of_new_game(struct dialog *dialog, const struct page *page, struct buffer *out)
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
    dialog_interrupt(dialog, out);
    SAY_LINE(out, dialog->look.lang, P_GAME_OPENED, host->name, board.data, game->code);
    buffer_free(&board);
}
