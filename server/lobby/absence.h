/* What becomes of a game when its people are away, or the server stops. Only this file decides it.
 * Like game.h, it sends no message and knows of no other game. */
#ifndef SERVER_LOBBY_ABSENCE_H
#define SERVER_LOBBY_ABSENCE_H

#include "server/lobby/game.h"

/* In each of these, `usual_ms` is the server's own grace time. */
/* How long a seat is held in a game with these settings, if a grace time is what decides. */
int64_t absence_grace_ms(const struct settings *settings, int64_t usual_ms);
/* The owner of that seat has gone, or their grace time is to begin again. */
void absence_note_gone(struct game *game, enum mark seat, int64_t usual_ms, int64_t now);
void absence_note_back(struct game *game, enum mark seat, int64_t now);
/* The server has restarted, or its machine has slept. */
void absence_note_stop(struct game *game, int64_t usual_ms, int64_t now);
/* Brings up to date what changes with time alone. Returns when that is next needed, or NEVER. */
int64_t absence_note_time(struct game *game, int64_t usual_ms, int64_t now);

bool absence_is_slow(const struct game *game);
bool absence_is_adjourned(const struct game *game);
/* Whether it is slow or adjourned, so that its players come and go as they like. */
bool absence_is_expected(const struct game *game);
/* Whether it may come to last for days. */
bool absence_may_last(const struct game *game);
/* Whether it may be ended to make room for another. */
bool absence_may_evict(const struct game *game);
/* Whether a game that waits is listed although its host is not at the board. */
bool absence_stays_listed(const struct game *game);
/* Whether clocks that stand must go on standing. */
bool absence_holds_clocks(const struct game *game);
/* Whether this seat may abort although both have moved. */
bool absence_allows_abort(const struct game *game, enum mark seat);
/* Whether nobody may abort, even if a swap2 opening is still open. */
bool absence_forbids_abort(const struct game *game);
/* Whether it is to count as unplayed even if a clock has run out. */
bool absence_is_deserted(const struct game *game);
/* Whether a stop has left this game of a tournament without one of its players. */
bool absence_is_interrupted(const struct game *game);
/* When the game ends for want of a player, or NEVER. */
int64_t absence_ends_at(const struct game *game);
/* Whether that is at the end of a grace time, which is short enough to be counted down. */
bool absence_has_grace_running(const struct game *game);
/* Who wins if it ends for want of a player, or MARK_NONE. */
enum mark absence_winner(const struct game *game);
struct if_away absence_if_gone(const struct game *game, enum mark seat, int64_t usual_ms);

#endif
