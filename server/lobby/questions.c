/* Questions for the computer: its moves, hints and reviews. One that is not answered at once is
 * kept as a `struct open_question`, which this file owns, under a ticket that the answer brings
 * back. Settling a changed game cancels the question about its next move, so a move whose ticket
 * is still known is never stale. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/game/notation.h"
#include "common/text/narrate_advice.h"
#include "server/lobby/parts.h"

enum {
    DUE_MARGIN_MS = 2000, /* how long a question may wait for its turn */
    REVIEW_MS = 2000,
    MOVES_TO_PLAN_FOR = 12,
};

/* The most to think about a move or a hint, and the longest that it may take in all. */
static void set_times(const struct lobby *lobby, const struct game *game, struct question *question)
{
    const struct settings *settings = &game->saved.settings;
    int64_t think_ms = number_min(settings->think_ms, lobby->options.max_think_ms);
    int64_t due_ms = think_ms + DUE_MARGIN_MS;
    if (settings->initial_ms > 0) {
        const int64_t left = game_clock_left(game, saved_game_turn(&game->saved), lobby->now);
        due_ms = number_min(
            due_ms, number_min(left / 2, left / MOVES_TO_PLAN_FOR + settings->increment_ms));
        think_ms = number_min(think_ms, due_ms);
    }
    question->think_ms = (int32_t)think_ms;
    question->due_ms = (int32_t)due_ms;
}

static void fill_question(const struct saved_game *saved, enum question_kind kind,
                          struct question *question)
{
    question->kind = kind;
    question->level = kind == QUESTION_MOVE ? saved->settings.level : LEVEL_HARD;
    question->strength = kind == QUESTION_MOVE ? saved->settings.strength : STRENGTH_MAX;
    question->rules = saved->settings.rules;
    question->rng = saved->rng;
    question->winner = saved->winner;
    question->opening = saved_game_opening(saved);
    question->ply = saved->ply;
    memcpy(question->moves, saved->moves, saved->ply * sizeof question->moves[0]);
}

/* A move counts against whoever plays the game now or, while they are away, whoever opened it. The
 * restored games that nobody has come back to have neither, and together get the share of one
 * address. */
static uint64_t address_to_charge(const struct open_question *asked)
{
    const struct game *game = asked->game;
    const struct player *player =
        game != NULL ? game->seated[mark_other(game->saved.computer)] : asked->player;
    const struct address_usage *address =
        game != NULL && player == NULL ? game->address : player->address;
    return address != NULL ? address->entry.key : 0;
}

/* The sentence names the cell as a drawn board labels it: by letter if it is large, or else in
 * words. */
static void send_hint(struct lobby *lobby, const struct open_question *asked,
                      const struct hint *hint)
{
    struct player *player = asked->player;
    if (player->game == NULL || player->game->saved.id != asked->game_id ||
        player->game->saved.rev != asked->rev) {
        tell_refusal(lobby, player, &(struct request){.type = REQUEST_HINT, .id = asked->id},
                     &(struct problem){.code = ERROR_STALE, .phrase = P_STALE_HINT});
        return;
    }
    struct buffer place = {0};
    if (rules_is_large(&player->game->saved.settings.rules))
        buffer_add_text(&place, notation_text(hint->place, (char[NOTATION_SIZE]){0}));
    else
        SAY(&place, player->lang, P_WEB_ROW_COL, NUM(hint->place.row), NUM(hint->place.col));
    buffer_set_size(&lobby->sentence, 0);
    narrate_hint(&lobby->sentence, player->lang, place.data, hint);
    buffer_free(&place);
    lobby->ports.deliver(lobby->ports.context, player,
                         &(struct message){.type = MESSAGE_HINT,
                                           .id = &asked->id,
                                           .hint = *hint,
                                           .hint_sentence = lobby->sentence.data});
}

static void use_review(struct lobby *lobby, const struct open_question *asked,
                       const struct review *review)
{
    struct problem problem;
    if (asked->then == NULL)
        lobby->ports.deliver(
            lobby->ports.context, asked->player,
            &(struct message){.type = MESSAGE_REVIEW, .id = &asked->id, .review = review});
    else if (!asked->then(&(struct call){lobby, asked->player, asked->request, &problem, NULL},
                          review))
        tell_refusal(lobby, asked->player, asked->request, &problem);
    free(asked->request);
}

