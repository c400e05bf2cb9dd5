/* A conversation in plain words: typed lines become requests, and messages become text. The server
 * runs one for each person on `nc`, and the client runs the same one, so the two cannot differ. */
#ifndef COMMON_TEXT_DIALOG_H
#define COMMON_TEXT_DIALOG_H

#include "common/text/lists.h"
#include "common/text/own_games.h"
#include "common/text/standings.h"
#include "common/text/study.h"
#include "common/text/words.h"

/* Where a dialog writes. On the server, all dialogs share one of these. */
struct dialog_output {
    /* `said` gets what has happened, with a '\a' for the bell. `drawn` gets boards, menus, and what
     * to type next. It is the same buffer, or NULL if the owner draws those in its own way. */
    struct buffer *said, *drawn;
    /* Where to keep the reader's whole game up to date, for an owner who wants it; else NULL. */
    struct state *game;
    bool has_lan;      /* whether the menu and the help offer to search the LAN */
    bool holds_server; /* the server stops when the reader goes */
    struct drawing drawing;
};

/* Some words take several steps. This is the step that the dialog has come to. */
struct pending {
    enum pending_kind {
        PENDING_NOTHING,
        PENDING_BARE_CODE,     /* a code was typed alone, and may have been meant as chat */
        PENDING_GAMES,         /* the menu's "join a game" awaits the list */
        PENDING_CODE,          /* the list had none or several, so the reader is asked for a code */
        PENDING_RECORD,        /* a game's record is awaited, for some purpose */
        PENDING_REVIEW,        /* the computer is reviewing the game that the reader sees */
        PENDING_NEW_KEY,       /* a key was made up, and is shown once the server has taken it */
        PENDING_FOLLOWING_OWN, /* that key's games are awaited, and need not be listed */
        PENDING_PICK,          /* the reader's own games are listed, and a number picks one */
        PENDING_TAKE_OVER,     /* their place is in use, and they are asked whether to take it */
        /* The rest await nothing, and dialog_continues takes them. */
        PENDING_JOIN,   /* `code` is to be joined */
        PENDING_STUDY,  /* the record is at hand, and its purpose is to be carried out */
        PENDING_FOLLOW, /* the reader has a seat in a tournament, whose table is to be followed */
        PENDING_FOLLOW_OWN, /* they have a new key, whose games are to be followed */
        PENDING_LIST_OWN,   /* they have given a key, whose games are to be listed too */
        PENDING_RESUME,     /* they have stepped away from one board, to go to another */
    } kind;
    union {
        char code[CODE_SIZE];
        struct {
            enum purpose purpose;
            int move; /* the one to show, or -1 for the last */
        };
    };
};

/* What a dialog keeps for a reader who has a key. */
struct keyring {
    char key[KEY_SIZE];     /* empty if it was given in JSON */
    struct buffer held;     /* its places, as the server last listed them */
    struct buffer numbered; /* WORDS_SIZE bytes for each row of the list that was last shown */
    /* The place that the reader is on the way to. */
    field_set given;
    char code[CODE_SIZE], name[NAME_SIZE];
    enum seat_wish seat;
};

/* What this reader was last told. The server keeps one for each connection, so it is small, and
 * what few readers need is behind pointers. Only the dialog's own files change it. */
struct dialog {
    struct dialog_output *output; /* borrowed */
    struct study *study;          /* the game that was last looked back at, or NULL */
    struct keyring *keyring;      /* NULL until a key is used in words */
    char *token;                  /* the one that was shown for this seat, or NULL */
    int64_t active_at;            /* when the reader last typed, or was shown a board */
    int64_t news_allowance;       /* for telling of games that open, as in base/rate.h */
    struct pending pending;
    struct look look;

