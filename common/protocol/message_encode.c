/* The body of each message, as a cJSON tree. */
#include "common/protocol/message_json.h"

#include <string.h>

#include "common/base/date.h"
#include "common/base/number.h"
#include "common/protocol/version.h"

const char *const message_names[] = {
    [MESSAGE_HELLO] = "hello",         [MESSAGE_OK] = "ok",         [MESSAGE_ERROR] = "error",
    [MESSAGE_STATE] = "state",         [MESSAGE_GAMES] = "games",   [MESSAGE_PEEK] = "peek",
    [MESSAGE_STANDINGS] = "standings", [MESSAGE_PEOPLE] = "people", [MESSAGE_RECORD] = "record",
    [MESSAGE_HINT] = "hint",           [MESSAGE_REVIEW] = "review", [MESSAGE_PONG] = "pong",
    [MESSAGE_HELP] = "help",           [MESSAGE_STATS] = "stats",   [MESSAGE_BYE] = "bye",
    [MESSAGE_PRESENCE] = "presence",   [MESSAGE_OFFER] = "offer",   [MESSAGE_CAN] = "can",
    [MESSAGE_CHAT] = "chat",           [MESSAGE_NOTICE] = "notice", [MESSAGE_WATCHERS] = "watchers",
    [MESSAGE_MINE] = "mine",           [MESSAGE_PROBE] = "probe",   NULL};
NAMES_ARE_COMPLETE(message_names, MESSAGE_UNKNOWN);

static void add_cells(cJSON *array, const struct rules *rules, const uint16_t *cells, int count)
{
    for (int i = 0; i < count; i++) {
        cJSON *pair = json_add_array(array, NULL);
        json_add_integer(pair, NULL, rules_row(rules, cells[i]));
        json_add_integer(pair, NULL, rules_col(rules, cells[i]));
    }
}

/* Every move sends this, and as text it costs far less than a node for each field would. */
static void write_occupant(struct buffer *out, const struct occupant *who)
{
    if (who->name[0] == '\0') {
        buffer_add_text(out, "null");
        return;
    }
    buffer_add_text(out, "{\"name\":");
    json_print_string(who->name, out);
    if (who->level != LEVEL_NONE) {
        buffer_add_text(out, ",\"level\":");
        json_print_string(level_names[who->level], out);
    }
    if (who->strength != STRENGTH_NONE) {
        buffer_add_text(out, ",\"strength\":");
        buffer_add_text(out, NUM(who->strength));
    }
    buffer_add_text(out, who->connected ? ",\"connected\":true" : ",\"connected\":false");
    if (who->grace_ms > 0) {
        buffer_add_text(out, ",\"grace_ms\":");
        buffer_add_text(out, NUM(who->grace_ms));
    }
    buffer_add_text(out, "}");
}

/* Who plays, in which tournament, and how long their seats are held. */
static void add_players(cJSON *object, const struct summary *game)
{
    if (game->tournament[0] != '\0')
        json_add_string(object, "tournament", game->tournament);
    if (game->settings.grace_ms > 0)
        json_add_integer(object, "grace_ms", game->settings.grace_ms);
    if (game->is_adjourned)
        json_add_bool(object, "adjourned", true);
    if (game->is_set_position)
        json_add_bool(object, "set_position", true);
    if (game->star == MARK_O)
        json_add_string(object, "star", mark_names[MARK_O]);
    enum { USUAL_BYTES = 160 };
    struct buffer players = {0};
    buffer_reserve(&players, USUAL_BYTES);
    buffer_add_text(&players, "{\"X\":");
    write_occupant(&players, &game->players[MARK_X]);
    buffer_add_text(&players, ",\"O\":");
    write_occupant(&players, &game->players[MARK_O]);
    buffer_add_text(&players, "}");
    json_add_raw(object, "players", players.data);
    buffer_free(&players);
}

/* For lists and records. A state has the same fields, but from write_position. */
static void add_summary(cJSON *object, const struct summary *game)
{
    json_add_string(object, "game", game->code[0] != '\0' ? game->code : NULL);
    json_add_string(object, "status", status_names[game->status]);
    rules_encode(object, &game->settings.rules);
    json_add_integer(object, "ply", game->ply);
    add_players(object, game);
}

static void add_result(cJSON *object, const struct summary *game)
{
    json_add_string(object, "winner", mark_names[game->winner]);
    json_add_string(object, "reason", reason_names[game->reason]);
    if (game->latest[0] != '\0')
        json_add_string(object, "latest", game->latest);
}

static void add_cause_of_game(cJSON *root, const struct summary *game, enum lang lang)
{
    if (cause_is_known(game->cause))
        cause_encode(root, game->cause, game->players[mark_other(game->winner)].name,
                     &game->settings.rules, lang);
}

