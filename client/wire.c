#include "client/wire.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/clock.h"
#include "common/base/descriptor.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/system.h"
#include "common/protocol/request_json.h"
#include "common/protocol/version.h"

enum {
    READ_BYTES = 16 * 1024,
    MESSAGE_BYTES_MAX = 1024 * 1024,
    REPLY_MS = 5000,
};

static bool wait_for(const struct wire *wire, short events, int64_t deadline)
{
    struct pollfd fds[] = {{wire->fd, events, 0}, {wire->interrupt, POLLIN, 0}};
    while (poll(fds, COUNT_OF(fds), (int)number_max(0, deadline - clock_ms())) < 0 &&
           errno == EINTR)
        continue;
    return fds[0].revents != 0;
}

void wire_close(struct wire *wire)
{
    if (wire->fd >= 0)
        close(wire->fd);
    wire->fd = -1;
    buffer_free(&wire->input);
}

/* Returns 0, or why not. */
static int try_address(struct wire *wire, const struct addrinfo *address, int64_t deadline)
{
    wire->fd = descriptor_socket(address->ai_family, SOCK_STREAM);
    if (wire->fd < 0)
        return errno;
    descriptor_set_option(wire->fd, IPPROTO_TCP, TCP_NODELAY, 1);
    system_set_keepalive(wire->fd,
                         (struct keepalive){.idle_s = 3, .interval_s = 3, .give_up_s = 10});
    int error = ETIMEDOUT;
    if (connect(wire->fd, address->ai_addr, address->ai_addrlen) != 0 && errno != EINPROGRESS)
        error = errno;
    else if (wait_for(wire, POLLOUT, deadline))
        getsockopt(wire->fd, SOL_SOCKET, SO_ERROR, &error, &(socklen_t){sizeof error});
    if (error != 0)
        wire_close(wire);
    return error;
}

static bool await(struct wire *wire, struct decoded *decoded, int64_t deadline)
{
    enum wire_result result = WIRE_EMPTY;
    while ((result = wire_read(wire, decoded)) == WIRE_EMPTY && wait_for(wire, POLLIN, deadline))
        continue;
    return result == WIRE_MESSAGE;
}

static bool read_greeting(struct wire *wire, const char *name, int timeout_ms,
                          struct problem *problem)
{
    struct decoded greeting;
    if (!await(wire, &greeting, clock_ms() + timeout_ms))
        return FAIL(problem, P_NOT_A_SERVER, name);
    if (greeting.message.type == MESSAGE_ERROR)
        return FAIL(problem, P_SERVER_REFUSES, name, greeting.message.error.text);
    if (greeting.message.type != MESSAGE_HELLO || greeting.message.protocol < PROTOCOL_VERSION)
        return FAIL(problem, P_NOT_A_SERVER, name);
    wire->is_older = greeting.message.is_older;
    return true;
}

static bool open_port(struct wire *wire, const struct host_port *server, int timeout_ms,
                      struct problem *problem)
{
    struct addrinfo *found = NULL;
    char name[ADDRESS_SIZE];
    /* With no host the answer is both loopback addresses, and no name server is asked. */
    const char *host = strcmp(server->host, "localhost") == 0 ? NULL : server->host;
    if (getaddrinfo(host, NUM(server->port), &(struct addrinfo){.ai_socktype = SOCK_STREAM},
                    &found) != 0)
        return FAIL(problem, P_NO_SUCH_HOST, server->host);
    int error = ENOENT;
    for (const struct addrinfo *address = found; address != NULL && error != 0;
         address = address->ai_next)
        error = try_address(wire, address, clock_ms() + timeout_ms);
    freeaddrinfo(found);
    return error == 0 ||
           FAIL(problem, P_CANNOT_REACH, host_port_text(server, name), strerror(error));
}

static bool open_file(struct wire *wire, struct problem *problem)
{
    wire->fd = descriptor_connect_to(wire->file);
    return wire->fd >= 0 || FAIL(problem, P_SERVER_FAILED, strerror(errno));
}

bool wire_open(struct wire *wire, const struct host_port *server, int timeout_ms,
               struct problem *problem)
{
    char text[ADDRESS_SIZE];
    const bool by_file = wire->file[0] != '\0';
    if (by_file ? !open_file(wire, problem) : !open_port(wire, server, timeout_ms, problem))
        return false;
    if (read_greeting(wire, by_file ? wire->file : host_port_text(server, text), timeout_ms,
                      problem))
        return true;
    wire_close(wire);
    return false;
}

bool wire_is_local(const struct wire *wire)
{
    struct sockaddr_in6 near = {0}, far = {0};
    getsockname(wire->fd, (struct sockaddr *)&near, &(socklen_t){sizeof near});
    getpeername(wire->fd, (struct sockaddr *)&far, &(socklen_t){sizeof far});
    near.sin6_port = far.sin6_port; /* it lies at the same place in an IPv4 address */
    return wire->file[0] != '\0' || memcmp(&near, &far, sizeof near) == 0;
}

void wire_send(struct wire *wire, const struct request *request)
{
    struct buffer line = {0};
    request_encode(request, &line);
    /* Very little is ever on its way, so a socket with no room for it is broken. */
    if (send(wire->fd, line.data, line.size, MSG_NOSIGNAL) != (ssize_t)line.size)
        shutdown(wire->fd, SHUT_RDWR);
    buffer_free(&line);
}

enum wire_result wire_read(struct wire *wire, struct decoded *decoded)
{
    struct buffer *input = &wire->input;
    char *end = NULL;
    while (input->size == 0 || (end = memchr(input->data, '\n', input->size)) == NULL) {
        const ssize_t size = recv(wire->fd, buffer_reserve(input, READ_BYTES), READ_BYTES, 0);
        if (size < 0 && (errno == EAGAIN || errno == EINTR))
            return WIRE_EMPTY;
        if (size <= 0 || input->size > MESSAGE_BYTES_MAX)
            return WIRE_BROKEN;
        buffer_set_size(input, input->size + (size_t)size);
    }
    const size_t size = (size_t)(end - input->data);
    *end = '\0';
    const bool sound = message_decode(input->data, size, decoded);
    buffer_drop_front(input, size + 1);
    return sound ? WIRE_MESSAGE : WIRE_BROKEN;
}

bool wire_call(struct wire *wire, const struct request *request, struct decoded *reply)
{
    const int64_t deadline = clock_ms() + REPLY_MS;
    wire_send(wire, request);
    while (clock_ms() < deadline && await(wire, reply, deadline))
        if (reply->message.id != NULL)
            return true;
    return false;
}
