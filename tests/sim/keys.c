/* People with keys in the simulation. They share keys, names and addresses, lose replies, move to
 * other addresses, and come back with nothing but a code. Some use a page, which answers probes
 * until it is frozen. Here it is checked that they get in. That nobody else does is for book.c. */
#include "server/lobby/parts.h"
#include "tests/sim/book.h"
#include "tests/support/scratch.h"

enum { ADDRESSES = 4, GLANCE_MS = 700, GONE_WITHIN_MS = 15000, EVENT_INTERVAL_MS = 500 };

/* A family shares key 1, and key 2 is on two devices. A guest has no name. */
static const struct {
    const char *name;
    int key;
    bool is_page;
} cast[PEOPLE] = {{"Ann", 1, true},  {"Ben", 1, false}, {"Cy", 2, true},  {"Cy", 2, true},
                  {"Ann", 3, true},  {NULL, 4, true},   {NULL, 4, false}, {"Di", 5, false},
                  {"Ben", 0, false}, {"Ed", 0, false}};

struct sim_keys *sim_keys_new(void)
{
    return memory_zeroed(sizeof(struct sim_keys));
}

void sim_keys_begin(struct sim *sim)
{
    sim->keys->saved.game_count = sim->keys->saved.tournament_count = 0;
    sim_keys_note_restart(sim);
    /* A person who is refused a connection could do nothing. */
    sim->fake.options.max_per_address = 0;
}

static void copy_book(struct book *to, const struct book *from)
{
    to->game_count = from->game_count;
    to->tournament_count = from->tournament_count;
    memcpy(to->games, from->games, (size_t)from->game_count * sizeof *from->games);
    memcpy(to->tournaments, from->tournaments,
           (size_t)from->tournament_count * sizeof *from->tournaments);
}

void sim_keys_note_commit(struct sim *sim)
{
    book_refresh(sim);
    copy_book(&sim->keys->saved, &sim->keys->now);
}

/* What was given while the disk was failing is lost, but what people saw, they saw. */
void sim_keys_note_restart(struct sim *sim)
{
    struct sim_keys *keys = sim->keys;
    for (int i = 0; i < keys->saved.game_count; i++) {
        struct booked_game *saved = &keys->saved.games[i];
        const struct booked_game *game = &keys->now.games[i];
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
            saved->seats[seat].was_shown =
                game->seats[game->has_swapped == saved->has_swapped ? seat : mark_other(seat)]
                    .was_shown;
    }
    copy_book(&keys->now, &keys->saved);
    memset(keys->visits, 0, sizeof keys->visits);
}

void sim_keys_observe(struct sim *sim, int who, const struct message *message)
{
    struct visit *visit = &sim->keys->visits[who];
    book_observe(sim, who, message);
    if (message->type == MESSAGE_PROBE) {
        HOLDS(sim, visit->is_probed);
        visit->probe = message->probe;
    }
    if (message->type == MESSAGE_NOTICE)
        sim->keys->seen[NOTICE_OF_UNPLAYED] += message->notice.code == NOTICE_UNPLAYED;
    if (message->type != MESSAGE_MINE)
        return;
    HOLDS(sim, visit->key != 0);
    book_check_mine(sim, visit->key, message->mine);
    visit->told = book_digest(&sim->keys->now, visit->key);
    if (message->id != NULL)
        return;
    HOLDS(sim, visit->follows &&
                   (visit->told_at == 0 || sim->fake.now - visit->told_at >= EVENT_INTERVAL_MS));
    visit->told_at = sim->fake.now;
    sim->keys->seen[MINE_EVENT]++;
}

/* Forgets what connections have left, and lets each page that runs answer its probe. */
void sim_keys_check(struct sim *sim)
{
    book_refresh(sim);
    for (int who = 0; who < PEOPLE; who++) {
        const struct person *person = &sim->fake.people[who];
        struct visit *visit = &sim->keys->visits[who];
        if (!person->connected) {
            *visit = (struct visit){0};
            continue;
        }
        if (person->player.seat == MARK_NONE)
            visit->game = NULL;
        if (person->player.attendance == NULL || person->player.attendance->entrant == NOBODY)
            visit->entry = NULL;
        if (visit->probe == 0 || visit->is_frozen)
            continue;
        const int64_t probe = visit->probe;
        visit->probe = 0;
        sim_say(sim, who, TEXT("{'type':'alive','probe':%lld}", (long long)probe));
    }
}

