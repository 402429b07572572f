// Cash over time: the cumulative curves, quarters, payback and runway.
#include "report/sections/sections.h"

#include <math.h>

bg_axis bg_time_axis(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    return (bg_axis){0,
                     scenario->months,
                     scenario->start ? "" : "Months from the start",
                     BG_PLAIN,
                     .start_month = scenario->start,
                     .in_months = true};
}

static char *cash_finding(const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    bg_estimate ours = bg_study_percentile(
        study, bg_study_output(study, scenario->gate.candidate, BG_CASH_OUT), BG_P50);
    bg_estimate theirs = bg_study_percentile(
        study, bg_study_output(study, scenario->gate.rivals[0], BG_CASH_OUT), BG_P50);
    const char *against = bg_is_tie(ours.value - theirs.value)
                              ? "the same as"
                              : bg_pool_printf(study->pool, "against %s for",
                                               bg_estimated(study, theirs, BG_MONEY).s);
    return g_strdup_printf("%s %spays out %s in all, %s %s",
                           bg_capitalized(study, bg_option_phrase(study, bg_candidate(scenario))),
                           bg_study_is_uncertain(study) ? "typically " : "",
                           bg_estimated(study, ours, BG_MONEY).s, against,
                           bg_option_phrase(study, bg_baseline(scenario)));
}

// How far ahead of the baseline's the candidate's spending gets, on average, and when.
static void say_deepest(bg_doc *doc, const bg_study *study, const bg_cash *cash) {
    double deepest = 0;
    int month = 0;
    for (size_t m = 0; m < cash->months; m++) {
        double gap = cash->cumulative[BG_CANDIDATE_CASH][m].mean.value -
                     cash->cumulative[BG_BASELINE_CASH][m].mean.value;
        month = gap > deepest ? (int)m : month;
        deepest = fmax(gap, deepest);
    }
    const char *candidate = bg_option_phrase(study, bg_candidate(study->scenario)),
               *baseline = bg_option_phrase(study, bg_baseline(study->scenario)),
               *average = bg_study_is_uncertain(study) ? ", on average" : "";
    if (deepest < 1)
        bg_doc_say(doc, "At no month's end has %s paid out more than %s%s.", candidate, baseline,
                   average);
    else
        bg_doc_say(doc,
                   "The call on cash is greatest at the end of %s, when %s has paid out %s more "
                   "than %s%s.",
                   bg_scenario_month(study->scenario, month).s, candidate,
                   bg_money(study, deepest).s, baseline, average);
}

static bg_chart *cash_chart(const bg_study *study, const bg_cash *cash) {
    static const bg_cash_curve order[] = {BG_CANDIDATE_CASH, BG_BASELINE_CASH,
                                          BG_CANDIDATE_EXPENSE};
    const bg_scenario *scenario = study->scenario;
    const char *candidate = bg_option_phrase(study, bg_candidate(scenario)),
               *baseline = bg_option_phrase(study, bg_baseline(scenario));
    bool uncertain = bg_study_is_uncertain(study);
    g_autofree char *title = cash_finding(study);
    g_autofree char *subtitle = g_strconcat(
        uncertain ? "Medians, with bands from P10 to P90. " : "",
        bg_candidate(scenario)->has_fleet
            ? "The P&L view spreads the purchase as depreciation, and counts the resale"
            : "The P&L view counts costs when they are incurred, not when they are paid",
        NULL);
    bg_chart *chart = bg_chart_create("cash", "curves", title, subtitle);
    bg_axis up = {
        .label = "Spent so far, undiscounted", .unit = BG_MONEY, .currency = scenario->currency};
    g_autofree double *points = g_new0(double, 4 * (cash->months + 1));
    for (size_t i = 0; i < BG_CASH_CURVES; i++) {
        for (size_t m = 0; m < cash->months; m++) {
            const bg_estimate *at = cash->cumulative[order[i]][m].percentiles;
            double *point = points + 4 * (m + 1);
            point[0] = (double)m + 1;
            point[1] = at[BG_P50].value;
            bg_axis_include(&up, point[2] = at[BG_P10].value);
            bg_axis_include(&up, 1.04 * (point[3] = at[BG_P90].value));
        }
        bg_chart_data(chart, "months, median, P10, P90", points, cash->months + 1, 4);
        bg_chart_push_number(chart, "has_band", uncertain);
        bg_chart_key(chart, "%s: %s", order[i] == BG_CANDIDATE_EXPENSE ? "P&L view" : "Cash",
                     order[i] == BG_BASELINE_CASH ? baseline : candidate);
    }
    bg_chart_axis(chart, 'x', bg_time_axis(study));
    bg_chart_axis(chart, 'y', up);
    chart->plot_height = 220;
    return chart;
}

static void add_quarter(bg_grid *table, const bg_scenario *scenario, int first) {
    int last = MIN(first + 2, scenario->months - 1);
    bg_word from = bg_scenario_month(scenario, first), to = bg_scenario_month(scenario, last);
    if (first == last)
        bg_grid_text(table, from.s);
    else if (!scenario->start)
        bg_grid_printf(table, "months %d to %d", first, last);
    else // "Jan to Mar 2027", or both years if they differ
        bg_grid_printf(table, "%.*s to %s",
                       g_str_equal(from.s + 3, to.s + 3) ? 3 : (int)sizeof from.s, from.s, to.s);
}

