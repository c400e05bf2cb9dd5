/* "Your games": what a key holds, as rows to pick from. */
#ifndef COMMON_TEXT_OWN_GAMES_H
#define COMMON_TEXT_OWN_GAMES_H

#include "common/protocol/message.h"

enum { LABEL_SIZE = 320, WORDS_SIZE = NAME_SIZE + 32 };

struct own_row {
    char label[LABEL_SIZE];
    char words[WORDS_SIZE]; /* what to type to go there */
    bool is_waiting, is_over;
    bool is_in_use; /* the seat has a connection */
    bool is_news;   /* it is unfinished, or it ended while its player was away */
};

/* Fills the next row, and is false after the last. `index` starts at 0. */
bool own_games_next(const struct mine *mine, int *index, enum lang lang, struct own_row *row);

static inline bool own_game_awaits_move(const struct own_game *own)
{
    return own->game.status == STATUS_PLAYING && own->game.turn == own->you;
}

#endif