static void glance(struct sim *sim)
{
    struct sim_keys *keys = sim->keys;
    uint64_t digests[PEOPLE];
    for (int who = 0; who < PEOPLE; who++)
        digests[who] = keys->visits[who].follows ? book_digest(&keys->now, cast[who].key) : 0;
    fake_lobby_pass(&sim->fake, GLANCE_MS);
    book_refresh(sim);
    for (int who = 0; who < PEOPLE; who++) {
        const struct person *person = &sim->fake.people[who];
        struct visit *visit = &keys->visits[who];
        if (!person->connected) {
            HOLDS(sim, !visit->has_greeted || visit->is_frozen);
            keys->seen[FROZEN_DROPPED] += visit->is_frozen;
            continue;
        }
        /* While the computer thinks, the server may itself be holding an answer back. */
        const bool is_excused =
            person->player.game != NULL && person->player.game->question != NULL;
        visit->frozen_ms = visit->is_frozen && !is_excused ? visit->frozen_ms + GLANCE_MS : 0;
        HOLDS(sim, visit->frozen_ms <= GONE_WITHIN_MS);
        if (visit->follows && digests[who] == book_digest(&keys->now, visit->key))
            HOLDS(sim, visit->told == digests[who]);
    }
    sim_keys_check(sim);
}

/* A frozen server cannot tell how long it had been idle before, so a page may get its time anew. */
void sim_keys_note_freeze(struct sim *sim)
{
    for (int who = 0; who < PEOPLE; who++)
        sim->keys->visits[who].frozen_ms = 0;
}

void sim_keys_pass(struct sim *sim, int64_t ms)
{
    for (; ms > 0; ms -= GLANCE_MS)
        glance(sim);
}

static void greet(struct sim *sim, int who)
{
    struct visit *visit = &sim->keys->visits[who];
    if (visit->has_greeted)
        return;
    *visit = (struct visit){.has_greeted = true, .key = cast[who].key};
    if (cast[who].name != NULL)
        sim_say(sim, who, TEXT("name %s", cast[who].name));
    if (visit->key != 0)
        sim_say(sim, who, TEXT("{'type':'name','key':'0123456789abcdef%d'}", visit->key));
    visit->is_probed = visit->follows = cast[who].is_page;
    if (!cast[who].is_page)
        return;
    sim_say(sim, who, "{'type':'alive'}");
    sim_say(sim, who, "{'type':'mine','follow':true}");
}

static void reconnect(struct sim *sim, int who)
{
    sim_drop(sim, who);
    sim_keys_check(sim);
    sim->fake.people[who].address = (uint8_t)rng_below(&sim->rng, ADDRESSES);
    greet(sim, who);
}

/* Sends a request, and is true if it was granted. */
static bool ask(struct sim *sim, int who, const char *line)
{
    const bool is_granted = sim_say(sim, who, line) && sim->refusal == ERROR_NONE;
    const enum error refusal = sim->refusal;
    sim_keys_check(sim);
    sim->refusal = refusal;
    return is_granted;
}

static void step_away(struct sim *sim, int who)
{
    if (rng_below(&sim->rng, 2) == 0)
        reconnect(sim, who);
    else
        HOLDS(sim, ask(sim, who, "{'type':'away'}"));
}

/* Coming back to a finished game is limited as chat is. Nothing else may stand in the way. */
static bool get_in(struct sim *sim, int who, const char *line)
{
    const bool is_granted = ask(sim, who, line);
    CHECK(is_granted || sim->refusal == ERROR_RATE_LIMITED, "seed %lld: %s was refused with %s",
          (long long)sim->seed, line, error_names[sim->refusal]);
    return is_granted;
}

