// The data against what was fitted to them.
#include "report/fit.h"

#include <gsl/gsl_cdf.h>

enum { CURVE_POINTS = 200, MOST_STEPS = 400 };

static bg_chart *spread_chart(const bg_history *history) {
    const bg_fit *fit = &history->fit;
    const bg_family_fit *chosen = fit->chosen < 0 ? NULL : &fit->families[fit->chosen];
    const char *unit = bg_history_unit(history),
               *things = history->months->len ? "months" : "values";
    g_autofree char *title =
        g_strdup_printf("Eight %s in ten lie between %s and %s", things,
                        bg_amount(fit->percentiles[0].value, unit, "").s,
                        bg_amount(fit->percentiles[BG_FIT_LEVEL_COUNT - 1].value, unit, "").s);
    g_autofree char *subtitle = g_strdup_printf("The share of %s %s at or under each level",
                                                bg_count((double)fit->count).s, things);
    bg_chart *chart = bg_chart_create("fit", "curves", title, subtitle);
    bg_axis across = {fit->sorted[0], fit->sorted[fit->count - 1], history->name, unit,
                      .currency = ""};
    size_t steps = MIN(fit->count, MOST_STEPS);
    double corners[2 * MOST_STEPS][2], curve[CURVE_POINTS][2];
    for (size_t i = 0; i < 2 * steps; i++) {
        size_t step = i / 2;
        corners[i][0] = fit->sorted[step * (fit->count - 1) / (steps - 1)];
        corners[i][1] = (double)(step + i % 2) / (double)steps;
    }
    bg_chart_data(chart, "value, share of the data", (const double *)corners, 2 * steps, 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_key(chart, "The data");
    if (chosen) {
        for (size_t i = 0; i < CURVE_POINTS; i++) {
            curve[i][1] = ((double)i + 0.5) / CURVE_POINTS;
            curve[i][0] = bg_dist_quantile(chosen->dist, curve[i][1]);
            bg_axis_include(&across, curve[i][0]);
        }
        bg_chart_data(chart, "value, share of the fit", (const double *)curve, CURVE_POINTS, 2);
        bg_chart_push_number(chart, "has_band", 0);
        bg_chart_key(chart, "The fitted %s", chosen->name);
    }
    bg_axis_pad(&across, 0.03);
    chart->plot_height = 240;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', (bg_axis){0, 1, "Share at or under", .unit = BG_PERCENT});
    return chart;
}

double bg_months_since(int start, double day) {
    int month = bg_month_of_day(day);
    return month - start +
           (day - bg_first_day_of(month)) / (bg_first_day_of(month + 1) - bg_first_day_of(month));
}

// The year ahead, with the doubt about the trend and the wandering together.
static void add_outlook(bg_chart *chart, const bg_walk *walk, const double last[2], bg_axis *up) {
    enum { WEEKS = 52 };
    double rows[WEEKS + 1][4],
        z = gsl_cdf_ugaussian_Pinv(0.9),
        doubt = (walk->drift.at[BG_WALK_P90] - walk->drift.at[BG_WALK_P10]) / 2;
    for (int i = 0; i <= WEEKS; i++) {
        double years = (double)i / WEEKS,
               reach = hypot(doubt * years, z * walk->volatility.estimate.value * sqrt(years));
        rows[i][0] = last[0] + 12 * years;
        rows[i][1] = last[1] * exp(walk->drift.estimate.value * years);
        rows[i][2] = rows[i][1] * exp(-reach);
        rows[i][3] = rows[i][1] * exp(reach);
        bg_axis_include(up, rows[i][3]);
    }
    bg_chart_data(chart, "month, median, P10, P90", (const double *)rows, WEEKS + 1, 4);
    bg_chart_push_number(chart, "has_band", 1);
    bg_chart_key(chart, "What the lines imply, P10 to P90");
}

static bg_chart *price_chart(const bg_history *history) {
    const double *days = (const double *)history->days->data;
    size_t count = history->days->len;
    g_autofree char *title =
        history->has_walk
            ? g_strdup_printf(
                  "The trend is %s a year, and the volatility %s",
                  bg_fixed(bg_yearly_change(&history->walk).estimate.value, 0, BG_PERCENT, "").s,
                  bg_fixed(history->walk.volatility.estimate.value, 0, BG_PERCENT, "").s)
            : g_strdup("These prices give no trend or volatility");
    bg_chart *chart = bg_chart_create(
        "fit", "curves", title,
        history->has_walk ? "The price on each date, and the year ahead if the past is a guide"
                          : "The price on each date");
    bg_axis across = {
        .label = "", .unit = BG_PLAIN, .start_month = bg_month_of_day(days[0]), .in_months = true};
    bg_axis up = {.label = history->name, .unit = BG_MONEY, .currency = ""};
    g_autofree double *points = g_new(double, 2 * count);
    for (size_t i = 0; i < count; i++) {
        across.high = points[2 * i] = bg_months_since(across.start_month, days[i]);
        points[2 * i + 1] = g_array_index(history->values, double, i);
        bg_axis_include(&up, points[2 * i + 1]);
    }
    bg_chart_data(chart, "month, price", points, count, 2);
    bg_chart_push_number(chart, "has_band", 0);
    bg_chart_key(chart, "The data");
    if (history->has_walk) {
        add_outlook(chart, &history->walk, points + 2 * (count - 1), &up);
        across.high += 12;
    }
    up.high *= 1.05;
    chart->plot_height = 240;
    bg_chart_axis(chart, 'x', across);
    bg_chart_axis(chart, 'y', up);
    return chart;
}

bg_chart *bg_fit_chart(const bg_history *history) {
    if (history->values->len < 2 || !bg_history_shows_spread(history))
        return NULL;
    return history->kind == BG_HISTORY_PRICES ? price_chart(history) : spread_chart(history);
}
