/* Messages become text. */
#include "common/text/dialog.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/text/dialog_lists.h"
#include "common/text/dialog_study.h"
#include "common/text/help.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"

/* Someone who has waited this long for a move may well be looking at another window. */
enum { LONG_WAIT_MS = 10000 };

static void show_menu(const struct dialog *dialog, struct buffer *out)
{
    if (!dialog->full_screen)
        render_menu(out, dialog->look.lang, dialog->is_client);
}

/* What has changed in a game that the reader was at already. False if nothing has. */
static bool show_progress(const struct dialog *before, const struct look *look,
                          const struct state *state, struct buffer *out)
{
    const struct summary *game = &state->game;
    const bool ends = before->status == STATUS_PLAYING && game->status == STATUS_OVER;
    const bool chose = before->swap2.chooses && !state->swap2.chooses && !ends;
    if (chose && swap2_has_task(state->swap2))
        SAY_LINE(out, look->lang, P_SWAP2_MORE);
    else if (chose)
        narrate_sides_chosen(out, look, game);

    if (game->ply > before->ply && state->last != CELL_NONE)
        narrate_move(out, look, state, before->swap2.stones_left > 0);
    else if (game->ply < before->ply)
        SAY_LINE(out, look->lang, P_TAKEN_BACK);
    else if (ends)
        SAY_LINE(out, look->lang, P_THE_END);
    else
        return chose;
    return true;
}

/* The sentence above the board. */
static void show_change(const struct dialog *before, const struct look *look,
                        const struct message *message, struct buffer *out)
{
    const struct summary *game = &message->state->game;
    const bool arrives = strcmp(before->code, game->code) != 0 || message->token != NULL;
    const bool before_choice = swap2_has_task(message->state->swap2) ||
                               (game->settings.swap2 && game->status == STATUS_WAITING);
    if (arrives && look->you == MARK_NONE)
        SAY_LINE(out, look->lang, P_WATCHING, game->code);
    if (!arrives && before->status == STATUS_WAITING && game->status == STATUS_PLAYING)
        SAY_LINE(out, look->lang, P_BEGINS);
    if (arrives || !show_progress(before, look, message->state, out))
        narrate_setting(out, look, game, !before_choice);
    if (message->token != NULL && game->status != STATUS_OVER && !before->full_screen)
        SAY_LINE(out, look->lang, P_TOKEN, message->token);
}

static bool has_guest_name(const struct look *look)
{
    const char *name = look->names[look->you];
    return strncmp(name, "guest", 5) == 0 && name[5] >= '1' && name[5] <= '9';
}

static void show_absence(const struct dialog *dialog, enum mark seat, const struct occupant *who,
                         struct buffer *out)
{
    const struct look *look = &dialog->look;
    narrate_presence(out, look, seat, who);
    if (who->grace_ms > 0 && dialog->status == STATUS_PLAYING && look->you != MARK_NONE)
        SAY_LINE(out, look->lang, dialog->ply > 0 ? P_WAIT_TO_WIN : P_WAIT_TO_END,
                 LOOK_NAME(look, seat));
}

/* The score is news at the end of any game but the first, and as the next one begins. */
static bool is_time_for_score(const struct dialog *before, const struct state *state)
{
    const int64_t games =
        (int64_t)state->score.wins[MARK_X] + state->score.wins[MARK_O] + state->score.drawn;
    if (state->game.status == STATUS_OVER)
        return games > 1;
    return games > 0 && strcmp(before->code, state->game.code) != 0;
}

/* The lines above the prompt. The full screen has its panel for these. */
static void show_what_next(const struct dialog *dialog, const struct message *message,
                           struct buffer *out)
{
    const struct look *look = &dialog->look;
    const struct state *state = message->state;
    const struct summary *game = &state->game;
    narrate_forbidden(out, look, state);
    if (game->status == STATUS_OVER || message->token != NULL)
        narrate_suggestion(out, look, game);
    if (game->status == STATUS_PLAYING && game->settings.initial_ms > 0)
        narrate_clocks(out, look, state);
    narrate_swap2_task(out, look, state);
    if (state->swap2.chooses && game->turn == look->you) {
        SAY_LINE(out, look->lang, P_SWAP2_WORDS, look->marks[MARK_X], look->marks[MARK_O]);
        if (game->ply == SWAP2_FIRST_STONES)
            SAY_LINE(out, look->lang, P_SWAP2_WORDS_MORE);
    }
    if (state->offer != OFFER_NONE)
        narrate_offer(out, look, state->offer, state->offer_from);
    if (game->status == STATUS_OVER)
        show_menu(dialog, out);
}

