/* Messages become text. */
#include "common/text/dialog.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/help.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"

/* Someone who has waited this long for a move may well be looking at another window. */
enum { LONG_WAIT_MS = 10000 };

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
    const bool arrives = strcmp(before->code, game->code) != 0 || dialog_gives_place(message);
    const bool before_choice = swap2_has_task(message->state->swap2) ||
                               (game->settings.swap2 && game->status == STATUS_WAITING);
    if (arrives && look->you == MARK_NONE)
        SAY_LINE(out, look->lang, P_WATCHING, game->code);
    if (!arrives && before->status == STATUS_WAITING && game->status == STATUS_PLAYING)
        SAY_LINE(out, look->lang, P_BEGINS);
    if (arrives || !show_progress(before, look, message->state, out))
        narrate_setting(out, look, game, !before_choice);
    if (message->token != NULL && game->status != STATUS_OVER)
        DIALOG_DRAW(before, P_TOKEN, message->token);
}

/* A state may bring the new count before the event does, and a player is told only once. */
static void show_watchers(const struct dialog *before, struct dialog *now)
{
    const bool sits_down = strcmp(before->code, now->code) != 0;
    if (now->look.you == MARK_NONE || now->watchers == (sits_down ? 0 : before->watchers))
        return;
    dialog_interrupt(now);
    DIALOG_SAY(now, now->watchers > 0 ? P_WATCHERS : P_NO_WATCHERS, NUM(now->watchers));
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

/* The lines above the prompt. */
static void show_what_next(const struct dialog *dialog, const struct message *message)
{
    struct buffer *out = dialog->output->drawn;
    const struct look *look = &dialog->look;
    const struct state *state = message->state;
    const struct summary *game = &state->game;
    narrate_forbidden(out, look, state);
    if (game->status != STATUS_OVER && dialog_gives_place(message))
        narrate_random_is_no_game(out, look->lang, &game->settings);
    narrate_suggestion(out, look->lang, message->prospects);
    if (game->status == STATUS_PLAYING && game->settings.initial_ms > 0)
        narrate_clocks(out, look, state);
    narrate_swap2_task(out, look, state);
    if (dialog_must_choose(dialog)) {
        SAY_LINE(out, look->lang, P_SWAP2_WORDS, look->marks[MARK_X], look->marks[MARK_O]);
        if (state->swap2.may_add)
            SAY_LINE(out, look->lang, P_SWAP2_WORDS_MORE);
    }
    if (state->offer != OFFER_NONE)
        narrate_offer(out, look, state->offer, state->offer_from);
    if (game->status == STATUS_OVER && dialog->tournament[0] == '\0')
        dialog_show_menu(dialog);
}

static void show_state(const struct dialog *before, const struct dialog *now,
                       const struct message *message, const struct directions *directions,
                       struct buffer *out)
{
    const struct look *look = &now->look;
    const struct state *state = message->state;
    const struct summary *game = &state->game;
    if (now->status == STATUS_NONE) {
        SAY_LINE(out, look->lang, P_WAIT_ENDED);
        return;
    }
    const bool is_in_tournament = look->you != MARK_NONE && game->tournament[0] != '\0';
    if (is_in_tournament && strcmp(before->tournament, game->tournament) != 0)
        SAY_LINE(out, look->lang, P_ENTERED, game->tournament);
    show_change(before, look, message, out);
    if (dialog_gives_place(message) && look->you != MARK_NONE &&
        (!now->against_computer || is_in_tournament) && name_is_a_guests(look->names[look->you]))
        SAY_LINE(out, look->lang, P_GUEST_NAME, look->names[look->you]);
    if (game->status == STATUS_WAITING) {
        /* In a tournament the table follows, and says whom the reader is waiting for. */
        if (game->tournament[0] != '\0')
            return;
        if (look->you != MARK_NONE) {
            SAY_LINE(out, look->lang, P_INVITE, game->code);
            narrate_directions(out, look->lang, game->code, directions);
            if (message->prospects.if_away.leave_keeps_seat && !now->output->holds_server)
                SAY_LINE(out, look->lang, P_NEED_NOT_WAIT);
        }
        if (before->status != STATUS_WAITING)
            return;
    }
    if (dialog_draws(now))
        render_shared_board(now->output->drawn, look, state, message->serial,
                            &now->output->drawing);
    if (message->task != NULL) {
        buffer_add_text(out, message->task);
        buffer_add_text(out, "\n");
    }
    if (game->status == STATUS_OVER) {
        narrate_result(out, look, game);
        if (look->you != MARK_NONE && dialog_can(now, ACTION_REMATCH) &&
            message->prospects.suggestion != SUGGEST_REPEAT)
            SAY(out, look->lang, P_AFTER_GAME);
        buffer_add_text(out, "\n");
    }
    if (game->latest[0] != '\0')
        SAY_LINE(out, look->lang, P_LATEST, game->latest);
    if (is_time_for_score(before, state))
        narrate_score(out, look, &state->score);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->players[seat].grace_ms > 0)
            dialog_show_absence(now, seat, &game->players[seat]);
    if (game->is_adjourned)
        SAY_LINE(out, look->lang, look->you != MARK_NONE ? P_ADJOURNED_FOR_YOU : P_ADJOURNED);
    else if (dialog_may_adjourn(now))
        SAY_LINE(out, look->lang, P_TO_ADJOURN);
    else if (state->paused)
        SAY_LINE(out, look->lang, P_CLOCKS_STAND);
    if (dialog_draws(now))
        show_what_next(now, message);
}

