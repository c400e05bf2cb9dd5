/* A line as the server reads a request, and as the client reads and shows a message. */
#include "common/protocol/message_json.h"
#include "common/protocol/request_json.h"
#include "common/text/dialog.h"
#include "tests/fuzz/shown.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer line = copy_of(data, size), shown = {0};
    struct request request;
    struct problem problem;
    if (!request_decode(line.data, line.size, &request, &problem))
        problem_say(&shown, LANG_EN, &problem);
    for (enum field field = 0; field < FIELD_COUNT; field++)
        if (field_forms[field].kind == KIND_TEXT)
            buffer_add_text(&shown, (const char *)&request + field_forms[field].offset);
    buffer_free(&line);

    struct decoded decoded;
    struct dialog dialog;
    line = copy_of(data, size);
    struct dialog_output output = {.said = &shown, .drawn = &shown};
    dialog_init(&dialog, size % 2 == 0 ? LANG_EN : LANG_ZH, &output);
    dialog.pending = (struct pending){.kind = PENDING_RECORD,
                                      .purpose = (enum purpose)(size / 2 % (PURPOSE_EXPORT + 1)),
                                      .move = (int)(size % 8) - 1};
    request_init(&request, (enum request_type)(size % REQUEST_COUNT));
    if (message_decode(line.data, line.size, &decoded)) {
        decoded.message.asked = &request;
        dialog_show(&dialog, &decoded.message, NULL);
    }
    dialog_continues(&dialog, &request);
    dialog_free(&dialog);
    buffer_free(&line);
    check_shown(&shown);
    return 0;
}