    /* Just enough of the reader's game to say what has changed in it. */
    struct rules rules;
    struct prospects prospects;
    int64_t own_clock_ms; /* 0 with no clock. On their turn, it is the time when it runs out */
    int watchers;         /* only a player is told of any */
    uint32_t table_shown; /* tells one state of the table from another; 0 if it is due again */
    uint16_t ply;
    struct swap2_task swap2;
    enum status status : 8; /* STATUS_NONE away from any game */
    enum mark turn : 8, offer_from : 8, star : 8;
    enum offer offer : 8;
    char code[CODE_SIZE];

    char tournament[CODE_SIZE]; /* the one whose table the reader follows, or empty */
    char entered[CODE_SIZE];    /* the unfinished one that they play in, even from another game */
    char chosen_marks[2];       /* zeros for the usual ones */
    bool against_computer : 1, is_adjourned : 1, is_paused : 1;
    bool is_studying : 1; /* the study is what they see, and what `next` and `back` step through */
    bool has_key : 1, bell_off : 1, chat_off : 1, at_prompt : 1;
};

/* How things stand for the reader. With the output's `game`, it is all that an owner needs in order
 * to draw. It is true until the dialog next changes. */
struct sight {
    struct look look;   /* of the replay, if one is open */
    enum status status; /* STATUS_NONE away from any game */
    enum mark you;
    struct prospects prospects;
    int watchers;
    const struct study *replay; /* or NULL */
    const char *tournament;     /* the one that is followed, or empty */
    const char *invitation;     /* the code that friends are being invited to, or empty */
    const char *token;          /* the one that was shown for this seat, or NULL */
    bool is_in_game, is_at_table, is_asked, must_choose, awaits_computer, has_own_marks;
    bool asks_to_take_over;
    bool is_finding_game; /* the menu's "join a game" awaits the list */
};

/* Each writes one line, in the reader's language. */
#define DIALOG_SAY(dialog, ...) SAY_LINE((dialog)->output->said, (dialog)->look.lang, __VA_ARGS__)
#define DIALOG_DRAW(dialog, ...) (dialog_draws(dialog) ? DIALOG_SAY(dialog, __VA_ARGS__) : (void)0)

/* dialog.c: what it knows */
void dialog_init(struct dialog *dialog, enum lang lang, struct dialog_output *output);
void dialog_free(struct dialog *dialog);
struct sight dialog_sight(const struct dialog *dialog);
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
void dialog_set_bell(struct dialog *dialog, bool rings);
void dialog_set_chat(struct dialog *dialog, bool is_shown);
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

/* dialog_away.c: what the server has said will happen when a player is away */
/* Says what becomes of the reader's game now that they go, and for how long it is kept. */
void dialog_say_if_away(const struct dialog *dialog, bool stays_connected);
/* Says that this player has gone or is back, and what the reader can do about it. */
void dialog_show_absence(const struct dialog *dialog, enum mark seat, const struct occupant *who);
/* Says what the reader has just become able to do about an absent opponent, if anything. */
void dialog_show_ways_out(const struct dialog *before, struct dialog *now);

/* dialog_keys.c: the reader's key, and their own games */
/* Makes up a secret that is easy to copy by hand. */
void dialog_make_key(char key[KEY_SIZE]);
/* The owner has given the server this key, or none if it is empty. */
void dialog_set_key(struct dialog *dialog, const char *key);
/* Shows the key, or returns true with a request that gives a new one. */
bool dialog_obey_key(struct dialog *dialog, struct request *request);
void dialog_show_key_taken(const struct dialog *before, struct dialog *dialog, const char *key);
/* A reply is listed. Of an event, only a new turn in another game is told. */
void dialog_show_own_games(struct dialog *dialog, const struct message *message);
/* Takes note of a list that the owner shows in its own way. */
void dialog_note_own_games(struct dialog *dialog, const struct mine *mine);
/* False unless the line is a number of that list. */
bool dialog_read_pick(struct dialog *dialog, const char *line, struct command *command);
/* A `resume` from one board to another of the reader's becomes an `away`, with the rest pending. */
void dialog_step_away_first(struct dialog *dialog, struct request *request);
/* Asks the reader, if they were refused only because their place has another connection. */
void dialog_offer_to_take_over(struct dialog *dialog, const struct message *refusal);
/* The `resume` that one of those two has left pending. */
void dialog_resume_noted(const struct dialog *dialog, bool if_free, struct request *request);

