/* Whatever a file holds, what is read from it is a legal game, is safe to show, and can be saved
 * and read again as the same. */
#include "common/files/game_file.h"

#include <string.h>

#include "common/files/move_list.h"
#include "common/files/sgf.h"
#include "tests/fuzz/shown.h"

static void check_game(const struct record *record, const struct request *options,
                       struct buffer *shown)
{
    const struct rules *rules = &record->game.settings.rules;
    char board[CELLS_MAX];
    struct buffer first = {0}, second = {0};
    struct loaded_game again;
    struct problem problem;
    sgf_write(&first, record);
    if (!rules_are_valid(rules->rows, rules->cols, rules->k) || !rules_agree(rules) ||
        rules_replay(rules, record->moves, record->game.ply, board).ply != record->game.ply ||
        !game_file_read(&first, options, &again, &problem) || again.notes.count > 0)
        abort();
    sgf_write(&second, &again.record);
    if (strcmp(first.data, second.data) != 0)
        abort();
    buffer_add_text(shown, first.data);
    buffer_free(&first);
    buffer_free(&second);
}

static void check_moves_text(const struct record *record)
{
    struct buffer first = {0}, second = {0};
    struct request no_options;
    struct loaded_game again;
    struct problem problem;
    request_init(&no_options, REQUEST_LOAD);
    move_list_write(&first, record);
    if (!game_file_read(&first, &no_options, &again, &problem))
        abort();
    move_list_write(&second, &again.record);
    if (strcmp(first.data, second.data) != 0)
        abort();
    buffer_free(&first);
    buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer file = copy_of(data, size), shown = {0};
    struct request options;
    struct loaded_game game;
    struct problem problem;
    request_init(&options, REQUEST_LOAD);
    request_set_number(&options, FIELD_RULE, (int64_t)(size % RULE_COUNT));
    if (game_file_read(&file, &options, &game, &problem)) {
        game_file_say_notes(&shown, LANG_EN, &game);
        check_game(&game.record, &options, &shown);
        check_moves_text(&game.record);
    } else {
        problem_say(&shown, LANG_EN, &problem);
    }
    buffer_free(&file);
    check_shown(&shown);
    return 0;
}
