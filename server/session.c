#include "server/session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/clock.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/rate.h"
#include "common/protocol/request_json.h"
#include "common/text/typing.h"

struct session {
    struct player player;
    struct sessions *shared;
    const struct transport *transport;
    void *link;
    int64_t names_logged; /* as in base/rate.h */
    struct dialog dialog; /* follows the game in either dialect, ready for a switch to words */
    struct endpoint peer;
    bool json, has_spoken;
    bool is_due;   /* it is in the shared `due` */
    bool farewell; /* the last words are said: no prompt follows */
};

/* Moves the shared text to the transport. Telnet wants CRLF, and `nc` does not mind it. */
static void send_text(struct session *session)
{
    struct buffer *text = &session->shared->text;
    if (text->size == 0)
        return;
    struct buffer *out = session->transport->output(session->link);
    const char *const end = text->data + text->size;
    /* One allocation is enough, unless the lines are very short. */
    buffer_reserve(out, text->size + text->size / 8);
    for (const char *at = text->data; at < end;) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        buffer_add_bytes(out, at, (size_t)((newline != NULL ? newline : end) - at));
        if (newline == NULL)
            break;
        buffer_add_bytes(out, "\r\n", 2);
        at = newline + 1;
    }
    buffer_set_size(text, 0);
}

void session_prompt(struct session *session)
{
    if (session->json || !session->has_spoken || session->farewell ||
        session->player.question != NULL || dialog_has_step(&session->dialog))
        return;
    dialog_prompt(&session->dialog);
    send_text(session);
}

static void send_json(struct session *session, const struct message *message)
{
    const struct transport *transport = session->transport;
    struct buffer *out = transport->output(session->link);
    if (transport->before_json != NULL)
        buffer_add_text(out, transport->before_json);
    message_encode(&session->shared->encoder, message, session->player.lang, out);
    if (transport->after_json != NULL)
        buffer_add_text(out, transport->after_json);
}

static bool carries_words(const struct transport *transport)
{
    return transport->set_typing != NULL;
}

static void send_message(struct session *session, const struct message *message)
{
    struct sessions *shared = session->shared;
    /* Finding the address takes system calls, and watchers are not shown it. */
    const bool invites =
        message->type == MESSAGE_STATS ||
        (!session->json && message->type == MESSAGE_STANDINGS && dialog_gives_place(message)) ||
        (!session->json && message->type == MESSAGE_STATE && message->you != MARK_NONE &&
         message->state->game.status == STATUS_WAITING);
    struct directions directions;
    if (invites)
        invitation_directions(shared->invitation, session->transport->local_end(session->link),
                              &directions);
    if (!session->json) {
        dialog_show(&session->dialog, message, invites ? &directions : NULL);
        send_text(session);
        return;
    }
    struct message copy = *message;
    if (message->type == MESSAGE_STATS) {
        copy.stats.address = directions.address[0] != '\0' ? directions.address : NULL;
        copy.stats.web = directions.web[0] != '\0' ? directions.web : NULL;
    }
    dialog_follow(&session->dialog, message);
    send_json(session, &copy);
}

/* A teacher can see from these lines what a silent bot is doing wrong. */
static void log_fault(const struct session *session, const char *what, const char *code,
                      const char *sentence)
{
    char peer[ENDPOINT_TEXT_SIZE];
    log_line(session->shared->log, LOG_DEBUG, "%s \"%s\" %s %s: %s",
             endpoint_text(&session->peer, peer), session->player.name, what, code, sentence);
}

/* Someone who is rude under changing names is still one address in the log, but cannot flood it. */
static void log_name(struct session *session)
{
    static const struct rate rate = {.burst = 20, .interval_ms = 10000};
    char peer[ENDPOINT_TEXT_SIZE];
    if (!rate_allows(rate, session->names_logged, clock_ms()))
        return;
    rate_spend(rate, &session->names_logged, clock_ms());
    log_line(session->shared->log, LOG_INFO, "%s is now called \"%s\"",
             endpoint_text(&session->peer, peer), session->player.name);
}

static void wake(struct session *session)
{
    if (!session->json && !session->is_due && dialog_has_step(&session->dialog)) {
        session->is_due = true;
        buffer_add_bytes(&session->shared->due, (const void *)&session, sizeof(struct session *));
    }
    session->transport->wake(session->link);
}

