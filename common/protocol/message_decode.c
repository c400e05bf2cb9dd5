/* A line from the server becomes a message. */
#include <stdlib.h>
#include <string.h>

#include "common/base/date.h"
#include "common/base/memory.h"
#include "common/protocol/decoding.h"
#include "common/protocol/version.h"

/* Returns how many cells there are, or -1. */
static int read_cells(const cJSON *array, const struct rules *rules, uint16_t *cells, int most)
{
    int count = 0;
    const cJSON *pair;
    cJSON_ArrayForEach (pair, array) {
        int64_t row, col;
        if (count == most || !json_integer(cJSON_GetArrayItem(pair, 0), &row) ||
            !json_integer(cJSON_GetArrayItem(pair, 1), &col) ||
            rules_cell(rules, row, col) == CELL_NONE)
            return -1;
        cells[count++] = (uint16_t)rules_cell(rules, row, col);
    }
    return count;
}

static void read_occupant(const cJSON *object, struct occupant *who)
{
    get_text(object, "name", who->name, sizeof who->name);
    who->connected = cJSON_IsTrue(get(object, "connected"));
    who->level = get_name(object, "level", level_names);
    who->strength = (uint8_t)get_count(object, "strength", STRENGTH_MAX);
    who->grace_ms = get_count(object, "grace_ms", JSON_INTEGER_MAX);
}

static struct cause read_cause(const cJSON *parent, bool is_lost_on_time)
{
    const cJSON *object = get(parent, "cause");
    const enum cause_kind kind = get_name(object, "kind", cause_names);
    if (!is_lost_on_time || kind == CAUSE_COUNT)
        return (struct cause){.kind = is_lost_on_time ? CAUSE_ONLY_TIME : CAUSE_NONE};
    return (struct cause){kind, (enum error)get_name(object, "code", error_names),
                          cJSON_IsTrue(get(object, "pending")), get_int32(object, "row"),
                          get_int32(object, "col")};
}

/* A name that this version does not know becomes its enumeration's NONE or COUNT. */
static struct settings read_settings(const cJSON *object, const char *time_control_key)
{
    const cJSON *time_control = get(object, time_control_key);
    const struct rules rules = {
        .rows = (uint8_t)get_count(object, "rows", UINT8_MAX),
        .cols = (uint8_t)get_count(object, "cols", UINT8_MAX),
        .k = (uint8_t)get_count(object, "k", UINT8_MAX),
        .rule = get_name(object, "rule", rule_names),
    };
    return (struct settings){
        .rules = rules,
        .level = LEVEL_NONE,
        .initial_ms = (int32_t)get_count(time_control, "initial_ms", CLOCK_MS_MAX),
        .increment_ms = (int32_t)get_count(time_control, "increment_ms", INCREMENT_MS_MAX),
        .per_move = cJSON_IsTrue(get(time_control, "per_move")),
        .grace_ms = (int32_t)get_count(object, "grace_ms", INT32_MAX),
        .swap2 = cJSON_IsTrue(get(object, "swap2")) || has_word(object, "opening_rule", "swap2"),
    };
}

static bool read_summary(const cJSON *object, const char *time_control_key, struct summary *game)
{
    game->settings = read_settings(object, time_control_key);
    const struct rules rules = game->settings.rules;
    get_text(object, "tournament", game->tournament, sizeof game->tournament);
    game->is_adjourned = cJSON_IsTrue(get(object, "adjourned"));
    game->is_set_position = cJSON_IsTrue(get(object, "set_position"));
    game->star = has_word(object, "star", "O") ? MARK_O : MARK_X;
    game->status = get_name(object, "status", status_names);
    game->winner = get_name(object, "winner", mark_names);
    game->reason = get_name(object, "reason", reason_names);
    game->cause = read_cause(object, game->reason == REASON_TIMEOUT);
    get_text(object, "latest", game->latest, sizeof game->latest);
    char date[DATE_SIZE];
    get_text(object, "ended_at", date, sizeof date);
    game->ended_at = date_read(date); /* only the day is of use to a client */
    game->ply = (uint16_t)get_count(object, "ply", rules_cells(&rules));
    /* Only a state says whose turn it is. Lists and records do not. */
    game->turn = get_name(object, "turn", mark_names);
    if (game->status != STATUS_PLAYING)
        game->turn = MARK_NONE;
    else if (game->turn == MARK_NONE)
        game->turn = rules_mark_at(game->ply);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
        read_occupant(get(get(object, "players"), mark_names[seat]), &game->players[seat]);
        if (game->players[seat].level != LEVEL_NONE) {
            game->settings.level = game->players[seat].level;
            game->settings.strength = game->players[seat].strength;
        }
    }
    return get_text(object, "game", game->code, sizeof game->code) &&
           rules_are_valid(rules.rows, rules.cols, rules.k);
}