static void show_state(const struct dialog *before, const struct dialog *now,
                       const struct message *message, const struct directions *directions,
                       struct buffer *out)
{
    const struct look *look = &now->look;
    const struct state *state = message->state;
    const struct summary *game = &state->game;
    show_change(before, look, message, out);
    if (message->token != NULL && look->you != MARK_NONE && !now->against_computer &&
        has_guest_name(look))
        SAY_LINE(out, look->lang, P_GUEST_NAME, look->names[look->you]);
    if (game->status == STATUS_WAITING) {
        if (look->you != MARK_NONE)
            narrate_invitation(out, look->lang, game->code, directions);
        if (before->status != STATUS_WAITING)
            return;
    }
    if (now->drawing != NULL)
        render_shared_board(out, look, state, message->serial, now->drawing);
    else if (!now->full_screen)
        render_board(out, look, state);
    if (game->status == STATUS_OVER) {
        narrate_result(out, look, game);
        if (look->you != MARK_NONE && game->players[mark_other(look->you)].connected)
            SAY(out, look->lang, P_AFTER_GAME);
        buffer_add_text(out, "\n");
    }
    if (is_time_for_score(before, state))
        narrate_score(out, look, &state->score);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->players[seat].grace_ms > 0)
            show_absence(now, seat, &game->players[seat], out);
    if (!now->full_screen)
        show_what_next(now, message, out);
}

static void show_ok(const struct dialog *before, const struct dialog *now, struct buffer *out)
{
    const bool resigned = before->status == STATUS_PLAYING && before->look.you != MARK_NONE;
    const enum lang lang = now->look.lang;
    switch (now->asked) {
    case REQUEST_NAME:
        SAY_LINE(out, lang, P_NAME_SET);
        break;
    case REQUEST_CHAT:
        SAY_LINE(out, lang, P_SENT);
        break;
    case REQUEST_DECLINE:
        SAY_LINE(out, lang, P_YOU_DECLINE);
        break;
    case REQUEST_LANG:
        SAY_LINE(out, lang, P_LANG_SET);
        if (!dialog_is_in_game(now))
            show_menu(now, out);
        break;
    case REQUEST_LEAVE:
        SAY_LINE(out, lang, resigned ? P_LEFT_RESIGNED : P_LEFT);
        show_menu(now, out);
        break;
    case REQUEST_QUIT:
        if (resigned)
            SAY_LINE(out, lang, P_LEFT_RESIGNED);
        SAY_LINE(out, lang, P_BYE);
        break;
    case REQUEST_DRAW:
    case REQUEST_UNDO:
    case REQUEST_REMATCH:
        SAY_LINE(out, lang, P_OFFER_SENT,
                 offer_name(lang, names_find(offer_names, request_forms[now->asked].name)));
        break;
    /* Typed words never get `ok` for one of these. */
    case REQUEST_CREATE:
    case REQUEST_RETRY:
    case REQUEST_JOIN:
    case REQUEST_MOVE:
    case REQUEST_CHOOSE:
    case REQUEST_HINT:
    case REQUEST_RESIGN:
    case REQUEST_REVIEW:
    case REQUEST_LIST:
    case REQUEST_WHO:
    case REQUEST_WATCH:
    case REQUEST_STATE:
    case REQUEST_HISTORY:
    case REQUEST_RECORD:
    case REQUEST_LOAD:
    case REQUEST_RESUME:
    case REQUEST_STATS:
    case REQUEST_PING:
    case REQUEST_HELP:
    case REQUEST_NONE:
        break;
    }
}

static void show_offer(const struct look *look, const struct message *message, struct buffer *out)
{
    if (message->offer.status == OFFER_OPEN)
        narrate_offer(out, look, message->offer.offer, message->offer.from);
    else
        SAY_LINE(out, look->lang,
                 message->offer.status == OFFER_DECLINED ? P_OFFER_DECLINED : P_OFFER_CANCELLED,
                 offer_name(look->lang, message->offer.offer));
}

