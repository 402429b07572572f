// Options that the gate has not met, and that would weaken the candidate's case.
#include "report/sections/sections.h"
#include "scenario/rewrite.h"
#include "study/course.h"

static void append_saving(GString *out, const bg_study *study) {
    const bg_stronger_rival *rival = &study->rival;
    const bg_estimate claimed = bg_study_mean(study, study->costing->outputs.saving);
    g_string_append_printf(
        out, " Against that, %s %s%s, where it %s against %s",
        bg_option_phrase(study, bg_candidate(study->scenario)),
        bg_saves_or_loses(rival->saving.value, bg_money_size(study, rival->saving)).s,
        bg_study_is_uncertain(study) ? " on average" : "",
        bg_saves_or_loses(claimed.value, bg_money_size(study, claimed)).s,
        bg_option_phrase(study, bg_baseline(study->scenario)));
    if (bg_study_is_uncertain(study) && rival->odds.value + 0.01 <= study->verdict.odds.value)
        g_string_append_printf(out, ", and the gate's odds are %s, not %s", bg_odds(rival->odds).s,
                               bg_odds(study->verdict.odds).s);
    g_string_append(out, !rival->changes_verdict ? "."
                         : study->verdict.buy    ? ". The verdict would be rent."
                                                 : ". The numeric lines would fail.");
}

// The steps stop at what is signed first, but the cost does not.
static bool signs_again(const bg_stronger_rival *rival) {
    const bg_account *account = bg_account_of(rival->with, rival->option);
    for (const bg_holding_account *it = account->holdings;
         it < account->holdings + account->holding_count; it++)
        if (it->holding->kind == BG_CONTRACT && it->nodes > 0 &&
            (it->month > it->holding->month ||
             (it->holding->by_cover && it->month >= BG_MONTHS_PER_SHOCK)))
            return true;
    return false;
}

static void say_stronger_rival(bg_doc *doc, const bg_study *study) {
    const bg_stronger_rival *rival = &study->rival;
    const bg_option *candidate = bg_candidate(study->scenario);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s one could %s, for %s%s%s.",
                    rival->resized ? "With the scenario's contracts at their best sizes,"
                                   : "At the scenario's own term prices,",
                    bg_steps_text(rival->with, rival->option),
                    bg_estimated(study, rival->cost, BG_MONEY).s,
                    bg_study_is_uncertain(study) ? " on average" : "",
                    signs_again(rival) ? ", counting later terms" : "");
    if (!bg_chose_to_buy_nothing(candidate))
        append_saving(text, study);
    g_string_append_printf(text, " To count it, add this under options%s:",
                           study->scenario->gate.fields.at[BG_F_BASELINE]
                               ? ", and name it as the gate's baseline"
                               : "");
    bg_doc_lead(doc, "There is a better way to rent.", "%s", text->str);
    bg_doc_code(doc, bg_pool_printf(study->pool, "%s: %s", rival->option->name, rival->recipe));
}

static void say_left_out(bg_doc *doc, const bg_study *study, const bg_option *option) {
    const bg_option *candidate = bg_candidate(study->scenario);
    const bg_estimate theirs = bg_expected_cost(study, option),
                      ours = bg_expected_cost(study, candidate);
    bg_doc_lead(
        doc, "The gate leaves out a cheaper option.",
        "Option '%s' costs %s%s, and the candidate %s%s. To %s, put this under gate:", option->name,
        bg_estimated(study, theirs, BG_MONEY).s, bg_study_is_uncertain(study) ? " on average" : "",
        bg_estimated(study, ours, BG_MONEY).s,
        theirs.value > 0 ? bg_pool_printf(study->pool, ": it is %s cheaper",
                                          bg_odds(bg_certain(1 - theirs.value / ours.value)).s)
                         : "",
        option->has_fleet ? "put it on trial" : "make the candidate face it");
    bg_doc_code(doc,
                bg_pool_printf(study->pool, "%s: %s", option->has_fleet ? "candidate" : "baseline",
                               bg_yaml_text(option->name, study->pool)));
}

bool bg_has_challenges(const bg_study *study) {
    return bg_rival_matters(study) || bg_cheaper_outside_gate(study, false) ||
           bg_cheaper_outside_gate(study, true);
}

void bg_say_challenges(bg_doc *doc, const bg_study *study) {
    if (bg_rival_matters(study))
        say_stronger_rival(doc, study);
    for (int with_fleet = 0; with_fleet < 2; with_fleet++) {
        const bg_option *option = bg_cheaper_outside_gate(study, with_fleet);
        if (option)
            say_left_out(doc, study, option);
    }
}
