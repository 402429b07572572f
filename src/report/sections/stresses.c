// The named stresses, and the verdict on wider doubts.
#include "base/text.h"
#include "report/sections/sections.h"
#include "tco/meaning.h"
#include "tco/stress.h"

#include <math.h>

// Where they end, and on the way where they are furthest from today's.
static char *rents_text(const bg_study *study, const bg_stress *stress) {
    const double last = stress->rents[stress->rent_count - 1].month,
                 end = fmin(last, study->scenario->months);
    bg_rent_level final = {end, bg_stressed_rents(stress, end)}, furthest = final;
    for (const bg_rent_level *it = stress->rents; it->month < end; it++)
        furthest = fabs(log(it->share)) > fabs(log(furthest.share)) ? *it : furthest;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "rents reach %s of today's in %s",
                    bg_fixed(furthest.share, 0, BG_PERCENT, "").s,
                    bg_counted(furthest.month, "month").s);
    if (furthest.month < end)
        g_string_append_printf(text, ", then %s in %s", bg_fixed(final.share, 0, BG_PERCENT, "").s,
                               bg_count(end).s);
    return g_string_free(
        g_string_append(text, end + 1 < study->scenario->months ? ", and stay" : ""), FALSE);
}

static const char *meaning_of(const bg_study *study, const bg_stress *stress) {
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    if (stress->rent_count > 0)
        g_ptr_array_add(parts, rents_text(study, stress));
    if (stress->demand != 1)
        g_ptr_array_add(
            parts, g_strdup_printf("%s of the work, from the start", bg_percent(stress->demand).s));
    if (stress->delay > 0)
        g_ptr_array_add(parts, g_strdup_printf("every order is %s late",
                                               bg_in_unit(study, stress->delay, "# months").s));
    if (stress->resale != 1)
        g_ptr_array_add(parts, g_strdup_printf("hardware sells for %s of its estimate",
                                               bg_percent(stress->resale).s));
    if (stress->exit_month > 0)
        g_ptr_array_add(parts, g_strdup_printf("the need ends within %s",
                                               bg_counted(stress->exit_month, "month").s));
    for (size_t i = 0; i < stress->fixed_count; i++) {
        const bg_fixed_value *it = &stress->fixed[i];
        const bg_value *value = &study->scenario->values[it->ref];
        char *text =
            g_strdup_printf("%s is %s", bg_in_sentence(study, value->label),
                            bg_as_given(study, it->number, bg_unit_of(study->scenario, value)).s);
        if (g_ptr_array_find_with_equal_func(parts, text, g_str_equal, NULL))
            g_free(text);
        else
            g_ptr_array_add(parts, text);
    }
    g_ptr_array_add(parts, NULL);
    return bg_capitalized(study,
                          bg_pool_adopt(study->pool, g_strjoinv("; ", (char **)parts->pdata)));
}

static void add_outcome(bg_grid *table, const bg_study *study, const bg_retrial *result) {
    bg_cell_estimate(table, study, result->least_saving, BG_MONEY);
    bg_grid_text(table,
                 study->scenario->gate.rival_count > 1 ? result->cheapest_rival->name : NULL);
    bg_grid_text(table, bg_study_is_uncertain(study)
                            ? bg_pool_printf(study->pool, "%s of plans",
                                             bg_odds_against_policy(study, result->odds).s)
                            : NULL);
    bg_grid_text(table, result->odds.value >= bg_confidence(study) ? "passes" : "fails");
}

// With the run's own figures, which have more plans and are on the first page.
static bg_retrial as_run(const bg_study *study, bg_retrial unstressed) {
    const bg_scenario *scenario = study->scenario;
    for (size_t rival = 0; rival < scenario->gate.rival_count; rival++)
        if (unstressed.cheapest_rival == &scenario->options[scenario->gate.rivals[rival]])
            unstressed.least_saving =
                bg_study_mean(study, study->costing->outputs.against[rival].saving);
    unstressed.odds = study->verdict.odds;
    return unstressed;
}

void bg_show_stresses(bg_doc *doc, const bg_study *study, const bg_stresses *stresses) {
    const bool uncertain = bg_study_is_uncertain(study);
    bg_doc_say(doc,
               "Each stress is met with the sizes and rules as proposed%s. The paths of rents are "
               "those of H100 one-year contracts, as surveyed by SemiAnalysis.",
               uncertain ? ", and all else stays as uncertain as before" : "");
    bg_grid *table = bg_grid_with("Stress|Meaning");
    bg_grid_column(table,
                   uncertain ? bg_pool_printf(study->pool, "Average %s", bg_npv_name(study))
                             : bg_capitalized(study, bg_npv_name(study)),
                   true);
    bg_grid_column(table, "Over the cheapest rival", false);
    bg_grid_column(table, "All lines hold in", true);
    bg_grid_column(table, "Gate", false);
    const bg_retrial usual = as_run(study, stresses->unstressed);
    bg_grid_text(table, "None");
    bg_grid_text(table, "");
    add_outcome(table, study, &usual);
    bg_grid_stress_row(table);
    for (const bg_stress_result *it = stresses->results; it < stresses->results + stresses->count;
         it++) {
        bg_grid_text(table, it->stress->name);
        bg_grid_text(table, it->changes_nothing ? "Makes no difference here"
                                                : meaning_of(study, it->stress));
        add_outcome(table, study, it->changes_nothing ? &usual : &it->result);
    }
    bg_doc_table(doc, table);
}

