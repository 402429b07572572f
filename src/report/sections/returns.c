// The NPV and the IRR, and the same orders paid for in other ways.
#include "base/text.h"
#include "report/sections/sections.h"

#include <math.h>

static bool is_discounted(const bg_study *study) {
    return bg_matters(study->scenario, &bg_candidate(study->scenario)->terms, BG_F_DISCOUNT_RATE);
}

static bool is_taxed(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    return bg_matters(scenario, &bg_candidate(scenario)->terms, BG_F_TAX_RATE) ||
           bg_matters(scenario, &bg_baseline(scenario)->terms, BG_F_TAX_RATE);
}

const char *bg_npv_name(const bg_study *study) {
    return is_discounted(study) ? "NPV" : "saving";
}

static bg_word rate_text(double rate) {
    if (rate <= BG_LEAST_IRR)
        return (bg_word){"a total loss"};
    return rate < BG_GREATEST_IRR ? bg_fixed(rate, fabs(rate) < 0.095 ? 1 : 0, BG_PERCENT, "")
                                  : (bg_word){"no limit"};
}

static const char *irr_text(const bg_study *study, const bg_irr *irr) {
    return irr->kind == BG_IRR_RETURN
               ? bg_pool_printf(study->pool, "%s", rate_text(irr->rates[0]).s)
           : irr->kind == BG_IRR_SEVERAL ? "more than one"
                                         : "none";
}

static double share_without_a_rank(const bg_cash *cash) {
    return (double)(cash->irr_kinds[BG_IRR_BORROWING] + cash->irr_kinds[BG_IRR_SEVERAL] +
                    cash->irr_kinds[BG_IRR_NO_FLOWS]) /
           (double)cash->plans;
}

// A range says little unless most plans have a rate.
static bool has_irr_range(const bg_cash *cash) {
    return 2 * cash->irr_kinds[BG_IRR_RETURN] > cash->plans;
}

static void add_irr(bg_grid *table, const bg_study *study, const bg_irr *base,
                    const bg_cash *cash) {
    const bg_estimate *at = cash && has_irr_range(cash) ? cash->irr->percentiles : NULL;
    bg_grid_text(table, is_taxed(study) ? "IRR, after tax" : "IRR");
    bg_grid_text(table, irr_text(study, base));
    bg_grid_text(table,
                 at ? bg_pool_printf(study->pool, "%s (middle plan)", rate_text(at[BG_P50].value).s)
                    : NULL);
    bg_grid_text(table, at ? bg_pool_printf(study->pool, "%s to %s", rate_text(at[BG_P10].value).s,
                                            rate_text(at[BG_P90].value).s)
                           : NULL);
}

static void add_npv(bg_grid *table, const bg_study *study, double base, const bg_summary *spread) {
    bg_grid_text(table, bg_money(study, base).s);
    bg_cell_estimate(table, study, spread ? spread->mean : bg_certain(NAN), BG_MONEY);
    bg_grid_text(
        table, spread ? bg_pool_printf(study->pool, "%s to %s",
                                       bg_estimated(study, spread->percentiles[BG_P10], BG_MONEY).s,
                                       bg_estimated(study, spread->percentiles[BG_P90], BG_MONEY).s)
                      : NULL);
}

void bg_show_return(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_scenario *scenario = study->scenario;
    const bg_cash *cash = findings && bg_study_is_uncertain(study) ? &findings->cash : NULL;
    const bg_summary *saving = cash ? &study->summaries[study->costing->outputs.saving] : NULL;
    const bg_ref rate = bg_candidate(scenario)->terms.at[BG_F_DISCOUNT_RATE];
    const char *name =
        !is_discounted(study) ? "Saving, not discounted"
        : bg_is_uncertain(scenario, rate)
            ? "NPV"
            : bg_pool_printf(study->pool, "NPV at %s", bg_percent(scenario->values[rate].number).s);
    const bg_return base = bg_study_return(study);
    bg_grid *table = bg_grid_create();
    bg_grid_column(table,
                   bg_pool_printf(study->pool, "The return over %s",
                                  bg_option_phrase(study, bg_baseline(scenario))),
                   false);
    for (const char *const *title =
             (const char *[]){"Base plan", "Average", "Eight plans in ten", NULL};
         *title; title++)
        bg_grid_column(table, *title, true);

    bg_grid_printf(table, "%s%s", name, is_taxed(study) ? ", after tax" : "");
    add_npv(table, study, bg_study_base(study, study->costing->outputs.saving), saving);
    if (is_taxed(study)) {
        bg_grid_printf(table, "%s, before tax", name);
        add_npv(table, study, base.npv_before_tax, cash ? cash->npv_before_tax : NULL);
    }
    add_irr(table, study, &base.irr, cash);
    bg_doc_table(doc, table);
}

