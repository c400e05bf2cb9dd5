/* To store one more thing about a game, give it a tag in tags.h, a line in saved_game_pack and a
 * line in read_numbers. Games that were stored without it get its usual value. */
#include "server/store/packing.h"

#include <string.h>

#include "common/base/utf8.h"
#include "server/store/format_1.h"

enum {
    /* The first byte. In format 1 that was the number of rows, which is never this high. */
    FORMAT_2 = 0x82,
    /* A size of this or more takes two bytes, the first with this bit set. */
    LONG_SIZE = 0x80,
};

/* These numbers are in people's files. A NONE is never stored, so new values go just before it. */
_Static_assert(MARK_O == 1 && RULE_RENJU == 2 && STATUS_OVER == 2 && REASON_AGREED == 5 &&
                   LEVEL_HARD == 3 && CAUSE_AWAY == 4 && ERROR_FORBIDDEN == 19,
               "the stored values keep their numbers");

static enum tag seat_tag(enum tag x_tag, enum mark mark)
{
    return (enum tag)((unsigned)x_tag + (unsigned)mark);
}

static uint8_t *put_head(uint8_t *at, enum tag tag, size_t size)
{
    *at++ = (uint8_t)tag;
    if (size >= LONG_SIZE)
        *at++ = (uint8_t)(LONG_SIZE | size >> 8);
    *at++ = (uint8_t)size;
    return at;
}

static uint8_t *put_digits(uint8_t *at, uint64_t value, size_t size)
{
    for (; size > 0; size--, value >>= 8)
        *at++ = (uint8_t)value;
    return at;
}

static uint8_t *put_number(uint8_t *at, enum tag tag, int64_t value, int64_t usual)
{
    if (value == usual)
        return at;
    size_t size = 1;
    while (size < sizeof value && (uint64_t)value >> (8 * size) != 0)
        size++;
    return put_digits(put_head(at, tag, size), (uint64_t)value, size);
}

static uint8_t *put_bytes(uint8_t *at, enum tag tag, const void *bytes, size_t size)
{
    return (uint8_t *)memcpy(put_head(at, tag, size), bytes, size) + size;
}

static uint8_t *put_seat(uint8_t *at, const struct saved_player *seat, enum mark mark)
{
    if (seat->name != NULL)
        at = put_bytes(at, seat_tag(TAG_X_NAME, mark), seat->name, strlen(seat->name));
    at = put_bytes(at, seat_tag(TAG_X_TOKEN_HASH, mark), seat->token_hash, TOKEN_HASH_BYTES);
    at = put_number(at, seat_tag(TAG_X_KEY, mark), (int64_t)seat->key, 0);
    at = put_number(at, seat_tag(TAG_X_BY_WORDS, mark), seat->is_by_words, false);
    at = put_number(at, seat_tag(TAG_X_MISSED_END, mark), seat->missed_end, false);
    at = put_number(at, seat_tag(TAG_X_ENTRANT, mark), seat->entrant, 0);
    return put_number(at, seat_tag(TAG_X_CLOCK_MS, mark), seat->clock_ms, 0);
}

static uint8_t *put_moves(uint8_t *at, const struct saved_game *saved)
{
    at = put_head(at, TAG_MOVES, saved->ply * sizeof *saved->moves);
    for (int ply = 0; ply < saved->ply; ply++)
        at = put_digits(at, saved->moves[ply], sizeof *saved->moves);
    if (saved->settings.initial_ms == 0)
        return at;
    at = put_head(at, TAG_CLOCKS, saved->ply * sizeof *saved->clocks);
    for (int ply = 0; ply < saved->ply; ply++)
        at = put_digits(at, (uint64_t)saved_game_clock_at(saved, ply), sizeof *saved->clocks);
    return at;
}

/* Chat is kept no longer than a player may need it: once a game is over, only if it is a slow one
 * and someone has yet to hear it. */
