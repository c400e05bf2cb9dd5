/* Version 0.3.0 kept a file `seat-*` for each seat or tournament, with its server, code and token.
 * Here each is given to the user's key, which takes no seat and so starts no clock. A file is
 * deleted only once that is done: its server may be down, or another may have its address. */
#include "client/client.h"

#include <string.h>
#include <unistd.h>

struct old_seat {
    char path[PATH_MAX], server[ADDRESS_SIZE], token[TOKEN_SIZE];
};

static bool next_seat(const struct client *client, DIR **folder, struct old_seat *seat)
{
    _Static_assert(ADDRESS_SIZE == 272 && TOKEN_SIZE == 64, "the widths given to sscanf");
    char line[LINE_SIZE];
    while (saved_next_file(client, folder, "seat-", seat->path))
        if (sscanf(saved_first_line(seat->path, line), "%271[!-~] %*6[!-~] %63[!-~]", seat->server,
                   seat->token) == 2)
            return true;
    return false;
}

void old_seats_list_servers(const struct client *client, struct known_servers *known)
{
    struct old_seat seat;
    for (DIR *folder = NULL; next_seat(client, &folder, &seat);)
        saved_add_server(known, seat.server);
}

/* A second window knew the user's hosted server as localhost. */
static bool may_be_at(const struct old_seat *seat, const char *address)
{
    return strcmp(seat->server, address) == 0 ||
           (strcmp(address, HOSTED_ADDRESS) == 0 &&
            strstr(seat->server, "localhost:") == seat->server);
}

void old_seats_claim(const struct client *client, struct wire *wire, const struct visit *visit)
{
    struct old_seat seat;
    struct decoded reply;
    for (DIR *folder = NULL; visit->is_key_kept && next_seat(client, &folder, &seat);) {
        struct request claim = {.type = REQUEST_CLAIM};
        if (may_be_at(&seat, visit->address) &&
            request_set_text(&claim, FIELD_TOKEN, seat.token, &(struct problem){0}) &&
            wire_call(wire, &claim, &reply) && reply.message.type == MESSAGE_OK)
            unlink(seat.path);
    }
}
