#include "server/config.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/host_port.h"
#include "common/protocol/version.h"
#include "common/text/render.h"
#include "server/log.h"

enum kind { FLAG_SWITCH, FLAG_NUMBER, FLAG_TEXT, FLAG_LANG, FLAG_WEB_PORT, FLAG_ACTION };

struct flag {
    const char *name, *value;
    enum kind kind;
    enum phrase help;
    size_t offset;
    int64_t usual, low, high;
};

#define AT(field) offsetof(struct config, field)

static const struct flag flags[] = {
    {"--bind", "ADDR", FLAG_TEXT, P_FLAG_BIND, AT(bind), 0, 0, 0},
    {"--port", "N", FLAG_NUMBER, P_FLAG_PORT, AT(port), DEFAULT_PORT, 0, UINT16_MAX},
    {"--web-port", "N", FLAG_WEB_PORT, P_FLAG_WEB_PORT, AT(web_port), 0, 0, 0},
    {"--public", "", FLAG_SWITCH, P_FLAG_PUBLIC, AT(is_public), 0, 0, 0},
    {"--advertise", "HOST", FLAG_TEXT, P_FLAG_ADVERTISE, AT(advertise), 0, 0, 0},
    {"--in-container", "", FLAG_SWITCH, P_FLAG_IN_CONTAINER, AT(in_container), 0, 0, 0},
    {"--no-discovery", "", FLAG_SWITCH, P_FLAG_NO_DISCOVERY, AT(no_discovery), 0, 0, 0},
    {"--db", "PATH", FLAG_TEXT, P_FLAG_DB, AT(db), 0, 0, 0},
    {"--keep-games", "N", FLAG_NUMBER, P_FLAG_KEEP_GAMES, AT(keep_games), 1000000, 1, 500000000},
    {"--grace", "SECONDS", FLAG_NUMBER, P_FLAG_GRACE, AT(grace_s), 600, 0, 2000000},
    {"--first-line", "SECONDS", FLAG_NUMBER, P_FLAG_FIRST_LINE, AT(first_line_s), 900, 1, 2000000},
    {"--max-connections", "N", FLAG_NUMBER, P_FLAG_MAX_CONNECTIONS, AT(max_connections), 20000, 1,
     INT32_MAX},
    {"--max-games", "N", FLAG_NUMBER, P_FLAG_MAX_GAMES, AT(max_games), 20000, 1, INT32_MAX},
    {"--max-per-address", "N", FLAG_NUMBER, P_FLAG_MAX_PER_ADDRESS, AT(max_per_address), 256, 0,
     INT32_MAX},
    {"--max-think-ms", "N", FLAG_NUMBER, P_FLAG_MAX_THINK, AT(max_think_ms), 10000, 1, 3600000},
    {"--no-chat", "", FLAG_SWITCH, P_FLAG_NO_CHAT, AT(no_chat), 0, 0, 0},
    {"--lang", "LANG", FLAG_LANG, P_FLAG_LANG, AT(lang), 0, 0, 0},
    {"--log-level", "LEVEL", FLAG_TEXT, P_FLAG_LOG_LEVEL, AT(log_level), 0, 0, 0},
    {"--stop-at-eof", "", FLAG_SWITCH, P_FLAG_STOP_AT_EOF, AT(stop_at_eof), 0, 0, 0},
    {"--owner-socket", "PATH", FLAG_TEXT, P_FLAG_OWNER_SOCKET, AT(owner_socket), 0, 0, 0},
    {"--help", "", FLAG_ACTION, P_FLAG_HELP, AT(help), 0, 0, 0},
    {"--version", "", FLAG_ACTION, P_FLAG_VERSION, AT(version), 0, 0, 0},
};

static bool read_web_port(const char *value, int64_t *port)
{
    *port = WEB_PORT_NONE;
    return strcmp(value, "none") == 0 ||
           (number_parse(value, port) && *port >= 0 && *port <= UINT16_MAX);
}