// "the lead time, the residual value and 3 more". Takes over `labels`.
static const char *some_of(const bg_study *study, GPtrArray *labels) {
    enum { MOST_NAMED = 4 };
    const guint more = labels->len - (MOST_NAMED - 1);
    if (labels->len > MOST_NAMED) {
        g_ptr_array_set_size(labels, MOST_NAMED - 1);
        g_ptr_array_add(labels, bg_pool_printf(study->pool, "%u more", more));
    }
    char *list = bg_join_words(labels, "and");
    g_ptr_array_unref(labels);
    return bg_pool_adopt(study->pool, list);
}

// Sampling can put an estimate a little outside what a share can be.
static bg_word share_text(bg_estimate share) {
    return bg_odds(bg_certain(CLAMP(share.value, 0.001, 0.999)));
}

static void append_sources(GString *out, const bg_study *study, const bg_evidence *evidence) {
    const bg_scenario *scenario = study->scenario;
    GPtrArray *weak = g_ptr_array_new(), *figures = g_ptr_array_new();
    for (size_t i = 0; i < evidence->weak_count; i++)
        g_ptr_array_add(weak,
                        (char *)bg_the(study, scenario->space.inputs[evidence->weak[i]].label));
    for (size_t i = 0; i < evidence->figure_count; i++)
        g_ptr_array_add(figures,
                        (char *)bg_the(study, scenario->values[evidence->figures[i]].label));
    const char *weak_list = some_of(study, weak), *figure_list = some_of(study, figures);
    if (evidence->weak_count == 0)
        g_string_append(out, "No input is a prior marked weak.");
    else
        g_string_append_printf(out,
                               "For %s, the scenario takes a stock assumption (a prior) whose "
                               "evidence is marked weak.",
                               weak_list);
    if (evidence->weak_count > 0 && !isnan(evidence->weak_share.value))
        g_string_append_printf(out, " That accounts for %s of the uncertainty in the saving.",
                               share_text(evidence->weak_share).s);
    if (evidence->figure_count == 0) {
        g_string_append(out, " No price, power or relative speed is taken from the catalog.");
        return;
    }
    g_string_append_printf(out, " The catalog gives %s, taken as exact.", figure_list);
    if (bg_study_is_uncertain(study))
        g_string_append_printf(
            out,
            " If its figures could be off by %s, they would account for %s of the "
            "uncertainty.",
            bg_percent(BG_CATALOG_DOUBT - 1).s, share_text(evidence->catalog_share).s);
}

void bg_say_evidence(bg_doc *doc, const bg_study *study, const bg_evidence *evidence) {
    const bg_retrial *wide = &evidence->widened;
    g_autoptr(GString) text = g_string_new(NULL);
    append_sources(text, study, evidence);
    if (wide->plans > 0) {
        g_string_append_printf(text, " With %s%s",
                               evidence->weak_count ? "the weak priors twice as wide" : "",
                               evidence->weak_count && evidence->figure_count ? " and " : "");
        if (evidence->figure_count > 0)
            g_string_append_printf(text, "the catalog's figures in doubt by %s",
                                   bg_percent(BG_CATALOG_DOUBT - 1).s);
        g_string_append_printf(
            text, ", the gate's lines hold in %s of plans, so %s.",
            bg_odds_against_policy(study, wide->odds).s,
            wide->passes == study->verdict.odds_pass ? "the verdict survives"
            : wide->passes       ? "they would pass: the verdict rests on that evidence"
            : study->verdict.buy ? "the verdict does not survive. Get figures of your own first"
                                 : "they would no longer pass");
    }
    bg_doc_lead(doc, "Weak evidence.", "%s", text->str);
}

static void add_margins(bg_grid *table, const bg_study *study, const char *name,
                        const bg_retrial *result) {
    const bg_estimate figures[] = {result->least_saving, result->odds};
    bg_grid_text(table, name);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const char *unit = i == 0 ? BG_MONEY : BG_PERCENT;
        bg_grid_printf(table, "%s %s", bg_estimated_in_full(study, figures[i], unit).s,
                       bg_margin(study, figures[i], unit).s);
    }
}

void bg_show_retrial_errors(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    if (bg_always_ties(study))
        return;
    bg_grid *table = bg_grid_with(
        "Tried again|>Average saving over the cheapest rival|>Chance of passing the gate");
    for (size_t i = 0; i < findings->stresses.count; i++)
        add_margins(table, study, findings->stresses.results[i].stress->name,
                    &findings->stresses.results[i].result);
    for (const bg_way_to_pay *way = findings->payments.ways;
         way < findings->payments.ways + findings->payments.count; way++)
        add_margins(table, study,
                    bg_pool_printf(study->pool, "Payment: %s",
                                   BG_FIELDS[BG_F_PAYMENT].choices[way->payment]),
                    &way->result);
    if (findings->evidence.widened.plans > 0)
        add_margins(table, study, "Weak evidence widened", &findings->evidence.widened);
    bg_doc_table(doc, table);
}
