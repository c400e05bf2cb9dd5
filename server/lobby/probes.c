/* Finding the pages that are no longer there. A phone that sleeps may keep its socket open, and the
 * timers of a hidden tab hardly run. But a page that runs at all can answer an event, so the server
 * asks. A program that wants this says `alive` once. */
#include <stdlib.h>

#include "common/base/memory.h"
#include "server/lobby/parts.h"

enum {
    QUIET_MS = 4000,  /* from a player's last request to a probe */
    ANSWER_MS = 9000, /* from the probe to giving them up */
};

static void send_probe(struct lobby *lobby, struct probing *probing)
{
    if (!probing->is_awaited)
        alarms_set(&lobby->probes, &probing->alarm, lobby->now + ANSWER_MS);
    probing->is_awaited = true;
    lobby->ports.deliver(lobby->ports.context, probing->player,
                         &(struct message){.type = MESSAGE_PROBE, .probe = ++probing->sent});
}

void probes_note_request(struct lobby *lobby, struct player *player, const struct request *request)
{
    if (player->seat != MARK_NONE && player->game->is_doubted[player->seat]) {
        player->game->is_doubted[player->seat] = false;
        registry_mark_unsettled(lobby, player->game);
    }
    if (request->type == REQUEST_ALIVE && player->probing == NULL) {
        player->probing = memory_zeroed(sizeof *player->probing);
        player->probing->player = player;
    }
    struct probing *probing = player->probing;
    if (probing == NULL)
        return;
    const bool is_unseen = player->seat != MARK_NONE && player->game->is_unseen[player->seat];
    /* Any other request may have been on its way before the game was shown. */
    if (is_unseen && request->probe < probing->shows)
        return;
    if (is_unseen) {
        player->game->is_unseen[player->seat] = false;
        registry_mark_unsettled(lobby, player->game);
    }
    probing->is_awaited = false;
    alarms_set(&lobby->probes, &probing->alarm, lobby->now + QUIET_MS);
}

void probes_ask_if_shown(struct lobby *lobby, struct game *game)
{
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        struct probing *probing = game->seated[seat] != NULL ? game->seated[seat]->probing : NULL;
        if (probing == NULL || game->saved.settings.initial_ms == 0 ||
            saved_game_has_moved(&game->saved, seat))
            continue;
        game->is_unseen[seat] = true;
        send_probe(lobby, probing);
        probing->shows = probing->sent;
    }
}

void probes_stop(struct lobby *lobby, struct player *player)
{
    if (player->probing == NULL)
        return;
    alarms_set(&lobby->probes, &player->probing->alarm, NEVER);
    free(player->probing);
    player->probing = NULL;
}

int64_t probes_next_due(const struct lobby *lobby)
{
    const struct alarm *alarm = alarms_first(&lobby->probes);
    return alarm != NULL ? alarm->due : NEVER;
}

/* Their answer may be behind a line that the server itself is holding back. */
static bool may_be_held_back(const struct player *player)
{
    return player->question != NULL || player->queued.list != NULL || player->is_next_up ||
           (player->seat != MARK_NONE && player->game->question != NULL);
}

void probes_tick(struct lobby *lobby, int64_t heard_until)
{
    while (probes_next_due(lobby) <= heard_until) {
        struct probing *probing = CONTAINER_OF(alarms_first(&lobby->probes), struct probing, alarm);
        if (probing->is_awaited && !may_be_held_back(probing->player)) {
            alarms_set(&lobby->probes, &probing->alarm, NEVER);
            lobby->ports.drop(lobby->ports.context, probing->player);
            continue;
        }
        probing->is_awaited = false;
        send_probe(lobby, probing);
    }
}