/* An entrant may have no game left to play, or the server no room for it. */
static bool get_entry(struct sim *sim, int who, const char *line)
{
    const bool is_granted = ask(sim, who, line);
    CHECK(is_granted || sim->refusal == ERROR_GAME_OVER || sim->refusal == ERROR_SERVER_FULL,
          "seed %lld: %s was refused with %s", (long long)sim->seed, line,
          error_names[sim->refusal]);
    return is_granted;
}

/* Whether a connection is in that seat. */
static bool is_occupied(const struct sim *sim, const struct booked_game *game, enum mark seat)
{
    for (int who = 0; who < PEOPLE; who++)
        if (sim->keys->visits[who].game == game && sim->keys->visits[who].seat == seat)
            return true;
    return false;
}

static bool is_in_use(const struct sim *sim, const struct booked_entry *entry)
{
    for (int who = 0; who < PEOPLE; who++)
        if (sim->keys->visits[who].entry == entry)
            return true;
    return false;
}

/* Mostly one of the newest, which are the ones that are still going on. */
static int pick_recent(struct sim *sim, int count, int few)
{
    const bool is_any = rng_below(&sim->rng, 8) == 0;
    return count - 1 - rng_below(&sim->rng, is_any ? count : (int)number_min(count, few));
}

static void go_to_game(struct sim *sim, int who)
{
    struct book *book = &sim->keys->now;
    const struct visit *visit = &sim->keys->visits[who];
    step_away(sim, who);
    struct booked_game *named = &book->games[pick_recent(sim, book->game_count, 12)];
    const struct booked_game *game = book_last_of_series(book, named);
    const enum mark seat = (enum mark)rng_below(&sim->rng, 2);
    const int key = cast[who].key;
    const bool is_own = key != 0 && game->seats[seat].key == key && game->status != STATUS_NONE;
    const bool joins = rng_below(&sim->rng, 2) == 0;
    const char *line = TEXT("{'type':'%s','game':'%s'}", joins ? "join" : "resume", named->code);
    if (!is_own || game->is_in_tournament || (joins && is_occupied(sim, game, seat))) {
        ask(sim, who, line);
        sim->keys->seen[STRANGER_REFUSED] += sim->refusal == ERROR_NOT_ALLOWED;
        return;
    }
    const bool names_seat = !joins && rng_below(&sim->rng, 2) == 0;
    if (!get_in(sim, who,
                names_seat ? TEXT("{'type':'resume','game':'%s','seat':'%c'}", named->code,
                                  seat == MARK_X ? 'X' : 'O')
                           : line))
        return;
    HOLDS(sim, visit->game == game);
    HOLDS(sim, visit->seat == seat || (!names_seat && game->seats[visit->seat].key == key));
    sim->keys->seen[joins ? SEAT_BY_JOIN : SEAT_BY_RESUME]++;
    sim->keys->seen[BACK_BY_OLD_CODE] += named != game;
}

static struct booked_tournament *pick_tournament(struct sim *sim)
{
    struct book *book = &sim->keys->now;
    return &book->tournaments[pick_recent(sim, book->tournament_count, 2)];
}

static void go_to_tournament(struct sim *sim, int who)
{
    const struct visit *visit = &sim->keys->visits[who];
    int *seen = sim->keys->seen;
    step_away(sim, who);
    struct booked_tournament *tournament = pick_tournament(sim);
    const struct booked_entry *entry =
        &tournament->entries[rng_below(&sim->rng, tournament->entry_count)];
    const int key = cast[who].key;
    if (key == 0 || tournament->is_gone)
        return;
    if (tournament->entry_count == 0 || entry->key != key || entry->is_removed) {
        const char *line = TEXT("{'type':'resume','game':'%s'}", tournament->code);
        if (tournament->key == key)
            seen[ROLE_BY_RESUME] += get_in(sim, who, line);
        else
            ask(sim, who, line);
    } else if (!is_in_use(sim, entry) && visit->entry == NULL && cast[who].name != NULL &&
               strcmp(entry->name, cast[who].name) == 0) {
        if (get_entry(sim, who, TEXT("join %s", tournament->code)))
            HOLDS(sim, visit->entry == entry && ++seen[ENTRY_BY_JOIN]);
    } else if (get_in(sim, who,
                      TEXT("{'type':'resume','game':'%s','name':'%s'}", tournament->code,
                           entry->name))) {
        HOLDS(sim, visit->entry == entry && ++seen[ENTRY_BY_RESUME]);
    }
}

