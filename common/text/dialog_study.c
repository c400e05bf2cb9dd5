#include "common/text/dialog_study.h"

#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"

static struct look look_of(const struct dialog *dialog)
{
    return study_look(dialog->study, dialog->look.lang, dialog->chosen_marks);
}

static void show_place(struct dialog *dialog, struct buffer *out)
{
    const struct look look = look_of(dialog);
    dialog->is_studying = true;
    if (dialog->full_screen)
        return;
    if (dialog->study->moment == MOMENT_NONE)
        narrate_replay(out, &look, dialog->study);
    else
        narrate_moment_on_board(out, &look, dialog->study);
}

static void show_review(struct dialog *dialog, struct buffer *out)
{
    struct study *study = dialog->study;
    const struct review *review = &study->review;
    const struct look look = look_of(dialog);
    if (review->moment_count == 0) {
        SAY_LINE(out, look.lang, review->complete ? P_REVIEW_CLEAN : P_REVIEW_NOTHING);
        return;
    }
    /* Where there are several, a list of them all comes before the first one's board. */
    if (review->moment_count > 1 && !dialog->full_screen) {
        for (int i = 0; i < review->moment_count; i++)
            narrate_moment(out, &look, study, i);
        buffer_add_text(out, "\n");
    }
    study_go_to_moment(study, 0);
    show_place(dialog, out);
}

void dialog_study_show_review(struct dialog *dialog, const struct review *review,
                              struct buffer *out)
{
    if (dialog->study == NULL)
        return;
    study_add_review(dialog->study, review);
    show_review(dialog, out);
}

static bool is_own_game(const struct dialog *dialog)
{
    return dialog->status != STATUS_NONE &&
           strcmp(dialog->study->record.game.code, dialog->code) == 0;
}

static enum dialog_step review(struct dialog *dialog, struct request *request, struct buffer *out)
{
    struct problem unused;
    if (dialog->study->is_reviewed) {
        show_review(dialog, out);
        return DIALOG_DONE;
    }
    request_init(request, REQUEST_REVIEW);
    if (!is_own_game(dialog))
        request_set_text(request, FIELD_GAME, dialog->study->record.game.code, &unused);
    dialog_asking(dialog, request);
    return DIALOG_SEND;
}

static enum dialog_step retry(struct dialog *dialog, struct request *request, struct buffer *out)
{
    const enum mark you = is_own_game(dialog) ? dialog->look.you : MARK_NONE;
    const int move =
        dialog->asked_number >= 0 ? dialog->asked_number : study_move_to_retry(dialog->study, you);
    struct problem problem;
    if (!study_retry(dialog->study, move, request, &problem)) {
        problem_say(out, dialog->look.lang, &problem);
        buffer_add_text(out, "\n");
        return DIALOG_DONE;
    }
    dialog_asking(dialog, request);
    return DIALOG_SEND;
}

enum dialog_step dialog_study_go_on(struct dialog *dialog, struct request *request,
                                    struct buffer *out)
{
    const struct look look = look_of(dialog);
    switch (dialog->wish) {
    case WISH_REVIEW:
        return review(dialog, request, out);
    case WISH_RETRY:
        return retry(dialog, request, out);
    case WISH_REPLAY:
    case WISH_STEP:
        if (dialog->wish == WISH_REPLAY && !dialog->full_screen)
            narrate_moves(out, &look, &dialog->study->record);
        study_go_to_move(dialog->study,
                         dialog->asked_number >= 0 ? dialog->asked_number : CELLS_MAX);
        show_place(dialog, out);
        break;
    }
    return DIALOG_DONE;
}

void dialog_study_take_record(struct dialog *dialog, const struct record *record)
{
    if (dialog->study == NULL)
        dialog->study = memory_zeroed(sizeof *dialog->study);
    study_begin(dialog->study, record);
    dialog->is_studying = false;
    dialog->has_record = true;
}

/* Whether the command is about the game that is open, and that game cannot have changed. */
static bool is_at_hand(const struct dialog *dialog, const struct command *command)
{
    if (!dialog->is_studying)
        return false;
    const struct summary *game = &dialog->study->record.game;
    if (request_has(&command->request, FIELD_GAME))
        return game->status == STATUS_OVER && strcasecmp(command->request.text, game->code) == 0;
    /* After a mere look at another game, a bare `replay` or `review` still means the reader's own.
     */
    if (command->wish == WISH_REPLAY || command->wish == WISH_REVIEW)
        return dialog->status == STATUS_NONE || is_own_game(dialog) || dialog->study->is_reviewed;
    return true;
}

static enum dialog_step ask_for_record(struct dialog *dialog, struct request *request,
                                       enum wish wish, int64_t number)
{
    request->type = REQUEST_RECORD;
    dialog_asking(dialog, request);
    dialog->wish = wish;
    dialog->asked_number = (int32_t)number_min(number, CELLS_MAX + 1);
    return DIALOG_SEND;
}

enum dialog_step dialog_study(struct dialog *dialog, const struct command *command,
                              struct request *request, struct buffer *out)
{
    *request = command->request;
    ask_for_record(dialog, request, command->wish, command->number);
    return is_at_hand(dialog, command) ? dialog_study_go_on(dialog, request, out) : DIALOG_SEND;
}

/* Whether there is anything at `wanted`, counted from 0 to `last`. If not, the reader is told. */
static bool may_step(const struct dialog *dialog, int wanted, int last, struct buffer *out)
{
    if (wanted >= 0 && wanted <= last)
        return true;
    const bool moments = dialog->is_studying && dialog->study->moment != MOMENT_NONE;
    const enum phrase first = moments ? P_REVIEW_FIRST : P_REPLAY_FIRST,
                      final = moments ? P_REVIEW_LAST : P_REPLAY_LAST;
    if (!dialog->full_screen)
        SAY_LINE(out, dialog->look.lang, wanted < 0 ? first : final);
    return false;
}

enum dialog_step dialog_study_step(struct dialog *dialog, int by, struct request *request,
                                   struct buffer *out)
{
    struct study *study = dialog->study;
    if (!dialog->is_studying) {
        request_init(request, REQUEST_RECORD);
        if (dialog->status == STATUS_NONE)
            SAY_LINE(out, dialog->look.lang, P_NO_REPLAY);
        else if (may_step(dialog, dialog->ply + by, dialog->ply, out))
            return ask_for_record(dialog, request, WISH_STEP, dialog->ply + by);
    } else if (study->moment != MOMENT_NONE) {
        if (may_step(dialog, study->moment + by, study->review.moment_count - 1, out)) {
            study_go_to_moment(study, study->moment + by);
            show_place(dialog, out);
        }
    } else if (may_step(dialog, study->ply + by, study->record.game.ply, out)) {
        study_go_to_move(study, study->ply + by);
        show_place(dialog, out);
    }
    return DIALOG_DONE;
}
