/* A saved game as the bytes of one column. This folder's README.md describes the format. */
#ifndef SERVER_STORE_PACKING_H
#define SERVER_STORE_PACKING_H

#include <stddef.h>

#include "server/ports/archive.h"

/* 1024 bytes is ample for the tags and the numbers. A move takes 2 bytes, and its clock 4. */
enum { PACKED_MAX = 1024 + 2 * (NAME_SIZE + TOKEN_HASH_BYTES) + 6 * CELLS_MAX + CHAT_KEPT_BYTES };

/* A saved game with everything that it points to. It must not be copied. */
struct unpacked {
    struct saved_game saved;
    char names[2][NAME_SIZE];
    uint16_t moves[CELLS_MAX];
    int32_t clocks[CELLS_MAX];
    struct saved_chat chat;
    char chat_lines[CHAT_KEPT_BYTES + 1];
};

/* Writes the newest format, and returns the size. */
size_t saved_game_pack(const struct saved_game *saved, uint8_t bytes[PACKED_MAX]);
/* Reads any format. False unless the bytes are a game that could have been played. */
bool saved_game_unpack(int64_t id, const uint8_t *bytes, size_t size, struct unpacked *out);

#endif
