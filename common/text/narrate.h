/* The sentences that tell a reader what happens in a game. Each function writes whole lines,
 * unless it says otherwise. */
#ifndef COMMON_TEXT_NARRATE_H
#define COMMON_TEXT_NARRATE_H

#include "common/text/study.h"

/* What wins, with no line ending. */
void narrate_rules(struct buffer *out, enum lang lang, const struct rules *rules);
/* What wins, who is who, and the time control. Until sides are chosen, nobody has one. */
void narrate_setting(struct buffer *out, const struct look *look, const struct summary *game,
                     bool has_sides);
/* Who has which side, now that a swap2 opening is over. */
void narrate_sides_chosen(struct buffer *out, const struct look *look, const struct summary *game);
/* What the player to act in a swap2 opening is to do. Outside one it says nothing. */
void narrate_swap2_task(struct buffer *out, const struct look *look, const struct state *state);
/* How a friend gets to the server, and to that code. `directions` may be NULL. */
void narrate_directions(struct buffer *out, enum lang lang, const char *code,
                        const struct directions *directions);
/* A stone that is `placed` in a swap2 opening is not yet anyone's own. */
void narrate_move(struct buffer *out, const struct look *look, const struct state *state,
                  bool placed);
/* What the signs on forbidden cells mean, if the board has any. */
void narrate_forbidden(struct buffer *out, const struct look *look, const struct state *state);
void narrate_clocks(struct buffer *out, const struct look *look, const struct state *state);
void narrate_score(struct buffer *out, const struct look *look, const struct score *score);
/* Who won and how, with no line ending. */
void narrate_result(struct buffer *out, const struct look *look, const struct summary *game);
void narrate_offer(struct buffer *out, const struct look *look, enum offer offer, enum mark from);
void narrate_presence(struct buffer *out, const struct look *look, enum mark seat,
                      const struct occupant *who, bool is_playing);
void narrate_chat(struct buffer *out, const struct look *look, const struct message *chat);
/* The setting, and a list of all the moves. */
void narrate_moves(struct buffer *out, const struct look *look, const struct record *record);
/* The board after the move that the study is at. */
void narrate_replay(struct buffer *out, const struct look *look, const struct study *study);

#endif
