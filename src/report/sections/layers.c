// Who does the work: each month's hours by source, and the chart of demand over those layers.
#include "base/text.h"
#include "report/sections/sections.h"

#include <math.h>

// Less than this in a whole plan is rounding.
static const double AN_HOUR = 0.5;

static double hours_from(const bg_study *study, const bg_option *option, bg_hour_source source) {
    double hours = 0;
    for (int m = 0; m < study->scenario->months; m++)
        hours += bg_account_of(study, option)->months[m].hours[source];
    return hours;
}

static void show_hours_of(bg_doc *doc, const bg_study *study, const bg_option *option) {
    bool used[BG_HOUR_SOURCES];
    bg_grid *table = bg_grid_create();
    bg_grid_column(
        table, bg_pool_printf(study->pool, "GPU-hours with %s", bg_option_phrase(study, option)),
        false);
    for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++) {
        used[source] = hours_from(study, option, source) >= AN_HOUR;
        bg_grid_column(table, BG_HOUR_SOURCE_LABELS[source], true);
    }
    bg_grid_column(table, "In all", true);
    for (int m = 0; m < study->scenario->months; m++) {
        const bg_month_account *month = &bg_account_of(study, option)->months[m];
        bg_grid_text(table, bg_scenario_month(study->scenario, m).s);
        for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++)
            bg_grid_number(table, used[source] ? month->hours[source] : NAN,
                           bg_count(month->hours[source]));
        bg_grid_number(table, month->used_hours, bg_count(month->used_hours));
    }
    bg_doc_table(doc, table);
}

static bool baseline_has_layers(const bg_scenario *scenario) {
    return bg_baseline(scenario)->has_fleet || bg_lists_holdings(bg_baseline(scenario));
}

void bg_show_monthly_hours(bg_doc *doc, const bg_study *study) {
    show_hours_of(doc, study, bg_candidate(study->scenario));
    if (baseline_has_layers(study->scenario))
        show_hours_of(doc, study, bg_baseline(study->scenario));
}

// "With owning, 61% of the hours run on bought nodes and 39% on demand". NULL if there is no work.
static char *shares_text(const bg_study *study, const bg_option *option) {
    static const char *const places[BG_HOUR_SOURCES] = {
        "on existing nodes", "on bought nodes", "under contracts", "on reserved nodes",
        "on spot capacity",  "through an API",  "on demand"};
    double hours[BG_HOUR_SOURCES], all = 0;
    for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++)
        all += hours[source] = hours_from(study, option, source);
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func(g_free);
    for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++)
        if (hours[source] >= AN_HOUR)
            g_ptr_array_add(
                parts,
                g_strdup_printf(
                    "%s%s %s",
                    bg_odds(bg_certain(hours[source] > all - AN_HOUR ? 1 : hours[source] / all)).s,
                    parts->len ? "" : " of the hours run", places[source]));
    g_autofree char *list = bg_join_words(parts, "and");
    return parts->len ? g_strdup_printf("With %s, %s", bg_option_phrase(study, option), list)
                      : NULL;
}

// Each month is drawn as a step: two points with the same figures.
static void add_steps(bg_chart *chart, const char *heading, const double *low, const double *high,
                      size_t months, double unit, bg_axis *up) {
    g_autofree double *points = g_new(double, 6 * months);
    for (size_t i = 0; i < 2 * months; i++) {
        const size_t m = i / 2;
        points[3 * i] = (double)(m + i % 2);
        points[3 * i + 1] = low[m] / unit;
        bg_axis_include(up, 1.04 * (points[3 * i + 2] = high[m] / unit));
    }
    bg_chart_data(chart, heading, points, 2 * months, 3);
}

// `band` has the demand's spread in each month, or is NULL.
static bg_chart *layer_chart(const bg_study *study, const bg_option *option, const char *name,
                             const char *title, const bg_summary *band) {
    const size_t months = (size_t)study->scenario->months;
    const bg_month_account *month = bg_account_of(study, option)->months;
    const bg_class *gpu =
        bg_mixes_classes(option) ? NULL : &option->classes[option->rows[0].gpu_class];
    const double unit =
        gpu ? bg_base(study->scenario, &gpu->fields, BG_F_GPUS_PER_NODE) * BG_HOURS_PER_MONTH : 1;
    bg_axis up = {.label = gpu ? bg_pool_printf(study->pool, "Load, in %s nodes", gpu->name)
                               : "GPU-hours a month",
                  .unit = BG_PLAIN};
    bg_chart *chart = bg_chart_create(
        name, "layers", title,
        band ? "The base plan, month by month. The band shows how far demand may be from it"
             : "The base plan, month by month");
    g_autofree double *low = g_new0(double, months), *high = g_new0(double, months);
    for (bg_hour_source source = 0; source < BG_HOUR_SOURCES; source++) {
        if (hours_from(study, option, source) < AN_HOUR)
            continue;
        for (size_t m = 0; m < months; m++)
            high[m] = (low[m] = high[m]) + month[m].hours[source];
        add_steps(chart, "months, the layer's foot, its top", low, high, months, unit, &up);
        bg_chart_push_number(chart, "layer", source + 1);
        bg_chart_key(chart, "%s", BG_HOUR_SOURCE_LABELS[source]);
    }
    double held = 0;
    for (size_t m = 0; m < months; m++)
        held += low[m] = month[m].held_hours;
    add_steps(chart, "months, capacity held, demand", low, high, months, unit, &up);
    bg_chart_key(chart, "Demand");
    for (size_t m = 0; m < months; m++)
        bg_axis_include(&up, 1.04 * low[m] / unit);
    bg_chart_number(chart, "has_capacity", held > 0);
    if (held > 0)
        bg_chart_key(chart, "Owned or under contract, used or not");
    bg_chart_number(chart, "has_band", band != NULL);
    for (size_t m = 0; band && m < months; m++) {
        low[m] = band[m].percentiles[BG_P10].value;
        high[m] = band[m].percentiles[BG_P90].value;
    }
    if (band) {
        add_steps(chart, "months, P10, P90", low, high, months, unit, &up);
        bg_chart_key(chart, "Demand in eight plans of ten");
    }
    bg_chart_axis(chart, 'x', bg_time_axis(study));
    bg_chart_axis(chart, 'y', up);
    chart->plot_height = 280;
    return chart;
}

// NULL if demand is the same in every plan.
static const bg_summary *band_of(const bg_cash *cash) {
    for (size_t m = 0; m < cash->months; m++)
        if (cash->demand[m].percentiles[BG_P90].value - cash->demand[m].percentiles[BG_P10].value >=
            AN_HOUR)
            return cash->demand;
    return NULL;
}

void bg_show_layers(bg_doc *doc, const bg_study *study, const bg_findings *findings) {
    const bg_option *candidate = bg_candidate(study->scenario),
                    *baseline = bg_baseline(study->scenario);
    g_autofree char *ours = shares_text(study, candidate), *theirs = shares_text(study, baseline);
    if (!ours) {
        bg_doc_say(doc, "The base plan has no work within the horizon.");
        return;
    }
    bg_doc_say(doc, "This is the base plan. %s.%s%s%s", ours, theirs ? " " : "",
               theirs ? theirs : "", theirs ? "." : "");
    bg_doc_chart(doc, layer_chart(study, candidate, "layers", ours, band_of(&findings->cash)));
    if (theirs && baseline_has_layers(study->scenario))
        bg_doc_extra_chart(doc, layer_chart(study, baseline, "layers-baseline", theirs, NULL));
}
