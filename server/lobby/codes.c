/* A code must look random and yet lead back to its id, so it is the id encrypted with a small
 * cipher whose values are exactly the six-character codes.
 *
 * The cipher is a Feistel network. The id is split into two halves, each a number of three
 * characters. Each round adds to one half a keyed hash of the other, and the halves take turns.
 * A round leaves the half that it hashed unchanged, so it can be undone by subtracting the same
 * hash: code_read runs the rounds backwards. What can be undone cannot give two ids the same
 * code, until the ids outnumber the codes. */
#include "server/lobby/codes.h"

#include <ctype.h>
#include <sodium.h>
#include <string.h>

enum {
    BASE = sizeof CODE_ALPHABET - 1,
    HALF = BASE * BASE * BASE, /* how many values half a code has */
    CODES = HALF * HALF,
    ROUNDS = 10,
    TOKEN_LENGTH = 24,
    TOKEN_GROUP = 4,
    DIGITS_A_DRAW = 9, /* how many characters of a token one random number gives */
};

_Static_assert(SECRET_BYTES == crypto_shorthash_KEYBYTES &&
                   CODE_KEY_BYTES == crypto_shorthash_KEYBYTES,
               "both are SipHash keys");

uint64_t code_key_hash(const uint8_t key[CODE_KEY_BYTES], const void *bytes, size_t size)
{
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, key);
    uint64_t value = 0;
    for (size_t i = 0; i < sizeof hash; i++)
        value = value << 8 | hash[i];
    return value;
}

uint64_t secrets_hash(const struct secrets *secrets, const void *bytes, size_t size)
{
    return code_key_hash(secrets->seed, bytes, size);
}

uint64_t secrets_next(struct secrets *secrets)
{
    secrets->drawn++;
    return secrets_hash(secrets, &secrets->drawn, sizeof secrets->drawn);
}

/* The amount that one round adds to the other half. */
static int32_t round_hash(const uint8_t *key, int round, int32_t half)
{
    const uint8_t input[] = {(uint8_t)round, (uint8_t)(half >> 8), (uint8_t)half};
    return (int32_t)(code_key_hash(key, input, sizeof input) % HALF);
}

void code_make(const uint8_t key[CODE_KEY_BYTES], int64_t id, char code[CODE_SIZE])
{
    int32_t halves[2] = {(int32_t)(id % CODES / HALF), (int32_t)(id % HALF)};
    for (int round = 0; round < ROUNDS; round++)
        halves[round % 2] =
            (halves[round % 2] + round_hash(key, round, halves[1 - round % 2])) % HALF;
    int32_t number = halves[0] * HALF + halves[1];
    for (int i = CODE_LENGTH - 1; i >= 0; i--, number /= BASE)
        code[i] = CODE_ALPHABET[number % BASE];
    code[CODE_LENGTH] = '\0';
}

static int digit_of(char character)
{
    const char *alphabet = CODE_ALPHABET;
    const char *found =
        character != '\0' ? strchr(alphabet, toupper((unsigned char)character)) : NULL;
    return found != NULL ? (int)(found - alphabet) : -1;
}

int64_t code_read(const uint8_t key[CODE_KEY_BYTES], const char *text, int64_t last_id)
{
    int32_t number = 0;
    for (int i = 0; i < CODE_LENGTH; i++) {
        if (digit_of(text[i]) < 0)
            return 0;
        number = number * BASE + digit_of(text[i]);
    }
    int32_t halves[2] = {number / HALF, number % HALF};
    for (int round = ROUNDS - 1; round >= 0; round--)
        halves[round % 2] =
            (halves[round % 2] + HALF - round_hash(key, round, halves[1 - round % 2])) % HALF;
    const int64_t id = (int64_t)halves[0] * HALF + halves[1];
    if (text[CODE_LENGTH] != '\0' || id > last_id)
        return 0;
    /* Ids that differ by a multiple of CODES share a code, and the newest of them is meant. */
    return last_id - (last_id - id) % CODES;
}

static void spell_and_hash(const char digits[TOKEN_LENGTH], char token[TOKEN_SIZE],
                           uint8_t hash[TOKEN_HASH_BYTES])
{
    crypto_generichash(hash, TOKEN_HASH_BYTES, (const uint8_t *)digits, TOKEN_LENGTH, NULL, 0);
    for (int i = 0; i < TOKEN_LENGTH; i++) {
        if (i > 0 && i % TOKEN_GROUP == 0)
            *token++ = '-';
        *token++ = (char)tolower((unsigned char)digits[i]);
    }
    *token = '\0';
}

void token_make(struct secrets *secrets, const char code[CODE_SIZE], char token[TOKEN_SIZE],
                uint8_t hash[TOKEN_HASH_BYTES])
{
    char digits[TOKEN_LENGTH];
    memcpy(digits, code, CODE_LENGTH);
    uint64_t random = 0;
    for (int i = 0; i < TOKEN_LENGTH - CODE_LENGTH; i++, random /= BASE) {
        if (i % DIGITS_A_DRAW == 0)
            random = secrets_next(secrets);
        digits[CODE_LENGTH + i] = CODE_ALPHABET[random % BASE];
    }
    spell_and_hash(digits, token, hash);
}

bool token_read(const char *text, char token[TOKEN_SIZE], char code[CODE_SIZE],
                uint8_t hash[TOKEN_HASH_BYTES])
{
    char digits[TOKEN_LENGTH];
    int count = 0;
    for (; *text != '\0'; text++) {
        if (*text == '-' || *text == ' ')
            continue;
        if (count == TOKEN_LENGTH || digit_of(*text) < 0)
            return false;
        digits[count++] = (char)toupper((unsigned char)*text);
    }
    if (count < TOKEN_LENGTH)
        return false;
    spell_and_hash(digits, token, hash);
    memcpy(code, digits, CODE_LENGTH);
    code[CODE_LENGTH] = '\0';
    return true;
}