/* `source` is the flag or variable, for the message. */
static bool set(struct config *config, const struct flag *flag, const char *source,
                const char *value, struct problem *problem)
{
    static const char *const truths[] = {"0", "1", "false", "true", "no", "yes", NULL};
    void *field = (char *)config + flag->offset;
    if (flag->kind == FLAG_NUMBER) {
        int64_t *number = field;
        char range[48];
        (void)snprintf(range, sizeof range, "%s..%s", NUM(flag->low), NUM(flag->high));
        if (!number_parse(value, number) || *number < flag->low || *number > flag->high)
            return FAIL(problem, P_FLAG_BAD_VALUE, source, value, range);
        return true;
    }
    if (flag->kind == FLAG_WEB_PORT) {
        if (!read_web_port(value, field))
            return FAIL(problem, P_FLAG_BAD_VALUE, source, value, "0..65535, none");
        return true;
    }
    if (flag->kind == FLAG_LANG) {
        config->lang = names_find(lang_names, value);
        if (config->lang == LANG_COUNT)
            return FAIL(problem, P_FLAG_BAD_VALUE, source, value, "en, zh");
        return true;
    }
    if (flag->kind != FLAG_TEXT) {
        *(bool *)field = names_find(truths, value) % 2 == 1;
        if (truths[names_find(truths, value)] == NULL)
            return FAIL(problem, P_FLAG_BAD_VALUE, source, value, "1, 0");
        return true;
    }
    *(const char **)field = value;
    if (*value == '\0')
        return FAIL(problem, P_FLAG_NEEDS_VALUE, source);
    if (field == &config->log_level && names_find(log_level_names, value) == LOG_LEVEL_COUNT)
        return FAIL(problem, P_FLAG_BAD_VALUE, source, value, "error, warn, info, debug");
    if (field == &config->advertise && !host_port_parse(value, 0, &(struct host_port){0}))
        return FAIL(problem, P_FLAG_BAD_VALUE, source, value, "HOST[:PORT]");
    return true;
}

static bool read_variable(struct config *config, const struct flag *flag, struct problem *problem)
{
    char name[32];
    (void)snprintf(name, sizeof name, "INAROW_%s", flag->name + 2);
    for (char *at = name; *at != '\0'; at++)
        *at = (char)(*at == '-' ? '_' : toupper((unsigned char)*at));
    const char *value = getenv(name);
    return value == NULL || *value == '\0' || flag->kind == FLAG_ACTION ||
           set(config, flag, name, value, problem);
}

static const struct flag *find_flag(const char *argument)
{
    if (strcmp(argument, "-h") == 0)
        argument = "--help";
    const size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (strlen(flags[i].name) == length && strncmp(argument, flags[i].name, length) == 0)
            return &flags[i];
    return NULL;
}

bool config_read(struct config *config, int argc, char *const argv[], struct problem *problem)
{
    *config = (struct config){.web_port = WEB_PORT_USUAL, .log_level = log_level_names[LOG_INFO]};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        if (flags[i].kind == FLAG_NUMBER)
            memcpy((char *)config + flags[i].offset, &flags[i].usual, sizeof flags[i].usual);
        if (!read_variable(config, &flags[i], problem))
            return false;
    }
    for (int i = 1; i < argc; i++) {
        const struct flag *flag = find_flag(argv[i]);
        if (flag == NULL)
            return FAIL(problem, P_FLAG_UNKNOWN, argv[i]);
        const char *value = strchr(argv[i], '=');
        if (value != NULL)
            value++;
        else if (*flag->value == '\0')
            value = "1";
        else if (i + 1 < argc && strncmp(argv[i + 1], "--", 2) != 0)
            value = argv[++i];
        else
            return FAIL(problem, P_FLAG_NEEDS_VALUE, flag->name);
        if (!set(config, flag, flag->name, value, problem))
            return false;
    }
    if (!config_has_ports(config) && config->owner_socket == NULL)
        return FAIL(problem, P_NO_WAY_IN);
    return true;
}

bool config_has_ports(const struct config *config)
{
    return config->bind == NULL || strcmp(config->bind, "none") != 0;
}

void config_usage(struct buffer *out, enum lang lang)
{
    SAY_LINE(out, lang, P_SERVER_USAGE);
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        char form[40];
        (void)snprintf(form, sizeof form, "  %s %s", flags[i].name, flags[i].value);
        render_padded(out, form, 24);
        SAY(out, lang, flags[i].help);
        if (flags[i].kind == FLAG_NUMBER)
            SAY(out, lang, P_FLAG_DEFAULT, NUM(flags[i].usual));
        buffer_add_text(out, "\n");
    }
    SAY_LINE(out, lang, P_SERVER_USAGE_END);
}
