/* Reads the command line, and gives the client to one of its two faces. */
#include <errno.h>
#include <langinfo.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/client.h"
#include "common/base/descriptor.h"
#include "common/base/system.h"
#include "common/protocol/version.h"
#include "common/text/help.h"

enum { EXIT_USAGE = 2, PING_MS = 3000 };

/* A signal only makes this pipe readable. That ends any wait, and the client then leaves its loop
 * and tidies up as it always does. A signal handler can reach only a global. */
static int signal_pipe[2] = {-1, -1};

static void note_signal(int number)
{
    const int error = errno;
    (void)!write(signal_pipe[1], &number, 1);
    errno = error;
}

static int catch_signals(void)
{
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    (void)signal(SIGPIPE, SIG_IGN);
    if (!descriptor_pipe(signal_pipe))
        return -1;
    descriptor_set_nonblocking(signal_pipe[1]);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        sigaction(endings[i],
                  &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
    return signal_pipe[0];
}

static bool play(const struct options *options, struct problem *problem)
{
    struct client *client = memory_zeroed(sizeof *client);
    client->options = *options;
    client->on_terminal = isatty(STDIN_FILENO) != 0;
    if (client->on_terminal && !paths_state_file("", client->folder))
        client->folder[0] = '\0';
    client->full_screen = !options->plain && screen_is_possible();
    if (client_start(client, catch_signals()))
        (client->full_screen ? screen_run : plain_run)(client);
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
    struct wire wire = {.fd = -1, .interrupt = -1};
    SAY_LINE(out, options->lang, P_PONG);
    if (!wire_open(&wire, &options->server, PING_MS, problem))
        return false;
    const bool answers = wire_call(&wire, &(struct request){.type = REQUEST_PING}, &reply) &&
                         reply.message.type == MESSAGE_PONG;
    wire_close(&wire);
    return answers ||
           FAIL(problem, P_NOT_A_SERVER, host_port_text(&options->server, (char[ADDRESS_SIZE]){0}));
}

static bool run(const struct options *options, struct buffer *out, struct problem *problem)
{
    switch (options->mode) {
    case MODE_HELP:
        SAY_LINE(out, options->lang, P_CLIENT_USAGE);
        render_help(out, options->lang, true);
        buffer_add_text(out, "\n");
        render_club_help(out, options->lang);
        buffer_add_text(out, "\n");
        render_tournament_help(out, options->lang);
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
        buffer_free(&text);
        problem_say(&text, options.lang, &problem);
        (void)fprintf(stderr, "inarow: %s\n", text.data);
    }
    buffer_free(&text);
    return status;
}
