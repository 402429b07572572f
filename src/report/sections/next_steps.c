// What the reader of the first page should do.
#include "base/text.h"
#include "report/sections/sections.h"
#include "study/course.h"

#include <math.h>

// A smaller share of the cost is no reason to reopen an order that passes.
static const double WORTH_CHANGING = 0.005;

static void append_terms(GString *out, const bg_study *study, const bg_findings *findings) {
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    for (const bg_curve *term = findings->terms; term < findings->terms + findings->term_count;
         term++) {
        if (bg_is_within_reach(term))
            g_ptr_array_add(
                terms,
                g_strdup_printf(
                    "%s at %s (now %s%s)", bg_the(study, term->parameter.label),
                    bg_confident_text(study, term),
                    bg_in_unit(study, term->parameter.base, bg_bare_unit(term->parameter.unit)).s,
                    bg_moves_other_rents(&term->parameter) ? "; other rents in proportion" : ""));
    }
    g_autofree char *list = bg_join_words(terms, "or");
    if (terms->len > 0)
        g_string_append_printf(out, " %s numbers would pass with %s.",
                               bg_rival_matters(study) || bg_cheaper_outside_gate(study, false)
                                   ? "Against the gate's own rivals only, the"
                                   : "The",
                               list);
    else if (findings->term_count > 0)
        g_string_append(out,
                        " No likely discount on nodes, higher rent or higher utilization makes "
                        "the numbers pass on its own.");
}

static void append_other_orders(GString *out, const bg_study *study) {
    if (!study->search || !bg_candidate(study->scenario)->has_fleet || bg_has_challenges(study))
        return;
    g_string_append(out, bg_passing_fleet(study)
                             ? " Another order passes, but costs more."
                             : " No other fleet size or order date tried clearly passes.");
}

static void append_checks(GString *out, const bg_study *study, const bg_findings *findings) {
    const bg_choice_tried *fleet = bg_passing_fleet(study);
    const double gain = fleet ? study->search->tried->cost.value - fleet->cost.value : 0;
    if (fleet && gain >= fmax(1, WORTH_CHANGING * fleet->cost.value))
        g_string_append_printf(out, " Another order also passes and costs about %s less: %s.%s",
                               bg_money(study, gain).s, bg_choice_phrase(study, fleet),
                               bg_early_class_note(study, fleet));
    const char *vendors = bg_cheaper_vendors(study, &findings->offers);
    if (vendors)
        g_string_append_printf(out, " But %c%s Get their quotes first.", g_ascii_tolower(*vendors),
                               vendors + 1);
    int first = bg_first_to_find_out(study, &findings->drivers.information);
    if (first >= 0)
        g_string_append_printf(
            out, " The input most worth checking is %s.",
            bg_the(study, bg_driver_at(&study->scenario->space, (size_t)first).label));
}

static void append_review(GString *out, const bg_study *study) {
    const int month = bg_review_month(study);
    const bg_rent_threshold rent = bg_review_threshold(study);
    if (month < 0)
        return;
    g_string_append_printf(out, " Look again in %s", bg_scenario_month(study->scenario, month).s);
    if (rent.price > 0)
        g_string_append_printf(
            out, " if %s rents are then above %s, where buying may pay on average", rent.gpu,
            bg_fixed(rent.price, 2, "$#/GPU-hour", study->scenario->currency).s);
    g_string_append_c(out, '.');
}

// Where an option's own extras stand for what it pays, or its nodes are free, steps would mislead.
static bool is_told_by_steps(bg_course course) {
    const bg_option *option = course.option;
    bool has_extras = false;
    for (size_t i = 0; i < option->extra_count; i++)
        has_extras |= option->extras[i].payer == BG_FOR_THIS_OPTION;
    return option->has_fleet ? bg_account_of(course.study, option)->capex > 0 : !has_extras;
}

// In lower case.
static const char *course_text(const bg_study *study, bg_course course) {
    const bg_option *option = course.option;
    const char *steps = bg_steps_text(course.study, option);
    if (course.study != study || option == &study->scenario->options[BG_LIKE_RENT])
        return steps;
    return is_told_by_steps(course)
               ? bg_pool_printf(study->pool, "take option '%s': %s", option->name, steps)
               : bg_pool_printf(study->pool, "take option '%s'", option->name);
}

