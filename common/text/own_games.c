#include "common/text/own_games.h"

#include <stdio.h>

#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/text/lists.h"
#include "common/text/render.h"

static enum phrase how_it_stands(const struct own_game *own)
{
    const struct summary *game = &own->game;
    if (game->status == STATUS_WAITING)
        return P_OWN_WAITING;
    if (game->status != STATUS_OVER)
        return own_game_awaits_move(own) ? P_OWN_YOUR_MOVE : P_OWN_THEIR_MOVE;
    if (game->winner != MARK_NONE)
        return game->winner == own->you ? P_OWN_WON : P_OWN_LOST;
    return game->reason == REASON_ABANDONED ? P_STATUS_ABANDONED : P_STATUS_DRAWN;
}

static void describe_game(const struct own_game *own, enum lang lang, struct own_row *row,
                          struct buffer *label)
{
    const struct summary *game = &own->game;
    *row = (struct own_row){.is_waiting = game->status == STATUS_WAITING,
                            .is_over = game->status == STATUS_OVER,
                            .is_in_use = game->players[own->you].connected,
                            .is_news = true};
    (void)snprintf(row->words, WORDS_SIZE, "resume %s %s", game->code, mark_names[own->you]);
    buffer_add_text(label, game->code);
    buffer_add_text(label, "  ");
    render_player(label, lang, &game->players[mark_other(own->you)]);
    if (game->players[mark_other(own->you)].name[0] != '\0')
        buffer_add_text(label, "  ");
    render_settings(label, lang, &game->settings);
    buffer_add_text(label, "  ");
    SAY(label, lang, how_it_stands(own));
    if (game->is_adjourned)
        SAY(label, lang, P_OWN_ADJOURNED);
    else if (game->status == STATUS_PLAYING && game->settings.initial_ms > 0 &&
             game->turn != MARK_NONE)
        SAY(label, lang, P_OWN_TIME_LEFT, CLOCK_TEXT(lang, own->clock_ms[game->turn]));
    if (row->is_over || row->is_in_use)
        SAY(label, lang, row->is_over ? P_OWN_MISSED : P_OWN_IN_USE);
}

static void describe_tournament(const struct mine *mine, int index, enum lang lang,
                                struct own_row *row, struct buffer *label)
{
    const struct own_tournament *own = &mine->tournaments[index];
    const bool is_over = own->stage == STAGE_OVER, organises = own->name[0] == '\0';
    const char *code = own->listed.code;
    *row = (struct own_row){.is_over = is_over, .is_news = !is_over};
    /* `resume` would lead an organiser who also plays to their entry, and not to the table. */
    int places = 0;
    for (int i = 0; i < mine->tournament_count; i++)
        places += strcmp(mine->tournaments[i].listed.code, code) == 0;
    (void)snprintf(row->words, WORDS_SIZE, "%s %s%s%s",
                   organises && places > 1 ? "watch" : "resume", code, organises ? "" : " as ",
                   own->name);
    render_tournament(label, lang, code, &own->listed.terms);
    buffer_set_size(label, label->size - strlen("\n"));
    SAY(label, lang, organises ? P_OWN_ORGANISER : P_OWN_ENTRY, own->name);
    if (is_over)
        SAY(label, lang, P_OWN_OVER);
}

bool own_games_next(const struct mine *mine, int *index, enum lang lang, struct own_row *row)
{
    struct buffer label = {0};
    while (*index < mine->game_count && mine->games[*index].game.status == STATUS_OVER &&
           !mine->games[*index].missed)
        ++*index;
    if (*index >= mine->game_count + mine->tournament_count)
        return false;
    if (*index < mine->game_count)
        describe_game(&mine->games[*index], lang, row, &label);
    else
        describe_tournament(mine, *index - mine->game_count, lang, row, &label);
    ++*index;
    utf8_clean(row->label, sizeof row->label, label.data);
    buffer_free(&label);
    return true;
}
