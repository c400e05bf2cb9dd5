/* What goes out: requests to the server, and sentences and the window's title to the user. */
#include <stdio.h>
#include <string.h>

#include "client/client.h"
#include "common/base/clock.h"

/* xterm's sequences, which other terminals follow. One that keeps no titles is left with none. */
#define TITLE_KEEP "\033[22;2t"
#define TITLE(text) "\033]2;" text "\033\\"
#define TITLE_RESTORE TITLE("") "\033[23;2t"

void talk_say_problem(struct client *client)
{
    const size_t start = client->said.size;
    const char first = phrase_text(client->dialog.look.lang, client->problem.phrase)[0];
    problem_say_line(&client->said, client->dialog.look.lang, &client->problem);
    /* The phrase may be worded to follow "inarow: ", but here it begins a sentence. */
    if (first >= 'a' && first <= 'z')
        client->said.data[start] = (char)(first - 'a' + 'A');
}

void talk_send(struct client *client, const struct request *request)
{
    client->request = *request;
    /* After a lost connection, a move is sent again only for the revision recorded here. */
    if (!request_has(request, FIELD_REV))
        client->request.rev = client->state.rev;
    client->sent_at = clock_ms();
    client->is_pending = true;
    wire_send(&client->wire, request);
}

void talk_return(struct client *client)
{
    struct request request = {.type = client->token[0] != '\0' ? REQUEST_RESUME : REQUEST_WATCH};
    if (request.type == REQUEST_RESUME)
        request_set_text(&request, FIELD_TOKEN, client->token, &client->problem);
    else
        request_set_code(&request, client->dialog.status != STATUS_NONE
                                       ? client->dialog.code
                                       : client->dialog.tournament);
    client->sent_at = clock_ms();
    client->returning = true;
    wire_send(&client->wire, &request);
}

void talk_set_title(struct client *client)
{
    const struct dialog *dialog = &client->dialog;
    struct look look = dialog->look;
    look.lang = client->options.is_utf8 ? look.lang : LANG_EN;
    enum phrase phrase = dialog->status == STATUS_WAITING ? P_WINDOW_WAITING : P_WINDOW_IDLE;
    if (dialog->status == STATUS_PLAYING)
        phrase = dialog->turn == look.you ? P_WINDOW_YOUR_MOVE : P_WINDOW_THEIR_MOVE;
    /* Names are safe to show, so nothing in the title can end its escape sequence. */
    struct buffer title = {0};
    SAY(&title, look.lang, phrase, LOOK_NAME(&look, dialog->turn == MARK_O ? MARK_O : MARK_X));
    /* A terminal that does not know UTF-8 would take some of its bytes for controls. */
    for (char *byte = title.data; !client->options.is_utf8 && *byte != '\0'; byte++)
        if ((unsigned char)*byte > '~')
            *byte = '?';
    if (strcmp(title.data, buffer_text(&client->title)) != 0)
        printf("%s" TITLE("%s"), client->title.size == 0 ? TITLE_KEEP : "", title.data);
    (void)fflush(stdout);
    buffer_free(&client->title);
    client->title = title;
}

void talk_restore_title(struct client *client)
{
    if (client->title.size > 0)
        (void)fputs(TITLE_RESTORE, stdout);
    (void)fflush(stdout);
    buffer_free(&client->title);
}
