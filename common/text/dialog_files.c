#include "common/text/dialog_files.h"

#include <ctype.h>
#include <string.h>

#include "common/files/game_file.h"
#include "common/files/sgf.h"
#include "common/text/dialog_study.h"
#include "common/text/typing.h"

static void show_loaded(struct dialog *dialog, const struct loaded_game *game, struct buffer *out)
{
    dialog_study_open(dialog, &game->record, out);
    game_file_say_notes(out, dialog->look.lang, game);
    if (!dialog->full_screen)
        SAY_LINE(out, dialog->look.lang, P_LOADED);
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

enum dialog_step dialog_load_typed(struct dialog *dialog, const struct command *command,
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
        dialog_set_path(dialog, command->text);
        *request = command->request;
        return DIALOG_LOAD;
    } else if (may_be_path(command->text, &problem)) {
        SAY_LINE(out, dialog->look.lang, P_LOAD_NEEDS_CLIENT);
    } else {
        problem_say_line(out, dialog->look.lang, &problem);
    }
    return DIALOG_DONE;
}
