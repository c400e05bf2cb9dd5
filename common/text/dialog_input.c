/* Typed lines become requests, or are answered on the spot. */
#include "common/text/dialog.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/text/help.h"
#include "common/text/typing.h"

static bool ask(struct request *request, enum request_type type)
{
    request_init(request, type);
    return true;
}

static bool set_marks(struct dialog *dialog, struct command *command)
{
    const char *marks = command->marks;
    dialog_set_marks(dialog, marks);
    DIALOG_SAY(dialog, marks[MARK_X] == '\0' ? P_MARKS_USUAL : P_MARKS_SET,
               (char[]){marks[MARK_X], '\0'}, (char[]){marks[MARK_O], '\0'});
    return dialog->status == STATUS_PLAYING && ask(&command->request, REQUEST_STATE);
}

static void say_where(const struct dialog *dialog)
{
    DIALOG_SAY(dialog, dialog->look.you == MARK_NONE ? P_WATCHING : P_IN_GAME, dialog->code);
}

static bool answer(const struct dialog *dialog, bool yes, struct request *request)
{
    static const enum request_type agreeing[] = {[OFFER_DRAW] = REQUEST_DRAW,
                                                 [OFFER_UNDO] = REQUEST_UNDO,
                                                 [OFFER_REMATCH] = REQUEST_REMATCH};
    if (!dialog_is_asked(dialog)) {
        DIALOG_SAY(dialog, P_NOTHING_TO_ANSWER);
        return false;
    }
    request_init(request, yes ? agreeing[dialog->offer] : REQUEST_DECLINE);
    /* If the offer has just been withdrawn, a yes must not become an offer of our own. */
    if (yes)
        request_set_number(request, FIELD_ACCEPT, true);
    return true;
}

static void show_menu(struct dialog *dialog)
{
    dialog->is_studying = false;
    dialog_show_menu(dialog);
    if (dialog_is_in_game(dialog))
        say_where(dialog);
}

/* A stray Enter must not close a review, or a loaded game that is nowhere else. */
static bool show_again(struct dialog *dialog, struct request *request)
{
    if (dialog_is_in_game(dialog))
        return ask(request, REQUEST_STATE);
    if (dialog->is_studying && (dialog->study->is_reviewed || study_is_loaded(dialog->study)))
        dialog_study_show(dialog);
    else
        show_menu(dialog);
    return false;
}

static bool is_of_use_now(const struct dialog *dialog, const struct word *word)
{
    const enum action action = names_find(action_names, word->name);
    if (action != ACTION_NONE)
        return dialog_can(dialog, action);
    if (word->type == REQUEST_MOVE)
        return dialog_is_playing(dialog);
    if (word->type == REQUEST_STANDINGS)
        return dialog->tournament[0] != '\0';
    if (word->type == REQUEST_CHAT)
        return dialog_has_company(dialog);
    if (word->argument == ARGUMENT_YES || word->argument == ARGUMENT_NO)
        return dialog_is_asked(dialog);
    return word->type == REQUEST_STATE || word->type == REQUEST_LEAVE || word->type == REQUEST_AWAY;
}

/* The whole list would push the board out of sight. */
static void show_help_in_game(const struct dialog *dialog)
{
    const struct word *some[WORDS_MAX];
    int count = 0;
    for (const struct word *word = words; word->name != NULL; word++)
        if (is_of_use_now(dialog, word))
            some[count++] = word;
    render_some_help(dialog->output->said, dialog->look.lang, some, count);
}

