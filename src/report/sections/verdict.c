#include "base/text.h"
#include "report/sections/sections.h"
#include "study/course.h"

#include <math.h>

static const bg_contest *deciding_contest(const bg_study *study) {
    return &study->costing->outputs.against[study->verdict.hardest];
}

static bool line_fails(const bg_study *study, bg_gate_line line) {
    return bg_study_mean(study, deciding_contest(study)->holds[line]).value < bg_confidence(study);
}

GPtrArray *bg_failed_lines(const bg_study *study) {
    GPtrArray *keys = g_ptr_array_new();
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++)
        if (line_fails(study, line))
            g_ptr_array_add(keys, (char *)BG_FIELDS[study->costing->thresholds[line].field].key);
    if (!study->verdict.odds_pass)
        g_ptr_array_add(keys, (char *)BG_FIELDS[BG_F_CONFIDENCE].key);
    if (!study->verdict.owner_named)
        g_ptr_array_add(keys, (char *)BG_FIELDS[BG_F_OPS_OWNER].key);
    if (!study->verdict.conditions_hold)
        g_ptr_array_add(keys, (char *)BG_FIELDS[BG_F_ATTEST].key);
    return keys;
}

static bool leases_all(const bg_scenario *scenario, const bg_option *option) {
    for (const bg_holding *it = option->holdings; it < option->holdings + option->holding_count;
         it++)
        if (it->held && it->kind == BG_ORDER && bg_payment_of(scenario, it) != BG_LEASED)
            return false;
    return true;
}

// With nothing at stake there is no ratio, and its line cannot hold.
static bool ratio_is_undefined(const bg_study *study) {
    const bg_summary *ratio = &study->summaries[study->costing->outputs.ratio];
    return ratio->finite + ratio->infinite == 0;
}

static void append_weak_lines(GString *out, const bg_study *study) {
    const bool undefined = ratio_is_undefined(study);
    g_autoptr(GPtrArray) weak = g_ptr_array_new();
    for (bg_gate_line line = 0; line < BG_GATE_LINE_COUNT; line++)
        if (line_fails(study, line) && !(line == BG_RATIO_LINE && undefined))
            g_ptr_array_add(weak,
                            (char *)bg_in_sentence(
                                study, BG_FIELDS[study->costing->thresholds[line].field].label));
    g_autofree char *list = bg_join_words(weak, "and");
    if (weak->len > 0)
        g_string_append_printf(out, ": it falls short on %s", list);
    if (undefined && !study->verdict.odds_pass)
        g_string_append_printf(out, "%s the rent-to-own ratio is undefined with nothing at stake.",
                               weak->len > 0 ? ", and" : ":");
    else
        g_string_append(out, weak->len == 0 && !study->verdict.odds_pass
                                 ? ": each line holds often enough, but not all at once."
                                 : ".");
}

static void append_odds(GString *out, const bg_study *study) {
    const bg_verdict *verdict = &study->verdict;
    const bg_scenario *scenario = study->scenario;
    const char *fleet = bg_fleet_phrase(study, bg_candidate(scenario));
    g_string_append_printf(
        out, "%s%s ",
        !fleet                                         ? ""
        : leases_all(scenario, bg_candidate(scenario)) ? "Leasing "
                                                       : "Buying ",
        fleet ? fleet : bg_capitalized(study, bg_option_phrase(study, bg_candidate(scenario))));
    if (bg_study_is_uncertain(study)) {
        const bg_word needed = bg_percent(bg_confidence(study));
        g_string_append_printf(
            out, "passes the gate%s in %s of plans",
            verdict->owner_named && verdict->conditions_hold ? "" : "'s numeric lines",
            bg_odds_against_policy(study, verdict->odds).s);
        if (verdict->hardest > 0)
            g_string_append_printf(
                out, " against %s",
                bg_option_phrase(study,
                                 &scenario->options[scenario->gate.rivals[verdict->hardest]]));
        g_string_append_printf(out, ", %s the policy asks for %s",
                               verdict->odds_pass ? "and" : "but", needed.s);
    } else {
        g_string_append_printf(out, "%s the gate's numeric lines",
                               verdict->odds.value > 0 ? "passes" : "fails");
    }
    append_weak_lines(out, study);
}

static void append_money(GString *out, const bg_study *study) {
    const bg_outputs *outputs = &study->costing->outputs;
    const char *baseline = bg_option_phrase(study, bg_baseline(study->scenario));
    bg_estimate mean = bg_study_mean(study, outputs->saving),
                low = bg_study_percentile(study, outputs->saving, BG_P10);
    int months = study->scenario->months;
    if (bg_always_ties(study)) {
        g_string_append_printf(out, " It is a tie: it costs the same as %s%s.", baseline,
                               bg_study_is_uncertain(study) ? " in every plan" : "");
        return;
    }
    if (!bg_study_is_uncertain(study)) {
        g_string_append_printf(out,
                               " It costs %s %s than %s over %d month%s. Nothing in the scenario "
                               "is uncertain, so this is one plan, with no odds.",
                               bg_money_size(study, mean).s, mean.value >= 0 ? "less" : "more",
                               baseline, months, bg_plural(months));
        return;
    }
    g_string_append_printf(
        out, " It is cheaper than %s in %s of plans and %s %s on average over %d month%s%s; ",
        baseline, bg_odds(bg_study_mean(study, outputs->against[0].cheaper)).s,
        mean.value >= 0 ? "saves" : "loses", bg_money_size(study, mean).s, months,
        bg_plural(months),
        mean.low < 0 && mean.high > 0 ? ", which is within sampling error of a tie" : "");
    if (low.value == 0)
        g_string_append(out, "at most one plan in ten loses anything.");
    else
        g_string_append_printf(out,
                               low.value < 0 ? "one plan in ten loses %s or more."
                                             : "nine plans in ten save %s or more.",
                               bg_money_size(study, low).s);
}

void bg_say_verdict(bg_doc *doc, const bg_study *study) {
    const bg_verdict *verdict = &study->verdict;
    const char *rent = bg_course_only_rents(bg_study_course(study)) || verdict->odds_pass
                           ? "Verdict: rent."
                           : "Verdict: rent, meaning not this purchase.";
    if (bg_chose_to_buy_nothing(bg_candidate(study->scenario))) {
        bg_doc_lead(
            doc, rent,
            "The size of the purchase was left open, and the best size is nothing: no order "
            "as described lowers the %scost over %s. There is no purchase to put to the gate.",
            bg_study_is_uncertain(study) ? "expected " : "",
            bg_counted(study->scenario->months, "month").s);
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    append_odds(text, study);
    append_money(text, study);
    if (!verdict->owner_named || !verdict->conditions_hold)
        g_string_append_printf(text, " The gate %sfails because %s%s%s.",
                               verdict->odds_pass ? "" : "also ",
                               verdict->owner_named ? "" : "nobody is named to run the fleet",
                               !verdict->owner_named && !verdict->conditions_hold ? " and " : "",
                               verdict->conditions_hold ? "" : "a written condition is not met");
    if (verdict->needs_more_plans)
        g_string_append(text, " The odds are within sampling error of the policy's line, so more "
                              "plans are needed to be sure.");
    bool buys = bg_candidate(study->scenario)->has_fleet;
    bg_doc_lead(doc,
                !verdict->buy                  ? rent
                : !bg_course_is_to_sign(study) ? "Verdict: buy, but against a weak rival."
                : buys                         ? "Verdict: buy, once it is signed off."
                       : "Verdict: buy, though there are no nodes to purchase.",
                "%s", text->str);
}
