/* A handler for each request, as `struct call` describes, and the checks that they share. */
#ifndef SERVER_LOBBY_REQUESTS_HANDLERS_H
#define SERVER_LOBBY_REQUESTS_HANDLERS_H

#include "server/lobby/parts.h"

/* require.c */
bool require_game(const struct call *call);
bool require_seat(const struct call *call);
bool require_no_seat(const struct call *call);
bool require_key(const struct call *call);
/* Looks in memory, then in the archive, which is counted as costly. NULL if there is none. */
struct tournament *find_tournament(const struct call *call, int64_t id);
bool require_granted(const struct call *call, struct refusal refusal);
/* Whether `can` names this action for the caller, at their own game. */
bool require_action(const struct call *call, enum action action);
/* The game with the request's code, or NULL with the problem filled. */
struct game *require_named_game(const struct call *call);
/* The same, but a request that names no game means the caller's own. */
struct game *require_named_or_own_game(const struct call *call);
/* The tournament with the request's code. If there is none it is NULL, and the code may be a
 * game's. */
struct tournament *require_if_tournament(const struct call *call);

/* places.c */
/* What a token or a key leads to. */
struct place_held {
    char token[TOKEN_SIZE]; /* empty if it was found by key */
    struct game *game;      /* the latest. It is NULL for an organiser, and may be for an entrant */
    enum mark seat;
    struct tournament *tournament; /* or NULL */
    int entrant;                   /* or NOBODY */
};
bool require_token(const struct call *call, struct place_held *place);
/* Finds the place that the caller's key holds in the series or the tournament of the request's
 * code. Of several it takes the one that is asked for, or else one with no connection. It refuses
 * nothing, and is false if there is none. */
bool find_place_by_key(const struct call *call, struct place_held *place);

static inline const char *place_token(const struct place_held *place)
{
    return place->token[0] != '\0' ? place->token : NULL;
}

/* creating.c */
/* Seats the caller for the first time, and replies with the state and a new token. */
bool creating_sit_down(const struct call *call, struct game *game, enum mark seat);
/* The same settings, within the server's limits. */
struct settings creating_limit(const struct lobby *lobby, struct settings settings);
/* Keeps an old game's terms, but with the opponent that is asked for. The computer is as strong as
 * it was in that game, unless the request says otherwise. */
struct settings creating_same_terms(const struct request *request, struct settings terms,
                                    bool with_computer);
/* Opens a game with the settings and the moves of `start`, in which the caller is to have `seat`.
 */
struct game *creating_game(const struct call *call, const struct saved_game *start, enum mark seat);
/* The same, and seats them. */
bool creating_open(const struct call *call, const struct saved_game *start, enum mark seat);
bool handle_create(const struct call *call);

/* retry.c */
bool handle_retry(const struct call *call);

/* returning.c */
/* Puts the caller back in a seat that is theirs, and replies. */
bool returning_take_seat(const struct call *call, struct game *game, enum mark seat,
                         const char *token);

/* tournaments.c */
/* The tournament that the request names, or else the caller's own; or NULL with the problem filled.
 */
struct tournament *require_tournament(const struct call *call);
bool require_entrant(const struct call *call, const struct tournament *tournament, int *entrant);
/* Returns the new entrant's number. `strength` is NOBODY for a person. */
int add_entrant(struct lobby *lobby, struct tournament *tournament, const char *name, int strength);
/* These two reply, and are always true. `token` may be NULL. */
bool reply_with_table(const struct call *call, const struct tournament *tournament, int whose,
                      const char *token);
bool greet_organiser(const struct call *call, struct tournament *tournament, const char *token);
bool handle_standings(const struct call *call);
/* These are for `join`, `watch` and `resume`, when their code or token is a tournament's. */
bool handle_entering(const struct call *call, struct tournament *tournament);
bool handle_following(const struct call *call, struct tournament *tournament, bool follows);
bool handle_coming_back(const struct call *call, const struct place_held *place);
/* This is for `name`. It refuses only a name that the caller's entry cannot take. */
bool handle_naming_entrant(const struct call *call, bool *is_renamed);

/* organising.c */
bool handle_tournament(const struct call *call);
bool handle_finish(const struct call *call);
bool handle_remove(const struct call *call);
bool handle_reset(const struct call *call);
bool handle_release(const struct call *call);

/* joining.c */
bool handle_join(const struct call *call);
bool handle_watch(const struct call *call);
bool handle_claim(const struct call *call);
bool handle_peek(const struct call *call);
bool handle_resume(const struct call *call);
bool handle_away(const struct call *call);
bool handle_leave(const struct call *call);

/* moves.c */
bool handle_move(const struct call *call);
bool handle_choose(const struct call *call);
bool handle_resign(const struct call *call);

/* offers.c */
bool handle_draw(const struct call *call);
bool handle_undo(const struct call *call);
bool handle_rematch(const struct call *call);
bool handle_decline(const struct call *call);

/* browse.c */
bool handle_list(const struct call *call);
bool handle_mine(const struct call *call);
bool handle_who(const struct call *call);
bool handle_history(const struct call *call);

/* files.c */
bool handle_record(const struct call *call);
bool handle_load(const struct call *call);

/* advice.c */
bool handle_hint(const struct call *call);
bool handle_review(const struct call *call);

/* simple.c */
bool handle_name(const struct call *call);
bool handle_lang(const struct call *call);
bool handle_state(const struct call *call);
bool handle_chat(const struct call *call);
bool handle_alive(const struct call *call);
bool handle_ping(const struct call *call);
bool handle_help(const struct call *call);
bool handle_stats(const struct call *call);

#endif
