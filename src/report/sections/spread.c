// How the saving and the costs are spread.
#include "report/sections/sections.h"

#include <math.h>
#include <string.h>

// Charts leave out this share of the plans at each end, so that one freak cannot flatten them.
static const double TRIMMED = 0.005;

static double at_level(const bg_findings *findings, size_t column, double level) {
    return findings->sorted[column][(size_t)(level * (double)(findings->sample_plans - 1) + 0.5)];
}

static double share_under(const bg_findings *findings, size_t column, double limit) {
    size_t low = 0, high = findings->sample_plans;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (findings->sorted[column][middle] < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return (double)low / (double)findings->sample_plans;
}

static bool varies(const bg_findings *findings, size_t column) {
    return at_level(findings, column, 1 - TRIMMED) - at_level(findings, column, TRIMMED) > 0.01;
}

static const char *saving_label(const bg_study *study) {
    return bg_pool_printf(study->pool, "Saving against %s",
                          bg_option_phrase(study, bg_baseline(study->scenario)));
}

bg_chart *bg_saving_histogram(const bg_study *study, const bg_findings *findings) {
    enum { BINS = 60 };
    if (!varies(findings, BG_SAMPLED_SAVING))
        return NULL;
    int saving = study->costing->outputs.saving;
    double low = at_level(findings, BG_SAMPLED_SAVING, TRIMMED),
           base = bg_study_base(study, saving);
    double width = (at_level(findings, BG_SAMPLED_SAVING, 1 - TRIMMED) - low) / (BINS - 2),
           bins[BINS][4];
    bg_axis across = {BG_EMPTY_RANGE, .label = saving_label(study), .unit = BG_MONEY,
                      .currency = study->scenario->currency};
    bg_axis up = {.label = "Share of plans", .unit = BG_PERCENT};
    // Bins meet at 0, so that none has both gains and losses in it.
    for (int i = 0; i < BINS; i++) {
        double left = (floor(low / width) + i) * width,
               right = (floor(low / width) + i + 1) * width;
        double share = share_under(findings, BG_SAMPLED_SAVING, right) -
                       share_under(findings, BG_SAMPLED_SAVING, left);
        memcpy(bins[i], (double[]){left, right, share, right <= 0}, sizeof bins[i]);
        bg_axis_include(&across, left);
        bg_axis_include(&across, right);
        bg_axis_include(&up, 1.08 * share);
    }
    bg_axis_include(&across, base);
    bg_axis_pad(&across, 0.02);
    bg_estimate mean = bg_study_mean(study, saving);
    g_autofree char *title = g_strdup_printf(
        "%s is cheaper in %s of plans, and %s on average",
        bg_candidate(study->scenario)->has_fleet && !bg_baseline(study->scenario)->has_fleet
            ? "Buying"
            : bg_capitalized(study, bg_option_phrase(study, bg_candidate(study->scenario))),
        bg_odds(bg_study_mean(study, study->costing->outputs.against[0].cheaper)).s,
        bg_saves_or_loses(mean.value, bg_money_size(study, mean)).s);
    g_autofree char *subtitle =
        g_strdup_printf("The saving over %s. The taller a bar, the likelier that result",
                        bg_counted(study->scenario->months, "month").s);
    bg_chart *chart = bg_chart_create("saving-distribution", "distribution", title, subtitle);
    chart->plot_height = 150;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', up);
    bool gains = bins[BINS - 1][0] >= 0;
    bg_chart_number(chart, "gains", gains);
    bg_chart_number(chart, "losses", low < 0);
    const bool ties = share_under(findings, BG_SAMPLED_SAVING, BG_SLACK) >
                      share_under(findings, BG_SAMPLED_SAVING, 0);
    if (gains)
        bg_chart_key(chart, "Saves money%s", ties ? ", or ties" : "");
    if (low < 0)
        bg_chart_key(chart, "Loses money");
    bg_chart_mark(chart, base, "Base plan: %s", bg_money(study, base).s);
    bg_chart_mark(chart, mean.value, "Average: %s", bg_estimated(study, mean, BG_MONEY).s);
    bg_chart_data(chart, "left, right, share, losing", (const double *)bins, BINS, 4);
    return chart;
}

static bg_chart *s_curves(const bg_study *study, const bg_findings *findings, const char *name,
                          const char *title, const char *label, size_t first, size_t last) {
    enum { POINTS = 200 };
    bg_chart *chart =
        bg_chart_create(name, "curves", title,
                        "Read up from an amount to the share of plans that come in at or under it");
    bg_axis across = {BG_EMPTY_RANGE, .label = label, .unit = BG_MONEY,
                      .currency = study->scenario->currency};
    for (size_t column = first; column <= last; column++) {
        double points[POINTS][2];
        for (size_t i = 0; i < POINTS; i++) {
            points[i][1] = TRIMMED + (1 - 2 * TRIMMED) * (double)i / (POINTS - 1);
            points[i][0] = at_level(findings, column, points[i][1]);
            bg_axis_include(&across, points[i][0]);
        }
        bg_chart_data(chart, "amount, share of plans", (const double *)points, POINTS, 2);
        bg_chart_push_number(chart, "has_band", 0);
    }
    bg_axis_pad(&across, 0.03);
    chart->plot_height = 190;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', (bg_axis){0, 1, "Share of plans", .unit = BG_PERCENT});
    return chart;
}

static const char *saving_or_loss(const bg_study *study, bg_estimate saving) {
    if (bg_is_tie(saving.value))
        return "a tie";
    return bg_pool_printf(study->pool, "a %s of %s", saving.value < 0 ? "loss" : "saving",
                          bg_money_size(study, saving).s);
}

static const char *range_text(const bg_study *study) {
    const int saving = study->costing->outputs.saving;
    const bg_estimate p10 = bg_study_percentile(study, saving, BG_P10),
                      p90 = bg_study_percentile(study, saving, BG_P90);
    if (bg_is_tie(p10.value) && bg_is_tie(p90.value))
        return "At least eight plans in ten are a tie";
    return bg_pool_printf(study->pool, "Eight plans in ten fall between %s and %s",
                          saving_or_loss(study, p10),
                          p10.value * p90.value > 0 ? bg_pool_printf(study->pool, "one of %s",
                                                                     bg_money_size(study, p90).s)
                                                    : saving_or_loss(study, p90));
}

static void say_range(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const int saving = study->costing->outputs.saving;
    const double base = bg_study_base(study, saving);
    bg_doc_say(doc,
               "A spreadsheet would give one number: the base plan's, %s. In fact %s of plans do "
               "worse than that, and the middle plan is %s. %s.",
               saving_or_loss(study, bg_certain(base)),
               bg_odds(bg_certain(share_under(findings, BG_SAMPLED_SAVING, base - 0.005))).s,
               saving_or_loss(study, bg_study_percentile(study, saving, BG_P50)),
               range_text(study));
}

// A budget is paid in cash, which a cost that counts resale or is discounted understates.
static const char *cash_caveat(const bg_study *study, bg_estimate budget) {
    bg_estimate cash = bg_study_percentile(
        study, bg_study_output(study, study->scenario->gate.candidate, BG_CASH_OUT), BG_P80);
    return cash.value > 1.005 * budget.value
               ? bg_pool_printf(study->pool,
                                " The cash to set aside, before any resale or discounting, is %s.",
                                bg_estimated(study, cash, BG_MONEY).s)
               : "";
}

void bg_say_spread(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_scenario *scenario = study->scenario;
    if (findings->sample_plans < 2)
        bg_doc_say(doc, "One plan shows no range. Ask for more with --plans.");
    else if (varies(findings, BG_SAMPLED_SAVING))
        say_range(doc, study, findings);
    else if (bg_is_tie(at_level(findings, BG_SAMPLED_SAVING, 0.5)))
        bg_doc_say(doc, "%s costs the same as %s in %severy plan.",
                   bg_capitalized(study, bg_option_phrase(study, bg_candidate(scenario))),
                   bg_option_phrase(study, bg_baseline(scenario)),
                   bg_always_ties(study) ? "" : "nearly ");
    else
        bg_doc_say(doc,
                   "The uncertain inputs hardly move the saving: it is %s in nearly every plan.",
                   bg_money(study, at_level(findings, BG_SAMPLED_SAVING, 0.5)).s);
}

static bool costs_vary(const bg_findings *findings) {
    return varies(findings, BG_SAMPLED_COST) || varies(findings, BG_SAMPLED_BASELINE_COST);
}

void bg_say_budget(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_scenario *scenario = study->scenario;
    if (!costs_vary(findings))
        return;
    int cost = bg_study_output(study, scenario->gate.candidate, BG_COST);
    double base = bg_study_base(study, cost);
    bg_estimate budget = bg_study_percentile(study, cost, BG_P80), contingency = budget;
    contingency.value -= base;
    const char *candidate = bg_option_phrase(study, bg_candidate(scenario));
    g_autofree char *needed =
        contingency.value < 0.5
            ? g_strdup("which needs no contingency")
            : g_strdup_printf("which includes a contingency of %s%s%s%s",
                              bg_money_size(study, contingency).s, base > 0 ? " (" : "",
                              base > 0 ? bg_fixed(contingency.value / base, 1, BG_PERCENT, "").s
                                       : "",
                              base > 0 ? ")" : "");
    if (!varies(findings, BG_SAMPLED_COST) && contingency.value < 0.5)
        bg_doc_lead(doc, "Budget.",
                    "The cost of %s hardly varies: budget %s, with no contingency.%s", candidate,
                    bg_estimated(study, budget, BG_MONEY).s, cash_caveat(study, budget));
    else
        bg_doc_lead(doc, "Budget.",
                    "In the base plan %s costs %s, and %s of plans cost more. For 80%% confidence, "
                    "budget %s, %s.%s",
                    candidate, bg_money(study, base).s,
                    bg_odds(bg_certain(1 - share_under(findings, BG_SAMPLED_COST, base + 0.005))).s,
                    bg_estimated(study, budget, BG_MONEY).s, needed, cash_caveat(study, budget));
}

void bg_show_s_curves(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_scenario *scenario = study->scenario;
    if (varies(findings, BG_SAMPLED_SAVING)) {
        const double saving = bg_study_base(study, study->costing->outputs.saving);
        bg_chart *chart = s_curves(study, findings, "saving-s-curve", range_text(study),
                                   saving_label(study), BG_SAMPLED_SAVING, BG_SAMPLED_SAVING);
        bg_chart_key(chart, "Saving");
        bg_chart_mark(chart, saving, "Base plan: %s", bg_money(study, saving).s);
        bg_chart_mark(chart, 0, "Break-even");
        bg_doc_chart(doc, chart);
    }
    if (!costs_vary(findings))
        return;
    const int cost = bg_study_output(study, scenario->gate.candidate, BG_COST);
    const double base = bg_study_base(study, cost);
    const bg_estimate budget = bg_study_percentile(study, cost, BG_P80);
    const char *candidate = bg_option_phrase(study, bg_candidate(scenario));
    g_autofree char *title =
        g_strdup_printf("%s costs at most %s in 80%% of plans", bg_capitalized(study, candidate),
                        bg_estimated(study, budget, BG_MONEY).s);
    bg_chart *chart = s_curves(study, findings, "cost-s-curve", title, "Total cost",
                               BG_SAMPLED_COST, BG_SAMPLED_BASELINE_COST);
    bg_chart_key(chart, "%s", bg_capitalized(study, candidate));
    bg_chart_key(chart, "%s",
                 bg_capitalized(study, bg_option_phrase(study, bg_baseline(scenario))));
    bg_chart_mark(chart, base, "Base plan: %s", bg_money(study, base).s);
    bg_chart_mark(chart, budget.value, "80%% budget: %s", bg_estimated(study, budget, BG_MONEY).s);
    bg_doc_chart(doc, chart);
}
