/* What the lobby's files offer one another. Each uses only those that are listed before it, and
 * each explains itself in its first lines. Outside the lobby only tests include this. */
#ifndef SERVER_LOBBY_PARTS_H
#define SERVER_LOBBY_PARTS_H

#include "server/lobby/inside.h"

/* fair_time.c */
/* Takes the real time, and sets `lobby->now` to the fair time. */
void fair_time_set(struct lobby *lobby, int64_t real);
/* The same, at the end of a turn of the loop. */
void fair_time_end_turn(struct lobby *lobby, int64_t real);
/* Moves the fair time on to `time`, unless it is there already. */
void fair_time_reach(struct lobby *lobby, int64_t time);
/* The server has not run since it last set the time. */
void fair_time_skip(struct lobby *lobby, int64_t real);
/* Notes a stop, if the server did not run for that long. */
void fair_time_note_gap(struct lobby *lobby, int64_t ms);

/* prospects.c */
/* Why something may not be done. If it may, the code is ERROR_NONE. */
struct refusal {
    enum error code;
    enum phrase phrase;
};
/* The game must be running, and it must be this seat's turn. */
struct refusal prospects_check_turn(const struct game *game, enum mark seat);
/* The game must be running, and the opponent must be there to answer. */
struct refusal prospects_check_offer(const struct game *game, enum mark seat);
/* For these two, a watcher's seat is MARK_NONE. */
struct refusal prospects_check(const struct game *game, enum mark seat, enum action action);
bool prospects_may_rename_entry(const char *name);
struct prospects prospects_of(const struct game *game, enum mark seat);

/* tell.c */
/* Always true, so that a handler can return it. */
bool tell_reply(const struct call *call, struct message message);
/* Replies with the state of the caller's game, and sends it to the others too if it `changed`. */
bool tell_state_reply(const struct call *call, const char *token, bool changed);
void tell_refusal(struct lobby *lobby, struct player *player, const struct request *request,
                  const struct problem *problem);
void tell_state(struct lobby *lobby, const struct game *game);
void tell_presence(struct lobby *lobby, const struct game *game, enum mark seat,
                   const struct player *cause);
/* Sends an event from game_offer_event or game_cancel_offer, unless no offer was open. */
void tell_offer(struct lobby *lobby, const struct game *game, const struct player *cause,
                struct message event);
void tell_chat(struct lobby *lobby, const struct player *speaker, const struct message *chat);
/* Sends a `can` event to each player whose list is no longer the one that they were last sent. */
void tell_prospects(struct lobby *lobby, const struct game *game);
/* Tells the players how many watch, if that has changed. Returns when to call again, or NEVER. */
int64_t tell_watchers(struct lobby *lobby, struct game *game);
void tell_notice(struct lobby *lobby, struct player *to, enum notice code, enum phrase phrase);
void tell_everyone(struct lobby *lobby, enum notice code, enum phrase phrase);

/* limits.c */
/* Whether one address that holds `count` connections, or games, may have no more. */
bool limits_address_is_full(const struct lobby *lobby, int64_t count);
/* Counts a new connection. NULL, with the problem filled, if a limit refuses it. */
struct address_usage *limits_admit(struct lobby *lobby, const uint8_t peer[PEER_BYTES],
                                   struct problem *problem);
/* The usage of the address with that key. The caller raises one of its counts. */
struct address_usage *limits_usage(struct lobby *lobby, uint64_t key);
/* Call after lowering either count: frees the usage if both are 0. */
void limits_release(struct lobby *lobby, struct address_usage *address);
/* Evictable games are not counted, so call endings_make_room before opening the game. */
bool limits_allow_game(const struct call *call);
/* Whether a new tournament could be saved, or may wait to be. */
bool limits_allow_unsaved_tournament(const struct call *call);
/* Gives out the id for a new game or tournament, and counts it against the address. */
int64_t limits_take_id(struct lobby *lobby, const struct address_usage *address,
                       bool is_tournament);
/* Saving works again, so what waited to be saved no longer counts. */
void limits_note_saved(struct lobby *lobby);
/* Talk is chat, and whatever else could flood the others at a game. */
bool limits_allow_talk(const struct call *call, const struct game *game, enum mark seat);
void limits_count_talk(const struct call *call);
/* A guess is a code or a token that leads nowhere. */
bool limits_allow_guess(const struct call *call);
/* The same check, and then the guess is counted. */
bool limits_take_guess(const struct call *call);

