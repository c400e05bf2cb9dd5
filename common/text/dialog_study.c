#include "common/text/dialog_study.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/files/sgf.h"
#include "common/game/notation.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"

static struct look look_of(const struct dialog *dialog)
{
    return study_look(dialog->study, dialog->look.lang, dialog->chosen_marks);
}

void dialog_study_show(struct dialog *dialog, struct buffer *out)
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
    /* If a new game has begun meanwhile, the old one's board must not cover it. */
    const bool is_late = dialog->wish != WISH_REVIEW;
    /* Where there are several, a list of them all comes before the first one's board. */
    if (is_late || (review->moment_count > 1 && !dialog->full_screen)) {
        for (int i = 0; i < review->moment_count; i++)
            narrate_moment(out, &look, study, i);
        buffer_add_text(out, "\n");
    }
    if (is_late)
        return;
    study_go_to_moment(study, 0);
    dialog_study_show(dialog, out);
}

void dialog_study_show_review(struct dialog *dialog, const struct review *review,
                              struct buffer *out)
{
    if (dialog->study == NULL)
        return;
    study_add_review(dialog->study, review);
    show_review(dialog, out);
}

static void remember_wish(struct dialog *dialog, enum wish wish, int64_t move)
{
    dialog->wish = wish;
    dialog->wished_move = (int16_t)number_min(move, CELLS_MAX + 1);
}

static bool is_own_game(const struct dialog *dialog)
{
    return dialog->status != STATUS_NONE &&
           strcmp(dialog->study->record.game.code, dialog->code) == 0;
}

static enum dialog_step review(struct dialog *dialog, struct request *request, struct buffer *out)
{
    if (dialog->study->is_reviewed) {
        show_review(dialog, out);
        return DIALOG_DONE;
    }
    if (is_own_game(dialog))
        request_init(request, REQUEST_REVIEW);
    else
        study_ask_review(dialog->study, request);
    dialog_asking(dialog, request);
    remember_wish(dialog, WISH_REVIEW, -1);
    return DIALOG_SEND;
}

static enum dialog_step retry(struct dialog *dialog, struct request *request, struct buffer *out)
{
    const enum mark you = is_own_game(dialog) ? dialog->look.you : MARK_NONE;
    const int move =
        dialog->wished_move >= 0 ? dialog->wished_move : study_move_to_retry(dialog->study, you);
    struct problem problem;
    if (!study_retry(dialog->study, move, request, &problem)) {
        problem_say_line(out, dialog->look.lang, &problem);
        return DIALOG_DONE;
    }
    dialog_asking(dialog, request);
    return DIALOG_SEND;
}

static void show_export(const struct record *record, struct buffer *out)
{
    notation_add_moves(out, &record->game.settings.rules, record->moves, record->game.ply);
    buffer_add_text(out, "\n\n");
    /* The SGF is put on one line, so that it can be pasted after `load`. */
    struct buffer sgf = {0};
    sgf_write(&sgf, record);
    for (const char *at = sgf.data; *at != '\0'; at++)
        if (*at != '\n' || at[1] == '\0')
            buffer_add_bytes(out, at, 1);
    buffer_free(&sgf);
}

void dialog_set_path(struct dialog *dialog, const char *path)
{
    free(dialog->path);
    dialog->path = memory_string(path);
}

static enum dialog_step save(struct dialog *dialog)
{
    char usual[32];
    (void)snprintf(usual, sizeof usual, "%s.sgf",
                   study_is_loaded(dialog->study) ? "game" : dialog->study->record.game.code);
    if (dialog->path[0] == '\0')
        dialog_set_path(dialog, usual);
    return DIALOG_SAVE;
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
    case WISH_SAVE:
        return save(dialog);
    case WISH_EXPORT:
        show_export(&dialog->study->record, out);
        break;
    case WISH_REPLAY:
    case WISH_STEP:
        if (dialog->wish == WISH_REPLAY && !dialog->full_screen)
            narrate_moves(out, &look, &dialog->study->record);
        study_go_to_move(dialog->study, dialog->wished_move >= 0 ? dialog->wished_move : CELLS_MAX);
        dialog_study_show(dialog, out);
        break;
    }
    return DIALOG_DONE;
}

static void begin_study(struct dialog *dialog, const struct record *record)
{
    if (dialog->study == NULL)
        dialog->study = memory_zeroed(sizeof *dialog->study);
    study_begin(dialog->study, record);
    dialog->is_studying = false;
}

void dialog_study_take_record(struct dialog *dialog, const struct record *record)
{
    begin_study(dialog, record);
    dialog->has_record = true;
}

void dialog_study_open(struct dialog *dialog, const struct record *record, struct buffer *out)
{
    begin_study(dialog, record);
    remember_wish(dialog, WISH_REPLAY, -1);
    dialog_study_go_on(dialog, NULL, out);
}

/* Whether the command is about the game that is open, and that game cannot have changed. */
static bool is_at_hand(const struct dialog *dialog, const struct command *command)
{
    if (!dialog->is_studying)
        return false;
    const struct summary *game = &dialog->study->record.game;
    if (request_has(&command->request, FIELD_GAME))
        return game->status == STATUS_OVER && strcasecmp(command->request.game, game->code) == 0;
    /* Someone who is at one game may have another open in the replay. A bare `replay` or `review`
     * then means their own game, unless the other was loaded or has been reviewed already. */
    if (command->wish == WISH_REPLAY || command->wish == WISH_REVIEW)
        return dialog->status == STATUS_NONE || is_own_game(dialog) || dialog->study->is_reviewed ||
               study_is_loaded(dialog->study);
    return true;
}

/* The request names the game, if any. */
static enum dialog_step ask_for_record(struct dialog *dialog, struct request *request,
                                       enum wish wish, int64_t move)
{
    request->type = REQUEST_RECORD;
    dialog_asking(dialog, request);
    remember_wish(dialog, wish, move);
    return DIALOG_SEND;
}

enum dialog_step dialog_study(struct dialog *dialog, const struct command *command,
                              struct request *request, struct buffer *out)
{
    if (command->wish == WISH_SAVE && !dialog->is_client) {
        SAY_LINE(out, dialog->look.lang, P_SAVE_NEEDS_CLIENT);
        return DIALOG_DONE;
    }
    if (command->wish == WISH_SAVE)
        dialog_set_path(dialog, command->text);
    *request = command->request;
    if (!is_at_hand(dialog, command))
        return ask_for_record(dialog, request, command->wish, command->number);
    remember_wish(dialog, command->wish, command->number);
    return dialog_study_go_on(dialog, request, out);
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
            dialog_study_show(dialog, out);
        }
    } else if (may_step(dialog, study->ply + by, study->record.game.ply, out)) {
        study_go_to_move(study, study->ply + by);
        dialog_study_show(dialog, out);
    }
    return DIALOG_DONE;
}
