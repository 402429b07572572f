#include "tco/gate.h"

#include "base/text.h"

#include <math.h>

bg_threshold bg_gate_threshold_for(const bg_scenario *scenario, const bg_option *candidate,
                                   bg_gate_line line) {
    static const bg_field_id fields[BG_GATE_LINE_COUNT] = {BG_F_MIN_RATIO,       BG_F_MAX_PAYBACK,
                                                           BG_F_MIN_UTILIZATION, BG_F_MIN_RUNWAY,
                                                           BG_F_MAX_CAPEX,       BG_F_MAX_COST};
    const bg_record *gate = &scenario->gate.fields;
    bg_field_id field = fields[line];
    bg_threshold threshold = {.field = field,
                              .applies = gate->at[field] != BG_ABSENT,
                              .is_floor = g_str_has_prefix(BG_FIELDS[field].key, "min_"),
                              .defaulted = !bg_written(scenario, gate, field),
                              .limit = bg_base(scenario, gate, field)};
    if (line == BG_UTILIZATION_LINE && threshold.defaulted)
        threshold.applies = candidate->has_fleet;
    if (line == BG_RUNWAY_LINE) {
        threshold.applies = scenario->has_company;
        threshold.limit = fmin(threshold.limit, scenario->months);
    }
    threshold.edge = threshold.limit * (threshold.is_floor ? 1 - BG_ROUNDING : 1 + BG_ROUNDING);
    return threshold;
}

static bool names_someone(const char *text) {
    static const char *const placeholders[] = {"",     "no",   "none", "nobody",  "noone",
                                               "null", "na",   "tbd",  "tba",     "tbc",
                                               "todo", "true", "yes",  "unknown", "false"};
    g_autoptr(GString) letters = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            g_string_append_unichar(letters, g_utf8_get_char(text));
    for (size_t i = 0; i < G_N_ELEMENTS(placeholders); i++)
        if (bg_same_word(letters->str, placeholders[i]))
            return false;
    return true;
}

const char *bg_gate_owner(const bg_scenario *scenario) {
    const char *owner = bg_value_of(scenario, &scenario->gate.fields, BG_F_OPS_OWNER)->text;
    return owner && names_someone(owner) ? owner : NULL;
}

bg_verdict bg_gate_verdict(const bg_scenario *scenario, const bg_estimate *odds) {
    const bg_gate *gate = &scenario->gate;
    double confidence = bg_base(scenario, &gate->fields, BG_F_CONFIDENCE);
    bg_verdict verdict = {.owner_named = bg_gate_owner(scenario) != NULL, .conditions_hold = true};
    for (size_t i = 0; i < gate->condition_count; i++)
        verdict.conditions_hold &= gate->conditions[i].holds;

    bool surely_fails = false, surely_passes = true;
    for (size_t rival = 0; rival < gate->rival_count; rival++) {
        if (odds[rival].value < odds[verdict.hardest].value)
            verdict.hardest = rival;
        surely_fails |= odds[rival].high < confidence;
        surely_passes &= odds[rival].low >= confidence;
    }
    verdict.odds = odds[verdict.hardest];
    verdict.odds_pass =
        verdict.odds.value >= confidence && !bg_chose_to_buy_nothing(bg_candidate(scenario));
    verdict.needs_more_plans = scenario->space.count > 0 && !surely_fails && !surely_passes;
    verdict.buy = verdict.odds_pass && verdict.owner_named && verdict.conditions_hold;
    return verdict;
}