void session_deliver(struct player *player, const struct message *message)
{
    struct session *session = CONTAINER_OF(player, struct session, player);
    if (session->farewell)
        return;
    if (message->type == MESSAGE_ERROR)
        log_fault(session, "was refused as", error_names[message->error.code], message->error.text);
    if (message->type == MESSAGE_NOTICE && message->notice.code == NOTICE_UNFINISHED_LINE)
        log_fault(session, "was told of", notice_names[message->notice.code], message->notice.text);
    if (message->type == MESSAGE_OK && message->asked != NULL &&
        message->asked->type == REQUEST_NAME && request_has(message->asked, FIELD_NAME))
        log_name(session);
    send_message(session, message);
    wake(session);
    if (message->type == MESSAGE_BYE ||
        (message->type == MESSAGE_NOTICE && message->notice.code == NOTICE_SHUTDOWN)) {
        session->farewell = true;
        session->transport->close(session->link,
                                  message->type == MESSAGE_BYE ? "quit" : "server stopping");
    }
}

void session_wake(struct player *player)
{
    wake(CONTAINER_OF(player, struct session, player));
}

void session_drop(struct player *player)
{
    struct session *session = CONTAINER_OF(player, struct session, player);
    session->transport->close(session->link, "did not answer a probe");
}

bool session_has_backlog(const struct player *player)
{
    const struct session *session = CONTAINER_OF(player, const struct session, player);
    return session->transport->has_backlog(session->link);
}

static void set_json(struct session *session, bool json)
{
    /* The first JSON line must not begin on the line of a prompt. */
    dialog_interrupt(&session->dialog);
    send_text(session);
    session->json = json;
    lobby_note_words(session->shared->lobby, &session->player, !json);
    session->transport->set_typing(session->link, !json);
}

static bool submit(struct session *session, const struct request *request)
{
    if (lobby_must_wait(&session->player, request->type) ||
        !lobby_may_serve(session->shared->lobby, &session->player, request))
        return false;
    lobby_request(session->shared->lobby, &session->player, request, clock_ms());
    return true;
}

/* False if a step must wait. It is then left pending, until the session is woken. */
static bool carry_on(struct session *session)
{
    struct dialog *dialog = &session->dialog;
    while (!session->json && !session->farewell && dialog_has_step(dialog)) {
        const struct pending step = dialog->pending;
        struct request request;
        const bool sends = dialog_continues(dialog, &request);
        send_text(session);
        if (sends && !submit(session, &request)) {
            dialog->pending = step;
            return false;
        }
    }
    return true;
}

static struct session **due_at(const struct sessions *sessions, size_t index)
{
    return index < sessions->due.size / sizeof(struct session *)
               ? (struct session **)(void *)sessions->due.data + index
               : NULL;
}

void sessions_carry_on(struct sessions *sessions)
{
    /* One step can make another session due, so the list may grow meanwhile. */
    for (size_t i = 0; due_at(sessions, i) != NULL; i++) {
        struct session *session = *due_at(sessions, i);
        if (session == NULL)
            continue;
        carry_on(session);
        session->is_due = false;
    }
    buffer_free(&sessions->due);
}

static bool take_words(struct session *session, const char *typed, size_t size)
{
    struct command command;
    char line[LINE_BYTES_MAX + 1];
    memcpy(line, typed, size);
    line[size] = '\0';
    const struct pending asked = session->dialog.pending;
    const bool sends = dialog_read(&session->dialog, line, size, &command) &&
                       dialog_obey(&session->dialog, &command);
    send_text(session);
    /* A line that is held back comes again as it was typed, and must answer the same question. */
    if (sends && !submit(session, &command.request)) {
        session->dialog.pending = asked;
        return false;
    }
    carry_on(session);
    session_prompt(session);
    return true;
}

static bool take_json(struct session *session, char *line, size_t size)
{
    struct request request;
    struct problem problem;
    if (size == 0)
        return true;
    if (carries_words(session->transport) && size == strlen("text") &&
        strcasecmp(line, "text") == 0) {
        set_json(session, false);
        return take_words(session, line, 0);
    }
    if (!request_decode(line, size, &request, &problem)) {
        /* The usual sentence offers the word `text`, which only the game port takes. */
        if (problem.phrase == P_JSON_NOT_OBJECT && !carries_words(session->transport))
            problem.phrase = P_STREAM_ONLY_JSON;
        lobby_refuse(session->shared->lobby, &session->player, &request, &problem);
        return true;
    }
    return submit(session, &request);
}

/* Trims the line, and switches to JSON if that is how it begins. */
static char *begin_line(struct session *session, char *line, size_t *size)
{
    line = typing_trim(line, size);
    if (!session->has_spoken && !session->json && line[0] != '{')
        lobby_note_words(session->shared->lobby, &session->player, true);
    session->has_spoken = true;
    if (!session->json && line[0] == '{')
        set_json(session, true);
    return line;
}

