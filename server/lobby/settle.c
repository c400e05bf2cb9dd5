/* The first and last steps of each call into the lobby.
 *
 * Much follows from a game's state: which lists it is in, when its alarm rings, what its
 * players can do, whether the computer should be thinking, and whether it is needed in memory at
 * all. Code that changes a game does not keep all that right. It only marks the game as unsettled,
 * and settle_games works it out afresh before the lobby returns. Since games are freed only then,
 * no handler can lose one under its feet. */
#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/lobby/parts.h"

enum { LATE_MS = HEARTBEAT_MS + 50, STALL_MS = 300 };

/* Games are played in fair time, which is the real time less the server's own stalls. A server can
 * be stopped, swapped out or held up by its disk, and no player should pay for that. It cannot see
 * a stall while it lasts. So, whenever somebody's time is running, it asks to be woken every
 * HEARTBEAT_MS, and takes a much longer gap for a stall.
 *
 * The gap is counted from the last turn of the loop that was on time. So many slow requests in one
 * turn, or many slow turns in a row, are a stall too. What they cost before that was plain is not
 * given back, because fair time only rises. */
void settle_set_time(struct lobby *lobby, int64_t real)
{
    real = number_max(real, lobby->real_time);
    if (lobby->timed_games == 0)
        lobby->on_time = lobby->turn_ended = real;
    else if (real - lobby->on_time > STALL_MS && real - lobby->turn_ended > LATE_MS)
        lobby->stalled += real - lobby->real_time;
    lobby->real_time = real;
    lobby->now = real - lobby->stalled;
}

void settle_end_turn(struct lobby *lobby, int64_t real)
{
    settle_set_time(lobby, real);
    if (lobby->real_time - lobby->turn_ended <= LATE_MS)
        lobby->on_time = lobby->real_time;
    lobby->turn_ended = lobby->real_time;
}

/* Stalls are watched for only while some game is timed. A game against the computer that awaits
 * its player for a whole day does not count, since a stall makes no difference to it. */
static void count_if_timed(struct lobby *lobby, struct game *game)
{
    const bool waits_a_day =
        game->saved.computer != MARK_NONE && game->saved.settings.grace_ms == 0;
    const bool awaits_person = game_abandoned_at(game) != NEVER && !waits_a_day;
    lobby->timed_games -= game->is_timed;
    game->is_timed = game_timeout_at(game) != NEVER || awaits_person;
    lobby->timed_games += game->is_timed;
}

/* A move that was asked for in an earlier position is no longer wanted. */
static void cancel_stale_question(struct lobby *lobby, struct game *game)
{
    if (game->question != NULL && game->question->rev != game->saved.rev)
        questions_cancel(lobby, game->question);
}

static void pause_followers(struct lobby *lobby, const struct game *game)
{
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->seated[seat] != NULL)
            followers_pause(lobby, game->seated[seat], game_is_unfinished(game));
}

/* Notes which absent players are elsewhere on the server, and deals with one who never saw the
 * game. A grace time that such a connection had put off begins when it goes. */
static void note_whereabouts(struct lobby *lobby, struct game *game)
{
    const bool waited_for_key = game_waits_for_key(game);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const bool is_away = game->held_until[seat] != 0;
        game->is_around[seat] = is_away && keys_is_connected(lobby, game->saved.seats[seat].key);
        if (is_away && waited_for_key && !game->is_around[seat])
            registry_hold_seat(lobby, game, seat);
        if (is_away && game->is_unseen[seat])
            endings_undo_start(lobby, game, seat);
    }
    if (game->has_just_begun && game_is_unfinished(game))
        probes_ask_if_shown(lobby, game);
    game->has_just_begun = false;
}

/* Notes who has been away for long. Returns when that will next be so of someone, or NEVER. */
static int64_t note_absences(const struct lobby *lobby, struct game *game)
{
    enum { LONG_AWAY_MS = 30000 };
    int64_t next = NEVER;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        if (game->held_until[seat] == 0 || game->saved.computer != MARK_NONE ||
            game->saved.status == STATUS_WAITING)
            continue;
        const int64_t due =
            game->held_until[seat] - registry_grace_ms(lobby, &game->saved.settings) + LONG_AWAY_MS;
        game->is_long_away[seat] = due <= lobby->now;
        next = due > lobby->now ? number_min(next, due) : next;
    }
    return next;
}

static void settle_unfinished(struct lobby *lobby, struct game *game)
{
    const struct saved_game *saved = &game->saved;
    const bool waits = saved->status == STATUS_WAITING, is_casual = saved->tournament == 0;
    const bool listed = !game_is_secret(game) &&
                        (game_has_person(game) || game_waits_for_key(game)) &&
                        (is_casual || !waits);
    const bool evictable = saved->computer != MARK_NONE && !game_has_person(game) && is_casual;
    followers_list_game(lobby, game, !listed ? NULL : waits ? &lobby->waiting : &lobby->running);
    if (listed && waits && saved->opening == 0 && game_has_person(game))
        quick_match_add(lobby, game);
    else
        quick_match_remove(lobby, game);
    list_place(evictable ? &lobby->evictable : NULL, &game->queued);
    list_place(evictable && game->address != NULL ? &game->address->evictable : NULL,
               &game->evictable_at_address);
    if (saved->computer == saved_game_turn(saved) && game->question == NULL)
        questions_ask_move(lobby, game);
}

static void settle_each_game(struct lobby *lobby)
{
    for (struct link *link = NULL; (link = list_pop(&lobby->unsettled)) != NULL;) {
        struct game *game = CONTAINER_OF(link, struct game, unsettled);
        note_whereabouts(lobby, game);
        keys_index_game(lobby, game);
        cancel_stale_question(lobby, game);
        count_if_timed(lobby, game);
        pause_followers(lobby, game);
        const int64_t changes_at = number_min(note_absences(lobby, game), game_ends_at(game));
        tell_prospects(lobby, game);
        alarms_set(&lobby->alarms, &game->alarm,
                   number_min(changes_at, tell_watchers(lobby, game)));
        if (game->saved.tournament != 0)
            tournaments_note_game(lobby, game);
        if (game_is_unfinished(game)) {
            settle_unfinished(lobby, game);
            continue;
        }
        const bool is_kept =
            game->unsaved.list != NULL || game->queued.list != NULL || game->listed.list != NULL;
        if (!is_kept && !game_has_person(game) && game->watchers.count == 0)
            registry_remove(lobby, game);
    }
}

/* A tournament goes by its settled games, and may then end some of them. */
void settle_games(struct lobby *lobby)
{
    settle_each_game(lobby);
    for (struct link *link = NULL; (link = list_pop(&lobby->tournaments.unsettled)) != NULL;) {
        tournaments_settle(lobby, CONTAINER_OF(link, struct tournament, unsettled));
        settle_each_game(lobby);
    }
}
