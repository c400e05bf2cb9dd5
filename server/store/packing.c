#include "server/store/packing.h"

#include <string.h>

#include "common/utf8.h"

/* These numbers are in people's files: new values go at the end. */
_Static_assert(MARK_NONE == 2 && RULE_EXACT == 1 && STATUS_OVER == 2 && REASON_NONE == 6 &&
                   LEVEL_NONE == 4,
               "the stored format");

static void put(uint8_t **at, int size, int64_t value)
{
    for (int i = 0; i < size; i++)
        *(*at)++ = (uint8_t)((uint64_t)value >> (8 * i));
}

static void put_bytes(uint8_t **at, const void *bytes, size_t size)
{
    memcpy(*at, bytes, size);
    *at += size;
}

size_t sheet_pack(const struct sheet *sheet, uint8_t bytes[PACKED_MAX])
{
    const struct settings *settings = &sheet->settings;
    const uint8_t small[] = {settings->rules.rows,     settings->rules.cols,
                             settings->rules.k,        (uint8_t)settings->rules.rule,
                             (uint8_t)settings->level, settings->is_private,
                             (uint8_t)sheet->status,   (uint8_t)sheet->winner,
                             (uint8_t)sheet->reason,   (uint8_t)sheet->computer};
    uint8_t *at = bytes;
    put_bytes(&at, small, sizeof small);
    put(&at, 4, settings->initial_ms);
    put(&at, 4, settings->increment_ms);
    put(&at, 4, settings->think_ms);
    put(&at, 8, sheet->series);
    put(&at, 8, sheet->rev);
    put(&at, 8, (int64_t)sheet->rng.state);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const char *name = sheet->seats[seat].name != NULL ? sheet->seats[seat].name : "";
        put(&at, 1, (int64_t)strlen(name));
        put_bytes(&at, name, strlen(name));
        put_bytes(&at, sheet->seats[seat].token_hash, TOKEN_HASH_BYTES);
        put(&at, 4, sheet->seats[seat].clock_ms);
    }
    put(&at, 2, sheet->opening);
    put(&at, 2, sheet->ply);
    for (int ply = 0; ply < sheet->ply; ply++)
        put(&at, 2, sheet->moves[ply]);
    for (int ply = 0; settings->initial_ms > 0 && ply < sheet->ply; ply++)
        put(&at, 4, sheet->clocks[ply]);
    return (size_t)(at - bytes);
}

/* Once `sound` is false, every read gives zeros. */
struct reader {
    const uint8_t *at;
    size_t left;
    bool sound;
};

static void get_bytes(struct reader *reader, void *bytes, size_t size)
{
    reader->sound = reader->sound && size <= reader->left;
    memset(bytes, 0, size);
    if (!reader->sound)
        return;
    memcpy(bytes, reader->at, size);
    reader->at += size;
    reader->left -= size;
}

static uint64_t get(struct reader *reader, int size, uint64_t most)
{
    uint8_t bytes[8];
    get_bytes(reader, bytes, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << (8 * i);
    reader->sound = reader->sound && value <= most;
    return reader->sound ? value : 0;
}

static void get_seat(struct reader *reader, struct sheet_seat *seat, char name[NAME_SIZE])
{
    const size_t size = get(reader, 1, NAME_SIZE - 1);
    get_bytes(reader, name, size);
    name[size] = '\0';
    seat->name = size > 0 ? name : NULL;
    reader->sound = reader->sound && (size == 0 || utf8_is_showable(name, NAME_LENGTH_MAX));
    get_bytes(reader, seat->token_hash, TOKEN_HASH_BYTES);
    seat->clock_ms = (int32_t)get(reader, 4, INT32_MAX);
}

static bool is_coherent(const struct sheet *sheet)
{
    const struct rules *rules = &sheet->settings.rules;
    char board[CELLS_MAX];
    if (!rules_are_valid(rules->rows, rules->cols, rules->k) || sheet->opening > sheet->ply ||
        sheet->opening >= rules_cells(rules) ||
        rules_replay(rules, sheet->moves, sheet->ply, board) != sheet->ply)
        return false;
    const int seated = (sheet->seats[MARK_X].name != NULL) + (sheet->seats[MARK_O].name != NULL);
    const int last = sheet->ply > 0 ? sheet->moves[sheet->ply - 1] : CELL_NONE;
    const bool won = last != CELL_NONE && rules_wins(rules, board, last, board[last], NULL);
    return seated == (sheet->status == STATUS_WAITING ? 1 : 2) &&
           won == (sheet->reason == REASON_LINE) &&
           (sheet->status == STATUS_OVER) == (sheet->reason != REASON_NONE) &&
           (sheet->status == STATUS_OVER || sheet->ply < rules_cells(rules)) &&
           (sheet->computer == MARK_NONE) == (sheet->settings.level == LEVEL_NONE) &&
           (sheet->computer == MARK_NONE || sheet->status != STATUS_WAITING) && sheet->series > 0 &&
           sheet->series <= sheet->id;
}

bool sheet_unpack(int64_t id, const uint8_t *bytes, size_t size, struct unpacked *out)
{
    struct reader *reader = &(struct reader){bytes, size, true};
    struct sheet *sheet = &out->sheet;
    struct settings *settings = &sheet->settings;
    sheet->id = id;
    settings->rules.rows = (uint8_t)get(reader, 1, SIDE_MAX);
    settings->rules.cols = (uint8_t)get(reader, 1, SIDE_MAX);
    settings->rules.k = (uint8_t)get(reader, 1, SIDE_MAX);
    settings->rules.rule = (enum rule)get(reader, 1, RULE_EXACT);
    settings->level = (enum level)get(reader, 1, LEVEL_NONE);
    settings->is_private = get(reader, 1, 1) != 0;
    sheet->status = (enum status)get(reader, 1, STATUS_OVER);
    sheet->winner = (enum mark)get(reader, 1, MARK_NONE);
    sheet->reason = (enum reason)get(reader, 1, REASON_NONE);
    sheet->computer = (enum mark)get(reader, 1, MARK_NONE);
    settings->initial_ms = (int32_t)get(reader, 4, CLOCK_MS_MAX);
    settings->increment_ms = (int32_t)get(reader, 4, INCREMENT_MS_MAX);
    settings->think_ms = (int32_t)get(reader, 4, INT32_MAX);
    sheet->series = (int64_t)get(reader, 8, INT64_MAX);
    sheet->rev = (int64_t)get(reader, 8, INT64_MAX / 2);
    sheet->rng.state = get(reader, 8, UINT64_MAX);
    get_seat(reader, &sheet->seats[MARK_X], out->names[MARK_X]);
    get_seat(reader, &sheet->seats[MARK_O], out->names[MARK_O]);
    sheet->opening = (uint16_t)get(reader, 2, CELLS_MAX);
    sheet->ply = (uint16_t)get(reader, 2, CELLS_MAX);
    sheet->moves = out->moves;
    sheet->clocks = settings->initial_ms > 0 ? out->clocks : NULL;
    for (int ply = 0; ply < sheet->ply; ply++)
        out->moves[ply] = (uint16_t)get(reader, 2, CELLS_MAX);
    for (int ply = 0; sheet->clocks != NULL && ply < sheet->ply; ply++)
        out->clocks[ply] = (int32_t)get(reader, 4, INT32_MAX);
    return reader->sound && reader->left == 0 && is_coherent(sheet);
}
