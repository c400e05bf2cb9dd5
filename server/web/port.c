#include "server/web/port.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/base/number.h"
#include "server/net/listener.h"

/* Returns 0 or an errno. The number 0 asks for any free port. */
static int listen_on(struct web_port *port, const struct config *config, uint16_t number)
{
    port->fd = listener_socket(config->bind, number);
    if (port->fd < 0)
        return errno;
    port->listening = endpoint_of_socket(port->fd);
    return 0;
}

bool web_port_open(struct web_port *port, const struct config *config, struct problem *problem)
{
    if (config->web_port == WEB_PORT_NONE || !config_has_ports(config))
        return true;
    if (config->web_port == WEB_PORT_USUAL) {
        port->usual_error = listen_on(port, config, config->port == 0 ? 0 : DEFAULT_WEB_PORT);
        if (port->usual_error == EADDRINUSE)
            listen_on(port, config, 0);
        return true;
    }
    const int error = listen_on(port, config, (uint16_t)config->web_port);
    if (error == EADDRINUSE)
        return FAIL(problem, P_WEB_PORT_BUSY, NUM(config->web_port));
    if (error != 0)
        return FAIL(problem, P_CANNOT_LISTEN, NUM(config->web_port), strerror(error));
    return true;
}

bool web_port_is_open(const struct web_port *port)
{
    return port->listening.port != 0;
}

void web_port_banner(const struct web_port *port, enum lang lang, struct buffer *out)
{
    if (!web_port_is_open(port)) {
        if (port->usual_error != 0)
            SAY_LINE(out, lang, P_BANNER_NO_WEB, NUM(DEFAULT_WEB_PORT),
                     strerror(port->usual_error));
        return;
    }
    char address[ENDPOINT_TEXT_SIZE];
    buffer_add_text(out, "web on ");
    buffer_add_text(out, endpoint_text(&port->listening, address));
    buffer_add_text(out, "\n");
    if (port->usual_error != 0)
        SAY_LINE(out, lang, P_BANNER_WEB_MOVED, NUM(DEFAULT_WEB_PORT), NUM(port->listening.port));
}

void web_port_close(struct web_port *port)
{
    if (web_port_is_open(port))
        close(port->fd);
}
