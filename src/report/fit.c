// A fitted history, for people.
#include "report/fit.h"

#include <gsl/gsl_statistics_double.h>

// Families whose log-likelihoods are this close cannot be told apart.
static const double CLOSE_LIKELIHOOD = 2;

static void add_bar(bg_grid *table, double share) {
    enum { LONGEST = 24 };
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < LONGEST * fmin(share, 1) - 0.5; i++)
        g_string_append(bar, "█");
    bg_grid_text(table, bar->len ? bar->str : "·");
}

void bg_fit_add_estimate(bg_grid *table, const char *name, bg_estimate estimate, const char *unit) {
    // An end must never be rounded as coarsely as the interval is wide.
    double se = estimate.se / 4, numbers[] = {estimate.value, estimate.low, estimate.high};
    bg_grid_text(table, name);
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        bg_grid_number(table, numbers[i], bg_estimate_text(numbers[i], se, unit, ""));
}

// Never coarser than a whole percent, so that it agrees with the chart and the line to paste.
void bg_fit_add_rate(bg_grid *table, const char *name, bg_estimate rate) {
    rate.se = fmin(rate.se, 0.04);
    bg_fit_add_estimate(table, name, rate, BG_PERCENT);
}

bg_grid *bg_fit_estimates(void) {
    return bg_grid_with("Estimate|>Value|>95% interval, from|>to");
}

static void show_months(bg_doc *doc, const bg_history *history) {
    bool log = bg_history_is_log(history), bill = history->kind == BG_HISTORY_BILL;
    bg_grid *table = bg_grid_with(history->has_capacity
                                      ? "Month|>GPU-hours used|>Available|>Utilization|Left out"
                                  : log  ? "Month|>GPU-hours used|>Hours|>Average|Note"
                                  : bill ? "Month|>Lines|>Total|Note"
                                         : "Month|>Readings|>Average|Left out");
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        bg_grid_text(table, bg_month_name(month->month).s);
        if (log)
            bg_grid_text(table, bg_count(month->gpu_hours).s);
        bg_grid_text(table, bg_count(log ? month->basis : month->rows).s);
        bg_grid_text(
            table, bill ? bg_count(month->amount).s
                        : bg_amount(month->amount / month->basis, bg_history_unit(history), "").s);
        bg_grid_text(table, month->partial ? "partial" : NULL);
    }
    bg_doc_table(doc, table);
}

static void show_classes(bg_doc *doc, const bg_history *history) {
    bg_grid *table = bg_grid_with("GPU|Month|>GPU-hours|>Cost|>Paid for a GPU-hour");
    for (guint i = 0; i < history->class_months->len; i++) {
        const bg_class_month *month = &g_array_index(history->class_months, bg_class_month, i);
        double price =
            month->gpu_hours > 0 && month->cost != 0 ? month->cost / month->gpu_hours : NAN;
        bg_grid_text(table, month->gpu);
        bg_grid_text(table, bg_month_name(month->month).s);
        bg_grid_text(table, month->gpu_hours != 0 ? bg_count(month->gpu_hours).s : NULL);
        bg_grid_text(table, month->cost != 0 ? bg_count(month->cost).s : NULL);
        bg_grid_number(table, price, bg_fixed(price, 2, BG_PLAIN, ""));
    }
    bg_doc_table(doc, table);
}

static void show_histogram(bg_doc *doc, const bg_history *history) {
    enum { MOST_BINS = 10 };
    const bg_fit *fit = &history->fit;
    size_t bins = (size_t)fmin(MOST_BINS, ceil(sqrt((double)fit->count)));
    double low = fit->sorted[0], width = (fit->sorted[fit->count - 1] - low) / (double)bins,
           counts[MOST_BINS] = {0}, below = 0;
    if (fit->count < BG_FEWEST_TO_FIT || width == 0)
        return;
    for (size_t i = 0; i < fit->count; i++)
        counts[MIN((size_t)((fit->sorted[i] - low) / width), bins - 1)]++;
    bg_grid *table = bg_grid_with(">From|>The fit expects|>Seen|Shape of the data");
    for (size_t i = 0; i < bins; i++) {
        double from = low + (double)i * width,
               up_to = fit->chosen < 0 ? NAN
                       : i + 1 == bins
                           ? 1
                           : bg_dist_tail(fit->families[fit->chosen].dist, from + width, BG_LOWER),
               expected = (up_to - below) * (double)fit->count;
        below = up_to;
        bg_grid_text(table, bg_amount(from, bg_history_unit(history), "").s);
        bg_grid_number(table, expected, bg_fixed(expected, 1, BG_PLAIN, ""));
        bg_grid_text(table, bg_count(counts[i]).s);
        add_bar(table, counts[i] / gsl_stats_max(counts, 1, bins));
    }
    bg_doc_table(doc, table);
}

