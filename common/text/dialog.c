/* What a dialog knows, and how messages change that. Its prompts are here too. */
#include "common/text/dialog.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/clock.h"

void dialog_init(struct dialog *dialog, enum lang lang, struct dialog_output *output)
{
    *dialog = (struct dialog){.output = output, .look = {.lang = lang, .marks = {"*", "#"}}};
    dialog_forget_game(dialog);
}

void dialog_free(struct dialog *dialog)
{
    free(dialog->study);
    free(dialog->token);
    if (dialog->keyring != NULL) {
        buffer_free(&dialog->keyring->held);
        buffer_free(&dialog->keyring->numbered);
    }
    free(dialog->keyring);
}

struct sight dialog_sight(const struct dialog *dialog)
{
    const struct study *replay = dialog->is_studying ? dialog->study : NULL;
    const bool hosts = dialog->status == STATUS_WAITING && dialog->look.you != MARK_NONE;
    return (struct sight){
        .look = replay != NULL ? study_look(replay, dialog->look.lang, dialog->chosen_marks)
                               : dialog->look,
        .status = dialog->status,
        .you = dialog->look.you,
        .prospects = dialog->prospects,
        .watchers = dialog->watchers,
        .replay = replay,
        .tournament = dialog->tournament,
        .invitation = hosts && dialog->tournament[0] == '\0' ? dialog->code : dialog->tournament,
        .token = dialog->token,
        .is_finding_game = dialog->pending.kind == PENDING_GAMES,
        .is_in_game = dialog_is_in_game(dialog),
        .is_at_table = dialog_is_at_table(dialog) && replay == NULL,
        .is_asked = dialog_is_asked(dialog),
        .must_choose = dialog_must_choose(dialog),
        .awaits_computer = dialog_awaits_computer(dialog),
        .asks_to_take_over = dialog->pending.kind == PENDING_TAKE_OVER,
        .has_own_marks = dialog->chosen_marks[MARK_X] != '\0'};
}

void dialog_set_marks(struct dialog *dialog, const char marks[2])
{
    memcpy(dialog->chosen_marks, marks, sizeof dialog->chosen_marks);
    if (marks[MARK_X] == '\0')
        marks = dialog->star == MARK_X ? "*#" : "#*";
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        dialog->look.marks[seat][0] = marks[seat];
}

void dialog_set_bell(struct dialog *dialog, bool rings)
{
    dialog->bell_off = !rings;
}

void dialog_set_chat(struct dialog *dialog, bool is_shown)
{
    dialog->chat_off = !is_shown;
}

void dialog_show_menu(const struct dialog *dialog)
{
    if (dialog_draws(dialog))
        render_menu(dialog->output->drawn, dialog->look.lang, dialog->output->has_lan);
}

void dialog_line_ended(struct dialog *dialog)
{
    dialog->at_prompt = false;
}

void dialog_interrupt(struct dialog *dialog)
{
    if (dialog->at_prompt)
        buffer_add_text(dialog->output->said, "\n");
    dialog->at_prompt = false;
}

void dialog_prompt_with(struct dialog *dialog, enum phrase question)
{
    if (dialog->at_prompt)
        return;
    SAY(dialog->output->said, dialog->look.lang, question,
        LOOK_NAME(&dialog->look, dialog->turn == MARK_O ? MARK_O : MARK_X),
        dialog->look.marks[rules_mark_at(dialog->ply)]);
    dialog->at_prompt = true;
}

static enum phrase turn_prompt(struct swap2_task task)
{
    if (task.chooses)
        return P_PROMPT_CHOOSE;
    return task.stones_left > 0 ? P_PROMPT_PLACE : P_PROMPT_MOVE;
}

