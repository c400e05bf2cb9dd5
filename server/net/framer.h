/* Cuts received bytes into lines, and takes telnet's commands out of them. No I/O. */
#ifndef SERVER_NET_FRAMER_H
#define SERVER_NET_FRAMER_H

#include <stdbool.h>

#include "common/base/buffer.h"
#include "common/game/settings.h"

/* The bytes of telnet's commands (RFC 854, 860 and 1184). Every command begins with IAC. */
enum {
    TELNET_TIMING_MARK = 6, /* an option, which follows DO or WONT */
    TELNET_EOF = 236,       /* the lowest command */
    TELNET_SE = 240,        /* ends what SB began */
    TELNET_IP = 244,        /* interrupt: Ctrl-C */
    TELNET_EC = 247,        /* erase a character */
    TELNET_EL = 248,        /* erase the line */
    TELNET_SB = 250,        /* begins an option's details */
    TELNET_WILL = 251,      /* this and the three after it are followed by an option */
    TELNET_WONT = 252,
    TELNET_DO = 253,
    TELNET_IAC = 255,
};

enum frame_kind {
    FRAME_NONE, /* more bytes are needed */
    FRAME_LINE,
    FRAME_TOO_LONG,    /* the text is only its beginning */
    FRAME_TIMING_MARK, /* telnet hides all output after Ctrl-C until this is answered */
    FRAME_END,         /* the peer has finished, and nothing is left */
};

struct frame {
    enum frame_kind kind;
    size_t size;   /* of the text, which is followed by a NUL and may hold others */
    size_t used;   /* how many received bytes it stands for */
    bool is_words; /* a person typed it, so a lone CR ends it too */
    char text[LINE_BYTES_MAX + 2];
};

/* All zeros is a framer that has received nothing. It holds memory only while bytes wait in it. */
struct framer {
    struct buffer bytes;
    uint32_t start; /* the bytes before this are used up */
    uint8_t skip;   /* what of the last line is still to come; see framer.c */
    bool ended;     /* set by the caller at the end of the input */
    bool telnet;    /* set by the caller while a person may be typing */
};

void framer_feed(struct framer *framer, const char *bytes, size_t size);
/* Gives the next frame, and the same one again until it is consumed. */
void framer_peek(struct framer *framer, struct frame *frame);
void framer_consume(struct framer *framer, const struct frame *frame);
/* Whether this FRAME_NONE looks like a whole JSON request, and lacks only its line end. */
bool frame_lacks_only_end(const struct frame *frame);
void framer_free(struct framer *framer);

static inline size_t framer_waiting(const struct framer *framer)
{
    return framer->bytes.size - framer->start;
}

#endif
