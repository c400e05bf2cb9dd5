/* The client's command line. */
#ifndef CLIENT_OPTIONS_H
#define CLIENT_OPTIONS_H

#include "common/lang/problem.h"
#include "common/protocol/host_port.h"

enum mode { MODE_PLAY, MODE_HOST, MODE_LAN, MODE_PING, MODE_HELP, MODE_VERSION };

struct options {
    enum mode mode;
    bool is_utf8; /* the user's locale; this one is the caller's to set */
    bool plain;
    int patience_ms; /* how long a piped client waits for a server that is lost or frozen */
    bool names_lang;
    enum lang lang; /* the locale's, unless one is named */
    bool names_server;
    struct host_port server; /* this machine's, unless one is named */
    char host_words[256];    /* the `host` line that --host stands for */
};

bool options_read(struct options *options, int argc, char *const argv[], struct problem *problem);

#endif
