/* Tournaments in the simulation. People open them, enter late, drop, come back, are removed, reset
 * or released, and play. The test keeps its own count of what they are shown. After each step an
 * onlooker asks for each table, which must agree with that count. */
#include <limits.h>
#include <stdio.h>

#include "server/lobby/parts.h"
#include "tests/sim/known.h"
#include "tests/support/scratch.h"

struct sim_tournaments *sim_tournaments_new(void)
{
    return memory_zeroed(sizeof(struct sim_tournaments));
}

void sim_tournaments_begin(struct sim *sim)
{
    memset(sim->tournaments->now, 0, sizeof sim->tournaments->now);
    memset(sim->tournaments->saved, 0, sizeof sim->tournaments->saved);
    sim->fake.people[ONLOOKER].address = ONLOOKERS_ADDRESS;
}

static struct known *known_by(struct sim *sim, const char *code)
{
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        if (strcmp(sim->tournaments->now[i].code, code) == 0)
            return &sim->tournaments->now[i];
    return NULL;
}

static int games_between(const struct ledger *ledger, int one, int other)
{
    return ledger_as_x(ledger, one, other) + ledger_as_x(ledger, other, one);
}

static bool owes(const struct known *known, int one, int other)
{
    return one != other && !known->ledger.entrants[other].is_removed &&
           games_between(&known->ledger, one, other) < known->pair_games;
}

/* The game is the newest in the ledger, so it is left out of each count. A computer has several
 * games at once, so which was its last is not asked. */
static void check_sides(struct sim *sim, const struct ledger *ledger, int x, int o)
{
    const struct sides xs = ledger_sides(ledger, x, ledger->game_count - 1),
                       os = ledger_sides(ledger, o, ledger->game_count - 1);
    const bool are_people = !ledger->entrants[x].is_computer && !ledger->entrants[o].is_computer;
    const int in_pair = ledger_as_x(ledger, x, o) - 1 - ledger_as_x(ledger, o, x),
              in_all = (xs.as_x - xs.as_o) - (os.as_x - os.as_o),
              in_last = are_people ? (os.last == MARK_O) - (xs.last == MARK_O) : 0;
    HOLDS(sim, (in_pair != 0 ? in_pair : in_all != 0 ? in_all : in_last) <= 0);
    int *seen = sim->tournaments->seen;
    seen[X_BY_PAIR] += in_pair < 0 && in_all > 0;
    seen[X_BY_ALL] += in_pair == 0 && in_all < 0;
    seen[X_FOR_VETERAN] += in_pair == 0 && xs.as_x > os.as_x;
    seen[X_BY_LAST] += in_pair == 0 && in_all == 0 && in_last < 0;
}

/* `opponent` is LEDGER_NONE if the asker was left to wait. */
static void check_opponent(struct sim *sim, const struct known *known, int asker, int opponent)
{
    const struct ledger *ledger = &known->ledger;
    const bool is_person = opponent != LEDGER_NONE && !ledger->entrants[opponent].is_computer;
    const int since = is_person ? known->entries[opponent].waits_since : INT_MAX;
    HOLDS(sim, since != 0);
    for (int other = 0; other < ledger->entrant_count; other++) {
        if (other == opponent || !owes(known, asker, other))
            continue;
        const int others_since = known->entries[other].waits_since;
        HOLDS(sim, others_since == 0 || others_since > since);
        HOLDS(sim, opponent != LEDGER_NONE || !ledger->entrants[other].is_computer);
        sim->tournaments->seen[CHOICE_OF_WAITERS] += others_since != 0;
    }
}

static void check_beginning(struct sim *sim, const struct known *known,
                            const struct ledger_game *game, int asker)
{
    const struct ledger *ledger = &known->ledger;
    const int pair[2] = {game->first, game->second};
    HOLDS(sim, game->outcome == OUTCOME_RUNNING && !known->is_closed);
    HOLDS(sim, games_between(ledger, pair[0], pair[1]) <= known->pair_games);
    for (int i = 0; i < 2; i++) {
        const struct ledger_entrant *entrant = &ledger->entrants[pair[i]];
        HOLDS(sim, !entrant->is_removed);
        sim->tournaments->seen[COMPUTER_GAME] += entrant->is_computer;
        for (const struct ledger_game *other = ledger->games; other < game; other++)
            HOLDS(sim, entrant->is_computer || other->outcome != OUTCOME_RUNNING ||
                           (other->first != pair[i] && other->second != pair[i]));
    }
    check_sides(sim, ledger, pair[0], pair[1]);
    check_opponent(sim, known, asker, pair[pair[0] == asker]);
}

