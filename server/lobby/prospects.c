/* Who may do what, and what is worth doing next. This is the only place that decides either. The
 * handlers refuse by these checks, and `can` is made from the same ones, so the words, the full
 * screen and the page need no rules of their own. Limits on how much or how often are not here. */
#include "server/lobby/parts.h"

#define GRANTED ((struct refusal){ERROR_NONE, PHRASE_COUNT})
#define NOT_ALLOWED(why) ((struct refusal){ERROR_NOT_ALLOWED, why})

static struct refusal check_playing(const struct game *game)
{
    if (game->saved.status == STATUS_WAITING)
        return (struct refusal){ERROR_NOT_STARTED, P_NOT_STARTED};
    if (game->saved.status != STATUS_PLAYING)
        return (struct refusal){ERROR_GAME_OVER, P_GAME_OVER};
    return GRANTED;
}

struct refusal prospects_check_turn(const struct game *game, enum mark seat)
{
    if (game->saved.status == STATUS_PLAYING && saved_game_turn(&game->saved) != seat)
        return (struct refusal){ERROR_NOT_YOUR_TURN, P_NOT_YOUR_TURN};
    return check_playing(game);
}

/* An offer needs someone to answer it. */
static struct refusal check_opponent(const struct game *game, enum mark seat)
{
    if (game->saved.computer == MARK_NONE && game->seated[mark_other(seat)] == NULL)
        return (struct refusal){ERROR_OPPONENT_LEFT, P_OPPONENT_LEFT};
    return GRANTED;
}

struct refusal prospects_check_offer(const struct game *game, enum mark seat)
{
    return game->saved.status == STATUS_PLAYING ? check_opponent(game, seat) : check_playing(game);
}

static struct refusal check_hint(const struct game *game, enum mark seat)
{
    if (game->saved.computer == MARK_NONE)
        return NOT_ALLOWED(P_HINT_ONLY_COMPUTER);
    if (game_is_in_swap2(game))
        return NOT_ALLOWED(P_NOT_IN_OPENING);
    return prospects_check_turn(game, seat);
}

static struct refusal check_undo(const struct game *game, enum mark seat)
{
    if (game_is_in_swap2(game))
        return NOT_ALLOWED(P_NOT_IN_OPENING);
    if (!game_is_offered(game, seat, OFFER_UNDO) && game_undo_plies(game, seat) == 0)
        return NOT_ALLOWED(P_NOTHING_TO_UNDO);
    return prospects_check_offer(game, seat);
}

static struct refusal check_draw(const struct game *game, enum mark seat)
{
    if (game->saved.computer != MARK_NONE && game_is_unfinished(game))
        return NOT_ALLOWED(P_COMPUTER_PLAYS_ON);
    if (absence_is_slow(game))
        return check_playing(game);
    return prospects_check_offer(game, seat);
}

/* Nobody should lose, or have to win, a game that has hardly begun or whose other player is gone.
 */
static struct refusal check_abort(const struct game *game, enum mark seat)
{
    const struct saved_game *saved = &game->saved;
    const bool has_begun =
        saved->settings.swap2 ? !swap2_is_open(saved->swap2) : saved->ply >= saved->opening + 2;
    if (game->saved.status != STATUS_PLAYING)
        return NOT_ALLOWED(check_playing(game).phrase);
    if (absence_forbids_abort(game))
        return NOT_ALLOWED(P_ABORT_NEVER);
    if (has_begun && !absence_allows_abort(game, seat))
        return NOT_ALLOWED(P_ABORT_TOO_LATE);
    return GRANTED;
}

struct refusal prospects_check(const struct game *game, enum mark seat, enum action action)
{
    if (seat == MARK_NONE && action != ACTION_REVIEW)
        return NOT_ALLOWED(P_ONLY_WATCHING);
    if (game->saved.tournament != 0 && action != ACTION_DRAW && action != ACTION_RESIGN &&
        action != ACTION_REVIEW)
        return NOT_ALLOWED(P_NOT_IN_TOURNAMENT_GAME);
    switch (action) {
    case ACTION_HINT:
        return check_hint(game, seat);
    case ACTION_UNDO:
        return check_undo(game, seat);
    case ACTION_DRAW:
        return check_draw(game, seat);
    case ACTION_RESIGN:
        return check_playing(game);
    case ACTION_ABORT:
        return check_abort(game, seat);
    case ACTION_REMATCH:
        return game_is_unfinished(game) ? NOT_ALLOWED(P_REMATCH_TOO_SOON)
                                        : check_opponent(game, seat);
    case ACTION_REVIEW:
        return game_is_unfinished(game) ? NOT_ALLOWED(P_REVIEW_TOO_SOON) : GRANTED;
    case ACTION_NONE:
        break;
    }
    return GRANTED;
}

/* A set position may be half won already, so a win from one says nothing of the player's level. */
static struct prospects after_game(const struct saved_game *saved, enum mark seat)
{
    struct prospects prospects = {.suggestion = SUGGEST_NOTHING};
    if (seat == MARK_NONE || saved->status != STATUS_OVER)
        return prospects;
    if (saved->tournament != 0) {
        prospects.suggestion = SUGGEST_JOIN;
    } else if (saved_game_is_set_position(saved)) {
        prospects.suggestion = SUGGEST_REPEAT;
    } else if (saved->winner == mark_other(seat) &&
               saved_game_last_move_of(saved, seat) > saved->opening) {
        prospects.suggestion = SUGGEST_RETRY;
    } else if (saved->winner == seat && saved->computer != MARK_NONE) {
        prospects.beaten = saved->settings.strength;
        prospects.strength = (uint8_t)(prospects.beaten + 1);
        prospects.suggestion = prospects.beaten < STRENGTH_MAX ? SUGGEST_STRONGER : SUGGEST_NOTHING;
    }
    return prospects;
}

/* An entrant keeps the name that they entered under. The exception is a guest's name such as
 * "guest7", because people in `nc` often join first and choose a name afterwards. */
bool prospects_may_rename_entry(const char *name)
{
    return name_is_a_guests(name);
}

struct prospects prospects_of(const struct game *game, enum mark seat)
{
    struct prospects prospects = after_game(&game->saved, seat);
    prospects.is_name_fixed = seat != MARK_NONE && game->saved.tournament != 0 &&
                              !prospects_may_rename_entry(game->saved.seats[seat].name);
    for (enum action action = 0; action < ACTION_NONE; action++)
        if (prospects_check(game, seat, action).code == ERROR_NONE)
            prospects.can |= (uint8_t)(1 << action);
    return prospects;
}
