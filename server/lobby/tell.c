/* Replies and events, and who gets them. A message is only lent to the `deliver` port. `cause`
 * is the player who gets no event, having had a reply, or NULL. */
#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

/* A simple bot has no use for this, and it would lengthen each of its states. */
static struct if_away if_away_of(const struct lobby *lobby, const struct player *player)
{
    if (player->by_key.key == 0 && !player->uses_words)
        return (struct if_away){0};
    return absence_if_gone(player->game, player->seat, lobby->options.grace_ms);
}

static void deliver(struct lobby *lobby, struct player *to, struct message *message)
{
    if (message->type == MESSAGE_STATE) {
        message->you = to->seat;
        message->prospects = prospects_of(to->game, to->seat);
        to->can = message->prospects.can;
        to->if_away = message->prospects.if_away = if_away_of(lobby, to);
        to->watchers = to->seat != MARK_NONE ? (int32_t)to->game->watchers.count : 0;
        message->watchers = to->watchers;
    }
    lobby->ports.deliver(lobby->ports.context, to, message);
}

bool tell_reply(const struct call *call, struct message message)
{
    message.id = &call->request->id;
    message.asked = call->request;
    deliver(call->lobby, call->player, &message);
    return true;
}

static void tell_others(struct lobby *lobby, const struct game *game, const struct player *cause,
                        struct message message)
{
    if (message.serial == 0)
        message.serial = ++lobby->last_serial;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->seated[seat] != NULL && game->seated[seat] != cause)
            deliver(lobby, game->seated[seat], &message);
    LIST_EACH (link, &game->watchers) {
        struct player *watcher = CONTAINER_OF(link, struct player, watching);
        if (watcher != cause)
            deliver(lobby, watcher, &message);
    }
}

bool tell_state_reply(const struct call *call, const char *token, bool changed)
{
    struct lobby *lobby = call->lobby;
    struct state state;
    game_state(call->player->game, lobby->now, &state);
    struct message message = {.type = MESSAGE_STATE,
                              .serial = ++lobby->last_serial,
                              .token = token,
                              .state = &state,
                              .task = call->task};
    tell_reply(call, message);
    message.token = NULL;
    if (changed)
        tell_others(lobby, call->player->game, call->player, message);
    if (token != NULL && lobby->retry_at != 0)
        tell_notice(lobby, call->player, NOTICE_STORAGE, P_NOTICE_STORAGE_FAILS);
    return true;
}

void tell_state(struct lobby *lobby, const struct game *game)
{
    if (!game_has_anyone(game))
        return;
    struct state state;
    game_state(game, lobby->now, &state);
    tell_others(lobby, game, NULL, (struct message){.type = MESSAGE_STATE, .state = &state});
}

void tell_presence(struct lobby *lobby, const struct game *game, enum mark seat,
                   const struct player *cause)
{
    struct summary summary;
    game_summary(game, lobby->now, &summary);
    tell_others(lobby, game, cause,
                (struct message){.type = MESSAGE_PRESENCE,
                                 .presence = {seat, &summary.players[seat], game_is_paused(game),
                                              summary.is_adjourned}});
}

void tell_offer(struct lobby *lobby, const struct game *game, const struct player *cause,
                struct message event)
{
    if (event.offer.offer != OFFER_NONE)
        tell_others(lobby, game, cause, event);
}

/* Unless it `is_urgent`, a change waits until the players have had a quiet second. */
static int64_t tell_of_watchers(struct lobby *lobby, struct game *game, bool is_urgent)
{
    enum { EVENT_INTERVAL_MS = 1000 };
    const int32_t count = (int32_t)game->watchers.count;
    const bool must_wait = lobby->now < game->watchers_quiet_until;
    int64_t due = NEVER;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        struct player *player = game->seated[seat];
        if (player == NULL || player->watchers == count)
            continue;
        if (must_wait && !(is_urgent && count > player->watchers)) {
            due = game->watchers_quiet_until;
            continue;
        }
        player->watchers = count;
        game->watchers_quiet_until = lobby->now + EVENT_INTERVAL_MS;
        deliver(lobby, player, &(struct message){.type = MESSAGE_WATCHERS, .watchers = count});
    }
    return due;
}

int64_t tell_watchers(struct lobby *lobby, struct game *game)
{
    return tell_of_watchers(lobby, game, false);
}

void tell_chat(struct lobby *lobby, const struct player *speaker, const struct message *chat)
{
    /* Nobody reads the players' chat before they have been told that somebody can. */
    tell_of_watchers(lobby, speaker->game, true);
    tell_others(lobby, speaker->game, speaker, *chat);
}

/* A watcher's list changes only when the game ends, and then a state tells of it. */
void tell_prospects(struct lobby *lobby, const struct game *game)
{
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        struct player *player = game->seated[seat];
        if (player == NULL)
            continue;
        const struct prospects now = {.can = prospects_of(game, seat).can,
                                      .suggestion = SUGGEST_NOTHING,
                                      .if_away = if_away_of(lobby, player)};
        if (player->can == now.can && if_away_is_same(player->if_away, now.if_away))
            continue;
        player->can = now.can;
        player->if_away = now.if_away;
        deliver(lobby, player, &(struct message){.type = MESSAGE_CAN, .prospects = now});
    }
}

void tell_notice(struct lobby *lobby, struct player *to, enum notice code, enum phrase phrase)
{
    deliver(
        lobby, to,
        &(struct message){.type = MESSAGE_NOTICE, .notice = {code, phrase_text(to->lang, phrase)}});
}

void tell_everyone(struct lobby *lobby, enum notice code, enum phrase phrase)
{
    LIST_EACH (link, &lobby->players)
        tell_notice(lobby, CONTAINER_OF(link, struct player, everyone), code, phrase);
}

/* If the player now runs out of time, this is likely to be why. */
static void note_refusal(struct lobby *lobby, const struct player *player,
                         const struct request *request, enum error code)
{
    struct game *game = player->game;
    if (player->seat == MARK_NONE || player->seat != saved_game_turn(&game->saved))
        return;
    game->refusal = (struct cause){.kind = CAUSE_REFUSED, .code = code};
    if (cause_has_cell(game->refusal)) {
        game->refusal.row = (int32_t)number_clamp(request->row, INT32_MIN, INT32_MAX);
        game->refusal.col = (int32_t)number_clamp(request->col, INT32_MIN, INT32_MAX);
    }
    /* A tournament's table shows it at once, and hears of it when the game is settled. */
    if (game->saved.tournament != 0)
        list_place(&lobby->unsettled, &game->unsettled);
}

void tell_refusal(struct lobby *lobby, struct player *player, const struct request *request,
                  const struct problem *problem)
{
    /* What was refused may have been a piece of a file, and the rest is no use without it. */
    limits_drop_upload(lobby, player);
    note_refusal(lobby, player, request, problem->code);
    buffer_set_size(&lobby->sentence, 0);
    problem_say(&lobby->sentence, player->lang, problem);
    deliver(lobby, player,
            &(struct message){.type = MESSAGE_ERROR,
                              .id = &request->id,
                              .asked = request,
                              .error = {problem->code, buffer_text(&lobby->sentence)}});
}
