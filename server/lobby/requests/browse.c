/* Requests for lists of games and people. */
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "server/lobby/requests/handlers.h"

static bool reply_and_free(const struct call *call, struct listing *listing)
{
    tell_reply(call, (struct message){.type = MESSAGE_GAMES, .page = &listing->page});
    free(listing);
    return true;
}

bool handle_list(const struct call *call)
{
    if (request_has(call->request, FIELD_FOLLOW))
        followers_set(call->lobby, call->player, call->request->follow,
                      seats_has_unfinished(call->player));
    return reply_and_free(call, listing_of_unfinished(call->lobby, call->request->offset));
}

bool handle_mine(const struct call *call)
{
    if (!require_key(call))
        return false;
    if (request_has(call->request, FIELD_FOLLOW))
        keys_follow(call->lobby, call->player, call->request->follow);
    costly_charge(call->lobby, call->player->address, NULL);
    mine_reply(call);
    return true;
}

bool handle_who(const struct call *call)
{
    const struct list *players = &call->lobby->players;
    struct people people = {.total = (int64_t)players->count};
    struct link *link = call->request->offset < people.total ? players->first : NULL;
    for (int64_t skip = call->request->offset; link != NULL && skip > 0; skip--)
        link = link->next;
    for (; link != NULL && people.count < PAGE_GAMES; link = link->next, people.count++) {
        const struct player *player = CONTAINER_OF(link, struct player, everyone);
        strncat(people.list[people.count].name, player->name, NAME_SIZE - 1);
        if (player->game != NULL && !game_is_secret(player->game))
            memcpy(people.list[people.count].game, player->game->code, CODE_SIZE);
    }
    return tell_reply(call, (struct message){.type = MESSAGE_PEOPLE, .people = &people});
}

bool handle_history(const struct call *call)
{
    return reply_and_free(call,
                          listing_of_finished(call->lobby, call->player, call->request->offset));
}