static void use_answer(struct lobby *lobby, const struct open_question *asked,
                       const struct answer *answer)
{
    if (asked->game != NULL)
        play_computer_move(lobby, asked->game, answer);
    else if (asked->kind == QUESTION_HINT)
        send_hint(lobby, asked, &answer->hint);
    else
        use_review(lobby, asked, &answer->review);
}

/* Returns the open question to wait for, or NULL if the answer came at once. */
static struct open_question *ask(struct lobby *lobby, struct question *question,
                                 const struct open_question *asked)
{
    struct answer answer;
    question->ticket = ++lobby->last_ticket;
    question->address = address_to_charge(asked);
    if (lobby->ports.think(lobby->ports.context, question, &answer)) {
        use_answer(lobby, asked, &answer);
        return NULL;
    }
    struct open_question *kept = memory_zeroed(sizeof *kept);
    *kept = *asked;
    table_add(&lobby->questions, &kept->entry, question->ticket);
    return kept;
}

void questions_ask_move(struct lobby *lobby, struct game *game)
{
    assert(game->question == NULL);
    const enum question_kind kind = game_awaits_choice(game)           ? QUESTION_CHOICE
                                    : swap2_is_open(game->saved.swap2) ? QUESTION_OPENING
                                                                       : QUESTION_MOVE;
    struct question question;
    fill_question(&game->saved, kind, &question);
    set_times(lobby, game, &question);
    game->think_ms = question.think_ms;
    game->question =
        ask(lobby, &question,
            &(struct open_question){.kind = kind, .game = game, .rev = game->saved.rev});
}

void questions_ask_hint(const struct call *call)
{
    struct player *player = call->player;
    const struct saved_game *saved = &player->game->saved;
    const struct open_question asked = {.kind = QUESTION_HINT,
                                        .player = player,
                                        .id = call->request->id,
                                        .game_id = saved->id,
                                        .rev = saved->rev};
    struct question question;
    fill_question(saved, QUESTION_HINT, &question);
    set_times(call->lobby, player->game, &question);
    player->question = ask(call->lobby, &question, &asked);
}

void questions_ask_review(const struct call *call, const struct saved_game *saved,
                          review_handler *then)
{
    struct open_question asked = {
        .kind = QUESTION_REVIEW, .player = call->player, .id = call->request->id, .then = then};
    if (then != NULL) {
        asked.request = memory_resize(NULL, sizeof *asked.request);
        *asked.request = *call->request;
    }
    struct question question;
    fill_question(saved, QUESTION_REVIEW, &question);
    question.think_ms = (int32_t)number_min(REVIEW_MS, call->lobby->options.max_think_ms);
    question.due_ms = question.think_ms + DUE_MARGIN_MS;
    call->player->question = ask(call->lobby, &question, &asked);
}

static void close_question(struct lobby *lobby, struct open_question *asked)
{
    if (asked->game != NULL)
        asked->game->question = NULL;
    else
        asked->player->question = NULL;
    /* lobby_note_waiting may have stopped the clock. */
    if (asked->kind == QUESTION_HINT && asked->player->game != NULL) {
        game_start_clock(asked->player->game, lobby->now);
        registry_mark_unsettled(lobby, asked->player->game);
    }
    table_remove(&lobby->questions, &asked->entry);
}

void questions_answer(struct lobby *lobby, const struct answer *answer)
{
    struct entry *entry = table_find(&lobby->questions, answer->ticket);
    if (entry == NULL)
        return;
    struct open_question *asked = CONTAINER_OF(entry, struct open_question, entry);
    close_question(lobby, asked);
    use_answer(lobby, asked, answer);
    free(asked);
}

void questions_cancel(struct lobby *lobby, struct open_question *asked)
{
    if (asked == NULL)
        return;
    close_question(lobby, asked);
    lobby->ports.cancel(lobby->ports.context, asked->entry.key);
    free(asked->request);
    free(asked);
}
