/* A packed game is a row of fields, each a tag, a size and that many bytes. A field that has its
 * usual value is left out, so a new field needs only a new tag, and old games simply lack it. */
#ifndef SERVER_STORE_TAGS_H
#define SERVER_STORE_TAGS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These numbers are in people's files. Add at the end, and never use a number again. Where there
 * is a tag for each seat, O's is one more than X's. */
enum tag {
    TAG_ROWS = 1,
    TAG_COLS = 2,
    TAG_K = 3,
    TAG_RULE = 4,
    TAG_LEVEL = 5,
    TAG_PRIVATE = 6,
    TAG_STATUS = 7,
    TAG_WINNER = 8,
    TAG_REASON = 9,
    TAG_COMPUTER = 10,
    TAG_INITIAL_MS = 11,
    TAG_INCREMENT_MS = 12,
    TAG_THINK_MS = 13,
    TAG_SERIES = 14,
    TAG_REV = 15,
    TAG_RNG = 16,
    TAG_X_NAME = 17,
    TAG_O_NAME = 18,
    TAG_X_TOKEN_HASH = 19,
    TAG_O_TOKEN_HASH = 20,
    TAG_X_CLOCK_MS = 21,
    TAG_O_CLOCK_MS = 22,
    TAG_OPENING = 23,
    TAG_MOVES = 24,
    TAG_CLOCKS = 25,
    TAG_ENDED_AT = 26,
    TAG_GRACE_MS = 27,
    TAG_X_EARLIER_WINS = 28,
    TAG_O_EARLIER_WINS = 29,
    TAG_EARLIER_DRAWS = 30,
    TAG_STRENGTH = 31,
    TAG_SWAP2 = 32,
    TAG_TOURNAMENT = 33,
    TAG_X_ENTRANT = 34,
    TAG_O_ENTRANT = 35,
    TAG_CAUSE = 36,
    TAG_CAUSE_CODE = 37,
    TAG_CAUSE_ROW = 38,
    TAG_CAUSE_COL = 39,
    TAG_X_KEY = 40,
    TAG_O_KEY = 41,
    TAG_X_MISSED_END = 42,
    TAG_O_MISSED_END = 43,
    TAG_X_BY_WORDS = 44,
    TAG_O_BY_WORDS = 45,
    TAG_PER_MOVE = 46,
    TAG_SINCE = 47,
    TAG_ADDRESS_HASH = 48,
    TAG_X_OFFERS_DRAW = 49,
    TAG_O_OFFERS_DRAW = 50,
    TAG_CHAT = 51,
    TAG_X_CHAT_HEARD = 52,
    TAG_O_CHAT_HEARD = 53,
    TAG_RETRIES_SWAP2 = 54,
    TAG_RETRIES_STAR_O = 55,
    TAG_COUNT,
};

/* The fields of one game, by tag. They point into the packed bytes. All zeros has none. */
struct fields {
    struct span {
        const uint8_t *bytes; /* NULL if the field was left out */
        size_t size;
    } of[TAG_COUNT];
};

/* Reads a little-endian number of up to 8 bytes. */
static inline uint64_t span_number(struct span span)
{
    uint64_t value = 0;
    for (size_t i = 0; i < span.size && i < sizeof value; i++)
        value |= (uint64_t)span.bytes[i] << (8 * i);
    return value;
}

#endif