/* A game that is drawn on a board needs a status. Any rule's stones can be shown as freestyle. */
static bool read_shown_game(const cJSON *root, const char *time_control_key, struct summary *game)
{
    if (!read_summary(root, time_control_key, game))
        return false;
    if (game->settings.rules.rule == RULE_COUNT)
        game->settings.rules.rule = RULE_FREESTYLE;
    return game->status != STATUS_NONE;
}

static bool read_board(const cJSON *rows, const struct rules *rules, char *board)
{
    if (cJSON_GetArraySize(rows) != rules->rows)
        return false;
    const cJSON *row;
    cJSON_ArrayForEach (row, rows) {
        const char *text = cJSON_GetStringValue(row);
        if (text == NULL || strspn(text, "XO.") != rules->cols || text[rules->cols] != '\0')
            return false;
        memcpy(board, text, rules->cols);
        board += rules->cols;
    }
    return true;
}

static struct score read_score(const cJSON *object)
{
    return (struct score){
        .wins = {(uint32_t)get_count(object, "X", UINT32_MAX),
                 (uint32_t)get_count(object, "O", UINT32_MAX)},
        .drawn = (uint32_t)get_count(object, "drawn", UINT32_MAX),
    };
}

static bool read_state(const cJSON *root, struct state *state)
{
    const struct rules *rules = &state->game.settings.rules;
    if (!read_shown_game(root, "time_control", &state->game) ||
        !read_board(get(root, "board"), rules, state->board))
        return false;
    const struct place last = get_place(get(root, "last"));
    const int length = read_cells(get(root, "line"), rules, state->line.cells, SIDE_MAX);
    const int forbidden = read_cells(get(root, "forbidden"), rules, state->forbidden, CELLS_MAX);
    state->forbidden_count = (uint16_t)forbidden;
    state->rev = get_count(root, "rev", JSON_INTEGER_MAX);
    state->last = (int16_t)rules_cell(rules, last.row, last.col);
    state->score = read_score(get(root, "score"));
    state->swap2 =
        (struct swap2_task){(uint8_t)get_count(get(root, "swap2"), "left", SWAP2_FIRST_STONES),
                            has_word(get(root, "swap2"), "stage", "choose"),
                            cJSON_IsTrue(get(get(root, "swap2"), "more"))};
    state->line.length = (uint8_t)length;
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        state->clock_ms[seat] = get_count(get(root, "clock"), mark_names[seat], INT32_MAX);
    state->paused = cJSON_IsTrue(get(root, "paused"));
    state->offer_from = get_name(get(root, "offer"), "from", mark_names);
    state->offer = state->offer_from == MARK_NONE
                       ? OFFER_NONE
                       : get_name(get(root, "offer"), "offer", offer_names);
    return length >= 0 && forbidden >= 0;
}

static struct if_away read_if_away(const cJSON *object)
{
    const enum away_kind named = get_name(object, "kind", away_kind_names);
    const enum away_kind kind = named != AWAY_COUNT ? named : AWAY_NONE;
    return (struct if_away){kind, cJSON_IsTrue(get(object, "keep")),
                            cJSON_IsTrue(get(object, "stop_adjourns")),
                            (int32_t)(get_count(object, "ms", INT32_MAX * INT64_C(1000)) / 1000)};
}