static void add_ended_at(cJSON *object, const struct summary *game)
{
    char date[DATE_SIZE] = "";
    if (game->ended_at != 0)
        json_add_copy(object, "ended_at", date_text(date, game->ended_at));
}

/* What lists and records add to a summary, under the names that `create` has for it. */
static void add_listed_settings(cJSON *object, const struct settings *settings)
{
    time_control_encode(object, "clock", settings);
    if (settings->swap2)
        json_add_bool(object, "swap2", true);
}

static void add_swap2(cJSON *root, struct swap2_task task)
{
    json_add_string(root, "opening_rule", "swap2");
    if (!swap2_has_task(task))
        return;
    cJSON *object = json_add_object(root, "swap2");
    json_add_string(object, "stage", task.chooses ? "choose" : "place");
    if (!task.chooses)
        json_add_integer(object, "left", task.stones_left);
    if (task.may_add)
        json_add_bool(object, "more", true);
}

static void add_clocks(cJSON *root, const struct settings *settings, const int64_t clock_ms[2],
                       bool paused)
{
    if (settings->initial_ms > 0) {
        cJSON *clock = json_add_object(root, "clock");
        json_add_integer(clock, "X", clock_ms[MARK_X]);
        json_add_integer(clock, "O", clock_ms[MARK_O]);
        time_control_encode(root, "time_control", settings);
    }
    if (paused)
        json_add_bool(root, "paused", true);
}

/* The rest of a state is added by write_position. */
static void add_state(cJSON *root, const struct state *state)
{
    const struct summary *game = &state->game;
    const struct rules *rules = &game->settings.rules;
    add_players(root, game);
    if (game->status == STATUS_OVER)
        add_result(root, game);
    if (state->line.length > 0)
        add_cells(json_add_array(root, "line"), rules, state->line.cells, state->line.length);
    if (game->settings.swap2)
        add_swap2(root, state->swap2);
    if (state_may_forbid(state))
        add_cells(json_add_array(root, "forbidden"), rules, state->forbidden,
                  state->forbidden_count);
    add_clocks(root, &game->settings, state->clock_ms, state->paused);
    if (state->offer != OFFER_NONE) {
        cJSON *offer = json_add_object(root, "offer");
        json_add_string(offer, "offer", offer_names[state->offer]);
        json_add_string(offer, "from", mark_names[state->offer_from]);
    }
}

static void add_listed_game(cJSON *object, const struct summary *game)
{
    add_summary(object, game);
    add_listed_settings(object, &game->settings);
    if (game->status == STATUS_OVER)
        add_result(object, game);
    add_ended_at(object, game);
}

static void add_listed_tournament(cJSON *object, const struct listed_tournament *listed)
{
    standings_encode_terms(object, listed->code, &listed->terms);
    json_add_integer(object, "entered", listed->entrants);
}

static void add_own_game(cJSON *object, const struct own_game *own)
{
    const struct summary *game = &own->game;
    add_listed_game(object, game);
    /* Here `clock` is the time that is left, as in a state. */
    cJSON_DeleteItemFromObjectCaseSensitive(object, "clock");
    add_clocks(object, &game->settings, own->clock_ms, own->paused);
    json_add_string(object, "you", mark_names[own->you]);
    json_add_string(object, "turn", mark_names[game->turn]);
    cJSON *score = json_add_object(object, "score");
    json_add_integer(score, "X", own->score.wins[MARK_X]);
    json_add_integer(score, "O", own->score.wins[MARK_O]);
    json_add_integer(score, "drawn", own->score.drawn);
    if (own->missed)
        json_add_bool(object, "missed", true);
}

static void add_mine(cJSON *root, const struct mine *mine)
{
    cJSON *games = json_add_array(root, "games"),
          *tournaments = json_add_array(root, "tournaments");
    for (int i = 0; i < mine->game_count; i++)
        add_own_game(json_add_object(games, NULL), &mine->games[i]);
    for (int i = 0; i < mine->tournament_count; i++) {
        const struct own_tournament *own = &mine->tournaments[i];
        cJSON *object = json_add_object(tournaments, NULL);
        add_listed_tournament(object, &own->listed);
        json_add_string(object, "status", stage_names[own->stage]);
        json_add_bool(object, "organiser", own->name[0] == '\0');
        json_add_string(object, "name", own->name[0] != '\0' ? own->name : NULL);
    }
}

static void add_page(cJSON *root, const struct page *page)
{
    cJSON *games = json_add_array(root, "games");
    for (int i = 0; i < page->count; i++)
        add_listed_game(json_add_object(games, NULL), &page->games[i]);
    json_add_integer(root, "total", page->total);
    if (page->opened[0] != '\0')
        json_add_string(root, "opened", page->opened);
    cJSON *tournaments = page->tournament_count >= 0 ? json_add_array(root, "tournaments") : NULL;
    for (int i = 0; i < page->tournament_count; i++)
        add_listed_tournament(json_add_object(tournaments, NULL), &page->tournaments[i]);
}

