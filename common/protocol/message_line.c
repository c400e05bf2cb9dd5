/* A message as one line: a head that is the recipient's own, and a body that all of them share.
 * What is sent at every move is written here by hand, which costs far less than a cJSON tree. */
#include "common/protocol/message_json.h"

#include <string.h>

#include "common/base/number.h"

/* More than the head of a message needs, so that its line takes one allocation. */
enum { HEAD_BYTES = 256 };

/* The value must be a name of our own, with nothing in it to escape, or NULL. */
static inline void write_name(struct buffer *out, const char *key, const char *value)
{
    buffer_add_text(out, key);
    if (value == NULL) {
        buffer_add_text(out, "null");
        return;
    }
    buffer_add_bytes(out, "\"", 1);
    buffer_add_text(out, value);
    buffer_add_bytes(out, "\"", 1);
}

static inline void write_number(struct buffer *out, const char *key, int64_t value)
{
    buffer_add_text(out, key);
    buffer_add_text(out, NUM(value));
}

/*
 * Every move sends these fields, and nothing in them needs escaping. Written as text, they cost far
 * less than a cJSON node for each row and number would. They go inside the object that `out` holds.
 */
static void write_position(struct buffer *out, const struct state *state)
{
    const struct rules *rules = &state->game.settings.rules;
    buffer_set_size(out, out->size - strlen("}"));
    write_name(out, ",\"game\":", state->game.code);
    write_name(out, ",\"status\":", status_names[state->game.status]);
    write_number(out, ",\"rows\":", rules->rows);
    write_number(out, ",\"cols\":", rules->cols);
    write_number(out, ",\"k\":", rules->k);
    write_name(out, ",\"rule\":", rule_names[rules->rule]);
    write_number(out, ",\"ply\":", state->game.ply);
    write_number(out, ",\"rev\":", state->rev);
    for (size_t row = 0; row < rules->rows; row++) {
        buffer_add_text(out, row == 0 ? ",\"board\":[\"" : "\",\"");
        buffer_add_bytes(out, state->board + row * rules->cols, rules->cols);
    }
    write_name(out, "\"],\"turn\":", mark_names[state->game.turn]);
    if (state->last == CELL_NONE) {
        buffer_add_text(out, ",\"last\":null");
    } else {
        write_number(out, ",\"last\":{\"row\":", rules_row(rules, state->last));
        write_number(out, ",\"col\":", rules_col(rules, state->last));
        buffer_add_text(out, "}");
    }
    write_number(out, ",\"score\":{\"X\":", state->score.wins[MARK_X]);
    write_number(out, ",\"O\":", state->score.wins[MARK_O]);
    write_number(out, ",\"drawn\":", state->score.drawn);
    buffer_add_text(out, "}}");
}

static void write_id(struct buffer *out, const struct request_id *id)
{
    buffer_add_text(out, ",\"id\":");
    if (id->kind == ID_STRING)
        json_print_string(id->text, out);
    else
        buffer_add_text(out, id->kind == ID_NUMBER ? NUM(id->number) : "null");
}

static void write_if_away(struct buffer *out, struct if_away if_away)
{
    write_name(out, ",\"if_away\":{\"kind\":", away_kind_names[if_away.kind]);
    if (if_away.seconds > 0)
        write_number(out, ",\"ms\":", if_away.seconds * INT64_C(1000));
    if (if_away.leave_keeps_seat)
        buffer_add_text(out, ",\"keep\":true");
    if (if_away.stop_adjourns)
        buffer_add_text(out, ",\"stop_adjourns\":true");
    buffer_add_text(out, "}");
}

static void write_prospects(struct buffer *out, struct prospects prospects)
{
    const char *before = ",\"can\":[\"";
    for (enum action action = 0; action < ACTION_NONE; action++) {
        if (prospects_allow(prospects, action)) {
            buffer_add_text(out, before);
            buffer_add_text(out, action_names[action]);
            before = "\",\"";
        }
    }
    buffer_add_text(out, prospects.can != 0 ? "\"]" : ",\"can\":[]");
    if (prospects.if_away.kind != AWAY_NONE)
        write_if_away(out, prospects.if_away);
    if (prospects.is_name_fixed)
        buffer_add_text(out, ",\"name_fixed\":true");
    if (prospects.beaten != STRENGTH_NONE)
        write_number(out, ",\"beaten\":", prospects.beaten);
    if (prospects.suggestion == SUGGEST_NOTHING)
        return;
    write_name(out, ",\"suggest\":{\"kind\":", suggestion_names[prospects.suggestion]);
    if (prospects.suggestion == SUGGEST_STRONGER)
        write_number(out, ",\"strength\":", prospects.strength);
    buffer_add_text(out, "}");
}

/* Opens the object, with the few fields that differ from one recipient to the next. */
static void write_head(struct buffer *out, const struct message *message, enum lang lang)
{
    write_name(out, "{\"type\":", message_names[message->type]);
    if (message->id != NULL)
        write_id(out, message->id);
    if (message->type == MESSAGE_STATE || message->type == MESSAGE_PEEK)
        write_name(out, ",\"you\":", mark_names[message->you]);
    if (message->type == MESSAGE_STATE || message->type == MESSAGE_CAN)
        write_prospects(out, message->prospects);
    if (message->type == MESSAGE_WATCHERS ||
        (message->type == MESSAGE_STATE && message->watchers > 0))
        write_number(out, ",\"watchers\":", message->watchers);
    if (message->type == MESSAGE_STANDINGS)
        standings_write_own(out, lang, message->standings, message->own);
    if (message->token != NULL)
        write_name(out, ",\"token\":", message->token);
}

void message_encode(struct encoder *encoder, const struct message *message, enum lang lang,
                    struct buffer *out)
{
    struct buffer *body = &encoder->bodies[lang];
    if (message->serial == 0 || message->serial != encoder->serials[lang]) {
        cJSON *root = json_begin();
        message_add_body(root, message, lang);
        encoder->serials[lang] = message->serial;
        buffer_set_size(body, 0);
        json_print(root, body);
        if (message->type == MESSAGE_STATE)
            write_position(body, message->state);
    }
    buffer_reserve(out, body->size + HEAD_BYTES);
    write_head(out, message, lang);
    /* The body's own opening brace is left out, and its closing brace ends the object. */
    if (body->size > strlen("{}"))
        buffer_add_bytes(out, ",", 1);
    buffer_add_bytes(out, body->data + 1, body->size - 1);
    buffer_add_bytes(out, "\n", 1);
}

void encoder_free(struct encoder *encoder)
{
    for (enum lang lang = 0; lang < LANG_COUNT; lang++)
        buffer_free(&encoder->bodies[lang]);
    *encoder = (struct encoder){0};
}
