/* The client, apart from how it is shown. It takes typed lines, sends one request at a time, and
 * leaves what there is to say in `said`. plain.c and screen/ both drive it.
 *
 * Its files are listed below. Each uses only those that are listed before it. */
#ifndef CLIENT_CLIENT_H
#define CLIENT_CLIENT_H

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <sys/types.h>

#include "client/wire.h"
#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/paths.h"
#include "common/protocol/discovery.h"
#include "common/text/dialog.h"

/* An address is HOST:PORT, or one of these, for the stores of the servers that a client starts. */
#define PRIVATE_ADDRESS "@private"
#define HOSTED_ADDRESS "@hosted"

enum { SERVERS_MAX = 16, LINE_SIZE = 512 };
/* Only what the client asks for itself carries an id. That tells those replies from the reply to
 * the user's request, so all can be on their way at once. */
enum { ID_MOVES = 1, ID_DIRECTIONS, ID_ALIVE };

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

struct known_servers {
    int count;
    char addresses[SERVERS_MAX][ADDRESS_SIZE];
};

/* What the client knows of one server, and of the user there. */
struct visit {
    char address[ADDRESS_SIZE], store[STORE_ID_SIZE], key[KEY_SIZE];
    bool is_temporary; /* a client started it */
    bool is_fleeting;  /* it is ours and has no store, so its games end with it */
    bool is_key_kept;
    struct directions directions;
    struct mine mine;
    bool has_news;             /* something there is unfinished, or ended unseen */
    char organised[CODE_SIZE]; /* an unfinished tournament of the user's, or empty */
};

/* Something to pick from a list: a server (empty for the present one), and the words to obey. */
struct choice {
    char address[ADDRESS_SIZE], words[WORDS_SIZE], label[LABEL_SIZE];
};

/* server_choice.c explains these. */
enum server_kind { SERVER_OUTSIDE, SERVER_PRIVATE, SERVER_HOSTED };
/* A question that the next line may answer. The last is the dialog's, and the rest the client's. */
enum asking { ASKING_NOTHING, ASKING_CHOICE, ASKING_QUIT, ASKING_REPLACE, ASKING_TAKE_OVER };

struct client {
    struct options options;
    bool on_terminal; /* else input is piped: nothing is asked, and lines wait for the computer */
    bool full_screen;
    char folder[PATH_MAX]; /* ends in a slash. It is empty with piped input, so nothing is saved */
    struct dialog dialog;
    struct dialog_output output;
    struct buffer said;
    struct buffer title; /* the window's, or empty while it has its old one */

    struct wire wire; /* the client is offline while its `fd` is -1 */
    enum server_kind server_kind;
    struct visit visit;
    struct own_server own;
    int64_t directions_due, heard_at, lost_at, retry_at;

    /* The user's last request. If the connection breaks before the reply, it is still pending. */
    struct request request;
    bool is_pending;
    /* After a break, the client has asked for its place again, and awaits the answer. */
    enum returning { RETURN_NONE, RETURN_TO_SEAT, RETURN_TO_ANY_SEAT, RETURN_TO_WATCH } returning;
    int64_t sent_at;

    struct state game; /* the one that the user is at, or was last. The dialog keeps it current */
    int64_t game_at;   /* when its clocks were read */
    uint16_t moves[CELLS_MAX]; /* the cells played in it, in order */
    int move_count;            /* 0 while some are unknown */
    struct place pointed;      /* a cell just hinted or played, for the cursor; else zeros */
    char name[NAME_SIZE];
    struct standings standings; /* the followed tournament's table, for the full screen */
    struct own_standing own_standing;
    char last_table[CODE_SIZE]; /* the tournament whose table was last asked for */
    struct settings last_game;  /* the board and level last played against the computer, or zeros */

    enum asking asking;
    const char *next_words; /* what to obey once no question stands in the way, or NULL */
    struct buffer path;     /* the file that is being loaded or saved */
    struct buffer unsaved;  /* what is to be written there */
    enum phrase choice_title;
    struct choice choices[PAGE_GAMES];
    int choice_count;
    bool has_games_elsewhere; /* as far as the last look at the other servers found */

    bool finished;
    bool failed; /* and `problem` says why */
    struct problem problem;
};

/* Says a line to the user, off the prompt's. */
#define TALK_SAY(client, ...)                                                                      \
    (dialog_interrupt(&(client)->dialog), DIALOG_SAY(&(client)->dialog, __VA_ARGS__))

/* options.c. The caller sets `is_utf8` first. */
bool options_read(struct options *options, int argc, char *const argv[], struct problem *problem);
/* Reads the two texts as one line of words, away from any game. It gives no `text`. */
bool options_parse_words(const char *first, const char *rest, struct command *command,
                         struct problem *problem);

/* own_server.c. It serves the store at one of the user's own two addresses, or goes without if it
 * cannot have that. With `lan_port` 0 it has no port. Otherwise it is open to the LAN, on that port
 * if it is free. */
bool own_server_start(struct own_server *server, const char *address, uint16_t lan_port,
                      struct problem *problem);
void own_server_stop(struct own_server *server);
/* Where the server of that store has its socket, whichever client started it. */
bool own_server_socket(const char *address, char path[PATH_MAX]);

/* lan.c. It listens for most of a second, and returns how many servers answered. */
size_t lan_search(struct lan_server servers[SERVERS_MAX]);

/* saved.c */
/* Each returns `line`, without what an editor may have put around it; empty if there is none. */
const char *saved_read_line(FILE *file, char line[LINE_SIZE]);
const char *saved_first_line(const char *path, char line[LINE_SIZE]);
/* The file is private, and has either its old text or its new one. */
bool saved_replace_file(const char *path, const char *text);
/* Goes through the files whose names begin so, to the end. `folder` starts as NULL. */
bool saved_next_file(const struct client *client, DIR **folder, const char *prefix,
                     char path[PATH_MAX]);
