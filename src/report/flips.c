// Where the decision flips along one lever.
#include "base/text.h"
#include "report/ranking.h"
#include "report/sections.h"

#include <math.h>

static bg_word confidence_text(const bg_study *study) {
    return bg_percent(bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE));
}

// "above 54.7%", "above 3 and below 11", "at every value tried" or NULL for never.
static const char *where_it_holds(const bg_study *study, const bg_lever *lever,
                                  const bg_crossings *crossings) {
    if (crossings->count == 0)
        return crossings->holds_at_start ? "at every value tried" : NULL;
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < crossings->count; i++) {
        bool above = crossings->list[i].holds_above;
        g_string_append_printf(text, "%s%s %s",
                               i == 0  ? ""
                               : above ? ", and again "
                                       : " and ",
                               lever->whole ? (above ? "from" : "up to")
                                            : (above ? "above" : "below"),
                               bg_in_unit(study, crossings->list[i].at, lever->unit).s);
    }
    return bg_pool_adopt(study->pool, g_string_free(text, FALSE));
}

static bool is_confident(const bg_study *study, const bg_curve_point *point) {
    return point->passes.value >=
           bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE);
}

// To the three digits shown, and towards the side on which the gate passes.
static double confident_value(const bg_curve *curve) {
    double value = curve->confident.value;
    if (value == 0 || curve->lever.whole)
        return value;
    double step = pow(10, floor(log10(fabs(value))) - 2);
    return step * (curve->confident_above ? ceil(value / step - 1e-9) : floor(value / step + 1e-9));
}

// "$5.46/GPU-hour or more"; NULL if the odds never cross the confidence required.
static const char *confident_text(const bg_study *study, const bg_curve *curve) {
    if (isnan(curve->confident.value))
        return NULL;
    bool fails_again = false;
    for (const bg_curve_point *point = curve->points; point < curve->points + curve->count; point++)
        fails_again |= (point->value > curve->confident.value) == curve->confident_above &&
                       !is_confident(study, point);
    return bg_pool_printf(study->pool, "%s or %s%s",
                          bg_in_unit(study, confident_value(curve), curve->lever.unit).s,
                          fails_again ? "a little " : "", curve->confident_above ? "more" : "less");
}

static char *odds_finding(const bg_study *study, const bg_curve *curve) {
    const char *lever = bg_in_sentence(study, curve->lever.label),
               *where = confident_text(study, curve);
    if (where)
        return g_strdup_printf("the gate passes in at least %s of plans with %s at %s",
                               confidence_text(study).s, lever, where);
    return g_strdup_printf("the gate passes in %s %s of plans at every value tried for %s",
                           is_confident(study, curve->points) ? "at least" : "under",
                           confidence_text(study).s, lever);
}

static char *curve_title(const bg_study *study, const bg_curve *curve) {
    const char *candidate =
        bg_capitalized(study, bg_option_phrase(study, bg_candidate(study->scenario)));
    const char *lever = bg_in_sentence(study, curve->lever.label);
    if (curve->flips.even.count == 0)
        return g_strdup_printf("%s is %s in the base plan at every value tried for %s", candidate,
                               curve->flips.even.holds_at_start ? "no dearer" : "dearer", lever);
    return g_strdup_printf("%s breaks even with %s at %s", candidate, lever,
                           bg_in_unit(study, curve->flips.even.nearest, curve->lever.unit).s);
}

static bg_axis lever_axis(const bg_study *study, const bg_curve *curve) {
    return (bg_axis){curve->points[0].value, curve->points[curve->count - 1].value,
                     bg_axis_label(study, curve->lever.label, curve->lever.unit),
                     .unit = curve->lever.unit, .currency = study->scenario->currency};
}

static void mark_value(bg_chart *chart, const bg_study *study, const bg_curve *curve,
                       const char *what, bg_estimate at) {
    bg_chart_mark(chart, at.value, "%s: %s", what,
                  bg_estimated(study, at, bg_bare_unit(curve->lever.unit)).s);
}

