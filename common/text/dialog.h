/* A conversation in plain words: typed lines become requests, and messages become text. The server
 * runs one for each person on `nc`, and the client runs the same one, so the two cannot differ. */
#ifndef COMMON_TEXT_DIALOG_H
#define COMMON_TEXT_DIALOG_H

#include "common/text/study.h"
#include "common/text/tables.h"
#include "common/text/words.h"

/* Where a dialog writes. On the server, all dialogs share one of these. */
struct dialog_output {
    /* `said` gets what has happened, with a '\a' for the bell. `drawn` gets boards, menus, and what
     * to type next. They are the same buffer, unless the owner draws those in its own way. */
    struct buffer *said, *drawn;
    bool has_lan; /* whether the menu and the help offer to search the LAN */
    struct drawing drawing;
};

/* Some words take several steps. This is the step that the dialog has come to. */
struct pending {
    enum pending_kind {
        PENDING_NOTHING,
        PENDING_BARE_CODE, /* a code was typed alone, and may have been meant as chat */
        PENDING_GAMES,     /* the menu's "join a game" awaits the list */
        PENDING_JOIN,      /* the list had only one game, which is to be joined */
        PENDING_CODE,      /* the list had none or several, so the reader is asked for a code */
        PENDING_RECORD,    /* a wish awaits its game's record */
        PENDING_WISH,      /* the record is at hand, and the wish is to be carried out */
        PENDING_FOLLOW, /* the reader has a seat in a tournament, whose table is to be followed */
        PENDING_REVIEW, /* the computer is reviewing the game that the reader sees */
    } kind;
    union {
        char code[CODE_SIZE];
        struct {
            enum wish wish;
            int move; /* the one to show, or -1 for the last */
        };
    };
};

/* What this reader was last shown. The server keeps one for each connection, so it is small. Anyone
 * may read it, but only the dialog's own files change it. */
struct dialog {
    struct dialog_output *output; /* borrowed */
    struct look look;
    char chosen_marks[2]; /* zeros for the usual ones */
    bool bell_off;
    bool at_prompt;
    struct pending pending;

    /* The game that the reader is at. Its last state is brought up to date by the events since. */
    enum status status; /* STATUS_NONE away from any game */
    struct rules rules;
    enum mark turn;
    enum offer offer;
    enum mark offer_from;
    struct prospects prospects;
    int watchers; /* only a player is told of any */
    uint16_t ply;
    struct swap2_task swap2;
    bool is_away[2];
    bool against_computer;
    bool is_retry; /* the reader has seen its stones before, so their marks must not change */
    char usual_marks[2];
    char code[CODE_SIZE];

    char tournament[CODE_SIZE]; /* the one whose table the reader follows, or empty */
    char entered[CODE_SIZE];    /* the unfinished one that they play in, even from another game */
    uint32_t table_shown; /* tells one state of that table from another; 0 if it is due again */

    /* The game that was last looked back at. It is large, so it is NULL until there is one. */
    bool is_studying; /* it is what the reader sees, and what `next` and `back` step through */
    struct study *study;

    int64_t active_at;      /* when the reader last typed, or was shown a board */
    int64_t news_allowance; /* for telling of games that open, as in base/rate.h */
};

/* Each writes one line, in the reader's language. */
#define DIALOG_SAY(dialog, ...) SAY_LINE((dialog)->output->said, (dialog)->look.lang, __VA_ARGS__)
#define DIALOG_DRAW(dialog, ...) SAY_LINE((dialog)->output->drawn, (dialog)->look.lang, __VA_ARGS__)

/* dialog.c: what it knows */
void dialog_init(struct dialog *dialog, enum lang lang, struct dialog_output *output);
void dialog_free(struct dialog *dialog);
/* Takes note of a message. dialog_show calls this, so it is only for one that is not shown. */
void dialog_follow(struct dialog *dialog, const struct message *message);
/* The reader is at no game any more, although no message has said so. */
void dialog_forget_game(struct dialog *dialog);
/* The same, and they follow no tournament. */
void dialog_forget_server(struct dialog *dialog);
/* The owner has dealt with the pending step in its own way. */
void dialog_drop_pending(struct dialog *dialog);
/* Zeros choose the usual marks. */
void dialog_set_marks(struct dialog *dialog, const char marks[2]);
void dialog_show_menu(const struct dialog *dialog);
/* Adds the prompt, unless it stands already or the computer is about to move. */
void dialog_prompt(struct dialog *dialog);
/* The same, for a question of the owner's. */
void dialog_prompt_with(struct dialog *dialog, enum phrase question);
/* The reader has ended the prompt's line with something that dialog_read is not given. */
void dialog_line_ended(struct dialog *dialog);
/* Moves off the prompt's line, so that something else can be said. */
void dialog_interrupt(struct dialog *dialog);

