/* The files of client/web, which embed.sh turns into C when the server is built. */
#ifndef SERVER_WEB_EMBEDDED_H
#define SERVER_WEB_EMBEDDED_H

#include <stddef.h>

struct embedded_file {
    const char *name; /* without its folder */
    const unsigned char *bytes;
    size_t size;
};

/* The last entry has no name. */
extern const struct embedded_file embedded_files[];
/* Every word in capitals that those files hold, such as the names of phrases. NULL ends them. */
extern const char *const embedded_capitals[];

#endif
