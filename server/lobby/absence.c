/* The first row that fits a game is its rule:
 *
 *   Rule        One is away      Both are away                 After a stop
 *   own grace   the grace time   the grace time                the grace times begin again
 *   slow        only the clock   only the clock                the clock stood meanwhile
 *   tournament  only the clock   unplayed, unless a key of     unplayed once one has waited alone
 *                                theirs has a connection       for a minute
 *   simple      the grace time   the grace time                the grace times begin again
 *   timed       the grace time   the grace time                adjourned
 *   untimed     the grace time   adjourned, if both moved      adjourned
 *
 * A simple game has the computer in it, or a program with no key, which may never come back. After
 * a stop, the clocks of any game but a slow one stand until its people are all back. */
#include "server/lobby/absence.h"

#include "common/base/number.h"

enum rule_of_absence { OWN_GRACE, SLOW, TOURNAMENT, SIMPLE, TIMED, UNTIMED };

#define ADJOURNED_MS (INT64_C(30) * 24 * 3600 * 1000) /* from the last move */
enum {
    COMPUTER_WAITS_MS = 24 * 3600 * 1000,
    ALONE_MS = 60000,
    LONG_GONE_MS = 30000, /* after which the other player may abort */
    /* After a sleep, a connection that has died looks alive until the system has tried it. */
    DOUBT_MS = 30000,
};

static bool is_simple_seat(const struct saved_game *saved, enum mark seat)
{
    const struct saved_player *player = &saved->seats[seat];
    return seat == saved->computer ||
           (player->name != NULL && player->key == 0 && !player->is_by_words);
}

static enum rule_of_absence rule_of(const struct game *game)
{
    const struct saved_game *saved = &game->saved;
    if (saved->settings.grace_ms != 0)
        return OWN_GRACE;
    if (settings_are_slow(&saved->settings))
        return SLOW;
    if (saved->tournament != 0)
        return TOURNAMENT;
    if (is_simple_seat(saved, MARK_X) || is_simple_seat(saved, MARK_O))
        return SIMPLE;
    return saved->settings.initial_ms > 0 ? TIMED : UNTIMED;
}

static bool is_away(const struct game *game, enum mark seat)
{
    return game->held_until[seat] != 0;
}

static bool anyone_is_away(const struct game *game)
{
    return is_away(game, MARK_X) || is_away(game, MARK_O);
}

static bool anyone_is_around(const struct game *game)
{
    return game->is_around[MARK_X] || game->is_around[MARK_O];
}

static bool both_have_moved(const struct game *game)
{
    return saved_game_has_moved(&game->saved, MARK_X) && saved_game_has_moved(&game->saved, MARK_O);
}

static bool may_be_adjourned(const struct game *game)
{
    return game->saved.status == STATUS_PLAYING &&
           (rule_of(game) == TIMED || rule_of(game) == UNTIMED);
}

static bool is_adjourned_if_both_go(const struct game *game)
{
    return game->saved.status == STATUS_PLAYING && rule_of(game) == UNTIMED &&
           both_have_moved(game);
}

bool absence_is_slow(const struct game *game)
{
    return rule_of(game) == SLOW;
}

bool absence_is_adjourned(const struct game *game)
{
    return game->is_stopped && may_be_adjourned(game);
}

bool absence_is_expected(const struct game *game)
{
    return absence_is_slow(game) || absence_is_adjourned(game);
}

bool absence_may_last(const struct game *game)
{
    return absence_is_slow(game) || may_be_adjourned(game);
}

bool absence_may_evict(const struct game *game)
{
    return game->saved.computer != MARK_NONE && game->saved.tournament == 0 &&
           !game_has_person(game) && !absence_is_slow(game);
}

/* Its host is elsewhere on the server, so it waits with no end. */
static bool waits_for_key(const struct game *game)
{
    return game->saved.status == STATUS_WAITING && game->saved.tournament == 0 &&
           rule_of(game) != OWN_GRACE && anyone_is_around(game);
}

static bool waits_slowly(const struct game *game)
{
    return game->saved.status == STATUS_WAITING && game->saved.tournament == 0 &&
           absence_is_slow(game);
}

bool absence_stays_listed(const struct game *game)
{
    return waits_for_key(game) || waits_slowly(game);
}

int64_t absence_grace_ms(const struct settings *settings, int64_t usual_ms)
{
    const int64_t longest =
        number_max(usual_ms, settings->level != LEVEL_NONE ? COMPUTER_WAITS_MS : 1);
    return settings->grace_ms != 0 ? number_min(settings->grace_ms, longest) : longest;
}

static int64_t hold_ms(const struct game *game, int64_t usual_ms)
{
    if (rule_of(game) == TOURNAMENT)
        return game->is_stopped ? ALONE_MS : number_max(usual_ms, 1);
    return absence_grace_ms(&game->saved.settings, usual_ms);
}

void absence_note_gone(struct game *game, enum mark seat, int64_t usual_ms, int64_t now)
{
    game->is_long_away[seat] = game->is_doubted[seat] = false;
    game->held_until[seat] = now + hold_ms(game, usual_ms);
    if (is_away(game, mark_other(seat)) && is_adjourned_if_both_go(game)) {
        game->is_stopped = true;
        game->clock_started = NEVER;
    }
}

