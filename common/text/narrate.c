#include "common/text/narrate.h"

#include <stdio.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/protocol/host_port.h"
#include "common/protocol/version.h"

enum { MOVES_PER_LINE = 6 };

/* "The computer" or "Ada (#)". The caller frees it. */
static struct buffer subject(const struct look *look, enum mark seat, const struct occupant *who)
{
    struct buffer text = {0};
    if (who->level != LEVEL_NONE)
        SAY(&text, look->lang, P_COMPUTER);
    else
        SAY(&text, look->lang, P_PERSON, who->name[0] != '\0' ? who->name : look->names[seat],
            look->marks[seat]);
    return text;
}

static void add_seats(struct buffer *out, const struct look *look, const struct summary *game)
{
    if (look->you == MARK_NONE) {
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
            const struct occupant *who = &game->players[seat];
            const char *name =
                who->level != LEVEL_NONE ? phrase_text(look->lang, P_COMPUTER) : who->name;
            if (*name != '\0')
                SAY(out, look->lang, P_SEAT_OTHER, name, look->marks[seat]);
        }
        return;
    }
    const char *mine = look->marks[look->you], *theirs = look->marks[mark_other(look->you)];
    const struct occupant *other = &game->players[mark_other(look->you)];
    if (other->level != LEVEL_NONE)
        SAY(out, look->lang, P_SEATS_COMPUTER, mine, STRENGTH_NAME(look->lang, other->strength),
            theirs);
    else if (other->name[0] != '\0')
        SAY(out, look->lang, P_SEATS_PEOPLE, mine, other->name, theirs);
    else
        SAY(out, look->lang, P_SEATS_ALONE, mine);
}

static enum phrase rule_phrase(enum rule rule)
{
    switch (rule) {
    case RULE_EXACT:
        return P_RULES_EXACT;
    case RULE_RENJU:
        return P_RULES_RENJU;
    case RULE_FREESTYLE:
        return P_RULES;
    case RULE_COUNT:
        break;
    }
    return P_RULES_UNKNOWN;
}

void narrate_rules(struct buffer *out, enum lang lang, const struct rules *rules)
{
    SAY(out, lang, rule_phrase(rules->rule), NUM(rules->rows), NUM(rules->cols), NUM(rules->k));
}

void narrate_sides_chosen(struct buffer *out, const struct look *look, const struct summary *game)
{
    SAY(out, look->lang, P_SWAP2_CHOSEN);
    add_seats(out, look, game);
    buffer_add_text(out, "\n");
}

void narrate_swap2_task(struct buffer *out, const struct look *look, const struct state *state)
{
    const struct swap2_task task = state->swap2;
    const enum mark turn = state->game.turn;
    if (!swap2_has_task(task) || turn == MARK_NONE)
        return;
    if (turn != look->you) {
        SAY_LINE(out, look->lang, task.chooses ? P_SWAP2_OTHER_CHOOSES : P_SWAP2_OTHER_PLACES,
                 state->game.players[turn].level != LEVEL_NONE ? phrase_text(look->lang, P_COMPUTER)
                                                               : LOOK_NAME(look, turn),
                 NUM(task.stones_left));
        return;
    }
    const enum phrase placing = turn == MARK_X ? P_SWAP2_PLACE_THREE : P_SWAP2_PLACE_TWO;
    SAY_LINE(out, look->lang, task.chooses ? P_SWAP2_CHOOSE : placing, look->marks[MARK_X],
             look->marks[MARK_O]);
}

void narrate_setting(struct buffer *out, const struct look *look, const struct summary *game,
                     bool has_sides)
{
    const struct settings *settings = &game->settings;
    narrate_rules(out, look->lang, &settings->rules);
    if (has_sides)
        add_seats(out, look, game);
    else
        SAY(out, look->lang, P_SWAP2_SETTING);
    buffer_add_text(out, "\n");
    char increment[DURATION_SIZE];
    (void)snprintf(increment, sizeof increment, "%.7g", settings->increment_ms / 1000.0);
    if (settings->initial_ms > 0)
        SAY_LINE(out, look->lang, settings->per_move ? P_TIME_PER_MOVE : P_TIME_CONTROL,
                 CLOCK_TEXT(look->lang, settings->initial_ms), increment);
}

