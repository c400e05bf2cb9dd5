/* A request, whether it came as JSON or as words. */
#ifndef COMMON_PROTOCOL_REQUEST_H
#define COMMON_PROTOCOL_REQUEST_H

#include <stddef.h>

#include "common/game/settings.h"
#include "common/lang/problem.h"

enum request_type {
#define REQUEST(name, ...) REQUEST_##name,
#define WORD(...)
#include "common/protocol/requests.def"
#undef REQUEST
#undef WORD
    REQUEST_NONE,
};

#define REQUEST_COUNT REQUEST_NONE

enum field {
#define FIELD(name, ...) FIELD_##name,
#include "common/protocol/fields.def"
#undef FIELD
    FIELD_COUNT,
};

/* A set of fields has a bit for each. */
typedef uint64_t field_set;
#define FIELD_BIT(field) ((field_set)1 << (field))
_Static_assert(FIELD_COUNT <= 8 * sizeof(field_set), "every field has its bit");

/* The largest whole number that every JSON reader holds exactly. */
#define JSON_INTEGER_MAX ((INT64_C(1) << 53) - 1)

enum { ID_BYTES_MAX = 64 };

struct request_id {
    enum { ID_NULL, ID_NUMBER, ID_STRING } kind;
    int32_t number;
    char text[ID_BYTES_MAX + 1];
};

/* A field that is not in `given` is zero, which is its default wherever it has a fixed one. */
struct request {
    enum request_type type;
    struct request_id id;
    field_set given;

    int64_t row, col, rev, offset, move, opening, probe;
    int64_t rows, cols, k, initial_ms, increment_ms, strength, think_ms, grace_ms, seed;
    int64_t games, players, minutes;
    uint16_t computers; /* has the bit `1 << strength` for each */
    enum rule rule;
    enum opponent opponent;
    enum seat_wish seat;
    enum level level;
    enum lang lang;
    enum take take;
    enum mark winner, star;
    bool swap2, is_private, again, accept, abort, follow, export, more, if_free, wants_chat, keep,
        per_move;
    uint16_t move_count;

    /* These are long, so request_init only empties the texts, and leaves the moves alone. */
    char game[QUOTED_SIZE], token[QUOTED_SIZE]; /* as they were sent, so maybe far too long */
    char key[KEY_SIZE], name[NAME_SIZE], title[TITLE_SIZE], text[CHAT_SIZE], data[LINE_BYTES_MAX];
    struct place moves[CELLS_MAX];
};

struct request_form {
    const char *name;
    field_set required, optional;
    const char *help[LANG_COUNT];
};

struct field_form {
    const char *key;
    enum {
        KIND_INTEGER,
        KIND_BOOL,
        KIND_CHOICE,
        KIND_TEXT,
        KIND_CLOCK,
        KIND_MOVES,
        KIND_STRENGTHS
    } kind;
    size_t offset;              /* of its member of `struct request`, for the first four kinds */
    int64_t least, most;        /* of an integer; for a text, `most` is the size of its member */
    const char *const *choices; /* the names of an enumeration's values */
};

extern const struct request_form request_forms[REQUEST_COUNT];
extern const struct field_form field_forms[FIELD_COUNT];

/* The first field of a set that is not empty. */
static inline enum field field_first(field_set fields)
{
    return (enum field)__builtin_ctzll(fields);
}

void request_init(struct request *request, enum request_type type);

static inline bool request_has(const struct request *request, enum field field)
{
    return (request->given & FIELD_BIT(field)) != 0;
}

static inline void request_give(struct request *request, enum field field)
{
    request->given |= FIELD_BIT(field);
}

/* An integer, a bool or a choice, as a number. request_set_number also gives the field. */
int64_t request_number(const struct request *request, enum field field);
void request_set_number(struct request *request, enum field field, int64_t value);
/* Names a level where one has just that strength, which a server of any version understands. */
void request_set_strength(struct request *request, int strength);
/* Gives one of the text fields. Refuses a name or chat that is too long or unsafe to show. */
bool request_set_text(struct request *request, enum field field, const char *text,
                      struct problem *problem);
void request_set_code(struct request *request, const char *code);

/* Checks the values that need no game to judge. Both parsers end with it. */
bool request_check(const struct request *request, struct problem *problem);

/* The strength that its `strength` or its `level` asks for, if it has either. */
int request_strength(const struct request *request, int otherwise);
/* What a checked `create`, `review` or quick match asks for, with the defaults filled in. */
struct settings request_settings(const struct request *request);
/* The `moves` of a checked request, as cells of its board. */
void request_cells(const struct request *request, uint16_t cells[CELLS_MAX]);

#endif
