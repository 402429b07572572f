// What was fitted, in a scenario's own words.
#include "report/fit.h"

// Of a parameter, and of a value from the data.
enum { FITTED_DIGITS = 4, VALUE_DIGITS = 6, MOST_DIGITS = 15 };
// A smaller doubt about a yearly rate is not worth a distribution.
static const double LEAST_DOUBT = 1e-6;

// Rounds to `digits` of `scale`. There are no thousands marks, since YAML would split at them.
static bg_word written(double value, double scale, int digits, bool percent) {
    char format[16];
    bg_word word;
    value *= percent ? 100 : 1;
    scale *= percent ? 100 : 1;
    if (value != 0 && scale != 0)
        digits += (int)(floor(log10(fabs(value))) - floor(log10(fabs(scale))));
    g_snprintf(format, sizeof format, "%%.%dg", MIN(digits, MOST_DIGITS));
    word = bg_exact(
        digits < 1 ? 0
                   : g_ascii_strtod(g_ascii_formatd(word.s, sizeof word.s, format, value), NULL));
    g_strlcat(word.s, percent ? "%" : "", sizeof word.s);
    return word;
}

static char *family_text(const bg_family_fit *fit, bool percent) {
    const double *shapes = fit->dist->parameters + 2;
    if (fit->dist->family == BG_BETA)
        return g_strdup_printf(
            "{dist: beta, alpha: %s, beta: %s}",
            written(shapes[0], fmin(shapes[0], sqrt(shapes[0])), FITTED_DIGITS, false).s,
            written(shapes[1], fmin(shapes[1], sqrt(shapes[1])), FITTED_DIGITS, false).s);
    double scale = fit->dist->family == BG_NORMAL ? fit->sd : fmin(fit->sd, fit->mean);
    return g_strdup_printf("{dist: %s, mean: %s, sd: %s}", fit->name,
                           written(fit->mean, scale, FITTED_DIGITS, percent).s,
                           written(fit->sd, fit->sd, FITTED_DIGITS, percent).s);
}

// Averaging equal slices of the sorted values keeps their mean, which picking some would not.
static double slice_mean(const bg_fit *fit, size_t slice) {
    double width = (double)fit->count / BG_MOST_VALUES_PASTED, from = (double)slice * width,
           sum = 0;
    for (size_t i = (size_t)from; i < fit->count && (double)i < from + width; i++)
        sum += fit->sorted[i] * (fmin((double)i + 1, from + width) - fmax((double)i, from));
    return sum / width;
}

static char *data_text(const bg_fit *fit, bool percent, bool *shortened) {
    double range = fit->sorted[fit->count - 1] - fit->sorted[0];
    if (range == 0)
        return g_strdup(written(fit->sorted[0], 0, VALUE_DIGITS, percent).s);
    *shortened = fit->count > BG_MOST_VALUES_PASTED;
    GString *out = g_string_new("{dist: empirical, values: [");
    for (size_t i = 0; i < MIN(fit->count, BG_MOST_VALUES_PASTED); i++) {
        double value = *shortened ? slice_mean(fit, i) : fit->sorted[i];
        g_string_append_printf(out, "%s%s", i ? ", " : "",
                               written(value, fmin(fabs(value), range),
                                       percent ? FITTED_DIGITS : VALUE_DIGITS, percent)
                                   .s);
    }
    return g_string_free(g_string_append(out, "]}"), FALSE);
}

// Without its bounds a metalog's tail is so heavy that a price compounded over years has no mean.
static char *rate_text(const bg_walk_quantity *rate) {
    const double *at = rate->at;
    if (at[BG_WALK_P90] - at[BG_WALK_P10] < LEAST_DOUBT)
        return g_strdup(written(at[BG_WALK_MEDIAN], 0.01, FITTED_DIGITS, true).s);
    double gap = INFINITY;
    for (int k = 1; k < BG_WALK_LEVELS; k++)
        gap = fmin(gap, at[k] - at[k - 1]);
    bg_word words[BG_WALK_LEVELS];
    for (int k = 0; k < BG_WALK_LEVELS; k++)
        words[k] = written(at[k], gap, 2, true);
    return g_strdup_printf("{dist: metalog, p10: %s, p50: %s, p90: %s, min: %s, max: %s}",
                           words[BG_WALK_P10].s, words[BG_WALK_MEDIAN].s, words[BG_WALK_P90].s,
                           words[BG_WALK_LEAST].s, words[BG_WALK_MOST].s);
}

