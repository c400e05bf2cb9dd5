/* The part of a dialog that knows the reader's key, and leads them to the places that it holds. */
#include "common/text/dialog.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/random.h>
#include <unistd.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/own_games.h"

/* A seat in an unfinished game, or an entry in an unfinished tournament. */
struct held {
    char code[CODE_SIZE];
    bool awaits_move;
    uint16_t ply;
};

static struct keyring *keyring_of(struct dialog *dialog)
{
    if (dialog->keyring == NULL)
        dialog->keyring = memory_zeroed(sizeof *dialog->keyring);
    return dialog->keyring;
}

void dialog_set_key(struct dialog *dialog, const char *key)
{
    buffer_free(&keyring_of(dialog)->held);
    dialog->has_key = *key != '\0';
    (void)snprintf(keyring_of(dialog)->key, KEY_SIZE, "%s", key);
}

void dialog_make_key(char key[KEY_SIZE])
{
    /* Four groups of six, with a dash after each but the last. */
    enum { GROUP = 7, LENGTH = 4 * GROUP - 1 };
    uint32_t chances[LENGTH];
    if (getentropy(chances, sizeof chances) != 0)
        abort();
    for (int i = 0; i < LENGTH; i++) {
        const char letter = CODE_ALPHABET[chances[i] % strlen(CODE_ALPHABET)];
        key[i] = (char)(i % GROUP == GROUP - 1 ? '-' : tolower(letter));
    }
    key[LENGTH] = '\0';
}

bool dialog_obey_key(struct dialog *dialog, struct request *request)
{
    if (dialog->has_key) {
        const char *key = keyring_of(dialog)->key;
        DIALOG_SAY(dialog, *key != '\0' ? P_YOUR_KEY : P_KEY_FROM_JSON, key);
        return false;
    }
    request_init(request, REQUEST_NAME);
    request_give(request, FIELD_KEY);
    dialog_make_key(request->key);
    dialog->pending.kind = PENDING_NEW_KEY;
    return true;
}

void dialog_show_key_taken(const struct dialog *before, struct dialog *dialog, const char *key)
{
    const char *old = keyring_of(dialog)->key;
    DIALOG_SAY(dialog, dialog->pending.kind == PENDING_NEW_KEY ? P_YOUR_KEY : P_KEY_SET, key);
    /* With another key the reader is someone else, who has none of these places. */
    if (before->has_key && strcmp(old, key) != 0) {
        if (*old != '\0')
            DIALOG_SAY(dialog, P_EARLIER_KEY, old);
        if (dialog->look.you != MARK_NONE)
            dialog_forget_game(dialog);
        dialog->tournament[0] = dialog->entered[0] = '\0';
    }
    dialog_set_key(dialog, key);
    dialog->pending.kind =
        dialog->pending.kind == PENDING_NEW_KEY ? PENDING_FOLLOW_OWN : PENDING_LIST_OWN;
}

/* With a `game`, only a seat that was known to await this very move counts. */
static bool holds(const struct dialog *dialog, const char *code, const struct summary *game)
{
    const struct buffer *all = dialog->keyring != NULL ? &dialog->keyring->held : NULL;
    for (size_t i = 0; all != NULL && i < all->size / sizeof(struct held); i++) {
        const struct held *held = (const struct held *)(const void *)all->data + i;
        if (strcasecmp(held->code, code) == 0 &&
            (game == NULL || (held->awaits_move && held->ply == game->ply)))
            return true;
    }
    return false;
}

static void hold(struct buffer *all, const char code[CODE_SIZE], struct held held)
{
    memcpy(held.code, code, CODE_SIZE);
    buffer_add_bytes(all, &held, sizeof held);
}

void dialog_note_own_games(struct dialog *dialog, const struct mine *mine)
{
    struct buffer *all = &keyring_of(dialog)->held;
    buffer_free(all);
    for (const struct own_game *own = mine->games; own < mine->games + mine->game_count; own++)
        if (own->game.status != STATUS_OVER || own->missed)
            hold(all, own->game.code,
                 (struct held){.awaits_move = own_game_awaits_move(own), .ply = own->game.ply});
    for (int i = 0; i < mine->tournament_count; i++)
        if (mine->tournaments[i].name[0] != '\0')
            hold(all, mine->tournaments[i].listed.code, (struct held){0});
}

