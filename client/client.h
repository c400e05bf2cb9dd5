/* The client, apart from how it is shown. It takes typed lines, sends one request at a time, and
 * leaves what there is to say in `said`. plain.c and screen/ both drive it. */
#ifndef CLIENT_CLIENT_H
#define CLIENT_CLIENT_H

#include "client/options.h"
#include "client/own_server.h"
#include "client/saved.h"
#include "client/wire.h"
#include "common/text/dialog.h"

enum { CHOICES_MAX = PAGE_GAMES, LABEL_SIZE = 256 };

/* server_choice.h explains these. */
enum server_kind { SERVER_OUTSIDE, SERVER_PRIVATE, SERVER_HOSTED };

/* What the client itself has asked the user, ahead of the dialog. */
enum asking { ASKING_NOTHING, ASKING_RESUME, ASKING_CHOICE, ASKING_QUIT, ASKING_REPLACE };

/* A game to pick or, with an empty code, only a server. */
struct choice {
    enum choice_kind { CHOICE_JOIN, CHOICE_WATCH, CHOICE_REPLAY, CHOICE_SERVER } kind;
    struct host_port server;
    char code[CODE_SIZE];
    char label[LABEL_SIZE];
};

/* It is offline while wire.fd is -1. `state` means something only while the dialog is at a game. */
struct client {
    struct options options;
    bool on_terminal; /* else input is piped: nothing is saved, and lines wait for the computer */
    bool
        is_utf8; /* the user's own locale is, so the terminal can be trusted with more than ASCII */
    struct dialog dialog;
    struct buffer said;

    struct wire wire;
    enum server_kind server_kind;
    struct host_port server;
    struct own_server own;
    struct directions directions;
    int64_t lost_at, retry_at;
    int64_t check_at; /* when a piped client next asks whether a silent server still runs */

    struct request request; /* the last one sent */
    int64_t sent_at;
    bool awaits_reply;
    bool returning;            /* that request takes a seat again after a break */
    bool asks_quietly;         /* that request is the client's own, and its reply is not shown */
    struct request unanswered; /* what the break cut short; its type is REQUEST_NONE if nothing */

    struct state state;
    int64_t state_at;
    uint16_t moves[CELLS_MAX]; /* the cells played in that game, in order */
    int move_count;            /* 0 while some are unknown */
    bool wants_moves;          /* they are to be asked for when the line is free */
    struct place pointed;      /* a cell just hinted or played, for the cursor; else zeros */
    char name[NAME_SIZE], token[TOKEN_SIZE];
    struct saved_seat seat, offered_seat;

    enum asking asking;
    const char *instead; /* the words to obey if the offered seat is not taken, or NULL */
    enum phrase choice_title;
    struct choice choices[CHOICES_MAX];
    int choice_count;

    bool finished;
    bool failed; /* and `problem` says why */
    struct problem problem;
};

enum { WAKE_INPUT = 1, WAKE_SIGNAL = 2 };

/* `signals` becomes readable when the user interrupts. False if there is no server to play on. */
bool client_start(struct client *client, const struct options *options, bool on_terminal,
                  bool full_screen, int signals);
/* Says what becomes of a seat that is still held, and stops any server of its own. */
void client_stop(struct client *client);

/* Whether a typed line can be taken now. */
bool client_is_ready(const struct client *client);
void client_type(struct client *client, const char *text, size_t size);
/* Does what the user came for, now that the offered seat is not taken. */
void client_go_on_without_seat(struct client *client);
/* Handles what the server has sent, and reconnects when it is time. */
void client_work(struct client *client);
/* Waits for anything to do, for `timeout_ms` at most (-1: no limit). `input` may be -1. Returns
 * WAKE_ bits. */
int client_wait(struct client *client, int input, int timeout_ms);
void client_prompt(struct client *client, struct buffer *out);
/* Adds the text for the window's title. Nothing in it can end an escape sequence. */
void client_title(const struct client *client, struct buffer *out);

#endif