static uint8_t *put_chat(uint8_t *at, const struct saved_game *saved)
{
    const struct saved_chat *chat = saved->chat;
    if (saved->status == STATUS_OVER &&
        (!settings_are_slow(&saved->settings) ||
         (chat->heard[MARK_X] == chat->lines.size && chat->heard[MARK_O] == chat->lines.size)))
        return at;
    at = put_number(at, TAG_X_CHAT_HEARD, chat->heard[MARK_X], 0);
    at = put_number(at, TAG_O_CHAT_HEARD, chat->heard[MARK_O], 0);
    return put_bytes(at, TAG_CHAT, chat->lines.data, chat->lines.size);
}

static uint8_t *put_while_unfinished(uint8_t *at, const struct saved_game *saved)
{
    at = put_number(at, TAG_SINCE, saved->since, 0);
    at = put_number(at, TAG_ADDRESS_HASH, (int64_t)saved->address_hash, 0);
    at = put_number(at, TAG_X_OFFERS_DRAW, saved->draw_offered_by[MARK_X], false);
    return put_number(at, TAG_O_OFFERS_DRAW, saved->draw_offered_by[MARK_O], false);
}

size_t saved_game_pack(const struct saved_game *saved, uint8_t bytes[PACKED_MAX])
{
    const struct settings *settings = &saved->settings;
    uint8_t *at = bytes;
    *at++ = FORMAT_2;
    at = put_number(at, TAG_ROWS, settings->rules.rows, SIDE_MIN);
    at = put_number(at, TAG_COLS, settings->rules.cols, SIDE_MIN);
    at = put_number(at, TAG_K, settings->rules.k, SIDE_MIN);
    at = put_number(at, TAG_RULE, settings->rules.rule, RULE_FREESTYLE);
    at = put_number(at, TAG_LEVEL, settings->level, LEVEL_NONE);
    at = put_number(at, TAG_PRIVATE, settings->is_private, false);
    at = put_number(at, TAG_STATUS, saved->status, STATUS_PLAYING);
    at = put_number(at, TAG_WINNER, saved->winner, MARK_NONE);
    at = put_number(at, TAG_REASON, saved->reason, REASON_NONE);
    at = put_number(at, TAG_COMPUTER, saved->computer, MARK_NONE);
    at = put_number(at, TAG_INITIAL_MS, settings->initial_ms, 0);
    at = put_number(at, TAG_INCREMENT_MS, settings->increment_ms, 0);
    at = put_number(at, TAG_THINK_MS, settings->think_ms, 0);
    at = put_number(at, TAG_SERIES, saved->series, saved->id);
    at = put_number(at, TAG_REV, saved->rev, 0);
    at = put_number(at, TAG_RNG, (int64_t)saved->rng.state, 0);
    at = put_number(at, TAG_OPENING, saved->opening, 0);
    at = put_number(at, TAG_ENDED_AT, saved->ended_at, 0);
    at = put_number(at, TAG_GRACE_MS, settings->grace_ms, 0);
    at = put_number(at, TAG_X_EARLIER_WINS, saved->earlier.wins[MARK_X], 0);
    at = put_number(at, TAG_O_EARLIER_WINS, saved->earlier.wins[MARK_O], 0);
    at = put_number(at, TAG_EARLIER_DRAWS, saved->earlier.drawn, 0);
    at = put_number(at, TAG_STRENGTH, settings->strength, level_strength(settings->level));
    at = put_number(at, TAG_SWAP2, saved->swap2, SWAP2_NONE);
    at = put_number(at, TAG_TOURNAMENT, saved->tournament, 0);
    at = put_number(at, TAG_CAUSE, saved->cause.kind, CAUSE_NONE);
    at = put_number(at, TAG_CAUSE_CODE, saved->cause.code, 0);
    at = put_number(at, TAG_CAUSE_ROW, (uint32_t)saved->cause.row, 0);
    at = put_number(at, TAG_CAUSE_COL, (uint32_t)saved->cause.col, 0);
    at = put_number(at, TAG_PER_MOVE, settings->per_move, false);
    at = put_number(at, TAG_RETRIES_SWAP2, saved->retries_swap2, false);
    at = put_number(at, TAG_RETRIES_STAR_O, saved->retries_star_o, false);
    if (saved->status != STATUS_OVER)
        at = put_while_unfinished(at, saved);
    if (saved->chat != NULL)
        at = put_chat(at, saved);
    at = put_seat(at, &saved->seats[MARK_X], MARK_X);
    at = put_seat(at, &saved->seats[MARK_O], MARK_O);
    return (size_t)(put_moves(at, saved) - bytes);
}

