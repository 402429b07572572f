// Cash over time: the cumulative curves, quarters and runway.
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

bg_chart *bg_cash_chart(const bg_study *study, const bg_cash *cash) {
    static const bg_cash_curve order[] = {BG_CANDIDATE_CASH, BG_BASELINE_CASH,
                                          BG_CANDIDATE_EXPENSE};
    const bg_scenario *scenario = study->scenario;
    const char *candidate = bg_option_phrase(study, bg_candidate(scenario)),
               *baseline = bg_option_phrase(study, bg_baseline(scenario));
    bool uncertain = bg_study_is_uncertain(study);
    g_autofree char *title = cash_finding(study);
    g_autofree char *subtitle = g_strconcat(
        uncertain ? "Lines are the middle plan, and bands hold eight plans in ten. " : "",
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

void bg_show_quarters(bg_doc *doc, const bg_study *study, const bg_cash *cash) {
    const bg_scenario *scenario = study->scenario;
    bool uncertain = bg_study_is_uncertain(study);
    bg_grid *table = bg_grid_with("Cash out in the quarter");
    for (bg_cash_curve curve = BG_CANDIDATE_EXPENSE; curve-- > 0;) {
        const char *name = bg_capitalized(
            study, bg_option_phrase(
                       study, (curve == BG_CANDIDATE_CASH ? bg_candidate : bg_baseline)(scenario)));
        bg_grid_column(table, uncertain ? bg_pool_printf(study->pool, "%s: average", name) : name,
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

void bg_show_cash(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    say_deepest(doc, study, &findings->cash);
    bg_doc_chart(doc, bg_cash_chart(study, &findings->cash));
    bg_say_payback(doc, study, findings);
    if (study->scenario->has_company)
        say_runway(doc, study);
}
