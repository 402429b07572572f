// Where the decision flips along one parameter.
#include "report/sections/sections.h"

#include <math.h>

// "above 54.7%", "above 3 and below 11", "at every value tried" or NULL for never.
static const char *where_it_holds(const bg_study *study, const bg_parameter *parameter,
                                  const bg_crossings *crossings) {
    if (crossings->count == 0)
        return crossings->holds_at_start ? "at every value tried" : NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < crossings->count; i++) {
        bool above = crossings->list[i].holds_above;
        g_string_append_printf(text, "%s%s %s",
                               i == 0             ? ""
                               : above            ? ", and again "
                               : parameter->whole ? " "
                                                  : " and ",
                               parameter->whole ? (above ? "from" : "up to")
                                                : (above ? "above" : "below"),
                               bg_in_unit(study, crossings->list[i].at, parameter->unit).s);
    }
    return bg_pool_adopt(study->pool, g_string_free(text, FALSE));
}

static char *odds_finding(const bg_study *study, const bg_curve *curve) {
    const char *parameter = bg_the(study, curve->parameter.label),
               *where = bg_confident_text(study, curve);
    if (where)
        return g_strdup_printf("the gate passes in at least %s of plans with %s at %s",
                               bg_percent(bg_confidence(study)).s, parameter, where);
    return g_strdup_printf("the gate passes in %s %s of plans at every value tried for %s",
                           curve->points[0].passes.value >= bg_confidence(study) ? "at least"
                                                                                 : "under",
                           bg_percent(bg_confidence(study)).s, parameter);
}

static char *curve_title(const bg_study *study, const bg_curve *curve) {
    const char *candidate = bg_option_phrase(study, bg_candidate(study->scenario)),
               *parameter = bg_the(study, curve->parameter.label);
    const bg_curve_point *first = curve->points, *last = first + curve->count - 1;
    if (curve->output != study->costing->outputs.saving)
        return g_strdup_printf(
            "In the base plan %s is %s with %s at %s, and %s at %s",
            bg_the(study, study->costing->outputs.about[curve->output].label),
            bg_outcome_text(study, curve->output, bg_certain(first->base_outcome)).s, parameter,
            bg_in_unit(study, first->value, curve->parameter.unit).s,
            bg_outcome_text(study, curve->output, bg_certain(last->base_outcome)).s,
            bg_in_unit(study, last->value, curve->parameter.unit).s);
    if (curve->flips.only_ties)
        return g_strdup_printf("In the base plan %s ties with %s at every value tried for %s",
                               candidate, bg_option_phrase(study, bg_baseline(study->scenario)),
                               parameter);
    if (curve->flips.even.count == 0)
        return g_strdup_printf(
            "In the base plan %s %s at any value tried for %s", candidate,
            curve->flips.even.holds_at_start ? "does not lose money" : "loses money", parameter);
    return g_strdup_printf("%s breaks even with %s at %s", bg_capitalized(study, candidate),
                           parameter,
                           bg_in_unit(study, curve->flips.even.nearest, curve->parameter.unit).s);
}

static bg_axis parameter_axis(const bg_study *study, const bg_curve *curve) {
    return (bg_axis){curve->points[0].value, curve->points[curve->count - 1].value,
                     bg_axis_label(study, curve->parameter.label, curve->parameter.unit),
                     .unit = curve->parameter.unit, .currency = study->scenario->currency};
}

static void mark_value(bg_chart *chart, const bg_study *study, const bg_curve *curve,
                       const char *what, double at) {
    bg_chart_mark(chart, at, "%s: %s", what,
                  bg_in_unit(study, at, bg_bare_unit(curve->parameter.unit)).s);
}

