/* Sockets and pipes that a program we start does not inherit. The caller closes them. */
#ifndef COMMON_BASE_DESCRIPTOR_H
#define COMMON_BASE_DESCRIPTOR_H

#include <stdbool.h>

/* A non-blocking socket, or -1 with errno set. */
int descriptor_socket(int family, int type);
/* The same, listening at a new socket file that only this user may use. */
int descriptor_listen_at(const char *path);
/* The same, connected to a socket file. */
int descriptor_connect_to(const char *path);
/* A blocking pipe: ends[0] reads and ends[1] writes. False, with errno set, on failure. */
bool descriptor_pipe(int ends[2]);
void descriptor_set_nonblocking(int fd);
/* Sets a socket option that is an int. Returns whether the system took it. */
bool descriptor_set_option(int fd, int level, int name, int value);

#endif
