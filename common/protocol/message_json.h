/* Messages as JSON: the server encodes them and the client decodes them. */
#ifndef COMMON_PROTOCOL_MESSAGE_JSON_H
#define COMMON_PROTOCOL_MESSAGE_JSON_H

#include "common/protocol/json_write.h"
#include "common/protocol/message.h"

/* Remembers the last message's body, for the next recipient who reads the same language. Starts as
 * all zeros. */
struct encoder {
    struct buffer bodies[LANG_COUNT];
    uint64_t serials[LANG_COUNT];
};

/* Appends one line, with its LF. */
void message_encode(struct encoder *encoder, const struct message *message, enum lang lang,
                    struct buffer *out);
void encoder_free(struct encoder *encoder);

/* These are for message_encode, from the files whose names end in `_encode.c`. */
void message_add_body(cJSON *root, const struct message *message, enum lang lang);
void place_encode(cJSON *object, struct place place);
void rules_encode(cJSON *object, const struct rules *rules);
/* Adds nothing for a game with no clock. */
void time_control_encode(cJSON *object, const char *key, const struct settings *settings);
void cause_encode(cJSON *object, struct cause cause, const char *name, const struct rules *rules,
                  enum lang lang);
void standings_encode(cJSON *root, const struct standings *standings, enum lang lang);
void standings_encode_terms(cJSON *object, const char *code, const struct tournament_terms *terms);
void standings_write_own(struct buffer *out, enum lang lang, const struct standings *standings,
                         const struct own_standing *own);

/* A message together with everything that it points to. It must not be copied. */
struct decoded {
    struct message message;
    struct request_id id;
    char token[TOKEN_SIZE];
    char text[2048];
    union {
        struct state state;
        struct page page;
        struct {
            struct standings standings;
            struct own_standing own;
            char csv[256 * 1024]; /* it is for a file, and is not made safe to show */
        };
        struct people people;
        struct mine mine;
        struct record record;
        struct review review;
        struct occupant occupant;
        char link[LINK_SIZE];
    };
};

/* Trusts nothing: on success every number is in range and every text is safe to show. A type that
 * this version does not know is MESSAGE_UNKNOWN. `line` is as json_read wants it. */
bool message_decode(char *line, size_t size, struct decoded *out);

#endif
