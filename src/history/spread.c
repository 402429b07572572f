// From readings to months, and from months to a fitted spread.
#include "base/text.h"
#include "history/readers.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

enum { ENOUGH_MONTHS = 12, ENOUGH_VALUES = 30 };

static int by_day(const void *first, const void *second) {
    const bg_dated_value *a = first, *b = second;
    double gap = a->day != b->day ? a->day - b->day : a->value - b->value;
    return (gap > 0) - (gap < 0);
}

GArray *bg_history_date_values(bg_history *history, const bg_series *series, int date_column,
                               bg_date_order order, bg_diag *diag) {
    if (bg_sheet_date_order(history->sheet, date_column, &order, diag) != BG_OK)
        return NULL;
    g_autoptr(GArray) dated = g_array_new(FALSE, FALSE, sizeof(bg_dated_value));
    for (size_t i = 0; i < series->count; i++) {
        bg_dated_value one = {.value = series->values[i], .row = series->rows[i]};
        if (bg_sheet_day(history->sheet, one.row, date_column, order, &one.day, diag) != BG_OK)
            return NULL;
        if (isnan(one.day))
            one.row->skipped = "with no date";
        else
            g_array_append_val(dated, one);
    }
    if (dated->len == 0) {
        bg_refuse(diag, bg_history_place(history), bg_cell(&history->sheet->header, date_column),
                  "no row has both a date and a value. Name another column with --date-column.");
        return NULL;
    }
    g_array_sort(dated, by_day);
    return g_steal_pointer(&dated);
}

bg_word bg_history_span(double first_day, double last_day) {
    bg_word span, first = bg_day_name(first_day);
    if (floor(first_day) == floor(last_day))
        g_snprintf(span.s, sizeof span.s, "on %s", first.s);
    else
        g_snprintf(span.s, sizeof span.s, "from %s to %s", first.s, bg_day_name(last_day).s);
    return span;
}

bg_history_month *bg_history_month_at(bg_history *history, int month) {
    GArray *months = history->months;
    if (months->len == 0 || g_array_index(months, bg_history_month, months->len - 1).month != month)
        g_array_append_vals(months, &(bg_history_month){.month = month}, 1);
    return &g_array_index(months, bg_history_month, months->len - 1);
}

void bg_history_mark_thin_ends(bg_history *history) {
    bg_history_month *months = (bg_history_month *)history->months->data;
    size_t count = history->months->len;
    g_autofree double *sizes = g_new(double, count);
    for (size_t m = 0; m < count; m++)
        sizes[m] = months[m].basis;
    double usual = gsl_stats_median(sizes, 1, count);
    months[0].partial = months[0].basis < usual / 2;
    months[count - 1].partial = months[count - 1].basis < usual / 2;
}

void bg_faulty_rows_add(bg_faulty_rows *found, const bg_record_line *row, int column) {
    if (found->count++ > 0)
        return;
    found->line = row->line;
    g_utf8_strncpy(found->first.s, bg_cell(row, column), sizeof found->first.s / 4 - 1);
}

void bg_warn_of_impossible(const bg_faulty_rows *found, const bg_history *history, const char *rule,
                           bg_diag *diag) {
    bool many = found->count > 1;
    if (found->count > 0)
        bg_warn(diag, (bg_place){history->sheet->file, found->line, 0}, history->name,
                "%s impossible reading%s left out: %s'%s'%s is not %s.",
                bg_count((double)found->count).s, many ? "s are" : " is", many ? "the first, " : "",
                found->first.s, many ? "," : "", rule);
}

static void warn_if_few(bg_history *history, bg_diag *diag) {
    bool monthly = history->months->len > 0;
    double count = history->values->len;
    int enough = monthly ? ENOUGH_MONTHS : ENOUGH_VALUES;
    history->too_few = count < enough;
    if (history->too_few && bg_history_shows_spread(history))
        bg_warn(diag, bg_history_place(history), history->name,
                "too few data: %s %s%s, where %d would be a fair start. %s", bg_count(count).s,
                monthly ? "month" : "value", bg_plural(count), enough,
                count < 2
                    ? "That shows no spread. State a range from what you know."
                    : "The true spread may well be wider, so widen the line by what you know.");
}

// The errors and the p-values take the values to be independent.
static void warn_if_drifting(const bg_history *history, bg_diag *diag) {
    size_t count = history->values->len;
    if (count < BG_FEWEST_TO_FIT || !bg_history_shows_spread(history))
        return;
    double likeness =
        gsl_stats_lag1_autocorrelation((const double *)history->values->data, 1, count);
    if (likeness > fmax(0.3, 2 / sqrt((double)count)))
        bg_warn(diag, bg_history_place(history), history->name,
                "each value is much like the one before (autocorrelation %s). Unless the rows are "
                "merely sorted, the level drifts: the errors shown are too small, and the past may "
                "be a poor guide.",
                bg_fixed(likeness, 2, BG_PLAIN, "").s);
}

void bg_history_fit_spread(bg_history *history, double low, double high, bg_diag *diag) {
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        double average = fmin(month->amount / month->basis, high);
        if (!month->partial)
            g_array_append_val(history->values, average);
    }
    if (history->months->len > 0 && history->kind != BG_HISTORY_BILL &&
        bg_history_shows_spread(history))
        bg_history_note(history,
                        "An input is one value for the whole horizon, so the fit is to the "
                        "spread of monthly averages, not of single readings.");
    warn_if_few(history, diag);
    warn_if_drifting(history, diag);
    if (history->values->len > 0)
        bg_fit_values((const double *)history->values->data, history->values->len, low, high,
                      &history->fit);
}