bg_walk_quantity bg_yearly_change(const bg_walk *walk) {
    bg_estimate drift = walk->drift.estimate;
    bg_walk_quantity trend = {.estimate = {expm1(drift.value), exp(drift.value) * drift.se,
                                           expm1(drift.low), expm1(drift.high)}};
    for (int k = 0; k < BG_WALK_LEVELS; k++)
        trend.at[k] = expm1(walk->drift.at[k]);
    return trend;
}

bg_fit_lines bg_fit_lines_of(const bg_history *history) {
    const bg_fit *fit = &history->fit;
    if (history->has_walk) {
        bg_walk_quantity trend = bg_yearly_change(&history->walk);
        return (bg_fit_lines){2,
                              .at = {{"price_trend", rate_text(&trend)},
                                     {"price_volatility", rate_text(&history->walk.volatility)}}};
    }
    if (history->kind == BG_HISTORY_PRICES)
        return (bg_fit_lines){
            2, .at = {{"price_trend", g_strdup("{prior: rent-price-trend}")},
                      {"price_volatility", g_strdup("{prior: rent-price-volatility}")}}};
    bg_fit_lines lines = {.count = fit->count > 1};
    if (lines.count > 0)
        lines.at[0] = (bg_fit_line){
            history->has_capacity ? "utilization" : NULL,
            fit->chosen < 0 ? data_text(fit, history->percent, &lines.shortened)
                            : family_text(&fit->families[fit->chosen], history->percent)};
    return lines;
}

void bg_fit_lines_clear(bg_fit_lines *lines) {
    for (size_t i = 0; i < lines->count; i++)
        g_free(lines->at[i].value);
}

char *bg_fit_line_text(bg_fit_line line) {
    return line.key ? g_strconcat(line.key, ": ", line.value, NULL) : g_strdup(line.value);
}

char *bg_profile_text(const double bands[BG_BANDS]) {
    GString *out = g_string_new("[");
    for (int q = 0; q < BG_BANDS; q++)
        g_string_append_printf(out, "%s%s", q ? ", " : "", written(bands[q], 1, 3, false).s);
    return g_string_free(g_string_append_c(out, ']'), FALSE);
}

static void append_nodes(GString *out, const bg_demand *demand) {
    double low = demand->nodes_p10, high = demand->nodes_p90;
    if (high > (1 + 1e-3) * low)
        g_string_append_printf(
            out, "{dist: lognormal, p10: %s, p90: %s}",
            written(low, low, FITTED_DIGITS + 1 - (high > 1.01 * low), false).s,
            written(high, high, FITTED_DIGITS + 1 - (high > 1.01 * low), false).s);
    else
        g_string_append(out, written(demand->nodes.value, 0, FITTED_DIGITS, false).s);
}

char *bg_demand_row_text(const bg_history *history, const bg_demand *demand) {
    const char *gpu = demand->gpu ? demand->gpu : "H100";
    g_autofree char *name = history->demands->len < 2
                                ? g_strdup("measured")
                                : g_strconcat("measured ", demand->gpu ? gpu : "other", NULL);
    GString *out = g_string_new(NULL);
    g_string_printf(out, "- name: %s\n  gpu: %s\n  start_month: 0\n  months: 36\n  nodes: ", name,
                    gpu);
    append_nodes(out, demand);
    g_string_append(out, "\n  utilization: 100%");
    if (demand->has_profile) {
        g_autofree char *profile = bg_profile_text(demand->bands);
        g_string_append_printf(out, "\n  profile: %s", profile);
    }
    if (demand->growth == BG_GROWS) {
        bg_walk_quantity change = bg_yearly_change(&demand->walk);
        g_autofree char *growth = rate_text(&change),
                        *volatility = rate_text(&demand->walk.volatility);
        g_string_append_printf(out, "\n  growth: %s\n  volatility: %s", growth, volatility);
    }
    if (demand->price > 0)
        g_string_append_printf(out, "\n  price: %s",
                               written(demand->price, 0, FITTED_DIGITS, false).s);
    return g_string_free(out, FALSE);
}
