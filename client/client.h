/* The client, apart from how it is shown. It takes typed lines, sends one request at a time, and
 * leaves what there is to say in `said`. plain.c and screen/ both drive it.
 *
 * Its files are listed below. Each uses only those that are listed before it. */
#ifndef CLIENT_CLIENT_H
#define CLIENT_CLIENT_H

#include <limits.h>
#include <sys/types.h>

#include "client/wire.h"
#include "common/base/clock.h"
#include "common/protocol/discovery.h"
#include "common/text/dialog.h"

enum { LABEL_SIZE = 256, WORDS_SIZE = 64, LAN_SERVERS_MAX = 16 };
/* Only what the client asks for itself carries an id. That tells those replies from the reply to
 * the user's request, so all can be on their way at once. */
enum { ID_MOVES = 1, ID_DIRECTIONS };

enum mode { MODE_PLAY, MODE_HOST, MODE_LAN, MODE_PING, MODE_HELP, MODE_VERSION };

struct options {
    enum mode mode;
    bool is_utf8; /* whether the user's locale is, so that the terminal can show more than ASCII */
    bool plain;
    int patience_ms; /* how long a piped client waits for a server that is lost or frozen */
    bool names_lang, names_server;
    enum lang lang;          /* the locale's, unless one is named */
    struct host_port server; /* this machine's, unless one is named */
    char host_words[256];    /* the `host` line that --host stands for */
};

/* All zeros when there is none. */
struct own_server {
    pid_t pid;
    int lifeline;
    char socket[PATH_MAX]; /* its owner's way in */
    uint16_t port;         /* everybody else's, or 0 if it is private */
    bool saves;
    char why_not[256]; /* if it does not save: what it said of its store, or empty with no HOME */
};

struct lan_server {
    struct discovered self;
    struct host_port address;
};

/* `fd` is -1 when no file is held. */
struct saved_seat {
    int fd;
    char path[PATH_MAX];
    char server[ADDRESS_SIZE], code[CODE_SIZE], token[TOKEN_SIZE];
    char tournament[CODE_SIZE]; /* the one that the game is part of, or empty */
};

/* Something to pick from a list: a server, and the words to obey there. */
struct choice {
    struct host_port server;
    char words[WORDS_SIZE], label[LABEL_SIZE];
};

/* server_choice.c explains these. */
enum server_kind { SERVER_OUTSIDE, SERVER_PRIVATE, SERVER_HOSTED };
/* A question of the client's own. The next line may answer it, before the dialog sees that line. */
enum asking { ASKING_NOTHING, ASKING_RESUME, ASKING_CHOICE, ASKING_QUIT, ASKING_REPLACE };

struct client {
    struct options options;
    bool on_terminal; /* else input is piped: nothing is saved, and lines wait for the computer */
    bool full_screen;
    struct dialog dialog;
    struct dialog_output output;
    struct buffer said, unshown; /* the full screen draws its own boards, and not the dialog's */
    struct buffer title;         /* the window's, or empty while it has its old one */

    struct wire wire; /* the client is offline while its `fd` is -1 */
    enum server_kind server_kind;
    struct host_port server; /* zeros if the wire leads to a socket file */
    bool server_is_temporary;
    struct own_server own;
    struct directions directions;
    int64_t directions_due;
    int64_t lost_at, retry_at;
    int64_t check_at; /* when a piped client next asks whether a silent server still runs */

    /* The user's last request. If the connection breaks before the reply, it is still pending. */
    struct request request;
    bool is_pending;
    bool returning; /* the client has asked for its seat again, and awaits the answer */
    int64_t sent_at;