static struct prospects read_prospects(const cJSON *root)
{
    const cJSON *can = get(root, "can"), *suggest = get(root, "suggest"), *item;
    struct prospects prospects = {0,
                                  (uint8_t)get_count(suggest, "strength", STRENGTH_MAX),
                                  (uint8_t)get_count(root, "beaten", STRENGTH_MAX),
                                  get_name(suggest, "kind", suggestion_names),
                                  read_if_away(get(root, "if_away")),
                                  cJSON_IsTrue(get(root, "name_fixed"))};
    cJSON_ArrayForEach (item, can)
        prospects.can |= (uint8_t)(1 << names_find(action_names, cJSON_GetStringValue(item)));
    return prospects;
}

static void read_terms(const cJSON *object, char code[CODE_SIZE], struct tournament_terms *terms)
{
    get_text(object, "tournament", code, CODE_SIZE);
    *terms = (struct tournament_terms){.settings = read_settings(object, "clock"),
                                       .games = (int)get_count(object, "games", PAIR_GAMES_MAX)};
    get_text(object, "title", terms->title, sizeof terms->title);
}

static void read_standing(const cJSON *object, struct standing *row)
{
    enum { MOST = STANDINGS_MAX * PAIR_GAMES_MAX };
    *row = (struct standing){.rank = (int)get_count(object, "rank", STANDINGS_MAX),
                             .won = (int)get_count(object, "won", MOST),
                             .drawn = (int)get_count(object, "drawn", MOST),
                             .lost = (int)get_count(object, "lost", MOST),
                             .left = (int)get_count(object, "left", MOST),
                             .is_awaited = cJSON_IsTrue(get(object, "awaited")),
                             .tie = get_name(object, "tie", tie_names),
                             .doing = get_name(object, "doing", doing_names)};
    row->cause = read_cause(object, get(object, "note") != NULL);
    row->half_points = 2 * row->won + row->drawn;
    read_occupant(object, &row->who);
}

static bool read_standings(const cJSON *root, struct standings *standings, struct own_standing *own)
{
    const cJSON *entrants = get(root, "entrants"), *owed = get(root, "owed"), *item;
    int64_t row = 0;
    *standings = (struct standings){.stage = get_name(root, "status", stage_names),
                                    .games_played = (int)get_count(root, "games_played", INT32_MAX),
                                    .games_in_all = (int)get_count(root, "games_in_all", INT32_MAX),
                                    .closes_in_ms = get_count(root, "closes_in_ms", INT32_MAX)};
    read_terms(root, standings->code, &standings->terms);
    cJSON_ArrayForEach (item, entrants)
        if (standings->count < STANDINGS_MAX)
            read_standing(item, &standings->rows[standings->count++]);
    *own = (struct own_standing){.row = -1,
                                 .may_join = cJSON_IsTrue(get(root, "may_join")),
                                 .is_name_fixed = cJSON_IsTrue(get(root, "name_fixed")),
                                 .is_removed = cJSON_IsTrue(get(root, "removed")),
                                 .is_organiser = cJSON_IsTrue(get(root, "organiser"))};
    if (json_integer(get(root, "you"), &row) && row >= 0 && row < standings->count)
        own->row = (int)row;
    cJSON_ArrayForEach (item, owed)
        if (json_integer(item, &row) && row >= 0 && row < standings->count)
            own->owes[row] = true;
    return standings->stage != STAGE_NONE;
}

static bool read_csv(const cJSON *root, struct decoded *out)
{
    const char *csv = cJSON_GetStringValue(get(root, "csv"));
    if (csv != NULL && strlen(csv) < sizeof out->csv)
        out->standings.csv = memcpy(out->csv, csv, strlen(csv) + 1);
    return csv == NULL || out->standings.csv != NULL;
}

static void read_listed_tournament(const cJSON *object, struct listed_tournament *listed)
{
    read_terms(object, listed->code, &listed->terms);
    listed->entrants = (int)get_count(object, "entered", ENTRANTS_MAX);
}

static bool read_own_game(const cJSON *object, struct own_game *own)
{
    own->you = get_name(object, "you", mark_names);
    for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
        own->clock_ms[seat] = get_count(get(object, "clock"), mark_names[seat], INT32_MAX);
    own->score = read_score(get(object, "score"));
    own->paused = cJSON_IsTrue(get(object, "paused"));
    own->missed = cJSON_IsTrue(get(object, "missed"));
    return read_shown_game(object, "time_control", &own->game) && own->you != MARK_NONE;
}

