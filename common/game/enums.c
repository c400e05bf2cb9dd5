#include "common/game/enums.h"

#include <stddef.h>
#include <strings.h>

const char *const mark_names[] = {[MARK_X] = "X", [MARK_O] = "O", NULL};
NAMES_ARE_COMPLETE(mark_names, MARK_NONE);

const char *const rule_names[] = {
    [RULE_FREESTYLE] = "freestyle", [RULE_EXACT] = "exact", [RULE_RENJU] = "renju", NULL};
NAMES_ARE_COMPLETE(rule_names, RULE_COUNT);

const char *const status_names[] = {
    [STATUS_WAITING] = "waiting", [STATUS_PLAYING] = "playing", [STATUS_OVER] = "over", NULL};
NAMES_ARE_COMPLETE(status_names, STATUS_NONE);

const char *const reason_names[] = {[REASON_LINE] = "line",
                                    [REASON_FULL] = "full",
                                    [REASON_RESIGN] = "resign",
                                    [REASON_TIMEOUT] = "timeout",
                                    [REASON_ABANDONED] = "abandoned",
                                    [REASON_AGREED] = "agreed",
                                    NULL};
NAMES_ARE_COMPLETE(reason_names, REASON_NONE);

const char *const level_names[] = {[LEVEL_RANDOM] = "random",
                                   [LEVEL_EASY] = "easy",
                                   [LEVEL_MEDIUM] = "medium",
                                   [LEVEL_HARD] = "hard",
                                   NULL};
NAMES_ARE_COMPLETE(level_names, LEVEL_NONE);

const char *const opponent_names[] = {
    [OPPONENT_HUMAN] = "human", [OPPONENT_COMPUTER] = "computer", NULL};
NAMES_ARE_COMPLETE(opponent_names, OPPONENT_COUNT);

const char *const seat_names[] = {[SEAT_X] = "X", [SEAT_O] = "O", [SEAT_RANDOM] = "random", NULL};
NAMES_ARE_COMPLETE(seat_names, SEAT_COUNT);

const char *const take_names[] = {[TAKE_X] = "X", [TAKE_O] = "O", [TAKE_MORE] = "more", NULL};
NAMES_ARE_COMPLETE(take_names, TAKE_COUNT);

const char *const offer_names[] = {
    [OFFER_DRAW] = "draw", [OFFER_UNDO] = "undo", [OFFER_REMATCH] = "rematch", NULL};
NAMES_ARE_COMPLETE(offer_names, OFFER_NONE);

const char *const offer_status_names[] = {
    [OFFER_OPEN] = "open", [OFFER_DECLINED] = "declined", [OFFER_CANCELLED] = "cancelled", NULL};
NAMES_ARE_COMPLETE(offer_status_names, OFFER_STATUS_COUNT);

const char *const action_names[] = {[ACTION_HINT] = "hint",     [ACTION_UNDO] = "undo",
                                    [ACTION_DRAW] = "draw",     [ACTION_RESIGN] = "resign",
                                    [ACTION_ABORT] = "abort",   [ACTION_REMATCH] = "rematch",
                                    [ACTION_REVIEW] = "review", NULL};
NAMES_ARE_COMPLETE(action_names, ACTION_NONE);

const char *const suggestion_names[] = {[SUGGEST_STRONGER] = "stronger",
                                        [SUGGEST_RETRY] = "retry",
                                        [SUGGEST_REPEAT] = "repeat",
                                        [SUGGEST_JOIN] = "join",
                                        NULL};
NAMES_ARE_COMPLETE(suggestion_names, SUGGEST_NOTHING);

const char *const away_kind_names[] = {
    [AWAY_NONE] = "none",           [AWAY_GRACE] = "grace", [AWAY_TOGETHER] = "together",
    [AWAY_ADJOURNED] = "adjourned", [AWAY_CLOCK] = "clock", NULL};
NAMES_ARE_COMPLETE(away_kind_names, AWAY_COUNT);

const char *const stage_names[] = {
    [STAGE_OPEN] = "open", [STAGE_CLOSING] = "closing", [STAGE_OVER] = "over", NULL};
NAMES_ARE_COMPLETE(stage_names, STAGE_NONE);

const char *const doing_names[] = {[DOING_PLAYING] = "playing",
                                   [DOING_WAITING] = "waiting",
                                   [DOING_IDLE] = "idle",
                                   [DOING_AWAY] = "away",
                                   NULL};
NAMES_ARE_COMPLETE(doing_names, DOING_NONE);