    struct state state; /* the last one received; later offers and names are in the dialog */
    int64_t state_at;
    uint16_t moves[CELLS_MAX]; /* the cells played in that game, in order */
    int move_count;            /* 0 while some are unknown */
    struct place pointed;      /* a cell just hinted or played, for the cursor; else zeros */
    char name[NAME_SIZE], token[TOKEN_SIZE];
    struct saved_seat seat, offered_seat;
    struct saved_seat organised; /* the tournament that the user organises, until it is over */
    struct buffer table;         /* the followed tournament's, for the full screen */
    struct settings last_game; /* the board and level last played against the computer, or zeros */

    enum asking asking;
    const char *next_words; /* what to obey once no question stands in the way, or NULL */
    struct buffer path;     /* the file that is being loaded or saved */
    enum phrase choice_title;
    struct choice choices[PAGE_GAMES];
    int choice_count;

    bool finished;
    bool failed; /* and `problem` says why */
    struct problem problem;
};

/* options.c. The caller sets `is_utf8` first. */
bool options_read(struct options *options, int argc, char *const argv[], struct problem *problem);
/* Reads the two texts as one line of words, away from any game. The command's `text` is of no use.
 */
bool options_parse_words(const char *first, const char *rest, struct command *command,
                         struct problem *problem);

/* own_server.c. With `lan_port` 0 the server is private, and has no port. Otherwise it is
 * open to the LAN, on that port if it is free. It goes without a store that it cannot have. */
bool own_server_start(struct own_server *server, uint16_t lan_port, struct problem *problem);
void own_server_stop(struct own_server *server);
/* Where this user's server for the LAN has its socket, whichever client started it. */
bool own_server_hosted_socket(char path[PATH_MAX]);

/* lan.c. It listens for most of a second, and returns how many servers answered. */
size_t lan_search(struct lan_server servers[LAN_SERVERS_MAX]);

/* saved.c */
/* Reads the preferences, and skips any that is damaged. With no name, it takes the login name. */
void saved_preferences_read(struct client *client);
/* `key` is the word that sets it: name, lang, marks or bell. */
void saved_preference_write(const char *key, const char *value);
/* The game that these options of `play` ask for; all zeros if they are not such options. */
struct settings saved_terms_in(const char *options);
void saved_last_game_write(struct client *client, const struct settings *settings);
/* Notes that this strength was beaten on that board, and returns the best that ever was. */
int saved_best_beaten(const struct rules *rules, int strength);
/* Takes the newest seat that no client holds. It must have this server and this code, but NULL
 * stands for any. A seat that was put aside is found only by its code, and is then back. */
bool saved_seat_find(struct saved_seat *seat, const char *server, const char *code);
/* Replaces whatever seat was held. If it cannot be written, `fd` is -1. */
void saved_seat_write(struct saved_seat *seat, const char *server, const char *code,
                      const char *token, const char *tournament);
/* Lets go of a seat that is not to be offered again. Its token is not lost. */
void saved_seat_put_aside(struct saved_seat *seat);
/* Lets go of the file, and deletes it unless it is to be kept. */
void saved_seat_release(struct saved_seat *seat, bool keep);

/* talk.c */
#define TALK_SAY(client, ...)                                                                      \
    (dialog_interrupt(&(client)->dialog), DIALOG_SAY(&(client)->dialog, __VA_ARGS__))
void talk_say_problem(struct client *client);
void talk_send(struct client *client, const struct request *request);
/* Asks for the seat that `token` is for or, without one, to watch the same game or table again. */
void talk_return(struct client *client);
void talk_set_title(struct client *client);
void talk_restore_title(struct client *client);

/* directions.c. Each `message` is a `stats`. */
struct directions directions_in(const struct message *message);
/* Asks the server for them if it is time, and returns when it next will be. */
int64_t directions_ask(struct client *client);
/* Takes the reply. A host who is inviting friends is told of any change. */
void directions_take(struct client *client, const struct message *message);

/* server_choice.c. Only the first six change which server the client is on. One that fails leaves
 * the client where it was, with the reason in `problem`. */
