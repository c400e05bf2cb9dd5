/* What entrants and organisers do in the simulation. */
#include "server/lobby/parts.h"
#include "tests/sim/known.h"
#include "tests/support/scratch.h"

static void open_one(struct sim *sim, int who)
{
    static const char *const terms[] = {
        "'players':2",
        "'players':4,'computers':[0]",
        "'computers':[0,3]",
        "'minutes':20",
        "'clock':{'initial_ms':86400000,'per_move':true}",
        "'private':true,'clock':{'initial_ms':20000,'increment_ms':0}",
        "'rows':9,'swap2':true,'computers':[0]",
        "'title':'Friday'"};
    const int games = 1 + rng_below(&sim->rng, 3);
    sim_say(sim, who,
            TEXT("{'type':'tournament','games':%d,%s}", games,
                 terms[rng_below(&sim->rng, COUNT_OF(terms))]));
}

/* Makes room for the next, if this one is over. */
static void forget_if_over(struct sim *sim, struct known *known)
{
    struct sim_tournaments *all = sim->tournaments;
    known_check_table(sim, known);
    if (all->table.stage != STAGE_OVER)
        return;
    for (int i = 0; i < known->ledger.game_count; i++) {
        all->seen[UNPLAYED] += known->ledger.games[i].outcome == OUTCOME_UNPLAYED;
        all->seen[DRAWN] += known->ledger.games[i].outcome == OUTCOME_DRAWN;
    }
    memset(known, 0, sizeof *known);
}

static void come_back(struct sim *sim, struct known *known, int who, int entrant)
{
    const struct entry_known *entry = &known->entries[entrant];
    int *seen = sim->tournaments->seen;
    sim_drop(sim, who);
    sim_tournaments_check(sim);
    if (known->code[0] == '\0')
        return;
    if (rng_below(&sim->rng, 2) == 0) {
        if (!sim_say(sim, who, TEXT("resume %s", entry->token)))
            return;
        HOLDS(sim, sim->refusal == ERROR_RATE_LIMITED ||
                       entry->is_released == (sim->refusal == ERROR_BAD_TOKEN));
        seen[BACK_BY_TOKEN] += sim->refusal == ERROR_NONE;
        return;
    }
    const bool is_theirs =
        entry->is_released || (entry->is_away && entry->address == sim->fake.people[who].address);
    if (known->ledger.entrants[entrant].is_removed ||
        !sim_say(sim, who, TEXT("name %s", known->ledger.entrants[entrant].name)))
        return;
    sim_say(sim, who, TEXT("join %s", known->code));
    HOLDS(sim,
          sim->refusal == ERROR_RATE_LIMITED || is_theirs == (sim->refusal != ERROR_NOT_ALLOWED));
    seen[BACK_BY_NAME] += sim->refusal == ERROR_NONE;
    seen[NAME_REFUSED] += sim->refusal == ERROR_NOT_ALLOWED;
}

static void play_on(struct sim *sim, int who)
{
    const struct game *game = sim->fake.people[who].player.game;
    const struct rules *rules = &game->saved.settings.rules;
    int cell = rng_below(&sim->rng, rules_cells(rules));
    while (game->board[cell] != EMPTY)
        cell = (cell + 1) % rules_cells(rules);
    if (game->saved.tournament == 0 || game->saved.ply > 9)
        sim_say(sim, who, "leave");
    else if (game_awaits_choice(game))
        sim_say(sim, who, cell % 2 == 0 ? "swap" : "stay");
    else
        sim_say(sim, who, TEXT("%d %d", rules_row(rules, cell), rules_col(rules, cell)));
}

void sim_tournaments_act(struct sim *sim, int who)
{
    /* Most of the people go to the first, so that it gets far. */
    struct known *known = &sim->tournaments->now[rng_below(&sim->rng, 8) == 0];
    const struct person *person = &sim->fake.people[who];
    const struct ledger *ledger = &known->ledger;
    const int dice = rng_below(&sim->rng, 1000);
    const int entrant = rng_below(&sim->rng, ledger->entrant_count);
    const bool is_entrant = entrant < ledger->entrant_count;
    if (known->code[0] == '\0') {
        open_one(sim, who);
    } else if (dice < 5) {
        const bool is_sent =
            sim_say(sim, who,
                    dice < 2 || !is_entrant ? TEXT("{'type':'finish','token':'%s'}", known->token)
                                            : TEXT("{'type':'remove','token':'%s','name':'%s'}",
                                                   known->token, ledger->entrants[entrant].name));
        HOLDS(sim, !is_sent || sim->refusal != ERROR_BAD_TOKEN);
    } else if (dice < 15 && is_entrant) {
        sim_say(sim, who,
                TEXT("{'type':'%s','token':'%s','name':'%s'}", dice < 9 ? "reset" : "release",
                     known->token, ledger->entrants[entrant].name));
    } else if (dice < 50) {
        forget_if_over(sim, known);
    } else if (dice < 70) {
        sim_say(sim, who, TEXT("%s %s", dice < 60 ? "watch" : "standings", known->code));
    } else if (dice < 130 && is_entrant && !ledger->entrants[entrant].is_computer) {
        come_back(sim, known, who, entrant);
    } else if (person->connected && seats_has_unfinished(&person->player)) {
        play_on(sim, who);
    } else {
        /* Guests would be new entrants after each drop, and nobody would meet twice. */
        sim_say(sim, who, TEXT("name p%d", who));
        sim_say(sim, who, TEXT("join %s", known->code));
    }
}
