/* The functions of lobby.h, except lobby_request (requests/dispatch.c) and a few that
 * belong to one part. Each that changes a game sets the time, does one job, and settles the games
 * that it changed. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

/* A store that is restored from a backup has forgotten ids that were shown. A skip makes it
 * unlikely that an old invitation then admits to a new game. */
enum { ID_SKIP_MAX = 1000 };

struct lobby *lobby_new(const struct lobby_options *options, const struct lobby_ports *ports,
                        const struct archive *archive, int64_t now)
{
    struct lobby *lobby = memory_zeroed(sizeof *lobby);
    lobby->options = *options;
    lobby->ports = *ports;
    lobby->archive = archive;
    fair_time_set(lobby, now);
    /* It begins above 0, which often stands for no time at all. */
    lobby->now = 0;
    fair_time_reach(lobby, (archive != NULL ? archive->time : 0) + 1);
    memcpy(lobby->secrets.seed, options->seed, SECRET_BYTES);
    for (size_t i = 0; i < CODE_KEY_BYTES; i++)
        lobby->code_key[i] =
            archive != NULL ? archive->code_key[i] : (uint8_t)secrets_next(&lobby->secrets);
    if (archive != NULL) {
        lobby->last_id = archive->last_id + (int64_t)(secrets_next(&lobby->secrets) % ID_SKIP_MAX);
        lobby->last_old_id = lobby->reserved_id = archive->last_id;
        tournaments_restore(lobby);
        registry_restore(lobby);
        repair_restored(lobby);
        lobby->has_stopped = true;
        settle_games(lobby);
    }
    return lobby;
}

void lobby_free(struct lobby *lobby)
{
    assert(lobby->players.count == 0);
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;)
        questions_cancel(lobby, CONTAINER_OF(entry, struct game, by_id)->question);
    registry_free(lobby);
    tournaments_free(lobby);
    keys_free(lobby);
    table_free(&lobby->addresses);
    table_free(&lobby->questions);
    alarms_free(&lobby->probes);
    table_free(&lobby->quick_queues);
    buffer_free(&lobby->sentence);
    free(lobby);
}

bool lobby_connect(struct lobby *lobby, struct player *player, const uint8_t address[PEER_BYTES],
                   struct problem *problem)
{
    *player = (struct player){.address = limits_admit(lobby, address, problem),
                              .seat = MARK_NONE,
                              .lang = lobby->options.lang};
    if (player->address == NULL)
        return false;
    seats_name_guest(lobby, player);
    list_place(&lobby->players, &player->everyone);
    return true;
}

void lobby_note_owner(struct player *player)
{
    player->is_owner = true;
}

void lobby_disconnect(struct lobby *lobby, struct player *player, int64_t now)
{
    fair_time_set(lobby, now);
    questions_cancel(lobby, player->question);
    seats_drop(lobby, player);
    attendance_end(lobby, player);
    probes_stop(lobby, player);
    keys_follow(lobby, player, false);
    seats_set_key(lobby, player, 0);
    settle_games(lobby);
    list_remove(&player->everyone);
    list_remove(&player->following);
    costly_leave_queue(player);
    limits_drop_upload(lobby, player);
    player->address->connections--;
    limits_release(lobby, player->address);
    free(player->name);
}

void lobby_note_words(struct lobby *lobby, struct player *player, bool uses_words)
{
    player->uses_words = uses_words;
    followers_set(lobby, player, uses_words, seats_has_unfinished(player));
}

bool lobby_must_wait(const struct player *player, enum request_type type)
{
    const bool needs_turn = type == REQUEST_MOVE || type == REQUEST_CHOOSE || type == REQUEST_HINT;
    return player->question != NULL ||
           (needs_turn && player->seat != MARK_NONE && player->game->question != NULL);
}

void lobby_note_waiting(struct lobby *lobby, struct player *player, int64_t now)
{
    if (player->question == NULL || player->question->kind != QUESTION_HINT ||
        !seats_has_unfinished(player) || absence_is_slow(player->game))
        return;
    fair_time_set(lobby, now);
    game_stop_clock(player->game, lobby->now);
    registry_mark_unsettled(lobby, player->game);
    settle_games(lobby);
}

