#include "common/protocol/request.h"

#include <assert.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/utf8.h"

#define F(name) FIELD_BIT(FIELD_##name)
#define BOARD_FIELDS                                                                               \
    (F(ROWS) | F(COLS) | F(K) | F(RULE) | F(MOVES) | F(OPENING) | F(WINNER) | F(STAR))

const struct request_form request_forms[REQUEST_COUNT] = {
#define BOTH(english, chinese) english, chinese
#define REQUEST(name, type, required, optional, help)                                              \
    [REQUEST_##name] = {type, required, optional, {help}},
#define WORD(...)
#include "common/protocol/requests.def"
};

#define AT(member) .offset = offsetof(struct request, member)

const struct field_form field_forms[FIELD_COUNT] = {
#define INTEGER(member, low, high) KIND_INTEGER, AT(member), .least = (low), .most = (high)
#define BOOL(member) KIND_BOOL, AT(member)
#define CHOICE(member, names) KIND_CHOICE, AT(member), .choices = (names)
#define TEXT(member) KIND_TEXT, AT(member), .most = sizeof((struct request *)NULL)->member
#define CLOCK() KIND_CLOCK
#define MOVES() KIND_MOVES
#define STRENGTHS() KIND_STRENGTHS
#define FIELD(name, json_key, ...) [FIELD_##name] = {.key = (json_key), .kind = __VA_ARGS__},
#include "common/protocol/fields.def"
};

_Static_assert(sizeof(enum rule) == sizeof(unsigned), "a choice is read and written as unsigned");

void request_init(struct request *request, enum request_type type)
{
    memset(request, 0, offsetof(struct request, game));
    request->game[0] = request->token[0] = request->key[0] = request->name[0] = 0;
    request->title[0] = request->text[0] = request->data[0] = 0;
    request->type = type;
}

int64_t request_number(const struct request *request, enum field field)
{
    const struct field_form *form = &field_forms[field];
    const void *member = (const char *)request + form->offset;
    if (form->kind == KIND_BOOL)
        return *(const bool *)member;
    if (form->kind == KIND_CHOICE)
        return *(const unsigned *)member;
    assert(form->kind == KIND_INTEGER);
    return *(const int64_t *)member;
}

void request_set_number(struct request *request, enum field field, int64_t value)
{
    const struct field_form *form = &field_forms[field];
    void *member = (char *)request + form->offset;
    request_give(request, field);
    if (form->kind == KIND_BOOL) {
        *(bool *)member = value != 0;
    } else if (form->kind == KIND_CHOICE) {
        *(unsigned *)member = (unsigned)value;
    } else {
        assert(form->kind == KIND_INTEGER);
        *(int64_t *)member = value;
    }
}

void request_set_strength(struct request *request, int strength)
{
    if (level_strength(strength_level(strength)) == strength)
        request_set_number(request, FIELD_LEVEL, strength_level(strength));
    else
        request_set_number(request, FIELD_STRENGTH, strength);
}

static bool is_key(const char *text)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    return text[length] == '\0' && length >= KEY_LENGTH_MIN && length <= KEY_LENGTH_MAX;
}

bool request_set_text(struct request *request, enum field field, const char *text,
                      struct problem *problem)
{
    if (field == FIELD_NAME && !utf8_is_showable(text, NAME_LENGTH_MAX))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_BAD_NAME, NUM(NAME_LENGTH_MAX));
    if (field == FIELD_TITLE && !utf8_is_showable(text, TITLE_LENGTH_MAX))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_BAD_TITLE, NUM(TITLE_LENGTH_MAX));
    if (field == FIELD_TEXT && !utf8_is_showable(text, CHAT_LENGTH_MAX))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_BAD_CHAT, NUM(CHAT_LENGTH_MAX));
    if (field == FIELD_KEY && !is_key(text))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_BAD_KEY, NUM(KEY_LENGTH_MIN),
                      NUM(KEY_LENGTH_MAX));
    utf8_clean((char *)request + field_forms[field].offset, (size_t)field_forms[field].most, text);
    request_give(request, field);
    return true;
}