/* The secret hash by which an address is known. */
uint64_t limits_address_key(const struct lobby *lobby, const uint8_t peer[PEER_BYTES]);
/* Adds to the caller's upload, which it begins if need be. False if that is too old or too large,
 * or if more is to come and the server holds too much already. */
bool limits_add_upload(const struct call *call, const void *bytes, size_t size);
void limits_drop_upload(struct lobby *lobby, struct player *player);

/* keys.c. A key here is a hash, and 0 is none. */
uint64_t keys_hash(const struct lobby *lobby, const char *key);
void keys_index_player(struct lobby *lobby, struct player *player, uint64_t key);
/* Call after a change of its seats' keys, and when it has ended. */
void keys_index_game(struct lobby *lobby, struct game *game);
bool keys_is_connected(const struct lobby *lobby, uint64_t key);
/* The unfinished games in which the key holds that seat. `after` is NULL for the first. */
struct game *keys_next_game(const struct lobby *lobby, uint64_t key, enum mark seat,
                            const struct game *after);
void keys_follow(struct lobby *lobby, struct player *player, bool follows);
/* What the key holds has changed; or this game has, for the keys that hold its seats. */
void keys_note_change(struct lobby *lobby, uint64_t key);
void keys_note_game(struct lobby *lobby, const struct game *game);
void keys_free(struct lobby *lobby);

/* listing.c */
/* As game_summary, for a game that is not in memory. */
void listing_summarise(const struct lobby *lobby, const struct saved_game *saved,
                       struct summary *summary);
/* A page being filled from one source after another. */
struct listing {
    const struct lobby *lobby;
    int64_t skip; /* how many games are still to be passed over */
    struct page page;
};

/* Both return a listing that the caller frees. */
/* The waiting games, and then the running ones. */
struct listing *listing_of_unfinished(const struct lobby *lobby, int64_t offset);
/* The finished games that this reader may see, newest first. */
struct listing *listing_of_finished(const struct lobby *lobby, const struct player *reader,
                                    int64_t offset);

/* followers.c */
/* Starts or stops the player's following. `paused` is as for followers_pause. */
void followers_set(struct lobby *lobby, struct player *player, bool follows, bool paused);
/* Does nothing to a player who does not follow. */
void followers_pause(struct lobby *lobby, struct player *player, bool paused);
/* The list that they follow has changed. */
void followers_note_change(struct lobby *lobby);
/* Moves a game to one of the lobby's public lists, or to none, and notes what followers will see.
 */
void followers_list_game(struct lobby *lobby, struct game *game, struct list *list);
/* When followers_tell next has something to send, or NEVER. */
int64_t followers_next_due(const struct lobby *lobby);
void followers_tell(struct lobby *lobby);

/* quick_match.c */
/* Each does nothing if the game is already in, or already out. */
void quick_match_add(struct lobby *lobby, struct game *game);
void quick_match_remove(struct lobby *lobby, struct game *game);
/* The oldest game with just these settings, or NULL. */
struct game *quick_match_find(const struct lobby *lobby, const struct settings *settings);

/* registry.c */
/* Call after any change to who is at the game, or to its offer. */
void registry_mark_unsettled(struct lobby *lobby, struct game *game);
/* Call after any change to what is saved of it. */
void registry_mark_changed(struct lobby *lobby, struct game *game);
/* Call after a change of its position or status: this gives it a new rev. */
void registry_advance(struct lobby *lobby, struct game *game);
/* Gives `saved` the next id, and makes a copy of it the last game of its series (its own, if 0). */
struct game *registry_open(struct lobby *lobby, struct saved_game *saved,
                           struct address_usage *address);
/* Starts the grace time of a seat whose owner is away. */
void registry_hold_seat(struct lobby *lobby, struct game *game, enum mark seat);
/* Takes up the archive's unfinished games, with their seats held. */
void registry_restore(struct lobby *lobby);
/* The id of the game or tournament that would have this code, or 0. */
int64_t registry_id(const struct lobby *lobby, const char *code);
struct game *registry_in_memory(const struct lobby *lobby, int64_t id);
/* Whether a game or a series in memory has this id. */
bool registry_has(const struct lobby *lobby, int64_t id);
/* Looks in memory, then in the archive. NULL if there is no such game. */
struct game *registry_find(struct lobby *lobby, int64_t id);
/* The same, for the last game of a series. */
struct game *registry_find_last(struct lobby *lobby, int64_t series);
/* Call before telling of a game that may be old: it finds out whether a rematch has followed. */
void registry_note_latest(struct lobby *lobby, struct game *game);
/* Ends the game, or marks it removed if it is waiting. Tells nobody. */
void registry_end(struct lobby *lobby, struct game *game, enum reason reason, enum mark winner);
/* Frees a game that nobody is at. */
void registry_remove(struct lobby *lobby, struct game *game);
void registry_free(struct lobby *lobby);