/* dialog_lists.c: lists, for dialog_show */
void dialog_show_games(struct dialog *dialog, const struct message *message);
void dialog_show_people(const struct dialog *dialog, const struct message *message);
/* `directions` are as in narrate_directions. */
void dialog_show_standings(struct dialog *dialog, const struct message *message,
                           const struct directions *directions);

/* dialog_study.c: replays, reviews and loaded games. The first three return true if they have
 * filled a request that is to be sent. */
/* Gets the game that the command is about, and leaves its wish to dialog_continues. */
bool dialog_study(struct dialog *dialog, struct command *command);
/* Goes to the next move or moment, or with -1 to the one before. */
bool dialog_study_step(struct dialog *dialog, int by, struct request *request);
bool dialog_study_go_on(struct dialog *dialog, struct request *request);
/* If a game is open in the replay, makes the `retry` be about the place that is shown. */
void dialog_study_aim_retry(const struct dialog *dialog, struct request *request);
/* Takes a record or a review. */
void dialog_study_take(struct dialog *dialog, const struct message *message);
/* Shows the move or the moment that the study is at. */
void dialog_study_show(struct dialog *dialog);
/* Opens the game that the bytes hold in the replay, or says why not. */
void dialog_load(struct dialog *dialog, const struct buffer *bytes, const struct request *options);
/* The same, for what was typed after `load`. If that may be a path, it only returns false.
 */
bool dialog_load_typed(struct dialog *dialog, const struct command *command);

/* dialog_input.c: what the reader types */
/* The line is overwritten, and has room for a NUL at line[size]. If it is no command, this says
 * why and returns false. */
bool dialog_read(struct dialog *dialog, char *line, size_t size, struct command *command);
/* Either answers on the spot, or returns true if the command's request is to be sent. */
bool dialog_obey(struct dialog *dialog, struct command *command);
/* Call after each command and each reply. It may say more, or return true with a request to send.
 */
bool dialog_continues(struct dialog *dialog, struct request *request);

/* dialog_show.c: what the server says. `directions` are as in narrate_directions. */
void dialog_show(struct dialog *dialog, const struct message *message,
                 const struct directions *directions);

static inline bool dialog_is_in_game(const struct dialog *dialog)
{
    return dialog->status == STATUS_WAITING || dialog->status == STATUS_PLAYING;
}

/* Whether the reader follows a tournament, and has no board before them. */
static inline bool dialog_is_at_table(const struct dialog *dialog)
{
    return dialog->tournament[0] != '\0' &&
           (dialog->status == STATUS_NONE || dialog->status == STATUS_WAITING);
}

static inline bool dialog_can(const struct dialog *dialog, enum action action)
{
    return dialog->status != STATUS_NONE && prospects_allow(dialog->prospects, action);
}

static inline bool dialog_is_playing(const struct dialog *dialog)
{
    return dialog->status == STATUS_PLAYING && dialog->look.you != MARK_NONE;
}

/* Whether an offer waits for the reader's answer. */
static inline bool dialog_is_asked(const struct dialog *dialog)
{
    return dialog->offer != OFFER_NONE && dialog->look.you == mark_other(dialog->offer_from);
}

static inline bool dialog_must_choose(const struct dialog *dialog)
{
    return dialog_is_playing(dialog) && dialog->swap2.chooses && dialog->turn == dialog->look.you;
}

/* Whether there may be another person at the game, to chat with. */
static inline bool dialog_has_company(const struct dialog *dialog)
{
    return dialog->status != STATUS_NONE && dialog->status != STATUS_WAITING &&
           (!dialog->against_computer || dialog->look.you == MARK_NONE);
}

static inline bool dialog_awaits_computer(const struct dialog *dialog)
{
    return dialog_is_playing(dialog) && dialog->against_computer &&
           dialog->look.you != dialog->turn;
}

#endif