static void show_presence(const struct dialog *before, const struct dialog *now,
                          const struct message *message, struct buffer *out)
{
    const enum mark seat = message->presence.seat;
    if (strcmp(before->look.names[seat], now->look.names[seat]) != 0 &&
        message->presence.who->connected)
        SAY_LINE(out, now->look.lang, P_RENAMED, before->look.names[seat], now->look.names[seat]);
    else
        show_absence(now, seat, message->presence.who, out);
}

static void show_refusal_or_notice(const struct dialog *before, const struct dialog *now,
                                   const struct message *message, struct buffer *out)
{
    const bool refused = message->type == MESSAGE_ERROR;
    buffer_add_text(out, refused ? message->error.text : message->notice.text);
    buffer_add_text(out, "\n");
    if (before->status != STATUS_NONE && now->status == STATUS_NONE)
        show_menu(now, out);
    /* A word such as "thanks" has the form of a code. */
    if (refused && now->asked_bare_code && dialog_has_company(now))
        SAY_LINE(out, now->look.lang, P_TRY_SAY);
    /* A typed request has passed the same checks already, so only an older server can fault it. */
    if (refused &&
        (message->error.code == ERROR_BAD_REQUEST || message->error.code == ERROR_UNKNOWN_TYPE))
        SAY_LINE(out, now->look.lang, P_OLDER_SERVER);
    if (refused && now->asked == REQUEST_UNDO && message->error.code == ERROR_GAME_OVER)
        SAY_LINE(out, now->look.lang, P_UNDO_TOO_LATE);
}

/* The bell is for what a player's opponent does, and never for a reply to the player's own line. */
static bool rings(const struct dialog *dialog, const struct message *message)
{
    if (dialog->bell_off || dialog->look.you == MARK_NONE || message->id != NULL)
        return false;
    if (message->type == MESSAGE_STATE)
        return dialog->status == STATUS_WAITING || clock_ms() - dialog->active_at >= LONG_WAIT_MS;
    if (message->type == MESSAGE_OFFER)
        return message->offer.status == OFFER_OPEN;
    return message->type == MESSAGE_CHAT && message->chat.seat != MARK_NONE;
}

void dialog_show(struct dialog *dialog, const struct message *message,
                 const struct directions *directions, struct buffer *out)
{
    if (message->type == MESSAGE_HELLO || message->type == MESSAGE_CAN ||
        message->type == MESSAGE_UNKNOWN)
        return;
    if (message->type == MESSAGE_GAMES && message->id == NULL) {
        dialog_tell_of_new_game(dialog, message->page, out);
        return;
    }
    if (rings(dialog, message))
        buffer_add_text(out, "\a");
    dialog_interrupt(dialog, out);
    const struct dialog before = *dialog;
    dialog_follow(dialog, message);
    const struct look *look = &dialog->look;
    switch (message->type) {
    case MESSAGE_STATE:
        show_state(&before, dialog, message, directions, out);
        dialog->active_at = clock_ms();
        break;
    case MESSAGE_OK:
    case MESSAGE_BYE:
        show_ok(&before, dialog, out);
        break;
    case MESSAGE_ERROR:
    case MESSAGE_NOTICE:
        show_refusal_or_notice(&before, dialog, message, out);
        break;
    case MESSAGE_GAMES:
        dialog_show_games(dialog, message->page, out);
        break;
    case MESSAGE_PEOPLE:
        dialog_show_people(dialog, message->people, out);
        break;
    case MESSAGE_RECORD:
        dialog_study_take_record(dialog, message->record);
        break;
    case MESSAGE_HINT:
        narrate_hint(out, look->lang, PLACE_TEXT(&dialog->rules, message->hint.place),
                     &message->hint);
        buffer_add_text(out, "\n");
        break;
    case MESSAGE_REVIEW:
        dialog_study_show_review(dialog, message->review, out);
        break;
    case MESSAGE_PONG:
        SAY_LINE(out, look->lang, P_PONG);
        break;
    case MESSAGE_HELP:
        render_help(out, look->lang, dialog->is_client);
        break;
    case MESSAGE_STATS:
        SAY_LINE(out, look->lang, P_STATS, NUM(message->stats.connections),
                 NUM(message->stats.games));
        break;
    case MESSAGE_PRESENCE:
        show_presence(&before, dialog, message, out);
        break;
    case MESSAGE_OFFER:
        show_offer(look, message, out);
        break;
    case MESSAGE_CHAT:
        narrate_chat(out, look, message);
        break;
    case MESSAGE_CAN:
    case MESSAGE_HELLO:
    case MESSAGE_UNKNOWN:
        break;
    }
}