static bg_chart *band_chart(const bg_study *study, const bg_curve *curve, const char *name) {
    const bg_output *about = &study->costing->outputs.about[curve->output];
    bool uncertain = bg_study_is_uncertain(study);
    g_autofree double *band = g_new(double, 4 * curve->count),
                      *base = g_new(double, 2 * curve->count);
    bg_axis up = {BG_EMPTY_RANGE, .label = bg_axis_label(study, about->label, about->unit),
                  .unit = about->unit, .currency = study->scenario->currency};
    for (size_t i = 0; i < curve->count; i++) {
        const bg_curve_point *point = &curve->points[i];
        band[4 * i] = base[2 * i] = point->value;
        bg_axis_include(&up, base[2 * i + 1] = point->base_outcome);
        bg_axis_include(&up, band[4 * i + 1] = point->outcome.percentiles[BG_P50].value);
        bg_axis_include(&up, band[4 * i + 2] = point->outcome.percentiles[BG_P10].value);
        bg_axis_include(&up, band[4 * i + 3] = point->outcome.percentiles[BG_P90].value);
    }
    if (up.low > up.high)
        return NULL;
    if (curve->output == study->costing->outputs.saving)
        bg_axis_include(&up, 0);
    bg_axis_pad(&up, 0.04);
    g_autofree char *title = curve_title(study, curve);
    bg_chart *chart =
        bg_chart_create(name, "curves", title,
                        curve->lever.is_decision ? "The scenario is sized again at each value"
                                                 : "The fleet and any reservations stay as sized");
    bg_chart_axis(chart, 'x', lever_axis(study, curve));
    bg_chart_axis(chart, 'y', up);
    if (uncertain) {
        bg_chart_data(chart, "value, median, P10, P90", band, curve->count, 4);
        bg_chart_push_number(chart, "has_band", 1);
        bg_chart_key(chart, "Median, and P10 to P90");
    }
    bg_chart_data(chart, "value, base plan", base, curve->count, 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_key(chart, "Base plan");
    mark_value(chart, study, curve, "Base value", bg_certain(curve->lever.base));
    mark_value(chart, study, curve, "Base plan breaks even", bg_certain(curve->flips.even.nearest));
    mark_value(chart, study, curve, "Base plan meets the gate's ratio",
               bg_certain(curve->flips.ratio_line.nearest));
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
    bg_chart_axis(chart, 'x', lever_axis(study, curve));
    bg_chart_axis(chart, 'y', (bg_axis){0, 1, "Share of plans", .unit = BG_PERCENT});
    bg_chart_number(chart, "level",
                    bg_base(study->scenario, &study->scenario->gate.fields, BG_F_CONFIDENCE));
    mark_value(chart, study, curve, "Base value", bg_certain(curve->lever.base));
    return chart;
}

static void show_points(bg_doc *doc, const bg_study *study, const bg_curve *curve) {
    bg_grid *table = bg_grid_create();
    bg_grid_column(table, bg_axis_label(study, curve->lever.label, curve->lever.unit), true);
    bg_grid_column(table,
                   bg_pool_printf(study->pool, "%s, base plan",
                                  study->costing->outputs.about[curve->output].label),
                   true);
    static const char *const titles[] = {"P10", "Median", "P90", "Cheaper", "Passes the gate"};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        bg_grid_column(table, titles[i], true);
    for (size_t i = 0; i<curve->count; i += curve->count> 16 ? 2 : 1) {
        const bg_curve_point *point = &curve->points[i];
        const bg_estimate *at = point->outcome.percentiles,
                          shown[] = {bg_certain(point->base_outcome), at[BG_P10], at[BG_P50],
                                     at[BG_P90]};
        bg_grid_text(table, bg_in_unit(study, point->value, bg_bare_unit(curve->lever.unit)).s);
        for (size_t k = 0; k < G_N_ELEMENTS(shown); k++)
            bg_grid_text(table, k == 0 || bg_study_is_uncertain(study)
                                    ? bg_outcome_text(study, curve->output, shown[k]).s
                                    : NULL);
        bg_grid_text(table, bg_odds(point->cheaper).s);
        bg_grid_text(table, bg_odds(point->passes).s);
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

void bg_show_curve(bg_doc *doc, const bg_study *study, const bg_curve *curve, bool in_full) {
    const bg_lever *lever = &curve->lever;
    // A path is a user's text, so only its plainest characters go into a file's name.
    g_autofree char *chart_name = g_strcanon(g_strdup_printf("breakeven-%.80s", lever->name),
                                             G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '-');
    const char *even = where_it_holds(study, lever, &curve->flips.even),
               *ratio = where_it_holds(study, lever, &curve->flips.ratio_line);
    g_autoptr(GString) text = g_string_new(NULL);
    if (g_str_equal(lever->name, BG_UTILIZATION_LEVER) && lever->dial.count > 1)
        g_string_printf(
            text, "Here every period row is set to one value; they average %s in the base plan.",
            bg_in_unit(study, lever->base, lever->unit).s);
    else
        g_string_printf(text, "Its base value is %s%s.",
                        bg_in_unit(study, lever->base, lever->unit).s,
                        g_str_equal(lever->name, BG_PRICE_LEVER) && lever->dial.count > 1
                            ? ", and the other rental prices move in proportion"
                            : "");
    g_string_append_printf(text, " With the rest at base, %s %s%s, and %s%s.",
                           bg_option_phrase(study, bg_candidate(study->scenario)),
                           even ? "breaks even or better " : "never breaks even", even ? even : "",
                           ratio ? "meets the gate's ratio " : "never meets the gate's ratio",
                           ratio ? ratio : "");
    const char *all = where_it_holds(study, lever, &curve->flips.all_lines);
    if (ratio && g_strcmp0(all, ratio) != 0)
        g_string_append_printf(
            text, all ? " It passes the whole gate %s." : " It never passes the whole gate%s.",
            all ? all : "");
    if (g_str_equal(lever->name, BG_UTILIZATION_LEVER) && baseline_reserves(study->scenario))
        g_string_append(text, " The baseline pays for its reservations whether or not they are "
                              "used, so idle time costs it too.");
    // Where the gate fails, the appendix gives the value to negotiate for instead.
    if (bg_study_is_uncertain(study) && curve->count > 0 && (in_full || study->verdict.odds_pass))
        g_string_append_printf(text, " With the rest uncertain, %s.",
                               (char *)bg_pool_adopt(study->pool, odds_finding(study, curve)));
    bg_doc_lead(doc, bg_pool_printf(study->pool, "%s.", bg_capitalized(study, lever->label)), "%s",
                text->str);
    if (in_full)
        show_points(doc, study, curve);
    if (curve->count < 2)
        return;
    bg_doc_chart(doc, band_chart(study, curve, chart_name));
    if (bg_study_is_uncertain(study))
        bg_doc_extra_chart(doc, odds_chart(study, curve, chart_name));
}

static bg_word move_text(const bg_lever *lever, double to) {
    // A rate that can be of either sign is often near 0, and a share of it would say nothing.
    if (bg_unit_is_percent(lever->unit) && lever->min < 0)
        return bg_fixed(100 * (to - lever->base), 1, to > lever->base ? "+# points" : "# points",
                        "");
    double share = bg_distance_share(lever, to);
    bg_word text = bg_fixed(share, fabs(share) < 0.1 ? 1 : 0, share > 0 ? "+#%" : "#%", "");
    return isnan(share) ? (bg_word){"from 0"} : text;
}

void bg_show_negotiation(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    if (!(findings->parts & BG_FIND_NEGOTIATION))
        return;
    bg_grid *table = bg_grid_with("If this were fixed, and all else left as it is|>Base value|>The "
                                  "gate passes at|>95% margin|>A change of");
    bool possible = false;
    for (const bg_curve *term = findings->terms; term < findings->terms + findings->term_count;
         term++) {
        const char *where = confident_text(study, term);
        bool found = where != NULL;
        possible |= found;
        bg_grid_text(table, bg_capitalized(study, term->lever.label));
        bg_grid_text(table, bg_in_unit(study, term->lever.base, term->lever.unit).s);
        bg_grid_text(table, found ? where : "none found");
        bg_grid_text(table, found && bg_study_is_uncertain(study)
                                ? bg_margin(study, term->confident, term->lever.unit).s
                                : NULL);
        bg_grid_text(table, found ? move_text(&term->lever, confident_value(term)).s : NULL);
    }
    bg_doc_lead(doc, "What would make it pass.",
                possible ? "Any one of the values below would lift the numeric lines to the %s of "
                           "plans required. They are the numbers to take into a negotiation."
                         : "No node price, rental price or utilization tried lifts the numeric "
                           "lines to the %s of plans required, on its own.",
                confidence_text(study).s);
    bg_doc_table(doc, table);
}

static void add_flip(bg_grid *table, const bg_study *study, const bg_lever *lever, double at) {
    bg_grid_text(table, isnan(at)
                            ? "never"
                            : bg_pool_printf(study->pool, "%s (%s)",
                                             bg_in_unit(study, at, bg_bare_unit(lever->unit)).s,
                                             move_text(lever, at).s));
}

void bg_show_distances(bg_doc *doc, const bg_study *study, const bg_findings *findings,
                       bool in_full) {
    g_autofree bg_ranked *rows = g_new0(bg_ranked, findings->distance_count);
    size_t count = 0, sensitive = 0;
    for (size_t i = 0; i < findings->distance_count; i++) {
        const bg_distance *distance = &findings->distances[i];
        const double at[2] = {distance->flips.all_lines.nearest, distance->flips.even.nearest};
        if (isnan(at[0]) && isnan(at[1]))
            continue;
        bg_ranked *row = &rows[count++];
        *row = (bg_ranked){distance->lever.label, -INFINITY, .index = i};
        for (size_t k = 0; k < 2; k++) {
            double share = fabs(bg_distance_share(&distance->lever, at[k]));
            row->weight = fmax(row->weight, -share);
            row->bars[k] = (bg_bar){!isnan(share), fmin(share, 2), NAN, NAN,
                                    move_text(&distance->lever, at[k])};
        }
        sensitive += -row->weight < BG_VERY_SENSITIVE;
    }
    if (count == 0) {
        if (findings->distance_count > 0)
            bg_doc_say(doc, "No input tried can flip the base plan on its own.");
        return;
    }
    bg_rank(rows, count);
    g_autofree char *finding =
        sensitive ? g_strdup_printf("%zu input%s can flip the base plan with a move of under 10%%",
                                    sensitive, bg_plural((double)sensitive))
                  : g_strdup("No input flips the base plan with a move of under 10%");
    size_t shown = in_full ? count : MIN(count, (size_t)BG_MOST_CHARTED_ROWS);
    bg_doc_lead(
        doc, "One input at a time.",
        "%s. A flip is a change in whether it passes the gate, or in whether it saves money.%s",
        finding,
        shown < count                      ? bg_top_rows_note(study, shown, count)
        : count < findings->distance_count ? " The other inputs tried cannot flip it alone."
                                           : "");
    bg_grid *table = bg_grid_with("Input|>Base value|>The gate flips at|>The saving is 0 at|Note");
    for (size_t i = 0; i < shown; i++) {
        const bg_distance *distance = &findings->distances[rows[i].index];
        bg_grid_text(table, bg_capitalized(study, rows[i].label));
        bg_grid_text(table, bg_in_unit(study, distance->lever.base, distance->lever.unit).s);
        add_flip(table, study, &distance->lever, distance->flips.all_lines.nearest);
        add_flip(table, study, &distance->lever, distance->flips.even.nearest);
        bg_grid_text(table, -rows[i].weight < BG_VERY_SENSITIVE ? "very sensitive"
                            : sensitive                         ? ""
                                                                : NULL);
    }
    bg_doc_table(doc, table);
    while (count > 0 && isinf(rows[count - 1].weight))
        count--;
    bg_doc_extra_chart(
        doc, bg_ranking_chart(
                 study,
                 (bg_ranking){
                     "distance-to-flip",
                     finding,
                     "How far each input must move from its base value, alone. Bars stop at 200%",
                     "Size of the move",
                     BG_PERCENT,
                     0,
                     {"To flip the gate", "To flip the saving"}},
                 rows, count));
}
