#include "tests/support/ledger.h"

#include <strings.h>

#include "tests/support/check.h"
#include "tests/support/scratch.h"

int ledger_find(const struct ledger *ledger, const char *name)
{
    for (int i = 0; i < ledger->entrant_count; i++)
        if (strcasecmp(ledger->entrants[i].name, name) == 0)
            return i;
    return LEDGER_NONE;
}

int ledger_enter(struct ledger *ledger, const struct occupant *who)
{
    const bool is_computer = who->level != LEVEL_NONE;
    char name[1024];
    if (is_computer)
        scratch_format(name, "computer %d", who->strength);
    else
        scratch_format(name, "%s", who->name);
    const int known = ledger_find(ledger, name);
    if (known != LEDGER_NONE)
        return known;
    CHECK(ledger->entrant_count < LEDGER_ENTRANTS, "too many entrants");
    struct ledger_entrant *entrant = &ledger->entrants[ledger->entrant_count];
    *entrant = (struct ledger_entrant){.is_computer = is_computer};
    memcpy(entrant->name, name, strlen(name));
    return ledger->entrant_count++;
}

const struct ledger_game *ledger_note(struct ledger *ledger, const struct summary *shown)
{
    const int x = ledger_enter(ledger, &shown->players[MARK_X]);
    if (shown->players[MARK_O].name[0] == '\0')
        return NULL;
    const int o = ledger_enter(ledger, &shown->players[MARK_O]);
    int at = ledger->game_count - 1;
    while (at >= 0 && strcmp(ledger->games[at].code, shown->code) != 0)
        at--;
    CHECK(ledger->game_count < LEDGER_GAMES, "too many games");
    struct ledger_game *game = &ledger->games[at >= 0 ? at : ledger->game_count++];
    if (at < 0) {
        *game = (struct ledger_game){.first = (uint8_t)x, .second = (uint8_t)o};
        memcpy(game->code, shown->code, CODE_SIZE);
    }
    /* A swap2 choice may have made the two change seats. */
    CHECK(x != o && (game->first == x ? game->second == o : game->first == o && game->second == x),
          "game %s has the wrong players", shown->code);
    if (shown->status != STATUS_OVER || game->is_reset)
        return at < 0 ? game : NULL;
    enum outcome outcome = shown->reason == REASON_ABANDONED ? OUTCOME_UNPLAYED : OUTCOME_DRAWN;
    if (shown->winner != MARK_NONE)
        outcome = (shown->winner == MARK_X ? x : o) == game->first ? OUTCOME_FIRST : OUTCOME_SECOND;
    CHECK(game->outcome == OUTCOME_RUNNING || game->outcome == outcome,
          "the result of game %s has changed", shown->code);
    game->outcome = (uint8_t)outcome;
    return at < 0 ? game : NULL;
}

int ledger_reset(struct ledger *ledger, int entrant)
{
    int count = 0;
    for (struct ledger_game *game = ledger->games; game < ledger->games + ledger->game_count;
         game++) {
        if ((game->first != entrant && game->second != entrant) || game->outcome == OUTCOME_RUNNING)
            continue;
        count += game->outcome != OUTCOME_UNPLAYED;
        game->outcome = OUTCOME_UNPLAYED;
        game->is_reset = true;
    }
    return count;
}

int ledger_as_x(const struct ledger *ledger, int one, int other)
{
    int count = 0;
    for (const struct ledger_game *game = ledger->games; game < ledger->games + ledger->game_count;
         game++)
        count += game->first == one && game->second == other && game->outcome != OUTCOME_UNPLAYED;
    return count;
}

struct sides ledger_sides(const struct ledger *ledger, int entrant, int games)
{
    struct sides sides = {.last = MARK_NONE};
    for (const struct ledger_game *game = ledger->games; game < ledger->games + games; game++) {
        if ((game->first != entrant && game->second != entrant) ||
            game->outcome == OUTCOME_UNPLAYED || ledger->entrants[game->first].is_removed ||
            ledger->entrants[game->second].is_removed)
            continue;
        sides.last = game->first == entrant ? MARK_X : MARK_O;
        sides.as_x += sides.last == MARK_X;
        sides.as_o += sides.last == MARK_O;
    }
    return sides;
}

static struct standing count_row(const struct ledger *ledger, int entrant)
{
    struct standing row = {0};
    for (int i = 0; i < ledger->game_count; i++) {
        const struct ledger_game *game = &ledger->games[i];
        const bool is_first = game->first == entrant;
        if ((!is_first && game->second != entrant) ||
            ledger->entrants[is_first ? game->second : game->first].is_removed)
            continue;
        row.won += game->outcome == (is_first ? OUTCOME_FIRST : OUTCOME_SECOND);
        row.lost += game->outcome == (is_first ? OUTCOME_SECOND : OUTCOME_FIRST);
        row.drawn += game->outcome == OUTCOME_DRAWN;
    }
    return row;
}

const char *ledger_difference(const struct ledger *ledger, const struct standings *table)
{
    static char text[1024];
    int remaining = 0;
    for (int i = 0; i < ledger->entrant_count; i++)
        remaining += !ledger->entrants[i].is_removed;
    if (table->count != remaining)
        return scratch_format(text, "the table has %d entrants, not %d", table->count, remaining);
    for (const struct standing *row = table->rows; row < table->rows + table->count; row++) {
        const int entrant = ledger_find(ledger, row->who.name);
        if (entrant == LEDGER_NONE || ledger->entrants[entrant].is_removed)
            return scratch_format(text, "%s should not be in the table", row->who.name);
        const struct standing own = count_row(ledger, entrant);
        if (row->won != own.won || row->drawn != own.drawn || row->lost != own.lost ||
            row->half_points != 2 * own.won + own.drawn)
            return scratch_format(text, "%s has won, drawn and lost %d %d %d, not %d %d %d",
                                  row->who.name, row->won, row->drawn, row->lost, own.won,
                                  own.drawn, own.lost);
    }
    return NULL;
}