void lobby_note_unfinished_line(struct player *player, bool has_one)
{
    player->has_unfinished_line = has_one;
}

void lobby_answer(struct lobby *lobby, const struct answer *answer, int64_t now)
{
    fair_time_set(lobby, now);
    questions_answer(lobby, answer);
    settle_games(lobby);
}

void lobby_refuse(struct lobby *lobby, struct player *player, const struct request *request,
                  const struct problem *problem)
{
    tell_refusal(lobby, player, request, problem);
    settle_games(lobby);
}

void lobby_note_freeze(struct lobby *lobby, int64_t now)
{
    fair_time_skip(lobby, now);
    settle_games(lobby);
}

void lobby_note_sleep(struct lobby *lobby, int64_t slept_ms, int64_t now)
{
    fair_time_set(lobby, now);
    fair_time_note_gap(lobby, slept_ms);
    settle_games(lobby);
}

void lobby_tick(struct lobby *lobby, int64_t heard_until)
{
    fair_time_set(lobby, heard_until);
    const int64_t fair = heard_until - lobby->stalled;
    /* After a restart thousands of grace times can end together. The rest wait for the next turn.
     */
    enum { ENDINGS_A_TURN = 256 };
    for (int count = 0; count < ENDINGS_A_TURN; count++) {
        struct alarm *alarm = alarms_first(&lobby->alarms);
        if (alarm == NULL || alarm->due > fair)
            break;
        struct game *game = CONTAINER_OF(alarm, struct game, alarm);
        if (game_ends_at(game) <= fair)
            endings_expire(lobby, game);
        registry_mark_unsettled(lobby, game);
        settle_games(lobby);
    }
    tournaments_tick(lobby);
    settle_games(lobby);
    followers_tell(lobby);
    mine_tell_followers(lobby);
    probes_tick(lobby, fair);
}

void lobby_save(struct lobby *lobby, int64_t now)
{
    fair_time_end_turn(lobby, now);
    saving_run(lobby);
    settle_games(lobby);
    costly_next_turn(lobby);
}

void lobby_note_saved(struct lobby *lobby, int64_t now)
{
    fair_time_set(lobby, now);
    saving_note_end(lobby);
}

int64_t lobby_next_due(const struct lobby *lobby)
{
    const struct alarm *alarm = alarms_first(&lobby->alarms);
    int64_t due = number_min(alarm != NULL ? alarm->due : NEVER, followers_next_due(lobby));
    alarm = alarms_first(&lobby->tournaments.alarms);
    if (alarm != NULL)
        due = number_min(due, alarm->due);
    due = number_min(due, number_min(mine_next_due(lobby), probes_next_due(lobby)));
    if (lobby->queued.count > 0)
        due = lobby->now;
    if (lobby->retry_at != 0)
        due = number_min(due, lobby->retry_at);
    if (lobby->timed > 0)
        due = number_min(due, lobby->turn_ended - lobby->stalled + HEARTBEAT_MS);
    return due == NEVER ? NEVER : due + lobby->stalled;
}

bool lobby_stop(struct lobby *lobby, int64_t now)
{
    fair_time_set(lobby, now);
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;) {
        struct game *game = CONTAINER_OF(entry, struct game, by_id);
        /* A slow clock is worked out again from when it started. */
        if (game_timeout_at(game) == NEVER || absence_is_slow(game))
            continue;
        game_stop_clock(game, lobby->now);
        registry_mark_changed(lobby, game);
    }
    if (lobby->archive != NULL)
        saving_now(lobby, true);
    settle_games(lobby);
    const bool saved = lobby->archive != NULL && lobby->retry_at == 0;
    tell_everyone(lobby, NOTICE_SHUTDOWN, saved ? P_NOTICE_SHUTDOWN : P_NOTICE_SHUTDOWN_UNSAVED);
    return saved || lobby->archive == NULL;
}
