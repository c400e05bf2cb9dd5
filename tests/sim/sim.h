/* What the files of the simulation share. */
#ifndef TESTS_SIM_SIM_H
#define TESTS_SIM_SIM_H

#include "tests/support/check.h"
#include "tests/support/fake_lobby.h"

enum { PEOPLE = 10, REMEMBERED = 16 };

enum save_step { STEP_PUT, STEP_PUT_TOURNAMENT, STEP_RESERVE, STEP_COMMIT, STEP_COUNT };

struct sim_saves {
    struct archive real; /* as it was before its steps were made to fail */
    int steps_left;      /* that work before one fails; negative if none will */
    int64_t highest_id;  /* that anybody has been shown, in any life of the lobby */
    int failures[STEP_COUNT], kills_while_failing;
};

struct sim {
    struct fake_lobby fake;
    struct rng rng;
    int64_t seed;
    int owed[PEOPLE]; /* replies */
    int64_t series[PEOPLE], rev[PEOPLE];
    char codes[REMEMBERED][CODE_SIZE], tokens[REMEMBERED][TOKEN_SIZE];
    uint8_t token_hashes[PEOPLE][TOKEN_HASH_BYTES];
    struct prospects told[PEOPLE];
    enum error refusal; /* of the latest request, or ERROR_NONE */
    int64_t try_every, steps;
    bool follows[PEOPLE];
    int64_t told_at[PEOPLE]; /* of the last `games` event */
    int pages, opened, scored;
    int swap2_states[SWAP2_SWAPPED + 1];
    bool has_days; /* whether pauses, jumps of the date and long waits come between the requests */
    bool may_close_tournament; /* whether the request that is under way may */
    struct sim_saves saves;
    struct sim_days *days;
    struct sim_tournaments *tournaments; /* NULL if these people hold none */
    struct sim_keys *keys;               /* NULL if these people have none */
    int errors[ERROR_NONE + 1], endings[REASON_NONE + 1];
};

#define AS_ENUM(name) name,
#define AS_TEXT(name) #name,

#define HOLDS(sim, condition) CHECK(condition, "seed %lld: %s", (long long)(sim)->seed, #condition)

/* test_sim.c */
/* Sends a line, and leaves the answer in `refusal`. False if it could not be sent. */
bool sim_say(struct sim *sim, int who, const char *line);
void sim_drop(struct sim *sim, int who);

/* speak.c */
void sim_speak(struct sim *sim, int who);

/* saves.c */
/* Comes between the lobby and its archive. Call it before the lobby starts. */
void sim_saves_begin(struct sim *sim);
void sim_saves_observe(struct sim *sim, const struct message *message);
void sim_saves_check_reach(const struct sim *sim);

/* days.c */
/* The caller frees it. */
struct sim_days *sim_days_new(void);
void sim_days_begin(struct sim *sim);
/* Pauses the server, moves its date, or lets a long time pass. */
void sim_days_act(struct sim *sim);
/* Starts a lobby that has been killed, some time later. */
void sim_days_start_again(struct sim *sim);
void sim_days_note_commit(struct sim *sim);
void sim_days_check(struct sim *sim);
void sim_days_check_reach(const struct sim *sim);

/* keys.c */
/* The caller frees it. */
struct sim_keys *sim_keys_new(void);
void sim_keys_begin(struct sim *sim);
void sim_keys_observe(struct sim *sim, int who, const struct message *message);
void sim_keys_act(struct sim *sim, int who);
/* Lets time pass in short stretches, so that the pages can answer their probes. */
void sim_keys_pass(struct sim *sim, int64_t ms);
void sim_keys_note_freeze(struct sim *sim);
void sim_keys_note_commit(struct sim *sim);
void sim_keys_note_restart(struct sim *sim);
void sim_keys_check(struct sim *sim);
void sim_keys_check_reach(const struct sim *sim);

/* entrants.c */
void sim_tournaments_act(struct sim *sim, int who);

/* tournaments.c */
/* The caller frees it. */
struct sim_tournaments *sim_tournaments_new(void);
/* Forgets the tournaments of the run before. */
void sim_tournaments_begin(struct sim *sim);
/* `who` is PEOPLE for the onlooker who reads the tables. */
void sim_tournaments_observe(struct sim *sim, int who, const struct message *message);
void sim_tournaments_note_commit(struct sim *sim);
void sim_tournaments_note_restart(struct sim *sim);
void sim_tournaments_note_idle_end(struct sim *sim, const char *code);
void sim_tournaments_check(struct sim *sim);
/* Fails if something that should happen in the runs never did. */
void sim_tournaments_check_reach(const struct sim *sim);

#endif