void saved_add_server(struct known_servers *known, const char *address);
enum lang saved_lang(const struct client *client);
/* Reads the other preferences, and skips any that is damaged. With no name, it takes the login. */
void saved_preferences_read(struct client *client);
/* `word` is the one that sets it: name, lang, marks, bell or chat. */
void saved_preference_write(const struct client *client, const char *word, const char *value);
/* The game that these options of `play` ask for; all zeros if they are not such options. */
struct settings saved_terms_in(const char *options);
void saved_last_game_write(struct client *client, const struct settings *settings);
/* Notes that this strength was beaten on that board, and returns the best that ever was. */
int saved_best_beaten(const struct client *client, const struct rules *rules, int strength);

/* keys.c */
/* With KEY_WANTED, a key that is kept already takes the place of the visit's. */
enum key_news { KEY_WANTED, KEY_REPLACED, KEY_HAS_GAMES, KEY_HAS_NONE };
void keys_keep(struct client *client, struct visit *visit, enum key_news news);
void keys_say_others(struct client *client);
/* Adds the servers where something may be unfinished. */
void keys_list_servers(const struct client *client, struct known_servers *known);

/* old_seats.c */
void old_seats_list_servers(const struct client *client, struct known_servers *known);
void old_seats_claim(const struct client *client, struct wire *wire, const struct visit *visit);

/* talk.c */
void talk_say_problem(struct client *client);
/* Says what becomes of any seat that the user is leaving, and returns whether one is kept. */
bool talk_of_seat_left(struct client *client, bool server_stops);
void talk_send(struct client *client, const struct request *request);
/* Sends a request of the client's own, which has no fields but its id. */
void talk_send_aside(struct client *client, enum request_type type, int32_t id);
/* Asks for the user's place again. */
void talk_return(struct client *client, enum returning how);

/* title.c */
void title_set(struct client *client);
void title_restore(struct client *client);

/* directions.c. Each `message` is a `stats`. */
struct directions directions_in(const struct message *message);
/* Asks the server for them if it is time, and returns when it next will be. */
int64_t directions_ask(struct client *client);
/* Takes the reply. A host who is inviting friends is told of any change. */
void directions_take(struct client *client, const struct message *message);

/* visit.c. The first two are called in order, and are false if the server does not answer. */
bool visit_ask_server(const struct client *client, struct wire *wire, struct visit *visit);
/* Gives the name and the key, and follows the list of games and the user's own. */
bool visit_introduce(struct client *client, struct wire *wire, struct visit *visit);
void visit_note_own_games(struct client *client, struct visit *visit, const struct mine *mine);

/* server_choice.c. One that fails leaves the client where it was, with the reason in `problem`. */
/* The server that the user named or picked. One of our own is started again. */
bool server_choice_by_address(struct client *client, const char *address);
/* This machine's server or, if none runs, a new private one. */
bool server_choice_default(struct client *client);
/* This machine's server if the LAN can reach it, or else a new hosted one. */
bool server_choice_for_friends(struct client *client);
/* Leaves a private server if the request needs another person: to open a game, for a server that
 * friends can reach; to join, list or watch, for this machine's server if one now runs. */
bool server_choice_for_request(struct client *client, const struct request *request);
/* The same server after a lost connection. One of our own is started again if it has died. */
bool server_choice_reconnect(struct client *client);
/* Visits a server for a moment, and stays with the present one. `list` may be NULL. */
bool server_choice_look_at(struct client *client, const char *address, struct visit *visit,
                           struct decoded *list);
/* What a person would call the server at that address. */
const char *server_choice_label(const struct client *client, const char *address);

/* choices.c */
/* Takes a list of games, if they are to be offered as choices. If not, it is false. */
bool choices_offer(struct client *client, const struct message *message);
/* At the start, offers the user's games on this server or `everywhere`, if there are any. */
void choices_offer_own(struct client *client, bool everywhere);
/* Takes the only seat or game that there is for the user on the LAN, or else asks. */
bool choices_search_lan(struct client *client);
/* Moves to the choice's server, and makes its words the next. */
bool choices_take(struct client *client, int index);

/* files.c. Each says how it went. */
void files_set_path(struct client *client, const char *typed);
void files_load(struct client *client, const struct request *options);
/* Whether the path is for a tournament's table, and not for a game. */
bool files_is_for_table(const struct client *client);
/* If the file exists, these two ask a person first, and refuse a script. */
void files_save_game(struct client *client, const struct record *record);
void files_save_table(struct client *client, const struct standings *standings);
void files_replace(struct client *client);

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

static inline struct sight client_sight(const struct client *client)
{
    return dialog_sight(&client->dialog);
}

static inline enum lang client_lang(const struct client *client)
{
    return client->dialog.look.lang;
}

/* Whether the user organises a tournament on a server that ends with this client. */
static inline bool client_holds_up_tournament(const struct client *client)
{
    return client->visit.organised[0] != '\0' && client->server_kind != SERVER_OUTSIDE;
}

/* When a piped client gives up a silent server. One that is thinking probes it every 9 s. */
static inline int64_t client_frozen_at(const struct client *client)
{
    enum { LEAST_MS = 12000 };
    return client->on_terminal
               ? INT64_MAX
               : client->heard_at + number_max(client->options.patience_ms, LEAST_MS);
}

static inline bool client_awaits_reply(const struct client *client)
{
    return client->wire.fd >= 0 && (client->is_pending || client->returning != RETURN_NONE);
}

#endif
