/* What a dialog knows, and how messages change that. Its prompts are here too. */
#include "common/text/dialog.h"

#include <stdlib.h>
#include <string.h>

void dialog_init(struct dialog *dialog, enum lang lang, struct dialog_output *output)
{
    *dialog = (struct dialog){
        .output = output, .look = {.lang = lang, .marks = {"*", "#"}}, .usual_marks = {'*', '#'}};
    dialog_forget_game(dialog);
}

void dialog_free(struct dialog *dialog)
{
    free(dialog->study);
}

/* The first player's mark and the second's, in the reader's game. */
static const char *marks_in_use(const struct dialog *dialog)
{
    return dialog->chosen_marks[MARK_X] != '\0' ? dialog->chosen_marks : dialog->usual_marks;
}

void dialog_set_marks(struct dialog *dialog, const char marks[2])
{
    memcpy(dialog->chosen_marks, marks, sizeof dialog->chosen_marks);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        dialog->look.marks[seat][0] = marks_in_use(dialog)[seat];
}

void dialog_show_menu(const struct dialog *dialog)
{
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
    const struct request *asked = message->asked;
    const bool is_new = strcmp(dialog->code, game->code) != 0;
    if (is_new && dialog->pending.kind == PENDING_REVIEW)
        dialog_drop_pending(dialog);
    /* A rematch comes without a token and begins from the same stones, so it keeps `is_retry`. */
    if (is_new && (message->token != NULL || message->you == MARK_NONE))
        dialog->is_retry = asked != NULL && game->ply > 0 &&
                           (asked->type == REQUEST_RETRY || asked->type == REQUEST_CREATE);
    memcpy(dialog->usual_marks, render_usual_marks(game, dialog->is_retry),
           sizeof dialog->usual_marks);
    dialog->look = render_look(dialog->look.lang, marks_in_use(dialog), game, message->you);
    dialog->rules = game->settings.rules;
    dialog->status = game->status;
    dialog->turn = game->turn;
    dialog->ply = game->ply;
    dialog->swap2 = state->swap2;
    dialog->offer = state->offer;
    dialog->offer_from = state->offer_from;
    dialog->prospects = message->prospects;
    dialog->watchers = message->watchers;
    dialog->against_computer = game->settings.level != LEVEL_NONE;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        dialog->is_away[seat] = !game->players[seat].connected;
    memcpy(dialog->code, game->code, CODE_SIZE);
    /* Someone who only watches one of its games stays with whatever table they were following. */
    if (message->you != MARK_NONE) {
        memcpy(dialog->tournament, game->tournament, CODE_SIZE);
        dialog->table_shown = 0;
    }
    if (message->token != NULL && game->tournament[0] != '\0')
        dialog->pending.kind = PENDING_FOLLOW;
    dialog->is_studying = false;
    /* A wait in a tournament that ends with no opponent was no game, and leaves only the table. */
    if (game->tournament[0] != '\0' && game->status == STATUS_OVER &&
        game->players[MARK_O].name[0] == '\0')
        dialog_forget_game(dialog);
}

/* Whoever causes a change gets only an `ok`, and not the event that the others get. */
static void follow_ok(struct dialog *dialog, const struct request *asked)
{
    const enum offer offer = names_find(offer_names, request_forms[asked->type].name);
    if (offer != OFFER_NONE || asked->type == REQUEST_DECLINE) {
        dialog->offer = offer;
        dialog->offer_from = dialog->look.you;
    }
    if (asked->type == REQUEST_NAME && dialog_is_in_game(dialog) && dialog->look.you != MARK_NONE &&
        (dialog->tournament[0] == '\0' || name_is_a_guests(dialog->look.names[dialog->look.you])))
        look_set_name(&dialog->look, dialog->look.you, asked->name);
    if (asked->type == REQUEST_LEAVE && dialog->status == STATUS_NONE)
        dialog_forget_server(dialog);
    if (asked->type == REQUEST_LEAVE)
        dialog_forget_game(dialog);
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
    if (message->token != NULL)
        dialog_forget_game(dialog);
    if (message->token != NULL || message->asked->type == REQUEST_WATCH || message->asked->follow)
        memcpy(dialog->tournament, message->standings->code, CODE_SIZE);
    /* The table of a mere watcher has no row of theirs, which must not be taken for a removal. */
    if (message->asked->type == REQUEST_WATCH && message->own->row < 0)
        dialog->entered[0] = '\0';
    if (message->token != NULL && !message->own->is_organiser)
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
    } else if (type == MESSAGE_WATCHERS) {
        dialog->watchers = message->watchers;
    } else if (type == MESSAGE_OFFER) {
        dialog->offer = message->offer.status == OFFER_OPEN ? message->offer.offer : OFFER_NONE;
        dialog->offer_from = message->offer.from;
    } else if (type == MESSAGE_PRESENCE) {
        look_set_name(&dialog->look, message->presence.seat, message->presence.who->name);
        dialog->is_away[message->presence.seat] = !message->presence.who->connected;
    } else if (type == MESSAGE_BYE ||
               (type == MESSAGE_NOTICE && takes_the_game_away(message->notice.code))) {
        dialog_forget_game(dialog);
        dialog->entered[0] = '\0';
    }
}
