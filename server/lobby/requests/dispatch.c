/* The top of the lobby: gives each request to its handler. lobby.h declares lobby_request. */
#include <stdlib.h>

#include "server/lobby/requests/handlers.h"

#pragma GCC diagnostic error "-Wswitch"

/* With no `default`, the compiler names any request that has no handler. */
static bool dispatch(const struct call *call)
{
    switch (call->request->type) {
    case REQUEST_NAME:
        return handle_name(call);
    case REQUEST_LANG:
        return handle_lang(call);
    case REQUEST_CREATE:
        return handle_create(call);
    case REQUEST_RETRY:
        return handle_retry(call);
    case REQUEST_JOIN:
        return handle_join(call);
    case REQUEST_MOVE:
        return handle_move(call);
    case REQUEST_CHOOSE:
        return handle_choose(call);
    case REQUEST_STATE:
        return handle_state(call);
    case REQUEST_RESIGN:
    case REQUEST_ABORT:
        return handle_resign(call);
    case REQUEST_DRAW:
        return handle_draw(call);
    case REQUEST_UNDO:
        return handle_undo(call);
    case REQUEST_REMATCH:
        return handle_rematch(call);
    case REQUEST_DECLINE:
        return handle_decline(call);
    case REQUEST_LEAVE:
    case REQUEST_QUIT:
        return handle_leave(call);
    case REQUEST_RESUME:
        return handle_resume(call);
    case REQUEST_AWAY:
        return handle_away(call);
    case REQUEST_MINE:
        return handle_mine(call);
    case REQUEST_ALIVE:
        return handle_alive(call);
    case REQUEST_CLAIM:
        return handle_claim(call);
    case REQUEST_PEEK:
        return handle_peek(call);
    case REQUEST_WATCH:
        return handle_watch(call);
    case REQUEST_LIST:
        return handle_list(call);
    case REQUEST_WHO:
        return handle_who(call);
    case REQUEST_HISTORY:
        return handle_history(call);
    case REQUEST_RECORD:
        return handle_record(call);
    case REQUEST_LOAD:
        return handle_load(call);
    case REQUEST_CHAT:
        return handle_chat(call);
    case REQUEST_HINT:
        return handle_hint(call);
    case REQUEST_REVIEW:
        return handle_review(call);
    case REQUEST_TOURNAMENT:
        return handle_tournament(call);
    case REQUEST_STANDINGS:
        return handle_standings(call);
    case REQUEST_FINISH:
        return handle_finish(call);
    case REQUEST_RESET:
        return handle_reset(call);
    case REQUEST_RELEASE:
        return handle_release(call);
    case REQUEST_REMOVE:
        return handle_remove(call);
    case REQUEST_PING:
        return handle_ping(call);
    case REQUEST_HELP:
        return handle_help(call);
    case REQUEST_STATS:
        return handle_stats(call);
    case REQUEST_NONE:
        break;
    }
    abort(); /* A line that is no request goes to lobby_refuse, and never comes here. */
}

void lobby_request(struct lobby *lobby, struct player *player, const struct request *request,
                   int64_t now)
{
    struct problem problem;
    fair_time_set(lobby, now);
    probes_note_request(lobby, player, request);
    if (!dispatch(&(struct call){lobby, player, request, &problem, NULL}))
        tell_refusal(lobby, player, request, &problem);
    settle_games(lobby);
}