static void observe_state(struct sim *sim, struct known *known, int who,
                          const struct message *message)
{
    const struct summary *shown = &message->state->game;
    struct ledger *ledger = &known->ledger;
    const int entrants = ledger->entrant_count, games = ledger->game_count;
    const struct ledger_game *begun = ledger_note(ledger, shown);
    sim->tournaments->seen[LATE_ENTRY] += ledger->entrant_count > entrants && games > 3;
    /* The first to hear of a game is whoever asked for it. */
    HOLDS(sim, begun == NULL || message->token != NULL);
    if (message->token == NULL)
        return;
    const int asker = ledger_enter(ledger, &shown->players[message->you]);
    struct entry_known *entry = &known->entries[asker];
    if (message->asked->type == REQUEST_JOIN) {
        (void)snprintf(entry->token, TOKEN_SIZE, "%s", message->token);
        entry->address = sim->fake.people[who].address;
        sim->tournaments->seen[BACK_AFTER_RELEASE] += entry->is_released;
        entry->is_released = false;
    }
    HOLDS(sim, !entry->is_released && strcmp(entry->token, message->token) == 0);
    if (begun != NULL)
        check_beginning(sim, known, begun, asker);
    if (shown->status != STATUS_WAITING)
        return;
    check_opponent(sim, known, asker, LEDGER_NONE);
    entry->waits_since = ++sim->tournaments->waits;
}

static void note_mending(struct sim *sim, struct known *known, const struct request *request)
{
    int *seen = sim->tournaments->seen;
    const int entrant = ledger_find(&known->ledger, request->name);
    HOLDS(sim, entrant != LEDGER_NONE);
    if (request->type == REQUEST_RESET) {
        seen[RESET_WITH_GAMES] += ledger_reset(&known->ledger, entrant) > 0;
    } else if (request->type == REQUEST_RELEASE) {
        known->entries[entrant].is_released = true;
    } else {
        known->ledger.entrants[entrant].is_removed = true;
        seen[REMOVAL_WITH_GAMES] += games_between(&known->ledger, entrant, 0) > 0;
    }
}

static void observe_table(struct sim *sim, const struct message *message)
{
    const struct standings *table = message->standings;
    const enum request_type asked = message->asked != NULL ? message->asked->type : REQUEST_NONE;
    struct known *known = known_by(sim, asked == REQUEST_TOURNAMENT ? "" : table->code);
    if (known == NULL)
        return;
    if (asked == REQUEST_TOURNAMENT) {
        memcpy(known->code, table->code, CODE_SIZE);
        (void)snprintf(known->token, TOKEN_SIZE, "%s", message->token);
        known->pair_games = (int)message->asked->games;
        for (int i = 0; i < table->count; i++)
            ledger_enter(&known->ledger, &table->rows[i].who);
    }
    if (asked == REQUEST_REMOVE || asked == REQUEST_RESET || asked == REQUEST_RELEASE)
        note_mending(sim, known, message->asked);
    known->was_cut_short = known->was_cut_short || asked == REQUEST_FINISH;
    sim->tournaments->seen[FINISHED] += asked == REQUEST_FINISH;
    HOLDS(sim, table->stage != STAGE_OPEN || (!known->is_closed && asked != REQUEST_FINISH));
    known->is_closed = table->stage != STAGE_OPEN;
}

void sim_tournaments_observe(struct sim *sim, int who, const struct message *message)
{
    struct sim_tournaments *all = sim->tournaments;
    if (message->type == MESSAGE_STANDINGS)
        observe_table(sim, message);
    if (message->type == MESSAGE_STATE && message->state->game.tournament[0] != '\0') {
        struct known *known = known_by(sim, message->state->game.tournament);
        if (known != NULL)
            observe_state(sim, known, who, message);
    }
    if (who != ONLOOKER)
        return;
    all->is_gone = message->type == MESSAGE_ERROR;
    HOLDS(sim, !all->is_gone || (message->asked->type == REQUEST_STANDINGS &&
                                 message->error.code == ERROR_NO_SUCH_GAME));
    if (message->type == MESSAGE_RECORD) {
        struct known *known = known_by(sim, message->record->game.tournament);
        HOLDS(sim, known != NULL && ledger_note(&known->ledger, &message->record->game) == NULL);
    }
    if (message->type == MESSAGE_STANDINGS) {
        all->table = *message->standings;
        HOLDS(sim, all->table.running_count <= LEDGER_ENTRANTS);
        for (int i = 0; i < all->table.running_count; i++)
            memcpy(all->running[i], all->table.running[i].code, CODE_SIZE);
    }
}

static void look(struct sim *sim, const char *word, const char *code)
{
    struct person *onlooker = &sim->fake.people[ONLOOKER];
    HOLDS(sim, fake_lobby_say(&sim->fake, onlooker, TEXT("{'type':'%s','game':'%s'}", word, code)));
    buffer_free(&onlooker->inbox);
}

/* A game can end with nobody at it. Its players would learn the result from its record. */
static void check_running(struct sim *sim, struct known *known)
{
    const struct sim_tournaments *all = sim->tournaments;
    int running = 0;
    for (int i = 0; i < known->ledger.game_count; i++) {
        const struct ledger_game *game = &known->ledger.games[i];
        bool is_listed = false;
        for (int at = 0; at < all->table.running_count; at++)
            is_listed = is_listed || strcmp(all->running[at], game->code) == 0;
        if (game->outcome == OUTCOME_RUNNING && !is_listed)
            look(sim, "record", game->code);
        HOLDS(sim, is_listed == (game->outcome == OUTCOME_RUNNING));
        running += is_listed;
    }
    HOLDS(sim, running == all->table.running_count);
    HOLDS(sim, all->table.stage != (running > 0 ? STAGE_OVER : STAGE_CLOSING));
}

