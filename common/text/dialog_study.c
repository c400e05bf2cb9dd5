/* The part of a dialog that replays, reviews, loads and exports games. */
#include "common/text/dialog.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/files/game_file.h"
#include "common/files/move_list.h"
#include "common/files/sgf.h"
#include "common/text/narrate.h"
#include "common/text/narrate_advice.h"
#include "common/text/typing.h"

static struct look look_of(const struct dialog *dialog)
{
    return study_look(dialog->study, dialog->look.lang, dialog->chosen_marks);
}

void dialog_study_show(struct dialog *dialog)
{
    const struct look look = look_of(dialog);
    dialog->is_studying = true;
    if (!dialog_draws(dialog))
        return;
    if (dialog->study->moment == MOMENT_NONE)
        narrate_replay(dialog->output->drawn, &look, dialog->study);
    else
        narrate_moment_on_board(dialog->output->drawn, &look, dialog->study);
}

/* A review is late if a new game has begun meanwhile. The old board must not cover that one. */
static void show_review(struct dialog *dialog, bool is_late)
{
    const struct review *review = &dialog->study->review;
    const struct look look = look_of(dialog);
    if (review->no_way_out)
        DIALOG_SAY(dialog, P_NO_WAY_OUT);
    else if (review->moment_count == 0)
        DIALOG_SAY(dialog, review->complete ? P_REVIEW_CLEAN : P_REVIEW_NOTHING);
    if (review->moment_count == 0)
        return;
    /* Where there are several, a list of them all comes before the first one's board. */
    if (is_late || (review->moment_count > 1 && dialog_draws(dialog))) {
        struct buffer *out = dialog->output->said;
        for (int i = 0; i < review->moment_count; i++)
            narrate_moment(out, &look, dialog->study, i);
        buffer_add_text(out, "\n");
    }
    if (is_late)
        return;
    study_go_to_moment(dialog->study, 0);
    dialog_study_show(dialog);
}

static bool is_own_game(const struct dialog *dialog)
{
    return dialog->status != STATUS_NONE &&
           strcmp(dialog->study->record.game.code, dialog->code) == 0;
}

static bool review(struct dialog *dialog, struct request *request)
{
    if (dialog->study->is_reviewed) {
        show_review(dialog, false);
        return false;
    }
    request_init(request, REQUEST_REVIEW);
    if (!is_own_game(dialog))
        study_name_game(dialog->study, request);
    dialog->pending.kind = PENDING_REVIEW;
    return true;
}

static void show_export(const struct record *record, struct buffer *out)
{
    move_list_write(out, record);
    buffer_add_text(out, "\n\n");
    /* The SGF is put on one line, so that it can be pasted after `load`. */
    struct buffer sgf = {0};
    sgf_write(&sgf, record);
    for (const char *at = sgf.data; *at != '\0'; at++)
        if (*at != '\n' || at[1] == '\0')
            buffer_add_bytes(out, at, 1);
    buffer_free(&sgf);
}

bool dialog_study_go_on(struct dialog *dialog, struct request *request)
{
    const struct pending pending = dialog->pending;
    const struct look look = look_of(dialog);
    dialog_drop_pending(dialog);
    if (pending.purpose == PURPOSE_REVIEW)
        return review(dialog, request);
    if (pending.purpose == PURPOSE_EXPORT) {
        show_export(&dialog->study->record, dialog->output->said);
        return false;
    }
    if (pending.purpose == PURPOSE_REPLAY && dialog_draws(dialog))
        narrate_moves(dialog->output->drawn, &look, &dialog->study->record);
    study_go_to_move(dialog->study, pending.move >= 0 ? pending.move : CELLS_MAX);
    dialog_study_show(dialog);
    return false;
}

const struct record *dialog_record_to_save(struct dialog *dialog)
{
    if (dialog->pending.kind != PENDING_STUDY || dialog->pending.purpose != PURPOSE_SAVE)
        return NULL;
    dialog_drop_pending(dialog);
    return &dialog->study->record;
}

static void begin_study(struct dialog *dialog, const struct record *record)
{
    if (dialog->study == NULL)
        dialog->study = memory_zeroed(sizeof *dialog->study);
    study_begin(dialog->study, record);
    dialog->is_studying = false;
}

void dialog_study_take(struct dialog *dialog, const struct message *message)
{
    if (message->type == MESSAGE_RECORD && dialog->pending.kind == PENDING_RECORD) {
        begin_study(dialog, message->record);
        dialog->pending.kind = PENDING_STUDY;
    } else if (message->type == MESSAGE_REVIEW && dialog->study != NULL) {
        study_add_review(dialog->study, message->review);
        show_review(dialog, dialog->pending.kind != PENDING_REVIEW);
        dialog_drop_pending(dialog);
    }
}

static void set_purpose(struct dialog *dialog, enum pending_kind kind, enum purpose purpose,
                        int64_t move)
{
    dialog->pending = (struct pending){
        .kind = kind, .purpose = purpose, .move = (int)number_min(move, CELLS_MAX)};
}

