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

/* Stalls are watched for only while someone's time is short. To a game that is counted in days, a
 * stall makes no difference. */
static void count_if_timed(struct lobby *lobby, struct game *game)
{
    const bool waits_a_day =
        game->saved.computer != MARK_NONE && game->saved.settings.grace_ms == 0;
    lobby->timed -= game->is_timed;
    game->is_timed = (game_timeout_at(game) != NEVER && !absence_is_slow(game)) ||
                     (absence_has_grace_running(game) && !waits_a_day);
    lobby->timed += game->is_timed;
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
    const bool was_put_off =
        game->saved.status == STATUS_WAITING && !absence_has_grace_running(game);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const bool is_away = game->held_until[seat] != 0;
        game->is_around[seat] = is_away && keys_is_connected(lobby, game->saved.seats[seat].key);
        if (is_away && was_put_off && absence_has_grace_running(game))
            registry_hold_seat(lobby, game, seat);
        if (is_away && game->is_unseen[seat])
            endings_undo_start(lobby, game, seat);
    }
    if (game->has_just_begun && game_is_unfinished(game))
        probes_ask_if_shown(lobby, game);
    game->has_just_begun = false;
}

/* Each player hears it as news of the other. */
static void tell_of_pause(struct lobby *lobby, struct game *game)
{
    keys_note_game(lobby, game);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        if (game->seated[mark_other(seat)] != NULL)
            tell_presence(lobby, game, seat, game->seated[seat]);
}

/* This is for a game whose players were there all through a sleep. One that a player comes back to
 * goes on before they get their reply. */
static void go_on_after_stop(struct lobby *lobby, struct game *game)
{
    if (!game->is_stopped || game->saved.status != STATUS_PLAYING || absence_holds_clocks(game))
        return;
    game_start_clock(game, lobby->now);
    tell_of_pause(lobby, game);
}

/* A game that may last for days stores more than others do. */
static void note_what_must_last(struct lobby *lobby, struct game *game)
{
    struct saved_game *saved = &game->saved;
    if (!game_is_unfinished(game) || !absence_may_last(game))
        return;
    saved->address_hash = game->address != NULL ? game->address->entry.key : 0;
    if (!absence_is_slow(game))
        return;
    bool has_changed = false;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const bool offers = game->offer == OFFER_DRAW && game->offer_from == seat;
        has_changed = has_changed || offers != saved->draw_offered_by[seat];
        saved->draw_offered_by[seat] = offers;
    }
    const bool has_host = absence_ends_at(game) == NEVER;
    if (saved->status == STATUS_WAITING && has_host != (saved->since == 0)) {
        saved->since = has_host ? 0 : lobby->now;
        has_changed = true;
    }
    if (has_changed)
        registry_mark_changed(lobby, game);
}

static void settle_unfinished(struct lobby *lobby, struct game *game)
{
    const struct saved_game *saved = &game->saved;
    const bool waits = saved->status == STATUS_WAITING, is_casual = saved->tournament == 0;
    const bool listed = !game_is_secret(game) &&
                        (game_has_person(game) || absence_stays_listed(game)) &&
                        (is_casual || !waits);
    const bool evictable = absence_may_evict(game);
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
    game_put_board_away(game);
}

static void settle_each_game(struct lobby *lobby)
{
    for (struct link *link = NULL; (link = list_pop(&lobby->unsettled)) != NULL;) {
        struct game *game = CONTAINER_OF(link, struct game, unsettled);
        note_whereabouts(lobby, game);
        const int64_t absence_changes_at =
            absence_note_time(game, lobby->options.grace_ms, lobby->now);
        go_on_after_stop(lobby, game);
        note_what_must_last(lobby, game);
        keys_index_game(lobby, game);
        cancel_stale_question(lobby, game);
        count_if_timed(lobby, game);
        pause_followers(lobby, game);
        const int64_t changes_at = number_min(absence_changes_at, game_ends_at(game));
        tell_prospects(lobby, game);
        alarms_set(&lobby->alarms, &game->alarm,
                   number_min(changes_at, tell_watchers(lobby, game)));
        if (game->saved.tournament != 0)
            results_note_game(lobby, game);
        if (game_is_unfinished(game)) {
            settle_unfinished(lobby, game);
            continue;
        }
        const bool is_kept =
            game->unsaved.list != NULL || game->queued.list != NULL || game->listed.list != NULL;
        if (!is_kept && !game_has_anyone(game))
            registry_remove(lobby, game);
    }
}

static void tell_games_of_stop(struct lobby *lobby)
{
    lobby->has_stopped = false;
    for (struct entry *entry = NULL; (entry = table_next(&lobby->games, entry)) != NULL;) {
        struct game *game = CONTAINER_OF(entry, struct game, by_id);
        if (!game_is_unfinished(game))
            continue;
        absence_note_stop(game, lobby->options.grace_ms, lobby->now);
        if (game->is_stopped) {
            game_stop_clock(game, lobby->now);
            tell_of_pause(lobby, game);
        }
        registry_mark_unsettled(lobby, game);
    }
    tournaments_note_stop(lobby);
}

/* A tournament goes by its settled games, and may then end some of them. */
void settle_games(struct lobby *lobby)
{
    if (lobby->has_stopped)
        tell_games_of_stop(lobby);
    settle_each_game(lobby);
    for (struct link *link = NULL; (link = list_pop(&lobby->tournaments.unsettled)) != NULL;) {
        tournaments_settle(lobby, CONTAINER_OF(link, struct tournament, unsettled));
        settle_each_game(lobby);
    }
}