static void read_mine(const cJSON *root, struct mine *mine)
{
    const cJSON *games = get(root, "games"), *tournaments = get(root, "tournaments"), *item;
    mine->game_count = mine->tournament_count = 0;
    cJSON_ArrayForEach (item, games)
        if ((size_t)mine->game_count < COUNT_OF(mine->games) &&
            read_own_game(item, &mine->games[mine->game_count]))
            mine->game_count++;
    cJSON_ArrayForEach (item, tournaments) {
        if ((size_t)mine->tournament_count == COUNT_OF(mine->tournaments))
            break;
        struct own_tournament *own = &mine->tournaments[mine->tournament_count];
        read_listed_tournament(item, &own->listed);
        get_text(item, "name", own->name, sizeof own->name);
        own->stage = get_name(item, "status", stage_names);
        mine->tournament_count += own->stage != STAGE_NONE;
    }
}

static bool read_page(const cJSON *root, struct page *page)
{
    page->total = get_count(root, "total", JSON_INTEGER_MAX);
    page->count = 0;
    get_text(root, "opened", page->opened, sizeof page->opened);
    const cJSON *games = get(root, "games"), *tournaments = get(root, "tournaments");
    const cJSON *game;
    page->tournament_count = 0;
    cJSON_ArrayForEach (game, tournaments) {
        if (page->tournament_count == OPEN_TOURNAMENTS_MAX)
            return false;
        read_listed_tournament(game, &page->tournaments[page->tournament_count++]);
    }
    cJSON_ArrayForEach (game, games) {
        if (page->count == PAGE_GAMES)
            return false;
        /* One game that cannot be read, such as one on a larger board, must not hide the rest. */
        if (read_summary(game, "clock", &page->games[page->count]))
            page->count++;
    }
    return true;
}

static bool read_people(const cJSON *root, struct people *people)
{
    people->total = get_count(root, "total", JSON_INTEGER_MAX);
    people->count = 0;
    const cJSON *list = get(root, "people");
    const cJSON *person;
    cJSON_ArrayForEach (person, list) {
        if (people->count == PAGE_GAMES ||
            !get_text(person, "name", people->list[people->count].name, NAME_SIZE))
            return false;
        get_text(person, "game", people->list[people->count++].game, CODE_SIZE);
    }
    return cJSON_IsArray(list);
}

static bool read_record(const cJSON *root, struct record *record)
{
    const struct rules *rules = &record->game.settings.rules;
    char board[CELLS_MAX];
    record->opening = (uint16_t)get_count(root, "opening", CELLS_MAX);
    if (!read_shown_game(root, "clock", &record->game))
        return false;
    record->game.settings.is_private = cJSON_IsTrue(get(root, "private"));
    return read_cells(get(root, "moves"), rules, record->moves, CELLS_MAX) == record->game.ply &&
           rules_replay(rules, record->moves, record->game.ply, board).ply == record->game.ply;
}

static bool read_offer(const cJSON *root, struct message *message)
{
    message->offer.offer = get_name(root, "offer", offer_names);
    message->offer.from = get_name(root, "from", mark_names);
    message->offer.status = get_name(root, "status", offer_status_names);
    message->offer.plies = (uint8_t)get_count(root, "plies", 2);
    if (message->offer.offer == OFFER_NONE || message->offer.status == OFFER_STATUS_COUNT)
        message->type = MESSAGE_UNKNOWN;
    return message->offer.from != MARK_NONE;
}

/* A number that grows from one release to the next. A release's third part changes no message. */
static double release_rank(const char *version)
{
    char *end = NULL;
    const double major = (double)strtol(version, &end, 10);
    return 1000 * major + (*end == '.' ? (double)strtol(end + 1, NULL, 10) : 0);
}

static bool is_older_server(const cJSON *hello)
{
    static const char prefix[] = "inarow ";
    const char *server = cJSON_GetStringValue(get(hello, "server"));
    return server != NULL && strncmp(server, prefix, strlen(prefix)) == 0 &&
           release_rank(server + strlen(prefix)) < release_rank(INAROW_VERSION);
}

