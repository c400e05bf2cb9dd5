/* The line-by-line face, for pipes, simple terminals and screen readers. */
#include "client/client.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/utf8.h"

enum { READ_BYTES = 4096, ECHO_SIZE = 1024 };

struct input {
    struct buffer bytes;
    bool ended;
    bool after_cr; /* the last line ended with CR, so an LF now is part of that ending */
};

bool plain_print(struct client *client)
{
    const bool printed = fputs(buffer_text(&client->said), stdout) >= 0 && fflush(stdout) == 0;
    buffer_free(&client->said);
    return printed;
}

static void read_more(struct input *input)
{
    /* What makes a line too long is kept, and the rest of it dropped. */
    if (input->bytes.size > LINE_BYTES_MAX + 2)
        buffer_set_size(&input->bytes, LINE_BYTES_MAX + 2);
    const ssize_t size = read(STDIN_FILENO, buffer_reserve(&input->bytes, READ_BYTES), READ_BYTES);
    if (size > 0)
        buffer_set_size(&input->bytes, input->bytes.size + (size_t)size);
    else
        input->ended = size == 0 || (errno != EINTR && errno != EAGAIN);
    if (input->after_cr && size > 0 && input->bytes.data[0] == '\n')
        buffer_drop_front(&input->bytes, 1);
    input->after_cr = input->after_cr && size < 0;
}

static char *line_end(const struct input *input)
{
    if (input->bytes.size == 0)
        return NULL;
    char *const stop = input->bytes.data + input->bytes.size;
    for (char *end = input->bytes.data; end < stop; end++)
        if (*end == '\n' || *end == '\r')
            return end;
    return input->ended ? stop : NULL;
}

static void take_line(struct client *client, struct input *input, char *end)
{
    char *line = input->bytes.data;
    const size_t returns = strspn(end, "\r");
    const size_t used = (size_t)(end - line) + (end[returns] == '\n' ? returns + 1 : 1);
    input->after_cr = strcmp(end, "\r") == 0;
    *end = '\0';
    if (!client->on_terminal) {
        /* As a terminal would, so that the output reads as a conversation. It may go to a log. */
        char echo[ECHO_SIZE];
        utf8_clean(echo, sizeof echo, words_give_key(line) ? "key ..." : line);
        buffer_add_text(&client->said, echo);
        buffer_add_text(&client->said, "\n");
    }
    client_type(client, line, (size_t)(end - line));
    buffer_drop_front(&input->bytes, used);
}

static bool has_title(const struct client *client)
{
    const char *type = getenv("TERM");
    return client->on_terminal && isatty(STDOUT_FILENO) != 0 && type != NULL &&
           strcmp(type, "dumb") != 0;
}

static void prompt(struct client *client)
{
    static const enum phrase questions[] = {[ASKING_TAKE_OVER] = P_PROMPT_TAKE_OVER,
                                            [ASKING_CHOICE] = P_PROMPT_PICK,
                                            [ASKING_QUIT] = P_PROMPT_QUIT,
                                            [ASKING_REPLACE] = P_PROMPT_REPLACE};
    if (client->asking == ASKING_NOTHING)
        dialog_prompt(&client->dialog);
    else if (client->asking == ASKING_QUIT && client_holds_up_tournament(client))
        dialog_prompt_with(&client->dialog, P_PROMPT_STOP);
    else
        dialog_prompt_with(&client->dialog, questions[client->asking]);
}

void plain_run(struct client *client)
{
    struct input input = {0};
    for (client_work(client); !client->finished; client_work(client)) {
        const bool ready = client_is_ready(client);
        char *end = line_end(&input);
        if (input.ended && end == NULL && (ready || client->on_terminal))
            break;
        if (ready && client->wire.fd >= 0)
            prompt(client);
        if (ready && end != NULL)
            take_line(client, &input, end);
        if (has_title(client))
            title_set(client);
        if (!plain_print(client) || client->finished)
            break;
        const int woken = client_wait(client, end == NULL && !input.ended ? STDIN_FILENO : -1,
                                      ready && end != NULL ? 0 : -1);
        if ((woken & WAKE_SIGNAL) != 0)
            break;
        if ((woken & WAKE_INPUT) != 0)
            read_more(&input);
    }
    buffer_free(&input.bytes);
}
