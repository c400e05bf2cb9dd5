/* The protocol's enumerations and their names on the wire. Each table of names ends in NULL, and
 * an enumeration's last value, NONE or COUNT, indexes that NULL. */
#ifndef COMMON_GAME_ENUMS_H
#define COMMON_GAME_ENUMS_H

enum mark { MARK_X, MARK_O, MARK_NONE };
enum rule { RULE_FREESTYLE, RULE_EXACT, RULE_RENJU, RULE_COUNT };
enum status { STATUS_WAITING, STATUS_PLAYING, STATUS_OVER, STATUS_NONE };
enum reason {
    REASON_LINE,
    REASON_FULL,
    REASON_RESIGN,
    REASON_TIMEOUT,
    REASON_ABANDONED,
    REASON_AGREED,
    REASON_NONE,
};
/* LEVEL_NONE is a person. */
enum level { LEVEL_RANDOM, LEVEL_EASY, LEVEL_MEDIUM, LEVEL_HARD, LEVEL_NONE };
enum opponent { OPPONENT_HUMAN, OPPONENT_COMPUTER, OPPONENT_COUNT };
enum seat_wish { SEAT_X, SEAT_O, SEAT_RANDOM, SEAT_COUNT };
/* The choice in a swap2 opening: a side, or two more stones. */
enum take { TAKE_X, TAKE_O, TAKE_MORE, TAKE_COUNT };
enum offer { OFFER_DRAW, OFFER_UNDO, OFFER_REMATCH, OFFER_NONE };
enum offer_status { OFFER_OPEN, OFFER_DECLINED, OFFER_CANCELLED, OFFER_STATUS_COUNT };
/* The requests that depend so much on the game that a state says which are possible. */
enum action {
    ACTION_HINT,
    ACTION_UNDO,
    ACTION_DRAW,
    ACTION_RESIGN,
    ACTION_ABORT,
    ACTION_REMATCH,
    ACTION_REVIEW,
    ACTION_NONE,
};
/* What a player might like to do after a game. */
enum suggestion { SUGGEST_STRONGER, SUGGEST_RETRY, SUGGEST_REPEAT, SUGGEST_JOIN, SUGGEST_NOTHING };
/* What would become of a player's game if they went away now. */
enum away_kind {
    AWAY_NONE,      /* it is over, or they only watch */
    AWAY_GRACE,     /* their seat is held for a time, and then the game ends */
    AWAY_TOGETHER,  /* the same, but it is adjourned if their opponent goes too */
    AWAY_ADJOURNED, /* it waits for both of them */
    AWAY_CLOCK,     /* only the clock decides */
    AWAY_COUNT,
};
enum stage { STAGE_OPEN, STAGE_CLOSING, STAGE_OVER, STAGE_NONE };
enum doing { DOING_PLAYING, DOING_WAITING, DOING_IDLE, DOING_AWAY, DOING_NONE };
/* What sets an entrant apart from those with the same points, if anything does. */
enum tie { TIE_HEAD_TO_HEAD, TIE_BERGER, TIE_SHARED, TIE_NONE };
enum lang { LANG_EN, LANG_ZH, LANG_COUNT };
enum proof { PROOF_WIN, PROOF_DRAW, PROOF_LOSS, PROOF_NONE };
/* Why a hinted move is good. */
enum motive {
    MOTIVE_WINS,
    MOTIVE_BLOCKS,
    MOTIVE_TWO_THREATS,
    MOTIVE_FORCES_WIN,
    MOTIVE_HOLDS,
    MOTIVE_RESISTS,
    MOTIVE_BEST,
    MOTIVE_COUNT,
};
/* The threats that a hint can name. They are gomoku's words, so they are used only where k is 5. */
enum tactic { TACTIC_THREE, TACTIC_FOUR, TACTIC_FORK, TACTIC_NONE };
/* What went wrong at one moment of a review. */
enum slip { SLIP_MISSED_WIN, SLIP_MISSED_BLOCK, SLIP_ALLOWED_WIN, SLIP_WEAK, SLIP_COUNT };
/* Whether a game was lost on time, and why. The first two have no name on the wire. */
enum cause_kind {
    CAUSE_NONE,
    CAUSE_ONLY_TIME,
    CAUSE_REFUSED,
    CAUSE_UNFINISHED_LINE,
    CAUSE_AWAY,
    CAUSE_COUNT,
};
enum notice {
    NOTICE_REPLACED,
    NOTICE_CLOSED,
    NOTICE_SHUTDOWN,
    NOTICE_STORAGE,
    NOTICE_UNFINISHED_LINE,
    NOTICE_OPPONENT_REMOVED,
    NOTICE_UNPLAYED,
    NOTICE_NONE,
};
/* In the order of precedence: where several fit, the first is given. */
enum error {
    ERROR_LINE_TOO_LONG,
    ERROR_BAD_JSON,
    ERROR_UNKNOWN_TYPE,
    ERROR_BAD_REQUEST,
    ERROR_RATE_LIMITED,
    ERROR_SERVER_FULL,
    ERROR_NOT_IN_GAME,
    ERROR_IN_GAME,
    ERROR_NO_SUCH_GAME,
    ERROR_BAD_TOKEN,
    ERROR_GAME_FULL,
    ERROR_NOT_ALLOWED,
    ERROR_NOT_STARTED,
    ERROR_GAME_OVER,
    ERROR_OPPONENT_LEFT,
    ERROR_STALE,
    ERROR_NOT_YOUR_TURN,
    ERROR_OUT_OF_RANGE,
    ERROR_OCCUPIED,
    ERROR_FORBIDDEN,
    ERROR_NONE,
};

/* After a table's definition, this stops the build if the enumeration has gained a value. */
#define NAMES_ARE_COMPLETE(names, last)                                                            \
    _Static_assert(sizeof(names) / sizeof((names)[0]) == (last) + 1, "a value has no name")

extern const char *const mark_names[];
extern const char *const rule_names[];
extern const char *const status_names[];
extern const char *const reason_names[];
extern const char *const level_names[];
extern const char *const opponent_names[];
extern const char *const seat_names[];
extern const char *const take_names[];
extern const char *const offer_names[];
extern const char *const offer_status_names[];
extern const char *const action_names[];
extern const char *const suggestion_names[];
extern const char *const away_kind_names[];
extern const char *const stage_names[];
extern const char *const doing_names[];
extern const char *const tie_names[];
extern const char *const lang_names[];
extern const char *const proof_names[];
extern const char *const motive_names[];
extern const char *const tactic_names[];
extern const char *const slip_names[];
extern const char *const cause_names[];
extern const char *const notice_names[];
extern const char *const error_names[];

/* The index of `word` in any letter case; for an unknown or NULL word, that of the final NULL. */
unsigned names_find(const char *const *names, const char *word);

static inline enum mark mark_other(enum mark mark)
{
    return mark == MARK_X ? MARK_O : MARK_X;
}

#endif
