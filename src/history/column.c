// One column of numbers, with or without dates.
#include "base/number.h"
#include "base/text.h"
#include "history/readers.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

// Rows are averaged by month from this many readings a month.
enum { MANY_A_MONTH = 2, FEW_KINDS = 10 };
// A dearer price is for buying a node, not for renting it for an hour.
static const double DEAREST_HOUR = 2000;
// Squares and fitted tails of larger numbers would pass what a scenario accepts.
static const double GREATEST_VALUE = 1e15;

static bool mentions(const char *title, const char *pattern) {
    return g_regex_match_simple(pattern, title, G_REGEX_CASELESS, 0);
}

static bool is_money(const char *title, const bg_series *series) {
    return series->money || mentions(title, "price|cost|usd|eur|kwh|[$€£]");
}

static bool is_rental_price(const char *title, const bg_series *series) {
    return mentions(title, "price|hourly|(per.?|/|usd.?|eur.?)(gpu.?)?(h|hr|hour)\\b") &&
           !mentions(title, "kwh|mwh|electric|hosting|node.?price|purchase|resale") &&
           !series->percent && gsl_stats_min(series->values, 1, series->count) < DEAREST_HOUR;
}

// Two products or two kinds of contract in one column would pass for one that moves about.
static void warn_of_mixed_rows(const bg_sheet *sheet, const bg_series *series, int column,
                               bg_diag *diag) {
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    const char *commonest = NULL, *other = NULL, *title = bg_cell(&sheet->header, column);
    guint most = 0;
    bool has_words = false;
    for (size_t i = 0; i < series->count; i++) {
        const char *cell = bg_cell(series->rows[i], column);
        if (bg_cell_is_blank(cell))
            continue;
        has_words |= g_ascii_isalpha(*cell);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, cell)) + 1;
        g_hash_table_insert(counts, (char *)cell, GUINT_TO_POINTER(count));
        if (commonest && strcmp(cell, commonest) != 0)
            other = count > most ? commonest : cell;
        commonest = count > most ? cell : commonest;
        most = MAX(most, count);
    }
    // Many kinds with a few rows each are names, not categories.
    guint kinds = g_hash_table_size(counts);
    if (has_words && other && (kinds > FEW_KINDS ? 5 : 2) * (size_t)kinds <= series->count)
        bg_warn(diag, (bg_place){sheet->file, 0, 0}, title,
                "the rows mix %u kinds, such as '%s' and '%s'. If those are different things, "
                "pick one with --where '%s=%s'.",
                kinds, commonest, other, title, commonest);
}

// A first or last month with under half the usual readings would be noisier than the rest.
static void average_months(bg_history *history, const GArray *dated) {
    const bg_dated_value *readings = (const bg_dated_value *)dated->data;
    bool labelled = true; // as 2027-01 is
    for (guint i = 0; i < dated->len; i++) {
        bg_history_month *month = bg_history_month_at(history, bg_month_of_day(readings[i].day));
        month->amount += readings[i].value;
        month->basis++;
        labelled &= month->basis == 1 && readings[i].day == bg_first_day_of(month->month);
    }
    size_t count = history->months->len;
    if (labelled && count > 1) {
        bg_history_note(history, "Each row is taken as its month's average.");
        return;
    }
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
    months[0].partial = months[0].basis < usual / 2;
    months[count - 1].partial = months[count - 1].basis < usual / 2;
    bg_history_skip_partial_months(history, dated);
    bg_history_note(history,
                    "The rows are averaged by month. If each is a case of its own, such as "
                    "one order or one quote, give --date-column none.");
}

static void fit_values(bg_history *history, const bg_series *series, bg_diag *diag) {
    double least = 0, greatest = 0;
    gsl_stats_minmax(&least, &greatest, series->values, 1, series->count);
    bool money = is_money(history->name, series);
    bool share = least >= 0 && greatest <= 1 && (series->percent || !(money || *series->unit));
    history->percent = series->percent;
    if (share && !series->percent)
        bg_history_note(history, "Every value lies between 0 and 1, so the fit stays there too.");
    if (*series->unit)
        bg_history_note(history, "The numbers are in '%s', and are not converted.", series->unit);
    else if (!series->percent && strpbrk(history->name, "[("))
        bg_history_note(history, "The numbers are in the header's unit, and are not converted.");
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
    bool prices = dated && is_rental_price(history->name, series);
    history->kind = prices ? BG_HISTORY_PRICES : BG_HISTORY_VALUES;
    if (prices)
        bg_history_note(history, "Read as a series of rental prices, since the file has dates and "
                                 "the column is named as a price. For the spread of the price "
                                 "itself, give --kind values.");
    else
        bg_history_note(
            history, "Read as a column of values.%s",
            dated && !series->percent
                ? " If they are rental prices, --kind prices gives their trend and volatility."
                : "");
}

// `dated` is NULL if there are no dates.
static bg_status fit_column(bg_history *history, const bg_series *series, const GArray *dated,
                            const char *date_title, bg_diag *diag) {
    double first = dated ? g_array_index(dated, bg_dated_value, 0).day : NAN,
           last = dated ? g_array_index(dated, bg_dated_value, dated->len - 1).day : NAN;
    bool quotes = floor(first) == floor(last) && is_money(history->name, series);
    if (history->kind == BG_HISTORY_KINDS)
        choose_kind(history, series, dated && !quotes);
    if (dated)
        bg_history_note(history, "The dates are those in '%s', %s.", date_title,
                        bg_history_span(first, last).s);
    if (dated && history->kind == BG_HISTORY_PRICES)
        return bg_history_fit_prices(history, dated, diag);
    if (dated && !quotes) {
        average_months(history, dated);
    } else {
        for (size_t i = 0; i < series->count; i++)
            if (!series->rows[i]->skipped)
                g_array_append_val(history->values, series->values[i]);
        bg_history_note(history, "%s",
                        quotes
                            ? "These are one day's prices, so the fit is to the spread among them."
                            : "With no dates, the rows are taken as they are. An input is one "
                              "value for the whole horizon: if the rows are single readings, "
                              "their spread overstates that of its average.");
    }
    fit_values(history, series, diag);
    return BG_OK;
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

    if (history->kind == BG_HISTORY_PRICES && date_column < 0)
        return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                         "a price series needs dates. Name their column with --date-column.");
    for (int other = 0; other < (int)sheet->header.count; other++)
        if (other != column && other != date_column)
            warn_of_mixed_rows(sheet, &series, other, diag);
    g_autoptr(GArray) dated =
        date_column < 0
            ? NULL
            : bg_history_date_values(history, &series, date_column, request->dates, diag);
    if (date_column >= 0 && !dated)
        return BG_BAD_INPUT;
    return fit_column(history, &series, dated, bg_cell(&sheet->header, date_column), diag);
}