/* The reply to a `join` is lost, and it is sent again, perhaps from another address. */
static void join_twice(struct sim *sim, int who, const char *code, bool is_tournament)
{
    const struct visit *visit = &sim->keys->visits[who];
    const char *line = TEXT("join %s", code);
    if (!ask(sim, who, line) || cast[who].key == 0) {
        sim->keys->seen[NAMESAKE_REFUSED] += is_tournament && sim->refusal == ERROR_NOT_ALLOWED;
        return;
    }
    const struct visit first = *visit;
    if (rng_below(&sim->rng, 3) != 0 ||
        (is_tournament ? first.entry->key : first.seats_key) != first.key)
        return;
    /* An entry is found by its name, and someone of a family may have resumed another's. */
    const bool has_own_name =
        !is_tournament || (cast[who].name != NULL ? strcmp(cast[who].name, first.entry->name) == 0
                                                  : name_is_a_guests(first.entry->name));
    if (has_own_name && rng_below(&sim->rng, 2) == 0)
        reconnect(sim, who);
    struct booked_tournament *tournament = book_tournament(&sim->keys->now, code);
    const int entries = is_tournament ? tournament->entry_count : 0;
    if (is_tournament && !tournament->is_gone && get_entry(sim, who, line))
        HOLDS(sim, tournament->entry_count == entries);
    if (!is_tournament && first.entry == NULL && get_in(sim, who, line))
        HOLDS(sim, visit->game == first.game && ++sim->keys->seen[JOIN_REPEATED]);
}

/* A seat of someone who has gone is moved to this person's key, by its token. */
static void claim(struct sim *sim, int who)
{
    const int other = rng_below(&sim->rng, PEOPLE);
    struct visit *given = &sim->keys->claimed;
    *given = sim->keys->visits[other];
    if (other == who || given->game == NULL || given->token[0] == '\0' ||
        (given->game->is_in_tournament && given->game->status != STATUS_PLAYING))
        return;
    reconnect(sim, other);
    HOLDS(sim, ask(sim, who, TEXT("{'type':'claim','token':'%s'}", given->token)) ==
                   (cast[who].key != 0));
}

static void organise(struct sim *sim, int who)
{
    const struct book *book = &sim->keys->now;
    if (book->tournament_count == 0 ||
        book->tournaments[book->tournament_count - 1].stage != STAGE_OPEN) {
        ask(sim, who,
            TEXT("{'type':'tournament','games':3,'minutes':4,'private':%s,'computers':[%s],"
                 "'clock':{'initial_ms':8000,'increment_ms':2000}}",
                 who % 2 == 0 ? "true" : "false", who % 3 == 0 ? "0" : ""));
        return;
    }
    const struct booked_tournament *tournament = pick_tournament(sim);
    if (tournament->stage != STAGE_OPEN || tournament->entry_count == 0 || cast[who].key == 0 ||
        !ask(sim, who, TEXT("watch %s", tournament->code)))
        return;
    const struct booked_entry *entry =
        &tournament->entries[rng_below(&sim->rng, tournament->entry_count)];
    if (entry->is_removed || tournament->stage != STAGE_OPEN)
        return;
    const bool is_granted =
        ask(sim, who,
            rng_below(&sim->rng, 3) == 0 ? "{'type':'finish'}"
                                         : TEXT("{'type':'remove','name':'%s'}", entry->name));
    HOLDS(sim, is_granted == (tournament->key == cast[who].key));
}

