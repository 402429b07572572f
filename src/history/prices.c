// A dated series of prices, as a trend and a volatility.
#include "history/readers.h"
#include "tco/fields.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { FEWEST_DAYS = 56, ENOUGH_DAYS = 730, ENOUGH_DATES = 24, SUSPECT_FACTOR = 3 };

// One price a date: the median, which a stray offer cannot move.
static void take_medians(bg_history *history, const GArray *dated, bg_diag *diag) {
    const bg_dated_value *rows = (const bg_dated_value *)dated->data;
    g_autofree double *prices = g_new(double, dated->len);
    bool warned = false;
    double before = NAN;
    for (size_t first = 0, count = 0; first < dated->len; first += count) {
        double day = floor(rows[first].day);
        for (count = 0; first + count < dated->len && floor(rows[first + count].day) == day;
             count++)
            prices[count] = rows[first + count].value;
        double price = gsl_stats_median(prices, 1, count);
        if (!warned && fabs(log(price / before)) > log(SUSPECT_FACTOR)) {
            warned = true;
            bg_warn(diag, bg_row_place(history->sheet, rows[first].row), history->name,
                    "the price jumps from %s to %s. Check for a slip or a change of unit.",
                    bg_plain(before).s, bg_plain(price).s);
        }
        g_array_append_val(history->days, day);
        g_array_append_val(history->values, price);
        before = price;
    }
    if (history->days->len < dated->len)
        bg_history_note(history, "Rows that share a date count as one price, their median.");
}

static void fit_walk(bg_history *history, bg_diag *diag) {
    size_t count = history->values->len, moves = 0;
    const double *days = (const double *)history->days->data,
                 *prices = (const double *)history->values->data;
    g_autofree double *years = g_new(double, count), *logs = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        years[i] = (days[i] - days[0]) / BG_DAYS_PER_YEAR;
        logs[i] = log(prices[i]);
        moves += i > 0 && prices[i] != prices[i - 1];
    }
    history->walk = bg_fit_walk(years, logs, count);
    const bg_walk *walk = &history->walk;
    history->has_walk =
        expm1(walk->drift.at[BG_WALK_MOST]) < BG_FIELDS[BG_F_PRICE_TREND].max / 2 &&
        walk->drift.at[BG_WALK_P10] > -log(BG_FIELDS[BG_F_PRICE_TREND].max) &&
        walk->volatility.at[BG_WALK_MOST] < 0.9 * BG_FIELDS[BG_F_PRICE_VOLATILITY].max;
    if (moves < ENOUGH_DATES && 2 * moves < count)
        bg_warn(diag, bg_history_place(history), history->name,
                "the price changes on only %zu of %zu dates, as a list price does, so the errors "
                "shown are too small. A market's median is a better guide.",
                moves, count);
}

bg_status bg_history_fit_prices(bg_history *history, const GArray *dated, bg_diag *diag) {
    for (guint i = 0; i < dated->len; i++) {
        const bg_dated_value *one = &g_array_index(dated, bg_dated_value, i);
        if (one->value <= 0)
            return bg_refuse(diag, bg_row_place(history->sheet, one->row), history->name,
                             "a price must be above 0, not %s. Empty the cell if there was none, "
                             "or give --kind values.",
                             bg_plain(one->value).s);
    }
    take_medians(history, dated, diag);
    guint count = history->days->len;
    double span =
        g_array_index(history->days, double, count - 1) - g_array_index(history->days, double, 0);
    if (count >= BG_FEWEST_FOR_WALK && span >= FEWEST_DAYS)
        fit_walk(history, diag);
    history->too_few = !history->has_walk || count < ENOUGH_DATES || span < ENOUGH_DAYS;
    if (history->too_few)
        bg_warn(diag, bg_history_place(history), history->name,
                "too few data: the dates number %u and span %s days, where %d over two years would "
                "be a fair start. %s",
                count, bg_count(span).s, ENOUGH_DATES,
                history->has_walk
                    ? "The trend would be carried over the whole horizon, so weigh it "
                      "against {prior: rent-price-trend}."
                    : "They are too few, or move too wildly, to give a yearly rate.");
    return BG_OK;
}

// Dividing is right if it takes the counts' mark off the prices. Where all counts are alike, only
// the price's size can tell.
static bool looks_whole(const bg_series *series, const double *counts) {
    const double CHEAPEST_GPU_HOUR = 0.75;
    size_t n = series->count;
    g_autofree double *whole = g_new(double, n), *each = g_new(double, n);
    for (size_t i = 0; i < n; i++) {
        whole[i] = log(series->values[i]);
        each[i] = log(series->values[i] / counts[i]);
    }
    return gsl_stats_min(counts, 1, n) < gsl_stats_max(counts, 1, n)
               ? gsl_stats_sd(each, 1, n) < gsl_stats_sd(whole, 1, n)
               : gsl_stats_mean(each, 1, n) > log(CHEAPEST_GPU_HOUR);
}

bg_status bg_history_price_per_gpu(bg_history *history, bg_series *series, bg_decimal_mark mark,
                                   bg_diag *diag) {
    const bg_sheet *sheet = history->sheet;
    bg_number_column column = {bg_column_like(sheet, BG_GPU_COUNT_TITLE), .mark = mark};
    if (column.column < 0 || !bg_holds_numbers(sheet, column.column) ||
        bg_mentions(history->name, "(per|/).?gpu|gpu.?h(ou)?r") || bg_mentions(series->unit, "gpu"))
        return BG_OK;
    const char *title = bg_cell(&sheet->header, column.column);
    g_autofree double *counts = g_new(double, series->count);
    bool all_ones = true;
    for (size_t i = 0; i < series->count; i++) {
        if (bg_sheet_number(sheet, series->rows[i], &column, &counts[i], diag) != BG_OK)
            return BG_BAD_INPUT;
        if (!(counts[i] >= 0.01))
            return bg_refuse(diag, bg_row_place(sheet, series->rows[i]), title,
                             "the row does not say how many GPUs its price is for. Fill it in, or "
                             "put 'per GPU' in the prices' header if they are so already.");
        all_ones &= counts[i] == 1;
    }
    if (all_ones)
        return BG_OK;
    bool stated = bg_mentions(history->name, "instance|node|machine|server|total");
    if (!stated && !looks_whole(series, counts)) {
        bg_warn(diag, bg_history_place(history), history->name,
                "the prices look like those of one GPU, so they are not divided by '%s'. Put 'per "
                "GPU' or 'per instance' in their header to settle it.",
                title);
        return BG_OK;
    }
    for (size_t i = 0; i < series->count; i++)
        series->values[i] /= counts[i];
    bg_history_note(history, "Each price is divided by '%s', to give that of one GPU.", title);
    if (!stated)
        bg_warn(diag, bg_history_place(history), history->name,
                "the prices look like those of whole instances, so they are divided by '%s'. Put "
                "'per GPU' or 'per instance' in their header to settle it.",
                title);
    return BG_OK;
}