static void append_forgone(GString *out, const bg_study *study, bg_course course) {
    const char *candidate = bg_option_phrase(study, bg_candidate(study->scenario)),
               *on_average = bg_study_is_uncertain(study) ? " on average" : "";
    if (course.forgone.value < 1)
        return;
    if (course.overrules_gate)
        g_string_append_printf(out, " Against that, %s saves %s%s, but fails the gate.", candidate,
                               bg_money_size(study, course.forgone).s, on_average);
    else
        g_string_append_printf(out, " Following the policy costs %s%s: that is what %s would save.",
                               bg_money_size(study, course.forgone).s, on_average, candidate);
}

static void append_nearest_order(GString *out, const bg_study *study) {
    const bg_optimization *search = study->search;
    const bg_choice_tried *nearest = search ? bg_cheapest_today(search) : NULL;
    const double more = nearest ? nearest->cost.value - search->tried->cost.value : 0;
    if (more >= 1)
        g_string_append_printf(out,
                               " The best order today, %s, would cost about %s more than none.",
                               bg_orders_text(study, nearest), bg_money(study, more).s);
}

static const char *refusal(const bg_study *study, bg_course course) {
    const bg_option *candidate = bg_candidate(study->scenario);
    if (course.overrules_gate)
        return "Do not sign yet: the gate passes only because it leaves out a better option.";
    if (bg_chose_to_buy_nothing(candidate))
        return "Buy nothing now.";
    if (!candidate->has_fleet && (!candidate->holds[BG_CONTRACT] || bg_always_ties(study)))
        return "The candidate buys no nodes, so there is no purchase to sign.";
    return bg_course_only_rents(course) && candidate->has_fleet
               ? "Rent, and do not sign on these terms."
               : "Do not sign on these terms.";
}

static void append_alternative(GString *out, const bg_study *study) {
    const bg_course course = bg_study_course(study);
    const bg_option *candidate = bg_candidate(study->scenario);
    const bg_choice_tried *instead = bg_better_order(study);
    const bg_option *untried = bg_cheaper_outside_gate(study, true);
    g_string_append(out, refusal(study, course));
    if (instead)
        g_string_append_printf(out,
                               " Another order does pass: %s.%s Propose that before committing to "
                               "anything else. Failing that, %s.",
                               bg_choice_phrase(study, instead),
                               bg_early_class_note(study, instead), course_text(study, course));
    else if (untried && bg_expected_cost(study, untried).value <
                            bg_expected_cost(study, candidate).value + course.forgone.value)
        g_string_append_printf(out,
                               " Put option '%s' to the gate before committing to anything else. "
                               "If it fails, %s.",
                               untried->name, course_text(study, course));
    else
        g_string_append_printf(out, " %s.", bg_capitalized(study, course_text(study, course)));
    if (bg_account_of(course.study, course.option)->capex > 0)
        g_string_append(out, " That is a purchase too, and has not itself been put to the gate.");
    if (!instead)
        append_review(out, study);
    append_forgone(out, study, course);
    if (bg_chose_to_buy_nothing(candidate))
        append_nearest_order(out, study);
}

static void append_signing(GString *out, const bg_study *study) {
    const char *steps = bg_steps_text(study, bg_candidate(study->scenario));
    const bg_estimate saving = bg_study_mean(study, study->costing->outputs.saving);
    g_string_append(out, bg_candidate(study->scenario)->has_fleet
                             ? "The numbers support signing"
                             : "The numbers support the candidate, which buys no nodes");
    if (study->verdict.buy) {
        g_string_append_printf(out, ". %s.", bg_capitalized(study, steps));
        return;
    }
    g_string_append_printf(
        out, ", but rent until every item marked Not met below is met. The plan is to %s.", steps);
    if (saving.value >= 1)
        g_string_append_printf(out, " Leaving that undone forgoes the saving of %s.",
                               bg_money_size(study, saving).s);
}

void bg_say_next_steps(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bool signs = bg_course_is_to_sign(study);
    g_autoptr(GString) text = g_string_new(NULL);
    (signs ? append_signing : append_alternative)(text, study);
    if (findings && signs)
        append_checks(text, study, findings);
    if (findings && !study->verdict.odds_pass) {
        append_terms(text, study, findings);
        if (!bg_better_order(study))
            append_other_orders(text, study);
    }
    guint warnings = study->warnings->len;
    if (findings && warnings > 0)
        g_string_append_printf(text, " Read the %s just before the annex.",
                               warnings == 1 ? "warning" : bg_counted(warnings, "warning").s);
    bg_doc_lead(doc, "What to do.", "%s", text->str);
    bg_say_challenges(doc, study);
}
