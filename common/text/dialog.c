/* What a dialog knows, and how messages change that. Its prompts are here too. */
#include "common/text/dialog.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/number.h"

void dialog_init(struct dialog *dialog, enum lang lang, struct dialog_options options)
{
    *dialog = (struct dialog){.drawing = options.drawing,
                              .look = {.lang = lang, .marks = {"*", "#"}},
                              .chosen_marks = {options.marks[MARK_X], options.marks[MARK_O]},
                              .usual_marks = {'*', '#'},
                              .bell_off = options.bell_off,
                              .asked = REQUEST_NONE,
                              .is_client = options.is_client,
                              .full_screen = options.full_screen};
    dialog_forget_game(dialog);
}

void dialog_free(struct dialog *dialog)
{
    free(dialog->study);
    free(dialog->path);
    dialog->study = NULL;
    dialog->path = NULL;
    dialog->is_studying = false;
}

void dialog_line_ended(struct dialog *dialog)
{
    dialog->at_prompt = false;
}

void dialog_interrupt(struct dialog *dialog, struct buffer *out)
{
    if (dialog->at_prompt)
        buffer_add_text(out, "\n");
    dialog->at_prompt = false;
}

void dialog_prompt_with(struct dialog *dialog, enum phrase question, struct buffer *out)
{
    if (dialog->at_prompt)
        return;
    SAY(out, dialog->look.lang, question,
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

void dialog_prompt(struct dialog *dialog, struct buffer *out)
{
    enum phrase prompt = dialog->joining == JOINING_ASKS ? P_PROMPT_CODE : P_PROMPT_MENU;
    if (dialog->status == STATUS_WAITING)
        prompt = P_PROMPT_WAITING;
    if (dialog->status == STATUS_PLAYING)
        prompt = dialog->turn == dialog->look.you ? turn_prompt(dialog->swap2) : P_PROMPT_OTHER;
    if (!dialog_awaits_computer(dialog))
        dialog_prompt_with(dialog, prompt, out);
}

void dialog_forget_game(struct dialog *dialog)
{
    dialog->status = STATUS_NONE;
    dialog->look.you = MARK_NONE;
    dialog->offer = OFFER_NONE;
    dialog->code[0] = '\0';
    dialog->is_studying = false;
}

void dialog_asking(struct dialog *dialog, const struct request *request)
{
    dialog->asked = request->type;
    dialog->asked_lang = request->lang;
    dialog->asked_bare_code = false;
    dialog->wish = WISH_REPLAY;
    dialog->wished_move = -1;
    dialog->asked_opening = request->type == REQUEST_CREATE && request->move_count > 0;
    dialog->asked_page = (int32_t)number_min(request->offset / PAGE_GAMES, INT32_MAX - 2);
}

bool dialog_hands_over_list(struct dialog *dialog, const struct message *message)
{
    if (message->type != MESSAGE_GAMES || message->id == NULL ||
        (dialog->joining != JOINING_LISTS && dialog->asked != REQUEST_HISTORY))
        return false;
    dialog->joining = JOINING_NOT;
    return true;
}

static void follow_state(struct dialog *dialog, const struct message *message)
{
    const struct state *state = message->state;
    const struct summary *game = &state->game;
    const enum mark you = message->you;
    if (strcmp(dialog->code, game->code) != 0) {
        dialog->wish = WISH_REPLAY;
        /* A rematch of a retried game begins from the same stones. */
        if (message->token != NULL || you == MARK_NONE)
            dialog->is_retry = dialog->asked_opening;
    }
    memcpy(dialog->usual_marks, render_usual_marks(game, dialog->is_retry),
           sizeof dialog->usual_marks);
    dialog->look = render_look(dialog->look.lang, dialog_marks(dialog), game, you);
    dialog->rules = game->settings.rules;
    dialog->status = game->status;
    dialog->turn = game->turn;
    dialog->ply = game->ply;
    dialog->swap2 = state->swap2;
    dialog->offer = state->offer_from != you ? state->offer : OFFER_NONE;
    dialog->against_computer =
        game->players[MARK_X].level != LEVEL_NONE || game->players[MARK_O].level != LEVEL_NONE;
    memcpy(dialog->code, game->code, CODE_SIZE);
    dialog->is_studying = false;
}

static void follow_ok(struct dialog *dialog)
{
    const enum request_type asked = dialog->asked;
    if (asked == REQUEST_LEAVE)
        dialog_forget_game(dialog);
    if (asked == REQUEST_LANG)
        dialog->look.lang = dialog->asked_lang;
    /* An offer of our own takes the place of the opponent's. */
    if (asked == REQUEST_DECLINE || asked == REQUEST_DRAW || asked == REQUEST_UNDO ||
        asked == REQUEST_REMATCH)
        dialog->offer = OFFER_NONE;
}

static bool takes_the_game_away(enum notice notice)
{
    return notice == NOTICE_REPLACED || notice == NOTICE_CLOSED;
}

void dialog_follow(struct dialog *dialog, const struct message *message)
{
    const enum message_type type = message->type;
    if (type == MESSAGE_STATE)
        follow_state(dialog, message);
    else if (type == MESSAGE_OK)
        follow_ok(dialog);
    else if (type == MESSAGE_OFFER)
        dialog->offer = message->offer.status == OFFER_OPEN ? message->offer.offer : OFFER_NONE;
    else if (type == MESSAGE_PRESENCE)
        look_set_name(&dialog->look, message->presence.seat, message->presence.who->name);
    else if (type == MESSAGE_BYE ||
             (type == MESSAGE_NOTICE && takes_the_game_away(message->notice.code)))
        dialog_forget_game(dialog);
}