/* seats.c */
/* Whether the player sits at a waiting or running game. */
bool seats_has_unfinished(const struct player *player);
/* Calls the player by the next name such as "guest7". */
void seats_name_guest(struct lobby *lobby, struct player *player);
/* Gives the connection that key, or none. It leaves their seat as it is. */
void seats_set_key(struct lobby *lobby, struct player *player, uint64_t key);
void seats_give_to_key(struct lobby *lobby, struct game *game, enum mark seat, uint64_t key);
/* Gives the seat that the player is in to their key, if they have one. */
void seats_claim(struct lobby *lobby, const struct player *player);
/* Takes the player from their game, if any. Tells nobody. */
void seats_detach(struct lobby *lobby, struct player *player);
/* Moves the player to an empty seat, or to the watchers with MARK_NONE. Tells nobody. */
void seats_attach(struct lobby *lobby, struct player *player, struct game *game, enum mark seat);
/* Whoever is in each seat moves to the other. Tells nobody. */
void seats_change_sides(struct game *game);
/* Detaches the player, holds their seat if the game is unfinished, and tells the others. */
void seats_drop(struct lobby *lobby, struct player *player);

/* chat.c */
void chat_say(struct lobby *lobby, const struct player *speaker, const char *text);
/* Sends what their seat has missed, or `all` that is kept. */
void chat_tell_kept(struct lobby *lobby, struct player *player, bool all);
/* The two players have changed seats, and what they said goes with them. */
void chat_change_sides(struct game *game);

/* probes.c */
/* Any request is a sign of life, and the first `alive` starts the probes. */
void probes_note_request(struct lobby *lobby, struct player *player, const struct request *request);
/* Call when the game's clocks have first run, and its players have been sent its state. */
void probes_ask_if_shown(struct lobby *lobby, struct game *game);
void probes_stop(struct lobby *lobby, struct player *player);
int64_t probes_next_due(const struct lobby *lobby);
/* `heard_until` is as for lobby_tick, but in fair time. */
void probes_tick(struct lobby *lobby, int64_t heard_until);

/* play.c */
/* Starts a waiting game, whose second player has come. Tells nobody. */
void play_begin(struct lobby *lobby, struct game *game);
/* Makes an allowed swap2 choice for whoever is to act. Tells nobody. */
void play_choice(struct lobby *lobby, struct game *game, enum take take);
/* Plays a legal move, and ends the game if that decides it. Tells nobody. */
void play_stone(struct lobby *lobby, struct game *game, int cell);
/* Plays the computer's answer, and tells all who are at the game. */
void play_computer_move(struct lobby *lobby, struct game *game, const struct answer *answer);
/* Ends a running game. This and the other endings tell all who are at it. */
void endings_finish(struct lobby *lobby, struct game *game, enum reason reason, enum mark winner);
/* Ends a game for want of a player. Nobody wins one in which no move was made. A waiting game is
 * removed. */
void endings_abandon(struct lobby *lobby, struct game *game, enum mark winner);
/* Ends a game of a tournament with no result, and tells its players that it is owed again. */
void endings_unplayed(struct lobby *lobby, struct game *game);
/* Deals with a player who went before their page had shown the game. */
void endings_undo_start(struct lobby *lobby, struct game *game, enum mark seat);
/* Ends a game whose clock or grace has run out, or whose place is needed. */
void endings_expire(struct lobby *lobby, struct game *game);
/* Ends evictable games if the game that limits_allow_game allowed needs their place. */
void endings_make_room(const struct call *call);

/* questions.c */
void questions_ask_move(struct lobby *lobby, struct game *game);
/* For these two the answer is the reply, and may come at once. The saved game is only lent. */
void questions_ask_hint(const struct call *call);
/* If `then` is not NULL, it gets the review and replies in its place. */
void questions_ask_review(const struct call *call, const struct saved_game *saved,
                          review_handler *then);
/* An answer whose question was cancelled is dropped. */
void questions_answer(struct lobby *lobby, const struct answer *answer);
/* Frees the question. NULL is allowed. */
void questions_cancel(struct lobby *lobby, struct open_question *asked);

