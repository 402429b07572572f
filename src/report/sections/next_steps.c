// What the reader of the first page should do.
#include "base/text.h"
#include "report/sections/sections.h"

// The cheapest other fleet tried that clearly passes the gate; NULL if there is none.
static const bg_choice_tried *passing_fleet(const bg_study *study, const bg_findings *findings) {
    const bg_search *search = &findings->search;
    const bg_choice_tried *best = NULL;
    for (size_t i = 1; findings->parts & BG_FIND_FLEET && i < search->count; i++) {
        const bg_choice_tried *choice = &search->tried[i];
        if (bg_choice_nodes(choice) > 0 && choice->passes.low >= bg_confidence(study) &&
            (!best || choice->cost.value < best->cost.value))
            best = choice;
    }
    return best;
}

static void append_terms(GString *out, const bg_study *study, const bg_findings *findings) {
    g_autoptr(GPtrArray) terms = g_ptr_array_new_with_free_func(g_free);
    for (const bg_curve *term = findings->terms; term < findings->terms + findings->term_count;
         term++) {
        const char *where = bg_confident_text(study, term);
        if (where)
            g_ptr_array_add(
                terms,
                g_strdup_printf(
                    "%s at %s (now %s%s)", bg_the(study, term->parameter.label), where,
                    bg_in_unit(study, term->parameter.base, bg_bare_unit(term->parameter.unit)).s,
                    bg_moves_other_rents(&term->parameter) ? "; other rents in proportion" : ""));
    }
    g_autofree char *list = bg_join_words(terms, "or");
    if (terms->len > 0)
        g_string_append_printf(out, " The numbers would pass with %s.", list);
    else if (findings->term_count > 0)
        g_string_append(out, " No price or utilization tried makes the numbers pass on its own.");
}

static void append_for_failed_odds(GString *out, const bg_study *study,
                                   const bg_findings *findings) {
    const bg_choice_tried *fleet = passing_fleet(study, findings);
    g_string_append(out, "Rent, and do not sign on these terms.");
    append_terms(out, study, findings);
    if (fleet)
        g_string_append_printf(out, " Another order does pass: %s.",
                               bg_choice_phrase(study, &findings->search, fleet));
    else if (findings->parts & BG_FIND_FLEET)
        g_string_append(out, " No other fleet size or order date tried clearly passes.");
}

static void append_checks(GString *out, const bg_study *study, const bg_findings *findings) {
    const bg_choice_tried *fleet = passing_fleet(study, findings);
    double gain = fleet ? findings->search.tried[0].cost.value - fleet->cost.value : 0;
    if (gain >= 1)
        g_string_append_printf(out, " Another order also passes and costs about %s less: %s.",
                               bg_money(study, gain).s,
                               bg_choice_phrase(study, &findings->search, fleet));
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

void bg_say_next_steps(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (study->verdict.odds_pass) {
        g_string_append(text, study->verdict.buy ? "The numbers support signing."
                                                 : "The numbers support signing, but rent until "
                                                   "every item marked Not met below is met.");
        append_checks(text, study, findings);
    } else {
        append_for_failed_odds(text, study, findings);
    }
    guint warnings = study->warnings->len;
    if (warnings > 0)
        g_string_append_printf(text, " Read the %s under Assumptions.",
                               warnings == 1 ? "warning" : bg_counted(warnings, "warning").s);
    bg_doc_lead(doc, "What to do.", "%s", text->str);
}