/* Whether the request is about the game that is open, and that game cannot have changed. */
static bool is_at_hand(const struct dialog *dialog, const struct request *request)
{
    if (!dialog->is_studying)
        return false;
    const struct summary *game = &dialog->study->record.game;
    return !request_has(request, FIELD_GAME) ||
           (game->status == STATUS_OVER && strcasecmp(request->game, game->code) == 0);
}

/* Someone who is at one game may have another open in the replay. A bare `replay` then
 * means their own game, unless the other was loaded or has been reviewed already. */
static bool means_own_game(const struct dialog *dialog, const struct command *command)
{
    return !request_has(&command->request, FIELD_GAME) && command->purpose == PURPOSE_REPLAY &&
           dialog->status != STATUS_NONE && !is_own_game(dialog) && !dialog->study->is_reviewed &&
           !study_is_loaded(dialog->study);
}

bool dialog_study(struct dialog *dialog, struct command *command)
{
    const bool must_ask = !is_at_hand(dialog, &command->request) || means_own_game(dialog, command);
    command->request.type = REQUEST_RECORD;
    set_purpose(dialog, must_ask ? PENDING_RECORD : PENDING_STUDY, command->purpose,
                command->number);
    return must_ask;
}

void dialog_study_aim_retry(const struct dialog *dialog, struct request *request)
{
    if (!is_at_hand(dialog, request))
        return;
    /* At a player's own game, the server knows best where to begin. */
    const bool is_player = is_own_game(dialog) && dialog->look.you != MARK_NONE;
    const int move = study_move_to_retry(dialog->study);
    study_name_game(dialog->study, request);
    if (study_is_loaded(dialog->study) && dialog->study->record.game.star == MARK_O)
        request_set_number(request, FIELD_STAR, MARK_O);
    if (!request_has(request, FIELD_MOVE) && !is_player && move > 0)
        request_set_number(request, FIELD_MOVE, move);
}

/* Whether there is anything at `wanted`, counted from 0 to `last`. If not, the reader is told. */
static bool may_step(const struct dialog *dialog, int wanted, int last)
{
    if (wanted >= 0 && wanted <= last)
        return true;
    if (dialog->is_studying && dialog->study->moment != MOMENT_NONE)
        DIALOG_DRAW(dialog, wanted < 0 ? P_REVIEW_FIRST : P_REVIEW_LAST);
    else
        DIALOG_DRAW(dialog, wanted < 0 ? P_REPLAY_FIRST : P_REPLAY_LAST);
    return false;
}

bool dialog_study_step(struct dialog *dialog, int by, struct request *request)
{
    struct study *study = dialog->study;
    if (!dialog->is_studying && dialog->status == STATUS_NONE) {
        DIALOG_SAY(dialog, P_NO_REPLAY);
    } else if (!dialog->is_studying) {
        request_init(request, REQUEST_RECORD);
        set_purpose(dialog, PENDING_RECORD, PURPOSE_STEP, dialog->ply + by);
        return may_step(dialog, dialog->ply + by, dialog->ply);
    } else if (study->moment != MOMENT_NONE) {
        if (may_step(dialog, study->moment + by, study->review.moment_count - 1)) {
            study_go_to_moment(study, study->moment + by);
            dialog_study_show(dialog);
        }
    } else if (may_step(dialog, study->ply + by, study->record.game.ply)) {
        study_go_to_move(study, study->ply + by);
        dialog_study_show(dialog);
    }
    return false;
}

static void show_loaded(struct dialog *dialog, const struct loaded_game *game)
{
    begin_study(dialog, &game->record);
    set_purpose(dialog, PENDING_STUDY, PURPOSE_REPLAY, -1);
    dialog_study_go_on(dialog, NULL);
    game_file_say_notes(dialog->output->said, dialog->look.lang, game);
    DIALOG_DRAW(dialog, P_LOADED);
}

void dialog_load(struct dialog *dialog, const struct buffer *bytes, const struct request *options)
{
    struct loaded_game game;
    struct problem problem;
    if (game_file_read(bytes, options, &game, &problem))
        show_loaded(dialog, &game);
    else
        problem_say_line(dialog->output->said, dialog->look.lang, &problem);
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

bool dialog_load_typed(struct dialog *dialog, const struct command *command)
{
    struct loaded_game game;
    struct problem problem;
    struct buffer typed = {0};
    buffer_add_text(&typed, command->text);
    /* An SGF's names are left as they are, but moves may have been typed in full width. */
    if (typed.data != NULL && sgf_find(typed.data) == NULL) {
        typing_fold(typed.data);
        buffer_set_size(&typed, strlen(typed.data));
    }
    const bool is_game = game_file_read(&typed, &command->request, &game, &problem);
    buffer_free(&typed);
    if (is_game)
        show_loaded(dialog, &game);
    else if (may_be_path(command->text, &problem))
        return false;
    else
        problem_say_line(dialog->output->said, dialog->look.lang, &problem);
    return true;
}