/* tables.c */
/* A tournament's table, with all that it points to. Free it with tables_free. */
struct table_of_standings {
    struct standings standings;
    int row_of[ENTRANT_NUMBERS];
    pair_results against[STANDINGS_MAX][STANDINGS_MAX];
    struct running_game running[ENTRANT_NUMBERS];
};
/* The table lists the games of the entrant `whose`, unless that is NOBODY. */
struct table_of_standings *tables_make(const struct lobby *lobby,
                                       const struct tournament *tournament, int whose);
void tables_free(struct table_of_standings *table);
/* `token` may be NULL. */
void tables_reply(const struct call *call, const struct tournament *tournament, int whose,
                  const char *token);
/* Sends the table to the followers who lack its news, and can take it now. */
void tables_tell_followers(struct lobby *lobby, struct tournament *tournament);

/* tournaments.c */
/* Gives it the next id. The caller adds the organiser, and any computers. */
struct tournament *tournaments_open(struct lobby *lobby, const struct tournament_terms *terms,
                                    const struct address_usage *address);
struct tournament *tournaments_in_memory(const struct lobby *lobby, int64_t id);
/* Looks in memory, then in the archive. One that is over may be freed by the next settle_games. */
struct tournament *tournaments_find(struct lobby *lobby, int64_t id);
void tournaments_restore(struct lobby *lobby);
/* Call after a change to what is saved of it, or of that entrant unless it is NOBODY. */
void tournaments_mark_changed(struct lobby *lobby, struct tournament *tournament, int entrant);
/* The same, for a change that the list of open tournaments shows. */
void tournaments_mark_listing(struct lobby *lobby, struct tournament *tournament, int entrant);
/* The same, for a change that only its table shows; and for one that nobody is shown. */
void tournaments_mark_news(struct lobby *lobby, struct tournament *tournament);
void tournaments_mark_unsettled(struct lobby *lobby, struct tournament *tournament);
void tournaments_close(struct lobby *lobby, struct tournament *tournament);
/* These are for settling, saving and the lobby's own timer. */
void tournaments_settle(struct lobby *lobby, struct tournament *tournament);
void tournaments_note_saved(struct lobby *lobby);
void tournaments_note_stop(struct lobby *lobby);
void tournaments_tick(struct lobby *lobby);
void tournaments_free(struct lobby *lobby);

/* attendance.c */
/* The player stops attending any other tournament. */
struct attendance *attendance_begin(struct lobby *lobby, struct player *player,
                                    struct tournament *tournament);
void attendance_end(struct lobby *lobby, struct player *player);
/* Its organiser or an entrant is back, so it is no longer hidden. */
void attendance_note_resumed(struct lobby *lobby, struct tournament *tournament);
/* Makes the player that entrant, in the place of any other connection. */
void attendance_become(struct lobby *lobby, struct player *player, struct tournament *tournament,
                       int entrant);
/* With NOBODY it is the organiser's role that is given. A key of 0 changes nothing. */
void attendance_give_to_key(struct lobby *lobby, struct tournament *tournament, int entrant,
                            uint64_t key);
/* Gives the entry and the organiser's role that the player has there to their key, if any. */
void attendance_claim(struct lobby *lobby, const struct player *player);

/* results.c */
/* Call as a game of a tournament is settled. */
void results_note_game(struct lobby *lobby, struct game *game);
/* Deletes all of that entrant's results. */
void results_drop(struct lobby *lobby, struct tournament *tournament, int entrant);

/* mine.c */
void mine_reply(const struct call *call);
/* When mine_tell_followers next has something to send, or NEVER. */
int64_t mine_next_due(const struct lobby *lobby);
void mine_tell_followers(struct lobby *lobby);

/* costly.c */
/* Counts the work of reading this tournament or of making its table; with NULL, of `mine`. */
void costly_charge(struct lobby *lobby, const struct address_usage *address,
                   const struct tournament *tournament);
bool costly_has_share(struct lobby *lobby, const struct address_usage *address);
/* Does nothing to a player who is not in it. */
void costly_leave_queue(struct player *player);
void costly_next_turn(struct lobby *lobby);

/* repair.c */
/* Ends the restored games that cannot really have been unfinished. Call it before they are settled.
 */
void repair_restored(struct lobby *lobby);

/* saving.c */
/* Saves even if nothing has changed or a retry is not due yet. */
void saving_now(struct lobby *lobby, bool last_chance);
/* Saves what has changed, unless a failed save is not yet due to be tried again. */
void saving_run(struct lobby *lobby);
/* Call it when the time has been set again, after saving_run. */
void saving_note_end(struct lobby *lobby);

/* settle.c */
/* May free any game that has ended and that nobody is at. */
void settle_games(struct lobby *lobby);

#endif
