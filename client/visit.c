/* What is said at the start of each connection: which server this is, and who the user is. */
#include "client/client.h"

#include <string.h>

bool visit_ask_server(const struct client *client, struct wire *wire, struct visit *visit)
{
    const struct request lang = {REQUEST_LANG, .given = FIELD_BIT(FIELD_LANG),
                                 .lang = client_lang(client)};
    struct decoded reply;
    if (!wire_call(wire, &lang, &reply) ||
        !wire_call(wire, &(struct request){.type = REQUEST_STATS}, &reply) ||
        reply.message.type != MESSAGE_STATS)
        return false;
    memcpy(visit->store, reply.message.stats.store, STORE_ID_SIZE);
    visit->is_temporary = reply.message.stats.is_temporary;
    visit->directions = directions_in(&reply.message);
    return true;
}

static void find_key(struct client *client, struct visit *visit)
{
    /* A window stays the same player, though another window may have changed the file. */
    if (strcmp(visit->store, client->visit.store) == 0) {
        memcpy(visit->key, client->visit.key, KEY_SIZE);
        visit->is_key_kept = client->visit.is_key_kept;
        return;
    }
    dialog_make_key(visit->key);
    keys_keep(client, visit, KEY_WANTED);
}

bool visit_introduce(struct client *client, struct wire *wire, struct visit *visit)
{
    struct request request = {.type = REQUEST_NAME};
    struct decoded reply;
    find_key(client, visit);
    /* Each of these is refused, and so left out, if it is empty. */
    request_set_text(&request, FIELD_KEY, visit->key, &(struct problem){0});
    request_set_text(&request, FIELD_NAME, client->name, &(struct problem){0});
    if (!wire_call(wire, &request, &reply))
        return false;
    /* A script is told no news, and needs the probes to tell a frozen server from a busy one. */
    if (!client->on_terminal)
        return wire_call(wire, &(struct request){.type = REQUEST_ALIVE}, &reply);
    old_seats_claim(client, wire, visit);
    request = (struct request){REQUEST_LIST, .given = FIELD_BIT(FIELD_FOLLOW), .follow = true};
    if (!wire_call(wire, &request, &reply))
        return false;
    request.type = REQUEST_MINE;
    if (!wire_call(wire, &request, &reply))
        return false;
    if (reply.message.type == MESSAGE_MINE)
        visit_note_own_games(client, visit, reply.message.mine);
    return true;
}

void visit_note_own_games(struct client *client, struct visit *visit, const struct mine *mine)
{
    struct own_row row;
    visit->mine = *mine;
    visit->has_news = false;
    for (int index = 0; own_games_next(mine, &index, LANG_EN, &row);)
        visit->has_news |= row.is_news;
    visit->organised[0] = '\0';
    for (int i = 0; i < mine->tournament_count; i++)
        if (mine->tournaments[i].name[0] == '\0' && mine->tournaments[i].stage != STAGE_OVER)
            memcpy(visit->organised, mine->tournaments[i].listed.code, CODE_SIZE);
    /* A request that is on its way may be about to take a seat. */
    if (visit->has_news || !client->is_pending)
        keys_keep(client, visit, visit->has_news ? KEY_HAS_GAMES : KEY_HAS_NONE);
}