/* dialog_study.c: replays, reviews and loaded games. The first three return true if they have
 * filled a request that is to be sent. */
/* Gets the game that the command is about, and leaves its purpose to dialog_continues. */
bool dialog_study(struct dialog *dialog, struct command *command);
/* Goes to the next move or moment, or with -1 to the one before. */
bool dialog_study_step(struct dialog *dialog, int by, struct request *request);
bool dialog_study_go_on(struct dialog *dialog, struct request *request);
/* The game that `save` has been waiting for, once it is at hand; else NULL. It is given once. */
const struct record *dialog_record_to_save(struct dialog *dialog);
/* If a game is open in the replay, makes the `retry` be about the place that is shown. */
void dialog_study_aim_retry(const struct dialog *dialog, struct request *request);
/* Takes a record or a review. */
void dialog_study_take(struct dialog *dialog, const struct message *message);
/* Shows the move or the moment that the study is at. */
void dialog_study_show(struct dialog *dialog);
/* Opens the game that the bytes hold in the replay, or says why not. */
void dialog_load(struct dialog *dialog, const struct buffer *bytes, const struct request *options);
/* The same, for what was typed after `load`. If that may be a path, it only returns false. */
bool dialog_load_typed(struct dialog *dialog, const struct command *command);

/* dialog_input.c: what the reader types */
/* The line is overwritten, and has room for a NUL at line[size]. If it is no command, this says
 * why and returns false. */
bool dialog_read(struct dialog *dialog, char *line, size_t size, struct command *command);
/* Either answers on the spot, or returns true if the command's request is to be sent. */
bool dialog_obey(struct dialog *dialog, struct command *command);
/* Call while dialog_has_step. It may say more, or return true with a request to send. */
bool dialog_continues(struct dialog *dialog, struct request *request);

/* dialog_show.c: what the server says. `directions` are as in narrate_directions. */
void dialog_show(struct dialog *dialog, const struct message *message,
                 const struct directions *directions);

static inline bool dialog_draws(const struct dialog *dialog)
{
    return dialog->output->drawn != NULL;
}

/* Whether a command or a message has left something for dialog_continues to do. */
static inline bool dialog_has_step(const struct dialog *dialog)
{
    return dialog->pending.kind >= PENDING_JOIN;
}

/* Whether it asks for a seat, an entry or an organiser's role. */
static inline bool request_takes_place(enum request_type type)
{
    return type == REQUEST_CREATE || type == REQUEST_JOIN || type == REQUEST_RESUME ||
           type == REQUEST_RETRY || type == REQUEST_TOURNAMENT;
}

/* Whether this state or table gives one. A token is no sign: a place found by key has none. */
static inline bool dialog_gives_place(const struct message *message)
{
    return message->asked != NULL && request_takes_place(message->asked->type);
}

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

/* Whether that `leave` or `quit` would keep the reader's seat. */
static inline bool dialog_keeps_seat(const struct dialog *dialog, enum request_type type)
{
    return dialog->prospects.if_away.leave_keeps_seat &&
           (dialog->status == STATUS_PLAYING ||
            (dialog->status == STATUS_WAITING && type == REQUEST_QUIT));
}

/* Whether the reader would adjourn the game by following their opponent away. */
static inline bool dialog_may_adjourn(const struct dialog *dialog)
{
    return dialog_is_playing(dialog) && dialog->prospects.if_away.kind == AWAY_ADJOURNED &&
           !dialog->prospects.if_away.leave_keeps_seat;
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