void dialog_prompt(struct dialog *dialog)
{
    enum phrase prompt = dialog->pending.kind == PENDING_CODE ? P_PROMPT_CODE : P_PROMPT_MENU;
    if (dialog->status == STATUS_WAITING)
        prompt = P_PROMPT_WAITING;
    if (dialog->status == STATUS_PLAYING)
        prompt = dialog->turn == dialog->look.you ? turn_prompt(dialog->swap2) : P_PROMPT_OTHER;
    if (dialog->pending.kind == PENDING_PICK || dialog->pending.kind == PENDING_TAKE_OVER)
        prompt = dialog->pending.kind == PENDING_PICK ? P_PROMPT_PICK : P_PROMPT_TAKE_OVER;
    if (!dialog_awaits_computer(dialog))
        dialog_prompt_with(dialog, prompt);
}

void dialog_forget_game(struct dialog *dialog)
{
    dialog->status = STATUS_NONE;
    dialog->look.you = MARK_NONE;
    dialog->offer = OFFER_NONE;
    dialog->watchers = 0;
    dialog->code[0] = '\0';
    dialog->is_studying = false;
}

void dialog_forget_server(struct dialog *dialog)
{
    dialog_forget_game(dialog);
    dialog->tournament[0] = dialog->entered[0] = '\0';
}

void dialog_drop_pending(struct dialog *dialog)
{
    dialog->pending.kind = PENDING_NOTHING;
}

static void follow_state(struct dialog *dialog, const struct message *message)
{
    const struct state *state = message->state;
    const struct summary *game = &state->game;
    const bool is_new = strcmp(dialog->code, game->code) != 0;
    if (is_new && dialog->pending.kind == PENDING_REVIEW)
        dialog_drop_pending(dialog);
    /* Once the board has changed, a number is more likely meant for it than for the list. */
    if (dialog->pending.kind == PENDING_PICK)
        dialog_drop_pending(dialog);
    if (dialog->output->game != NULL)
        *dialog->output->game = *state;
    dialog->star = game->star;
    dialog->look = render_look(dialog->look.lang, dialog->chosen_marks, game, message->you);
    dialog->rules = game->settings.rules;
    dialog->status = game->status;
    dialog->turn = game->turn;
    dialog->ply = game->ply;
    dialog->swap2 = state->swap2;
    dialog->offer = state->offer;
    dialog->offer_from = state->offer_from;
    dialog->prospects = message->prospects;
    dialog->is_adjourned = game->is_adjourned;
    dialog->is_paused = state->paused;
    dialog->own_clock_ms = 0;
    if (message->you != MARK_NONE && game->settings.initial_ms > 0)
        dialog->own_clock_ms =
            state->clock_ms[message->you] + (game->turn == message->you ? clock_ms() : 0);
    dialog->watchers = message->watchers;
    dialog->against_computer = game->settings.level != LEVEL_NONE;
    memcpy(dialog->code, game->code, CODE_SIZE);
    /* Someone who only watches one of its games stays with whatever table they were following. */
    if (message->you != MARK_NONE) {
        memcpy(dialog->tournament, game->tournament, CODE_SIZE);
        dialog->table_shown = 0;
    }
    if (dialog_gives_place(message) && game->tournament[0] != '\0')
        dialog->pending.kind = PENDING_FOLLOW;
    dialog->is_studying = false;
    /* A wait in a tournament that ends with no opponent was no game, and leaves only the table. */
    if (game->tournament[0] != '\0' && game->status == STATUS_OVER &&
        game->players[MARK_O].name[0] == '\0')
        dialog_forget_game(dialog);
}

static void set_offer(struct dialog *dialog, enum offer offer, enum mark from)
{
    struct state *whole = dialog->output->game;
    dialog->offer = offer;
    dialog->offer_from = from;
    if (whole != NULL) {
        whole->offer = offer;
        whole->offer_from = from;
    }
}

