#include "common/text/narrate_advice.h"

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/narrate.h"

void narrate_hint(struct buffer *out, enum lang lang, const char *place, const struct hint *hint)
{
    static const enum phrase motives[] = {[MOTIVE_WINS] = P_MOTIVE_WINS,
                                          [MOTIVE_BLOCKS] = P_MOTIVE_BLOCKS,
                                          [MOTIVE_TWO_THREATS] = P_MOTIVE_TWO_THREATS,
                                          [MOTIVE_FORCES_WIN] = P_MOTIVE_FORCES_WIN,
                                          [MOTIVE_HOLDS] = P_MOTIVE_HOLDS,
                                          [MOTIVE_RESISTS] = P_MOTIVE_RESISTS,
                                          [MOTIVE_BEST] = P_MOTIVE_BEST};
    static const enum phrase stops[TACTIC_NONE] = {P_STOPS_THREE, P_STOPS_FOUR, P_STOPS_FORK},
                             makes[TACTIC_NONE] = {P_MAKES_THREE, P_MAKES_FOUR, P_MAKES_FORK};
    _Static_assert(COUNT_OF(motives) == MOTIVE_COUNT, "each motive has a phrase");
    /* The first three motives name a threat themselves, and it is not said twice. */
    const bool wins = hint->motive == MOTIVE_WINS || hint->motive == MOTIVE_TWO_THREATS;
    const bool says_stops = hint->stops != TACTIC_NONE && !wins && hint->motive != MOTIVE_BLOCKS;
    const bool says_makes = hint->makes != TACTIC_NONE && !wins;
    if (hint->motive == MOTIVE_BEST && (says_stops || says_makes)) {
        SAY(out, lang, P_HINT_ALONE, place);
    } else {
        SAY(out, lang, P_HINT, place);
        SAY(out, lang, motives[hint->motive], NUM(hint->win_in));
    }
    if (says_stops)
        SAY(out, lang, stops[hint->stops]);
    if (says_makes)
        SAY(out, lang, makes[hint->makes]);
    if (hint->proof == PROOF_LOSS && hint->motive != MOTIVE_RESISTS)
        SAY(out, lang, P_LOST_ANYWAY);
}

static bool is_mistake(const struct review *review, int ply)
{
    for (int i = 0; i < review->count; i++)
        if (review->mistakes[i].ply == ply)
            return true;
    return false;
}

void narrate_moment(struct buffer *out, const struct look *look, const struct study *study,
                    int index)
{
    static const struct {
        enum phrase likely, proven;
    } phrases[] = {[SLIP_MISSED_WIN] = {P_LIKELY_MISSED_WIN, P_PROVEN_MISSED_WIN},
                   [SLIP_MISSED_BLOCK] = {P_LIKELY_MISSED_BLOCK, P_PROVEN_MISSED_BLOCK},
                   [SLIP_ALLOWED_WIN] = {P_LIKELY_ALLOWED_WIN, P_PROVEN_ALLOWED_WIN},
                   [SLIP_WEAK] = {P_LIKELY_WEAK, P_LIKELY_WEAK}};
    _Static_assert(COUNT_OF(phrases) == SLIP_COUNT, "each slip has its phrases");
    const struct rules *rules = &study->record.game.settings.rules;
    const struct moment *moment = &study->review.moments[index];
    enum phrase phrase =
        moment->proven ? phrases[moment->slip].proven : phrases[moment->slip].likely;
    if (phrase == P_PROVEN_ALLOWED_WIN && is_mistake(&study->review, moment->ply))
        phrase = P_PROVEN_LOST_DRAW;
    if (moment->ply == study->review.threat)
        phrase = P_DECISIVE_THREAT;
    SAY_LINE(out, look->lang, phrase, NUM(moment->ply),
             LOOK_NAME(look, rules_mark_at(moment->ply - 1)), PLACE_TEXT(rules, moment->played),
             PLACE_TEXT(rules, moment->better));
    if (moment->ply == study->review.turning_point)
        SAY_LINE(out, look->lang, P_TURNING_POINT);
}

void narrate_moment_on_board(struct buffer *out, const struct look *look, const struct study *study)
{
    const int count = study->review.moment_count;
    struct state state;
    study_state(study, &state);
    narrate_moment(out, look, study, study->moment);
    int before = 0, after = 0;
    if (review_cost(&study->review, study->ply, &before, &after))
        SAY_LINE(out, look->lang, P_REVIEW_CHANCES, NUM(before), NUM(after));
    render_board(out, look, &state);
    narrate_forbidden(out, look, &state);
    SAY_LINE(out, look->lang, study->ply == study->review.threat ? P_REVIEW_AT_THREAT : P_REVIEW_AT,
             NUM(study->moment + 1), NUM(count));
    SAY_LINE(out, look->lang, count > 1 ? P_REVIEW_WORDS : P_REVIEW_ONLY_WORDS, NUM(study->ply));
}

void narrate_random_is_no_game(struct buffer *out, enum lang lang, const struct settings *settings)
{
    if (settings->level != LEVEL_RANDOM || !rules_is_large(&settings->rules))
        return;
    struct settings fair = *settings;
    fair.strength = STRENGTH_USUAL;
    SAY(out, lang, P_RANDOM_IS_NO_GAME, NUM(STRENGTH_USUAL));
    render_play_options(out, lang, &fair);
    buffer_add_text(out, "\n");
}

void narrate_suggestion(struct buffer *out, enum lang lang, struct prospects prospects)
{
    if (prospects.suggestion == SUGGEST_RETRY)
        SAY_LINE(out, lang, P_AFTER_LOSS);
    if (prospects.suggestion == SUGGEST_REPEAT)
        SAY_LINE(out, lang, P_AFTER_RETRY);
    if (prospects.suggestion != SUGGEST_STRONGER)
        return;
    SAY(out, lang, P_NEXT_LEVEL, NUM(prospects.strength),
        strength_description(lang, prospects.strength));
    SAY_LINE(out, lang, P_NEXT_LEVEL_WORDS, NUM(prospects.strength));
}
