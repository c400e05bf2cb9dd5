/* What is said at a game. The last few lines are kept, for a player who was away, and for one whose
 * page has lost them. */
#include "common/base/memory.h"
#include "server/lobby/parts.h"

/* Reads the line at `at`, and returns its size. */
static size_t read_line(const char *at, struct message *message)
{
    const char *name = at + 1, *text = name + strlen(name) + 1;
    *message =
        (struct message){.type = MESSAGE_CHAT, .chat = {(enum mark)at[0], name, text, false}};
    return (size_t)(text + strlen(text) + 1 - at);
}

static void keep(struct game *game, const struct message *message)
{
    if (game->saved.chat == NULL)
        game->saved.chat = memory_zeroed(sizeof *game->saved.chat);
    struct saved_chat *chat = game->saved.chat;
    buffer_add_bytes(&chat->lines, &(char){(char)message->chat.seat}, 1);
    buffer_add_bytes(&chat->lines, message->chat.name, strlen(message->chat.name) + 1);
    buffer_add_bytes(&chat->lines, message->chat.text, strlen(message->chat.text) + 1);
    uint32_t dropped = 0;
    while (chat->lines.size - dropped > CHAT_KEPT_BYTES)
        dropped += (uint32_t)read_line(chat->lines.data + dropped, &(struct message){0});
    buffer_drop_front(&chat->lines, dropped);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        const bool is_away = game->seated[seat] == NULL && seat != game->saved.computer &&
                             game->saved.seats[seat].name != NULL;
        chat->heard[seat] = !is_away                      ? chat->lines.size
                            : chat->heard[seat] > dropped ? chat->heard[seat] - dropped
                                                          : 0;
    }
}

void chat_say(struct lobby *lobby, const struct player *speaker, const char *text)
{
    struct game *game = speaker->game;
    const char *name =
        seats_has_unfinished(speaker) ? game->saved.seats[speaker->seat].name : speaker->name;
    const struct message message = {.type = MESSAGE_CHAT,
                                    .chat = {speaker->seat, name, text, false}};
    tell_chat(lobby, speaker, &message);
    /* Whoever joins later is not to read what the host said to others. */
    if (game->saved.status != STATUS_WAITING || !game_has_person(game))
        keep(game, &message);
    if (absence_is_expected(game))
        registry_mark_changed(lobby, game);
}

void chat_tell_kept(struct lobby *lobby, struct player *player, bool all)
{
    struct saved_chat *chat = player->game->saved.chat;
    if (chat == NULL)
        return;
    const size_t heard = chat->heard[player->seat];
    for (size_t at = all ? 0 : heard, size = 0; at < chat->lines.size; at += size) {
        struct message message;
        size = read_line(chat->lines.data + at, &message);
        message.chat.is_old = at < heard;
        lobby->ports.deliver(lobby->ports.context, player, &message);
    }
    chat->heard[player->seat] = chat->lines.size;
    if (heard < chat->lines.size)
        registry_mark_changed(lobby, player->game);
}

void chat_change_sides(struct game *game)
{
    struct saved_chat *chat = game->saved.chat;
    if (chat == NULL)
        return;
    SWAP(uint32_t, chat->heard[MARK_X], chat->heard[MARK_O]);
    for (size_t at = 0; at < chat->lines.size;
         at += read_line(chat->lines.data + at, &(struct message){0}))
        if (chat->lines.data[at] != MARK_NONE)
            chat->lines.data[at] = (char)mark_other((enum mark)chat->lines.data[at]);
}