static void follow_presence(struct dialog *dialog, const struct message *message)
{
    struct state *whole = dialog->output->game;
    look_set_name(&dialog->look, message->presence.seat, message->presence.who->name);
    dialog->is_adjourned = message->presence.is_adjourned;
    dialog->is_paused = message->presence.paused;
    if (whole != NULL) {
        whole->game.is_adjourned = dialog->is_adjourned;
        whole->game.players[message->presence.seat].connected = message->presence.who->connected;
        whole->paused = whole->paused && message->presence.paused;
    }
}

/* Whoever causes a change gets only an `ok`, and not the event that the others get. */
static void follow_ok(struct dialog *dialog, const struct request *asked)
{
    const enum offer offer = names_find(offer_names, request_forms[asked->type].name);
    if (offer != OFFER_NONE || asked->type == REQUEST_DECLINE)
        set_offer(dialog, offer, dialog->look.you);
    dialog->has_key |= request_has(asked, FIELD_KEY);
    if (asked->type == REQUEST_NAME && request_has(asked, FIELD_NAME) &&
        dialog_is_in_game(dialog) && dialog->look.you != MARK_NONE &&
        !dialog->prospects.is_name_fixed)
        look_set_name(&dialog->look, dialog->look.you, asked->name);
    if (asked->type == REQUEST_LEAVE && dialog->status == STATUS_NONE)
        dialog_forget_server(dialog);
    if (asked->type == REQUEST_LEAVE || asked->type == REQUEST_AWAY) {
        dialog_forget_game(dialog);
        /* Someone who was just leaving an unplayed game wants no other in its place. */
        if (dialog->pending.kind == PENDING_JOIN)
            dialog_drop_pending(dialog);
    }
    if (asked->type == REQUEST_LANG)
        dialog->look.lang = asked->lang;
    /* A table that stays on the screen is fetched again, to be drawn in the new language. */
    if (asked->type == REQUEST_LANG && dialog_is_at_table(dialog)) {
        dialog->pending.kind = PENDING_FOLLOW;
        dialog->table_shown = 0;
    }
}

static void follow_standings(struct dialog *dialog, const struct message *message)
{
    const bool gives_place = dialog_gives_place(message);
    if (gives_place)
        dialog_forget_game(dialog);
    if (gives_place || message->asked->type == REQUEST_WATCH || message->asked->follow)
        memcpy(dialog->tournament, message->standings->code, CODE_SIZE);
    /* The table of a mere watcher has no row of theirs, which must not be taken for a removal. */
    if (message->asked->type == REQUEST_WATCH && message->own->row < 0)
        dialog->entered[0] = '\0';
    if (gives_place && (message->own->row >= 0 || !message->own->is_organiser))
        dialog->pending.kind = PENDING_FOLLOW;
}

static bool takes_the_game_away(enum notice notice)
{
    return notice == NOTICE_REPLACED || notice == NOTICE_CLOSED;
}

void dialog_follow(struct dialog *dialog, const struct message *message)
{
    const enum message_type type = message->type;
    if (type == MESSAGE_STATE) {
        follow_state(dialog, message);
    } else if (type == MESSAGE_OK && message->asked != NULL) {
        follow_ok(dialog, message->asked);
    } else if (type == MESSAGE_STANDINGS && message->asked != NULL) {
        follow_standings(dialog, message);
    } else if (type == MESSAGE_CAN) {
        dialog->prospects.can = message->prospects.can;
        dialog->prospects.if_away = message->prospects.if_away;
    } else if (type == MESSAGE_WATCHERS) {
        dialog->watchers = message->watchers;
    } else if (type == MESSAGE_OFFER) {
        set_offer(dialog, message->offer.status == OFFER_OPEN ? message->offer.offer : OFFER_NONE,
                  message->offer.from);
    } else if (type == MESSAGE_PRESENCE) {
        follow_presence(dialog, message);
    } else if (type == MESSAGE_BYE ||
               (type == MESSAGE_NOTICE && takes_the_game_away(message->notice.code))) {
        dialog_forget_game(dialog);
        dialog->entered[0] = '\0';
    }
}