void request_set_code(struct request *request, const char *code)
{
    utf8_clean(request->game, sizeof request->game, code);
    request_give(request, FIELD_GAME);
}

static struct rules rules_asked(const struct request *request)
{
    const int64_t either = number_max(SIDE_MIN, number_max(request->rows, request->cols));
    const int64_t rows = request_has(request, FIELD_ROWS) ? request->rows : either;
    const int64_t cols = request_has(request, FIELD_COLS) ? request->cols : either;
    const int64_t k = request_has(request, FIELD_K) ? request->k : rules_usual_k(rows, cols);
    return (struct rules){(uint8_t)rows, (uint8_t)cols, (uint8_t)k, request->rule};
}

int request_strength(const struct request *request, int otherwise)
{
    if (request_has(request, FIELD_STRENGTH))
        return (int)request->strength;
    return request_has(request, FIELD_LEVEL) ? level_strength(request->level) : otherwise;
}

struct settings request_settings(const struct request *request)
{
    struct settings settings = {
        .rules = rules_asked(request),
        .level = LEVEL_NONE,
        .initial_ms = (int32_t)request->initial_ms,
        .increment_ms = (int32_t)request->increment_ms,
        .think_ms = (int32_t)request->think_ms,
        .grace_ms = (int32_t)number_min(request->grace_ms, INT32_MAX),
        .per_move = request->per_move,
        .swap2 = request->swap2,
        .is_private = request->is_private,
    };
    if (request->opponent == OPPONENT_COMPUTER)
        settings_add_computer(&settings, request_strength(request, STRENGTH_NONE));
    return settings;
}

void request_cells(const struct request *request, uint16_t cells[CELLS_MAX])
{
    const struct rules rules = rules_asked(request);
    for (int ply = 0; ply < request->move_count; ply++)
        cells[ply] = (uint16_t)rules_cell(&rules, request->moves[ply].row, request->moves[ply].col);
}

static bool check_range(const char *name, int64_t value, int64_t low, int64_t high,
                        struct problem *problem)
{
    if (value < low || value > high)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELD_RANGE, name, NUM(low), NUM(high));
    return true;
}

static bool check_integers(const struct request *request, struct problem *problem)
{
    /* Each round takes the lowest bit out of the set. */
    for (field_set left = request->given; left != 0; left &= left - 1) {
        const enum field field = field_first(left);
        const struct field_form *form = &field_forms[field];
        if (form->kind == KIND_INTEGER && !check_range(form->key, request_number(request, field),
                                                       form->least, form->most, problem))
            return false;
    }
    return true;
}

/* The moves of a game from elsewhere may end it, but those of an opening may not. */
static bool check_moves(const struct request *request, const struct rules *rules,
                        struct problem *problem)
{
    char board[CELLS_MAX];
    uint16_t cells[CELLS_MAX];
    request_cells(request, cells);
    const struct replayed done = rules_replay(rules, cells, request->move_count, board);
    if (done.fault != MOVE_LEGAL)
        return REFUSE(problem, ERROR_BAD_REQUEST,
                      done.fault >= MOVE_OVERLINE ? P_OPENING_FORBIDDEN : P_OPENING_ILLEGAL,
                      NUM(done.ply + 1));
    if (done.ending != REASON_NONE && request->type == REQUEST_CREATE)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_OPENING_ENDS, NUM(done.ply));
    if (done.ply < request->move_count)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_MOVES_GO_ON, NUM(done.ply));
    return true;
}

static bool check_rules(const struct request *request, const struct rules *rules,
                        struct problem *problem)
{
    const int64_t longer = number_max(rules->rows, rules->cols);
    if (request_has(request, FIELD_K) && (request->k < SIDE_MIN || request->k > longer))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_BAD_K, NUM(SIDE_MIN), NUM(longer));
    if (!rules_agree(rules))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_RENJU_NEEDS_FIVE);
    if (request->swap2 && !swap2_fits(rules))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_SWAP2_NEEDS_ROOM, NUM(LARGE_SIDE));
    if (request->swap2 && request_has(request, FIELD_MOVES))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELDS_CLASH, "swap2", "moves");
    return true;
}

