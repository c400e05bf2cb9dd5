/* The window's title, which says whose turn it is. */
#include <string.h>

#include "client/client.h"

/* xterm's sequences, which other terminals follow. One that keeps no titles is left with none. */
#define TITLE_KEEP "\033[22;2t"
#define TITLE(text) "\033]2;" text "\033\\"
#define TITLE_RESTORE TITLE("") "\033[23;2t"

void title_set(struct client *client)
{
    const struct sight sight = client_sight(client);
    const struct summary *game = &client->game.game;
    struct look look = client->dialog.look;
    look.lang = client->options.is_utf8 ? look.lang : LANG_EN;
    enum phrase phrase = sight.status == STATUS_WAITING ? P_WINDOW_WAITING : P_WINDOW_IDLE;
    if (sight.status == STATUS_PLAYING)
        phrase = game->turn == look.you ? P_WINDOW_YOUR_MOVE : P_WINDOW_THEIR_MOVE;
    /* Names are safe to show, so nothing in the title can end its escape sequence. */
    struct buffer title = {0};
    SAY(&title, look.lang, phrase, LOOK_NAME(&look, game->turn == MARK_O ? MARK_O : MARK_X));
    /* A terminal that does not know UTF-8 would take some of its bytes for controls. */
    for (char *byte = title.data; !client->options.is_utf8 && *byte != '\0'; byte++)
        if ((unsigned char)*byte > '~')
            *byte = '?';
    if (strcmp(title.data, buffer_text(&client->title)) != 0)
        printf("%s" TITLE("%s"), client->title.size == 0 ? TITLE_KEEP : "", title.data);
    (void)fflush(stdout);
    buffer_free(&client->title);
    client->title = title;
}

void title_restore(struct client *client)
{
    if (client->title.size > 0)
        (void)fputs(TITLE_RESTORE, stdout);
    (void)fflush(stdout);
    buffer_free(&client->title);
}