static bool split(struct span packed, struct fields *fields)
{
    if (packed.size == 0 || packed.bytes[0] != FORMAT_2)
        return format_1_split(packed, fields);
    const uint8_t *at = packed.bytes + 1, *end = packed.bytes + packed.size;
    while (end - at >= 2) {
        const uint8_t tag = *at++;
        size_t size = *at++;
        if (size >= LONG_SIZE && at < end)
            size = (size - LONG_SIZE) << 8 | *at++;
        if (tag >= TAG_COUNT || size > (size_t)(end - at))
            return false;
        fields->of[tag] = (struct span){at, size};
        at += size;
    }
    return at == end;
}

/* `sound` turns false, and stays so, when a field is out of range. */
struct reader {
    struct fields fields;
    bool sound;
};

static int64_t get_number(struct reader *reader, enum tag tag, int64_t usual, int64_t most)
{
    const struct span field = reader->fields.of[tag];
    if (field.bytes == NULL)
        return usual;
    if (field.size <= sizeof(int64_t) && span_number(field) <= (uint64_t)most)
        return (int64_t)span_number(field);
    reader->sound = false;
    return usual;
}

static void read_numbers(struct reader *reader, struct saved_game *saved)
{
    struct settings *settings = &saved->settings;
    settings->rules.rows = (uint8_t)get_number(reader, TAG_ROWS, SIDE_MIN, SIDE_MAX);
    settings->rules.cols = (uint8_t)get_number(reader, TAG_COLS, SIDE_MIN, SIDE_MAX);
    settings->rules.k = (uint8_t)get_number(reader, TAG_K, SIDE_MIN, SIDE_MAX);
    settings->rules.rule = (enum rule)get_number(reader, TAG_RULE, RULE_FREESTYLE, RULE_COUNT - 1);
    settings->level = (enum level)get_number(reader, TAG_LEVEL, LEVEL_NONE, LEVEL_NONE - 1);
    settings->is_private = get_number(reader, TAG_PRIVATE, false, true) != 0;
    saved->status = (enum status)get_number(reader, TAG_STATUS, STATUS_PLAYING, STATUS_NONE - 1);
    saved->winner = (enum mark)get_number(reader, TAG_WINNER, MARK_NONE, MARK_O);
    saved->reason = (enum reason)get_number(reader, TAG_REASON, REASON_NONE, REASON_NONE - 1);
    saved->computer = (enum mark)get_number(reader, TAG_COMPUTER, MARK_NONE, MARK_O);
    settings->initial_ms = (int32_t)get_number(reader, TAG_INITIAL_MS, 0, CLOCK_MS_MAX);
    settings->increment_ms = (int32_t)get_number(reader, TAG_INCREMENT_MS, 0, INCREMENT_MS_MAX);
    settings->think_ms = (int32_t)get_number(reader, TAG_THINK_MS, 0, INT32_MAX);
    saved->series = get_number(reader, TAG_SERIES, saved->id, saved->id);
    saved->tournament = get_number(reader, TAG_TOURNAMENT, 0, saved->id);
    saved->rev = get_number(reader, TAG_REV, 0, INT64_MAX / 2);
    saved->rng.state = span_number(reader->fields.of[TAG_RNG]);
    saved->opening = (uint16_t)get_number(reader, TAG_OPENING, 0, CELLS_MAX);
    saved->ended_at = get_number(reader, TAG_ENDED_AT, 0, INT64_MAX);
    settings->grace_ms = (int32_t)get_number(reader, TAG_GRACE_MS, 0, INT32_MAX);
    saved->earlier.wins[MARK_X] = (uint32_t)get_number(reader, TAG_X_EARLIER_WINS, 0, UINT32_MAX);
    saved->earlier.wins[MARK_O] = (uint32_t)get_number(reader, TAG_O_EARLIER_WINS, 0, UINT32_MAX);
    saved->earlier.drawn = (uint32_t)get_number(reader, TAG_EARLIER_DRAWS, 0, UINT32_MAX);
    saved->swap2 = (enum swap2_progress)get_number(reader, TAG_SWAP2, SWAP2_NONE, SWAP2_SWAPPED);
    saved->cause =
        (struct cause){(enum cause_kind)get_number(reader, TAG_CAUSE, CAUSE_NONE, CAUSE_COUNT - 1),
                       (enum error)get_number(reader, TAG_CAUSE_CODE, 0, ERROR_NONE - 1), false,
                       (int32_t)get_number(reader, TAG_CAUSE_ROW, 0, UINT32_MAX),
                       (int32_t)get_number(reader, TAG_CAUSE_COL, 0, UINT32_MAX)};
    settings->per_move = get_number(reader, TAG_PER_MOVE, false, true) != 0;
    saved->retries_swap2 = get_number(reader, TAG_RETRIES_SWAP2, false, true) != 0;
    saved->retries_star_o = get_number(reader, TAG_RETRIES_STAR_O, false, true) != 0;
    saved->since = get_number(reader, TAG_SINCE, 0, INT64_MAX / 2);
    saved->address_hash = span_number(reader->fields.of[TAG_ADDRESS_HASH]);
    saved->draw_offered_by[MARK_X] = get_number(reader, TAG_X_OFFERS_DRAW, false, true) != 0;
    saved->draw_offered_by[MARK_O] = get_number(reader, TAG_O_OFFERS_DRAW, false, true) != 0;
    settings->swap2 = saved->swap2 != SWAP2_NONE;
    settings->strength =
        (uint8_t)get_number(reader, TAG_STRENGTH, level_strength(settings->level), STRENGTH_MAX);
}