void absence_note_back(struct game *game, enum mark seat, int64_t now)
{
    game->held_until[seat] = 0;
    game->is_doubted[seat] = game->is_around[seat] = false;
    if (absence_is_interrupted(game) && is_away(game, mark_other(seat)))
        game->held_until[mark_other(seat)] = now + ALONE_MS;
}

void absence_note_stop(struct game *game, int64_t usual_ms, int64_t now)
{
    game->is_stopped = game->saved.status == STATUS_PLAYING && !absence_is_slow(game);
    game->doubted_until = now + DOUBT_MS;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        if (game->seated[seat] != NULL)
            game->is_doubted[seat] = game->is_stopped;
        else if (seat != game->saved.computer && game->saved.seats[seat].name != NULL)
            absence_note_gone(game, seat, usual_ms, now);
    }
}

int64_t absence_note_time(struct game *game, int64_t usual_ms, int64_t now)
{
    int64_t next = NEVER;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        game->is_doubted[seat] = game->is_doubted[seat] && now < game->doubted_until;
        if (game->is_doubted[seat])
            next = number_min(next, game->doubted_until);
        if (!is_away(game, seat) || game->saved.status != STATUS_PLAYING ||
            game->saved.computer != MARK_NONE || absence_is_expected(game))
            continue;
        const int64_t due = game->held_until[seat] - hold_ms(game, usual_ms) + LONG_GONE_MS;
        game->is_long_away[seat] = due <= now;
        next = due > now ? number_min(next, due) : next;
    }
    return next;
}

bool absence_holds_clocks(const struct game *game)
{
    return (game->is_stopped || game->awaits_both) && !absence_is_slow(game) &&
           (anyone_is_away(game) || game->is_doubted[MARK_X] || game->is_doubted[MARK_O]);
}

bool absence_allows_abort(const struct game *game, enum mark seat)
{
    return is_away(game, mark_other(seat)) && game->is_long_away[mark_other(seat)] &&
           !absence_is_expected(game);
}

bool absence_forbids_abort(const struct game *game)
{
    return absence_is_expected(game) && both_have_moved(game);
}

bool absence_is_deserted(const struct game *game)
{
    return rule_of(game) == TOURNAMENT && is_away(game, MARK_X) && is_away(game, MARK_O) &&
           !anyone_is_around(game);
}

bool absence_is_interrupted(const struct game *game)
{
    return game->is_stopped && game->saved.status == STATUS_PLAYING &&
           rule_of(game) == TOURNAMENT && anyone_is_away(game);
}

/* With both away, a game waits for whichever of them is held longer. */
static int64_t last_hold(const struct game *game)
{
    return number_max(game->held_until[MARK_X], game->held_until[MARK_O]);
}

bool absence_has_grace_running(const struct game *game)
{
    if (!anyone_is_away(game))
        return false;
    if (game->saved.status == STATUS_WAITING)
        return !absence_stays_listed(game);
    if (absence_is_interrupted(game))
        return game_has_person(game);
    return rule_of(game) == TOURNAMENT ? absence_is_deserted(game) : !absence_is_expected(game);
}

int64_t absence_ends_at(const struct game *game)
{
    if (!anyone_is_away(game))
        return NEVER;
    if (absence_has_grace_running(game))
        return last_hold(game);
    if (absence_is_adjourned(game))
        return number_max(game->saved.since + ADJOURNED_MS, last_hold(game));
    if (waits_slowly(game) && !waits_for_key(game))
        return game->saved.since + game->saved.settings.initial_ms;
    return NEVER;
}

enum mark absence_winner(const struct game *game)
{
    if (game->saved.tournament != 0 || absence_is_adjourned(game))
        return MARK_NONE;
    return !is_away(game, MARK_X) ? MARK_X : !is_away(game, MARK_O) ? MARK_O : MARK_NONE;
}

struct if_away absence_if_gone(const struct game *game, enum mark seat, int64_t usual_ms)
{
    if (seat == MARK_NONE || !game_is_unfinished(game))
        return (struct if_away){0};
    enum away_kind kind = AWAY_GRACE;
    int64_t ms = waits_slowly(game) ? game->saved.settings.initial_ms : hold_ms(game, usual_ms);
    if (absence_is_adjourned(game) ||
        (is_adjourned_if_both_go(game) && is_away(game, mark_other(seat)))) {
        kind = AWAY_ADJOURNED;
        ms = ADJOURNED_MS;
    } else if (is_adjourned_if_both_go(game)) {
        kind = AWAY_TOGETHER;
    } else if (game->saved.status == STATUS_PLAYING &&
               (absence_is_slow(game) || (rule_of(game) == TOURNAMENT && !game->is_stopped))) {
        kind = AWAY_CLOCK;
        ms = 0;
    }
    return (struct if_away){.kind = kind,
                            .leave_keeps_seat =
                                absence_is_expected(game) &&
                                (game->saved.status == STATUS_PLAYING || waits_slowly(game)),
                            .stop_adjourns = may_be_adjourned(game),
                            .seconds = (int32_t)((ms + 999) / 1000)};
}
