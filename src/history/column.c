// One column of numbers, with or without dates.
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

static bool is_money(const char *title, const bg_series *series) {
    return series->money || bg_mentions(title, "price|cost|usd|eur|kwh|[$€£]");
}

static bool is_rental_price(const char *title, const bg_series *series) {
    return bg_mentions(title, "price|hourly|(per.?|/|usd.?|eur.?)(gpu.?)?(h|hr|hour)\\b") &&
           !bg_mentions(title, "kwh|mwh|electric|hosting|node.?price|purchase|resale") &&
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

static void skip_partial_months(const bg_history *history, const GArray *dated) {
    const bg_dated_value *one = (const bg_dated_value *)dated->data, *end = one + dated->len;
    for (guint i = 0; i < history->months->len; i++) {
        const bg_history_month *month = &g_array_index(history->months, bg_history_month, i);
        for (double next = bg_first_day_of(month->month + 1); one < end && one->day < next; one++)
            one->row->skipped = month->partial ? "in a partial month" : NULL;
    }
}

static void average_months(bg_history *history, const GArray *dated) {
    const bg_dated_value *readings = (const bg_dated_value *)dated->data;
    bool labelled = true; // as 2027-01 is
    for (guint i = 0; i < dated->len; i++) {
        bg_history_month *month = bg_history_month_at(history, bg_month_of_day(readings[i].day));
        month->amount += readings[i].value;
        month->rows = ++month->basis;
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
    bg_history_mark_thin_ends(history);
    skip_partial_months(history, dated);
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
    bool busy = bg_mentions(history->name, BG_DCGM_TITLE);
    if (!series->percent && !money && !busy && greatest > 1 && greatest <= 100 &&
        bg_mentions(history->name, "util|percent|pct|share|mfu|availab"))
        bg_warn(diag, bg_history_place(history), history->name,
                "these look like percentages, but are read as plain numbers. If they are "
                "percentages, put %% in the column's header.");
    if (busy)
        bg_history_note(history,
                        "This is how busy a GPU was, in percent, which is not a row's utilization. "
                        "For that and for a demand row, give --gpus N.");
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
        bg_history_note(history, "Read as a column of values.%s",
                        dated && !series->percent
                            ? " If they are rental prices, GPUs in use or charges to add up, give "
                              "--kind prices, load or bill."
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

// Where all columns but one are empty or hold the dates, that one is meant.
static bg_status take_only_column(bg_source *source, bg_diag *diag) {
    const bg_sheet *sheet = source->history->sheet;
    g_autoptr(bg_diag) unheard = bg_diag_create();
    int clock = -1;
    size_t columns = bg_filled_cells(&sheet->header);
    if (columns == 2 &&
        bg_sheet_date_column(sheet, source->request->date_column, -1, &clock, unheard) != BG_OK)
        clock = -1;
    for (int i = 0; i < (int)sheet->header.count; i++)
        if (i != clock && *sheet->header.cells[i])
            source->history->name = sheet->header.cells[i];
    if (columns - (*bg_cell(&sheet->header, clock) != '\0') == 1)
        return BG_OK;
    g_autofree char *choices = bg_sheet_choices(&sheet->header, "");
    return bg_refuse(diag, bg_row_place(sheet, &sheet->header), NULL,
                     "say which column to fit, with --column NAME. %s", choices);
}

static bg_status read_whole(bg_source *source, bg_diag *diag) {
    bg_history *history = source->history;
    const bg_history_request *request = source->request;
    g_clear_pointer(&history->sheet, bg_sheet_free);
    history->sheet = bg_stream_whole(source->stream, request->column, diag);
    if (!history->sheet || (!history->name && take_only_column(source, diag) != BG_OK))
        return BG_BAD_INPUT;
    for (size_t i = 0; i < request->condition_count; i++)
        if (bg_sheet_filter(history->sheet, request->conditions[i], diag) != BG_OK)
            return BG_BAD_INPUT;
    return BG_OK;
}

static bool is_share_of_time(const char *title, const bg_series *series) {
    return (bg_mentions(title,
                        "(^|[^a-z])(util|utili[sz]ation|mfu|occupancy|availability)($|[^a-z])") ||
            (series->percent && bg_mentions(title, "gpu|busy|in.?use"))) &&
           !bg_mentions(title, "cpu|hour|sum|total|change|growth|trend|cost|price") &&
           (series->percent || !*series->unit);
}

static bg_status drop_impossible(const bg_history *history, int column, bg_series *series,
                                 bg_diag *diag) {
    bg_faulty_rows found = {0};
    size_t kept = 0;
    for (size_t i = 0; i < series->count; i++) {
        if (series->values[i] < 0 || series->values[i] > (series->percent ? 1 : 100)) {
            bg_faulty_rows_add(&found, series->rows[i], column);
            series->rows[i]->skipped = BG_IMPOSSIBLE_ROW;
        } else {
            series->values[kept] = series->values[i];
            series->rows[kept++] = series->rows[i];
        }
    }
    series->count = kept;
    if (kept == 0)
        return bg_refuse(diag, (bg_place){history->sheet->file, found.line, 0}, history->name,
                         "no reading lies between 0 and 100%%. If the column is not a share, "
                         "rename it.");
    bg_warn_of_impossible(&found, history, "between 0 and 100%", diag);
    return BG_OK;
}

static bg_status read_series(bg_history *history, bg_decimal_mark mark, bg_series *series,
                             bg_diag *diag) {
    bg_sheet *sheet = history->sheet;
    if (bg_sheet_read_numbers(sheet, history->name, mark, series, diag) != BG_OK)
        return BG_BAD_INPUT;
    int column = bg_sheet_find(sheet, history->name);
    history->name = bg_cell(&sheet->header, column);
    if (is_share_of_time(history->name, series) &&
        drop_impossible(history, column, series, diag) != BG_OK)
        return BG_BAD_INPUT;
    for (size_t i = 0; i < series->count; i++)
        if (fabs(series->values[i]) > GREATEST_VALUE)
            return bg_refuse(diag, bg_row_place(sheet, series->rows[i]), history->name,
                             "'%s' is too large to fit. The limit is 1e15.",
                             bg_cell(series->rows[i], column));
    if ((history->kind == BG_HISTORY_PRICES || is_rental_price(history->name, series)) &&
        bg_history_price_per_gpu(history, series, mark, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_sheet_warn_of_slips(sheet, column, series, diag);
    return BG_OK;
}

bg_status bg_history_read_column(bg_source *source, bg_diag *diag) {
    bg_history *history = source->history;
    const bg_history_request *request = source->request;
    bg_series series;
    if (read_whole(source, diag) != BG_OK ||
        read_series(history, request->decimal, &series, diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_sheet *sheet = history->sheet;
    int column = bg_sheet_find(sheet, history->name), date_column = -1;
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
    if ((date_column >= 0 && !dated) ||
        fit_column(history, &series, dated, bg_cell(&sheet->header, date_column), diag) != BG_OK)
        return BG_BAD_INPUT;
    bg_row_counts_add(&history->rows, sheet);
    return BG_OK;
}
