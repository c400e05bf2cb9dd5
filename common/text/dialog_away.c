/* What a dialog says when a player goes away. The server has decided all of it, in `if_away`. */
#include "common/text/dialog.h"

#include "common/base/clock.h"
#include "common/base/number.h"
#include "common/text/narrate.h"

static void say_of_running_game(const struct dialog *dialog, const char *span)
{
    const struct if_away if_away = dialog->prospects.if_away;
    const int64_t own_ms =
        dialog->own_clock_ms - (dialog->turn == dialog->look.you ? clock_ms() : 0);
    if (if_away.kind == AWAY_ADJOURNED) {
        DIALOG_SAY(dialog, P_AWAY_ADJOURNED, NUM(if_away.seconds / (24 * 3600)));
    } else if (if_away.kind == AWAY_CLOCK) {
        DIALOG_SAY(dialog, P_AWAY_CLOCK, SPAN_TEXT(dialog->look.lang, own_ms));
    } else {
        DIALOG_SAY(dialog, P_AWAY_GRACE, span);
        if (if_away.kind == AWAY_TOGETHER)
            DIALOG_SAY(dialog, P_AWAY_TOGETHER);
        if (dialog->own_clock_ms != 0 && !dialog->is_paused)
            DIALOG_SAY(dialog, P_AWAY_CLOCK_RUNS);
    }
}

void dialog_say_if_away(const struct dialog *dialog, bool stays_connected)
{
    const struct if_away if_away = dialog->prospects.if_away;
    const char *span = SPAN_TEXT(dialog->look.lang, if_away.seconds * INT64_C(1000));
    if (dialog->output->holds_server && !stays_connected)
        DIALOG_SAY(dialog, if_away.stop_adjourns ? P_STOP_ADJOURNS : P_STOP_KEEPS);
    else if (if_away.kind == AWAY_NONE)
        return;
    else if (dialog->status == STATUS_PLAYING)
        say_of_running_game(dialog, span);
    else if (if_away.leave_keeps_seat)
        DIALOG_SAY(dialog, P_AWAY_LISTED, span);
    else
        DIALOG_SAY(dialog, stays_connected && dialog->has_key ? P_AWAY_OPEN : P_AWAY_WAITS, span);
}

void dialog_show_absence(const struct dialog *dialog, enum mark seat, const struct occupant *who)
{
    struct buffer *out = dialog->output->said;
    const struct look *look = &dialog->look;
    narrate_presence(out, look, seat, who, dialog->status == STATUS_PLAYING);
    if (who->grace_ms == 0 || !dialog_is_playing(dialog) || dialog->tournament[0] != '\0')
        return;
    /* Stones on the board may be a set opening. Only a game that cannot be aborted is sure to have
     * been played in. */
    const bool may_abort = dialog_can(dialog, ACTION_ABORT);
    SAY(out, look->lang,
        dialog->ply == 0 ? P_WAIT_TO_END
        : may_abort      ? P_WAIT_MAY_WIN
                         : P_WAIT_TO_WIN,
        LOOK_NAME(look, seat));
    SAY_LINE(out, look->lang, may_abort ? P_OR_ABORT : P_OR_RESIGN);
    if (dialog->output->holds_server && dialog->prospects.if_away.stop_adjourns &&
        dialog->own_clock_ms != 0)
        DIALOG_SAY(dialog, P_TO_ADJOURN_BY_STOP);
    if (dialog->own_clock_ms != 0 && !dialog->is_paused)
        DIALOG_SAY(dialog, P_CLOCKS_STILL_RUN);
}

void dialog_show_ways_out(const struct dialog *before, struct dialog *now)
{
    if (!dialog_may_adjourn(before) && dialog_may_adjourn(now)) {
        dialog_interrupt(now);
        DIALOG_SAY(now, P_TO_ADJOURN);
    }
    if (!dialog_can(before, ACTION_ABORT) && dialog_can(now, ACTION_ABORT)) {
        dialog_interrupt(now);
        DIALOG_SAY(now, P_MAY_ABORT, LOOK_NAME(&now->look, mark_other(now->look.you)));
    }
}