static void show_families(bg_doc *doc, const bg_fit *fit) {
    bg_grid *table = bg_grid_with("Family|>Log-likelihood|>Anderson-Darling|>p-value|Verdict");
    bool rivals = false;
    for (int i = 0; i < (int)fit->family_count; i++) {
        const bg_family_fit *one = &fit->families[i];
        bool passes = one->p_value > BG_FIT_SIGNIFICANCE;
        bg_grid_text(table, one->name);
        bg_grid_text(table, bg_fixed(one->log_likelihood, 1, BG_PLAIN, "").s);
        bg_grid_text(table, bg_fixed(one->distance, 2, BG_PLAIN, "").s);
        bg_grid_number(table, one->p_value,
                       one->p_value < 0.01 ? (bg_word){"< 0.01"}
                                           : bg_fixed(one->p_value, 2, BG_PLAIN, ""));
        bg_grid_text(table, i == fit->chosen      ? "chosen"
                            : passes              ? "not rejected"
                            : isnan(one->p_value) ? "untested"
                                                  : "rejected");
        rivals |=
            passes && i != fit->chosen &&
            one->log_likelihood > fit->families[fit->chosen].log_likelihood - CLOSE_LIKELIHOOD;
    }
    bg_doc_table(doc, table);
    if (fit->chosen >= 0)
        bg_doc_say(doc,
                   "The p-values allow for the fitted parameters. One above %s means that the "
                   "data do not rule the family out, not that it is right.%s",
                   bg_plain(BG_FIT_SIGNIFICANCE).s,
                   rivals ? " These data cannot tell the best families apart." : "");
    else if (fit->sorted[0] == fit->sorted[fit->count - 1])
        bg_doc_say(doc, "Every value is the same, so the line is a plain number.");
    else
        bg_doc_say(doc,
                   "%s, so the line draws from the values themselves, and never goes beyond them.",
                   fit->count < BG_FEWEST_TO_FIT ? "There are too few values to fit a family"
                   : fit->family_count > 0
                       ? "No family fits"
                       : "No family can hold these values (as with an exact 0 or 100%)");
}

static void show_spread(bg_doc *doc, const bg_history *history) {
    static const char *const names[BG_FIT_LEVEL_COUNT] = {"P10", "Median", "P90"};
    if (history->fit.count < 2)
        return;
    show_histogram(doc, history);
    show_families(doc, &history->fit);
    bg_grid *table = bg_fit_estimates();
    bg_fit_add_estimate(table, "Mean of the data", history->fit.mean, bg_history_unit(history));
    for (int k = 0; k < BG_FIT_LEVEL_COUNT; k++)
        bg_fit_add_estimate(table, names[k], history->fit.percentiles[k], bg_history_unit(history));
    bg_doc_table(doc, table);
}

static void show_prices(bg_doc *doc, const bg_history *history) {
    enum { MOST_ROWS = 13 };
    const double *prices = (const double *)history->values->data;
    size_t count = history->values->len, rows = MIN(count, MOST_ROWS);
    bg_grid *table =
        bg_grid_with(rows < count ? ">Some of the dates|>Price|Level" : ">Date|>Price|Level");
    for (size_t row = 0; row < rows; row++) {
        size_t i = row * (count - 1) / MAX(rows - 1, 1);
        bg_grid_text(table, bg_day_name(g_array_index(history->days, double, i)).s);
        bg_grid_text(table, bg_amount(prices[i], BG_MONEY, "").s);
        add_bar(table, prices[i] / gsl_stats_max(prices, 1, count));
    }
    bg_doc_table(doc, table);
    if (!history->has_walk) {
        bg_doc_say(doc,
                   "These prices give no trend or volatility. The lines below are the library's "
                   "priors, and owe nothing to this file.");
        return;
    }
    table = bg_fit_estimates();
    bg_fit_add_rate(table, "Trend, a year", bg_yearly_change(&history->walk).estimate);
    bg_fit_add_rate(table, "Volatility, a year", history->walk.volatility.estimate);
    bg_doc_table(doc, table);
    bg_doc_say(doc,
               "Noise of about %s reverts within days or weeks, and is left out. Annualizing every "
               "change would give a volatility of %s. The trend's range is only the doubt about "
               "the average rate: the wandering to come is in the volatility, so paste both lines.",
               bg_fixed(history->walk.noise, 1, BG_PERCENT, "").s,
               bg_fixed(history->walk.naive_volatility, 0, BG_PERCENT, "").s);
}

static void show_lines(bg_doc *doc, const bg_history *history) {
    bool prices = history->kind == BG_HISTORY_PRICES;
    (prices ? show_prices : show_spread)(doc, history);
    g_auto(bg_fit_lines) lines = bg_fit_lines_of(history);
    if (lines.shortened)
        bg_doc_say(doc, "The line holds the averages of %d equal slices of the sorted values.",
                   BG_MOST_VALUES_PASTED);
    bg_doc_say(
        doc, "%s",
        lines.count == 0
            ? "There is no line to paste: a spread takes at least two whole months or values."
        : prices          ? "Paste under `rent`:"
        : lines.at[0].key ? "For a row whose `nodes` are all that there were to use:"
                          : "Paste as the field's value:");
    for (size_t i = 0; i < lines.count; i++) {
        g_autofree char *text = bg_fit_line_text(lines.at[i]);
        bg_doc_code(doc, text);
    }
    bg_doc_extra_chart(doc, bg_fit_chart(history));
}

void bg_show_fit(bg_doc *doc, const bg_history *history) {
    g_autofree char *account = bg_row_counts_text(&history->rows);
    bg_doc_heading(doc, 1, "%s, from %s", history->name, history->sheet->file);
    bg_doc_item(doc, "%s", account);
    for (guint i = 0; i < history->notes->len; i++)
        bg_doc_item(doc, "%s", (const char *)history->notes->pdata[i]);
    if (*history->currency)
        bg_doc_item(doc, "Amounts are in %s.", history->currency);
    show_months(doc, history);
    show_classes(doc, history);
    if (bg_history_shows_spread(history) && (history->fit.count > 1 || history->demands->len == 0))
        show_lines(doc, history);
    bg_show_demands(doc, history);
}