static bool check_create(const struct request *request, struct problem *problem)
{
    const struct rules rules = rules_asked(request);
    const field_set terms = request->given & (BOARD_FIELDS | F(SWAP2) | F(PRIVATE) | F(CLOCK) |
                                              F(GRACE_MS) | F(THINK_MS));
    if (request->again && terms != 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELDS_CLASH, "again",
                      field_forms[field_first(terms)].key);
    if (!check_rules(request, &rules, problem))
        return false;
    const field_set misplaced =
        request->opponent == OPPONENT_HUMAN && request->type != REQUEST_RETRY
            ? request->given & (F(LEVEL) | F(STRENGTH) | F(THINK_MS) | F(SEED))
            : 0;
    if (misplaced != 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_COMPUTER_ONLY,
                      field_forms[field_first(misplaced)].key);
    if (request_has(request, FIELD_LEVEL) && request_has(request, FIELD_STRENGTH) &&
        request->level != strength_level(request->strength))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_LEVEL_DISAGREES, NUM(request->strength),
                      level_names[strength_level(request->strength)]);
    if (request_has(request, FIELD_CLOCK) &&
        (!check_range("clock.initial_ms", request->initial_ms, CLOCK_MS_MIN, CLOCK_MS_MAX,
                      problem) ||
         !check_range("clock.increment_ms", request->increment_ms, 0, INCREMENT_MS_MAX, problem)))
        return false;
    if (request->per_move && request->increment_ms != 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELDS_CLASH, "clock.per_move",
                      "clock.increment_ms");
    return check_moves(request, &rules, problem);
}

/* The settings are for a quick match. A game that is named already has its own. */
static bool check_join(const struct request *request, struct problem *problem)
{
    const field_set settings = request->given & ~F(GAME);
    if (request_has(request, FIELD_GAME) && settings != 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_QUICK_MATCH_ONLY,
                      field_forms[field_first(settings)].key);
    return check_create(request, problem);
}

/* A review or a retry is of a game on this server, or of one that the request spells out. */
static bool check_game_meant(const struct request *request, struct problem *problem)
{
    const field_set described = request->given & BOARD_FIELDS;
    if (described != 0 && request_has(request, FIELD_GAME))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELDS_CLASH, "game",
                      field_forms[field_first(described)].key);
    if (described != 0 && !request_has(request, FIELD_MOVES))
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELD_MISSING, "moves");
    return check_range("opening", request->opening, 0, request->move_count, problem) &&
           check_create(request, problem);
}

/* A place is named by its token, or by a code if the connection's key holds it. */
static bool check_resume(const struct request *request, struct problem *problem)
{
    const field_set by_key = request->given & (F(GAME) | F(SEAT) | F(NAME));
    if (request_has(request, FIELD_TOKEN) && by_key != 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELDS_CLASH, "token",
                      field_forms[field_first(by_key)].key);
    if ((request->given & (F(TOKEN) | F(GAME))) == 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELD_MISSING, "token");
    if (request->seat == SEAT_RANDOM)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELD_CHOICE, "seat", "X, O");
    return true;
}

bool request_check(const struct request *request, struct problem *problem)
{
    const field_set missing = request_forms[request->type].required & ~request->given;
    if (missing != 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELD_MISSING,
                      field_forms[field_first(missing)].key);
    if (!check_integers(request, problem))
        return false;
    if (request->type == REQUEST_NAME && request->given == 0)
        return REFUSE(problem, ERROR_BAD_REQUEST, P_FIELD_MISSING, "name");
    if (request->type == REQUEST_RESUME)
        return check_resume(request, problem);
    if (request->type == REQUEST_JOIN)
        return check_join(request, problem);
    if (request->type == REQUEST_REVIEW || request->type == REQUEST_RETRY)
        return check_game_meant(request, problem);
    return (request->type != REQUEST_CREATE && request->type != REQUEST_TOURNAMENT) ||
           check_create(request, problem);
}
