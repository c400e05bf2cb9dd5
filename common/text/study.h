/* A game that a reader looks back at, and the place in it that they have stepped to. */
#ifndef COMMON_TEXT_STUDY_H
#define COMMON_TEXT_STUDY_H

#include "common/text/render.h"

enum { MOMENT_NONE = -1 };

struct study {
    struct record record;
    struct review review; /* means something only if `is_reviewed` */
    bool is_reviewed;
    int ply;    /* how many of the moves are on the board */
    int moment; /* the one of the review's that is shown, or MOMENT_NONE */
};

/* Whether the game came from a file or a list of moves, and so is not on the server. */
static inline bool study_is_loaded(const struct study *study)
{
    return study->record.game.code[0] == '\0';
}

/* Starts at the end of the game. */
void study_begin(struct study *study, const struct record *record);
/* Keeps only those moments that fit the game, since they come from the network. The turning point
 * is put first. */
void study_add_review(struct study *study, const struct review *review);
void study_go_to_move(struct study *study, int ply);
void study_go_to_moment(struct study *study, int moment);

/* The position that is shown. At a moment, that is the one after its move. */
void study_state(const struct study *study, struct state *state);
/* `chosen` is as for render_look. */
struct look study_look(const struct study *study, enum lang lang, const char chosen[2]);

/* Makes a `review` or a `retry` be about this game. */
void study_name_game(const struct study *study, struct request *request);
/* The move of the moment shown, or else the one that follows the board shown. At the end of a game
 * that was decided it is 0, and the server is left to find where that happened. */
int study_move_to_retry(const struct study *study);

#endif
