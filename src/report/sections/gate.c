// The gate line by line, and who signs.
#include "report/sections/sections.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool has_odds(const bg_study *study) {
    return study->summaries && bg_study_is_uncertain(study);
}

bool bg_has_nothing_to_pay_back(const bg_study *study) {
    const bg_option *candidate = bg_candidate(study->scenario);
    return candidate->lists_orders && bg_account_of(study, candidate)->capex == 0 &&
           study->base->gate_values[BG_PAYBACK_LINE] == 0;
}

// With more digits where three would make a value that fails look like its threshold.
static bg_word measured_text(const bg_study *study, bg_gate_line line, const char *unit) {
    double value = study->base->gate_values[line], limit = study->costing->thresholds[line].limit;
    if (line == BG_PAYBACK_LINE && bg_has_nothing_to_pay_back(study))
        return (bg_word){"no order"};
    if (isinf(value))
        return bg_outcome_text(study,
                               line == BG_PAYBACK_LINE ? study->costing->outputs.payback
                               : line == BG_RATIO_LINE ? study->costing->outputs.ratio
                                                       : 0,
                               bg_certain(value));
    bg_word text = bg_estimated(study, bg_certain(value), unit);
    bool misleads = !bg_is_rounding(fabs(value - limit), limit) &&
                    g_str_equal(bg_in_unit(study, value, unit).s, bg_in_unit(study, limit, unit).s);
    return misleads ? bg_fixed(value, strchr(unit, '$') ? 0 : 4, unit, study->scenario->currency)
                    : text;
}

bg_word bg_odds_against_policy(const bg_study *study, bg_estimate odds) {
    const bg_word rounded = bg_odds(odds);
    bg_word text = rounded;
    if (odds.value < bg_confidence(study) &&
        strtod(rounded.s, NULL) >= 100 * bg_confidence(study) - BG_SLACK)
        g_snprintf(text.s, sizeof text.s, "just under %.20s", bg_percent(bg_confidence(study)).s);
    return text;
}

// With odds, a line passes only if it holds often enough, whatever the base plan does. So the base
// plan's value stays out of that table, where it would seem to be what is judged.
static void add_result(bg_grid *table, const bg_study *study, int output, const char *in_base) {
    if (!has_odds(study)) {
        bg_grid_text(table, in_base);
        bg_grid_text(table, bg_study_base(study, output) > 0 ? "passes" : "fails");
        return;
    }
    const bg_estimate odds = bg_study_mean(study, output);
    bg_grid_printf(table, "%s of plans", bg_odds_against_policy(study, odds).s);
    bg_grid_text(table, bg_percent(bg_confidence(study)).s);
    bg_grid_text(table, odds.value >= bg_confidence(study) ? "passes" : "fails: not often enough");
}

static void say_base_values(bg_doc *doc, const bg_study *study) {
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &study->costing->thresholds[line];
        const bg_field *field = &BG_FIELDS[threshold->field];
        if (threshold->applies)
            g_ptr_array_add(values, g_strdup_printf("%s %s", bg_in_sentence(study, field->label),
                                                    measured_text(study, line, field->unit).s));
    }
    g_ptr_array_add(values, NULL);
    g_autofree char *list = g_strjoinv("; ", (char **)values->pdata);
    const bool holds = bg_study_base(study, study->costing->outputs.against[0].all_hold) > 0;
    bg_doc_say(doc, "The base plan %s (%s), but it is only one plan.",
               holds ? "meets every line" : "does not meet every line", list);
}

void bg_show_gate(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const bg_contest *against = study->costing->outputs.against;
    bg_grid *table = bg_grid_create();
    bg_grid_column(table,
                   bg_pool_printf(study->pool, "The gate, against %s",
                                  bg_option_phrase(study, bg_baseline(scenario))),
                   false);
    bg_grid_column(table, "Must be", false);
    bg_grid_column(table, has_odds(study) ? "Holds in" : "Base plan", true);
    if (has_odds(study))
        bg_grid_column(table, "Needed", true);
    bg_grid_column(table, "Result", false);
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++) {
        const bg_threshold *threshold = &study->costing->thresholds[line];
        const bg_field *field = &BG_FIELDS[threshold->field];
        if (!threshold->applies)
            continue;
        bg_grid_printf(table, "%s%s", field->label, threshold->defaulted ? " (default)" : "");
        bg_grid_printf(table, "%s %s", threshold->is_floor ? "at least" : "at most",
                       bg_in_unit(study, threshold->limit, field->unit).s);
        add_result(table, study, against[0].holds[line], measured_text(study, line, field->unit).s);
    }
    for (size_t rival = 0; rival < scenario->gate.rival_count; rival++) {
        if (rival > 0 && study->summaries && rival != study->verdict.hardest)
            continue;
        bg_grid_printf(
            table, "All lines together%s%s", rival ? ", against " : "",
            rival ? bg_option_phrase(study, &scenario->options[scenario->gate.rivals[rival]]) : "");
        bg_grid_text(table, "");
        add_result(table, study, against[rival].all_hold, "");
        bg_grid_stress_row(table);
    }
    bg_doc_table(doc, table);
    if (has_odds(study))
        say_base_values(doc, study);
    if (!bg_gate_owner(scenario))
        bg_doc_item(doc, "Not met: Somebody is named to run the fleet (gate.ops_owner)");
    for (size_t i = 0; i < scenario->gate.condition_count; i++)
        bg_doc_item(doc, "%s: %s", scenario->gate.conditions[i].holds ? "Met" : "Not met",
                    scenario->gate.conditions[i].text);
}

void bg_show_signatures(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const char *owner = bg_gate_owner(scenario);
    const char *const *next = bg_value_of(scenario, &scenario->gate.fields, BG_F_SIGNERS)->words;
    bg_grid *table = bg_grid_with("Sign-off|Signature|Date");
    for (const char *signer = bg_pool_printf(study->pool, "Operations owner%s%s", owner ? ": " : "",
                                             owner ? owner : "");
         signer; signer = *next++) {
        bg_grid_text(table, signer);
        bg_grid_text(table, "");
        bg_grid_text(table, "");
    }
    bg_doc_table(doc, table);
}
