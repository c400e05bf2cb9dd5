/* The plain words that a person types, in `nc` and in the client alike. Each can be typed in
 * English or in Chinese, whichever language is being shown. */
#ifndef COMMON_TEXT_WORDS_H
#define COMMON_TEXT_WORDS_H

#include "common/protocol/request.h"

/* What follows a word, or what the word does if that is not simply its request. */
enum argument {
    ARGUMENT_NONE,
    ARGUMENT_PLAY,
    ARGUMENT_HOST,
    ARGUMENT_TOURNAMENT,
    ARGUMENT_STANDINGS,
    ARGUMENT_JOIN,
    ARGUMENT_MOVE,
    ARGUMENT_GAME,
    ARGUMENT_REPLAY,
    ARGUMENT_REVIEW,
    ARGUMENT_RETRY,
    ARGUMENT_EXPORT,
    ARGUMENT_SAVE,
    ARGUMENT_LOAD,
    ARGUMENT_RESUME,
    ARGUMENT_KEY,
    ARGUMENT_PAGE,
    ARGUMENT_NAME,
    ARGUMENT_CHAT,
    ARGUMENT_LANG,
    ARGUMENT_ENGLISH,
    ARGUMENT_CHINESE,
    ARGUMENT_MARKS,
    ARGUMENT_BELL,
    ARGUMENT_CHAT_SWITCH,
    ARGUMENT_HELP,
    ARGUMENT_MENU,
    ARGUMENT_LAN,
    ARGUMENT_YES,
    ARGUMENT_NO,
    ARGUMENT_NEXT,
    ARGUMENT_BACK,
    ARGUMENT_TAKE_X,
    ARGUMENT_TAKE_O,
    ARGUMENT_TAKE_MORE,
};

/* The headings of `help`. The last two are shown only by `help gomoku` and `help tournament`. */
enum word_group { GROUP_START, GROUP_PLAY, GROUP_AFTER, GROUP_OTHER, GROUP_CLUB, GROUP_TOURNAMENT };

struct word {
    enum request_type type; /* REQUEST_NONE for a word that has no request of its own */
    enum word_group group;
    const char *name;
    const char *spellings; /* its other names, between spaces, with the Chinese one first */
    enum argument argument;
    const char *usage[LANG_COUNT], *brief[LANG_COUNT], *explanation[LANG_COUNT];
};

/* In the order that `help` shows them, ended by a NULL name. */
extern const struct word words[];
enum { WORDS_MAX = 64 };

enum command_kind {
    COMMAND_REQUEST,
    COMMAND_STUDY, /* needs a game's record, and its request says which game */
    COMMAND_LOAD,  /* its request has only the options */
    COMMAND_BLANK,
    COMMAND_NUMBER,
    COMMAND_MENU,
    COMMAND_FIND_GAME, /* the menu's "join a game" */
    COMMAND_MARKS,
    COMMAND_BELL,
    COMMAND_CHAT_SWITCH,
    COMMAND_HELP,
    COMMAND_CLUB_HELP,
    COMMAND_TOURNAMENT_HELP,
    COMMAND_LAN,
    COMMAND_KEY, /* the word alone, which shows the key */
    COMMAND_ANSWER,
    COMMAND_STEP,
};

/* What is to be done with that record. */
enum purpose { PURPOSE_REPLAY, PURPOSE_STEP, PURPOSE_REVIEW, PURPOSE_EXPORT, PURPOSE_SAVE };

struct command {
    enum command_kind kind;
    enum purpose purpose;
    /* The number typed alone; the move to replay (-1: not given); a step of 1 or -1. */
    int64_t number;
    bool yes;                /* the answer, or whether the bell or chat is to be on */
    bool is_bare_code;       /* a code that was typed alone, and so may have been meant as chat */
    char marks[2];           /* zeros for the usual ones */
    char *text;              /* what to load, or where to save: a part of the line */
    const struct word *word; /* the one to explain, or NULL for the whole list */
    struct request request;
};

/* `line` is trimmed, valid UTF-8, and is overwritten. `running` is the board of the running game
 * that the person is at, or NULL; there, whatever is not a word is taken for a move. */
bool words_parse(char *line, const struct rules *running, struct command *command,
                 struct problem *problem);

/* Whether the text has the form of a game code. */
bool words_is_code(const char *text);

/* Whether the line gives a key, and so must not be repeated. */
bool words_give_key(const char *line);

enum answer_word { ANSWER_YES, ANSWER_NO, ANSWER_NONE };

/* Whether the whole line is a yes or a no. */
enum answer_word words_answer(const char *line);

#endif
