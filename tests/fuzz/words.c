/* Whatever the words parser accepts, the server must accept as JSON too: the client relies on it.
 */
#include "common/protocol/request_json.h"
#include "common/text/dialog.h"
#include "tests/fuzz/shown.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer line = copy_of(data, size), shown = {0}, json = {0};
    struct dialog dialog;
    struct request request, same;
    struct problem problem;
    dialog_init(&dialog, LANG_EN, (struct dialog_options){0});
    dialog.rules = (struct rules){9, 9, 5, RULE_FREESTYLE};
    dialog.status = (enum status)(size % (STATUS_NONE + 1));
    if (dialog_input(&dialog, line.data, line.size, &request, &shown) == DIALOG_SEND) {
        request_encode(&request, &json);
        buffer_set_size(&json, json.size - 1);
        if (!request_decode(json.data, json.size, &same, &problem) || same.type != request.type ||
            same.given != request.given)
            abort();
    }
    dialog_free(&dialog);
    buffer_free(&line);
    buffer_free(&json);
    check_shown(&shown);
    return 0;
}