static void play(struct sim *sim, int who)
{
    static const char *const at_board[] = {"resign", "draw",   "undo",
                                           "leave",  "say hi", "{'type':'away'}"};
    static const char *const openings[] = {
        "host",
        "host private",
        "host 9 swap2",
        "join 9 swap2",
        "join",
        "play",
        "{'type':'join','clock':{'initial_ms':86400000,'per_move':true}}",
        "{'type':'create','clock':{'initial_ms':5000,'increment_ms':1000}}",
        "{'type':'join','clock':{'initial_ms':5000,'increment_ms':1000}}",
        "{'type':'create','opponent':'computer','clock':{'initial_ms':3000,'increment_ms':0}}"};
    const struct player *player = &sim->fake.people[who].player;
    if (seats_has_unfinished(player) && game_awaits_choice(player->game))
        ask(sim, who,
            player->seat == saved_game_turn(&player->game->saved) ? "swap" : "{'type':'away'}");
    else if (seats_has_unfinished(player) && rng_below(&sim->rng, 5) != 0)
        ask(sim, who, TEXT("%d %d", 1 + rng_below(&sim->rng, 3), 1 + rng_below(&sim->rng, 3)));
    else if (player->seat != MARK_NONE && rng_below(&sim->rng, 4) != 0)
        ask(sim, who, at_board[rng_below(&sim->rng, COUNT_OF(at_board))]);
    else
        ask(sim, who, openings[rng_below(&sim->rng, COUNT_OF(openings))]);
}

void sim_keys_act(struct sim *sim, int who)
{
    const struct book *book = &sim->keys->now;
    struct visit *visit = &sim->keys->visits[who];
    const int dice = rng_below(&sim->rng, 100);
    greet(sim, who);
    const struct player *player = &sim->fake.people[who].player;
    const bool is_waiting =
        player->seat != MARK_NONE && player->game->saved.status == STATUS_WAITING;
    const bool is_over = player->seat != MARK_NONE && !seats_has_unfinished(player) &&
                         player->game->saved.tournament == 0;
    if (visit->is_frozen) {
        visit->is_frozen = dice >= 12;
        sim->keys->seen[THAWED] += !visit->is_frozen;
        visit->frozen_ms *= visit->is_frozen;
        book_note_shown(visit);
    } else if (visit->is_probed && dice < (is_waiting ? 30 : 3)) {
        visit->is_frozen = true;
    } else if (is_over && dice % 2 == 0) {
        ask(sim, who, "rematch");
    } else if (dice < 4) {
        claim(sim, who);
    } else if (dice < 8) {
        HOLDS(sim, ask(sim, who, "{'type':'mine'}") == (cast[who].key != 0));
    } else if (dice < 10) {
        ask(sim, who, TEXT("resume %s", sim->tokens[rng_below(&sim->rng, REMEMBERED)]));
    } else if (dice < 12 || (dice < 36 && book->tournament_count == 0)) {
        organise(sim, who);
    } else if (dice < 22 && book->game_count > 0) {
        go_to_game(sim, who);
    } else if (dice < 26 && book->tournament_count > 0) {
        go_to_tournament(sim, who);
    } else if (dice < 46 && book->game_count > 0) {
        const bool is_tournament = dice < 36 && book->tournament_count > 0;
        const char *code = is_tournament ? pick_tournament(sim)->code
                                         : book->games[pick_recent(sim, book->game_count, 6)].code;
        if (rng_below(&sim->rng, 3) == 0)
            step_away(sim, who);
        /* A page may be frozen before the reply comes. */
        visit->is_frozen = visit->is_probed && dice % 5 == 0;
        if (visit->is_frozen)
            ask(sim, who,
                TEXT("{'type':'%s','game':'%s'}", dice % 2 == 0 ? "join" : "resume", code));
        else
            join_twice(sim, who, code, is_tournament);
    } else {
        play(sim, who);
    }
}

void sim_keys_check_reach(const struct sim *sim)
{
    static const char *const names[] = {KEY_SIGHTS(AS_TEXT)};
    for (int sight = 0; sight < KEY_SIGHT_COUNT; sight++)
        CHECK(sim->keys->seen[sight] > 0, "never saw %s", names[sight]);
}