/* The server keeps no token's text, so the one that `later` prints must be kept here. */
static void keep_token(const struct dialog *before, struct dialog *dialog,
                       const struct message *message)
{
    /* A return to the same game by key brings no token, and the old one is still good. */
    if (!dialog_gives_place(message) ||
        (message->token == NULL && strcmp(before->code, dialog->code) == 0))
        return;
    free(dialog->token);
    dialog->token = message->token != NULL ? memory_string(message->token) : NULL;
}

static void show_kept_seat(const struct dialog *before, const struct dialog *now,
                           bool stays_connected)
{
    dialog_say_if_away(before, stays_connected);
    if (now->has_key)
        DIALOG_SAY(now, stays_connected ? P_BACK_BY_GAMES : P_BACK_BY_KEY);
    else if (now->token != NULL)
        DIALOG_SAY(now, P_BACK_BY_TOKEN, now->token);
}

static void show_away(const struct dialog *before, const struct dialog *now)
{
    if (before->status == STATUS_WAITING && now->tournament[0] != '\0')
        DIALOG_SAY(now, P_TO_NEXT_GAME);
    else if (dialog_is_in_game(before) && before->look.you != MARK_NONE)
        show_kept_seat(before, now, true);
    if (now->pending.kind != PENDING_RESUME)
        dialog_show_menu(now);
}

static void show_ok(const struct dialog *before, const struct dialog *now,
                    const struct request *request)
{
    const enum request_type asked = request->type;
    const enum offer offer = names_find(offer_names, request_forms[asked].name);
    const bool leaves = asked == REQUEST_LEAVE || asked == REQUEST_QUIT;
    if (leaves && request->keep && dialog_keeps_seat(before, asked))
        show_kept_seat(before, now, asked == REQUEST_LEAVE);
    else if (leaves && dialog_is_playing(before))
        DIALOG_SAY(now, request->abort && dialog_can(before, ACTION_ABORT) ? P_LEFT_ABORTED
                                                                           : P_LEFT_RESIGNED);
    else if (asked == REQUEST_LEAVE && before->status == STATUS_NONE &&
             before->tournament[0] != '\0')
        DIALOG_SAY(now, P_LEFT_TABLE, before->tournament);
    else if (asked == REQUEST_LEAVE)
        DIALOG_SAY(now, P_LEFT);
    if (offer != OFFER_NONE)
        DIALOG_SAY(now, P_OFFER_SENT, offer_name(now->look.lang, offer));
    static const struct {
        enum request_type asked;
        enum phrase done;
    } sentences[] = {{REQUEST_NAME, P_NAME_SET},
                     {REQUEST_CHAT, P_SENT},
                     {REQUEST_DECLINE, P_YOU_DECLINE},
                     {REQUEST_LANG, P_LANG_SET},
                     {REQUEST_QUIT, P_BYE}};
    for (size_t i = 0; i < COUNT_OF(sentences); i++)
        if (sentences[i].asked == asked)
            DIALOG_SAY(now, sentences[i].done);
    if ((asked == REQUEST_LEAVE || asked == REQUEST_LANG) && !dialog_is_in_game(now))
        dialog_show_menu(now);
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
        dialog_show_absence(now, seat, message->presence.who);
    if (now->status == STATUS_PLAYING && before->is_adjourned != now->is_adjourned)
        SAY_LINE(out, now->look.lang, now->is_adjourned ? P_ADJOURNED : P_GOES_ON);
}