const char *const tie_names[] = {[TIE_HEAD_TO_HEAD] = "head_to_head",
                                 [TIE_BERGER] = "sonneborn_berger",
                                 [TIE_SHARED] = "shared",
                                 NULL};
NAMES_ARE_COMPLETE(tie_names, TIE_NONE);

const char *const lang_names[] = {[LANG_EN] = "en", [LANG_ZH] = "zh", NULL};
NAMES_ARE_COMPLETE(lang_names, LANG_COUNT);

const char *const proof_names[] = {
    [PROOF_WIN] = "win", [PROOF_DRAW] = "draw", [PROOF_LOSS] = "loss", NULL};
NAMES_ARE_COMPLETE(proof_names, PROOF_NONE);

const char *const motive_names[] = {[MOTIVE_WINS] = "wins",
                                    [MOTIVE_BLOCKS] = "blocks",
                                    [MOTIVE_TWO_THREATS] = "two_threats",
                                    [MOTIVE_FORCES_WIN] = "forces_win",
                                    [MOTIVE_HOLDS] = "holds",
                                    [MOTIVE_RESISTS] = "resists",
                                    [MOTIVE_BEST] = "best",
                                    NULL};
NAMES_ARE_COMPLETE(motive_names, MOTIVE_COUNT);

const char *const tactic_names[] = {
    [TACTIC_THREE] = "three", [TACTIC_FOUR] = "four", [TACTIC_FORK] = "fork", NULL};
NAMES_ARE_COMPLETE(tactic_names, TACTIC_NONE);

const char *const slip_names[] = {[SLIP_MISSED_WIN] = "missed_win",
                                  [SLIP_MISSED_BLOCK] = "missed_block",
                                  [SLIP_ALLOWED_WIN] = "allowed_win",
                                  [SLIP_WEAK] = "weak",
                                  NULL};
NAMES_ARE_COMPLETE(slip_names, SLIP_COUNT);

const char *const cause_names[] = {
    [CAUSE_NONE] = "",           [CAUSE_ONLY_TIME] = "",
    [CAUSE_REFUSED] = "refused", [CAUSE_UNFINISHED_LINE] = "unfinished_line",
    [CAUSE_AWAY] = "away",       NULL};
NAMES_ARE_COMPLETE(cause_names, CAUSE_COUNT);

const char *const notice_names[] = {[NOTICE_REPLACED] = "replaced",
                                    [NOTICE_CLOSED] = "closed",
                                    [NOTICE_SHUTDOWN] = "shutdown",
                                    [NOTICE_STORAGE] = "storage",
                                    [NOTICE_UNFINISHED_LINE] = "unfinished_line",
                                    [NOTICE_OPPONENT_REMOVED] = "opponent_removed",
                                    [NOTICE_UNPLAYED] = "unplayed",
                                    NULL};
NAMES_ARE_COMPLETE(notice_names, NOTICE_NONE);

const char *const error_names[] = {[ERROR_LINE_TOO_LONG] = "line_too_long",
                                   [ERROR_BAD_JSON] = "bad_json",
                                   [ERROR_UNKNOWN_TYPE] = "unknown_type",
                                   [ERROR_BAD_REQUEST] = "bad_request",
                                   [ERROR_RATE_LIMITED] = "rate_limited",
                                   [ERROR_SERVER_FULL] = "server_full",
                                   [ERROR_NOT_IN_GAME] = "not_in_game",
                                   [ERROR_IN_GAME] = "in_game",
                                   [ERROR_NO_SUCH_GAME] = "no_such_game",
                                   [ERROR_BAD_TOKEN] = "bad_token",
                                   [ERROR_GAME_FULL] = "game_full",
                                   [ERROR_NOT_ALLOWED] = "not_allowed",
                                   [ERROR_NOT_STARTED] = "not_started",
                                   [ERROR_GAME_OVER] = "game_over",
                                   [ERROR_OPPONENT_LEFT] = "opponent_left",
                                   [ERROR_STALE] = "stale",
                                   [ERROR_NOT_YOUR_TURN] = "not_your_turn",
                                   [ERROR_OUT_OF_RANGE] = "out_of_range",
                                   [ERROR_OCCUPIED] = "occupied",
                                   [ERROR_FORBIDDEN] = "forbidden",
                                   NULL};
NAMES_ARE_COMPLETE(error_names, ERROR_NONE);

unsigned names_find(const char *const *names, const char *word)
{
    unsigned index = 0;
    while (names[index] != NULL && (word == NULL || strcasecmp(names[index], word) != 0))
        index++;
    return index;
}
