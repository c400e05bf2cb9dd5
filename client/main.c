#include <langinfo.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/plain.h"
#include "client/screen/screen.h"
#include "client/signals.h"
#include "client/talk.h"
#include "common/base/memory.h"
#include "common/base/system.h"
#include "common/protocol/version.h"
#include "common/text/help.h"

enum { EXIT_USAGE = 2, PING_MS = 3000 };

static bool play(const struct options *options, struct problem *problem)
{
    const bool full_screen = !options->plain && screen_is_possible();
    struct client *client = memory_zeroed(sizeof *client);
    if (client_start(client, options, isatty(STDIN_FILENO) != 0, full_screen, signals_catch())) {
        if (full_screen)
            screen_run(client);
        else
            plain_run(client);
    }
    client_stop(client);
    plain_print(client);
    const bool failed = client->failed;
    *problem = client->problem;
    free(client);
    return !failed;
}

static bool ping(const struct options *options, struct buffer *out, struct problem *problem)
{
    struct decoded reply;
    if (!talk_ask_once(&options->server, -1, PING_MS, REQUEST_PING, MESSAGE_PONG, &reply, problem))
        return false;
    SAY_LINE(out, options->lang, P_PONG);
    return true;
}

static bool run(const struct options *options, struct buffer *out, struct problem *problem)
{
    switch (options->mode) {
    case MODE_HELP:
        SAY_LINE(out, options->lang, P_CLIENT_USAGE);
        render_help(out, options->lang, true);
        buffer_add_text(out, "\n");
        render_club_help(out, options->lang);
        return true;
    case MODE_VERSION:
        buffer_add_text(out, "inarow " INAROW_VERSION "\n");
        return true;
    case MODE_PING:
        return ping(options, out, problem);
    case MODE_PLAY:
    case MODE_HOST:
    case MODE_LAN:
        break;
    }
    return play(options, problem);
}

int main(int argc, char *argv[])
{
    /* All text is UTF-8, even where the locale is not installed or says nothing. */
    struct options options = {.is_utf8 = setlocale(LC_CTYPE, "") != NULL &&
                                         strcmp(nl_langinfo(CODESET), "UTF-8") == 0};
    if (!options.is_utf8)
        system_use_utf8();
    struct problem problem;
    struct buffer text = {0};
    const int status = !options_read(&options, argc, argv, &problem) ? EXIT_USAGE
                       : run(&options, &text, &problem)              ? EXIT_SUCCESS
                                                                     : EXIT_FAILURE;
    if (status == EXIT_SUCCESS) {
        (void)fputs(buffer_text(&text), stdout);
    } else {
        problem_say(&text, options.lang, &problem);
        (void)fprintf(stderr, "inarow: %s\n", text.data);
    }
    buffer_free(&text);
    return status;
}
