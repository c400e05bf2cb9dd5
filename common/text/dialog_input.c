/* Typed lines become requests, or are answered on the spot. */
#include "common/text/dialog.h"

#include <string.h>

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/text/dialog_files.h"
#include "common/text/dialog_study.h"
#include "common/text/help.h"
#include "common/text/typing.h"
#include "common/text/words.h"

static enum dialog_step ask(struct dialog *dialog, enum request_type type, const char *code,
                            struct request *request)
{
    struct problem unused;
    request_init(request, type);
    if (code != NULL)
        request_set_text(request, FIELD_GAME, code, &unused);
    dialog_asking(dialog, request);
    return DIALOG_SEND;
}

static enum dialog_step choose(struct dialog *dialog, int64_t number, struct request *request,
                               struct buffer *out)
{
    if (dialog->status == STATUS_WAITING) {
        SAY_LINE(out, dialog->look.lang, P_MENU_WHILE_WAITING);
        return DIALOG_DONE;
    }
    switch (number) {
    case 0:
        return ask(dialog, REQUEST_QUIT, NULL, request);
    case 1:
        ask(dialog, REQUEST_CREATE, NULL, request);
        request_set_number(request, FIELD_OPPONENT, OPPONENT_COMPUTER);
        return DIALOG_SEND;
    case 2:
        return ask(dialog, REQUEST_CREATE, NULL, request);
    case 3:
        dialog->joining = JOINING_LISTS;
        return ask(dialog, REQUEST_LIST, NULL, request);
    default:
        if (number == 4 && dialog->is_client)
            return DIALOG_SEARCH_LAN;
        SAY_LINE(out, dialog->look.lang, P_BAD_CHOICE, NUM(number));
        return DIALOG_DONE;
    }
}

static enum dialog_step set_marks(struct dialog *dialog, const char marks[2],
                                  struct request *request, struct buffer *out)
{
    memcpy(dialog->chosen_marks, marks, sizeof dialog->chosen_marks);
    if (marks[MARK_X] == '\0')
        SAY_LINE(out, dialog->look.lang, P_MARKS_USUAL);
    else
        SAY_LINE(out, dialog->look.lang, P_MARKS_SET, (char[]){marks[MARK_X], '\0'},
                 (char[]){marks[MARK_O], '\0'});
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        dialog->look.marks[seat][0] = dialog_marks(dialog)[seat];
    return dialog->status == STATUS_PLAYING ? ask(dialog, REQUEST_STATE, NULL, request)
                                            : DIALOG_DONE;
}

static void say_where(const struct dialog *dialog, struct buffer *out)
{
    SAY_LINE(out, dialog->look.lang, dialog->look.you == MARK_NONE ? P_WATCHING : P_IN_GAME,
             dialog->code);
}

static enum dialog_step search_lan(const struct dialog *dialog, struct buffer *out)
{
    if (!dialog->is_client)
        SAY_LINE(out, dialog->look.lang, P_LAN_NEEDS_CLIENT);
    else if (dialog_is_in_game(dialog))
        say_where(dialog, out);
    else
        return DIALOG_SEARCH_LAN;
    return DIALOG_DONE;
}

static enum dialog_step answer(struct dialog *dialog, bool yes, struct request *request,
                               struct buffer *out)
{
    static const enum request_type agreeing[] = {[OFFER_DRAW] = REQUEST_DRAW,
                                                 [OFFER_UNDO] = REQUEST_UNDO,
                                                 [OFFER_REMATCH] = REQUEST_REMATCH};
    if (dialog->offer == OFFER_NONE || dialog->look.you == MARK_NONE) {
        SAY_LINE(out, dialog->look.lang, P_NOTHING_TO_ANSWER);
        return DIALOG_DONE;
    }
    ask(dialog, yes ? agreeing[dialog->offer] : REQUEST_DECLINE, NULL, request);
    /* If the offer has just been withdrawn, a yes must not become an offer of our own. */
    if (yes)
        request_set_number(request, FIELD_ACCEPT, true);
    return DIALOG_SEND;
}

static enum dialog_step show_menu(struct dialog *dialog, struct buffer *out)
{
    dialog->is_studying = false;
    if (!dialog->full_screen)
        render_menu(out, dialog->look.lang, dialog->is_client);
    if (dialog_is_in_game(dialog))
        say_where(dialog, out);
    return DIALOG_DONE;
}