static void show_refusal_or_notice(const struct dialog *before, struct dialog *now,
                                   const struct message *message, struct buffer *out)
{
    const bool refused = message->type == MESSAGE_ERROR;
    buffer_add_text(out, refused ? message->error.text : message->notice.text);
    buffer_add_text(out, "\n");
    if (before->status != STATUS_NONE && now->status == STATUS_NONE)
        dialog_show_menu(now);
    /* A word such as "thanks" has the form of a code. */
    if (refused && now->pending.kind == PENDING_BARE_CODE && dialog_has_company(now))
        SAY_LINE(out, now->look.lang, P_TRY_SAY);
    if (refused && message->error.code == ERROR_GAME_OVER && message->asked != NULL &&
        message->asked->type == REQUEST_UNDO)
        DIALOG_SAY(now, P_UNDO_TOO_LATE);
    if (refused && message->asked != NULL)
        dialog_offer_to_take_over(now, message);
    if (!refused && message->notice.code == NOTICE_UNPLAYED && now->tournament[0] != '\0') {
        now->pending.kind = PENDING_JOIN;
        memcpy(now->pending.code, now->tournament, CODE_SIZE);
    }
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
    if (message->type == MESSAGE_PRESENCE)
        return dialog->is_adjourned && message->presence.who->connected;
    return message->type == MESSAGE_CHAT && message->chat.seat != MARK_NONE;
}

void dialog_show(struct dialog *dialog, const struct message *message,
                 const struct directions *directions)
{
    struct buffer *out = dialog->output->said;
    const enum message_type type = message->type;
    const bool is_silent = type == MESSAGE_HELLO || type == MESSAGE_STANDINGS ||
                           type == MESSAGE_CAN || type == MESSAGE_WATCHERS ||
                           type == MESSAGE_PROBE || type == MESSAGE_UNKNOWN;
    if (type == MESSAGE_CHAT && dialog->chat_off)
        return;
    if (rings(dialog, message))
        buffer_add_text(out, "\a");
    /* The silent ones, and events about a list of games, interrupt the prompt only with news. */
    if (!is_silent && ((type != MESSAGE_GAMES && type != MESSAGE_MINE) || message->id != NULL))
        dialog_interrupt(dialog);
    const struct dialog before = *dialog;
    dialog_follow(dialog, message);
    const struct look *look = &dialog->look;
    switch (type) {
    case MESSAGE_STATE:
        show_state(&before, dialog, message, directions, out);
        show_watchers(&before, dialog);
        keep_token(&before, dialog, message);
        dialog->active_at = clock_ms();
        break;
    case MESSAGE_OK:
    case MESSAGE_BYE:
        if (message->asked != NULL && request_has(message->asked, FIELD_KEY))
            dialog_show_key_taken(&before, dialog, message->asked->key);
        else if (message->asked != NULL && message->asked->type == REQUEST_AWAY)
            show_away(&before, dialog);
        else if (message->asked != NULL)
            show_ok(&before, dialog, message->asked);
        break;
    case MESSAGE_ERROR:
    case MESSAGE_NOTICE:
        show_refusal_or_notice(&before, dialog, message, out);
        break;
    case MESSAGE_GAMES:
        dialog_show_games(dialog, message);
        break;
    case MESSAGE_STANDINGS:
        dialog_show_standings(dialog, message, directions);
        break;
    case MESSAGE_PEOPLE:
        dialog_show_people(dialog, message);
        break;
    case MESSAGE_RECORD:
    case MESSAGE_REVIEW:
        dialog_study_take(dialog, message);
        break;
    case MESSAGE_HINT:
        narrate_hint(out, look->lang, PLACE_TEXT(&dialog->rules, message->hint.place),
                     &message->hint);
        buffer_add_text(out, "\n");
        break;
    case MESSAGE_PONG:
        SAY_LINE(out, look->lang, P_PONG);
        break;
    case MESSAGE_HELP:
        render_help(out, look->lang, dialog->output->has_lan);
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
        dialog_show_ways_out(&before, dialog);
        break;
    case MESSAGE_WATCHERS:
        show_watchers(&before, dialog);
        break;
    case MESSAGE_MINE:
        dialog_show_own_games(dialog, message);
        break;
    case MESSAGE_PROBE:
    case MESSAGE_PEEK:
    case MESSAGE_HELLO:
    case MESSAGE_UNKNOWN:
        break;
    }
}