void narrate_directions(struct buffer *out, enum lang lang, const char *code,
                        const struct directions *directions)
{
    struct host_port server;
    char brief[ADDRESS_SIZE];
    if (directions == NULL)
        return;
    if (directions->web[0] != '\0')
        SAY_LINE(out, lang, P_INVITE_LINK, directions->web, code);
    if (host_port_parse(directions->address, DEFAULT_PORT, &server))
        SAY_LINE(out, lang, P_INVITE_ADDRESS, host_port_brief(&server, brief), server.host,
                 NUM(server.port));
}

void narrate_move(struct buffer *out, const struct look *look, const struct state *state,
                  bool placed)
{
    const struct rules *rules = &state->game.settings.rules;
    const char *place = PLACE_TEXT(rules, rules_place(rules, state->last));
    const enum mark mover = rules_mark_at(state->game.ply + 1);
    struct buffer who = subject(look, mover, &state->game.players[mover]);
    if (placed)
        SAY_LINE(out, look->lang, P_SWAP2_PLACED, look->marks[mover], place);
    else if (mover == look->you)
        SAY_LINE(out, look->lang, P_YOU_PLAY, place);
    else
        SAY_LINE(out, look->lang, P_OTHER_PLAYS, who.data, place);
    buffer_free(&who);
}

void narrate_forbidden(struct buffer *out, const struct look *look, const struct state *state)
{
    if (state->forbidden_count > 0)
        SAY_LINE(out, look->lang, P_FORBIDDEN_CELLS, look->marks[MARK_X]);
}

void narrate_clocks(struct buffer *out, const struct look *look, const struct state *state)
{
    SAY_LINE(out, look->lang, P_CLOCKS, LOOK_NAME(look, MARK_X),
             CLOCK_TEXT(look->lang, state->clock_ms[MARK_X]), LOOK_NAME(look, MARK_O),
             CLOCK_TEXT(look->lang, state->clock_ms[MARK_O]));
}

void narrate_score(struct buffer *out, const struct look *look, const struct score *score)
{
    /* Seats are swapped for each game, but the same person should stay on the left. */
    enum mark left = look->you;
    if (left == MARK_NONE)
        left = strcmp(look->names[MARK_X], look->names[MARK_O]) <= 0 ? MARK_X : MARK_O;
    const enum mark right = mark_other(left);
    SAY(out, look->lang, P_SCORE, LOOK_NAME(look, left), NUM(score->wins[left]),
        NUM(score->wins[right]), LOOK_NAME(look, right));
    if (score->drawn > 0)
        SAY(out, look->lang, P_SCORE_DRAWN, NUM(score->drawn));
    buffer_add_text(out, "\n");
}

void narrate_result(struct buffer *out, const struct look *look, const struct summary *game)
{
    if (game->winner == MARK_NONE) {
        const bool no_cell = game->ply == rules_cells(&game->settings.rules);
        SAY(out, look->lang,
            game->reason == REASON_FULL        ? (no_cell ? P_DRAW_FULL : P_DRAW_NO_MOVE)
            : game->reason == REASON_AGREED    ? P_DRAW_AGREED
            : game->reason == REASON_ABANDONED ? P_ABANDONED
                                               : P_THE_END);
        return;
    }
    const enum mark loser = mark_other(game->winner);
    struct buffer how = {0}, who = subject(look, game->winner, &game->players[game->winner]);
    switch (game->reason) {
    case REASON_LINE:
        SAY(&how, look->lang, P_BY_LINE, NUM(game->settings.rules.k));
        break;
    case REASON_RESIGN:
        SAY(&how, look->lang, loser == look->you ? P_BY_YOUR_RESIGN : P_BY_RESIGN,
            LOOK_NAME(look, loser));
        break;
    case REASON_TIMEOUT:
        SAY(&how, look->lang, P_BY_TIMEOUT, LOOK_NAME(look, loser));
        break;
    case REASON_ABANDONED:
        SAY(&how, look->lang, P_BY_ABANDONED, LOOK_NAME(look, loser));
        break;
    case REASON_FULL:
    case REASON_AGREED:
    case REASON_NONE:
        break;
    }
    if (game->winner == look->you)
        SAY(out, look->lang, P_YOU_WIN, buffer_text(&how));
    else
        SAY(out, look->lang, P_OTHER_WINS, who.data, buffer_text(&how));
    buffer_free(&how);
    buffer_free(&who);
    if (cause_is_known(game->cause)) {
        buffer_add_text(out, "\n");
        cause_say(out, look->lang, game->cause, LOOK_NAME(look, loser), &game->settings.rules);
    }
}

