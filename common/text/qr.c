#include "common/text/qr.h"

#include <qrencode.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>

enum {
    /* The white margin. The standard asks for four modules, but two scan well, and fit 24 rows. */
    TEXT_MARGIN = 2,
    SVG_MARGIN = 4,
    ROWS_FOR_WORDS = 4, /* what is said after the code must not push it off the screen */
};

static QRcode *encode(const char *text)
{
    return QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, true);
}

static bool is_dark(const QRcode *code, int row, int col)
{
    return row >= 0 && row < code->width && col >= 0 && col < code->width &&
           (code->data[row * code->width + col] & 1) != 0;
}

int qr_lines(struct buffer *out, const char *text, int *width)
{
    /* A character holds two modules, one above the other, which makes them about square. */
    static const char *const blocks[2][2] = {{" ", "▄"}, {"▀", "█"}};
    QRcode *code = encode(text);
    if (code == NULL)
        return 0;
    const int end = code->width + TEXT_MARGIN;
    int lines = 0;
    for (int row = -TEXT_MARGIN; row < end; row += 2, lines++) {
        for (int col = -TEXT_MARGIN; col < end; col++)
            buffer_add_text(out, blocks[is_dark(code, row, col)][is_dark(code, row + 1, col)]);
        buffer_add_text(out, "\n");
    }
    *width = end + TEXT_MARGIN;
    QRcode_free(code);
    return lines;
}

void qr_for_terminal(struct buffer *out, const char *text, int fd)
{
    struct winsize window;
    if (ioctl(fd, TIOCGWINSZ, &window) != 0)
        return;
    struct buffer lines = {0};
    int width = 0;
    const int rows = qr_lines(&lines, text, &width);
    const bool fits = rows + ROWS_FOR_WORDS <= window.ws_row && width <= window.ws_col;
    for (const char *line = buffer_text(&lines); fits && *line != '\0';
         line = strchr(line, '\n') + 1) {
        buffer_add_text(out, "\033[38;5;16;48;5;231m");
        buffer_add_bytes(out, line, strcspn(line, "\n"));
        buffer_add_text(out, "\033[0m\n");
    }
    buffer_free(&lines);
}

bool qr_svg(struct buffer *out, const char *text)
{
    QRcode *code = encode(text);
    if (code == NULL)
        return false;
    const int side = code->width + 2 * SVG_MARGIN;
    char part[256];
    (void)snprintf(part, sizeof part,
                   "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" "
                   "shape-rendering=\"crispEdges\"><path fill=\"#fff\" d=\"M0 0h%dv%dH0z\"/>"
                   "<path stroke=\"#000\" d=\"",
                   side, side, side, side);
    buffer_add_text(out, part);
    /* Each run of dark modules is one stroke along the middle of its row. */
    for (int row = 0; row < code->width; row++) {
        for (int col = 0; col < code->width; col++) {
            const int first = col;
            while (is_dark(code, row, col))
                col++;
            (void)snprintf(part, sizeof part, "M%d %d.5h%d", first + SVG_MARGIN, row + SVG_MARGIN,
                           col - first);
            buffer_add_text(out, col > first ? part : "");
        }
    }
    buffer_add_text(out, "\"/></svg>\n");
    QRcode_free(code);
    return true;
}