static bool read_seat(struct reader *reader, enum mark mark, struct unpacked *out)
{
    const struct span name = reader->fields.of[seat_tag(TAG_X_NAME, mark)],
                      hash = reader->fields.of[seat_tag(TAG_X_TOKEN_HASH, mark)];
    struct saved_player *seat = &out->saved.seats[mark];
    if (name.size >= NAME_SIZE || hash.size != TOKEN_HASH_BYTES)
        return false;
    memcpy(seat->token_hash, hash.bytes, TOKEN_HASH_BYTES);
    seat->clock_ms = (int32_t)get_number(reader, seat_tag(TAG_X_CLOCK_MS, mark), 0, INT32_MAX);
    seat->key = span_number(reader->fields.of[seat_tag(TAG_X_KEY, mark)]);
    seat->is_by_words = get_number(reader, seat_tag(TAG_X_BY_WORDS, mark), false, true) != 0;
    seat->missed_end = get_number(reader, seat_tag(TAG_X_MISSED_END, mark), false, true) != 0;
    seat->entrant =
        (uint8_t)get_number(reader, seat_tag(TAG_X_ENTRANT, mark), 0, ENTRANT_NUMBERS - 1);
    if (name.size == 0)
        return true;
    /* What counts as a good name changes with our version and with the C library's tables. So a
     * stored name is never refused: it is only made safe to show. */
    char text[NAME_SIZE] = "";
    memcpy(text, name.bytes, name.size);
    utf8_clean(out->names[mark], NAME_SIZE, text);
    seat->name = out->names[mark];
    return text[0] != '\0';
}

static bool read_moves(const struct fields *fields, struct unpacked *out)
{
    struct saved_game *saved = &out->saved;
    const struct span moves = fields->of[TAG_MOVES], clocks = fields->of[TAG_CLOCKS];
    const size_t count = moves.size / 2;
    const bool timed = saved->settings.initial_ms > 0;
    if (count > CELLS_MAX || moves.size % 2 != 0 || clocks.size != (timed ? 4 * count : 0))
        return false;
    saved->ply = (uint16_t)count;
    saved->moves = out->moves;
    saved->clocks = timed ? out->clocks : NULL;
    for (size_t ply = 0; ply < count; ply++) {
        const uint64_t clock = timed ? span_number((struct span){clocks.bytes + 4 * ply, 4}) : 0;
        if (clock > INT32_MAX)
            return false;
        out->clocks[ply] = (int32_t)clock;
        out->moves[ply] = (uint16_t)span_number((struct span){moves.bytes + 2 * ply, 2});
    }
    return true;
}