static bool obey_request(struct dialog *dialog, struct command *command)
{
    if (command->request.type == REQUEST_HELP && dialog_is_in_game(dialog)) {
        show_help_in_game(dialog);
        return false;
    }
    if (command->request.type == REQUEST_MINE && !dialog->has_key) {
        DIALOG_SAY(dialog, P_GAMES_NEED_KEY);
        return false;
    }
    if (command->request.type == REQUEST_RESUME)
        dialog_step_away_first(dialog, &command->request);
    /* After a retry, a rematch would change sides and hand the loser the winner's stones. */
    if (command->request.type == REQUEST_REMATCH && dialog_can(dialog, ACTION_REMATCH) &&
        dialog->prospects.suggestion == SUGGEST_REPEAT)
        return ask(&command->request, REQUEST_RETRY);
    if (command->request.type == REQUEST_RETRY)
        dialog_study_aim_retry(dialog, &command->request);
    /* A pairing may cross this request, and a break must not then resign that game. */
    if (command->request.type == REQUEST_LEAVE && dialog->status == STATUS_WAITING &&
        dialog->look.you != MARK_NONE && dialog->tournament[0] != '\0')
        return ask(&command->request, REQUEST_AWAY);
    const bool leaves =
        command->request.type == REQUEST_LEAVE || command->request.type == REQUEST_QUIT;
    if (leaves)
        request_set_number(&command->request, FIELD_KEEP, true);
    if (leaves && dialog_can(dialog, ACTION_ABORT))
        request_set_number(&command->request, FIELD_ABORT, true);
    const char *tournament = dialog->tournament[0] != '\0' ? dialog->tournament : dialog->entered;
    if (command->request.type == REQUEST_JOIN && command->request.given == 0 && *tournament != '\0')
        request_set_code(&command->request, tournament);
    if (command->is_bare_code)
        dialog->pending.kind = PENDING_BARE_CODE;
    return true;
}

/* The client deals with `lan`, `save` and the paths of `load` itself, before it calls this. */
bool dialog_obey(struct dialog *dialog, struct command *command)
{
    struct buffer *said = dialog->output->said;
    switch (command->kind) {
    case COMMAND_REQUEST:
        return obey_request(dialog, command);
    case COMMAND_FIND_GAME:
        dialog->pending.kind = PENDING_GAMES;
        return ask(&command->request, REQUEST_LIST);
    case COMMAND_STUDY:
        if (command->purpose != PURPOSE_SAVE)
            return dialog_study(dialog, command);
        DIALOG_SAY(dialog, P_SAVE_NEEDS_CLIENT);
        break;
    case COMMAND_STEP:
        return dialog_study_step(dialog, (int)command->number, &command->request);
    case COMMAND_KEY:
        return dialog_obey_key(dialog, &command->request);
    case COMMAND_MARKS:
        return set_marks(dialog, command);
    case COMMAND_ANSWER:
        return answer(dialog, command->yes, &command->request);
    case COMMAND_BLANK:
        return show_again(dialog, &command->request);
    case COMMAND_LOAD:
        if (!dialog_load_typed(dialog, command))
            DIALOG_SAY(dialog, P_LOAD_NEEDS_CLIENT);
        break;
    case COMMAND_NUMBER:
        DIALOG_SAY(dialog, dialog->status == STATUS_WAITING ? P_MENU_WHILE_WAITING : P_BAD_CHOICE,
                   NUM(command->number));
        break;
    case COMMAND_LAN:
        if (dialog->output->has_lan)
            say_where(dialog);
        else
            DIALOG_SAY(dialog, P_LAN_NEEDS_CLIENT);
        break;
    case COMMAND_MENU:
        show_menu(dialog);
        break;
    case COMMAND_BELL:
        dialog_set_bell(dialog, command->yes);
        DIALOG_SAY(dialog, command->yes ? P_BELL_ON : P_BELL_OFF);
        break;
    case COMMAND_CHAT_SWITCH:
        dialog_set_chat(dialog, command->yes);
        DIALOG_SAY(dialog, command->yes ? P_CHAT_SHOWN : P_CHAT_HIDDEN);
        break;
    case COMMAND_CLUB_HELP:
        render_club_help(said, dialog->look.lang);
        break;
    case COMMAND_TOURNAMENT_HELP:
        render_tournament_help(said, dialog->look.lang);
        break;
    case COMMAND_HELP:
        if (command->word != NULL)
            render_word_help(said, dialog->look.lang, command->word);
        else
            render_help(said, dialog->look.lang, dialog->output->has_lan);
        break;
    }
    return false;
}

