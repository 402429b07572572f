// When the purchase is earned back.
#include "report/sections/sections.h"

#include <math.h>

static const char *payback_note(const bg_study *study) {
    const bg_option *const options[] = {bg_candidate(study->scenario),
                                        bg_baseline(study->scenario)};
    bool later = false, leases = false, prepays = false;
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        for (const bg_holding *holding = options[i]->holdings;
             holding < options[i]->holdings + options[i]->holding_count; holding++) {
            if (!holding->held)
                continue;
            const bool is_later =
                holding->kind == BG_ORDER && holding->month > options[i]->order_month;
            later |= is_later;
            leases |= !is_later && bg_payment_of(study->scenario, holding) == BG_LEASED;
            prepays |= bg_matters(study->scenario, &holding->fields, BG_F_PREPAY);
        }
    }
    return bg_pool_printf(study->pool, "%s%s%s",
                          later ? " It asks when the first order is earned back, so a later one "
                                  "counts only as it is written down."
                                : "",
                          leases ? " Lease payments count from the order." : "",
                          prepays ? " A prepayment counts as it is used." : "");
}

static bool is_never_behind(const bg_study *study, const bg_findings *findings) {
    return bg_study_base(study, study->costing->outputs.payback) <= 1 &&
           findings->paid_back[0].value == 1 &&
           bg_account_of(study, bg_candidate(study->scenario))->capex == 0;
}

static double ever_paid_back(const bg_study *study, const bg_findings *findings) {
    return study->summaries ? 1 - bg_study_mean(study, study->costing->outputs.no_payback).value
                            : findings->paid_back[study->scenario->months - 1].value;
}

static const char *odds_text(const bg_study *study, double ever) {
    return bg_capitalized(study,
                          bg_pool_printf(study->pool, "%s%s paid back within %s",
                                         ever == 0   ? "No"
                                         : ever == 1 ? "Every"
                                                     : bg_odds(bg_certain(ever)).s,
                                         ever == 0 || ever == 1 ? " plan has" : " of plans have",
                                         bg_counted(study->scenario->months, "month").s));
}

void bg_say_payback(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_scenario *scenario = study->scenario;
    const char *candidate = bg_option_phrase(study, bg_candidate(scenario));
    const double base = bg_study_base(study, study->costing->outputs.payback);
    const bool uncertain = bg_study_is_uncertain(study);
    if (is_never_behind(study, findings)) {
        bg_doc_lead(doc, "Payback.",
                    "%s does not fall behind %s in cash%s, so there is nothing to pay back.",
                    bg_capitalized(study, candidate),
                    bg_option_phrase(study, bg_baseline(scenario)),
                    uncertain ? " in any plan" : "");
        return;
    }
    g_autofree char *in_base =
        isinf(base)
            ? g_strdup_printf("does not pay back within %s",
                              bg_counted(scenario->months, "month").s)
            : g_strdup_printf("has paid back after %s", bg_in_unit(study, base, "# months").s);
    bg_doc_lead(doc, "Payback.",
                "In the base plan %s %s. %s%sResale does not count towards payback.%s", candidate,
                in_base, uncertain ? odds_text(study, ever_paid_back(study, findings)) : "",
                uncertain ? ". " : "", payback_note(study));
}

void bg_show_payback(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                     bool with_table) {
    const int months = study->scenario->months;
    const double base = bg_study_base(study, study->costing->outputs.payback),
                 ever = ever_paid_back(study, findings);
    if (!bg_study_is_uncertain(study) || ever == 0 || is_never_behind(study, findings))
        return;
    bg_chart *chart = bg_chart_create(
        "payback", "curves", odds_text(study, ever),
        "Paid back: the cash spent, with any loan still owed, stays at or under the baseline's");
    bg_grid *table = bg_grid_with(">Months from the start|>Chance of having paid back|>95% margin");
    g_autofree double *points = g_new0(double, 2 * ((size_t)months + 1));
    for (int m = 1; m <= months; m++) {
        bg_estimate paid = findings->paid_back[m - 1];
        points[2 * m] = m;
        points[2 * m + 1] = paid.value;
        if (!with_table || (m % (months > 48 ? 12 : 3) != 0 && m < months))
            continue;
        bg_grid_number(table, m, bg_count(m));
        bg_grid_text(table, bg_odds(paid).s);
        bg_grid_text(table, bg_margin(study, paid, BG_PERCENT).s);
    }
    chart->plot_height = 140;
    bg_chart_data(chart, "months, chance", points, (size_t)months + 1, 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_axis(chart, 'x', bg_time_axis(study));
    bg_chart_axis(chart, 'y', (bg_axis){0, 1, "Share of plans", .unit = BG_PERCENT});
    bg_chart_key(chart, "Chance of having paid back");
    bg_chart_mark(chart, base, "Base plan: %s", bg_in_unit(study, base, "# months").s);
    bg_doc_table(doc, table);
    bg_doc_chart(doc, chart);
}