/* Chat that is not whole, or no longer safe to show, is left out. The game is worth more. */
static void read_chat(struct reader *reader, struct unpacked *out)
{
    const struct span stored = reader->fields.of[TAG_CHAT];
    if (stored.size == 0 || stored.size > CHAT_KEPT_BYTES)
        return;
    char *lines = memcpy(out->chat_lines, stored.bytes, stored.size);
    const char *end = lines + stored.size;
    lines[stored.size] = '\0';
    out->chat = (struct saved_chat){.lines = {.data = lines, .size = (uint32_t)stored.size}};
    for (const char *at = lines; at < end;) {
        const char *name = at + 1, *text = name + strlen(name) + 1;
        if ((uint8_t)at[0] > MARK_NONE || text >= end || !utf8_is_showable(name, NAME_LENGTH_MAX) ||
            !utf8_is_showable(text, CHAT_LENGTH_MAX))
            return;
        at = text + strlen(text) + 1;
        if (at > end)
            return;
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
            if ((uint64_t)(at - lines) <=
                span_number(reader->fields.of[seat_tag(TAG_X_CHAT_HEARD, seat)]))
                out->chat.heard[seat] = (uint32_t)(at - lines);
    }
    out->saved.chat = &out->chat;
}

static bool has_sound_swap2(const struct saved_game *saved)
{
    if (saved->swap2 == SWAP2_NONE)
        return true;
    return swap2_fits(&saved->settings.rules) &&
           (!swap2_is_open(saved->swap2) ||
            (saved->opening == 0 && saved->ply <= swap2_stones(saved->swap2))) &&
           (saved->swap2 != SWAP2_FIVE || saved->ply >= SWAP2_FIRST_STONES);
}

static bool is_coherent(const struct saved_game *saved)
{
    const struct rules *rules = &saved->settings.rules;
    char board[CELLS_MAX];
    if (!rules_are_valid(rules->rows, rules->cols, rules->k) || !rules_agree(rules) ||
        saved->opening > saved->ply || saved->opening >= rules_cells(rules) ||
        rules_replay(rules, saved->moves, saved->ply, board).ply != saved->ply)
        return false;
    const int seated = (saved->seats[MARK_X].name != NULL) + (saved->seats[MARK_O].name != NULL);
    const int last = saved->ply > 0 ? saved->moves[saved->ply - 1] : CELL_NONE;
    const bool won = last != CELL_NONE && rules_wins(rules, board, last, board[last], NULL);
    return seated == (saved->status == STATUS_WAITING ? 1 : 2) &&
           won == (saved->reason == REASON_LINE) &&
           (saved->status == STATUS_OVER) == (saved->reason != REASON_NONE) &&
           (saved->status == STATUS_OVER || !rules_is_full(rules, board, saved->ply)) &&
           (saved->computer == MARK_NONE) == (saved->settings.level == LEVEL_NONE) &&
           (saved->computer == MARK_NONE || saved->status != STATUS_WAITING) && saved->series > 0 &&
           saved->series <= saved->id;
}

bool saved_game_unpack(int64_t id, const uint8_t *bytes, size_t size, struct unpacked *out)
{
    struct reader reader = {.sound = true};
    out->saved = (struct saved_game){.id = id};
    if (!split((struct span){bytes, size}, &reader.fields))
        return false;
    read_numbers(&reader, &out->saved);
    read_chat(&reader, out);
    return read_seat(&reader, MARK_X, out) && read_seat(&reader, MARK_O, out) &&
           read_moves(&reader.fields, out) && reader.sound && is_coherent(&out->saved) &&
           has_sound_swap2(&out->saved);
}