static bool read_body(const cJSON *root, struct decoded *out)
{
    struct message *message = &out->message;
    switch (message->type) {
    case MESSAGE_HELLO:
        message->is_older = is_older_server(root);
        return json_integer(get(root, "protocol"), &message->protocol);
    case MESSAGE_ERROR:
        message->error.code = get_name(root, "code", error_names);
        message->error.text = out->text;
        return get_text(root, "message", out->text, sizeof out->text);
    case MESSAGE_STATE:
        message->state = &out->state;
        message->task = get_text(root, "message", out->text, sizeof out->text) ? out->text : NULL;
        return read_state(root, &out->state);
    case MESSAGE_GAMES:
        message->page = &out->page;
        return read_page(root, &out->page);
    case MESSAGE_STANDINGS:
        message->standings = &out->standings;
        message->own = &out->own;
        return read_standings(root, &out->standings, &out->own) && read_csv(root, out);
    case MESSAGE_MINE:
        message->mine = &out->mine;
        read_mine(root, &out->mine);
        return true;
    case MESSAGE_PROBE:
        return json_integer(get(root, "probe"), &message->probe);
    case MESSAGE_PEOPLE:
        message->people = &out->people;
        return read_people(root, &out->people);
    case MESSAGE_RECORD:
        message->record = &out->record;
        return read_record(root, &out->record);
    case MESSAGE_REVIEW:
        message->review = &out->review;
        return advice_decode_review(root, &out->review);
    case MESSAGE_HINT:
        message->hint = advice_decode_hint(root);
        return true;
    case MESSAGE_STATS:
        message->stats.connections = get_count(root, "connections", JSON_INTEGER_MAX);
        message->stats.games = get_count(root, "games", JSON_INTEGER_MAX);
        message->stats.address =
            get_text(root, "address", out->text, ADDRESS_SIZE) ? out->text : NULL;
        message->stats.web = get_text(root, "web", out->link, sizeof out->link) ? out->link : NULL;
        get_text(root, "store", message->stats.store, sizeof message->stats.store);
        message->stats.is_temporary = cJSON_IsTrue(get(root, "temporary"));
        return true;
    case MESSAGE_NOTICE:
        message->notice.code = get_name(root, "code", notice_names);
        message->notice.text = out->text;
        return get_text(root, "message", out->text, sizeof out->text);
    case MESSAGE_PRESENCE:
        read_occupant(root, &out->occupant);
        message->presence.who = &out->occupant;
        message->presence.paused = cJSON_IsTrue(get(root, "paused"));
        message->presence.is_adjourned = cJSON_IsTrue(get(root, "adjourned"));
        message->presence.seat = get_name(root, "seat", mark_names);
        return message->presence.seat != MARK_NONE;
    case MESSAGE_OFFER:
        return read_offer(root, message);
    case MESSAGE_CHAT:
        read_occupant(root, &out->occupant);
        message->chat.seat = get_name(root, "seat", mark_names);
        message->chat.name = out->occupant.name;
        message->chat.text = out->text;
        message->chat.is_old = cJSON_IsTrue(get(root, "old"));
        return get_text(root, "text", out->text, CHAT_SIZE);
    case MESSAGE_PEEK:
    case MESSAGE_CAN:
    case MESSAGE_WATCHERS:
    case MESSAGE_OK:
    case MESSAGE_PONG:
    case MESSAGE_HELP:
    case MESSAGE_BYE:
    case MESSAGE_UNKNOWN:
        break;
    }
    return true;
}

bool message_decode(char *line, size_t size, struct decoded *out)
{
    struct problem problem;
    cJSON *root = json_read(line, size, &problem);
    if (root == NULL)
        return false;
    out->id = (struct request_id){
        .kind = cJSON_IsNumber(get(root, "id")) ? ID_NUMBER : ID_NULL,
        .number = (int32_t)get_count(root, "id", INT32_MAX),
    };
    out->message = (struct message){
        .type = get_name(root, "type", message_names),
        .id = get(root, "id") != NULL ? &out->id : NULL,
        .you = get_name(root, "you", mark_names),
        .prospects = read_prospects(root),
        .watchers = (int)get_count(root, "watchers", INT32_MAX),
        .token = get_text(root, "token", out->token, sizeof out->token) ? out->token : NULL,
    };
    const bool good = cJSON_IsString(get(root, "type")) && read_body(root, out);
    cJSON_Delete(root);
    return good;
}
