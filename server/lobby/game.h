/* One game: its board, clocks and seats. Nothing here sends a message or knows of other games. */
#ifndef SERVER_LOBBY_GAME_H
#define SERVER_LOBBY_GAME_H

#include "common/base/alarms.h"
#include "common/base/list.h"
#include "common/base/table.h"
#include "common/protocol/message.h"
#include "server/ports/archive.h"

/* `board` is what the saved game's moves make. In an unfinished game, a person's seat is either in
 * `seated` or has a time in `held_until`. */
struct game {
    struct saved_game saved;                /* owns all that it points to */
    char *board;                            /* NULL while it is put away */
    struct player *seated[2];               /* by mark; NULL if empty, away or the computer's */
    struct list watchers;                   /* of players, by `watching` */
    int64_t held_until[2];                  /* 0 unless the seat's owner is away */
    int64_t clock_started;                  /* NEVER while the clocks stand */
    int64_t talk_allowances[MARK_NONE + 1]; /* each seat's, and all watchers' together */
    int64_t watchers_quiet_until;           /* when its players may next be told of its watchers */
    int64_t doubted_until;                  /* see `is_doubted` */
    enum offer offer : 8;                   /* the open offer, or OFFER_NONE */
    enum mark offer_from : 8;               /* who made it */
    struct cause refusal;           /* the last one that the player to move has had in this turn */
    struct open_question *question; /* the computer's move, while it is awaited */
    struct address_usage *address;  /* whose limit it counts against, while unfinished */

    /* Its places in the tables, alarms and lists that `struct lobby` describes. */
    struct entry by_id, by_series, by_key[2];
    struct alarm alarm;
    struct link listed, quick, queued, evictable_at_address, unsettled, unsaved;

    int32_t think_ms;    /* the most that the computer's present move can cost its clock */
    uint16_t capacity;   /* how many moves `saved` has memory for */
    uint8_t offer_plies; /* how many moves the open offer would take back */
    bool offered_before; /* whether an offer has been made in this position */
    bool is_hidden;      /* it is from a temporary server's earlier run, and not resumed */
    bool is_timed;       /* whether it is counted in the lobby's `timed` */
    bool is_running_in_tournament; /* whether its tournament has it among the running */
    bool awaits_both;              /* whether its clocks have yet to run for the first time */
    bool is_long_away[2];          /* whether an absence has lasted long enough for an abort */
    bool is_around[2];             /* whether the key of an absent player has a connection */
    bool is_doubted[2];     /* whether their connection may have died while the server slept */
    bool is_stopped;        /* whether a stop, or both going, has halted it until they are back */
    bool is_unseen[2];      /* whether a page has yet to confirm that it shows the game */
    bool has_moved_well[2]; /* whether they have since its tournament last heard of it */
    bool has_just_begun;    /* whether its clocks first ran since it was last settled */
    char code[CODE_SIZE];   /* made from its id */
    char tournament[CODE_SIZE]; /* made from that id, or empty */
    char latest[CODE_SIZE];     /* as registry_note_latest last found it */
};

/* Copies the saved game and all that it points to. */
struct game *game_new(const struct saved_game *saved);
void game_free(struct game *game);
/* A game that lasts for days mostly has nobody at it, and can then do without its board. The board
 * is set up when somebody comes. It is put away only if nothing needs it. */
void game_set_up_board(struct game *game);
void game_put_board_away(struct game *game);

/* The game that a checked request spells out. It points to `moves`. */
struct saved_game saved_game_described(const struct request *request, uint16_t moves[CELLS_MAX]);
/* Whether it is against the computer and began with stones on the board, as a retry does. */
bool saved_game_is_set_position(const struct saved_game *saved);
/* The seat that is drawn as `*`. That is the person's against the computer, unless it would redraw
 * stones that they have seen as the other mark. */
enum mark saved_game_star(const struct saved_game *saved);
void game_set_name(struct game *game, enum mark seat, const char *name);
/* The seat that must act next, or would have to if the game were running. This is the one place
 * that decides it; rules_mark_at gives only the colour of a stone. */
