/* Holds what `mine` says against the book. */
#include "server/lobby/parts.h"
#include "tests/sim/book.h"

/* The order in which the kinds of row must come. */
enum kind { KIND_TO_MOVE, KIND_UNFINISHED, KIND_FINISHED };

static enum kind kind_of(const struct booked_game *game, enum mark seat)
{
    if (game->status == STATUS_OVER)
        return KIND_FINISHED;
    return game->turn == seat ? KIND_TO_MOVE : KIND_UNFINISHED;
}

static bool holds_seat(const struct booked_game *game, enum mark seat, int key)
{
    return game->status != STATUS_NONE && game->seats[seat].key == key;
}

static void check_games(struct sim *sim, int key, const struct mine *mine)
{
    struct book *book = &sim->keys->now;
    bool is_listed[BOOK_GAMES][2] = {0};
    enum kind kind = KIND_TO_MOVE;
    int finished = 0;
    int64_t oldest = INT64_MAX;
    for (const struct own_game *row = mine->games; row < mine->games + mine->game_count; row++) {
        const struct booked_game *game = book_game(book, row->game.code);
        HOLDS(sim, game != NULL && holds_seat(game, row->you, key));
        HOLDS(sim, row->game.status == game->status && row->game.turn == game->turn &&
                       row->game.ply == game->ply);
        HOLDS(sim, !is_listed[game - book->games][row->you] && kind_of(game, row->you) >= kind);
        is_listed[game - book->games][row->you] = true;
        kind = kind_of(game, row->you);
        finished += kind == KIND_FINISHED;
        oldest = kind == KIND_FINISHED ? number_min(oldest, game->ended_at) : oldest;
        sim->keys->seen[BOTH_SEATS] += game->seats[mark_other(row->you)].key == key;
    }
    HOLDS(sim, finished <= OWN_FINISHED_GAMES);
    for (int i = 0; i < book->game_count; i++) {
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++) {
            const struct booked_game *game = &book->games[i];
            if (!holds_seat(game, seat, key) || is_listed[i][seat])
                continue;
            HOLDS(sim, game->status == STATUS_OVER);
            const bool is_full = finished == OWN_FINISHED_GAMES,
                       is_older = game->ended_at <= oldest;
            /* Until it is saved, an old game that has changed hands may take another's row. */
            HOLDS(sim,
                  sim->fake.lobby->unsaved.count > 0 ? is_full || is_older : is_full && is_older);
            sim->keys->seen[MINE_CUT_SHORT]++;
        }
    }
}

static int places_in(const struct booked_tournament *tournament, int key)
{
    int places = tournament->key == key;
    for (int i = 0; i < tournament->entry_count; i++)
        places += tournament->entries[i].key == key && !tournament->entries[i].is_removed;
    return tournament->is_gone ? 0 : places;
}

static void check_tournaments(struct sim *sim, int key, const struct mine *mine)
{
    struct book *book = &sim->keys->now;
    int unfinished = 0, finished = 0;
    for (int i = 0; i < book->tournament_count; i++)
        *(book->tournaments[i].stage == STAGE_OVER ? &finished : &unfinished) +=
            places_in(&book->tournaments[i], key);
    HOLDS(sim,
          mine->tournament_count == unfinished + number_min(finished, OWN_FINISHED_TOURNAMENTS));
    for (int i = 0; i < mine->tournament_count; i++) {
        const struct own_tournament *row = &mine->tournaments[i];
        struct booked_tournament *tournament = book_tournament(book, row->listed.code);
        HOLDS(sim, tournament != NULL && row->stage == tournament->stage &&
                       (row->stage == STAGE_OVER) == (i >= unfinished));
        const struct booked_entry *entry = book_entry(tournament, row->name);
        HOLDS(sim, row->name[0] == '\0' ? tournament->key == key
                                        : entry != NULL && entry->key == key && !entry->is_removed);
        for (const struct own_tournament *other = mine->tournaments; other < row; other++)
            HOLDS(sim, strcmp(other->listed.code, row->listed.code) != 0 ||
                           strcmp(other->name, row->name) != 0);
    }
}

void book_check_mine(struct sim *sim, int key, const struct mine *mine)
{
    book_refresh(sim);
    check_games(sim, key, mine);
    check_tournaments(sim, key, mine);
}

static uint64_t stir(uint64_t digest, int value)
{
    return digest * UINT64_C(1000003) + (uint64_t)value + 1;
}

uint64_t book_digest(const struct book *book, int key)
{
    uint64_t digest = 0;
    for (int i = 0; i < book->game_count; i++) {
        const struct booked_game *game = &book->games[i];
        for (enum mark seat = MARK_X; seat <= MARK_O; seat++)
            if (holds_seat(game, seat, key))
                digest = stir(stir(stir(stir(digest, i), (int)game->status), game->ply),
                              (int)kind_of(game, seat));
    }
    for (int i = 0; i < book->tournament_count; i++) {
        const int places = places_in(&book->tournaments[i], key);
        if (places > 0)
            digest = stir(stir(stir(digest, i), places), (int)book->tournaments[i].stage);
    }
    return digest;
}
