/* Whatever the words parser accepts, the server must accept as JSON too: the client relies on it.
 */
#include "common/protocol/request_json.h"
#include "common/text/dialog.h"
#include "tests/fuzz/shown.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer line = copy_of(data, size), shown = {0}, json = {0};
    struct dialog dialog;
    struct dialog_output output = {.said = &shown, .drawn = &shown};
    struct command command;
    struct request same;
    struct problem problem;
    dialog_init(&dialog, LANG_EN, &output);
    dialog.rules = (struct rules){9, 9, 5, RULE_FREESTYLE};
    dialog.status = (enum status)(size % (STATUS_NONE + 1));
    if (dialog_read(&dialog, line.data, line.size, &command) && dialog_obey(&dialog, &command)) {
        request_encode(&command.request, &json);
        buffer_set_size(&json, json.size - 1);
        if (!request_decode(json.data, json.size, &same, &problem) ||
            same.type != command.request.type || same.given != command.request.given)
            abort();
    }
    dialog_free(&dialog);
    buffer_free(&line);
    buffer_free(&json);
    check_shown(&shown);
    return 0;
}
