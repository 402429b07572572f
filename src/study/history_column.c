// One column of numbers, with or without dates.
#include "base/number.h"
#include "base/text.h"
#include "study/history_readers.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

// Rows are averaged by month from this many readings a month.
enum { MANY_A_MONTH = 2 };
// Squares and fitted tails of larger numbers would pass what a scenario accepts.
static const double GREATEST_VALUE = 1e15;

static bool mentions(const char *title, const char *pattern) {
    return g_regex_match_simple(pattern, title, G_REGEX_CASELESS, 0);
}

static bool names_rental_price(const char *title) {
    return mentions(title, "price|hourly|(per.?|/)(gpu.?)?(h|hr|hour)\\b") &&
           !mentions(title, "kwh|mwh|electric|hosting|node.?price|purchase|resale");
}

// Two products or two kinds of contract in one column would pass for one that moves about.
static void warn_of_mixed_rows(const bg_history *history, const bg_series *series, int date_column,
                               bg_diag *diag) {
    const bg_sheet *sheet = history->sheet;
    for (int column = 0; column < (int)sheet->header.count; column++) {
        g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
        const char *examples[2] = {0}, *title = bg_cell(&sheet->header, column);
        bool has_words = false;
        for (size_t i = 0; column != date_column && i < series->count; i++) {
            const char *cell = bg_cell(series->rows[i], column);
            if (bg_cell_is_blank(cell) || !g_hash_table_add(seen, (char *)cell))
                continue;
            has_words |= g_ascii_isalpha(*cell);
            examples[g_hash_table_size(seen) > 1] = cell;
        }
        guint kinds = g_hash_table_size(seen);
        if (has_words && kinds > 1 && 2 * kinds <= series->count)
            bg_warn(diag, bg_history_place(history), title,
                    "the rows mix %u kinds, such as '%s' and '%s'. If those are different things, "
                    "pick one with --where '%s=%s'.",
                    kinds, examples[0], examples[1], title, examples[0]);
    }
}

// A first or last month with under half the usual readings would be noisier than the rest.
static void average_months(bg_history *history, const GArray *dated) {
    const bg_dated_value *readings = (const bg_dated_value *)dated->data;
    for (guint i = 0; i < dated->len; i++) {
        bg_history_month *month = bg_history_month_at(history, bg_month_of_day(readings[i].day));
        month->amount += readings[i].value;
        month->basis++;
    }
    size_t count = history->months->len;
    if (dated->len < MANY_A_MONTH * count) {
        g_array_set_size(history->months, 0);
        for (guint i = 0; i < dated->len; i++)
            g_array_append_val(history->values, readings[i].value);
        bg_history_note(
            history, "There are fewer than %d readings a month, so the rows are taken as they are.",
            MANY_A_MONTH);
        return;
    }
    bg_history_month *months = (bg_history_month *)history->months->data;
    g_autofree double *sizes = g_new(double, count);
    for (size_t m = 0; m < count; m++)
        sizes[m] = months[m].basis;
    double usual = gsl_stats_median(sizes, 1, count);
    for (size_t m = 0, first = 0; m < count; first += (size_t)months[m++].basis) {
        months[m].partial = (m == 0 || m == count - 1) && months[m].basis < usual / 2;
        for (size_t i = 0; months[m].partial && i < (size_t)months[m].basis; i++)
            readings[first + i].row->skipped = "in a partial month";
    }
}

static void fit_values(bg_history *history, const bg_series *series, bg_diag *diag) {
    double least = 0, greatest = 0;
    gsl_stats_minmax(&least, &greatest, series->values, 1, series->count);
    bool money = series->money || mentions(history->name, "price|cost|usd|eur|kwh|[$€£]");
    bool share = least >= 0 && greatest <= 1 && (series->percent || !(money || *series->unit));
    history->percent = series->percent;
    if (share && !series->percent)
        bg_history_note(history, "Every value lies between 0 and 1, so the fit stays there too.");
    if (*series->unit)
        bg_history_note(history, "The numbers are in '%s', and are not converted.", series->unit);
    if (series->percent && least >= 0 && greatest <= 0.01)
        bg_warn(diag, bg_history_place(history), history->name,
                "no value is above 1%%. If 0.5 means a half, take the %% out of the header.");
    if (!series->percent && !money && greatest > 1 && greatest <= 100 &&
        mentions(history->name, "util|percent|pct|share|mfu|availab"))
        bg_warn(diag, bg_history_place(history), history->name,
                "these look like percentages, but are read as plain numbers. If they are "
                "percentages, put %% in the column's header.");
    bg_history_fit_spread(history,
                          least >= 0                      ? 0
                          : series->percent && least > -1 ? -1
                                                          : -INFINITY,
                          share ? 1 : INFINITY, diag);
}

static void choose_kind(bg_history *history, const bg_series *series, bool dated) {
    bool prices = dated && !series->percent && names_rental_price(history->name);
    history->kind = prices ? BG_HISTORY_PRICES : BG_HISTORY_VALUES;
    if (prices)
        bg_history_note(history, "Read as a series of rental prices, since the file has dates and "
                                 "the column is named as a price. For the spread of the price "
                                 "itself, give --kind values.");
    else
        bg_history_note(history, "Read as a column of values.%s",
                        dated ? " For a trend and a volatility, give --kind prices." : "");
}

bg_status bg_history_read_column(bg_history *history, const bg_history_request *request,
                                 bg_diag *diag) {
    bg_sheet *sheet = history->sheet;
    bg_series series;
    if (bg_sheet_numbers(sheet, history->name, request->decimal, &series, diag) != BG_OK)
        return BG_BAD_INPUT;
    int column = bg_sheet_find(sheet, history->name), date_column = -1;
    history->name = bg_cell(&sheet->header, column);
    for (size_t i = 0; i < series.count; i++)
        if (fabs(series.values[i]) > GREATEST_VALUE)
            return bg_refuse(diag, bg_row_place(sheet, series.rows[i]), history->name,
                             "'%s' is too large to fit. The limit is 1e15.",
                             bg_cell(series.rows[i], column));
    if (bg_sheet_date_column(sheet, request->date_column, column, &date_column, diag) != BG_OK)
        return BG_BAD_INPUT;
    if (history->kind == BG_HISTORY_KINDS)
        choose_kind(history, &series, date_column >= 0);
    if (history->kind == BG_HISTORY_PRICES && date_column < 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "a price series needs dates. Name their column with --date-column.");
    warn_of_mixed_rows(history, &series, date_column, diag);
    if (date_column < 0) {
        g_array_append_vals(history->values, series.values, (guint)series.count);
        bg_history_note(history, "With no dates, the rows are taken as they are. An input is one "
                                 "value for the whole horizon: if the rows are single readings, "
                                 "their spread overstates that of its average.");
    } else {
        g_autoptr(GArray) dated =
            bg_history_date_values(history, &series, date_column, request->dates, diag);
        if (!dated)
            return BG_BAD_INPUT;
        bg_history_note(history, "The dates are those in '%s', from %s to %s.",
                        bg_cell(&sheet->header, date_column),
                        bg_day_name(g_array_index(dated, bg_dated_value, 0).day).s,
                        bg_day_name(g_array_index(dated, bg_dated_value, dated->len - 1).day).s);
        if (history->kind == BG_HISTORY_PRICES)
            return bg_history_fit_prices(history, dated, diag);
        average_months(history, dated);
    }
    fit_values(history, &series, diag);
    return BG_OK;
}
