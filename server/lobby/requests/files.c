/* Records, and games as files. */
#include <sodium.h>
#include <string.h>

#include "common/files/csv.h"
#include "common/files/game_file.h"
#include "common/files/move_list.h"
#include "common/files/sgf.h"
#include "common/game/notation.h"
#include "server/lobby/requests/handlers.h"

static bool find_record(const struct call *call, struct record *record)
{
    struct game *game = require_named_or_own_game(call);
    if (game == NULL)
        return false;
    registry_note_latest(call->lobby, game);
    *record = (struct record){.opening = saved_game_opening(&game->saved)};
    game_summary(game, call->lobby->now, &record->game);
    memcpy(record->moves, game->saved.moves, game->saved.ply * sizeof record->moves[0]);
    return true;
}

/* `notes` may be NULL. */
static bool reply_with_files(const struct call *call, const struct record *record,
                             const char *notes)
{
    struct buffer sgf = {0}, notation = {0}, moves_text = {0};
    sgf_write(&sgf, record);
    notation_add_moves(&notation, &record->game.settings.rules, record->moves, record->game.ply);
    move_list_write(&moves_text, record);
    tell_reply(call, (struct message){
                         .type = MESSAGE_RECORD,
                         .record = record,
                         .files = {sgf.data, buffer_text(&notation), moves_text.data, notes}});
    buffer_free(&sgf);
    buffer_free(&notation);
    buffer_free(&moves_text);
    return true;
}

bool handle_record(const struct call *call)
{
    struct record record;
    if (!find_record(call, &record))
        return false;
    if (call->request->export)
        return reply_with_files(call, &record, NULL);
    return tell_reply(call, (struct message){.type = MESSAGE_RECORD, .record = &record});
}

static bool write_game(const struct call *call, struct buffer *file)
{
    struct record record;
    if (!find_record(call, &record))
        return false;
    sgf_write(file, &record);
    return true;
}

static bool write_table(const struct call *call, struct buffer *file)
{
    const struct tournament *tournament = require_tournament(call);
    if (tournament == NULL)
        return false;
    costly_charge(call->lobby, call->player->address, tournament);
    struct table_of_standings *table = tables_make(call->lobby, tournament, NOBODY);
    csv_write_standings(file, call->lobby->options.lang, &table->standings);
    tables_free(table);
    return true;
}

bool lobby_may_download(struct lobby *lobby, const uint8_t address[PEER_BYTES])
{
    return costly_has_share(
        lobby, &(struct address_usage){.entry.key = limits_address_key(lobby, address)});
}

/* A player is made up for the visitor. It needs only an address, because that is what a wrong code
 * is counted against. */
bool lobby_download(struct lobby *lobby, const uint8_t address[PEER_BYTES], const char *code,
                    enum download kind, int64_t now, struct buffer *file, struct problem *problem)
{
    struct address_usage usage = {.entry.key = limits_address_key(lobby, address)};
    struct player visitor = {.address = &usage, .name = (char[]){""}};
    struct request request;
    request_init(&request, REQUEST_RECORD);
    request_set_code(&request, code);
    const struct call call = {lobby, &visitor, &request, problem, NULL};
    fair_time_set(lobby, now);
    const bool found = kind == DOWNLOAD_GAME ? write_game(&call, file) : write_table(&call, file);
    settle_games(lobby);
    return found;
}

static bool take_piece(const struct call *call)
{
    const char *base64 = call->request->data;
    unsigned char bytes[LINE_BYTES_MAX];
    size_t size = 0;
    if (sodium_base642bin(bytes, sizeof bytes, base64, strlen(base64), NULL, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0)
        return REFUSE(call->problem, ERROR_BAD_REQUEST, P_FILE_BAD_DATA);
    return limits_add_upload(call, bytes, size);
}

/* A file is longer than a line may be, so it comes in pieces. A refusal drops those so far. */
bool handle_load(const struct call *call)
{
    struct loaded_game game;
    if (!take_piece(call))
        return false;
    if (call->request->more)
        return tell_reply(call, (struct message){.type = MESSAGE_OK});
    if (!game_file_read(&call->player->upload->bytes, call->request, &game, call->problem))
        return false;
    limits_drop_upload(call->lobby, call->player);
    struct buffer notes = {0};
    game_file_say_notes(&notes, call->player->lang, &game);
    if (notes.size > 0)
        buffer_set_size(&notes, notes.size - strlen("\n"));
    reply_with_files(call, &game.record, buffer_text(&notes));
    buffer_free(&notes);
    return true;
}