static void add_people(cJSON *root, const struct people *people)
{
    cJSON *list = json_add_array(root, "people");
    for (int i = 0; i < people->count; i++) {
        const char *game = people->list[i].game;
        cJSON *object = json_add_object(list, NULL);
        json_add_string(object, "name", people->list[i].name);
        json_add_string(object, "game", game[0] != '\0' ? game : NULL);
    }
    json_add_integer(root, "total", people->total);
}

static void add_record(cJSON *root, const struct record *record)
{
    const struct settings *settings = &record->game.settings;
    add_summary(root, &record->game);
    json_add_bool(root, "private", settings->is_private);
    add_listed_settings(root, settings);
    json_add_string(root, "opponent", opponent_names[settings->level != LEVEL_NONE]);
    if (settings->level != LEVEL_NONE) {
        json_add_string(root, "level", level_names[settings->level]);
        if (settings->strength != STRENGTH_NONE)
            json_add_integer(root, "strength", settings->strength);
        json_add_integer(root, "think_ms", settings->think_ms);
    }
    json_add_integer(root, "opening", record->opening);
    add_cells(json_add_array(root, "moves"), &settings->rules, record->moves, record->game.ply);
    add_result(root, &record->game);
    if (record->game.reason == REASON_LINE && record->game.ply > 0) {
        char board[CELLS_MAX];
        struct line line = {0};
        const int last = record->moves[record->game.ply - 1];
        rules_replay(&settings->rules, record->moves, record->game.ply, board);
        rules_wins(&settings->rules, board, last, board[last], &line);
        add_cells(json_add_array(root, "line"), &settings->rules, line.cells, line.length);
    }
    add_ended_at(root, &record->game);
}

static void add_files(cJSON *root, const struct message *message)
{
    if (message->files.sgf != NULL) {
        json_add_string(root, "sgf", message->files.sgf);
        json_add_string(root, "notation", message->files.notation);
        json_add_string(root, "moves_text", message->files.moves_text);
    }
    if (message->files.notes != NULL)
        json_add_string(root, "message", message->files.notes);
}

static void add_hint(cJSON *root, const struct hint *hint)
{
    place_encode(root, hint->place);
    json_add_string(root, "reason", motive_names[hint->motive]);
    if (hint->proof != PROOF_NONE)
        json_add_string(root, "proof", proof_names[hint->proof]);
    if (hint->proof == PROOF_WIN)
        json_add_integer(root, "win_in", hint->win_in);
    if (hint->makes != TACTIC_NONE)
        json_add_string(root, "makes", tactic_names[hint->makes]);
    if (hint->stops != TACTIC_NONE)
        json_add_string(root, "stops", tactic_names[hint->stops]);
}

/* What a mistake and a moment both say. Returns the new object. */
static cJSON *add_better_move(cJSON *array, int ply, struct place played, struct place better)
{
    cJSON *object = json_add_object(array, NULL);
    json_add_integer(object, "ply", ply);
    json_add_string(object, "seat", mark_names[rules_mark_at(ply - 1)]);
    place_encode(object, better);
    place_encode(json_add_object(object, "played"), played);
    return object;
}

static void add_review(cJSON *root, const struct review *review)
{
    cJSON *mistakes = json_add_array(root, "mistakes");
    for (int i = 0; i < review->count; i++) {
        const struct mistake *mistake = &review->mistakes[i];
        cJSON *object = add_better_move(mistakes, mistake->ply, mistake->played, mistake->better);
        json_add_string(object, "before", proof_names[mistake->before]);
        json_add_string(object, "after", proof_names[mistake->after]);
    }
    json_add_bool(root, "complete", review->complete);
    cJSON *moments = json_add_array(root, "moments");
    for (int i = 0; i < review->moment_count; i++) {
        const struct moment *moment = &review->moments[i];
        cJSON *object = add_better_move(moments, moment->ply, moment->played, moment->better);
        json_add_string(object, "kind", slip_names[moment->slip]);
        json_add_bool(object, "proven", moment->proven);
        int before = 0, after = 0;
        if (!review_cost(review, moment->ply, &before, &after))
            continue;
        cJSON *cost = json_add_object(object, "cost");
        json_add_integer(cost, "before", before);
        json_add_integer(cost, "after", after);
    }
    if (review->turning_point > 0)
        json_add_integer(root, "turning_point", review->turning_point);
    else
        json_add_string(root, "turning_point", NULL);
    if (review->threat > 0)
        json_add_integer(root, "threat", review->threat);
    if (review->no_way_out)
        json_add_bool(root, "no_way_out", true);
    cJSON *chances = json_add_array(root, "chances");
    for (int i = 0; i < review->chance_count; i++)
        json_add_integer(chances, NULL, review->chances[i]);
}