void narrate_offer(struct buffer *out, const struct look *look, enum offer offer, enum mark from)
{
    static const enum phrase phrases[] = {[OFFER_DRAW] = P_OFFERS_DRAW,
                                          [OFFER_UNDO] = P_OFFERS_UNDO,
                                          [OFFER_REMATCH] = P_OFFERS_REMATCH};
    _Static_assert(COUNT_OF(phrases) == OFFER_NONE, "each offer has a phrase");
    if (from == look->you) {
        SAY_LINE(out, look->lang, P_OFFER_SENT, offer_name(look->lang, offer));
        return;
    }
    SAY(out, look->lang, phrases[offer], LOOK_NAME(look, from));
    if (look->you != MARK_NONE)
        SAY(out, look->lang, P_OFFER_ANSWER);
    buffer_add_text(out, "\n");
}

void narrate_presence(struct buffer *out, const struct look *look, enum mark seat,
                      const struct occupant *who, bool is_playing)
{
    struct buffer name = subject(look, seat, who);
    SAY_LINE(out, look->lang,
             who->connected      ? P_IS_HERE
             : who->grace_ms > 0 ? P_IS_AWAY
             : is_playing        ? P_IS_ELSEWHERE
                                 : P_HAS_LEFT,
             name.data, CLOCK_TEXT(look->lang, who->grace_ms));
    buffer_free(&name);
}

void narrate_chat(struct buffer *out, const struct look *look, const struct message *chat)
{
    struct buffer name = {0};
    if (chat->chat.seat == MARK_NONE)
        SAY(&name, look->lang, P_WATCHER, chat->chat.name);
    else
        SAY(&name, look->lang, P_PERSON, chat->chat.name, look->marks[chat->chat.seat]);
    SAY_LINE(out, look->lang, P_CHAT, name.data, chat->chat.text);
    buffer_free(&name);
}

void narrate_moves(struct buffer *out, const struct look *look, const struct record *record)
{
    const struct summary *game = &record->game;
    narrate_setting(out, look, game, true);
    for (int i = 0; i < game->ply; i++) {
        const struct place place = rules_place(&game->settings.rules, record->moves[i]);
        char text[32];
        const bool ends_line = (i + 1) % MOVES_PER_LINE == 0 || i + 1 == game->ply;
        (void)snprintf(text, sizeof text, ends_line ? "%3d. %s %s\n" : "%3d. %s %-6s", i + 1,
                       look->marks[rules_mark_at(i)],
                       SHORT_PLACE_TEXT(&game->settings.rules, place));
        buffer_add_text(out, text);
    }
}

void narrate_replay(struct buffer *out, const struct look *look, const struct study *study)
{
    const struct summary *game = &study->record.game;
    const int ply = study->ply;
    struct state state;
    study_state(study, &state);
    SAY_LINE(out, look->lang, P_REPLAY_AT, NUM(ply), NUM(game->ply));
    if (ply > 0)
        narrate_move(out, look, &state, game->settings.swap2 && ply <= study->record.opening);
    render_board(out, look, &state);
    narrate_forbidden(out, look, &state);
    if (ply == game->ply && game->status == STATUS_OVER) {
        narrate_result(out, look, game);
        buffer_add_text(out, "\n");
    }
}
