/* The sentences that tell a reader what happens in a game. Each function writes whole lines,
 * unless it says otherwise. */
#ifndef COMMON_STORY_H
#define COMMON_STORY_H

#include "common/render.h"

/* What wins, with no line ending. */
void story_rules(struct buffer *out, enum lang lang, const struct rules *rules);
/* What wins, who is who, and the time control. */
void story_setting(struct buffer *out, const struct look *look, const struct summary *game);
/* What a friend must type. `address` is HOST:PORT, or NULL when it is not known. */
void story_invitation(struct buffer *out, enum lang lang, const char *code, const char *address);
void story_move(struct buffer *out, const struct look *look, const struct state *state);
void story_clocks(struct buffer *out, const struct look *look, const struct state *state);
/* Who won and how, with no line ending. */
void story_result(struct buffer *out, const struct look *look, const struct summary *game);
void story_offer(struct buffer *out, const struct look *look, enum offer offer, enum mark from);
void story_presence(struct buffer *out, const struct look *look, enum mark seat,
                    const struct occupant *who);
void story_chat(struct buffer *out, const struct look *look, const struct message *chat);
void story_hint(struct buffer *out, enum lang lang, const struct hint *hint);
void story_review(struct buffer *out, const struct look *look, const struct review *review);
/* The moves, and the board after `ply` of them. */
void story_replay(struct buffer *out, const struct look *look, const struct record *record,
                  int ply);

#endif
