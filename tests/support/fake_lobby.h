/* A lobby with fake time, a fake archive, and people who collect their messages as JSON. */
#ifndef TESTS_SUPPORT_FAKE_LOBBY_H
#define TESTS_SUPPORT_FAKE_LOBBY_H

#include "common/protocol/message_json.h"
#include "server/lobby/lobby.h"
#include "tests/support/fake_archive.h"
#include "tests/support/fields.h"

enum { PEOPLE_MAX = 26, QUESTIONS_MAX = 256 };

struct person {
    struct player player;
    bool connected, reads_slowly, is_woken;
    bool is_given_up; /* they have not answered a probe, and are about to be dropped */
    uint8_t address;
    struct buffer inbox;
};

/* Change `options`, `archive` and `observe` before fake_lobby_start. Any level but `random` thinks
 * until fake_lobby_answer, and then plays the first allowed cell, or takes X. */
struct fake_lobby {
    struct lobby *lobby;
    struct lobby_options options;
    const struct archive *archive;
    void (*observe)(struct fake_lobby *fake, struct person *to, const struct message *message);
    /* If set, is offered each directive of a scene first, and is true if it carried it out. */
    bool (*direct)(struct fake_lobby *fake, const char *line);
    struct fake_archive fake_archive;
    int64_t now;
    int64_t date_shift; /* in seconds, by which the date has been set forward */
    int64_t save_ms;    /* how long the disk takes over the save after a request */
    struct person people[PEOPLE_MAX];
    struct question questions[QUESTIONS_MAX];
    int question_count;
    int64_t turning_point; /* what a review finds: a ply, 0 for none, or -1 for no way out */
    int64_t costliest;     /* the ply that it finds to have cost the most, or 0 */
    struct encoder encoder;
    struct variables variables;
};

void fake_lobby_init(struct fake_lobby *fake);
void fake_lobby_start(struct fake_lobby *fake);
/* As a crash would: nothing more is saved, and nobody is told. */
void fake_lobby_kill(struct fake_lobby *fake);
void fake_lobby_free(struct fake_lobby *fake);

bool fake_lobby_connect(struct fake_lobby *fake, struct person *person);
void fake_lobby_drop(struct fake_lobby *fake, struct person *person);
/* JSON or plain words, with variables. Connects the person if need be. False if it must wait. */
bool fake_lobby_say(struct fake_lobby *fake, struct person *person, const char *line);
void fake_lobby_wake(struct fake_lobby *fake);
void fake_lobby_pass(struct fake_lobby *fake, int64_t ms);
/* A stranger's request takes so long, and the turn of the loop is not over yet. */
void fake_lobby_busy(struct fake_lobby *fake, int64_t ms);
void fake_lobby_answer(struct fake_lobby *fake, int index);

/* Plays lines of the form that tests/README.md describes under "Scenes". */
void fake_lobby_play(struct fake_lobby *fake, const char *scene);
/* Whether the line is this word, a space and a number. */
bool fake_lobby_directive(const char *line, const char *word, int64_t *number);
/* Gives each scene in the files that match to `run`, as a test of its own. Returns how many failed,
 * or 1 if there are no such files. */
int fake_lobby_run_scenes(const char *pattern, void (*run)(const char *scene));

#endif
