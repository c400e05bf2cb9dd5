/* Game codes and seat tokens.
 *
 * A code is the game's id put through a secret permutation: it cannot be guessed, it cannot repeat,
 * and it leads back to the id with no index. A token is the code of its series followed by 18
 * random characters (89 bits); only its hash is kept. */
#ifndef SERVER_LOBBY_CODES_H
#define SERVER_LOBBY_CODES_H

#include <stddef.h>

#include "server/ports/archive.h"

enum { SECRET_BYTES = 16 };

/* Numbers that cannot be predicted without the seed. */
struct secrets {
    uint8_t seed[SECRET_BYTES];
    uint64_t drawn;
};

uint64_t secrets_next(struct secrets *secrets);
uint64_t secrets_hash(const struct secrets *secrets, const void *bytes, size_t size);

/* Unlike secrets_hash, this stays the same for as long as the archive exists. */
uint64_t code_key_hash(const uint8_t key[CODE_KEY_BYTES], const void *bytes, size_t size);
void code_make(const uint8_t key[CODE_KEY_BYTES], int64_t id, char code[CODE_SIZE]);
/* The highest id up to `last_id` that has this code, or 0. Codes come round after 887 million. */
int64_t code_read(const uint8_t key[CODE_KEY_BYTES], const char *text, int64_t last_id);

void token_make(struct secrets *secrets, const char code[CODE_SIZE], char token[TOKEN_SIZE],
                uint8_t hash[TOKEN_HASH_BYTES]);
/* Takes a token in any letter case, with or without dashes, and gives its usual form, its code and
 * its hash. False if the text cannot be a token. */
bool token_read(const char *text, char token[TOKEN_SIZE], char code[CODE_SIZE],
                uint8_t hash[TOKEN_HASH_BYTES]);

#endif