static bg_chart *band_chart(const bg_study *study, const bg_curve *curve, const char *name) {
    const bg_output *about = &study->costing->outputs.about[curve->output];
    bool uncertain = bg_study_is_uncertain(study);
    g_autofree double *band = g_new(double, 4 * curve->count),
                      *base = g_new(double, 2 * curve->count);
    bg_axis up = {BG_EMPTY_RANGE, .label = bg_axis_label(study, about->label, about->unit),
                  .unit = about->unit, .currency = study->scenario->currency};
    size_t count = 0;
    for (const bg_curve_point *point = curve->points; point < curve->points + curve->count;
         point++) {
        const bg_estimate *at = point->outcome.percentiles;
        const double values[] = {at[BG_P50].value, at[BG_P10].value, at[BG_P90].value,
                                 point->base_outcome};
        if (isnan(values[0]))
            continue;
        band[4 * count] = base[2 * count] = point->value;
        for (size_t k = 0; k < 3; k++)
            bg_axis_include(&up,
                            band[4 * count + 1 + k] = bg_censored(study, curve->output, values[k]));
        bg_axis_include(&up, base[2 * count++ + 1] = bg_censored(study, curve->output, values[3]));
    }
    if (up.low > up.high)
        return NULL;
    if (curve->output == study->costing->outputs.saving)
        bg_axis_include(&up, 0);
    bg_axis_pad(&up, 0.04);
    g_autofree char *title = curve_title(study, curve);
    g_autofree char *subtitle =
        g_strconcat(curve->parameter.is_decision ? "The scenario is sized again at each value"
                                                 : "The fleet and any reservations stay as sized",
                    bg_censoring_note(study, curve->output), NULL);
    bg_chart *chart = bg_chart_create(name, "curves", title, subtitle);
    bg_chart_axis(chart, 'x', parameter_axis(study, curve));
    bg_chart_axis(chart, 'y', up);
    chart->plot_height = 210;
    if (uncertain) {
        bg_chart_data(chart, "value, median, P10, P90", band, count, 4);
        bg_chart_push_number(chart, "has_band", 1);
        bg_chart_key(chart, "Median, and P10 to P90");
    }
    bg_chart_data(chart, "value, base plan", base, count, 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_key(chart, "Base plan");
    mark_value(chart, study, curve, "Base value", curve->parameter.base);
    mark_value(chart, study, curve, "Base plan breaks even", curve->flips.even.nearest);
    mark_value(chart, study, curve, "Base plan meets the gate's ratio",
               curve->flips.ratio_line.nearest);
    return chart;
}

static bg_chart *odds_chart(const bg_study *study, const bg_curve *curve, const char *name) {
    g_autofree char *finding = odds_finding(study, curve), *file = g_strconcat(name, "-odds", NULL);
    const char *title = bg_capitalized(study, finding);
    bg_chart *chart = bg_chart_create(
        file, "curves", title,
        "The other inputs are drawn given each value. The level line is the confidence required");
    g_autofree double *points = g_new(double, 2 * curve->count);
    for (int cheaper = 0; cheaper < 2; cheaper++) {
        for (size_t i = 0; i < curve->count; i++) {
            points[2 * i] = curve->points[i].value;
            points[2 * i + 1] =
                (cheaper ? curve->points[i].cheaper : curve->points[i].passes).value;
        }
        bg_chart_data(chart, "value, chance", points, curve->count, 2);
        bg_chart_push_number(chart, "has_band", 0);
        bg_chart_key(chart, cheaper ? "Is cheaper than the baseline" : "Passes the gate");
    }
    bg_chart_axis(chart, 'x', parameter_axis(study, curve));
    bg_chart_axis(chart, 'y', (bg_axis){0, 1, "Share of plans", .unit = BG_PERCENT});
    bg_chart_number(chart, "level", bg_confidence(study));
    mark_value(chart, study, curve, "Base value", curve->parameter.base);
    return chart;
}

static void show_points(bg_doc *doc, const bg_study *study, const bg_curve *curve) {
    bg_grid *table = bg_grid_create();
    bg_grid_column(table, bg_axis_label(study, curve->parameter.label, curve->parameter.unit),
                   true);
    bg_grid_column(table,
                   bg_pool_printf(study->pool, "%s, base plan",
                                  study->costing->outputs.about[curve->output].label),
                   true);
    static const char *const titles[] = {"P10", "Median", "P90", "Cheaper", "Passes the gate"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        bg_grid_column(table, titles[i], true);
    size_t step = curve->count > 16 ? 2 : 1;
    for (size_t i = 0; i < curve->count; i += step) {
        const bg_curve_point *point = &curve->points[i];
        const bg_estimate *at = point->outcome.percentiles,
                          shown[] = {bg_certain(point->base_outcome), at[BG_P10], at[BG_P50],
                                     at[BG_P90]};
        bg_grid_text(table, bg_in_unit(study, point->value, bg_bare_unit(curve->parameter.unit)).s);
        for (size_t k = 0; k < G_N_ELEMENTS(shown); k++)
            bg_grid_text(table, k == 0 || bg_study_is_uncertain(study)
                                    ? bg_outcome_text(study, curve->output, shown[k]).s
                                    : NULL);
        bg_grid_text(table, bg_odds_or_answer(study, point->cheaper).s);
        bg_grid_text(table, bg_odds_or_answer(study, point->passes).s);
    }
    bg_doc_table(doc, table);
}

static bool baseline_reserves(const bg_scenario *scenario) {
    const bg_option *baseline = bg_baseline(scenario);
    for (const bg_row *row = baseline->rows; row < baseline->rows + baseline->row_count; row++)
        if (row->kind == BG_PERIOD && row->term == BG_RESERVED)
            return true;
    return false;
}

static void append_flips(GString *text, const bg_study *study, const bg_curve *curve) {
    const bg_flips *flips = &curve->flips;
    const char *even = where_it_holds(study, &curve->parameter, &flips->even),
               *ratio = where_it_holds(study, &curve->parameter, &flips->ratio_line),
               *all = where_it_holds(study, &curve->parameter, &flips->all_lines);
    g_string_append_printf(text, " With the rest at base, %s ",
                           bg_option_phrase(study, bg_candidate(study->scenario)));
    if (!flips->only_ties && even && g_strcmp0(even, ratio) == 0) {
        g_string_append_printf(text, "saves money and meets the gate's ratio %s.", even);
    } else {
        if (flips->only_ties)
            g_string_append_printf(text, "ties with %s at every value tried",
                                   bg_option_phrase(study, bg_baseline(study->scenario)));
        else
            g_string_append_printf(text, "%s%s",
                                   even ? "breaks even or better " : "never breaks even",
                                   even ? even : "");
        if (flips->has_no_ratio)
            g_string_append(text,
                            ". Its ratio is undefined because there is no cost to divide by, so "
                            "that line of the gate cannot hold.");
        else
            g_string_append_printf(text, ", and %smeets the gate's ratio%s%s.",
                                   ratio ? "" : "never ", ratio ? " " : "", ratio ? ratio : "");
    }
    if (ratio && g_strcmp0(all, ratio) != 0)
        g_string_append_printf(
            text, all ? " It passes the whole gate %s." : " It never passes the whole gate%s.",
            all ? all : "");
}

// The saving is 0 all along the curve, in every plan.
static bool is_flat_tie(const bg_study *study, const bg_curve *curve) {
    bool flat = curve->flips.only_ties && curve->output == study->costing->outputs.saving;
    for (const bg_curve_point *point = curve->points; point < curve->points + curve->count; point++)
        flat &= point->cheaper.value == 0 && point->outcome.mean.value == 0;
    return flat;
}

void bg_say_curve(bg_doc *doc, const bg_study *study, const bg_curve *curve, bool in_full) {
    const bg_parameter *parameter = &curve->parameter;
    g_autoptr(GString) text = g_string_new(NULL);
    if (g_str_equal(parameter->name, BG_UTILIZATION_PARAMETER) && parameter->override.count > 1)
        g_string_printf(
            text,
            "Here all steady work is set to one utilization. It averages %s in the base plan.",
            bg_in_unit(study, parameter->base, parameter->unit).s);
    else
        g_string_printf(
            text, "Its base value is %s%s.", bg_in_unit(study, parameter->base, parameter->unit).s,
            bg_moves_other_rents(parameter) ? ", and the other rental prices move in proportion"
                                            : "");
    append_flips(text, study, curve);
    if (g_str_equal(parameter->name, BG_UTILIZATION_PARAMETER) && !curve->flips.only_ties &&
        baseline_reserves(study->scenario))
        g_string_append(text, " The baseline pays for its reservations whether or not they are "
                              "used, so idle time costs it too.");
    // Where the gate fails, the appendix gives the value to negotiate for instead.
    if (bg_study_is_uncertain(study) && curve->count > 0 && (in_full || study->verdict.odds_pass))
        g_string_append_printf(text, " With the rest uncertain, %s.",
                               (char *)bg_pool_adopt(study->pool, odds_finding(study, curve)));
    double reach = 0;
    for (const bg_curve_point *point = curve->points;
         in_full && point < curve->points + curve->count; point++)
        reach = fmax(reach, fmax(bg_reach(point->passes), bg_reach(point->cheaper)));
    g_string_append(text, bg_odds_note(study, curve->plans, reach));
    bg_doc_lead(doc, bg_pool_printf(study->pool, "%s.", bg_capitalized(study, parameter->label)),
                "%s", text->str);
    if (in_full)
        show_points(doc, study, curve);
}

void bg_show_curve(bg_doc *doc, const bg_study *study, const bg_curve *curve) {
    if (curve->count < 2)
        return;
    // A path is a user's text, so only its plainest characters go into a file's name.
    g_autofree char *chart_name =
        g_strcanon(g_strdup_printf("breakeven-%.80s", curve->parameter.name),
                   G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    (is_flat_tie(study, curve) ? bg_doc_extra_chart
                               : bg_doc_chart)(doc, band_chart(study, curve, chart_name));
    if (bg_study_is_uncertain(study))
        bg_doc_extra_chart(doc, odds_chart(study, curve, chart_name));
}