static void append_base_irr(GString *out, const bg_study *study, const bg_irr *irr) {
    const char *candidate = bg_option_phrase(study, bg_candidate(study->scenario));
    g_autoptr(GPtrArray) rates = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < irr->count; i++)
        g_ptr_array_add(rates, g_strdup(rate_text(irr->rates[i]).s));
    g_autofree char *list = bg_join_words(rates, "and");
    if (irr->kind == BG_IRR_SEVERAL)
        g_string_append_printf(out,
                               " The base plan has more than one (%s), because cash goes out again "
                               "after it has come back. Go by the %s.",
                               list, bg_npv_name(study));
    else if (irr->kind == BG_IRR_BORROWING)
        g_string_append_printf(out,
                               " The base plan has no rate of return: %s keeps cash first and pays "
                               "for it later, like a loan at %s a year.",
                               candidate, list);
    else if (irr->kind == BG_IRR_NO_FLOWS)
        g_string_append(out, " The base plan has none: both pay the same cash at the same times.");
    else if (irr->kind != BG_IRR_RETURN)
        g_string_append_printf(out, " The base plan has none: %s is %s at any rate from %s to %s.",
                               candidate, irr->kind == BG_IRR_ALWAYS_AHEAD ? "ahead" : "behind",
                               bg_percent(BG_LEAST_IRR).s, bg_percent(BG_GREATEST_IRR).s);
}

void bg_explain_return(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_account *ours = bg_account_of(study, bg_candidate(study->scenario));
    const bg_return base = bg_study_return(study);
    g_autoptr(GString) text = g_string_new(
        is_discounted(study)
            ? "The NPV is the saving in today's money, and the IRR is the yearly rate at which it "
              "would be nothing."
            : "The scenario has no discount_rate, so the saving is not an NPV. The IRR is the "
              "yearly rate at which the cash saved would be worth nothing.");
    if (ours->lines[BG_LINE_LOAN] + ours->lines[BG_LINE_LEASE] > 0)
        g_string_append(text, " It counts the loan or lease, and not only the nodes.");
    append_base_irr(text, study, &base.irr);
    const bg_cash *cash = findings && bg_study_is_uncertain(study) ? &findings->cash : NULL;
    if (cash && !has_irr_range(cash))
        g_string_append(text, " Too few plans have a single rate of return to give a range.");
    else if (cash && share_without_a_rank(cash) > 0)
        g_string_append_printf(text,
                               " Its range leaves out the plans that have no single rate of return "
                               "(%s).",
                               bg_odds(bg_certain(share_without_a_rank(cash))).s);
    bg_doc_lead(doc, "The return.", "%s", text->str);
}

void bg_show_payments(bg_doc *doc, const bg_study *study, const bg_ways_to_pay *payments) {
    static const char *const names[] = {"Cash", "Loan", "Lease"};
    const bool uncertain = bg_study_is_uncertain(study);
    if (payments->count == 0)
        return;
    bg_doc_lead(doc, "Ways to pay.",
                "These are the same orders, each way. The first four figures are the base plan's. "
                "Payments are those within the horizon, and any principal still owed then.%s",
                payments->ways[payments->count - 1].payment == BG_LEASED
                    ? " Leased nodes go back when the lease ends, and the work is then rented."
                    : "");
    bg_grid *table = bg_grid_with("Paid by|>Cash on signing|>Loan or lease payments|>Payback|>IRR");
    bg_grid_column(table,
                   uncertain ? bg_pool_printf(study->pool, "Average %s", bg_npv_name(study))
                             : bg_capitalized(study, bg_npv_name(study)),
                   true);
    bg_grid_column(table, uncertain ? "Passes the gate in" : "Passes the gate", true);
    for (const bg_way_to_pay *way = payments->ways; way < payments->ways + payments->count; way++) {
        // The run itself has more plans, and page one quotes it.
        const bg_estimate saving = way->as_planned
                                       ? bg_study_mean(study, study->costing->outputs.saving)
                                       : way->result.saving.mean,
                          odds = way->as_planned ? study->verdict.odds : way->result.odds;
        bg_grid_printf(table, "%s%s", names[way->payment], way->as_planned ? " (proposed)" : "");
        bg_grid_text(table, bg_money(study, way->cash_at_signing).s);
        bg_grid_text(table, way->payment == BG_CASH ? NULL : bg_money(study, way->payments).s);
        bg_grid_text(
            table,
            bg_outcome_text(study, study->costing->outputs.payback, bg_certain(way->payback)).s);
        bg_grid_text(table, irr_text(study, &way->base.irr));
        bg_cell_estimate(table, study, saving, BG_MONEY);
        bg_grid_printf(table, "%s%s",
                       (uncertain ? bg_odds_against_policy : bg_odds_or_answer)(study, odds).s,
                       uncertain ? " of plans" : "");
    }
    bg_doc_table(doc, table);
}
