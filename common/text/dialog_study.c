#include "common/text/dialog_study.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/files/game_file.h"
#include "common/files/sgf.h"
#include "common/game/notation.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"
#include "common/text/typing.h"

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
    if (dialog->study->is_reviewed) {
        show_review(dialog, out);
        return DIALOG_DONE;
    }
    if (is_own_game(dialog))
        request_init(request, REQUEST_REVIEW);
    else
        study_ask_review(dialog->study, request);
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
    sgf_write(out, record);
}

static void set_path(struct dialog *dialog, const char *path)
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
        set_path(dialog, usual);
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
        study_go_to_move(dialog->study,
                         dialog->asked_number >= 0 ? dialog->asked_number : CELLS_MAX);
        show_place(dialog, out);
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

static void show_loaded(struct dialog *dialog, const struct loaded_game *game, struct buffer *out)
{
    begin_study(dialog, &game->record);
    const struct look look = look_of(dialog);
    if (!dialog->full_screen)
        narrate_moves(out, &look, &game->record);
    show_place(dialog, out);
    game_file_say_notes(out, look.lang, game);
    if (!dialog->full_screen)
        SAY_LINE(out, look.lang, P_LOADED);
}

void dialog_load(struct dialog *dialog, const struct buffer *bytes, const struct request *options,
                 struct buffer *out)
{
    struct loaded_game game;
    struct problem problem;
    if (game_file_read(bytes, options, &game, &problem))
        show_loaded(dialog, &game, out);
    else
        problem_say_line(out, dialog->look.lang, &problem);
}

/* "h8 i9 j1O" is a list with a slip in it, but "b2.sgf" and "games/1" are meant as files. */
static bool may_be_path(const char *text, const struct problem *why_no_game)
{
    const char *dot = strrchr(text, '.');
    const bool has_suffix =
        dot != NULL && isalpha((unsigned char)dot[1]) && isalpha((unsigned char)dot[2]);
    return why_no_game->phrase == P_FILE_UNKNOWN ||
           (why_no_game->phrase == P_FILE_NO_MOVE && (has_suffix || strchr(text, '/') != NULL));
}

enum dialog_step dialog_study_load(struct dialog *dialog, const struct command *command,
                                   struct request *request, struct buffer *out)
{
    struct loaded_game game;
    struct problem problem;
    struct buffer typed = {0};
    buffer_add_text(&typed, command->text);
    /* An SGF's names are left as they are, but moves may have been typed in full width. */
    if (sgf_find(buffer_text(&typed)) == NULL) {
        typing_fold(typed.data);
        buffer_set_size(&typed, strlen(typed.data));
    }
    const bool is_game = game_file_read(&typed, &command->request, &game, &problem);
    buffer_free(&typed);
    if (is_game) {
        show_loaded(dialog, &game, out);
    } else if (dialog->is_client && may_be_path(command->text, &problem)) {
        set_path(dialog, command->text);
        *request = command->request;
        return DIALOG_LOAD;
    } else if (may_be_path(command->text, &problem)) {
        SAY_LINE(out, dialog->look.lang, P_LOAD_NEEDS_CLIENT);
    } else {
        problem_say_line(out, dialog->look.lang, &problem);
    }
    return DIALOG_DONE;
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
        return dialog->status == STATUS_NONE || is_own_game(dialog) || dialog->study->is_reviewed ||
               study_is_loaded(dialog->study);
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
    if (command->wish == WISH_SAVE && !dialog->is_client) {
        SAY_LINE(out, dialog->look.lang, P_SAVE_NEEDS_CLIENT);
        return DIALOG_DONE;
    }
    if (command->wish == WISH_SAVE)
        set_path(dialog, command->text);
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
