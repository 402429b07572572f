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