static void add_help(cJSON *root, enum lang lang)
{
    cJSON *requests = json_add_array(root, "requests");
    for (enum request_type type = 0; type < REQUEST_COUNT; type++) {
        const struct request_form *form = &request_forms[type];
        cJSON *object = json_add_object(requests, NULL);
        json_add_string(object, "type", form->name);
        cJSON *required = json_add_array(object, "required");
        cJSON *optional = json_add_array(object, "optional");
        for (enum field field = 0; field < FIELD_COUNT; field++) {
            if ((form->required & FIELD_BIT(field)) != 0)
                json_add_string(required, NULL, field_forms[field].key);
            if ((form->optional & FIELD_BIT(field)) != 0)
                json_add_string(optional, NULL, field_forms[field].key);
        }
        json_add_string(object, "help", form->help[lang]);
    }
}

void message_add_body(cJSON *root, const struct message *message, enum lang lang)
{
    switch (message->type) {
    case MESSAGE_HELLO:
        json_add_string(root, "hint", phrase_text(lang, P_GREETING));
        json_add_integer(root, "protocol", PROTOCOL_VERSION);
        json_add_string(root, "server", "inarow " INAROW_VERSION);
        break;
    case MESSAGE_ERROR:
        json_add_string(root, "code", error_names[message->error.code]);
        json_add_string(root, "message", message->error.text);
        break;
    case MESSAGE_NOTICE:
        json_add_string(root, "code", notice_names[message->notice.code]);
        json_add_string(root, "message", message->notice.text);
        break;
    case MESSAGE_STATE:
        add_state(root, message->state);
        add_cause_of_game(root, &message->state->game, lang);
        if (message->task != NULL)
            json_add_string(root, "message", message->task);
        break;
    case MESSAGE_GAMES:
        add_page(root, message->page);
        break;
    case MESSAGE_MINE:
        add_mine(root, message->mine);
        break;
    case MESSAGE_PROBE:
        json_add_integer(root, "probe", message->probe);
        break;
    case MESSAGE_PEEK:
        add_listed_game(root, message->peeked);
        json_add_string(root, "turn", mark_names[message->peeked->turn]);
        break;
    case MESSAGE_STANDINGS:
        standings_encode(root, message->standings, lang);
        break;
    case MESSAGE_PEOPLE:
        add_people(root, message->people);
        break;
    case MESSAGE_RECORD:
        add_record(root, message->record);
        add_cause_of_game(root, &message->record->game, lang);
        add_files(root, message);
        break;
    case MESSAGE_HINT:
        add_hint(root, &message->hint);
        json_add_string(root, "message", message->hint_sentence);
        break;
    case MESSAGE_REVIEW:
        add_review(root, message->review);
        break;
    case MESSAGE_HELP:
        add_help(root, lang);
        break;
    case MESSAGE_STATS:
        json_add_integer(root, "connections", message->stats.connections);
        json_add_integer(root, "games", message->stats.games);
        json_add_string(root, "address", message->stats.address);
        json_add_string(root, "web", message->stats.web);
        json_add_string(root, "name", message->stats.name);
        json_add_string(root, "store", message->stats.store);
        json_add_bool(root, "temporary", message->stats.is_temporary);
        if (message->stats.no_chat)
            json_add_bool(root, "no_chat", true);
        break;
    case MESSAGE_PRESENCE:
        json_add_string(root, "seat", mark_names[message->presence.seat]);
        json_add_string(root, "name", message->presence.who->name);
        json_add_bool(root, "connected", message->presence.who->connected);
        if (message->presence.who->grace_ms > 0)
            json_add_integer(root, "grace_ms", message->presence.who->grace_ms);
        if (message->presence.is_adjourned)
            json_add_bool(root, "adjourned", true);
        if (message->presence.paused)
            json_add_bool(root, "paused", true);
        break;
    case MESSAGE_OFFER:
        json_add_string(root, "offer", offer_names[message->offer.offer]);
        json_add_string(root, "from", mark_names[message->offer.from]);
        json_add_string(root, "status", offer_status_names[message->offer.status]);
        if (message->offer.offer == OFFER_UNDO)
            json_add_integer(root, "plies", message->offer.plies);
        break;
    case MESSAGE_CHAT:
        json_add_string(root, "name", message->chat.name);
        json_add_string(root, "seat", mark_names[message->chat.seat]);
        json_add_string(root, "text", message->chat.text);
        if (message->chat.is_old)
            json_add_bool(root, "old", true);
        break;
    case MESSAGE_CAN:
    case MESSAGE_WATCHERS:
    case MESSAGE_OK:
    case MESSAGE_PONG:
    case MESSAGE_BYE:
    case MESSAGE_UNKNOWN:
        break;
    }
}