/* A seat that has a connection is being shown its game there. */
static void tell_of_move(struct dialog *dialog, const struct own_game *own)
{
    const struct summary *game = &own->game;
    struct buffer opponent = {0};
    if (!own_game_awaits_move(own) || game->players[own->you].connected ||
        strcmp(game->code, dialog->code) == 0 || holds(dialog, game->code, game))
        return;
    dialog_interrupt(dialog);
    if (!dialog->bell_off)
        buffer_add_text(dialog->output->said, "\a");
    render_player(&opponent, dialog->look.lang, &game->players[mark_other(own->you)]);
    DIALOG_SAY(dialog, P_MOVE_ELSEWHERE, buffer_text(&opponent), game->code);
    buffer_free(&opponent);
}

static void show_list(struct dialog *dialog, const struct mine *mine)
{
    struct buffer *numbered = &keyring_of(dialog)->numbered;
    struct own_row row;
    buffer_free(numbered);
    for (int index = 0; own_games_next(mine, &index, dialog->look.lang, &row);) {
        if (numbered->size == 0)
            DIALOG_SAY(dialog, P_YOUR_GAMES);
        buffer_add_bytes(numbered, row.words, WORDS_SIZE);
        DIALOG_SAY(dialog, P_NUMBERED, NUM(numbered->size / WORDS_SIZE), row.label);
    }
    if (numbered->size == 0)
        DIALOG_SAY(dialog, P_NO_OWN_GAMES);
    else
        dialog->pending.kind = PENDING_PICK;
}

void dialog_show_own_games(struct dialog *dialog, const struct message *message)
{
    const struct mine *mine = message->mine;
    if (message->id == NULL)
        for (int i = 0; i < mine->game_count; i++)
            tell_of_move(dialog, &mine->games[i]);
    else if (dialog->pending.kind == PENDING_FOLLOWING_OWN)
        dialog_drop_pending(dialog);
    else
        show_list(dialog, mine);
    dialog_note_own_games(dialog, mine);
}

bool dialog_read_pick(struct dialog *dialog, const char *line, struct command *command)
{
    const struct buffer *numbered = &dialog->keyring->numbered;
    char chosen[WORDS_SIZE];
    int64_t number = 0;
    if (!number_parse(line, &number) || number < 0 || number > numbered->size / WORDS_SIZE)
        return false;
    /* Here 0 is "not now", and must not be the menu's "exit". */
    (void)snprintf(chosen, sizeof chosen, "%s",
                   number > 0 ? numbered->data + (number - 1) * WORDS_SIZE : "");
    return words_parse(chosen, NULL, command, &(struct problem){0});
}

static void note_way(struct dialog *dialog, const struct request *request, enum pending_kind next)
{
    struct keyring *keyring = keyring_of(dialog);
    keyring->given = request->given & (FIELD_BIT(FIELD_SEAT) | FIELD_BIT(FIELD_NAME));
    keyring->seat = request->seat;
    (void)snprintf(keyring->code, CODE_SIZE, "%.*s", CODE_LENGTH, request->game);
    (void)snprintf(keyring->name, NAME_SIZE, "%s", request->name);
    dialog->pending.kind = next;
}

void dialog_resume_noted(const struct dialog *dialog, bool if_free, struct request *request)
{
    request_init(request, REQUEST_RESUME);
    request->given = dialog->keyring->given;
    request->seat = dialog->keyring->seat;
    memcpy(request->name, dialog->keyring->name, NAME_SIZE);
    request_set_code(request, dialog->keyring->code);
    request_set_number(request, FIELD_IF_FREE, if_free);
}

void dialog_step_away_first(struct dialog *dialog, struct request *request)
{
    if (!dialog_is_in_game(dialog) || !holds(dialog, request->game, NULL) ||
        strcasecmp(request->game, dialog->code) == 0 ||
        strcasecmp(request->game, dialog->tournament) == 0)
        return;
    note_way(dialog, request, PENDING_RESUME);
    request_init(request, REQUEST_AWAY);
}

void dialog_offer_to_take_over(struct dialog *dialog, const struct message *refusal)
{
    const struct request *asked = refusal->asked;
    const enum error why = refusal->error.code;
    if (asked->type == REQUEST_RESUME
            ? why == ERROR_GAME_FULL
            : asked->type == REQUEST_JOIN && (why == ERROR_GAME_FULL || why == ERROR_NOT_ALLOWED) &&
                  holds(dialog, asked->game, NULL))
        note_way(dialog, asked, PENDING_TAKE_OVER);
}
