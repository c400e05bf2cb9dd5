/* A conversation in plain words: typed lines become requests, and messages become text. The server
 * runs one for each person on `nc`, and the client runs the same one, so the two cannot differ. */
#ifndef COMMON_TEXT_DIALOG_H
#define COMMON_TEXT_DIALOG_H

#include "common/text/study.h"
#include "common/text/tables.h"
#include "common/text/words.h"

/* The steps of the menu's "join a game". */
enum joining { JOINING_NOT, JOINING_LISTS, JOINING_THE_ONLY_ONE, JOINING_ASKS };

/* What this reader was last shown. One is kept for each connection, so it is small. Anyone may
 * read it, but only the dialog's own files write it. */
struct dialog {
    struct drawing *drawing; /* borrowed, and shared with other readers; NULL for a lone one */
    struct look look;
    char chosen_marks[2]; /* zeros for the usual ones */
    bool bell_off;
    bool at_prompt;
    bool is_client;   /* it can search the LAN, and has files */
    bool full_screen; /* the caller draws boards and menus itself */

    /* The game that the reader is at. */
    enum status status; /* STATUS_NONE away from any game */
    struct rules rules;
    enum mark turn;
    enum offer offer; /* the one that waits for the reader's answer, or OFFER_NONE */
    uint16_t ply;
    struct swap2_task swap2;
    bool against_computer;
    bool is_retry; /* its stones were shown before, so their marks must not change */
    char usual_marks[2];
    char code[CODE_SIZE];

    /* The last request, which says what its reply means. */
    enum request_type asked;
    int32_t asked_page; /* from 0 */
    bool asked_opening; /* it creates a game with stones on the board */
    enum lang asked_lang;
    enum wish wish;       /* why a record was asked for */
    int16_t wished_move;  /* the one to replay or retry, or -1 if none was given */
    bool has_record;      /* it has come, and dialog_continues is still to act on it */
    bool asked_bare_code; /* a code that was typed alone */
    char code_to_join[CODE_SIZE];
    enum joining joining;

    /* The game that was last looked back at. It is large, so it is NULL until there is one. */
    struct study *study;
    char *path;       /* as it was typed after `load` or `save`, or NULL */
    bool is_studying; /* it is what the reader sees, and what `next` and `back` step through */

    int64_t active_at;      /* when the reader last typed, or was shown a board */
    int64_t news_allowance; /* for telling of games that open, as in base/rate.h */
};

/* What the dialog's owner is to do next. Only a client is given the last three. */
enum dialog_step {
    DIALOG_DONE,
    DIALOG_SEND,
    DIALOG_SEARCH_LAN,
    DIALOG_LOAD, /* give the file at `path` to dialog_load, with the request as its options */
    DIALOG_SAVE, /* write the study's record to `path` */
};

/* How the dialog's owner differs from a plain `nc` connection. These become the fields above. */
struct dialog_options {
    struct drawing *drawing;
    bool is_client, full_screen, bell_off;
    char marks[2];
};

void dialog_init(struct dialog *dialog, enum lang lang, struct dialog_options options);
void dialog_free(struct dialog *dialog);

/* Takes a typed line, which is overwritten and has room for a NUL at line[size]. It either answers
 * in `out` or fills `request`. */
enum dialog_step dialog_input(struct dialog *dialog, char *line, size_t size,
                              struct request *request, struct buffer *out);
/* Opens the game that the bytes hold in the replay, or says why not. */
void dialog_load(struct dialog *dialog, const struct buffer *bytes, const struct request *options,
                 struct buffer *out);
/* Tells the dialog of a request that did not come from dialog_input. */
void dialog_asking(struct dialog *dialog, const struct request *request);
/* A bell is a '\a' in `out`. `directions` are for the invitation to a waiting game, as in
 * narrate_invitation. */
void dialog_show(struct dialog *dialog, const struct message *message,
                 const struct directions *directions, struct buffer *out);
/* Follows a message that the reader is not shown. */
void dialog_follow(struct dialog *dialog, const struct message *message);
/* Call after each reply has been shown. It may say more, or call for another request. */
enum dialog_step dialog_continues(struct dialog *dialog, struct request *request,
                                  struct buffer *out);
/* Adds the prompt, unless it stands already or the computer is about to move. */
void dialog_prompt(struct dialog *dialog, struct buffer *out);
/* The same, for a question of the caller's own. */
void dialog_prompt_with(struct dialog *dialog, enum phrase question, struct buffer *out);
/* The reader has ended the prompt's line with something that dialog_input is not given. */
void dialog_line_ended(struct dialog *dialog);
/* The reader is at no game any more, although no message has said so. */
void dialog_forget_game(struct dialog *dialog);
/* For the full screen: whether this message is the list that "join a game" or `history` asked for.
 * If so, the caller offers those games in its own way, and does not give it to dialog_show. */
bool dialog_hands_over_list(struct dialog *dialog, const struct message *message);
/* Moves off the prompt's line, so that something else can be said. */
void dialog_interrupt(struct dialog *dialog, struct buffer *out);

/* The first player's mark and the second's, in the reader's game. */
static inline const char *dialog_marks(const struct dialog *dialog)
{
    return dialog->chosen_marks[MARK_X] != '\0' ? dialog->chosen_marks : dialog->usual_marks;
}

static inline bool dialog_is_in_game(const struct dialog *dialog)
{
    return dialog->status == STATUS_WAITING || dialog->status == STATUS_PLAYING;
}

/* Whether there may be another person at the game, to chat with. */
static inline bool dialog_has_company(const struct dialog *dialog)
{
    return dialog->status != STATUS_NONE && dialog->status != STATUS_WAITING &&
           (!dialog->against_computer || dialog->look.you == MARK_NONE);
}

static inline bool dialog_awaits_computer(const struct dialog *dialog)
{
    return dialog->status == STATUS_PLAYING && dialog->against_computer &&
           dialog->look.you != MARK_NONE && dialog->look.you != dialog->turn;
}

#endif
