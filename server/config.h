/* The server's flags, from the command line or from INAROW_* variables. */
#ifndef SERVER_CONFIG_H
#define SERVER_CONFIG_H

#include "common/lang/problem.h"

enum { DEFAULT_WEB_PORT = 3380 };
/* What `web_port` is when the flag is not given, and when it says `none`. */
enum { WEB_PORT_USUAL = -1, WEB_PORT_NONE = -2 };

/* Texts are borrowed from the arguments or the environment, and NULL when not given. */
struct config {
    const char *bind, *advertise, *db, *log_level, *owner_socket;
    int64_t port, web_port, keep_games, grace_s, first_line_s;
    int64_t max_connections, max_games, max_per_address, max_think_ms;
    enum lang lang;
    bool is_public, in_container, no_discovery, no_chat, stop_at_eof, help, version;
};

bool config_read(struct config *config, int argc, char *const argv[], struct problem *problem);
/* False for `--bind none`: only the owner's socket then leads to the server. */
bool config_has_ports(const struct config *config);
void config_usage(struct buffer *out, enum lang lang);

#endif
