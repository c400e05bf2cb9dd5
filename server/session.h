/* One person's or program's conversation: lines become requests for the lobby, and the lobby's
 * messages become JSON or plain words. A session knows nothing of sockets. Its transport hands it
 * lines, and carries its output away. */
#ifndef SERVER_SESSION_H
#define SERVER_SESSION_H

#include "common/protocol/message_json.h"
#include "common/text/dialog.h"
#include "server/admission.h"
#include "server/invitation.h"
#include "server/lobby/lobby.h"
#include "server/log.h"

/* What a session needs of its transport. `link` is what the transport gave to session_begin. */
struct transport {
    /* Where to append one message. It must not be sent until the lobby has next saved. */
    struct buffer *(*output)(void *link);
    /* A line that the session did not take is now worth offering again. */
    void (*wake)(void *link);
    /* Whether much of the output is still unsent, because the peer reads slowly. */
    bool (*has_backlog)(void *link);
    /* Sends what is queued, and then calls session_free. `reason` is a literal, for the log. */
    void (*close)(void *link, const char *reason);
    /* Whether a person may be typing the lines, with a terminal's controls among them. NULL for
     * a transport that carries only JSON. */
    void (*set_typing)(void *link, bool typing);
    /* The address at which the peer reached us. */
    struct endpoint (*local_end)(void *link);
    /* What goes around each line of JSON, or NULL for nothing. */
    const char *before_json, *after_json;
};

/* What all sessions share. The pointers are borrowed; the rest starts as zeros. */
struct sessions {
    struct lobby *lobby;
    const struct admission *admission;
    struct invitation *invitation;
    struct log *log;
    enum lang lang; /* that of a refusal, which comes before the peer can choose one */
    struct encoder encoder;
    struct dialog_output output;
    struct buffer text;
    struct buffer due; /* a pointer to each session whose dialog has a step to take */
};

struct session;

/* NULL if the peer is refused, with the reason in `refusal`. */
struct session *session_new(struct sessions *sessions, const struct endpoint *peer,
                            struct problem *refusal);
/* Appends the line of JSON that tells a refused peer why. */
void sessions_write_refusal(struct sessions *sessions, const struct problem *refusal,
                            struct buffer *out);
/* The peer came through the socket of whoever started this temporary server. */
void session_note_owner(struct session *session);
/* Greets the peer. This comes straight after session_new. */
void session_begin(struct session *session, const struct transport *transport, void *link);
/* The transport's connection is gone. */
void session_free(struct session *session, const char *reason);

/* Each of these three is false if the session must first wait, for the computer or for its turn at
 * costly work. The transport then keeps that input, and all behind it, until it is woken. */
/* The line is overwritten, and has a NUL at line[size]. */
bool session_take_line(struct session *session, char *line, size_t size);
/* The same, for the beginning of a line that was too long. */
bool session_take_long_line(struct session *session, char *line, size_t size);
bool session_take_end(struct session *session);
bool session_has_spoken(const struct session *session);

/* Takes the steps that events have left to dialogs, such as joining a tournament again. The lobby
 * cannot be called while it delivers, so call this once in each turn, before the save. */
void sessions_carry_on(struct sessions *sessions);

/* Adds the prompt, if one is due. Call it just before output is sent. */
void session_prompt(struct session *session);
/* Says that the connection is closed because no line came. */
void session_say_too_silent(struct session *session);
/* Whether the peer has sent a request that lacks only its line end; and the notice of that. */
void session_note_unfinished_line(struct session *session, bool has_one);
void session_say_line_is_unfinished(struct session *session);
/* The lobby's ways to a session. */
void session_deliver(struct player *player, const struct message *message);
void session_wake(struct player *player);
void session_drop(struct player *player);
bool session_has_backlog(const struct player *player);
void sessions_free(struct sessions *sessions);

#endif