/* The server that the user named, or picked from a search of the LAN. */
bool server_choice_by_address(struct client *client, const struct host_port *server);
/* This machine's server or, if none runs, a new private one. */
bool server_choice_default(struct client *client);
/* This machine's server if the LAN can reach it, or else a new hosted one. */
bool server_choice_for_friends(struct client *client);
/* Leaves a private server if the request needs another person: to open a game, for a server that
 * friends can reach; to join, list or watch, for this machine's server if one now runs. */
bool server_choice_for_request(struct client *client, const struct request *request);
/* The server of a saved seat. One of our own is started again. */
bool server_choice_by_key(struct client *client, const char *key);
/* The same server after a lost connection. One of our own is started again if it has died. */
bool server_choice_reconnect(struct client *client);
/* On a terminal, asks whether to take a seat that is kept on the server with this key, or on any if
 * that is NULL. False if there is none. */
bool server_choice_offer_seat(struct client *client, const char *key);
/* Whether the server is our own and has no store, so that its games end with it. */
bool server_choice_saves_nothing(const struct client *client);
/* One word that names the present server from one run to the next. Returns `key`. */
const char *server_choice_key(const struct client *client, char key[ADDRESS_SIZE]);
/* What a person would call the server with this key. */
const char *server_choice_label(enum lang lang, const char *key);
/* The same for the present server. */
const char *server_choice_name(const struct client *client, char space[ADDRESS_SIZE]);

/* choices.c */
/* Takes a `games` message, if its games are to be offered as choices. If not, it is false. */
bool choices_offer(struct client *client, const struct message *message);
/* Offers a seat that is kept on a server of the LAN, or takes the only choice there, or asks. */
bool choices_search_lan(struct client *client);
/* Moves to the choice's server, and makes its words the next. */
bool choices_take(struct client *client, int index);

/* files.c. Each says how it went. */
void files_set_path(struct client *client, const char *typed);
void files_load(struct client *client, const struct request *options);
/* Unless it `may_replace` a file that exists, a person is asked first, and a script is refused. */
void files_save(struct client *client, bool may_replace);

/* client.c */
/* `signals` becomes readable when the user interrupts. False if there is no server to play on. */
bool client_start(struct client *client, int signals);
/* Says what becomes of a seat that is still held, and stops any server of its own. */
void client_stop(struct client *client);
/* Whether a typed line can be taken now. */
bool client_is_ready(const struct client *client);
void client_type(struct client *client, const char *text, size_t size);
/* Obeys `next_words`, or else shows the menu, unless a question awaits its answer. */
void client_go_on(struct client *client);
/* Takes the dialog's next step, if it has one. */
void client_continue(struct client *client);
enum { WAKE_INPUT = 1, WAKE_SIGNAL = 2 };
/* Waits for anything to do, for `timeout_ms` at most (-1: no limit). `input` may be -1. Returns
 * WAKE_ bits. */
int client_wait(struct client *client, int input, int timeout_ms);

/* receive.c. It handles what the server has sent, and reconnects when it is time. */
void client_work(struct client *client);

/* The two faces: plain.c and screen/. Each runs until the user quits or interrupts. */
void plain_run(struct client *client);
/* Prints and forgets what the client has said. False if nobody reads it any more. */
bool plain_print(struct client *client);
/* Whether the terminal is one that can be drawn on. */
bool screen_is_possible(void);
void screen_run(struct client *client);

/* Whether the user organises a tournament on a server that ends with this client. */
static inline bool client_holds_up_tournament(const struct client *client)
{
    return client->organised.fd >= 0 && client->server_kind != SERVER_OUTSIDE;
}

/* The server may be silent for a third of the patience. The check on it then gets the rest. */
static inline void client_put_off_check(struct client *client)
{
    client->check_at = clock_ms() + client->options.patience_ms / 3;
}

static inline bool client_awaits_reply(const struct client *client)
{
    return client->wire.fd >= 0 && (client->is_pending || client->returning);
}

#endif