enum mark saved_game_turn(const struct saved_game *saved);
/* Gives each player the other's seat, with their name, token, clock and earlier wins. */
void saved_game_swap_seats(struct saved_game *saved);
/* How many of its stones were placed before either side was anyone's to play. */
uint16_t saved_game_opening(const struct saved_game *saved);
/* The score of its series, with this game if it is over. */
struct score saved_game_score(const struct saved_game *saved);
/* The number, from 1, of the last stone of this colour; 0 if there is none. */
int saved_game_last_move_of(const struct saved_game *saved, enum mark mark);
/* Plays a legal move for whoever is to act. Returns why that ends the game, or REASON_NONE. */
enum reason game_play(struct game *game, int cell, int64_t now);
/* Makes the swap2 choice for whoever is to act, and returns whether the two players change seats.
 * Their names, tokens, clocks and wins then move with them. The caller must move their connections
 * too, with seats_change_sides. */
bool game_choose(struct game *game, enum take take, int64_t now);
/* How many moves an undo by this seat takes back; 0 if it has no move to take back. */
int game_undo_plies(const struct game *game, enum mark seat);
void game_undo(struct game *game, int plies, int64_t now);

int64_t game_clock_left(const struct game *game, enum mark seat, int64_t now);
/* Starts clocks that stand, unless they must wait for a player. */
void game_start_clock(struct game *game, int64_t now);
void game_stop_clock(struct game *game, int64_t now);
/* When the player to move runs out of time, or NEVER. */
int64_t game_timeout_at(const struct game *game);
/* The same, or when it ends for want of a player, if that is earlier. */
int64_t game_ends_at(const struct game *game);

/* The event that tells of the open offer. */
struct message game_offer_event(const struct game *game, enum offer_status status);
/* Closes the open offer, and returns the event to give to tell_offer after any new state. */
struct message game_cancel_offer(struct game *game);

/* Leaves the code for the caller to fill. */
void saved_game_summary(const struct saved_game *saved, struct summary *summary);
void game_summary(const struct game *game, int64_t now, struct summary *summary);
/* Its board must be set up. */
void game_state(const struct game *game, int64_t now, struct state *state);

/* Whether the person in that seat has placed a stone or made a choice. */
static inline bool saved_game_has_moved(const struct saved_game *saved, enum mark seat)
{
    if (!saved->settings.swap2)
        return saved->ply - saved->opening > (rules_mark_at(saved->opening) != seat);
    return saved->swap2 != SWAP2_THREE || (seat == MARK_X && saved->ply > 0);
}

bool game_is_paused(const struct game *game);

static inline bool game_is_unfinished(const struct game *game)
{
    return game->saved.status == STATUS_WAITING || game->saved.status == STATUS_PLAYING;
}

/* Whether only those who have its code may know of it. */
static inline bool game_is_secret(const struct game *game)
{
    return game->saved.settings.is_private || game->is_hidden;
}

static inline bool game_is_in_swap2(const struct game *game)
{
    return game_is_unfinished(game) && swap2_is_open(game->saved.swap2);
}

static inline bool game_awaits_choice(const struct game *game)
{
    return swap2_task(game->saved.swap2, game->saved.ply).chooses;
}

/* Whether this seat's opponent has made that offer, and it is still open. */
static inline bool game_is_offered(const struct game *game, enum mark seat, enum offer offer)
{
    return game->offer == offer && game->offer_from != seat;
}

static inline enum mark game_seat_of_entrant(const struct game *game, int entrant)
{
    const struct saved_player *x = &game->saved.seats[MARK_X];
    return x->name != NULL && x->entrant == entrant ? MARK_X : MARK_O;
}

static inline bool game_is_archived(const struct game *game)
{
    return game->saved.status == STATUS_OVER && game->queued.list == NULL;
}

static inline bool game_has_person(const struct game *game)
{
    return game->seated[MARK_X] != NULL || game->seated[MARK_O] != NULL;
}

/* Whether a player or a watcher is at it. */
static inline bool game_has_anyone(const struct game *game)
{
    return game_has_person(game) || game->watchers.count > 0;
}

#endif