static void show_quarters(bg_doc *doc, const bg_study *study, const bg_cash *cash) {
    const bg_scenario *scenario = study->scenario;
    bool uncertain = bg_study_is_uncertain(study);
    bg_grid *table = bg_grid_with("Cash out in the quarter");
    for (bg_cash_curve curve = BG_CANDIDATE_EXPENSE; curve-- > 0;) {
        const char *name = bg_capitalized(
            study, bg_option_phrase(
                       study, (curve == BG_CANDIDATE_CASH ? bg_candidate : bg_baseline)(scenario)));
        bg_grid_column(table, uncertain ? bg_pool_printf(study->pool, "%s: expected", name) : name,
                       true);
        bg_grid_column(table, "P90", true);
    }
    for (size_t quarter = 0; quarter < cash->quarters; quarter++) {
        add_quarter(table, scenario, 3 * (int)quarter);
        for (bg_cash_curve curve = BG_CANDIDATE_EXPENSE; curve-- > 0;) {
            const bg_summary *spent = &cash->quarterly[curve][quarter];
            bg_cell_estimate(table, study, spent->mean, BG_MONEY);
            bg_cell_estimate(table, study, uncertain ? spent->percentiles[BG_P90] : bg_certain(NAN),
                             BG_MONEY);
        }
    }
    bg_doc_table(doc, table);
}

static void say_runway(bg_doc *doc, const bg_study *study) {
    const bg_scenario *scenario = study->scenario;
    const size_t options[] = {scenario->gate.candidate, scenario->gate.rivals[0]};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        bg_estimate runs_out =
            bg_study_mean(study, bg_study_output(study, options[i], BG_RUNS_OUT));
        const bg_summary *runway = &study->summaries[bg_study_output(study, options[i], BG_RUNWAY)];
        g_string_append_printf(text, "%sWith %s, cash ", i ? " " : "",
                               bg_option_phrase(study, &scenario->options[options[i]]));
        if (runs_out.value == 0)
            g_string_append_printf(text, "lasts the whole horizon%s.",
                                   bg_study_is_uncertain(study) ? " in every plan" : "");
        else if (bg_study_is_uncertain(study))
            g_string_append_printf(text,
                                   "runs out within the horizon in %s of plans; when it does, it "
                                   "has lasted %s on average.",
                                   bg_odds(runs_out).s,
                                   bg_estimated(study, runway->mean, "# months").s);
        else
            g_string_append_printf(text, "runs out after %s.",
                                   bg_estimated(study, runway->mean, "# months").s);
    }
    bg_doc_lead(doc, "Runway.", "%s", text->str);
}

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

void bg_show_payback(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                     bool with_table) {
    const bg_scenario *scenario = study->scenario;
    const bg_outputs *outputs = &study->costing->outputs;
    int months = scenario->months;
    double base = bg_study_base(study, outputs->payback);
    if (base <= 1 && findings->paid_back[0].value == 1 &&
        bg_account_of(study, bg_candidate(scenario))->capex == 0) {
        bg_doc_lead(doc, "Payback.",
                    "%s does not fall behind %s in cash%s, so there is nothing to pay back.",
                    bg_capitalized(study, bg_option_phrase(study, bg_candidate(scenario))),
                    bg_option_phrase(study, bg_baseline(scenario)),
                    bg_study_is_uncertain(study) ? " in any plan" : "");
        return;
    }
    bg_estimate ever = findings->paid_back[months - 1];
    if (study->summaries)
        ever.value = 1 - bg_study_mean(study, outputs->no_payback).value;
    g_autofree char *in_base =
        isinf(base)
            ? g_strdup_printf("does not pay back within %s", bg_counted(months, "month").s)
            : g_strdup_printf("has paid back after %s", bg_in_unit(study, base, "# months").s);
    g_autofree char *odds =
        g_strdup_printf("%s%s paid back within %s",
                        ever.value == 0   ? "No"
                        : ever.value == 1 ? "Every"
                                          : bg_odds(ever).s,
                        ever.value == 0 || ever.value == 1 ? " plan has" : " of plans have",
                        bg_counted(months, "month").s);
    bool uncertain = bg_study_is_uncertain(study);
    bg_doc_lead(
        doc, "Payback.", "In the base plan %s %s. %s%sResale does not count towards payback.%s",
        bg_option_phrase(study, bg_candidate(scenario)), in_base,
        uncertain ? bg_capitalized(study, odds) : "", uncertain ? ". " : "", payback_note(study));
    if (!uncertain || ever.value == 0)
        return;
    bg_chart *chart = bg_chart_create(
        "payback", "curves", bg_capitalized(study, odds),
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

void bg_show_cash(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    say_deepest(doc, study, &findings->cash);
    bg_doc_chart(doc, cash_chart(study, &findings->cash));
    show_quarters(doc, study, &findings->cash);
    bg_show_payback(doc, study, findings, false);
    if (study->scenario->has_company)
        say_runway(doc, study);
}
