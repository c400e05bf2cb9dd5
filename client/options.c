/* The client's command line. */
#include "client/client.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/utf8.h"
#include "common/protocol/version.h"

/* The leading '-' makes getopt_long give each ordinary word in its place, as the value WORD. */
#define SHORT_FLAGS "-h"
enum { WORD = 1, LONG_FLAG = 0, FLAG_LANG = MODE_VERSION + 1 };

/* Indexed by the mode that each flag chooses. --plain and --lang choose none. */
static const struct option flags[] = {[MODE_PLAY] = {.name = "plain"},
                                      [MODE_HOST] = {.name = "host"},
                                      [MODE_LAN] = {.name = "lan"},
                                      [MODE_PING] = {.name = "ping"},
                                      [MODE_HELP] = {.name = "help"},
                                      [MODE_VERSION] = {.name = "version"},
                                      [FLAG_LANG] = {.name = "lang", .has_arg = optional_argument},
                                      {0}};

static bool read_server(struct options *options, char *words_given, struct problem *problem)
{
    char whole[sizeof options->host_words];
    memcpy(whole, words_given, sizeof whole);
    char *port = strchr(words_given, ' ');
    if (port != NULL)
        *port++ = '\0';
    options->names_server = true;
    if (!host_port_parse(words_given, options->server.port, &options->server) ||
        (port != NULL && !port_parse(port, &options->server.port)))
        return FAIL(problem, P_BAD_ADDRESS, whole);
    return true;
}

bool options_parse_words(const char *first, const char *rest, struct command *command,
                         struct problem *problem)
{
    char line[LINE_BYTES_MAX];
    (void)snprintf(line, sizeof line, "%s%s", first, rest);
    return utf8_is_valid(line, strlen(line)) ? words_parse(line, NULL, command, problem)
                                             : FAIL(problem, P_NOT_UTF8);
}

/* Checked here, so that a slip is told before any server starts. */
static bool read_host_words(struct options *options, const char *words_given,
                            struct problem *problem)
{
    (void)snprintf(options->host_words, sizeof options->host_words, "host %.240s", words_given);
    return options_parse_words("", options->host_words, &(struct command){0}, problem);
}

static bool choose_mode(struct options *options, enum mode mode, const char *flag,
                        struct problem *problem)
{
    char earlier[sizeof "--version"];
    (void)snprintf(earlier, sizeof earlier, "--%s", flags[options->mode].name);
    if (mode == MODE_PLAY)
        options->plain = true;
    else if (options->mode == MODE_PLAY || mode >= MODE_HELP)
        options->mode = mode;
    else
        return FAIL(problem, P_FLAGS_CLASH, flag, earlier);
    return true;
}

/* The language follows an equals sign, or else is the next argument. */
static bool read_lang(struct options *options, char *const argv[], struct problem *problem)
{
    const char *name = optarg;
    if (name == NULL)
        name = argv[optind] != NULL ? argv[optind++] : "";
    const enum lang lang = names_find(lang_names, name);
    if (lang == LANG_COUNT)
        return FAIL(problem, P_BAD_LANG_FLAG, name);
    options->lang = lang;
    options->names_lang = true;
    return true;
}

bool options_read(struct options *options, int argc, char *const argv[], struct problem *problem)
{
    char words_given[sizeof options->host_words] = "";
    *options = (struct options){.is_utf8 = options->is_utf8,
                                .patience_ms = 15000,
                                .lang = phrase_locale_lang(),
                                .server = {"localhost", DEFAULT_PORT}};
    const char *usual_port = getenv("INAROW_PORT");
    if (usual_port != NULL)
        (void)port_parse(usual_port, &options->server.port);
    const char *patience = getenv("INAROW_PATIENCE_MS");
    int64_t ms = 0;
    if (patience != NULL && number_parse(patience, &ms))
        options->patience_ms = (int)number_clamp(ms, 100, INT32_MAX);
    opterr = 0;
    while (optind < argc) {
        const char *given = argv[optind];
        const size_t used = strlen(words_given);
        int mode = MODE_HELP;
        const int found = getopt_long(argc, argv, SHORT_FLAGS, flags, &mode);
        /* Abbreviations are refused, because a new flag could change what one means. */
        const bool is_flag = found == LONG_FLAG
                                 ? strcspn(given + 2, "=") == strlen(flags[mode].name)
                                 : strcmp(given, "-h") == 0;
        if (found == WORD && given[0] != '-')
            (void)snprintf(words_given + used, sizeof words_given - used, "%s%s",
                           used > 0 ? " " : "", given);
        else if (!is_flag)
            return FAIL(problem, P_FLAG_UNKNOWN, given);
        else if (mode == FLAG_LANG ? !read_lang(options, argv, problem)
                                   : !choose_mode(options, (enum mode)mode, given, problem))
            return false;
    }
    if (options->mode == MODE_HOST)
        return read_host_words(options, words_given, problem);
    if (words_given[0] == '\0' || options->mode >= MODE_HELP)
        return true;
    return options->mode == MODE_LAN ? FAIL(problem, P_FLAGS_CLASH, "--lan", words_given)
                                     : read_server(options, words_given, problem);
}