bool session_take_line(struct session *session, char *line, size_t size)
{
    if (lobby_must_wait(&session->player, REQUEST_NONE)) {
        lobby_note_waiting(session->shared->lobby, &session->player, clock_ms());
        return false;
    }
    if (!carry_on(session))
        return false;
    line = begin_line(session, line, &size);
    return session->json ? take_json(session, line, size) : take_words(session, line, size);
}

bool session_take_long_line(struct session *session, char *line, size_t size)
{
    if (lobby_must_wait(&session->player, REQUEST_NONE))
        return false;
    begin_line(session, line, &size);
    struct problem problem;
    (void)REFUSE(&problem, ERROR_LINE_TOO_LONG, P_LINE_TOO_LONG, NUM(LINE_BYTES_MAX));
    dialog_line_ended(&session->dialog);
    lobby_refuse(session->shared->lobby, &session->player, &(struct request){.type = REQUEST_NONE},
                 &problem);
    session_prompt(session);
    return true;
}

bool session_take_end(struct session *session)
{
    /* The computer's reply to the last move is still owed, so the end waits as a move would. */
    if (!carry_on(session) || lobby_must_wait(&session->player, REQUEST_MOVE))
        return false;
    dialog_interrupt(&session->dialog);
    send_text(session);
    return true;
}

bool session_has_spoken(const struct session *session)
{
    return session->has_spoken;
}

void session_say_too_silent(struct session *session)
{
    SAY_LINE(&session->shared->text, session->player.lang, P_NOTICE_SILENT);
    send_text(session);
}

void session_note_unfinished_line(struct session *session, bool has_one)
{
    lobby_note_unfinished_line(&session->player, has_one);
}

void session_say_line_is_unfinished(struct session *session)
{
    /* The line would have switched to JSON, and its sender expects nothing else. */
    if (!session->json)
        set_json(session, true);
    session_deliver(
        &session->player,
        &(struct message){.type = MESSAGE_NOTICE,
                          .notice = {NOTICE_UNFINISHED_LINE,
                                     phrase_text(session->player.lang, P_NOTICE_UNFINISHED_LINE)}});
}

void sessions_write_refusal(struct sessions *sessions, const struct problem *refusal,
                            struct buffer *out)
{
    problem_say(&sessions->text, sessions->lang, refusal);
    const struct message error = {.type = MESSAGE_ERROR,
                                  .id = &(struct request_id){.kind = ID_NULL},
                                  .error = {refusal->code, sessions->text.data}};
    message_encode(&sessions->encoder, &error, sessions->lang, out);
    buffer_set_size(&sessions->text, 0);
}

struct session *session_new(struct sessions *sessions, const struct endpoint *peer,
                            struct problem *refusal)
{
    const struct in6_addr counted = admission_counted_as(sessions->admission, &peer->address);
    struct session *session = memory_zeroed(sizeof *session);
    char text[ENDPOINT_TEXT_SIZE];
    if (!admission_check(sessions->admission, &peer->address, refusal) ||
        !lobby_connect(sessions->lobby, &session->player, counted.s6_addr, refusal)) {
        log_line(sessions->log, LOG_WARN, "%s refused: %s", endpoint_text(peer, text),
                 error_names[refusal->code]);
        free(session);
        return NULL;
    }
    log_line(sessions->log, LOG_INFO, "%s connected as %s", endpoint_text(peer, text),
             session->player.name);
    session->shared = sessions;
    session->peer = *peer;
    sessions->output.said = sessions->output.drawn = &sessions->text;
    dialog_init(&session->dialog, session->player.lang, &sessions->output);
    return session;
}

void session_note_owner(struct session *session)
{
    lobby_note_owner(&session->player);
}

void session_begin(struct session *session, const struct transport *transport, void *link)
{
    session->transport = transport;
    session->link = link;
    session->json = !carries_words(transport);
    send_json(session, &(struct message){.type = MESSAGE_HELLO});
}

void session_free(struct session *session, const char *reason)
{
    char peer[ENDPOINT_TEXT_SIZE];
    log_line(session->shared->log, LOG_DEBUG, "%s closed: %s", endpoint_text(&session->peer, peer),
             reason);
    lobby_disconnect(session->shared->lobby, &session->player, clock_ms());
    for (size_t i = 0; session->is_due && due_at(session->shared, i) != NULL; i++)
        if (*due_at(session->shared, i) == session)
            *due_at(session->shared, i) = NULL;
    dialog_free(&session->dialog);
    free(session);
}

void sessions_free(struct sessions *sessions)
{
    encoder_free(&sessions->encoder);
    buffer_free(&sessions->text);
    buffer_free(&sessions->due);
}