static void check_waiting(struct sim *sim, struct known *known)
{
    bool waits[LEDGER_ENTRANTS] = {0};
    for (int who = 0; who < PEOPLE; who++) {
        const struct person *person = &sim->fake.people[who];
        const struct game *game = person->connected ? person->player.game : NULL;
        if (game == NULL || person->player.seat == MARK_NONE ||
            game->saved.status != STATUS_WAITING || strcmp(game->tournament, known->code) != 0)
            continue;
        const int entrant = ledger_find(&known->ledger, game->saved.seats[MARK_X].name);
        HOLDS(sim, entrant != LEDGER_NONE && !waits[entrant] && !known->is_closed &&
                       !known->ledger.entrants[entrant].is_removed);
        for (int other = 0; other < known->ledger.entrant_count; other++) {
            HOLDS(sim, !waits[other] || !owes(known, entrant, other));
            sim->tournaments->seen[TWO_WAIT] += waits[other];
        }
        waits[entrant] = true;
    }
    const struct standings *table = &sim->tournaments->table;
    for (const struct standing *row = table->rows; row < table->rows + table->count; row++) {
        const int entrant = ledger_find(&known->ledger, row->who.name);
        HOLDS(sim, waits[entrant] == (row->doing == DOING_WAITING));
        known->entries[entrant].is_away = row->doing == DOING_AWAY;
    }
    for (int i = 0; i < known->ledger.entrant_count; i++)
        known->entries[i].waits_since *= waits[i];
}

/* With `players` it ends by itself, exactly when all have come and played all their games. */
static void check_end(struct sim *sim, const struct known *known)
{
    const struct standings *table = &sim->tournaments->table;
    const struct ledger *ledger = &known->ledger;
    if (table->terms.players == 0 || known->was_cut_short)
        return;
    int people = 0, owed = 0;
    for (int one = 0; one < ledger->entrant_count; one++) {
        if (ledger->entrants[one].is_computer || ledger->entrants[one].is_removed)
            continue;
        people++;
        for (int other = 0; other < ledger->entrant_count; other++)
            owed += owes(known, one, other);
    }
    const bool is_complete = people == table->terms.players && owed + table->running_count == 0;
    HOLDS(sim, people <= table->terms.players && is_complete == known->is_closed);
    sim->tournaments->seen[PLAYED_OUT] += is_complete;
}

void known_check_table(struct sim *sim, struct known *known)
{
    look(sim, "standings", known->code);
    /* A tournament that ends with no result is not kept. */
    if (sim->tournaments->is_gone) {
        for (int i = 0; i < known->ledger.game_count; i++)
            HOLDS(sim, known->ledger.games[i].outcome == OUTCOME_RUNNING ||
                           known->ledger.games[i].outcome == OUTCOME_UNPLAYED);
        memset(known, 0, sizeof *known);
        return;
    }
    check_running(sim, known);
    const char *difference = ledger_difference(&known->ledger, &sim->tournaments->table);
    CHECK(difference == NULL, "seed %lld: %s", (long long)sim->seed, difference);
    check_waiting(sim, known);
    check_end(sim, known);
}

void sim_tournaments_check(struct sim *sim)
{
    struct sim_tournaments *all = sim->tournaments;
    /* After a stall this lets the lobby close what is due, before any table is read. */
    HOLDS(sim, fake_lobby_say(&sim->fake, &sim->fake.people[ONLOOKER], "ping"));
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        if (all->now[i].code[0] != '\0')
            known_check_table(sim, &all->now[i]);
}

void sim_tournaments_note_idle_end(struct sim *sim, const char *code)
{
    if (known_by(sim, code) != NULL)
        known_by(sim, code)->was_cut_short = true;
}

void sim_tournaments_note_commit(struct sim *sim)
{
    struct sim_tournaments *all = sim->tournaments;
    /* The ledger's unused games are most of its size, and need not be copied. */
    for (int i = 0; i < SIDE_BY_SIDE; i++)
        memcpy(&all->saved[i], &all->now[i],
               offsetof(struct known, ledger.games) +
                   (size_t)all->now[i].ledger.game_count * sizeof(struct ledger_game));
}

/* What was shown while the disk was failing is lost, as the players were warned. */
void sim_tournaments_note_restart(struct sim *sim)
{
    struct sim_tournaments *all = sim->tournaments;
    memcpy(all->now, all->saved, sizeof all->now);
    for (int i = 0; i < all->now[0].ledger.game_count; i++)
        all->seen[RESTART_IN_GAME] += all->now[0].ledger.games[i].outcome == OUTCOME_RUNNING;
}

void sim_tournaments_check_reach(const struct sim *sim)
{
    static const char *const names[] = {SIGHTS(AS_TEXT)};
    for (int sight = 0; sight < SIGHT_COUNT; sight++)
        CHECK(sim->tournaments->seen[sight] > 0, "never saw %s", names[sight]);
}