/* A number that the menu has becomes the command that it stands for. */
static void read_menu_number(const struct dialog *dialog, struct command *command)
{
    if (command->number >= 0 && command->number <= 2) {
        command->kind = COMMAND_REQUEST;
        request_init(&command->request, command->number == 0 ? REQUEST_QUIT : REQUEST_CREATE);
    }
    if (command->number == 1)
        request_set_number(&command->request, FIELD_OPPONENT, OPPONENT_COMPUTER);
    if (command->number == 3)
        command->kind = COMMAND_FIND_GAME;
    if (command->number == 4 && dialog->output->has_lan)
        command->kind = COMMAND_LAN;
}

/* Whether a line that was refused for this reason may have been meant for the others to read. */
static bool may_be_chat(const struct problem *problem, bool begins_like_a_move)
{
    const enum phrase why = problem->phrase;
    return !begins_like_a_move &&
           (why == P_WORD_UNKNOWN || why == P_WORD_NEAR || why == P_WORD_USAGE ||
            why == P_WORD_OPTION || why == P_MOVE_FORM);
}

/* False unless the line answers the question that the dialog had asked. */
static bool read_answer(struct dialog *dialog, enum pending_kind asked, const char *line,
                        struct command *command)
{
    if (asked == PENDING_PICK)
        return dialog_read_pick(dialog, line, command);
    if (asked == PENDING_CODE && (*line == '\0' || words_is_code(line))) {
        *command = (struct command){.kind = COMMAND_REQUEST, .request.type = REQUEST_JOIN};
        if (*line != '\0')
            request_set_code(&command->request, line);
        return true;
    }
    if (asked != PENDING_TAKE_OVER || words_answer(line) == ANSWER_NONE)
        return false;
    *command =
        (struct command){.kind = words_answer(line) == ANSWER_YES ? COMMAND_REQUEST : COMMAND_MENU};
    dialog_resume_noted(dialog, false, &command->request);
    return true;
}

bool dialog_read(struct dialog *dialog, char *line, size_t size, struct command *command)
{
    const enum pending_kind asked = dialog->pending.kind;
    dialog_drop_pending(dialog);
    dialog->at_prompt = false;
    dialog->active_at = clock_ms();
    size = typing_edit(line, size);
    line = typing_trim(line, &size);
    if (!utf8_is_valid(line, size)) {
        DIALOG_SAY(dialog, P_NOT_UTF8);
        return false;
    }
    if (read_answer(dialog, asked, line, command))
        return true;
    const bool begins_like_a_move = strspn(line, "0123456789([") > 0;
    struct problem problem;
    if (!words_parse(line, dialog->status == STATUS_PLAYING ? &dialog->rules : NULL, command,
                     &problem)) {
        problem_say_line(dialog->output->said, dialog->look.lang, &problem);
        if (dialog_has_company(dialog) && may_be_chat(&problem, begins_like_a_move))
            DIALOG_SAY(dialog, P_TRY_SAY);
        return false;
    }
    if (command->kind == COMMAND_NUMBER && dialog->status != STATUS_WAITING)
        read_menu_number(dialog, command);
    return true;
}

bool dialog_continues(struct dialog *dialog, struct request *request)
{
    const enum pending_kind step = dialog->pending.kind;
    if (!dialog_has_step(dialog))
        return false;
    if (step == PENDING_STUDY)
        return dialog_study_go_on(dialog, request);
    dialog->pending.kind = step == PENDING_FOLLOW_OWN ? PENDING_FOLLOWING_OWN : PENDING_NOTHING;
    if (step == PENDING_RESUME) {
        dialog_resume_noted(dialog, true, request);
    } else if (step == PENDING_JOIN) {
        request_init(request, REQUEST_JOIN);
        request_set_code(request, dialog->pending.code);
    } else {
        request_init(request, step == PENDING_FOLLOW ? REQUEST_STANDINGS : REQUEST_MINE);
        request_set_number(request, FIELD_FOLLOW, true);
    }
    return true;
}