/* A stray Enter must not close a review, or a loaded game that is nowhere else. */
static enum dialog_step show_again(struct dialog *dialog, struct request *request,
                                   struct buffer *out)
{
    if (dialog_is_in_game(dialog))
        return ask(dialog, REQUEST_STATE, NULL, request);
    if (!dialog->is_studying || !(dialog->study->is_reviewed || study_is_loaded(dialog->study)))
        return show_menu(dialog, out);
    dialog_study_show(dialog, out);
    return DIALOG_DONE;
}

static enum dialog_step obey(struct dialog *dialog, const struct command *command,
                             struct request *request, struct buffer *out)
{
    switch (command->kind) {
    case COMMAND_REQUEST:
        *request = command->request;
        dialog_asking(dialog, request);
        dialog->asked_bare_code = command->is_bare_code;
        return DIALOG_SEND;
    case COMMAND_STUDY:
        return dialog_study(dialog, command, request, out);
    case COMMAND_LOAD:
        return dialog_load_typed(dialog, command, request, out);
    case COMMAND_NUMBER:
        return choose(dialog, command->number, request, out);
    case COMMAND_MARKS:
        return set_marks(dialog, command->marks, request, out);
    case COMMAND_LAN:
        return search_lan(dialog, out);
    case COMMAND_ANSWER:
        return answer(dialog, command->yes, request, out);
    case COMMAND_STEP:
        return dialog_study_step(dialog, (int)command->number, request, out);
    case COMMAND_BLANK:
        return show_again(dialog, request, out);
    case COMMAND_MENU:
        return show_menu(dialog, out);
    case COMMAND_BELL:
        dialog->bell_off = !command->yes;
        SAY_LINE(out, dialog->look.lang, command->yes ? P_BELL_ON : P_BELL_OFF);
        break;
    case COMMAND_CLUB_HELP:
        render_club_help(out, dialog->look.lang);
        break;
    case COMMAND_HELP:
        render_word_help(out, dialog->look.lang, command->word);
        break;
    }
    return DIALOG_DONE;
}

/* Whether a line that was refused for this reason may have been meant for the others to read. */
static bool may_be_chat(const struct problem *problem, bool begins_like_a_move)
{
    const enum phrase why = problem->phrase;
    return !begins_like_a_move &&
           (why == P_WORD_UNKNOWN || why == P_WORD_NEAR || why == P_WORD_USAGE ||
            why == P_WORD_OPTION || why == P_MOVE_FORM);
}

enum dialog_step dialog_input(struct dialog *dialog, char *line, size_t size,
                              struct request *request, struct buffer *out)
{
    const bool code_wanted = dialog->joining == JOINING_ASKS;
    dialog->joining = JOINING_NOT;
    dialog->at_prompt = false;
    dialog->active_at = clock_ms();
    size = typing_edit(line, size);
    line = typing_trim(line, &size);
    if (!utf8_is_valid(line, size)) {
        SAY_LINE(out, dialog->look.lang, P_NOT_UTF8);
        return DIALOG_DONE;
    }
    if (code_wanted && (size == 0 || words_is_code(line)))
        return ask(dialog, REQUEST_JOIN, size > 0 ? line : NULL, request);

    const bool begins_like_a_move = strspn(line, "0123456789([") > 0;
    struct command command;
    struct problem problem;
    if (words_parse(line, dialog->status == STATUS_PLAYING ? &dialog->rules : NULL, &command,
                    &problem))
        return obey(dialog, &command, request, out);
    problem_say_line(out, dialog->look.lang, &problem);
    if (dialog_has_company(dialog) && may_be_chat(&problem, begins_like_a_move))
        SAY_LINE(out, dialog->look.lang, P_TRY_SAY);
    return DIALOG_DONE;
}

enum dialog_step dialog_continues(struct dialog *dialog, struct request *request,
                                  struct buffer *out)
{
    if (dialog->has_record) {
        dialog->has_record = false;
        return dialog_study_go_on(dialog, request, out);
    }
    if (dialog->joining != JOINING_THE_ONLY_ONE)
        return DIALOG_DONE;
    dialog->joining = JOINING_NOT;
    return ask(dialog, REQUEST_JOIN, dialog->code_to_join, request);
}
